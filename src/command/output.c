#include "command/output.h"

#include "base/memory.h"
#include "base/path.h"
#include "board/pattern.h"
#include "report/result.h"

#include <string.h>

const cmd_option cmd_opt_csv = {.name = "csv", .help = "Print the table as CSV."};

const cmd_option cmd_opt_plot = {
    .name = "plot", .value = "FILE.svg", .help = "Also draw a plot of the results."};

static json_t *with_counts(json_t *facts, const qs_board_set *all)
{
    facts = all != NULL ? qs_json_with_count(facts, "total", all->total) : facts;
    return all != NULL && all->by_class ? qs_json_with_count(facts, "basic", all->count) : facts;
}

static bool print_result(cmd_call *call, qs_result result, const qs_board_set *all, qs_error *error)
{
    if (all != NULL) {
        result.lists = true;
        result.boards = all->boards;
        result.count = all->count;
    }
    cmd_progress_clear(call);
    result.facts = with_counts(result.facts, all);
    if (result.board != NULL && (call->json || result.count == 0) &&
        qs_json_get_text(result.facts, "evidence") != NULL) {
        result.facts = qs_json_with_look(result.facts, result.board, call->json);
    }
    const bool ok =
        qs_json_made(result.facts, error) != NULL &&
        (call->json ? qs_result_write_json : qs_result_write_text)(call->out, &result, error);
    json_decref(result.facts);
    return ok;
}

bool cmd_print_result(cmd_call *call, json_t *facts, const qs_board *board, const qs_board_set *all,
                      qs_error *error)
{
    return print_result(call, (qs_result){.facts = facts, .board = board}, all, error);
}

bool cmd_plot_open(cmd_call *call, qs_output **plot, qs_error *error)
{
    const char *path = cmd_text(call, &cmd_opt_plot);
    const bool printed = path != NULL && strcmp(path, "-") == 0;
    if (path != NULL && !printed && !qs_path_has_extension(path, ".svg")) {
        return qs_fail(error, QS_BAD_INPUT, "--plot needs a name that ends in .svg");
    }
    if (printed && call->json) {
        return qs_fail(error, QS_BAD_INPUT, "--json and --plot cannot share standard output");
    }
    return (!call->json || cmd_refuse(call, &cmd_opt_csv, "does not go with --json", error)) &&
           (path == NULL || (*plot = cmd_output_open(call, path, error)) != NULL);
}

bool cmd_report_add(cmd_call *call, cmd_report *report, json_t *facts, const qs_board *board,
                    const qs_board_set *all, qs_error *error)
{
    const bool csv = cmd_has(call, &cmd_opt_csv);
    report->count++;
    if (report->single && !csv && report->picture != call->out) {
        return cmd_print_result(call, facts, board, all, error);
    }
    if (!call->json) {
        qs_table_facts(&report->table, report->columns, with_counts(facts, all),
                       csv ? "" : report->blank);
        return true;
    }
    /* Each result is written at once, since all the boards as JSON values would take much memory.
     */
    qs_write_text(call->out, report->count > 1 ? ", " : "[");
    return print_result(call, (qs_result){.facts = facts, .board = board, .item = true}, all,
                        error);
}

bool cmd_report_mark(cmd_report *report, size_t series, double x, double y, qs_error *error)
{
    qs_plot *plot = &report->plot;
    if (!QS_RESERVE(plot->marks, report->mark_capacity, plot->mark_count + 1, error)) {
        return false;
    }
    plot->marks[plot->mark_count++] = (qs_plot_mark){{x, y}, series};
    return true;
}

bool cmd_report_finish(cmd_call *call, cmd_report *report, bool ok, qs_error *error)
{
    qs_table *table = &report->table;
    cmd_progress_clear(call);
    if (ok && call->json && !report->single) {
        qs_write_text(call->out, report->count > 0 ? "]\n" : "[]\n");
    }
    if (ok && report->picture != call->out && (table->count > 0 || table->error.status != QS_OK)) {
        const bool csv = cmd_has(call, &cmd_opt_csv);
        ok = qs_table_finish(table, csv ? QS_TABLE_CSV : QS_TABLE_ALIGNED, call->out, error);
    }
    if (report->picture != NULL) {
        ok = ok && report->count > 0 && qs_plot_write(&report->plot, report->picture, error);
        ok = cmd_output_finish(call, report->picture, ok, error);
    }
    qs_table_release(&report->table);
    free(report->plot.marks);
    return ok;
}
