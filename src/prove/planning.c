/* From a request to its plan: which options go together, which engine they choose, and whether a
 * stored plan is the one that they ask for. */
#include "base/number.h"
#include "base/text.h"
#include "board/validate.h"
#include "prove/folder/folder.h"
#include "prove/plan.h"
#include "solver/decide.h"
#include "solver/external.h"

#include <string.h>

/* To this size the SAT engine takes seconds. Each further one takes about four times as long. */
enum { LARGEST_N_FOR_SAT = 10 };

/* The first option given that is only for the SAT engine, or NULL. */
static const char *formula_option(const qs_prove_request *request)
{
    return request->recipe != NULL          ? "recipe"
           : request->external != NULL      ? "external"
           : request->place.checker != NULL ? "checker"
                                            : NULL;
}

/* The engine that the request names or needs, or NULL if any will do. */
static const char *wanted_engine(const qs_prove_request *request)
{
    return request->engine != NULL           ? request->engine
           : formula_option(request) != NULL ? qs_sat_engine.name
           : request->audit > 0              ? qs_search_engine.name
                                             : NULL;
}

/* The engine for a new plan. The search goes without proofs only if it was asked for by name. */
static const qs_engine *chosen_engine(const qs_prove_request *request)
{
    const char *name = wanted_engine(request);
    const int n = request->table_n > 0 ? request->table_n : request->n;
    if (name != NULL ? strcmp(name, qs_sat_engine.name) == 0 : n <= LARGEST_N_FOR_SAT) {
        return &qs_sat_engine;
    }
    if (request->engine != NULL && !request->certify) {
        return &qs_search_engine;
    }
    return request->all && !qs_objective_of(request->problem)->finds_k
               ? &qs_listing_search_engine
               : &qs_certifying_search_engine;
}

static bool refuse_if(bool given, const char *option, const char *reason, qs_error *error)
{
    return !given || qs_fail(error, QS_BAD_INPUT, "--%s %s", option, reason);
}

static bool check_size(const qs_prove_request *request, qs_error *error)
{
    const qs_engine *engine = chosen_engine(request);
    const bool certified = engine->proofs == QS_SEARCH_CERTIFICATES;
    return request->n <= engine->largest_n ||
           qs_fail(error, QS_BAD_INPUT,
                   "the %s%s engine takes N from 1 to %d; use --engine search%s",
                   certified ? "certified " : "", engine->name, engine->largest_n,
                   request->certify ? " without --certify" : "");
}

bool qs_prove_check(const qs_prove_request *request, qs_error *error)
{
    const qs_workplace *place = &request->place;
    const bool formulas = chosen_engine(request)->proofs == QS_REFUTED_FORMULAS;
    const bool finds_k = qs_objective_of(request->problem)->finds_k;
    const bool audit = request->audit > 0;
    if (place->folder != NULL && strcmp(place->folder, "-") == 0) {
        return qs_fail(error, QS_BAD_INPUT, "-o needs a folder, not standard output");
    }
    if (finds_k && request->k != QS_USUAL_K) {
        return qs_fail(error, QS_BAD_INPUT,
                       "-k is what 'prove %s' finds; to ask about one size, use solve",
                       request->problem->name);
    }
    return refuse_if(place->shard.count > 1 && place->folder == NULL && !request->estimate, "shard",
                     "needs -o DIR, to keep its share in", error) &&
           refuse_if(!formulas && formula_option(request) != NULL, formula_option(request),
                     "is for the formulas of --engine sat", error) &&
           refuse_if(audit && formulas, "audit", "needs --engine search", error) &&
           refuse_if(audit && finds_k, "audit", "is for U(N, K); use --certify", error) &&
           refuse_if(audit && request->estimate, "audit", "does not go with --estimate", error) &&
           refuse_if(audit && place->shard.count > 1, "audit",
                     "needs the whole run: leave out --shard", error) &&
           qs_check_range("N", request->n, 1, QS_MAX_PROVE_N, error) &&
           (request->k == QS_USUAL_K ||
            qs_check_range("-k", request->k, 0, request->n * request->n, error)) &&
           (qs_folder_has_plan(place->folder) || check_size(request, error)) &&
           (request->external == NULL ||
            qs_external_check(request->external, &(bool){true}, error)) &&
           (place->checker == NULL || qs_external_check(place->checker, &(bool){false}, error));
}

static qs_question question_of(const qs_prove_request *request)
{
    return (qs_question){.problem = request->problem,
                         .n = request->n,
                         .k = request->k == QS_USUAL_K ? request->n : request->k};
}

static bool take_start(const qs_prove_request *request, qs_witness *start, qs_error *error)
{
    const qs_board *board = request->start;
    const qs_question question = question_of(request);
    int64_t free_squares = 0;
    return ((board->black == NULL ||
             qs_validate_peaceable(board, (int64_t)board->count, &free_squares, error)) &&
            qs_witness_set(start, &question, board, error)) ||
           qs_fail_within(error, "the starting board is invalid");
}

static bool plan_afresh(const qs_prove_request *request, const char *folder, qs_plan *plan,
                        qs_outcome *outcome, qs_error *error)
{
    const qs_engine *engine = chosen_engine(request);
    outcome->problem = request->problem;
    outcome->engine = engine->name;
    plan->all = request->all;
    plan->main = (qs_split){.engine = engine, .question = question_of(request)};
    qs_witness *start = &outcome->best;
    const bool ok =
        check_size(request, error) &&
        (request->start != NULL ? take_start(request, start, error)
                                : qs_witness_find(start, &plan->main.question, request, error));
    outcome->evidence = start->board.n > 0 ? QS_LOWER_BOUND : NULL;
    return ok && qs_plan_make(plan, &start->board, folder, error);
}

static bool check_same_start(const qs_prove_request *request, const qs_plan *plan, qs_error *error)
{
    qs_witness start = {0};
    const bool ok = take_start(request, &start, error) &&
                    (qs_board_compare(&start.board, &plan->start.board) == 0 ||
                     qs_fail(error, QS_BAD_INPUT,
                             "%s holds a run from another starting board; leave out --start to "
                             "resume it, or choose another folder",
                             plan->folder));
    qs_board_release(&start.board);
    return ok;
}

/* Without --engine a folder keeps its own, provided that it can do what the options ask. */
static bool accepts_engine(const qs_prove_request *request, const qs_engine *engine)
{
    const char *name = wanted_engine(request);
    return request->engine != NULL ? engine->proofs == chosen_engine(request)->proofs
                                   : (name == NULL || strcmp(name, engine->name) == 0) &&
                                         (!request->certify || engine->proofs != QS_NO_PROOFS);
}

static bool check_same_run(const qs_prove_request *request, const qs_plan *plan, qs_error *error)
{
    const qs_question *stored = &plan->main.question;
    const qs_engine *engine = plan->main.engine;
    const bool finds_k = qs_objective_of(stored->problem)->finds_k;
    if (stored->problem == request->problem && stored->n == request->n &&
        (finds_k || stored->k == question_of(request).k) && accepts_engine(request, engine) &&
        plan->all == request->all) {
        return request->start == NULL || check_same_start(request, plan, error);
    }
    char words[160] = "";
    if (finds_k) {
        QS_APPEND(words, "%s %d", stored->problem->name, stored->n);
    } else {
        QS_APPEND(words, "%d -k %d", stored->n, stored->k);
    }
    QS_APPEND(words, " --engine %s%s%s", engine->name,
              engine->proofs == QS_SEARCH_CERTIFICATES ? " --certify" : "",
              plan->all ? " --all" : "");
    return qs_fail(error, QS_BAD_INPUT, "%s holds another run, 'prove %s'; choose another folder",
                   plan->folder, words);
}

bool qs_plan_for(const qs_prove_request *request, const char *folder, qs_plan *plan,
                 qs_outcome *outcome, qs_error *error)
{
    const bool ok =
        qs_prove_check(request, error) &&
        (qs_folder_has_plan(folder) || plan_afresh(request, folder, plan, outcome, error));
    if (!ok || folder == NULL) {
        return ok;
    }
    /* Another process may have stored its plan first. */
    qs_plan_release(plan);
    return qs_plan_load_first(plan, folder, error) && check_same_run(request, plan, error) &&
           qs_plan_follow(plan, folder, error);
}

bool qs_plan_advance(qs_plan *plan, const char *folder, const qs_witness *best, qs_error *error)
{
    if (!qs_plan_outgrown(plan, best)) {
        return folder == NULL || qs_plan_follow(plan, folder, error);
    }
    qs_plan next = {.main = {.engine = plan->main.engine, .question = plan->main.question},
                    .all = plan->all};
    if (folder == NULL) {
        qs_plan_release(plan);
        *plan = next;
        return qs_plan_make(plan, &best->board, NULL, error);
    }
    const bool ok =
        qs_plan_make(&next, &best->board, qs_later_folder(folder, best->value).text, error);
    qs_plan_release(&next);
    return ok && qs_plan_follow(plan, folder, error);
}
