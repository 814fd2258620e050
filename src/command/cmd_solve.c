#include "base/path.h"
#include "command/options.h"
#include "command/output.h"

#include <inttypes.h>

static const cmd_option opt_proof = {
    .name = "proof",
    .value = "FILE",
    .help = "Check a refutation and write it to FILE, as DRAT; as LRAT if the name ends in .lrat, "
            "which needs CaDiCaL 1.9 or later.",
};

/* Measurements differ from run to run, so the text leaves them out. */
static json_t *with_measurements(json_t *facts, const qs_solution *solution)
{
    if (solution->decision.conflicts >= 0) {
        facts = qs_json_with(facts, "conflicts", json_integer(solution->decision.conflicts));
    }
    if (solution->decision.peak_bytes > 0) {
        facts = qs_json_with_count(facts, "memory_bytes", solution->decision.peak_bytes);
    }
    return qs_json_with(facts, "cpu_seconds", json_real(solution->decision.seconds));
}

static bool print_solution(cmd_call *call, const qs_solve_request *request,
                           const qs_solution *solution, bool complete, qs_error *error)
{
    const qs_problem *problem = request->problem;
    const qs_board *board = qs_solution_board(problem, solution);
    if (!request->all) {
        json_t *facts = qs_solution_facts(problem, solution, call->json);
        return cmd_print_result(call, call->json ? with_measurements(facts, solution) : facts,
                                board, NULL, error);
    }
    /* The text draws every board, so the count of the first alone would mislead. */
    json_t *facts = call->json ? qs_solution_facts(problem, solution, true)
                               : qs_verdict_facts(problem, solution->decision.verdict);
    facts = qs_json_with(facts, "complete", json_boolean(complete));
    if (!complete && qs_interrupted()) {
        /* Whoever presses Ctrl-C wants the prompt back, not thousands of boards. */
        facts = qs_json_with_count(facts, "total", solution->boards.total);
        return cmd_print_result(call, facts, board, NULL, error);
    }
    return cmd_print_result(call, facts, board, &solution->boards, error);
}

/* Only a refutation replaces the file. */
static bool close_proof(cmd_call *call, qs_output *proof, qs_verdict verdict, qs_error *error)
{
    if (verdict == QS_SATISFIABLE) {
        cmd_note(call, "no proof is written, since the formula is satisfiable");
    }
    const bool refuted = verdict == QS_UNSATISFIABLE;
    return cmd_output_finish(call, proof, refuted, error) || !refuted;
}

static bool solve(cmd_call *call, qs_solve_request *request, qs_error *error)
{
    const char *path = cmd_text(call, &opt_proof);
    qs_output *proof = path != NULL ? cmd_output_open(call, path, error) : NULL;
    if (path != NULL && proof == NULL) {
        return false;
    }
    request->method.settings.proof = proof;
    request->method.settings.lrat = path != NULL && qs_path_has_extension(path, ".lrat");
    qs_solution solution;
    bool ok = qs_solve(request, &solution, error);
    cmd_progress_clear(call);
    const qs_verdict verdict = solution.decision.verdict;
    const bool prints =
        cmd_reportable(ok, error) && !(proof == call->out && verdict == QS_UNSATISFIABLE);
    ok = (proof == NULL || close_proof(call, proof, verdict, error)) &&
         (!prints || print_solution(call, request, &solution, ok, error)) && ok;
    call->exit_code = cmd_verdict_exit_code(verdict);
    qs_solution_release(&solution);
    return ok;
}

static void show_progress(void *call, uint64_t total)
{
    cmd_progress(call, "%" PRIu64 " boards so far", total);
}

static bool read_method(const cmd_call *call, qs_method *method, qs_error *error)
{
    const qs_solver_kind kind = (qs_solver_kind)cmd_choice(call, &cmd_opt_solver, QS_CADICAL);
    *method = (qs_method){.settings = {.kind = kind, .seed = call->seed, .stop = &call->stop},
                          .external = cmd_text(call, &cmd_opt_external)};
    method->settings.options =
        cmd_texts(call, &cmd_opt_solver_option, &method->settings.option_count);
    const char *reason = "is for the linked solvers, and cannot be used with --external";
    return method->external == NULL || (cmd_refuse(call, &cmd_opt_solver, reason, error) &&
                                        cmd_refuse(call, &cmd_opt_solver_option, reason, error));
}

static bool run(cmd_call *call, qs_error *error)
{
    qs_problem problem = {.kind = qs_problem_kind_named(call->operands[0], error)};
    qs_solve_request request = {.problem = &problem,
                                .any_encoding = !cmd_has(call, &cmd_opt_setting[QS_SET_AMO]) &&
                                                !cmd_has(call, &cmd_opt_setting[QS_SET_CARD]),
                                .all = cmd_has(call, &cmd_opt_all),
                                .progress = show_progress,
                                .context = call};
    const bool ok = problem.kind != NULL && cmd_read_max_boards(call, &request.max_boards, error) &&
                    read_method(call, &request.method, error) &&
                    qs_solve_check(&request, cmd_has(call, &opt_proof), error) &&
                    cmd_read_problem(call, &problem, error) && solve(call, &request, error);
    qs_problem_release(&problem);
    return ok;
}

static const cmd_rewording rewordings[] = {
    {&cmd_opt_k, "Use K queens."},
    {&cmd_opt_jobs, "Search for --free best on J cores (default: all). Solving takes one."},
    {0},
};

const cmd_command cmd_solve_command = {
    .name = "solve",
    .usage = QS_LIST("PROBLEM N"),
    .summary = "Solve a problem with a SAT solver, and validate the board",
    .description =
        "Encodes the problem, solves it, and prints the board once the validator has accepted it. "
        "The exit code is 10 if there is a board, 20 if there is none, and 3 without an answer.\n"
        "An unsatisfiable answer is the solver's word unless it says 'checked: yes', which takes "
        "--proof, or {proof} in an external solver's command.",
    .examples = QS_LIST("queensat solve queens 8", "queensat solve queens 8 --all",
                        "queensat solve nondom 6 --free 6 --proof six.drat",
                        "queensat solve queens 20 --external 'minisat {cnf} {result}'"),
    .options = CMD_OPTIONS(CMD_BOARD_PROBLEM_OPTIONS, &cmd_opt_solver, &cmd_opt_solver_option,
                           &cmd_opt_external, &cmd_opt_all, &cmd_opt_max_boards, &opt_proof,
                           &cmd_opt_time_limit, &cmd_opt_seed, &cmd_opt_jobs, &cmd_opt_json),
    .rewordings = rewordings,
    .problems = CMD_BOARD_PROBLEMS,
    .run = run,
};
