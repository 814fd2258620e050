/* The lines of a board, as the models and the local search number them from 0: the rows, the
 * columns, the diagonals, and then the antidiagonals. Rows and columns count from 0 too. */
#pragma once

#include <stdbool.h>

enum { QS_ROWS, QS_COLUMNS, QS_DIAGONALS, QS_ANTIDIAGONALS, QS_DIRECTIONS };

static inline int qs_line_count(int n)
{
    return 6 * n - 2;
}

static inline int qs_line_through(int n, int direction, int row, int column)
{
    switch (direction) {
    case QS_ROWS:
        return row;
    case QS_COLUMNS:
        return n + column;
    case QS_DIAGONALS:
        return 3 * n - 1 + row - column;
    default:
        return 4 * n - 1 + row + column;
    }
}

/* A line as its first square, the step to the next, and the number of squares. */
typedef struct {
    int direction;
    int row;
    int column;
    int down;
    int right;
    int length;
} qs_line;

static inline qs_line qs_line_at(int n, int line)
{
    if (line < n) {
        return (qs_line){QS_ROWS, line, 0, 0, 1, n};
    }
    if (line < 2 * n) {
        return (qs_line){QS_COLUMNS, 0, line - n, 1, 0, n};
    }
    /* A slanted line begins `offset` rows down the side, or that many columns along the top. */
    const bool falling = line < 4 * n - 1;
    const int offset = line - (falling ? 3 * n - 1 : 5 * n - 2);
    const int below = offset > 0 ? offset : 0;
    const int along = below - offset;
    if (falling) {
        return (qs_line){QS_DIAGONALS, below, along, 1, 1, n - below - along};
    }
    return (qs_line){QS_ANTIDIAGONALS, below, n - 1 - along, 1, -1, n - below - along};
}
