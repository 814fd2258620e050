#include "base/memory.h"
#include "base/number.h"
#include "command/output.h"
#include "count/count.h"

static void show_progress(void *call, int n, size_t done, size_t parts)
{
    cmd_progress(call, "N = %d: %zu of %zu parts (%zu%%)", n, done, parts, 100 * done / parts);
}

static json_t *result_facts(const qs_count_result *result)
{
    return json_pack("{si so so ss}", "n", result->n, "total",
                     result->complete ? json_integer(result->total) : json_null(), "basic",
                     result->complete ? json_integer(result->basic) : json_null(), "placements",
                     result->placements);
}

static bool mark(cmd_report *report, const qs_count_result *result, qs_error *error)
{
    return cmd_report_mark(report, 0, result->n, strtod(result->placements, NULL), error) &&
           (!result->complete ||
            (cmd_report_mark(report, 1, result->n, (double)result->total, error) &&
             cmd_report_mark(report, 2, result->n, (double)result->basic, error)));
}

/* Every size is reported, also after a stop, since the placements cost nothing. The error is then
 * that of the first count that is missing. A size that is typed twice is drawn once. */
static bool run(cmd_call *call, qs_error *error)
{
    static const char *const series[] = {"placements", "solutions", "basic solutions"};
    cmd_report report = {.columns = QS_LIST("n", "total", "basic", "placements"),
                         .blank = "?",
                         .plot = {.title = "N-Queens solutions and placements",
                                  .x = {.label = "N", .whole = true},
                                  .y = {.label = "Boards", .log = true},
                                  .colours = {series, QS_LENGTH(series)}}};
    qs_count_request request = {
        .jobs = call->jobs, .stop = &call->stop, .progress = show_progress, .context = call};
    qs_range sizes = {0};
    bool ok = qs_parse_range(call->operands[0], "N", 1, QS_MAX_COUNT_N, &sizes, error) &&
              cmd_plot_open(call, &report.picture, error);
    bool counted = true;
    bool drawn[QS_MAX_COUNT_N + 1] = {0};
    report.single = sizes.single;
    for (size_t i = 0; ok && i < sizes.count; i++) {
        request.n = sizes.values[i];
        qs_count_result result;
        qs_error failure;
        if (!qs_count(&request, &result, &failure) && counted) {
            counted = qs_fail(error, failure.status, "N = %d is not counted: %s", request.n,
                              failure.message);
            call->stop.cancelled = true;
        }
        ok = cmd_report_add(call, &report, result_facts(&result), NULL, NULL, error) &&
             (drawn[request.n] || mark(&report, &result, error));
        drawn[request.n] = true;
    }
    free(sizes.values);
    return cmd_report_finish(call, &report, ok, error) && counted;
}

const cmd_command cmd_count_command = {
    .name = "count",
    .usage = QS_LIST("N"),
    .summary = "Count the N-Queens solutions",
    .description =
        "Prints the number of solutions, the number of basic solutions (classes under the "
        "board's eight symmetries) and the number of ways to place N queens at all. N may be a "
        "range or a list, such as 4..12 or 8,12, and at most 32. Each step in N takes about "
        "seven times as long.\n"
        "At the time limit it prints the counts that are finished and exits with 3.",
    .examples = QS_LIST("queensat count 12", "queensat count 1..14 --plot growth.svg"),
    .options = CMD_OPTIONS(&cmd_opt_plot, &cmd_opt_jobs, &cmd_opt_time_limit, &cmd_opt_json),
    .run = run,
};
