/* What `prove` asks of an engine. An engine cuts one question into numbered cubes and settles one
 * cube at a time; plans, records, shards, raising the target and the conclusion are shared. */
#pragma once

#include "base/digest.h"
#include "certificate/claim.h"
#include "prove/objective.h"

enum { QS_CUBE_NAME_SIZE = 64 };

typedef struct qs_engine qs_engine;

/* A question that an engine has cut into cubes. Together they hold an image of every board that
 * answers it; of two armies at peace, they need hold only one. */
typedef struct {
    const qs_engine *engine;
    qs_question question;
    void *state; /* The engine's. Threads share it, so it does not change. */
    size_t cube_count;
} qs_split;

typedef struct {
    size_t cube;
    int target; /* At least the question's. */
    /* To list is to give an image of every board that reaches the target, and to refute is to show
     * that none does. A job that does both refutes one more than its target. Under the objective of
     * the most free squares, a listing ends at the first board that passes the target. */
    bool lists;
    bool refutes;
    bool may_put_off; /* The cube can have another turn, when the target may be higher. */
    bool keeps_proof; /* The caller wants the bytes of the proof. */
    const qs_prove_request *request; /* For the seed, the limit of boards and other programs. */
    const qs_stop *stop;
} qs_cube_job;

/* What this process knows of a cube, in rising order. From QS_STORED on it is done. */
typedef enum {
    QS_OPEN,
    QS_LOST,    /* It has a record, but not the proof that the record needs. */
    QS_STORED,  /* It has a record from another process. */
    QS_TRUSTED, /* That record is believed with no check. */
    QS_CHECKED  /* This process settled the cube, or checked the record. */
} qs_cube_state;

/* What settling a cube gives. Start zeroed, and release whatever the result.
 *
 * A record carries the board that set its target. It is thus complete in itself: whichever records
 * are copied together, the best board among them justifies every one's target. */
typedef struct {
    qs_cube_state state;
    qs_witness witness;   /* The cube holds no board that is better than this one. */
    qs_board_set boards;  /* Its listing at the witness's value, by class. Of armies, the white. */
    json_t *details;      /* The engine's figures, or NULL. They may come from a file. */
    int64_t microseconds; /* Of CPU time, with that of other programs. */
    int shard_count;
    json_t *solver;   /* A name. This and the next are NULL in the records of release 1.0. */
    json_t *checkers; /* The names of those that accepted the proof. */
    struct {
        char extension[24]; /* Empty for a cube without a proof. */
        bool discarded;     /* The record says that it was checked, and no file was kept. */
        char *path;         /* Of the file, which has this size and, unpacked, this checksum. */
        int64_t bytes;
        qs_digest digest;
    } proof;
} qs_record;

/* Start zeroed but for `record.boards.by_class`, and release whatever the result. */
typedef struct {
    qs_record record;      /* The engine gives the listing, details, solver and outside time. */
    const char *extension; /* For the file of a proof that was checked; NULL without one. */
    qs_output *proof;      /* Its bytes, in memory, if the job keeps them. */
    /* With `improved`, a board of exactly k queens that ended the job early. The caller validates
     * it, raises the target and runs the same cube again. */
    bool improved;
    qs_board better;
    bool overflowed; /* The job failed because the listing passed its limit. */
    bool put_off;    /* The job failed because it is costly and may be put off. */
} qs_cube_result;

/* Stored proofs are checked against the outcome's boards. Once our own checker has accepted a
 * formula's proof, both go to the outside checker and into the folder, unless those are NULL. */
typedef struct {
    const qs_outcome *outcome;
    const char *checker;
    const char *export_folder;
    const qs_stop *stop;
    qs_claim_list list; /* The outcome's optima, for an engine that proves its list. */
} qs_checking;

typedef enum { QS_NO_PROOFS, QS_REFUTED_FORMULAS, QS_SEARCH_CERTIFICATES } qs_proof_kind;

/* A plan names its engine by the first two fields. Every one that was ever released must stay. */
struct qs_engine {
    const char *name;
    const char *recipe;
    qs_proof_kind proofs;
    bool proves_list;        /* A cube's proof also shows that its listing is complete. */
    int largest_n;           /* At most QS_MAX_PROVE_N. */
    const qs_engine *lister; /* Lists the optima where that is a second question. */

    /* Sets the state and the number of cubes, which may be 0. It is quick for every N, or refuses.
     */
    bool (*open)(qs_split *split, qs_error *error);
    void (*close)(const qs_split *split);

    /* Unique, and safe as a file name. Estimates sample cubes evenly by number, so cubes of like
     * cost should be neighbours. */
    void (*cube_name)(const qs_split *split, size_t cube, char name[QS_CUBE_NAME_SIZE]);

    /* A refutation succeeds only once its proof is checked. */
    bool (*run)(const qs_split *split, const qs_cube_job *job, qs_cube_result *result,
                qs_error *error);

    /* The totals of every cube's details. Fails with QS_INVALID if they show a case left out. */
    json_t *(*sum_up)(const qs_split *split, const qs_record *records, qs_error *error);

    /* These two are for an engine with proofs. The first checks a stored proof against the cube,
     * which it derives anew. The second shows that the cubes miss no case, done or not. */
    bool (*check_cube)(const qs_split *split, size_t cube, const qs_record *record,
                       const qs_checking *how, qs_error *error);
    bool (*check_cover)(const qs_split *split, const qs_record *records, const qs_checking *how,
                        qs_error *error);
};

extern const qs_engine qs_sat_engine, qs_search_engine, qs_banded_search_engine,
    qs_certifying_search_engine, qs_listing_search_engine;

/* The failure for a listing that is too long. */
bool qs_fail_count(const qs_prove_request *request, qs_error *error);

/* Returns whether the job goes on. It ends at a better board, and fails with QS_NO_ANSWER if any
 * other takes the listing past the request's limit. */
bool qs_cube_result_take(qs_cube_result *result, const qs_cube_job *job, const qs_board *board,
                         bool better, qs_error *error);

/* The stored proof, unpacked, as a new block. */
char *qs_record_load_proof(const qs_record *record, size_t limit, size_t *size, qs_error *error);

void qs_record_release(qs_record *record);
void qs_cube_result_release(qs_cube_result *result);

/* Has the certificate checker validate the boards for this target, and fills its empty list. */
bool qs_list_for_checker(const qs_split *split, int target, const qs_board_set *boards,
                         qs_claim_list *list, qs_error *error);

/* Writes a concluded run of the certifying search as one file. */
bool qs_export_certificate(const qs_split *split, const qs_record *records, const qs_checking *how,
                           const char *path, qs_error *error);

/* Spot-checks a concluded search with SAT. Returns an object with "target", "refuted",
 * "near_misses" (among the refuted) and "controls". "refuted" is below the request's count only if
 * the draw met no more rejected pairs, as on a small board. Fails with QS_INVALID if a rejected
 * pair is satisfiable or a control is not. */
json_t *qs_audit_search(const qs_prove_request *request, const qs_outcome *outcome,
                        qs_error *error);
