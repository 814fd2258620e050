/* The SAT engine: each cube is a formula of the recipe levels-1, and no refutation counts until our
 * own checker has accepted its proof. */
#include "prove/engines/sat.h"
#include "base/memory.h"
#include "encodings/recipes/levels_1.h"
#include "proof/checker.h"
#include "solver/external.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { COMMENT_SIZE = 2 * QS_RECIPE_NAME_SIZE, MAX_SQUARES = QS_RECIPE_MAX_N * QS_RECIPE_MAX_N };

_Static_assert((int)QS_RECIPE_NAME_SIZE == (int)QS_CUBE_NAME_SIZE, "cube names must fit");

/* Start zeroed, and release the clauses. */
typedef struct {
    char name[QS_RECIPE_NAME_SIZE];
    char comment[COMMENT_SIZE];
    qs_clauses clauses;
} named_formula;

static bool open_split(qs_split *split, qs_error *error)
{
    const qs_question *asked = &split->question;
    const qs_levels1_split *cubes = split->state =
        qs_levels1_split_make(asked->n, asked->k, asked->target, error);
    split->cube_count = cubes != NULL ? cubes->cube_count : 0;
    return cubes != NULL;
}

static void close_split(const qs_split *split)
{
    free(split->state);
}

static void name_cube(const qs_split *split, size_t cube, char name[QS_CUBE_NAME_SIZE])
{
    qs_levels1_cube_name(split->state, cube, name);
}

/* A cube takes a few thousand conflicts, too few to repay simplification or local search. Always
 * trying false first keeps the search on the level counters, which saves a third of the conflicts.
 */
static const char *const options[] = {"inprocessing=0", "stabilize=0",  "walk=0",  "lucky=0",
                                      "chrono=0",       "forcephase=1", "phase=0", "shrinkreap=0"};

qs_method qs_sat_method(uint64_t seed, const qs_stop *stop)
{
    return (qs_method){.settings = {.options = options,
                                    .option_count = QS_LENGTH(options),
                                    .seed = seed,
                                    .stop = stop,
                                    .lrat = qs_solver_writes_lrat(QS_CADICAL)}};
}

typedef struct {
    qs_levels1_cube cube;
    qs_question question; /* With the target of the formula. */
    const qs_cube_job *job;
    qs_cube_result *result;
} cube_run;

static void send_formula(void *context, qs_sink *sink)
{
    const cube_run *run = context;
    qs_levels1_cube_formula(sink, &run->cube, run->question.target);
}

/* The variable that is true for a queen on this square, or 0 if the cube allows none there. */
static int queen_on(const cube_run *run, int square)
{
    const int n = run->question.n;
    const int row = square / n + 1;
    return qs_levels1_has_row(&run->cube, row) ? qs_levels1_square(n, row, square % n + 1) : 0;
}

/* A true assignment has at least k queens, and all of them together leave the target free. */
static bool decode(const cube_run *run, const bool *values, qs_board *board, qs_error *error)
{
    const int n = board->n = run->question.n;
    for (int square = 0; square < n * n; square++) {
        const int queen = queen_on(run, square);
        if (queen != 0 && values[queen] &&
            !qs_board_add(board, square / n + 1, square % n + 1, error)) {
            return false;
        }
    }
    const int64_t k = run->question.k;
    const int64_t queens = (int64_t)board->count < k ? k : (int64_t)board->count;
    return qs_validate_nondom(board, queens, run->question.target, NULL, error);
}

static bool take_better(void *context, const bool *values, qs_error *error)
{
    const cube_run *run = context;
    run->result->improved = decode(run, values, &run->result->better, error);
    if (run->result->improved) {
        run->result->better.count = (size_t)run->question.k;
    }
    return run->result->improved;
}

static bool take_subset(void *context, const qs_board *board, qs_error *error)
{
    const cube_run *run = context;
    const qs_question *question = &run->question;
    int64_t free_squares = 0;
    const bool can_improve = question->problem->objective == QS_MOST_FREE;
    return qs_stop_check(run->job->stop, error) &&
           qs_validate_nondom(board, question->k, question->target, &free_squares, error) &&
           qs_cube_result_take(run->result, run->job, board,
                               can_improve && free_squares > question->target, error);
}

/* Every board within the assignment's queens has been taken, so the next needs a queen elsewhere.
 */
static void exclude_subsets(const cube_run *run, const bool *values, qs_sink *sink)
{
    int elsewhere[MAX_SQUARES];
    size_t count = 0;
    for (int square = 0; square < run->question.n * run->question.n; square++) {
        const int queen = queen_on(run, square);
        if (queen != 0 && !values[queen]) {
            elsewhere[count++] = queen;
        }
    }
    qs_sink_clause(sink, elsewhere, count);
}

/* That no board is missing is the linked solver's word. */
static bool list_boards(cube_run run, qs_error *error)
{
    qs_method method = qs_sat_method(run.job->request->seed, run.job->stop);
    method.settings.lrat = false;
    qs_solver *solver = qs_solver_open(&method.settings, error);
    bool ok = solver != NULL;
    if (ok) {
        send_formula(&run, qs_solver_sink(solver));
    }
    while (ok && !run.result->improved) {
        qs_verdict verdict = QS_UNKNOWN;
        ok = qs_solver_solve(solver, &verdict, error);
        if (verdict != QS_SATISFIABLE) {
            break;
        }
        const bool *values = qs_solver_assignment(solver);
        qs_board queens = {0};
        ok =
            (decode(&run, values, &queens, error) || qs_fail_within(error, "the solver's model")) &&
            (qs_each_subset(&queens, (size_t)run.question.k, take_subset, &run, error) ||
             run.result->improved);
        qs_board_release(&queens);
        exclude_subsets(&run, values, qs_solver_sink(solver));
    }
    qs_solver_close(solver);
    return ok;
}

static bool refute(cube_run run, qs_error *error)
{
    const qs_cube_job *job = run.job;
    qs_record *record = &run.result->record;
    qs_method method = qs_sat_method(job->request->seed, job->stop);
    method.external = job->request->external;
    if (job->keeps_proof && (run.result->proof = qs_output_memory(error)) == NULL) {
        return false;
    }
    method.settings.proof = run.result->proof;
    const qs_query query = {.source = send_formula,
                            .accept = take_better,
                            .context = &run,
                            .certify = true,
                            .checker = job->request->place.checker};
    qs_decision decision;
    bool ok = qs_decide(&query, &method, &decision, error);
    record->microseconds = (int64_t)(1e6 * (decision.checker_seconds +
                                            (method.external != NULL ? decision.seconds : 0)));
    if (ok && !run.result->improved) {
        assert(decision.checked);
        json_t *details = qs_json_with_count(json_object(), "proof_bytes", decision.proof_bytes);
        if (decision.conflicts >= 0) {
            details = qs_json_with_count(details, "conflicts", (uint64_t)decision.conflicts);
        }
        ok = (record->details = qs_json_made(details, error)) != NULL;
        run.result->extension = decision.lrat ? QS_LRAT_EXTENSION : QS_DRAT_EXTENSION;
    }
    return ok;
}

/* The refutation comes first, so that no time goes into listing boards that are not optima. */
static bool run_cube(const qs_split *split, const qs_cube_job *job, qs_cube_result *result,
                     qs_error *error)
{
    assert(job->cube < split->cube_count && job->target >= split->question.target);
    cube_run listing = {qs_levels1_split_cube(split->state, job->cube), split->question, job,
                        result};
    cube_run refuting = listing;
    listing.question.target = job->target;
    refuting.question.target = job->target + job->lists;
    const char *external = job->refutes ? job->request->external : NULL;
    result->record.solver = external != NULL ? qs_json_text(external)
                                             : json_sprintf("%s %s", qs_solver_name(QS_CADICAL),
                                                            qs_solver_version(QS_CADICAL));
    return (!job->refutes || refute(refuting, error)) &&
           (!job->lists || result->improved || list_boards(listing, error));
}

static bool wants_formulas(const qs_checking *how)
{
    return how->checker != NULL || how->export_folder != NULL;
}

static bool is_lrat(const qs_record *record)
{
    return strcmp(record->proof.extension, QS_LRAT_EXTENSION) == 0;
}

static bool hand_over(const named_formula *formula, const char *proof, size_t size, bool lrat,
                      const qs_checking *how, qs_error *error)
{
    const char *folder = how->export_folder;
    return (how->checker == NULL || qs_outside_check(how->checker, &formula->clauses, proof, size,
                                                     how->stop, NULL, error)) &&
           (folder == NULL || (qs_save_clauses(qs_path_in(folder, "%s.cnf", formula->name).text,
                                               &formula->clauses, formula->comment, error) &&
                               qs_save_bytes(proof, size, error, "%s/%s.%s", folder, formula->name,
                                             lrat ? "lrat" : "drat")));
}

static bool check_cube(const qs_split *split, size_t cube, const qs_record *record,
                       const qs_checking *how, qs_error *error)
{
    const int target = record->witness.value + 1;
    named_formula formula = {0};
    name_cube(split, cube, formula.name);
    snprintf(formula.comment, sizeof formula.comment, "%s n %d k %d target %d\n",
             split->engine->recipe, split->question.n, split->question.k, target);
    qs_sink sink = qs_clauses_sink(&formula.clauses);
    const qs_levels1_cube rows = qs_levels1_split_cube(split->state, cube);
    qs_levels1_cube_formula(&sink, &rows, target);
    formula.clauses.variables = sink.size.variables;
    bool ok =
        qs_sink_ok(&sink, error) && qs_proof_check_file(&formula.clauses, record->proof.path,
                                                        QS_NEEDED_LEMMAS, how->stop, NULL, error);
    if (ok && wants_formulas(how)) {
        size_t size = 0;
        char *proof = qs_record_load_proof(record, SIZE_MAX / 2, &size, error);
        ok = proof != NULL && hand_over(&formula, proof, size, is_lrat(record), how, error);
        free(proof);
    }
    qs_clauses_release(&formula.clauses);
    return ok;
}

static void send_clauses(void *clauses, qs_sink *sink)
{
    qs_clauses_replay(clauses, sink);
}

static bool refute_in_drat(qs_clauses *cover, qs_output *proof, const qs_stop *stop,
                           qs_error *error)
{
    qs_method method = qs_sat_method(0, stop);
    method.settings.proof = proof;
    method.settings.lrat = false;
    const qs_query query = {.source = send_clauses, .context = cover, .certify = true};
    qs_decision decision;
    return qs_decide(&query, &method, &decision, error) &&
           (decision.checked || qs_fail(error, QS_INVALID, "a case has no cube"));
}

static bool refute_in_lrat(const qs_clauses *cover, qs_output *proof, const qs_stop *stop,
                           qs_error *error)
{
    if (!qs_refute_by_branching(cover, proof, stop, error)) {
        return false;
    }
    size_t size = 0;
    const char *bytes = qs_output_bytes(proof, &size);
    qs_input *input = qs_input_memory(bytes, size, "proof", error);
    const bool ok = input != NULL && qs_proof_check(cover, input, QS_ALL_LEMMAS, stop, NULL, error);
    qs_input_close(input);
    return ok;
}

static bool refute_cover(const qs_split *split, const qs_levels1_shape *shape, bool lrat,
                         const qs_checking *how, qs_error *error)
{
    named_formula formula = {0};
    snprintf(formula.name, sizeof formula.name, "r%dc%d-cover", shape->rows, shape->columns);
    snprintf(formula.comment, sizeof formula.comment, "%s n %d cover\n", split->engine->recipe,
             split->question.n);
    qs_sink sink = qs_clauses_sink(&formula.clauses);
    qs_levels1_cover_formula(&sink, split->state, shape);
    formula.clauses.variables = sink.size.variables;
    qs_output *proof = qs_sink_ok(&sink, error) ? qs_output_memory(error) : NULL;
    bool ok = proof != NULL && (lrat ? refute_in_lrat(&formula.clauses, proof, how->stop, error)
                                     : refute_in_drat(&formula.clauses, proof, how->stop, error));
    size_t size = 0;
    const char *bytes = ok ? qs_output_bytes(proof, &size) : NULL;
    ok = ok && hand_over(&formula, bytes, size, lrat, how, error);
    qs_output_discard(proof);
    qs_clauses_release(&formula.clauses);
    return ok || qs_fail_within(error, "%s", formula.name);
}

/* These refutations take little time, so they are made afresh and never stored. Other checkers get
 * them in the format of the cubes' own proofs. */
static bool check_cover(const qs_split *split, const qs_record *records, const qs_checking *how,
                        qs_error *error)
{
    const bool lrat = wants_formulas(how) && split->cube_count > 0 && is_lrat(&records[0]);
    const qs_levels1_split *cubes = split->state;
    bool ok = true;
    for (size_t i = 0; ok && i < cubes->shape_count; i++) {
        ok = refute_cover(split, &cubes->shapes[i], lrat, how, error);
    }
    return ok;
}

/* The totals only inform, so a number that no run could have recorded is left out. */
static json_int_t total_of(const qs_record *records, size_t count, const char *key)
{
    json_int_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const json_int_t value = qs_json_get_integer(records[i].details, key);
        total += value > 0 && value <= INT64_MAX / QS_RECIPE_MAX_CUBES ? value : 0;
    }
    return total;
}

static json_t *sum_up(const qs_split *split, const qs_record *records, qs_error *error)
{
    const qs_levels1_split *cubes = split->state;
    return qs_json_made(json_pack("{sIsIsI}", "shapes", (json_int_t)cubes->shape_count, "conflicts",
                                  total_of(records, split->cube_count, "conflicts"),
                                  "uncompressed_bytes",
                                  total_of(records, split->cube_count, "proof_bytes")),
                        error);
}

const qs_engine qs_sat_engine = {.name = "sat",
                                 .recipe = "levels-1",
                                 .proofs = QS_REFUTED_FORMULAS,
                                 .largest_n = QS_RECIPE_MAX_N,
                                 .lister = &qs_sat_engine,
                                 .open = open_split,
                                 .close = close_split,
                                 .cube_name = name_cube,
                                 .run = run_cube,
                                 .sum_up = sum_up,
                                 .check_cube = check_cube,
                                 .check_cover = check_cover};
