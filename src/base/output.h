/* Buffered writing to a file, standard output or memory.
 *
 * A file is written under a temporary name and takes its own in qs_output_finish, so a failure
 * never leaves half of one. A name that ends in .gz, .bz2, .xz, .lzma or .zst is compressed so, and
 * one that promises another packing is refused. The first failed write is remembered and later ones
 * do nothing, so writers need not check each call. */
#pragma once

#include "base/error.h"
#include "base/input.h"

#include <stddef.h>
#include <stdint.h>

typedef struct qs_output qs_output;

/* "-" is standard output. Devices and pipes are written in place. */
qs_output *qs_output_open(const char *path, qs_error *error);

/* Writes a whole file, whose path is given as for printf. */
bool qs_save_bytes(const void *bytes, size_t size, qs_error *error, const char *path_format, ...)
    QS_PRINTF(4, 5);

/* Collects the bytes for qs_output_bytes. */
qs_output *qs_output_memory(qs_error *error);

void qs_write(qs_output *output, const void *bytes, size_t size);
void qs_write_text(qs_output *output, const char *text);
void qs_write_char(qs_output *output, char byte);
void qs_write_integer(qs_output *output, int64_t value);
void qs_printf(qs_output *output, const char *format, ...) QS_PRINTF(2, 3);

/* Writes the rest of the input, and fails if reading or writing has. */
bool qs_write_rest(qs_output *output, qs_input *input, qs_error *error);

/* Fails if a write has failed or an interrupt cut the output short. Long loops should ask. */
bool qs_output_ok(const qs_output *output, qs_error *error);

/* Hands the buffered bytes on, for results that appear one by one. */
bool qs_output_flush(qs_output *output, qs_error *error);

bool qs_output_is_terminal(const qs_output *output);

/* What a memory output holds, with a NUL after it, until the next call on that output. */
const char *qs_output_bytes(qs_output *output, size_t *size);

/* Releases the output and removes its temporary file. Accepts NULL. */
void qs_output_discard(qs_output *output);

/* Finishes the output and releases it, whatever the result. A file is on disk, under its name,
 * when this returns true. Without `keep` it only discards and returns false, leaving the error
 * alone. */
bool qs_output_finish(qs_output *output, bool keep, qs_error *error);

/* Whether a name in a folder is that of a temporary file, as a killed process may leave. */
bool qs_output_is_leftover(const char *name);
