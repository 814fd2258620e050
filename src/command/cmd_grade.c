#include "command/call.h"
#include "family/family.h"

static const cmd_option opt_describe = {
    .name = "describe",
    .value = "FILE",
    .help = "Also write a description of the family, as text to go with a benchmark set."};

static bool run(cmd_call *call, qs_error *error)
{
    const qs_grade_request request = {.folder = call->operands[0],
                                      .rows = call->operands[1],
                                      .description = cmd_text(call, &opt_describe)};
    size_t ungraded = 0;
    json_t *entries = qs_family_grade(&request, &ungraded, error);
    if (entries == NULL) {
        return false;
    }
    if (ungraded > 0) {
        cmd_note(call, "%zu of %zu instances have no row, and come last", ungraded,
                 json_array_size(entries));
    }
    const bool ok = call->json ? qs_json_write(call->out, json_incref(entries), error)
                               : qs_family_write_grades(call->out, entries, error);
    json_decref(entries);
    return ok;
}

const cmd_command cmd_grade_command = {
    .name = "grade",
    .usage = QS_LIST("DIR ROWS_FILE"),
    .summary = "Order a family of formulas by measured hardness",
    .description =
        "Takes the rows that compare --solve --raw wrote for the same problems and settings, and "
        "adds their times to the family's manifest. The instances are then listed from the easiest "
        "to the hardest. The exit code is 1 if a row contradicts another, or an expected answer.",
    .examples = QS_LIST("queensat grade family rows.jsonl",
                        "queensat grade family rows.jsonl --describe family/README.txt"),
    .options = CMD_OPTIONS(&opt_describe, &cmd_opt_json),
    .run = run,
};
