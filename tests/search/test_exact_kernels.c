/* Every kernel against a model in plain integers, which also checks the range of each lane. The
 * AVX-512 kernel runs under emulation, and also natively where the processor has it. */
#include "tests/support/test.h"

#include "base/random.h"
#include "tests/support/exact.h"

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define KERNEL_TARGET
#include "search/exact/kernel_avx512.h"

enum { LONGEST = 3584 };

static qs_random dice = {1};

static size_t list_kernels(const qs_kernel *kernels[4])
{
    const qs_kernel *all[] = {qs_kernel_portable(), &avx512_kernel, qs_kernel_avx2(),
                              qs_kernel_avx512()};
    size_t count = 0;
    for (size_t i = 0; i < QS_LENGTH(all); i++) {
        if (all[i] != NULL) {
            kernels[count++] = all[i];
        }
    }
    return count;
}

static int worth_of(const qs_window *window, qs_pair pair, int row, int column)
{
    const uint64_t held = (pair.rows >> row & 1) + (pair.columns >> column & 1);
    return held == 2 ? window->worths.seat : held == 0 ? -window->worths.candidate : 0;
}

/* Pass 0 splits every square as the window says, and the later passes are the sweeps. */
static void model_pass(const qs_window *window, qs_pair pair, int pass, int balances[QS_SLANTS],
                       int parts[QS_EXACT_MAX_N][QS_EXACT_MAX_N])
{
    for (int row = window->first_row; row < window->end_row; row++) {
        for (int column = window->first_column; column < window->end_column; column++) {
            int *diagonal = &balances[qs_diagonal(row, column)];
            int *antidiagonal = &balances[qs_antidiagonal(row, column)];
            const int worth = worth_of(window, pair, row, column), gap = *antidiagonal - *diagonal;
            const int given = (worth < 0 ? -1 : 1) * window->parts[worth < 0][row][column];
            const int wanted = parts[row][column] + (gap > 0 ? (gap + 1) / 2 : gap / 2);
            const int part = qs_greater(
                qs_lesser(worth, 0), qs_lesser(pass == 0 ? given : wanted, qs_greater(worth, 0)));
            *diagonal += part - parts[row][column];
            *antidiagonal += (pass == 0 ? worth : 0) - part + parts[row][column];
            parts[row][column] = part;
            assert_true((unsigned)(window->zero + *diagonal) <= QS_MAX_BYTE &&
                        (unsigned)(window->zero + *antidiagonal) <= QS_MAX_BYTE);
        }
    }
}

/* Also adds the pair to the sample. */
static int model_gain(const qs_window *window, qs_pair pair, int sweeps, qs_sample *sample)
{
    int balances[QS_SLANTS] = {0}, parts[QS_EXACT_MAX_N][QS_EXACT_MAX_N] = {{0}};
    for (int row = window->first_row; row < window->end_row; row++) {
        for (int column = window->first_column; column < window->end_column; column++) {
            const int diagonal = qs_diagonal(row, column), other = qs_antidiagonal(row, column);
            balances[diagonal] = window->offsets[diagonal];
            balances[other] = window->offsets[other];
        }
    }
    for (int pass = 0; pass <= sweeps; pass++) {
        model_pass(window, pair, pass, balances, parts);
    }
    for (int row = window->first_row; row < window->end_row; row++) {
        for (int column = window->first_column; column < window->end_column; column++) {
            const int worth = worth_of(window, pair, row, column);
            const int lean = (balances[qs_diagonal(row, column)] > 0) -
                             (balances[qs_antidiagonal(row, column)] > 0);
            int16_t *leaning = &sample->leaning[worth < 0][row][column];
            *leaning = (int16_t)(*leaning + (worth != 0 ? lean : 0));
        }
    }
    int gain = 0;
    for (int slant = 0; slant < QS_SLANTS; slant++) {
        gain += qs_greater(balances[slant], 0);
        sample->positive[slant] += balances[slant] > 0;
    }
    return gain;
}

/* Runs of members fill a slant with seats or candidates, which scattered ones seldom do. */
static uint64_t random_set(int first, int end, int size)
{
    uint64_t set = 0;
    const bool scattered = qs_random_int(&dice, 2);
    for (int at = 0; __builtin_popcountll(set) < size; at++) {
        set |= UINT64_C(1) << (first + (scattered ? qs_random_int(&dice, end - first) : at));
    }
    return set;
}

/* The worths and offsets go right up to the edge of the range. */
static qs_window random_case(qs_lane_pairs *pairs)
{
    const int n = QS_EXACT_MAX_N;
    const int height = qs_random_int(&dice, 4) ? qs_random_int(&dice, n + 1) : n,
              width = qs_random_int(&dice, 4) ? qs_random_int(&dice, n + 1) : n;
    qs_window window = {.first_row = qs_random_int(&dice, n + 1 - height)};
    window.first_column = qs_random_int(&dice, n + 1 - width);
    window.end_row = window.first_row + height;
    window.end_column = window.first_column + width;
    const int rows = qs_random_int(&dice, height + 1), columns = qs_random_int(&dice, width + 1);
    for (size_t lane = 0; lane < QS_LANES; lane++) {
        pairs->rows[lane] = random_set(window.first_row, window.end_row, rows);
        pairs->columns[lane] = random_set(window.first_column, window.end_column, columns);
    }
    const int seats = rows < columns ? rows : columns;
    const int candidates = height - rows < width - columns ? height - rows : width - columns;
    qs_worths *worths = &window.worths;
    worths->seat = seats < 2 ? QS_MAX_WORTH : 1 + qs_random_int(&dice, QS_MAX_WORTH / seats);
    worths->candidate =
        candidates < 2 ? QS_MAX_WORTH : 1 + qs_random_int(&dice, QS_MAX_WORTH / candidates);
    const int least = worths->candidate * candidates, most = QS_MAX_BYTE - worths->seat * seats;
    window.zero = qs_random_int(&dice, QS_MAX_BYTE + 1);
    for (int slant = 0; slant < QS_SLANTS; slant++) {
        const int starts[] = {least, most, least + qs_random_int(&dice, most - least + 1)};
        window.offsets[slant] = (int16_t)(starts[qs_random_int(&dice, 3)] - window.zero);
    }
    for (int square = 0; square < n * n; square++) {
        window.parts[0][square / n][square % n] = (uint8_t)qs_random_int(&dice, worths->seat + 1);
        window.parts[1][square / n][square % n] =
            (uint8_t)qs_random_int(&dice, worths->candidate + 1);
    }
    return window;
}

static void bounds_equal_the_model(void **state)
{
    (void)state;
    const qs_kernel *kernels[4];
    const size_t count = list_kernels(kernels);
    for (int trial = 0; trial < 200; trial++) {
        qs_lane_pairs pairs;
        const qs_window window = random_case(&pairs);
        const int sweeps = trial % 4;
        int16_t expected[QS_LANES], gains[QS_LANES];
        qs_sample expected_sample = {0};
        for (size_t lane = 0; lane < QS_LANES; lane++) {
            const qs_pair pair = {pairs.rows[lane], pairs.columns[lane]};
            expected[lane] =
                (int16_t)qs_lesser(model_gain(&window, pair, sweeps, &expected_sample), INT16_MAX);
        }
        for (size_t i = 0; i < count; i++) {
            kernels[i]->bound(&window, &pairs, sweeps, gains);
            assert_memory_equal(gains, expected, sizeof gains);
            qs_sample sample = {0};
            kernels[i]->sample(&window, &pairs, &sample);
            assert_true(sweeps > 0 || memcmp(&sample, &expected_sample, sizeof sample) == 0);
        }
    }
}

/* The zero is raised until the first pair's gain is within the range that the screen can tell. */
static void screens_equal_the_model(void **state)
{
    (void)state;
    enum { ROWS = 5 };
    const qs_kernel *kernels[4];
    const size_t count = list_kernels(kernels);
    int mixed = 0;
    for (int trial = 0; trial < 100; trial++) {
        qs_lane_pairs pairs;
        qs_window window = random_case(&pairs);
        qs_sample unused = {0};
        int floor = 0;
        while ((floor = model_gain(&window, (qs_pair){pairs.rows[0], pairs.columns[0]}, 0,
                                   &unused)) > QS_MAX_BYTE + 40) {
            window.zero++;
            for (int slant = 0; slant < QS_SLANTS; slant++) {
                window.offsets[slant]--;
            }
        }
        uint64_t expected[ROWS] = {0}, above[ROWS];
        for (int entry = 0; entry < ROWS * QS_LANES; entry++) {
            const qs_pair pair = {pairs.rows[entry / QS_LANES], pairs.columns[entry % QS_LANES]};
            const bool high = model_gain(&window, pair, 0, &unused) > qs_lesser(floor, QS_MAX_BYTE);
            expected[entry / QS_LANES] |= (uint64_t)high << entry % QS_LANES;
        }
        mixed += expected[1] != 0 && expected[1] != UINT64_MAX;
        for (size_t i = 0; i < count; i++) {
            kernels[i]->screen(&window, pairs.rows, ROWS, pairs.columns, floor, above);
            assert_memory_equal(above, expected, sizeof above);
        }
    }
    assert_true(mixed > 20);
}

static void scans_equal_plain_loops(void **state)
{
    (void)state;
    const qs_kernel *kernels[4];
    const size_t count = list_kernels(kernels);
    for (int trial = 0; trial < 300; trial++) {
        int16_t upper[LONGEST], lower[LONGEST];
        uint32_t expected[LONGEST], selected[LONGEST];
        const size_t length = 1 + (size_t)qs_random_int(&dice, trial % 2 ? LONGEST : 130);
        const int range = trial % 3 ? INT16_MAX / 2 + 1 : 4,
                  floor = qs_random_int(&dice, 2 * range - 1);
        size_t reaching = 0;
        int greatest = 0;
        for (size_t i = 0; i < LONGEST; i++) {
            upper[i] = (int16_t)(i < length ? qs_random_int(&dice, range) : upper[i - 1]);
            lower[i] = (int16_t)(i < length ? qs_random_int(&dice, range) : lower[i - 1]);
            greatest = upper[i] + lower[i] > greatest ? upper[i] + lower[i] : greatest;
            if (i < length && upper[i] + lower[i] >= floor) {
                expected[reaching++] = (uint32_t)i;
            }
        }
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(kernels[i]->peak(upper, lower, length), greatest);
            assert_int_equal(kernels[i]->select(upper, lower, length, (int16_t)floor, selected),
                             reaching);
            assert_memory_equal(selected, expected, reaching * sizeof *selected);
        }
    }
}

static void whole_runs_agree(void **state)
{
    (void)state;
    static const int questions[][3] = {
        {7, 7, 7}, {9, 14, 9}, {11, 11, 29}, {32, 1, 920}, {64, 1, 3890}};
    const qs_kernel *kernels[4];
    const size_t count = list_kernels(kernels);
    for (size_t asked = 0; asked < QS_LENGTH(questions); asked++) {
        const int n = questions[asked][0], k = questions[asked][1], target = questions[asked][2];
        exact_run first = exact_run_all(n, k, target, QS_MOST_ENTRIES, QS_MOST_SCANNED, kernels[0]);
        assert_true(first.boards.count > 0);
        for (size_t i = 1; i < count; i++) {
            exact_run other =
                exact_run_all(n, k, target, QS_MOST_ENTRIES, QS_MOST_SCANNED, kernels[i]);
            assert_memory_equal(&other.counts, &first.counts, sizeof first.counts);
            assert_int_equal(other.boards.count, first.boards.count);
            for (size_t board = 0; board < first.boards.count; board++) {
                assert_int_equal(
                    qs_board_compare(&other.boards.boards[board], &first.boards.boards[board]), 0);
            }
            qs_board_set_release(&other.boards);
        }
        qs_board_set_release(&first.boards);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_equal_the_model),
        cmocka_unit_test(screens_equal_the_model),
        cmocka_unit_test(scans_equal_plain_loops),
        cmocka_unit_test(whole_runs_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
