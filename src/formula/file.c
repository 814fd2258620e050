#include "formula/file.h"

#include "base/memory.h"
#include "base/text.h"
#include "cnf/reader.h"
#include "encodings/comments.h"

#include <inttypes.h>
#include <string.h>

/* The comments with our tag. They can be read only once the problem and the variables are known. */
typedef struct {
    const qs_input *input;
    qs_output *text;
    uint64_t line; /* Of the end of the text. */
    bool ours;     /* They describe a problem, as those of `encode` do. */
} comments;

/* What follows the word and its blanks, or NULL unless the text starts with both. */
static const char *after_word(const char *text, const char *word)
{
    const size_t length = strcspn(word, " "); /* QS_COMMENT_TAG ends with a blank. */
    const bool found = strncmp(text, word, length) == 0 && qs_is_blank(text[length]);
    return found ? text + length + strspn(text + length, " \t") : NULL;
}

static bool keep_comment(void *context, const char *text, qs_error *error)
{
    comments *kept = context;
    const char *rest = after_word(text, QS_COMMENT_TAG);
    if (rest == NULL) {
        return true;
    }
    kept->ours |= after_word(rest, "version") != NULL || after_word(rest, "problem") != NULL;
    /* Blank lines keep a map's lines at their numbers in the file, for messages. */
    for (; kept->line < kept->input->line; kept->line++) {
        qs_write_char(kept->text, '\n');
    }
    qs_printf(kept->text, QS_COMMENT_TAG "%s\n", rest);
    kept->line++;
    return qs_output_ok(kept->text, error);
}

/* Overwrites `stated` with what the comments describe, which has no kind if they are not ours. */
static bool find_problem(const comments *kept, const qs_formula_request *request,
                         qs_problem *stated, qs_problem *problem, qs_error *error)
{
    const char *text = qs_output_bytes(kept->text, &(size_t){0});
    if (!qs_output_ok(kept->text, error) ||
        (kept->ours && !qs_problem_parse(text, kept->input->name, stated, error))) {
        return false;
    }
    if (!kept->ours && request->problem == NULL) {
        return qs_fail(error, QS_BAD_INPUT,
                       "%s: no comment says what was encoded; for a formula that is not from "
                       "'queensat encode', name the problem, as in --as 'queens 8'",
                       kept->input->name);
    }
    const bool ok =
        qs_problem_copy(problem, request->problem != NULL ? request->problem : stated, error);
    problem->or_better |= request->or_better;
    return ok && qs_problem_check(problem, error);
}

/* A formula for a constraint that always holds may declare none of its inputs. */
static int room_for_inputs(const qs_problem *problem, const qs_sink *sink)
{
    const int variables = sink->size.variables;
    return problem->kind->on_board || variables > problem->n ? variables : problem->n;
}

static bool read_map(const comments *kept, const char *path, const qs_sink *sink,
                     qs_formula_file *file, qs_error *error)
{
    size_t size = 0;
    const char *text = qs_output_bytes(kept->text, &size);
    qs_input *lines = path != NULL ? qs_input_open(path, error)
                                   : qs_input_memory(text, size, kept->input->name, error);
    const bool ok = lines != NULL &&
                    qs_map_lines_read(lines, &file->problem, room_for_inputs(&file->problem, sink),
                                      &file->map, error);
    qs_input_close(lines);
    return ok &&
           (path == NULL || file->map.spans != NULL ||
            qs_fail(error, QS_BAD_INPUT, "%s: the map has no line such as 'queen 1 1 7'", path));
}

static bool derive_map(const char *name, const qs_problem *stated, qs_sink *sink,
                       qs_formula_file *file, qs_error *error)
{
    const qs_problem *problem = &file->problem;
    file->map = qs_square_map_direct(qs_problem_inputs(problem));
    file->map_assumed = stated->kind == NULL;
    if (stated->kind != NULL && qs_problem_inputs(stated) == file->map.inputs &&
        !qs_problem_map(stated, &file->map, error)) {
        return false;
    }
    const int variables = room_for_inputs(problem, sink);
    if (variables < file->map.variables) {
        qs_error_set(error, QS_BAD_INPUT, "%s has %d variables, but %s %d has %d of its own", name,
                     sink->size.variables, problem->kind->name, problem->n, file->map.variables);
        qs_formula_file_explain(file, NULL, error);
        return false;
    }
    return !stated->settings.scramble ||
           qs_square_map_scramble(&file->map, stated->settings.shuffle_seed, variables, sink->stop,
                                  error);
}

bool qs_formula_file_read(qs_input *input, const qs_formula_request *request, qs_sink *sink,
                          qs_formula_file *file, qs_error *error)
{
    *file = (qs_formula_file){0};
    qs_problem stated = {0};
    comments kept = {.input = input, .text = qs_output_memory(error), .line = 1};
    const qs_formula_listener listener = {.comment = keep_comment,
                                          .skip_cubes = request->skip_cubes,
                                          .context = &kept,
                                          .miscount = &file->remark};
    bool ok = kept.text != NULL && qs_formula_read(input, sink, &listener, error);
    if (ok && file->remark.status != QS_OK) {
        ok = !kept.ours || qs_fail(error, file->remark.status, "%s", file->remark.message);
        QS_APPEND(file->remark.message, "; recounted as %d variables and %" PRIu64 " clauses",
                  sink->size.variables, sink->size.clauses + sink->size.cardinalities);
    }
    ok = ok && find_problem(&kept, request, &stated, &file->problem, error) &&
         read_map(&kept, request->map_path, sink, file, error) &&
         (file->map.spans != NULL || derive_map(input->name, &stated, sink, file, error));
    if (ok) {
        qs_sink_reach(sink, file->map.variables);
    }
    qs_output_discard(kept.text);
    qs_problem_release(&stated);
    return ok;
}

void qs_formula_file_explain(const qs_formula_file *file, const qs_board *rejected,
                             qs_error *verdict)
{
    const qs_problem_kind *kind = file->problem.kind;
    const char *lead = verdict->message[0] != '\0' ? "; " : "";
    qs_problem bounded = file->problem;
    bounded.or_better = true;
    if (kind->better != 0 && rejected != NULL && rejected->n == bounded.n &&
        qs_problem_validate(&bounded, rejected, &(int64_t){0}, &(qs_error){0})) {
        QS_APPEND(verdict->message,
                  "%sK was read as exactly %d; if the formula means at %s %d, add --or-better",
                  lead, bounded.k, kind->better > 0 ? "least" : "most", bounded.k);
    } else if (file->map_assumed) {
        QS_APPEND(verdict->message,
                  "%s%s; if the formula numbers them otherwise, give a map "
                  "(--map, or 'c queensat' comments)",
                  lead,
                  !kind->on_board ? "the inputs were taken to be the first N variables"
                  : kind->armies  ? "the squares were taken to be the first variables, row by row, "
                                    "white and then black"
                                  : "the squares were taken to be the first variables, row by row");
    }
}

void qs_formula_file_release(qs_formula_file *file)
{
    qs_problem_release(&file->problem);
    qs_square_map_release(&file->map);
}
