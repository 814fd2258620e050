#include "solver/program.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

bool qs_command_line_add(qs_command_line *command, const char *word, qs_error *error)
{
    if (!QS_RESERVE(command->words, command->capacity, command->count + 2, error)) {
        return false;
    }
    command->words[command->count] = qs_format(error, "%s", word);
    if (command->words[command->count] == NULL) {
        return false;
    }
    command->words[++command->count] = NULL;
    return true;
}

/* Outside quotes a backslash escapes anything, within double quotes a few characters, and within
 * single quotes nothing. */
static bool escapes(char quote, char next)
{
    return next != '\0' && (quote == '\0' || (quote == '"' && strchr("\"\\$`\n", next) != NULL));
}

/* Copies the word at the start of `text` without its quoting, and returns what follows it. */
static const char *unquote_word(const char *text, char *word, qs_error *error)
{
    char quote = '\0';
    for (; *text != '\0' && (quote != '\0' || strchr(blanks, *text) == NULL); text++) {
        if (*text == '\\' && escapes(quote, text[1])) {
            text++;
            if (*text != '\n') {
                *word++ = *text;
            }
        } else if (quote == '\0' && (*text == '"' || *text == '\'')) {
            quote = *text;
        } else if (*text == quote) {
            quote = '\0';
        } else {
            *word++ = *text;
        }
    }
    *word = '\0';
    if (quote != '\0') {
        qs_error_set(error, QS_BAD_INPUT, "the command lacks a closing %c", quote);
        return NULL;
    }
    return text;
}

static const char *skip_separators(const char *text)
{
    text += strspn(text, blanks);
    while (strncmp(text, "\\\n", 2) == 0) {
        text += 2 + strspn(text + 2, blanks);
    }
    return text;
}

bool qs_command_line_split(qs_command_line *command, const char *text, qs_error *error)
{
    if (strlen(text) > QS_MAX_COMMAND_BYTES) {
        return qs_fail(error, QS_BAD_INPUT, "the command is longer than the limit of %d bytes",
                       QS_MAX_COMMAND_BYTES);
    }
    char word[QS_MAX_COMMAND_BYTES + 1];
    for (text = skip_separators(text); *text != '\0'; text = skip_separators(text)) {
        /* Passed on as an argument, ">" would become the name of the solver's proof file. */
        const bool is_operator = strspn(text, "|&;<>") == strcspn(text, blanks);
        text = unquote_word(text, word, error);
        if (text == NULL) {
            return false;
        }
        if (is_operator) {
            return qs_fail(error, QS_BAD_INPUT,
                           "the command runs without a shell, so '%s' has no meaning; "
                           "put it in a script",
                           word);
        }
        if (!qs_command_line_add(command, word, error)) {
            return false;
        }
    }
    return command->count > 0 || qs_fail(error, QS_BAD_INPUT, "the command is empty");
}

bool qs_command_line_has(const qs_command_line *command, const char *mark)
{
    for (size_t i = 1; i < command->count; i++) {
        if (strstr(command->words[i], mark) != NULL) {
            return true;
        }
    }
    return false;
}

bool qs_command_line_fill(qs_command_line *command, const char *mark, const char *text,
                          qs_error *error)
{
    assert(*mark != '\0');
    for (size_t i = 1; i < command->count; i++) {
        const char *found = strstr(command->words[i], mark);
        while (found != NULL) {
            const size_t before = (size_t)(found - command->words[i]);
            char *filled = qs_format(error, "%.*s%s%s", (int)before, command->words[i], text,
                                     found + strlen(mark));
            if (filled == NULL) {
                return false;
            }
            free(command->words[i]);
            command->words[i] = filled;
            found = strstr(filled + before + strlen(text), mark);
        }
    }
    return true;
}

void qs_command_line_release(qs_command_line *command)
{
    for (size_t i = 0; i < command->count; i++) {
        free(command->words[i]);
    }
    free((void *)command->words);
    *command = (qs_command_line){0};
}
