/* The squares of a board: their lines, their images, and orders in which to count them. */
#include "encodings/models/parts.h"

#include "board/symmetry.h"

#include <assert.h>
#include <stdlib.h>

int qs_image_variable(int n, int variable, int symmetry)
{
    const qs_square square = {(variable - 1) / n + 1, (variable - 1) % n + 1};
    const qs_square image = qs_square_image(square, n, symmetry);
    return qs_queen_variable(n, image.row - 1, image.column - 1);
}

size_t qs_line_variables(int n, int index, int *variables)
{
    assert(index >= 0 && index < qs_line_count(n));
    const qs_line line = qs_line_at(n, index);
    const int first = qs_queen_variable(n, line.row, line.column);
    for (int i = 0; i < line.length; i++) {
        variables[i] = first + i * (line.down * n + line.right);
    }
    return (size_t)line.length;
}

void qs_square_variables(qs_sink *sink, int n, const char *name)
{
    const int first = qs_sink_variables(sink, (size_t)n * (size_t)n);
    for (int i = 0; i < n * n && qs_naming(sink); i++) {
        qs_sink_name(sink, first + i, "%s(%d,%d)", name, i / n + 1, i % n + 1);
    }
}

void qs_queen_variables(qs_sink *sink, int n)
{
    qs_sink_group(sink, "squares", "queen(ROW,COLUMN) means that a queen stands there.");
    qs_square_variables(sink, n, "queen");
}

void qs_enter_line(qs_sink *sink, int n, int line)
{
    if (line < 2 * n) {
        QS_ENTER(sink, "%s(%d)", line < n ? "row" : "column", line % n + 1);
    } else if (line < 4 * n - 1) {
        QS_ENTER(sink, "diagonal(%d)", line - 3 * n + 1);
    } else {
        QS_ENTER(sink, "antidiagonal(%d)", line - 4 * n + 3);
    }
}

void qs_square_clauses(qs_sink *sink, const qs_square_map *map, int before, int from, int to,
                       int after)
{
    for (int i = 0; i < (to != 0 ? qs_square_map_length(map, to) : 1); i++) {
        int clause[QS_MAX_SQUARE_LITERALS + 3] = {before};
        const size_t end = 1 + (from != 0 ? qs_square_map_deny(map, from, clause + 1) : 0);
        clause[end] = to != 0 ? qs_square_map_literal(map, to, i) : QS_FALSE;
        clause[end + 1] = after;
        /* Two squares of one row may share variables. */
        for (size_t j = 1; j < end; j++) {
            if (abs(clause[j]) == abs(clause[end])) {
                clause[end] = clause[j] == clause[end] ? QS_FALSE : QS_TRUE;
            }
        }
        qs_fold_clause(sink, clause, end + 2);
    }
}

static void open_lines(qs_sink *sink)
{
    qs_sink_group(sink, "lines", "A line is held exactly when a queen stands on it.");
}

/* A line's variable is true only if a queen is on it, so that symmetry breaking and shapes can be
 * stated on the lines alone. */
void qs_link_lines(qs_sink *sink, int n, int second, int *scratch)
{
    open_lines(sink);
    for (int line = 0; line < qs_line_count(n) && !qs_sink_failed(sink); line++) {
        qs_enter_line(sink, n, line);
        const int held = qs_sink_variable(sink);
        QS_NAME(sink, held, "held");
        QS_LEAVE(sink);
        const size_t length = qs_line_variables(n, line, scratch);
        for (size_t i = 0; i < length; i++) {
            QS_CLAUSE(sink, -scratch[i], held);
            if (second != 0) {
                qs_sink_group(sink, "attacks",
                              "No square on a held line is free, or has a black queen.");
                QS_CLAUSE(sink, -(second + scratch[i]), -held);
                open_lines(sink);
            }
        }
        scratch[length] = -held;
        qs_sink_clause(sink, scratch, length + 1);
    }
}

typedef struct {
    int row;
    int column;
} point;

/* Halves the rectangle across its longer side. Returns the end of what it stored. */
static int *halve(int n, point corner, int height, int width, int *next)
{
    if (height == 1 && width == 1) {
        *next = qs_queen_variable(n, corner.row, corner.column);
        return next + 1;
    }
    if (height >= width) {
        const int half = height / 2;
        next = halve(n, corner, half, width, next);
        return halve(n, (point){corner.row + half, corner.column}, height - half, width, next);
    }
    const int half = width / 2;
    next = halve(n, corner, height, half, next);
    return halve(n, (point){corner.row, corner.column + half}, height, width - half, next);
}

/* The point at a distance along the Hilbert curve through a square whose side is a power of two.
 * Each pair of bits, lowest first, places the curve so far in one quadrant of the next size. */
static point hilbert_point(int side, int distance)
{
    point at = {0, 0};
    for (int size = 1; size < side; size *= 2, distance /= 4) {
        switch (distance % 4) {
        case 0:
            at = (point){at.column, at.row};
            break;
        case 1:
            at.row += size;
            break;
        case 2:
            at = (point){at.row + size, at.column + size};
            break;
        default:
            at = (point){size - 1 - at.column, 2 * size - 1 - at.row};
        }
    }
    return at;
}

/* Follows the smallest curve that covers the board, skipping the points outside it. */
static void follow_hilbert(int n, int *next)
{
    int side = 1;
    while (side < n) {
        side *= 2;
    }
    for (int distance = 0; distance < side * side; distance++) {
        const point at = hilbert_point(side, distance);
        if (at.row < n && at.column < n) {
            *next++ = qs_queen_variable(n, at.row, at.column);
        }
    }
}

void qs_order_squares(const qs_settings *settings, int n, int *variables)
{
    if (qs_settings_have(settings, QS_SET_ORDER, "halving")) {
        halve(n, (point){0, 0}, n, n, variables);
    } else if (qs_settings_have(settings, QS_SET_ORDER, "hilbert")) {
        follow_hilbert(n, variables);
    } else {
        for (int i = 0; i < n * n; i++) {
            variables[i] = i + 1;
        }
    }
}
