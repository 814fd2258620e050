/* The search engine's accounts and limits, and its audit. */
#include "tests/support/test.h"

#include "base/digest.h"
#include "search/exact/cubes.h"
#include "search/exact/draw.h"
#include "tests/prove/engine.h"
#include "tests/support/exact.h"

#include <inttypes.h>

static const qs_engine *const engine = &qs_search_engine;
static qs_error error;

typedef struct {
    qs_split split;
    qs_record *records;
} finished_run;

static finished_run refute(int n, int k, int planned, int target)
{
    finished_run run = {.split = split_of(engine, n, k, planned)};
    assert_ok(engine->open(&run.split, &error));
    run.records = qs_alloc(run.split.cube_count, sizeof *run.records, &error);
    assert_ok(run.records != NULL);
    for (size_t cube = 0; cube < run.split.cube_count; cube++) {
        qs_cube_result result = {0};
        const qs_cube_job job = job_of(cube, target, false);
        assert_ok(engine->run(&run.split, &job, &result, &error));
        assert_false(result.improved);
        run.records[cube] = result.record;
    }
    return run;
}

static void expect_pairs(finished_run *run, const char *pairs)
{
    json_t *summary = engine->sum_up(&run->split, run->records, &error);
    assert_ok(summary != NULL);
    assert_string_equal(json_string_value(json_object_get(summary, "pairs")), pairs);
    json_decref(summary);
    for (size_t cube = 0; cube < run->split.cube_count; cube++) {
        qs_record_release(&run->records[cube]);
    }
    free(run->records);
    engine->close(&run->split);
}

static void a_wrong_count_is_an_error(void **state)
{
    (void)state;
    finished_run run = refute(8, 8, 12, 12);
    for (size_t cube = 0; cube < run.split.cube_count; cube++) {
        json_t *details = run.records[cube].details;
        const json_int_t pruned = json_integer_value(json_object_get(details, "pruned"));
        json_t *wrong[] = {json_integer(pruned + 1), json_integer(pruned - 1),
                           json_integer(INT64_MAX), json_string("0")};
        for (size_t i = 0; i < QS_LENGTH(wrong); i++) {
            json_object_set_new(details, "pruned", wrong[i]);
            assert_fails(engine->sum_up(&run.split, run.records, &error), QS_INVALID,
                         "do not add up");
        }
        json_object_set_new(details, "pruned", json_integer(pruned));
        run.records[cube].details = NULL;
        assert_fails(engine->sum_up(&run.split, run.records, &error), QS_INVALID, "do not add up");
        run.records[cube].details = details;
    }
    /* The shapes are 3x3, 2x4, 3x4, 2x5, 4x4, 3x5, 2x6 and 4x5. */
    expect_pairs(&run, "23324");
}

/* A target past every shape prunes each box at once, which leaves only the sums to check. */
static void accounts_are_exact_at_the_largest_sizes(void **state)
{
    (void)state;
    finished_run run = refute(32, 32, 486, 1025);
    expect_pairs(&run, "7636020915720048");
    run = refute(31, 31, 448, 1025);
    expect_pairs(&run, "3819469242912471");
    run = refute(40, 30, 980, 1601);
    expect_pairs(&run, "70221079822360779");
}

/* Stored runs name their cubes by recipe, so the division must never change under one name. */
static void the_bands_stay_fixed(void **state)
{
    (void)state;
    static uint64_t sets[2][QS_MAX_SIDE];
    qs_output *text = qs_output_memory(&error);
    assert_ok(text != NULL);
    for (int n = 1; n <= 40; n++) {
        qs_exact_plan *plan = qs_exact_plan_make(n, n, n * n / 3, QS_BY_BANDS, &error);
        assert_ok(plan != NULL);
        for (size_t i = 0; i < plan->shape_count; i++) {
            const qs_planned_shape *planned = &plan->shapes[i];
            qs_printf(text, "%dx%d %zu\n", planned->shape.rows, planned->shape.columns,
                      planned->cubes);
        }
        for (size_t number = 0; number < qs_bands_count(&plan->bands, n / 3); number++) {
            qs_band band = {.sides = {{0, sets[0]}, {0, sets[1]}}};
            qs_bands_spread(&plan->bands, n / 3, number, &band);
            for (const qs_side *side = band.sides; side < band.sides + 2; side++) {
                qs_printf(text, "%" PRIx64 " %" PRIx64 "\n", side->sets[0],
                          side->sets[side->count - 1]);
            }
        }
        qs_exact_plan_free(plan);
    }
    size_t size = 0;
    const char *bytes = qs_output_bytes(text, &size);
    const qs_digest digest = qs_digest_bytes(bytes, size);
    assert_string_equal(digest.hex,
                        "3b5a761ca48d04971a1b96833b6d194e43f92e0652c2a96b666fcd4b2eaceda0");
    qs_output_discard(text);
}

static void the_classes_stay_fixed(void **state)
{
    (void)state;
    assert_string_equal(engine->recipe, "boxes-2");
    qs_output *text = qs_output_memory(&error);
    assert_ok(text != NULL);
    for (int n = 1; n <= 40; n++) {
        qs_exact_plan *plan =
            n % 3 ? qs_exact_plan_make(n, n, n * n / 3, QS_BY_CLASSES, &error)
                  : qs_exact_plan_make(n, n * n / 7, n * n / 7, QS_BY_CLASSES_OF_ARMIES, &error);
        assert_ok(plan != NULL);
        for (size_t cube = 0; cube < plan->cube_count; cube += 7) {
            qs_set_class classes[2];
            qs_exact_plan_classes(plan, cube, classes);
            for (const qs_set_class *sets = classes; sets < classes + 2; sets++) {
                qs_printf(text, "%d %d %d\n", sets->size, sets->near, sets->middle);
            }
        }
        qs_exact_plan_free(plan);
    }
    size_t size = 0;
    const char *bytes = qs_output_bytes(text, &size);
    const qs_digest digest = qs_digest_bytes(bytes, size);
    assert_string_equal(digest.hex,
                        "787594106bdea2147767c80b3dee0e9c8b7ed548716082b5355d74c206ac312f");
    qs_output_discard(text);
}

static void expect_refusal(int n, int k, int target, const char *words)
{
    qs_split split = split_of(engine, n, k, target);
    assert_fails(engine->open(&split, &error), QS_BAD_INPUT, words);
}

static void questions_past_the_limits_are_refused(void **state)
{
    (void)state;
    expect_refusal(4, 17, 0, "17 queens");
    qs_split widest = split_of(engine, 32, 32, 0);
    assert_ok(engine->open(&widest, &error));
    assert_in_range(widest.cube_count, 1000, 20000);
    engine->close(&widest);
}

/* No pair has the 1,025 candidates that the job asks for, so each cube only counts its pairs. */
static void the_accounts_hold_more_than_64_bits(void **state)
{
    (void)state;
    qs_split split = split_of(engine, 64, 1024, 1024);
    assert_ok(engine->open(&split, &error));
    qs_record *records = qs_alloc(split.cube_count, sizeof *records, &error);
    assert_ok(records != NULL);
    for (size_t cube = 0; cube < split.cube_count; cube++) {
        qs_cube_result result = {0};
        assert_ok(
            engine->run(&split, &(qs_cube_job){.cube = cube, .target = 1025}, &result, &error));
        records[cube] = result.record;
    }
    json_t *totals = engine->sum_up(&split, records, &error);
    assert_ok(totals != NULL);
    /* C(64, 32)^2 */
    assert_string_equal(json_string_value(json_object_get(totals, "pairs")),
                        "3358511241965567934376258434786405156");
    json_decref(totals);
    const char *const wrong[] = {"", "1", "1e30", "340282366920938463463374607431768211456"};
    for (size_t at = 0; at < QS_LENGTH(wrong); at++) {
        json_object_set_new(records[0].details, "pruned", json_string(wrong[at]));
        assert_fails(engine->sum_up(&split, records, &error), QS_INVALID, "do not add up");
    }
    for (size_t cube = 0; cube < split.cube_count; cube++) {
        json_decref(records[cube].details);
        json_decref(records[cube].solver);
    }
    free(records);
    engine->close(&split);
}

static void the_audit_catches_a_wrong_search(void **state)
{
    (void)state;
    exact_run run = exact_run_all(8, 8, 11, QS_MOST_ENTRIES, QS_MOST_SCANNED, qs_kernel_best());
    const qs_prove_request request = {.audit = 60, .seed = 1, .place.jobs = 2};
    const qs_outcome honest = {
        .best = {run.boards.boards[0], 11}, .all = true, .optima = run.boards};
    json_t *report = qs_audit_search(&request, &honest, &error);
    assert_ok(report != NULL);
    assert_int_equal(json_integer_value(json_object_get(report, "refuted")), 60);
    assert_int_equal(json_integer_value(json_object_get(report, "controls")), 7);
    assert_true(json_integer_value(json_object_get(report, "near_misses")) > 0);
    json_decref(report);

    qs_outcome lost_boards = honest, too_low = honest, too_high = honest;
    lost_boards.optima.count = 1;
    assert_fails(qs_audit_search(&request, &lost_boards, &error), QS_INVALID, "can leave 11");
    too_low.best.value = 10;
    too_low.all = false;
    assert_fails(qs_audit_search(&request, &too_low, &error), QS_INVALID, "can leave 11");
    too_high.best.value = 12;
    assert_fails(qs_audit_search(&request, &too_high, &error), QS_INVALID, "cannot leave 12");
    qs_board_set_release(&run.boards);
}

static void the_draw_favours_near_misses(void **state)
{
    (void)state;
    size_t count = 0;
    qs_drawn_pair *drawn = qs_draw_pairs(
        &(qs_draw_request){.n = 13, .k = 13, .target = 48, .count = 200}, &count, &error);
    assert_ok(drawn != NULL);
    assert_int_equal(count, 200);
    for (size_t i = 1; i < count; i++) {
        assert_true(drawn[i].lead <= drawn[i - 1].lead);
        assert_memory_not_equal(&drawn[i].pair, &drawn[i - 1].pair, sizeof drawn[i].pair);
    }
    assert_true(drawn[count / 2 - 1].lead > -5 && drawn[count - 1].lead < -10);
    free(drawn);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_count_is_an_error),
        cmocka_unit_test(accounts_are_exact_at_the_largest_sizes),
        cmocka_unit_test(the_bands_stay_fixed),
        cmocka_unit_test(the_classes_stay_fixed),
        cmocka_unit_test(questions_past_the_limits_are_refused),
        cmocka_unit_test(the_accounts_hold_more_than_64_bits),
        cmocka_unit_test(the_audit_catches_a_wrong_search),
        cmocka_unit_test(the_draw_favours_near_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
