#include "compare/campaign.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/version.h"
#include "report/plot.h"

#include <stdio.h>
#include <string.h>

static const double default_time_limit = 60;

void qs_compare_tell(const qs_compare_request *request, bool progress, const char *format, ...)
{
    qs_phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    if (request->tell != NULL) {
        request->tell(request->context, progress, phrase.text);
    }
}

bool qs_compare_lists(const qs_compare_request *request, const qs_problem_kind *kind,
                      qs_setting_lists *lists, qs_error *error)
{
    const char *texts[QS_SETTINGS];
    for (qs_setting setting = 0; setting < QS_SETTINGS; setting++) {
        texts[setting] = request->typed[qs_key_named(qs_setting_name(setting))];
        texts[setting] = kind == NULL && qs_list_has(texts[setting], "all") ? NULL : texts[setting];
    }
    if (!qs_read_setting_lists(kind, texts, lists, error)) {
        return false;
    }
    if (kind == NULL || lists->combinations > 1 || texts[QS_SET_AMO] != NULL ||
        texts[QS_SET_CARD] != NULL ||
        (texts[QS_SET_CARD_QUEENS] != NULL && texts[QS_SET_CARD_FREE] != NULL)) {
        return true;
    }
    /* Without any list, the problem's usual encoding is varied. */
    texts[kind->usual_encoding] = "all";
    return qs_read_setting_lists(kind, texts, lists, error);
}

/* An external solver's text is a command, and a linked one's NULL. */
static bool add_solver(qs_campaign *campaign, qs_solver_kind kind, const char *text,
                       qs_error *error)
{
    const qs_compare_request *request = campaign->request;
    if (campaign->solver_count == QS_MAX_LISTED) {
        return qs_fail(error, QS_BAD_INPUT, "a comparison has at most %d solvers", QS_MAX_LISTED);
    }
    qs_program *solver = &campaign->solvers[campaign->solver_count++];
    if (text == NULL) {
        *solver = qs_program_linked(kind);
        solver->method.settings = (qs_solver_settings){
            kind, request->solver_options.at, request->solver_options.count, .seed = request->seed};
    } else if (qs_program_read(solver, text, true, request->stop, error)) {
        solver->method.external = solver->command;
    } else {
        return false;
    }
    return qs_method_check(&solver->method, error);
}

static bool plan_solvers(qs_campaign *campaign, qs_error *error)
{
    const qs_compare_request *request = campaign->request;
    const char *list = request->typed[QS_KEY_SOLVER];
    list = list == NULL && request->externals.count == 0 ? qs_solver_name(QS_CADICAL) : list;
    bool ok = qs_list_check("--solver", list, qs_solver_name, error) &&
              (list != NULL || request->solver_options.count == 0 ||
               qs_fail(error, QS_BAD_INPUT, "--solver-option is only for a linked solver"));
    /* The solvers come in the order of the list. */
    unsigned taken = 0;
    for (qs_phrase name; ok && qs_list_next(&list, &name);) {
        for (qs_solver_kind kind = 0; ok && qs_solver_name(kind) != NULL; kind++) {
            if (qs_list_has(name.text, qs_solver_name(kind)) && (taken >> kind & 1) == 0) {
                taken |= 1U << kind;
                ok = add_solver(campaign, kind, NULL, error);
            }
        }
    }
    for (size_t i = 0; ok && i < request->externals.count; i++) {
        ok = add_solver(campaign, QS_CADICAL, request->externals.at[i], error);
    }
    return ok;
}

/* Rows name the files that restrict a problem, but a name says nothing of the content. */
static qs_checksum sum_up_restrictions(const qs_compare_request *request, const qs_problem *problem)
{
    const qs_restrictions *restrictions = &problem->restrictions;
    if (request->typed[QS_KEY_GIVEN] == NULL && request->typed[QS_KEY_BLOCKED] == NULL &&
        problem->added == NULL) {
        return (qs_checksum){""};
    }
    const uint64_t squares = qs_checksum_add(0, (int64_t)qs_board_hash(&restrictions->given)) +
                             qs_board_hash(&restrictions->blocked);
    return qs_checksum_text(problem->added != NULL
                                ? qs_checksum_add_digest(squares, &problem->added->digest)
                                : squares);
}

static void describe_solver(const qs_measurement *work, qs_phrase *options, qs_row *row)
{
    const qs_program *program = work->solver;
    const qs_solver_settings *settings = &work->solver->method.settings;
    for (size_t i = 0; i < settings->option_count; i++) {
        QS_APPEND(options->text, "%s%s", i > 0 ? " " : "", settings->options[i]);
    }
    qs_row_set_text(row, QS_KEY_SOLVER, program->command);
    qs_row_set_text(row, QS_KEY_SOLVER_LABEL, program->label);
    qs_row_set_text(row, QS_KEY_SOLVER_VERSION, program->version);
    qs_row_set_text(row, QS_KEY_SOLVER_CHECKSUM, program->checksum.hex);
    qs_row_set_text(row, QS_KEY_SOLVER_OPTIONS, options->text);
    qs_row_set_text(row, QS_KEY_STATUS, "unknown");
    qs_row_set_seconds(row, QS_KEY_SECONDS, 0);
    if (work->solver->method.external == NULL) {
        qs_row_set_whole(row, QS_KEY_SEED, (int64_t)settings->seed);
    } else if (strstr(program->command, QS_SEED_MARK) != NULL) {
        qs_row_set_whole(row, QS_KEY_SEED, (int64_t)work->problem.settings.shuffle_seed);
    }
}

typedef struct {
    qs_campaign *campaign;
    qs_setting_lists lists;
    size_t repeats;
    qs_shard shard;
    qs_checksum restrictions; /* Of the question in hand. */
    size_t formulas;
    size_t refused;   /* Formulas that make no sense, or are too large. */
    qs_error refusal; /* The reason for the first of them. */
} planning;

/* Fails if the row could not be read back, as for a long command. */
static bool add_row(const planning *plan, const qs_measurement *work, qs_error *error)
{
    const qs_campaign *campaign = plan->campaign;
    qs_row row = {.has = qs_keys_with(QS_IN_EVERY_ROW) & ~qs_keys_with(QS_OF_QUESTION)};
    qs_phrase options = {""};
    if (work->solver != NULL) {
        describe_solver(work, &options, &row);
        qs_row_set_seconds(&row, QS_KEY_TIME_LIMIT, campaign->time_limit);
    }
    if (work->generator != NULL) {
        qs_row_set_text(&row, QS_KEY_GENERATOR, work->generator->command);
        qs_row_set_text(&row, QS_KEY_GENERATOR_LABEL, work->generator->label);
        qs_row_set_text(&row, QS_KEY_GENERATOR_VERSION, work->generator->version);
    }
    qs_row_set_text(&row, QS_KEY_QUEENSAT, QS_VERSION);
    qs_row_set_text(&row, QS_KEY_GIVEN, campaign->request->typed[QS_KEY_GIVEN]);
    qs_row_set_text(&row, QS_KEY_BLOCKED, campaign->request->typed[QS_KEY_BLOCKED]);
    qs_row_set_text(&row, QS_KEY_CLAUSES_FILE, campaign->request->typed[QS_KEY_CLAUSES_FILE]);
    qs_row_set_text(&row, QS_KEY_RESTRICTIONS_CHECKSUM, plan->restrictions.hex);
    qs_row_set_whole(&row, QS_KEY_POSITION, (int64_t)(campaign->rows->count / plan->repeats + 1));
    /* The problem states its own numbers and settings. */
    json_t *object = qs_json_with_problem(qs_row_json(&row, true), &work->problem);
    return qs_rows_add_json(campaign->rows, qs_json_with_settings(object, &work->problem.settings),
                            error);
}

/* Adds the measurements of one formula, or counts it as refused. */
static bool add_formula(planning *plan, qs_measurement work, qs_error *error)
{
    qs_campaign *campaign = plan->campaign;
    const size_t solvers = campaign->solver_count;
    size_t count = solvers > 0 ? solvers * plan->repeats : 1;
    work.problem.settings.shuffle =
        plan->repeats > 1 || campaign->request->typed[QS_KEY_SHUFFLE] != NULL;
    if (work.generator == NULL && !qs_problem_prepare(&work.problem, false, false, error)) {
        if (error->status != QS_BAD_INPUT) {
            return false;
        }
        plan->refusal = plan->refused++ == 0 ? *error : plan->refusal;
        count = 0;
    }
    work.formula = plan->formulas += count > 0;
    const size_t first = campaign->rows->count;
    bool ok =
        (first + count + plan->refused <= QS_MAX_ROWS ||
         qs_fail(error, QS_BAD_INPUT,
                 "a comparison has at most %d rows (sizes x settings x solvers x repetitions)",
                 QS_MAX_ROWS)) &&
        QS_RESERVE(campaign->measurements, campaign->capacity, first + count, error);
    for (size_t i = 0; ok && i < count; i++) {
        /* Each round of dealing starts one shard later, so that none is left with one solver. */
        const size_t turn = first + i + (first + i) / (size_t)plan->shard.count;
        work.state =
            qs_shard_of(turn, plan->shard.count) == plan->shard.index ? QS_PENDING : QS_LEFT_OUT;
        /* A seed stays within what --shuffle and JSON accept. */
        work.problem.settings.shuffle_seed =
            ((uint64_t)campaign->request->shuffle + i % plan->repeats) & INT64_MAX;
        work.solver = solvers > 0 ? &campaign->solvers[i / plan->repeats] : NULL;
        campaign->measurements[first + i] = work;
        ok = add_row(plan, &work, error) &&
             (work.generator == NULL ||
              qs_generator_check(work.generator, &campaign->rows->at[first + i], error));
    }
    return ok;
}

static bool add_question(planning *plan, const qs_problem *question, qs_error *error)
{
    const qs_compare_request *request = plan->campaign->request;
    const size_t before = plan->formulas;
    plan->restrictions = sum_up_restrictions(request, question);
    bool ok = true;
    for (size_t i = 0; ok && i < plan->lists.combinations; i++) {
        qs_measurement work = {.problem = *question};
        ok = !qs_choose_combination(&plan->lists, i, &work.problem) ||
             add_formula(plan, work, error);
    }
    for (size_t i = 0; ok && i < request->generators.count; i++) {
        qs_measurement work = {*question, .generator = &plan->campaign->generators[i]};
        work.problem.or_better = request->or_better;
        ok = qs_problem_check(&work.problem, error) && add_formula(plan, work, error);
    }
    return ok && (request->figure == NULL || plan->formulas - before <= QS_MAX_SERIES ||
                  qs_fail(error, QS_BAD_INPUT,
                          "--plot shows at most %d combinations of settings; save more with --raw, "
                          "and draw some of them with --from",
                          QS_MAX_SERIES));
}

bool qs_campaign_plan(qs_campaign *campaign, qs_error *error)
{
    const qs_compare_request *request = campaign->request;
    planning plan = {campaign, .repeats = request->repeats > 0 ? (size_t)request->repeats : 1};
    campaign->time_limit = request->time_limit > 0 ? request->time_limit : default_time_limit;
    bool ok =
        qs_shard_parse(request->shard != NULL ? request->shard : "1/1", &plan.shard, error) &&
        (!request->solve || plan_solvers(campaign, error)) &&
        (request->generators.count <= QS_MAX_LISTED ||
         qs_fail(error, QS_BAD_INPUT, "a comparison has at most %d generators", QS_MAX_LISTED));
    for (size_t i = 0; ok && i < request->generators.count; i++) {
        ok = qs_program_read(&campaign->generators[i], request->generators.at[i], false,
                             request->stop, error);
    }
    ok = ok && qs_compare_lists(request, request->questions.kind, &plan.lists, error) &&
         qs_questions_expand(&request->questions, &campaign->questions, error);
    for (size_t i = 0; ok && i < campaign->questions.count; i++) {
        ok = add_question(&plan, &campaign->questions.problems[i], error);
    }
    if (ok && plan.formulas == 0) {
        *error = plan.refusal;
        return false;
    }
    if (ok && plan.refused > 0) {
        qs_compare_tell(request, false, "leaving out %zu of %zu formulas, the first because %s",
                        plan.refused, plan.refused + plan.formulas, plan.refusal.message);
    }
    return ok;
}
