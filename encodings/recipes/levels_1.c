#include "encodings/recipes/levels_1.h"

#include "base/memory.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

static uint64_t binomial(int n, int k)
{
    uint64_t product = 1;
    for (int i = 1; i <= k; i++) {
        product = product * (uint64_t)(n - k + i) / (uint64_t)i;
    }
    return product;
}

/* Reflection pairs the sets off, except for those that are their own mirror image. */
static uint64_t count_row_sets(int n, int rows)
{
    const uint64_t symmetric = n % 2 == 0 && rows % 2 == 1 ? 0 : binomial(n / 2, rows / 2);
    return (binomial(n, rows) + symmetric) / 2;
}

static uint64_t mirror_image(uint64_t set, int n)
{
    uint64_t image = 0;
    for (int i = 0; i < n; i++) {
        image = image << 1 | (set >> i & 1U);
    }
    return image;
}

/* The next larger number with as many ones, by Gosper's method. */
static uint64_t next_set(uint64_t set)
{
    assert(set != 0);
    const uint64_t carried = set + (set & (~set + 1));
    return carried | (set ^ carried) >> (__builtin_ctzll(set) + 2);
}

/* The list is not taken on trust: the cover formula shows that it is complete. */
static void list_row_sets(qs_levels1_split *split, const qs_levels1_shape *shape)
{
    uint64_t set = (UINT64_C(1) << shape->rows) - 1;
    split->row_sets[shape->first_cube] = (uint32_t)set;
    for (size_t i = 1; i < shape->cube_count; i++) {
        do {
            set = next_set(set);
        } while (set > mirror_image(set, split->n));
        split->row_sets[shape->first_cube + i] = (uint32_t)set;
    }
}

/* Every column in use holds a queen, the queens stand where the rows and columns in use cross, and
 * the free squares lie where the others do. Transposing a board makes rows <= columns. */
static bool shape_is_possible(int n, int k, int target, int rows, int columns)
{
    return columns <= k && k <= rows * columns && (n - rows) * (n - columns) >= target;
}

static bool list_shapes(qs_levels1_split *split, int n, int k, int target, qs_error *error)
{
    *split = (qs_levels1_split){.n = n, .k = k};
    if (n < 1 || n > QS_RECIPE_MAX_N || k < 0 || k > n * n || target < 0) {
        return qs_fail(error, QS_BAD_INPUT, "there is no plan for N = %d, K = %d and %d free", n, k,
                       target);
    }
    uint64_t total = 0;
    for (int rows = 0; rows <= n; rows++) {
        for (int columns = rows; columns <= n; columns++) {
            if (shape_is_possible(n, k, target, rows, columns)) {
                const uint64_t count = count_row_sets(n, rows);
                split->shapes[split->shape_count++] =
                    (qs_levels1_shape){rows, columns, (size_t)total, (size_t)count};
                total += count;
            }
        }
    }
    if (total > QS_RECIPE_MAX_CUBES) {
        return qs_fail(error, QS_BAD_INPUT,
                       "a proof by SAT for N = %d, K = %d needs %" PRIu64
                       " cubes, and the limit is %d; use --engine search",
                       n, k, total, QS_RECIPE_MAX_CUBES);
    }
    split->cube_count = (size_t)total;
    return true;
}

/* Too many cubes are refused before any is made. */
qs_levels1_split *qs_levels1_split_make(int n, int k, int target, qs_error *error)
{
    qs_levels1_split head;
    qs_levels1_split *split =
        list_shapes(&head, n, k, target, error)
            ? qs_alloc(1, sizeof head + head.cube_count * sizeof(uint32_t), error)
            : NULL;
    if (split != NULL) {
        *split = head;
        for (size_t i = 0; i < split->shape_count; i++) {
            list_row_sets(split, &split->shapes[i]);
        }
    }
    return split;
}

qs_levels1_cube qs_levels1_split_cube(const qs_levels1_split *split, size_t index)
{
    assert(index < split->cube_count);
    const qs_levels1_shape *shape = split->shapes;
    while (index >= shape->first_cube + shape->cube_count) {
        shape++;
    }
    return (qs_levels1_cube){split->n, split->k, shape->rows, shape->columns,
                             split->row_sets[index]};
}

void qs_levels1_cube_name(const qs_levels1_split *split, size_t index,
                          char name[QS_RECIPE_NAME_SIZE])
{
    const qs_levels1_cube cube = qs_levels1_split_cube(split, index);
    int length = snprintf(name, QS_RECIPE_NAME_SIZE, "r%dc%d-", cube.rows, cube.columns);
    for (int row = 1; row <= cube.n; row++) {
        name[length++] = qs_levels1_has_row(&cube, row) ? '1' : '0';
    }
    name[length] = '\0';
}

/* Sends the clause of those of the three literals that are not 0. */
static void clause_of(qs_sink *sink, int a, int b, int c)
{
    const int given[] = {a, b, c};
    int literals[3];
    size_t count = 0;
    for (size_t i = 0; i < 3; i++) {
        if (given[i] != 0) {
            literals[count++] = given[i];
        }
    }
    qs_sink_clause(sink, literals, count);
}

/* Every number is at least 0, so digit 0 needs no literal. */
static int digit(qs_levels1_number number, int i)
{
    return i == 0 ? 0 : number.first + i - 1;
}

static qs_levels1_number add_up(qs_sink *sink, const qs_levels1_number *terms, int count, int cap,
                                bool digits)
{
    assert(count >= 1 && cap >= 0);
    if (count == 1) {
        if (terms->length <= cap) {
            return *terms;
        }
        QS_CLAUSE(sink, -digit(*terms, cap + 1));
        return (qs_levels1_number){terms->first, cap};
    }
    const int half = count / 2;
    const qs_levels1_number left = add_up(sink, terms, half, cap, true);
    const qs_levels1_number right = add_up(sink, terms + half, count - half, cap, true);
    qs_levels1_number sum = {0, 0};
    if (digits) {
        sum.length = left.length + right.length < cap ? left.length + right.length : cap;
        sum.first = qs_sink_variables(sink, (size_t)sum.length);
    }
    for (int i = 0; i <= left.length; i++) {
        for (int j = 0; j <= right.length; j++) {
            if (i + j == cap + 1) {
                clause_of(sink, -digit(left, i), -digit(right, j), 0);
            } else if (i + j >= 1 && i + j <= sum.length) {
                clause_of(sink, -digit(left, i), -digit(right, j), digit(sum, i + j));
            }
        }
    }
    return sum;
}

qs_levels1_number qs_levels1_sum(qs_sink *sink, const qs_levels1_number *terms, int count, int cap)
{
    return add_up(sink, terms, count, cap, true);
}

void qs_levels1_limit(qs_sink *sink, const qs_levels1_number *terms, int count, int cap)
{
    if (count > 0) {
        add_up(sink, terms, count, cap, false);
    }
}

void qs_levels1_mirror_order(qs_sink *sink, int first, int n)
{
    int tied = 0; /* Forced true while the word agrees with its reverse. */
    for (int i = 0; i < n / 2; i++) {
        const int near = first + i;
        const int far = first + n - 1 - i;
        const int still_tied = qs_sink_variable(sink);
        clause_of(sink, -tied, -near, far);
        clause_of(sink, -tied, -near, still_tied);
        clause_of(sink, -tied, far, still_tied);
        tied = still_tied;
    }
}

static int column_line(int n, int column)
{
    return n * n + column;
}

static int diagonal_line(int n, int row, int column)
{
    return n * n + 2 * n + row - column;
}

static int antidiagonal_line(int n, int row, int column)
{
    return n * n + 3 * n - 2 + row + column;
}

static void tie_squares_to_lines(qs_sink *sink, const qs_levels1_cube *cube)
{
    const int n = cube->n;
    qs_sink_variables(sink, (size_t)antidiagonal_line(n, n, n));
    for (int row = 1; row <= n; row++) {
        const int sign = qs_levels1_has_row(cube, row) ? 1 : -1;
        for (int column = 1; column <= n; column++) {
            const int square = qs_levels1_square(n, row, column);
            QS_CLAUSE(sink, -square, sign * column_line(n, column));
            QS_CLAUSE(sink, -square, sign * diagonal_line(n, row, column));
            QS_CLAUSE(sink, -square, sign * antidiagonal_line(n, row, column));
        }
    }
}

/* With as many rows as columns, a board and its transpose have the same shape. This keeps the one
 * whose columns, read as a word of 0 and 1, are at least its rows: for each queen row i, column i
 * is in use, or else an earlier column whose row is not. */
static void order_rows_before_columns(qs_sink *sink, const qs_levels1_cube *cube)
{
    int literals[QS_RECIPE_MAX_N];
    size_t lacking = 0;
    for (int i = 1; i <= cube->n; i++) {
        literals[lacking] = column_line(cube->n, i);
        if (qs_levels1_has_row(cube, i)) {
            qs_sink_clause(sink, literals, lacking + 1);
        } else {
            lacking++;
        }
    }
}

/* How many squares of the column are false, among the queen rows or among the others. */
static qs_levels1_number count_misses(qs_sink *sink, const qs_levels1_cube *cube, bool queens,
                                      int column)
{
    qs_levels1_number misses[QS_RECIPE_MAX_N];
    int count = 0;
    for (int row = 1; row <= cube->n; row++) {
        if (qs_levels1_has_row(cube, row) == queens) {
            misses[count++] = (qs_levels1_number){-qs_levels1_square(cube->n, row, column), 1};
        }
    }
    return qs_levels1_sum(sink, misses, count, count);
}

/* Requires `needed` true squares among the queen rows, or among the others.
 *
 * The shape says that `dead` columns miss in all those rows, but not which columns. Level t counts
 * the columns with at least t misses, so it is at least `dead` whichever they are, and the excesses
 * add up to the misses of the other columns. Unit propagation on this sum assumes the best choice
 * for the columns still open, and so refutes many choices at once. */
static void require_squares(qs_sink *sink, const qs_levels1_cube *cube, bool queens, int needed)
{
    const int n = cube->n;
    const int height = queens ? cube->rows : n - cube->rows;
    const int dead = queens ? n - cube->columns : cube->columns;
    const int spare = height * (n - dead) - needed;
    if (spare < 0) {
        /* Not every checker accepts an empty clause in a formula. */
        QS_CLAUSE(sink, 1);
        QS_CLAUSE(sink, -1);
    }
    if (spare < 0 || height == 0) {
        return;
    }
    qs_levels1_number misses[QS_RECIPE_MAX_N];
    for (int column = 1; column <= n; column++) {
        misses[column - 1] = count_misses(sink, cube, queens, column);
    }
    qs_levels1_number excesses[QS_RECIPE_MAX_N];
    int count = 0;
    for (int level = 1; level <= height; level++) {
        qs_levels1_number reached[QS_RECIPE_MAX_N];
        for (int i = 0; i < n; i++) {
            reached[i] = (qs_levels1_number){misses[i].first + level - 1, 1};
        }
        /* A column that counts at this level counts at every lower one, which gives the cap. */
        const qs_levels1_number columns = qs_levels1_sum(sink, reached, n, dead + spare / level);
        if (columns.length > dead) {
            excesses[count++] = (qs_levels1_number){columns.first + dead, columns.length - dead};
        }
    }
    qs_levels1_limit(sink, excesses, count, spare);
}

/* With the rows fixed, each square can serve one purpose only: as a queen, which needs its column
 * and both diagonals on, or as a free square, which needs them off. Enough squares of each kind
 * must succeed, and both counts are made in the same way, by levels. */
void qs_levels1_cube_formula(qs_sink *sink, const qs_levels1_cube *cube, int target)
{
    assert(sink->size.variables == 0 && target >= 0);
    tie_squares_to_lines(sink, cube);
    qs_levels1_mirror_order(sink, column_line(cube->n, 1), cube->n);
    if (cube->rows == cube->columns) {
        order_rows_before_columns(sink, cube);
    }
    /* CaDiCaL first branches on the last variables, and the queens' levels are the best start. */
    require_squares(sink, cube, false, target);
    require_squares(sink, cube, true, cube->k);
}

/* At most `cap` of the variables 1 to n are true, or false if `sign` is -1. */
static void limit_rows(qs_sink *sink, int n, int sign, int cap)
{
    qs_levels1_number rows[QS_RECIPE_MAX_N];
    for (int row = 1; row <= n; row++) {
        rows[row - 1] = (qs_levels1_number){sign * row, 1};
    }
    qs_levels1_limit(sink, rows, n, cap);
}

void qs_levels1_cover_formula(qs_sink *sink, const qs_levels1_split *split,
                              const qs_levels1_shape *shape)
{
    const int n = split->n;
    qs_sink_variables(sink, (size_t)n);
    qs_levels1_mirror_order(sink, 1, n);
    limit_rows(sink, n, 1, shape->rows);
    limit_rows(sink, n, -1, n - shape->rows);
    for (size_t i = 0; i < shape->cube_count; i++) {
        const qs_levels1_cube cube = qs_levels1_split_cube(split, shape->first_cube + i);
        int differs[QS_RECIPE_MAX_N];
        for (int row = 1; row <= n; row++) {
            differs[row - 1] = qs_levels1_has_row(&cube, row) ? -row : row;
        }
        qs_sink_clause(sink, differs, (size_t)n);
    }
}
