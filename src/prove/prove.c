/* `prove`: a shard's cubes are settled, checked and summed up, under one plan after another. */
#include "prove/prove.h"

#include "base/memory.h"
#include "base/pool.h"
#include "prove/folder/folder.h"
#include "prove/ledger.h"

#include <unistd.h>

/* An estimate runs a twentieth of the cubes, but enough to meet some costly ones. */
enum { SAMPLED_PART = 20, FEWEST_SAMPLES = 64, MOST_SAMPLES = 400 };

/* On disk, a record takes a block and a proof wastes half of one. */
enum { RECORD_BYTES = 4096, PROOF_WASTE = 2048 };

typedef struct {
    qs_ledger *ledger;
    size_t *cubes;
    size_t count;
    bool only_lists; /* Which of the plan's two parts has its turn. */
    bool last;       /* It is the second pass over that part, which leaves no cube out. */
} pass;

static bool work_on_cube(void *context, size_t item, int worker, const qs_stop *stop,
                         qs_error *error)
{
    (void)worker;
    const pass *at = context;
    qs_ledger *ledger = at->ledger;
    const qs_prove_request *request = ledger->request;
    const size_t cube = at->cubes[item];
    const qs_record *record = &ledger->records[cube];
    int claim = -1;
    if (record->state >= QS_STORED || (cube >= ledger->plan->main.cube_count) != at->only_lists) {
        return true;
    }
    if (ledger->plan->folder != NULL) {
        const bool asked =
            qs_lock_take(&claim, ledger->plan->folder, QS_CUBE_LOCKS + cube, at->last, stop, error);
        if (!asked || claim < 0) {
            return asked;
        }
    }
    const bool ok =
        qs_ledger_refresh_cube(ledger, cube, error) &&
        (record->state >= QS_STORED || qs_settle_cube(ledger, cube, !at->last, stop, error)) &&
        (request->estimate || qs_check_board_limit(ledger, stop, error));
    if (claim >= 0) {
        close(claim);
    }
    if (request->place.progress != NULL) {
        qs_tally tally = qs_ledger_tally(ledger);
        tally.total = request->estimate ? at->count : tally.total;
        request->place.progress(request->place.context, &tally);
    }
    return ok;
}

static size_t sample_size(size_t cubes)
{
    size_t size = cubes / SAMPLED_PART;
    size = size < FEWEST_SAMPLES ? FEWEST_SAMPLES : size;
    size = size > MOST_SAMPLES ? MOST_SAMPLES : size;
    return size < cubes ? size : cubes;
}

static qs_tally scale_up(qs_tally sample, size_t cubes)
{
    const double scale = sample.done > 0 ? (double)cubes / (double)sample.done : 0;
    const int overhead = RECORD_BYTES + (sample.proof_bytes > 0 ? PROOF_WASTE : 0);
    sample.total = cubes;
    sample.cpu_seconds *= scale;
    sample.proof_bytes = (int64_t)(scale * (double)sample.proof_bytes) + overhead * (int64_t)cubes;
    return sample;
}

/* The first pass over a part leaves out the cubes that other processes are running, and those
 * that the engine puts off. The second waits for the former, takes over any whose process has died,
 * and runs the latter at the target that the first pass has reached. An estimate takes only a
 * sample, and puts nothing off, so that it has a fair one whenever it is stopped. */
static bool settle_shard(qs_ledger *ledger, qs_error *error)
{
    const qs_workplace *place = &ledger->request->place;
    const bool estimate = ledger->request->estimate;
    const char *folder = ledger->plan->folder;
    size_t own = 0;
    pass at = {.ledger = ledger,
               .cubes = qs_shard_cubes(place->shard, ledger->plan->cube_count, &own, error)};
    at.count = estimate ? sample_size(own) : own;
    bool ok = at.cubes != NULL && (folder == NULL || own == 0 ||
                                   qs_folder_make(qs_path_in(folder, QS_CUBES).text, error));
    for (int turn = 0; ok && turn < (ledger->plan->lists_apart ? 4 : 2); turn++) {
        at.only_lists = turn >= 2;
        at.last = turn % 2 == 1 || estimate;
        ok = qs_parallel(place->jobs, at.count, work_on_cube, &at, place->stop, error);
    }
    if (estimate) {
        ledger->outcome->estimate = scale_up(ledger->outcome->tally, own);
    }
    free(at.cubes);
    return ok;
}

/* Replaces the listed queens by all the optima that they stand for. */
static bool complete_optima(qs_ledger *ledger, qs_error *error)
{
    const qs_prove_request *request = ledger->request;
    qs_board_set *optima = &ledger->outcome->optima;
    qs_board_set listed = *optima;
    *optima = (qs_board_set){.by_class = true};
    bool ok = true;
    for (size_t i = 0; ok && i < listed.count; i++) {
        ok = qs_objective_of(request->problem)
                 ->add_optima(optima, &listed.boards[i], request->max_boards, request->place.stop,
                              error) &&
             (optima->total <= request->max_boards || qs_fail_count(request, error));
    }
    qs_board_set_release(&listed);
    return ok && qs_ledger_check_listed(ledger, &ledger->outcome->best.board, error);
}

/* Only a record without a proof is ever trusted, and under an engine with proofs only on request.
 * A shard checks none but its own cubes, so it concludes only if it may trust all the others. */
static bool conclude(qs_ledger *ledger, qs_error *error)
{
    const qs_workplace *place = &ledger->request->place;
    const qs_plan *plan = ledger->plan;
    const bool trusts =
        ledger->request->discard_proofs || plan->main.engine->proofs == QS_NO_PROOFS;
    if (!qs_ledger_refresh(ledger, error)) {
        return false;
    }
    for (qs_record *at = ledger->records; at < ledger->records + plan->cube_count; at++) {
        if (trusts && at->state == QS_STORED && at->proof.path == NULL) {
            at->state = QS_TRUSTED;
            ledger->outcome->trusted++;
        }
    }
    if (!qs_recheck_shard(ledger, place, error)) {
        return false;
    }
    for (size_t cube = 0; place->shard.count > 1 && cube < plan->cube_count; cube++) {
        if (ledger->records[cube].state < QS_TRUSTED) {
            return true;
        }
    }
    return qs_check_board_limit(ledger, place->stop, error) &&
           (!plan->lists_apart || complete_optima(ledger, error)) &&
           qs_ledger_conclude(ledger, error);
}

/* Nobody writes the files of a cube that is done. Another shard's are left alone all the same,
 * since where locks hold only within one machine, two processes may be on one cube. */
static bool is_done_here(void *context, const char *name)
{
    const qs_ledger *ledger = context;
    const qs_shard shard = ledger->request->place.shard;
    size_t cube = 0;
    return qs_ledger_find(ledger, name, &cube) && ledger->records[cube].state >= QS_STORED &&
           qs_shard_of(cube, shard.count) == shard.index;
}

/* An estimate runs in a scratch folder, so that it pays for and measures the files too. */
static bool run_plan(const qs_prove_request *request, qs_plan plan, qs_outcome *outcome,
                     qs_error *error)
{
    if (request->estimate && (plan.folder = qs_scratch_make(error)) == NULL) {
        return false;
    }
    qs_ledger ledger = {
        .plan = &plan,
        .request = request,
        .outcome = outcome,
        .checking = {.checker = request->place.checker, .stop = request->place.stop}};
    const bool opened = qs_ledger_open(&ledger, error);
    const bool ok =
        opened && settle_shard(&ledger, error) && (request->estimate || conclude(&ledger, error));
    if (request->estimate) {
        qs_scratch_remove(plan.folder);
    } else if (opened && plan.folder != NULL) {
        qs_folder_sweep(plan.folder, is_done_here, &ledger);
    }
    qs_ledger_close(&ledger);
    return ok;
}

const char *qs_engine_name(size_t index)
{
    return index == 0 ? qs_sat_engine.name : index == 1 ? qs_search_engine.name : NULL;
}

const char *qs_recipe_name(size_t index)
{
    return index == 0 ? qs_sat_engine.recipe : NULL;
}

bool qs_prove(const qs_prove_request *request, qs_outcome *outcome, qs_error *error)
{
    const char *folder = request->estimate ? NULL : request->place.folder;
    qs_plan plan = {0};
    bool ok = qs_plan_for(request, folder, &plan, outcome, error);
    /* Whenever a board outgrows the plan, here or in another process, the work starts anew. */
    for (bool again = ok; again;) {
        const int planned = plan.start.value;
        ok = run_plan(request, plan, outcome, error);
        again = ok || (outcome->evidence != NULL && qs_plan_outgrown(&plan, &outcome->best));
        if (again && !qs_plan_advance(&plan, folder, &outcome->best, error)) {
            ok = again = false;
        }
        again = again && plan.start.value > planned;
    }
    if (ok && outcome->concluded && folder != NULL && qs_objective_of(request->problem)->finds_k) {
        /* An outgrown plan's cubes are never all done, so their leftovers go when the run is. */
        for (int value = 0; value < plan.start.value; value++) {
            qs_folder_sweep(value == 0 ? folder : qs_later_folder(folder, value).text, NULL, NULL);
        }
    }
    qs_plan_release(&plan);
    return ok && (request->audit == 0 ||
                  (outcome->audit = qs_audit_search(request, outcome, error)) != NULL);
}
