/* The parts from which the problems on a board are built. */
#pragma once

#include "encodings/card/parts.h"
#include "encodings/models/lines.h"
#include "encodings/problem.h"

/* The variable of a queen on a square. In formulas, rows and columns count from 0. */
static inline int qs_queen_variable(int n, int row, int column)
{
    return row * n + column + 1;
}

/* The queen variable of a square's image under a symmetry from board/symmetry.h. */
int qs_image_variable(int n, int variable, int symmetry);

static inline const char *qs_direction_name(int direction)
{
    static const char *const names[] = {"rows", "columns", "diagonals", "antidiagonals"};
    return names[direction];
}

/* Stores the line's variables, from top to bottom, and returns how many there are. */
size_t qs_line_variables(int n, int index, int *variables);

/* Takes a variable for each square, named as in "queen(3,4)". */
void qs_square_variables(qs_sink *sink, int n, const char *name);

/* The same for the queens, as the formula's first group. */
void qs_queen_variables(qs_sink *sink, int n);

/* Enters a line's scope, such as "row(3)". A diagonal goes by row - column, and an antidiagonal by
 * row + column. */
void qs_enter_line(qs_sink *sink, int n, int line);

/* Adds "`before`, or `after`, or the input `from` implies the input `to`", through one of our own
 * maps. An input of 0 is left out, as is a literal that is QS_FALSE. */
void qs_square_clauses(qs_sink *sink, const qs_square_map *map, int before, int from, int to,
                       int after);

/* Takes a variable for each line, and ties it to "the line holds a queen". Unless
 * `second` is 0, the variable that lies so far past a queen's also implies that its lines are
 * empty. `scratch` has room for n + 1 literals. */
void qs_link_lines(qs_sink *sink, int n, int second, int *scratch);

/* Stores each of the n * n queen variables once, in the order that the settings name. A tree counts
 * best when the squares under each node lie close together, since they then share lines. */
void qs_order_squares(const qs_settings *settings, int n, int *variables);

/* Opens the group of symmetry breaking, as the next two do themselves. */
void qs_open_symmetry(qs_sink *sink);

/* Requires that the squares, in order, be lexicographically at most those of each of the
 * board's seven images. The least board of a class passes and no other does. */
void qs_lex_squares(qs_sink *sink, int n, const qs_square_map *map);

/* `width` is the number of literals that make a square. */
double qs_lex_squares_predict(int n, int width);

/* Requires that the n row variables from `rows` be at most their reverse, and the n column
 * variables that follow them likewise. Where `guard` is true (it may be QS_TRUE), the rows must
 * also be at most the columns.
 *
 * Every class keeps a board: flipping the rows leaves the columns alone and conversely, so both can
 * be put in order, and transposing then only swaps the two vectors. */
void qs_lex_lines(qs_sink *sink, int n, int rows, int guard);

/* What the names of a count begin with. */
static inline const char *qs_counted_name(bool queens, bool armies)
{
    return queens ? "queens" : armies ? "black" : "free";
}

/* qs_encode_between, with names that begin with `scope`. */
static inline void qs_count_as(qs_sink *sink, const char *scope, const qs_encoding *encoding,
                               const int *literals, size_t count, int64_t least, int64_t most)
{
    QS_ENTER(sink, "%s", scope);
    qs_encode_between(sink, encoding, literals, count, least, most);
    QS_LEAVE(sink);
}

/* A board's shape is (r, c), the numbers of rows and columns that hold queens. The queens lie where
 * those rows and columns cross, and the free squares where the others do. */
typedef struct {
    /* The caller fills in these. */
    int n;
    int queens;     /* Exactly so many. */
    int least_free; /* Not negative. */
    int first_row;  /* The n row variables start here, and the n column variables follow them. */
    bool armies;    /* The free squares are black queens. */
    bool lex;       /* Break the symmetry, which leaves only shapes with r <= c. */

    qs_unary rows;
    qs_unary columns;
    int square; /* Puts the rows before the columns, which is sound where r = c; or QS_TRUE. */
} qs_shapes;

/* Counts the rows and the columns, and with `lex` puts each in order. One of the next two must
 * follow. */
void qs_shapes_count(qs_shapes *shapes, qs_sink *sink);

/* Rules out the shapes that have no room for the queens or the free squares. */
void qs_shapes_require(const qs_shapes *shapes, qs_sink *sink);

/* Adds to `cubes` one cube for each shape that has room for both. */
void qs_shapes_split(const qs_shapes *shapes, qs_sink *sink, qs_clauses *cubes);

/* Requires, by levels, at least as many queens, or free squares, as the shapes ask for. The
 * encoding adds the levels up. */
void qs_levels_require(qs_sink *sink, const qs_shapes *shapes, bool queens,
                       const qs_encoding *encoding);

/* The shapes need not have been counted. The encoding is as for qs_predict_between. */
double qs_levels_predict(const qs_shapes *shapes, bool queens, const qs_encoding *encoding);

/* For the `takes` of a kind that has the models of apart.c. */
#define QS_APART_SETTINGS                                                                          \
    [QS_SET_CARD] = true, [QS_SET_CARD_QUEENS] = true, [QS_SET_CARD_FREE] = true,                  \
    [QS_SET_MODEL] = true, [QS_SET_ORDER] = true, [QS_SET_SYMMETRY] = true

/* For a kind's descriptor. There are exactly k queens. With two colours the second set is the k
 * black ones, and otherwise it must reach the target. */
extern const qs_model qs_apart_models[];
const char *qs_apart_default(const qs_problem *problem);
