/* Whole runs of the exact search, below the engine, where a test can choose the kernel, the size
 * of the boxes and a target under the optimum. */
#ifndef QS_TESTS_EXACT_H
#define QS_TESTS_EXACT_H

#include "board/set.h"
#include "search/exact/search.h"

typedef struct {
    qs_board_set boards; /* Every class that reaches the target. The caller releases it. */
    qs_pair_counts counts;
} exact_run;

enum { EXACT_BY_BANDS = 0 };

/* Checks each board's count against the validator's. `most_entries` is at least 4, or else
 * EXACT_BY_BANDS for the cubes of that dealing. A small `most_scanned` brings inner searches to a
 * small board. */
exact_run exact_run_all(int n, int k, int target, size_t most_entries, size_t most_scanned,
                        const qs_kernel *kernel);

/* A visitor that validates the board and adds it to the qs_board_set in `context`. */
qs_board_visitor exact_collect;

#endif
