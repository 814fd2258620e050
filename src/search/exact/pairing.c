/* First the sieve, and then rule 4, which feeds it. Once the rows are chosen, a pair is a left and
 * a right set of columns. The sets of one side that could reach the needed gain are listed and
 * bounded again, and then given their partners from the other side. */
#include "search/exact/pairing.h"

#include "base/memory.h"

#include <string.h>

/* Splits each square of the quadrant in the same proportion, to the nearest unit. */
static void copy_splits(qs_window *whole, const qs_window *quadrant)
{
    for (int kind = 0; kind < 2; kind++) {
        const int from = kind == 0 ? quadrant->worths.seat : quadrant->worths.candidate;
        const int to = kind == 0 ? whole->worths.seat : whole->worths.candidate;
        for (int row = quadrant->first_row; row < quadrant->end_row; row++) {
            for (int column = quadrant->first_column; column < quadrant->end_column; column++) {
                whole->parts[kind][row][column] =
                    (uint8_t)((quadrant->parts[kind][row][column] * to + from / 2) / from);
            }
        }
    }
}

void qs_sieve_start(qs_sieve *sieve, qs_search *search, const qs_window quadrants[QS_QUADRANTS])
{
    /* The later stages vary the price, since no one price rejects all the pairs that come close. */
    static const struct {
        int margin, sweeps;
    } settings[QS_SIEVE_STAGES] = {
        {QS_USUAL_MARGIN, 1}, {QS_USUAL_MARGIN, 2}, {QS_USUAL_MARGIN, 5}, {45, 8}, {12, 8}};
    sieve->search = search;
    if (search->outer != NULL) {
        sieve->first_stage = QS_SIEVE_STAGES - 2;
        qs_sieve_stage *stages = &sieve->stages[sieve->first_stage];
        stages[0].window = stages[1].window = *search->outer->window;
        stages[0].sweeps = 1;
        stages[1].sweeps = search->outer->sweeps;
        return;
    }
    for (int stage = 0; stage < QS_SIEVE_STAGES; stage++) {
        qs_whole_window(&sieve->stages[stage].window, &search->shape, settings[stage].margin);
        sieve->stages[stage].sweeps = settings[stage].sweeps;
    }
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        copy_splits(&sieve->stages[0].window, &quadrants[quadrant]);
    }
    sieve->first_stage = search->choices != NULL;
}

static bool pass(qs_sieve *sieve, qs_pair pair, int gain, qs_error *error)
{
    if (sieve->search->outer != NULL) {
        qs_keep_entry(sieve->search->outer, pair, gain);
        return true;
    }
    sieve->search->counts.branched++;
    if (sieve->search->choices != NULL) {
        if (sieve->passed_count == QS_MOST_TREES) {
            return qs_fail(error, QS_NO_ANSWER,
                           "a box needs more trees than a certificate may have");
        }
        if (!QS_RESERVE(sieve->passed, sieve->capacity, sieve->passed_count + 1, error)) {
            return false;
        }
        sieve->passed[sieve->passed_count++] = pair;
    }
    return qs_branch(sieve->search, pair, error);
}

static bool run_stage(qs_sieve *sieve, int stage, qs_error *error);

static bool enter(qs_sieve *sieve, int stage, qs_pair pair, qs_error *error)
{
    qs_sieve_stage *batch = &sieve->stages[stage];
    batch->waiting.rows[batch->count] = pair.rows;
    batch->waiting.columns[batch->count++] = pair.columns;
    return batch->count < QS_LANES || run_stage(sieve, stage, error);
}

static bool run_stage(qs_sieve *sieve, int stage, qs_error *error)
{
    qs_sieve_stage *batch = &sieve->stages[stage];
    const size_t count = batch->count;
    if (count == 0) {
        return true;
    }
    batch->count = 0;
    int16_t gains[QS_LANES];
    sieve->search->kernel->bound(&batch->window, &batch->waiting, batch->sweeps, gains);
    const int needed = qs_sought_gain(sieve->search, batch->window.worths);
    const bool last = stage == QS_SIEVE_STAGES - 1;
    for (size_t lane = 0; lane < count; lane++) {
        const qs_pair pair = {batch->waiting.rows[lane], batch->waiting.columns[lane]};
        if (gains[lane] >= needed && !(last ? pass(sieve, pair, gains[lane], error)
                                            : enter(sieve, stage + 1, pair, error))) {
            return false;
        }
    }
    return qs_stop_check(sieve->search->stop, error);
}

bool qs_half_window(qs_window *window, const qs_gain_table *upper, const qs_gain_table *lower)
{
    *window = *upper->window;
    window->end_row = lower->window->end_row;
    for (int kind = 0; kind < 2; kind++) {
        for (int row = lower->window->first_row; row < window->end_row; row++) {
            memcpy(window->parts[kind][row], lower->window->parts[kind][row], QS_EXACT_MAX_N);
        }
    }
    const qs_slant_load load =
        qs_window_load(window, __builtin_popcountll(upper->rows->sets[0] | lower->rows->sets[0]),
                       __builtin_popcountll(upper->columns->sets[0]));
    int first[2], end[2], lowest = 0, highest = 0;
    qs_window_slants(window, first, end);
    for (int direction = 0; direction < 2; direction++) {
        for (int slant = first[direction]; slant < end[direction]; slant++) {
            const int longest = qs_lesser(slant + 1 - first[direction], end[direction] - slant);
            const int offset = window->offsets[slant] + lower->window->offsets[slant];
            window->offsets[slant] = (int16_t)offset;
            lowest = qs_lesser(lowest, offset - qs_lesser(longest, load.candidates) *
                                                    window->worths.candidate);
            highest =
                qs_greater(highest, offset + qs_lesser(longest, load.seats) * window->worths.seat);
        }
    }
    window->zero = -lowest;
    return highest - lowest <= QS_MAX_BYTE;
}

enum { HALF_SWEEPS = 2 };

/* One side's entries for a set of rows: the sum of the two at an index is that column set's. */
typedef struct {
    const int16_t *upper, *lower;
    size_t count;
} half_entries;

/* A set of rows and one side's set of columns. */
typedef struct {
    half_entries partners;
    int gain;
    int lacking; /* The needed gain less the best partner's. */
} half_pair;

typedef struct {
    qs_window window;
    bool bounded; /* Whether the window is used. */
    size_t count;
    qs_lane_pairs sets;
    half_pair waiting[QS_LANES];
} half_queue;

typedef struct {
    const qs_gain_table *tables;
    const qs_kernel *kernel;
    int needed;
    qs_sieve *sieve;
    half_queue queues[2];
    uint32_t *selected[2], *partners, *bottoms; /* Scratch space. */
} pairing;

/* `least` is at most the needed gain, so it fits a word. */
static size_t select_sums(const pairing *state, half_entries half, int least, uint32_t *selected)
{
    return state->kernel->select(half.upper, half.lower, half.count, (int16_t)qs_greater(least, 0),
                                 selected);
}

static bool drain(pairing *state, int side, qs_error *error)
{
    half_queue *queue = &state->queues[side];
    const size_t count = queue->count;
    queue->count = 0;
    if (queue->bounded && count > 0) {
        int16_t gains[QS_LANES];
        state->kernel->bound(&queue->window, &queue->sets, HALF_SWEEPS, gains);
        for (size_t lane = 0; lane < count; lane++) {
            queue->waiting[lane].gain = qs_lesser(queue->waiting[lane].gain, gains[lane]);
        }
    }
    const uint64_t *others = state->tables[1 - side].columns->sets;
    for (size_t lane = 0; lane < count; lane++) {
        const half_pair *half = &queue->waiting[lane];
        if (half->gain < half->lacking) {
            continue;
        }
        const size_t found =
            select_sums(state, half->partners, state->needed - half->gain, state->partners);
        for (size_t at = 0; at < found; at++) {
            const qs_pair pair = {queue->sets.rows[lane],
                                  queue->sets.columns[lane] | others[state->partners[at]]};
            state->sieve->search->counts.visited++;
            if (!enter(state->sieve, state->sieve->first_stage, pair, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool search_rows(pairing *state, size_t top, size_t bottom, qs_error *error)
{
    const qs_gain_table *tables = state->tables;
    half_entries halves[2];
    int peaks[2];
    for (int side = 0; side < 2; side++) {
        const qs_gain_table *upper = &tables[side], *lower = &tables[2 + side];
        halves[side] = (half_entries){qs_table_line(upper, top), qs_table_line(lower, bottom),
                                      upper->columns->count};
        peaks[side] = upper->peaks[top] + lower->peaks[bottom];
    }
    const int shorter = halves[1].count < halves[0].count;
    for (int turn = 0; turn < 2; turn++) {
        const half_entries *half = &halves[turn ^ shorter];
        peaks[turn ^ shorter] = state->kernel->peak(half->upper, half->lower, half->count);
        if (peaks[0] + peaks[1] < state->needed) {
            return true;
        }
    }
    size_t found[2];
    for (int side = 0; side < 2; side++) {
        found[side] = select_sums(state, halves[side], state->needed - peaks[1 - side],
                                  state->selected[side]);
    }
    const int side = found[1] < found[0];
    half_queue *queue = &state->queues[side];
    for (size_t at = 0; at < found[side]; at++) {
        const size_t lane = queue->count++, across = state->selected[side][at];
        queue->sets.rows[lane] = tables[0].rows->sets[top] | tables[2].rows->sets[bottom];
        queue->sets.columns[lane] = tables[side].columns->sets[across];
        queue->waiting[lane] =
            (half_pair){halves[1 - side], halves[side].upper[across] + halves[side].lower[across],
                        state->needed - peaks[1 - side]};
        if (queue->count == QS_LANES && !drain(state, side, error)) {
            return false;
        }
    }
    return true;
}

static bool search_tops(pairing *state, qs_error *error)
{
    const qs_gain_table *tables = state->tables;
    const half_entries bottoms = {tables[2].peaks, tables[3].peaks, tables[2].rows->count};
    bool ok = true;
    for (size_t top = 0; ok && top < tables[0].rows->count; top++) {
        const int lacking = state->needed - tables[0].peaks[top] - tables[1].peaks[top];
        const size_t found = select_sums(state, bottoms, lacking, state->bottoms);
        for (size_t at = 0; ok && at < found; at++) {
            ok = search_rows(state, top, state->bottoms[at], error);
        }
        ok = ok && qs_stop_check(state->sieve->search->stop, error);
    }
    return ok && drain(state, 0, error) && drain(state, 1, error);
}

bool qs_pair_entries(const qs_gain_table tables[QS_QUADRANTS], int needed, qs_sieve *sieve,
                     qs_error *error)
{
    const size_t longest = tables[0].stride + tables[1].stride;
    uint32_t *scratch = qs_alloc(3 * longest + tables[2].rows->count, sizeof *scratch, error);
    if (scratch == NULL) {
        return false;
    }
    pairing state = {.tables = tables,
                     .kernel = sieve->search->kernel,
                     .needed = needed,
                     .sieve = sieve,
                     .selected = {scratch, scratch + longest},
                     .partners = scratch + 2 * longest,
                     .bottoms = scratch + 3 * longest};
    for (int side = 0; side < 2; side++) {
        /* A certificate's checker has no bound for a half. */
        half_queue *queue = &state.queues[side];
        queue->bounded = sieve->search->choices == NULL &&
                         qs_half_window(&queue->window, &tables[side], &tables[2 + side]);
    }
    bool ok = search_tops(&state, error);
    free(scratch);
    for (int stage = 0; ok && stage < QS_SIEVE_STAGES; stage++) {
        ok = run_stage(sieve, stage, error);
    }
    return ok;
}
