/* The recipe "levels-1" turns "can k queens on n x n leave `target` squares free?" into formulas
 * for `prove`: a cube for each shape and set of queen rows, and a cover for each shape, whose
 * refutation shows that the cubes miss no case. docs/recipe.md has the definitions, and
 * docs/soundness.md the reasons why no board is lost.
 *
 * Stored certificates depend on a released recipe byte for byte, so it shares no code with the
 * other encodings and never changes. A better formula is a new recipe. */
#pragma once

#include "cnf/sink.h"

enum { QS_RECIPE_MAX_N = 32, QS_RECIPE_MAX_CUBES = 1000000, QS_RECIPE_NAME_SIZE = 64 };
enum { QS_LEVELS1_MAX_SHAPES = QS_RECIPE_MAX_N * (QS_RECIPE_MAX_N + 1) / 2 };

/* The boards whose queens stand in exactly `rows` rows and `columns` columns. */
typedef struct {
    int rows;
    int columns;
    size_t first_cube;
    size_t cube_count;
} qs_levels1_shape;

typedef struct {
    int n;
    int k;
    qs_levels1_shape shapes[QS_LEVELS1_MAX_SHAPES];
    size_t shape_count;
    size_t cube_count;
    uint32_t row_sets[]; /* One for each cube. */
} qs_levels1_split;

/* Release it with free(). */
qs_levels1_split *qs_levels1_split_make(int n, int k, int target, qs_error *error);

/* The boards of one shape whose queens stand in these rows. */
typedef struct {
    int n;
    int k;
    int rows;
    int columns;
    uint32_t row_set; /* A bit for each row, with row 1 the highest of the n. */
} qs_levels1_cube;

qs_levels1_cube qs_levels1_split_cube(const qs_levels1_split *split, size_t index);

/* Such as "r3c4-00100101": the shape, then a digit for each row. */
void qs_levels1_cube_name(const qs_levels1_split *split, size_t index,
                          char name[QS_RECIPE_NAME_SIZE]);

/* Rows count from 1. */
static inline bool qs_levels1_has_row(const qs_levels1_cube *cube, int row)
{
    return (cube->row_set >> (cube->n - row) & 1U) != 0;
}

/* A number in unary. Digit i, for i from 1 to `length`, is the literal first + i - 1, which is
 * forced true when the number is at least i. One literal of either sign is a number of length 1. */
typedef struct {
    int first;
    int length;
} qs_levels1_number;

/* Adds up one or more terms and forbids a sum above `cap`. This is Bailleux and Boufkhad's
 * totalizer, cut off at the cap, with only the clauses that force digits true. */
qs_levels1_number qs_levels1_sum(qs_sink *sink, const qs_levels1_number *terms, int count, int cap);

/* The same without digits for the whole sum, and for no terms as well. */
void qs_levels1_limit(qs_sink *sink, const qs_levels1_number *terms, int count, int cap);

/* Says that the n variables from `first` on, read as a word with false before true, do not come
 * after their reverse. */
void qs_levels1_mirror_order(qs_sink *sink, int first, int n);

/* Satisfiable if a board of the cube, in the orientation that symmetry breaking keeps, leaves at
 * least `target` squares free. Any k of an assignment's queens leave that many free, though they
 * may use fewer rows or columns than the cube's. This and the next take a sink without variables.
 */
void qs_levels1_cube_formula(qs_sink *sink, const qs_levels1_cube *cube, int target);

/* Unsatisfiable if the shape's cubes hold every set of that many rows, or its mirror image. */
void qs_levels1_cover_formula(qs_sink *sink, const qs_levels1_split *split,
                              const qs_levels1_shape *shape);

/* In one of the cube's rows, true for a queen; in any other row, true for a free square. */
static inline int qs_levels1_square(int n, int row, int column)
{
    return (row - 1) * n + column;
}
