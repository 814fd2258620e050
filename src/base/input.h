/* Buffered reading from a file, standard input or memory. gzip, bzip2, xz, lzma and zstd data are
 * recognised by their first bytes and decompressed.
 *
 * A failed read (damaged compression, an interrupt) looks like the end of the input. A parser
 * therefore calls qs_input_ok at the end, before it trusts what it read. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { QS_END = -1 };

typedef struct {
    const unsigned char *next;    /* The bytes buffered and not yet consumed. A fast parser may */
    const unsigned char *end;     /* advance `next` itself, and then keeps `line` itself. */
    uint64_t line;                /* Of the next byte, from 1. */
    const char *name;             /* For messages: the path, or "<stdin>". */
    struct qs_input_state *state; /* Private. */
} qs_input;

/* "-" is standard input. A folder is refused, and so is a name such as x.zip or x.tar.gz. */
qs_input *qs_input_open(const char *path, qs_error *error);

/* For a file that the program stored and comes upon by itself, such as a record in a run folder.
 * Anything but a regular file is refused with QS_IO, since a pipe there would hang the reader. */
qs_input *qs_input_open_stored(const char *path, qs_error *error);

/* The bytes are borrowed until the input is closed. */
qs_input *qs_input_memory(const void *bytes, size_t size, const char *name, qs_error *error);

/* Accepts NULL. */
void qs_input_close(qs_input *input);

/* Buffers at least `wanted` bytes (at most 32,768) unless the input ends first, and returns how
 * many lie between `next` and `end`. */
size_t qs_input_fill(qs_input *input, size_t wanted);

/* For text formats, before any byte is consumed: drops a byte-order mark, and turns UTF-16 that has
 * one into UTF-8. */
void qs_input_as_text(qs_input *input);

static inline int qs_input_peek(qs_input *input)
{
    return input->next < input->end || qs_input_fill(input, 1) > 0 ? *input->next : QS_END;
}

static inline int qs_input_get(qs_input *input)
{
    const int byte = qs_input_peek(input);
    if (byte != QS_END) {
        input->next++;
        input->line += byte == '\n';
    }
    return byte;
}

/* The rest of the input as a new block with a NUL after it. More than `limit` bytes is an error. */
char *qs_input_read_all(qs_input *input, size_t limit, size_t *size, qs_error *error);

/* Fails if a read has failed. */
bool qs_input_ok(const qs_input *input, qs_error *error);

/* Puts "NAME:LINE: " before the message of a failure that is no stop. If a failed read is what cut
 * the input short, that takes its place. */
void qs_input_locate(const qs_input *input, qs_error *error);
#define qs_input_error(input, error, ...)                                                          \
    (qs_error_set((error), __VA_ARGS__), qs_input_locate((input), (error)))
#define qs_input_fail(...) (qs_input_error(__VA_ARGS__), qs_failure())
