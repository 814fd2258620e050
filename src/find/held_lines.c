#include "find/held_lines.h"

#include "encodings/models/lines.h"

#include <assert.h>
#include <string.h>

void qs_lines_fill(qs_lines *lines, int n, int state)
{
    assert(n >= 1 && n <= QS_MAX_NONDOM_N);
    lines->n = n;
    lines->count = qs_line_count(n);
    lines->squares[state] = n * n;
    lines->squares[!state] = 0;
    for (int line = 0; line < lines->count; line++) {
        lines->state[line] = (uint8_t)state;
        lines->at_stake[state][line] = (int16_t)qs_line_at(n, line).length;
        lines->at_stake[!state][line] = 0;
    }
}

void qs_lines_copy(qs_lines *copy, const qs_lines *lines)
{
    const size_t count = (size_t)lines->count;
    copy->n = lines->n;
    copy->count = lines->count;
    memcpy(copy->state, lines->state, count);
    for (int state = QS_OPEN; state <= QS_HELD; state++) {
        copy->squares[state] = lines->squares[state];
        memcpy(copy->at_stake[state], lines->at_stake[state], count * sizeof(int16_t));
    }
}

/* One of a square's lines has been switched. If the two lines other than that one and `line` are in
 * the same state, the square has just come to be, or ceased to be, at stake for `line`. */
static inline void book(qs_lines *lines, int line, int second, int third, int held_change)
{
    int16_t *stake = &lines->at_stake[second][line];
    *stake = (int16_t)(*stake + (second + third - 1) * held_change);
}

void qs_lines_switch(qs_lines *lines, int line)
{
    const int change = lines->state[line] == QS_HELD ? -1 : 1;
    lines->state[line] ^= 1;
    lines->squares[QS_HELD] += change * lines->at_stake[QS_HELD][line];
    lines->squares[QS_OPEN] -= change * lines->at_stake[QS_OPEN][line];

    /* The numbers of the three crossing lines change evenly along the switched one. */
    const qs_line along = qs_line_at(lines->n, line);
    int crossing[QS_DIRECTIONS - 1];
    int stride[QS_DIRECTIONS - 1];
    for (int i = 0; i < QS_DIRECTIONS - 1; i++) {
        const int direction = (along.direction + 1 + i) % QS_DIRECTIONS;
        crossing[i] = qs_line_through(lines->n, direction, along.row, along.column);
        stride[i] = qs_line_through(lines->n, direction, along.row + along.down,
                                    along.column + along.right) -
                    crossing[i];
    }
    for (int i = 0; i < along.length; i++) {
        const int a = crossing[0] + i * stride[0];
        const int b = crossing[1] + i * stride[1];
        const int c = crossing[2] + i * stride[2];
        const int state_a = lines->state[a];
        const int state_b = lines->state[b];
        const int state_c = lines->state[c];
        book(lines, a, state_b, state_c, change);
        book(lines, b, state_a, state_c, change);
        book(lines, c, state_a, state_b, change);
    }
}

void qs_lines_claim(qs_lines *lines, int row, int column, int state)
{
    for (int direction = 0; direction < QS_DIRECTIONS; direction++) {
        const int line = qs_line_through(lines->n, direction, row, column);
        if (lines->state[line] != state) {
            qs_lines_switch(lines, line);
        }
    }
}

static bool takes_queen(const qs_lines *lines, int row, int column)
{
    for (int direction = 0; direction < QS_DIRECTIONS; direction++) {
        if (lines->state[qs_line_through(lines->n, direction, row, column)] != QS_HELD) {
            return false;
        }
    }
    return true;
}

bool qs_lines_to_board(const qs_lines *lines, int k, qs_board *board, qs_error *error)
{
    assert(lines->squares[QS_HELD] >= k);
    qs_board_release(board);
    board->n = lines->n;
    for (int row = 0; row < lines->n; row++) {
        if (lines->state[qs_line_through(lines->n, QS_ROWS, row, 0)] != QS_HELD) {
            continue;
        }
        for (int column = 0; column < lines->n && board->count < (size_t)k; column++) {
            if (takes_queen(lines, row, column) &&
                !qs_board_add(board, row + 1, column + 1, error)) {
                return false;
            }
        }
    }
    return true;
}
