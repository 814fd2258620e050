/* What the files of src/family share: the manifest, DIR/manifest.json, and its expected answers. */
#pragma once

#include "base/path.h"
#include "family/family.h"
#include "prove/request.h"

#define QS_MANIFEST "manifest.json"

enum { QS_INSTANCE_NAME_SIZE = 256, QS_MAX_MANIFEST_BYTES = 64000000 };

/* What an entry of a checked manifest says. The strings belong to the entry. */
typedef struct {
    const char *file;     /* A plain name within the folder. */
    const char *sha256;   /* As from qs_digest_file. */
    const char *expected; /* "sat", "unsat" or "unknown". */
    const char *evidence;
    /* The expected answer is certain. It is not if local search merely found no solution: a valid
     * board against that is a discovery, and no error. */
    bool settled;
    int best;     /* For a formula that maximises, a value that a known board reaches; else -1. */
    bool optimal; /* A complete search has shown that no board beats that value. */
} qs_instance;

qs_instance qs_instance_of(const json_t *entry);

/* Fails with QS_INVALID if `who` gives a verdict, "sat" or "unsat", against a settled instance. */
bool qs_instance_allows(const qs_instance *instance, const char *who, const char *verdict,
                        qs_error *error);

bool qs_manifest_check(const json_t *root, qs_error *error);

/* A new array of the checked entries of the folder's manifest. */
json_t *qs_manifest_read(const char *folder, qs_error *error);

/* For changing a manifest: a new object of its entries by file name, less those whose file is gone.
 * It is empty if there is no manifest yet. A damaged or foreign one is an error. */
json_t *qs_manifest_entries(const char *folder, qs_error *error);

/* Replaces the folder's manifest by one of the entries in an array, which it takes over. */
bool qs_manifest_write(const char *folder, json_t *entries, qs_error *error);

/* The path of the solver's answer to a formula, which is empty if the folder has none. */
qs_path qs_answer_file(const char *folder, const char *formula);

/* Set `request` and zero the rest, which spares neighbouring instances a second search. */
typedef struct {
    const qs_family_request *request;
    qs_witness best; /* Of its size and number of queens. The caller releases its board. */
    bool optimal;
} qs_expecter;

/* A new object with `expected` and `evidence`, and where they are known a board and `best`. It is
 * computed without a SAT solver or an encoding, so that it can check them. */
json_t *qs_expected_answer(qs_expecter *expecter, const qs_problem *problem, qs_error *error);

/* Describes graded entries in words, to go with a benchmark set. */
bool qs_family_describe(qs_output *output, const json_t *entries, qs_error *error);
