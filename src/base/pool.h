/* The worker pool: numbered items, handed out in order to a few threads. */
#pragma once

#include "base/stop.h"

#include <stddef.h>

enum { QS_MAX_JOBS = 1024 };

/* `worker` is below the job count, and no two running calls share one, so it can index scratch
 * space. `stop` is due once the caller's is, or once another item has failed. */
typedef bool qs_work(void *context, size_t item, int worker, const qs_stop *stop, qs_error *error);

/* Runs `work` on the items 0 to count - 1, and returns true only if every one was done. The first
 * failure is the one reported. The calling thread is worker 0. */
bool qs_parallel(int jobs, size_t count, qs_work *work, void *context, const qs_stop *stop,
                 qs_error *error);
