#include "command/output.h"
#include "find/find.h"

static bool run(cmd_call *call, qs_error *error)
{
    int n = 0;
    qs_board board = {0};
    const bool ok = cmd_read_n(call, QS_MAX_QUEENS_N, &n, error) &&
                    qs_construct(n, &board, error) &&
                    cmd_print_result(call, json_pack("{si}", "n", n), &board, NULL, error);
    qs_board_release(&board);
    return ok;
}

const cmd_command cmd_construct_command = {
    .name = "construct",
    .usage = QS_LIST("N"),
    .summary = "Build one N-Queens solution in linear time",
    .description = "Places the queens in staircases, a knight's move apart, and validates the "
                   "board. N may be up to 10,000,000. No solution exists for N = 2 or 3, and the "
                   "exit code is then 1.",
    .examples = QS_LIST("queensat construct 8", "queensat construct 1000 --json"),
    .options = CMD_OPTIONS(&cmd_opt_json),
    .run = run,
};
