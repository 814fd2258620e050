#include "command/call.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[32];
} spelling;

static spelling spell(const cmd_option *option)
{
    spelling name = {""};
    if (option->name != NULL) {
        QS_APPEND(name.text, "--%s", option->name);
    } else {
        QS_APPEND(name.text, "-%c", option->letter);
    }
    return name;
}

void cmd_call_release(cmd_call *call)
{
    for (size_t i = 0; i < CMD_MAX_OPTIONS; i++) {
        free((void *)call->values[i].at);
    }
}

/* An option that the command lacks gets the place after the last, which has no values. */
const char **cmd_texts(const cmd_call *call, const cmd_option *option, size_t *count)
{
    size_t place = 0;
    while (call->command->options[place] != NULL && call->command->options[place] != option) {
        place++;
    }
    assert(place < CMD_MAX_OPTIONS);
    *count = call->values[place].count;
    return call->values[place].at;
}

const char *cmd_text(const cmd_call *call, const cmd_option *option)
{
    size_t count = 0;
    const char **texts = cmd_texts(call, option, &count);
    return count > 0 ? texts[0] : NULL;
}

bool cmd_int64(const cmd_call *call, const cmd_option *option, int64_t least, int64_t most,
               int64_t *value, qs_error *error)
{
    const char *text = cmd_text(call, option);
    return text == NULL || qs_parse_integer(text, spell(option).text, least, most, value, error);
}

bool cmd_int(const cmd_call *call, const cmd_option *option, int least, int most, int *value,
             qs_error *error)
{
    int64_t wide = *value;
    const bool ok = cmd_int64(call, option, least, most, &wide, error);
    *value = (int)wide;
    return ok;
}

bool cmd_choice_named(const cmd_option *option, const char *name, size_t *index, qs_error *error)
{
    char valid[sizeof error->message] = "";
    for (size_t i = 0; option->choice(i) != NULL; i++) {
        if (strcmp(option->choice(i), name) == 0) {
            *index = i;
            return true;
        }
        QS_APPEND(valid, "%s%s", i > 0 ? ", " : "", option->choice(i));
    }
    return qs_fail(error, QS_BAD_INPUT, "unknown %s '%.60s'; choose from %s", spell(option).text,
                   name, valid);
}

size_t cmd_choice(const cmd_call *call, const cmd_option *option, size_t otherwise)
{
    size_t index = otherwise;
    if (cmd_has(call, option)) {
        cmd_choice_named(option, cmd_text(call, option), &index, &(qs_error){0});
    }
    return index;
}

bool cmd_read_n(const cmd_call *call, int most, int *n, qs_error *error)
{
    int64_t wide = 0;
    const bool ok =
        qs_parse_integer(call->operands[call->operand_count - 1], "N", 1, most, &wide, error);
    *n = (int)wide;
    return ok;
}

bool cmd_refuse(const cmd_call *call, const cmd_option *option, const char *reason, qs_error *error)
{
    return !cmd_has(call, option) ||
           qs_fail(error, QS_BAD_INPUT, "%s %s", spell(option).text, reason);
}

/* Words such as "8" or "queens" are operands too, so only a command that reads files counts. */
static bool reads_operands(const cmd_command *command)
{
    for (const char *const *form = command->usage; *form != NULL; form++) {
        if (strstr(*form, "FILE") != NULL || strstr(*form, "FORMULA") != NULL) {
            return true;
        }
    }
    return false;
}

static bool spares_inputs(const cmd_call *call, const char *path, qs_error *error)
{
    for (size_t i = 0; i < call->operand_count && reads_operands(call->command); i++) {
        if (!qs_path_spares(path, call->operands[i], error)) {
            return false;
        }
    }
    for (const cmd_option *const *option = call->command->options; *option != NULL; option++) {
        const char *kind = (*option)->value;
        const char *value = cmd_text(call, *option);
        if (value != path && kind != NULL && strncmp(kind, "FILE", 4) == 0 &&
            !qs_path_spares(path, value, error)) {
            return false;
        }
    }
    return true;
}

qs_output *cmd_output_open(cmd_call *call, const char *path, qs_error *error)
{
    if (path == NULL || strcmp(path, "-") == 0) {
        return call->out;
    }
    return spares_inputs(call, path, error) ? qs_output_open(path, error) : NULL;
}

bool cmd_output_finish(cmd_call *call, qs_output *output, bool keep, qs_error *error)
{
    if (output == call->out) {
        return keep && qs_output_flush(output, error);
    }
    return qs_output_finish(output, keep, error);
}
