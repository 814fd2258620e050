#include "board/restrictions.h"

#include "board/read/reading.h"

#include <assert.h>

const char *qs_symmetric_name(size_t symmetric)
{
    if (symmetric == QS_SYMMETRIC_ANY || symmetric >= QS_SYMMETRICS) {
        return NULL;
    }
    return symmetric == QS_SYMMETRIC_MIRROR ? "mirror" : qs_symmetry_name((int)symmetric);
}

size_t qs_given_count(const qs_restrictions *restrictions)
{
    const qs_board *given = &restrictions->given;
    return given->count + (given->black != NULL ? given->black->count : 0);
}

static void sort_without_repeats(qs_board *squares, int n)
{
    size_t kept = 0;
    qs_board_sort(squares);
    for (size_t i = 0; i < squares->count; i++) {
        if (kept == 0 || !qs_same_square(squares->queens[kept - 1], squares->queens[i])) {
            squares->queens[kept++] = squares->queens[i];
        }
    }
    squares->count = kept;
    squares->n = n;
    if (squares->black != NULL) {
        sort_without_repeats(squares->black, n);
    }
}

static bool add_board(qs_board *squares, const qs_board *board, const char *name, qs_error *error)
{
    const qs_square *stray = qs_board_stray(board);
    if (stray != NULL) {
        return qs_fail(error, QS_BAD_INPUT, "%s: square (%d, %d) is off the %d x %d board", name,
                       stray->row, stray->column, board->n, board->n);
    }
    return qs_board_add_army(squares, board, error);
}

bool qs_restrictions_read(qs_restrictions *restrictions, qs_input *input, qs_restriction_kind kind,
                          const qs_read_options *options, qs_error *error)
{
    assert(options->n > 0);
    qs_board_list boards = {0};
    bool ok = qs_read_file(input, options, &boards, restrictions, error);
    if (ok && boards.count > 0) {
        qs_board *squares = kind == QS_GIVEN ? &restrictions->given : &restrictions->blocked;
        const qs_board *board = &boards.boards[0];
        ok = qs_require_one_board(&boards, input->name, error) &&
             add_board(squares, board, input->name, error);
        if (ok && board->black != NULL) {
            ok = (kind == QS_BLOCKED || qs_board_open_black(squares, error)) &&
                 qs_board_add_army(kind == QS_BLOCKED ? squares : squares->black, board->black,
                                   error);
        }
    }
    qs_board_list_release(&boards);
    if (ok) {
        sort_without_repeats(&restrictions->given, options->n);
        sort_without_repeats(&restrictions->blocked, options->n);
    }
    return ok;
}

bool qs_restrictions_load(qs_restrictions *restrictions, const char *path, qs_restriction_kind kind,
                          const qs_read_options *options, qs_error *error)
{
    if (path == NULL) {
        return true;
    }
    qs_input *input = qs_input_open(path, error);
    const bool ok =
        input != NULL && qs_restrictions_read(restrictions, input, kind, options, error);
    qs_input_close(input);
    return ok;
}

/* The first of the squares on which the sorted board does not do as `wanted` says, or NULL. */
static const qs_square *first_breach(const qs_board *sorted, const qs_board *squares, bool wanted)
{
    for (size_t i = 0; i < squares->count; i++) {
        if (qs_board_holds(sorted, squares->queens[i]) != wanted) {
            return &squares->queens[i];
        }
    }
    return NULL;
}

/* The maps are written out here, so that they check those which the formula uses. */
static qs_square partner(qs_square queen, int n, qs_symmetric symmetric)
{
    const int row = queen.row, column = queen.column, up = n + 1 - row, back = n + 1 - column;
    const qs_square partners[QS_SYMMETRIES] = {{row, column}, {up, column},  {row, back},
                                               {up, back},    {column, row}, {column, up},
                                               {back, row},   {back, up}};
    return partners[qs_symmetric_map(symmetric) % QS_SYMMETRIES];
}

/* Checks the sorted queens of one colour against the given ones of that colour, and looks for their
 * partners in the army that the symmetry maps them to. */
static bool check_colour(const qs_board *queens, const qs_board *partners, const qs_board *given,
                         const qs_restrictions *restrictions, qs_error *error)
{
    const qs_square *missing = first_breach(queens, given, true);
    const qs_square *used = first_breach(queens, &restrictions->blocked, false);
    if (missing != NULL) {
        return qs_fail(error, QS_INVALID, "the given queen at (%d, %d) is missing", missing->row,
                       missing->column);
    }
    if (used != NULL) {
        return qs_fail(error, QS_INVALID, "the queen at (%d, %d) is on a blocked square", used->row,
                       used->column);
    }
    for (size_t i = 0; i < queens->count; i++) {
        const qs_square queen = queens->queens[i];
        const qs_square image = partner(queen, queens->n, restrictions->symmetric);
        if (!qs_board_holds(partners, image)) {
            return qs_fail(
                error, QS_INVALID,
                "the queen at (%d, %d) has no partner at (%d, %d), as --symmetric %s needs",
                queen.row, queen.column, image.row, image.column,
                qs_symmetric_name(restrictions->symmetric));
        }
    }
    return true;
}

bool qs_validate_restrictions(const qs_board *board, const qs_restrictions *restrictions,
                              qs_error *error)
{
    if (qs_given_count(restrictions) == 0 && restrictions->blocked.count == 0 &&
        restrictions->symmetric == QS_SYMMETRIC_ANY) {
        return true;
    }
    const qs_board none = {0};
    const qs_board *black_given = restrictions->given.black;
    qs_board sorted = {0};
    bool ok = qs_board_copy(&sorted, board, error);
    if (ok) {
        qs_board_sort(&sorted);
        const qs_board *black = sorted.black != NULL ? sorted.black : &none;
        const bool swaps = (qs_symmetric_map(restrictions->symmetric) & QS_SWAP_COLOURS) != 0;
        ok = check_colour(&sorted, swaps ? black : &sorted, &restrictions->given, restrictions,
                          error) &&
             check_colour(black, swaps ? &sorted : black, black_given != NULL ? black_given : &none,
                          restrictions, error);
    }
    qs_board_release(&sorted);
    return ok;
}

void qs_restrictions_release(qs_restrictions *restrictions)
{
    qs_board_release(&restrictions->given);
    qs_board_release(&restrictions->blocked);
}
