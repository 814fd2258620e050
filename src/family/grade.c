/* Grading a family by hardness, with the times that `compare` measured. */
#include "family/manifest.h"

#include "base/memory.h"
#include "compare/compare.h"

#include <math.h>
#include <string.h>

/* What says that a row has measured an instance. The order of clauses does not count. A row names
 * given and blocked squares by their file and a manifest by their number, so an instance that has
 * them matches no row. */
#define FORMULA_KEYS                                                                               \
    ((qs_keys_with(QS_OF_QUESTION | QS_OF_FORMULA) & qs_keys_with(QS_CHOICE)) | QS_SIZE_KEYS)

/* What the manifest keeps of a solver's runs on a formula. */
#define TIMES_KEYS                                                                                 \
    (QS_KEY_BIT(QS_KEY_SOLVER) | QS_KEY_BIT(QS_KEY_SOLVER_VERSION) |                               \
     QS_KEY_BIT(QS_KEY_SOLVER_CHECKSUM) | QS_KEY_BIT(QS_KEY_SOLVER_OPTIONS) |                      \
     QS_KEY_BIT(QS_KEY_TIME_LIMIT) | QS_KEY_BIT(QS_KEY_RUNS) | QS_KEY_BIT(QS_KEY_SOLVED) |         \
     QS_KEY_BIT(QS_KEY_PAR2))

/* Keeps the rows that are runs, and sums them up. */
static bool read_runs(const char *path, qs_comparison *runs, qs_error *error)
{
    qs_input *input = qs_input_open(path, error);
    qs_rows *rows = &runs->raw;
    const bool ok = input != NULL && qs_rows_read(input, rows, error);
    qs_input_close(input);
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        rows->at[kept] = rows->at[i];
        kept += qs_row_has(&rows->at[i], QS_KEY_STATUS);
    }
    rows->count = kept;
    return ok && qs_rows_sum_up(rows, false, &runs->results, error);
}

static int by_formula(const void *row, const void *part)
{
    return qs_row_order(row, ((const qs_part *)part)->at[0], FORMULA_KEYS);
}

/* The results on the entry's formula, or NULL. The parts are in the order of their formulas. */
static const qs_part *results_on(const json_t *entry, qs_partition formulas)
{
    qs_row row = {0};
    qs_error unlike_a_row;
    return qs_row_read(&row, entry, FORMULA_KEYS, &unlike_a_row)
               ? bsearch(&row, formulas.at, formulas.count, sizeof *formulas.at, by_formula)
               : NULL;
}

/* Each solver weighs the same, however often it ran. */
static bool set_times(json_t *entry, qs_part results, qs_error *error)
{
    const qs_instance instance = qs_instance_of(entry);
    json_t *list = json_array();
    double mean = 0;
    for (size_t i = 0; i < results.count; i++) {
        const qs_row *result = results.at[i];
        if (result->of[QS_KEY_SOLVED].whole > 0 &&
            !qs_instance_allows(&instance, result->of[QS_KEY_SOLVER].text,
                                result->of[QS_KEY_STATUS].text, error)) {
            json_decref(list);
            return qs_fail_within(error, "%s", instance.file);
        }
        const qs_row times = qs_row_part(result, TIMES_KEYS);
        mean += times.of[QS_KEY_PAR2].seconds / (double)results.count;
        list = qs_json_then(list, qs_row_json(&times, false));
    }
    return (json_object_set_new(entry, "times", list) == 0 &&
            json_object_set_new(entry, "par2", json_real(round(mean * 1e6) / 1e6)) == 0) ||
           qs_out_of_memory(error);
}

typedef struct {
    json_t *entry;
    double hardness; /* Infinite if it was never measured. */
    size_t place;    /* Equally hard instances keep their order. */
} rank;

static int easiest_first(const void *left, const void *right)
{
    const rank *a = left;
    const rank *b = right;
    if (a->hardness != b->hardness) {
        return a->hardness < b->hardness ? -1 : 1;
    }
    return (a->place > b->place) - (a->place < b->place);
}

/* A new array of the entries with their times, in rising order of hardness. */
static json_t *grade_all(const char *folder, json_t *entries, qs_rows *results, qs_error *error)
{
    const qs_partition formulas = qs_rows_split_in_order(results, FORMULA_KEYS, FORMULA_KEYS);
    rank *ranks = qs_rows_alloc(results, json_object_size(entries), sizeof *ranks);
    bool ok = qs_rows_ok(results, error);
    bool measured = false;
    size_t count = 0;
    for (void *at = json_object_iter(entries); ok && at; at = json_object_iter_next(entries, at)) {
        json_t *entry = json_object_iter_value(at);
        const char *model = qs_json_unstated_model(entry);
        ok = model == NULL || json_object_set_new(entry, "model", json_string(model)) == 0 ||
             qs_out_of_memory(error);
        const qs_part *own = results_on(entry, formulas);
        measured = measured || own != NULL;
        ok = ok && (own == NULL || set_times(entry, *own, error));
        const json_t *par2 = json_object_get(entry, "par2");
        ranks[count] = (rank){entry, par2 != NULL ? json_number_value(par2) : INFINITY, count};
        count++;
    }
    if (ok && !measured) {
        ok = qs_fail(error, QS_BAD_INPUT,
                     "no row is a run on a formula of %s; give compare --solve the problem and "
                     "settings that encode had",
                     folder);
    }
    if (!ok) {
        return NULL;
    }
    qsort(ranks, count, sizeof *ranks, easiest_first);
    json_t *sorted = json_array();
    for (size_t i = 0; i < count; i++) {
        sorted = qs_json_then(sorted, json_incref(ranks[i].entry));
    }
    return qs_json_made(sorted, error);
}

/* The description must replace neither the rows, nor the manifest, a formula or its answer. */
static bool may_describe(const qs_grade_request *request, json_t *entries, qs_error *error)
{
    const char *path = request->description;
    if (strcmp(path, "-") == 0) {
        return qs_fail(error, QS_BAD_INPUT, "the result goes to standard output; name a file");
    }
    bool ok = qs_path_spares(path, qs_path_in(request->folder, QS_MANIFEST).text, error) &&
              qs_path_spares(path, request->rows, error);
    for (void *at = json_object_iter(entries); ok && at; at = json_object_iter_next(entries, at)) {
        const char *formula = json_object_iter_key(at);
        ok = qs_path_spares(path, qs_path_in(request->folder, "%s", formula).text, error) &&
             qs_path_spares(path, qs_answer_file(request->folder, formula).text, error);
    }
    return ok;
}

json_t *qs_family_grade(const qs_grade_request *request, size_t *ungraded, qs_error *error)
{
    json_t *entries = qs_manifest_entries(request->folder, error);
    qs_comparison runs = {0};
    const bool ready = entries != NULL &&
                       (json_object_size(entries) > 0 ||
                        qs_fail(error, QS_BAD_INPUT, "%s holds no family", request->folder)) &&
                       (request->description == NULL || may_describe(request, entries, error)) &&
                       read_runs(request->rows, &runs, error);
    json_t *sorted = ready ? grade_all(request->folder, entries, &runs.results, error) : NULL;
    bool ok = sorted != NULL && qs_rows_agree(&runs.raw, error);
    json_decref(entries);
    qs_comparison_release(&runs);
    if (ok && request->description != NULL) {
        qs_output *output = qs_output_open(request->description, error);
        ok = output != NULL &&
             qs_output_finish(output, qs_family_describe(output, sorted, error), error);
    }
    if (!ok || !qs_manifest_write(request->folder, json_incref(sorted), error)) {
        json_decref(sorted);
        return NULL;
    }
    *ungraded = 0;
    for (size_t i = 0; i < json_array_size(sorted); i++) {
        *ungraded += json_object_get(json_array_get(sorted, i), "par2") == NULL;
    }
    return sorted;
}
