/* Running another program: its command, the files that pass to and from it, and its process. */
#pragma once

#include "base/input.h"
#include "base/path.h"
#include "base/stop.h"

#include <stddef.h>
#include <stdint.h>

enum { QS_MAX_COMMAND_BYTES = 65536 };

/* A command, split into words by the shell's quoting rules. Nothing is expanded, and no shell runs.
 * Start zeroed. Once it has a word, NULL follows the last, as execv wants. */
typedef struct {
    char **words;
    size_t count;
    size_t capacity;
} qs_command_line;

/* Adds the words of `text`, which must have at least one. The caller releases the command line
 * whatever the result. */
bool qs_command_line_split(qs_command_line *command, const char *text, qs_error *error);

/* Adds a copy of one word. */
bool qs_command_line_add(qs_command_line *command, const char *word, qs_error *error);

/* Whether the mark, such as "{proof}", occurs in an argument. */
bool qs_command_line_has(const qs_command_line *command, const char *mark);

/* Replaces the mark wherever it occurs in an argument. */
bool qs_command_line_fill(qs_command_line *command, const char *mark, const char *text,
                          qs_error *error);

void qs_command_line_release(qs_command_line *command);

/* A workspace is a scratch folder for the files that pass between us and another program. Some
 * solvers tell a formula's format from its extension. */
#define QS_FORMULA_FILE "formula.cnf"
#define QS_RESULT_FILE "result"
#define QS_PROOF_FILE "proof"
#define QS_OUTPUT_FILE "output"
#define QS_ERRORS_FILE "errors"

enum { QS_QUOTE_SIZE = 200 };

/* Takes the next line that is not blank, and keeps its start. False at the end of the input. */
bool qs_quote_line(qs_input *input, char quote[QS_QUOTE_SIZE]);

/* For a message about a program that failed: the start of the last line that it wrote to the file,
 * comments aside. False if there is none. */
bool qs_quote_last_line(const char *path, char quote[QS_QUOTE_SIZE]);

/* A program that prints more is ended, before it fills the disk. */
enum { QS_MAX_PRINTED_BYTES = 1 << 30 };

typedef struct {
    int exit_code; /* If `signal` is 0. */
    int signal;
    double seconds; /* Of CPU, with the children that it waited for. */
    uint64_t peak_bytes;
} qs_process_end;

/* The path of a program, looked up in PATH unless the name has a slash. Release it with free(). */
char *qs_program_find(const char *name, qs_error *error);

/* Runs the words, which end with NULL, with no input and with standard output and standard error
 * in new files of the workspace. Succeeds however the program ends by itself. If the stop ends it,
 * fails with QS_NO_ANSWER and still fills in `end`. None of its processes is left behind. */
bool qs_process_run(char *const *words, const char *workspace, const qs_stop *stop,
                    qs_process_end *end, qs_error *error);
