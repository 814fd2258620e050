#include "cli/help.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/version.h"
#include "command/options.h"

#include <string.h>

#define PURPOSE "SAT encodings and proofs for N-Queens and non-dominating queens"

enum { WIDTH = 80, OPTION_COLUMN = 26, SUMMARY_COLUMN = 13 };

/* Each with its meaning. */
static const char *const exit_codes[][2] = {
    {"0", "Done."},
    {"10, 20", "Satisfiable, unsatisfiable (solve and decode only)."},
    {"1", "What was checked is wrong: a board, assignment, formula or proof."},
    {"2", "Bad usage, unreadable input, or a failed write."},
    {"3", "No answer: a time limit, an interrupt, or a solver that gave no verdict."}};

cli_phrase cli_option_names(const cmd_option *option, const char *between)
{
    cli_phrase names = {""};
    if (option->letter != 0) {
        QS_APPEND(names.text, "-%c%s", option->letter, option->name != NULL ? between : "");
    }
    if (option->name != NULL) {
        QS_APPEND(names.text, "--%s", option->name);
    }
    return names;
}

/* Such as "-o, --output FILE". */
static cli_phrase option_form(const cmd_option *option)
{
    cli_phrase form = cli_option_names(option, ", ");
    if (option->value != NULL) {
        QS_APPEND(form.text, " %s", option->value);
    }
    return form;
}

/* Its name and parameters, as in "nondom [-k K] --free U". */
static cli_phrase problem_form(const qs_problem_kind *kind)
{
    cli_phrase form = {""};
    QS_APPEND(form.text, "%s", kind->name);
    for (const qs_parameter *p = kind->parameters; p->key != NULL; p++) {
        QS_APPEND(form.text, p->defaults_to_n ? " [%s]" : " %s",
                  option_form(cmd_parameter_option(p, QS_AT_MOST)).text);
    }
    return form;
}

static const char *help_in(const cmd_command *command, const cmd_option *option)
{
    for (const cmd_rewording *own = command->rewordings; own != NULL && own->option != NULL;
         own++) {
        if (own->option == option) {
            return own->help;
        }
    }
    return option->help;
}

/* The option's help in that command, with its choices. */
static cli_phrase option_meaning(const cmd_command *command, const cmd_option *option)
{
    cli_phrase meaning = {""};
    QS_APPEND(meaning.text, "%s", help_in(command, option));
    for (size_t i = 0; option->choice != NULL && option->choice(i) != NULL; i++) {
        QS_APPEND(meaning.text, "%s %s%s", i == 0 ? " Choices:" : ",", option->choice(i),
                  option->choice(i + 1) == NULL ? "." : "");
    }
    return meaning;
}

/* Fills lines from column `indent`, where the cursor already stands. */
static void write_wrapped(qs_output *out, const char *text, int indent)
{
    int column = indent;
    while (*text != '\0') {
        const int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > WIDTH) {
            qs_printf(out, "\n%*s", indent, "");
            column = indent;
        }
        qs_printf(out, "%s%.*s", column > indent ? " " : "", length, text);
        column += (column > indent) + length;
        text += length;
        if (*text == '\n') {
            qs_printf(out, "\n\n%*s", indent, "");
            column = indent;
        }
        text += strspn(text, " \n");
    }
    qs_write_char(out, '\n');
}

static void write_entry(qs_output *out, const char *term, const char *text, int column)
{
    if ((int)strlen(term) + 4 > column) {
        qs_printf(out, "  %s\n%*s", term, column, "");
    } else {
        qs_printf(out, "  %-*s", column - 2, term);
    }
    write_wrapped(out, text, column);
}

void cli_write_overview(qs_output *out)
{
    qs_write_text(out, "queensat: " PURPOSE "\n\n"
                       "Usage: queensat COMMAND [OPTIONS]\n"
                       "       queensat --help | --version | --man-page | --bash-completion\n\n"
                       "Commands:\n");
    for (size_t i = 0; cmd_commands[i] != NULL; i++) {
        write_entry(out, cmd_commands[i]->name, cmd_commands[i]->summary, SUMMARY_COLUMN);
    }
    qs_write_text(out, "\nExit codes:\n");
    for (size_t i = 0; i < QS_LENGTH(exit_codes); i++) {
        write_entry(out, exit_codes[i][0], exit_codes[i][1], SUMMARY_COLUMN);
    }
    qs_write_text(out, "\nExample:\n  queensat prove 8\n\n"
                       "'queensat COMMAND --help' explains a command.\n");
}

void cli_write_help(qs_output *out, const cmd_command *command)
{
    for (const char *const *form = command->usage; *form != NULL; form++) {
        qs_printf(out, "%s queensat %s %s [OPTIONS]\n",
                  form == command->usage ? "Usage:" : "      ", command->name, *form);
    }
    qs_write_char(out, '\n');
    write_wrapped(out, command->description, 0);
    const qs_problem_kind *kind = NULL;
    for (size_t i = 0; (kind = cmd_problem_at(command, i)) != NULL; i++) {
        qs_write_text(out, i == 0 ? "\nProblems:\n" : "");
        write_entry(out, problem_form(kind).text, kind->summary, OPTION_COLUMN);
    }
    qs_write_text(out, "\nOptions:\n");
    for (const cmd_option *const *option = command->options; *option != NULL; option++) {
        write_entry(out, option_form(*option).text, option_meaning(command, *option).text,
                    OPTION_COLUMN);
    }
    qs_write_text(out, "\nExamples:\n");
    for (const char *const *example = command->examples; *example != NULL; example++) {
        qs_printf(out, "  %s\n", *example);
    }
}

/* One line of roff. A newline in the text starts a paragraph. */
static void write_roff(qs_output *out, const char *text)
{
    static const char special[] = "\\-'\n";
    static const char *const escaped[] = {"\\e", "\\-", "\\(aq", "\n.PP\n\\&"};
    qs_write_text(out, "\\&");
    for (; *text != '\0'; text++) {
        const char *found = strchr(special, *text);
        if (found != NULL) {
            qs_write_text(out, escaped[found - special]);
        } else {
            qs_write_char(out, *text);
        }
    }
    qs_write_char(out, '\n');
}

static void write_man_entry(qs_output *out, const char *term, const char *text)
{
    qs_write_text(out, ".TP\n.B\n");
    write_roff(out, term);
    write_roff(out, text);
}

static void write_man_command(qs_output *out, const cmd_command *command)
{
    qs_printf(out, ".SS %s\n", command->name);
    for (const char *const *form = command->usage; *form != NULL; form++) {
        qs_printf(out, ".B queensat %s\n", command->name);
        write_roff(out, *form);
        qs_write_text(out, ".br\n");
    }
    qs_write_text(out, ".PP\n");
    write_roff(out, command->description);
    const qs_problem_kind *kind = NULL;
    for (size_t i = 0; (kind = cmd_problem_at(command, i)) != NULL; i++) {
        write_man_entry(out, problem_form(kind).text, kind->summary);
    }
    for (const cmd_option *const *option = command->options; *option != NULL; option++) {
        write_man_entry(out, option_form(*option).text, option_meaning(command, *option).text);
    }
    qs_write_text(out, ".PP\nExamples:\n.RS\n.EX\n");
    for (const char *const *example = command->examples; *example != NULL; example++) {
        write_roff(out, *example);
    }
    qs_write_text(out, ".EE\n.RE\n");
}

void cli_write_man_page(qs_output *out)
{
    qs_write_text(out, ".TH QUEENSAT 1 \"\" \"queensat " QS_VERSION "\" \"User Commands\"\n"
                       ".nh\n.ad l\n"
                       ".SH NAME\nqueensat \\- " PURPOSE "\n"
                       ".SH SYNOPSIS\n.B queensat\n.I COMMAND\n.RI [ OPTIONS ]\n.br\n"
                       ".B queensat \\-\\-help | \\-\\-version\n"
                       ".SH DESCRIPTION\n");
    write_roff(out, "Squares are (row, column), counted from 1, with row 1 at the top. A file "
                    "named - is standard input or output. Results go to standard output; progress "
                    "and errors go to standard error.");
    qs_write_text(out, ".SH COMMANDS\n");
    for (size_t i = 0; cmd_commands[i] != NULL; i++) {
        write_man_command(out, cmd_commands[i]);
    }
    qs_write_text(out, ".SH EXIT STATUS\n");
    for (size_t i = 0; i < QS_LENGTH(exit_codes); i++) {
        write_man_entry(out, exit_codes[i][0], exit_codes[i][1]);
    }
    qs_write_text(out, ".SH ENVIRONMENT\n");
    write_man_entry(out, "NO_COLOR", "If set and not empty, boards are drawn without colour.");
    write_man_entry(out, "TMPDIR", "Where temporary files go.");
    qs_write_text(out, ".SH SEE ALSO\nThe manual in share/doc/queensat, under the same prefix.\n");
}
