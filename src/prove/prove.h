/* The entries of `prove`, `status` and `verify`. Tables of runs are in table/tabulate.h. */
#pragma once

#include "prove/objective.h"

/* Settles the shard's cubes, and checks those of them that were settled before. The outcome is
 * concluded if no other cube is left to settle or to check. */
bool qs_prove(const qs_prove_request *request, qs_outcome *outcome, qs_error *error);

/* The name of each engine, and of each recipe of the SAT engine, then NULL. */
const char *qs_engine_name(size_t index);
const char *qs_recipe_name(size_t index);

/* Start zeroed. Whatever the result, release the outcome and the missing shards. */
typedef struct {
    qs_outcome outcome;     /* A lower bound, since no proof is checked. */
    size_t lost;            /* Records whose proof has gone. Their cubes do not count as done. */
    size_t discarded;       /* Records that say that their proof was not kept. */
    double seconds_left;    /* Of CPU time; negative until a cube is done. */
    int shard_count;        /* As the records state it; 0 without any. */
    json_t *missing_shards; /* An array of their numbers. */
} qs_run_status;

bool qs_read_status(const char *folder, qs_run_status *status, qs_error *error);

typedef struct {
    const char *path;  /* A run's folder, an exported certificate, or a formula. */
    const char *proof; /* The formula's refutation in DRAT or LRAT; otherwise NULL. */
    /* Receives a folder's certificate: formulas and proofs, or a search's one file. May be NULL. */
    const char *export_path;
    qs_workplace place; /* Its folder is not used. */
} qs_verify_request;

typedef enum { QS_UNDECIDED, QS_HOLDS, QS_FAULTY } qs_finding;

/* Start zeroed, and release the outcome whatever the result. */
typedef struct {
    qs_finding whole;   /* It holds only if the whole claim was checked. */
    qs_finding shard;   /* The same for the part that was asked for. */
    qs_outcome outcome; /* Of a folder or a certificate, unless nothing of it could be read. */
} qs_verification;

/* Trusts no stored verdict. Succeeds exactly if the shard holds. Fails with QS_INVALID at a fault,
 * and with QS_NO_ANSWER if it is stopped or cubes have no proofs. One path may be "-". */
bool qs_verify(const qs_verify_request *request, qs_verification *result, qs_error *error);
