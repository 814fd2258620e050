/* Tabu search that stays close to having just enough room for the queens. While there is room for k
 * queens it opens the line that frees the most squares per queen square lost; when there is not, it
 * holds the line that gains the most queen squares per free square lost.
 *
 * Many short walks from independent starts. Each has its own random numbers, and ties go to the
 * earliest, so the outcome does not depend on which thread ran which. Plans and formulas are made
 * from the outcome: a change here, in the starts or in the walk changes them. */
#include "find/held_lines.h"

#include "base/memory.h"
#include "base/pool.h"
#include "board/pattern.h"

#include <assert.h>
#include <string.h>

/* Gain and cost both get an eighth of a square added. That orders the lines that gain or cost
 * nothing, by the other of the two numbers. */
enum { RATIO_SCALE = 8 };

/* A switched line rests for 1 to this many steps, so that the walk does not turn straight back. */
enum { LONGEST_REST = 8 };

/* One thread's walk, and the best board that its walks have met. */
typedef struct {
    qs_walk walk;
    int rests_until[QS_MAX_FIND_LINES];
    qs_board board; /* It has n = 0 until there is one. */
    int free_count;
    size_t number; /* Of the walk that met it. */
} walker;

/* The line to switch next, or -1 if all rest. One that sets a new record wins even if it rests. */
static int choose(const walker *self, int k, int step, qs_random *random)
{
    const qs_lines *lines = &self->walk.at;
    int record = self->walk.best.squares[QS_OPEN];
    const int from = lines->squares[QS_HELD] >= k ? QS_HELD : QS_OPEN;
    const int opening = from == QS_HELD ? 1 : -1;
    int record_line = -1;
    int chosen = -1;
    int64_t best_gain = 0;
    int64_t best_cost = 1;
    uint64_t ties = 0;
    for (int i = 0; i < self->walk.movable_count; i++) {
        const int line = self->walk.movable[i];
        if (lines->state[line] != from) {
            continue;
        }
        const int free_after = lines->squares[QS_OPEN] + opening * lines->at_stake[QS_OPEN][line];
        const int room_after = lines->squares[QS_HELD] - opening * lines->at_stake[QS_HELD][line];
        if (free_after > record && room_after >= k) {
            record = free_after;
            record_line = line;
        }
        if (self->rests_until[line] >= step) {
            continue;
        }
        const int gain = RATIO_SCALE * lines->at_stake[!from][line] + 1;
        const int cost = RATIO_SCALE * lines->at_stake[from][line] + 1;
        const int64_t lead = gain * best_cost - best_gain * cost;
        if (lead > 0) {
            chosen = line;
            best_gain = gain;
            best_cost = cost;
            ties = 1;
        } else if (lead == 0 && qs_random_below(random, ++ties) == 0) {
            chosen = line;
        }
    }
    return record_line >= 0 ? record_line : chosen;
}

/* Walks on from the start, and keeps the best state that it meets. */
static void improve(walker *self, int k, qs_random *random)
{
    qs_walk *walk = &self->walk;
    assert(walk->best.squares[QS_HELD] >= k);
    qs_lines_copy(&walk->at, &walk->best);
    memset(self->rests_until, 0, (size_t)walk->at.count * sizeof *self->rests_until);
    for (int step = 1; step <= walk->steps; step++) {
        const int line = choose(self, k, step, random);
        if (line < 0) {
            continue;
        }
        qs_lines_switch(&walk->at, line);
        self->rests_until[line] = step + 1 + qs_random_int(random, LONGEST_REST);
        if (walk->at.squares[QS_HELD] >= k &&
            walk->at.squares[QS_OPEN] > walk->best.squares[QS_OPEN]) {
            qs_lines_copy(&walk->best, &walk->at);
        }
    }
}

typedef struct {
    const qs_find_request *request;
    size_t pattern;  /* A qs_pattern, or QS_ANY_BOARD. */
    bool named;      /* Only boards that have the pattern's name count. */
    walker *walkers; /* One for each thread. */
} contest;

static bool beats(int free_count, size_t number, const walker *holder)
{
    return holder->board.n == 0 || free_count > holder->free_count ||
           (free_count == holder->free_count && number < holder->number);
}

static bool run_walk(const contest *shared, size_t number, walker *self, qs_error *error)
{
    const qs_find_request *request = shared->request;
    qs_random seeder = {request->seed};
    seeder.state = qs_random_next(&seeder) + number;
    qs_random random = {qs_random_next(&seeder)};
    if (shared->pattern == QS_ANY_BOARD) {
        qs_start_anywhere(&self->walk, request->n, request->k, &random);
    } else if (!qs_start_pattern(&self->walk, request->n, request->k, (qs_pattern)shared->pattern,
                                 &random)) {
        return true;
    }
    improve(self, request->k, &random);
    const int free_count = self->walk.best.squares[QS_OPEN];
    if (!beats(free_count, number, self)) {
        return true;
    }
    qs_board board = {0};
    bool ok = qs_lines_to_board(&self->walk.best, request->k, &board, error);
    const char *name = ok && shared->named ? qs_pattern_name(&board) : NULL;
    if (ok && (!shared->named ||
               (name != NULL && strcmp(name, qs_pattern_choices[shared->pattern]) == 0))) {
        ok = qs_board_copy(&self->board, &board, error);
        self->free_count = free_count;
        self->number = number;
    }
    qs_board_release(&board);
    return ok;
}

static bool run_item(void *context, size_t item, int worker, const qs_stop *stop, qs_error *error)
{
    /* A walk takes a fraction of a second at most, and the pool looks at the stop between walks. */
    (void)stop;
    const contest *shared = context;
    return run_walk(shared, item + 1, &shared->walkers[worker], error);
}

/* The walks after the first. From anywhere, with k = n up to 45, about one walk in seven, or more,
 * finds the best known value. Within a pattern, a small board needs many walks, since its optimum
 * may hang on one skipped line. On a large one each walk takes longer, and they end close together.
 */
static size_t count_walks(int n, size_t pattern)
{
    return pattern == QS_ANY_BOARD ? 32 * (size_t)n : 7 + 20000 / (size_t)(n + 20);
}

bool qs_local_search(const qs_find_request *request, size_t pattern, bool named, qs_found *found,
                     qs_error *error)
{
    assert(request->n >= 1 && (request->n <= QS_MAX_FIND_N || pattern != QS_ANY_BOARD));
    *found = (qs_found){0};
    const int jobs = request->jobs > 1 ? request->jobs : 1;
    contest shared = {request, pattern, named, qs_alloc((size_t)jobs, sizeof(walker), error)};
    if (shared.walkers == NULL) {
        return false;
    }
    /* The first walk cannot be stopped, so that a stop still leaves a board. */
    bool ok = run_walk(&shared, 0, shared.walkers, error);
    qs_error failure;
    found->complete = ok && qs_parallel(jobs, count_walks(request->n, pattern), run_item, &shared,
                                        request->stop, &failure);
    if (ok && !found->complete && failure.status != QS_NO_ANSWER) {
        *error = failure;
        ok = false;
    }

    const walker *winner = shared.walkers;
    for (const walker *rival = winner + 1; rival < shared.walkers + jobs; rival++) {
        winner =
            rival->board.n > 0 && beats(rival->free_count, rival->number, winner) ? rival : winner;
    }
    found->free = winner->free_count;
    ok = ok && qs_board_copy(&found->board, &winner->board, error);
    for (int worker = 0; worker < jobs; worker++) {
        qs_board_release(&shared.walkers[worker].board);
    }
    free(shared.walkers);
    return ok;
}
