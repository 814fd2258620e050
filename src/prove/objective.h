/* What `prove` maximises for a problem. Either objective comes down to asking whether K queens can
 * leave a target of squares free. */
#pragma once

#include "find/find.h"
#include "prove/request.h"

/* Can k queens on n x n leave at least `target` squares free? */
typedef struct {
    const qs_problem_kind *problem;
    int n;
    int k;
    int target;
} qs_question;

typedef struct {
    /* K is the value, so it rises with the target. Each value then has cubes of its own: a better
     * board needs a new plan, and listing the optima is a second question. */
    bool finds_k;
    /* Finds a board to start from. */
    bool (*find)(const qs_find_request *request, qs_found *found, qs_error *error);
    /* Fills an empty witness from the queens that answer a question for k, and validates it. */
    bool (*rate)(const qs_board *queens, int k, qs_witness *witness, qs_error *error);
    /* With `finds_k`: adds the optima that listed queens stand for, until the set has over `most`.
     */
    bool (*add_optima)(qs_board_set *optima, const qs_board *queens, size_t most,
                       const qs_stop *stop, qs_error *error);
    const char *title; /* Of a plot of the values. */
    const char *label; /* Of its axis. */
} qs_objective_rules;

const qs_objective_rules *qs_objective_of(const qs_problem_kind *problem);

/* Validates a board for the question's problem and size, and copies it over the witness. */
bool qs_witness_set(qs_witness *witness, const qs_question *question, const qs_board *board,
                    qs_error *error);

/* The same with the board that local search finds. If the stop cuts the search short, this fails
 * although it sets the witness: that board depends on timing, so no plan may start from it. */
bool qs_witness_find(qs_witness *witness, const qs_question *question,
                     const qs_prove_request *request, qs_error *error);

/* The same from JSON. Whatever is wrong with the queens is QS_INVALID. */
bool qs_witness_read(qs_witness *witness, const qs_question *question, const json_t *queens,
                     qs_error *error);

/* Whether the witness alone shows that more than `most` boards are at least as good. */
bool qs_witness_overflows(const qs_witness *witness, size_t most, bool *overflows, qs_error *error);

/* Calls `visit` with every choice of k among the board's queens, until it returns false. */
bool qs_each_subset(const qs_board *board, size_t k,
                    bool (*visit)(void *context, const qs_board *chosen, qs_error *error),
                    void *context, qs_error *error);
