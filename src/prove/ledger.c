#include "prove/ledger.h"

#include "base/memory.h"
#include "prove/folder/folder.h"

#include <string.h>

/* Listings at a lower value than the new best say nothing more. Call with the lock held. */
static bool raise_best(qs_outcome *outcome, const qs_witness *witness, qs_error *error)
{
    if (witness->value <= outcome->best.value) {
        return true;
    }
    if (!qs_board_copy(&outcome->best.board, &witness->board, error)) {
        return false;
    }
    outcome->best.value = outcome->tally.value = witness->value;
    outcome->evidence = QS_LOWER_BOUND;
    qs_board_set_release(&outcome->optima);
    return true;
}

static bool count_as_done(qs_outcome *outcome, const qs_record *record, qs_error *error)
{
    const size_t optima = record->witness.value == outcome->best.value ? record->boards.count : 0;
    for (size_t i = 0; i < optima; i++) {
        if (!qs_board_set_add(&outcome->optima, &record->boards.boards[i], error)) {
            return false;
        }
    }
    const char *solver = json_string_value(record->solver);
    if (solver != NULL && json_object_set_new(outcome->solvers, solver, json_true()) != 0) {
        return qs_out_of_memory(error);
    }
    outcome->tally.done++;
    outcome->tally.cpu_seconds += 1e-6 * (double)record->microseconds;
    outcome->tally.proof_bytes += record->proof.bytes;
    return true;
}

/* The record's boards go into the outcome, and the rest of it into the ledger. */
static bool absorb(qs_ledger *ledger, size_t cube, qs_record *record, qs_error *error)
{
    pthread_mutex_lock(&ledger->lock);
    const bool ok = raise_best(ledger->outcome, &record->witness, error) &&
                    (record->state == QS_LOST || count_as_done(ledger->outcome, record, error));
    pthread_mutex_unlock(&ledger->lock);
    if (ok) {
        qs_board_release(&record->witness.board);
        qs_board_set_release(&record->boards);
        qs_record_release(&ledger->records[cube]);
        ledger->records[cube] = *record;
        *record = (qs_record){0};
    }
    return ok;
}

bool qs_ledger_blame(const qs_ledger *ledger, size_t cube, qs_error *error)
{
    return error->status == QS_INVALID &&
           qs_fail_within(error, "cube %s is damaged", qs_plan_cube_name(ledger->plan, cube).text);
}

/* Whether the request is content with a record's word that the discarded proof was checked. */
static bool does_without_proof(const qs_prove_request *request, const qs_record *record)
{
    const char *checker = request->place.checker;
    bool named = checker == NULL;
    for (size_t i = 0; !named && i < json_array_size(record->checkers); i++) {
        const char *name = json_string_value(json_array_get(record->checkers, i));
        named = name != NULL && strcmp(name, checker) == 0;
    }
    return request->discard_proofs && named;
}

bool qs_ledger_refresh_cube(qs_ledger *ledger, size_t cube, qs_error *error)
{
    if (ledger->plan->folder == NULL || ledger->records[cube].state >= QS_STORED) {
        return true;
    }
    qs_record record = {0};
    bool ok = qs_record_load(&record, ledger->plan, cube, error);
    if (record.proof.discarded && ledger->request != NULL &&
        !does_without_proof(ledger->request, &record)) {
        record.state = QS_LOST;
    }
    ok = ok && (record.state == QS_OPEN || absorb(ledger, cube, &record, error));
    qs_record_release(&record);
    return ok || qs_ledger_blame(ledger, cube, error);
}

static json_t *number_names(const qs_plan *plan, qs_error *error)
{
    json_t *names = json_object();
    for (size_t cube = 0; cube < plan->cube_count; cube++) {
        names = qs_json_with_count(names, qs_plan_cube_name(plan, cube).text, cube);
    }
    return qs_json_made(names, error);
}

bool qs_ledger_find(const qs_ledger *ledger, const char *name, size_t *cube)
{
    const json_t *number = json_object_get(ledger->names, name);
    *cube = (size_t)json_integer_value(number);
    return number != NULL;
}

static bool visit_record(void *context, const char *name, qs_error *error)
{
    qs_ledger *ledger = context;
    size_t cube = 0;
    if (!qs_ledger_find(ledger, name, &cube)) {
        return qs_fail(error, QS_INVALID, "%s is mixed: cube %s belongs to another plan",
                       ledger->plan->folder, name);
    }
    return qs_stop_check(ledger->checking.stop, error) &&
           qs_ledger_refresh_cube(ledger, cube, error);
}

bool qs_ledger_refresh(qs_ledger *ledger, qs_error *error)
{
    return ledger->plan->folder == NULL ||
           qs_folder_each_record(ledger->plan->folder, visit_record, ledger, error);
}

bool qs_ledger_open(qs_ledger *ledger, qs_error *error)
{
    const qs_plan *plan = ledger->plan;
    qs_outcome_release(ledger->outcome);
    *ledger->outcome =
        (qs_outcome){.problem = plan->main.question.problem,
                     .engine = plan->main.engine->name,
                     .best.value = -1,
                     .all = plan->all,
                     .list_proved = plan->main.engine->proves_list,
                     .optima.by_class = true,
                     .tally = {.n = plan->main.question.n, .total = plan->cube_count},
                     .solvers = qs_json_made(json_object(), error)};
    ledger->checking.outcome = ledger->outcome;
    ledger->lock = ledger->scouting = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    ledger->records = qs_alloc(plan->cube_count, sizeof *ledger->records, error);
    return ledger->records != NULL && ledger->outcome->solvers != NULL &&
           raise_best(ledger->outcome, &plan->start, error) &&
           (plan->folder == NULL || (ledger->names = number_names(plan, error)) != NULL) &&
           qs_ledger_refresh(ledger, error);
}

void qs_ledger_close(qs_ledger *ledger)
{
    for (size_t cube = 0; ledger->records != NULL && cube < ledger->plan->cube_count; cube++) {
        qs_record_release(&ledger->records[cube]);
    }
    free(ledger->records);
    free(ledger->checking.list.boards);
    json_decref(ledger->names);
    qs_board_set_sort(&ledger->outcome->optima);
}

bool qs_ledger_enter(qs_ledger *ledger, size_t cube, qs_record *record, qs_error *error)
{
    record->state = QS_CHECKED;
    return (ledger->plan->folder == NULL || qs_record_save(record, ledger->plan, cube, error)) &&
           absorb(ledger, cube, record, error);
}

bool qs_ledger_share_best(qs_ledger *ledger, qs_witness *witness, qs_error *error)
{
    pthread_mutex_lock(&ledger->lock);
    const bool ok = raise_best(ledger->outcome, witness, error) &&
                    qs_board_copy(&witness->board, &ledger->outcome->best.board, error);
    witness->value = ledger->outcome->best.value;
    pthread_mutex_unlock(&ledger->lock);
    return ok;
}

qs_tally qs_ledger_tally(qs_ledger *ledger)
{
    pthread_mutex_lock(&ledger->lock);
    qs_tally tally = ledger->outcome->tally;
    tally.listed = ledger->outcome->optima.total;
    pthread_mutex_unlock(&ledger->lock);
    return tally;
}

bool qs_ledger_check_listed(qs_ledger *ledger, const qs_board *board, qs_error *error)
{
    qs_board_set *optima = &ledger->outcome->optima;
    pthread_mutex_lock(&ledger->lock);
    const size_t count = optima->count;
    const bool ok =
        qs_board_set_add(optima, board, error) &&
        (optima->count == count || qs_fail(error, QS_INVALID, "the listing lacks a board"));
    pthread_mutex_unlock(&ledger->lock);
    return ok;
}

bool qs_ledger_sum_up(qs_ledger *ledger, qs_error *error)
{
    const qs_plan *plan = ledger->plan;
    qs_outcome *outcome = ledger->outcome;
    if (plan->lists_apart) {
        const qs_record *records = ledger->records + plan->main.cube_count;
        json_t *totals = plan->listing.engine->sum_up(&plan->listing, records, error);
        if (totals == NULL) {
            return false;
        }
        json_decref(totals);
    } else if (plan->all && !qs_ledger_check_listed(ledger, &outcome->best.board, error)) {
        return false;
    }
    outcome->summary = plan->main.engine->sum_up(&plan->main, ledger->records, error);
    return outcome->summary != NULL;
}

bool qs_ledger_conclude(qs_ledger *ledger, qs_error *error)
{
    const qs_plan *plan = ledger->plan;
    const qs_engine *engine = plan->main.engine;
    qs_outcome *outcome = ledger->outcome;
    const qs_witness *best = &outcome->best;
    if (qs_plan_outgrown(plan, best)) {
        return qs_fail(error, QS_INVALID, "the plan is not for K = %d", best->value);
    }
    for (size_t cube = 0; cube < plan->cube_count; cube++) {
        const qs_record *record = &ledger->records[cube];
        if (record->state < QS_TRUSTED || record->witness.value > best->value) {
            return qs_fail(error, QS_INVALID, "cube %s is not refuted at %d",
                           qs_plan_cube_name(plan, cube).text, best->value + 1);
        }
    }
    const bool proved = engine->proofs != QS_NO_PROOFS;
    outcome->concluded =
        qs_validate_nondom(&best->board, (int64_t)plan->start.board.count, best->value, NULL,
                           error) &&
        qs_ledger_sum_up(ledger, error) &&
        (!proved || engine->check_cover(&plan->main, ledger->records, &ledger->checking, error));
    if (outcome->concluded) {
        outcome->evidence = proved ? QS_CERTIFIED : QS_EXHAUSTIVE;
        outcome->checker = ledger->checking.checker;
    }
    return outcome->concluded;
}
