#include "cli/help.h"
#include "command/options.h"

#include <string.h>

/* What may follow an option: its choices, a file, or nothing that can be guessed. */
static void write_value_case(qs_output *out, const cmd_option *option)
{
    qs_printf(out, "        %s) words='", cli_option_names(option, "|").text);
    for (size_t i = 0; option->choice != NULL && option->choice(i) != NULL; i++) {
        qs_printf(out, "%s ", option->choice(i));
    }
    const bool path = strstr(option->value, "FILE") != NULL || strstr(option->value, "DIR") != NULL;
    qs_printf(out, "'%s ;;\n", path ? " files=1" : "");
}

/* The problems' names, and the lower-case words that open the usage lines. */
static void write_keywords(qs_output *out, const cmd_command *command)
{
    for (size_t i = 0; cmd_problem_at(command, i) != NULL; i++) {
        qs_printf(out, "%s ", cmd_problem_at(command, i)->name);
    }
    for (const char *const *form = command->usage; *form != NULL; form++) {
        qs_printf(out, "%.*s ", (int)strspn(*form, "abcdefghijklmnopqrstuvwxyz"), *form);
    }
}

static void write_command_case(qs_output *out, const cmd_command *command)
{
    qs_printf(out, "    %s)\n        case $previous in\n", command->name);
    for (const cmd_option *const *option = command->options; *option != NULL; option++) {
        if ((*option)->value != NULL) {
            write_value_case(out, *option);
        }
    }
    qs_write_text(out, "        *) if [[ $word == -* ]]; then words='");
    for (const cmd_option *const *option = command->options; *option != NULL; option++) {
        qs_printf(out, "%s ", cli_option_names(*option, " ").text);
    }
    qs_write_text(out, "'; else files=1; ((COMP_CWORD == 2)) && words='");
    write_keywords(out, command);
    qs_write_text(out, "'; fi ;;\n        esac ;;\n");
}

void cli_write_completion(qs_output *out)
{
    qs_write_text(out, "# Bash completion, written by 'queensat --bash-completion'.\n"
                       "_queensat() {\n"
                       "    local word=${COMP_WORDS[COMP_CWORD]} words='' files=''\n"
                       "    local previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
                       "    if ((COMP_CWORD == 1)); then words='--help --version");
    for (size_t i = 0; cmd_commands[i] != NULL; i++) {
        qs_printf(out, " %s", cmd_commands[i]->name);
    }
    qs_write_text(out, "'\n    else case ${COMP_WORDS[1]} in\n");
    for (size_t i = 0; cmd_commands[i] != NULL; i++) {
        write_command_case(out, cmd_commands[i]);
    }
    qs_write_text(out, "    esac; fi\n"
                       "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                       "    if [[ -n $files ]]; then compopt -o default 2>/dev/null; fi\n"
                       "}\n"
                       "complete -F _queensat queensat\n");
}
