#include "board/symmetry.h"

#include <assert.h>

qs_square qs_square_image(qs_square square, int n, int symmetry)
{
    const int row = symmetry & QS_FLIP_ROWS ? n + 1 - square.row : square.row;
    const int column = symmetry & QS_FLIP_COLUMNS ? n + 1 - square.column : square.column;
    return symmetry & QS_TRANSPOSE ? (qs_square){column, row} : (qs_square){row, column};
}

bool qs_board_image(qs_board *image, const qs_board *board, int symmetry, qs_error *error)
{
    assert(symmetry >= 0 && symmetry < qs_symmetries_of(board));
    const qs_board *black = board->black;
    qs_board white = qs_board_white(board);
    const qs_board source = symmetry & QS_SWAP_COLOURS ? (qs_board){.n = board->n,
                                                                    .count = black->count,
                                                                    .queens = black->queens,
                                                                    .black = &white}
                                                       : *board;
    if (!qs_board_copy(image, &source, error)) {
        return false;
    }
    for (qs_board *army = image; army != NULL; army = army->black) {
        for (size_t i = 0; i < army->count; i++) {
            army->queens[i] = qs_square_image(army->queens[i], army->n, symmetry);
        }
    }
    qs_board_sort(image);
    return true;
}

/* Each image comes from equally many symmetries, so it is enough to count those of the least. */
bool qs_board_canonical(qs_board *canonical, const qs_board *board, int *images, qs_error *error)
{
    qs_board image = {0};
    int equal = 1;
    bool ok = qs_board_image(canonical, board, 0, error);
    for (int symmetry = 1; ok && symmetry < qs_symmetries_of(board); symmetry++) {
        ok = qs_board_image(&image, board, symmetry, error);
        const int order = ok ? qs_board_compare(&image, canonical) : 1;
        equal += order == 0;
        if (order < 0) {
            ok = qs_board_copy(canonical, &image, error);
            equal = 1;
        }
    }
    if (images != NULL) {
        *images = qs_symmetries_of(board) / equal;
    }
    qs_board_release(&image);
    return ok;
}

const char *qs_symmetry_name(int symmetry)
{
    assert(symmetry >= 0 && symmetry < 2 * QS_SYMMETRIES);
#define NAMES(symmetry, name) [symmetry] = (name), [(symmetry) | QS_SWAP_COLOURS] = name "+swap"
    static const char *const names[2 * QS_SYMMETRIES] = {
        NAMES(0, "identity"),
        NAMES(QS_FLIP_ROWS, "top-bottom"),
        NAMES(QS_FLIP_COLUMNS, "left-right"),
        NAMES(QS_FLIP_ROWS | QS_FLIP_COLUMNS, "half-turn"),
        NAMES(QS_TRANSPOSE, "diagonal"),
        NAMES(QS_TRANSPOSE | QS_FLIP_ROWS, "quarter-turn"),
        NAMES(QS_TRANSPOSE | QS_FLIP_COLUMNS, "three-quarter-turn"),
        NAMES(QS_TRANSPOSE | QS_FLIP_ROWS | QS_FLIP_COLUMNS, "antidiagonal"),
    };
    return names[symmetry];
}
