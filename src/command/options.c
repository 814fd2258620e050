#include "command/options.h"

#include "base/pool.h"
#include "base/system.h"

#include <stdlib.h>

enum { DEFAULT_MAX_BOARDS = 1000000, MOST_BOARDS = 100000000, LONGEST_TIME_LIMIT = 1000000000 };

const cmd_option cmd_opt_help = {.name = "help", .letter = 'h', .help = "Show this help."};

const cmd_option cmd_opt_quiet = {
    .name = "quiet", .letter = 'q', .help = "Print no progress or remarks."};

const cmd_option cmd_opt_json = {.name = "json", .help = "Print the result as JSON."};

const cmd_option cmd_opt_jobs = {.name = "jobs",
                                 .letter = 'j',
                                 .value = "J",
                                 .help =
                                     "Work on J cores (default: all that this process may use)."};

const cmd_option cmd_opt_seed = {
    .name = "seed", .value = "S", .help = "Seed every random choice with S (default: 0)."};

const cmd_option cmd_opt_time_limit = {
    .name = "time-limit", .value = "SECONDS", .help = "Stop after this much wall-clock time."};

const cmd_option cmd_opt_k = {.letter = 'k', .value = "K", .help = "Use K queens (default: N)."};

const cmd_option cmd_opt_output = {
    .name = "output",
    .letter = 'o',
    .value = "FILE",
    .help = "Write to FILE, compressed if it ends in .gz, .bz2, .xz, .lzma or .zst."};

const cmd_option cmd_opt_shard = {.name = "shard",
                                  .value = "I/M",
                                  .help = "Take only the I-th of M shares of the cubes, from 1."};

const cmd_option cmd_opt_title = {
    .name = "title", .value = "TEXT", .help = "Put a title above the picture or the text."};

const cmd_option cmd_opt_all = {.name = "all", .help = "List every solution."};

const cmd_option cmd_opt_max_boards = {
    .name = "max-boards",
    .value = "COUNT",
    .help = "With --all, give up past COUNT boards (default: 1000000)."};

static bool read_time_limit(cmd_call *call, qs_error *error)
{
    const char *text = cmd_text(call, &cmd_opt_time_limit);
    if (text == NULL) {
        return true;
    }
    char *end = NULL;
    call->time_limit = strtod(text, &end);
    if (*end != '\0' || !(call->time_limit > 0 && call->time_limit <= (double)LONGEST_TIME_LIMIT)) {
        return qs_fail(error, QS_BAD_INPUT,
                       "--time-limit must be a number of seconds above 0 and up to %d, not '%.60s'",
                       LONGEST_TIME_LIMIT, text);
    }
    call->stop.deadline = qs_wall_seconds() + call->time_limit;
    return true;
}

bool cmd_read_shared_options(cmd_call *call, qs_error *error)
{
    int64_t seed = 0;
    call->json = cmd_has(call, &cmd_opt_json);
    call->quiet = cmd_has(call, &cmd_opt_quiet);
    call->jobs = qs_system_cores();
    const bool ok = cmd_int(call, &cmd_opt_jobs, 1, QS_MAX_JOBS, &call->jobs, error) &&
                    cmd_int64(call, &cmd_opt_seed, 0, INT64_MAX, &seed, error) &&
                    read_time_limit(call, error);
    call->seed = (uint64_t)seed;
    return ok;
}

bool cmd_read_max_boards(const cmd_call *call, size_t *most, qs_error *error)
{
    int count = DEFAULT_MAX_BOARDS;
    const bool ok = cmd_int(call, &cmd_opt_max_boards, 1, MOST_BOARDS, &count, error);
    *most = (size_t)count;
    return ok && (cmd_has(call, &cmd_opt_all) ||
                  cmd_refuse(call, &cmd_opt_max_boards, "needs --all", error));
}

const cmd_option cmd_opt_read_as = {
    .name = "read-as",
    .value = "FORM",
    .help = "Read the board file in this form (default: tell from its content).",
    .choice = qs_form_name_at,
};

const cmd_option cmd_opt_n = {
    .name = "size",
    .letter = 'n',
    .value = "N",
    .help =
        "Take the board to be N x N (default: the file's size; for a list, the number of queens).",
};

const cmd_option cmd_opt_given = {.name = "given",
                                  .value = "FILE",
                                  .help =
                                      "Keep the queens of this board or CSPLib parameter file."};

const cmd_option cmd_opt_blocked = {
    .name = "blocked",
    .value = "FILE",
    .help = "Forbid the squares of this board or CSPLib parameter file."};

qs_form cmd_form(const cmd_call *call)
{
    const size_t index = cmd_choice(call, &cmd_opt_read_as, 0);
    return cmd_has(call, &cmd_opt_read_as) ? (qs_form)(QS_FORM_GRID + index) : QS_FORM_ANY;
}

bool cmd_load_boards(const cmd_call *call, const char *path, qs_colours colours,
                     qs_board_list *boards, qs_error *error)
{
    qs_read_options options = {.form = cmd_form(call), .colours = colours};
    return cmd_int(call, &cmd_opt_n, 1, QS_MAX_QUEENS_N, &options.n, error) &&
           qs_boards_load(path, &options, boards, error);
}

const cmd_option cmd_opt_solver = {
    .name = "solver",
    .value = "NAME",
    .help = "Use this linked solver (default: cadical).",
    .choice = qs_solver_name,
};

const cmd_option cmd_opt_solver_option = {
    .name = "solver-option",
    .value = "NAME=VALUE",
    .help = "Set an option of the linked solver; may be repeated.",
    .repeats = true,
};

const cmd_option cmd_opt_external = {
    .name = "external",
    .value = "CMD",
    .help = "Run this solver, without a shell; {cnf}, {result} and {proof} stand for its files.",
};

const cmd_option cmd_opt_map = {
    .name = "map",
    .value = "FILE",
    .help = "Find the queens by FILE, whose lines are 'queen ROW COLUMN LITERAL...': the queen is "
            "there if all those literals are true.",
};

const cmd_option cmd_opt_or_better = {
    .name = "or-better",
    .help =
        "Read K as a bound: at least K queens for nondom and peaceable, at most K for dominate.",
};
