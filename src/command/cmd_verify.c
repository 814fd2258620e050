#include "command/run_output.h"

static const cmd_option opt_export = {.name = "export",
                                      .value = "OUT",
                                      .help =
                                          "Also write the certificate for other checkers: a folder "
                                          "of formulas and proofs, or one file for a search."};

static json_t *finding_to_json(const cmd_call *call, qs_finding finding)
{
    if (finding == QS_UNDECIDED) {
        return call->json ? json_null() : json_string("unknown");
    }
    return json_boolean(finding == QS_HOLDS);
}

/* Of a damaged plan or certificate, nothing is known. */
static bool print_run(cmd_call *call, const qs_verification *result, qs_error *error)
{
    const qs_outcome *outcome = &result->outcome;
    const bool sound = outcome->evidence != NULL && result->whole != QS_FAULTY;
    const bool counted = outcome->list_proved && result->whole == QS_HOLDS;
    json_t *facts = outcome->evidence != NULL
                        ? cmd_outcome_facts(outcome)
                        : json_pack("{sn sn sn sn}", "n", "k", "free", "evidence");
    facts = qs_json_with(facts, "valid", finding_to_json(call, result->whole));
    if (cmd_has(call, &cmd_opt_shard)) {
        facts = qs_json_with(facts, "shard_valid", finding_to_json(call, result->shard));
    }
    facts = qs_json_with(facts, "complete",
                         json_boolean(sound && outcome->tally.done == outcome->tally.total));
    if (outcome->all) {
        facts = qs_json_with(facts, "counts_checked", json_boolean(counted));
    }
    if (counted) {
        facts = qs_json_with(facts, "count_evidence", json_string(QS_CERTIFIED));
    }
    if (outcome->all && !outcome->list_proved && result->shard == QS_HOLDS) {
        cmd_note(call, "verify does not check the counts of --all against a proof, since this run "
                       "has none for them. It listed the boards again and found no others.");
    }
    facts = qs_json_with_count(facts, "cubes_checked", outcome->checked);
    facts = qs_json_with_count(facts, "cubes_total", outcome->tally.total);
    return cmd_print_result(call, facts, sound ? &outcome->best.board : NULL,
                            counted ? &outcome->optima : NULL, error);
}

static bool print_refutation(cmd_call *call, const qs_verification *result, qs_error *error)
{
    return cmd_print_result(call, json_pack("{so}", "valid", finding_to_json(call, result->whole)),
                            NULL, NULL, error);
}

static bool run(cmd_call *call, qs_error *error)
{
    qs_verify_request request = {.path = call->operands[0],
                                 .proof = call->operand_count == 2 ? call->operands[1] : NULL,
                                 .export_path = cmd_text(call, &opt_export)};
    qs_verification result = {0};
    bool ok = cmd_read_workplace(call, NULL, &request.place, error) &&
              qs_verify(&request, &result, error);
    cmd_progress_clear(call);
    if (cmd_reportable(ok, error) || result.whole == QS_FAULTY) {
        ok = (request.proof == NULL ? print_run : print_refutation)(call, &result, error) && ok;
    }
    qs_outcome_release(&result.outcome);
    return ok;
}

const cmd_command cmd_verify_command = {
    .name = "verify",
    .usage = QS_LIST("DIR", "CERTIFICATE", "FORMULA PROOF"),
    .summary = "Check a run's certificate, or any DRAT or LRAT proof",
    .description =
        "With the folder of 'prove -o DIR': checks every proof against a cube derived anew, checks "
        "that the cubes cover every case, and validates the board. No stored verdict is trusted. "
        "'valid' is yes only if all of that was checked, no at a fault (exit code 1), and unknown "
        "for a shard, or for a run that is unfinished or has no proofs (exit code 3).\n"
        "With one file: does the same for a search certificate, as --export writes it.\n"
        "With two files: checks a DRAT or LRAT refutation, text or binary, of a DIMACS formula.",
    .examples = QS_LIST("queensat verify run12", "queensat verify run12 --export out",
                        "queensat verify formula.cnf proof.drat"),
    .options = CMD_OPTIONS(&cmd_opt_shard, &opt_export, &cmd_opt_checker, &cmd_opt_json,
                           &cmd_opt_jobs, &cmd_opt_time_limit),
    .run = run,
};
