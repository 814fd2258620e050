/* The tables of a comparison: a line for each result, or the summary. */
#include "compare/view.h"

#include "base/text.h"
#include "report/escape.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* More solvers than this go into a further table. */
enum { SOLVERS_ACROSS = 4, MOST_CELLS = 100000 };

static void add_cell(qs_table *table, const qs_row *row, qs_key key, bool csv)
{
    const bool time = qs_fields[key].type == QS_SECONDS_FIELD && qs_fields[key].heading != NULL;
    if (csv) {
        qs_table_cell(table, "%s", qs_row_value(row, key).text);
    } else if (time && qs_keys_have(row->unknown, key)) {
        qs_table_cell(table, "%s", row->of[QS_KEY_TIMEOUTS].whole > 0 ? "timeout" : "unknown");
    } else if (!qs_row_has(row, key)) {
        qs_table_cell(table, "-");
    } else if (time) {
        qs_table_cell(table, "%.3f", row->of[key].seconds);
    } else if (key == QS_KEY_MEMORY) {
        qs_table_cell(table, "%.1f", qs_row_number(row, key) / (1 << 20));
    } else if (key == QS_KEY_SOLVED) {
        qs_table_cell(table, "%.0f/%.0f", qs_row_number(row, key), qs_row_number(row, QS_KEY_RUNS));
    } else {
        qs_table_cell(table, "%s%s", qs_row_value(row, key).text,
                      key == QS_KEY_STATUS && row->unconfirmed ? "?" : "");
    }
}

typedef struct {
    qs_key at[QS_KEYS];
    size_t count;
    bool chosen; /* By the user, so that LaTeX leaves none out. */
} column_list;

static void list_keys(column_list *columns, qs_keys keys)
{
    for (qs_key key = 0; key < QS_KEYS; key++) {
        if (qs_keys_have(keys, key)) {
            columns->at[columns->count++] = key;
        }
    }
}

/* A column goes by its key, or by its heading with or without the unit. */
static qs_key column_named(const char *name)
{
    for (qs_key key = 0; key < QS_KEYS; key++) {
        const char *heading = qs_fields[key].heading;
        if (heading != NULL && strncasecmp(heading, name, strlen(name)) == 0 &&
            strchr("/", heading[strlen(name)]) != NULL) {
            return key;
        }
    }
    return qs_key_named(name);
}

static bool choose_columns(const char *list, column_list *columns, qs_error *error)
{
    /* These belong to single runs, or to the summary. */
    const qs_keys barred = QS_KEY_BIT(QS_KEY_POSITION) | QS_KEY_BIT(QS_KEY_SEED) |
                           QS_KEY_BIT(QS_KEY_SECONDS) | QS_KEY_BIT(QS_KEY_WALL_SECONDS) |
                           QS_KEY_BIT(QS_KEY_BEST) | QS_KEY_BIT(QS_KEYS);
    qs_keys taken = 0;
    *columns = (column_list){.chosen = true};
    for (qs_phrase name; qs_list_next(&list, &name);) {
        const qs_key key = column_named(name.text);
        if (qs_keys_have(barred, key)) {
            return qs_fail(
                error, QS_BAD_INPUT,
                "--columns has no '%.60s'; use the headings of the table or of --csv, such "
                "as n,card,clauses,median",
                name.text);
        }
        list_keys(columns, QS_KEY_BIT(key) & ~taken);
        taken |= QS_KEY_BIT(key);
    }
    return true;
}

bool qs_listing_check(const qs_listing *listing, qs_error *error)
{
    if (listing->summary && (listing->groups || listing->columns != NULL)) {
        return qs_fail(error, QS_BAD_INPUT, "--summary cannot go with --groups or --columns");
    }
    if (listing->json && listing->columns != NULL) {
        return qs_fail(error, QS_BAD_INPUT, "--columns is for tables; --json has every key");
    }
    return choose_columns(listing->columns, &(column_list){0}, error);
}

/* Groups are counted in the first size that the user chose, and otherwise in clauses. */
static qs_key group_unit(const column_list *columns)
{
    for (size_t j = 0; columns->chosen && j < columns->count; j++) {
        if (qs_keys_have(QS_SIZE_KEYS, columns->at[j])) {
            return columns->at[j];
        }
    }
    return QS_KEY_CLAUSES;
}

static bool any_unconfirmed(const qs_rows *rows)
{
    bool unconfirmed = false;
    for (size_t i = 0; i < rows->count; i++) {
        unconfirmed = unconfirmed || rows->at[i].unconfirmed;
    }
    return unconfirmed;
}

/* `idle` are the fields that LaTeX may leave out if they say nothing new. */
static void add_headings(qs_table *table, const column_list *columns, qs_keys idle, bool csv)
{
    for (size_t j = 0; j < columns->count; j++) {
        const qs_field *field = &qs_fields[columns->at[j]];
        const qs_alignment side = field->type == QS_TEXT_FIELD ? QS_ALIGN_LEFT : QS_ALIGN_RIGHT;
        qs_table_column(table, field->heading != NULL && !csv ? field->heading : field->key,
                        (qs_column){side, NULL, columns->chosen ? 0 : field->spare,
                                    !columns->chosen && qs_keys_have(idle, columns->at[j])});
    }
}

static bool write_table(const qs_rows *rows, const column_list *columns, const qs_listing *listing,
                        qs_output *output, qs_error *error)
{
    const bool csv = listing->format == QS_TABLE_CSV;
    const qs_key unit = group_unit(columns);
    qs_group_names groups = {0};
    if (listing->groups && !qs_groups_find(rows, &groups, error)) {
        return false;
    }
    qs_table table = {.title = listing->title};
    const qs_keys status = any_unconfirmed(rows) ? 0 : QS_KEY_BIT(QS_KEY_STATUS);
    add_headings(&table, columns, qs_traits_of(NULL) | status | QS_KEY_BIT(QS_KEY_SOLVED), csv);
    for (size_t j = 0; j < groups.count; j++) {
        /* A group such as "symmetry" must not pass for the field of that name. */
        const bool clashes = qs_key_named(groups.at[j]) != QS_KEYS;
        qs_phrase heading = {""};
        QS_APPEND(heading.text, "%s%s%s", groups.at[j], clashes ? "." : "",
                  clashes ? qs_fields[unit].key : "");
        qs_table_column(&table, heading.text, (qs_column){.alignment = QS_ALIGN_RIGHT});
    }
    for (const qs_row *row = rows->at; row < rows->at + rows->count; row++) {
        for (size_t j = 0; j < columns->count; j++) {
            add_cell(&table, row, columns->at[j], csv);
        }
        for (size_t j = 0; j < groups.count; j++) {
            if (row->group_count > 0) {
                qs_table_cell(&table, "%.0f", qs_group_size(row, groups.at[j], unit));
            } else {
                qs_table_cell(&table, "%s", csv ? "" : "-");
            }
        }
    }
    return qs_table_finish(&table, listing->format, output, error);
}

/* The rows as they are, for a program to read. */
static bool write_data(const qs_rows *rows, const qs_listing *listing, qs_output *output,
                       qs_error *error)
{
    if (listing->json) {
        json_t *array = json_array();
        for (size_t i = 0; i < rows->count; i++) {
            array = qs_json_then(array, qs_row_json(&rows->at[i], false));
        }
        return qs_json_write(output, array, error);
    }
    column_list columns = {0};
    list_keys(&columns, qs_rows_keys(rows));
    return rows->count == 0 ||
           ((listing->columns == NULL || choose_columns(listing->columns, &columns, error)) &&
            write_table(rows, &columns, listing, output, error));
}

/* A line under a table; in LaTeX, a comment. */
static bool write_footnote(const qs_view *view, const char *text, const qs_listing *listing,
                           qs_output *output, qs_error *error)
{
    qs_write_text(output, listing->format == QS_TABLE_LATEX ? "% " : "\n");
    qs_write_plain(output, text);
    qs_printf(output, "%s\n",
              any_unconfirmed(&view->rows) ? "; ? marks an outside solver's unchecked unsat" : "");
    return qs_output_ok(output, error);
}

static bool write_results(const qs_rows *results, const qs_view *view, const qs_listing *listing,
                          qs_output *output, qs_error *error)
{
    const qs_keys present = qs_rows_keys(&view->rows);
    column_list columns = {0};
    list_keys(&columns, view->varying | QS_KEY_BIT(QS_KEY_N));
    for (qs_key key = 0; key < QS_KEYS; key++) {
        list_keys(&columns, qs_fields[key].heading != NULL ? present & QS_KEY_BIT(key) : 0);
    }
    if (listing->columns != NULL && !choose_columns(listing->columns, &columns, error)) {
        return false;
    }
    qs_phrase footnote = qs_view_footnote(view, true);
    QS_APPEND(footnote.text, "%s%s%s",
              qs_keys_have(present, QS_KEY_STATUS) ? "; times are CPU seconds" : "",
              listing->groups ? "; groups are counted in " : "",
              listing->groups ? qs_fields[group_unit(&columns)].key : "");
    /* A chosen column may be one that the view has dropped or changed. */
    for (size_t i = 0; columns.chosen && i < results->count; i++) {
        qs_row *row = &view->rows.at[i];
        qs_row_take(row, &results->at[i], ~(row->has & qs_traits_of(NULL)));
    }
    return write_table(&view->rows, &columns, listing, output, error) &&
           write_footnote(view, footnote.text, listing, output, error);
}

/* The runs of one encoding with one solver. */
typedef struct {
    int64_t runs;
    int64_t solved;
    double penalised; /* The sum of the times, with twice the limit for an unsolved run. */
    bool unconfirmed;
    bool competes;
    bool most_solved;
    bool best;
    char par2[32]; /* As the table shows it, with the same decimals throughout a column. */
} total;

typedef struct {
    qs_view *view;
    qs_keys down_traits;
    qs_keys across_traits;
    qs_partition down;
    qs_partition across;
    total *cells; /* Solver by solver. */
    bool uneven;  /* Some cell does not compete. */
} summary;

static total *cell_at(const summary *sums, size_t line, size_t solver)
{
    return &sums->cells[solver * sums->down.count + line];
}

static double par2_of(const total *cell)
{
    return round(1e6 * cell->penalised / (double)cell->runs) / 1e6;
}

/* Finds the most runs that any cell of a solver has on each question, and adds those up for each
 * solver. A cell with that many runs has every instance of its column; any other cell may lack the
 * hard ones. */
static int64_t *count_instances(const summary *sums)
{
    qs_rows *rows = &sums->view->rows;
    const qs_keys question = qs_traits_of("question") | sums->across_traits;
    const qs_partition questions = qs_rows_split(rows, question);
    const qs_partition shares = qs_rows_split(rows, question | sums->down_traits);
    int64_t *instances = qs_rows_alloc(rows, sums->across.count, sizeof *instances);
    int64_t *most = qs_rows_alloc(rows, questions.count, sizeof *most);
    for (size_t i = 0; rows->error.status == QS_OK && i < shares.count; i++) {
        const ptrdiff_t row = shares.at[i].at[0] - rows->at;
        const int64_t runs = (int64_t)qs_part_sum(shares.at[i], QS_KEY_RUNS);
        if (runs > most[questions.of[row]]) {
            instances[sums->across.of[row]] += runs - most[questions.of[row]];
            most[questions.of[row]] = runs;
        }
    }
    return instances;
}

/* Cells that look alike in the table tie. A cell whose rivals all lack runs has beaten nobody. */
static void find_best(summary *sums, size_t solver, int64_t instances)
{
    total *column = cell_at(sums, 0, solver);
    const total *end = column + sums->down.count;
    size_t present = 0;
    size_t competing = 0;
    double par2 = HUGE_VAL;
    int64_t most = 0;
    int64_t least = INT64_MAX;
    for (total *cell = column; cell < end; cell++) {
        present += cell->runs > 0;
        cell->competes = cell->runs == instances;
        if (cell->competes) {
            competing++;
            par2 = fmin(par2, par2_of(cell));
            most = cell->solved > most ? cell->solved : most;
            least = cell->solved < least ? cell->solved : least;
        }
    }
    sums->uneven = sums->uneven || competing < present;
    const int decimals = par2 < 1 || competing == 0 ? 3 : 2;
    char lowest[sizeof column->par2] = "";
    QS_APPEND(lowest, "%.*f", decimals, par2);
    for (total *cell = column; cell < end; cell++) {
        QS_APPEND(cell->par2, "%.*f", decimals, par2_of(cell));
        cell->most_solved = cell->competes && cell->solved == most && least < most;
        cell->best = cell->competes && (competing > 1 || present == 1) && cell->solved > 0 &&
                     strcmp(cell->par2, lowest) == 0;
    }
}

static bool add_up(summary *sums, qs_error *error)
{
    qs_rows *rows = &sums->view->rows;
    const qs_keys formula = qs_traits_of(NULL) & qs_keys_with(QS_OF_FORMULA) & qs_rows_keys(rows);
    /* If no setting varies, the first names the only line. */
    sums->down_traits = sums->view->varying & formula;
    sums->down_traits = sums->down_traits != 0 ? sums->down_traits : formula & -formula;
    sums->across_traits =
        QS_KEY_BIT(QS_KEY_SOLVER) | (sums->view->varying & qs_traits_of("solver"));
    sums->down = qs_rows_split(rows, sums->down_traits);
    sums->across = qs_rows_split(rows, sums->across_traits);
    const size_t solvers = sums->across.count;
    if (sums->down.count * solvers > MOST_CELLS) {
        return qs_fail(error, QS_BAD_INPUT, "a summary has at most %d cells", MOST_CELLS);
    }
    sums->cells = qs_rows_alloc(rows, sums->down.count * solvers, sizeof *sums->cells);
    const int64_t *instances = count_instances(sums);
    if (!qs_rows_ok(rows, error)) {
        return false;
    }
    for (size_t i = 0; i < rows->count; i++) {
        const qs_row *row = &rows->at[i];
        total *cell = cell_at(sums, sums->down.of[i], sums->across.of[i]);
        cell->runs += row->of[QS_KEY_RUNS].whole;
        cell->solved += row->of[QS_KEY_SOLVED].whole;
        cell->penalised += qs_row_number(row, QS_KEY_RUNS) * qs_row_number(row, QS_KEY_PAR2);
        cell->unconfirmed = cell->unconfirmed || row->unconfirmed;
    }
    for (size_t solver = 0; solver < solvers; solver++) {
        find_best(sums, solver, instances[solver]);
    }
    return true;
}

/* A row for each cell, with its settings, its solver and its totals. */
static bool write_totals(const summary *sums, const qs_listing *listing, qs_output *output,
                         qs_error *error)
{
    qs_rows totals = {0};
    for (size_t i = 0; i < sums->across.count * sums->down.count; i++) {
        const total *cell = &sums->cells[i];
        if (cell->runs == 0) {
            continue;
        }
        qs_row row = qs_row_part(sums->down.at[i % sums->down.count].at[0], sums->down_traits);
        qs_row_take(&row, sums->across.at[i / sums->down.count].at[0], sums->across_traits);
        qs_row_set_whole(&row, QS_KEY_RUNS, cell->runs);
        qs_row_set_whole(&row, QS_KEY_SOLVED, cell->solved);
        qs_row_set_seconds(&row, QS_KEY_PAR2, par2_of(cell));
        qs_row_set_whole(&row, QS_KEY_BEST, cell->best);
        qs_rows_add(&totals, &row);
    }
    const bool ok = qs_rows_ok(&totals, error) && write_data(&totals, listing, output, error);
    qs_rows_release(&totals);
    return ok;
}

static void add_total(qs_table *table, const total *cell)
{
    if (cell->runs == 0) {
        qs_table_cell(table, "-");
        qs_table_cell(table, "-");
        return;
    }
    qs_table_cell(table, "%lld/%lld%s", (long long)cell->solved, (long long)cell->runs,
                  cell->unconfirmed ? "?" : "");
    qs_table_bold(table, cell->most_solved);
    qs_table_cell(table, "%s", cell->par2);
    qs_table_bold(table, cell->best);
}

/* The table of a few solvers, from `first` on. */
static bool write_part(const summary *sums, size_t first, const qs_listing *listing,
                       qs_output *output, qs_error *error)
{
    qs_table table = {.title = listing->title};
    column_list settings = {0};
    list_keys(&settings, sums->down_traits);
    add_headings(&table, &settings, 0, false);
    qs_phrase names[SOLVERS_ACROSS];
    size_t count = 0;
    for (; count < SOLVERS_ACROSS && first + count < sums->across.count; count++) {
        names[count] = qs_traits_phrase(sums->across.at[first + count].at[0], sums->across_traits);
        const qs_column column = {.alignment = QS_ALIGN_RIGHT, .group = names[count].text};
        qs_table_column(&table, "solved", column);
        qs_table_column(&table, "PAR-2", column);
    }
    for (size_t line = 0; line < sums->down.count; line++) {
        for (size_t j = 0; j < settings.count; j++) {
            add_cell(&table, sums->down.at[line].at[0], settings.at[j], false);
        }
        for (size_t j = 0; j < count; j++) {
            add_total(&table, cell_at(sums, line, first + j));
        }
    }
    if (first > 0) {
        qs_write_text(output, listing->format == QS_TABLE_LATEX ? "\\par\\bigskip\n" : "\n");
    }
    return qs_table_finish(&table, listing->format, output, error);
}

static bool write_summary(qs_view *view, const qs_listing *listing, qs_output *output,
                          qs_error *error)
{
    summary sums = {.view = view};
    bool ok = add_up(&sums, error);
    if (listing->json || listing->format == QS_TABLE_CSV) {
        return ok && write_totals(&sums, listing, output, error);
    }
    for (size_t first = 0; ok && first < sums.across.count; first += SOLVERS_ACROSS) {
        ok = write_part(&sums, first, listing, output, error);
    }
    qs_phrase footnote = qs_view_footnote(view, true);
    QS_APPEND(footnote.text, "; PAR-2 is in CPU seconds; %s%s",
              listing->format == QS_TABLE_LATEX ? "each solver's best is bold"
                                                : "* marks each solver's best",
              sums.uneven ? "; the cells are not all of the same instances, and only those with "
                            "every instance of their column compete"
                          : "");
    return ok && write_footnote(view, footnote.text, listing, output, error);
}

bool qs_results_write(const qs_rows *results, const qs_listing *listing, qs_output *output,
                      qs_error *error)
{
    const bool data = listing->json || listing->format == QS_TABLE_CSV;
    if (results->count == 0 || (data && !listing->summary)) {
        return write_data(results, listing, output, error);
    }
    qs_view view = {0};
    const bool ok = qs_view_make(&view, results, listing->summary, error) &&
                    (listing->summary ? write_summary(&view, listing, output, error)
                                      : write_results(results, &view, listing, output, error));
    qs_rows_release(&view.rows);
    return ok;
}
