#include "report/result.h"

#include "base/memory.h"
#include "base/path.h"
#include "board/pattern.h"
#include "board/write.h"
#include "report/escape.h"
#include "report/picture.h"

#include <string.h>

static void write_facts(qs_output *output, json_t *facts)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(facts, key, value)
    {
        if (json_is_null(value) || json_is_array(value) || json_is_object(value)) {
            continue;
        }
        qs_printf(output, "%s: ", key);
        if (json_is_string(value)) {
            qs_write_plain(output, json_string_value(value));
        } else if (json_is_integer(value)) {
            qs_write_integer(output, json_integer_value(value));
        } else if (json_is_real(value)) {
            qs_printf(output, "%.6g", json_real_value(value));
        } else {
            qs_write_text(output, json_is_true(value) ? "yes" : "no");
        }
        qs_write_char(output, '\n');
    }
}

static bool write_board(qs_terminal *terminal, const qs_board *board, qs_error *error)
{
    qs_output *output = terminal->output;
    if (board->n <= QS_MAX_DRAWN_N) {
        return qs_terminal_draw(terminal, board, error);
    }
    if (board->black != NULL) {
        qs_board_write(output, board, QS_FORM_FEN);
    } else {
        const qs_form form = qs_board_one_per_row(board) ? QS_FORM_COLUMNS : QS_FORM_PAIRS;
        qs_printf(output, "%s: ", qs_form_name(form));
        qs_board_write_bare(output, board, form);
    }
    return qs_output_ok(output, error);
}

bool qs_result_write_text(qs_output *output, const qs_result *result, qs_error *error)
{
    qs_terminal terminal = qs_terminal_of(output);
    write_facts(output, result->facts);
    if (result->count > 0 || result->board != NULL) {
        qs_write_char(output, '\n');
    }
    bool ok =
        result->count > 0 || result->board == NULL || write_board(&terminal, result->board, error);
    for (size_t i = 0; ok && i < result->count; i++) {
        qs_board_write_heading(output, i, result->count);
        json_t *look =
            qs_json_made(qs_json_with_look(json_object(), &result->boards[i], false), error);
        write_facts(output, look);
        ok = look != NULL && write_board(&terminal, &result->boards[i], error);
        json_decref(look);
    }
    if (ok) {
        qs_terminal_legend(&terminal);
    }
    return ok && qs_output_ok(output, error);
}

static bool write_listed(qs_output *output, const qs_board *board, qs_error *error)
{
    int64_t free_squares = 0;
    if (board->black == NULL && !qs_count_free(board, &free_squares, error)) {
        return false;
    }
    qs_board_write_members(output, board);
    qs_printf(output, board->black == NULL ? ", \"free\": %lld, " : ", ", (long long)free_squares);
    json_t *look = qs_json_made(qs_json_with_look(json_object(), board, true), error);
    const bool ok = look != NULL && qs_json_write_members(output, look, error);
    json_decref(look);
    return ok && qs_output_ok(output, error);
}

bool qs_result_write_json(qs_output *output, const qs_result *result, qs_error *error)
{
    qs_write_char(output, '{');
    if (!qs_json_write_members(output, result->facts, error)) {
        return false;
    }
    if (result->board != NULL) {
        qs_write_text(output, ", ");
        qs_board_write_members(output, result->board);
    }
    qs_write_text(output, result->lists ? ", \"boards\": [" : "");
    for (size_t i = 0; result->lists && i < result->count; i++) {
        qs_write_text(output, i > 0 ? ", {" : "{");
        if (!write_listed(output, &result->boards[i], error)) {
            return false;
        }
        qs_write_char(output, '}');
    }
    qs_write_text(output, result->lists ? "]" : "");
    qs_write_text(output, result->item ? "}" : "}\n");
    return qs_output_ok(output, error);
}

bool qs_boards_write_json(qs_output *output, const qs_board_list *boards, qs_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < boards->count; i++) {
        const qs_board *board = &boards->boards[i];
        int64_t count = -1;
        ok = board->n < 1 || board->n > QS_MAX_NONDOM_N || qs_board_stray(board) != NULL ||
             qs_count_free(board, &count, error);
        json_t *facts = qs_json_with(json_pack("{si}", "n", board->n), "free",
                                     count < 0 ? json_null() : json_integer(count));
        facts = qs_json_with_look(facts, board, true);
        ok = ok && qs_json_made(facts, error) != NULL &&
             qs_result_write_json(output, &(qs_result){.facts = facts, .board = board}, error);
        json_decref(facts);
    }
    return ok;
}

/* The formats are the forms that can be written, followed by these. */
enum { FORMAT_CSV = QS_FORMS, FORMAT_SVG, FORMAT_TIKZ, FORMATS };

const char *qs_board_format_at(size_t index)
{
    static const char *const others[] = {"csv", "svg", "tikz", NULL};
    const size_t format = QS_FORM_GRID + index;
    return format < QS_FORMS ? qs_form_name_at(index)
                             : others[(format < FORMATS ? format : FORMATS) - QS_FORMS];
}

const char *qs_board_format_for(const char *path, const char *otherwise, qs_error *error)
{
    static const char *const endings[][2] = {
        {".svg", "svg"},   {".csv", "csv"}, {".json", "json"}, {".fen", "fen"}, {".tex", "tikz"},
        {".tikz", "tikz"}, {".png"},        {".pdf"},          {".eps"},        {".jpg"}};
    for (size_t i = 0; path != NULL && i < QS_LENGTH(endings); i++) {
        if (qs_path_has_extension(path, endings[i][0])) {
            (void)(endings[i][1] != NULL ||
                   qs_fail(error, QS_BAD_INPUT,
                           "show cannot write %s; write an .svg file and convert that",
                           endings[i][0]));
            return endings[i][1];
        }
    }
    return otherwise;
}

/* A picture cannot show a queen off the board or on top of another. */
static bool check_drawable(const qs_board *board, int format, qs_error *error)
{
    const qs_square *stray = qs_board_stray(board), *repeat = qs_board_repeat(board);
    if (stray != NULL) {
        return qs_fail(error, QS_INVALID,
                       "the queen at (%d, %d) is off the %d x %d board; -n sets its size",
                       stray->row, stray->column, board->n, board->n);
    }
    if (repeat != NULL) {
        return qs_fail(error, QS_INVALID, "two queens stand on (%d, %d)", repeat->row,
                       repeat->column);
    }
    return format >= FORMAT_SVG ||
           qs_form_holds(format == FORMAT_CSV ? QS_FORM_GRID : (qs_form)format, board, error);
}

/* The free count is left out for two colours, and where it would take too long. */
static bool write_object(qs_output *output, const qs_board *board, qs_error *error)
{
    int64_t count = 0;
    qs_printf(output, "{\"n\": %d, ", board->n);
    if (board->black == NULL && board->n <= QS_MAX_NONDOM_N) {
        if (!qs_count_free(board, &count, error)) {
            return false;
        }
        qs_printf(output, "\"free\": %lld, ", (long long)count);
    }
    qs_board_write_members(output, board);
    qs_write_text(output, "}\n");
    return true;
}

static bool write_forms(qs_output *output, const qs_board_list *boards, int format, qs_error *error)
{
    qs_terminal terminal = qs_terminal_of(output);
    bool ok = true;
    for (size_t i = 0; ok && i < boards->count && qs_output_ok(output, error); i++) {
        const qs_board *board = &boards->boards[i];
        if (boards->count > 1 && format != QS_FORM_JSON && format != QS_FORM_FEN) {
            qs_board_write_heading(output, i, boards->count);
        }
        if (format == QS_FORM_GRID) {
            qs_board_write_colours(output, board);
            ok = qs_terminal_draw(&terminal, board, error);
        } else if (format == QS_FORM_JSON) {
            ok = write_object(output, board, error);
        } else {
            qs_board_write(output, board, format == FORMAT_CSV ? QS_FORM_GRID : (qs_form)format);
        }
    }
    if (ok) {
        qs_terminal_legend(&terminal);
    }
    return ok && qs_output_ok(output, error);
}

bool qs_boards_draw(qs_output *output, qs_board_list *boards, const char *name, const char *title,
                    qs_error *error)
{
    int format = QS_FORM_GRID;
    while (format < FORMATS &&
           strcmp(name, qs_board_format_at((size_t)format - QS_FORM_GRID)) != 0) {
        format++;
    }
    if (format == FORMATS || boards->count == 0) {
        return qs_fail(error, QS_BAD_INPUT,
                       boards->count == 0 ? "there is no board to write as %s"
                                          : "'%.40s' is no format for boards",
                       name);
    }
    if (title != NULL &&
        (format == QS_FORM_JSON || format == QS_FORM_FEN || format == FORMAT_CSV)) {
        return qs_fail(error, QS_BAD_INPUT, "--title has no place in JSON, FEN or CSV");
    }
    for (size_t i = 0; i < boards->count; i++) {
        qs_board_sort(&boards->boards[i]);
        if (boards->boards[i].n < 1) {
            return qs_fail(error, QS_BAD_INPUT, "a board's size must be at least 1");
        }
        if (!check_drawable(&boards->boards[i], format, error)) {
            return false;
        }
    }
    if (format >= FORMAT_SVG) {
        return (format == FORMAT_SVG ? qs_boards_write_svg : qs_boards_write_tikz)(output, boards,
                                                                                   title, error);
    }
    if (title != NULL) {
        qs_write_text(output, "# ");
        qs_write_plain(output, title);
        qs_write_char(output, '\n');
    }
    return write_forms(output, boards, format, error);
}
