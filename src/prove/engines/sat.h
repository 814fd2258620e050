/* What the files of the SAT engine share. Its state is the recipe's own split. */
#pragma once

#include "prove/engines/engine.h"
#include "solver/decide.h"

#define QS_DRAT_EXTENSION ".drat.zst"
#define QS_LRAT_EXTENSION ".lrat.zst"

/* The linked CaDiCaL, set up for the recipe's formulas. */
qs_method qs_sat_method(uint64_t seed, const qs_stop *stop);

/* Branches on the variables in order, and writes a text LRAT proof, which the caller must check.
 * Fails with QS_INVALID if the formula is satisfiable. */
bool qs_refute_by_branching(const qs_clauses *formula, qs_output *proof, const qs_stop *stop,
                            qs_error *error);
