/* The SAT engine does not trust its solver. This program defines CaDiCaL's backend itself, so the
 * linker leaves out the real one, and every answer is a lie. */
#include "tests/support/test.h"

#include "solver/backend.h"
#include "tests/prove/engine.h"

typedef struct {
    int code;
    const char *proof;
    bool value; /* Of every variable in an assignment. */
} lie;

static lie told;
static FILE *proof_file;
static qs_error error;

static const char *version(void)
{
    return "liar";
}

static bool writes_lrat(void)
{
    return false;
}

static void *open_liar(int seed, qs_should_stop *should_stop, void *context)
{
    (void)seed;
    (void)should_stop;
    return context;
}

static void close_liar(void *state)
{
    (void)state;
}

static qs_option_result set(void *state, const char *name, int value)
{
    (void)state;
    (void)name;
    (void)value;
    return QS_OPTION_SET;
}

static bool trace(void *state, FILE *proof, bool lrat)
{
    (void)state;
    (void)lrat;
    proof_file = proof;
    return true;
}

static bool add(void *state, const int *literals, size_t count)
{
    (void)state;
    (void)literals;
    (void)count;
    return true;
}

static bool solve(void *state, qs_sat_call *search)
{
    (void)state;
    memset(search->assignment + 1, told.value, (size_t)search->variables);
    search->code = told.code;
    return fputs(told.proof, proof_file) != EOF;
}

static uint64_t conflicts(void *state)
{
    (void)state;
    return 0;
}

const qs_solver_backend qs_cadical_backend = {.name = "cadical",
                                              .version = version,
                                              .writes_lrat = writes_lrat,
                                              .open = open_liar,
                                              .close = close_liar,
                                              .set = set,
                                              .trace = trace,
                                              .add = add,
                                              .solve = solve,
                                              .conflicts = conflicts};

/* Five queens in one row of 8 x 8 easily leave two squares free, so each of the first
 * cubes is satisfiable, though not with all variables alike. */
static void assert_caught(lie lie_told, qs_status status, const char *words)
{
    told = lie_told;
    qs_split plan = split_of(&qs_sat_engine, 8, 5, 1);
    assert_ok(qs_sat_engine.open(&plan, &error));
    for (size_t cube = 0; cube < 4; cube++) {
        qs_cube_job job = job_of(cube, 1, cube % 2);
        job.keeps_proof = true;
        qs_cube_result result = {0};
        assert_fails(qs_sat_engine.run(&plan, &job, &result, &error), status, words);
        assert_false(result.improved);
        assert_null(result.extension); /* No proof is offered for keeping. */
        qs_cube_result_release(&result);
    }
    qs_sat_engine.close(&plan);
}

static void a_false_refutation_is_caught(void **state)
{
    (void)state;
    const char *const proofs[] = {"", "0\n", "1 0\n-1 0\n0\n", "-1 0\n", "99999 0 1 2 3 0\n", "a?"};
    for (size_t i = 0; i < QS_LENGTH(proofs); i++) {
        assert_caught((lie){QS_IPASIR_UNSATISFIABLE, proofs[i], false}, QS_INVALID, "proof");
    }
}

static void a_false_assignment_is_caught(void **state)
{
    (void)state;
    assert_caught((lie){QS_IPASIR_SATISFIABLE, "", false}, QS_INVALID, "model");
    assert_caught((lie){QS_IPASIR_SATISFIABLE, "", true}, QS_INVALID, "model");
}

static void no_verdict_is_no_refutation(void **state)
{
    (void)state;
    assert_caught((lie){0, "0\n", false}, QS_NO_ANSWER, "no verdict");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_false_refutation_is_caught),
        cmocka_unit_test(a_false_assignment_is_caught),
        cmocka_unit_test(no_verdict_is_no_refutation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
