/* A box is settled in one of three ways. Mostly no entry is high, and four floors that sum to less
 * than the needed gain show it. Otherwise the tables are kept and their entries paired, unless that
 * would cost more than dividing the box.
 *
 * A large table is filled by an inner search, which takes the quadrant as its board and looks for
 * the entries above the floor. That is sound by rule 3, whose proof also holds for a quadrant that
 * is cut in four, if each slant's offsets there sum to its offset in the quadrant. */
#include "base/memory.h"
#include "search/exact/choices.h"
#include "search/exact/pairing.h"

#include <assert.h>
#include <math.h>

/* The floors of kept tables sum to the last of these shares of the needed gain. Higher ones save
 * sweeps, and let more pairs pass. An inner search gains so much from them that they are tried
 * first. */
static const double FLOOR_SHARES[] = {0.85, 0.65, 0.4};
enum { LOWEST_FLOORS = QS_LENGTH(FLOOR_SHARES) - 1 };

/* Dividing a box costs about as much as bounding this many pairs, and so many for each entry that
 * it could store. */
static const double DIVISION_PAIRS = 5000, DIVISION_PAIRS_PER_ENTRY = 0.3;

/* In an inner search a division rejects only a part of the pairs, so it must save more. */
static const double INNER_DIVISIONS = 6;

/* Pairing reads this many entries in the time that inner searches take to fill a box's tables. */
static const double MOST_READ = 3e9;

/* One sweep of an entry costs about as much as bounding this many pairs. */
static const double SWEEP_PAIRS = 0.045;

typedef struct {
    qs_search *search;
    const qs_box *box;
    int needed;
    int floors; /* The index of their share. */
    qs_window windows[QS_QUADRANTS];
    double weights[QS_QUADRANTS]; /* Each floor's share of their sum. */
    qs_gain_table tables[QS_QUADRANTS];
    qs_spread spreads[QS_QUADRANTS];
    qs_sieve sieve;
} box_search;

/* Fits the quadrants, and shares out the floors. A quadrant gets more if its gains are high, as it
 * needs a high floor, and if its table is large, as a high floor then saves most. */
static void frame_tables(box_search *state)
{
    double means[QS_QUADRANTS], total = 0;
    qs_fit_quadrants(state->windows, means, state->search, state->box);
    state->needed = qs_sought_gain(state->search, state->windows[0].worths);
    assert(state->needed <= QS_MOST_GAIN);
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        state->tables[quadrant] =
            qs_quadrant_table(state->box, quadrant, &state->windows[quadrant]);
        state->weights[quadrant] = (means[quadrant] + 1 + qs_greater(state->needed, 0) / 10.0) *
                                   pow((double)qs_quadrant_entries(state->box, quadrant), 0.15);
        total += state->weights[quadrant];
    }
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        state->weights[quadrant] /= total;
    }
}

static int kept_floor(const box_search *state, int quadrant)
{
    return (int)(qs_greater(state->needed, 0) * FLOOR_SHARES[state->floors] *
                 state->weights[quadrant]);
}

/* Fills the spreads from random entries, and returns the sum of each table's greatest. */
static int sample_entries(box_search *state, int sweeps)
{
    const int batches = (int)fmin(1 + sqrt((double)qs_box_entries(state->box)) / 150, 16);
    qs_random random = {1};
    int sum = 0;
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        const int floor = kept_floor(state, quadrant);
        int greatest = 0;
        state->spreads[quadrant] = qs_empty_spread(state->needed);
        for (int batch = 0; batch < batches; batch++) {
            qs_lane_pairs pairs;
            int16_t gains[QS_LANES];
            qs_box_draw(state->box, &random, &pairs);
            state->search->kernel->bound(&state->windows[quadrant], &pairs, sweeps, gains);
            for (size_t lane = 0; lane < QS_LANES; lane++) {
                greatest = qs_greater(greatest, gains[lane]);
                qs_spread_add(&state->spreads[quadrant], qs_greater(gains[lane], floor), 1);
            }
        }
        sum += greatest;
    }
    return sum;
}

/* A certificate's checker knows no inner search. */
static bool is_searched(const box_search *state, size_t entries)
{
    return state->search->choices == NULL && state->box->rows.family != NULL &&
           entries > state->search->most_scanned;
}

static qs_set_family family_within(const qs_band *band, int first, int end)
{
    qs_set_family sets = *band->family;
    sets.first = first;
    sets.cut = (first + end) / 2;
    sets.end = end;
    return sets;
}

static bool find_entries(box_search *state, int quadrant, qs_error *error)
{
    const qs_box *box = state->box;
    if (!is_searched(state, qs_quadrant_entries(box, quadrant))) {
        return qs_scan_entries(&state->tables[quadrant], state->search, error);
    }
    const qs_window *window = &state->windows[quadrant];
    qs_set_family families[2] = {
        family_within(&box->rows, window->first_row, window->end_row),
        family_within(&box->columns, window->first_column, window->end_column)};
    qs_search inner = *state->search;
    inner.outer = &state->tables[quadrant];
    return qs_search_families(&inner, families, error);
}

/* Looks for floors that no entry passes and that sum to less than the needed gain. Each quadrant
 * starts from its share of what the earlier ones left. */
static bool cap_tables(box_search *state, bool *capped, qs_error *error)
{
    int room = state->needed - 1;
    double weight = 1;
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        qs_gain_table *table = &state->tables[quadrant];
        const bool last = quadrant == QS_QUADRANTS - 1;
        table->floor = last ? room : (int)(0.9 * room * state->weights[quadrant] / weight);
        if (room < 0 || table->floor < kept_floor(state, quadrant)) {
            return true;
        }
        table->highest_floor = room;
        if (!find_entries(state, quadrant, error)) {
            return false;
        }
        room -= table->floor;
        weight -= state->weights[quadrant];
    }
    *capped = room >= 0;
    return true;
}

static double passing_pairs(const box_search *state)
{
    return qs_passing_share(state->spreads) * (double)qs_box_pairs(state->box);
}

/* Fewer sweeps make the tables cheaper, but let more pairs pass. This halves the sweeps for as long
 * as that pays. With a certificate it never does, since the checker lacks the sieve's cheap first
 * stage. The spreads must have been sampled with all sweeps. */
static int choose_sweeps(box_search *state)
{
    int sweeps = QS_TABLE_SWEEPS;
    while (sweeps > 1 && state->search->choices == NULL) {
        const int fewer = sweeps / 2;
        const double passing = passing_pairs(state);
        sample_entries(state, fewer);
        if (passing_pairs(state) - passing >
            SWEEP_PAIRS * (sweeps - fewer) * (double)qs_box_entries(state->box)) {
            break;
        }
        sweeps = fewer;
    }
    return sweeps;
}

/* Stops at the first table that is too large to keep, and then leaves `filled` false. */
static bool fill_tables(box_search *state, int sweeps, bool *filled, qs_error *error)
{
    *filled = true;
    for (int quadrant = 0; *filled && quadrant < QS_QUADRANTS; quadrant++) {
        qs_gain_table *table = &state->tables[quadrant];
        qs_spread *spread = &state->spreads[quadrant];
        table->floor = kept_floor(state, quadrant);
        table->sweeps = sweeps;
        *spread = qs_empty_spread(state->needed);
        if (!qs_open_gain_table(table, spread, state->search->most_entries, error) ||
            !find_entries(state, quadrant, error)) {
            return false;
        }
        qs_spread_add(spread, table->floor,
                      qs_quadrant_entries(state->box, quadrant) - table->kept);
        *filled = !table->abandoned;
    }
    return true;
}

/* Whether the pairs that the spreads let pass cost more than so many divisions. */
static bool too_many_pass(const box_search *state, int divisions)
{
    const double entries = fmin((double)qs_box_entries(state->box), QS_MOST_ENTRIES);
    const double cost = DIVISION_PAIRS + DIVISION_PAIRS_PER_ENTRY * entries;
    return passing_pairs(state) >
           divisions * cost * (state->search->outer != NULL ? INNER_DIVISIONS : 1);
}

/* Whether so many sets of rows pass by their peaks that reading their lines takes too long. */
static bool too_many_lines(const box_search *state)
{
    const qs_gain_table *tables = state->tables;
    qs_spread spreads[QS_QUADRANTS];
    for (int left = 0; left < QS_QUADRANTS; left += 2) {
        spreads[left] = spreads[left + 1] = qs_empty_spread(state->needed);
        qs_spread_add(&spreads[left + 1], 0, 1);
        for (size_t down = 0; down < tables[left].rows->count; down++) {
            qs_spread_add(&spreads[left], tables[left].peaks[down] + tables[left + 1].peaks[down],
                          1);
        }
    }
    const size_t row_sets = tables[0].rows->count * tables[2].rows->count;
    return qs_passing_share(spreads) * (double)(row_sets * (tables[0].stride + tables[1].stride)) >
           MOST_READ;
}

/* Leaves `settled` false only if the box may be divided, and should be. */
static bool settle(box_search *state, bool may_divide, bool *settled, qs_error *error)
{
    if (sample_entries(state, QS_TABLE_SWEEPS) < 0.9 * state->needed &&
        !cap_tables(state, settled, error)) {
        return false;
    }
    /* Scanned tables may need all their lines. Searched ones mostly need few. */
    const bool searched = is_searched(state, qs_box_entries(state->box) / QS_QUADRANTS);
    const bool too_large = !searched && qs_box_entries(state->box) > state->search->most_entries;
    if (*settled || (may_divide && (too_large || too_many_pass(state, 1)))) {
        return true;
    }
    const int sweeps = searched ? QS_TABLE_SWEEPS : choose_sweeps(state);
    bool filled = true;
    for (state->floors = searched ? 0 : LOWEST_FLOORS;
         filled && !*settled && state->floors <= LOWEST_FLOORS; state->floors++) {
        if (!fill_tables(state, sweeps, &filled, error)) {
            return false;
        }
        /* Dividing now would throw the filled tables away, so it must save twice as much. */
        *settled = filled && (!may_divide || !too_many_pass(state, 2)) &&
                   !(searched && too_many_lines(state));
    }
    assert(*settled || may_divide);
    return !*settled || qs_pair_entries(state->tables, state->needed, &state->sieve, error);
}

bool qs_box_search(qs_search *search, const qs_box *box, bool *crowded, qs_error *error)
{
    box_search state = {.search = search, .box = box, .floors = LOWEST_FLOORS};
    const qs_pair_count visited = search->counts.visited;
    frame_tables(&state);
    qs_sieve_start(&state.sieve, search, state.windows);
    bool settled = false, ok = settle(&state, crowded != NULL, &settled, error);
    if (ok && settled) {
        search->counts.pruned += qs_box_pairs(box) - (search->counts.visited - visited);
        ok = search->choices == NULL || qs_write_box(search, state.tables, &state.sieve, error);
    }
    if (crowded != NULL) {
        *crowded = !settled;
    }
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        qs_release_gain_table(&state.tables[quadrant]);
    }
    free(state.sieve.passed);
    return ok;
}

static int next_fixed(const qs_set_family *sets, int place)
{
    do {
        place++;
    } while (sets->before[place] == QS_LOOSE);
    return place;
}

static size_t count_sets(const qs_set_family *sets, int first, int end)
{
    uint64_t count = 1;
    for (int place = first, next; place < end; place = next) {
        next = next_fixed(sets, place);
        count *= qs_choose(next - place, sets->before[next] - sets->before[place]);
    }
    return (size_t)count;
}

/* The next larger number with as many bits set, for a number that is not 0. */
static uint64_t next_subset(uint64_t subset)
{
    const uint64_t carried = subset + (subset & -subset);
    return carried | (subset ^ carried) >> 2 >> __builtin_ctzll(subset);
}

/* In ascending order, in which the lowest member changes most often. */
static bool list_side(const qs_set_family *sets, int first, int end, qs_side *side, qs_error *error)
{
    side->sets = qs_alloc(count_sets(sets, first, end), sizeof *side->sets, error);
    side->count = 1;
    for (int place = first, next; side->sets != NULL && place < end; place = next) {
        next = next_fixed(sets, place);
        const int members = sets->before[next] - sets->before[place];
        const uint64_t least = (UINT64_C(1) << members) - 1;
        const size_t earlier = side->count;
        for (uint64_t subset = least;
             members > 0 && (subset = next_subset(subset)) >> (next - place) == 0;) {
            for (size_t at = 0; at < earlier; at++) {
                side->sets[side->count++] = side->sets[at] | subset << place;
            }
        }
        for (size_t at = 0; at < earlier; at++) {
            side->sets[at] |= least << place;
        }
    }
    return side->sets != NULL;
}

/* Fixes a loose place in every possible way. */
static bool divide(qs_search *search, qs_set_family families[2], int axis, int place,
                   qs_error *error)
{
    qs_set_family *sets = &families[axis];
    int low = place;
    while (sets->before[low] == QS_LOOSE) {
        low--;
    }
    const int high = next_fixed(sets, place);
    const int least = qs_greater(sets->before[low], sets->before[high] - (high - place));
    const int most = qs_lesser(sets->before[high], sets->before[low] + place - low);
    if (search->choices != NULL) {
        qs_write_choice(search->choices, 1 + axis);
        qs_write_choice(search->choices, place);
    }
    bool ok = true;
    for (int count = least; ok && count <= most; count++) {
        sets->before[place] = count;
        ok = qs_search_families(search, families, error);
    }
    sets->before[place] = QS_LOOSE;
    return ok;
}

/* The top, bottom, left or right list: sides 0 to 3. */
static size_t count_side(const qs_set_family families[2], int side)
{
    const qs_set_family *sets = &families[side / 2];
    return side % 2 == 0 ? count_sets(sets, sets->first, sets->cut)
                         : count_sets(sets, sets->cut, sets->end);
}

/* Parts a list in two, by the member nearest to the edge on which its sets differ. */
static bool halve(qs_search *search, qs_set_family families[2], int side, qs_error *error)
{
    assert(count_side(families, side) > 1);
    const qs_set_family *sets = &families[side / 2];
    const int end = side % 2 == 0 ? sets->cut : sets->end;
    int chosen = 0;
    for (int place = side % 2 == 0 ? sets->first : sets->cut, next; place < end; place = next) {
        next = next_fixed(sets, place);
        if (count_sets(sets, place, next) > 1 && (side % 2 == 1 || chosen == 0)) {
            chosen = side % 2 == 0 ? place + 1 : next - 1;
        }
    }
    return divide(search, families, side / 2, chosen, error);
}

static bool search_box(qs_search *search, const qs_set_family families[2], bool *crowded,
                       qs_error *error)
{
    qs_box box = {0};
    bool ok = true;
    for (int axis = 0; ok && axis < 2; axis++) {
        const qs_set_family *sets = &families[axis];
        qs_band *band = axis == 0 ? &box.rows : &box.columns;
        band->cut = sets->cut;
        band->family = sets;
        ok = list_side(sets, sets->first, sets->cut, &band->sides[0], error) &&
             list_side(sets, sets->cut, sets->end, &band->sides[1], error);
    }
    ok = ok && qs_box_search(search, &box, crowded, error);
    for (int side = 0; side < 2; side++) {
        free(box.rows.sides[side].sets);
        free(box.columns.sides[side].sets);
    }
    return ok;
}

bool qs_search_families(qs_search *search, qs_set_family families[2], qs_error *error)
{
    if (search->outer != NULL && search->outer->abandoned) {
        return true;
    }
    for (int axis = 0; axis < 2; axis++) {
        const qs_set_family *sets = &families[axis];
        if (sets->before[sets->cut] == QS_LOOSE) {
            return divide(search, families, axis, sets->cut, error);
        }
    }
    int longest = 0;
    for (int side = 1; side < 4; side++) {
        longest = count_side(families, side) > count_side(families, longest) ? side : longest;
    }
    bool crowded = count_side(families, longest) > QS_MOST_SETS;
    if (!crowded && !search_box(search, families, &crowded, error)) {
        return false;
    }
    return !crowded || halve(search, families, longest, error);
}
