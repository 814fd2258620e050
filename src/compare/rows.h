/* The rows of a comparison, and their fields.
 *
 * A raw row describes one run, or one formula when nothing is solved. It is complete in itself, so
 * that files of them can be joined with cat. A result is a row that sums up the repetitions of a
 * run. */
#pragma once

#include "base/json.h"

enum {
    QS_ROWS_VERSION = 1,
    QS_MAX_ROWS = 20000,
    QS_MAX_ROW_BYTES = 32768,
    QS_MAX_ROW_TEXT = 1024 /* Bytes in one string. */
};

typedef enum {
#define FIELD(name, ...) QS_KEY_##name,
#include "compare/fields.h"
#undef FIELD
    QS_KEYS
} qs_key;

/* A set of fields, with a bit for each. */
typedef uint64_t qs_keys;
#define QS_KEY_BIT(key) ((qs_keys)1 << (key))
#define QS_SIZE_KEYS                                                                               \
    (QS_KEY_BIT(QS_KEY_VARIABLES) | QS_KEY_BIT(QS_KEY_CLAUSES) | QS_KEY_BIT(QS_KEY_LITERALS))

/* What may hold of a field. */
enum {
    /* Rows that agree in the question must agree on the answer. Rows that also agree in the formula
     * and the solver are repetitions. Totals are never saved. */
    QS_OF_QUESTION = 1 << 0,
    QS_OF_FORMULA = 1 << 1,
    QS_OF_SOLVER = 1 << 2,
    QS_OF_RUN = 1 << 3,
    QS_OF_TOTAL = 1 << 4,
    /* Choices and circumstances are known before a measurement is made, and so identify it. A
     * choice comes from an option, is named in messages, and can filter saved rows. */
    QS_CHOICE = 1 << 5,
    QS_CIRCUMSTANCE = 1 << 6,
    QS_IN_EVERY_ROW = 1 << 7,
    QS_IN_EVERY_RUN = 1 << 8,
    QS_PARAMETER = 1 << 9 /* A number of the question, which plots can be drawn against. */
};

typedef struct {
    const char *key;
    enum { QS_TEXT_FIELD, QS_INTEGER_FIELD, QS_COUNT_FIELD, QS_SECONDS_FIELD, QS_FLAG_FIELD } type;
    unsigned properties;
    /* A field with a factor is a trait: it tells rows apart for a reader. The factor is what
     * --colour-by calls it, and the words stand around a value that does not explain itself. */
    const char *factor;
    const char *before;
    const char *after;
    const char *axis;    /* The label of a parameter. */
    const char *heading; /* Of a measurement that tables show unasked. */
    int spare;           /* How readily LaTeX leaves that column out; see qs_column. */
} qs_field;

extern const qs_field qs_fields[QS_KEYS];

/* The fields that have any of the properties. */
qs_keys qs_keys_with(unsigned properties);

/* The traits of that factor, or all traits for NULL. */
qs_keys qs_traits_of(const char *factor);

/* QS_KEYS if no field has that key. A dash may stand for an underscore, as in an option. */
qs_key qs_key_named(const char *name);

static inline bool qs_keys_have(qs_keys keys, qs_key key)
{
    return (keys & QS_KEY_BIT(key)) != 0;
}

typedef struct {
    char text[1100];
} qs_phrase;

/* Takes the next name off a list with commas, which is NULL after the last. */
bool qs_list_next(const char **list, qs_phrase *name);

/* Whether a list with commas holds the name, or is "all". Either may be NULL. */
bool qs_list_has(const char *list, const char *name);

/* Fails unless each name in an option's list, which may be NULL, is among the choices. */
bool qs_list_check(const char *option, const char *list, const char *(*choice)(size_t),
                   qs_error *error);

typedef union {
    const char *text;
    int64_t whole; /* Also a flag. */
    double seconds;
} qs_value;

/* One kind of constraint in a formula, as `encode --json` lists it. */
typedef struct {
    const char *name;
    json_int_t sizes[3]; /* Its variables, clauses and literals, in the order of their keys. */
} qs_row_group;

/* Start zeroed. A field that the row lacks has a zeroed value. What it points to is borrowed. */
typedef struct {
    qs_keys has;
    qs_keys unknown; /* Of those it lacks, the figures that the runs do not settle: null in JSON. */
    qs_value of[QS_KEYS];
    const qs_row_group *groups;
    size_t group_count;  /* 0 for a generator's formula. */
    const double *times; /* In a result, those of the solved runs in ascending order. */
    bool unconfirmed;    /* In a result: unsatisfiable by the mere word of an outside solver. */
} qs_row;

static inline bool qs_row_has(const qs_row *row, qs_key key)
{
    return qs_keys_have(row->has, key);
}

/* NULL and empty text leave the row as it is. Seconds are rounded to microseconds. */
void qs_row_set_text(qs_row *row, qs_key key, const char *text);
void qs_row_set_whole(qs_row *row, qs_key key, int64_t whole);
void qs_row_set_seconds(qs_row *row, qs_key key, double seconds);

/* Gives the row the other's values for those fields. */
void qs_row_take(qs_row *row, const qs_row *other, qs_keys keys);

/* A row with only those of the fields. */
qs_row qs_row_part(const qs_row *row, qs_keys keys);

/* The value of a field that is not text; 0 if the row lacks it. */
double qs_row_number(const qs_row *row, qs_key key);

bool qs_row_has_status(const qs_row *row, const char *status);

/* Orders two rows by those fields. A field that is lacking comes first. */
int qs_row_order(const qs_row *left, const qs_row *right, qs_keys keys);

/* The value as text, which is empty if the row lacks it. */
qs_phrase qs_row_value(const qs_row *row, qs_key key);

/* For messages: the choices among the fields with those properties, as "key=value ...". */
qs_phrase qs_row_describe(const qs_row *row, unsigned properties);

/* A new object, or NULL if memory runs out. `raw` starts it with the version of the format. */
json_t *qs_row_json(const qs_row *row, bool raw);

/* Fills in those fields of a zeroed row from an object, whose texts it borrows. Fails if one has a
 * value that it cannot have. */
bool qs_row_read(qs_row *row, const json_t *object, qs_keys keys, qs_error *error);

/* A list of rows, which also owns what is allocated for it. Start zeroed, and release it whatever
 * the result of a call. If memory runs out, a call adds nothing or gives an empty result, and the
 * list remembers that for qs_rows_ok. */
typedef struct {
    qs_row *at;
    size_t count;
    size_t capacity;
    void **blocks;
    size_t block_count;
    size_t block_capacity;
    qs_error error;
} qs_rows;

bool qs_rows_ok(const qs_rows *rows, qs_error *error);
void qs_rows_add(qs_rows *rows, const qs_row *row);

/* Adds a raw row with copies of its texts, and releases the object, which may be NULL for a lack of
 * memory. Fails if a field is missing or has a value that it cannot have. Unknown members are
 * dropped, which bounds the memory that a row can take. */
bool qs_rows_add_json(qs_rows *rows, json_t *object, qs_error *error);

/* Gives the row a copy of an array of groups, which lasts as long as the rows. */
bool qs_rows_read_groups(qs_rows *rows, const json_t *array, qs_row *row, qs_error *error);

/* Zeroed room, or a copy of a text, that lasts until the rows are released. */
void *qs_rows_alloc(qs_rows *rows, size_t count, size_t size);
const char *qs_rows_copy(qs_rows *rows, const char *text);

/* The fields that some row has, or has as unknown. */
qs_keys qs_rows_keys(const qs_rows *rows);

void qs_rows_release(qs_rows *rows);

/* Some rows of a list, in its order. */
typedef struct {
    qs_row **at;
    size_t count;
} qs_part;

typedef struct {
    qs_part *at; /* In the order of their first rows. */
    size_t count;
    size_t *of; /* The part of each row. */
} qs_partition;

/* Sorts the rows into parts that agree in those fields. They last until the list changes. */
qs_partition qs_rows_split(qs_rows *rows, qs_keys keys);

/* The same, but the values of the first rows in the fields of `order` count before their places. */
qs_partition qs_rows_split_in_order(qs_rows *rows, qs_keys keys, qs_keys order);

double qs_part_sum(qs_part part, qs_key key);

/* Reads a file of at least one raw row into an empty list, keeping a repeated row once
 * (journal.c). */
bool qs_rows_read(qs_input *input, qs_rows *rows, qs_error *error);

/* The file that a campaign adds its raw rows to, and resumes from (journal.c). Several processes
 * may share one where the file system has locks. */
typedef struct {
    const char *path; /* NULL unless it is open. */
    int descriptor;
    bool regular; /* A device or a pipe is only written to. */
} qs_journal;

/* Reads the rows so far, if there are any. A last row that a killed process left half written is
 * dropped, and any other content is refused. Close the journal whatever the result. */
bool qs_journal_open(qs_journal *journal, const char *path, qs_rows *rows, qs_error *error);
bool qs_journal_add(const qs_journal *journal, const qs_row *row, qs_error *error);

/* Puts the rows on disk. Accepts a zeroed record. */
bool qs_journal_close(const qs_journal *journal, qs_error *error);
