/* Follows up the pairs of a box that its tables do not refute. */
#pragma once

#include "search/exact/boxes.h"

enum { QS_SIEVE_STAGES = 5 };

typedef struct {
    qs_window window;
    int sweeps;
    size_t count;
    qs_lane_pairs waiting;
} qs_sieve_stage;

/* Bounds pairs on the whole board, a batch at a time, in stages of rising cost. Those that pass
 * every stage go on to qs_branch. In an inner search they are bounded on the outer table's
 * quadrant, and go into that table. */
typedef struct {
    qs_search *search;
    qs_sieve_stage stages[QS_SIEVE_STAGES];
    int first_stage;
    qs_pair *passed; /* Those that passed every stage, if they need trees. The owner frees it. */
    size_t passed_count, capacity;
} qs_sieve;

/* The sieve must be zeroed. Stage 0 starts from the splits that were fitted to the quadrants. A
 * certificate cannot say that, so it is left out when one is written. */
void qs_sieve_start(qs_sieve *sieve, qs_search *search, const qs_window quadrants[QS_QUADRANTS]);

/* Makes one window of the left or the right half of a box, with the splits of both tables and the
 * sums of their offsets. That is rule 3 with two quadrants joined, so the half's gain may stand in
 * for the sum of their entries. It is mostly lower, since a slant's balances in the two can cancel.
 * Returns false, and the window must not be used, if some pair could leave the kernels' range. */
bool qs_half_window(qs_window *window, const qs_gain_table *upper, const qs_gain_table *lower);

/* Finds the pairs whose four entries reach the needed gain, without looking at the others one by
 * one, and sends them through the whole sieve. The tables must be filled. */
bool qs_pair_entries(const qs_gain_table tables[QS_QUADRANTS], int needed, qs_sieve *sieve,
                     qs_error *error);
