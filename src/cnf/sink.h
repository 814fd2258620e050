/* The sink through which every constraint passes, so that sizes, files and solver input cannot
 * differ. It hands out variables, counts, and forwards to a backend.
 *
 * The first failure is kept in `error` and later calls do nothing, so an encoder checks only once,
 * at the end, and where a long loop should end early. An encoder that allocates passes
 * `&sink->error` as its error record. */
#pragma once

#include "base/stop.h"

#include <stddef.h>
#include <stdint.h>

enum { QS_MAX_VARIABLES = 200000000 };

typedef struct {
    /* NULL only counts. */
    bool (*clause)(void *context, const int *literals, size_t count, qs_error *error);
    /* "At least `bound` of the literals", for formats that can say so. NULL asks for clauses. */
    bool (*at_least)(void *context, const int *literals, size_t count, size_t bound,
                     qs_error *error);
    /* "Make as many of the literals true as possible". NULL if there can be no objective. */
    bool (*maximise)(void *context, const int *literals, size_t count, qs_error *error);
} qs_backend;

typedef struct {
    int variables;
    uint64_t clauses;
    uint64_t literals;      /* In clauses and native constraints. */
    uint64_t cardinalities; /* Native at-least constraints. */
    uint64_t rewards;       /* Literals in the objective. */
} qs_size;

/* A zeroed sink is a counter. */
typedef struct {
    qs_backend backend;
    void *context;
    const qs_stop *stop;      /* Looked at every few thousand clauses; may be NULL. */
    struct qs_legend *legend; /* Collects groups and names (cnf/legend.h); may be NULL. */
    qs_size size;
    qs_error error;
    /* Set by a reader. As its file counts, the objective has the value `base`, plus `step` for each
     * of its literals that is false. The step is 0 if the file has no objective. */
    struct {
        int64_t base, step;
    } cost;
} qs_sink;

static inline bool qs_sink_failed(const qs_sink *sink)
{
    return sink->error.status != QS_OK;
}

/* Copies the sink's failure, if it has one. */
static inline bool qs_sink_ok(const qs_sink *sink, qs_error *error)
{
    return qs_pass_on(&sink->error, error);
}

/* Takes `count` fresh consecutive variables and returns the first. */
int qs_sink_variables(qs_sink *sink, size_t count);

/* Takes variables until the sink has that many. */
void qs_sink_reach(qs_sink *sink, int variables);

static inline int qs_sink_variable(qs_sink *sink)
{
    return qs_sink_variables(sink, 1);
}

/* A literal that is 0, or whose variable the sink has not handed out, is a failure. */
void qs_sink_clause(qs_sink *sink, const int *literals, size_t count);

#define QS_CLAUSE(sink, ...)                                                                       \
    qs_sink_clause((sink), (const int[]){__VA_ARGS__},                                             \
                   sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

/* These fail unless the backend has the function of the same name. */
void qs_sink_at_least(qs_sink *sink, const int *literals, size_t count, size_t bound);
void qs_sink_maximise(qs_sink *sink, const int *literals, size_t count);
