#include "command/call.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* The option's place in the command's list, which holds NULL there if it has none. A name of one
 * letter is the short form. Unlike getopt_long this takes no prefix of a name, since a script that
 * used one would break as soon as a new option shared it. */
static size_t place_of(const cmd_command *command, const char *name, size_t length)
{
    size_t place = 0;
    for (const cmd_option *option; (option = command->options[place]) != NULL; place++) {
        if (length == 1 ? option->letter == *name
                        : option->name != NULL && strlen(option->name) == length &&
                              strncmp(option->name, name, length) == 0) {
            break;
        }
    }
    return place;
}

/* `value` is NULL if there is none. */
static bool add_setting(cmd_call *call, const char *name, size_t length, const char *value,
                        qs_error *error)
{
    const char *command = call->command->name;
    const size_t place = place_of(call->command, name, length);
    const cmd_option *option = call->command->options[place];
    char word[64] = "";
    QS_APPEND(word, "%s%.*s", length == 1 ? "-" : "--", (int)length, name);
    if (option == NULL) {
        return qs_fail(error, QS_BAD_INPUT, "%s has no option %s; see 'queensat %s --help'",
                       command, word, command);
    }
    if (option->value != NULL && value == NULL) {
        return qs_fail(error, QS_BAD_INPUT, "%s needs a value: %s %s", word, word, option->value);
    }
    if (option->value == NULL && value != NULL) {
        return qs_fail(error, QS_BAD_INPUT, "%s takes no value", word);
    }
    value = value != NULL ? value : "";
    const char *earlier = option->repeats ? NULL : cmd_text(call, option);
    if (earlier != NULL) {
        return strcmp(earlier, value) == 0 ||
               qs_fail(error, QS_BAD_INPUT, "%s is given twice, as '%.60s' and as '%.60s'", word,
                       earlier, value);
    }
    cmd_values *values = &call->values[place];
    if (!QS_RESERVE(values->at, values->capacity, values->count + 1, error)) {
        return false;
    }
    values->at[values->count++] = value;
    return true;
}

static void add_operand(cmd_call *call, const char *word)
{
    if (call->operand_count <= CMD_MAX_OPERANDS) {
        call->operands[call->operand_count++] = word;
    }
}

static bool check_operands(const cmd_call *call, qs_error *error)
{
    const cmd_command *command = call->command;
    bool enough = false;
    size_t most = 0;
    for (const char *const *form = command->usage; *form != NULL; form++) {
        size_t words = 0;
        size_t needed = 0;
        for (const char *at = *form; *at != '\0' && *at != '-'; at += strspn(at, " ")) {
            words++;
            needed += *at != '[';
            at += strcspn(at, " ");
        }
        enough |= call->operand_count >= needed;
        most = words > most ? words : most;
    }
    if (call->operand_count > most) {
        return qs_fail(error, QS_BAD_INPUT,
                       "'%.60s' is one word too many; see 'queensat %s --help'",
                       call->operands[most], command->name);
    }
    return enough || qs_fail(error, QS_BAD_INPUT, "usage: queensat %s %s; see 'queensat %s --help'",
                             command->name, command->usage[0], command->name);
}

static bool check_call(const cmd_call *call, qs_error *error)
{
    bool ok = check_operands(call, error);
    for (const cmd_option *const *option = call->command->options; ok && *option != NULL;
         option++) {
        if ((*option)->choice != NULL && !(*option)->lists && cmd_has(call, *option)) {
            ok = cmd_choice_named(*option, cmd_text(call, *option), &(size_t){0}, error);
        }
    }
    return ok;
}

/* The words of a command line that are still to be read, then NULL. */
typedef const char *const *word_list;

static bool takes_value(const cmd_call *call, const char *name, size_t length)
{
    const cmd_option *option = call->command->options[place_of(call->command, name, length)];
    return option != NULL && option->value != NULL;
}

static const char *next_word(word_list *words)
{
    return **words != NULL ? *(*words)++ : NULL;
}

/* --NAME, --NAME=VALUE or --NAME VALUE. */
static bool parse_long(cmd_call *call, const char *name, word_list *words, qs_error *error)
{
    const size_t length = strcspn(name, "=");
    if (name[length] == '=') {
        return add_setting(call, name, length, name + length + 1, error);
    }
    return add_setting(call, name, length,
                       takes_value(call, name, length) ? next_word(words) : NULL, error);
}

/* Flags may share a word, as in -qh. The last letter may take a value: -k5 or -k 5. */
static bool parse_short(cmd_call *call, const char *letters, word_list *words, qs_error *error)
{
    if (qs_is_digit(*letters)) {
        return qs_fail(error, QS_BAD_INPUT, "%s takes no negative number such as -%s",
                       call->command->name, letters);
    }
    for (; *letters != '\0'; letters++) {
        if (takes_value(call, letters, 1)) {
            return add_setting(call, letters, 1,
                               letters[1] != '\0' ? letters + 1 : next_word(words), error);
        }
        if (!add_setting(call, letters, 1, NULL, error)) {
            return false;
        }
    }
    return true;
}

bool cmd_parse(cmd_call *call, word_list words, qs_error *error)
{
    bool ok = true;
    bool only_operands = false;
    for (const char *word; ok && (word = next_word(&words)) != NULL;) {
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            add_operand(call, word);
        } else if (word[1] != '-') {
            ok = parse_short(call, word + 1, &words, error);
        } else if (word[2] != '\0') {
            ok = parse_long(call, word + 2, &words, error);
        } else {
            only_operands = true;
        }
    }
    return ok && (cmd_has(call, &cmd_opt_help) || check_call(call, error));
}

bool cmd_parse_lists(cmd_call *call, const char *const *operands, const char *const *options,
                     qs_error *error)
{
    for (; operands != NULL && *operands != NULL; operands++) {
        add_operand(call, *operands);
    }
    bool ok = true;
    for (; ok && options != NULL && *options != NULL; options++) {
        ok = parse_long(call, *options, &(word_list){QS_LIST(NULL)}, error);
    }
    return ok && check_call(call, error);
}
