/* Any bytes as a formula. The reader must catch every bad literal before the sink does, and a
 * failure must name the input. */
#include "cnf/reader.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool take_literals(void *context, const int *literals, size_t count, qs_error *error)
{
    (void)error;
    const int variables = ((const qs_sink *)context)->size.variables;
    for (size_t i = 0; i < count; i++) {
        if (literals[i] == 0 || abs(literals[i]) > variables) {
            abort();
        }
    }
    return true;
}

static bool take_bound(void *context, const int *literals, size_t count, size_t bound,
                       qs_error *error)
{
    if (bound < 2 || bound > count) {
        abort();
    }
    return take_literals(context, literals, count, error);
}

static bool take_comment(void *context, const char *text, qs_error *error)
{
    (void)context;
    (void)error;
    if (strpbrk(text, "\r\n") != NULL) {
        abort();
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    qs_error error;
    qs_sink sink = {.backend = {take_literals, take_bound, take_literals}, .context = &sink};
    const qs_formula_listener listener = {
        .comment = take_comment, .skip_cubes = true, .context = &sink};
    qs_input *input = qs_input_memory(data, size, "input", &error);
    if (input == NULL) {
        return 0;
    }
    const bool ok = qs_formula_read(input, &sink, &listener, &error);
    if (qs_sink_failed(&sink) || (!ok && strstr(error.message, "input") == NULL)) {
        abort();
    }
    qs_input_close(input);
    return 0;
}
