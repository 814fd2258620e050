#include "base/path.h"
#include "base/version.h"
#include "formula/decode.h"
#include "tests/support/test.h"

#include <limits.h>
#include <queensat/queensat.h>

static qs_error error;

static bool solves(qs_formula *formula, const char *solver)
{
    bool satisfiable = false;
    assert_ok(qs_formula_solve(formula, solver, 0, &satisfiable, &error));
    return satisfiable;
}

/* Counts the models by their squares, changing the solver every third time. */
static int count_boards(qs_formula *formula, int n)
{
    int count = 0;
    for (; solves(formula, count / 3 % 2 == 0 ? NULL : "picosat"); count++) {
        int clause[64];
        for (int v = 1; v <= n * n; v++) {
            assert_int_not_equal(qs_formula_value(formula, v), qs_formula_value(formula, -v));
            clause[v - 1] = qs_formula_value(formula, v) ? -v : v;
        }
        assert_ok(qs_formula_add_clause(formula, clause, (size_t)n * (size_t)n, &error));
    }
    qs_formula_free(formula);
    return count;
}

static void built_in_formulas_have_the_published_boards(void **state)
{
    (void)state;
    assert_string_equal(qs_version(), QS_VERSION);
    assert_int_equal(count_boards(qs_formula_queens(7, NULL, &error), 7), 40);
    const char *const settings[] = {"card=seqcounter", "card-free=adder", "model=pairs", NULL};
    assert_int_equal(count_boards(qs_formula_nondom(5, 5, 3, settings, &error), 5), 8);
    assert_int_equal(count_boards(qs_formula_nondom(5, 5, 4, NULL, &error), 5), 0);
}

static void added_clauses_shape_the_board(void **state)
{
    (void)state;
    qs_formula *formula = qs_formula_queens(4, NULL, &error);
    qs_board board = {0};
    assert_fails(qs_formula_board(formula, &board, &error), QS_BAD_INPUT, "no assignment");
    const int queen = qs_formula_square(formula, 1, 3);
    assert_ok(qs_formula_add_clause(formula, &queen, 1, &error));
    assert_true(solves(formula, NULL));
    assert_false(qs_formula_value(formula, -qs_formula_add_variable(formula, &error)));
    assert_ok(qs_formula_board(formula, &board, &error));
    const qs_square expected[] = {{1, 3}, {2, 1}, {3, 4}, {4, 2}};
    assert_int_equal(board.count, 4);
    assert_memory_equal(board.queens, expected, sizeof expected);

    assert_ok(qs_formula_add_clause(formula, NULL, 0, &error));
    assert_false(solves(formula, NULL));
    assert_false(qs_formula_value(formula, queen));
    assert_fails(qs_formula_board(formula, &board, &error), QS_BAD_INPUT, "no assignment");
    qs_board_release(&board);
    qs_formula_free(formula);
}

static void cardinality_constraints_count(void **state)
{
    (void)state;
    const int squares[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    qs_formula *formula = qs_formula_new(3, &error);
    assert_ok(qs_formula_add_cardinality(formula, squares, 9, 2, 3, "seqcounter", &error));
    assert_ok(qs_formula_add_cardinality(formula, squares, 8, 0, 1, "bitwise", &error));
    assert_int_equal(count_boards(formula, 3), 8);
}

static void bad_arguments_change_nothing(void **state)
{
    (void)state;
    assert_fails(qs_formula_new(0, &error), QS_BAD_INPUT, "from 1 to 10000");
    assert_fails(qs_formula_queens(INT_MAX, NULL, &error), QS_BAD_INPUT, "");
    assert_fails(qs_formula_nondom(4, 4, -1, NULL, &error), QS_BAD_INPUT, "not '-1'");
    assert_fails(qs_formula_queens(4, (const char *[]){"amo", NULL}, &error), QS_BAD_INPUT,
                 "--amo needs a value");
    assert_fails(qs_formula_queens(4, (const char *[]){"amo=best", NULL}, &error), QS_BAD_INPUT,
                 "pairwise");

    qs_formula *formula = qs_formula_new(2, &error);
    assert_int_equal(qs_formula_square(formula, 2, 1), 3);
    assert_int_equal(qs_formula_square(formula, 1, 3), 0);
    const int bad[] = {0, 5, -5, INT_MIN};
    for (size_t i = 0; i < QS_LENGTH(bad); i++) {
        const int literals[] = {1, 2, bad[i]};
        assert_fails(qs_formula_add_clause(formula, literals, 3, &error), QS_BAD_INPUT, "1 to 4");
        assert_fails(qs_formula_add_cardinality(formula, literals, 3, 0, 1, "ladder", &error),
                     QS_BAD_INPUT, "1 to 4");
        assert_false(qs_formula_value(formula, bad[i]));
    }
    const int all[] = {1, 2, 3, 4};
    assert_fails(qs_formula_add_cardinality(formula, all, 4, 1, 2, "ladder", &error), QS_BAD_INPUT,
                 "");
    assert_fails(qs_formula_add_cardinality(formula, all, 4, 1, 2, NULL, &error), QS_BAD_INPUT,
                 "not an encoding");
    bool satisfiable = false;
    assert_fails(qs_formula_solve(formula, "kissat", 0, &satisfiable, &error), QS_BAD_INPUT,
                 "cadical or picosat");
    assert_fails(qs_formula_solve(formula, NULL, -1, &satisfiable, &error), QS_BAD_INPUT, "-1");
    assert_int_equal(qs_formula_variables(formula), 4);
    assert_int_equal(qs_formula_clauses(formula), 0);
    qs_formula_free(formula);
}

static void solving_goes_on_after_a_time_limit(void **state)
{
    (void)state;
    const double limits[] = {1e-9, 0.1};
    for (size_t i = 0; i < QS_LENGTH(limits); i++) {
        qs_formula *formula = qs_formula_nondom(14, 14, 57, NULL, &error);
        bool satisfiable = false;
        assert_fails(qs_formula_solve(formula, NULL, limits[i], &satisfiable, &error), QS_NO_ANSWER,
                     "time limit");
        for (int square = 1; square <= 14; square++) {
            assert_ok(qs_formula_add_clause(formula, &square, 1, &error));
        }
        assert_false(solves(formula, NULL));
        qs_formula_free(formula);
    }
}

static void a_written_formula_decodes(void **state)
{
    (void)state;
    char *folder = qs_scratch_make(&error);
    char *formula_path = qs_format(&error, "%s/f.cnf.gz", folder);
    char *answer_path = qs_format(&error, "%s/answer", folder);
    qs_formula *formula = qs_formula_nondom(5, 5, 3, NULL, &error);
    const int own = qs_formula_add_variable(formula, &error);
    assert_ok(qs_formula_add_clause(formula, &own, 1, &error));
    assert_ok(qs_formula_write(formula, formula_path, &error));
    assert_true(solves(formula, NULL));

    qs_output *answer = qs_output_open(answer_path, &error);
    qs_write_text(answer, "SAT\n");
    for (int v = 1; v <= qs_formula_variables(formula); v++) {
        qs_printf(answer, "%d ", qs_formula_value(formula, v) ? v : -v);
    }
    assert_ok(qs_output_finish(answer, true, &error));
    qs_decoded decoded;
    assert_ok(
        qs_decode(&(qs_decode_request){.formula_path = formula_path, .answer_path = answer_path},
                  &decoded, &error));
    assert_int_equal(decoded.solution.free, 3);
    qs_decoded_release(&decoded);
    qs_formula_free(formula);
    free(formula_path);
    free(answer_path);
    qs_scratch_remove(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_formulas_have_the_published_boards),
        cmocka_unit_test(added_clauses_shape_the_board),
        cmocka_unit_test(cardinality_constraints_count),
        cmocka_unit_test(bad_arguments_change_nothing),
        cmocka_unit_test(solving_goes_on_after_a_time_limit),
        cmocka_unit_test(a_written_formula_decodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
