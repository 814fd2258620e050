#include "prove/table/tabulate.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "prove/folder/folder.h"
#include "prove/plan.h"

#include <assert.h>
#include <string.h>

/* What has been done about one K. */
typedef struct {
    bool searched; /* Local search has had its turn. */
    qs_outcome outcome;
} attempt;

/* The work on one N. */
typedef struct {
    qs_prove_request shared; /* With that N. */
    size_t trusted;
    qs_path folder;
    qs_intervals known;
    attempt *attempts; /* For each K from 0 to N * N. */
} size_work;

/* The folder of the run for this K, or NULL for a table in memory. It lasts until the next call. */
static const char *folder_for(size_work *work, int k)
{
    const qs_prove_request *shared = &work->shared;
    if (shared->place.folder == NULL) {
        return NULL;
    }
    work->folder =
        qs_objective_of(shared->problem)->finds_k
            ? qs_path_in(shared->place.folder, "%s-n%02d", shared->problem->name, shared->n)
            : qs_path_in(shared->place.folder, "n%02d-k%02d", shared->n, k);
    return work->folder.text;
}

/* A run that has begun keeps its own starting board. Only a concluded outcome is kept. */
static bool run_once(size_work *work, int k, const qs_board *start, qs_outcome *outcome,
                     qs_error *error)
{
    qs_prove_request request = work->shared;
    request.k = qs_objective_of(request.problem)->finds_k ? QS_USUAL_K : k;
    request.place.folder = folder_for(work, k);
    request.start = qs_folder_has_plan(request.place.folder) ? NULL : start;
    const bool ok = qs_stop_check(request.place.stop, error) && qs_prove(&request, outcome, error);
    assert(!ok || outcome->concluded);
    if (!ok) {
        qs_outcome_release(outcome);
    }
    work->trusted += outcome->trusted;
    return ok;
}

static bool prove_and_learn(size_work *work, int k, qs_error *error)
{
    qs_outcome *outcome = &work->attempts[k].outcome;
    assert(!outcome->concluded);
    return run_once(work, k, &work->known.at[k].board, outcome, error) &&
           qs_intervals_add_board(&work->known, &outcome->best.board, error) &&
           qs_intervals_add_proof(&work->known, k, outcome->best.value, error);
}

/* Looks for a board, or takes up the run that an earlier call began, which has one. */
static bool search_and_learn(size_work *work, int k, qs_error *error)
{
    work->attempts[k].searched = true;
    if (qs_folder_has_plan(folder_for(work, k))) {
        return prove_and_learn(work, k, error);
    }
    const qs_question question = {.problem = work->shared.problem, .n = work->shared.n, .k = k};
    qs_witness found = {0};
    const bool ok = qs_witness_find(&found, &question, &work->shared, error) &&
                    qs_intervals_add_board(&work->known, &found.board, error);
    qs_board_release(&found.board);
    return ok;
}

/* With a board of T - 1 free squares in hand, what is left to show is U(N, K) < T, or by duality
 * U(N, T) < K. The run with the fewer queens is taken. It either shows that or gives a better
 * board, so no run is made twice. */
static bool close_interval(size_work *work, int k, qs_error *error)
{
    const qs_interval *wanted = &work->known.at[k];
    bool ok = true;
    while (ok && !qs_interval_closed(wanted)) {
        const int next =
            work->attempts[k].searched && wanted->least + 1 < k ? wanted->least + 1 : k;
        ok =
            (work->attempts[next].searched ? prove_and_learn : search_and_learn)(work, next, error);
    }
    return ok;
}

/* Moves what is known about the entry's K into it. Only counts are read from another K's run, so
 * that run may have been moved into its own entry before. */
static void finish_entry(size_work *work, qs_table_entry *entry)
{
    qs_interval *interval = &work->known.at[entry->k];
    qs_outcome *run = &work->attempts[interval->source].outcome;
    entry->by = interval->by;
    entry->source = interval->source;
    const qs_outcome bare = {.problem = run->problem,
                             .engine = run->engine,
                             .evidence = run->evidence,
                             .concluded = true,
                             .trusted = run->trusted};
    if (interval->by == QS_BY_RUN) {
        entry->outcome = *run;
        *run = bare;
    } else {
        entry->outcome = bare;
        entry->outcome.best.board = interval->board;
        entry->outcome.best.value = interval->least;
        interval->board = (qs_board){0};
    }
}

static bool derive_entries(size_work *work, qs_table_entry *entries, size_t count, qs_error *error)
{
    const size_t ks = (size_t)work->shared.n * (size_t)work->shared.n + 1;
    work->attempts = qs_alloc(ks, sizeof *work->attempts, error);
    const bool opened =
        work->attempts != NULL && qs_intervals_open(&work->known, work->shared.n, error);
    bool ok = opened;
    for (size_t i = 0; ok && i < count; i++) {
        ok = close_interval(work, entries[i].k, error);
    }
    /* After a contradiction, nothing about this N can be believed. */
    for (size_t i = 0; opened && (ok || error->status != QS_INVALID) && i < count; i++) {
        if (qs_interval_closed(&work->known.at[entries[i].k])) {
            finish_entry(work, &entries[i]);
        }
    }
    for (size_t k = 0; work->attempts != NULL && k < ks; k++) {
        qs_outcome_release(&work->attempts[k].outcome);
    }
    free(work->attempts);
    qs_intervals_release(&work->known);
    return ok;
}

/* A lone entry has nothing to share, and lists of optima do not follow from each other. */
static bool finish_size(size_work *work, qs_table_entry *entries, size_t count, qs_error *error)
{
    if (count > 1 && !work->shared.all) {
        return derive_entries(work, entries, count, error);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = run_once(work, entries[i].k, NULL, &entries[i].outcome, error);
    }
    return ok;
}

static bool range_holds(const qs_range *range, int value)
{
    size_t i = 0;
    while (i < range->count && range->values[i] != value) {
        i++;
    }
    return i < range->count;
}

static bool add_entry(qs_value_table *table, int n, int k, qs_error *error)
{
    if (table->count == QS_MAX_RANGE_VALUES) {
        return qs_fail(error, QS_BAD_INPUT, "a table has at most %d entries; ask for fewer N or K",
                       QS_MAX_RANGE_VALUES);
    }
    if (!QS_RESERVE(table->entries, table->capacity, table->count + 1, error)) {
        return false;
    }
    table->several_k |= table->count > 0 && table->entries[table->count - 1].n == n;
    table->entries[table->count++] = (qs_table_entry){.n = n, .k = k, .by = QS_BY_RUN, .source = k};
    return true;
}

/* A K that a smaller board has no room for is left out for that board. */
static bool list_entries(const char *sizes, const char *text, qs_value_table *table,
                         qs_error *error)
{
    const bool every = text != NULL && strcmp(text, "all") == 0;
    qs_range ns = {0};
    qs_range ks = {0};
    bool ok = qs_parse_range(sizes, "N", 1, QS_MAX_PROVE_N, &ns, error) &&
              (text == NULL || every ||
               qs_parse_range(text, "-k", 0, QS_MAX_PROVE_N * QS_MAX_PROVE_N, &ks, error));
    for (int n = 1; ok && n <= QS_MAX_PROVE_N; n++) {
        const int most = range_holds(&ns, n) ? n * n : -1;
        for (int k = 0; ok && k <= most; k++) {
            if (text == NULL ? k == n : every ? k > 0 : range_holds(&ks, k)) {
                ok = add_entry(table, n, k, error);
            }
        }
    }
    free(ns.values);
    free(ks.values);
    return ok && (table->count > 0 ||
                  qs_fail(error, QS_BAD_INPUT, "-k must be at most N * N for some N of the table"));
}

/* Refuses before any work what a run for the largest N would refuse. */
static bool check_table(qs_prove_request largest, const char *ks, qs_error *error)
{
    const char *single = largest.start != NULL           ? "start"
                         : largest.place.shard.count > 1 ? "shard"
                         : largest.estimate              ? "estimate"
                         : largest.audit > 0             ? "audit"
                                                         : NULL;
    if (single != NULL) {
        return qs_fail(error, QS_BAD_INPUT, "--%s needs a single run, not a table", single);
    }
    if (qs_folder_has_plan(largest.place.folder)) {
        return qs_fail(error, QS_BAD_INPUT, "%s holds a single run; choose another folder",
                       largest.place.folder);
    }
    largest.n = largest.table_n;
    largest.k = ks == NULL ? QS_USUAL_K : 0;
    return qs_prove_check(&largest, error);
}

static void add_span(qs_error *error, const char *before, int first, int last)
{
    QS_APPEND(error->message, "%s%d", before, first);
    if (last != first) {
        QS_APPEND(error->message, "..%d", last);
    }
}

/* The work goes by rising N. So what is missing is some K of the N where it ended, and every later
 * N. A span stands for the values in it that were asked for. */
static void name_missing(const qs_value_table *table, size_t finished, int begun, qs_error *error)
{
    const qs_table_entry *entries = table->entries;
    bool partial = false;
    size_t i = 0;
    QS_APPEND(error->message, "; %zu of %zu entries are missing: ", table->count - finished,
              table->count);
    for (; i < table->count && entries[i].n <= begun; i++) {
        const size_t first = i;
        if (!entries[i].outcome.concluded) {
            while (i + 1 < table->count && entries[i + 1].n == begun &&
                   !entries[i + 1].outcome.concluded) {
                i++;
            }
            add_span(error, partial ? "," : "K = ", entries[first].k, entries[i].k);
            partial = true;
        }
    }
    if (partial) {
        QS_APPEND(error->message, " for N = %d", begun);
    }
    if (i < table->count) {
        add_span(error, partial ? ", and N = " : "N = ", entries[i].n, entries[table->count - 1].n);
    }
}

/* Adds the missing entries to the reason why the work ended, and drops them. */
static void keep_finished(qs_value_table *table, qs_error *error)
{
    size_t finished = 0;
    int begun = 0;
    for (const qs_table_entry *at = table->entries; at < table->entries + table->count; at++) {
        finished += at->outcome.concluded;
        begun = at->outcome.concluded ? at->n : begun;
    }
    if (finished < table->count && (finished > 0 || error->status == QS_NO_ANSWER)) {
        name_missing(table, finished, begun, error);
    }
    table->count = 0;
    for (const qs_table_entry *at = table->entries; table->count < finished; at++) {
        if (at->outcome.concluded) {
            table->entries[table->count++] = *at;
        }
    }
}

bool qs_tabulate(const qs_prove_request *shared, const char *sizes, const char *ks,
                 qs_value_table *table, qs_error *error)
{
    qs_prove_request request = *shared;
    bool ok = list_entries(sizes, ks, table, error);
    table->asked = table->count;
    request.table_n = ok ? table->entries[table->count - 1].n : 0;
    ok = ok && check_table(request, ks, error);
    for (size_t first = 0, end = 0; ok && first < table->count; first = end) {
        size_work work = {.shared = request};
        work.shared.n = table->entries[first].n;
        while (end < table->count && table->entries[end].n == work.shared.n) {
            end++;
        }
        ok = finish_size(&work, &table->entries[first], end - first, error);
        table->trusted += work.trusted;
    }
    if (!ok) {
        keep_finished(table, error);
    }
    return ok;
}

void qs_value_table_release(qs_value_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        qs_outcome_release(&table->entries[i].outcome);
    }
    free(table->entries);
    *table = (qs_value_table){0};
}
