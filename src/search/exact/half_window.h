/* Bounds the left or the right half of a box as one window. That is rule 3 with two of the
 * quadrants joined, so the half's gain may stand in for the sum of their entries. It is mostly
 * lower, since a slant's balances in the two can cancel. */
#ifndef QS_SEARCH_EXACT_HALF_WINDOW_H
#define QS_SEARCH_EXACT_HALF_WINDOW_H

#include "search/exact/entries.h"

/* Gives the window the splits of both tables, and the sums of their offsets. Returns false, and the
 * window must not be used, if some pair of the box could leave the kernels' range. */
bool qs_half_window(qs_window *window, const qs_gain_table *upper, const qs_gain_table *lower);

#endif
