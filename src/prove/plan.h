/* The frozen plan of a run: its question, its starting board, and the engine's cubes. */
#pragma once

#include "base/path.h"
#include "prove/engines/engine.h"

/* Start zeroed, and release whatever the result. */
typedef struct {
    /* Shows that no board is better. With `all` it also lists the optima, unless `lists_apart`. */
    qs_split main;
    bool all;
    bool lists_apart; /* The optima answer a question of their own, as the objective finds K. */
    qs_split listing; /* That question. Its cubes have no proofs, and follow the others. */
    size_t cube_count;
    qs_witness start;
    qs_digest id; /* What the records of a stored plan call it. */
    char *folder; /* Where the plan and its cubes lie; NULL for a run in memory. */
} qs_plan;

/* Completes a plan that has `all`, and its main part's engine, problem, N and K. Unless `folder` is
 * NULL, it also stores the plan there, if no other process has stored one. */
bool qs_plan_make(qs_plan *plan, const qs_board *start, const char *folder, qs_error *error);

/* From a sealed document. Fails with QS_INVALID if that makes no sense. */
bool qs_plan_from_json(qs_plan *plan, json_t *document, qs_error *error);

/* qs_plan_from_json on the plan with which the folder began. */
bool qs_plan_load_first(qs_plan *plan, const char *folder, qs_error *error);

/* If the objective finds K, the plan for a better board lies in this folder inside the run's. */
static inline qs_path qs_later_folder(const char *folder, int value)
{
    return qs_path_in(folder, "armies-%d", value);
}

/* Replaces the plan by the one for the best board in the run's folder, if that is later. After a
 * failure it can only be released. */
bool qs_plan_follow(qs_plan *plan, const char *folder, qs_error *error);

/* The plan under which the folder's run stands now. */
static inline bool qs_plan_load(qs_plan *plan, const char *folder, qs_error *error)
{
    return qs_plan_load_first(plan, folder, error) && qs_plan_follow(plan, folder, error);
}

void qs_plan_release(qs_plan *plan);

/* Sets the job's number within its part of the plan, and whether it lists and refutes. */
const qs_split *qs_plan_part(const qs_plan *plan, size_t cube, qs_cube_job *job);

/* Whether beating this board takes another K, about which the plan's cubes say nothing. */
static inline bool qs_plan_outgrown(const qs_plan *plan, const qs_witness *best)
{
    return qs_objective_of(plan->main.question.problem)->finds_k && best->value > plan->start.value;
}

typedef struct {
    char text[QS_CUBE_NAME_SIZE + sizeof "list-"];
} qs_cube_name;

qs_cube_name qs_plan_cube_name(const qs_plan *plan, size_t cube);

/* Refuses options that do not go together, and missing programs. qs_plan_for does so first. */
bool qs_prove_check(const qs_prove_request *request, qs_error *error);

/* The plan in the folder, which is stored first if there is none, or a new plan if `folder` is
 * NULL. A stored plan for another question or starting board is refused. If `find` is cut short,
 * this fails and leaves its board in the outcome. */
bool qs_plan_for(const qs_prove_request *request, const char *folder, qs_plan *plan,
                 qs_outcome *outcome, qs_error *error);

/* Moves on to the plan for `best` if that has outgrown this one, or to a later one that another
 * process has stored. */
bool qs_plan_advance(qs_plan *plan, const char *folder, const qs_witness *best, qs_error *error);

/* Writes the cube's record into the plan's folder. */
bool qs_record_save(const qs_record *record, const qs_plan *plan, size_t cube, qs_error *error);

/* Reads it, and looks for its proof: the state is QS_STORED or QS_LOST, or stays QS_OPEN if there
 * is no record. One of another plan or cube is QS_INVALID. */
bool qs_record_load(qs_record *record, const qs_plan *plan, size_t cube, qs_error *error);

/* Validates every board. Fails with QS_INVALID if the record makes no sense under the plan. */
bool qs_record_from_json(qs_record *record, const qs_plan *plan, size_t cube, json_t *document,
                         qs_error *error);

/* Validates the listed boards, which must have the value of the record's witness. */
bool qs_record_check_listing(const qs_record *record, const qs_plan *plan, qs_error *error);
