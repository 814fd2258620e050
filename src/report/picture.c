
/* What each square of a board holds, and the board as text for people. */
#include "report/picture.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

/* Labels of two digits need a third character for each column, which fits 80 up to this size. */
enum { MAX_LABELLED_N = 25 };

/* Only the weight and one basic colour change, so light and dark themes both stay legible. */
static const struct {
    const char *ascii;
    const char *glyph;
    const char *colour;
    const char *meaning;
} marks[QS_CONTENTS] = {
    [QS_QUEEN] = {"Q", "\xe2\x99\x9b", "\033[1m", " queen, "},
    /* The chess glyphs would trade colours on a dark theme, so the armies keep their letters. */
    [QS_WHITE] = {"W", "W", "\033[1m", " white, "},
    [QS_BLACK] = {"B", "B", "\033[1;35m", " black, "},
    [QS_FREE] = {"o", "\xe2\x97\x8b", "\033[1;32m", " free, "},
    [QS_ATTACKED] = {".", "\xc2\xb7", "\033[2m", " attacked\n"},
};

bool qs_scene_open(qs_scene *scene, const qs_board *board, qs_error *error)
{
    *scene = (qs_scene){0};
    if (!qs_board_copy(&scene->board, board, error) ||
        !qs_attacks_find(&scene->attacks, board, error) ||
        (board->black != NULL && !qs_attacks_add(&scene->attacks, board->black, error))) {
        qs_scene_release(scene);
        return false;
    }
    qs_board_sort(&scene->board);
    return true;
}

qs_content qs_scene_at(const qs_scene *scene, int row, int column)
{
    const qs_board *black = scene->board.black;
    const qs_square square = {row, column};
    if (qs_attacks_free(&scene->attacks, row, column)) {
        return QS_FREE;
    }
    if (qs_board_holds(&scene->board, square)) {
        return black != NULL ? QS_WHITE : QS_QUEEN;
    }
    return black != NULL && qs_board_holds(black, square) ? QS_BLACK : QS_ATTACKED;
}

void qs_scene_release(qs_scene *scene)
{
    qs_board_release(&scene->board);
    qs_attacks_release(&scene->attacks);
}

/* The variable's value, or "" if it is unset. */
static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value != NULL ? value : "";
}

static bool locale_is_utf8(void)
{
    static const char *const names[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < QS_LENGTH(names); i++) {
        const char *locale = setting(names[i]);
        if (*locale != '\0') {
            return strcasestr(locale, "utf-8") != NULL || strcasestr(locale, "utf8") != NULL;
        }
    }
    return false;
}

qs_terminal qs_terminal_of(qs_output *output)
{
    const char *terminal = setting("TERM");
    const bool able =
        qs_output_is_terminal(output) && *terminal != '\0' && strcmp(terminal, "dumb") != 0;
    return (qs_terminal){
        .output = output,
        .colour = able && *setting("NO_COLOR") == '\0',
        .glyphs = able && strcmp(terminal, "linux") != 0 && locale_is_utf8(),
    };
}

static void write_mark(const qs_terminal *terminal, qs_content content)
{
    qs_write_text(terminal->output, terminal->colour ? marks[content].colour : "");
    qs_write_text(terminal->output, terminal->glyphs ? marks[content].glyph : marks[content].ascii);
    qs_write_text(terminal->output, terminal->colour ? "\033[0m" : "");
}

bool qs_terminal_draw(qs_terminal *terminal, const qs_board *board, qs_error *error)
{
    qs_output *output = terminal->output;
    qs_scene scene;
    if (!qs_scene_open(&scene, board, error)) {
        return false;
    }
    const int n = board->n;
    const int digits = snprintf(NULL, 0, "%d", n);
    const bool heading = n > 1 && n <= MAX_LABELLED_N;
    const size_t spacing = heading ? (size_t)digits : 1;
    if (heading) {
        qs_printf(output, "%*s", digits, "");
        for (int column = 1; column <= n; column++) {
            qs_printf(output, " %*d", digits, column);
        }
        qs_write_char(output, '\n');
    }
    for (int row = 1; row <= n && qs_output_ok(output, error); row++) {
        qs_printf(output, "%*d", digits, row);
        for (int column = 1; column <= n; column++) {
            const qs_content content = qs_scene_at(&scene, row, column);
            terminal->shown |= 1U << content;
            qs_write(output, "  ", spacing);
            write_mark(terminal, content);
        }
        qs_write_char(output, '\n');
    }
    qs_scene_release(&scene);
    return qs_output_ok(output, error);
}

void qs_terminal_legend(const qs_terminal *terminal)
{
    const unsigned armies = 1U << QS_WHITE | 1U << QS_BLACK;
    unsigned shown = terminal->shown;
    if ((shown & (armies | 1U << QS_FREE)) == 0) {
        return;
    }
    shown |= 1U << QS_ATTACKED | ((shown & armies) != 0 ? armies : 1U << QS_QUEEN);
    qs_write_text(terminal->output, "# ");
    for (qs_content content = 0; content < QS_CONTENTS; content++) {
        if (shown >> content & 1) {
            write_mark(terminal, content);
            qs_write_text(terminal->output, marks[content].meaning);
        }
    }
}
