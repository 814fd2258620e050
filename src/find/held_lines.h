/* The state of the local search: which of the 6n - 2 lines are held. A square whose four lines
 * are all held can take a queen at no further cost, and one with none held is free. Working on
 * lines makes a step cost O(n) however many queens there are. */
#pragma once

#include "base/random.h"
#include "find/find.h"

enum { QS_MAX_FIND_LINES = 6 * QS_MAX_NONDOM_N - 2 };

/* The two states of a line. They also name the squares whose four lines share that state. */
enum { QS_OPEN = 0, QS_HELD = 1 };

/* This is too large for a thread's stack, or to be copied whole. */
typedef struct {
    int n;
    int count;
    int squares[2]; /* The free squares, and the squares that can take a queen. */
    uint8_t state[QS_MAX_FIND_LINES];
    /* For each state, the squares of a line whose other three lines are in that state: what
     * `squares` gains or loses when the line is switched. */
    int16_t at_stake[2][QS_MAX_FIND_LINES];
} qs_lines;

/* Puts every line in one state. */
void qs_lines_fill(qs_lines *lines, int n, int state);

void qs_lines_copy(qs_lines *copy, const qs_lines *lines);

void qs_lines_switch(qs_lines *lines, int line);

/* Puts the four lines of a square, counted from 0, in one state. */
void qs_lines_claim(qs_lines *lines, int row, int column, int state);

/* Replaces `board` by the first k squares that can take a queen. There must be that many. */
bool qs_lines_to_board(const qs_lines *lines, int k, qs_board *board, qs_error *error);

/* A walk from state to state, one switched line at a time. A start sets all but `at`, which it may
 * use as scratch. */
typedef struct {
    qs_lines at;
    qs_lines best; /* The most free squares among the states with room for the queens. */
    int movable[QS_MAX_FIND_LINES]; /* The lines that it may switch. */
    int movable_count;
    int steps;
} qs_walk;

/* A random start, mostly of a corner pattern, from which every line may be switched. */
void qs_start_anywhere(qs_walk *walk, int n, int k, qs_random *random);

/* A random start from which the walk keeps to the pattern's squares. False if they are too few. */
bool qs_start_pattern(qs_walk *walk, int n, int k, qs_pattern pattern, qs_random *random);

/* Overwrites `found` with the best board that the walks meet. It is as yet unvalidated, and `free`
 * is the walk's own count. The caller releases the board whatever the result.
 *
 * Unless `pattern` is QS_ANY_BOARD, the walks keep to that qs_pattern. With `named`, only a board
 * that has the pattern's name counts. If there is none, the board is left with n = 0. */
bool qs_local_search(const qs_find_request *request, size_t pattern, bool named, qs_found *found,
                     qs_error *error);
