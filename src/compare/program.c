#include "compare/campaign.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "solver/program.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_OWN_LABEL = 32, OPENING_SIZE = 8192, SCRIPT_DEPTH = 2 };
static const double seconds_to_answer = 10;

qs_checksum qs_checksum_text(uint64_t sum)
{
    qs_checksum checksum = {""};
    QS_APPEND(checksum.hex, "%012" PRIx64, qs_checksum_add(sum, 0) >> 16);
    return checksum;
}

uint64_t qs_checksum_add_digest(uint64_t sum, const qs_digest *digest)
{
    for (const char *digit = digest->hex; *digit != '\0'; digit++) {
        sum = qs_checksum_add(sum, *digit);
    }
    return sum;
}

/* The start of a file as a string, which is empty if the file cannot be read. Returns whether the
 * file is a script. */
static bool read_opening(const char *path, char opening[OPENING_SIZE])
{
    FILE *file = fopen(path, "rbe");
    opening[file != NULL ? fread(opening, 1, OPENING_SIZE - 1, file) : 0] = '\0';
    if (file != NULL) {
        fclose(file);
    }
    return strncmp(opening, "#!", 2) == 0;
}

/* The start of what the command prints, or an empty string unless it succeeds. */
static void ask(char *const *words, const qs_stop *stop, char answer[OPENING_SIZE])
{
    const qs_stop patience = {.deadline = qs_wall_seconds() + seconds_to_answer, .parent = stop};
    qs_process_end end;
    qs_error unanswered;
    *answer = '\0';
    char *workspace = qs_scratch_make(&unanswered);
    if (workspace != NULL && qs_process_run(words, workspace, &patience, &end, &unanswered) &&
        end.signal == 0 && end.exit_code == 0) {
        read_opening(qs_path_in(workspace, QS_OUTPUT_FILE).text, answer);
    }
    qs_scratch_remove(workspace);
}

/* Adds the shared libraries that a compiled program loads. Those of C and C++ themselves are left
 * out, since they may differ among the machines that share one comparison. */
static uint64_t add_libraries(uint64_t sum, const char *path)
{
    char listing[OPENING_SIZE];
    ask((char *[]){(char[]){"ldd"}, (char *)path, NULL}, NULL, listing);
    for (char *line, *rest = listing; (line = strtok_r(rest, "\n", &rest)) != NULL;) {
        char name[64];
        char library[1024];
        qs_digest digest;
        qs_error unreadable;
        if (sscanf(line, " %63[^.]%*[^=]=> %1023[^\n]", name, library) == 2 &&
            strrchr(library, ' ') != NULL &&
            !qs_list_has("libc,libm,libpthread,libgcc_s,libstdc++", name)) {
            *strrchr(library, ' ') = '\0'; /* Its address follows. */
            sum = qs_digest_file(library, &digest, &unreadable)
                      ? qs_checksum_add_digest(sum, &digest)
                      : sum;
        }
    }
    return sum;
}

static uint64_t add_named_programs(uint64_t sum, char *text, const char *script, int depth);

/* Adds the content of a file, if it is one. A script brings in the programs that it names. */
static uint64_t add_file(uint64_t sum, const char *path, int depth)
{
    qs_digest digest;
    qs_error unreadable;
    if (!qs_digest_file(path, &digest, &unreadable)) {
        return sum;
    }
    char opening[OPENING_SIZE];
    sum = qs_checksum_add_digest(sum, &digest);
    const bool script = read_opening(path, opening);
    if (strncmp(opening, "\177ELF", 4) == 0) {
        return add_libraries(sum, path);
    }
    const bool follow = depth < SCRIPT_DEPTH && (script || depth == 0);
    return follow ? add_named_programs(sum, opening, path, depth + 1) : sum;
}

/* Adds each program that a word of the text names, by its path, in PATH, or beside the script. The
 * real solver may stand anywhere, as in "nice kissat" or "sh -c 'exec kissat $0'". */
static uint64_t add_named_programs(uint64_t sum, char *text, const char *script, int depth)
{
    const char *slash = strrchr(script, '/');
    for (char *word; (word = strtok_r(text, " \t\r\n\"'`;&|()[]{}=,!", &text)) != NULL;) {
        char beside[PATH_MAX] = "";
        QS_APPEND(beside, "%.*s./%s", slash != NULL ? (int)(slash + 1 - script) : 0, script, word);
        qs_error absent;
        char *path = qs_program_find(word, &absent);
        path = path != NULL ? path : qs_program_find(beside, &absent);
        sum = path != NULL ? add_file(sum, path, depth) : sum;
        free(path);
    }
    return sum;
}

/* The index of the word that names the code being run: the first file among the arguments, as in
 * "python3 encoder.py", and otherwise 0. A script that is named by its path is that code itself. */
static size_t main_word(const qs_command_line *line, bool compiled)
{
    const bool may_interpret = compiled || strchr(line->words[0], '/') == NULL;
    for (size_t i = 1; may_interpret && i < line->count; i++) {
        struct stat file;
        if (stat(line->words[i], &file) == 0 && S_ISREG(file.st_mode)) {
            return i;
        }
    }
    return 0;
}

/* The words from `first` on, without folders and without those that hold a mark. */
static void make_label(qs_program *program, const qs_command_line *line, size_t first)
{
    for (size_t i = first; i < line->count; i++) {
        const char *slash = strrchr(line->words[i], '/');
        const char *word = slash != NULL ? slash + 1 : line->words[i];
        if (i > first && strchr(word, '{') != NULL) {
            continue;
        }
        if (i > first && strlen(program->label) + strlen(word) >= LONGEST_OWN_LABEL) {
            return;
        }
        QS_APPEND(program->label, "%s%s", i > first ? " " : "", word);
    }
}

/* The version is the first line if that is one word with a digit, and otherwise the first
 * word there with a digit and a dot. */
static void take_version(qs_program *program, char *answer)
{
    answer[strcspn(answer, "\r\n")] = '\0';
    const bool alone = strchr(answer, ' ') == NULL;
    for (char *word; (word = strtok_r(answer, " \t", &answer)) != NULL;) {
        if (strpbrk(word, "0123456789") != NULL && (alone || strchr(word, '.') != NULL)) {
            QS_APPEND(program->version, "%s", qs_solver_release(word));
            return;
        }
    }
}

static bool describe(qs_program *program, const qs_command_line *line, const char *path, bool asks,
                     const qs_stop *stop, qs_error *error)
{
    char opening[OPENING_SIZE];
    /* A script would take --version for its formula. */
    const bool compiled = !read_opening(path, opening);
    const size_t word = main_word(line, compiled);
    if (*program->label == '\0') {
        make_label(program, line, word);
    }
    /* Any argument but an option may be the real solver, as in "timeout 5 cadical". */
    for (size_t i = 1; i < line->count; i++) {
        asks = asks && strchr("-{0123456789", line->words[i][0]) != NULL;
    }
    if (asks && compiled && word == 0) {
        ask((char *[]){line->words[0], (char[]){"--version"}, NULL}, stop, opening);
        take_version(program, opening);
    }
    qs_digest digest;
    qs_error unreadable;
    if (*program->version == '\0' &&
        qs_digest_file(word > 0 ? line->words[word] : path, &digest, &unreadable)) {
        QS_APPEND(program->version, "sha256:%.8s", digest.hex);
    }
    return qs_stop_check(stop, error);
}

bool qs_program_read(qs_program *program, const char *text, bool solver, const qs_stop *stop,
                     qs_error *error)
{
    *program = (qs_program){.command = text};
    const size_t length = strcspn(text, "=/ \t\n\"'");
    if (length > 0 && text[length] == '=') {
        if (length >= QS_LABEL_SIZE) {
            return qs_fail(error, QS_BAD_INPUT, "a label has at most %d bytes", QS_LABEL_SIZE - 1);
        }
        QS_APPEND(program->label, "%.*s", (int)length, text);
        program->command = text + length + 1;
    }
    qs_command_line line = {0};
    char *path = qs_command_line_split(&line, program->command, error)
                     ? qs_program_find(line.words[0], error)
                     : NULL;
    const bool ok = path != NULL && describe(program, &line, path, solver, stop, error);
    uint64_t sum = 0;
    for (size_t i = 0; ok && solver && i < line.count; i++) {
        char *word = line.words[i];
        /* The word may also be a module, as in "python3 -m solver". */
        char module[PATH_MAX] = "";
        QS_APPEND(module, "%s.py", word);
        sum = add_file(sum, module, 0);
        sum = i > 0 && qs_path_exists(word) ? add_file(sum, word, 0)
                                            : add_named_programs(sum, word, "", 0);
    }
    program->checksum = qs_checksum_text(sum);
    free(path);
    qs_command_line_release(&line);
    return ok;
}

static void add_code(void *sum, const void *bytes, size_t size)
{
    const qs_digest digest = qs_digest_bytes(bytes, size);
    *(uint64_t *)sum = qs_checksum_add_digest(*(uint64_t *)sum, &digest);
}

/* A linked solver's code is in its shared library, or else among ours. Ours counts either way, as
 * a run's time includes making the formula. */
qs_program qs_program_linked(qs_solver_kind kind)
{
    uint64_t sum = 0;
    qs_system_code(qs_solver_name(kind), add_code, &sum);
    qs_program program = {qs_solver_name(kind), .checksum = qs_checksum_text(sum)};
    QS_APPEND(program.version, "%s", qs_solver_version(kind));
    return program;
}

/* Splits the command into words, and fills in the question. */
static bool fill_marks(qs_command_line *line, const qs_program *generator, const qs_row *question,
                       qs_error *error)
{
    const qs_keys keys = qs_keys_with(QS_OF_QUESTION) & qs_keys_with(QS_CHOICE);
    bool ok = qs_command_line_split(line, generator->command, error);
    for (qs_key key = 0; ok && key < QS_KEYS; key++) {
        char mark[32] = "";
        QS_APPEND(mark, "{%s}", qs_fields[key].key);
        if (qs_keys_have(keys, key) && qs_command_line_has(line, mark)) {
            ok = qs_row_has(question, key)
                     ? qs_command_line_fill(line, mark, qs_row_value(question, key).text, error)
                     : qs_fail(error, QS_BAD_INPUT, "%s has no value for the generator's %s",
                               question->of[QS_KEY_PROBLEM].text, mark);
        }
    }
    return ok;
}

bool qs_generator_check(const qs_program *generator, const qs_row *question, qs_error *error)
{
    qs_command_line line = {0};
    const bool ok = fill_marks(&line, generator, question, error);
    qs_command_line_release(&line);
    return ok;
}

static bool run_to_end(const qs_command_line *line, const char *workspace, double time_limit,
                       const qs_stop *stop, qs_error *error)
{
    const qs_stop limit = {.deadline = qs_wall_seconds() + time_limit, .parent = stop};
    qs_process_end end;
    if (!qs_process_run(line->words, workspace, &limit, &end, error)) {
        return error->status == QS_NO_ANSWER && !qs_interrupted() &&
               qs_fail(error, QS_NO_ANSWER,
                       "the generator did not finish within the time limit of %g s", time_limit);
    }
    char quote[QS_QUOTE_SIZE];
    const char *lead = qs_quote_last_line(qs_path_in(workspace, QS_ERRORS_FILE).text, quote)
                           ? "; its last line: "
                           : "";
    if (end.signal != 0) {
        return qs_fail(error, QS_BAD_INPUT, "the generator was killed by signal %d (%s)%s%s",
                       end.signal, strsignal(end.signal), lead, quote);
    }
    return end.exit_code == 0 ||
           qs_fail(error, QS_BAD_INPUT, "the generator exited with code %d%s%s", end.exit_code,
                   lead, quote);
}

bool qs_generator_run(const qs_program *generator, const qs_row *question,
                      const qs_problem *problem, double time_limit, qs_sink *sink,
                      qs_formula_file *file, qs_error *error)
{
    qs_command_line line = {0};
    char *workspace = NULL;
    qs_input *input = NULL;
    bool ok =
        fill_marks(&line, generator, question, error) &&
        (workspace = qs_scratch_make(error)) != NULL &&
        qs_command_line_fill(&line, "{cnf}", qs_path_in(workspace, QS_FORMULA_FILE).text, error) &&
        run_to_end(&line, workspace, time_limit, sink->stop, error);
    const bool writes = strstr(generator->command, "{cnf}") != NULL;
    const qs_path path = qs_path_in(ok ? workspace : "", writes ? QS_FORMULA_FILE : QS_OUTPUT_FILE);
    ok = ok &&
         (qs_path_exists(path.text) ||
          qs_fail(error, QS_BAD_INPUT, "the generator did not write {cnf}")) &&
         (input = qs_input_open_stored(path.text, error)) != NULL;
    if (ok) {
        input->name = "its output";
        ok = qs_formula_file_read(input, &(qs_formula_request){.problem = problem}, sink, file,
                                  error);
        if (!ok && file->map.variables > sink->size.variables) {
            qs_error_add_context(error, "too few variables: %d", sink->size.variables);
        } else if (!ok && error->status == QS_BAD_INPUT) {
            qs_error_add_context(error, "the generator printed no valid DIMACS");
        }
    }
    qs_input_close(input);
    qs_scratch_remove(workspace);
    qs_command_line_release(&line);
    return ok;
}
