/* Reading formulas: DIMACS, iCNF, WCNF (2022 and old), OPB and KNF, told apart by content.
 *
 * Constraints stream into a sink that has handed out no variables yet, so the reader holds one of
 * them at a time and allocates nothing on a header's word. A header's counts must be met exactly,
 * which is how a truncated file shows. A malformed file is QS_BAD_INPUT, with its name and line. */
#pragma once

#include "base/input.h"
#include "cnf/sink.h"

enum { QS_MAX_CONSTRAINT_LITERALS = 10000000, QS_MAX_COMMENT_BYTES = 16000000 };

/* Receives what a file holds besides constraints. Any field may be zero. */
typedef struct {
    /* A comment line, without its mark ("c" or "*") and the blanks around the text. If this fails,
     * the reader puts the file and line before its message. */
    bool (*comment)(void *context, const char *text, qs_error *error);
    void *context;
    bool skip_cubes; /* Those of iCNF are assumptions and no clauses. Otherwise they are refused. */
    bool plain_only; /* Refuses all but plain DIMACS, which is what a proof refers to. */
    /* Unless it is NULL, a header that miscounts is no failure, and is described here. */
    qs_error *miscount;
} qs_formula_listener;

/* Reads any of the formats. KNF and OPB need the sink's `at_least`. WCNF, and OPB with an
 * objective, need its `maximise`, which is called once. Weights and coefficients other than 1 and
 * -1 are refused, since a sink cannot express them. `listener` may be NULL. */
bool qs_formula_read(qs_input *input, qs_sink *sink, const qs_formula_listener *listener,
                     qs_error *error);
