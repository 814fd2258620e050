#include "cnf/sink.h"

enum { CLAUSES_BETWEEN_STOPS = 4096 };

int qs_sink_variables(qs_sink *sink, size_t count)
{
    if (!qs_sink_failed(sink) && count > (size_t)(QS_MAX_VARIABLES - sink->size.variables)) {
        qs_error_set(&sink->error, QS_BAD_INPUT,
                     "the formula has more than the limit of %d variables", QS_MAX_VARIABLES);
    }
    if (qs_sink_failed(sink)) {
        return 1;
    }
    const int first = sink->size.variables + 1;
    sink->size.variables += (int)count;
    return first;
}

void qs_sink_reach(qs_sink *sink, int variables)
{
    if (variables > sink->size.variables) {
        qs_sink_variables(sink, (size_t)(variables - sink->size.variables));
    }
}

static bool accepts(qs_sink *sink, const int *literals, size_t count)
{
    if (qs_sink_failed(sink)) {
        return false;
    }
    const int variables = sink->size.variables;
    for (size_t i = 0; i < count; i++) {
        if (literals[i] == 0 || literals[i] > variables || literals[i] < -variables) {
            return qs_fail(&sink->error, QS_BAD_INPUT,
                           "the literal %d names none of the formula's %d variables", literals[i],
                           variables);
        }
    }
    return true;
}

void qs_sink_clause(qs_sink *sink, const int *literals, size_t count)
{
    if (!accepts(sink, literals, count)) {
        return;
    }
    sink->size.literals += count;
    if (++sink->size.clauses % CLAUSES_BETWEEN_STOPS == 0 &&
        !qs_stop_check(sink->stop, &sink->error)) {
        return;
    }
    if (sink->backend.clause != NULL) {
        sink->backend.clause(sink->context, literals, count, &sink->error);
    }
}

void qs_sink_at_least(qs_sink *sink, const int *literals, size_t count, size_t bound)
{
    if (!accepts(sink, literals, count)) {
        return;
    }
    if (sink->backend.at_least == NULL) {
        qs_error_set(&sink->error, QS_BAD_INPUT, "a cardinality constraint is not a clause");
        return;
    }
    sink->size.literals += count;
    sink->size.cardinalities++;
    sink->backend.at_least(sink->context, literals, count, bound, &sink->error);
}

void qs_sink_maximise(qs_sink *sink, const int *literals, size_t count)
{
    if (!accepts(sink, literals, count)) {
        return;
    }
    if (sink->backend.maximise == NULL) {
        qs_error_set(&sink->error, QS_BAD_INPUT, "an objective is not a clause");
        return;
    }
    sink->size.rewards += count;
    sink->backend.maximise(sink->context, literals, count, &sink->error);
}
