/* What the symmetries of the board save in counting. */
#pragma once

#include "count/count.h"

/* A frame is the queens on the four edges of a solution. A symmetry of the board maps the
 * solutions around one frame one to one onto those around its image, so only one frame of each
 * class is searched: about an eighth of the work. Rows and columns are counted from 0, and a queen
 * in a corner serves two edges. */
typedef struct {
    int top; /* The columns of the queens in the first and the last row. */
    int bottom;
    int left; /* The rows of the queens in the first and the last column. */
    int right;
    int class_size;
} qs_frame;

/* The rows that a frame leaves empty, from the top. */
typedef struct {
    int count;
    uint32_t allowed[QS_MAX_COUNT_N]; /* The columns that the frame does not attack. */
    int gap[QS_MAX_COUNT_N];          /* How far below the previous empty row this one lies. */
} qs_empty_rows;

/* One frame of each class, in a new array that is NULL if there is none. */
bool qs_frames_list(int n, qs_frame **frames, size_t *count, qs_error *error);

void qs_frame_empty_rows(const qs_frame *frame, int n, qs_empty_rows *rows);

/* How many solutions a half turn, and a quarter turn, maps to themselves. */
typedef struct {
    int64_t by_half_turn;
    int64_t by_quarter_turn;
} qs_fixed;

/* Each choice places two queens, so this costs very little beside the full count. */
bool qs_count_fixed(int n, const qs_stop *stop, qs_fixed *fixed, qs_error *error);
