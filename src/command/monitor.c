#include "command/call.h"

#include "base/memory.h"

#include <stdio.h>

qs_monitor *qs_monitor_new(qs_listener *listener, void *context, qs_error *error)
{
    qs_monitor *monitor = qs_alloc(1, sizeof *monitor, error);
    if (monitor != NULL) {
        monitor->listener = listener;
        monitor->context = context;
        pthread_mutex_init(&monitor->lock, NULL);
    }
    return monitor;
}

void qs_monitor_stop(qs_monitor *monitor)
{
    atomic_store(&monitor->stop.cancelled, true);
}

void qs_monitor_free(qs_monitor *monitor)
{
    if (monitor != NULL) {
        pthread_mutex_destroy(&monitor->lock);
        free(monitor);
    }
}

/* The call's monitor, locked, or NULL if nobody listens. */
static qs_monitor *take_monitor(const cmd_call *call)
{
    if (call->quiet || call->monitor == NULL || call->monitor->listener == NULL) {
        return NULL;
    }
    pthread_mutex_lock(&call->monitor->lock);
    return call->monitor;
}

void cmd_progress_clear(const cmd_call *call)
{
    qs_monitor *monitor = take_monitor(call);
    if (monitor == NULL) {
        return;
    }
    if (monitor->showing) {
        monitor->listener(monitor->context, "", false);
        monitor->showing = false;
    }
    pthread_mutex_unlock(&monitor->lock);
}

void cmd_tell(const cmd_call *call, bool lasting, const char *format, ...)
{
    qs_monitor *monitor = take_monitor(call);
    if (monitor == NULL) {
        return;
    }
    const double now = qs_wall_seconds();
    if (lasting || now - monitor->shown_at >= 0.1) {
        char line[1024];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        monitor->listener(monitor->context, line, lasting);
        monitor->shown_at = lasting ? monitor->shown_at : now;
        monitor->showing |= !lasting;
    }
    pthread_mutex_unlock(&monitor->lock);
}
