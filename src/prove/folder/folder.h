/* A run's folder: plan.json, and in cubes/ a record NAME.json for each finished cube, beside the
 * files that the cube produced. Files appear whole, by renaming. Nothing here knows of queens. */
#pragma once

#include "base/json.h"
#include "base/path.h"
#include "base/stop.h"

enum { QS_RUN_FORMAT = 1 };

#define QS_CUBES "cubes"
#define QS_RECORD ".json"

/* This member may hold millions of numbers, which as Jansson's values would take thirty times the
 * room of their text. In a file it is nested lists of whole numbers, like any JSON. In memory it is
 * a string: the same text without white space. */
#define QS_LONG_LIST "boards"

/* Malformed input in a file that we wrote is damage to the run, not bad usage. Yields false. */
static inline bool qs_fail_as_damage(qs_error *error)
{
    error->status = error->status == QS_BAD_INPUT ? QS_INVALID : error->status;
    return false;
}

/* Takes over an object, and returns it with "format" and "sha256" added. */
json_t *qs_document_seal(json_t *content, qs_error *error);

/* Takes over an object, and writes it sealed. */
bool qs_document_save(const char *path, json_t *content, qs_error *error);

/* Parses at most `limit` bytes, and does not look at the checksum. */
json_t *qs_document_parse(qs_input *input, size_t limit, qs_error *error);

/* Fails with QS_INVALID for a damaged file, and QS_BAD_INPUT for one from a later release. */
json_t *qs_document_load(const char *path, qs_error *error);

/* Fails with QS_INVALID unless this is a regular file, since reading a pipe might never end. */
bool qs_run_file_size(const char *path, int64_t *size, qs_error *error);

/* How processes that share a folder stay out of each other's way: locks on single bytes of its
 * file `lock`, which the system drops when a process dies.
 *
 * On a file system without locks every lock is granted, and on some a lock holds only within one
 * machine. Shards are disjoint, so they need none.
 *
 * These are the byte that stands for storing the plan, and that of the first cube. */
enum { QS_PLAN_LOCK = 0, QS_CUBE_LOCKS = 2 };

/* Sets `lock` to a descriptor, which holds the lock until it is closed. Without `wait`, a lock that
 * another thread or process holds is left alone: the call succeeds, and `lock` is -1. */
bool qs_lock_take(int *lock, const char *folder, size_t byte, bool wait, const qs_stop *stop,
                  qs_error *error);

/* False also for NULL, the folder of a run in memory. */
bool qs_folder_has_plan(const char *folder);

/* Fails with QS_INVALID if there are cubes but no plan, and QS_BAD_INPUT if there is neither. */
json_t *qs_folder_read_plan(const char *folder, qs_error *error);

/* Makes the folder if need be, and seals and stores the plan unless another process has stored one.
 * It takes over the content. */
bool qs_folder_offer_plan(const char *folder, json_t *content, qs_error *error);

static inline qs_path qs_cube_path(const char *folder, const char *name, const char *extension)
{
    return qs_path_in(folder, QS_CUBES "/%s%s", name, extension);
}

/* Takes over the content. The cube's other files reach the disk before its record does. */
bool qs_folder_write_record(const char *folder, const char *name, json_t *content, qs_error *error);

typedef bool qs_name_visitor(void *context, const char *name, qs_error *error);

/* Calls `visit` with the name of each cube that has a record, until it returns false. */
bool qs_folder_each_record(const char *folder, qs_name_visitor *visit, void *context,
                           qs_error *error);

/* Fails if a file at `path` would replace the plan or the lock of a run, or lie among its cubes. */
bool qs_folder_spared(const char *path, qs_error *error);

typedef bool qs_name_test(void *context, const char *name);

/* Removes the temporary files that killed processes left of the plan, which must be stored, and of
 * the cubes that `is_done` accepts. NULL accepts all. */
void qs_folder_sweep(const char *folder, qs_name_test *is_done, void *context);
