/* The form on disk of a finished cube's record. */
#include "base/memory.h"
#include "base/version.h"
#include "board/board_json.h"
#include "prove/folder/folder.h"
#include "prove/plan.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Above any real cost, and small enough that sums over a plan cannot overflow. */
#define LARGEST_AMOUNT INT64_C(4000000000000)

static json_t *listing_to_json(const qs_board_set *set)
{
    qs_error unused;
    qs_output *text = qs_output_memory(&unused);
    if (text == NULL) {
        return NULL;
    }
    qs_write_char(text, '[');
    for (size_t i = 0; i < set->count; i++) {
        qs_write_text(text, i > 0 ? ",[" : "[");
        for (size_t j = 0; j < set->boards[i].count; j++) {
            const qs_square queen = set->boards[i].queens[j];
            qs_printf(text, "%s[%d,%d]", j > 0 ? "," : "", queen.row, queen.column);
        }
        qs_write_char(text, ']');
    }
    qs_write_char(text, ']');
    const char *bytes = qs_output_bytes(text, NULL);
    json_t *listing = qs_output_ok(text, &unused) ? json_string_nocheck(bytes) : NULL;
    qs_output_discard(text);
    return listing;
}

bool qs_record_save(const qs_record *record, const qs_plan *plan, size_t cube, qs_error *error)
{
    const qs_cube_name name = qs_plan_cube_name(plan, cube);
    json_t *content = json_pack("{ss ss si sI si ss sO sO sO*}", "plan", plan->id.hex, "cube",
                                name.text, "target", record->witness.value + 1, "microseconds",
                                (json_int_t)record->microseconds, "shards", record->shard_count,
                                "version", QS_VERSION, "solver", record->solver, "checkers",
                                record->checkers, "details", record->details);
    content = qs_json_with(content, "queens", qs_queens_to_json(&record->witness.board));
    content = qs_json_with(content, QS_LONG_LIST, listing_to_json(&record->boards));
    const char *extension = record->proof.extension;
    if (record->proof.discarded) {
        content = qs_json_with(content, "proof",
                               json_pack("{ss sb}", "extension", extension, "discarded", true));
    } else if (record->proof.path != NULL) {
        content = qs_json_with(content, "proof",
                               json_pack("{ss sI ss}", "extension", extension, "bytes",
                                         (json_int_t)record->proof.bytes, "sha256",
                                         record->proof.digest.hex));
    }
    return qs_folder_write_record(plan->folder, name.text, content, error);
}

static bool check_listed(const qs_record *record, const qs_plan *plan, const qs_board *board,
                         qs_error *error)
{
    qs_witness listed = {0};
    const bool ok = qs_witness_set(&listed, &plan->main.question, board, error) &&
                    (listed.value == record->witness.value ||
                     qs_fail(error, QS_INVALID, "a listed board reaches %d, not %d", listed.value,
                             record->witness.value));
    qs_board_release(&listed.board);
    return ok;
}

bool qs_record_check_listing(const qs_record *record, const qs_plan *plan, qs_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < record->boards.count; i++) {
        ok = check_listed(record, plan, &record->boards.boards[i], error);
    }
    return ok;
}

/* Parses one board at a time from the text of a long list. */
static bool read_listing(qs_record *record, const qs_plan *plan, const json_t *listing,
                         qs_error *error)
{
    const char *text = json_string_value(listing);
    const size_t size = json_string_length(listing);
    bool ok = size >= 2 || qs_fail(error, QS_INVALID, "its boards are not a list");
    for (size_t at = 1; ok && at + 1 < size; at++) {
        json_error_t cause;
        json_t *queens = json_loadb(text + at, size - at, JSON_DISABLE_EOF_CHECK, &cause);
        qs_board board = {.n = plan->main.question.n};
        ok = (queens != NULL || json_error_code(&cause) != json_error_out_of_memory ||
              qs_out_of_memory(error)) &&
             qs_queens_from_json(&board, queens, error) &&
             check_listed(record, plan, &board, error) &&
             qs_board_set_add(&record->boards, &board, error);
        at += ok ? (size_t)cause.position : 0;
        qs_board_release(&board);
        json_decref(queens);
    }
    return ok || qs_fail_as_damage(error);
}

/* The extension becomes part of a path, so it may not lead out of the folder. */
static bool read_proof(qs_record *record, json_t *described, qs_error *error)
{
    const char *extension = NULL;
    const char *digest = "";
    int discarded = 0;
    if (json_unpack(described, "{ss s?s s?b}", "extension", &extension, "sha256", &digest,
                    "discarded", &discarded) != 0 ||
        (!discarded && (*extension != '.' || *digest == '\0')) ||
        extension[strspn(extension, ".abcdefghijklmnopqrstuvwxyz")] != '\0' ||
        strlen(extension) >= sizeof record->proof.extension) {
        return qs_fail(error, QS_INVALID, "it does not describe its proof");
    }
    record->proof.discarded = discarded;
    snprintf(record->proof.extension, sizeof record->proof.extension, "%s", extension);
    snprintf(record->proof.digest.hex, sizeof record->proof.digest.hex, "%s", digest);
    return true;
}

bool qs_record_from_json(qs_record *record, const qs_plan *plan, size_t cube, json_t *document,
                         qs_error *error)
{
    json_int_t target = 0;
    json_int_t microseconds = 0;
    json_int_t shards = 0;
    json_t *queens = NULL;
    json_t *boards = NULL;
    json_error_t cause;
    if (json_unpack_ex(document, &cause, 0, "{sI sI sI so so}", "target", &target, "microseconds",
                       &microseconds, "shards", &shards, "queens", &queens, QS_LONG_LIST,
                       &boards) != 0) {
        return qs_fail(error, QS_INVALID, "%s", cause.text);
    }
    if (microseconds < 0 || microseconds > LARGEST_AMOUNT || shards < 1 || shards > QS_MAX_SHARDS) {
        return qs_fail(error, QS_INVALID, "its time or its number of shards is impossible");
    }
    record->boards.by_class = true;
    record->microseconds = microseconds;
    record->shard_count = (int)shards;
    record->details = json_incref(json_object_get(document, "details"));
    record->solver = json_incref(json_object_get(document, "solver"));
    record->checkers = json_incref(json_object_get(document, "checkers"));
    const qs_witness *witness = &record->witness;
    if (!qs_witness_read(&record->witness, &plan->main.question, queens, error)) {
        return false;
    }
    if (target != witness->value + 1 || witness->value < plan->start.value ||
        qs_plan_outgrown(plan, witness)) {
        return qs_fail(error, QS_INVALID,
                       "its target is %lld, but its board reaches %d and the plan's %d", target,
                       witness->value, plan->start.value);
    }
    const bool has_proof =
        cube < plan->main.cube_count && plan->main.engine->proofs != QS_NO_PROOFS;
    return read_listing(record, plan, boards, error) &&
           (!has_proof || read_proof(record, json_object_get(document, "proof"), error));
}

static bool states(const json_t *document, const char *key, const char *wanted)
{
    const char *text = qs_json_get_text(document, key);
    return text != NULL && strcmp(text, wanted) == 0;
}

/* Sets the state of a record that was read, and its proof's path and true size. */
static bool look_for_proof(qs_record *record, const char *folder, const char *name, qs_error *error)
{
    record->state = QS_STORED;
    if (record->proof.discarded || record->proof.extension[0] == '\0') {
        return true;
    }
    const qs_path path = qs_cube_path(folder, name, record->proof.extension);
    struct stat status = {0};
    if (stat(path.text, &status) != 0 && errno == ENOENT) {
        record->state = QS_LOST;
    }
    record->proof.bytes = status.st_size;
    record->proof.path = qs_format(error, "%s", path.text);
    return record->proof.path != NULL;
}

bool qs_record_load(qs_record *record, const qs_plan *plan, size_t cube, qs_error *error)
{
    const qs_cube_name name = qs_plan_cube_name(plan, cube);
    const qs_path path = qs_cube_path(plan->folder, name.text, QS_RECORD);
    if (access(path.text, F_OK) != 0 && errno == ENOENT) {
        return true;
    }
    json_t *document = qs_document_load(path.text, error);
    const bool ok = document != NULL &&
                    (states(document, "plan", plan->id.hex) ||
                     qs_fail(error, QS_INVALID, "%s belongs to another plan", path.text)) &&
                    (states(document, "cube", name.text) ||
                     qs_fail(error, QS_INVALID, "%s is the record of another cube", path.text)) &&
                    qs_record_from_json(record, plan, cube, document, error) &&
                    look_for_proof(record, plan->folder, name.text, error);
    json_decref(document);
    return ok;
}
