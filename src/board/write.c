#include "board/write.h"

#include <string.h>

#define ARMIES_LINE "problem: " QS_ARMIES_WORD "\n"

enum { LETTERS = 26, MAX_CELLS_N = 9, MAX_ALGEBRAIC_N = LETTERS * LETTERS + LETTERS };

bool qs_form_holds(qs_form form, const qs_board *board, qs_error *error)
{
    static const int limits[QS_FORMS] = {
        [QS_FORM_GRID] = QS_MAX_NONDOM_N,
        [QS_FORM_MATRIX] = QS_MAX_NONDOM_N,
        [QS_FORM_CELLS] = MAX_CELLS_N,
        [QS_FORM_ALGEBRAIC] = MAX_ALGEBRAIC_N,
    };
    if (limits[form] != 0 && board->n > limits[form]) {
        return qs_fail(error, QS_BAD_INPUT, "the %s form ends at N = %d, and this board has N = %d",
                       qs_form_name(form), limits[form], board->n);
    }
    if (board->black != NULL && form != QS_FORM_GRID && form != QS_FORM_FEN &&
        form != QS_FORM_JSON) {
        return qs_fail(error, QS_BAD_INPUT,
                       "the %s form cannot hold two colours; grid, csv, fen, json and svg can",
                       qs_form_name(form));
    }
    return form != QS_FORM_COLUMNS || qs_board_one_per_row(board) ||
           qs_fail(error, QS_BAD_INPUT, "the columns form needs one queen in each row");
}

void qs_board_write_heading(qs_output *output, size_t index, size_t count)
{
    qs_printf(output, "%sboard %zu of %zu\n", index > 0 ? "\n" : "", index + 1, count);
}

static void write_queen(qs_output *output, qs_square queen, int n, qs_form form)
{
    if (form == QS_FORM_COLUMNS) {
        qs_write_integer(output, queen.column);
    } else if (form == QS_FORM_CELLS) {
        qs_printf(output, "%d%d", queen.row, queen.column);
    } else if (form == QS_FORM_ALGEBRAIC) {
        const int file = queen.column - 1;
        if (file >= LETTERS) {
            qs_write_char(output, (char)('a' + file / LETTERS - 1));
        }
        qs_printf(output, "%c%d", 'a' + file % LETTERS, n + 1 - queen.row);
    } else {
        qs_write_char(output, form == QS_FORM_JSON ? '[' : '(');
        qs_write_integer(output, queen.row);
        qs_write(output, ", ", 2);
        qs_write_integer(output, queen.column);
        qs_write_char(output, form == QS_FORM_JSON ? ']' : ')');
    }
}

static void write_list(qs_output *output, const qs_board *army, qs_form form)
{
    const char *between = form == QS_FORM_COLUMNS || form == QS_FORM_ALGEBRAIC ? " " : ", ";
    const size_t length = strlen(between);
    for (size_t i = 0; i < army->count; i++) {
        qs_write(output, between, i > 0 ? length : 0);
        write_queen(output, army->queens[i], army->n, form);
    }
}

static void write_empty_squares(qs_output *output, int count)
{
    if (count > 0) {
        qs_write_integer(output, count);
    }
}

/* The queens of both colours that are still to be written, in the order of the squares. */
typedef struct {
    qs_board armies[2];
} queue;

static queue queue_of(const qs_board *board)
{
    return (queue){{qs_board_white(board), board->black != NULL ? *board->black : (qs_board){0}}};
}

/* Takes the next queen if it stands in the row, up to `last_column`. Returns 1 for the first
 * colour, 2 for the second, and 0 if there is no such queen. */
static int take_queen(queue *left, int row, int last_column, int *column)
{
    int taken = 0;
    for (int i = 0; i < 2; i++) {
        const qs_board *army = &left->armies[i];
        if (army->count > 0 && army->queens->row == row && army->queens->column <= last_column) {
            *column = last_column = army->queens->column;
            taken = i + 1;
        }
    }
    if (taken != 0) {
        left->armies[taken - 1].queens++;
        left->armies[taken - 1].count--;
    }
    return taken;
}

static void write_fen(qs_output *output, const qs_board *board)
{
    queue left = queue_of(board);
    for (int row = 1; row <= board->n; row++) {
        int written = 0;
        for (int colour, column = 0; (colour = take_queen(&left, row, board->n, &column)) != 0;) {
            write_empty_squares(output, column - 1 - written);
            qs_write_char(output, colour == 1 ? 'Q' : 'q');
            written = column;
        }
        write_empty_squares(output, board->n - written);
        qs_write_text(output, row < board->n ? "/" : " w - - 0 1");
    }
}

/* `marks` holds the empty square and then a queen of each colour. */
static void write_rows(qs_output *output, const qs_board *board, const char *marks, char between)
{
    queue left = queue_of(board);
    for (int row = 1; row <= board->n; row++) {
        qs_write_text(output, row > 1 ? "\n" : "");
        for (int column = 1, taken = 0; column <= board->n; column++) {
            qs_write_char(output, marks[take_queen(&left, row, column, &taken)]);
            qs_write(output, &between, column < board->n);
        }
    }
}

void qs_board_write_members(qs_output *output, const qs_board *board)
{
    for (const qs_board *army = board; army != NULL; army = army->black) {
        qs_write_text(output, army == board ? "\"queens\": [" : ", \"black\": [");
        write_list(output, army, QS_FORM_JSON);
        qs_write_char(output, ']');
    }
}

void qs_board_write_colours(qs_output *output, const qs_board *board)
{
    if (board->black != NULL && (board->count != board->black->count || board->count == 0)) {
        qs_write_text(output, ARMIES_LINE);
    }
}

/* A few small numbers could also be pairs or a matrix, and columns without a 1 could be cells. */
static bool needs_name(const qs_board *board, qs_form form)
{
    size_t ones = 0;
    for (size_t i = 0; i < board->count; i++) {
        ones += board->queens[i].column == 1;
    }
    return (form == QS_FORM_MATRIX && board->n <= 2) ||
           (form == QS_FORM_COLUMNS && (board->n == 2 || ones != 1));
}

void qs_board_write_bare(qs_output *output, const qs_board *board, qs_form form)
{
    switch (form) {
    case QS_FORM_GRID:
        write_rows(output, board, board->black != NULL ? ".WB" : ".Q", ',');
        break;
    case QS_FORM_MATRIX:
        write_rows(output, board, "01", ' ');
        break;
    case QS_FORM_FEN:
        write_fen(output, board);
        break;
    case QS_FORM_JSON:
        qs_printf(output, "{\"n\": %d, ", board->n);
        qs_board_write_members(output, board);
        qs_write_char(output, '}');
        break;
    default:
        write_list(output, board, form);
        qs_write_text(output, board->count == 0 ? "[]" : "");
    }
    qs_write_char(output, '\n');
}

void qs_board_write(qs_output *output, const qs_board *board, qs_form form)
{
    const bool list = form == QS_FORM_PAIRS || form == QS_FORM_CELLS || form == QS_FORM_ALGEBRAIC;
    if (list && board->count != (size_t)board->n) {
        qs_printf(output, "n: %d\n", board->n);
    }
    if (form == QS_FORM_FEN && board->black != NULL) {
        qs_write_text(output, ARMIES_LINE); /* Without it, Q and q are read alike. */
    } else if (form != QS_FORM_JSON) {
        qs_board_write_colours(output, board);
    }
    if (needs_name(board, form)) {
        qs_printf(output, "%s:\n", qs_form_name(form));
    }
    qs_board_write_bare(output, board, form);
}
