/* From another solver's answer to a validated board. */
#pragma once

#include "formula/file.h"
#include "formula/solve.h"

typedef struct {
    const char *formula_path; /* One of the two paths may be "-". */
    const char *answer_path;
    qs_formula_request reading; /* Cubes are always skipped. */
    const qs_stop *stop;        /* May be NULL. */
} qs_decode_request;

typedef struct {
    bool described; /* The formula was read, and `problem` is what it encodes. */
    qs_problem problem;
    qs_error remark; /* If its status is not QS_OK: how the header miscounts. */
    qs_solution solution;
} qs_decoded;

/* Overwrites `decoded`, which the caller releases whatever the result. An assignment must satisfy
 * every constraint in the file and pass the validator, or this fails with QS_INVALID. It may omit
 * auxiliary variables. An answer without a verdict fails with QS_NO_ANSWER. */
bool qs_decode(const qs_decode_request *request, qs_decoded *decoded, qs_error *error);

void qs_decoded_release(qs_decoded *decoded);

/* The same for a formula and an assignment in memory, whose zeros are passed over. Overwrites
 * `solution`, which the caller releases whatever the result. */
bool qs_decode_literals(const qs_problem *problem, const qs_square_map *map,
                        const qs_clauses *clauses, const int *literals, size_t count,
                        const qs_stop *stop, qs_solution *solution, qs_error *error);
