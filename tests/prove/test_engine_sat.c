/* The SAT engine against brute force, and on stored proofs that do not fit. */
#include "tests/support/test.h"

#include "base/path.h"
#include "encodings/recipes/levels_1.h"
#include "prove/engines/sat.h"
#include "prove/plan.h"
#include "tests/prove/engine.h"

static const qs_engine *const engine = &qs_sat_engine;
static qs_error error;

typedef struct {
    int most_free;
    uint64_t boards;
} optimum;

/* Tries every way to extend the board, and notes the optimum for each number of queens. */
static void brute_force(qs_board *board, int from, size_t most, optimum *optima)
{
    int64_t free_squares = 0;
    assert_ok(qs_validate_nondom(board, (int64_t)board->count, 0, &free_squares, &error));
    optimum *best = &optima[board->count];
    if (free_squares > best->most_free) {
        *best = (optimum){(int)free_squares, 0};
    }
    best->boards += free_squares == best->most_free;
    for (int square = from; board->count < most && square < board->n * board->n; square++) {
        assert_ok(qs_board_add(board, square / board->n + 1, square % board->n + 1, &error));
        brute_force(board, square + 1, most, optima);
        board->count--;
    }
}

static qs_split open_engine(int n, int k, int target)
{
    qs_split split = split_of(engine, n, k, target);
    assert_ok(engine->open(&split, &error));
    return split;
}

/* Starts from a target of 0, which is poorer than any board, and raises it as `prove` does. */
static optimum climb(int n, int k, bool list)
{
    const qs_split plan = open_engine(n, k, 0);
    const size_t cubes = plan.cube_count;
    qs_board_set boards = {.by_class = true};
    qs_cube_job job = job_of(0, 0, list);
    while (job.cube < cubes) {
        qs_cube_result result = {.record.boards.by_class = true};
        assert_ok(engine->run(&plan, &job, &result, &error));
        for (size_t i = 0; i < result.record.boards.count; i++) {
            assert_ok(qs_board_set_add(&boards, &result.record.boards.boards[i], &error));
        }
        if (result.improved) {
            int64_t reached = 0;
            assert_ok(qs_validate_nondom(&result.better, k, job.target + list, &reached, &error));
            job.target = (int)reached + !list;
            qs_board_set_release(&boards);
        }
        job.cube += !result.improved;
        qs_cube_result_release(&result);
    }
    const optimum found = {job.target - !list, boards.total};
    qs_board_set_release(&boards);
    engine->close(&plan);
    return found;
}

static void values_and_counts_agree_with_brute_force(void **state)
{
    (void)state;
    const int most_queens[] = {0, 1, 4, 9, 16, 6, 4};
    for (int n = 1; n <= 6; n++) {
        optimum optima[17] = {{0}};
        qs_board board = {.n = n};
        brute_force(&board, 0, (size_t)most_queens[n], optima);
        qs_board_release(&board);
        for (int k = 0; k <= most_queens[n]; k++) {
            assert_int_equal(climb(n, k, false).most_free, optima[k].most_free);
            const optimum listed = climb(n, k, true);
            assert_int_equal(listed.most_free, optima[k].most_free);
            assert_int_equal(listed.boards, optima[k].boards);
        }
    }
}

/* K queens can leave M squares free exactly when M queens can leave K. */
static void queens_and_free_squares_can_swap(void **state)
{
    (void)state;
    enum { N = 5, SQUARES = N * N };
    int most_free[SQUARES + 1];
    for (int k = 0; k <= SQUARES; k++) {
        most_free[k] = climb(N, k, false).most_free;
    }
    for (int k = 0; k <= SQUARES; k++) {
        for (int m = 0; m <= SQUARES; m++) {
            assert_int_equal(most_free[k] >= m, most_free[m] >= k);
        }
    }
}

static void a_listing_stops_at_its_limit(void **state)
{
    (void)state;
    const qs_split plan = open_engine(6, 24, 0);
    const size_t cubes = plan.cube_count;
    qs_cube_job job = job_of(cubes - 1, 0, true);
    job.request = &(qs_prove_request){.max_boards = 50};
    qs_cube_result result = {.record.boards.by_class = true};
    assert_fails(engine->run(&plan, &job, &result, &error), QS_NO_ANSWER, "more than 50 boards");
    qs_cube_result_release(&result);
    engine->close(&plan);
}

/* U(6) = 5, so some cube is satisfiable at 5, and no proof may pass for it there. */
static void a_stored_proof_is_tied_to_its_formula(void **state)
{
    (void)state;
    const qs_split plan = open_engine(6, 6, 5);
    const size_t cubes = plan.cube_count;
    char *folder = qs_scratch_make(&error);
    size_t satisfiable = 0;
    for (size_t cube = 0; cube < cubes; cube++) {
        qs_cube_result refuted = {0};
        qs_cube_result lower = {0};
        qs_cube_job job = job_of(cube, 5, false);
        assert_ok(engine->run(&plan, &job, &lower, &error));
        if (lower.improved) {
            job.target = 6;
            job.keeps_proof = true;
            assert_ok(engine->run(&plan, &job, &refuted, &error));
            size_t size = 0;
            const char *bytes = qs_output_bytes(refuted.proof, &size);
            refuted.record.proof.path = qs_format(&error, "%s/proof%s", folder, refuted.extension);
            assert_ok(qs_save_bytes(bytes, size, &error, "%s", refuted.record.proof.path));
            const qs_checking how = {0};
            refuted.record.witness.value = 5;
            assert_ok(engine->check_cube(&plan, cube, &refuted.record, &how, &error));
            refuted.record.witness.value = 4;
            assert_fails(engine->check_cube(&plan, cube, &refuted.record, &how, &error), QS_INVALID,
                         "proof");
            satisfiable++;
        }
        qs_cube_result_release(&refuted);
        qs_cube_result_release(&lower);
    }
    assert_true(satisfiable > 0);
    qs_scratch_remove(folder);
    engine->close(&plan);
}

static void the_cover_needs_every_cube(void **state)
{
    (void)state;
    const qs_split plan = open_engine(6, 6, 6);
    const size_t cubes = plan.cube_count;
    qs_levels1_split *split = plan.state;
    qs_record *records = qs_alloc(cubes, sizeof *records, &error);
    assert_ok(engine->check_cover(&plan, records, &(qs_checking){0}, &error));
    for (size_t cube = 0; cube < cubes; cube++) {
        const uint32_t kept = split->row_sets[cube];
        split->row_sets[cube] = 0;
        assert_fails(engine->check_cover(&plan, records, &(qs_checking){0}, &error), QS_INVALID,
                     "has no cube");
        split->row_sets[cube] = kept;
    }
    free(records);
    engine->close(&plan);
}

static void branching_refutes_a_cover_only_if_it_has_every_cube(void **state)
{
    (void)state;
    const qs_split plan = open_engine(7, 7, 8);
    const size_t cubes = plan.cube_count;
    qs_levels1_split *split = plan.state;
    const qs_record first = {.proof.extension = QS_LRAT_EXTENSION};
    char *folder = qs_scratch_make(&error);
    const qs_checking how = {.export_folder = folder};
    assert_ok(engine->check_cover(&plan, &first, &how, &error));
    for (size_t cube = 0; cube < cubes; cube += 7) {
        const uint32_t kept = split->row_sets[cube];
        split->row_sets[cube] = 0;
        assert_fails(engine->check_cover(&plan, &first, &how, &error), QS_INVALID, "has no cube");
        split->row_sets[cube] = kept;
    }
    qs_scratch_remove(folder);
    engine->close(&plan);
}

static void an_unknown_recipe_is_refused(void **state)
{
    (void)state;
    assert_string_equal(engine->recipe, "levels-1");
    json_t *document =
        json_pack("{ss ss si si sb si si s[]}", "engine", "sat", "recipe", "levels-0", "n", 6, "k",
                  0, "all", false, "target", 37, "cubes", 0, "queens");
    qs_plan plan = {0};
    assert_fails(qs_plan_from_json(&plan, document, &error), QS_BAD_INPUT, "levels-0");
    json_decref(document);
    qs_plan_release(&plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_counts_agree_with_brute_force),
        cmocka_unit_test(queens_and_free_squares_can_swap),
        cmocka_unit_test(a_listing_stops_at_its_limit),
        cmocka_unit_test(a_stored_proof_is_tied_to_its_formula),
        cmocka_unit_test(the_cover_needs_every_cube),
        cmocka_unit_test(branching_refutes_a_cover_only_if_it_has_every_cube),
        cmocka_unit_test(an_unknown_recipe_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
