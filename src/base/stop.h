/* Clocks, and the reasons for which long work ends early. */
#pragma once

#include "base/error.h"

#include <stdatomic.h>

/* Seconds on a monotonic clock. */
double qs_wall_seconds(void);

/* CPU seconds that the calling thread has used. */
double qs_thread_seconds(void);

/* An interrupt concerns the whole process, so it is a global flag. Setting it is
 * safe in a signal handler. Streams and sinks look at it by themselves. */
void qs_interrupt_set(bool interrupted);
bool qs_interrupted(void);

/* A zeroed record, like a NULL pointer to one, stops on an interrupt only. */
typedef struct qs_stop {
    double deadline;              /* On qs_wall_seconds' clock; 0 for none. */
    atomic_bool cancelled;        /* Any thread may set this. */
    const struct qs_stop *parent; /* Stops this one too; may be NULL. */
} qs_stop;

/* True to go on. Otherwise fails with QS_NO_ANSWER and the reason. It reads the clock when there
 * is a deadline, so keep it out of the innermost loops. */
bool qs_stop_check(const qs_stop *stop, qs_error *error);

/* A pipe can stall any reader, so each thread has one stop that serves them all: once it is due,
 * reading from anything but a regular file fails. NULL at first. */
void qs_stop_set_for_pipes(const qs_stop *stop);
const qs_stop *qs_stop_for_pipes(void);
