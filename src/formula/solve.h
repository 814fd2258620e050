/* Solving one problem, with a linked solver or an external one. */
#pragma once

#include "board/set.h"
#include "encodings/problem.h"
#include "solver/decide.h"

typedef struct {
    const qs_problem *problem;
    qs_method method;
    bool any_encoding; /* The user named no encoding, so a faster may replace the default. */
    bool all;          /* Asks for every board, and not just one. */
    size_t max_boards; /* Of distinct boards, not of classes. */
    /* Called with the distinct boards known so far; may be NULL. */
    void (*progress)(void *context, uint64_t total);
    void *context;
} qs_solve_request;

/* What solving a problem, or decoding another solver's answer to it, has established. */
typedef struct {
    qs_decision decision;
    qs_board board; /* If satisfiable: validated, and empty for a problem without a board. */
    int64_t free;   /* The board's free squares. */
    /* If all were asked for: those found, of which `board` is the first. They are validated,
     * sorted, and by class if the problem has classes. */
    qs_board_set boards;
} qs_solution;

/* Refuses options that exclude each other. Of the problem it reads only the kind, so a caller can
 * ask before it spends time on the rest. `proves` says whether the method will be given a proof. */
bool qs_solve_check(const qs_solve_request *request, bool proves, qs_error *error);

/* Adds to a linked solver's settings what makes it quick on this problem's formula. */
void qs_solve_tune(const qs_problem *problem, qs_solver_settings *settings);

/* Checks the request, and fails as qs_decide does. A listing that is stopped or passes `max_boards`
 * fails with QS_NO_ANSWER, and leaves the boards found so far. Overwrites `solution`, which the
 * caller releases whatever the result. */
bool qs_solve(const qs_solve_request *request, qs_solution *solution, qs_error *error);

void qs_solution_release(qs_solution *solution);

/* The solution's board, or NULL if it has none. */
const qs_board *qs_solution_board(const qs_problem *problem, const qs_solution *solution);

/* "unknown", "sat" or "unsat". */
const char *qs_verdict_name(qs_verdict verdict);

/* A new object: `status`, and the question. NULL if memory runs out. */
json_t *qs_verdict_facts(const qs_problem *problem, qs_verdict verdict);

/* The same, with what else is known of the solution apart from its queens. Free squares matter only
 * where there is a target, so otherwise they are told only `in_full`. */
json_t *qs_solution_facts(const qs_problem *problem, const qs_solution *solution, bool in_full);
