#include "base/path.h"
#include "base/text.h"
#include "command/options.h"
#include "command/output.h"
#include "family/family.h"

#include <string.h>
#include <unistd.h>

static const cmd_option opt_as = {
    .name = "as",
    .value = "PROBLEM",
    .help = "Decode anyone's formula as one for this problem, as in --as 'nondom 8 --free 11'. "
            "Without a map, its first variables are the squares."};

static bool decode_one(cmd_call *call, qs_error *error)
{
    if (call->operand_count == 1 && isatty(STDIN_FILENO)) {
        return qs_fail(error, QS_BAD_INPUT,
                       "name the file with the solver's answer, or pipe the answer in");
    }
    const char *words = cmd_text(call, &opt_as);
    qs_problem asked = {0};
    if (words != NULL && !cmd_problem_from_words(call, words, &asked, error)) {
        return qs_fail_within(error, "in --as");
    }
    const qs_decode_request request = {.formula_path = call->operands[0],
                                       .answer_path =
                                           call->operand_count > 1 ? call->operands[1] : "-",
                                       .reading = {.problem = words != NULL ? &asked : NULL,
                                                   .or_better = cmd_has(call, &cmd_opt_or_better),
                                                   .map_path = cmd_text(call, &cmd_opt_map)},
                                       .stop = &call->stop};
    qs_decoded decoded;
    bool ok = qs_decode(&request, &decoded, error);
    qs_problem_release(&asked);
    if (decoded.described && decoded.remark.status != QS_OK) {
        cmd_note(call, "%s", decoded.remark.message);
    }
    if (decoded.described && cmd_reportable(ok, error)) {
        ok = cmd_print_result(
                 call, qs_solution_facts(&decoded.problem, &decoded.solution, call->json),
                 qs_solution_board(&decoded.problem, &decoded.solution), NULL, error) &&
             ok;
    }
    call->exit_code = cmd_verdict_exit_code(decoded.solution.decision.verdict);
    qs_decoded_release(&decoded);
    return ok;
}

static json_t *instance_facts(const cmd_call *call, const qs_instance_check *check)
{
    const qs_decoded *decoded = &check->decoded;
    json_t *row = decoded->described
                      ? qs_solution_facts(&decoded->problem, &decoded->solution, call->json)
                      : json_pack("{ss}", "status", qs_verdict_name(QS_UNKNOWN));
    row = qs_json_with(row, "file", qs_json_text(check->file));
    row = qs_json_with(row, "expected", json_string(check->expected));
    row = qs_json_with(row, "outcome", json_string(qs_mark_name(check->outcome)));
    if (check->reason.status != QS_OK) {
        row = qs_json_with(row, "reason", qs_json_text(check->reason.message));
    }
    return row;
}

/* The table has its own headings, and the reason beside the outcome. */
static json_t *instance_row(const qs_instance_check *check)
{
    const qs_solution *solution = &check->decoded.solution;
    const bool counted = solution->decision.verdict == QS_SATISFIABLE &&
                         qs_parameter_of_type(check->decoded.problem.kind, QS_TARGET) != NULL;
    char outcome[sizeof check->reason.message + 32] = "";
    QS_APPEND(outcome, "%s%s%s", qs_mark_name(check->outcome),
              check->reason.status == QS_OK ? "" : ": ", check->reason.message);
    return json_pack("{ss ss ss? so so}", "formula", check->file, "expected", check->expected,
                     "answer",
                     check->decoded.described ? qs_verdict_name(solution->decision.verdict) : NULL,
                     "free", counted ? json_integer(solution->free) : json_null(), "outcome",
                     json_string_nocheck(outcome));
}

static bool print_family(cmd_call *call, const qs_family_check *family, qs_error *error)
{
    cmd_report report = {.columns = QS_LIST("formula", "expected", "answer", "free", "outcome"),
                         .blank = "-"};
    for (size_t i = 0; !call->json && report.columns[i] != NULL; i++) {
        const qs_alignment side =
            strcmp(report.columns[i], "free") == 0 ? QS_ALIGN_RIGHT : QS_ALIGN_LEFT;
        qs_table_column(&report.table, report.columns[i], (qs_column){.alignment = side});
    }
    bool ok = true;
    for (const qs_instance_check *at = family->checks; ok && at < family->checks + family->count;
         at++) {
        ok = cmd_report_add(call, &report, call->json ? instance_facts(call, at) : instance_row(at),
                            qs_solution_board(&at->decoded.problem, &at->decoded.solution), NULL,
                            error);
    }
    return cmd_report_finish(call, &report, ok, error);
}

static bool decode_folder(cmd_call *call, qs_error *error)
{
    const char *reason = "is for one formula, not for a family";
    if (!cmd_refuse(call, &opt_as, reason, error) ||
        !cmd_refuse(call, &cmd_opt_map, reason, error) ||
        !cmd_refuse(call, &cmd_opt_or_better, reason, error)) {
        return false;
    }
    qs_family_check family;
    const bool ok = qs_decode_family(call->operands[0], call->operands[call->operand_count - 1],
                                     &call->stop, &family, error) &&
                    print_family(call, &family, error) && qs_family_check_passed(&family, error);
    qs_family_check_release(&family);
    return ok;
}

static bool run(cmd_call *call, qs_error *error)
{
    return qs_path_is_folder(call->operands[0]) ? decode_folder(call, error)
                                                : decode_one(call, error);
}

const cmd_command cmd_decode_command = {
    .name = "decode",
    .usage = QS_LIST("FORMULA [ANSWER]", "DIR [ANSWERS_DIR]"),
    .summary = "Turn a solver's output into a validated board",
    .description =
        "Reads a formula and what a solver printed for it, by default from standard input. The "
        "assignment may omit auxiliary variables. It must satisfy the formula, and its board the "
        "validator. The exit code is 10 for a board, 1 for a wrong assignment, 3 without a "
        "verdict, and 20 for unsatisfiable, which is the solver's word and says 'checked: no'.\n"
        "Given a family's folder, it checks the answer to each formula NAME, in a file such as "
        "NAME.out, against the manifest. It exits 0 if none is at fault, 1 if one is wrong, and 3 "
        "if one is missing. An unsatisfiable answer or an optimum that the manifest cannot confirm "
        "is marked unconfirmed.",
    .examples =
        QS_LIST("cadical queens8.cnf | queensat decode queens8.cnf",
                "queensat decode queens8.cnf result.txt --json",
                "queensat decode mine.cnf result.txt --as 'queens 8'", "queensat decode family"),
    .options = CMD_OPTIONS(&opt_as, &cmd_opt_map, &cmd_opt_or_better, &cmd_opt_json),
    .run = run,
};
