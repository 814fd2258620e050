/* The answer that an instance is expected to have, and why. */
#include "family/manifest.h"

#include "base/evidence.h"
#include "board/board_json.h"
#include "judge/backtrack.h"
#include "prove/prove.h"

#include <limits.h>

/* The limits are on the instance or on steps, and not on the time, so that a manifest is the same
 * on every machine. Within them an answer takes seconds at most. */
enum { SEARCHED_N = 20, SEARCHED_N_WITH_FEW_QUEENS = 24, BACKTRACKING_STEPS = 300000000 };

static json_t *answer(bool satisfiable, const char *evidence)
{
    return json_pack("{ssss}", "expected", satisfiable ? "sat" : "unsat", "evidence", evidence);
}

static json_t *unknown(qs_error *error)
{
    return qs_json_made(json_pack("{ssss}", "expected", "unknown", "evidence", "none"), error);
}

/* The answer for a board that has been validated, or NULL unless `ok`. Releases the board. */
static json_t *solved_by(qs_board *board, bool ok, qs_error *error)
{
    json_t *object =
        ok ? qs_json_made(qs_json_with_board(answer(true, "board"), board), error) : NULL;
    qs_board_release(board);
    return object;
}

typedef struct {
    const qs_problem *problem;
    qs_board board;
    bool found;
} first_solution;

static bool take_solution(void *context, const bool *values, qs_error *error)
{
    first_solution *first = context;
    first->found = qs_problem_decode(first->problem, values, &first->board, error);
    return false;
}

static json_t *by_backtracking(const qs_problem *problem, const qs_stop *stop, qs_error *error)
{
    first_solution first = {.problem = problem};
    const qs_backtrack_request request = {problem, take_solution, &first, BACKTRACKING_STEPS, stop};
    if (qs_backtrack(&request, error)) {
        return qs_json_made(answer(false, QS_EXHAUSTIVE), error);
    }
    const bool gave_up =
        !first.found && error->status == QS_NO_ANSWER && qs_stop_check(stop, error);
    return gave_up ? unknown(error) : solved_by(&first.board, first.found, error);
}

/* Finds a board unless the last instance had the same N and K. If that is below the target and the
 * exact search is quick, it then proves the board optimal or replaces it by one that is. */
static bool find_best(qs_expecter *expecter, const qs_problem *problem, int target, qs_error *error)
{
    qs_witness *best = &expecter->best;
    const qs_question question = {qs_problem_kind_for(QS_MOST_FREE), problem->n, problem->k,
                                  target};
    const qs_prove_request request = {.problem = question.problem,
                                      .n = problem->n,
                                      .k = problem->k,
                                      .engine = "search",
                                      .start = &best->board,
                                      .seed = expecter->request->seed,
                                      .place = {.shard = {1, 1},
                                                .jobs = expecter->request->jobs,
                                                .stop = expecter->request->stop}};
    if (best->board.n != problem->n || best->board.count != (size_t)problem->k) {
        expecter->optimal = false;
        if (!qs_witness_find(best, &question, &request, error)) {
            return qs_fail_within(error, "looking for the expected answer");
        }
    }
    const bool quick = problem->n <= SEARCHED_N ||
                       (problem->n <= SEARCHED_N_WITH_FEW_QUEENS && problem->k <= problem->n);
    if (target <= best->value || expecter->optimal || !quick) {
        return true;
    }
    qs_outcome outcome = {0};
    const bool ok = qs_prove(&request, &outcome, error) &&
                    qs_witness_set(best, &question, &outcome.best.board, error);
    expecter->optimal = ok && outcome.concluded;
    qs_outcome_release(&outcome);
    return ok;
}

/* Two armies of k queens are at peace exactly when one of them leaves k squares free. */
static json_t *by_search(qs_expecter *expecter, const qs_problem *problem, qs_error *error)
{
    const bool armies = problem->kind->objective == QS_LARGEST_ARMIES;
    const bool maximises = qs_problem_maximises(problem);
    const int target = armies ? problem->k : problem->free;
    if (!find_best(expecter, problem, maximises ? INT_MAX : target, error)) {
        return NULL;
    }
    const bool reached = target <= expecter->best.value;
    if (armies && reached) {
        qs_board board = {0};
        int64_t free_squares = 0;
        const bool ok = qs_armies_from_board(&board, &expecter->best.board, target, error) &&
                        qs_problem_validate(problem, &board, &free_squares, error);
        return solved_by(&board, ok, error);
    }
    const char *ground = expecter->optimal ? QS_EXHAUSTIVE : QS_CONJECTURE;
    json_t *object = answer(reached, reached ? QS_LOWER_BOUND : ground);
    if (maximises && expecter->optimal) {
        object = qs_json_with(object, "optimal", json_true());
    }
    if (!armies) {
        object = qs_json_with(object, "best", json_integer(expecter->best.value));
        object = qs_json_with_board(object, &expecter->best.board);
    }
    return qs_json_made(object, error);
}

json_t *qs_expected_answer(qs_expecter *expecter, const qs_problem *problem, qs_error *error)
{
    const qs_oracle oracle = problem->kind->oracle;
    if (qs_problem_restricted(problem) || (oracle == QS_BY_SEARCH && problem->n > QS_MAX_FIND_N)) {
        return unknown(error);
    }
    if (oracle == QS_BY_SEARCH) {
        return by_search(expecter, problem, error);
    }
    if (oracle == QS_BY_ARITHMETIC) {
        const bool too_low = problem->relation != QS_AT_LEAST && problem->k < 0;
        const bool too_high = problem->relation != QS_AT_MOST && problem->k > problem->n;
        return qs_json_made(answer(!too_low && !too_high, "arithmetic"), error);
    }
    /* The few boards for which the construction has no solution are small enough to search. */
    if (oracle == QS_BY_CONSTRUCTION) {
        qs_board board = {0};
        const bool built = qs_construct(problem->n, &board, error);
        if (built || error->status != QS_INVALID) {
            return solved_by(&board, built, error);
        }
    }
    return by_backtracking(problem, expecter->request->stop, error);
}
