/* The state of a run: which cubes are settled, at what target, and the best board so far. It is
 * the one place that decides whether a run has earned more than `lower-bound`. */
#pragma once

#include "prove/plan.h"

#include <pthread.h>

/* Set the first four fields, apart from the outcome in `checking`, and open it. Threads may call
 * the functions below at once, for different cubes, and read the fields once the others have
 * finished. */
typedef struct {
    const qs_plan *plan;
    const qs_prove_request *request; /* NULL if the run is only read. */
    qs_outcome *outcome;             /* Holds the best board, its equals and the tally. */
    qs_checking checking; /* For stored proofs and the cover. Its stop also ends reading. */
    qs_record *records;   /* Of each cube, without their boards. */
    json_t *names;        /* Each cube's number under its name, if there is a folder. */
    pthread_mutex_t lock; /* Guards the outcome. */
    /* After a listing has overflowed, this many cubes are known to hold no better board. */
    size_t scouted;
    pthread_mutex_t scouting; /* Guards that count. */
} qs_ledger;

/* Replaces the outcome by what the folder's records say. Fails with QS_INVALID at one that is
 * damaged or of another plan. Close the ledger whatever the result. */
bool qs_ledger_open(qs_ledger *ledger, qs_error *error);
void qs_ledger_close(qs_ledger *ledger);

/* The cube of this name, in a plan with a folder. */
bool qs_ledger_find(const qs_ledger *ledger, const char *name, size_t *cube);

/* Looks for records that other processes have written since: of one cube, or of all. */
bool qs_ledger_refresh_cube(qs_ledger *ledger, size_t cube, qs_error *error);
bool qs_ledger_refresh(qs_ledger *ledger, qs_error *error);

/* Enters a cube that this process has settled, on disk too if there is a folder. It takes over the
 * record's contents. */
bool qs_ledger_enter(qs_ledger *ledger, size_t cube, qs_record *record, qs_error *error);

/* Makes the witness the run's best board if it is better, and otherwise replaces it by that. */
bool qs_ledger_share_best(qs_ledger *ledger, qs_witness *witness, qs_error *error);

qs_tally qs_ledger_tally(qs_ledger *ledger);

/* Says that the cube is damaged, if that is what the error means, and yields false. */
bool qs_ledger_blame(const qs_ledger *ledger, size_t cube, qs_error *error);

/* Fails with QS_INVALID if the listing lacks this optimum. */
bool qs_ledger_check_listed(qs_ledger *ledger, const qs_board *board, qs_error *error);

/* With every cube done: checks that the records agree with each other, and sets the summary. */
bool qs_ledger_sum_up(qs_ledger *ledger, qs_error *error);

/* Gives the outcome the engine's evidence. Fails unless the records agree, the cubes cover every
 * case, and each is refuted at one more than the best board or less, by a record that this process
 * has checked or chosen to trust. */
bool qs_ledger_conclude(qs_ledger *ledger, qs_error *error);

/* Runs the cube, and again at a higher target for as long as it holds a better board. Keeps the
 * proof in the folder and enters the record. Fails with QS_NO_ANSWER once the best board has
 * outgrown the plan. With `may_put_off` it may succeed and leave the cube open. */
bool qs_settle_cube(qs_ledger *ledger, size_t cube, bool may_put_off, const qs_stop *stop,
                    qs_error *error);

/* Fails with QS_NO_ANSWER if more boards are listed than the request allows, and no better board
 * makes that listing void. */
bool qs_check_board_limit(qs_ledger *ledger, const qs_stop *stop, qs_error *error);

/* Checks one cube, and sets `proved` if that was by a stored proof. */
typedef bool qs_cube_check(void *context, size_t cube, bool *proved, const qs_stop *stop,
                           qs_error *error);

/* Checks the place's shard of the outcome's cubes, and counts the proofs there. */
bool qs_check_shard(const qs_workplace *place, qs_cube_check *check, void *context,
                    qs_outcome *outcome, qs_error *error);

/* Checks each record of the shard that is QS_STORED and kept its proof. It fails with QS_INVALID at
 * a damaged one, and at one whose proof is lost. Call it once, when no more cubes will be done. */
bool qs_recheck_shard(qs_ledger *ledger, const qs_workplace *place, qs_error *error);
