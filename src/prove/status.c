#include "prove/ledger.h"
#include "prove/prove.h"

static bool survey(const qs_ledger *ledger, qs_run_status *status, qs_error *error)
{
    const qs_tally *tally = &status->outcome.tally;
    const double left = (double)(tally->total - tally->done);
    status->seconds_left = tally->done > 0 ? tally->cpu_seconds / (double)tally->done * left
                           : left > 0      ? -1
                                           : 0;
    for (const qs_record *at = ledger->records; at < ledger->records + tally->total; at++) {
        status->lost += at->state == QS_LOST;
        status->discarded += at->proof.discarded;
        if (at->shard_count > status->shard_count) {
            status->shard_count = at->shard_count;
        }
    }
    const size_t shards = (size_t)status->shard_count;
    json_t *missing = json_array();
    for (size_t first = 0; first < shards; first++) {
        size_t cube = first;
        while (cube < tally->total && ledger->records[cube].state >= QS_STORED) {
            cube += shards;
        }
        if (cube < tally->total) {
            missing = qs_json_then(missing, json_integer(qs_shard_of(cube, status->shard_count)));
        }
    }
    return (status->missing_shards = qs_json_made(missing, error)) != NULL;
}

bool qs_read_status(const char *folder, qs_run_status *status, qs_error *error)
{
    qs_plan plan = {0};
    qs_ledger ledger = {.plan = &plan, .outcome = &status->outcome};
    const bool ok = qs_plan_load(&plan, folder, error) && qs_ledger_open(&ledger, error) &&
                    survey(&ledger, status, error);
    qs_ledger_close(&ledger);
    qs_plan_release(&plan);
    return ok;
}
