#include "solver/solver.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/random.h"
#include "base/system.h"
#include "cnf/clauses.h"
#include "solver/backend.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

enum { OPTION_NAME_SIZE = 64, LARGEST_SEED = 2000000000, RANDOM_SHARE = 16 };

static const qs_solver_backend *const backends[] = {
    [QS_CADICAL] = &qs_cadical_backend,
    [QS_PICOSAT] = &qs_picosat_backend,
};

struct qs_solver {
    const qs_solver_backend *backend;
    void *state;
    qs_sink sink;
    /* The library writes its proof to the stream, whose bytes go to the output. The library ignores
     * failed writes, and the output remembers them. */
    FILE *stream;
    qs_output *proof;
    enum { AT_START, IN_HEADING, IN_STEPS, WRITE_FAILED } proof_state;
    bool lrat;
    qs_clauses held; /* For LRAT, the clauses until they are solved. */
    bool searched;
    bool exhausted; /* The library ran out of memory, and must be left alone. */
    bool *assignment;
    size_t assignment_capacity;
    int renumbered; /* The variables up to this one have other numbers in the library: */
    int *numbers;
    int *clause; /* Room for a clause, or the assumptions, in those numbers. */
    size_t clause_capacity;
};

const char *qs_solver_name(size_t kind)
{
    return kind < QS_LENGTH(backends) ? backends[kind]->name : NULL;
}

const char *qs_solver_release(const char *reported)
{
    return strcmp(reported, "sc2021") == 0 ? "1.5.3" : reported;
}

const char *qs_solver_version(qs_solver_kind kind)
{
    return qs_solver_release(backends[kind]->version());
}

bool qs_solver_writes_lrat(qs_solver_kind kind)
{
    return backends[kind]->writes_lrat != NULL && backends[kind]->writes_lrat();
}

static bool fail_exhausted(qs_solver *solver, qs_error *error)
{
    solver->exhausted = true;
    return qs_fail(error, QS_NO_MEMORY, "%s ran out of memory", solver->backend->name);
}

static int should_stop(void *context)
{
    const qs_solver *solver = context;
    qs_error reason;
    return solver->proof_state == WRITE_FAILED || !qs_stop_check(solver->sink.stop, &reason);
}

static bool set_option(qs_solver *solver, const char *option, qs_error *error)
{
    const qs_solver_backend *backend = solver->backend;
    const size_t length = strcspn(option, "=");
    if (length == 0 || option[length] != '=') {
        return qs_fail(error, QS_BAD_INPUT, "a solver option is NAME=VALUE, not '%s'", option);
    }
    char name[OPTION_NAME_SIZE] = "";
    memcpy(name, option, length < sizeof name ? length : sizeof name - 1);
    const char *text = option + length + 1;
    int64_t number = strcmp(text, "true") == 0;
    if (number == 0 && strcmp(text, "false") != 0 &&
        !qs_parse_integer(text, name, INT_MIN, INT_MAX, &number, error)) {
        return qs_fail_within(error, "solver option");
    }
    const int value = (int)number;
    switch (backend->set(solver->state, name, value)) {
    case QS_OPTION_SET:
        return true;
    case QS_OPTION_OUT_OF_RANGE:
        return qs_fail(error, QS_BAD_INPUT, "%d is out of range for %s's option '%s'", value,
                       backend->name, name);
    case QS_OPTION_RESERVED:
        return qs_fail(error, QS_BAD_INPUT,
                       "%s's option '%s' cannot be set: it would print, abort or change the proof",
                       backend->name, name);
    default:
        return qs_fail(error, QS_BAD_INPUT, "%s has no option '%s'; %s", backend->name, name,
                       backend->option_hint);
    }
}

/* The library's name for a literal. */
static int inside(const qs_solver *solver, int literal)
{
    const int variable = abs(literal);
    const int number = variable <= solver->renumbered ? solver->numbers[variable] : variable;
    return literal > 0 ? number : -number;
}

/* Points `literals` to their names in the library, which last until the next call. */
static bool translate(qs_solver *solver, const int **literals, size_t count, qs_error *error)
{
    if (!QS_RESERVE(solver->clause, solver->clause_capacity, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        solver->clause[i] = inside(solver, (*literals)[i]);
    }
    *literals = solver->clause;
    return true;
}

static bool take_clause(void *context, const int *literals, size_t count, qs_error *error)
{
    qs_solver *solver = context;
    if (solver->searched && solver->proof != NULL) {
        /* The solver may have deleted clauses that it would now bring back without a proof step. */
        return qs_fail(error, QS_BAD_INPUT, "with a proof, every clause must precede the search");
    }
    if (solver->lrat) {
        return qs_clauses_add(&solver->held, literals, count, error);
    }
    return translate(solver, &literals, count, error) &&
           (solver->backend->add(solver->state, literals, count) || fail_exhausted(solver, error));
}

/* PicoSAT opens with a line "%RUPD32 ...", without which its proof is plain DRAT. No DRAT or LRAT
 * proof starts with '%'. */
static ssize_t forward_proof(void *context, const char *bytes, size_t size)
{
    qs_solver *solver = context;
    size_t skipped = 0;
    if (solver->proof_state == AT_START && size > 0) {
        solver->proof_state = bytes[0] == '%' ? IN_HEADING : IN_STEPS;
    }
    while (solver->proof_state == IN_HEADING && skipped < size) {
        solver->proof_state = bytes[skipped++] == '\n' ? IN_STEPS : IN_HEADING;
    }
    if (solver->proof != NULL) {
        qs_write(solver->proof, bytes + skipped, size - skipped);
        if (!qs_output_ok(solver->proof, &(qs_error){0})) {
            solver->proof_state = WRITE_FAILED;
        }
    }
    return (ssize_t)size;
}

static bool start_proof(qs_solver *solver, const qs_solver_settings *settings, qs_error *error)
{
    const qs_solver_backend *backend = solver->backend;
    if (settings->lrat && !qs_solver_writes_lrat(settings->kind)) {
        return qs_fail(error, QS_BAD_INPUT,
                       "%s %s writes DRAT only; LRAT needs CaDiCaL 3, 2 or 1.9", backend->name,
                       backend->version());
    }
    solver->lrat = settings->lrat;
    solver->proof = settings->proof;
    solver->stream = qs_system_stream(solver, forward_proof);
    return (solver->stream != NULL &&
            backend->trace(solver->state, solver->stream, solver->lrat)) ||
           fail_exhausted(solver, error);
}

/* PicoSAT decides the lowest variables first, and so does CaDiCaL under `reverse`. Its lucky
 * guesses, and the shrinking of learned clauses along a very long trail, would only cost time. */
static bool randomise(qs_solver *solver, const qs_solver_settings *settings, qs_error *error)
{
    static const char *const tuning[] = {"reverse=1", "lucky=0", "shrink=0"};
    assert(settings->proof == NULL);
    solver->renumbered = settings->random_first;
    solver->numbers = qs_alloc((size_t)solver->renumbered + 1, sizeof *solver->numbers, error);
    bool ok = solver->numbers != NULL;
    for (int v = 1; ok && v <= solver->renumbered; v++) {
        solver->numbers[v] = v;
    }
    /* Only the lowest numbers go to random variables, since most decisions are made before those
     * run out. The others stay beside their neighbours, which saves cache misses in loading. */
    qs_random random = {settings->seed};
    for (int v = 1; ok && v <= solver->renumbered / RANDOM_SHARE; v++) {
        const int other = v + qs_random_int(&random, solver->renumbered - v + 1);
        const int number = solver->numbers[v];
        solver->numbers[v] = solver->numbers[other];
        solver->numbers[other] = number;
    }
    for (size_t i = 0; ok && settings->kind == QS_CADICAL && i < QS_LENGTH(tuning); i++) {
        ok = set_option(solver, tuning[i], error);
    }
    return ok;
}

qs_solver *qs_solver_open(const qs_solver_settings *settings, qs_error *error)
{
    qs_solver *solver = qs_alloc(1, sizeof *solver, error);
    if (solver == NULL) {
        return NULL;
    }
    solver->backend = backends[settings->kind];
    solver->sink =
        (qs_sink){.backend = {.clause = take_clause}, .context = solver, .stop = settings->stop};
    solver->state =
        solver->backend->open((int)(settings->seed % LARGEST_SEED), should_stop, solver);
    bool ok = solver->state != NULL || fail_exhausted(solver, error);
    ok = ok && (settings->random_first == 0 || randomise(solver, settings, error));
    if (ok && settings->cadical_default != NULL && settings->kind == QS_CADICAL) {
        ok = set_option(solver, settings->cadical_default, error);
    }
    for (size_t i = 0; ok && i < settings->option_count; i++) {
        ok = set_option(solver, settings->options[i], error);
    }
    if (!ok || (settings->proof != NULL && !start_proof(solver, settings, error))) {
        qs_solver_close(solver);
        return NULL;
    }
    return solver;
}

void qs_solver_close(qs_solver *solver)
{
    if (solver == NULL) {
        return;
    }
    /* The caller may have released the output already. */
    solver->proof = NULL;
    if (solver->state != NULL) {
        solver->backend->close(solver->state);
    }
    if (solver->stream != NULL) {
        fclose(solver->stream);
    }
    qs_clauses_release(&solver->held);
    free(solver->assignment);
    free(solver->numbers);
    free(solver->clause);
    free(solver);
}

qs_sink *qs_solver_sink(qs_solver *solver)
{
    return &solver->sink;
}

void qs_solver_keep(qs_solver *solver, int variable)
{
    assert(qs_sink_failed(&solver->sink) ||
           (variable > 0 && variable <= solver->sink.size.variables));
    if (solver->backend->keep != NULL && !qs_sink_failed(&solver->sink) &&
        !solver->backend->keep(solver->state, inside(solver, variable))) {
        fail_exhausted(solver, &solver->sink.error);
    }
}

/* A clause that CaDiCaL simplifies on arrival takes the next id, which shifts the ids of all later
 * ones away from their places in the formula. Only its parser reserves the ids beforehand, so for
 * LRAT the clauses go in as text. */
static bool load_held_clauses(qs_solver *solver, qs_error *error)
{
    qs_output *text = qs_output_memory(error);
    if (text == NULL) {
        return false;
    }
    qs_printf(text, "p cnf %d %zu\n", solver->sink.size.variables, solver->held.count);
    for (size_t i = 0; i < solver->held.length; i++) {
        qs_write_integer(text, solver->held.literals[i]);
        qs_write_char(text, solver->held.literals[i] == 0 ? '\n' : ' ');
    }
    qs_clauses_release(&solver->held);
    size_t size = 0;
    const char *bytes = qs_output_bytes(text, &size);
    bool ok = qs_output_ok(text, error);
    if (ok) {
        FILE *file = fmemopen((void *)bytes, size, "r");
        ok = (file != NULL && solver->backend->read_dimacs(solver->state, file)) ||
             fail_exhausted(solver, error);
        if (file != NULL) {
            fclose(file);
        }
    }
    qs_output_discard(text);
    return ok;
}

static bool run_search(qs_solver *solver, qs_sat_call *search, qs_error *error)
{
    /* The second half takes the assignment in the library's numbers. */
    const size_t half = (size_t)search->variables + 1;
    if (!QS_RESERVE(solver->assignment, solver->assignment_capacity, 2 * half, error) ||
        !translate(solver, &search->assumptions, search->count, error) ||
        (solver->lrat && !solver->searched && !load_held_clauses(solver, error))) {
        return false;
    }
    solver->searched = true;
    solver->assignment[0] = false;
    search->assignment = solver->assignment + half;
    if (!solver->backend->solve(solver->state, search)) {
        return fail_exhausted(solver, error);
    }
    for (int v = 1; search->code == QS_IPASIR_SATISFIABLE && v <= search->variables; v++) {
        solver->assignment[v] = search->assignment[inside(solver, v)];
    }
    return true;
}

bool qs_solver_solve_assuming(qs_solver *solver, const int *assumptions, size_t count, bool *failed,
                              qs_verdict *verdict, qs_error *error)
{
    assert(count == 0 || solver->proof == NULL);
    *verdict = QS_UNKNOWN;
    if (!qs_sink_ok(&solver->sink, error) || !qs_stop_check(solver->sink.stop, error)) {
        return false;
    }
    const int variables = solver->sink.size.variables;
    assert(variables >= solver->renumbered);
    for (size_t i = 0; i < count; i++) {
        if (assumptions[i] == 0 || assumptions[i] > variables || assumptions[i] < -variables) {
            return qs_fail(error, QS_BAD_INPUT,
                           "the assumption %d names none of the formula's %d variables",
                           assumptions[i], variables);
        }
    }
    qs_sat_call search = {.assumptions = assumptions, .count = count, .variables = variables};
    search.failed = failed;
    if (!run_search(solver, &search, &solver->sink.error)) {
        return qs_sink_ok(&solver->sink, error);
    }
    /* forward_proof takes every byte, so a failure shows only in the output. */
    if (solver->proof != NULL) {
        fflush(solver->stream);
        if (!qs_output_ok(solver->proof, error)) {
            return false;
        }
    }
    if (search.code != QS_IPASIR_SATISFIABLE && search.code != QS_IPASIR_UNSATISFIABLE) {
        return qs_stop_check(solver->sink.stop, error) &&
               qs_fail(error, QS_NO_ANSWER, "%s gave no verdict", solver->backend->name);
    }
    *verdict = search.code == QS_IPASIR_SATISFIABLE ? QS_SATISFIABLE : QS_UNSATISFIABLE;
    return true;
}

bool qs_solver_solve(qs_solver *solver, qs_verdict *verdict, qs_error *error)
{
    return qs_solver_solve_assuming(solver, NULL, 0, NULL, verdict, error);
}

const bool *qs_solver_assignment(const qs_solver *solver)
{
    assert(solver->searched);
    return solver->assignment;
}

uint64_t qs_solver_conflicts(qs_solver *solver)
{
    return solver->exhausted ? 0 : solver->backend->conflicts(solver->state);
}

void qs_renumber(qs_map *numbers, qs_sink *sink, int *literals, size_t count)
{
    for (size_t i = 0; i < count && !qs_sink_failed(sink); i++) {
        if (literals[i] == 0) {
            continue;
        }
        const uint64_t variable = (uint64_t)abs(literals[i]);
        const uint32_t *known = qs_map_find(numbers, variable);
        const int number = known != NULL ? (int)*known : qs_sink_variable(sink);
        if (known == NULL) {
            qs_map_insert(numbers, variable, (uint32_t)number, &sink->error);
        }
        literals[i] = literals[i] > 0 ? number : -number;
    }
}
