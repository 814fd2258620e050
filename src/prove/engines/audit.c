/* A spot check of the exact search by an unrelated route. It draws pairs of row and column sets
 * that the search rejects, favouring the near misses, and has a SAT solver refute each one with a
 * checked proof. As controls, the pairs of the optima must be satisfiable.
 *
 * A pair's formula uses none of the search's bounds, and breaks no symmetry. It has a variable for
 * each diagonal and antidiagonal, for each square where a queen may stand, and for each square that
 * may stay free. A queen turns its two lines on, and a line that is on takes its free squares. */
#include "base/memory.h"
#include "base/pool.h"
#include "encodings/constraint.h"
#include "prove/engines/sat.h"
#include "search/exact/draw.h"

#include <inttypes.h>

typedef struct {
    int n;
    int k;
    int target;
    qs_pair pair;
    qs_sink *sink;
    int first_line;
    int queens[QS_EXACT_MAX_N][QS_EXACT_MAX_N]; /* 0 where none may stand. */
} pair_formula;

static bool holds(uint64_t set, int member)
{
    return set >> member & 1;
}

/* Makes a variable for each square of `rows` and `columns`, diagonal by diagonal, so that squares
 * which fall together are counted together. `sign` is 1 for queens and -1 for free squares. */
static size_t add_squares(pair_formula *formula, uint64_t rows, uint64_t columns, int sign,
                          int *squares)
{
    const int n = formula->n;
    size_t count = 0;
    for (int diagonal = 0; diagonal < 2 * n - 1; diagonal++) {
        for (int row = 0; row < n; row++) {
            const int column = row + diagonal - (n - 1);
            if (column < 0 || column >= n || !holds(rows, row) || !holds(columns, column)) {
                continue;
            }
            const int square = qs_sink_variable(formula->sink);
            const int antidiagonal = 2 * n - 1 + row + column;
            QS_CLAUSE(formula->sink, -square, sign * (formula->first_line + diagonal));
            QS_CLAUSE(formula->sink, -square, sign * (formula->first_line + antidiagonal));
            if (sign > 0) {
                formula->queens[row][column] = square;
            }
            squares[count++] = square;
        }
    }
    return count;
}

static void require_queen(const pair_formula *formula, int index, bool in_row)
{
    int literals[QS_EXACT_MAX_N];
    size_t count = 0;
    for (int other = 0; other < formula->n; other++) {
        const int queen = in_row ? formula->queens[index][other] : formula->queens[other][index];
        if (queen != 0) {
            literals[count++] = queen;
        }
    }
    qs_sink_clause(formula->sink, literals, count);
}

/* Satisfiable exactly if k queens that hold all the pair's rows and columns, and no others, can
 * leave at least `target` squares free. */
static void send_formula(void *context, qs_sink *sink)
{
    pair_formula *at = context;
    const int n = at->n;
    const qs_pair pair = at->pair;
    const qs_encoding *counter = qs_encoding_named(QS_CARD, "kmtotalizer");
    at->sink = sink;
    at->first_line = qs_sink_variables(sink, (size_t)(4 * n - 2));
    int squares[QS_EXACT_MAX_N * QS_EXACT_MAX_N];

    size_t count = add_squares(at, pair.rows, pair.columns, 1, squares);
    qs_encode_between(sink, counter, squares, count, at->k, at->k);
    for (int index = 0; index < n; index++) {
        if (holds(pair.rows, index)) {
            require_queen(at, index, true);
        }
        if (holds(pair.columns, index)) {
            require_queen(at, index, false);
        }
    }

    count = add_squares(at, ~pair.rows, ~pair.columns, -1, squares);
    qs_encode_between(sink, counter, squares, count, at->target, (int64_t)count);
}

typedef struct {
    const qs_draw_request *wanted;
    int free;               /* The optimum. */
    const qs_board *optima; /* Their pairs are the first items. The drawn pairs follow. */
    size_t controls;
    const qs_drawn_pair *drawn;
} audit;

static bool check_pair(void *context, size_t item, int worker, const qs_stop *stop, qs_error *error)
{
    (void)worker;
    const audit *state = context;
    const qs_draw_request *wanted = state->wanted;
    const bool control = item < state->controls;
    pair_formula at = {.n = wanted->n,
                       .k = wanted->k,
                       .target = control ? state->free : wanted->target,
                       .pair = control ? qs_pair_of(&state->optima[item])
                                       : state->drawn[item - state->controls].pair};
    const qs_query query = {.source = send_formula, .context = &at, .certify = true};
    const qs_method method = qs_sat_method(wanted->seed, stop);
    qs_decision decision;
    return qs_decide(&query, &method, &decision, error) &&
           ((decision.verdict == QS_SATISFIABLE) == control ||
            qs_fail(error, QS_INVALID,
                    "the audit failed: the rows 0x%" PRIx64 " and columns 0x%" PRIx64
                    " (bit 0 is the first) %s %d squares free, but the search says otherwise",
                    at.pair.rows, at.pair.columns, control ? "cannot leave" : "can leave",
                    at.target));
}

json_t *qs_audit_search(const qs_prove_request *request, const qs_outcome *outcome, qs_error *error)
{
    /* A finished search has rejected every pair, except those of the boards that it listed. */
    const qs_witness *best = &outcome->best;
    const qs_draw_request wanted = {.n = best->board.n,
                                    .k = (int)best->board.count,
                                    .target = best->value + !outcome->all,
                                    .spared = outcome->optima.boards,
                                    .spared_count = outcome->all ? outcome->optima.count : 0,
                                    .count = (size_t)request->audit,
                                    .seed = request->seed,
                                    .stop = request->place.stop};
    size_t count = 0;
    qs_drawn_pair *drawn = qs_draw_pairs(&wanted, &count, error);
    const size_t optima = outcome->all ? outcome->optima.count : 1;
    audit state = {&wanted, best->value, outcome->all ? outcome->optima.boards : &best->board,
                   optima < wanted.count ? optima : wanted.count, drawn};
    json_t *report = NULL;
    if (drawn != NULL && qs_parallel(request->place.jobs, state.controls + count, check_pair,
                                     &state, wanted.stop, error)) {
        json_int_t near_misses = 0;
        for (size_t item = 0; item < count; item++) {
            near_misses += drawn[item].lead >= 0;
        }
        report = qs_json_made(json_pack("{si sI sI sI}", "target", wanted.target, "refuted",
                                        (json_int_t)count, "near_misses", near_misses, "controls",
                                        (json_int_t)state.controls),
                              error);
    }
    free(drawn);
    return report;
}
