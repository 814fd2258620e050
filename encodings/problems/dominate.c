/* Queen domination: exactly k queens that leave no square free.
 *
 * The n * n queen variables are followed by one for each line, which is true exactly when the line
 * holds a queen. Every square needs one of its four lines. At most k lines of each direction are
 * held, which is implied, but makes refutations several times as fast. */
#include "board/validate.h"
#include "encodings/models/parts.h"

#include <stdlib.h>

static int line_variable(int n, int line)
{
    return n * n + 1 + line;
}

/* The rows and the columns are n lines each, and the two slanted directions 2n - 1. */
static int first_line(int n, int direction)
{
    return direction <= 2 ? direction * n : 2 * n + (direction - 2) * (2 * n - 1);
}

static size_t lines_in(int n, int direction)
{
    return (size_t)(first_line(n, direction + 1) - first_line(n, direction));
}

static void cover_squares(qs_sink *sink, int n)
{
    for (int row = 0; row < n && !qs_sink_failed(sink); row++) {
        for (int column = 0; column < n; column++) {
            QS_CLAUSE(sink, line_variable(n, row), line_variable(n, n + column),
                      line_variable(n, qs_line_through(n, QS_DIAGONALS, row, column)),
                      line_variable(n, qs_line_through(n, QS_ANTIDIAGONALS, row, column)));
        }
    }
}

static void build(const qs_problem *problem, qs_sink *sink, qs_clauses *cubes)
{
    (void)cubes;
    const int n = problem->n;
    const size_t count = (size_t)n * (size_t)n;
    const qs_encoding *encoding = qs_settings_encoding(&problem->settings, QS_SET_CARD, false);
    qs_queen_variables(sink, n);
    int *squares = qs_literals_from(sink, 1, count + 1);
    if (squares == NULL) {
        return;
    }
    qs_link_lines(sink, n, 0, squares);
    qs_sink_group(sink, "cover", "Every square lies on a held line.");
    cover_squares(sink, n);
    qs_order_squares(&problem->settings, n, squares);
    qs_sink_group(sink, "queen-count", "There are exactly K queens.");
    qs_count_as(sink, "queens", encoding, squares, count, problem->k, problem->k);
    free(squares);
    qs_sink_group(sink, "line-counts", "At most K lines of each direction are held.");
    for (int direction = 0; direction < QS_DIRECTIONS; direction++) {
        const size_t length = lines_in(n, direction);
        int *lines = qs_literals_from(sink, line_variable(n, first_line(n, direction)), length);
        qs_count_as(sink, qs_direction_name(direction), encoding, lines, length, 0, problem->k);
        free(lines);
    }
    if (qs_settings_have(&problem->settings, QS_SET_SYMMETRY, "lex")) {
        qs_lex_lines(sink, n, line_variable(n, 0), QS_TRUE);
    }
}

static double predict(const qs_problem *problem, bool native)
{
    const int n = problem->n;
    const qs_encoding *encoding = qs_settings_encoding(&problem->settings, QS_SET_CARD, native);
    double clauses = 5.0 * n * n + qs_line_count(n) +
                     qs_predict_between(encoding, (size_t)n * (size_t)n, problem->k, problem->k);
    for (int direction = 0; direction < QS_DIRECTIONS; direction++) {
        clauses += qs_predict_between(encoding, lines_in(n, direction), 0, problem->k);
    }
    return clauses;
}

static bool validate(const qs_problem *problem, const qs_board *board, int64_t *free_squares,
                     qs_error *error)
{
    return qs_validate_dominate(board, qs_problem_army_size(problem, board), free_squares, error);
}

const qs_problem_kind qs_dominate_problem = {
    .name = "dominate",
    .summary = "K queens that leave no square free.",
    .parameters = (const qs_parameter[]){{"k", "K", QS_COUNT, false, "k"}, {0}},
    .colours = 1,
    .on_board = true,
    .better = -1,
    .dominating = true,
    .takes = {[QS_SET_CARD] = true, [QS_SET_ORDER] = true, [QS_SET_SYMMETRY] = true},
    .usual_encoding = QS_SET_CARD,
    .models = (const qs_model[]){{.build = build, .predict = predict}, {0}},
    .validate = validate,
};
