/* Pictures of boards. The board reader takes every one of them back. */
#pragma once

#include "base/output.h"
#include "board/board.h"

/* A board of two colours has QS_WHITE and QS_BLACK in place of QS_QUEEN. A square is free when no
 * queen of either colour attacks it. */
typedef enum { QS_QUEEN, QS_WHITE, QS_BLACK, QS_FREE, QS_ATTACKED, QS_CONTENTS } qs_content;

typedef struct {
    qs_board board; /* A sorted copy. */
    qs_attacks attacks;

} qs_scene;

/* Fails with QS_INVALID if a queen is off the board, and then holds nothing to release. */
bool qs_scene_open(qs_scene *scene, const qs_board *board, qs_error *error);
qs_content qs_scene_at(const qs_scene *scene, int row, int column);
void qs_scene_release(qs_scene *scene);

/* Past this size a drawing fits no screen. */
enum { QS_MAX_DRAWN_N = 100 };

typedef struct {
    qs_output *output;
    bool colour;
    bool glyphs;
    unsigned shown; /* A bit for each content that has been drawn. */
} qs_terminal;

/* Colour needs a terminal that is not "dumb", and no NO_COLOR. Glyphs need a UTF-8 locale and a
 * terminal other than the Linux console, whose font has no queen. */
qs_terminal qs_terminal_of(qs_output *output);

/* Draws the board with its labels. */
bool qs_terminal_draw(qs_terminal *terminal, const qs_board *board, qs_error *error);

/* One comment line that explains the marks, or nothing if there were only queens of one colour and
 * attacked squares. */
void qs_terminal_legend(const qs_terminal *terminal);

/* A <symbol> with the id "queen", which is filled with the current colour. */
extern const char qs_queen_symbol[];

/* Draws one board with its labels, or several as a numbered gallery. The boards are sorted and have
 * their queens on distinct squares. `title` may be NULL. */
bool qs_boards_write_svg(qs_output *output, const qs_board_list *boards, const char *title,
                         qs_error *error);

/* TeX keeps a whole page in a memory of fixed size. */
enum { QS_MAX_TIKZ_N = 64 };

/* The same as TikZ pictures, for a LaTeX document to \input. */
bool qs_boards_write_tikz(qs_output *output, const qs_board_list *boards, const char *title,
                          qs_error *error);
