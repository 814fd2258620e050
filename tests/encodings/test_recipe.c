/* Brute-force checks of each trusted part of the recipe, and the checksums that freeze it. */
#include "tests/support/test.h"

#include "base/digest.h"
#include "base/output.h"
#include "base/random.h"
#include "board/symmetry.h"
#include "encodings/recipes/levels_1.h"

enum { MOST_VARIABLES = 40000 };

static qs_error error;

static qs_levels1_split *open_split(int n, int k, int target)
{
    return qs_levels1_split_make(n, k, target, &error);
}

/* Decides a formula whose inputs are all given. An auxiliary variable occurs positively only as a
 * clause's last literal, and before any clause reads it, so one pass finds the least model. */
typedef struct {
    bool value[MOST_VARIABLES];
    int inputs;
    int ignored; /* Clauses at the start to pass over. */
    bool satisfied;
} evaluation;

static evaluation current;

static bool evaluate(void *context, const int *literals, size_t count, qs_error *unused)
{
    (void)context;
    (void)unused;
    bool holds = current.ignored-- > 0;
    for (size_t i = 0; i < count; i++) {
        assert_in_range(abs(literals[i]), 1, MOST_VARIABLES - 1);
        holds = holds || current.value[abs(literals[i])] == (literals[i] > 0);
    }
    if (!holds && literals[count - 1] > current.inputs) {
        current.value[literals[count - 1]] = true;
    } else if (!holds) {
        current.satisfied = false;
    }
    return true;
}

static qs_sink evaluator(int inputs)
{
    memset(current.value + inputs + 1, 0, (size_t)(MOST_VARIABLES - inputs - 1));
    current.inputs = inputs;
    current.ignored = 0;
    current.satisfied = true;
    return (qs_sink){.backend.clause = evaluate};
}

/* Gives the variables from `first` on the word's digits, the highest first. */
static void assign_word(int first, int n, uint32_t word)
{
    for (int i = 0; i < n; i++) {
        current.value[first + i] = (word >> (n - 1 - i) & 1U) != 0;
    }
}

static uint32_t reversed(uint32_t word, int n)
{
    uint32_t image = 0;
    for (int i = 0; i < n; i++) {
        image |= (word >> i & 1U) << (n - 1 - i);
    }
    return image;
}

static void sums_agree_with_counting(void **state)
{
    (void)state;
    for (int n = 1; n <= 7; n++) {
        qs_levels1_number terms[7];
        for (int i = 0; i < n; i++) {
            terms[i] = (qs_levels1_number){i + 1, 1};
        }
        for (uint32_t word = 0; word < 1U << n; word++) {
            const int ones = __builtin_popcount(word);
            assign_word(1, n, word);
            for (int cap = 0; cap <= n + 1; cap++) {
                qs_sink sink = evaluator(n);
                qs_sink_variables(&sink, (size_t)n);
                const qs_levels1_number sum = qs_levels1_sum(&sink, terms, n, cap);
                assert_int_equal(current.satisfied, ones <= cap);
                for (int i = 1; ones <= cap && i <= sum.length; i++) {
                    assert_int_equal(current.value[sum.first + i - 1], ones >= i);
                }
                current.satisfied = true;
                qs_levels1_limit(&sink, terms, n, cap);
                assert_int_equal(current.satisfied, ones <= cap);
            }
        }
    }
}

static void mirror_order_agrees_with_comparing(void **state)
{
    (void)state;
    for (int n = 1; n <= 10; n++) {
        for (uint32_t word = 0; word < 1U << n; word++) {
            assign_word(1, n, word);
            qs_sink sink = evaluator(n);
            qs_levels1_mirror_order(&sink, qs_sink_variables(&sink, (size_t)n), n);
            assert_int_equal(current.satisfied, word <= reversed(word, n));
        }
    }
}

static bool admits(const qs_levels1_cube *cube, int target, int ignored)
{
    qs_sink sink = evaluator(cube->n * cube->n + 5 * cube->n - 2);
    current.ignored = ignored;
    qs_levels1_cube_formula(&sink, cube, target);
    assert_ok(qs_sink_ok(&sink, &error));
    return current.satisfied;
}

/* Gives the squares and lines the values that docs/recipe.md defines, and returns the cube. */
static qs_levels1_cube assign_board(const qs_board *board, int *free_squares)
{
    const int n = board->n;
    qs_levels1_cube cube = {.n = n, .k = (int)board->count};
    memset(current.value, 0, (size_t)(n + 5) * (size_t)n);
    bool *lines = current.value + (ptrdiff_t)n * n;
    for (size_t i = 0; i < board->count; i++) {
        const qs_square queen = board->queens[i];
        cube.row_set |= 1U << (n - queen.row);
        cube.columns += !lines[queen.column];
        current.value[qs_levels1_square(n, queen.row, queen.column)] = true;
        lines[queen.column] = true;
        lines[2 * n + queen.row - queen.column] = true;
        lines[3 * n - 2 + queen.row + queen.column] = true;
    }
    cube.rows = __builtin_popcount(cube.row_set);
    qs_attacks attacks = {0};
    assert_ok(qs_attacks_find(&attacks, board, &error));
    *free_squares = 0;
    for (int square = 0; square < n * n; square++) {
        if (qs_attacks_free(&attacks, square / n + 1, square % n + 1)) {
            current.value[square + 1] = true;
            ++*free_squares;
        }
    }
    qs_attacks_release(&attacks);
    return cube;
}

static bool is_planned(const qs_levels1_cube *cube, int target)
{
    qs_levels1_split *split = open_split(cube->n, cube->k, target);
    assert_ok(split != NULL);
    bool found = false;
    for (size_t i = 0; i < split->cube_count; i++) {
        found = found || (split->row_sets[i] == cube->row_set &&
                          qs_levels1_split_cube(split, i).columns == cube->columns);
    }
    free(split);
    return found;
}

/* At the board's own count, the tightest target, one image must be in a cube and satisfy its
 * formula. At one more, no image may. Plans for large boards are too long to search. */
static void check_class(const qs_board *board)
{
    qs_board image = {0};
    bool kept = false;
    for (int symmetry = 0; symmetry < QS_SYMMETRIES && !kept; symmetry++) {
        assert_ok(qs_board_image(&image, board, symmetry, &error));
        int free_squares = 0;
        const qs_levels1_cube cube = assign_board(&image, &free_squares);
        const bool planned = cube.n <= 10 ? is_planned(&cube, free_squares)
                                          : cube.rows <= cube.columns &&
                                                cube.row_set <= reversed(cube.row_set, cube.n);
        kept = planned && admits(&cube, free_squares, 0);
        assert_false(kept && admits(&cube, free_squares + 1, 0));
    }
    qs_board_release(&image);
    assert_true(kept);
}

static void check_extensions(qs_board *board, int from, size_t most)
{
    qs_board canonical = {0};
    assert_ok(qs_board_canonical(&canonical, board, NULL, &error));
    if (qs_board_compare(&canonical, board) == 0) {
        check_class(board);
    }
    qs_board_release(&canonical);
    for (int square = from; board->count < most && square < board->n * board->n; square++) {
        assert_ok(qs_board_add(board, square / board->n + 1, square % board->n + 1, &error));
        check_extensions(board, square + 1, most);
        board->count--;
    }
}

static void every_class_is_kept(void **state)
{
    (void)state;
    const size_t most_queens[] = {0, 1, 4, 9, 16, 5, 3};
    for (int n = 1; n <= 6; n++) {
        qs_board board = {.n = n};
        check_extensions(&board, 0, most_queens[n]);
        qs_board_release(&board);
    }
}

static uint64_t sparse_bits(qs_random *random)
{
    const uint64_t half = qs_random_next(random);
    return half & qs_random_next(random);
}

/* Queens on a few rows and columns leave many squares free, as the boards that matter do. */
static void random_classes_are_kept_on_large_boards(void **state)
{
    (void)state;
    qs_random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        const int n = trial % 10 == 0 ? 23 + trial / 30 : 7 + trial % 9;
        const uint64_t rows = sparse_bits(&random);
        const uint64_t columns = sparse_bits(&random);
        qs_board board = {.n = n};
        for (int square = 0; square < n * n; square++) {
            if ((rows >> (square / n) & columns >> (square % n) & 1U) != 0 &&
                qs_random_next(&random) % 4 != 0) {
                assert_ok(qs_board_add(&board, square / n + 1, square % n + 1, &error));
            }
        }
        check_class(&board);
        qs_board_release(&board);
    }
}

/* Makes the pattern's bits the values of the squares that the rows and columns allow to be true. */
static void check_counts(qs_levels1_cube cube, uint32_t columns, uint32_t pattern)
{
    const int n = cube.n;
    int target = 0;
    assign_word(n * n + 1, n, columns);
    for (int square = 0; square < n * n; square++) {
        const bool queen_row = qs_levels1_has_row(&cube, square / n + 1);
        const bool allowed = queen_row == current.value[n * n + 1 + square % n];
        current.value[square + 1] = allowed && (pattern & 1U) != 0;
        *(queen_row ? &cube.k : &target) += current.value[square + 1];
        pattern >>= allowed;
    }
    const int ties = 3 * n * n;
    assert_true(admits(&cube, target, ties));
    assert_false(admits(&cube, target + 1, ties));
    cube.k++;
    assert_false(admits(&cube, target, ties));
}

/* Without the clauses that tie squares to lines, every pattern of squares can occur. */
static void levels_and_their_caps_agree_with_counting(void **state)
{
    (void)state;
    const qs_levels1_cube cube = {.n = 5, .rows = 2, .columns = 3, .row_set = 0x0A};
    const uint32_t column_sets[] = {0x07, 0x0D, 0x15};
    for (size_t i = 0; i < QS_LENGTH(column_sets); i++) {
        for (uint32_t pattern = 0; pattern < 1U << 12; pattern++) {
            check_counts(cube, column_sets[i], pattern);
        }
    }
}

static bool print_clause(void *output, const int *literals, size_t count, qs_error *unused)
{
    (void)unused;
    for (size_t i = 0; i < count; i++) {
        qs_printf(output, "%d ", literals[i]);
    }
    qs_write_text(output, "0\n");
    return true;
}

/* Of every name and cover, and of every `step`th cube's formula. */
static void assert_digest(int n, int k, int target, size_t step, const char *expected)
{
    qs_levels1_split *split = open_split(n, k, target);
    qs_output *output = qs_output_memory(&error);
    assert_ok(output != NULL && split != NULL);
    const qs_sink empty = {.backend.clause = print_clause, .context = output};
    for (size_t i = 0; i < split->shape_count; i++) {
        qs_sink sink = empty;
        qs_levels1_cover_formula(&sink, split, &split->shapes[i]);
    }
    for (size_t i = 0; i < split->cube_count; i++) {
        const qs_levels1_cube cube = qs_levels1_split_cube(split, i);
        char name[QS_RECIPE_NAME_SIZE];
        qs_levels1_cube_name(split, i, name);
        qs_printf(output, "%s\n", name);
        qs_sink sink = empty;
        if (i % step == 0) {
            qs_levels1_cube_formula(&sink, &cube, target + (int)(i % 3));
        }
    }
    size_t size = 0;
    const char *text = qs_output_bytes(output, &size);
    const qs_digest digest = qs_digest_bytes(text, size);
    qs_output_discard(output);
    free(split);
    assert_string_equal(digest.hex, expected);
}

/* A failure here means that stored certificates no longer verify. Add a recipe instead. */
static void the_recipe_is_frozen(void **state)
{
    (void)state;
    assert_digest(3, 0, 9, 1, "dd05a207b8be6d57099c63df5f5150356bfaf5b8147ecfa7fb4d85eb749da73c");
    assert_digest(4, 7, 0, 1, "a810383a60aaafd8a0b8536a99698387accbbf26df45ba7d105c714684b21c62");
    assert_digest(8, 8, 12, 1, "6a4654cceb521ee68e909e108d8d601d0da27bf76f6a6cc72318e5f8abf58e0e");
    assert_digest(13, 13, 48, 97,
                  "44970f68ea93a8aeb9bb9d20d41d99b753d3613a9ef9b7d9130dee16392b0eae");
    assert_digest(32, 2, 840, 53,
                  "404b2b61ebac618d485171d8b376e3770c5c8459d66c61c6cae888c8d4c8f854");
}

static void a_plan_past_the_limit_is_refused(void **state)
{
    (void)state;
    assert_fails(open_split(32, 32, 486), QS_BAD_INPUT, "--engine search");
    assert_fails(open_split(33, 1, 0), QS_BAD_INPUT, "no plan");
    qs_levels1_split *split = open_split(32, 1024, 0);
    assert_ok(split != NULL);
    assert_int_equal(split->cube_count, 1);
    assert_int_equal(split->row_sets[0], UINT32_MAX);
    free(split);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_agree_with_counting),
        cmocka_unit_test(mirror_order_agrees_with_comparing),
        cmocka_unit_test(every_class_is_kept),
        cmocka_unit_test(random_classes_are_kept_on_large_boards),
        cmocka_unit_test(levels_and_their_caps_agree_with_counting),
        cmocka_unit_test(the_recipe_is_frozen),
        cmocka_unit_test(a_plan_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
