/* Writing formulas: exact headers, comments only before them, and one constraint to a line. */
#pragma once

#include "base/output.h"
#include "cnf/clauses.h"
#include "cnf/legend.h"

typedef enum {
    QS_WRITE_DIMACS,
    QS_WRITE_ICNF,
    QS_WRITE_WCNF,
    QS_WRITE_WCNF_OLD,
    QS_WRITE_OPB,
    QS_WRITE_KNF,
    QS_WRITE_PMC,
    QS_WRITE_OPB_2024,
    QS_WRITE_PMC_OLD,
    QS_WRITE_TEXT,
    QS_WRITERS
} qs_writer;

typedef struct {
    const char *name;       /* As in --format. */
    const char *extension;  /* With its dot. */
    const char *projection; /* What precedes the variables to count on; NULL for none. */
    bool cubes;
    bool objective;
    bool cardinalities; /* Stated natively, so no encoding is involved. */
} qs_writer_traits;

const qs_writer_traits *qs_writer_traits_of(qs_writer writer);

/* Sends a formula to the sink, any objective first. It is called twice, to count for the header
 * and then to write, and for text once more for each group, so it must always send the same.
 * Nothing is stored in between. */
typedef void qs_formula_source(void *context, qs_sink *sink);

typedef struct {
    qs_writer writer;
    const char *comments; /* Lines without their markers, each ended by a newline; may be NULL. */
    qs_formula_source *source;
    void *context;
    const qs_clauses *cubes; /* For iCNF; read only once the source has run. May be NULL. */
    const qs_stop *stop;     /* May be NULL. */
    /* Receives the groups; may be NULL, except for text, which needs names too. Any names are
     * written as comments. */
    qs_legend *legend;

    /* For pmc: solutions are counted on the variables 1 to `shown`. If the source scrambles the
     * formula, this points to its seed, and the file names what those variables became. */
    int shown;
    const uint64_t *scramble_seed;
} qs_write_request;

/* Unless `size` is NULL it receives the counts. A NULL output only counts; any other is still for
 * the caller to finish. */
bool qs_write_formula(qs_output *output, const qs_write_request *request, qs_size *size,
                      qs_error *error);

/* qs_write_formula to a file of its own. */
bool qs_save_formula(const char *path, const qs_write_request *request, qs_error *error);

/* qs_save_formula for stored clauses, as DIMACS. `comments` may be NULL. */
bool qs_save_clauses(const char *path, const qs_clauses *clauses, const char *comments,
                     qs_error *error);
