/* The exact search as four engines for `prove`. In each, a cube's record holds its count of pairs,
 * and those must add up, shape by shape, to the binomial total. Two also write each cube's
 * certificate, which the checker of src/certificate/ must accept. That checker says which cubes
 * there must be. */
#include "base/memory.h"
#include "certificate/claim.h"
#include "prove/engines/engine.h"
#include "search/exact/choices.h"
#include "search/exact/cubes.h"

#include <stdio.h>
#include <zlib.h>

/* A cube's trees are small near the best target, and can be vast far below it. */
enum { NODES_BEFORE_PUTTING_OFF = 10000 };

/* By Pascal's triangle, so as to share nothing with the code that it checks. */
static qs_pair_count pairs_of_shape(const qs_exact_shape *shape)
{
    uint64_t ways[QS_EXACT_MAX_N + 1] = {1};
    for (int row = 1; row <= shape->n; row++) {
        for (int at = row; at > 0; at--) {
            ways[at] += ways[at - 1];
        }
    }
    return (qs_pair_count)ways[shape->rows] * ways[shape->columns];
}

static bool open_plan(qs_split *split, qs_error *error)
{
    const qs_question *question = &split->question;
    const bool armies = question->problem->objective == QS_LARGEST_ARMIES;
    const bool by_bands = split->engine == &qs_banded_search_engine;
    if (question->k > question->n * question->n || (armies && by_bands)) {
        return qs_fail(error, QS_BAD_INPUT, "%s cannot ask for %d queens of '%s' on %d x %d",
                       split->engine->recipe, question->k, question->problem->name, question->n,
                       question->n);
    }
    const qs_dealing by_classes = armies ? QS_BY_CLASSES_OF_ARMIES : QS_BY_CLASSES;
    const qs_exact_plan *plan = split->state = qs_exact_plan_make(
        question->n, question->k, question->target, by_bands ? QS_BY_BANDS : by_classes, error);
    split->cube_count = plan != NULL ? plan->cube_count : 0;
    return plan != NULL;
}

static void close_plan(const qs_split *split)
{
    qs_exact_plan_free(split->state);
}

static void name_cube(const qs_split *split, size_t cube, char name[QS_CUBE_NAME_SIZE])
{
    const qs_planned_shape *planned = qs_exact_plan_shape(split->state, cube);
    snprintf(name, QS_CUBE_NAME_SIZE, "%dx%d-%zu", planned->shape.rows, planned->shape.columns,
             cube - planned->first_cube + 1);
}

typedef struct {
    const qs_cube_job *job;
    qs_cube_result *result;
    int ceiling;
} listener;

static bool take_board(void *context, const qs_board *board, int free, qs_error *error)
{
    const listener *heard = context;
    return qs_cube_result_take(heard->result, heard->job, board, free > heard->ceiling, error);
}

/* As a string, because a JSON reader may round a number this large. */
static json_t *count_to_json(qs_pair_count count)
{
    char digits[40] = "", *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + count % 10);
        count /= 10;
    } while (count > 0);
    return json_string(first);
}

/* A record has a number wherever Jansson can hold one. */
static json_t *recorded_count(qs_pair_count count)
{
    return count <= INT64_MAX ? json_integer((json_int_t)count) : count_to_json(count);
}

/* If the result has a place for a proof, this writes the choices of a certificate there. */
static bool search_cube(const qs_split *split, const qs_cube_job *job, qs_cube_result *result,
                        qs_error *error)
{
    const qs_exact_plan *plan = split->state;
    const qs_exact_shape shape = qs_exact_plan_shape(plan, job->cube)->shape;
    listener heard = {job, result,
                      job->lists && plan->dealing == QS_BY_CLASSES_OF_ARMIES
                          ? shape.n * shape.n
                          : job->target - !job->lists};
    qs_search search = {.shape = shape,
                        .ceiling = heard.ceiling,
                        .kernel = qs_kernel_best(),
                        .visit = take_board,
                        .context = &heard,
                        .stop = job->stop,
                        .choices = result->proof,
                        .most_entries = QS_MOST_ENTRIES,
                        .most_scanned = QS_MOST_SCANNED,
                        .nodes_left = job->may_put_off ? NODES_BEFORE_PUTTING_OFF : UINT64_MAX};
    search.shape.target = job->target;
    if (!qs_exact_plan_search(plan, job->cube, &search, error)) {
        result->put_off = search.nodes_left == 0;
        return result->improved;
    }
    const qs_pair_counts *counts = &search.counts;
    qs_record *record = &result->record;
    json_decref(record->details);
    record->solver = record->solver != NULL ? record->solver : json_string(split->engine->name);
    record->details =
        json_pack("{sosososo ss}", "visited", recorded_count(counts->visited), "pruned",
                  recorded_count(counts->pruned), "skipped", recorded_count(counts->skipped),
                  "branched", recorded_count(counts->branched), "kernel", search.kernel->name);
    return record->details != NULL || qs_out_of_memory(error);
}

/* Adds a record's count to `sum` and takes it from `room`, unless it is missing or too large. */
static bool take_count(const json_t *details, const char *key, qs_pair_count *room,
                       qs_pair_count *sum)
{
    const json_t *member = json_object_get(details, key);
    const char *digits = json_is_string(member) ? json_string_value(member) : "";
    qs_pair_count count = (qs_pair_count)json_integer_value(member);
    bool valid = json_is_integer(member) ? json_integer_value(member) >= 0 : *digits != '\0';
    /* The room is below 2^122, so a count within it can take one more digit. */
    for (; valid && *digits != '\0'; digits++) {
        valid = '0' <= *digits && *digits <= '9' && count <= *room;
        count = 10 * count + (unsigned)(*digits - '0');
    }
    if (!valid || count > *room || json_is_integer(member) != (count <= INT64_MAX)) {
        return false;
    }
    *room -= count;
    *sum += count;
    return true;
}

static bool check_shape(const qs_planned_shape *planned, const qs_record *records,
                        qs_pair_counts *totals, qs_error *error)
{
    const qs_pair_count pairs = pairs_of_shape(&planned->shape);
    qs_pair_count unaccounted = pairs, unbranched = pairs;
    bool valid = true;
    for (size_t cube = 0; valid && cube < planned->cubes; cube++) {
        const json_t *details = records[planned->first_cube + cube].details;
        valid = take_count(details, "visited", &unaccounted, &totals->visited) &&
                take_count(details, "pruned", &unaccounted, &totals->pruned) &&
                take_count(details, "skipped", &unaccounted, &totals->skipped) &&
                take_count(details, "branched", &unbranched, &totals->branched);
    }
    if (valid && unaccounted == 0) {
        return true;
    }
    return qs_fail(error, QS_INVALID,
                   "the records of the shape %d x %d do not add up to its %.15g pairs",
                   planned->shape.rows, planned->shape.columns, (double)pairs);
}

static json_t *sum_up(const qs_split *split, const qs_record *records, qs_error *error)
{
    const qs_exact_plan *plan = split->state;
    qs_pair_counts totals = {0};
    for (size_t shape = 0; shape < plan->shape_count; shape++) {
        if (!check_shape(&plan->shapes[shape], records, &totals, error)) {
            return NULL;
        }
    }
    const qs_pair_count pairs = totals.visited + totals.pruned + totals.skipped;
    return qs_json_made(
        json_pack("{sI so so so so so}", "shapes", (json_int_t)plan->shape_count, "pairs",
                  count_to_json(pairs), "skipped", count_to_json(totals.skipped), "pruned",
                  count_to_json(totals.pruned), "visited", count_to_json(totals.visited),
                  "branched", count_to_json(totals.branched)),
        error);
}

/* That no board is better than `value` and, if the engine proves lists and one is given, that only
 * the listed ones are as good. */
static qs_claim claim_at(const qs_split *split, int value, const qs_claim_list *list)
{
    const bool listed = split->engine->proves_list && list != NULL;
    return (qs_claim){split->question.n, split->question.k, value + !listed, listed ? list : NULL};
}

bool qs_list_for_checker(const qs_split *split, int target, const qs_board_set *boards,
                         qs_claim_list *list, qs_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < boards->count; i++) {
        ok = qs_claim_list_add(list, claim_at(split, target, list), &boards->boards[i], error);
    }
    return ok && qs_claim_list_close(list, error);
}

static qs_claim_cube classes_of(const qs_exact_plan *plan, size_t cube)
{
    qs_set_class classes[2];
    qs_exact_plan_classes(plan, cube, classes);
    return (qs_claim_cube){.rows = {classes[0].size, classes[0].near, classes[0].middle},
                           .columns = {classes[1].size, classes[1].near, classes[1].middle}};
}

static bool check_bytes(const qs_split *split, size_t cube, qs_claim claim, const char *bytes,
                        size_t size, const qs_stop *stop, qs_error *error)
{
    qs_claim_cube stated = classes_of(split->state, cube);
    stated.bytes = (const uint8_t *)bytes;
    stated.size = size;
    return qs_check_cube(claim, &stated, stop, error);
}

/* Unless the engine proves its list, a listing is followed by a refutation of one more. */
static bool certify_cube(const qs_split *split, const qs_cube_job *job, qs_cube_result *result,
                         qs_error *error)
{
    const int value = job->target - !job->lists;
    qs_cube_job proving = *job;
    if (job->lists && !split->engine->proves_list) {
        const bool listed = search_cube(split, job, result, error);
        if (!listed || result->improved || !job->refutes) {
            return listed;
        }
        proving.lists = false;
        proving.target++;
    }
    qs_claim_list list = {0};
    qs_output *choices = result->proof = qs_output_memory(error);
    bool ok = choices != NULL && search_cube(split, &proving, result, error);
    if (ok && !result->improved) {
        size_t size = 0;
        const char *bytes = qs_output_bytes(choices, &size);
        ok = qs_output_ok(choices, error) &&
             (size <= QS_CERTIFICATE_MAX_BYTES ||
              qs_fail(error, QS_NO_ANSWER, "a cube's certificate is too large to keep")) &&
             (!proving.lists ||
              qs_list_for_checker(split, value, &result->record.boards, &list, error)) &&
             check_bytes(split, job->cube, claim_at(split, value, job->lists ? &list : NULL), bytes,
                         size, job->stop, error);
        result->extension = ok ? ".cert.zst" : NULL;
    }
    free(list.boards);
    return ok;
}

/* A list is checked at the best board's value, which a cube made at a lower one also passes. */
static bool check_cube(const qs_split *split, size_t cube, const qs_record *record,
                       const qs_checking *how, qs_error *error)
{
    size_t size = 0;
    char *bytes = qs_record_load_proof(record, QS_CERTIFICATE_MAX_BYTES, &size, error);
    const qs_witness *board = split->engine->proves_list ? &how->outcome->best : &record->witness;
    const qs_claim claim = claim_at(split, board->value, &how->list);
    const bool ok = bytes != NULL && check_bytes(split, cube, claim, bytes, size, how->stop, error);
    free(bytes);
    return ok;
}

static bool same_class(qs_class left, qs_class right)
{
    return left.size == right.size && left.near == right.near && left.middle == right.middle;
}

/* Finds the cube of the plan that was checked as the one that the checker wants. */
static bool find_cube(const qs_exact_plan *plan, const qs_claim_cube *wanted, size_t *cube,
                      qs_error *error)
{
    for (const qs_planned_shape *at = plan->shapes; at < plan->shapes + plan->shape_count; at++) {
        const bool sized =
            at->shape.rows == wanted->rows.size && at->shape.columns == wanted->columns.size;
        for (*cube = at->first_cube; sized && *cube < at->first_cube + at->cubes; ++*cube) {
            const qs_claim_cube planned = classes_of(plan, *cube);
            if (same_class(planned.rows, wanted->rows) &&
                same_class(planned.columns, wanted->columns)) {
                return true;
            }
        }
    }
    return qs_fail(error, QS_INVALID, "the run lacks a cube of the shape %d x %d",
                   wanted->rows.size, wanted->columns.size);
}

static bool write_proof(qs_output *output, const qs_record *record, qs_error *error)
{
    size_t size = 0;
    char *bytes = qs_record_load_proof(record, QS_CERTIFICATE_MAX_BYTES, &size, error);
    if (bytes == NULL) {
        return false;
    }
    qs_write_choice(output, (int64_t)size);
    qs_write(output, bytes, size);
    free(bytes);
    return qs_output_ok(output, error);
}

/* Finds each cube that the checker wants for the run's claim, and writes its proof unless
 * `output` is NULL. No cube was refuted at a higher target than that. */
static bool go_through_cubes(const qs_split *split, const qs_record *records,
                             const qs_checking *how, qs_output *output, qs_error *error)
{
    qs_certificate needed = {.claim = claim_at(split, how->outcome->best.value, &how->list)};
    bool ok = qs_certificate_list_cubes(&needed, error);
    for (size_t index = 0, cube = 0; ok && index < needed.cube_count; index++) {
        ok = qs_stop_check(how->stop, error) &&
             find_cube(split->state, &needed.cubes[index], &cube, error) &&
             (output == NULL || write_proof(output, &records[cube], error));
    }
    free(needed.cubes);
    return ok;
}

static bool check_cover(const qs_split *split, const qs_record *records, const qs_checking *how,
                        qs_error *error)
{
    return go_through_cubes(split, records, how, NULL, error);
}

static void write_queens(qs_output *output, const qs_board *board)
{
    for (size_t queen = 0; board != NULL && queen < board->count; queen++) {
        const qs_square square = board->queens[queen];
        qs_write_choice(output, (square.row - 1) * board->n + square.column - 1);
    }
}

static bool write_with_checksum(const char *path, qs_output *whole, qs_error *error)
{
    size_t size = 0;
    const char *bytes = qs_output_bytes(whole, &size);
    if (size + 4 > QS_CERTIFICATE_MAX_BYTES) {
        return qs_fail(error, QS_BAD_INPUT, "the certificate has %zu bytes, and a file may have %d",
                       size + 4, QS_CERTIFICATE_MAX_BYTES);
    }
    const unsigned long sum = crc32_z(0, (const unsigned char *)bytes, size);
    for (int byte = 0; byte < 4; byte++) {
        qs_write_char(whole, (char)(sum >> 8 * byte));
    }
    bytes = qs_output_bytes(whole, &size);
    return qs_output_ok(whole, error) && qs_save_bytes(bytes, size, error, "%s", path);
}

bool qs_export_certificate(const qs_split *split, const qs_record *records, const qs_checking *how,
                           const char *path, qs_error *error)
{
    const qs_witness *best = &how->outcome->best;
    const bool armies = split->question.problem->objective == QS_LARGEST_ARMIES;
    qs_output *whole = qs_output_memory(error);
    if (whole == NULL) {
        return false;
    }
    const bool listed = split->engine->proves_list;
    qs_write_text(whole, listed ? QS_LIST_CERTIFICATE_OPENING : QS_CERTIFICATE_OPENING);
    qs_write_choice(whole, armies);
    qs_write_choice(whole, best->board.n);
    qs_write_choice(whole, (int64_t)best->board.count);
    if (!armies) {
        qs_write_choice(whole, best->value);
    }
    const qs_board_set *optima = &how->outcome->optima;
    if (listed) {
        qs_write_choice(whole, (int64_t)optima->count);
    }
    for (size_t i = 0; i < (listed ? optima->count : 1); i++) {
        write_queens(whole, listed ? &optima->boards[i] : &best->board);
    }
    write_queens(whole, best->board.black);
    const bool ok = go_through_cubes(split, records, how, whole, error) &&
                    write_with_checksum(path, whole, error);
    qs_output_discard(whole);
    return ok;
}

#define SEARCHING                                                                                  \
    .name = "search", .lister = &qs_search_engine, .open = open_plan, .close = close_plan,         \
    .cube_name = name_cube, .sum_up = sum_up
#define CERTIFYING                                                                                 \
    .proofs = QS_SEARCH_CERTIFICATES, .largest_n = QS_CERTIFICATE_MAX_N, .run = certify_cube,      \
    .check_cube = check_cube, .check_cover = check_cover

/* A recipe names a division into cubes. A change that moves a pair to another cube needs a new one,
 * or old folders would resume with the wrong cubes. */
const qs_engine qs_search_engine = {SEARCHING, .recipe = "boxes-2", .proofs = QS_NO_PROOFS,
                                    .largest_n = QS_EXACT_MAX_N, .run = search_cube};

/* Only stored runs have this one. */
const qs_engine qs_banded_search_engine = {SEARCHING, .recipe = "boxes-1", .proofs = QS_NO_PROOFS,
                                           .largest_n = QS_EXACT_MAX_N, .run = search_cube};

/* The cubes of boxes-2, each with a certificate of version 1. */
const qs_engine qs_certifying_search_engine = {SEARCHING, CERTIFYING, .recipe = "choices-1"};

/* The same cubes, each with a certificate of version 2, which also proves its listing. */
const qs_engine qs_listing_search_engine = {SEARCHING, CERTIFYING, .recipe = "lists-1",
                                            .proves_list = true};
