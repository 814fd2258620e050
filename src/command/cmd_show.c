#include "command/options.h"
#include "report/result.h"

#include <string.h>

static const cmd_option opt_format = {
    .name = "format",
    .value = "FORMAT",
    .help = "Write this form (default: from the ending of the output's name, or else grid).",
    .choice = qs_board_format_at,
};

static const cmd_option opt_board = {
    .name = "board", .value = "I", .help = "Show only the I-th board of the file, counted from 1."};

static const char *read_format(const cmd_call *call, qs_error *error)
{
    const bool named = cmd_has(call, &opt_format);
    const char *format = named ? cmd_text(call, &opt_format)
                               : qs_board_format_for(cmd_text(call, &cmd_opt_output),
                                                     call->json ? "json" : "grid", error);
    const char *clash =
        named ? "contradicts --format" : "contradicts the ending of the output's name";
    return format != NULL &&
                   (strcmp(format, "json") == 0 || cmd_refuse(call, &cmd_opt_json, clash, error))
               ? format
               : NULL;
}

static bool run(cmd_call *call, qs_error *error)
{
    const char *format = read_format(call, error);
    qs_board_list boards = {0};
    int only = 0;
    bool ok = format != NULL &&
              cmd_load_boards(call, call->operands[0], QS_ANY_COLOURS, &boards, error) &&
              cmd_int(call, &opt_board, 1, (int)boards.count, &only, error);
    qs_output *output = ok ? cmd_output_open(call, cmd_text(call, &cmd_opt_output), error) : NULL;
    if (output != NULL) {
        qs_board_list shown =
            only == 0 ? boards : (qs_board_list){.boards = &boards.boards[only - 1], .count = 1};
        ok = qs_boards_draw(output, &shown, format, cmd_text(call, &cmd_opt_title), error);
    }
    qs_board_list_release(&boards);
    return output != NULL && cmd_output_finish(call, output, ok, error);
}

static const cmd_rewording rewordings[] = {
    {&cmd_opt_json, "Write JSON, as --format json does."},
    {0},
};

const cmd_command cmd_show_command = {
    .name = "show",
    .usage = QS_LIST("FILE"),
    .summary = "Draw a board, or convert it to another form",
    .description = "Reads a board in any form, the output of the other commands included, and "
                   "draws it with its free squares or writes it in another form. Every form, SVG "
                   "and TikZ too, reads back as the same board.\n"
                   "Several boards, such as the output of --all, make a gallery.",
    .examples = QS_LIST("queensat show board.csv", "queensat show board.txt --format fen",
                        "queensat prove 8 --all | queensat show - -o gallery.svg"),
    .options = CMD_OPTIONS(&cmd_opt_output, &opt_format, &cmd_opt_title, &opt_board, &cmd_opt_n,
                           &cmd_opt_read_as, &cmd_opt_json),
    .rewordings = rewordings,
    .run = run,
};
