/* CaDiCaL, from 1.5.3 on: its version and its options. The calls are in solver/cadical_shim.h. */
#include "base/memory.h"
#include "solver/cadical_shim.h"

#include <pthread.h>
#include <string.h>

/* These keep their values. Setting them also overrides the CADICAL_* environment variables. */
static const struct {
    const char *name;
    int value;
} reserved_options[] = {
    /* They would print to standard output. */
    {"quiet", 1},
    {"verbose", 0},
    {"report", 0},
    /* They would write a proof of another kind than promised. */
    {"lrat", 0},
    {"frat", 0},
    {"veripb", 0},
    {"idrup", 0},
    {"lidrup", 0},
    {"lratfrat", 0},
    {"lratveripb", 0},
    {"lratexternal", 0},
    /* They abort a caller that has not declared, or frozen, each variable before it uses it. */
    {"factorcheck", 0},
    {"checkfrozen", 0}};

/* 1.7 and 1.8 have the option too, but their binary LRAT does not double the ids as the format
 * asks. No version came between 1.9 and 2. */
static bool writes_lrat(void)
{
    const char *version = qs_cadical_version();
    return qs_cadical_has_option("lrat") &&
           (strtol(version, NULL, 10) > 1 || strncmp(version, "1.9", 3) == 0);
}

static void *open_solver(int seed, qs_should_stop *should_stop, void *context)
{
    /* CaDiCaL's constructor writes to its globals. */
    static pthread_mutex_t construction = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&construction);
    void *state = qs_cadical_open(should_stop, context);
    pthread_mutex_unlock(&construction);
    if (state == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < QS_LENGTH(reserved_options); i++) {
        qs_cadical_set(state, reserved_options[i].name, reserved_options[i].value);
    }
    qs_cadical_set(state, "binary", 1);
    qs_cadical_set(state, "seed", seed);
    /* This brings in variables of CaDiCaL's own, whose numbers a later clause might use. */
    qs_cadical_set(state, "factor", 0);
    return state;
}

static qs_option_result set_option(void *state, const char *name, int value)
{
    if (!qs_cadical_has_option(name)) {
        return QS_OPTION_UNKNOWN;
    }
    for (size_t i = 0; i < QS_LENGTH(reserved_options); i++) {
        if (strcmp(name, reserved_options[i].name) == 0) {
            return value == reserved_options[i].value ? QS_OPTION_SET : QS_OPTION_RESERVED;
        }
    }
    return qs_cadical_set(state, name, value) == value ? QS_OPTION_SET : QS_OPTION_OUT_OF_RANGE;
}

const qs_solver_backend qs_cadical_backend = {
    .name = "cadical",
    .option_hint = "`cadical --help` lists them",
    .version = qs_cadical_version,
    .writes_lrat = writes_lrat,
    .open = open_solver,
    .close = qs_cadical_close,
    .set = set_option,
    .trace = qs_cadical_trace,
    .add = qs_cadical_add,
    .read_dimacs = qs_cadical_read_dimacs,
    .keep = qs_cadical_keep,
    .solve = qs_cadical_solve,
    .conflicts = qs_cadical_conflicts,
};
