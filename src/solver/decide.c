#include "solver/decide.h"

#include "base/memory.h"
#include "proof/checker.h"
#include "solver/external.h"

#include <assert.h>
#include <string.h>

typedef struct {
    const qs_query *query;
    const qs_method *method;
    bool proves;
    char *workspace; /* Made only if there are files to pass on. */
    qs_output *held; /* The proof, if it is in memory and not in the workspace. */
    qs_decision *decision;
} attempt;

bool qs_method_check(const qs_method *method, qs_error *error)
{
    if (method->external != NULL) {
        return qs_external_check(method->external, &(bool){method->settings.proof != NULL}, error);
    }
    qs_solver *solver = qs_solver_open(&method->settings, error);
    const bool ok = solver != NULL;
    qs_solver_close(solver);
    return ok;
}

static bool run_linked(const attempt *a, qs_error *error)
{
    const qs_query *query = a->query;
    qs_solver_settings settings = a->method->settings;
    const bool to_file = a->proves && a->held == NULL;
    settings.proof =
        to_file ? qs_output_open(qs_path_in(a->workspace, QS_PROOF_FILE).text, error) : a->held;
    qs_solver *solver = to_file && settings.proof == NULL ? NULL : qs_solver_open(&settings, error);
    bool ok = solver != NULL;
    if (ok) {
        const double start = qs_thread_seconds();
        query->source(query->context, qs_solver_sink(solver));
        ok = qs_solver_solve(solver, &a->decision->verdict, error);
        a->decision->seconds = qs_thread_seconds() - start;
        a->decision->conflicts = (int64_t)qs_solver_conflicts(solver);
    }
    ok = ok && (a->decision->verdict != QS_SATISFIABLE || query->accept == NULL ||
                query->accept(query->context, qs_solver_assignment(solver), error) ||
                qs_fail_within(error, "the solver's model is no solution"));
    qs_solver_close(solver);
    return to_file ? qs_output_finish(settings.proof, ok, error) : ok;
}

/* The variables that an answer leaves out reach `accept` as false. */
static bool accept_answer(const attempt *a, const qs_answer *answer, qs_error *error)
{
    const qs_query *query = a->query;
    qs_assignment_check check = {.answer = answer};
    qs_sink sink = qs_assignment_check_sink(&check);
    sink.stop = a->method->settings.stop;
    query->source(query->context, &sink);
    const size_t variables = (size_t)sink.size.variables;
    const size_t own = query->own_variables > 0 ? (size_t)query->own_variables : variables;
    bool *values = qs_assignment_check_finish(&check, &sink, NULL, own, error)
                       ? qs_alloc(variables + 1, sizeof *values, error)
                       : NULL;
    free(check.open);
    if (values == NULL) {
        return false;
    }
    memcpy(values, answer->values, ((size_t)answer->variables + 1) * sizeof *values);
    const bool ok = query->accept == NULL || query->accept(query->context, values, error);
    free(values);
    return ok;
}

static bool run_external(const attempt *a, qs_error *error)
{
    const qs_stop *stop = a->method->settings.stop;
    const qs_write_request request = {.writer = QS_WRITE_DIMACS,
                                      .source = a->query->source,
                                      .context = a->query->context,
                                      .stop = stop};
    if (!qs_save_formula(qs_path_in(a->workspace, QS_FORMULA_FILE).text, &request, error)) {
        return false;
    }
    qs_answer answer;
    qs_process_end end;
    const bool ok =
        qs_external_solve(a->method->external, a->workspace, stop, &answer, &end, error) &&
        (answer.verdict != QS_SATISFIABLE || accept_answer(a, &answer, error));
    *a->decision = (qs_decision){.verdict = answer.verdict,
                                 .optimum = ok && answer.optimum,
                                 .conflicts = answer.conflicts,
                                 .seconds = end.seconds,
                                 .peak_bytes = end.peak_bytes};
    qs_answer_release(&answer);
    return ok;
}

static qs_input *open_proof(const attempt *a, qs_error *error)
{
    if (a->held == NULL) {
        return qs_input_open(qs_path_in(a->workspace, QS_PROOF_FILE).text, error);
    }
    size_t size = 0;
    const char *bytes = qs_output_bytes(a->held, &size);
    a->decision->proof_bytes = size;
    return qs_output_ok(a->held, error) ? qs_input_memory(bytes, size, "proof", error) : NULL;
}

static bool copy_proof(const attempt *a, qs_output *output, qs_error *error)
{
    qs_input *proof = open_proof(a, error);
    const bool ok = proof != NULL && qs_write_rest(output, proof, error);
    qs_input_close(proof);
    return ok;
}

/* Under `certify` an external solver's proof moves into memory, where the linked one's is. */
static bool fetch_proof(attempt *a, qs_error *error)
{
    if (a->held != NULL) {
        return true;
    }
    if (!qs_path_exists(qs_path_in(a->workspace, QS_PROOF_FILE).text)) {
        return qs_fail(error, QS_INVALID, "the solver said unsatisfiable, but wrote no proof");
    }
    if (!a->query->certify) {
        return true;
    }
    qs_output *held = qs_output_memory(error);
    const bool ok = held != NULL && copy_proof(a, held, error);
    a->held = held;
    return ok;
}

/* The formula is built anew, so a solver that changes its file gains nothing. */
static bool check_proof(const attempt *a, qs_error *error)
{
    qs_clauses formula = {0};
    qs_sink sink = qs_clauses_sink(&formula);
    sink.stop = a->method->settings.stop;
    a->query->source(a->query->context, &sink);
    formula.variables = sink.size.variables;
    const qs_proof_scope scope = a->query->certify ? QS_NEEDED_LEMMAS : QS_ALL_LEMMAS;
    qs_input *proof = qs_sink_ok(&sink, error) ? open_proof(a, error) : NULL;
    qs_proof_summary summary;
    bool ok = proof != NULL && qs_proof_check(&formula, proof, scope, sink.stop, &summary, error);
    if (ok && a->query->checker != NULL) {
        size_t size = 0;
        const char *bytes = qs_output_bytes(a->held, &size);
        ok = qs_outside_check(a->query->checker, &formula, bytes, size, sink.stop,
                              &a->decision->checker_seconds, error);
    }
    a->decision->lrat = ok && strcmp(summary.format, "LRAT") == 0;
    qs_input_close(proof);
    qs_clauses_release(&formula);
    return ok || qs_fail_within(error, "the solver's proof is %s",
                                error->status == QS_INVALID ? "rejected" : "not checked");
}

/* A proof that there was no time to check is still kept, since it may have cost hours. */
static bool conclude_refutation(attempt *a, qs_error *error)
{
    qs_output *kept = a->method->settings.proof;
    const bool checked = fetch_proof(a, error) && check_proof(a, error);
    if ((!checked && error->status != QS_NO_ANSWER) ||
        (kept != NULL && !copy_proof(a, kept, error))) {
        a->decision->verdict = QS_UNKNOWN;
        return false;
    }
    a->decision->checked = checked;
    return checked;
}

bool qs_decide(const qs_query *query, const qs_method *method, qs_decision *decision,
               qs_error *error)
{
    assert(query->source != NULL && (query->certify || query->checker == NULL));
    *decision = (qs_decision){.conflicts = -1};
    attempt a = {.query = query,
                 .method = method,
                 .proves = query->certify || method->settings.proof != NULL,
                 .decision = decision};
    const bool external = method->external != NULL;
    bool ok = !external || qs_external_check(method->external, &a.proves, error);
    if (ok && query->certify && !external) {
        ok = (a.held = qs_output_memory(error)) != NULL;
    } else if (ok && (external || a.proves)) {
        ok = (a.workspace = qs_scratch_make(error)) != NULL;
    }
    ok = ok && (external ? run_external(&a, error) : run_linked(&a, error));
    if (!ok) {
        decision->verdict = QS_UNKNOWN;
    } else if (a.proves && decision->verdict == QS_UNSATISFIABLE) {
        ok = conclude_refutation(&a, error);
    }
    qs_output_discard(a.held);
    qs_scratch_remove(a.workspace);
    return ok;
}
