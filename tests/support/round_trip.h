/* Whatever the program writes for a board must read back as that board. */
#ifndef QS_TESTS_ROUND_TRIP_H
#define QS_TESTS_ROUND_TRIP_H

#include "base/memory.h"
#include "board/read.h"
#include "board/write.h"
#include "report/picture.h"

/* The forms, then the plain drawing, the coloured one, SVG and TikZ. */
enum { WAY_PLAIN = QS_FORMS, WAY_COLOURED, WAY_SVG, WAY_TIKZ, WAYS };

static inline bool write_in_way(qs_output *output, qs_board *board, int way, qs_error *error)
{
    if (way >= WAY_SVG) {
        const qs_board_list one = {.boards = board, .count = 1};
        return (way == WAY_SVG ? qs_boards_write_svg : qs_boards_write_tikz)(output, &one,
                                                                             "{\"n\": 1}", error);
    }
    if (way >= WAY_PLAIN) {
        qs_terminal terminal = {output, .colour = way == WAY_COLOURED,
                                .glyphs = way == WAY_COLOURED};
        qs_board_write_colours(output, board);
        return qs_terminal_draw(&terminal, board, error);
    }
    qs_board_write(output, board, (qs_form)way);
    return qs_output_ok(output, error);
}

/* The board is sorted and has its queens on distinct squares. A failure quotes the text. */
static inline bool reads_back(qs_board *board, qs_error *error)
{
    const qs_read_options options = {.colours = QS_ANY_COLOURS};
    bool ok = true;
    for (int way = QS_FORM_GRID; ok && way < WAYS; way++) {
        if (way < QS_FORMS ? !qs_form_holds((qs_form)way, board, error)
                           : way == WAY_TIKZ && board->n > QS_MAX_TIKZ_N) {
            continue;
        }
        size_t size = 0;
        qs_board_list read = {0};
        qs_output *output = qs_output_memory(error);
        ok = output != NULL && write_in_way(output, board, way, error);
        const char *text = ok ? qs_output_bytes(output, &size) : "";
        qs_input *input = ok ? qs_input_memory(text, size, "written", error) : NULL;
        ok = input != NULL && qs_boards_read(input, &options, &read, error) &&
             ((read.count == 1 && qs_board_compare(board, read.boards) == 0) ||
              qs_fail(error, QS_INVALID, "another board was read"));
        if (!ok) {
            qs_error_add_context(error, "%.300s", text);
        }
        qs_board_list_release(&read);
        qs_input_close(input);
        qs_output_discard(output);
    }
    return ok;
}

#endif
