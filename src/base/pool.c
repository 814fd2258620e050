#include "base/pool.h"

#include <pthread.h>

typedef struct {
    qs_work *work;
    void *context;
    size_t count;
    atomic_size_t next_item;
    atomic_int next_worker;
    qs_stop stop;
    qs_error first_error; /* Written by the one thread that cancels `stop`. */
} pool;

static void take_items(pool *shared, int worker)
{
    for (size_t item; (item = atomic_fetch_add(&shared->next_item, 1)) < shared->count;) {
        qs_error error = {0};
        if (!qs_stop_check(&shared->stop, &error) ||
            !shared->work(shared->context, item, worker, &shared->stop, &error)) {
            if (!atomic_exchange(&shared->stop.cancelled, true)) {
                shared->first_error = error;
            }
            return;
        }
    }
}

static void *run_thread(void *argument)
{
    pool *shared = argument;
    qs_stop_set_for_pipes(&shared->stop);
    take_items(shared, atomic_fetch_add(&shared->next_worker, 1));
    return NULL;
}

bool qs_parallel(int jobs, size_t count, qs_work *work, void *context, const qs_stop *stop,
                 qs_error *error)
{
    pool shared = {
        .work = work, .context = context, .count = count, .next_worker = 1, .stop.parent = stop};
    pthread_t threads[QS_MAX_JOBS];
    int started = 0;
    /* The search keeps tables on its stack, and musl's threads get only 128 KiB by default. */
    enum { STACK_BYTES = 8 << 20 };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    /* If the system refuses a thread, those that exist do all the work. */
    while (started + 1 < jobs && started + 1 < QS_MAX_JOBS && (size_t)started + 1 < count &&
           pthread_create(&threads[started], &attributes, run_thread, &shared) == 0) {
        started++;
    }
    pthread_attr_destroy(&attributes);
    take_items(&shared, 0);
    for (int i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
    if (atomic_load(&shared.stop.cancelled)) {
        *error = shared.first_error;
        return false;
    }
    return true;
}
