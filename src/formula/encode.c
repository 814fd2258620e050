#include "formula/encode.h"

#include "base/memory.h"
#include "base/path.h"
#include "encodings/comments.h"

#include <string.h>

typedef struct {
    const qs_problem *problem;
    qs_clauses *cubes; /* NULL unless the format has them. */
} source;

/* Completes the problem, unless the format cannot state it. */
static bool prepare(qs_problem *problem, const qs_writer_traits *traits, qs_error *error)
{
    for (qs_setting setting = 0; setting < QS_SETTINGS && traits->cardinalities; setting++) {
        if (qs_setting_names_encoding(setting) && problem->settings.chosen[setting] != NULL) {
            return qs_fail(
                error, QS_BAD_INPUT,
                "--%s does not apply: %s states cardinality constraints without encoding "
                "them",
                qs_setting_name(setting), traits->name);
        }
    }
    if (qs_problem_maximises(problem) && !traits->objective) {
        return qs_fail(error, QS_BAD_INPUT,
                       "%s needs --free with a number, best or best+1, since %s has no "
                       "objective; wcnf, wcnf-old and opb have one",
                       problem->kind->name, traits->name);
    }
    return qs_problem_prepare(problem, traits->cardinalities, traits->cubes, error);
}

bool qs_encode_check(const qs_problem *problem, qs_writer writer, double *clauses, qs_error *error)
{
    qs_problem completed = *problem;
    const bool ok = prepare(&completed, qs_writer_traits_of(writer), error);
    if (ok && clauses != NULL) {
        *clauses = qs_problem_predict(&completed, qs_writer_traits_of(writer)->cardinalities);
    }
    return ok;
}

static void send(void *context, qs_sink *sink)
{
    const source *self = context;
    qs_problem_build_cubes(self->problem, sink, self->cubes);
}

static json_t *summarise(const qs_problem *problem, const qs_write_request *request,
                         const qs_size *size, qs_error *error)
{
    const qs_writer_traits *traits = qs_writer_traits_of(request->writer);
    json_t *object = qs_json_with_problem(json_object(), problem);
    const size_t given = qs_given_count(&problem->restrictions);
    if (given + problem->restrictions.blocked.count > 0) {
        object = qs_json_with_count(object, "given", given);
        object = qs_json_with_count(object, "blocked", problem->restrictions.blocked.count);
    }
    object = qs_json_with_settings(object, &problem->settings);
    object = qs_json_with(object, "format", json_string(traits->name));
    object = qs_json_with_count(object, "variables", (uint64_t)size->variables);
    object = qs_json_with_count(object, "clauses", size->clauses);
    object = qs_json_with_count(object, "literals", size->literals);
    if (traits->cardinalities) {
        object = qs_json_with_count(object, "cardinalities", size->cardinalities);
    }
    if (traits->objective) {
        object = qs_json_with_count(object, "objective_literals", size->rewards);
    }
    if (traits->cubes) {
        object = qs_json_with_count(object, "cubes", request->cubes->count);
    }
    return qs_json_made(qs_json_with(object, "groups", qs_legend_groups_json(request->legend)),
                        error);
}

json_t *qs_encode(const qs_problem *problem, qs_writer writer, qs_output *output,
                  const qs_stop *stop, qs_error *error)
{
    const qs_writer_traits *traits = qs_writer_traits_of(writer);
    const bool text = writer == QS_WRITE_TEXT;
    qs_problem built = *problem;
    if (text) {
        /* Text goes by groups and names, which no shuffle changes. */
        built.settings.shuffle = built.settings.scramble = false;
    }
    qs_problem written = built;
    if (!prepare(&written, traits, error)) {
        return NULL;
    }
    /* The description leaves out the default encodings that the format makes no use of. */
    for (qs_setting setting = 0; setting < QS_SETTINGS; setting++) {
        if (traits->cardinalities && qs_setting_names_encoding(setting)) {
            written.settings.chosen[setting] = NULL;
        }
    }
    qs_legend legend = {.naming = output != NULL && (text || problem->settings.names)};
    qs_clauses cubes = {0};
    qs_square_map map = {0};
    char *comments = qs_problem_describe(&written, !text, error);
    bool ok = comments != NULL && qs_problem_map(&written, &map, error);
    const qs_write_request request = {
        .writer = writer,
        .comments = comments,
        .source = send,
        .context = &(source){&built, traits->cubes ? &cubes : NULL},
        .cubes = &cubes,
        .stop = stop,
        .legend = &legend,
        .shown = map.variables,
        .scramble_seed = written.settings.scramble ? &written.settings.shuffle_seed : NULL};
    qs_size size;
    ok = ok && qs_write_formula(output, &request, &size, error);
    json_t *summary = ok ? summarise(&written, &request, &size, error) : NULL;
    qs_square_map_release(&map);
    qs_legend_release(&legend);
    free(comments);
    qs_clauses_release(&cubes);
    return summary;
}

const char *qs_compression_choice(size_t index)
{
    static const char *const names[] = {"gz", "bz2", "xz", "lzma", "zst"};
    return index < QS_LENGTH(names) ? names[index] : NULL;
}

static void choose_writer(qs_writer asked, const char *name, qs_selection *selection)
{
    qs_writer named = QS_WRITERS;
    /* The last match wins, since .old.wcnf also ends in .wcnf. Text is last, and must be asked for,
     * since DIMACS often goes by .txt. */
    for (qs_writer writer = 0; writer < QS_WRITE_TEXT; writer++) {
        named =
            qs_path_has_extension(name, qs_writer_traits_of(writer)->extension) ? writer : named;
    }
    selection->writer = asked != QS_WRITERS ? asked : named != QS_WRITERS ? named : QS_WRITE_DIMACS;
    /* pmc is DIMACS, and a variant such as .old.wcnf may go by its last extension. */
    const qs_writer_traits *traits = qs_writer_traits_of(selection->writer);
    const bool suits =
        named == QS_WRITERS || (named == QS_WRITE_DIMACS && traits->projection != NULL) ||
        qs_path_has_extension(traits->extension, qs_writer_traits_of(named)->extension);
    selection->promised = suits ? QS_WRITERS : named;
}

/* A folder named as a file would be, such as fam.opb.xz, holds files of that form. */
static bool choose_compression(const char *asked, const char *name, qs_selection *selection,
                               qs_error *error)
{
    const char *ending = qs_path_compression(name);
    selection->compression = *ending != '\0' ? ending + 1 : asked;
    if (asked != NULL && strcmp(asked, selection->compression) != 0) {
        return qs_fail(error, QS_BAD_INPUT, "--compress %s contradicts the name '%.60s'", asked,
                       name);
    }
    return qs_path_check_ending(name, error);
}

static bool choose_form(const qs_encode_request *request, bool several, qs_selection *selection,
                        qs_error *error)
{
    const char *path =
        request->path != NULL && strcmp(request->path, "-") != 0 ? request->path : "";
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] == '/') {
        length--;
    }
    selection->family = several || path[length] == '/' || qs_path_is_folder(path);
    if (several && *path == '\0') {
        return qs_fail(error, QS_BAD_INPUT,
                       "several formulas make a family, which needs -o FOLDER");
    }
    if (selection->family && request->writer == QS_WRITE_TEXT) {
        return qs_fail(error, QS_BAD_INPUT,
                       "--format text shows one formula, and a family is for solvers");
    }
    if (!selection->family && request->compression != NULL) {
        return qs_fail(error, QS_BAD_INPUT,
                       "--compress is for a family; one file goes by its name, as in -o f.cnf.xz");
    }
    char *name = qs_format(error, "%.*s", (int)length, path);
    if (name == NULL) {
        return false;
    }
    choose_writer(request->writer, name, selection);
    const bool ok =
        !selection->family || choose_compression(request->compression, name, selection, error);
    free(name);
    return ok;
}

typedef struct {
    qs_settings shared;
    qs_setting_lists lists;
    qs_selection *selection;
} selecting;

/* Adds a formula for each combination of settings that suits the question. At least one must. */
static bool add_formulas(void *context, qs_problem *question, qs_error *error)
{
    const selecting *self = context;
    qs_selection *chosen = self->selection;
    const size_t before = chosen->count;
    qs_error reason = {0};
    for (size_t i = 0; i < self->lists.combinations; i++) {
        qs_problem formula = *question;
        formula.settings = self->shared;
        if (!qs_choose_combination(&self->lists, i, &formula)) {
            continue;
        }
        if (!qs_encode_check(&formula, chosen->writer, NULL, &reason)) {
            chosen->refusal = chosen->refused++ == 0 ? reason : chosen->refusal;
            continue;
        }
        if (chosen->count == QS_MAX_RANGE_VALUES) {
            return qs_fail(error, QS_BAD_INPUT, "a family has at most %d instances",
                           QS_MAX_RANGE_VALUES);
        }
        if (!QS_RESERVE(chosen->formulas, chosen->capacity, chosen->count + 1, error)) {
            return false;
        }
        chosen->formulas[chosen->count++] = formula;
    }
    if (chosen->count == before) {
        *error = reason;
    }
    return chosen->count > before;
}

bool qs_encode_select(const qs_encode_request *request, qs_selection *selection, qs_error *error)
{
    *selection = (qs_selection){0};
    selecting self = {.shared = request->shared, .selection = selection};
    qs_questions questions = request->questions;
    questions.may_maximise = true;
    questions.prepare = add_formulas;
    questions.context = &self;
    return qs_read_setting_lists(questions.kind, request->lists, &self.lists, error) &&
           choose_form(request, self.lists.listed || qs_questions_range(&questions), selection,
                       error) &&
           qs_questions_expand(&questions, &selection->questions, error);
}

void qs_selection_release(qs_selection *selection)
{
    qs_problem_list_release(&selection->questions);
    free(selection->formulas);
}
