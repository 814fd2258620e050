/* A table of text cells, written aligned, as CSV or as LaTeX.
 *
 * Add the columns, then the cells row by row. The first failure is kept and reported by
 * qs_table_finish, so a builder need not check each call. */
#pragma once

#include "base/json.h"

enum { QS_MAX_COLUMNS = 96 };

typedef enum { QS_TABLE_ALIGNED, QS_TABLE_CSV, QS_TABLE_LATEX } qs_table_format;

typedef enum { QS_ALIGN_LEFT, QS_ALIGN_RIGHT } qs_alignment;

typedef struct {
    qs_alignment alignment;
    /* An upper heading, shared by neighbours with the same pointer. It is borrowed, and NULL for
     * none, as it must be for CSV and in a table that may lose columns. */
    const char *group;
    /* Unless this is 0, LaTeX may leave the column out to fit the page, the highest first. */
    int spare;
    /* If all its cells are alike, or repeat an earlier column, it goes before the spare ones. */
    bool may_be_idle;
} qs_column;

typedef struct {
    char *text;
    bool bold; /* Aligned text has a star for that, and CSV nothing. */
} qs_cell;

/* Start zeroed. */
typedef struct {
    const char *title; /* Borrowed; may be NULL. It is LaTeX's caption, and CSV has none. */
    qs_column column[QS_MAX_COLUMNS];
    size_t columns;
    qs_cell *cells; /* The headings, then the rows. */
    size_t count;
    size_t capacity;
    qs_error error;
} qs_table;

void qs_table_column(qs_table *table, const char *heading, qs_column column);

/* The next cell, formatted as by printf. It is escaped when it is written. */
void qs_table_cell(qs_table *table, const char *format, ...) QS_PRINTF(2, 3);

/* The next row, from the object's members under `keys`, which end with NULL and are also the
 * headings. A member that is missing or null gives `blank`. A column is aligned left once it holds
 * a word. Takes over the object; NULL is a failed allocation. */
void qs_table_facts(qs_table *table, const char *const *keys, json_t *facts, const char *blank);

/* Says whether the last cell is bold. */
void qs_table_bold(qs_table *table, bool bold);

/* Writes the table and releases it. LaTeX needs no package, and fits the pages of its article
 * class: a wide table gets smaller type, and a long one is cut into several. */
bool qs_table_finish(qs_table *table, qs_table_format format, qs_output *output, qs_error *error);

void qs_table_release(qs_table *table);
