#include "command/run_output.h"

/* As a job array takes them: "1-3,7". */
static json_t *shards_as_text(const qs_run_status *status, qs_error *error)
{
    qs_output *text = qs_output_memory(error);
    if (text == NULL) {
        return NULL;
    }
    const json_t *shards = status->missing_shards;
    json_int_t before = -1;
    for (size_t i = 0; i < json_array_size(shards); i++) {
        const json_int_t shard = json_integer_value(json_array_get(shards, i));
        if (shard != before + 1) {
            qs_printf(text, "%s%lld", i > 0 ? "," : "", shard);
        } else if (json_integer_value(json_array_get(shards, i + 1)) != shard + 1) {
            qs_printf(text, "-%lld", shard);
        }
        before = shard;
    }
    qs_write_text(text, before < 0 ? "none" : "");
    json_t *value = qs_output_ok(text, error) ? json_string(qs_output_bytes(text, NULL)) : NULL;
    qs_output_discard(text);
    return value;
}

static bool report(cmd_call *call, const qs_run_status *status, qs_error *error)
{
    const qs_outcome *outcome = &status->outcome;
    const qs_tally *tally = &outcome->tally;
    json_t *facts = qs_json_with(cmd_outcome_facts(outcome), "all", json_boolean(outcome->all));
    facts = qs_json_with(facts, "complete", json_boolean(tally->done == tally->total));
    facts = qs_json_with_count(facts, "cubes_done", tally->done);
    facts = qs_json_with_count(facts, "cubes_left", tally->total - tally->done);
    facts = qs_json_with_count(facts, "cubes_total", tally->total);
    facts = cmd_rare_fact(call, facts, "proofs_missing", status->lost);
    facts = cmd_rare_fact(call, facts, "proofs_discarded", status->discarded);
    facts = cmd_cost_facts(call, facts, tally);
    if (status->seconds_left >= 0) {
        facts = cmd_seconds_fact(call, facts, "cpu_seconds_left", "cpu_time_left",
                                 status->seconds_left);
    }
    if (status->shard_count > 1 || call->json) {
        facts = qs_json_with(facts, "shards", json_integer(status->shard_count));
        facts = qs_json_with(facts, "missing_shards",
                             call->json ? json_incref(status->missing_shards)
                                        : shards_as_text(status, error));
    }
    return cmd_print_result(call, facts, call->json ? &outcome->best.board : NULL, NULL, error);
}

static bool run(cmd_call *call, qs_error *error)
{
    qs_run_status status = {0};
    const bool ok =
        qs_read_status(call->operands[0], &status, error) && report(call, &status, error);
    json_decref(status.missing_shards);
    qs_outcome_release(&status.outcome);
    return ok;
}

const cmd_command cmd_status_command = {
    .name = "status",
    .usage = QS_LIST("DIR"),
    .summary = "Show how far a run is, and which shards are missing",
    .description =
        "Reads the records in the folder of 'prove -o DIR', also while it runs. Shows the "
        "cubes that are done and left, the likely CPU time for the rest, and the shards "
        "that have not finished. A cube whose proof has gone is not done.\n"
        "It checks no proof, so its evidence is always 'lower-bound': use verify.",
    .examples = QS_LIST("queensat status run12"),
    .options = CMD_OPTIONS(&cmd_opt_json),
    .run = run,
};
