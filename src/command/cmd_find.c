#include "base/evidence.h"
#include "base/text.h"
#include "command/output.h"
#include "find/find.h"

#include <math.h>

static const char *pattern_choice(size_t index)
{
    return qs_pattern_choices[index];
}

static const cmd_option opt_pattern = {
    .name = "pattern",
    .value = "NAME",
    .choice = pattern_choice,
    .help = "Build the best board of this pattern, or with all a table of the four."};

static json_t *row_facts(const qs_problem_kind *kind, const qs_find_row *row)
{
    if (kind->objective == QS_NO_OBJECTIVE) {
        return json_pack("{ss si}", "problem", kind->name, "n", row->n);
    }
    if (kind->objective == QS_LARGEST_ARMIES) {
        return json_pack("{ss si si ss}", "problem", kind->name, "n", row->n, "k", row->k,
                         "evidence", QS_LOWER_BOUND);
    }
    const bool built = row->found.board.n > 0;
    return json_pack("{si si so ss? ss?}", "n", row->n, "k", row->k, "free",
                     built ? json_integer(row->found.free) : json_null(), "evidence",
                     built ? QS_LOWER_BOUND : NULL, "pattern", row->pattern);
}

/* Nearly every square of a large board is free, so the patterns' counts would draw one curve. The
 * attacked squares, which grow as N sqrt(K), tell them apart. */
static bool report_findings(cmd_call *call, cmd_report *report, const qs_find_question *question,
                            const qs_findings *findings, qs_error *error)
{
    static const char *const of_armies[] = {"n", "k", "evidence", NULL};
    static const char *const of_boards[] = {"n", "k", "pattern", "free", "evidence", NULL};
    static const char *const best[] = {"best found"};
    const bool armies = question->kind->objective == QS_LARGEST_ARMIES;
    const size_t lines = question->pattern == QS_EVERY_PATTERN ? QS_PATTERNS : 1;
    const char *const *patterns = qs_pattern_choices + (lines > 1 ? 0 : question->pattern);
    report->columns = armies ? of_armies : of_boards;
    report->single = findings->single;
    report->plot = (qs_plot){
        .title = armies ? "The largest armies found" : "Attacked squares on the best boards found",
        .x = {.label = "N", .whole = true},
        .y = {.label = armies ? "Queens of each colour" : "Attacked squares / (N √K)"},
        .colours = {question->pattern == QS_ANY_BOARD ? best : patterns, lines}};
    bool ok = true;
    for (size_t i = 0; ok && i < findings->count; i++) {
        const qs_find_row *row = &findings->rows[i];
        const qs_board *board = row->found.board.n > 0 ? &row->found.board : NULL;
        const double n = row->n;
        ok = cmd_report_add(call, report, row_facts(question->kind, row), board, NULL, error) &&
             (board == NULL || row->k == 0 ||
              cmd_report_mark(report, i % lines, n,
                              armies ? row->k : (n * n - row->found.free) / (n * sqrt(row->k)),
                              error));
    }
    return ok;
}

static bool read_question(cmd_call *call, qs_find_question *question, qs_error *error)
{
    const char *first = call->operands[0];
    if (call->operand_count > 1 && qs_is_digit(*first)) {
        return qs_fail(error, QS_BAD_INPUT,
                       "'%.60s' is one word too many; see 'queensat find --help'",
                       call->operands[1]);
    }
    *question =
        (qs_find_question){.kind = call->operand_count > 1 ? qs_problem_kind_named(first, error)
                                                           : qs_problem_kind_for(QS_MOST_FREE),
                           .sizes = call->operands[call->operand_count - 1],
                           .search = {.seed = call->seed, .jobs = call->jobs, .stop = &call->stop},
                           .has_k = cmd_has(call, &cmd_opt_k),
                           .pattern = cmd_choice(call, &opt_pattern, QS_ANY_BOARD)};
    return question->kind != NULL &&
           cmd_int(call, &cmd_opt_k, 0, QS_MAX_PATTERN_K, &question->search.k, error) &&
           (question->kind->objective != QS_NO_OBJECTIVE ||
            (cmd_refuse(call, &cmd_opt_csv, "is for a table of values", error) &&
             cmd_refuse(call, &cmd_opt_plot, "is for a table of values", error)));
}

static bool run(cmd_call *call, qs_error *error)
{
    qs_find_question question = {0};
    qs_findings findings = {0};
    cmd_report report = {.blank = "-"};
    const bool found = read_question(call, &question, error) &&
                       cmd_plot_open(call, &report.picture, error) &&
                       qs_find_for(&question, &findings, error);
    bool ok = findings.count > 0 && cmd_reportable(found, error) &&
              report_findings(call, &report, &question, &findings, error);
    ok = cmd_report_finish(call, &report, ok, error);
    if (ok && findings.single && !findings.rows->found.complete) {
        cmd_note(call, "the search was cut short; this is the best board so far");
    }
    qs_findings_release(&findings);
    return ok && found;
}

const cmd_command cmd_find_command = {
    .name = "find",
    .usage = QS_LIST("N", "peaceable N", "queens N"),
    .summary = "Find a good board by local search",
    .description =
        "Places K queens on an N x N board so that many squares stay free, for N up to 10,000. The "
        "result is a lower bound, printed with the board's symmetries and, where one fits, its "
        "pattern: 1AQ, 4AQ, 1NAQ or 4NAQ. Above N = 100 it is the best of those patterns. With "
        "peaceable, it looks for the largest two armies of which neither attacks the other. N may "
        "be a range or a list, such as 8..1000:8, which gives a table.\n"
        "With queens, it finds a random N-Queens solution by min-conflicts, for N up to "
        "10,000,000. There is none for N = 2 or 3, and the exit code is then 1.\n"
        "A board depends only on N, K, the pattern and the seed, unless the time limit cuts the "
        "search short. The best board so far is then printed, and the exit code is still 0. A "
        "table has its finished rows, and exits with 3.",
    .examples = QS_LIST("queensat find 21", "queensat find 15 -k 16 --seed 7 --json",
                        "queensat find 40 --pattern 4AQ",
                        "queensat find 8..64:8 --pattern all --plot patterns.svg",
                        "queensat find peaceable 12", "queensat find queens 20 --seed 3"),
    .options = CMD_OPTIONS(&cmd_opt_k, &opt_pattern, &cmd_opt_csv, &cmd_opt_plot, &cmd_opt_seed,
                           &cmd_opt_jobs, &cmd_opt_time_limit, &cmd_opt_json),
    .run = run,
};
