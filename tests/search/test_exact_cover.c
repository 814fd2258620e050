/* The exact search loses no set and no board. Targets under the optimum make for many boards, any
 * of which a faulty rule could drop. */
#include "tests/support/test.h"

#include "search/exact/cubes.h"
#include "tests/support/exact.h"

static qs_error error;

static void mark_band(const qs_band *band, int n, int size, int images, uint8_t *seen)
{
    const qs_side *before = &band->sides[0], *after = &band->sides[1];
    for (size_t second = 0; second < after->count; second++) {
        assert_int_equal(after->sets[second] & ((UINT64_C(1) << band->cut) - 1), 0);
        for (size_t first = 0; first < before->count; first++) {
            const uint64_t set = before->sets[first] | after->sets[second];
            if (before->sets[first] >> band->cut != 0 || __builtin_popcountll(set) != size) {
                test_fail("the set %#llx is in the wrong band", (unsigned long long)set);
            }
            seen[set]++;
            if (images == 2) {
                seen[qs_mirrored(set, n)]++;
            }
        }
    }
}

static void bands_hold_each_set_once(void **state)
{
    (void)state;
    static const size_t lengths[] = {1, 7, QS_MAX_SIDE};
    int moved_cuts = 0;
    for (int n = 1; n <= 21; n++) {
        for (size_t length = n <= 14 ? 0 : 1; length < QS_LENGTH(lengths); length++) {
            qs_bands bands;
            assert_ok(qs_bands_make(&bands, n, lengths[length], &error));
            uint8_t *seen = qs_alloc((size_t)1 << n, 1, &error);
            assert_ok(seen != NULL);
            static uint64_t sets[2][QS_MAX_SIDE];
            for (int size = 0; size <= n; size++) {
                for (size_t number = 0; number < qs_bands_count(&bands, size); number++) {
                    qs_band band = {.sides = {{0, sets[0]}, {0, sets[1]}}};
                    mark_band(&band, n, size, qs_bands_spread(&bands, size, number, &band), seen);
                    moved_cuts += band.cut != n / 2;
                }
            }
            for (size_t set = 0; set < (size_t)1 << n; set++) {
                assert_int_equal(seen[set], 1);
            }
            free(seen);
            free(bands.records);
        }
    }
    assert_true(moved_cuts > 0);
}

enum { MOST_SQUARES = QS_EXACT_MAX_N * QS_EXACT_MAX_N, MOST_WORDS = (MOST_SQUARES + 63) / 64 };

typedef struct {
    int squares;
    int target;
    uint64_t attacked[MOST_SQUARES][MOST_WORDS]; /* By a queen on each square. */
} brute_force;

/* The squares `before` and `added` are attacked already. */
static uint64_t count_boards(const brute_force *task, int from, int queens, const uint64_t *before,
                             const uint64_t *added)
{
    uint64_t attacked[MOST_WORDS];
    int free = task->squares;
    for (int word = 0; 64 * word < task->squares; word++) {
        attacked[word] = before[word] | added[word];
        free -= __builtin_popcountll(attacked[word]);
    }
    if (free < task->target || queens == 0) {
        return free >= task->target;
    }
    uint64_t count = 0;
    for (int square = from; square + queens <= task->squares; square++) {
        count += count_boards(task, square + 1, queens - 1, attacked, task->attacked[square]);
    }
    return count;
}

/* The search's boards are validated and distinct, so equal totals mean equal sets. Returns the
 * total. */
static uint64_t expect_brute_force(int n, int k, int target, size_t most_entries)
{
    static brute_force task;
    task.squares = n * n;
    task.target = target;
    memset(task.attacked, 0, (size_t)task.squares * sizeof task.attacked[0]);
    for (int queen = 0; queen < n * n; queen++) {
        for (int square = 0; square < n * n; square++) {
            const int down = abs(queen / n - square / n), across = abs(queen % n - square % n);
            const uint64_t hit = down == 0 || across == 0 || down == across;
            task.attacked[queen][square / 64] |= hit << square % 64;
        }
    }
    static const uint64_t none[MOST_WORDS];
    const uint64_t expected = count_boards(&task, 0, k, none, none);
    exact_run run = exact_run_all(n, k, target, most_entries, QS_MOST_SCANNED, qs_kernel_best());
    if (run.boards.total != expected) {
        test_fail("N = %d, K = %d, target %d: %d boards, not %d", n, k, target,
                  (int)run.boards.total, (int)expected);
    }
    qs_board_set_release(&run.boards);
    return expected;
}

static void every_question_to_four(void **state)
{
    (void)state;
    for (int n = 1; n <= 4; n++) {
        for (int k = 0; k <= n * n; k++) {
            for (int target = 0; target <= n * n + 1; target++) {
                expect_brute_force(n, k, target, target % 2 ? 4 : QS_MOST_ENTRIES);
            }
        }
    }
}

static void many_boards_to_eight(void **state)
{
    (void)state;
    static const int questions[][3] = {
        {5, 4, 0}, {5, 5, 1},  {5, 8, 1},  {5, 12, 1}, {5, 23, 0}, {6, 3, 0},  {6, 6, 3},
        {6, 9, 3}, {6, 12, 2}, {7, 3, 12}, {7, 5, 8},  {7, 7, 5},  {7, 11, 5}, {7, 16, 4},
        {8, 1, 0}, {8, 2, 20}, {8, 4, 15}, {8, 6, 11}, {8, 8, 9},  {8, 11, 7}, {8, 15, 6}};
    for (size_t i = 0; i < QS_LENGTH(questions); i++) {
        const int n = questions[i][0], k = questions[i][1], target = questions[i][2];
        const uint64_t total = expect_brute_force(
            n, k, target, (size_t[]){QS_MOST_ENTRIES, 30, EXACT_BY_BANDS}[i % 3]);
        if (target > 1) {
            exact_run searched = exact_run_all(n, k, target, i % 2 ? 12 : QS_MOST_ENTRIES,
                                               1 + i % 4, qs_kernel_best());
            assert_int_equal(searched.boards.total, total);
            qs_board_set_release(&searched.boards);
        }
    }
}

/* Here the sets need more than 32 bits, and the slants of one direction more than 64. */
static void few_queens_on_the_largest_boards(void **state)
{
    (void)state;
    static const int questions[][3] = {{33, 1, 0},    {40, 1, 0},    {33, 2, 920},
                                       {39, 2, 1320}, {40, 2, 1395}, {33, 3, 895},
                                       {63, 1, 0},    {64, 1, 0},    {64, 2, 3780}};
    for (size_t i = 0; i < QS_LENGTH(questions); i++) {
        const int n = questions[i][0], k = questions[i][1], target = questions[i][2];
        assert_true(expect_brute_force(n, k, target, QS_MOST_ENTRIES) > 50);
    }
}

/* Other boxes have other cuts and offsets, so they err differently if they err at all. */
static void boards_do_not_depend_on_the_boxes(void **state)
{
    (void)state;
    static const int questions[][3] = {{13, 13, 43}, {14, 14, 53}, {15, 15, 63}};
    for (size_t i = 0; i < QS_LENGTH(questions); i++) {
        const int n = questions[i][0], k = questions[i][1], target = questions[i][2];
        exact_run large =
            exact_run_all(n, k, target, QS_MOST_ENTRIES, QS_MOST_SCANNED, qs_kernel_best());
        exact_run small = exact_run_all(n, k, target, i % 2 ? EXACT_BY_BANDS : 1000,
                                        QS_MOST_SCANNED, qs_kernel_best());
        exact_run searched =
            exact_run_all(n, k, target, i % 2 ? 2000 : QS_MOST_ENTRIES, 300, qs_kernel_best());
        assert_true(large.boards.count > 20 && large.counts.pruned > large.counts.visited);
        assert_int_equal(large.boards.count, small.boards.count);
        assert_int_equal(large.boards.total, small.boards.total);
        assert_int_equal(large.boards.total, searched.boards.total);
        qs_board_set_release(&large.boards);
        qs_board_set_release(&small.boards);
        qs_board_set_release(&searched.boards);
    }
}

/* The one shape has C(64, 32)^2 pairs. A target that no pair reaches leaves nothing to do but
 * count. */
static void counts_pass_64_bits(void **state)
{
    (void)state;
    qs_exact_plan *plan = qs_exact_plan_make(64, 1024, 1024, QS_BY_CLASSES, &error);
    assert_ok(plan != NULL);
    assert_int_equal(plan->shape_count, 1);
    qs_search search = {.shape = plan->shapes[0].shape};
    search.shape.target++;
    for (size_t cube = 0; cube < plan->cube_count; cube++) {
        assert_ok(qs_exact_plan_search(plan, cube, &search, &error));
    }
    const qs_pair_count sets = UINT64_C(1832624140942590534);
    assert_true(search.counts.pruned + search.counts.skipped == sets * sets);
    qs_exact_plan_free(plan);
}

static bool note_board(void *context, const qs_board *board, int free, qs_error *unused)
{
    (void)board, (void)free, (void)unused;
    *(bool *)context = true;
    return true;
}

static bool has_armies(int n, int k, qs_dealing dealing)
{
    bool found = false;
    qs_exact_plan *plan = qs_exact_plan_make(n, k, k, dealing, &error);
    assert_ok(plan != NULL);
    qs_search search = {.ceiling = k - 1,
                        .kernel = qs_kernel_best(),
                        .visit = note_board,
                        .context = &found,
                        .most_entries = QS_MOST_ENTRIES,
                        .most_scanned = QS_MOST_SCANNED};
    for (size_t cube = 0; !found && cube < plan->cube_count; cube++) {
        search.shape = qs_exact_plan_shape(plan, cube)->shape;
        assert_ok(qs_exact_plan_search(plan, cube, &search, &error));
    }
    qs_exact_plan_free(plan);
    return found;
}

/* The tests above show that dealing by classes finds what brute force does. */
static void swapping_colours_loses_no_armies(void **state)
{
    (void)state;
    for (int n = 1; n <= 7; n++) {
        for (int k = 1; k <= n * n; k++) {
            assert_int_equal(has_armies(n, k, QS_BY_CLASSES_OF_ARMIES),
                             has_armies(n, k, QS_BY_CLASSES));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_hold_each_set_once),
        cmocka_unit_test(every_question_to_four),
        cmocka_unit_test(many_boards_to_eight),
        cmocka_unit_test(few_queens_on_the_largest_boards),
        cmocka_unit_test(boards_do_not_depend_on_the_boxes),
        cmocka_unit_test(counts_pass_64_bits),
        cmocka_unit_test(swapping_colours_loses_no_armies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
