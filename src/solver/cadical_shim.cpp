#include "solver/cadical_shim.h"

#include <cadical.hpp>
#include <exception>
#include <new>

namespace
{

struct State final : CaDiCaL::Terminator, CaDiCaL::Learner {
    CaDiCaL::Solver *solver = nullptr;
    qs_should_stop *should_stop = nullptr;
    void *context = nullptr;
    uint64_t learned = 0;

    bool terminate() override
    {
        return should_stop(context) != 0;
    }

    bool learning(int /*size*/) override
    {
        learned++;
        return false;
    }

    void learn(int /*literal*/) override
    {
    }
};

/* An exception can leave CaDiCaL halfway through moving its clauses, where its destructor would
 * free them twice. Such a solver is abandoned. */
template <typename Step> bool attempt(void *handle, Step step)
{
    State *state = static_cast<State *>(handle);
    try {
        step(state->solver);
    } catch (const std::exception &) {
        state->solver = nullptr;
    }
    return state->solver != nullptr;
}

} // namespace

const char *qs_cadical_version(void)
{
    return CaDiCaL::Solver::version();
}

bool qs_cadical_has_option(const char *name)
{
    return CaDiCaL::Solver::is_valid_option(name);
}

int qs_cadical_set(void *state, const char *name, int value)
{
    static_cast<State *>(state)->solver->set(name, value);
    return static_cast<State *>(state)->solver->get(name);
}

void *qs_cadical_open(qs_should_stop *should_stop, void *context)
{
    State *state = new (std::nothrow) State;
    const auto start = [=](auto &solver) {
        state->should_stop = should_stop;
        state->context = context;
        solver = new CaDiCaL::Solver;
        solver->connect_terminator(state);
        solver->connect_learner(state);
    };
    if (state != nullptr && attempt(state, start)) {
        return state;
    }
    delete state;
    return nullptr;
}

void qs_cadical_close(void *state)
{
    delete static_cast<State *>(state)->solver;
    delete static_cast<State *>(state);
}

bool qs_cadical_trace(void *state, FILE *proof, bool lrat)
{
    qs_cadical_set(state, "lrat", lrat);
    return attempt(state, [=](auto solver) { solver->trace_proof(proof, "proof"); });
}

bool qs_cadical_add(void *state, const int *literals, size_t count)
{
    return attempt(state, [=](auto solver) {
        for (size_t i = 0; i < count; i++) {
            solver->add(literals[i]);
        }
        solver->add(0);
    });
}

bool qs_cadical_read_dimacs(void *state, FILE *formula)
{
    int variables = 0;
    const char *fault = nullptr;
    const auto read = [&](auto solver) {
        fault = solver->read_dimacs(formula, "formula", variables);
    };
    return attempt(state, read) && fault == nullptr;
}

bool qs_cadical_keep(void *state, int variable)
{
    return attempt(state, [=](auto solver) { solver->freeze(variable); });
}

/* The versions disagree on the value of a negative literal, so this asks about variables. */
bool qs_cadical_solve(void *state, qs_sat_call *search)
{
    return attempt(state, [=](auto solver) {
        for (size_t i = 0; i < search->count; i++) {
            solver->assume(search->assumptions[i]);
        }
        search->code = solver->solve();
        for (int v = 1; search->code == QS_IPASIR_SATISFIABLE && v <= search->variables; v++) {
            search->assignment[v] = solver->val(v) > 0;
        }
        const bool explains = search->code == QS_IPASIR_UNSATISFIABLE && search->failed != nullptr;
        for (size_t i = 0; explains && i < search->count; i++) {
            search->failed[i] = solver->failed(search->assumptions[i]);
        }
    });
}

/* The versions that do not define this macro have no statistics to ask for. */
uint64_t qs_cadical_conflicts(void *state)
{
#ifdef CADICAL_MAJOR
    return static_cast<uint64_t>(
        static_cast<State *>(state)->solver->get_statistic_value("conflicts"));
#else
    return static_cast<State *>(state)->learned;
#endif
}
