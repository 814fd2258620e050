/* N-Queens: exactly one queen in each row and column, and at most one on each slanted line. The
 * models differ in how a row says where its queen is.
 *
 *   direct   A variable for each column. Every line is one cardinality constraint.
 *   order    n - 1 variables, "the queen is right of column c". Tamura, Taga, Kitagawa and Banbara,
 *            "Compiling Finite Linear CSP into SAT", Constraints 14, 2009.
 *   log      The ceil(log2 n) bits of the column. Iwama and Miyazaki, "SAT-Variable Complexity
 *            of Hard Combinatorial Problems", IFIP World Computer Congress 1994.
 *   coupled  The variables of direct, then those of order, tied together. The ties give each row
 *            exactly one queen, and the other lines are as in direct.
 *
 * Order and log have no variable for a square to count, so they forbid each attacking pair of
 * squares by a clause: about 7n^3 / 6 in all, of 4 and 2 log2 n literals. Unit propagation can then
 * rule out a square only at either end of a row's range, or once all but one of its bits are set.
 */
#include "base/memory.h"
#include "encodings/models/parts.h"

static int least_on_line(int n, int line)
{
    return line < 2 * n ? 1 : 0;
}

static bool has_lex(const qs_problem *problem)
{
    return qs_settings_have(&problem->settings, QS_SET_SYMMETRY, "lex");
}

/* "Row r's queen is right of column c", with c from 0 to n, where the first variable is `first`. */
static int right_of(int n, int first, int row, int column)
{
    if (column == 0 || column == n) {
        return column == 0 ? QS_TRUE : QS_FALSE;
    }
    return first + row * (n - 1) + column - 1;
}

/* Returns the first variable. */
static int order_rows(qs_sink *sink, int n)
{
    qs_sink_group(sink, "order",
                  "A row's queen that is right of a column is right of the one before it.");
    const int first = qs_sink_variables(sink, (size_t)n * (size_t)(n - 1));
    for (int row = 0; row < n && !qs_sink_failed(sink); row++) {
        for (int column = 1; column < n; column++) {
            const int right = right_of(n, first, row, column);
            QS_NAME(sink, right, "row(%d).rightof(%d)", row + 1, column);
            QS_FOLD(sink, -right, right_of(n, first, row, column - 1));
        }
    }
    return first;
}

static void couple_rows(qs_sink *sink, int n)
{
    const int first = order_rows(sink, n);
    qs_sink_group(sink, "rows", "A row's queen is in the first column that it is not right of.");
    for (int row = 0; row < n && !qs_sink_failed(sink); row++) {
        for (int column = 0; column < n; column++) {
            const int queen = qs_queen_variable(n, row, column);
            const int reached = right_of(n, first, row, column);
            const int passed = right_of(n, first, row, column + 1);
            QS_FOLD(sink, -queen, reached);
            QS_FOLD(sink, -queen, -passed);
            QS_FOLD(sink, -reached, passed, queen);
        }
    }
}

static int bits_of(int n)
{
    int bits = 0;
    while (1 << bits < n) {
        bits++;
    }
    return bits;
}

/* The bits make column - 1, and so at most n - 1: where that number has a 0, a row may have a 1
 * only if it lacks one of the higher 1s. */
static void number_rows(qs_sink *sink, int n)
{
    const int bits = bits_of(n);
    qs_sink_group(sink, "bits",
                  "A row's bits make its queen's column less 1, which is on the board.");
    for (int row = 0; row < n && !qs_sink_failed(sink); row++) {
        const int first = qs_sink_variables(sink, (size_t)bits);
        int clause[QS_MAX_SQUARE_LITERALS];
        size_t ones = 0;
        for (int bit = bits - 1; bit >= 0; bit--) {
            QS_NAME(sink, first + bit, "row(%d).bit(%d)", row + 1, bit);
            clause[ones] = -(first + bit);
            if ((n - 1) >> bit & 1) {
                ones++;
            } else {
                qs_sink_clause(sink, clause, ones + 1);
            }
        }
    }
}

static size_t order_square(int n, int row, int column, int *literals)
{
    size_t count = 0;
    if (column > 0) {
        literals[count++] = right_of(n, 1, row, column);
    }
    if (column + 1 < n) {
        literals[count++] = -right_of(n, 1, row, column + 1);
    }
    return count;
}

static size_t log_square(int n, int row, int column, int *literals)
{
    const int bits = bits_of(n);
    for (int bit = 0; bit < bits; bit++) {
        literals[bit] = (column >> bit & 1 ? 1 : -1) * (row * bits + bit + 1);
    }
    return (size_t)bits;
}

static void exclude_pairs(qs_sink *sink, const qs_square_map *map, const int *squares, size_t count)
{
    int clause[2 * QS_MAX_SQUARE_LITERALS];
    for (size_t i = 0; i < count && !qs_sink_failed(sink); i++) {
        const size_t half = qs_square_map_deny(map, squares[i], clause);
        for (size_t j = i + 1; j < count; j++) {
            qs_sink_clause(sink, clause, half + qs_square_map_deny(map, squares[j], clause + half));
        }
    }
}

static void open_direction(qs_sink *sink, int n, int line, bool pairs)
{
    static const char *const states[] = {
        "Each row has exactly one queen.", "Each column has exactly one queen.",
        "Each diagonal (down to the right) has at most one queen.",
        "Each antidiagonal (down to the left) has at most one queen."};
    const int direction = qs_line_at(n, line).direction;
    qs_sink_group(sink, qs_direction_name(direction),
                  pairs && direction == QS_COLUMNS ? "Each column has at most one queen."
                                                   : states[direction]);
}

/* Constrains the lines from that one on, and breaks the symmetry. */
static void add_lines(const qs_problem *problem, qs_sink *sink, int first_line)
{
    const int n = problem->n;
    const bool pairs = qs_problem_model(problem)->square != NULL;
    qs_square_map map = {0};
    int *squares = qs_literals_from(sink, 0, (size_t)n);
    if (squares != NULL && qs_problem_map(problem, &map, &sink->error)) {
        const qs_encoding *encoding =
            pairs ? NULL : qs_settings_encoding(&problem->settings, QS_SET_AMO, false);
        for (int line = first_line; line < qs_line_count(n) && !qs_sink_failed(sink); line++) {
            const size_t length = qs_line_variables(n, line, squares);
            open_direction(sink, n, line, pairs);
            qs_enter_line(sink, n, line);
            if (pairs) {
                exclude_pairs(sink, &map, squares, length);
            } else {
                qs_encode_between(sink, encoding, squares, length, least_on_line(n, line), 1);
            }
            QS_LEAVE(sink);
        }
        if (has_lex(problem)) {
            qs_lex_squares(sink, n, &map);
        }
    }
    qs_square_map_release(&map);
    free(squares);
}

enum { DIRECT, ORDER, LOG, COUPLED };

static int model_of(const qs_problem *problem)
{
    return (int)(qs_problem_model(problem) - problem->kind->models);
}

static void build(const qs_problem *problem, qs_sink *sink, qs_clauses *cubes)
{
    (void)cubes;
    const int n = problem->n;
    const int model = model_of(problem);
    if (model == ORDER) {
        order_rows(sink, n);
    } else if (model == LOG) {
        number_rows(sink, n);
    } else {
        qs_queen_variables(sink, n);
    }
    if (model == COUPLED) {
        couple_rows(sink, n);
    }
    add_lines(problem, sink, model == DIRECT ? 0 : n);
}

static double predict(const qs_problem *problem, bool native)
{
    const int n = problem->n;
    const int model = model_of(problem);
    const bool pairs = model == ORDER || model == LOG;
    const int width = model == LOG ? bits_of(n) : 1 + pairs;
    const int row_clauses[] = {[ORDER] = n - 2, [LOG] = width / 2, [COUPLED] = 4 * n - 4};
    const qs_encoding *encoding =
        pairs ? NULL : qs_settings_encoding(&problem->settings, QS_SET_AMO, native);
    double clauses = n > 1 ? (double)n * row_clauses[model] : 0;
    for (int line = model == DIRECT ? 0 : n; line < qs_line_count(n); line++) {
        const size_t length = (size_t)qs_line_at(n, line).length;
        clauses += pairs ? (double)length * (double)(length - 1) / 2
                         : qs_predict_between(encoding, length, least_on_line(n, line), 1);
    }
    return clauses + (has_lex(problem) ? qs_lex_squares_predict(n, width) : 0);
}

static const qs_model models[] = {
    [DIRECT] = {.name = "direct", .build = build, .predict = predict},
    [ORDER] = {.name = "order", .build = build, .predict = predict, .square = order_square},
    [LOG] = {.name = "log", .build = build, .predict = predict, .square = log_square},
    [COUPLED] = {.name = "coupled", .build = build, .predict = predict},
    {0}};

static bool validate(const qs_problem *problem, const qs_board *board, int64_t *free_squares,
                     qs_error *error)
{
    (void)problem;
    /* A solution has a queen in every row, so only a faulty board needs the quadratic count. */
    *free_squares = 0;
    const bool valid = qs_validate_queens(board, error);
    qs_error counting = {0};
    if (!valid && !qs_validate_nondom(board, (int64_t)board->count, 0, free_squares, &counting) &&
        counting.status == QS_NO_MEMORY) {
        *error = counting;
    }
    return valid;
}

const qs_problem_kind qs_queens_problem = {
    .name = "queens",
    .summary = "N queens of which no two share a line.",
    .parameters = (const qs_parameter[]){{0}},
    .colours = 1,
    .on_board = true,
    .independent = true,
    .dominating = true,
    .takes = {[QS_SET_AMO] = true,
              [QS_SET_CARD] = true,
              [QS_SET_MODEL] = true,
              [QS_SET_SYMMETRY] = true},
    .usual_encoding = QS_SET_AMO,
    /* Always trying "true" first fills a large empty board faster than returning to the phases of
     * a placement that has failed. */
    .cadical_option = "forcephase=1",
    .random_order_amo = "product",
    .oracle = QS_BY_CONSTRUCTION,
    .models = models,
    .validate = validate,
};
