#include "prove/plan.h"

#include "base/memory.h"
#include "board/board_json.h"
#include "prove/folder/folder.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static const qs_engine *find_engine(const char *name, const char *recipe, qs_error *error)
{
    static const qs_engine *const engines[] = {
        &qs_sat_engine, &qs_search_engine, &qs_banded_search_engine, &qs_certifying_search_engine,
        &qs_listing_search_engine};
    for (size_t i = 0; i < QS_LENGTH(engines); i++) {
        if (strcmp(engines[i]->name, name) == 0 && strcmp(engines[i]->recipe, recipe) == 0) {
            return engines[i];
        }
    }
    qs_error_set(error, QS_BAD_INPUT, "this release has no engine '%.60s' with a recipe '%.60s'",
                 name, recipe);
    return NULL;
}

/* Cuts up the question whose answers have at least this value. */
static bool open_part(qs_split *part, int value, qs_error *error)
{
    part->question.k = qs_objective_of(part->question.problem)->finds_k ? value : part->question.k;
    part->question.target = value;
    return part->engine->open(part, error);
}

/* The questions follow from the validator's count, never from a stored number. */
static bool open_parts(qs_plan *plan, qs_error *error)
{
    qs_split *main = &plan->main;
    plan->lists_apart = plan->all && qs_objective_of(main->question.problem)->finds_k;
    plan->listing = (qs_split){.engine = main->engine->lister, .question = main->question};
    const bool main_lists = plan->all && !plan->lists_apart;
    if (main->engine->proves_list && !main_lists) {
        return qs_fail(error, QS_INVALID, "the recipe %s is only for listing U(N, K)",
                       main->engine->recipe);
    }
    const bool ok = open_part(main, plan->start.value + !main_lists, error) &&
                    (!plan->lists_apart || open_part(&plan->listing, plan->start.value, error));
    plan->cube_count = main->cube_count + plan->listing.cube_count;
    return ok;
}

/* Shards on different machines may come upon different boards of one K. Their cubes are the same,
 * so where the objective finds K a plan's name leaves its board out, and their records can be
 * joined. */
static void name_plan(qs_plan *plan, const json_t *document)
{
    const qs_question *question = &plan->main.question;
    snprintf(plan->id.hex, sizeof plan->id.hex, "%s", qs_json_get_text(document, "sha256"));
    if (qs_objective_of(question->problem)->finds_k) {
        char text[256];
        snprintf(text, sizeof text, "%.30s %d %d %.60s %.60s %.60s", question->problem->name,
                 question->n, plan->start.value, plan->main.engine->name, plan->main.engine->recipe,
                 plan->lists_apart ? plan->listing.engine->recipe : "-");
        plan->id = qs_digest_bytes(text, strlen(text));
    }
}

/* A plan that names no problem is for the most free squares. */
static json_t *describe(const qs_plan *plan)
{
    const qs_question *question = &plan->main.question;
    json_t *content = json_pack("{ss ss si si sb si sI}", "engine", plan->main.engine->name,
                                "recipe", plan->main.engine->recipe, "n", question->n, "k",
                                (int)plan->start.board.count, "all", plan->all, "target",
                                question->target, "cubes", (json_int_t)plan->cube_count);
    if (question->problem != qs_problem_kind_for(QS_MOST_FREE)) {
        content = qs_json_with(content, "problem", json_string(question->problem->name));
    }
    if (plan->lists_apart) {
        content =
            qs_json_with(content, "listing_recipe", json_string(plan->listing.engine->recipe));
    }
    return qs_json_with_board(content, &plan->start.board);
}

bool qs_plan_make(qs_plan *plan, const qs_board *start, const char *folder, qs_error *error)
{
    return qs_witness_set(&plan->start, &plan->main.question, start, error) &&
           open_parts(plan, error) &&
           (folder == NULL || qs_folder_offer_plan(folder, describe(plan), error));
}

static bool check_lister(const qs_engine *lister, const char *recipe, qs_error *error)
{
    const qs_engine *named = find_engine(lister->name, recipe, error);
    return named == lister ||
           (named != NULL && qs_fail(error, QS_BAD_INPUT, "the recipe %s does not list", recipe));
}

bool qs_plan_from_json(qs_plan *plan, json_t *document, qs_error *error)
{
    qs_question *question = &plan->main.question;
    const char *engine = NULL, *recipe = NULL, *problem = NULL, *listing_recipe = "";
    json_int_t n = 0, k = 0, target = 0, cubes = 0;
    int all = 0;
    json_t *queens = NULL;
    json_error_t cause;
    if (json_unpack_ex(document, &cause, 0, "{ss ss sI sI sb sI sI so s?s s?s}", "engine", &engine,
                       "recipe", &recipe, "n", &n, "k", &k, "all", &all, "target", &target, "cubes",
                       &cubes, "queens", &queens, "problem", &problem, "listing_recipe",
                       &listing_recipe) != 0) {
        return qs_fail(error, QS_INVALID, "%s", cause.text);
    }
    if (n < 1 || n > QS_MAX_PROVE_N || k < 0 || k > n * n) {
        return qs_fail(error, QS_INVALID, "there is no problem with N = %lld and K = %lld", n, k);
    }
    *question = (qs_question){.problem = problem == NULL ? qs_problem_kind_for(QS_MOST_FREE)
                                                         : qs_problem_kind_named(problem, error),
                              .n = (int)n,
                              .k = (int)k};
    if (question->problem == NULL || question->problem->objective == QS_NO_OBJECTIVE) {
        return qs_fail(error, QS_BAD_INPUT, "this release cannot prove '%.60s'", problem);
    }
    plan->all = all;
    if ((plan->main.engine = find_engine(engine, recipe, error)) == NULL) {
        return false;
    }
    if (n > plan->main.engine->largest_n) {
        return qs_fail(error, QS_BAD_INPUT, "the recipe %s takes N from 1 to %d", recipe,
                       plan->main.engine->largest_n);
    }
    if (!qs_witness_read(&plan->start, question, queens, error) || !open_parts(plan, error) ||
        (plan->lists_apart && !check_lister(plan->listing.engine, listing_recipe, error))) {
        return false;
    }
    name_plan(plan, document);
    return (target == question->target && cubes == (json_int_t)plan->cube_count) ||
           qs_fail(error, QS_INVALID,
                   "it states the target %lld and %lld cubes, but its board gives %d and %zu",
                   target, cubes, question->target, plan->cube_count);
}

bool qs_plan_load_first(qs_plan *plan, const char *folder, qs_error *error)
{
    json_t *document = qs_folder_read_plan(folder, error);
    if (document == NULL) {
        return error->status == QS_INVALID && qs_fail_within(error, "damaged plan");
    }
    const bool ok = qs_plan_from_json(plan, document, error);
    json_decref(document);
    if (!ok) {
        return qs_fail_within(error, "%s plan in %s",
                              error->status == QS_INVALID ? "damaged" : "unusable", folder);
    }
    plan->folder = qs_format(error, "%s", folder);
    return plan->folder != NULL;
}

bool qs_plan_follow(qs_plan *plan, const char *folder, qs_error *error)
{
    const qs_plan first = *plan;
    const qs_question *question = &first.main.question;
    bool ok = true;
    int value = qs_objective_of(question->problem)->finds_k ? question->n * question->n / 2 : 0;
    for (; ok && value > plan->start.value; value--) {
        const qs_path later = qs_later_folder(folder, value);
        if (qs_folder_has_plan(later.text)) {
            qs_plan_release(plan);
            ok = qs_plan_load_first(plan, later.text, error) &&
                 ((plan->main.question.problem == question->problem && plan->start.value == value &&
                   plan->main.question.n == question->n && plan->main.engine == first.main.engine &&
                   plan->all == first.all) ||
                  qs_fail(error, QS_INVALID, "%s belongs to another run", later.text));
        }
    }
    return ok;
}

static void close_part(qs_split *part)
{
    if (part->state != NULL) {
        part->engine->close(part);
    }
}

void qs_plan_release(qs_plan *plan)
{
    close_part(&plan->main);
    close_part(&plan->listing);
    qs_board_release(&plan->start.board);
    free(plan->folder);
    *plan = (qs_plan){0};
}

const qs_split *qs_plan_part(const qs_plan *plan, size_t cube, qs_cube_job *job)
{
    assert(cube < plan->cube_count);
    job->refutes = cube < plan->main.cube_count;
    job->lists = plan->lists_apart ? !job->refutes : plan->all;
    job->cube = job->refutes ? cube : cube - plan->main.cube_count;
    return job->refutes ? &plan->main : &plan->listing;
}

qs_cube_name qs_plan_cube_name(const qs_plan *plan, size_t cube)
{
    qs_cube_job job;
    const qs_split *part = qs_plan_part(plan, cube, &job);
    qs_cube_name name = {"list-"};
    part->engine->cube_name(part, job.cube, name.text + (job.refutes ? 0 : strlen("list-")));
    return name;
}
