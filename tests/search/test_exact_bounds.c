/* No bound may reject the pair of a real board, up to the largest N. Local search usually finds the
 * optimum first, and then an unsound rule would still give the right value, so these tests plant
 * boards. */
#include "tests/support/test.h"

#include "base/random.h"
#include "search/exact/draw.h"
#include "search/exact/pairing.h"

#include <limits.h>

static qs_error error;
static qs_random dice = {2};

static int count_free(const qs_board *board)
{
    int64_t count = 0;
    assert_ok(qs_validate_nondom(board, (int64_t)board->count, 0, &count, &error));
    return (int)count;
}

/* The bounds are tight on good boards, so the queens fill the squares of a lattice that lie near
 * the edges and between two diagonals and two antidiagonals, or near the long diagonals. */
static qs_board patterned_board(int n)
{
    qs_board board = {.n = n};
    const int step = 1 + qs_random_int(&dice, 2),
              reach = 1 + qs_random_int(&dice, qs_random_int(&dice, 3) ? 5 : n),
              width = 1 + qs_random_int(&dice, reach);
    const int corners = qs_random_int(&dice, 2) ? 15 : 1 + qs_random_int(&dice, 15);
    for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
            const int down = 2 * row < n ? row : n - 1 - row;
            const int across = 2 * column < n ? column : n - 1 - column;
            const int corner = 2 * (down != row) + (across != column);
            if ((corners >> corner & 1) && down % step == 0 && across % step == 0 &&
                down < reach * step && across < reach * step && abs(down - across) < width * step) {
                assert_ok(qs_board_add(&board, row + 1, column + 1, &error));
            }
        }
    }
    return board;
}

static qs_exact_shape shape_of(const qs_board *board)
{
    const qs_pair pair = qs_pair_of(board);
    return (qs_exact_shape){board->n, (int)board->count, count_free(board),
                            __builtin_popcountll(pair.rows), __builtin_popcountll(pair.columns)};
}

/* The set comes first, and then up to `extra` others of its size from the rows `first` to `end`. */
static void fill_side(qs_side *side, uint64_t set, int first, int end, int extra)
{
    const uint64_t rows = first == end ? 0 : UINT64_MAX >> (64 - (end - first)) << first;
    side->sets[0] = set & rows;
    side->count = 1;
    while (first < end && extra-- > 0) {
        uint64_t other = 0;
        while (__builtin_popcountll(other) < __builtin_popcountll(set & rows)) {
            other |= UINT64_C(1) << (first + qs_random_int(&dice, end - first));
        }
        side->sets[side->count++] = other;
    }
}

static void surround_set(qs_band *band, uint64_t set, int first, int end, int extra)
{
    band->cut = first + qs_random_int(&dice, (end - first) / 2 + 1);
    fill_side(&band->sides[0], set, first, band->cut, extra);
    fill_side(&band->sides[1], set, band->cut, end, extra);
}

static void surround(qs_box *box, const qs_board *board, int extra)
{
    static uint64_t sets[4][256];
    *box = (qs_box){.rows.sides = {{0, sets[0]}, {0, sets[1]}},
                    .columns.sides = {{0, sets[2]}, {0, sets[3]}}};
    surround_set(&box->rows, qs_pair_of(board).rows, 0, board->n, extra);
    surround_set(&box->columns, qs_pair_of(board).columns, 0, board->n, extra);
}

/* Those of the slants that meet the window. */
static void add_offsets(const qs_window *window, int16_t sums[QS_SLANTS])
{
    int first[2], end[2];
    qs_window_slants(window, first, end);
    for (int direction = 0; direction < 2; direction++) {
        for (int slant = first[direction]; slant < end[direction]; slant++) {
            sums[slant] = (int16_t)(sums[slant] + window->offsets[slant]);
        }
    }
}

/* Also checks that the offsets leave room for all the pair's seats, and for all its candidates. */
static int gain_within(const qs_window *window, qs_pair pair, int sweeps)
{
    int seats[QS_SLANTS] = {0}, candidates[QS_SLANTS] = {0};
    for (int row = window->first_row; row < window->end_row; row++) {
        for (int column = window->first_column; column < window->end_column; column++) {
            const uint64_t held = (pair.rows >> row & 1) + (pair.columns >> column & 1);
            int *counts = held == 2 ? seats : candidates;
            counts[qs_diagonal(row, column)] += held != 1;
            counts[qs_antidiagonal(row, column)] += held != 1;
        }
    }
    assert_in_range(window->worths.seat, 1, QS_MAX_WORTH);
    assert_in_range(window->worths.candidate, 1, QS_MAX_WORTH);
    for (int slant = 0; slant < QS_SLANTS; slant++) {
        const int offset = window->zero + window->offsets[slant];
        assert_true(offset + window->worths.seat * seats[slant] <= QS_MAX_BYTE);
        assert_true(offset - window->worths.candidate * candidates[slant] >= 0);
    }
    const qs_lane_pairs pairs = {{pair.rows}, {pair.columns}};
    int16_t gains[QS_LANES];
    qs_kernel_best()->bound(window, &pairs, sweeps, gains);
    return gains[0];
}

static void whole_board_bounds_hold(void **state)
{
    (void)state;
    int tight = 0;
    for (int trial = 0; trial < 5000; trial++) {
        qs_board board = patterned_board(1 + qs_random_int(&dice, QS_EXACT_MAX_N));
        const qs_exact_shape shape = shape_of(&board);
        qs_window window;
        qs_whole_window(&window, &shape, 1 + qs_random_int(&dice, 100));
        const int gain = gain_within(&window, qs_pair_of(&board), 1 + qs_random_int(&dice, 8));
        assert_true(gain >= qs_needed_gain(&shape, window.worths));
        tight += gain == qs_needed_gain(&shape, window.worths);
        qs_board_release(&board);
    }
    assert_true(tight > 500);
}

/* Puts each half in place of its two quadrants, and returns how many halves had a window. */
static int check_halves(const qs_box *box, const qs_window windows[QS_QUADRANTS], qs_pair pair,
                        int sweeps, int needed)
{
    int joined = 0;
    for (int side = 0; side < 2; side++) {
        const qs_gain_table upper = qs_quadrant_table(box, side, &windows[side]);
        const qs_gain_table lower = qs_quadrant_table(box, 2 + side, &windows[2 + side]);
        qs_window half;
        if (qs_half_window(&half, &upper, &lower)) {
            joined++;
            assert_true(gain_within(&half, pair, 0) <=
                        gain_within(upper.window, pair, 0) + gain_within(lower.window, pair, 0));
            assert_true(gain_within(&half, pair, sweeps) +
                            gain_within(&windows[1 - side], pair, sweeps) +
                            gain_within(&windows[3 - side], pair, sweeps) >=
                        needed);
        }
    }
    return joined;
}

static void quadrant_and_half_bounds_hold(void **state)
{
    (void)state;
    int joined = 0;
    for (int trial = 0; trial < 600; trial++) {
        qs_board board = patterned_board(1 + qs_random_int(&dice, QS_EXACT_MAX_N));
        qs_box box;
        surround(&box, &board, qs_random_int(&dice, 200));
        const qs_search search = {.shape = shape_of(&board), .kernel = qs_kernel_best()};
        qs_window windows[QS_QUADRANTS];
        double means[QS_QUADRANTS];
        qs_fit_quadrants(windows, means, &search, &box);
        int gain = 0;
        int16_t offsets[QS_SLANTS] = {0};
        for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
            add_offsets(&windows[quadrant], offsets);
            gain += gain_within(&windows[quadrant], qs_pair_of(&board), trial % 5);
        }
        assert_memory_equal(offsets, (int16_t[QS_SLANTS]){0}, sizeof offsets);
        const int needed = qs_needed_gain(&search.shape, windows[0].worths);
        assert_true(gain >= needed && needed <= QS_MOST_GAIN);
        joined += check_halves(&box, windows, qs_pair_of(&board), trial % 5, needed);
        qs_board_release(&board);
    }
    assert_in_range(joined, 600, 1199);
}

/* Cuts a quadrant in four, as an inner search does. */
static void parts_of_a_quadrant_share_its_offsets(void **state)
{
    (void)state;
    for (int trial = 0; trial < 300; trial++) {
        qs_board board = patterned_board(1 + qs_random_int(&dice, QS_EXACT_MAX_N));
        const qs_pair pair = qs_pair_of(&board);
        qs_box box;
        surround(&box, &board, qs_random_int(&dice, 200));
        qs_search search = {.shape = shape_of(&board), .kernel = qs_kernel_best()};
        qs_window windows[QS_QUADRANTS], parts[QS_QUADRANTS];
        double means[QS_QUADRANTS];
        qs_fit_quadrants(windows, means, &search, &box);
        int gain = 0;
        for (const qs_window *window = windows; window < windows + QS_QUADRANTS; window++) {
            surround_set(&box.rows, pair.rows, window->first_row, window->end_row, 50);
            surround_set(&box.columns, pair.columns, window->first_column, window->end_column, 50);
            search.outer = &(qs_gain_table){.window = window};
            qs_fit_quadrants(parts, means, &search, &box);
            int16_t offsets[QS_SLANTS] = {0};
            for (const qs_window *part = parts; part < parts + QS_QUADRANTS; part++) {
                add_offsets(part, offsets);
                gain += gain_within(part, pair, trial % 5);
            }
            assert_memory_equal(offsets, window->offsets, sizeof offsets);
        }
        assert_true(gain >= qs_needed_gain(&search.shape, windows[0].worths));
        qs_board_release(&board);
    }
}

/* Only above N = 40 can the worths that fill a lane ask for more than a table's entry holds. */
static void many_queens_need_no_more_than_an_entry_holds(void **state)
{
    (void)state;
    uint64_t rows[2] = {0xf, UINT64_C(0xf) << 32},
             columns[2] = {0x1fffffff, UINT64_C(0x1fffffff) << 32};
    const qs_box box = {{32, {{1, rows}, {1, rows + 1}}, NULL},
                        {32, {{1, columns}, {1, columns + 1}}, NULL}};
    const qs_search search = {.shape = {64, 8 * 58, 56 * 6, 8, 58}, .kernel = qs_kernel_best()};
    qs_window windows[QS_QUADRANTS];
    double means[QS_QUADRANTS];
    qs_fit_quadrants(windows, means, &search, &box);
    assert_in_range(qs_needed_gain(&search.shape, windows[0].worths), QS_MOST_GAIN - search.shape.k,
                    QS_MOST_GAIN);
}

typedef struct {
    qs_board board;
    int patience; /* A poor board is one among too many to list. */
} plant;

static bool stop_at_planted(void *context, const qs_board *board, int free, qs_error *unused)
{
    (void)unused;
    plant *planted = context;
    assert_int_equal(count_free(board), free);
    return qs_board_compare(board, &planted->board) != 0 && --planted->patience > 0;
}

static void planted_boards_are_found(void **state)
{
    (void)state;
    int found = 0, found_on_largest = 0;
    for (int trial = 0; trial < 500; trial++) {
        const int n =
            trial % 10 == 0 ? QS_EXACT_MAX_N : 16 + qs_random_int(&dice, QS_EXACT_MAX_N - 15);
        plant planted = {patterned_board(n), 100};
        qs_search search = {.shape = shape_of(&planted.board),
                            .ceiling = INT_MAX,
                            .kernel = qs_kernel_best(),
                            .visit = stop_at_planted,
                            .context = &planted,
                            .most_entries = QS_MOST_ENTRIES};
        if (search.shape.k <= QS_EXACT_MAX_N &&
            search.shape.rows * search.shape.columns <= 3 * search.shape.k) {
            qs_box box;
            surround(&box, &planted.board, qs_random_int(&dice, 12));
            error.status = QS_OK;
            assert_false(qs_box_search(&search, &box, NULL, &error));
            assert_int_equal(error.status, QS_OK);
            found += planted.patience > 0;
            found_on_largest += planted.patience > 0 && n == QS_EXACT_MAX_N;
        }
        qs_board_release(&planted.board);
    }
    assert_true(found > 200 && found_on_largest > 15);
}

/* The set within those places, and the sets in which a few of its members have moved a little. */
static qs_set_family family_around(uint64_t set, int first, int end)
{
    qs_set_family sets = {.first = first, .cut = (first + end) / 2, .end = end};
    for (int place = first; place < end; place++) {
        sets.before[place + 1] = sets.before[place] + (int)(set >> place & 1);
    }
    for (int tries = 0, loose = 0; end - first > 1 && tries < 50 && loose < 5; tries++) {
        const int place = first + 1 + qs_random_int(&dice, end - first - 1);
        if ((set >> (place - 1) & 1) != (set >> place & 1) || tries % 8 == 0) {
            sets.before[place] = QS_LOOSE;
            loose++;
        }
    }
    return sets;
}

/* Decides the members from the last place down, and so lists in ascending order. */
static void list_family(const qs_set_family *sets, int place, int before, uint64_t set,
                        qs_side *side)
{
    if (sets->before[place] != QS_LOOSE && sets->before[place] != before) {
        return;
    }
    if (place == sets->first) {
        side->sets[side->count++] = set;
        return;
    }
    list_family(sets, place - 1, before, set, side);
    list_family(sets, place - 1, before - 1, set | UINT64_C(1) << (place - 1), side);
}

/* What the board's held slants sum to in the window at the least, however the squares are split. */
static int least_gain(const qs_window *window, const qs_board *board)
{
    const qs_pair pair = qs_pair_of(board);
    bool held[QS_SLANTS] = {0};
    for (const qs_square *queen = board->queens; queen < board->queens + board->count; queen++) {
        held[qs_diagonal(queen->row - 1, queen->column - 1)] = true;
        held[qs_antidiagonal(queen->row - 1, queen->column - 1)] = true;
    }
    int gain = 0;
    for (int slant = 0; slant < QS_SLANTS; slant++) {
        gain += held[slant] * window->offsets[slant];
    }
    for (int row = window->first_row; row < window->end_row; row++) {
        for (int column = window->first_column; column < window->end_column; column++) {
            const uint64_t lines = (pair.rows >> row & 1) + (pair.columns >> column & 1);
            const int slants = held[qs_diagonal(row, column)] + held[qs_antidiagonal(row, column)];
            gain += lines == 2 && slants == 2 ? window->worths.seat : 0;
            gain -= lines == 0 && slants > 0 ? window->worths.candidate : 0;
        }
    }
    return gain;
}

/* The floor is just below what the board's own entry must be, so there is no room for error. */
static void expect_entry(qs_search search, const qs_window *window, const qs_board *board,
                         bool opened)
{
    const qs_pair pair = qs_pair_of(board);
    qs_set_family families[2] = {
        family_around(pair.rows, window->first_row, window->end_row),
        family_around(pair.columns, window->first_column, window->end_column)};
    uint64_t sets[2][256] = {{0}};
    qs_side sides[2] = {{0, sets[0]}, {0, sets[1]}};
    size_t own[2] = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        const qs_set_family *family = &families[axis];
        list_family(family, family->end, family->before[family->end], 0, &sides[axis]);
        while ((sets[axis][own[axis]] & ~(axis == 0 ? pair.rows : pair.columns)) != 0) {
            own[axis]++;
        }
    }
    const int least = least_gain(window, board);
    qs_gain_table table = {.window = window,
                           .rows = &sides[0],
                           .columns = &sides[1],
                           .floor = least - 1,
                           .sweeps = QS_TABLE_SWEEPS,
                           .highest_floor = QS_MOST_GAIN};
    qs_spread spread = qs_empty_spread(least);
    assert_ok(!opened || qs_open_gain_table(&table, &spread, QS_MOST_ENTRIES, &error));
    search.outer = &table;
    assert_ok(qs_search_families(&search, families, &error));
    assert_false(table.abandoned);
    assert_true((opened ? qs_table_line(&table, own[0])[own[1]] : table.floor) >= least);
    qs_release_gain_table(&table);
}

static void inner_searches_keep_the_entries_of_planted_boards(void **state)
{
    (void)state;
    int tried = 0, tried_on_largest = 0;
    for (int trial = 0; trial < 400; trial++) {
        const int n =
            trial % 10 == 0 ? QS_EXACT_MAX_N : 8 + qs_random_int(&dice, QS_EXACT_MAX_N - 7);
        qs_board board = patterned_board(n);
        qs_box box;
        surround(&box, &board, qs_random_int(&dice, 100));
        const qs_search search = {.shape = shape_of(&board),
                                  .kernel = qs_kernel_best(),
                                  .most_entries = trial % 3 == 0 ? 8 : QS_MOST_ENTRIES,
                                  .most_scanned =
                                      trial % 4 == 0 ? QS_MOST_SCANNED : (size_t)trial % 4};
        qs_window windows[QS_QUADRANTS];
        double means[QS_QUADRANTS];
        qs_fit_quadrants(windows, means, &search, &box);
        for (int quadrant = 0; quadrant < QS_QUADRANTS; quadrant++) {
            const int least = least_gain(&windows[quadrant], &board);
            if (least > 0 && least <= QS_MOST_GAIN) {
                expect_entry(search, &windows[quadrant], &board, qs_random_int(&dice, 2));
                tried++;
                tried_on_largest += n == QS_EXACT_MAX_N;
            }
        }
        qs_board_release(&board);
    }
    assert_true(tried > 500 && tried_on_largest > 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_board_bounds_hold),
        cmocka_unit_test(quadrant_and_half_bounds_hold),
        cmocka_unit_test(many_queens_need_no_more_than_an_entry_holds),
        cmocka_unit_test(planted_boards_are_found),
        cmocka_unit_test(parts_of_a_quadrant_share_its_offsets),
        cmocka_unit_test(inner_searches_keep_the_entries_of_planted_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
