/* Works out the entries of one quadrant's table. An entry is the greater of the floor and the gain
 * after the table's sweeps. A sweep never raises a gain, so most entries need none, or one. */
#ifndef QS_SEARCH_EXACT_ENTRIES_H
#define QS_SEARCH_EXACT_ENTRIES_H

#include "search/exact/box.h"
#include "search/exact/spread.h"

/* The most that a table takes. */
enum { QS_TABLE_SWEEPS = 4 };

/* No needed gain is higher, so an entry is cut down to this, and two of them fit a word. */
enum { QS_MOST_GAIN = 16000 };

typedef struct {
    const qs_window *window;
    const qs_side *rows, *columns;
    int floor, sweeps;
    size_t stride;    /* The columns, padded to whole batches of lanes. */
    int16_t *entries; /* For each set of rows, and within that for each set of columns. */
    int16_t *peaks;   /* The greatest entry for each set of rows, and padding. */
} qs_gain_table;

static inline qs_gain_table qs_quadrant_table(const qs_box *box, int quadrant,
                                              const qs_window *window)
{
    return (qs_gain_table){.window = window,
                           .rows = &box->rows.sides[quadrant / 2],
                           .columns = &box->columns.sides[quadrant % 2],
                           .sweeps = QS_TABLE_SWEEPS};
}

/* Raises the floor to the greatest entry, and keeps no others. Gives up once it is above `most`. */
bool qs_raise_floor(qs_gain_table *table, int most, const qs_search *search, qs_error *error);

/* Allocates and fills `entries` and `peaks`, which the caller frees whatever the result. Adds
 * each entry to the spread. */
bool qs_fill_entries(qs_gain_table *table, qs_spread *spread, const qs_search *search,
                     qs_error *error);

#endif
