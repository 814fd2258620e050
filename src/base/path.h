/* File names and folders. */
#pragma once

#include "base/error.h"

#include <limits.h>
#include <stddef.h>

/* A path that is cut short here is too long for the system, which then says so. */
typedef struct {
    char text[PATH_MAX + NAME_MAX];
} qs_path;

/* FOLDER/NAME, with the name formatted as by printf. */
qs_path qs_path_in(const char *folder, const char *name_format, ...) QS_PRINTF(2, 3);

bool qs_path_exists(const char *path);
bool qs_path_is_folder(const char *path);

/* The ending that names the path's compression, such as ".xz", or "" if it has none. */
const char *qs_path_compression(const char *path);

/* The length of the path without that ending. */
size_t qs_path_plain_length(const char *path);

/* The packing that the name promises and that we cannot undo, such as "tar", or NULL. */
const char *qs_path_foreign_packing(const char *path);

/* Fails if the name promises a packing that we cannot write, such as .zip or .tar.gz. */
bool qs_path_check_ending(const char *path, qs_error *error);

/* Whether the path ends in `extension` (such as ".svg", in any case), compression aside. */
bool qs_path_has_extension(const char *path, const char *extension);

/* Fails if writing `output` would replace `input` ("-" for standard input). Either may be NULL. */
bool qs_path_spares(const char *output, const char *input, qs_error *error);

/* Makes the folder and its parents, where they are missing. */
bool qs_folder_make(const char *path, qs_error *error);

/* Makes a private folder under $TMPDIR and returns its path, for qs_scratch_remove. */
char *qs_scratch_make(qs_error *error);

/* Removes a scratch folder with what it holds, and frees the path. Accepts NULL. */
void qs_scratch_remove(char *path);
