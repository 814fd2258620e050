/* The eight symmetries of the square, and the swap of two colours. */
#pragma once

#include "board/board.h"

/* A symmetry is a number below QS_SYMMETRIES: these steps, applied in this order. */
enum { QS_FLIP_ROWS = 1, QS_FLIP_COLUMNS = 2, QS_TRANSPOSE = 4, QS_SYMMETRIES = 8 };

/* A further step, for boards of two colours, which so have twice as many symmetries. */
enum { QS_SWAP_COLOURS = QS_SYMMETRIES };

static inline int qs_symmetries_of(const qs_board *board)
{
    return board->black != NULL ? 2 * QS_SYMMETRIES : QS_SYMMETRIES;
}

qs_square qs_square_image(qs_square square, int n, int symmetry);

/* Replaces `image` (another board; zeroed will do) by the sorted image of `board`. */
bool qs_board_image(qs_board *image, const qs_board *board, int symmetry, qs_error *error);

/* The same for the least of the board's images. Unless `images` is NULL, it receives how many
 * different ones there are. */
bool qs_board_canonical(qs_board *canonical, const qs_board *board, int *images, qs_error *error);

/* A name such as "half-turn" or, with QS_SWAP_COLOURS, "half-turn+swap". */
const char *qs_symmetry_name(int symmetry);
