/* One cardinality constraint over the variables 1 to n, to study an encoding alone. */
#include "encodings/models/parts.h"

#include <stdlib.h>

static int64_t least(const qs_problem *problem)
{
    return problem->relation == QS_AT_MOST ? 0 : problem->k;
}

static int64_t most(const qs_problem *problem)
{
    return problem->relation == QS_AT_LEAST ? problem->n : problem->k;
}

static void build(const qs_problem *problem, qs_sink *sink, qs_clauses *cubes)
{
    (void)cubes;
    const size_t count = (size_t)problem->n;
    qs_sink_group(sink, "inputs", "These are the variables that are counted.");
    int *inputs = qs_literals_from(sink, qs_sink_variables(sink, count), count);
    for (int input = 1; input <= problem->n && qs_naming(sink); input++) {
        qs_sink_name(sink, input, "input(%d)", input);
    }
    qs_sink_group(sink, "count", "The number of true inputs keeps to the bound.");
    qs_count_as(sink, "count", qs_settings_encoding(&problem->settings, QS_SET_AMO, false), inputs,
                count, least(problem), most(problem));
    free(inputs);
}

static double predict(const qs_problem *problem, bool native)
{
    return qs_predict_between(qs_settings_encoding(&problem->settings, QS_SET_AMO, native),
                              (size_t)problem->n, least(problem), most(problem));
}

static bool recount(const qs_problem *problem, const bool *values, qs_error *error)
{
    int count = 0;
    for (int variable = 1; variable <= problem->n; variable++) {
        count += values[variable];
    }
    if ((problem->relation != QS_AT_LEAST && count > problem->k) ||
        (problem->relation != QS_AT_MOST && count < problem->k)) {
        return qs_fail(error, QS_INVALID, "%d inputs are true, which breaks --%s %d", count,
                       qs_relation_name(problem->relation), problem->k);
    }
    return true;
}

const qs_problem_kind qs_card_problem = {
    .name = "card",
    .summary = "One cardinality constraint on N variables, with no board.",
    .parameters = (const qs_parameter[]){{"k", "K", QS_BOUND, false, NULL}, {0}},
    .takes = {[QS_SET_AMO] = true, [QS_SET_CARD] = true},
    .usual_encoding = QS_SET_CARD,
    .oracle = QS_BY_ARITHMETIC,
    .models = (const qs_model[]){{.build = build, .predict = predict}, {0}},
    .validate_values = recount,
};
