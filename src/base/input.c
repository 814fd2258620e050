#include "base/input.h"

#include "base/compression.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 1 << 16, LARGEST_FILL = BLOCK / 2 };

/* Bytes go from `block` to `buffer`, through the codec if there is one, and through `wide` if they
 * are UTF-16. */
typedef struct qs_input_state {
    qs_input input;
    int descriptor; /* -1 for memory, which `flow` then holds whole. */
    bool may_stall; /* The descriptor is a pipe, a terminal or the like. */
    bool started, ended, utf16;
    qs_flow flow;
    qs_codec *codec;
    qs_error error;
    iconv_t to_utf8;
    size_t wide_size; /* UTF-16 bytes that wait to be converted. */
    unsigned char block[BLOCK], wide[BLOCK], buffer[BLOCK];
    char name[];
} source;

static qs_input *create(int descriptor, const char *name, qs_error *error)
{
    const size_t name_size = strlen(name) + 1;
    source *state = qs_alloc(1, sizeof *state + name_size, error);
    if (state == NULL) {
        return NULL;
    }
    memcpy(state->name, name, name_size);
    state->descriptor = descriptor;
    state->input = (qs_input){state->buffer, state->buffer, 1, state->name, state};
    return &state->input;
}

/* The descriptor is closed with the input, or on failure. */
static qs_input *adopt(int descriptor, const char *name, bool stored, qs_error *error)
{
    struct stat status;
    qs_input *input = NULL;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        qs_error_set_errno(error, "cannot open %s", name);
    } else if (S_ISDIR(status.st_mode)) {
        qs_error_set(error, QS_IO, "%s is a folder, not a file", name);
    } else if (stored && !S_ISREG(status.st_mode)) {
        qs_error_set(error, QS_IO, "%s is a pipe or a device, not a regular file", name);
    } else if ((input = create(descriptor, name, error)) != NULL) {
        input->state->may_stall = !S_ISREG(status.st_mode);
    }
    if (input == NULL && descriptor > STDIN_FILENO) {
        close(descriptor);
    }
    return input;
}

/* Opening a named pipe would otherwise wait for its writer, past any time limit. */
static int open_at_once(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

qs_input *qs_input_open(const char *path, qs_error *error)
{
    const char *packing = qs_path_foreign_packing(path);
    if (packing != NULL) {
        qs_error_set(error, QS_IO, "%s is packed with %s, by its name; unpack it first", path,
                     packing);
        return NULL;
    }
    return strcmp(path, "-") == 0 ? adopt(STDIN_FILENO, "<stdin>", false, error)
                                  : adopt(open_at_once(path), path, false, error);
}

qs_input *qs_input_open_stored(const char *path, qs_error *error)
{
    return adopt(open_at_once(path), path, true, error);
}

qs_input *qs_input_memory(const void *bytes, size_t size, const char *name, qs_error *error)
{
    qs_input *input = create(-1, name, error);
    if (input != NULL) {
        input->state->flow = (qs_flow){.in = bytes, .in_size = size, .last = true};
    }
    return input;
}

void qs_input_close(qs_input *input)
{
    if (input == NULL) {
        return;
    }
    source *state = input->state;
    if (state->utf16) {
        iconv_close(state->to_utf8);
    }
    if (state->descriptor > STDIN_FILENO) {
        close(state->descriptor);
    }
    qs_codec_close(state->codec);
    free(state);
}

/* Returns once a read will not block. A signal may go to another thread, so the wait is cut into
 * short ones. */
static bool await(source *state)
{
    enum { PAUSE_MILLISECONDS = 50 };
    struct pollfd wanted = {.fd = state->descriptor, .events = POLLIN};
    do {
        if (!qs_stop_check(state->may_stall ? qs_stop_for_pipes() : NULL, &state->error)) {
            return false;
        }
    } while (state->may_stall && poll(&wanted, 1, PAUSE_MILLISECONDS) <= 0);
    return true;
}

/* Reads until the flow has `wanted` bytes or the descriptor ends. Several are wanted only at the
 * start, so those that are still unused open the block. */
static bool fetch(source *state, size_t wanted)
{
    qs_flow *flow = &state->flow;
    while (flow->in_size < wanted && !flow->last) {
        if (!await(state)) {
            return false;
        }
        const ssize_t size =
            read(state->descriptor, state->block + flow->in_size, BLOCK - flow->in_size);
        if (size < 0 && errno != EINTR && errno != EAGAIN) {
            return qs_fail_errno(&state->error, "cannot read");
        }
        flow->in = state->block;
        flow->in_size += size > 0 ? (size_t)size : 0;
        flow->last = size == 0;
    }
    return true;
}

static bool start(source *state)
{
    state->started = true;
    if (!fetch(state, QS_MAGIC_SIZE)) {
        return false;
    }
    const qs_compression format =
        qs_packing_of_bytes(state->flow.in, state->flow.in_size).compression;
    return format == QS_PLAIN ||
           (state->codec = qs_codec_open(format, false, &state->error)) != NULL;
}

/* Delivers up to `room` bytes, and leaves `size` at 0 only at the end. */
static bool read_raw(source *state, unsigned char *bytes, size_t room, size_t *size)
{
    qs_flow *flow = &state->flow;
    flow->out = bytes;
    flow->out_size = room;
    *size = 0;
    while (*size == 0) {
        if ((!state->started && !start(state)) || !fetch(state, 1)) {
            return false;
        }
        const bool drained = flow->in_size == 0;
        if (drained && (state->codec == NULL || flow->complete)) {
            break;
        }
        if (state->codec == NULL) {
            *size = flow->in_size < room ? flow->in_size : room;
            memcpy(bytes, flow->in, *size);
            flow->in += *size;
            flow->in_size -= *size;
            break;
        }
        if (!qs_stop_check(NULL, &state->error) ||
            !qs_codec_step(state->codec, flow, &state->error)) {
            return false;
        }
        *size = room - flow->out_size;
        if (drained && !flow->complete && *size == 0) {
            return qs_fail(&state->error, QS_BAD_INPUT, "the compressed data is cut short");
        }
    }
    return true;
}

/* Converts what waits, and reads more only once no whole character is left. */
static bool read_utf16(source *state, unsigned char *bytes, size_t room, size_t *size)
{
    for (;;) {
        char *in = (char *)state->wide;
        char *out = (char *)bytes;
        const bool damaged =
            iconv(state->to_utf8, &in, &state->wide_size, &out, &room) == (size_t)-1 &&
            errno == EILSEQ;
        memmove(state->wide, in, state->wide_size);
        *size = (size_t)(out - (char *)bytes);
        size_t added = 0;
        if (*size == 0 && !damaged &&
            !read_raw(state, state->wide + state->wide_size, BLOCK - state->wide_size, &added)) {
            return false;
        }
        if (added == 0) {
            return *size > 0 || state->wide_size == 0 ||
                   qs_fail(&state->error, QS_BAD_INPUT, "the UTF-16 text is damaged");
        }
        state->wide_size += added;
    }
}

static void read_more(qs_input *input)
{
    source *state = input->state;
    const size_t held = (size_t)(input->end - input->next);
    memmove(state->buffer, input->next, held);
    size_t size = 0;
    const bool ok =
        (state->utf16 ? read_utf16 : read_raw)(state, state->buffer + held, BLOCK - held, &size);
    if (!ok) {
        qs_error_add_context(&state->error, "%s", state->name);
    }
    state->ended = !ok || size == 0;
    input->next = state->buffer;
    input->end = state->buffer + held + size;
}

size_t qs_input_fill(qs_input *input, size_t wanted)
{
    const size_t least = wanted < LARGEST_FILL ? wanted : LARGEST_FILL;
    while ((size_t)(input->end - input->next) < least && !input->state->ended) {
        read_more(input);
    }
    return (size_t)(input->end - input->next);
}

static bool opens_with(qs_input *input, const char *mark)
{
    const size_t size = strlen(mark);
    return qs_input_fill(input, size) >= size && memcmp(input->next, mark, size) == 0;
}

void qs_input_as_text(qs_input *input)
{
    source *state = input->state;
    if (opens_with(input, "\xef\xbb\xbf")) {
        input->next += 3;
    } else if ((opens_with(input, "\xff\xfe") || opens_with(input, "\xfe\xff")) &&
               state->error.status == QS_OK) {
        state->to_utf8 = iconv_open("UTF-8", "UTF-16");
        state->utf16 = (intptr_t)state->to_utf8 != -1;
        state->ended = !state->utf16;
        if (!state->utf16) {
            qs_error_set_errno(&state->error, "%s: cannot convert UTF-16", state->name);
        }
        state->wide_size = (size_t)(input->end - input->next);
        memcpy(state->wide, input->next, state->wide_size);
        input->end = input->next;
    }
}

char *qs_input_read_all(qs_input *input, size_t limit, size_t *size, qs_error *error)
{
    char *text = NULL;
    size_t capacity = 0;
    for (size_t length = 0, held;; length += held, input->next += held) {
        held = qs_input_fill(input, 1);
        const bool fits = held <= limit - length ||
                          qs_fail(error, QS_BAD_INPUT, "%s is larger than the limit of %zu bytes",
                                  input->name, limit);
        if (!fits || !qs_grow(&text, &capacity, length + held + 1, 1, error) ||
            !qs_input_ok(input, error)) {
            free(text);
            return NULL;
        }
        if (held == 0) {
            text[length] = '\0';
            *size = length;
            return text;
        }
        memcpy(text + length, input->next, held);
    }
}

bool qs_input_ok(const qs_input *input, qs_error *error)
{
    return qs_pass_on(&input->state->error, error);
}

void qs_input_locate(const qs_input *input, qs_error *error)
{
    if (qs_input_ok(input, error) && error->status != QS_NO_ANSWER) {
        qs_error_add_context(error, "%s:%" PRIu64, input->name, input->line);
    }
}
