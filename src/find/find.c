#include "find/find.h"

#include "base/memory.h"
#include "board/pattern.h"
#include "board/symmetry.h"
#include "board/validate.h"
#include "find/held_lines.h"

#include <assert.h>
#include <limits.h>

static bool is_free(const qs_board *board, int row, int column)
{
    for (size_t i = 0; i < board->count; i++) {
        const int rows = abs(board->queens[i].row - row);
        const int columns = abs(board->queens[i].column - column);
        if (rows == 0 || columns == 0 || rows == columns) {
            return false;
        }
    }
    return true;
}

bool qs_free_squares(const qs_board *board, qs_board *squares, qs_error *error)
{
    bool ok = true;
    for (int row = 1; ok && row <= board->n; row++) {
        for (int column = 1; ok && column <= board->n; column++) {
            ok = !is_free(board, row, column) || qs_board_add(squares, row, column, error);
        }
    }
    return ok;
}

bool qs_armies_from_board(qs_board *armies, const qs_board *board, int most, qs_error *error)
{
    assert(board->black == NULL && armies != board && most >= 0);
    const bool ok = qs_board_copy(armies, board, error) && qs_board_open_black(armies, error) &&
                    qs_free_squares(board, armies->black, error);
    if (ok) {
        const size_t size =
            armies->count < armies->black->count ? armies->count : armies->black->count;
        armies->count = armies->black->count = size < (size_t)most ? size : (size_t)most;
    }
    return ok;
}

/* Each search asks whether k queens can leave k squares free. The first k is the size of Ainley's
 * construction (1977), 7 n^2 / 48, which is so close that two or three searches suffice. */
static bool search_armies(const qs_find_request *request, qs_found *best, qs_error *error)
{
    const int n = request->n;
    qs_find_request search = *request;
    qs_board armies = {0};
    int missed = n * n + 1; /* The least k that a search has failed to reach. */
    search.k = n > 2 ? 7 * n * n / 48 : 1;
    best->complete = true;
    bool ok = qs_armies_from_board(&best->board, &(qs_board){.n = n}, 0, error);
    while (ok && best->complete && (int)best->board.count + 1 < missed) {
        qs_found white;
        ok = qs_local_search(&search, QS_ANY_BOARD, false, &white, error) &&
             qs_armies_from_board(&armies, &white.board, search.k, error) &&
             (armies.count <= best->board.count || qs_board_copy(&best->board, &armies, error));
        best->complete = white.complete;
        qs_board_release(&white.board);
        if ((int)armies.count < search.k) {
            missed = search.k--;
        } else {
            search.k++;
        }
    }
    qs_board_release(&armies);
    return ok;
}

static bool check_size(int n, qs_error *error)
{
    return (n >= 1 && n <= QS_MAX_FIND_N) ||
           qs_fail(error, QS_BAD_INPUT, "the local search takes N from 1 to %d, not %d",
                   QS_MAX_FIND_N, n);
}

/* Makes the board of a search that went well canonical, and has the validator count for it. */
static bool accept_board(qs_found *found, bool ok, int k, qs_error *error)
{
    qs_board met = found->board;
    qs_board *board = &found->board;
    *board = (qs_board){0};
    int64_t free_squares = 0;
    ok = ok && qs_board_canonical(board, &met, NULL, error) &&
         (board->black != NULL ? qs_validate_peaceable(board, k, &free_squares, error)
                               : qs_validate_nondom(board, k, 0, &free_squares, error));
    found->free = (int)free_squares;
    qs_board_release(&met);
    if (!ok) {
        qs_board_release(board);
    }
    return ok;
}

bool qs_find(const qs_find_request *request, qs_found *found, qs_error *error)
{
    *found = (qs_found){0};
    const bool ok = check_size(request->n, error) &&
                    qs_check_range("K", request->k, 0, request->n * request->n, error) &&
                    qs_local_search(request, QS_ANY_BOARD, false, found, error);
    return accept_board(found, ok, request->k, error);
}

bool qs_find_armies(const qs_find_request *request, qs_found *found, qs_error *error)
{
    *found = (qs_found){0};
    const bool ok = check_size(request->n, error) && search_armies(request, found, error);
    return accept_board(found, ok, (int)found->board.count, error);
}

static bool find_best_pattern(const qs_find_request *request, qs_found *found, qs_error *error)
{
    *found = (qs_found){0};
    bool ok = true;
    bool complete = true;
    for (qs_pattern pattern = 0; ok && complete && pattern < QS_PATTERNS; pattern++) {
        qs_found rival;
        ok = qs_local_search(request, pattern, true, &rival, error);
        complete = rival.complete;
        if (rival.board.n > 0 && (found->board.n == 0 || rival.free > found->free)) {
            qs_board_release(&found->board);
            *found = rival;
        } else {
            qs_board_release(&rival.board);
        }
    }
    /* A lone queen has no pattern, and nor has a crowded board. One corner always has room. */
    if (ok && found->board.n == 0) {
        ok = qs_local_search(request, QS_1AQ, false, found, error);
    }
    found->complete = found->complete && complete;
    return accept_board(found, ok, request->k, error);
}

/* The largest N, or 0 if the problem has no local search. */
static int largest_n(const qs_problem_kind *kind)
{
    if (kind->objective == QS_NO_OBJECTIVE) {
        return kind->oracle == QS_BY_CONSTRUCTION ? QS_MAX_QUEENS_N : 0;
    }
    return kind->objective == QS_MOST_FREE ? QS_MAX_NONDOM_N : QS_MAX_FIND_N;
}

static size_t rows_for_a_size(const qs_find_question *question)
{
    return question->pattern == QS_EVERY_PATTERN ? QS_PATTERNS : 1;
}

/* Reads the sizes, and refuses what any of the searches would, before the first begins. */
static bool check_question(const qs_find_question *question, qs_range *sizes, qs_error *error)
{
    const qs_problem_kind *kind = question->kind;
    if (largest_n(kind) == 0) {
        return qs_fail(error, QS_BAD_INPUT, "there is no local search for %s", kind->name);
    }
    if (!qs_parse_range(question->sizes, "N", 1, largest_n(kind), sizes, error)) {
        return false;
    }
    const bool patterned = question->pattern != QS_ANY_BOARD;
    if (kind->objective != QS_MOST_FREE && (question->has_k || patterned)) {
        return qs_fail(error, QS_BAD_INPUT, "%s does not apply: find looks for %s",
                       patterned ? "--pattern" : "-k",
                       kind->objective == QS_LARGEST_ARMIES ? "the largest armies" : "N queens");
    }
    if (kind->objective == QS_NO_OBJECTIVE && !sizes->single) {
        return qs_fail(error, QS_BAD_INPUT, "find %s takes one N", kind->name);
    }
    size_t queens = 0;
    for (size_t i = 0; i < sizes->count; i++) {
        const int n = sizes->values[i];
        const int k = question->has_k ? question->search.k : n;
        const int64_t most_k = patterned || n > QS_MAX_FIND_N ? QS_MAX_PATTERN_K : INT_MAX;
        const int64_t squares = (int64_t)n * n;
        if (question->has_k &&
            !qs_check_range("-k", k, 0, (int)(squares < most_k ? squares : most_k), error)) {
            return false;
        }
        queens += (size_t)k * rows_for_a_size(question);
    }
    return queens <= QS_MAX_FOUND_QUEENS ||
           qs_fail(
               error, QS_BAD_INPUT,
               "these boards have %zu queens in all, and the limit is %d; take a wider step, as "
               "in 100..10000:100",
               queens, QS_MAX_FOUND_QUEENS);
}

/* The row has its n. */
static bool find_row(const qs_find_question *question, size_t pattern, qs_find_row *row,
                     qs_error *error)
{
    qs_find_request request = question->search;
    request.n = row->n;
    request.k = row->k = question->has_k ? request.k : request.n;
    qs_found *found = &row->found;
    if (question->kind->objective == QS_NO_OBJECTIVE) {
        found->complete = true;
        return qs_min_conflicts(&request, &found->board, error);
    }
    if (question->kind->objective == QS_LARGEST_ARMIES) {
        const bool ok = qs_find_armies(&request, found, error);
        row->k = (int)found->board.count;
        return ok;
    }
    if (pattern != QS_ANY_BOARD) {
        row->pattern = qs_pattern_choices[pattern];
        const bool ok = qs_local_search(&request, pattern, true, found, error);
        return (ok && found->board.n == 0) || accept_board(found, ok, request.k, error);
    }
    if (!(request.n > QS_MAX_FIND_N ? find_best_pattern : qs_find)(&request, found, error)) {
        return false;
    }
    row->pattern = qs_pattern_name(&found->board);
    return true;
}

bool qs_find_for(const qs_find_question *question, qs_findings *findings, qs_error *error)
{
    const size_t each = rows_for_a_size(question);
    qs_range sizes = {0};
    *findings = (qs_findings){0};
    bool ok =
        check_question(question, &sizes, error) &&
        (findings->rows = qs_alloc(sizes.count * each, sizeof *findings->rows, error)) != NULL;
    findings->single = sizes.single && each == 1;
    for (size_t i = 0; ok && i < sizes.count * each; i++) {
        qs_find_row *row = &findings->rows[i];
        row->n = sizes.values[i / each];
        ok = find_row(question, each > 1 ? i % each : question->pattern, row, error);
        const bool built = row->found.board.n > 0;
        if (ok && !row->found.complete && !(findings->single && built)) {
            ok = qs_fail(error, QS_NO_ANSWER, "the search was cut short at N = %d", row->n);
        } else if (ok && findings->single && !built) {
            ok = qs_fail(error, QS_NO_ANSWER, "found no board of pattern %s for N = %d and K = %d",
                         row->pattern, row->n, row->k);
        }
        if (!ok) {
            qs_board_release(&row->found.board);
        }
        findings->count += ok;
    }
    free(sizes.values);
    return ok;
}

void qs_findings_release(qs_findings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        qs_board_release(&findings->rows[i].found.board);
    }
    free(findings->rows);
    *findings = (qs_findings){0};
}
