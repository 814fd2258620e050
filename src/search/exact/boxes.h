/* A box is every pair with its rows from one band and its columns from another. The bands' cuts
 * make four quadrants, and a table for each bounds all the box's pairs at once. fit.c chooses how
 * each quadrant is bounded, entries.c works out the entries, and box.c searches the box. */
#pragma once

#include "base/random.h"
#include "search/exact/search.h"

/* Sets of one size, all on one side of a cut. There is at least one. */
typedef struct {
    size_t count;
    uint64_t *sets;
} qs_side;

enum { QS_LOOSE = -1 };

/* The sets within the places from `first` up to `end` that have a given number of members before
 * each of some places, among them those two. */
typedef struct {
    int first, cut, end;
    int before[QS_EXACT_MAX_N + 1]; /* QS_LOOSE at the other places. */
} qs_set_family;

/* Every union of a set before the cut and a set from the cut on. */
typedef struct {
    int cut;
    qs_side sides[2];
    const qs_set_family *family; /* NULL, or the family whose sets these are, in ascending order. */
} qs_band;

typedef struct {
    qs_band rows;
    qs_band columns;
} qs_box;

/* Quadrant q has the rows of side q / 2 and the columns of side q % 2. */
enum { QS_QUADRANTS = 4 };

static inline size_t qs_quadrant_entries(const qs_box *box, int quadrant)
{
    return box->rows.sides[quadrant / 2].count * box->columns.sides[quadrant % 2].count;
}

static inline size_t qs_box_entries(const qs_box *box)
{
    return (box->rows.sides[0].count + box->rows.sides[1].count) *
           (box->columns.sides[0].count + box->columns.sides[1].count);
}

static inline qs_pair_count qs_box_pairs(const qs_box *box)
{
    return (qs_pair_count)qs_quadrant_entries(box, 0) * qs_quadrant_entries(box, 3);
}

/* Fills the lanes with pairs of the box, drawn evenly. */
static inline void qs_box_draw(const qs_box *box, qs_random *random, qs_lane_pairs *pairs)
{
    for (int axis = 0; axis < 2; axis++) {
        const qs_side *sides = axis == 0 ? box->rows.sides : box->columns.sides;
        for (size_t lane = 0; lane < QS_LANES; lane++) {
            const uint64_t bits = qs_random_next(random);
            (axis == 0 ? pairs->rows : pairs->columns)[lane] =
                sides[0].sets[(bits >> 32) * sides[0].count >> 32] |
                sides[1].sets[(bits & UINT32_MAX) * sides[1].count >> 32];
        }
    }
}

/* Chooses the worths, offsets and parts of a box's four quadrants. The windows have the same
 * worths, and are within the kernels' range for every pair of the box. Each slant's offsets sum to
 * zero over the quadrants that it meets, so the four gains sum to a bound on the whole board's. In
 * an inner search the worths, and each slant's sum, are those of the outer table's window.
 * `means` receives each quadrant's mean gain with no sweep, from a sample. The same box always gets
 * the same windows. */
void qs_fit_quadrants(qs_window windows[QS_QUADRANTS], double means[QS_QUADRANTS],
                      const qs_search *search, const qs_box *box);

enum { QS_SPREAD_STEPS = 64 };

/* A histogram of a table's entries, from which to guess how many pairs four tables will leave. The
 * guess only steers the search. Step i counts the entries near i / QS_SPREAD_STEPS of the needed
 * gain, and the last step also those above it. */
typedef struct {
    float steps_per_unit;
    double counts[QS_SPREAD_STEPS + 1];
} qs_spread;

static inline qs_spread qs_empty_spread(int needed)
{
    return (qs_spread){.steps_per_unit = (float)QS_SPREAD_STEPS / (float)qs_greater(needed, 1)};
}

static inline void qs_spread_add(qs_spread *spread, int entry, size_t times)
{
    const int step = (int)((float)entry * spread->steps_per_unit + 0.5F);
    spread->counts[qs_lesser(step, QS_SPREAD_STEPS)] += (double)times;
}

/* The chance that four independent entries, one from each spread, sum to the needed gain. */
double qs_passing_share(const qs_spread spreads[QS_QUADRANTS]);

/* The most sweeps that an entry gets. */
enum { QS_TABLE_SWEEPS = 4 };

/* No needed gain is higher, so an entry is cut down to this, and two of them fit a word. */
enum { QS_MOST_GAIN = 16000 };

/* An entry is the greater of the floor and the quadrant's gain after the sweeps. An inner search
 * also leaves the floor wherever the quadrant's own four parts show that to be enough.
 *
 * Until a table is opened it keeps no entry, but raises its floor to the greatest. An open one has
 * a line of entries for each set of rows. All lines with nothing above the floor are line 0. */
typedef struct qs_gain_table {
    const qs_window *window;
    const qs_side *rows, *columns;
    int floor, sweeps;
    int highest_floor;
    size_t most_lines;
    bool abandoned;   /* One of those two limits was passed, so the table bounds nothing. */
    size_t stride;    /* The columns, padded to whole batches of lanes. */
    int16_t *entries; /* NULL until it is opened. */
    uint32_t *lines;  /* The number of each set's line. */
    size_t last_line;
    int16_t *peaks;    /* The greatest entry for each set of rows, and padding. */
    size_t kept;       /* The entries above the floor. */
    qs_spread *spread; /* Each of those is added to it. */
} qs_gain_table;

static inline int16_t *qs_table_line(const qs_gain_table *table, size_t down)
{
    return table->entries + table->lines[down] * table->stride;
}

/* The least gain, in a window with those worths, of a pair that the search must follow up. */
static inline int qs_sought_gain(const qs_search *search, qs_worths worths)
{
    return search->outer != NULL ? search->outer->floor + 1
                                 : qs_needed_gain(&search->shape, worths);
}

static inline qs_gain_table qs_quadrant_table(const qs_box *box, int quadrant,
                                              const qs_window *window)
{
    return (qs_gain_table){.window = window,
                           .rows = &box->rows.sides[quadrant / 2],
                           .columns = &box->columns.sides[quadrant % 2],
                           .sweeps = QS_TABLE_SWEEPS};
}

/* Sets every entry to the floor, with room to store `most_entries` others. The table must be
 * released whatever the result. */
bool qs_open_gain_table(qs_gain_table *table, qs_spread *spread, size_t most_entries,
                        qs_error *error);
void qs_release_gain_table(qs_gain_table *table);

/* Works out each entry in turn, until the table is abandoned. */
bool qs_scan_entries(qs_gain_table *table, const qs_search *search, qs_error *error);

/* Takes one entry from an inner search. The table's lists must be in ascending order. */
void qs_keep_entry(qs_gain_table *table, qs_pair pair, int gain);

/* Visits every board of the box's pairs, and counts each pair as visited or pruned. Unless
 * `crowded` is NULL it may instead set that and do nothing, because the tables would be too large
 * or leave too many pairs. Smaller boxes are fitted more closely. If it is NULL, the box must have
 * no families, and no more than the search's `most_entries`. */
bool qs_box_search(qs_search *search, const qs_box *box, bool *crowded, qs_error *error);

/* The same for all pairs of a family of rows and a family of columns, which it divides into boxes
 * that are not crowded. */
bool qs_search_families(qs_search *search, qs_set_family families[2], qs_error *error);
