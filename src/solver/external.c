#include "solver/external.h"

#include "base/text.h"
#include "cnf/writer.h"
#include "solver/backend.h"

#include <stdlib.h>
#include <string.h>

bool qs_external_check(const char *command, bool *proves, qs_error *error)
{
    qs_command_line line = {0};
    char *program =
        qs_command_line_split(&line, command, error) ? qs_program_find(line.words[0], error) : NULL;
    const bool needed = *proves;
    *proves = qs_command_line_has(&line, "{proof}");
    const bool ok = program != NULL &&
                    (*proves || !needed ||
                     qs_fail(error, QS_BAD_INPUT,
                             "for an external solver's proof, its command must have {proof}"));
    free(program);
    qs_command_line_release(&line);
    return ok;
}

/* Puts the file's path in the place of its mark. A needed file without a mark comes last. */
static bool name_file(qs_command_line *line, const char *mark, qs_path file, bool needed,
                      qs_error *error)
{
    return !needed || qs_command_line_has(line, mark)
               ? qs_command_line_fill(line, mark, file.text, error)
               : qs_command_line_add(line, file.text, error);
}

/* Splits the command into `line`, which the caller releases, names the files and runs it. */
static bool run(const char *command, bool needs_proof, const char *workspace, const qs_stop *stop,
                qs_command_line *line, qs_process_end *end, qs_error *error)
{
    return qs_command_line_split(line, command, error) &&
           name_file(line, "{cnf}", qs_path_in(workspace, QS_FORMULA_FILE), true, error) &&
           name_file(line, "{result}", qs_path_in(workspace, QS_RESULT_FILE), false, error) &&
           name_file(line, "{proof}", qs_path_in(workspace, QS_PROOF_FILE), needs_proof, error) &&
           qs_process_run(line->words, workspace, stop, end, error);
}

/* Solvers explain a failure on either stream, so the message ends with their last words. */
static bool fail_unanswered(const char *name, const char *workspace, const qs_process_end *end,
                            qs_error *error)
{
    char quote[QS_QUOTE_SIZE];
    const bool spoke = qs_quote_last_line(qs_path_in(workspace, QS_ERRORS_FILE).text, quote) ||
                       qs_quote_last_line(qs_path_in(workspace, QS_OUTPUT_FILE).text, quote);
    const char *lead = spoke ? "; its last line: " : "";
    if (end->signal != 0) {
        return qs_fail(error, QS_NO_ANSWER, "%s was killed by signal %d (%s)%s%s", name,
                       end->signal, strsignal(end->signal), lead, quote);
    }
    return qs_fail(error, QS_NO_ANSWER, "%s gave no verdict and exited with code %d%s%s", name,
                   end->exit_code, lead, quote);
}

static bool load_answer(const char *path, qs_answer *answer, qs_error *error)
{
    qs_input *input = qs_input_open(path, error);
    const bool ok = input != NULL && qs_answer_read(input, answer, error);
    qs_input_close(input);
    return ok;
}

/* A result file has the last word, but the statistics are on standard output. */
static bool read_answer(const char *workspace, qs_answer *answer, qs_error *error)
{
    const qs_path result = qs_path_in(workspace, QS_RESULT_FILE);
    qs_answer filed = {0};
    const bool ok = load_answer(qs_path_in(workspace, QS_OUTPUT_FILE).text, answer, error) &&
                    (!qs_path_exists(result.text) || load_answer(result.text, &filed, error));
    if (filed.verdict != QS_UNKNOWN) {
        filed.conflicts = answer->conflicts;
        qs_answer_release(answer);
        *answer = filed;
    }
    return ok;
}

static bool interpret(const char *name, const char *workspace, const qs_process_end *end,
                      qs_answer *answer, qs_error *error)
{
    if (end->signal == 0 && !read_answer(workspace, answer, error)) {
        return qs_fail_within(error, "%s", name);
    }
    if (answer->verdict == QS_UNKNOWN) {
        return fail_unanswered(name, workspace, end, error);
    }
    /* An assignment speaks for itself, but a refutation may rest on the solver's word alone. */
    if (answer->verdict == QS_UNSATISFIABLE && end->exit_code != 0 &&
        end->exit_code != QS_IPASIR_UNSATISFIABLE) {
        return qs_fail(error, QS_NO_ANSWER, "%s said unsatisfiable, but exited with code %d", name,
                       end->exit_code);
    }
    if (answer->verdict == QS_SATISFIABLE && answer->values == NULL) {
        return qs_fail(error, QS_BAD_INPUT,
                       "%s said satisfiable, but printed no model; if it writes one to a file, as "
                       "minisat does, add '{cnf} {result}' to the command",
                       name);
    }
    return true;
}

bool qs_external_solve(const char *command, const char *workspace, const qs_stop *stop,
                       qs_answer *answer, qs_process_end *end, qs_error *error)
{
    *answer = (qs_answer){.conflicts = -1};
    *end = (qs_process_end){0};
    qs_command_line line = {0};
    const bool ok = run(command, false, workspace, stop, &line, end, error) &&
                    interpret(line.words[0], workspace, end, answer, error);
    qs_command_line_release(&line);
    return ok;
}

typedef struct {
    bool accepted;
    char objection[QS_QUOTE_SIZE]; /* A verdict that is no acceptance. */
    char last_line[QS_QUOTE_SIZE];
} printout;

/* lrat-check gives its verdict as a comment. A solver's "s UNSATISFIABLE" says nothing about the
 * proof, but does not contradict it either. */
static bool read_printout(const char *path, printout *said, qs_error *error)
{
    qs_input *input = qs_input_open(path, error);
    for (char line[QS_QUOTE_SIZE]; input != NULL && qs_quote_line(input, line);) {
        if (strcmp(line, "s VERIFIED") == 0 || strcmp(line, "s VERIFIED UNSAT") == 0 ||
            strcmp(line, "c VERIFIED") == 0) {
            said->accepted = true;
        } else if (strstr(line, "NOT VERIFIED") != NULL ||
                   (line[0] == 's' && qs_is_blank(line[1]) &&
                    strcmp(line, "s UNSATISFIABLE") != 0)) {
            memcpy(said->objection, line, strlen(line) + 1);
        }
        memcpy(said->last_line, line, strlen(line) + 1);
    }
    const bool ok = input != NULL && qs_input_ok(input, error);
    qs_input_close(input);
    return ok;
}

static bool read_verdict(const char *name, const char *workspace, const qs_process_end *end,
                         qs_error *error)
{
    if (end->signal != 0) {
        return qs_fail(error, QS_INVALID, "the checker %s was killed by signal %d (%s)", name,
                       end->signal, strsignal(end->signal));
    }
    printout said = {0};
    if (!read_printout(qs_path_in(workspace, QS_OUTPUT_FILE).text, &said, error) ||
        !read_printout(qs_path_in(workspace, QS_ERRORS_FILE).text, &said, error)) {
        return false;
    }
    if (!said.accepted) {
        return qs_fail(
            error, QS_INVALID, "the checker %s did not print 's VERIFIED'; %s%s", name,
            said.last_line[0] == '\0' ? "it printed nothing" : "its last line: ", said.last_line);
    }
    return said.objection[0] == '\0' ||
           qs_fail(error, QS_INVALID, "the checker %s accepted the proof, but also printed '%s'",
                   name, said.objection);
}

/* The checker gets copies of its own, so it can change nothing that is kept. */
bool qs_outside_check(const char *command, const qs_clauses *formula, const char *proof,
                      size_t size, const qs_stop *stop, double *seconds, qs_error *error)
{
    char *workspace = qs_scratch_make(error);
    qs_command_line line = {0};
    qs_process_end end = {0};
    const bool ok =
        workspace != NULL &&
        qs_save_clauses(qs_path_in(workspace, QS_FORMULA_FILE).text, formula, NULL, error) &&
        qs_save_bytes(proof, size, error, "%s/" QS_PROOF_FILE, workspace) &&
        run(command, true, workspace, stop, &line, &end, error) &&
        read_verdict(line.words[0], workspace, &end, error);
    if (seconds != NULL) {
        *seconds += end.seconds;
    }
    qs_command_line_release(&line);
    qs_scratch_remove(workspace);
    return ok;
}
