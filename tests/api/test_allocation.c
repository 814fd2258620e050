#include "board/read.h"
#include "board/write.h"
#include "count/count.h"
#include "encodings/constraint.h"
#include "find/find.h"
#include "formula/decode.h"
#include "formula/solve.h"
#include "prove/prove.h"
#include "tests/support/allocation.h"

#include <queensat/queensat.h>

static bool use_the_public_interface(size_t solver, qs_error *error)
{
    qs_board board = {0};
    bool satisfiable = false;
    qs_formula *formula = qs_formula_queens(4, NULL, error);
    const bool ok =
        formula != NULL && qs_formula_add_clause(formula, (int[]){3}, 1, error) &&
        qs_formula_add_cardinality(formula, (int[]){1, 3, 5, 7}, 4, 2, 2, "totalizer", error) &&
        qs_formula_write(formula, "public.cnf", error) &&
        qs_formula_solve(formula, qs_solver_name(solver), 0, &satisfiable, error) &&
        qs_formula_board(formula, &board, error);
    assert_true(!ok || (board.count == 4 && board.queens[0].column == 3));
    qs_board_release(&board);
    qs_formula_free(formula);
    return ok;
}

/* Only one allocation fails, so the second try of each call must succeed. */
#define TWICE(call) assert_true((call) || (call))

static bool try_again(size_t solver, qs_error *error)
{
    qs_formula *formula = NULL;
    TWICE((formula = qs_formula_new(3, error)) != NULL);
    const int squares[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    TWICE(qs_formula_add_cardinality(formula, squares, 9, 4, 4, "totalizer", error));
    bool satisfiable = false;
    TWICE(qs_formula_solve(formula, qs_solver_name(solver), 0, &satisfiable, error));
    int queens = 0;
    for (size_t i = 0; i < QS_LENGTH(squares); i++) {
        queens += qs_formula_value(formula, squares[i]);
    }
    assert_int_equal(queens, 4);
    qs_formula_free(formula);
    return true;
}

static void the_public_interface(void **state)
{
    (void)state;
    for (size_t solver = 0; qs_solver_name(solver) != NULL; solver++) {
        fail_each_allocation(use_the_public_interface, solver);
        fail_each_allocation(try_again, solver);
    }
}

static bool count_clauses(qs_problem *problem, qs_setting setting, size_t choice, qs_error *error)
{
    problem->settings.chosen[setting] = qs_setting_choice(setting, choice);
    problem->settings.shuffle = choice == 0;
    qs_sink sink = {0};
    qs_problem_build(problem, &sink);
    return qs_sink_ok(&sink, error);
}

static bool encode_queens(size_t amo, qs_error *error)
{
    return count_clauses(&(qs_problem){.kind = &qs_queens_problem, .n = 7}, QS_SET_AMO, amo, error);
}

static bool encode_nondom(size_t card, qs_error *error)
{
    qs_problem problem = {.kind = &qs_nondom_problem, .n = 4, .k = 3, .free = 2};
    problem.settings.chosen[QS_SET_SYMMETRY] = qs_setting_choice(QS_SET_SYMMETRY, 1);
    problem.settings.chosen[QS_SET_MODEL] = qs_kind_choice(problem.kind, QS_SET_MODEL, card % 2);
    problem.settings.chosen[QS_SET_ORDER] = qs_setting_choice(QS_SET_ORDER, card % 3);
    return count_clauses(&problem, QS_SET_CARD, card, error);
}

static void every_encoding(void **state)
{
    (void)state;
    for (size_t i = 0; qs_encoding_at(QS_AMO, i) != NULL; i++) {
        fail_each_allocation(encode_queens, i);
    }
    for (size_t i = 0; qs_encoding_at(QS_CARD, i) != NULL; i++) {
        fail_each_allocation(encode_nondom, i);
    }
}

static bool solve_and_verify(size_t solver, qs_error *error)
{
    qs_formula *formula = qs_formula_queens(3, NULL, error);
    bool ok = formula != NULL && qs_formula_write(formula, "three.cnf.gz", error);
    qs_formula_free(formula);
    const qs_method method = {.settings = {.kind = (qs_solver_kind)solver,
                                           .lrat = qs_solver_writes_lrat((qs_solver_kind)solver),
                                           .proof = ok ? qs_output_open("proof", error) : NULL}};
    if (method.settings.proof == NULL) {
        return false;
    }
    qs_solution solution;
    ok = qs_solve(&(qs_solve_request){.problem = &(qs_problem){.kind = &qs_queens_problem, .n = 3},
                                      .method = method},
                  &solution, error);
    assert_int_equal(solution.decision.checked, ok);
    return qs_output_finish(method.settings.proof, ok, error) &&
           qs_verify(&(qs_verify_request){.path = "three.cnf.gz", .proof = "proof"},
                     &(qs_verification){0}, error);
}

static bool solve_outside(size_t variant, qs_error *error)
{
    (void)variant;
    qs_problem problem = {.kind = &qs_queens_problem, .n = 4};
    const qs_method method = {.external = "sh -c 'echo SAT >$0; echo 2 8 9 15 0 >>$0' {result}"};
    qs_solution solution = {0};
    const bool ok =
        qs_settings_choose(&problem.settings, QS_SET_AMO, "pairwise", error) &&
        qs_solve(&(qs_solve_request){.problem = &problem, .method = method}, &solution, error);
    assert_int_equal(solution.decision.verdict, ok ? QS_SATISFIABLE : QS_UNKNOWN);
    qs_board_release(&solution.board);
    return ok;
}

static bool enumerate(size_t solver, qs_error *error)
{
    const qs_solve_request request = {.problem = &(qs_problem){.kind = &qs_queens_problem, .n = 4},
                                      .method.settings.kind = (qs_solver_kind)solver,
                                      .all = true,
                                      .max_boards = 2};
    qs_solution solution;
    const bool ok = qs_solve(&request, &solution, error);
    assert_true(!ok || solution.boards.total == 2);
    qs_solution_release(&solution);
    return ok;
}

static bool decode(size_t variant, qs_error *error)
{
    (void)variant;
    qs_formula *formula = qs_formula_queens(4, (const char *[]){"amo=pairwise", NULL}, error);
    qs_output *answer = formula != NULL && qs_formula_write(formula, "four.cnf", error)
                            ? qs_output_open("answer", error)
                            : NULL;
    qs_formula_free(formula);
    if (answer == NULL) {
        return false;
    }
    qs_write_text(answer, "s SATISFIABLE\nv 2 8 9 15 0\n");
    qs_decoded decoded = {0};
    const bool ok =
        qs_output_finish(answer, true, error) &&
        qs_decode(&(qs_decode_request){.formula_path = "four.cnf", .answer_path = "answer"},
                  &decoded, error);
    assert_true(!ok || decoded.solution.board.count == 4);
    qs_decoded_release(&decoded);
    return ok;
}

static void solving_and_decoding(void **state)
{
    (void)state;
    for (size_t solver = 0; qs_solver_name(solver) != NULL; solver++) {
        fail_each_allocation(solve_and_verify, solver);
        fail_each_allocation(enumerate, solver);
    }
    fail_each_allocation(solve_outside, 0);
    fail_each_allocation(decode, 0);
}

static bool write_and_read_a_board(size_t form, qs_error *error)
{
    qs_board board = {0};
    qs_board copy = {0};
    qs_output *output = qs_construct(8, &board, error) ? qs_output_open("board", error) : NULL;
    if (output != NULL) {
        qs_board_write(output, &board, (qs_form)form);
    }
    const bool ok = output != NULL && qs_output_finish(output, true, error) &&
                    qs_board_load("board", NULL, &copy, error);
    assert_true(!ok || qs_board_compare(&board, &copy) == 0);
    qs_board_release(&board);
    qs_board_release(&copy);
    return ok;
}

static bool find_and_count(size_t variant, qs_error *error)
{
    (void)variant;
    qs_found found;
    if (!qs_find(&(qs_find_request){.n = 4, .k = 4}, &found, error)) {
        return false;
    }
    assert_int_equal(found.free, 1);
    qs_board_release(&found.board);
    qs_count_result result;
    const bool ok = qs_count(&(qs_count_request){.n = 8}, &result, error);
    assert_true(!ok || result.total == 92);
    return ok;
}

static void boards_and_searches(void **state)
{
    (void)state;
    for (size_t form = QS_FORM_GRID; form < QS_FORMS; form++) {
        fail_each_allocation(write_and_read_a_board, form);
    }
    fail_each_allocation(find_and_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_public_interface),
        cmocka_unit_test(every_encoding),
        cmocka_unit_test(solving_and_decoding),
        cmocka_unit_test(boards_and_searches),
    };
    return cmocka_run_group_tests(tests, enter_scratch, remove_scratch);
}
