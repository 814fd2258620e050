/* What a solver printed. docs/solving.md lists the forms that are read. */
#pragma once

#include "base/input.h"
#include "solver/solver.h"

typedef struct {
    qs_verdict verdict;
    bool optimum;      /* An optimiser says that no assignment is better. */
    bool *values;      /* The last assignment, by variable; NULL if there is none. */
    bool *stated;      /* By variable: whether it gives a value. Otherwise `values` has false. */
    int variables;     /* The largest in that assignment. */
    int64_t conflicts; /* From the solver's statistics, or -1. */
    bool has_cost;
    int64_t cost; /* What an optimiser's last "o" line claims for the assignment. */
} qs_answer;

/* Overwrites `answer`, which holds nothing to release after a failure. Text with an assignment is
 * read as QS_SATISFIABLE whatever else it says, and text with neither that nor a verdict as
 * QS_UNKNOWN. An assignment that gives a variable both values fails with QS_INVALID. */
bool qs_answer_read(qs_input *input, qs_answer *answer, qs_error *error);

/* Makes a zeroed answer the assignment with these literals, passing over zeros. Release it whatever
 * the result. */
bool qs_answer_assign(qs_answer *answer, const int *literals, size_t count, qs_error *error);

void qs_answer_release(qs_answer *answer);

/* Checks an assignment against a formula as that streams past. Variables that it leaves out are
 * first taken to be false. If that breaks a constraint, a linked solver looks for other values of
 * those that are not the problem's own: a projected counter, for one, prints no others.
 * Set the first group of fields, and zero the rest. */
typedef struct {
    const qs_answer *answer;
    /* Turns "at least `bound` of the literals" into clauses. NULL if there can be only clauses,
     * and no objective. */
    void (*encode)(qs_sink *sink, const int *literals, size_t count, size_t bound);

    uint64_t seen;
    uint64_t first_broken; /* The constraint's number, from 1; 0 while all hold. */
    bool beyond_repair;    /* That constraint is broken by the stated values alone. */
    bool passed;           /* qs_assignment_check_finish has accepted the assignment. */
    int64_t missed;        /* The literals of the objective that are false. */
    int *open; /* What the stated values leave of each constraint: bound, count, literals. */
    size_t length;
    size_t capacity;
} qs_assignment_check;

/* A broken constraint does not fail the sink, so that a fault in the formula is reported first. */
qs_sink qs_assignment_check_sink(qs_assignment_check *check);

/* Once the whole formula has passed: fails with QS_INVALID unless the assignment fits it, and has
 * the cost that the answer claims. The problem's own variables are those of the `count` literals in
 * `own`, or if that is NULL the first `count`. Afterwards, whatever the result, free `open`. */
bool qs_assignment_check_finish(qs_assignment_check *check, const qs_sink *sink, const int *own,
                                size_t count, qs_error *error);
