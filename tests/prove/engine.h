/* What the tests of the engines share. */
#ifndef QS_TESTS_PROVE_ENGINE_H
#define QS_TESTS_PROVE_ENGINE_H

#include "prove/engines/engine.h"

/* The engine on the most free squares, not yet opened. */
static inline qs_split split_of(const qs_engine *engine, int n, int k, int target)
{
    return (qs_split){.engine = engine,
                      .question = {qs_problem_kind_for(QS_MOST_FREE), n, k, target}};
}

static inline qs_cube_job job_of(size_t cube, int target, bool lists)
{
    static const qs_prove_request request = {.max_boards = 100000};
    return (qs_cube_job){
        .cube = cube, .target = target, .lists = lists, .refutes = true, .request = &request};
}

#endif
