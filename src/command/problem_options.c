#include "command/options.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

#define CHOICES(function, setting)                                                                 \
    static const char *function(size_t index)                                                      \
    {                                                                                              \
        return qs_setting_choice((setting), index);                                                \
    }

CHOICES(amo_name, QS_SET_AMO)
CHOICES(card_name, QS_SET_CARD)
CHOICES(model_name, QS_SET_MODEL)
CHOICES(order_name, QS_SET_ORDER)
CHOICES(symmetry_name, QS_SET_SYMMETRY)

const cmd_option cmd_opt_free = {
    .name = "free",
    .value = "U",
    .help = "Leave at least U squares free. U is a number, best (what find reaches) "
            "or an offset from it such as best+1."};

static const char *symmetric_name(size_t index)
{
    return qs_symmetric_name(index + 1);
}

const cmd_option cmd_opt_symmetric = {
    .name = "symmetric",
    .value = "MAP",
    .choice = symmetric_name,
    .lists = true,
    .help = "Take only boards that this map leaves unchanged. mirror is left-right, diagonal swaps "
            "rows and columns, and +swap also swaps the colours."};

const cmd_option cmd_opt_clauses = {
    .name = "clauses",
    .value = "FILE",
    .help = "Add the clauses of FILE, whose literals are numbers or names such as -queen(1,1)."};

const cmd_option cmd_opt_scramble = {
    .name = "scramble",
    .value = "SEED",
    .help = "As --shuffle, and also rename the variables and flip their signs. decode undoes it."};

const cmd_option cmd_opt_shuffle = {
    .name = "shuffle", .value = "SEED", .help = "Permute the clauses and their literals."};

const cmd_option cmd_opt_relation[QS_RELATIONS] = {
    [QS_AT_MOST] = {.name = "at-most",
                    .value = "K",
                    .help = "For card, let at most K inputs be true."},
    [QS_AT_LEAST] = {.name = "at-least",
                     .value = "K",
                     .help = "For card, make at least K inputs true."},
    [QS_EXACTLY] = {
        .name = "exactly", .value = "K", .help = "For card, make exactly K inputs true."}};

#define SETTING(option, names, text)                                                               \
    {                                                                                              \
        .name = (option), .value = "NAME", .choice = (names), .lists = true, .help = (text)        \
    }

const cmd_option cmd_opt_setting[QS_SETTINGS] = {
    [QS_SET_AMO] = SETTING(
        "amo", amo_name, "Use this at-most-one encoding (default for queens: " QS_DEFAULT_AMO ")."),
    [QS_SET_CARD] =
        SETTING("card", card_name, "Use this cardinality encoding (default: " QS_DEFAULT_CARD ")."),
    [QS_SET_CARD_QUEENS] = SETTING(
        "card-queens", card_name, "Count the queens with this encoding (default: that of --card)."),
    [QS_SET_CARD_FREE] = SETTING("card-free", card_name,
                                 "Count the free squares, or the black queens, with this encoding "
                                 "(default: that of --card)."),
    [QS_SET_MODEL] = SETTING("model", model_name,
                             "State the problem in this way. queens has direct (the default), "
                             "order, log and coupled; nondom and peaceable have the others "
                             "(default: levels up to N = 16 unless maximising, otherwise lines)."),
    [QS_SET_ORDER] = SETTING("order", order_name,
                             "Count the squares in this order (default: " QS_DEFAULT_ORDER ")."),
    [QS_SET_SYMMETRY] = SETTING("symmetry", symmetry_name,
                                "With lex, drop most mirror images and turns of each board, which "
                                "keeps the answer (default: none).")};

const cmd_option *cmd_parameter_option(const qs_parameter *parameter, qs_relation relation)
{
    if (parameter->type == QS_BOUND) {
        return &cmd_opt_relation[relation];
    }
    return parameter->type == QS_TARGET ? &cmd_opt_free : &cmd_opt_k;
}

const qs_problem_kind *cmd_problem_at(const cmd_command *command, size_t index)
{
    for (size_t i = 0; command->problems != CMD_NO_PROBLEMS && qs_problem_kind_at(i) != NULL; i++) {
        const qs_problem_kind *kind = qs_problem_kind_at(i);
        if ((command->problems == CMD_ALL_PROBLEMS || kind->on_board) && index-- == 0) {
            return kind;
        }
    }
    return NULL;
}

static bool takes_option(const qs_problem_kind *kind, const cmd_option *option)
{
    for (const qs_parameter *p = kind->parameters; p->key != NULL; p++) {
        for (qs_relation relation = 0; relation < QS_RELATIONS; relation++) {
            if (cmd_parameter_option(p, relation) == option) {
                return true;
            }
        }
    }
    return kind->on_board &&
           (option == &cmd_opt_given || option == &cmd_opt_blocked || option == &cmd_opt_symmetric);
}

/* Refuses an option of other problems, naming them. */
static bool check_option(const cmd_call *call, const qs_problem_kind *kind,
                         const cmd_option *option, qs_error *error)
{
    char reason[sizeof error->message] = "";
    for (size_t i = 0; qs_problem_kind_at(i) != NULL; i++) {
        if (takes_option(qs_problem_kind_at(i), option)) {
            QS_APPEND(reason, "%s%s", *reason ? ", " : "applies only to ",
                      qs_problem_kind_at(i)->name);
        }
    }
    return !*reason || takes_option(kind, option) || cmd_refuse(call, option, reason, error);
}

bool cmd_read_question_texts(const cmd_call *call, qs_questions *questions, qs_error *error)
{
    if (call->operand_count < 2) {
        return qs_fail(error, QS_BAD_INPUT, "give a problem and its size, such as 'queens 8'");
    }
    *questions =
        (qs_questions){.kind = qs_problem_kind_named(call->operands[0], error),
                       .sizes = call->operands[1],
                       .k = cmd_text(call, &cmd_opt_k),
                       .free = cmd_text(call, &cmd_opt_free),
                       .given = cmd_text(call, &cmd_opt_given),
                       .blocked = cmd_text(call, &cmd_opt_blocked),
                       .form = cmd_form(call),
                       .clauses = cmd_text(call, &cmd_opt_clauses),
                       .search = {.seed = call->seed, .jobs = call->jobs, .stop = &call->stop}};
    for (qs_relation relation = 0; relation < QS_RELATIONS; relation++) {
        questions->bounds[relation] = cmd_text(call, &cmd_opt_relation[relation]);
    }
    bool ok = questions->kind != NULL;
    for (const cmd_option *const *option = call->command->options; ok && *option != NULL;
         option++) {
        ok = check_option(call, questions->kind, *option, error);
    }
    const char *symmetric = cmd_text(call, &cmd_opt_symmetric);
    if (ok && symmetric != NULL) {
        size_t index = 0;
        ok = cmd_choice_named(&cmd_opt_symmetric, symmetric, &index, error);
        questions->symmetric = (qs_symmetric)(index + 1);
    }
    return ok;
}

bool cmd_read_questions(const cmd_call *call, qs_questions *questions, qs_error *error)
{
    return cmd_read_question_texts(call, questions, error) &&
           (questions->given != NULL || questions->blocked != NULL ||
            cmd_refuse(call, &cmd_opt_read_as, "needs --given or --blocked", error));
}

bool cmd_read_shuffle(const cmd_call *call, qs_settings *settings, qs_error *error)
{
    const bool scramble = cmd_has(call, &cmd_opt_scramble);
    int64_t seed = 0;
    const bool ok =
        cmd_int64(call, scramble ? &cmd_opt_scramble : &cmd_opt_shuffle, 0, INT64_MAX, &seed,
                  error) &&
        (!scramble || cmd_refuse(call, &cmd_opt_shuffle, "is part of --scramble", error));
    settings->shuffle = scramble || cmd_has(call, &cmd_opt_shuffle);
    settings->scramble = scramble;
    settings->shuffle_seed = (uint64_t)seed;
    return ok;
}

static bool read_one(const cmd_call *call, bool may_maximise, qs_problem *problem, qs_error *error)
{
    qs_questions questions;
    qs_settings settings = {0};
    *problem = (qs_problem){0};
    if (!cmd_read_questions(call, &questions, error) || !cmd_read_shuffle(call, &settings, error)) {
        return false;
    }
    if (qs_questions_range(&questions)) {
        return qs_fail(error, QS_BAD_INPUT,
                       "%s takes one whole number each for N and the problem's options",
                       call->command->name);
    }
    for (qs_setting setting = 0; setting < QS_SETTINGS; setting++) {
        const char *name = cmd_text(call, &cmd_opt_setting[setting]);
        if (name != NULL && !qs_settings_choose(&settings, setting, name, error)) {
            return false;
        }
    }
    questions.may_maximise = may_maximise;
    qs_problem_list list;
    if (qs_questions_expand(&questions, &list, error)) {
        list.problems[0].settings = settings;
        if (qs_problem_complete(&list.problems[0], error)) {
            *problem = list.problems[--list.count];
        }
    }
    qs_problem_list_release(&list);
    return problem->kind != NULL;
}

bool cmd_read_problem(const cmd_call *call, qs_problem *problem, qs_error *error)
{
    return read_one(call, false, problem, error);
}

bool cmd_problem_from_words(const cmd_call *call, const char *text, qs_problem *problem,
                            qs_error *error)
{
    const cmd_command command = {.name = call->command->name,
                                 .usage = QS_LIST("[PROBLEM [N]]"),
                                 .options = CMD_OPTIONS(CMD_QUESTION_OPTIONS)};
    cmd_call inner = {
        .command = &command, .seed = call->seed, .jobs = call->jobs, .stop = call->stop};
    *problem = (qs_problem){0};
    char *line = qs_format(error, "%s", text);
    const char **words =
        line != NULL ? (const char **)qs_alloc(strlen(line) + 1, sizeof *words, error) : NULL;
    int count = 0;
    for (char *rest = line;
         words != NULL && (words[count] = strtok_r(rest, " \t", &rest)) != NULL;) {
        count++;
    }
    const bool ok =
        words != NULL && cmd_parse(&inner, words, error) && read_one(&inner, true, problem, error);
    cmd_call_release(&inner);
    free((void *)words);
    free(line);
    return ok;
}
