#include "board/board.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

bool qs_board_add(qs_board *board, int row, int column, qs_error *error)
{
    if (!QS_RESERVE(board->queens, board->capacity, board->count + 1, error)) {
        return false;
    }
    board->queens[board->count++] = (qs_square){row, column};
    return true;
}

bool qs_board_open_black(qs_board *board, qs_error *error)
{
    if (board->black == NULL && (board->black = qs_alloc(1, sizeof *board->black, error)) == NULL) {
        return false;
    }
    board->black->n = board->n;
    return true;
}

bool qs_board_add_army(qs_board *board, const qs_board *army, qs_error *error)
{
    if (!QS_RESERVE(board->queens, board->capacity, board->count + army->count, error)) {
        return false;
    }
    if (army->count > 0) {
        memmove(board->queens + board->count, army->queens, army->count * sizeof *army->queens);
    }
    board->count += army->count;
    return true;
}

static void release_black(qs_board *board)
{
    if (board->black != NULL) {
        free(board->black->queens);
        free(board->black);
        board->black = NULL;
    }
}

void qs_board_release(qs_board *board)
{
    release_black(board);
    free(board->queens);
    *board = (qs_board){.n = board->n};
}

static bool copy_army(qs_board *copy, qs_board army, qs_error *error)
{
    copy->count = 0;
    return qs_board_add_army(copy, &army, error);
}

bool qs_board_copy(qs_board *copy, const qs_board *board, qs_error *error)
{
    copy->n = board->n;
    if (board->black == NULL) {
        release_black(copy);
        return copy_army(copy, *board, error);
    }
    return copy_army(copy, *board, error) && qs_board_open_black(copy, error) &&
           copy_army(copy->black, *board->black, error);
}

void qs_board_move(qs_board *board, int rows, int columns)
{
    for (qs_board *army = board; army != NULL; army = army->black) {
        for (size_t i = 0; i < army->count; i++) {
            army->queens[i].row += rows;
            army->queens[i].column += columns;
        }
    }
}

static int compare_squares(const void *left, const void *right)
{
    const qs_square *a = left;
    const qs_square *b = right;
    if (a->row != b->row) {
        return a->row < b->row ? -1 : 1;
    }
    return (a->column > b->column) - (a->column < b->column);
}

void qs_board_sort(qs_board *board)
{
    for (qs_board *army = board; army != NULL; army = army->black) {
        for (size_t i = 1; i < army->count; i++) {
            if (compare_squares(&army->queens[i - 1], &army->queens[i]) > 0) {
                qsort(army->queens, army->count, sizeof *army->queens, compare_squares);
                break;
            }
        }
    }
}

int qs_board_compare(const qs_board *left, const qs_board *right)
{
    if (left->n != right->n) {
        return left->n < right->n ? -1 : 1;
    }
    for (; left != NULL && right != NULL; left = left->black, right = right->black) {
        for (size_t i = 0; i < left->count && i < right->count; i++) {
            const int order = compare_squares(&left->queens[i], &right->queens[i]);
            if (order != 0) {
                return order;
            }
        }
        if (left->count != right->count) {
            return left->count < right->count ? -1 : 1;
        }
    }
    return (left != NULL) - (right != NULL);
}

uint64_t qs_board_hash(const qs_board *board)
{
    qs_random mixer = {board->count};
    for (size_t i = 0; i < board->count; i++) {
        mixer.state ^= (uint64_t)board->queens[i].row << 32 ^ (uint64_t)board->queens[i].column;
        mixer.state = qs_random_next(&mixer);
    }
    return mixer.state + (board->black != NULL ? 3 * qs_board_hash(board->black) : 0);
}

const qs_square *qs_board_stray(const qs_board *board)
{
    for (size_t i = 0; i < board->count; i++) {
        const qs_square *queen = &board->queens[i];
        if (queen->row < 1 || queen->column < 1 || queen->row > board->n ||
            queen->column > board->n) {
            return queen;
        }
    }
    return board->black != NULL ? qs_board_stray(board->black) : NULL;
}

const qs_square *qs_board_repeat(const qs_board *sorted)
{
    for (const qs_board *army = sorted; army != NULL; army = army->black) {
        for (size_t i = 0; i < army->count; i++) {
            if ((i > 0 && qs_same_square(army->queens[i - 1], army->queens[i])) ||
                (army != sorted && qs_board_holds(sorted, army->queens[i]))) {
                return &army->queens[i];
            }
        }
    }
    return NULL;
}

bool qs_board_holds(const qs_board *sorted, qs_square square)
{
    /* With one queen in each row, the row says where to look. */
    const size_t guess = (size_t)square.row - 1;
    if (guess < sorted->count && qs_same_square(sorted->queens[guess], square)) {
        return true;
    }
    /* This takes two thirds of the time of bsearch. */
    size_t low = 0;
    size_t high = sorted->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const qs_square queen = sorted->queens[middle];
        if (queen.row < square.row || (queen.row == square.row && queen.column < square.column)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < sorted->count && qs_same_square(sorted->queens[low], square);
}

bool qs_board_one_per_row(const qs_board *board)
{
    bool one_each = board->black == NULL && board->count == (size_t)board->n;
    for (size_t i = 0; one_each && i < board->count; i++) {
        one_each = board->queens[i].row == (int)i + 1;
    }
    return one_each;
}

bool qs_board_list_take(qs_board_list *list, qs_board *board, qs_error *error)
{
    if (!QS_RESERVE(list->boards, list->capacity, list->count + 1, error)) {
        qs_board_release(board);
        return false;
    }
    list->boards[list->count++] = *board;
    *board = (qs_board){.n = board->n};
    return true;
}

void qs_board_list_release(qs_board_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        qs_board_release(&list->boards[i]);
    }
    free(list->boards);
    *list = (qs_board_list){0};
}

bool qs_require_one_board(const qs_board_list *boards, const char *name, qs_error *error)
{
    for (size_t i = 1; i < boards->count; i++) {
        if (qs_board_compare(&boards->boards[0], &boards->boards[i]) != 0) {
            return qs_fail(error, QS_BAD_INPUT,
                           "%s: the file holds %zu boards; take one out with show --board", name,
                           boards->count);
        }
    }
    return true;
}
