/* What goes into a run of `prove`, and what comes out of it. The request is handed down to the
 * engines as it is, and the run fills in the outcome as it goes. */
#pragma once

#include "base/evidence.h"
#include "base/shard.h"
#include "base/stop.h"
#include "board/set.h"
#include "encodings/problem.h"

enum { QS_MAX_PROVE_N = 64, QS_MAX_AUDIT_COUNT = 1000000, QS_USUAL_K = -1 };

/* How far a run is, over all its shards. */
typedef struct {
    int n;
    size_t done;
    size_t total;
    int value;       /* Of the best board. */
    uint64_t listed; /* The distinct boards of that value that are listed so far. */
    double cpu_seconds;
    int64_t proof_bytes;
} qs_tally;

/* Where a run lies, and how the work on it is shared out and watched. */
typedef struct {
    const char *folder; /* NULL keeps a run in memory. */
    qs_shard shard;
    int jobs;
    const char *checker; /* A command as for --checker that must also accept each proof, or NULL. */
    const qs_stop *stop;
    /* Called after each cube, from any thread. May be NULL. */
    void (*progress)(void *context, const qs_tally *tally);
    void *context;
} qs_workplace;

/* Zeroed fields ask for the defaults, apart from `problem`, `n`, `k` and the place's shard. */
typedef struct {
    const qs_problem_kind *problem; /* One with an objective. */
    int n;
    int k;                /* QS_USUAL_K for N, or if the objective finds K. */
    const char *engine;   /* NULL for the folder's own, or else one that suits N and the options. */
    int table_n;          /* In a table its largest N, which the engine must then suit. */
    bool certify;         /* The engine must keep proofs. */
    const char *recipe;   /* NULL, or a name from qs_recipe_name, which asks for its engine. */
    const char *external; /* A command as for --external. */
    bool discard_proofs;  /* Keeps no proofs, and trusts the records that have none. */
    bool all;
    size_t max_boards;
    const qs_board *start; /* NULL starts from the folder's plan, or else from `find`. */
    bool estimate;         /* Only predicts the cost from a sample, and leaves the folder alone. */
    int audit;             /* How many of the search's rejected pairs to refute again with SAT. */
    uint64_t seed;
    qs_workplace place;
} qs_prove_request;

/* A board that the validator has accepted. */
typedef struct {
    qs_board board; /* With as many colours as the problem has. */
    int value;      /* What the objective makes as large as possible. */
} qs_witness;

/* Start zeroed, and release whatever the result. After a failure it still says what was reached,
 * provided that it has any evidence. */
typedef struct {
    const qs_problem_kind *problem;
    const char *engine;
    const char *evidence; /* What this call established; NULL until there is a board. */
    bool concluded;       /* The evidence is more than a lower bound. */
    qs_witness best;
    bool all;
    bool list_proved;    /* The proofs also show that the optima are complete. */
    qs_board_set optima; /* Sorted. Complete only if the run is concluded and lists all. */
    qs_tally tally;
    size_t checked;      /* The stored proofs that this call checked. */
    size_t trusted;      /* The cubes that it took from their records with no check. */
    json_t *solvers;     /* An object whose keys are the solvers that the records name, or NULL. */
    const char *checker; /* The outside checker, if it has accepted every proof. */
    json_t *summary;     /* The engine's totals, or NULL. */
    json_t *audit;       /* The audit's report, or NULL. */
    qs_tally estimate;   /* The cost of the shard's `total` cubes, from a sample of `done`. */
} qs_outcome;

static inline void qs_outcome_release(qs_outcome *outcome)
{
    qs_board_release(&outcome->best.board);
    qs_board_set_release(&outcome->optima);
    json_decref(outcome->summary);
    json_decref(outcome->solvers);
    json_decref(outcome->audit);
    *outcome = (qs_outcome){0};
}
