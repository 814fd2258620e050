/* CaDiCaL's C++ interface, for C. Its own C interface will not do. A failed allocation throws an
 * exception, which C cannot catch. An unknown option is ignored, and the conflicts are not told.
 * Version 1.5.3 cannot write a proof through it, and later ones write LRAT that does not match the
 * formula unless the clauses come through the parser, which only C++ can call. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "solver/backend.h"

bool qs_cadical_has_option(const char *name);

/* Returns the value that the option then has. CaDiCaL silently moves one into its range. */
int qs_cadical_set(void *state, const char *name, int value);

/* These are as the functions of a qs_solver_backend. */
const char *qs_cadical_version(void);
void *qs_cadical_open(qs_should_stop *should_stop, void *context);
void qs_cadical_close(void *state);
bool qs_cadical_trace(void *state, FILE *proof, bool lrat);
bool qs_cadical_add(void *state, const int *literals, size_t count);
bool qs_cadical_read_dimacs(void *state, FILE *formula);
bool qs_cadical_keep(void *state, int variable);
bool qs_cadical_solve(void *state, qs_sat_call *search);
uint64_t qs_cadical_conflicts(void *state);

#ifdef __cplusplus
}
#endif
