#include "compare/rows.h"

#include "base/memory.h"
#include "base/text.h"
#include "encodings/problem.h"
#include "solver/solver.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

_Static_assert(QS_KEYS < 64, "a set of fields needs a bit for each");

#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

enum {
    ASKED = QS_OF_QUESTION | QS_CHOICE,
    NUMBER = ASKED | QS_PARAMETER,
    SOLVING = QS_OF_SOLVER | QS_CHOICE,
    SETTING = QS_OF_FORMULA | QS_CHOICE,
    SIZE = QS_OF_FORMULA | QS_IN_EVERY_ROW,
    ABOUT_QUESTION = QS_OF_QUESTION | QS_CIRCUMSTANCE,
    ABOUT_FORMULA = QS_OF_FORMULA | QS_CIRCUMSTANCE,
    ABOUT_SOLVER = QS_OF_SOLVER | QS_CIRCUMSTANCE
};

const qs_field qs_fields[QS_KEYS] = {
#define FIELD(name, text, kind, ...) {.key = (text), QS_##kind##_FIELD, .properties = __VA_ARGS__},
#include "compare/fields.h"
#undef FIELD
};

qs_keys qs_keys_with(unsigned properties)
{
    qs_keys keys = 0;
    for (qs_key key = 0; key < QS_KEYS; key++) {
        keys |= qs_fields[key].properties & properties ? QS_KEY_BIT(key) : 0;
    }
    return keys;
}

qs_keys qs_traits_of(const char *factor)
{
    qs_keys keys = 0;
    for (qs_key key = 0; key < QS_KEYS; key++) {
        const char *own = qs_fields[key].factor;
        keys |= own != NULL && (factor == NULL || strcmp(own, factor) == 0) ? QS_KEY_BIT(key) : 0;
    }
    return keys;
}

qs_key qs_key_named(const char *name)
{
    char spelt[64] = "";
    QS_APPEND(spelt, "%s", name);
    for (char *dash = spelt; (dash = strchr(dash, '-')) != NULL;) {
        *dash = '_';
    }
    qs_key key = 0;
    while (key < QS_KEYS && strcmp(qs_fields[key].key, spelt) != 0) {
        key++;
    }
    return key;
}

bool qs_list_next(const char **list, qs_phrase *name)
{
    if (*list == NULL) {
        return false;
    }
    *list += strspn(*list, ", ");
    snprintf(name->text, sizeof name->text, "%.*s", (int)strcspn(*list, ","), *list);
    *list = strchr(*list, ',');
    return true;
}

bool qs_list_has(const char *list, const char *name)
{
    bool has = list != NULL && strcmp(list, "all") == 0;
    for (qs_phrase item; name != NULL && !has && qs_list_next(&list, &item);) {
        has = strcmp(item.text, name) == 0;
    }
    return name != NULL && has;
}

bool qs_list_check(const char *option, const char *list, const char *(*choice)(size_t),
                   qs_error *error)
{
    char valid[sizeof error->message] = "";
    for (size_t i = 0; choice(i) != NULL; i++) {
        QS_APPEND(valid, "%s%s", i > 0 ? ", " : "", choice(i));
    }
    const bool all = list != NULL && strcmp(list, "all") == 0;
    for (qs_phrase name; !all && qs_list_next(&list, &name);) {
        if (!qs_list_has(valid, name.text)) {
            return qs_fail(error, QS_BAD_INPUT, "unknown %s '%.60s'; choose from %s", option,
                           name.text, valid);
        }
    }
    return true;
}

void qs_row_set_text(qs_row *row, qs_key key, const char *text)
{
    if (text != NULL && *text != '\0') {
        row->has |= QS_KEY_BIT(key);
        row->of[key].text = text;
    }
}

void qs_row_set_whole(qs_row *row, qs_key key, int64_t whole)
{
    row->has |= QS_KEY_BIT(key);
    row->of[key].whole = whole;
}

void qs_row_set_seconds(qs_row *row, qs_key key, double seconds)
{
    row->has |= QS_KEY_BIT(key);
    row->of[key].seconds = round(seconds * 1e6) / 1e6;
}

void qs_row_take(qs_row *row, const qs_row *other, qs_keys keys)
{
    row->has = (row->has & ~keys) | (other->has & keys);
    for (qs_key key = 0; key < QS_KEYS; key++) {
        row->of[key] = (qs_keys_have(keys, key) ? other : row)->of[key];
    }
}

qs_row qs_row_part(const qs_row *row, qs_keys keys)
{
    qs_row part = {0};
    qs_row_take(&part, row, keys);
    return part;
}

double qs_row_number(const qs_row *row, qs_key key)
{
    return qs_fields[key].type == QS_SECONDS_FIELD ? row->of[key].seconds
                                                   : (double)row->of[key].whole;
}

bool qs_row_has_status(const qs_row *row, const char *status)
{
    return qs_row_has(row, QS_KEY_STATUS) && strcmp(row->of[QS_KEY_STATUS].text, status) == 0;
}

int qs_row_order(const qs_row *left, const qs_row *right, qs_keys keys)
{
    int order = 0;
    for (keys &= left->has | right->has; order == 0 && keys != 0; keys &= keys - 1) {
        const qs_key key = (qs_key)__builtin_ctzll(keys);
        if (!qs_row_has(left, key) || !qs_row_has(right, key)) {
            order = qs_row_has(left, key) ? 1 : -1;
        } else if (qs_fields[key].type == QS_TEXT_FIELD) {
            order = strcmp(left->of[key].text, right->of[key].text);
        } else if (qs_fields[key].type == QS_SECONDS_FIELD) {
            order = ORDER(left->of[key].seconds, right->of[key].seconds);
        } else {
            order = ORDER(left->of[key].whole, right->of[key].whole);
        }
    }
    return order;
}

qs_phrase qs_row_value(const qs_row *row, qs_key key)
{
    qs_phrase phrase = {""};
    if (!qs_row_has(row, key)) {
        return phrase;
    }
    if (qs_fields[key].type == QS_TEXT_FIELD) {
        QS_APPEND(phrase.text, "%s", row->of[key].text);
    } else if (qs_fields[key].type == QS_SECONDS_FIELD) {
        QS_APPEND(phrase.text, "%.9g", row->of[key].seconds);
    } else if (qs_fields[key].type == QS_FLAG_FIELD) {
        QS_APPEND(phrase.text, "%s", row->of[key].whole ? "true" : "false");
    } else {
        QS_APPEND(phrase.text, "%" PRId64, row->of[key].whole);
    }
    return phrase;
}

qs_phrase qs_row_describe(const qs_row *row, unsigned properties)
{
    const qs_keys keys = row->has & qs_keys_with(properties) & qs_keys_with(QS_CHOICE);
    qs_phrase phrase = {""};
    for (qs_key key = 0; key < QS_KEYS; key++) {
        if (qs_keys_have(keys, key)) {
            QS_APPEND(phrase.text, "%s%s=%.100s", *phrase.text != '\0' ? " " : "",
                      qs_fields[key].key, qs_row_value(row, key).text);
        }
    }
    return phrase;
}

static json_t *value_json(const qs_row *row, qs_key key)
{
    switch (qs_fields[key].type) {
    case QS_TEXT_FIELD:
        return qs_json_text(row->of[key].text);
    case QS_SECONDS_FIELD:
        return json_real(row->of[key].seconds);
    case QS_FLAG_FIELD:
        return json_boolean(row->of[key].whole);
    default:
        return json_integer(row->of[key].whole);
    }
}

json_t *qs_row_json(const qs_row *row, bool raw)
{
    json_t *object = json_object();
    object = raw ? qs_json_with_count(object, "compare_version", QS_ROWS_VERSION) : object;
    for (qs_key key = 0; key < QS_KEYS; key++) {
        if (qs_keys_have(row->has | row->unknown, key)) {
            object = qs_json_with(object, qs_fields[key].key,
                                  qs_row_has(row, key) ? value_json(row, key) : json_null());
        }
    }
    json_t *groups = row->group_count > 0 ? json_array() : NULL;
    for (size_t i = 0; i < row->group_count; i++) {
        const json_int_t *sizes = row->groups[i].sizes;
        groups = qs_json_then(groups,
                              json_pack("{ss sI sI sI}", "name", row->groups[i].name, "variables",
                                        sizes[0], "clauses", sizes[1], "literals", sizes[2]));
    }
    object = row->group_count > 0 ? qs_json_with(object, "groups", groups) : object;
    if (row->times != NULL) {
        json_t *times = json_array();
        for (int64_t i = 0; i < row->of[QS_KEY_SOLVED].whole; i++) {
            times = qs_json_then(times, json_real(row->times[i]));
        }
        object = qs_json_with(object, qs_fields[QS_KEY_SECONDS].key, times);
    }
    return object;
}

/* Returns what the value should have been, or NULL if it is fine. Text is borrowed from it. */
static const char *read_value(const qs_field *field, const json_t *json, qs_value *value)
{
    switch (field->type) {
    case QS_TEXT_FIELD:
        value->text = json_string_value(json);
        return json_is_string(json) && json_string_length(json) <= QS_MAX_ROW_TEXT
                   ? NULL
                   : "text of at most 1024 bytes";
    case QS_INTEGER_FIELD:
        value->whole = json_integer_value(json);
        return json_is_integer(json) ? NULL : "a whole number";
    case QS_COUNT_FIELD:
        value->whole = json_integer_value(json);
        return json_is_integer(json) && value->whole >= 0 ? NULL
                                                          : "a whole number that is not negative";
    case QS_SECONDS_FIELD:
        value->seconds = json_number_value(json);
        return json_is_number(json) && value->seconds >= 0 && value->seconds <= 1e12
                   ? NULL
                   : "a number from 0 to 1e12";
    default:
        value->whole = json_is_true(json);
        return json_is_boolean(json) ? NULL : "true or false";
    }
}

/* The status becomes a static string, so that a run's outcome can outlive its list. */
static bool read_status(qs_row *row, qs_error *error)
{
    static const char *const names[] = {"sat", "unsat", "timeout", "unknown"};
    for (size_t i = 0; i < QS_LENGTH(names); i++) {
        if (qs_row_has_status(row, names[i])) {
            qs_row_set_text(row, QS_KEY_STATUS, names[i]);
            return true;
        }
    }
    return qs_fail(error, QS_BAD_INPUT, "\"status\" must be sat, unsat, timeout or unknown");
}

bool qs_row_read(qs_row *row, const json_t *object, qs_keys keys, qs_error *error)
{
    for (; keys != 0; keys &= keys - 1) {
        const qs_key key = (qs_key)__builtin_ctzll(keys);
        const json_t *value = json_object_get(object, qs_fields[key].key);
        if (value == NULL) {
            continue;
        }
        const char *expected = read_value(&qs_fields[key], value, &row->of[key]);
        if (expected != NULL) {
            return qs_fail(error, QS_BAD_INPUT, "\"%s\" must be %s", qs_fields[key].key, expected);
        }
        row->has |= QS_KEY_BIT(key);
    }
    return true;
}

bool qs_rows_read_groups(qs_rows *rows, const json_t *array, qs_row *row, qs_error *error)
{
    row->group_count = json_array_size(array);
    qs_row_group *groups = qs_rows_alloc(rows, row->group_count, sizeof *groups);
    for (size_t i = 0; groups != NULL && i < row->group_count; i++) {
        const json_t *group = json_array_get(array, i);
        const char *name = qs_json_get_text(group, "name");
        qs_row sizes = {0};
        if (name == NULL || !qs_row_read(&sizes, group, QS_SIZE_KEYS, error) ||
            sizes.has != QS_SIZE_KEYS) {
            return qs_fail(error, QS_BAD_INPUT, "each of \"groups\" needs a name and three sizes");
        }
        const qs_value *of = &sizes.of[QS_KEY_VARIABLES];
        groups[i] =
            (qs_row_group){qs_rows_copy(rows, name), {of[0].whole, of[1].whole, of[2].whole}};
    }
    row->groups = groups;
    return qs_rows_ok(rows, error);
}

static bool read_row(qs_rows *rows, const json_t *object, qs_row *row, qs_error *error)
{
    const json_t *version = json_object_get(object, "compare_version");
    if (!json_is_integer(version)) {
        return qs_fail(error, QS_BAD_INPUT,
                       "this is not a row from compare --raw: it has no whole \"compare_version\"");
    }
    if (json_integer_value(version) != QS_ROWS_VERSION) {
        return qs_fail(error, QS_BAD_INPUT, "the row has version %lld, and only %d can be read",
                       json_integer_value(version), QS_ROWS_VERSION);
    }
    if (!qs_row_read(row, object, QS_KEY_BIT(QS_KEYS) - 1 - qs_keys_with(QS_OF_TOTAL), error)) {
        return false;
    }
    for (qs_key key = 0; key < QS_KEYS; key++) {
        if (qs_row_has(row, key) && qs_fields[key].type == QS_TEXT_FIELD) {
            /* Most texts are those of the row before, and are shared with it. */
            const char *text = row->of[key].text;
            const char *last = rows->count > 0 ? rows->at[rows->count - 1].of[key].text : NULL;
            row->of[key].text =
                last != NULL && strcmp(text, last) == 0 ? last : qs_rows_copy(rows, text);
        }
    }
    qs_row_set_text(row, QS_KEY_MODEL, qs_json_unstated_model(object));
    const bool run = qs_row_has(row, QS_KEY_STATUS) || qs_row_has(row, QS_KEY_SOLVER);
    const qs_keys missing = qs_keys_with(QS_IN_EVERY_ROW | (run ? QS_IN_EVERY_RUN : 0)) & ~row->has;
    if (missing != 0) {
        return qs_fail(error, QS_BAD_INPUT, "\"%s\" is missing",
                       qs_fields[__builtin_ctzll(missing)].key);
    }
    if (qs_row_has(row, QS_KEY_SOLVER_VERSION)) {
        qs_row_set_text(row, QS_KEY_SOLVER_VERSION,
                        qs_solver_release(row->of[QS_KEY_SOLVER_VERSION].text));
    }
    const json_t *groups = json_object_get(object, "groups");
    return qs_rows_ok(rows, error) &&
           qs_problem_kind_named(row->of[QS_KEY_PROBLEM].text, error) != NULL &&
           (!run || read_status(row, error)) &&
           (groups == NULL || qs_rows_read_groups(rows, groups, row, error));
}

bool qs_rows_add_json(qs_rows *rows, json_t *object, qs_error *error)
{
    qs_row row = {0};
    const bool ok = qs_json_made(object, error) != NULL && read_row(rows, object, &row, error);
    json_decref(object);
    if (ok) {
        qs_rows_add(rows, &row);
    }
    return ok && qs_rows_ok(rows, error);
}

bool qs_rows_ok(const qs_rows *rows, qs_error *error)
{
    return qs_pass_on(&rows->error, error);
}

void qs_rows_add(qs_rows *rows, const qs_row *row)
{
    if (QS_RESERVE(rows->at, rows->capacity, rows->count + 1, &rows->error)) {
        rows->at[rows->count++] = *row;
    }
}

void *qs_rows_alloc(qs_rows *rows, size_t count, size_t size)
{
    if (!QS_RESERVE(rows->blocks, rows->block_capacity, rows->block_count + 1, &rows->error)) {
        return NULL;
    }
    return rows->blocks[rows->block_count++] = qs_alloc(count, size, &rows->error);
}

const char *qs_rows_copy(qs_rows *rows, const char *text)
{
    char *copy = qs_rows_alloc(rows, strlen(text) + 1, 1);
    return copy != NULL ? memcpy(copy, text, strlen(text) + 1) : "";
}

qs_keys qs_rows_keys(const qs_rows *rows)
{
    qs_keys keys = 0;
    for (size_t i = 0; i < rows->count; i++) {
        keys |= rows->at[i].has | rows->at[i].unknown;
    }
    return keys;
}

void qs_rows_release(qs_rows *rows)
{
    for (size_t i = 0; i < rows->block_count; i++) {
        free(rows->blocks[i]);
    }
    free((void *)rows->blocks);
    free(rows->at);
    *rows = (qs_rows){0};
}

/* Rows that agree keep their order. */
static int by_keys(const void *left_place, const void *right_place, void *keys)
{
    const qs_row *left = *(const qs_row *const *)left_place;
    const qs_row *right = *(const qs_row *const *)right_place;
    const int order = qs_row_order(left, right, *(const qs_keys *)keys);
    return order != 0 ? order : ORDER(left, right);
}

static int by_first_row(const void *left, const void *right, void *keys)
{
    return by_keys((const void *)((const qs_part *)left)->at,
                   (const void *)((const qs_part *)right)->at, keys);
}

qs_partition qs_rows_split(qs_rows *rows, qs_keys keys)
{
    return qs_rows_split_in_order(rows, keys, 0);
}

qs_partition qs_rows_split_in_order(qs_rows *rows, qs_keys keys, qs_keys order)
{
    qs_row **sorted = (qs_row **)qs_rows_alloc(rows, rows->count, sizeof(qs_row *));
    qs_partition parts = {.at = qs_rows_alloc(rows, rows->count, sizeof *parts.at)};
    parts.of = qs_rows_alloc(rows, rows->count, sizeof *parts.of);
    if (sorted == NULL || parts.at == NULL || parts.of == NULL) {
        return parts;
    }
    for (size_t i = 0; i < rows->count; i++) {
        sorted[i] = &rows->at[i];
    }
    qsort_r((void *)sorted, rows->count, sizeof(qs_row *), by_keys, &keys);
    for (size_t i = 0; i < rows->count; i++) {
        if (i == 0 || qs_row_order(sorted[i - 1], sorted[i], keys) != 0) {
            parts.at[parts.count++].at = &sorted[i];
        }
        parts.at[parts.count - 1].count++;
    }
    qsort_r(parts.at, parts.count, sizeof *parts.at, by_first_row, &order);
    for (size_t part = 0; part < parts.count; part++) {
        for (size_t i = 0; i < parts.at[part].count; i++) {
            parts.of[parts.at[part].at[i] - rows->at] = part;
        }
    }
    return parts;
}

double qs_part_sum(qs_part part, qs_key key)
{
    double sum = 0;
    for (size_t i = 0; i < part.count; i++) {
        sum += qs_row_number(part.at[i], key);
    }
    return sum;
}
