#include "board/pattern.h"
#include "check/check.h"
#include "command/options.h"
#include "command/output.h"
#include "report/picture.h"

static bool read_problem(const cmd_call *call, const qs_problem_kind *kind, qs_problem *problem,
                         qs_error *error)
{
    problem->kind = kind;
    if (!kind->on_board) {
        return qs_fail(error, QS_BAD_INPUT, "%s has no board to check", kind->name);
    }
    for (const qs_parameter *p = kind->parameters; p->key != NULL; p++) {
        int value = p->type == QS_COUNT ? QS_FROM_BOARD : 0;
        if (!cmd_int(call, cmd_parameter_option(p, problem->relation), 0,
                     QS_MAX_NONDOM_N * QS_MAX_NONDOM_N, &value, error)) {
            return false;
        }
        qs_parameter_set(problem, p, value);
    }
    return true;
}

static json_t *count_or_null(int64_t count)
{
    return count < 0 ? json_null() : json_integer(count);
}

static bool report(cmd_call *call, const qs_check_request *request, const qs_check_verdict *verdict,
                   qs_error *error)
{
    const qs_board *board = verdict->board;
    json_t *facts = json_pack("{sbsi}", "valid", verdict->valid, "n", board->n);
    if (request->problem.kind->armies) {
        facts = qs_json_with(qs_json_with(facts, "k", json_integer(verdict->k)), "spare",
                             count_or_null(verdict->spare));
    }
    facts = qs_json_with(facts, "free", count_or_null(verdict->free));
    if (request->boards->count > 1) {
        facts = qs_json_with_count(facts, "boards_read", request->boards->count);
    }
    if (!verdict->valid && call->json) {
        facts = qs_json_with(facts, "reason", qs_json_text(verdict->fault.message));
    }
    facts = qs_json_with_look(facts, board, call->json);
    const bool drawn = board->n <= QS_MAX_DRAWN_N && qs_board_stray(board) == NULL;
    return cmd_print_result(call, facts, call->json || drawn ? board : NULL, NULL, error) &&
           (verdict->valid ||
            qs_fail(error, QS_INVALID, "%s%s", verdict->fault.message, verdict->advice));
}

static bool run(cmd_call *call, qs_error *error)
{
    qs_board_list loaded = {0};
    qs_board_list *boards = call->boards != NULL ? call->boards : &loaded;
    qs_check_request request = {
        .boards = boards, .sized = cmd_has(call, &cmd_opt_n), .stop = &call->stop};
    qs_questions asked;
    qs_check_verdict verdict;
    /* --read-as is about the boards that are checked, and not about the restrictions. */
    const bool ok =
        cmd_read_question_texts(call, &asked, error) &&
        read_problem(call, asked.kind, &request.problem, error) &&
        (boards != &loaded ||
         cmd_load_boards(call, call->operands[1],
                         asked.kind->armies ? QS_TWO_COLOURS : QS_ONE_COLOUR, boards, error)) &&
        qs_questions_restrict(&asked, (qs_read_options){.n = boards->boards[0].n}, &request.problem,
                              error) &&
        qs_check(&request, &verdict, error) && report(call, &request, &verdict, error);
    qs_problem_release(&request.problem);
    qs_board_list_release(&loaded);
    return ok;
}

static const cmd_rewording rewordings[] = {
    {&cmd_opt_k, "Require K queens of each colour (default: N for nondom, the smaller army for "
                 "peaceable, and otherwise as many as the board has)."},
    {&cmd_opt_free, "Require at least U free squares."},
    {&cmd_opt_given, "Require the queens in FILE."},
    {&cmd_opt_blocked, "Forbid the squares in FILE."},
    {&cmd_opt_symmetric, "Require that this map leave the board unchanged."},
    {0},
};

const cmd_command cmd_check_command = {
    .name = "check",
    .usage = QS_LIST("PROBLEM FILE"),
    .summary = "Validate a board, and say what is wrong with it",
    .description = "Reads a board in any form, the output of the other commands included. Its free "
                   "squares are counted afresh.\n"
                   "Every board of the file is checked. The exit code is 0 if all are valid, and "
                   "otherwise 1, with the queens at fault named.",
    .examples = QS_LIST("echo 2 4 6 8 3 1 7 5 | queensat check queens -",
                        "queensat check nondom board.csv --free 11",
                        "queensat check nondom squares.txt -n 8 -k 3"),
    .options = CMD_OPTIONS(&cmd_opt_n, &cmd_opt_k, &cmd_opt_free, &cmd_opt_given, &cmd_opt_blocked,
                           &cmd_opt_symmetric, &cmd_opt_read_as, &cmd_opt_json),
    .rewordings = rewordings,
    .problems = CMD_BOARD_PROBLEMS,
    .run = run,
};
