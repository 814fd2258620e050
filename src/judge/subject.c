#include "judge/subject.h"

#include "base/memory.h"
#include "solver/solver.h"

/* Adds the clauses by which an input is true exactly when its literals are. */
static void define_input(const qs_square_map *map, int input, qs_map *numbers, qs_sink *sink)
{
    const int length = qs_square_map_length(map, input);
    if (length == QS_NEVER) {
        QS_CLAUSE(sink, -input);
        return;
    }
    int *clause = qs_alloc((size_t)length + 1, sizeof *clause, &sink->error);
    if (clause == NULL) {
        return;
    }
    qs_square_map_deny(map, input, clause);
    /* A single literal that has no number yet can itself become the input. */
    if (length == 1 && qs_map_find(numbers, (uint64_t)abs(clause[0])) == NULL) {
        qs_map_insert(numbers, (uint64_t)abs(clause[0]), (uint32_t)(clause[0] < 0 ? input : -input),
                      &sink->error);
    } else {
        qs_renumber(numbers, sink, clause, (size_t)length);
        for (int i = 0; i < length; i++) {
            QS_CLAUSE(sink, -input, -clause[i]);
        }
        clause[length] = input;
        qs_sink_clause(sink, clause, (size_t)length + 1);
    }
    free(clause);
}

bool qs_put_inputs_first(qs_clauses *formula, const qs_square_map *map, int declared, bool *idle,
                         qs_error *error)
{
    const size_t length = formula->length;
    qs_map numbers = {0};
    qs_sink sink = qs_clauses_sink(formula);
    qs_sink_variables(&sink, (size_t)map->inputs);
    for (int input = 1; input <= map->inputs && !qs_sink_failed(&sink); input++) {
        define_input(map, input, &numbers, &sink);
    }
    qs_renumber(&numbers, &sink, formula->literals, length);
    formula->variables = sink.size.variables;
    *idle = numbers.inserted < (size_t)declared;
    qs_map_release(&numbers);
    return qs_sink_ok(&sink, error);
}

/* The propagator's name for a literal, as qs_units_open has let it meet the variables in order. */
static qs_literal inner(int literal)
{
    return 2 * (qs_literal)abs(literal) + (literal < 0);
}

bool qs_units_hold(const qs_units *units, int literal)
{
    return units->propagator.store.values[inner(literal)] > 0;
}

/* False on a conflict. */
static bool assume(qs_propagator *propagator, qs_literal literal)
{
    if (propagator->store.values[literal] == 0) {
        qs_propagator_assign(propagator, literal, 0);
    }
    return propagator->store.values[literal] > 0;
}

static bool add_clause(void *context, const int *literals, size_t count)
{
    qs_units *units = context;
    const qs_ref ref = qs_propagator_add(&units->propagator, literals, count);
    if (ref != 0) {
        qs_stored *clause = qs_store_clause(&units->propagator.store, ref);
        clause->state = QS_PRESENT;
        qs_propagator_attach(&units->propagator, ref);
        units->refuted |= clause->size == 0 ||
                          (clause->size == 1 && !assume(&units->propagator, clause->literals[0]));
    }
    return ref != 0;
}

bool qs_units_open(qs_units *units, const qs_clauses *formula, qs_error *error)
{
    *units = (qs_units){.propagator.failure = &units->failure};
    bool ok = true;
    for (int variable = 1; ok && variable <= formula->variables; variable++) {
        ok = qs_propagator_add(&units->propagator, &variable, 1) != 0;
    }
    ok = ok && qs_each_clause(formula, add_clause, units);
    units->refuted = ok && (units->refuted || qs_propagate(&units->propagator, 0) != 0);
    units->given = units->propagator.store.assigned;
    return qs_pass_on(&units->failure, error);
}

bool qs_units_propagate(qs_units *units, const int *literals, size_t count, bool *conflict,
                        qs_error *error)
{
    qs_store_backtrack(&units->propagator.store, units->given);
    bool consistent = !units->refuted;
    for (size_t i = 0; consistent && i < count; i++) {
        consistent = assume(&units->propagator, inner(literals[i]));
    }
    *conflict = !consistent || qs_propagate(&units->propagator, units->given) != 0;
    return qs_pass_on(&units->failure, error);
}
