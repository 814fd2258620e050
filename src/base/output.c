#include "base/output.h"

#include "base/compression.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/random.h"
#include "base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_PREFIX ".part-"
enum {
    BLOCK = 1 << 16,
    RANDOM_DIGITS = 8,
    NAME_ATTEMPTS = 100,
    KEPT_NAME_LENGTH = 200,
    PATIENCE_MILLISECONDS = 500
};

struct qs_output {
    int descriptor;  /* -1 for a memory output, whose buffer grows. */
    char *name;      /* For messages. */
    char *final;     /* The path with links resolved; NULL when writing in place. */
    char *temporary; /* The path being written; NULL when writing in place. */
    qs_codec *codec;
    qs_error error;
    unsigned blocks_after_interrupt;
    unsigned char *buffer;
    size_t size;
    size_t capacity;
};

static bool cannot_write(const qs_output *output, qs_error *error)
{
    return qs_fail_errno(error, "cannot write %s", output->name);
}

/* The temporary file lies beside the final one, since a rename cannot cross file systems. Its
 * name is random because processes on other machines may share the folder. */
static bool open_temporary(qs_output *output, qs_error *error)
{
    const char *slash = strrchr(output->final, '/');
    const char *base = slash == NULL ? output->final : slash + 1;
    qs_random random = {(uint64_t)(qs_wall_seconds() * 1e9) ^ (uint64_t)getpid() << 40};
    for (int attempt = 1;; attempt++) {
        char *path = qs_format(error, "%.*s" TEMPORARY_PREFIX "%0*x-%.*s",
                               (int)(base - output->final), output->final, RANDOM_DIGITS,
                               (unsigned)qs_random_next(&random), KEPT_NAME_LENGTH, base);
        if (path == NULL) {
            return false;
        }
        output->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (output->descriptor >= 0) {
            output->temporary = path;
            return true;
        }
        const bool again =
            (errno == EEXIST && attempt < NAME_ATTEMPTS) || cannot_write(output, error);
        free(path);
        if (!again) {
            return false;
        }
    }
}

static bool open_file(qs_output *output, const char *path, qs_error *error)
{
    const bool standard = strcmp(path, "-") == 0;
    output->descriptor = standard ? STDOUT_FILENO : -1;
    output->name = qs_format(error, "%s", standard ? "to standard output" : path);
    if (output->name == NULL || standard) {
        return output->name != NULL;
    }
    if (*path == '\0') {
        return qs_fail(error, QS_BAD_INPUT, "the name of the file to write is empty");
    }
    struct stat status;
    if (stat(path, &status) != 0) {
        output->final = qs_format(error, "%s", path);
        return output->final != NULL && open_temporary(output, error);
    }
    if (!S_ISREG(status.st_mode)) {
        output->descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return output->descriptor >= 0 || cannot_write(output, error);
    }
    /* A link to the file that is replaced stays a link. */
    if (access(path, W_OK) != 0 || (output->final = realpath(path, NULL)) == NULL) {
        return cannot_write(output, error);
    }
    if (!open_temporary(output, error)) {
        return false;
    }
    /* The file keeps its permissions, on those file systems that have any. */
    (void)fchmod(output->descriptor, status.st_mode & 0777);
    return true;
}

/* After an interrupt no further signal will come to end a blocked write. So a reader gets half a
 * second for each piece that a pipe is sure to take, and is otherwise given up on. */
static size_t writable_after_interrupt(const qs_output *output, size_t size)
{
    struct pollfd wanted = {.fd = output->descriptor, .events = POLLOUT};
    if (poll(&wanted, 1, PATIENCE_MILLISECONDS) <= 0) {
        return 0;
    }
    return size < PIPE_BUF ? size : PIPE_BUF;
}

static bool write_all(qs_output *output, const unsigned char *bytes, size_t size, qs_error *error)
{
    while (size > 0) {
        const size_t piece = qs_interrupted() ? writable_after_interrupt(output, size) : size;
        if (piece == 0) {
            return qs_stop_check(NULL, error);
        }
        const ssize_t written = write(output->descriptor, bytes, piece);
        if (written < 0 && errno != EINTR) {
            return cannot_write(output, error);
        }
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return true;
}

/* Puts the data on disk and gives the file its name. */
static bool give_name(qs_output *output, qs_error *error)
{
    if (output->temporary == NULL) {
        return true;
    }
    if ((fsync(output->descriptor) != 0 && errno != EINVAL) ||
        rename(output->temporary, output->final) != 0) {
        return cannot_write(output, error);
    }
    free(output->temporary);
    output->temporary = NULL;
    return true;
}

qs_output *qs_output_memory(qs_error *error)
{
    qs_output *output = qs_alloc(1, sizeof *output, error);
    if (output == NULL) {
        return NULL;
    }
    output->descriptor = -1;
    if (!qs_grow(&output->buffer, &output->capacity, BLOCK, 1, error)) {
        free(output);
        return NULL;
    }
    return output;
}

qs_output *qs_output_open(const char *path, qs_error *error)
{
    if (!qs_path_check_ending(path, error)) {
        return NULL;
    }
    const qs_compression format = qs_packing_of_path(path, strlen(path)).compression;
    qs_output *output = qs_output_memory(error);
    if (output == NULL || !open_file(output, path, error) ||
        (format != QS_PLAIN && (output->codec = qs_codec_open(format, true, error)) == NULL)) {
        qs_output_discard(output);
        return NULL;
    }
    return output;
}

bool qs_save_bytes(const void *bytes, size_t size, qs_error *error, const char *path_format, ...)
{
    va_list arguments;
    va_start(arguments, path_format);
    char *path = qs_format_list(error, path_format, arguments);
    va_end(arguments);
    qs_output *output = path == NULL ? NULL : qs_output_open(path, error);
    free(path);
    if (output != NULL) {
        qs_write(output, bytes, size);
    }
    return qs_output_finish(output, output != NULL, error);
}

static void compress(qs_output *output, bool last)
{
    unsigned char packed[BLOCK];
    qs_flow flow = {.in = output->buffer, .in_size = output->size, .last = last};
    while (last ? !flow.complete : flow.in_size > 0) {
        flow.out = packed;
        flow.out_size = sizeof packed;
        if (!qs_codec_step(output->codec, &flow, &output->error) ||
            !write_all(output, packed, sizeof packed - flow.out_size, &output->error)) {
            return;
        }
    }
}

/* Empties the buffer into the file. A memory output keeps its bytes. */
static void drain(qs_output *output, bool last)
{
    if (output->descriptor < 0) {
        return;
    }
    if (output->error.status == QS_OK && output->codec != NULL) {
        compress(output, last);
    } else if (output->error.status == QS_OK) {
        write_all(output, output->buffer, output->size, &output->error);
    }
    output->size = 0;
}

/* Makes room for `size` bytes and a NUL. After an interrupt, a partial result of up to 16 MiB may
 * still be reported; anything longer is the work that the user asked to end. */
static bool make_room(qs_output *output, size_t size)
{
    enum { GRACE_BLOCKS = 256 };
    if (size < output->capacity - output->size) {
        return true;
    }
    if (qs_interrupted() && ++output->blocks_after_interrupt > GRACE_BLOCKS) {
        qs_stop_check(NULL, &output->error);
    }
    drain(output, false);
    return output->error.status == QS_OK &&
           qs_grow(&output->buffer, &output->capacity, output->size + size + 1, 1, &output->error);
}

void qs_write(qs_output *output, const void *bytes, size_t size)
{
    if (size > 0 && make_room(output, size)) {
        memcpy(output->buffer + output->size, bytes, size);
        output->size += size;
    }
}

void qs_write_text(qs_output *output, const char *text)
{
    qs_write(output, text, strlen(text));
}

void qs_write_char(qs_output *output, char byte)
{
    if (make_room(output, 1)) {
        output->buffer[output->size++] = (unsigned char)byte;
    }
}

/* Formulas are mostly numbers, so the digits go straight into the buffer. */
void qs_write_integer(qs_output *output, int64_t value)
{
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    size_t length = value < 0 ? 2 : 1;
    /* The magnitude is below 10^19, so the powers cannot overflow. */
    for (uint64_t power = 10; power <= rest; power *= 10) {
        length++;
    }
    if (!make_room(output, length)) {
        return;
    }
    output->buffer[output->size] = '-'; /* Unless the value is negative, a digit replaces it. */
    output->size += length;
    unsigned char *digit = output->buffer + output->size;
    do {
        *--digit = (unsigned char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
}

void qs_printf(qs_output *output, const char *format, ...)
{
    /* The first attempt usually fits; otherwise it tells how much room the second needs. */
    for (size_t needed = 0; make_room(output, needed);) {
        const size_t room = output->capacity - output->size;
        va_list arguments;
        va_start(arguments, format);
        const int length =
            vsnprintf((char *)output->buffer + output->size, room, format, arguments);
        va_end(arguments);
        needed = length < 0 ? 0 : (size_t)length;
        if (needed < room) {
            output->size += needed;
            return;
        }
    }
}

bool qs_write_rest(qs_output *output, qs_input *input, qs_error *error)
{
    for (size_t size; output->error.status == QS_OK && (size = qs_input_fill(input, 1)) > 0;
         input->next += size) {
        qs_write(output, input->next, size);
    }
    return qs_output_ok(output, error) && qs_input_ok(input, error);
}

bool qs_output_ok(const qs_output *output, qs_error *error)
{
    return qs_pass_on(&output->error, error);
}

bool qs_output_flush(qs_output *output, qs_error *error)
{
    drain(output, false);
    return qs_output_ok(output, error);
}

bool qs_output_is_terminal(const qs_output *output)
{
    return output->descriptor >= 0 && isatty(output->descriptor);
}

const char *qs_output_bytes(qs_output *output, size_t *size)
{
    assert(output->descriptor < 0);
    output->buffer[output->size] = '\0';
    if (size != NULL) {
        *size = output->size;
    }
    return (const char *)output->buffer;
}

bool qs_output_finish(qs_output *output, bool keep, qs_error *error)
{
    if (keep) {
        drain(output, true);
    }
    const bool ok = keep && qs_output_ok(output, error) && give_name(output, error);
    qs_output_discard(output);
    return ok;
}

void qs_output_discard(qs_output *output)
{
    if (output == NULL) {
        return;
    }
    if (output->descriptor >= 0 && output->descriptor != STDOUT_FILENO) {
        close(output->descriptor);
    }
    if (output->temporary != NULL) {
        unlink(output->temporary);
    }
    qs_codec_close(output->codec);
    free(output->name);
    free(output->final);
    free(output->temporary);
    free(output->buffer);
    free(output);
}

bool qs_output_is_leftover(const char *name)
{
    return strncmp(name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) == 0;
}
