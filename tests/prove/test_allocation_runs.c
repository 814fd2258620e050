/* Allocation failures in proving and verifying. */
#include "base/path.h"
#include "prove/prove.h"
#include "tests/support/allocation.h"

enum { SEARCH = 1, ALL = 2, IN_FOLDER = 4 };

/* One queen on 3 x 3, from the centre, which leaves nothing free, so that a cube improves on it. */
static bool prove_in(const char *folder, size_t variant, qs_error *error)
{
    const qs_board start = {.n = 3, .count = 1, .queens = &(qs_square){2, 2}};
    const qs_prove_request request = {.problem = qs_problem_kind_for(QS_MOST_FREE),
                                      .n = 3,
                                      .k = 1,
                                      .engine = qs_engine_name(variant & SEARCH),
                                      .all = (variant & ALL) != 0,
                                      .max_boards = 100,
                                      .start = &start,
                                      .place = {.folder = folder, .shard = {1, 1}, .jobs = 1}};
    qs_outcome outcome = {0};
    const bool ok = qs_prove(&request, &outcome, error);
    assert_true(!ok || outcome.concluded);
    assert_true(!outcome.concluded || outcome.best.value == 2);
    assert_true(!ok || !request.all || outcome.optima.total == 8);
    qs_outcome_release(&outcome);
    return ok;
}

static bool prove(size_t variant, qs_error *error)
{
    if ((variant & IN_FOLDER) == 0) {
        return prove_in(NULL, variant, error);
    }
    char *folder = qs_scratch_make(error);
    const bool ok = folder != NULL && prove_in(folder, variant, error);
    qs_scratch_remove(folder);
    return ok;
}

static void proving(void **state)
{
    (void)state;
    for (size_t engine = 0; engine <= SEARCH; engine++) {
        fail_each_allocation_with_json(prove, engine);
        fail_each_allocation(prove, engine | ALL | IN_FOLDER);
    }
}

static bool verify(size_t variant, qs_error *error)
{
    (void)variant;
    const qs_verify_request request = {.path = "run", .place = {.shard = {1, 1}, .jobs = 1}};
    qs_verification result = {0};
    const bool ok = qs_verify(&request, &result, error);
    assert_int_equal(result.whole, ok ? QS_HOLDS : QS_UNDECIDED);
    assert_true(!ok || (result.outcome.concluded && result.outcome.best.value == 2));
    qs_outcome_release(&result.outcome);
    return ok;
}

static void verifying(void **state)
{
    (void)state;
    qs_error error;
    assert_ok(prove_in("run", ALL, &error));
    fail_each_allocation(verify, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proving),
        cmocka_unit_test(verifying),
    };
    return cmocka_run_group_tests(tests, enter_scratch, remove_scratch);
}
