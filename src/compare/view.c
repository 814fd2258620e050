#include "compare/view.h"

#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>

/* Whether some row gives one of the two constraints another encoding than "card". */
static bool splits_card(const qs_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        const qs_value *of = rows->at[i].of;
        for (qs_key key = QS_KEY_CARD_QUEENS; key <= QS_KEY_CARD_FREE; key++) {
            if (of[key].text != NULL &&
                (of[QS_KEY_CARD].text == NULL || strcmp(of[key].text, of[QS_KEY_CARD].text) != 0)) {
                return true;
            }
        }
    }
    return false;
}

/* Swaps a program's command and its label, if it has one. */
static void go_by_label(qs_row *row, qs_key command, qs_key label)
{
    if (qs_row_has(row, command) && qs_row_has(row, label)) {
        const qs_value kept = row->of[command];
        row->of[command] = row->of[label];
        row->of[label] = kept;
    }
}

static void drop(qs_row *row, qs_keys keys)
{
    qs_row_take(row, &(qs_row){0}, keys);
}

static qs_row shown_row(const qs_row *result, bool split)
{
    qs_keys repeated = QS_KEY_BIT(QS_KEY_CARD_QUEENS) | QS_KEY_BIT(QS_KEY_CARD_FREE);
    if (split) {
        repeated = qs_row_has(result, QS_KEY_CARD_QUEENS) ? QS_KEY_BIT(QS_KEY_CARD) : 0;
    }
    qs_row row = *result;
    drop(&row, repeated);
    go_by_label(&row, QS_KEY_GENERATOR, QS_KEY_GENERATOR_LABEL);
    go_by_label(&row, QS_KEY_SOLVER, QS_KEY_SOLVER_LABEL);
    return row;
}

/* A reader needs a detail only where rows that agree in `alike` differ in it. There it moves into
 * the name of a program. A detail that has no program, and so is its own name, is dropped
 * elsewhere. */
static void tell_apart(qs_rows *rows, qs_key name, qs_key detail, qs_keys alike)
{
    const qs_keys bit = QS_KEY_BIT(detail);
    const qs_partition parts = qs_rows_split(rows, (alike | QS_KEY_BIT(name)) & ~bit);
    for (size_t j = 0; j < parts.count; j++) {
        const qs_part *part = &parts.at[j];
        bool needed = false;
        for (size_t i = 0; i < part->count; i++) {
            needed = needed || qs_row_order(part->at[0], part->at[i], bit) != 0;
        }
        for (size_t i = 0; i < part->count; i++) {
            qs_row *row = part->at[i];
            if (name == detail) {
                drop(row, needed ? 0 : bit);
            } else if (needed && qs_row_has(row, name) && qs_row_has(row, detail)) {
                char longer[6 * QS_MAX_ROW_TEXT] = "";
                QS_APPEND(longer, "%s %s", row->of[name].text, row->of[detail].text);
                row->of[name].text = qs_rows_copy(rows, longer);
                drop(row, bit);
            }
        }
    }
}

static const qs_row *first_with(const qs_rows *rows, qs_key key)
{
    size_t i = 0;
    while (i + 1 < rows->count && !qs_row_has(&rows->at[i], key)) {
        i++;
    }
    return &rows->at[i];
}

/* The traits that a row lacks only because they do not apply, which is no difference to show. The
 * encodings are among them for a model that takes none. */
static qs_keys inapplicable(const qs_row *row)
{
    const qs_keys encodings = qs_traits_of("encoding") & qs_keys_with(QS_CHOICE);
    const qs_keys ours =
        (row->has & encodings) == 0 ? encodings & ~QS_KEY_BIT(QS_KEY_GENERATOR) : 0;
    return ((qs_keys_with(QS_OF_FORMULA) & ~qs_traits_of("encoding")) | ours) & ~row->has;
}

static qs_keys varying_traits(const qs_rows *rows)
{
    qs_keys varying = 0;
    for (qs_key key = 0; key < QS_KEYS; key++) {
        const qs_row *sample = first_with(rows, key);
        for (size_t i = 0; qs_fields[key].factor != NULL && i < rows->count; i++) {
            if (qs_row_order(sample, &rows->at[i], QS_KEY_BIT(key) & ~varying) != 0) {
                varying |= QS_KEY_BIT(key) & ~inapplicable(&rows->at[i]);
            }
        }
    }
    return varying;
}

bool qs_view_make(qs_view *view, const qs_rows *results, bool runs_only, qs_error *error)
{
    assert(results->count > 0);
    qs_rows *rows = &view->rows;
    const bool split = splits_card(results);
    for (size_t i = 0; i < results->count; i++) {
        const qs_row row = shown_row(&results->at[i], split);
        if (!runs_only || qs_row_has(&row, QS_KEY_STATUS)) {
            qs_rows_add(rows, &row);
        }
    }
    const qs_keys formula = qs_traits_of(NULL) & ~qs_traits_of("solver");
    tell_apart(rows, QS_KEY_GENERATOR, QS_KEY_GENERATOR_LABEL, 0);
    tell_apart(rows, QS_KEY_GENERATOR, QS_KEY_GENERATOR_VERSION, 0);
    tell_apart(rows, QS_KEY_SOLVER, QS_KEY_SOLVER_VERSION, 0);
    tell_apart(rows, QS_KEY_SOLVER, QS_KEY_SOLVER_OPTIONS, 0);
    tell_apart(rows, QS_KEY_SOLVER, QS_KEY_SOLVER_LABEL, 0);
    tell_apart(rows, QS_KEY_SOLVER, QS_KEY_SOLVER_CHECKSUM, 0);
    tell_apart(rows, QS_KEY_RESTRICTIONS_CHECKSUM, QS_KEY_RESTRICTIONS_CHECKSUM,
               qs_traits_of("question"));
    tell_apart(rows, QS_KEY_FORMULA_CHECKSUM, QS_KEY_FORMULA_CHECKSUM, formula);
    view->varying = rows->count > 0 ? varying_traits(rows) : 0;
    view->solvers = qs_rows_split(rows, QS_KEY_BIT(QS_KEY_SOLVER));
    return qs_rows_ok(rows, error) &&
           (rows->count > 0 ||
            qs_fail(error, QS_BAD_INPUT, "times need rows that were made with --solve"));
}

static void add_trait(qs_phrase *phrase, const qs_row *row, qs_key key)
{
    const qs_field *field = &qs_fields[key];
    if (qs_row_has(row, key)) {
        QS_APPEND(phrase->text, "%s%s%s%s", *phrase->text != '\0' ? ", " : "",
                  field->before != NULL ? field->before : "", qs_row_value(row, key).text,
                  field->after != NULL ? field->after : "");
    }
}

qs_phrase qs_traits_phrase(const qs_row *row, qs_keys traits)
{
    qs_phrase phrase = {""};
    for (qs_key key = 0; key < QS_KEYS; key++) {
        if (qs_keys_have(traits, key)) {
            add_trait(&phrase, row, key);
        }
    }
    return phrase;
}

qs_phrase qs_view_footnote(const qs_view *view, bool solvers)
{
    const qs_keys shared = qs_traits_of(NULL) & ~view->varying;
    qs_phrase phrase = {""};
    for (qs_key key = 0; key < QS_KEYS; key++) {
        if (qs_keys_have(shared, key) && !(qs_fields[key].properties & QS_OF_SOLVER)) {
            add_trait(&phrase, first_with(&view->rows, key), key);
        }
    }
    for (size_t i = 0; solvers && i < view->solvers.count; i++) {
        const qs_row *row = view->solvers.at[i].at[0];
        add_trait(&phrase, row, QS_KEY_SOLVER);
        const char *version = row->of[QS_KEY_SOLVER_VERSION].text;
        /* A digest tells rows apart, and a reader nothing. */
        if (version != NULL && strncmp(version, "sha256:", strlen("sha256:")) != 0) {
            QS_APPEND(phrase.text, " %s", version);
        }
        if (qs_row_has(row, QS_KEY_SOLVER_OPTIONS)) {
            QS_APPEND(phrase.text, " %s", row->of[QS_KEY_SOLVER_OPTIONS].text);
        }
    }
    if (solvers && qs_keys_have(shared, QS_KEY_TIME_LIMIT)) {
        add_trait(&phrase, view->rows.at, QS_KEY_TIME_LIMIT);
    }
    return phrase;
}

bool qs_groups_find(const qs_rows *rows, qs_group_names *names, qs_error *error)
{
    names->count = 0;
    for (const qs_row *row = rows->at; row < rows->at + rows->count; row++) {
        for (size_t i = 0; i < row->group_count; i++) {
            size_t place = 0;
            while (place < names->count && strcmp(names->at[place], row->groups[i].name) != 0) {
                place++;
            }
            if (place == QS_MOST_GROUPS) {
                return qs_fail(error, QS_BAD_INPUT, "the rows have over %d groups", QS_MOST_GROUPS);
            }
            names->at[place] = row->groups[i].name;
            names->count += place == names->count;
        }
    }
    return names->count > 0 ||
           qs_fail(error, QS_BAD_INPUT,
                   "no row has groups; a generator's rows and those of release 1.1 lack them");
}

double qs_group_size(const qs_row *row, const char *name, qs_key size)
{
    assert(qs_keys_have(QS_SIZE_KEYS, size));
    for (size_t i = 0; i < row->group_count; i++) {
        if (strcmp(row->groups[i].name, name) == 0) {
            return (double)row->groups[i].sizes[size - QS_KEY_VARIABLES];
        }
    }
    return 0;
}
