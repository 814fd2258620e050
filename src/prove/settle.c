/* Settling one cube: running it, and again at a higher target for as long as it holds a better
 * board. */
#include "base/memory.h"
#include "prove/folder/folder.h"
#include "prove/ledger.h"

#include <stdio.h>
#include <unistd.h>

static bool take_better_board(const qs_split *part, const qs_board *better, qs_witness *witness,
                              qs_error *error)
{
    const int before = witness->value;
    return qs_witness_set(witness, &part->question, better, error) &&
           (witness->value > before ||
            qs_fail(error, QS_INVALID, "the engine's board reaches %d, which is not over %d",
                    witness->value, before));
}

/* Replaces the result, whose record gets the witness that set the last target. Each round but the
 * last raises the value, which is at most n * n, so this ends. */
static bool run_until_refuted(qs_ledger *ledger, const qs_split *part, qs_cube_job job,
                              qs_cube_result *result, qs_error *error)
{
    qs_witness witness = {.value = -1};
    bool ok = true;
    do {
        const int64_t microseconds = result->record.microseconds;
        qs_cube_result_release(result);
        result->better.n = part->question.n;
        ok = qs_ledger_share_best(ledger, &witness, error) &&
             (!qs_plan_outgrown(ledger->plan, &witness) ||
              qs_fail(error, QS_NO_ANSWER, "K = %d needs a new plan", witness.value)) &&
             (!job.lists ||
              qs_witness_overflows(&witness, job.request->max_boards, &result->overflowed, error));
        job.target = witness.value + !job.lists;
        ok = ok && !result->overflowed && part->engine->run(part, &job, result, error) &&
             (!result->improved || take_better_board(part, &result->better, &witness, error));
        result->record.microseconds += microseconds;
    } while (ok && result->improved);
    result->record.witness = witness;
    return ok;
}

/* Too many boards reach `value`, but after a poor start they may not be optima at all. So this
 * looks for a better board in every cube, whatever its shard, and fails only if there is none. */
static bool scout(qs_ledger *ledger, int value, const qs_stop *stop, qs_error *error)
{
    const qs_split *part = &ledger->plan->main;
    const qs_prove_request plain = {.seed = ledger->request->seed};
    qs_cube_result result = {0};
    bool ok = true;
    pthread_mutex_lock(&ledger->scouting);
    while (ok && qs_ledger_tally(ledger).value == value && ledger->scouted < part->cube_count) {
        const qs_cube_job job = {
            .cube = ledger->scouted, .refutes = true, .request = &plain, .stop = stop};
        ok = run_until_refuted(ledger, part, job, &result, error);
        ledger->scouted += ok;
    }
    pthread_mutex_unlock(&ledger->scouting);
    qs_cube_result_release(&result);
    return ok && (qs_ledger_tally(ledger).value > value || qs_fail_count(ledger->request, error));
}

bool qs_check_board_limit(qs_ledger *ledger, const qs_stop *stop, qs_error *error)
{
    const qs_tally tally = qs_ledger_tally(ledger);
    return tally.listed <= ledger->request->max_boards || scout(ledger, tally.value, stop, error);
}

/* Notes the proof and who has checked it in the record, and writes it unless `folder` is NULL. */
static bool keep_proof(qs_cube_result *result, const char *checker, const char *folder,
                       const char *name, qs_error *error)
{
    qs_record *record = &result->record;
    record->checkers = qs_json_then(record->checkers, json_string("queensat"));
    if (checker != NULL) {
        record->checkers = qs_json_then(record->checkers, qs_json_text(checker));
    }
    snprintf(record->proof.extension, sizeof record->proof.extension, "%s", result->extension);
    record->proof.discarded = folder == NULL;
    if (record->proof.discarded) {
        return true;
    }
    size_t size = 0;
    const char *bytes = qs_output_bytes(result->proof, &size);
    record->proof.digest = qs_digest_bytes(bytes, size);
    record->proof.path = qs_format(error, "%s", qs_cube_path(folder, name, result->extension).text);
    return record->proof.path != NULL &&
           qs_save_bytes(bytes, size, error, "%s", record->proof.path) &&
           qs_run_file_size(record->proof.path, &record->proof.bytes, error);
}

bool qs_settle_cube(qs_ledger *ledger, size_t cube, bool may_put_off, const qs_stop *stop,
                    qs_error *error)
{
    const double started = qs_thread_seconds();
    const qs_prove_request *request = ledger->request;
    const char *folder = ledger->plan->folder;
    const qs_cube_name name = qs_plan_cube_name(ledger->plan, cube);
    /* A record that has lost its proof goes first, or a kill could leave it beside the new one. */
    if (ledger->records[cube].proof.path != NULL) {
        unlink(qs_cube_path(folder, name.text, QS_RECORD).text);
    }
    const bool keeps = folder != NULL && !request->discard_proofs;
    qs_cube_job job = {
        .may_put_off = may_put_off, .keeps_proof = keeps, .request = request, .stop = stop};
    const qs_split *part = qs_plan_part(ledger->plan, cube, &job);
    qs_cube_result result = {0};
    qs_record *record = &result.record;
    bool ok = run_until_refuted(ledger, part, job, &result, error);
    while (!ok && result.overflowed && scout(ledger, record->witness.value, stop, error)) {
        ok = run_until_refuted(ledger, part, job, &result, error);
    }
    record->checkers = json_array();
    ok = ok && qs_record_check_listing(record, ledger->plan, error) &&
         (result.extension == NULL ||
          keep_proof(&result, request->place.checker, keeps ? folder : NULL, name.text, error)) &&
         ((record->checkers != NULL && record->solver != NULL) || qs_out_of_memory(error));
    const bool put_off = result.put_off;
    if (!ok && !put_off && error->status == QS_INVALID) {
        qs_error_add_context(error, "cube %s", name.text);
    }
    record->microseconds += (int64_t)(1e6 * (qs_thread_seconds() - started));
    record->shard_count = request->place.shard.count;
    ok = ok && qs_ledger_enter(ledger, cube, record, error);
    qs_cube_result_release(&result);
    return ok || put_off;
}
