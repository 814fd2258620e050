#include "prove/objective.h"

#include "base/memory.h"
#include "board/board_json.h"
#include "board/validate.h"
#include "prove/folder/folder.h"

#include <assert.h>

bool qs_each_subset(const qs_board *board, size_t k,
                    bool (*visit)(void *context, const qs_board *chosen, qs_error *error),
                    void *context, qs_error *error)
{
    size_t *places = qs_alloc(k + 1, sizeof *places, error); /* Of the chosen queens, rising. */
    qs_board chosen = {.n = board->n, .queens = qs_alloc(k, sizeof *chosen.queens, error)};
    bool ok = places != NULL && chosen.queens != NULL;
    for (size_t next = 0; ok;) {
        if (chosen.count < k && next + (k - chosen.count) <= board->count) {
            places[chosen.count] = next;
            chosen.queens[chosen.count++] = board->queens[next++];
            continue;
        }
        ok = chosen.count < k || visit(context, &chosen, error);
        if (chosen.count == 0) {
            break;
        }
        next = places[--chosen.count] + 1;
    }
    free(places);
    free(chosen.queens);
    return ok;
}

static bool rate_free_squares(const qs_board *queens, int k, qs_witness *witness, qs_error *error)
{
    int64_t free_squares = 0;
    const bool ok = qs_validate_nondom(queens, k, 0, &free_squares, error) &&
                    qs_board_copy(&witness->board, queens, error);
    witness->value = (int)free_squares;
    return ok;
}

/* The queens are the white army, of whatever size. The first free squares take the black one. */
static bool rate_armies(const qs_board *queens, int k, qs_witness *witness, qs_error *error)
{
    (void)k;
    const int size = witness->value = (int)queens->count;
    int64_t free_squares = 0;
    return qs_validate_nondom(queens, size, size, NULL, error) &&
           qs_armies_from_board(&witness->board, queens, size, error) &&
           qs_validate_peaceable(&witness->board, size, &free_squares, error);
}

typedef struct {
    qs_board_set *pairs;
    const qs_board *white;
    size_t most;
    const qs_stop *stop;
} pairing;

static bool add_pair(void *context, const qs_board *black, qs_error *error)
{
    const pairing *at = context;
    qs_board army = *black;
    qs_board pair = *at->white;
    pair.black = &army;
    int64_t free_squares = 0;
    return qs_stop_check(at->stop, error) &&
           qs_validate_peaceable(&pair, (int64_t)pair.count, &free_squares, error) &&
           qs_board_set_add(at->pairs, &pair, error) && at->pairs->total <= at->most;
}

static bool add_armies(qs_board_set *pairs, const qs_board *white, size_t most, const qs_stop *stop,
                       qs_error *error)
{
    qs_board squares = {.n = white->n};
    const bool ok = qs_free_squares(white, &squares, error) &&
                    qs_each_subset(&squares, white->count, add_pair,
                                   &(pairing){pairs, white, most, stop}, error);
    qs_board_release(&squares);
    return ok || pairs->total > most;
}

const qs_objective_rules *qs_objective_of(const qs_problem_kind *problem)
{
    static const qs_objective_rules rules[] = {
        [QS_MOST_FREE] = {.find = qs_find,
                          .rate = rate_free_squares,
                          .title = "The most squares that K queens leave free",
                          .label = "Free squares U(N, K)"},
        [QS_LARGEST_ARMIES] = {.finds_k = true,
                               .find = qs_find_armies,
                               .rate = rate_armies,
                               .add_optima = add_armies,
                               .title = "Peaceable queens",
                               .label = "Queens in each army"}};
    assert(problem->objective == QS_MOST_FREE || problem->objective == QS_LARGEST_ARMIES);
    return &rules[problem->objective];
}

bool qs_witness_set(qs_witness *witness, const qs_question *question, const qs_board *board,
                    qs_error *error)
{
    if (board->n != question->n) {
        return qs_fail(error, QS_INVALID, "the board is %d x %d, not %d x %d", board->n, board->n,
                       question->n, question->n);
    }
    const qs_board white = qs_board_white(board);
    qs_witness rated = {0};
    const bool ok = qs_objective_of(question->problem)->rate(&white, question->k, &rated, error);
    qs_board_release(ok ? &witness->board : &rated.board);
    if (ok) {
        qs_board_sort(&rated.board);
        *witness = rated;
    }
    return ok;
}

bool qs_witness_find(qs_witness *witness, const qs_question *question,
                     const qs_prove_request *request, qs_error *error)
{
    const qs_find_request search = {.n = question->n,
                                    .k = question->k,
                                    .seed = request->seed,
                                    .jobs = request->place.jobs,
                                    .stop = request->place.stop};
    qs_found found;
    const bool ok = qs_objective_of(question->problem)->find(&search, &found, error) &&
                    qs_witness_set(witness, question, &found.board, error) &&
                    (found.complete || qs_stop_check(search.stop, error));
    qs_board_release(&found.board);
    return ok;
}

bool qs_witness_read(qs_witness *witness, const qs_question *question, const json_t *queens,
                     qs_error *error)
{
    qs_board board = {.n = question->n};
    const bool ok = qs_queens_from_json(&board, queens, error) &&
                    qs_witness_set(witness, question, &board, error);
    qs_board_release(&board);
    return ok || qs_fail_as_damage(error);
}

/* The queens may stand on any squares that attack none of those now free. */
bool qs_witness_overflows(const qs_witness *witness, size_t most, bool *overflows, qs_error *error)
{
    qs_board left_free = {.n = witness->board.n};
    qs_board seats = {.n = witness->board.n};
    const bool ok = qs_free_squares(&witness->board, &left_free, error) &&
                    qs_free_squares(&left_free, &seats, error);
    /* The product only grows, and rounding cannot carry it past half a board too many. */
    double ways = 1;
    for (size_t i = 1; ok && i <= witness->board.count && ways < 2.0 * (double)most; i++) {
        ways = ways * (double)(seats.count - witness->board.count + i) / (double)i;
    }
    *overflows = ways > (double)most + 0.5;
    qs_board_release(&left_free);
    qs_board_release(&seats);
    return ok;
}
