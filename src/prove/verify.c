/* `verify`: of a run's folder, of an exported certificate, and of any formula's refutation. */
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "board/board_json.h"
#include "certificate/claim.h"
#include "cnf/reader.h"
#include "proof/checker.h"
#include "prove/folder/folder.h"
#include "prove/ledger.h"
#include "prove/prove.h"
#include "solver/external.h"

#include <string.h>

/* Fails with QS_NO_ANSWER if a cube of the shard has no record, or kept no proof. */
static bool check_shard_is_there(const qs_ledger *ledger, const qs_verify_request *request,
                                 qs_error *error)
{
    const qs_shard shard = request->place.shard;
    size_t count = 0, missing = 0, discarded = 0, first = 0;
    for (size_t cube = (size_t)shard.index - 1; cube < ledger->plan->cube_count;
         cube += (size_t)shard.count) {
        count++;
        discarded += ledger->records[cube].proof.discarded;
        if (ledger->records[cube].state == QS_OPEN && missing++ == 0) {
            first = cube;
        }
    }
    if (missing > 0) {
        return qs_fail(error, QS_NO_ANSWER, "%s is incomplete: cube %s is missing (%zu of %zu are)",
                       request->path, qs_plan_cube_name(ledger->plan, first).text, missing, count);
    }
    return discarded == 0 ||
           qs_fail(error, QS_NO_ANSWER,
                   "%s cannot be verified: the proofs of %zu of %zu cubes were discarded",
                   request->path, discarded, count);
}

static bool check_same_export(const char *path, const qs_plan *plan, qs_error *error)
{
    enum { LARGEST_FILE = 1 << 20 };
    json_t *earlier = qs_json_load(path, LARGEST_FILE, error);
    const char *id = qs_json_get_text(earlier, "plan");
    const bool ok =
        earlier != NULL &&
        ((id != NULL && strcmp(id, plan->id.hex) == 0) ||
         qs_fail(error, QS_BAD_INPUT, "%s is of another run; export to another folder", path));
    json_decref(earlier);
    return ok;
}

/* The board completes the certificate, and marks the folder as this plan's: the formulas of two
 * runs can have the same names. */
static bool export_board(const qs_ledger *ledger, const char *folder, qs_error *error)
{
    const qs_problem_kind *problem = ledger->outcome->problem;
    const qs_witness *best = &ledger->outcome->best;
    const qs_path path = qs_path_in(folder, "board.json");
    if (!qs_folder_make(folder, error) || !qs_folder_spared(path.text, error) ||
        (qs_path_exists(path.text) && !check_same_export(path.text, ledger->plan, error))) {
        return false;
    }
    json_t *facts = json_pack("{ss si si}", "plan", ledger->plan->id.hex, "n", best->board.n, "k",
                              (int)best->board.count);
    facts = qs_objective_of(problem)->finds_k
                ? qs_json_with(facts, "problem", json_string(problem->name))
                : qs_json_with(facts, "free", json_integer(best->value));
    return qs_json_save(path.text, qs_json_with_board(facts, &best->board), error);
}

static bool check_run(qs_ledger *ledger, const qs_verify_request *request, qs_error *error)
{
    const qs_workplace *place = &request->place;
    const qs_split *split = &ledger->plan->main;
    const qs_tally *tally = &ledger->outcome->tally;
    if (split->engine->proofs == QS_NO_PROOFS) {
        /* Such records can still be found inconsistent, though never confirmed. */
        return check_shard_is_there(ledger, request, error) &&
               (tally->done < tally->total || qs_ledger_sum_up(ledger, error)) &&
               qs_fail(error, QS_NO_ANSWER,
                       "%s is a search without --certify, so it has no proofs to check",
                       request->path);
    }
    qs_checking *how = &ledger->checking;
    how->export_folder = split->engine->proofs == QS_REFUTED_FORMULAS ? request->export_path : NULL;
    if ((how->export_folder != NULL && !export_board(ledger, how->export_folder, error)) ||
        !qs_recheck_shard(ledger, place, error) || !check_shard_is_there(ledger, request, error)) {
        return false;
    }
    if (place->shard.count > 1) {
        /* The first shard also checks the cover, so that the shards together check everything. */
        return place->shard.index > 1 ||
               (split->engine->check_cover(split, ledger->records, how, error) &&
                (tally->done < tally->total || qs_ledger_sum_up(ledger, error)));
    }
    return qs_ledger_conclude(ledger, error) &&
           (split->engine->proofs != QS_SEARCH_CERTIFICATES || request->export_path == NULL ||
            qs_export_certificate(split, ledger->records, how, request->export_path, error));
}

static bool check_options(const qs_verify_request *request, qs_proof_kind proofs, qs_error *error)
{
    const char *checker = request->place.checker;
    const char *out = request->export_path;
    if (proofs == QS_REFUTED_FORMULAS) {
        return checker == NULL || qs_external_check(checker, &(bool){false}, error);
    }
    if (checker != NULL) {
        return qs_fail(error, QS_BAD_INPUT,
                       "%s is a run of the search engine, which has no formulas for --checker",
                       request->path);
    }
    if (out == NULL || proofs == QS_NO_PROOFS) {
        return true;
    }
    return (request->place.shard.count == 1 ||
            qs_fail(error, QS_BAD_INPUT,
                    "a search is exported as one file, so leave out --shard")) &&
           qs_folder_spared(out, error) &&
           (!qs_path_is_folder(out) ||
            qs_fail(error, QS_BAD_INPUT, "a search is exported as one file, but %s is a folder",
                    out));
}

static bool verify_folder(const qs_verify_request *request, qs_outcome *outcome, qs_error *error)
{
    if (request->export_path != NULL && strcmp(request->export_path, "-") == 0) {
        return qs_fail(error, QS_BAD_INPUT, "--export needs a name, not standard output");
    }
    qs_plan plan = {0};
    qs_ledger ledger = {
        .plan = &plan,
        .outcome = outcome,
        .checking = {.checker = request->place.checker, .stop = request->place.stop}};
    const bool ok = qs_plan_load(&plan, request->path, error) &&
                    check_options(request, plan.main.engine->proofs, error) &&
                    qs_ledger_open(&ledger, error) && check_run(&ledger, request, error);
    qs_ledger_close(&ledger);
    qs_plan_release(&plan);
    return ok;
}

static bool check_cube(void *context, size_t index, bool *proved, const qs_stop *stop,
                       qs_error *error)
{
    const qs_certificate *whole = context;
    const qs_claim_cube *cube = &whole->cubes[index];
    *proved = qs_check_cube(whole->claim, cube, stop, error);
    return *proved || (error->status == QS_INVALID &&
                       qs_fail_within(error, "cube %zu of %zu (shape %d x %d)", index + 1,
                                      whole->cube_count, cube->rows.size, cube->columns.size));
}

static bool take_list(const qs_certificate *whole, qs_board_set *optima, qs_error *error)
{
    qs_board board = {0};
    bool ok = true;
    optima->by_class = true;
    for (size_t i = 0; ok && i < whole->list.count; i++) {
        ok = qs_claim_list_board(&whole->list, whole->claim.n, i, &board, error) &&
             qs_board_set_add(optima, &board, error);
    }
    qs_board_release(&board);
    qs_board_set_sort(optima);
    return ok;
}

static bool check_certificate(qs_certificate *whole, const qs_workplace *place, qs_outcome *outcome,
                              qs_error *error)
{
    qs_witness *best = &outcome->best;
    int64_t free_squares = 0;
    if (!qs_board_copy(&best->board, &whole->board, error) ||
        !qs_validate_nondom(&best->board, (int64_t)best->board.count, 0, &free_squares, error)) {
        return false;
    }
    qs_board_sort(&best->board);
    const bool armies = best->board.black != NULL;
    best->value = armies ? (int)best->board.count : (int)free_squares;
    outcome->problem = qs_problem_kind_for(armies ? QS_LARGEST_ARMIES : QS_MOST_FREE);
    outcome->engine = qs_certifying_search_engine.name;
    outcome->tally.done = outcome->tally.total = whole->cube_count;
    outcome->all = outcome->list_proved = whole->claim.list != NULL;
    const bool ok = take_list(whole, &outcome->optima, error) &&
                    qs_check_shard(place, check_cube, whole, outcome, error);
    outcome->concluded = ok && place->shard.count == 1;
    outcome->evidence = outcome->concluded ? QS_CERTIFIED : QS_LOWER_BOUND;
    return ok;
}

static bool verify_certificate(const qs_verify_request *request, qs_outcome *outcome,
                               qs_error *error)
{
    qs_input *input = qs_input_open(request->path, error);
    size_t size = 0;
    char *bytes =
        input == NULL ? NULL : qs_input_read_all(input, QS_CERTIFICATE_MAX_BYTES, &size, error);
    qs_input_close(input);
    qs_certificate whole = {0};
    const bool ok = bytes != NULL &&
                    ((qs_certificate_read(&whole, (const uint8_t *)bytes, size, error) &&
                      check_certificate(&whole, &request->place, outcome, error)) ||
                     (error->status != QS_NO_ANSWER && qs_fail_within(error, "%s", request->path)));
    if (!ok && error->status == QS_BAD_INPUT) {
        QS_APPEND(error->message, "; a formula needs its PROOF too");
    }
    qs_certificate_release(&whole);
    free(bytes);
    return ok;
}

/* Checks every lemma. A malformed formula is QS_BAD_INPUT, and a malformed proof QS_INVALID. */
static bool verify_refutation(const qs_verify_request *request, qs_error *error)
{
    if (request->place.shard.count > 1) {
        return qs_fail(error, QS_BAD_INPUT, "--shard needs a run folder or a certificate");
    }
    if (strcmp(request->path, "-") == 0 && strcmp(request->proof, "-") == 0) {
        return qs_fail(error, QS_BAD_INPUT,
                       "the formula and the proof cannot both come from standard input");
    }
    qs_clauses formula = {0};
    qs_sink sink = qs_clauses_sink(&formula);
    sink.stop = request->place.stop;
    qs_input *input = qs_input_open(request->path, error);
    bool ok = input != NULL &&
              qs_formula_read(input, &sink, &(qs_formula_listener){.plain_only = true}, error);
    qs_input_close(input);
    ok = ok && qs_proof_check_file(&formula, request->proof, QS_ALL_LEMMAS, sink.stop, NULL, error);
    qs_clauses_release(&formula);
    return ok;
}

bool qs_verify(const qs_verify_request *request, qs_verification *result, qs_error *error)
{
    const char *path = request->path;
    const bool file = request->proof != NULL || strcmp(path, "-") == 0 ||
                      (qs_path_exists(path) && !qs_path_is_folder(path));
    if (file && (request->place.checker != NULL || request->export_path != NULL)) {
        return qs_fail(error, QS_BAD_INPUT, "--%s needs a run folder",
                       request->place.checker != NULL ? "checker" : "export");
    }
    const bool ok = request->proof != NULL ? verify_refutation(request, error)
                    : file                 ? verify_certificate(request, &result->outcome, error)
                                           : verify_folder(request, &result->outcome, error);
    result->shard = ok ? QS_HOLDS : error->status == QS_INVALID ? QS_FAULTY : QS_UNDECIDED;
    result->whole = ok && request->place.shard.count > 1 ? QS_UNDECIDED : result->shard;
    return ok;
}
