/* Solvers and proof checkers that are programs of their own. In their commands {cnf}, {result} and
 * {proof} stand for the files of a workspace. Without {cnf} the formula's path comes last, and
 * without {proof} a checker gets the proof's path after that. */
#pragma once

#include "cnf/clauses.h"
#include "solver/answer.h"
#include "solver/program.h"

/* Fails if the command is malformed or its program is missing. `proves` says whether it must
 * have {proof}, and receives whether it has. */
bool qs_external_check(const char *command, bool *proves, qs_error *error);

/* Runs the command on the workspace's formula. On success the answer has a verdict, which nobody
 * has checked yet. A crash or no verdict fails with QS_NO_ANSWER. Whatever the result, `end` is
 * filled in and the caller releases the answer. */
bool qs_external_solve(const char *command, const char *workspace, const qs_stop *stop,
                       qs_answer *answer, qs_process_end *end, qs_error *error);

/* Succeeds only if the checker prints a whole line such as "s VERIFIED" on either stream, prints no
 * other verdict, and is not killed. Its exit code means nothing, since checkers disagree on those.
 * Any other ending fails with QS_INVALID. Adds its CPU time to `seconds`, which may be NULL. */
bool qs_outside_check(const char *command, const qs_clauses *formula, const char *proof,
                      size_t size, const qs_stop *stop, double *seconds, qs_error *error);
