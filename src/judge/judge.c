/* The solver is never taken at its word. That the formula admits some values is shown by an
 * assignment, which is checked against every clause. That it does not is shown by a checked proof.
 * The only clauses added for a proof are units that fix the problem's own variables, or one clause
 * against each solution, or define a square by the map, so no encoding of ours has a say. */
#include "judge/judge.h"

#include "base/memory.h"
#include "board/symmetry.h"
#include "formula/file.h"
#include "judge/backtrack.h"
#include "judge/subject.h"
#include "solver/decide.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

typedef struct {
    const qs_judge_request *request;
    const qs_problem *problem;
    qs_judgement *judgement;
    int inputs;
    qs_formula_file file;
    qs_clauses formula;  /* With the inputs as its first variables. */
    bool idle_variables; /* The header declares some that occur nowhere. */
    qs_solver *solver;   /* It holds the formula, and nothing else. */
    qs_units units;
    unsigned char *listed; /* The solutions, each as a row of bits. */
    size_t listed_count;
    size_t listed_capacity;
    int *excluded; /* A clause against one whole assignment, for send_with_image; or NULL. */
    bool *image;   /* Room for one set of values. */
    int *literals; /* Room for a literal of each of the problem's own variables. */
} hearing;

static size_t values_size(const hearing *h)
{
    return ((size_t)h->inputs + 1) * sizeof(bool);
}

static size_t row_size(const hearing *h)
{
    return (size_t)h->inputs / CHAR_BIT + 1;
}

/* A fault of ours must not look like one of the formula. */
static bool distrust(qs_error *error, const char *what)
{
    return qs_fail(error, QS_NO_ANSWER, "%s, which is a fault in queensat or its solver", what);
}

static bool check_assignment(const hearing *h, const bool *assignment, qs_error *error)
{
    bool satisfied = false;
    for (size_t i = 0; i < h->formula.length; i++) {
        const int literal = h->formula.literals[i];
        if (literal == 0 && !satisfied) {
            return distrust(error, "an assignment breaks a clause");
        }
        satisfied = literal != 0 && (satisfied || assignment[abs(literal)] == (literal > 0));
    }
    return true;
}

/* Rules the formula unsound unless the values of this assignment solve the problem. */
static bool examine(hearing *h, const bool *assignment, qs_error *error)
{
    bool solves = false;
    const bool judged = qs_values_solve(h->problem, assignment, &solves, error);
    if (!judged || solves) {
        return judged;
    }
    h->judgement->reason = *error;
    if (!check_assignment(h, assignment, error)) {
        return false;
    }
    memcpy(h->judgement->wrong, assignment, values_size(h));
    h->judgement->sound = QS_FAILS;
    return true;
}

/* Decides a formula anew, with a checked proof if it is unsatisfiable. */
static bool decide(hearing *h, const qs_query *query, bool *refuted, qs_error *error)
{
    const qs_method method = {.settings.stop = h->request->stop};
    qs_decision decision;
    if (!qs_decide(query, &method, &decision, error)) {
        return error->status == QS_INVALID ? distrust(error, "a check has failed") : false;
    }
    *refuted = decision.verdict == QS_UNSATISFIABLE && decision.checked;
    return true;
}

/* Sets h->image to the image of the values. Symmetries past the square's own also swap the colours.
 */
static void take_image(hearing *h, const bool *values, int symmetry)
{
    const int n = h->problem->n;
    memcpy(h->image, values, values_size(h));
    for (int i = 0; symmetry != 0 && i < h->inputs; i++) {
        const int colour = (i / (n * n)) ^ (symmetry / QS_SYMMETRIES);
        const qs_square square =
            qs_square_image((qs_square){i / n % n + 1, i % n + 1}, n, symmetry % QS_SYMMETRIES);
        h->image[(colour * n + square.row - 1) * n + square.column] = values[i + 1];
    }
}

/* A literal for each input, as h->image has it. */
static const int *image_literals(const hearing *h)
{
    for (int variable = 1; variable <= h->inputs; variable++) {
        h->literals[variable - 1] = h->image[variable] ? variable : -variable;
    }
    return h->literals;
}

static bool admits_image(hearing *h, bool *admitted, qs_error *error)
{
    qs_verdict verdict = QS_UNKNOWN;
    if (!qs_solver_solve_assuming(h->solver, image_literals(h), (size_t)h->inputs, NULL, &verdict,
                                  error)) {
        return false;
    }
    *admitted = verdict == QS_SATISFIABLE;
    if (!*admitted) {
        return true;
    }
    const bool *assignment = qs_solver_assignment(h->solver);
    return (memcmp(assignment + 1, h->image + 1, (size_t)h->inputs * sizeof(bool)) == 0 ||
            distrust(error, "an assignment ignores an assumption")) &&
           check_assignment(h, assignment, error);
}

static void send_with_image(void *context, qs_sink *sink)
{
    const hearing *h = context;
    qs_clauses_replay(&h->formula, sink);
    for (int variable = 1; variable <= h->inputs; variable++) {
        QS_CLAUSE(sink, h->image[variable] ? variable : -variable);
    }
    if (h->excluded != NULL) {
        qs_sink_clause(sink, h->excluded, (size_t)h->formula.variables);
    }
}

static bool refute_image(hearing *h, qs_error *error)
{
    const qs_query query = {.source = send_with_image, .context = h, .certify = true};
    bool refuted = false;
    return decide(h, &query, &refuted, error) &&
           (refuted || distrust(error, "two answers contradict each other"));
}

/* Rules the formula incomplete unless it admits the solution or, up to symmetry, an image. */
static bool check_admitted(hearing *h, const bool *values, qs_error *error)
{
    const int symmetries =
        h->request->up_to_symmetry ? QS_SYMMETRIES * h->problem->kind->colours : 1;
    /* With given or blocked squares, not every image is a solution. */
    int solving[2 * QS_SYMMETRIES] = {0};
    int count = 1;
    for (int symmetry = 1; symmetry < symmetries; symmetry++) {
        bool solves = false;
        take_image(h, values, symmetry);
        if (!qs_values_solve(h->problem, h->image, &solves, error)) {
            return false;
        }
        /* A class is settled when its greatest member comes up. */
        if (solves && memcmp(h->image, values, values_size(h)) > 0) {
            return true;
        }
        solving[count] = symmetry;
        count += solves;
    }
    bool admitted = false;
    for (int i = 0; i < count && !admitted; i++) {
        take_image(h, values, solving[i]);
        if (!admits_image(h, &admitted, error)) {
            return false;
        }
    }
    for (int i = 0; i < count && !admitted; i++) {
        take_image(h, values, solving[i]);
        if (!refute_image(h, error)) {
            return false;
        }
    }
    if (!admitted) {
        memcpy(h->judgement->lost, values, values_size(h));
        h->judgement->complete = QS_FAILS;
    }
    return true;
}

/* Propagates the inputs that have this value. The others must then follow. A conflict leaves
 * nothing to derive, and is a matter of completeness. */
static bool check_forced(hearing *h, const bool *values, bool value, qs_error *error)
{
    qs_judgement *judgement = h->judgement;
    const int sign = value ? 1 : -1;
    size_t count = 0;
    for (int variable = 1; variable <= h->inputs; variable++) {
        if (values[variable] == value) {
            judgement->partial[count++] = sign * variable;
        }
    }
    bool conflict = false;
    const bool ok = qs_units_propagate(&h->units, judgement->partial, count, &conflict, error);
    for (int variable = 1; ok && !conflict && variable <= h->inputs; variable++) {
        if (values[variable] != value && !qs_units_hold(&h->units, -sign * variable)) {
            judgement->propagates = QS_FAILS;
            judgement->partial_count = count;
            judgement->unforced = -sign * variable;
            break;
        }
    }
    return ok;
}

static bool asks_propagation(const hearing *h)
{
    return !h->problem->kind->on_board && h->judgement->propagates == QS_UNDECIDED;
}

static int count_true(const hearing *h, const bool *values)
{
    int trues = 0;
    for (int variable = 1; variable <= h->inputs; variable++) {
        trues += values[variable];
    }
    return trues;
}

/* Every way to use up the bound is part of one solution that lies at the bound. More literals only
 * let propagation derive more, so these partial assignments stand for all. */
static bool check_propagation(hearing *h, const bool *values, qs_error *error)
{
    const qs_relation relation = h->problem->relation;
    return count_true(h, values) != h->problem->k ||
           ((relation == QS_AT_LEAST || check_forced(h, values, true, error)) &&
            (relation == QS_AT_MOST || !asks_propagation(h) ||
             check_forced(h, values, false, error)));
}

static bool list_solution(hearing *h, const bool *values, qs_error *error)
{
    const size_t start = h->listed_count * row_size(h);
    if (!QS_RESERVE(h->listed, h->listed_capacity, start + row_size(h), error)) {
        return false;
    }
    unsigned char *row = memset(h->listed + start, 0, row_size(h));
    for (int variable = 1; variable <= h->inputs; variable++) {
        row[variable / CHAR_BIT] |= (unsigned char)(values[variable] << variable % CHAR_BIT);
    }
    h->listed_count++;
    return true;
}

static bool listed_value(const hearing *h, size_t index, int variable)
{
    return (h->listed[index * row_size(h) + (size_t)variable / CHAR_BIT] >> variable % CHAR_BIT &
            1) != 0;
}

/* A solution that is merely better may be admitted, but need not be. */
static bool merely_better(const hearing *h, const bool *values)
{
    return h->problem->or_better &&
           count_true(h, values) != h->problem->k * h->problem->kind->colours;
}

static bool nothing_to_learn(const hearing *h)
{
    return h->judgement->sound == QS_FAILS && h->judgement->complete == QS_FAILS &&
           !asks_propagation(h);
}

static bool visit(void *context, const bool *values, qs_error *error)
{
    hearing *h = context;
    const qs_judge_request *request = h->request;
    const uint64_t most =
        request->max_solutions > 0 ? request->max_solutions : QS_DEFAULT_MAX_SOLUTIONS;
    if (h->listed_count == most) {
        return qs_fail(error, QS_NO_ANSWER,
                       "the problem has more than %" PRIu64
                       " solutions; try a smaller N, or raise --max-solutions",
                       most);
    }
    const bool required = !merely_better(h, values);
    h->judgement->solutions += required;
    if (!qs_stop_check(request->stop, error) ||
        (asks_propagation(h) && !check_propagation(h, values, error)) ||
        !list_solution(h, values, error) ||
        (required && h->judgement->complete == QS_UNDECIDED && !check_admitted(h, values, error))) {
        return false;
    }
    if (request->progress != NULL) {
        request->progress(request->context, h->listed_count);
    }
    return !nothing_to_learn(h);
}

static bool hear_solutions(hearing *h, qs_error *error)
{
    qs_judgement *judgement = h->judgement;
    const qs_backtrack_request request = {
        .problem = h->problem, .visit = visit, .context = h, .stop = h->request->stop};
    if (!qs_backtrack(&request, error)) {
        return nothing_to_learn(h);
    }
    judgement->all_listed = true;
    if (judgement->complete == QS_UNDECIDED) {
        judgement->complete = QS_HOLDS;
    }
    if (asks_propagation(h)) {
        /* A bound that nothing meets is enforced only by a conflict. */
        judgement->propagates = judgement->solutions > 0 || h->units.refuted ? QS_HOLDS : QS_FAILS;
    }
    return true;
}

/* Each added clause names all of the problem's own variables, so it excludes one solution and
 * nothing else, not even that solution with a further queen. */
static void send_without_solutions(void *context, qs_sink *sink)
{
    const hearing *h = context;
    qs_clauses_replay(&h->formula, sink);
    for (size_t i = 0; i < h->listed_count && !qs_sink_failed(sink); i++) {
        /* The negative literals go first, where the solver watches them: few queens are true. */
        int front = 0;
        int back = h->inputs;
        for (int variable = 1; variable <= h->inputs; variable++) {
            const bool value = listed_value(h, i, variable);
            h->literals[value ? front++ : --back] = value ? -variable : variable;
        }
        qs_sink_clause(sink, h->literals, (size_t)h->inputs);
    }
}

static bool examine_unlisted(void *context, const bool *assignment, qs_error *error)
{
    hearing *h = context;
    return examine(h, assignment, error) &&
           (h->judgement->sound == QS_FAILS || distrust(error, "a solution was not listed"));
}

static bool hear_the_rest(hearing *h, qs_error *error)
{
    const qs_query query = {.source = send_without_solutions,
                            .accept = examine_unlisted,
                            .context = h,
                            .certify = true};
    bool refuted = false;
    const bool ok = decide(h, &query, &refuted, error);
    if (refuted) {
        h->judgement->sound = QS_HOLDS;
    }
    return ok;
}

/* Notes the clause against this assignment, so that the next search must find another. */
static bool exclude(void *context, const bool *assignment, qs_error *error)
{
    hearing *h = context;
    const size_t variables = (size_t)h->formula.variables;
    if (h->excluded == NULL && (h->excluded = qs_alloc(variables, sizeof(int), error)) == NULL) {
        return false;
    }
    for (int variable = 1; variable <= h->formula.variables; variable++) {
        h->excluded[variable - 1] = assignment[variable] ? -variable : variable;
    }
    return check_assignment(h, assignment, error);
}

/* Whether exactly one assignment has the values in h->image. Unit propagation mostly settles that,
 * by a conflict or by setting every variable. */
static bool has_one_model(hearing *h, bool *single, qs_error *error)
{
    bool conflict = false;
    if (!qs_units_propagate(&h->units, image_literals(h), (size_t)h->inputs, &conflict, error)) {
        return false;
    }
    *single = !conflict && !h->idle_variables;
    if (!*single || h->units.propagator.store.assigned == (size_t)h->formula.variables) {
        return true;
    }
    const qs_query query = {
        .source = send_with_image, .accept = exclude, .context = h, .certify = true};
    bool none = false;
    *single = false;
    const bool ok = decide(h, &query, &none, error) && (none || decide(h, &query, single, error));
    free(h->excluded);
    h->excluded = NULL;
    return ok;
}

/* This comes last, so that a limit which falls here costs no other ruling. */
static bool hear_models(hearing *h, qs_error *error)
{
    bool single = h->judgement->complete != QS_FAILS;
    for (size_t i = 0; single && i < h->listed_count; i++) {
        for (int variable = 1; variable <= h->inputs; variable++) {
            h->image[variable] = listed_value(h, i, variable);
        }
        if (!qs_stop_check(h->request->stop, error) ||
            (!merely_better(h, h->image) && !has_one_model(h, &single, error))) {
            return false;
        }
    }
    h->judgement->one_model_each = single ? QS_HOLDS : QS_FAILS;
    return true;
}

/* One assignment often shows a fault at once, even where the solutions are too many to list. */
static bool hear_first_assignment(hearing *h, qs_error *error)
{
    /* CaDiCaL's lucky guesses would read every clause at each call. */
    const qs_solver_settings settings = {.stop = h->request->stop, .cadical_default = "lucky=0"};
    if ((h->solver = qs_solver_open(&settings, error)) == NULL) {
        return false;
    }
    qs_clauses_replay(&h->formula, qs_solver_sink(h->solver));
    for (int variable = 1; variable <= h->inputs; variable++) {
        qs_solver_keep(h->solver, variable);
    }
    qs_verdict verdict = QS_UNKNOWN;
    return qs_solver_solve(h->solver, &verdict, error) &&
           (verdict == QS_UNSATISFIABLE || examine(h, qs_solver_assignment(h->solver), error));
}

static bool read_formula(hearing *h, qs_error *error)
{
    qs_input *input = qs_input_open(h->request->path, error);
    if (input == NULL) {
        return false;
    }
    qs_sink sink = qs_clauses_sink(&h->formula);
    sink.stop = h->request->stop;
    const qs_formula_request request = {.problem = h->problem, .map_path = h->request->map_path};
    const bool ok = qs_formula_file_read(input, &request, &sink, &h->file, error);
    h->judgement->remark = h->file.remark;
    qs_input_close(input);
    h->judgement->begun = ok || error->status == QS_NO_ANSWER;
    /* Too many inputs to list are worth one assignment, but not if they outnumber the literals. */
    return ok && ((size_t)h->inputs <= h->formula.length || qs_backtrack_fits(h->problem, error)) &&
           qs_put_inputs_first(&h->formula, &h->file.map, sink.size.variables, &h->idle_variables,
                               error);
}

static bool make_room(hearing *h, qs_error *error)
{
    const size_t count = (size_t)h->inputs + 1;
    return (h->image = qs_alloc(count, sizeof *h->image, error)) != NULL &&
           (h->literals = qs_alloc(count, sizeof *h->literals, error)) != NULL &&
           (h->judgement->wrong = qs_alloc(count, sizeof(bool), error)) != NULL &&
           (h->judgement->lost = qs_alloc(count, sizeof(bool), error)) != NULL &&
           (h->judgement->partial = qs_alloc(count, sizeof(int), error)) != NULL &&
           qs_units_open(&h->units, &h->formula, error);
}

/* Names what was assumed. If memory is too short to decode the board, only the hint on K is lost.
 */
static void explain(const hearing *h)
{
    qs_judgement *judgement = h->judgement;
    qs_board board = {0};
    const bool decoded = judgement->sound == QS_FAILS &&
                         qs_problem_decode(h->problem, judgement->wrong, &board, &(qs_error){0});
    qs_formula_file_explain(&h->file, decoded ? &board : NULL, &judgement->assumed);
    qs_board_release(&board);
}

bool qs_judge(const qs_judge_request *request, qs_judgement *judgement, qs_error *error)
{
    *judgement = (qs_judgement){0};
    if (request->up_to_symmetry && !request->problem->kind->on_board) {
        return qs_fail(error, QS_BAD_INPUT, "--up-to-symmetry needs a problem on a board");
    }
    hearing h = {.request = request,
                 .problem = request->problem,
                 .judgement = judgement,
                 .inputs = qs_problem_inputs(request->problem)};
    bool ok = read_formula(&h, error) && make_room(&h, error) && hear_first_assignment(&h, error) &&
              hear_solutions(&h, error);
    qs_solver_close(h.solver);
    ok = ok && (judgement->sound == QS_FAILS || hear_the_rest(&h, error)) && hear_models(&h, error);
    if (qs_judgement_valid(judgement) == QS_FAILS) {
        explain(&h);
    }
    qs_formula_file_release(&h.file);
    qs_propagator_release(&h.units.propagator);
    qs_clauses_release(&h.formula);
    free(h.listed);
    free(h.image);
    free(h.literals);
    return ok;
}

qs_ruling qs_judgement_valid(const qs_judgement *judgement)
{
    if (judgement->sound == QS_FAILS || judgement->complete == QS_FAILS) {
        return QS_FAILS;
    }
    return judgement->sound == judgement->complete ? judgement->sound : QS_UNDECIDED;
}

void qs_judgement_release(qs_judgement *judgement)
{
    free(judgement->wrong);
    free(judgement->lost);
    free(judgement->partial);
    *judgement = (qs_judgement){0};
}
