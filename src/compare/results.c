/* From raw rows to results: what the repetitions of a run add up to, and whether runs agree. */
#include "compare/compare.h"

#include "base/memory.h"

#include <math.h>

static bool is_solved(const qs_row *run)
{
    return qs_row_has_status(run, "sat") || qs_row_has_status(run, "unsat");
}

static int ascending(const void *left, const void *right)
{
    const double first = *(const double *)left;
    const double second = *(const double *)right;
    return (first > second) - (first < second);
}

/* Sorts the field of each run into `values` and returns the median. A run that is unsolved, or
 * lacks the field, counts as infinite. */
static double rank(qs_part runs, qs_key key, double *values)
{
    for (size_t i = 0; i < runs.count; i++) {
        const bool known = is_solved(runs.at[i]) && qs_row_has(runs.at[i], key);
        values[i] = known ? qs_row_number(runs.at[i], key) : HUGE_VAL;
    }
    qsort(values, runs.count, sizeof *values, ascending);
    return (values[(runs.count - 1) / 2] + values[runs.count / 2]) / 2;
}

static void set_figure(qs_row *result, qs_key key, double figure)
{
    if (figure >= 0x1p63) {
        result->unknown |= QS_KEY_BIT(key);
    } else if (qs_fields[key].type == QS_SECONDS_FIELD) {
        qs_row_set_seconds(result, key, figure);
    } else {
        qs_row_set_whole(result, key, llround(figure));
    }
}

static void add_status(qs_row *result, qs_part runs)
{
    int64_t sat = 0;
    int64_t unsat = 0;
    int64_t timeouts = 0;
    for (size_t i = 0; i < runs.count; i++) {
        sat += qs_row_has_status(runs.at[i], "sat");
        unsat += qs_row_has_status(runs.at[i], "unsat");
        timeouts += qs_row_has_status(runs.at[i], "timeout");
    }
    const bool checked = qs_part_sum(runs, QS_KEY_CHECKED) > 0;
    qs_row_set_text(result, QS_KEY_STATUS, timeouts == (int64_t)runs.count ? "timeout" : "unknown");
    if (sat + unsat > 0) {
        qs_row_set_text(result, QS_KEY_STATUS, sat > 0 ? "sat" : "unsat");
    }
    if (unsat > 0 && sat == 0) {
        qs_row_set_whole(result, QS_KEY_CHECKED, checked);
        result->unconfirmed = !checked && !qs_row_is_linked(result);
    }
    qs_row_set_whole(result, QS_KEY_RUNS, (int64_t)runs.count);
    qs_row_set_whole(result, QS_KEY_SOLVED, sat + unsat);
    qs_row_set_whole(result, QS_KEY_TIMEOUTS, timeouts);
}

/* `values` has room for each run, and is left with their times. */
static void add_figures(qs_row *result, qs_part runs, double *values)
{
    set_figure(result, QS_KEY_CONFLICTS, rank(runs, QS_KEY_CONFLICTS, values));
    set_figure(result, QS_KEY_MEDIAN, rank(runs, QS_KEY_SECONDS, values));
    set_figure(result, QS_KEY_MIN, values[0]);
    set_figure(result, QS_KEY_MAX, values[runs.count - 1]);
    result->times = values;
    double penalised = 0;
    double memory = 0;
    for (size_t i = 0; i < runs.count; i++) {
        penalised += isfinite(values[i]) ? values[i] : 2 * result->of[QS_KEY_TIME_LIMIT].seconds;
        memory = fmax(memory, qs_row_number(runs.at[i], QS_KEY_MEMORY));
    }
    set_figure(result, QS_KEY_PAR2, penalised / (double)runs.count);
    set_figure(result, QS_KEY_MEMORY, memory > 0 ? memory : HUGE_VAL);
}

bool qs_rows_sum_up(qs_rows *rows, bool groups, qs_rows *results, qs_error *error)
{
    const qs_keys shared = qs_keys_with(QS_OF_QUESTION | QS_OF_FORMULA | QS_OF_SOLVER);
    const qs_keys shuffle = QS_KEY_BIT(QS_KEY_SHUFFLE);
    const qs_keys place = qs_keys_with(QS_PARAMETER) | QS_KEY_BIT(QS_KEY_POSITION);
    const qs_partition parts = qs_rows_split_in_order(rows, shared, place);
    double *values = qs_rows_alloc(rows, rows->count, sizeof *values);
    for (size_t i = 0; values != NULL && i < parts.count; i++) {
        const qs_part runs = parts.at[i];
        qs_row result = qs_row_part(runs.at[0], shared | shuffle);
        result.groups = runs.at[0]->groups;
        result.group_count = groups ? runs.at[0]->group_count : 0;
        /* A result names the first of its shuffles. */
        for (size_t j = 0; j < runs.count; j++) {
            qs_row_take(&result, runs.at[j],
                        qs_row_order(runs.at[j], &result, shuffle) < 0 ? shuffle : 0);
        }
        if (qs_row_has(&result, QS_KEY_SOLVER)) {
            add_status(&result, runs);
            add_figures(&result, runs, values);
            values += runs.count;
        }
        qs_rows_add(results, &result);
    }
    return qs_rows_ok(rows, error) && qs_rows_ok(results, error);
}

bool qs_rows_agree(qs_rows *rows, qs_error *error)
{
    const unsigned method = QS_OF_FORMULA | QS_OF_SOLVER | QS_OF_RUN;
    const qs_partition questions = qs_rows_split(rows, qs_keys_with(QS_OF_QUESTION));
    for (size_t question = 0; question < questions.count; question++) {
        const qs_part runs = questions.at[question];
        const qs_row *sat = NULL;
        const qs_row *unsat = NULL;
        for (size_t i = 0; i < runs.count; i++) {
            sat = qs_row_has_status(runs.at[i], "sat") ? runs.at[i] : sat;
            unsat = qs_row_has_status(runs.at[i], "unsat") ? runs.at[i] : unsat;
            if (sat != NULL && unsat != NULL) {
                return qs_fail(error, QS_INVALID,
                               "the answers disagree for %s: sat with %s, but unsat with %s",
                               qs_row_describe(sat, QS_OF_QUESTION).text,
                               qs_row_describe(sat, method).text,
                               qs_row_describe(unsat, method).text);
            }
        }
    }
    return qs_rows_ok(rows, error);
}
