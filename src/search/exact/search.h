/* One search through pairs of one shape: what it is asked and its accounts, the prices of its
 * bounds (price.c), and its last step (branch.c). */
#pragma once

#include "base/output.h"
#include "base/stop.h"
#include "board/board.h"
#include "search/exact/kernel.h"

/* Receives a board that leaves `free` squares free, which is `target` or more. The board is
 * borrowed. Returning false ends the search, whose functions then return false too. */
typedef bool qs_board_visitor(void *context, const qs_board *board, int free, qs_error *error);

/* Every pair is counted under exactly one of the first three. */
typedef struct {
    qs_pair_count visited;  /* Bounded one by one. */
    qs_pair_count pruned;   /* Rejected in bulk. */
    qs_pair_count skipped;  /* Images of the others under a symmetry. */
    qs_pair_count branched; /* The visited pairs that no bound rejected. */
} qs_pair_counts;

/* These bound the memory, and are what a certificate's checker takes: a box's table entries, the
 * sets in one list, a box's trees, and a cube's bytes. */
enum {
    QS_MOST_ENTRIES = 1 << 26,
    QS_MOST_SETS = 1 << 20,
    QS_MOST_TREES = 1 << 19,
    QS_MOST_BYTES = 1 << 28
};

/* Beyond this many entries, searching a table is quicker than working out each. */
enum { QS_MOST_SCANNED = 2000000 };

typedef struct {
    qs_exact_shape shape;
    /* Up to this count, every board of the shape is visited with its exact count. Above it any
     * board will do, so one may have fewer rows or columns, and leave more free than is said. */
    int ceiling;
    const qs_kernel *kernel;
    qs_board_visitor *visit;
    void *context;
    const qs_stop *stop;
    /* NULL, or a memory output that receives a certificate. If the ceiling is the target or more,
     * it certifies a list. Boards may then be visited more than once, and so may some of other
     * pairs, which the checker will look up too. */
    qs_output *choices;
    size_t most_entries; /* A box is divided rather than given tables larger than this. */
    size_t most_scanned; /* At least 1. A larger table is filled by an inner search. */
    /* NULL, or the table that this inner search fills. Its board is then the table's quadrant, and
     * it looks for the entries above the floor in place of boards. */
    struct qs_gain_table *outer;
    uint64_t nodes_left; /* For the certificate's trees. The search fails when they are spent. */
    qs_pair_counts counts;
} qs_search;

/* A price is the ratio of a seat's worth to a candidate's: the free squares that one queen is taken
 * to cost. Every price gives a sound bound, and a good one a tight bound. This one is a little
 * above the slack per queen. `margin` is that excess, in percent of the shape's candidates per
 * seat, or of n if that is less. It is at least 1, and QS_USUAL_MARGIN rejects the most pairs. */
enum { QS_USUAL_MARGIN = 25 };
double qs_price(const qs_exact_shape *shape, int margin);

/* The price for the tables of a box. */
double qs_table_price(const qs_exact_shape *shape);

/* The most seats and candidates on one slant of a window. */
typedef struct {
    int seats, candidates;
} qs_slant_load;

/* For pairs with so many of the window's rows and columns. A slant meets each at most once. */
static inline qs_slant_load qs_window_load(const qs_window *window, int rows, int columns)
{
    return (qs_slant_load){qs_lesser(rows, columns),
                           qs_lesser(window->end_row - window->first_row - rows,
                                     window->end_column - window->first_column - columns)};
}

/* Worths near that ratio, each at least 1, and as large as they can be while `seats` of the one and
 * `candidates` of the other sum to at most `room`. The two counts together must not exceed it. */
qs_worths qs_worths_within(double price, int seats, int candidates, int room);

/* The least gain of a board that reaches the target. A pair bounded below it holds none. */
static inline int qs_needed_gain(const qs_exact_shape *shape, qs_worths worths)
{
    return worths.seat * shape->k - worths.candidate * qs_slack(shape);
}

/* Puts half of each square's worth, rounded down, on its diagonal. */
void qs_split_evenly(qs_window *window);

/* A window on the whole board, within the kernels' range for every pair of the shape. */
void qs_whole_window(qs_window *window, const qs_exact_shape *shape, int margin);

/* Settles one pair of the search's shape, by branching on which slants hold a queen. Visits, once
 * each, the boards whose queens hold exactly the pair's rows and columns and which reach the
 * target, or else one board above the ceiling. */
bool qs_branch(const qs_search *search, qs_pair pair, qs_error *error);
