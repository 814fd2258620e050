#include "count/count.h"
#include "count/symmetry.h"
#include "tests/support/test.h"

/* OEIS A000170 and A002562, from n = 1. */
static const int64_t totals[] = {1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712};
static const int64_t basics[] = {1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233};

static void assert_published_counts(qs_count_request request)
{
    for (request.n = 1; request.n <= 13; request.n++) {
        qs_count_result result;
        qs_error error;
        assert_ok(qs_count(&request, &result, &error));
        assert_true(result.complete);
        assert_int_equal(result.total, totals[request.n - 1]);
        assert_int_equal(result.basic, basics[request.n - 1]);
    }
}

static void best_kernel_gives_the_published_counts(void **state)
{
    (void)state;
    assert_published_counts((qs_count_request){.jobs = 3});
}

static void portable_kernel_gives_the_published_counts(void **state)
{
    (void)state;
    assert_published_counts((qs_count_request){.portable = true});
}

static void turns_fix_the_known_solutions(void **state)
{
    (void)state;
    /* n, then the solutions that a half turn and a quarter turn fix. */
    static const int rows[][3] = {{1, 1, 1}, {4, 2, 2}, {5, 2, 2},  {6, 4, 0},
                                  {7, 8, 0}, {8, 4, 0}, {12, 80, 8}};
    for (size_t i = 0; i < QS_LENGTH(rows); i++) {
        qs_fixed fixed = {-1, -1};
        qs_error error;
        assert_ok(qs_count_fixed(rows[i][0], NULL, &fixed, &error));
        assert_int_equal(fixed.by_half_turn, rows[i][1]);
        assert_int_equal(fixed.by_quarter_turn, rows[i][2]);
    }
}

static void the_widest_board_keeps_its_edges_apart(void **state)
{
    (void)state;
    const qs_frame frame = {.top = 31, .bottom = 1, .left = 2, .right = 0};
    qs_empty_rows rows;
    qs_frame_empty_rows(&frame, QS_MAX_COUNT_N, &rows);
    assert_int_equal(rows.count, 29);
    assert_int_equal(rows.gap[1], 2);
    /* In the second row, the queens attack the two columns at each edge. */
    assert_int_equal(rows.allowed[0], 0x3ffffffc);
}

typedef struct {
    size_t calls;
    size_t parts;
    qs_stop stop;
    size_t stop_after;
} watcher;

static void watch(void *context, int n, size_t done, size_t parts)
{
    watcher *seen = context;
    assert_int_equal(n, 10);
    assert_int_equal(done, ++seen->calls);
    seen->parts = parts;
    if (done == seen->stop_after) {
        seen->stop.cancelled = true;
    }
}

static void progress_reaches_the_end(void **state)
{
    (void)state;
    watcher seen = {0};
    const qs_count_request request = {.n = 10, .progress = watch, .context = &seen};
    qs_count_result result;
    qs_error error;
    assert_ok(qs_count(&request, &result, &error));
    assert_true(seen.parts > 100);
    assert_int_equal(seen.calls, seen.parts);
}

static void a_stop_leaves_only_the_placements(void **state)
{
    (void)state;
    watcher seen = {.stop_after = 5};
    const qs_count_request request = {
        .n = 10, .stop = &seen.stop, .progress = watch, .context = &seen};
    qs_count_result result;
    qs_error error;
    assert_fails(qs_count(&request, &result, &error), QS_NO_ANSWER, "");
    assert_false(result.complete);
    assert_string_equal(result.placements, "17310309456440");
}

static void sizes_out_of_range_are_refused(void **state)
{
    (void)state;
    qs_count_result result;
    qs_error error;
    assert_fails(qs_count(&(qs_count_request){.n = 0}, &result, &error), QS_BAD_INPUT, "from");
    assert_fails(qs_count(&(qs_count_request){.n = QS_MAX_COUNT_N + 1}, &result, &error),
                 QS_BAD_INPUT, "from");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(best_kernel_gives_the_published_counts),
        cmocka_unit_test(portable_kernel_gives_the_published_counts),
        cmocka_unit_test(turns_fix_the_known_solutions),
        cmocka_unit_test(the_widest_board_keeps_its_edges_apart),
        cmocka_unit_test(progress_reaches_the_end),
        cmocka_unit_test(a_stop_leaves_only_the_placements),
        cmocka_unit_test(sizes_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
