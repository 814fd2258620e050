#include "formula/decode.h"

#include "solver/answer.h"

#include <stdlib.h>
#include <string.h>

static void encode_at_least(qs_sink *sink, const int *literals, size_t count, size_t bound)
{
    const qs_settings usual = {.chosen[QS_SET_CARD] = QS_DEFAULT_CARD};
    qs_encode_between(sink, qs_settings_encoding(&usual, QS_SET_CARD, false), literals, count,
                      (int64_t)bound, (int64_t)count);
}

/* The whole formula has passed through the sink. */
static bool conclude(qs_assignment_check *check, const qs_sink *sink, const qs_problem *problem,
                     const qs_square_map *map, qs_solution *solution, qs_error *error)
{
    const qs_answer *answer = check->answer;
    solution->decision.conflicts = answer->conflicts;
    if (answer->verdict == QS_UNKNOWN) {
        return qs_fail(error, QS_NO_ANSWER, "the solver gave no verdict");
    }
    if (answer->verdict == QS_SATISFIABLE && answer->values == NULL) {
        return qs_fail(error, QS_BAD_INPUT,
                       "the answer says satisfiable, but has no model (minisat writes it to its "
                       "second argument, and z3's optimiser needs -model)");
    }
    const size_t own = map->spans == NULL ? (size_t)map->inputs : map->count;
    if (answer->verdict == QS_SATISFIABLE &&
        !(qs_assignment_check_finish(check, sink, map->literals, own, error) &&
          qs_problem_accept(problem, map, answer->values, answer->variables, &solution->board,
                            &solution->free, error))) {
        return false;
    }
    solution->decision.verdict = answer->verdict;
    solution->decision.optimum = answer->optimum;
    return true;
}

/* The answer is read first, so that the formula can be checked as it streams past. */
static bool decode(const qs_decode_request *request, qs_input *formula, qs_input *printed,
                   qs_decoded *decoded, qs_error *error)
{
    qs_answer answer;
    if (!qs_answer_read(printed, &answer, error)) {
        return false;
    }
    qs_assignment_check check = {.answer = &answer, .encode = encode_at_least};
    qs_sink sink = qs_assignment_check_sink(&check);
    sink.stop = request->stop;
    qs_formula_request reading = request->reading;
    reading.skip_cubes = true;
    qs_formula_file file;
    decoded->described = qs_formula_file_read(formula, &reading, &sink, &file, error);
    decoded->problem = file.problem;
    const bool ok = decoded->described &&
                    (conclude(&check, &sink, &file.problem, &file.map, &decoded->solution, error) ||
                     qs_fail_within(error, "%s", printed->name));
    decoded->remark = file.remark;
    if (!ok && error->status == QS_INVALID && check.passed) {
        qs_formula_file_explain(&file, &decoded->solution.board, error);
    }
    qs_square_map_release(&file.map);
    free(check.open);
    qs_answer_release(&answer);
    return ok;
}

bool qs_decode(const qs_decode_request *request, qs_decoded *decoded, qs_error *error)
{
    *decoded = (qs_decoded){.solution.decision.conflicts = -1};
    if (strcmp(request->formula_path, "-") == 0 && strcmp(request->answer_path, "-") == 0) {
        return qs_fail(error, QS_BAD_INPUT,
                       "the formula and the answer cannot both come from standard input");
    }
    qs_input *formula = qs_input_open(request->formula_path, error);
    qs_input *printed = formula == NULL ? NULL : qs_input_open(request->answer_path, error);
    const bool ok = printed != NULL && decode(request, formula, printed, decoded, error);
    qs_input_close(printed);
    qs_input_close(formula);
    return ok;
}

void qs_decoded_release(qs_decoded *decoded)
{
    qs_problem_release(&decoded->problem);
    qs_solution_release(&decoded->solution);
}

bool qs_decode_literals(const qs_problem *problem, const qs_square_map *map,
                        const qs_clauses *clauses, const int *literals, size_t count,
                        const qs_stop *stop, qs_solution *solution, qs_error *error)
{
    *solution = (qs_solution){0};
    qs_answer answer = {.conflicts = -1};
    qs_assignment_check check = {.answer = &answer};
    qs_sink sink = qs_assignment_check_sink(&check);
    sink.stop = stop;
    bool ok = qs_answer_assign(&answer, literals, count, error);
    if (ok) {
        qs_clauses_replay(clauses, &sink);
        ok = conclude(&check, &sink, problem, map, solution, error);
    }
    free(check.open);
    qs_answer_release(&answer);
    return ok;
}
