/* A slant that crosses several quadrants may be rich in seats in one and in candidates in another.
 * Offsets let the two cancel, and parts do the same for the two slants of a square. Both are fitted
 * by gradient descent on the mean gain of random pairs. Any parts within the worths and any offsets
 * with the right sum are sound, so nothing in the descent has to be right for the search to be. */
#include "search/exact/boxes.h"

#include <math.h>

/* Offsets and parts are fitted in fractions of a unit, so that small steps add up. */
enum { FINE = 128 };

/* Parts are moved for this many columns at once. It divides QS_EXACT_MAX_N. */
enum { RUN = 16 };

/* The part of a lane's range that the squares may use. The offsets have the rest. */
enum { SQUARES_ROOM = 160 };

enum { MOST_ROUNDS = 300 };

/* The first round's step sizes, as fractions of a square's worth. A step is taken once for each
 * sampled pair that favours it. */
static const double SEAT_STEP = 0.08, CANDIDATE_STEP = 0.025, OFFSET_STEP = 0.08;

typedef struct {
    qs_window *windows;
    const qs_box *box;
    /* For each slant: the quadrants that it meets, and its fine offsets there with their range. */
    struct {
        int count, quadrants[QS_QUADRANTS];
        int speed[QS_QUADRANTS][QS_QUADRANTS];
        int fine[QS_QUADRANTS], lowest[QS_QUADRANTS], highest[QS_QUADRANTS];
    } slants[QS_SLANTS];
    int16_t fine_parts[2][QS_EXACT_MAX_N][QS_EXACT_MAX_N];
    qs_sample samples[QS_QUADRANTS];
} fitting;

static qs_slant_load frame_window(qs_window *window, const qs_window *whole, const qs_box *box,
                                  int quadrant)
{
    const int down = quadrant / 2, across = quadrant % 2;
    const int tops[] = {whole->first_row, box->rows.cut, whole->end_row};
    const int lefts[] = {whole->first_column, box->columns.cut, whole->end_column};
    *window = (qs_window){.first_row = tops[down],
                          .end_row = tops[down + 1],
                          .first_column = lefts[across],
                          .end_column = lefts[across + 1],
                          .worths = whole->worths,
                          .zero = whole->zero};
    return qs_window_load(window, __builtin_popcountll(box->rows.sides[down].sets[0]),
                          __builtin_popcountll(box->columns.sides[across].sets[0]));
}

/* The offsets may use what the squares leave of a lane's range. */
static void limit_offsets(fitting *fit, int quadrant, qs_slant_load load)
{
    qs_window *window = &fit->windows[quadrant];
    const qs_worths worths = window->worths;
    int first[2], end[2];
    qs_window_slants(window, first, end);
    for (int direction = 0; direction < 2; direction++) {
        for (int slant = first[direction]; slant < end[direction]; slant++) {
            const int longest = qs_lesser(slant + 1 - first[direction], end[direction] - slant);
            const int at = fit->slants[slant].count++;
            fit->slants[slant].quadrants[at] = quadrant;
            /* Rounding moves an offset by at most 1. */
            fit->slants[slant].lowest[at] =
                FINE * (1 - window->zero + qs_lesser(longest, load.candidates) * worths.candidate);
            fit->slants[slant].highest[at] = FINE * (QS_MAX_BYTE - 1 - window->zero -
                                                     qs_lesser(longest, load.seats) * worths.seat);
        }
    }
}

/* Chooses the worths for the quadrants of the board, and puts their squares mid-range. */
static void choose_worths(qs_window windows[QS_QUADRANTS], const qs_slant_load loads[QS_QUADRANTS],
                          const qs_exact_shape *shape)
{
    qs_slant_load most = {0, 0};
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        most.seats = qs_greater(most.seats, loads[quadrant].seats);
        most.candidates = qs_greater(most.candidates, loads[quadrant].candidates);
    }
    /* Very many queens on a board above 40 x 40 need smaller worths, for the needed gain to fit. */
    qs_worths worths =
        qs_worths_within(qs_table_price(shape), most.seats, most.candidates, SQUARES_ROOM);
    while (qs_needed_gain(shape, worths) > QS_MOST_GAIN) {
        worths.seat--;
    }
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        const int below = loads[quadrant].candidates * worths.candidate;
        const int above = loads[quadrant].seats * worths.seat;
        windows[quadrant].worths = worths;
        windows[quadrant].zero = below + (QS_MAX_BYTE - below - above) / 2;
    }
}

/* Moves offset from the piece of the slant that is more often positive to the other, as far as the
 * ranges allow. Half of the last move is added as momentum. Rounding the running sum keeps the
 * total exact. */
static void level_slant(fitting *fit, int slant, int step)
{
    const int *quadrants = fit->slants[slant].quadrants, count = fit->slants[slant].count;
    const int *lowest = fit->slants[slant].lowest, *highest = fit->slants[slant].highest;
    int *fine = fit->slants[slant].fine;
    for (int from = 0; from < count; from++) {
        for (int to = 0; to < from; to++) {
            const int lead = fit->samples[quadrants[from]].positive[slant] -
                             fit->samples[quadrants[to]].positive[slant];
            const int most = qs_lesser(fine[from] - lowest[from], highest[to] - fine[to]);
            const int least = qs_greater(fine[from] - highest[from], lowest[to] - fine[to]);
            int *speed = &fit->slants[slant].speed[from][to];
            const int move = *speed =
                qs_greater(least, qs_lesser(*speed / 2 + step * lead / count, most));
            fine[from] -= move;
            fine[to] += move;
        }
    }
    int sum = 0, given = 0;
    for (int piece = 0; piece < count; piece++) {
        sum += fine[piece];
        const int rounded = (sum + (sum < 0 ? -FINE : FINE) / 2) / FINE;
        fit->windows[quadrants[piece]].offsets[slant] = (int16_t)(rounded - given);
        given = rounded;
    }
}

/* An inner search starts with equal shares of each offset of the outer window. Those are in range,
 * since that window has the same zero and no fewer squares on any slant. */
static void frame_windows(fitting *fit, const qs_search *search)
{
    const int n = search->shape.n;
    const qs_window board = {.end_row = n, .end_column = n};
    const qs_window *whole = search->outer != NULL ? search->outer->window : &board;
    qs_slant_load loads[QS_QUADRANTS];
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        loads[quadrant] = frame_window(&fit->windows[quadrant], whole, fit->box, quadrant);
    }
    if (search->outer == NULL) {
        choose_worths(fit->windows, loads, &search->shape);
    }
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        qs_split_evenly(&fit->windows[quadrant]);
        limit_offsets(fit, quadrant, loads[quadrant]);
    }
    const qs_worths worths = fit->windows[0].worths;
    for (int row = whole->first_row; row < whole->end_row; row++) {
        for (int column = 0; column < n; column++) {
            fit->fine_parts[0][row][column] = (int16_t)(FINE * worths.seat / 2);
            fit->fine_parts[1][row][column] = (int16_t)(FINE * worths.candidate / 2);
        }
    }
    for (int slant = qs_first_slant(n); slant < qs_end_slant(n); slant++) {
        int left = FINE * whole->offsets[slant];
        for (int piece = fit->slants[slant].count; piece > 0; piece--) {
            fit->slants[slant].fine[piece - 1] = left / piece;
            left -= left / piece;
        }
        level_slant(fit, slant, 0);
    }
}

/* The fixed length lets the compiler use vectors. */
static void step_parts(int16_t *restrict fine, uint8_t *restrict parts,
                       const int16_t *restrict leaning, int16_t step, int most)
{
    for (int at = 0; at < RUN; at++) {
        const int part = qs_greater(0, qs_lesser(fine[at] + step * leaning[at], most));
        fine[at] = (int16_t)part;
        parts[at] = (uint8_t)((unsigned)(part + FINE / 2) / FINE);
    }
}

/* A seat's worth leaves the slant that is more often positive, and a candidate's goes to it. A run
 * may reach past the window, where the sample is 0 and so nothing moves. */
static void level_parts(fitting *fit, int quadrant, int kind, int step)
{
    qs_window *window = &fit->windows[quadrant];
    const int most = FINE * (kind == 0 ? window->worths.seat : window->worths.candidate);
    for (int row = window->first_row; row < window->end_row; row++) {
        for (int at = window->first_column / RUN * RUN; at < window->end_column; at += RUN) {
            step_parts(&fit->fine_parts[kind][row][at], &window->parts[kind][row][at],
                       &fit->samples[quadrant].leaning[kind][row][at], (int16_t)step, most);
        }
    }
}

void qs_fit_quadrants(qs_window windows[QS_QUADRANTS], double means[QS_QUADRANTS],
                      const qs_search *search, const qs_box *box)
{
    fitting fit = {.windows = windows, .box = box};
    frame_windows(&fit, search);
    const qs_worths worths = windows[0].worths;
    qs_random random = {0};
    qs_lane_pairs pairs;
    /* The effort grows with the tables' cost, which an inner search keeps down. */
    const double effort = 0.8 * cbrt((double)qs_box_entries(box));
    const int rounds = (int)(search->choices == NULL ? fmin(effort, MOST_ROUNDS) : effort);
    for (int round = 0; round < rounds; round++) {
        qs_box_draw(box, &random, &pairs);
        const double left = 1 - (double)round / rounds, pace = (double)FINE * (0.03 + left * left);
        for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
            search->kernel->sample(&windows[quadrant], &pairs, &fit.samples[quadrant]);
            level_parts(&fit, quadrant, 0, -(int)ceil(pace * SEAT_STEP * worths.seat));
            level_parts(&fit, quadrant, 1, (int)ceil(pace * CANDIDATE_STEP * worths.candidate));
        }
        const int step = (int)ceil(pace * OFFSET_STEP * sqrt(worths.seat * worths.candidate));
        for (int slant = qs_first_slant(search->shape.n); slant < qs_end_slant(search->shape.n);
             slant++) {
            level_slant(&fit, slant, step);
        }
    }
    qs_box_draw(box, &random, &pairs);
    for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
        int16_t gains[QS_LANES];
        search->kernel->bound(&windows[quadrant], &pairs, 0, gains);
        means[quadrant] = 0;
        for (size_t lane = 0; lane < QS_LANES; lane++) {
            means[quadrant] += gains[lane] / (double)QS_LANES;
        }
    }
}
