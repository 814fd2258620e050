/* The options that several commands share: those that state a problem, read a board or choose a
 * solver. */
#pragma once

#include "board/read.h"
#include "command/call.h"
#include "formula/questions.h"
#include "formula/solve.h"

/* --read-as FORM, and -n N for commands that have no operand N. The reader's messages name
 * --read-as, so every command that reads a board lists it. */
extern const cmd_option cmd_opt_read_as, cmd_opt_n;

/* --given FILE and --blocked FILE. */
extern const cmd_option cmd_opt_given, cmd_opt_blocked;

/* What --read-as says. */
qs_form cmd_form(const cmd_call *call);

/* qs_boards_load, as --read-as and -n say. */
bool cmd_load_boards(const cmd_call *call, const char *path, qs_colours colours,
                     qs_board_list *boards, qs_error *error);

/* --solver NAME, --solver-option NAME=VALUE (which repeats) and --external CMD. */
extern const cmd_option cmd_opt_solver, cmd_opt_solver_option, cmd_opt_external;

/* --map FILE and --or-better, which say how to read anyone's formula. */
extern const cmd_option cmd_opt_map, cmd_opt_or_better;

static inline int cmd_verdict_exit_code(qs_verdict verdict)
{
    return verdict == QS_SATISFIABLE ? CMD_SATISFIABLE : CMD_UNSATISFIABLE;
}

extern const cmd_option cmd_opt_free, cmd_opt_symmetric, cmd_opt_clauses, cmd_opt_shuffle,
    cmd_opt_scramble;

/* --at-most, --at-least and --exactly, by qs_relation. */
extern const cmd_option cmd_opt_relation[QS_RELATIONS];

/* --amo, --card and the rest, by qs_setting. */
extern const cmd_option cmd_opt_setting[QS_SETTINGS];

/* For a command's option list. A question is a problem without its settings. `best` also obeys
 * --seed, --jobs and --time-limit, if listed. */
#define CMD_BOARD_QUESTION_OPTIONS                                                                 \
    &cmd_opt_k, &cmd_opt_free, &cmd_opt_given, &cmd_opt_blocked, &cmd_opt_symmetric,               \
        &cmd_opt_read_as
#define CMD_RELATION_OPTIONS                                                                       \
    &cmd_opt_relation[QS_AT_MOST], &cmd_opt_relation[QS_AT_LEAST], &cmd_opt_relation[QS_EXACTLY]
#define CMD_QUESTION_OPTIONS CMD_BOARD_QUESTION_OPTIONS, CMD_RELATION_OPTIONS
#define CMD_BOARD_PROBLEM_OPTIONS                                                                  \
    CMD_BOARD_QUESTION_OPTIONS, &cmd_opt_setting[QS_SET_AMO], &cmd_opt_setting[QS_SET_CARD],       \
        &cmd_opt_setting[QS_SET_CARD_QUEENS], &cmd_opt_setting[QS_SET_CARD_FREE],                  \
        &cmd_opt_setting[QS_SET_MODEL], &cmd_opt_setting[QS_SET_ORDER],                            \
        &cmd_opt_setting[QS_SET_SYMMETRY], &cmd_opt_clauses, &cmd_opt_shuffle
#define CMD_PROBLEM_OPTIONS CMD_BOARD_PROBLEM_OPTIONS, CMD_RELATION_OPTIONS

/* Each kind of problem that the command takes, then NULL. */
const qs_problem_kind *cmd_problem_at(const cmd_command *command, size_t index);

/* The option that gives a parameter. The relation matters only for a bound. */
const cmd_option *cmd_parameter_option(const qs_parameter *parameter, qs_relation relation);

/* Overwrites `questions` with the operands and CMD_QUESTION_OPTIONS, and refuses the options of
 * other problems. */
bool cmd_read_question_texts(const cmd_call *call, qs_questions *questions, qs_error *error);

/* The same where --read-as can only be about --given and --blocked. */
bool cmd_read_questions(const cmd_call *call, qs_questions *questions, qs_error *error);

/* Sets in `settings` what --shuffle and --scramble say. */
bool cmd_read_shuffle(const cmd_call *call, qs_settings *settings, qs_error *error);

/* Overwrites `problem` with the one problem of a command line, with its settings, completed. After
 * a failure there is nothing to release. */
bool cmd_read_problem(const cmd_call *call, qs_problem *problem, qs_error *error);

/* The same for text such as "nondom 8 -k 5 --free 17", which may hold CMD_QUESTION_OPTIONS. A
 * target may be left out. The call supplies the seed, jobs and stop. */
bool cmd_problem_from_words(const cmd_call *call, const char *text, qs_problem *problem,
                            qs_error *error);
