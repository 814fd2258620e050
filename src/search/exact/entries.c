/* Works out the entries of one quadrant's table. A sweep never raises a gain, so an entry is known
 * to be the floor as soon as its gain is at most that. Most need no sweep, or one. */
#include "search/exact/boxes.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

/* Entries that are still above the floor wait here until they fill the lanes. */
typedef struct {
    qs_lane_pairs pairs;
    uint32_t down[QS_LANES], across[QS_LANES];
    size_t count;
} entry_queue;

typedef struct {
    qs_gain_table *table;
    const qs_kernel *kernel;
    size_t swept_once, still_high;
    entry_queue queues[2]; /* For one sweep, and for all. */
} filling;

static size_t padded(size_t count)
{
    return (count + QS_LANES - 1) / QS_LANES * QS_LANES;
}

static void fill_with(int16_t *entries, size_t count, int floor)
{
    for (size_t at = 0; at < padded(count); at++) {
        entries[at] = (int16_t)floor;
    }
}

void qs_release_gain_table(qs_gain_table *table)
{
    free(table->entries);
    free(table->lines);
    free(table->peaks);
}

bool qs_open_gain_table(qs_gain_table *table, qs_spread *spread, size_t most_entries,
                        qs_error *error)
{
    const size_t height = table->rows->count, width = table->columns->count;
    qs_release_gain_table(table);
    table->most_lines = height * width <= most_entries ? height : most_entries / width;
    table->abandoned = false;
    table->stride = padded(width);
    table->entries = qs_alloc((1 + table->most_lines) * table->stride, sizeof(int16_t), error);
    table->lines = qs_alloc(height, sizeof *table->lines, error);
    table->last_line = table->kept = 0;
    table->peaks = qs_alloc(padded(height), sizeof *table->peaks, error);
    table->spread = spread;
    if (table->entries == NULL || table->lines == NULL || table->peaks == NULL) {
        return false;
    }
    fill_with(table->entries, width, table->floor);
    fill_with(table->peaks, height, table->floor);
    return true;
}

static inline void keep(qs_gain_table *table, size_t down, size_t across, int gain)
{
    const int16_t entry = (int16_t)qs_lesser(gain, QS_MOST_GAIN);
    if (table->entries == NULL) {
        table->floor = entry;
        table->abandoned = entry > table->highest_floor;
        return;
    }
    if (table->lines[down] == 0) {
        if (table->last_line == table->most_lines) {
            table->abandoned = true;
            return;
        }
        table->lines[down] = (uint32_t)++table->last_line;
        fill_with(qs_table_line(table, down), table->stride, table->floor);
    }
    qs_table_line(table, down)[across] = entry;
    table->peaks[down] = (int16_t)qs_greater(table->peaks[down], entry);
    qs_spread_add(table->spread, entry, 1);
    table->kept++;
}

static size_t place_of(const qs_side *side, uint64_t set)
{
    size_t place = 0;
    for (size_t left = side->count; left > 1; left -= left / 2) {
        place += side->sets[place + left / 2] <= set ? left / 2 : 0;
    }
    assert(side->sets[place] == set);
    return place;
}

void qs_keep_entry(qs_gain_table *table, qs_pair pair, int gain)
{
    if (gain > table->floor) {
        keep(table, place_of(table->rows, pair.rows), place_of(table->columns, pair.columns), gain);
    }
}

static void refine(filling *state, int stage);

static inline void enqueue(filling *state, int stage, uint32_t down, uint32_t across)
{
    entry_queue *queue = &state->queues[stage];
    const size_t lane = queue->count++;
    queue->pairs.rows[lane] = state->table->rows->sets[down];
    queue->pairs.columns[lane] = state->table->columns->sets[across];
    queue->down[lane] = down;
    queue->across[lane] = across;
    if (lane == QS_LANES - 1) {
        refine(state, stage);
    }
}

static void refine(filling *state, int stage)
{
    static const int16_t zeros[QS_LANES];
    qs_gain_table *table = state->table;
    entry_queue *queue = &state->queues[stage];
    if (queue->count == 0) {
        return;
    }
    int16_t gains[QS_LANES];
    uint32_t high[QS_LANES];
    state->kernel->bound(table->window, &queue->pairs, stage == 0 ? 1 : table->sweeps, gains);
    const size_t count =
        state->kernel->select(gains, zeros, queue->count, (int16_t)(table->floor + 1), high);
    state->swept_once += stage == 0 ? queue->count : 0;
    state->still_high += stage == 0 ? count : 0;
    queue->count = 0;
    for (size_t at = 0; at < count; at++) {
        const size_t lane = high[at];
        if (stage == 0) {
            enqueue(state, 1, queue->down[lane], queue->across[lane]);
        } else if (gains[lane] > table->floor) {
            keep(table, queue->down[lane], queue->across[lane], gains[lane]);
        }
    }
}

bool qs_scan_entries(qs_gain_table *table, const qs_search *search, qs_error *error)
{
    const qs_side *rows = table->rows, *columns = table->columns;
    filling state = {.table = table, .kernel = search->kernel};
    uint64_t *above = qs_alloc(rows->count, sizeof *above, error);
    bool ok = above != NULL;
    for (size_t first = 0; ok && first < columns->count && !table->abandoned; first += QS_LANES) {
        uint64_t batch[QS_LANES], used = 0;
        for (size_t lane = 0; lane < QS_LANES; lane++) {
            const bool within = first + lane < columns->count;
            batch[lane] = columns->sets[within ? first + lane : first];
            used |= (uint64_t)within << lane;
        }
        search->kernel->screen(table->window, rows->sets, rows->count, batch, table->floor, above);
        for (uint32_t down = 0; ok && down < rows->count; down++) {
            /* One sweep is not worth trying where it has mostly failed. */
            const int stage = table->sweeps == 1 ||
                              2 * state.still_high > state.swept_once + 4 * (size_t)QS_LANES;
            for (uint64_t lanes = above[down] & used; lanes != 0; lanes &= lanes - 1) {
                enqueue(&state, stage, down, (uint32_t)first + (uint32_t)__builtin_ctzll(lanes));
            }
            ok = down % 4096 != 0 || qs_stop_check(search->stop, error);
        }
    }
    refine(&state, 0);
    refine(&state, 1);
    free(above);
    return ok;
}

double qs_passing_share(const qs_spread spreads[QS_QUADRANTS])
{
    double sums[QS_SPREAD_STEPS + 1] = {1}, ways = 1;
    for (const qs_spread *spread = spreads; spread < spreads + QS_QUADRANTS; spread++) {
        double next[QS_SPREAD_STEPS + 1] = {0}, entries = 0;
        for (int step = 0; step <= QS_SPREAD_STEPS; step++) {
            entries += spread->counts[step];
            for (int sum = 0; spread->counts[step] > 0 && sum <= QS_SPREAD_STEPS; sum++) {
                next[qs_lesser(sum + step, QS_SPREAD_STEPS)] += sums[sum] * spread->counts[step];
            }
        }
        memcpy(sums, next, sizeof sums);
        ways *= entries;
    }
    return sums[QS_SPREAD_STEPS] / ways;
}
