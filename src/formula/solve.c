#include "formula/solve.h"

#include "base/memory.h"

#include <inttypes.h>

/* Below this N, any order of the squares takes a few milliseconds. */
enum { LARGE_BOARD = 32 };

typedef struct {
    qs_problem problem; /* A plain copy. */
    qs_square_map map;
    qs_solution *solution;
} solving;

static void send_formula(void *context, qs_sink *sink)
{
    qs_problem_build(&((const solving *)context)->problem, sink);
}

static bool accept_board(void *context, const bool *values, qs_error *error)
{
    const solving *at = context;
    return qs_problem_accept(&at->problem, &at->map, values, at->map.variables,
                             &at->solution->board, &at->solution->free, error);
}

/* A solver that tries the squares of a large board row by row gets stuck, and in a random order it
 * hardly backtracks. */
void qs_solve_tune(const qs_problem *problem, qs_solver_settings *settings)
{
    if (qs_problem_restricted(problem)) {
        return;
    }
    if (problem->kind->random_order_amo == NULL || problem->n < LARGE_BOARD ||
        settings->proof != NULL || problem->settings.shuffle ||
        qs_problem_model(problem)->square != NULL) {
        settings->cadical_default = problem->kind->cadical_option;
    } else {
        settings->random_first = qs_problem_inputs(problem);
    }
}

static bool solve_one(const qs_solve_request *request, solving *at, qs_error *error)
{
    qs_method method = request->method;
    qs_solve_tune(&at->problem, &method.settings);
    /* In a random order, loading the clauses takes most of the time, so the fewer the better. */
    if (method.settings.random_first > 0 && method.external == NULL && request->any_encoding) {
        at->problem.settings.chosen[QS_SET_AMO] = at->problem.kind->random_order_amo;
    }
    const qs_query query = {.source = send_formula,
                            .accept = accept_board,
                            .context = at,
                            .own_variables = at->map.variables};
    return qs_decide(&query, &method, &at->solution->decision, error);
}

/* Every solution has the same number of queens, so forbidding these together rules out this board
 * and no other, whatever the auxiliary variables do. `clause` has room for the map's literals. */
static void forbid(qs_sink *sink, const qs_square_map *map, const bool *values, int *clause)
{
    size_t count = 0;
    for (int input = 1; input <= map->inputs; input++) {
        if (qs_square_map_holds(map, input, values, map->variables)) {
            count += qs_square_map_deny(map, input, clause + count);
        }
    }
    qs_sink_clause(sink, clause, count);
}

/* The total comes from the sizes of the classes, so it is right under symmetry breaking too.
 * Without that the solver must have met each board itself, which checks the encoding for free. */
static bool check_total(const qs_problem *problem, uint64_t found, const qs_board_set *boards,
                        qs_error *error)
{
    if (found == boards->total || qs_settings_have(&problem->settings, QS_SET_SYMMETRY, "lex")) {
        return true;
    }
    return qs_fail(error, QS_INVALID,
                   "the formula admits %" PRIu64 " boards, but their classes hold %" PRIu64, found,
                   boards->total);
}

static bool list(const qs_solve_request *request, solving *at, qs_solver *solver, int *clause,
                 qs_error *error)
{
    qs_board_set *boards = &at->solution->boards;
    qs_problem_build(&at->problem, qs_solver_sink(solver));
    for (int variable = 1; variable <= at->map.variables; variable++) {
        qs_solver_keep(solver, variable);
    }
    qs_verdict verdict = QS_UNKNOWN;
    for (uint64_t found = 0; qs_solver_solve(solver, &verdict, error); found++) {
        if (verdict == QS_UNSATISFIABLE) {
            return check_total(&at->problem, found, boards, error);
        }
        if (!accept_board(at, qs_solver_assignment(solver), error)) {
            return qs_fail_within(error, "the solver's assignment is no solution");
        }
        if (!qs_board_set_add(boards, &at->solution->board, error)) {
            return false;
        }
        forbid(qs_solver_sink(solver), &at->map, qs_solver_assignment(solver), clause);
        if (boards->total > request->max_boards) {
            return qs_fail(error, QS_NO_ANSWER, "there are more than %zu boards (--max-boards)",
                           request->max_boards);
        }
        if (request->progress != NULL) {
            request->progress(request->context, boards->total);
        }
    }
    return false;
}

static bool solve_all(const qs_solve_request *request, solving *at, qs_error *error)
{
    qs_solution *solution = at->solution;
    solution->boards.by_class = qs_problem_has_classes(&at->problem);
    /* CaDiCaL's lucky guesses read every clause at each call, which makes a listing quadratic. */
    qs_solver_settings tuned = request->method.settings;
    tuned.cadical_default = "lucky=0";
    qs_solver *solver = qs_solver_open(&tuned, error);
    int *clause = solver != NULL
                      ? qs_alloc((size_t)at->map.inputs + at->map.count, sizeof *clause, error)
                      : NULL;
    const bool complete = clause != NULL && list(request, at, solver, clause, error);
    free(clause);
    qs_solver_close(solver);
    qs_board_set_sort(&solution->boards);
    if (!complete && error->status == QS_NO_ANSWER) {
        qs_error_add_context(error, "the count is incomplete");
    }
    if (solution->boards.count == 0) {
        solution->decision.verdict = complete ? QS_UNSATISFIABLE : QS_UNKNOWN;
        return complete;
    }
    solution->decision.verdict = QS_SATISFIABLE;
    return qs_board_copy(&solution->board, &solution->boards.boards[0], error) &&
           qs_problem_validate(&at->problem, &solution->board, &solution->free, error) && complete;
}

bool qs_solve_check(const qs_solve_request *request, bool proves, qs_error *error)
{
    const qs_problem_kind *kind = request->problem->kind;
    if (!kind->on_board) {
        return qs_fail(error, QS_BAD_INPUT,
                       "%s has no board to solve for; it is for encode and compare", kind->name);
    }
    if (request->all && request->method.external != NULL) {
        return qs_fail(error, QS_BAD_INPUT,
                       "--external cannot be used with --all, which needs a linked solver");
    }
    if (request->all && proves) {
        return qs_fail(error, QS_BAD_INPUT,
                       "--proof cannot be used with --all: a listing has no proof");
    }
    /* The proof is left out, since merely opening a solver may write to it. */
    qs_method method = request->method;
    method.settings.proof = NULL;
    return qs_method_check(&method, error);
}

bool qs_solve(const qs_solve_request *request, qs_solution *solution, qs_error *error)
{
    *solution = (qs_solution){.decision.conflicts = -1};
    solving at = {.problem = *request->problem, .solution = solution};
    const bool ok = qs_solve_check(request, request->method.settings.proof != NULL, error) &&
                    qs_problem_map(&at.problem, &at.map, error) &&
                    (request->all ? solve_all : solve_one)(request, &at, error);
    qs_square_map_release(&at.map);
    return ok;
}

void qs_solution_release(qs_solution *solution)
{
    qs_board_release(&solution->board);
    qs_board_set_release(&solution->boards);
}

const char *qs_verdict_name(qs_verdict verdict)
{
    static const char *const names[] = {
        [QS_UNKNOWN] = "unknown", [QS_SATISFIABLE] = "sat", [QS_UNSATISFIABLE] = "unsat"};
    return names[verdict];
}

json_t *qs_verdict_facts(const qs_problem *problem, qs_verdict verdict)
{
    return qs_json_with_question(json_pack("{ss}", "status", qs_verdict_name(verdict)), problem);
}

json_t *qs_solution_facts(const qs_problem *problem, const qs_solution *solution, bool in_full)
{
    json_t *facts = qs_verdict_facts(problem, solution->decision.verdict);
    if (solution->decision.verdict == QS_UNSATISFIABLE) {
        return qs_json_with(facts, "checked", json_boolean(solution->decision.checked));
    }
    if (qs_solution_board(problem, solution) == NULL) {
        return facts;
    }
    if (qs_parameter_of_type(problem->kind, QS_TARGET) != NULL || in_full) {
        facts = qs_json_with(facts, "free", json_integer(solution->free));
    }
    if (qs_problem_maximises(problem)) {
        facts = qs_json_with(facts, "optimum_claimed", json_boolean(solution->decision.optimum));
    }
    return facts;
}

const qs_board *qs_solution_board(const qs_problem *problem, const qs_solution *solution)
{
    const bool has_board = solution->decision.verdict == QS_SATISFIABLE && problem->kind->on_board;
    return has_board ? &solution->board : NULL;
}
