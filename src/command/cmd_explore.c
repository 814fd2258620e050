#include "base/path.h"
#include "command/call.h"
#include "explore/explore.h"

static const cmd_option opt_results = {
    .name = "results",
    .value = "DIR",
    .help = "Show the results in DIR, with their recorded evidence, and search for none."};

static const cmd_option opt_largest = {
    .name = "max-n", .value = "N", .help = "Search for boards up to N x N (default: 20)."};

static bool run(cmd_call *call, qs_error *error)
{
    const char *path = cmd_text(call, &cmd_opt_output);
    qs_explore_request request = {cmd_text(call, &opt_results),
                                  {.seed = call->seed, .jobs = call->jobs, .stop = &call->stop},
                                  cmd_text(call, &cmd_opt_title)};
    if (path == NULL) {
        return qs_fail(error, QS_BAD_INPUT, "explore needs -o FILE.html, or -o - for the output");
    }
    if (qs_path_has_extension(path, ".json")) {
        return qs_fail(error, QS_BAD_INPUT, "%s is named like a result, but the page is HTML",
                       path);
    }
    if (!cmd_int(call, &opt_largest, 1, QS_MAX_EXPLORE_N, &request.search.n, error) ||
        (request.results != NULL &&
         !cmd_refuse(call, &opt_largest, "contradicts --results", error))) {
        return false;
    }
    qs_output *output = cmd_output_open(call, path, error);
    if (output == NULL) {
        return false;
    }
    cmd_progress(call, "gathering the boards");
    const bool ok = qs_explore(&request, output, error);
    cmd_progress_clear(call);
    return cmd_output_finish(call, output, ok, error);
}

const cmd_command cmd_explore_command = {
    .name = "explore",
    .usage = QS_LIST("-o FILE.html"),
    .summary = "Write an interactive page that needs no network",
    .description = "The page has the N-Queens staircase, the best non-dominating boards, the "
                   "largest peaceable armies, and a board on which to place and move queens. Any "
                   "board can be copied out for check, or pasted in.\n"
                   "The best boards come from local search or, with --results, from files that "
                   "hold the --json output of prove or find.",
    .examples = QS_LIST("queensat explore -o queens.html",
                        "queensat explore --results results -o queens.html"),
    .options = CMD_OPTIONS(&cmd_opt_output, &opt_results, &opt_largest, &cmd_opt_title,
                           &cmd_opt_seed, &cmd_opt_jobs, &cmd_opt_time_limit),
    .rewordings =
        (const cmd_rewording[]){{&cmd_opt_title, "Give the page this title (default: Queens)."},
                                {0}},
    .run = run,
};
