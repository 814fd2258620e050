#include "base/stop.h"

#include <time.h>

static atomic_bool interrupt_flag;
static _Thread_local const qs_stop *stop_for_pipes;

static double seconds_on(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double qs_wall_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double qs_thread_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

void qs_interrupt_set(bool interrupted)
{
    atomic_store(&interrupt_flag, interrupted);
}

bool qs_interrupted(void)
{
    return atomic_load_explicit(&interrupt_flag, memory_order_relaxed);
}

bool qs_stop_check(const qs_stop *stop, qs_error *error)
{
    if (qs_interrupted()) {
        return qs_fail(error, QS_NO_ANSWER, "interrupted");
    }
    for (; stop != NULL; stop = stop->parent) {
        if (stop->deadline > 0 && qs_wall_seconds() >= stop->deadline) {
            return qs_fail(error, QS_NO_ANSWER, "the time limit was reached");
        }
        if (atomic_load_explicit(&stop->cancelled, memory_order_relaxed)) {
            return qs_fail(error, QS_NO_ANSWER, "cancelled");
        }
    }
    return true;
}

void qs_stop_set_for_pipes(const qs_stop *stop)
{
    stop_for_pipes = stop;
}

const qs_stop *qs_stop_for_pipes(void)
{
    return stop_for_pipes;
}
