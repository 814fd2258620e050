#include "command/options.h"
#include "command/output.h"
#include "judge/judge.h"

#include <inttypes.h>
#include <stdlib.h>

static const cmd_option opt_up_to_symmetry = {
    .name = "up-to-symmetry",
    .help = "Ask only for one solution of each class, as for a formula that breaks symmetry."};

static const cmd_option opt_max_solutions = {
    .name = "max-solutions",
    .value = "COUNT",
    .help = "Give up if the problem has more than COUNT solutions (default: 100000)."};

static void show_progress(void *context, uint64_t solutions)
{
    cmd_progress(context, "%" PRIu64 " solutions", solutions);
}

/* Text has no null, and leaving the line out would hide that the question is open. */
static json_t *with_ruling(const cmd_call *call, json_t *facts, const char *key, qs_ruling ruling)
{
    if (ruling == QS_UNDECIDED) {
        return qs_json_with(facts, key, call->json ? json_null() : json_string("unknown"));
    }
    return qs_json_with(facts, key, json_boolean(ruling == QS_HOLDS));
}

/* A note also goes into JSON, since a program may not see standard error. */
static json_t *with_note(cmd_call *call, json_t *facts, const char *key, const char *text)
{
    if (*text == '\0') {
        return facts;
    }
    cmd_note(call, "%s", text);
    return call->json ? qs_json_with(facts, key, qs_json_text(text)) : facts;
}

/* Takes over a list of numbers. Text gets them on one line. */
static json_t *with_numbers(const cmd_call *call, json_t *facts, const char *key, json_t *list)
{
    if (call->json || list == NULL) {
        return qs_json_with(facts, key, list);
    }
    char *text = json_dumps(list, 0);
    facts = qs_json_with(facts, key, text != NULL ? json_string(text) : NULL);
    free(text);
    json_decref(list);
    return facts;
}

static json_t *with_propagation(const cmd_call *call, json_t *facts, const qs_judgement *judgement)
{
    facts = with_ruling(call, facts, "propagates", judgement->propagates);
    if (judgement->propagates != QS_FAILS) {
        return facts;
    }
    json_t *partial = json_array();
    for (size_t i = 0; i < judgement->partial_count; i++) {
        partial = qs_json_then(partial, json_integer(judgement->partial[i]));
    }
    facts = with_numbers(call, facts, "partial_assignment", partial);
    return qs_json_with(facts, "unforced",
                        judgement->unforced != 0 ? json_integer(judgement->unforced) : json_null());
}

static json_t *true_variables(const qs_problem *problem, const bool *values)
{
    json_t *list = json_array();
    for (int variable = 1; variable <= qs_problem_inputs(problem); variable++) {
        list = values[variable] ? qs_json_then(list, json_integer(variable)) : list;
    }
    return list;
}

static const char *reason_for_loss(const qs_judge_request *request)
{
    return request->up_to_symmetry
               ? "the formula admits neither this solution nor any of its images"
               : "this is a solution, but the formula does not admit it";
}

static bool print_judgement(cmd_call *call, const qs_judge_request *request,
                            const qs_judgement *judgement, qs_error *error)
{
    const qs_problem *problem = request->problem;
    json_t *facts = with_ruling(call, json_object(), "valid", qs_judgement_valid(judgement));
    facts = with_ruling(call, facts, "sound", judgement->sound);
    facts = with_ruling(call, facts, "complete", judgement->complete);
    /* The keys are those of solve, so that the board reader takes a counterexample back. */
    facts =
        (problem->kind->on_board ? qs_json_with_question : qs_json_with_problem)(facts, problem);
    if (request->up_to_symmetry) {
        facts = qs_json_with(facts, "up_to_symmetry", json_true());
    }
    if (judgement->all_listed) {
        facts = qs_json_with_count(facts, "solutions", judgement->solutions);
    }
    facts = with_ruling(call, facts, "one_model_each", judgement->one_model_each);
    facts = with_note(call, facts, "remark", judgement->remark.message);
    facts = with_note(call, facts, "assumed", judgement->assumed.message);
    const bool admitted = judgement->sound == QS_FAILS;
    const bool *lost = judgement->complete == QS_FAILS ? judgement->lost : NULL;
    const bool *values = admitted ? judgement->wrong : lost;
    if (values != NULL) {
        facts = qs_json_with(facts, "counterexample", json_string(admitted ? "admitted" : "lost"));
        facts = qs_json_with(
            facts, "reason",
            qs_json_text(admitted ? judgement->reason.message : reason_for_loss(request)));
    }
    if (!problem->kind->on_board) {
        if (values != NULL) {
            facts = with_numbers(call, facts, "true_variables", true_variables(problem, values));
        }
        return cmd_print_result(call, with_propagation(call, facts, judgement), NULL, NULL, error);
    }
    qs_board board = {0};
    const bool ok =
        (values == NULL || qs_problem_decode(problem, values, &board, error)) &&
        cmd_print_result(call, json_incref(facts), values != NULL ? &board : NULL, NULL, error);
    json_decref(facts);
    qs_board_release(&board);
    return ok;
}

static bool judge(cmd_call *call, const qs_judge_request *request, qs_error *error)
{
    qs_judgement judgement;
    bool ok = qs_judge(request, &judgement, error);
    const qs_ruling valid = qs_judgement_valid(&judgement);
    if (judgement.begun && cmd_reportable(ok, error)) {
        /* The verdict settles the matter, whatever else is left open. */
        if (!ok && valid != QS_UNDECIDED) {
            cmd_note(call, "could not finish: %s", error->message);
            ok = true;
        } else if (!ok) {
            qs_error_add_context(error, "found no fault, but could not finish");
        }
        ok = print_judgement(call, request, &judgement, error) && ok;
    }
    if (ok && judgement.sound == QS_HOLDS && judgement.complete == QS_FAILS &&
        request->problem->kind->on_board && !request->up_to_symmetry) {
        cmd_note(call, "if the formula is meant to break symmetry, add --up-to-symmetry");
    }
    call->exit_code = valid == QS_HOLDS ? CMD_DONE : CMD_WRONG;
    qs_judgement_release(&judgement);
    return ok;
}

static bool run(cmd_call *call, qs_error *error)
{
    qs_problem problem;
    int most = 0;
    if (!cmd_int(call, &opt_max_solutions, 1, QS_MOST_SOLUTIONS, &most, error) ||
        !cmd_read_problem(call, &problem, error)) {
        return false;
    }
    problem.or_better = cmd_has(call, &cmd_opt_or_better);
    const qs_judge_request request = {.problem = &problem,
                                      .map_path = cmd_text(call, &cmd_opt_map),
                                      .path = call->operands[2],
                                      .up_to_symmetry = cmd_has(call, &opt_up_to_symmetry),
                                      .max_solutions = (uint64_t)most,
                                      .stop = &call->stop,
                                      .progress = show_progress,
                                      .context = call};
    const bool ok = judge(call, &request, error);
    qs_problem_release(&problem);
    return ok;
}

const cmd_command cmd_judge_command = {
    .name = "judge",
    .usage = QS_LIST("PROBLEM N FORMULA"),
    .summary = "Decide whether anyone's formula encodes a problem correctly",
    .description =
        "Reads a DIMACS formula. Unless --map or its comments say otherwise, variable (row - 1) * "
        "N + column is a queen on that square. State the problem as for encode. The formula is "
        "sound if it admits nothing but solutions, complete if it admits them all, and valid if it "
        "is both. Otherwise a board that it wrongly admits or loses is drawn. For card, the result "
        "also says whether unit propagation enforces the bound.\n"
        "Every solution is listed, so keep N small. The exit code is 0 for a valid formula, 1 for "
        "a wrong one, and 3 if a limit came first.",
    .examples =
        QS_LIST("queensat judge queens 8 mine.cnf", "queensat judge queens 8 log.cnf --map log.map",
                "queensat judge nondom 5 --free 3 mine.cnf --up-to-symmetry",
                "queensat judge card 12 --at-most 3 counter.cnf --json"),
    .options =
        CMD_OPTIONS(CMD_QUESTION_OPTIONS, &cmd_opt_map, &cmd_opt_or_better, &opt_up_to_symmetry,
                    &opt_max_solutions, &cmd_opt_json, &cmd_opt_time_limit),
    .rewordings = (const cmd_rewording[]){{&cmd_opt_k, "Use K queens."}, {0}},
    .problems = CMD_ALL_PROBLEMS,
    .run = run,
};
