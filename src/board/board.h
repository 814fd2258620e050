/* Boards inside the project: copies, order, squares, lists, and the lines that queens hold. */
#pragma once

#include <queensat/board.h>

enum { QS_MAX_QUEENS_N = 10000000, QS_MAX_NONDOM_N = 10000 };

/* A board has two colours when `black` is set. Its own `queens` are then the white ones, and
 * `black` is a board of one colour and the same size. The functions of src/board that take a whole
 * board cover both colours; the validators of one colour and `qs_attacks` see the white alone. */

/* Gives the board an army of black queens, as yet empty, unless it has one. Set `n` first. */
bool qs_board_open_black(qs_board *board, qs_error *error);

/* qs_board_add for each queen of one army. */
bool qs_board_add_army(qs_board *board, const qs_board *army, qs_error *error);

/* The white queens as a board of one colour, which borrows them and must not be released. */
static inline qs_board qs_board_white(const qs_board *board)
{
    return (qs_board){.n = board->n, .count = board->count, .queens = board->queens};
}

/* Replaces what `copy` held, which must be a board (zeroed will do). */
bool qs_board_copy(qs_board *copy, const qs_board *board, qs_error *error);

/* Adds to the row and the column of every queen. */
void qs_board_move(qs_board *board, int rows, int columns);

/* Sorts the queens by row, then column. Linear time if they are already in order. */
void qs_board_sort(qs_board *board);

/* A total order on sorted boards; 0 when they are equal. */
int qs_board_compare(const qs_board *left, const qs_board *right);

/* Of a sorted board's squares. File names hold it, so it must never change. */
uint64_t qs_board_hash(const qs_board *board);

static inline bool qs_same_square(qs_square a, qs_square b)
{
    return a.row == b.row && a.column == b.column;
}

/* The first queen of either colour that is off the board, or NULL. */
const qs_square *qs_board_stray(const qs_board *board);

/* The first queen of a sorted board that shares its square with another, or NULL. */
const qs_square *qs_board_repeat(const qs_board *sorted);

/* Whether a queen stands on the square, in logarithmic time. Of two colours, a white one. */
bool qs_board_holds(const qs_board *sorted, qs_square square);

/* Whether row i holds the i-th queen, for each row, so that the columns alone give the board. */
bool qs_board_one_per_row(const qs_board *board);

/* Boards in the order in which they came. Start zeroed. */
typedef struct {
    qs_board *boards;
    size_t count;
    size_t capacity;
} qs_board_list;

/* Moves the board to the end of the list. It is left empty whatever the result. */
bool qs_board_list_take(qs_board_list *list, qs_board *board, qs_error *error);

/* Fails unless the boards, which came from the named file, are all the same. */
bool qs_require_one_board(const qs_board_list *boards, const char *name, qs_error *error);

void qs_board_list_release(qs_board_list *list);

/* Which of the 6n - 2 lines hold a queen. The validator counts with this, and pictures mark
 * squares with it. Encoders and searches, which the validator checks, must not use it. */
typedef struct {
    int n;
    bool *held;
} qs_attacks;

/* Fails with QS_INVALID if a queen is off the board. */
bool qs_attacks_find(qs_attacks *attacks, const qs_board *board, qs_error *error);
bool qs_attacks_add(qs_attacks *attacks, const qs_board *army, qs_error *error);
bool qs_attacks_free(const qs_attacks *attacks, int row, int column);
void qs_attacks_release(qs_attacks *attacks);

/* Counts the squares that no queen of either colour attacks, looking at each empty row's N. */
bool qs_count_free(const qs_board *board, int64_t *count, qs_error *error);
