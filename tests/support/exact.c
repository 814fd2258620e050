#include "tests/support/exact.h"

#include "tests/support/test.h"

#include "search/exact/cubes.h"

bool exact_collect(void *context, const qs_board *board, int free, qs_error *error)
{
    int64_t counted = 0;
    assert_true(qs_validate_nondom(board, (int64_t)board->count, 0, &counted, error));
    assert_int_equal(counted, free);
    return qs_board_set_add(context, board, error);
}

exact_run exact_run_all(int n, int k, int target, size_t most_entries, size_t most_scanned,
                        const qs_kernel *kernel)
{
    qs_error error;
    exact_run run = {.boards.by_class = true};
    qs_exact_plan *plan = qs_exact_plan_make(
        n, k, target, most_entries == EXACT_BY_BANDS ? QS_BY_BANDS : QS_BY_CLASSES, &error);
    assert_ok(plan != NULL);
    qs_search search = {.ceiling = n * n,
                        .kernel = kernel,
                        .visit = exact_collect,
                        .context = &run.boards,
                        .most_entries =
                            most_entries == EXACT_BY_BANDS ? QS_MOST_ENTRIES : most_entries,
                        .most_scanned = most_scanned};
    for (size_t cube = 0; cube < plan->cube_count; cube++) {
        search.shape = qs_exact_plan_shape(plan, cube)->shape;
        assert_ok(qs_exact_plan_search(plan, cube, &search, &error));
    }
    qs_exact_plan_free(plan);
    qs_board_set_sort(&run.boards);
    run.counts = search.counts;
    return run;
}
