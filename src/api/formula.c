/* The public formula: building it, adding to it, reading it, writing it and solving it. */
#include "api/call.h"
#include "base/memory.h"
#include "base/path.h"
#include "cnf/writer.h"
#include "command/options.h"
#include "encodings/comments.h"
#include "encodings/models/parts.h"
#include "formula/decode.h"

#include <queensat/formula.h>
#include <stdio.h>
#include <string.h>

struct qs_formula {
    qs_problem problem; /* For an encoding of the user's own it has a size, and no kind. */
    qs_square_map map;
    qs_clauses clauses; /* Its `variables` are all that have been handed out. */
    qs_size built;      /* Before any addition. */
    qs_legend legend;   /* Of that part. It has no names until one is asked for. */
    qs_formula_group groups[QS_MAX_GROUPS + 1];
    char own_name[32];

    qs_solver *solver; /* NULL before the first solve, and after it has lost a clause. */
    qs_solver_kind kind;
    qs_stop stop;
    size_t sent;            /* How much of clauses.literals the solver has. */
    int assigned_variables; /* 0 unless the latest solve found an assignment. */
    int *failed;
    size_t failed_count;
};

/* One addition, which either enters the formula whole or not at all. */
typedef struct {
    qs_sink sink;
    qs_clauses before; /* For its counts alone. */
} addition;

static addition begin(qs_clauses *clauses)
{
    addition added = {qs_clauses_sink(clauses), *clauses};
    added.sink.size.variables = clauses->variables;
    return added;
}

static bool finish(qs_formula *formula, const addition *added, qs_error *error)
{
    qs_clauses *clauses = &formula->clauses;
    const bool renames =
        formula->problem.settings.scramble && added->sink.size.variables > formula->built.variables;
    if (qs_sink_ok(&added->sink, error) &&
        (!renames ||
         qs_fail(error, QS_BAD_INPUT, "a scrambled formula takes no further variables"))) {
        clauses->variables = added->sink.size.variables;
        return true;
    }
    clauses->length = added->before.length;
    clauses->count = added->before.count;
    clauses->variables = added->before.variables;
    return false;
}

/* Sends what the formula began with. */
static void send_start(const qs_formula *formula, qs_sink *sink)
{
    if (formula->problem.kind != NULL) {
        qs_problem_build(&formula->problem, sink);
        return;
    }
    qs_sink_group(sink, "squares", "A variable for each square.");
    qs_square_variables(sink, formula->problem.n, "queen");
    qs_sink_group(sink, NULL, NULL);
}

/* Takes over the problem. */
static qs_formula *build(qs_problem *problem, const qs_stop *stop, qs_error *error)
{
    qs_formula *formula = qs_alloc(1, sizeof *formula, error);
    if (formula == NULL) {
        qs_problem_release(problem);
        return NULL;
    }
    formula->problem = *problem;
    formula->map = qs_square_map_direct(problem->kind == NULL ? problem->n * problem->n : 0);
    qs_sink sink = qs_clauses_sink(&formula->clauses);
    sink.stop = stop;
    sink.legend = &formula->legend;
    send_start(formula, &sink);
    formula->built = sink.size;
    formula->clauses.variables = sink.size.variables;
    if (!qs_sink_ok(&sink, error) ||
        (problem->kind != NULL && !qs_problem_map(problem, &formula->map, error)) ||
        (problem->settings.scramble &&
         !qs_square_map_scramble(&formula->map, problem->settings.shuffle_seed, sink.size.variables,
                                 stop, error))) {
        qs_formula_free(formula);
        return NULL;
    }
    return formula;
}

qs_formula *qs_formula_new(int n, qs_error *error)
{
    return qs_check_range("n", n, 1, QS_MAX_ENCODED_N, error)
               ? build(&(qs_problem){.n = n}, NULL, error)
               : NULL;
}

static qs_formula *encode(const char *name, int n, const char *const *options,
                          const char *const *more, qs_monitor *monitor, qs_error *error)
{
    const cmd_command command = {.name = "encode",
                                 .usage = QS_LIST("PROBLEM N"),
                                 .options = CMD_OPTIONS(CMD_PROBLEM_OPTIONS, &cmd_opt_scramble,
                                                        &cmd_opt_seed, &cmd_opt_jobs,
                                                        &cmd_opt_time_limit)};
    char size[16];
    snprintf(size, sizeof size, "%d", n);
    qs_api_call self;
    qs_problem problem;
    const bool ok =
        qs_api_call_open(&self, &command, QS_LIST(name, size), options, monitor, error) &&
        cmd_parse_lists(&self.call, NULL, more, error) &&
        cmd_read_problem(&self.call, &problem, error);
    qs_formula *formula = ok ? build(&problem, &self.call.stop, error) : NULL;
    qs_api_call_close(&self);
    return formula;
}

qs_formula *qs_formula_encode(const char *problem, int n, const char *const *options,
                              qs_monitor *monitor, qs_error *error)
{
    return encode(problem, n, options, NULL, monitor, error);
}

qs_formula *qs_formula_queens(int n, const char *const *settings, qs_error *error)
{
    return encode("queens", n, settings, NULL, NULL, error);
}

qs_formula *qs_formula_nondom(int n, int k, int least_free, const char *const *settings,
                              qs_error *error)
{
    char queens[24];
    char target[24];
    snprintf(queens, sizeof queens, "k=%d", k);
    snprintf(target, sizeof target, "free=%d", least_free);
    return encode("nondom", n, settings, QS_LIST(queens, target), NULL, error);
}

void qs_formula_free(qs_formula *formula)
{
    if (formula != NULL) {
        qs_solver_close(formula->solver);
        qs_problem_release(&formula->problem);
        qs_square_map_release(&formula->map);
        qs_clauses_release(&formula->clauses);
        qs_legend_release(&formula->legend);
        free(formula->failed);
        free(formula);
    }
}

int qs_formula_square(const qs_formula *formula, int row, int column)
{
    const qs_problem *problem = &formula->problem;
    const int n = problem->kind == NULL || problem->kind->on_board ? problem->n : 0;
    if (row < 1 || row > n || column < 1 || column > n) {
        return 0;
    }
    const int input = (row - 1) * n + column;
    return qs_square_map_length(&formula->map, input) == 1
               ? qs_square_map_literal(&formula->map, input, 0)
               : 0;
}

int qs_formula_add_variable(qs_formula *formula, qs_error *error)
{
    addition added = begin(&formula->clauses);
    const int variable = qs_sink_variable(&added.sink);
    return finish(formula, &added, error) ? variable : 0;
}

/* Refuses 0 and a variable past the last, which an encoder would take for an auxiliary. */
static bool has_literals(const qs_formula *formula, const int *literals, size_t count,
                         qs_error *error)
{
    const int last = formula->clauses.variables;
    for (size_t i = 0; i < count; i++) {
        if (literals[i] == 0 || literals[i] < -last || literals[i] > last) {
            return qs_fail(error, QS_BAD_INPUT, "%d is no literal of the variables 1 to %d",
                           literals[i], last);
        }
    }
    return true;
}

bool qs_formula_add_clause(qs_formula *formula, const int *literals, size_t count, qs_error *error)
{
    return has_literals(formula, literals, count, error) &&
           qs_clauses_add(&formula->clauses, literals, count, error);
}

/* "seqcounter" names an encoding of each kind, and the general one takes any bound. */
static const qs_encoding *encoding_named(const char *name, qs_error *error)
{
    name = name == NULL ? "" : name;
    const qs_encoding *encoding = qs_encoding_named(QS_CARD, name);
    if (encoding == NULL) {
        encoding = qs_encoding_named(QS_AMO, name);
    }
    if (encoding == NULL) {
        qs_error_set(error, QS_BAD_INPUT, "'%s' is not an encoding of --card or --amo", name);
    }
    return encoding;
}

bool qs_formula_add_cardinality(qs_formula *formula, const int *literals, size_t count,
                                int64_t least, int64_t most, const char *encoding, qs_error *error)
{
    const qs_encoding *chosen = encoding_named(encoding, error);
    if (chosen == NULL || !has_literals(formula, literals, count, error)) {
        return false;
    }
    const double predicted = qs_predict_between(chosen, count, least, most);
    if (predicted > (double)QS_MAX_CLAUSES) {
        return qs_fail(error, QS_BAD_INPUT,
                       "the constraint would take about %.3g clauses, past the limit of %d",
                       predicted, QS_MAX_CLAUSES);
    }
    addition added = begin(&formula->clauses);
    qs_encode_between(&added.sink, chosen, literals, count, least, most);
    return finish(formula, &added, error);
}

int qs_formula_variables(const qs_formula *formula)
{
    return formula->clauses.variables;
}

size_t qs_formula_clauses(const qs_formula *formula)
{
    return formula->clauses.count;
}

const int *qs_formula_literals(const qs_formula *formula, size_t *length)
{
    *length = formula->clauses.length;
    return formula->clauses.literals;
}

/* Names take more memory than clauses, so the formula is made a second time once one is wanted. */
static bool work_out_names(qs_formula *formula, qs_error *error)
{
    if (formula->legend.naming) {
        return true;
    }
    qs_legend named = {.naming = true};
    qs_sink sink = {.legend = &named};
    send_start(formula, &sink);
    if (!qs_sink_ok(&sink, error)) {
        qs_legend_release(&named);
        return false;
    }
    formula->legend = named;
    return true;
}

const char *qs_formula_name(qs_formula *formula, int variable, qs_error *error)
{
    if (!qs_check_range("a variable", variable, 1, formula->clauses.variables, error)) {
        return NULL;
    }
    if (variable > formula->built.variables) {
        snprintf(formula->own_name, sizeof formula->own_name, "own(%d)", variable);
        return formula->own_name;
    }
    return work_out_names(formula, error) ? qs_legend_name(&formula->legend, variable) : NULL;
}

int qs_formula_variable(qs_formula *formula, const char *name, qs_error *error)
{
    const int sign = *name == '-' ? -1 : 1;
    name += sign < 0;
    const long own = strncmp(name, "own(", 4) == 0 ? strtol(name + 4, NULL, 10) : 0;
    if (own > formula->built.variables && own <= formula->clauses.variables) {
        char spelled[sizeof formula->own_name];
        snprintf(spelled, sizeof spelled, "own(%ld)", own);
        if (strcmp(name, spelled) == 0) {
            return sign * (int)own;
        }
    }
    int literal = 0;
    if (work_out_names(formula, error) && qs_legend_find(&formula->legend, name, &literal, error) &&
        literal == 0) {
        qs_error_set(error, QS_BAD_INPUT, "no variable is named '%.100s'", name);
    }
    return sign * literal;
}

const qs_formula_group *qs_formula_groups(qs_formula *formula, size_t *count)
{
    for (*count = 0; *count < formula->legend.count; ++*count) {
        const qs_group *group = &formula->legend.groups[*count];
        formula->groups[*count] =
            (qs_formula_group){group->name, group->states, group->size.variables,
                               group->size.clauses, group->size.literals};
    }
    const qs_clauses *all = &formula->clauses;
    const qs_formula_group own = {
        "own", "What was added to the formula.", all->variables - formula->built.variables,
        all->count - formula->built.clauses, all->length - all->count - formula->built.literals};
    if (own.variables > 0 || own.clauses > 0) {
        formula->groups[(*count)++] = own;
    }
    return formula->groups;
}

bool qs_formula_write(const qs_formula *formula, const char *path, qs_error *error)
{
    for (qs_writer writer = 0; writer < QS_WRITE_TEXT; writer++) {
        const qs_writer_traits *traits = qs_writer_traits_of(writer);
        if (writer != QS_WRITE_DIMACS && qs_path_has_extension(path, traits->extension)) {
            return qs_fail(error, QS_BAD_INPUT,
                           "%s would hold DIMACS; the command encode writes %s", path,
                           traits->name);
        }
    }
    const bool described = formula->problem.kind != NULL;
    char *comments = described ? qs_problem_describe(&formula->problem, true, error) : NULL;
    const bool ok = (comments != NULL || !described) &&
                    qs_save_clauses(path, &formula->clauses, comments, error);
    free(comments);
    return ok;
}

static void drop_solver(qs_formula *formula)
{
    qs_solver_close(formula->solver);
    formula->solver = NULL;
    formula->sent = 0;
}

static bool choose_solver(qs_formula *formula, const char *name, qs_error *error)
{
    size_t kind = QS_CADICAL;
    while (name != NULL && strcmp(name, qs_solver_name(kind)) != 0) {
        if (qs_solver_name(++kind) == NULL) {
            return qs_fail(error, QS_BAD_INPUT, "the solver must be %s or %s, not '%s'",
                           qs_solver_name(QS_CADICAL), qs_solver_name(QS_PICOSAT), name);
        }
    }
    if (formula->solver == NULL || formula->kind != kind) {
        drop_solver(formula);
        formula->kind = (qs_solver_kind)kind;
        qs_solver_settings settings = {.kind = formula->kind, .stop = &formula->stop};
        if (formula->problem.kind != NULL) {
            qs_solve_tune(&formula->problem, &settings);
        }
        formula->solver = qs_solver_open(&settings, error);
    }
    return formula->solver != NULL;
}

static void send_new_clauses(qs_formula *formula)
{
    qs_clauses unsent = formula->clauses;
    if (formula->sent > 0) {
        unsent.literals += formula->sent;
        unsent.length -= formula->sent;
    }
    qs_clauses_replay(&unsent, qs_solver_sink(formula->solver));
    formula->sent = formula->clauses.length;
}

/* Keeps the assumptions that failed. */
static bool search(qs_formula *formula, const int *assumptions, size_t count, qs_verdict *verdict,
                   qs_error *error)
{
    free(formula->failed);
    formula->failed = qs_alloc(count, sizeof *formula->failed, error);
    bool *needed = formula->failed != NULL ? qs_alloc(count, sizeof *needed, error) : NULL;
    const bool ok = needed != NULL && qs_solver_solve_assuming(formula->solver, assumptions, count,
                                                               needed, verdict, error);
    for (size_t i = 0; ok && *verdict == QS_UNSATISFIABLE && i < count; i++) {
        if (needed[i]) {
            formula->failed[formula->failed_count++] = assumptions[i];
        }
    }
    free(needed);
    return ok;
}

bool qs_formula_solve_assuming(qs_formula *formula, const int *assumptions, size_t count,
                               const char *solver, double time_limit, qs_monitor *monitor,
                               bool *satisfiable, qs_error *error)
{
    formula->assigned_variables = 0;
    formula->failed_count = 0;
    if (!(time_limit >= 0)) {
        return qs_fail(error, QS_BAD_INPUT, "the time limit cannot be %g", time_limit);
    }
    formula->stop.deadline = time_limit > 0 ? qs_wall_seconds() + time_limit : 0;
    formula->stop.parent = monitor != NULL ? &monitor->stop : NULL;
    if (!has_literals(formula, assumptions, count, error) ||
        !choose_solver(formula, solver, error)) {
        return false;
    }
    send_new_clauses(formula);
    qs_verdict verdict = QS_UNKNOWN;
    if (!search(formula, assumptions, count, &verdict, error)) {
        /* A solver that was only stopped can go on; one that lost a clause cannot. */
        if (qs_sink_failed(qs_solver_sink(formula->solver))) {
            drop_solver(formula);
        }
        return false;
    }
    *satisfiable = verdict == QS_SATISFIABLE;
    formula->assigned_variables = *satisfiable ? formula->clauses.variables : 0;
    return true;
}

bool qs_formula_solve(qs_formula *formula, const char *solver, double time_limit, bool *satisfiable,
                      qs_error *error)
{
    return qs_formula_solve_assuming(formula, NULL, 0, solver, time_limit, NULL, satisfiable,
                                     error);
}

const int *qs_formula_failed(const qs_formula *formula, size_t *count)
{
    *count = formula->failed_count;
    return formula->failed;
}

bool qs_formula_value(const qs_formula *formula, int literal)
{
    const int last = formula->assigned_variables;
    return literal != 0 && literal >= -last && literal <= last &&
           qs_solver_assignment(formula->solver)[abs(literal)] == (literal > 0);
}

bool qs_formula_board(const qs_formula *formula, qs_board *board, qs_error *error)
{
    if (formula->assigned_variables == 0) {
        return qs_fail(error, QS_BAD_INPUT, "there is no board, as no assignment has been found");
    }
    const bool *values = qs_solver_assignment(formula->solver);
    if (formula->problem.kind != NULL) {
        return qs_problem_accept(&formula->problem, &formula->map, values,
                                 formula->assigned_variables, board, NULL, error);
    }
    /* The squares of an encoding of one's own are numbered as those of N-Queens are. */
    const qs_problem squares = {.kind = &qs_queens_problem, .n = formula->problem.n};
    return qs_problem_decode(&squares, values, board, error);
}

/* A model that was cut short, or belongs to another formula, must not pass for one that leaves the
 * rest to be worked out. */
static bool check_length(const qs_formula *formula, const int *model, size_t count, qs_error *error)
{
    int used = 0;
    for (size_t i = 0; i < formula->clauses.length; i++) {
        const int variable = abs(formula->clauses.literals[i]);
        used = variable > used ? variable : used;
    }
    const int own = formula->map.variables;
    if (count > (size_t)formula->clauses.variables ||
        (count < (size_t)used && count != (size_t)own)) {
        return qs_fail(error, QS_INVALID,
                       "the model has %zu literals, and the formula %d variables", count,
                       formula->clauses.variables);
    }
    if (!has_literals(formula, model, count, error)) {
        error->status = QS_INVALID;
        return false;
    }
    return true;
}

bool qs_formula_decode(const qs_formula *formula, const int *model, size_t count,
                       qs_monitor *monitor, qs_board *board, qs_error *error)
{
    if (formula->problem.kind == NULL) {
        return qs_fail(error, QS_BAD_INPUT, "this formula has no problem to decode a model for");
    }
    qs_solution solution = {0};
    const bool ok =
        check_length(formula, model, count, error) &&
        qs_decode_literals(&formula->problem, &formula->map, &formula->clauses, model, count,
                           monitor != NULL ? &monitor->stop : NULL, &solution, error) &&
        qs_board_copy(board, &solution.board, error);
    qs_solution_release(&solution);
    return ok;
}
