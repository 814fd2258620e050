/* The boards that the parsers hand in, and their refusals. */
#include "board/read/reading.h"
#include "base/memory.h"

enum { QUOTED_LENGTH = 16 };

const char *qs_form_name_at(size_t index)
{
    static const char *const names[] = {"grid",    "matrix",        "columns", "pairs",
                                        "cells",   "algebraic",     "fen",     "json",
                                        "squares", "squares-from-0"};
    return index < QS_LENGTH(names) ? names[index] : NULL;
}

int qs_reading_size(const qs_reading *reading, size_t otherwise)
{
    const int size = reading->stated_n != 0 ? reading->stated_n : reading->options.n;
    return size != 0 ? size : (int)otherwise;
}

void qs_reading_locate(qs_reading *reading, const char *at)
{
    int line = 1;
    for (const char *c = reading->text; c < at; c++) {
        line += qs_is_one_of(*c, "\n\v");
    }
    qs_error_add_context(reading->error, "%s:%d", reading->name, line);
}

void qs_set_expectation(qs_reading *reading, qs_span rest, const char *what)
{
    if (qs_span_empty(rest)) {
        const bool after_line = rest.at > reading->text && rest.at[-1] == '\n';
        (void)qs_refuse(reading, rest.at - after_line, "expected %s, but the text ends", what);
        return;
    }
    const qs_span line = qs_take_until(&rest, '\n');
    const int length = (int)qs_span_length(line);
    (void)qs_refuse(reading, line.at, "expected %s at '%.*s'", what,
                    length < QUOTED_LENGTH ? length : QUOTED_LENGTH, line.at);
}

bool qs_reading_add(qs_reading *reading, const char *at, qs_board *board, int row, int column)
{
    if (row >= QS_HUGE_NUMBER || column >= QS_HUGE_NUMBER) {
        return qs_refuse(reading, at, "a row or column is past the limit of %d", QS_MAX_QUEENS_N);
    }
    if (board->count >= QS_MAX_QUEENS_N || reading->queens++ >= QS_MAX_FILE_QUEENS) {
        return qs_refuse(reading, at, "too many queens: the limit is %d a board and %d a file",
                         QS_MAX_QUEENS_N, QS_MAX_FILE_QUEENS);
    }
    return qs_board_add(board, row, column, reading->error);
}

/* One stray 0 is a slip for the validator to name. More of them, and no N anywhere, leave only the
 * reading from 0. */
void qs_count_from_one(qs_board *board)
{
    size_t rows = 0, columns = 0, large = 0;
    for (const qs_board *army = board; army != NULL; army = army->black) {
        for (size_t i = 0; i < army->count; i++) {
            rows += army->queens[i].row == 0;
            columns += army->queens[i].column == 0;
            large += army->queens[i].row >= board->n || army->queens[i].column >= board->n;
        }
    }
    if (large == 0 && (board->n > 2 ? rows + columns > 1 : rows > 0 && columns > 0)) {
        qs_board_move(board, 1, 1);
    }
}

static bool check_board(qs_reading *reading, const char *at, const qs_board *board)
{
    const int n = board->n, stated = reading->stated_n, wanted = reading->options.n;
    if (n == 0) {
        return qs_refuse(reading, at, "a list without queens has no size; give it with -n");
    }
    if (n > QS_MAX_QUEENS_N) {
        return qs_refuse(reading, at, "the board's size is past the limit of %d", QS_MAX_QUEENS_N);
    }
    const bool as_stated = stated == 0 || n == stated;
    if (!as_stated || (wanted != 0 && n != wanted)) {
        return qs_refuse(reading, at, "the board is %d x %d, but %s %d", n, n,
                         as_stated ? "N is" : "the file gives its size as",
                         as_stated ? wanted : stated);
    }
    if (board->black != NULL && reading->options.colours == QS_ONE_COLOUR) {
        return qs_refuse(reading, at, "the board has two colours, which only peaceable takes");
    }
    return reading->boards->count < QS_MAX_FILE_BOARDS ||
           qs_refuse(reading, at, "too many boards: the limit is %d", QS_MAX_FILE_BOARDS);
}

static bool keep_board(qs_reading *reading, const char *at, qs_board *board)
{
    const bool armies = board->black != NULL || reading->stated_armies;
    if (!check_board(reading, at, board) ||
        (armies && !qs_board_open_black(board, reading->error))) {
        return false;
    }
    qs_board_sort(board);
    return qs_board_list_take(reading->boards, board, reading->error);
}

/* Adds the queens of a part, whatever marked them, to the army of the named colour. */
static bool enlist(qs_reading *reading, const qs_board *part, qs_army colour)
{
    qs_board *board = &reading->armies;
    board->n = part->n;
    bool ok = colour == QS_WHITE_ARMY || qs_board_open_black(board, reading->error);
    for (; ok && part != NULL; part = part->black) {
        ok =
            qs_board_add_army(colour == QS_WHITE_ARMY ? board : board->black, part, reading->error);
    }
    return ok;
}

bool qs_reading_flush(qs_reading *reading, const char *at)
{
    const bool waits = reading->waiting != QS_NO_ARMY;
    reading->waiting = QS_NO_ARMY;
    qs_count_from_one(&reading->armies);
    return !waits || keep_board(reading, at, &reading->armies);
}

bool qs_reading_finish(qs_reading *reading, const char *at, qs_board *board, bool ok)
{
    const bool both = board->count > 0 && board->black != NULL && board->black->count > 0;
    const qs_army named = both ? QS_NO_ARMY : reading->named, waiting = reading->waiting;
    reading->named = QS_NO_ARMY;
    if (named == QS_NO_ARMY) {
        ok = ok && qs_reading_flush(reading, at) && keep_board(reading, at, board);
    } else if (waiting == QS_NO_ARMY) {
        reading->waiting = named;
        ok = ok && enlist(reading, board, named);
    } else if (waiting == named || reading->size_guessed || board->n != reading->armies.n) {
        ok = ok && qs_refuse(reading, at,
                             waiting == named
                                 ? "one colour comes twice; give all of white, then all of black"
                                 : "the two armies need one size for their board; give it with -n");
    } else {
        ok = ok && enlist(reading, board, named) && qs_reading_flush(reading, at);
    }
    qs_board_release(board);
    return ok;
}
