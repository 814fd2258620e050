/* The search's audit, with each of its allocations failing in turn. */
#include "prove/engines/engine.h"
#include "tests/support/allocation.h"

static bool audit_one_queen(size_t listed, qs_error *error)
{
    const qs_board corner = {.n = 3, .count = 1, .queens = &(qs_square){1, 1}};
    const qs_board edge = {.n = 3, .count = 1, .queens = &(qs_square){1, 2}};
    const qs_outcome outcome = {.best = {corner, 2},
                                .all = listed,
                                .optima = {.boards = (qs_board[]){corner, edge}, .count = 2}};
    json_t *report =
        qs_audit_search(&(qs_prove_request){.audit = 1, .place.jobs = 1}, &outcome, error);
    assert_true(report == NULL || json_integer_value(json_object_get(report, "refuted")) == 1);
    json_decref(report);
    return report != NULL;
}

static void audits(void **state)
{
    (void)state;
    fail_each_allocation_with_json(audit_one_queen, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(audits)};
    return cmocka_run_group_tests(tests, enter_scratch, remove_scratch);
}
