/* The page shows what local search finds, or what earlier runs recorded: files that hold the --json
 * output of prove or find. Their boards are validated again. Their evidence is only repeated;
 * `verify` is what rechecks it. */
#include "explore/explore.h"

#include "base/evidence.h"
#include "base/memory.h"
#include "base/path.h"
#include "board/board_json.h"
#include "report/escape.h"
#include "report/picture.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>

enum { DEFAULT_LARGEST_N = 20, LEAST_SLIDER_END = 50 };

/* Jansson's tree takes about twenty times the file's size. */
enum { MAX_FILE_BYTES = 8 * 1024 * 1024, MAX_RESULTS = 10000, MAX_KEPT_BOARDS = 200 };

/* From the weakest to the strongest. */
static const char *const evidence_words[] = {QS_LOWER_BOUND, QS_EXHAUSTIVE, QS_CERTIFIED,
                                             QS_FORMAL};

/* The build makes these from the files in page/. */
extern const unsigned char qs_asset_explore_html[], qs_asset_explore_css[],
    qs_asset_explore_board_js[], qs_asset_explore_state_js[], qs_asset_explore_draw_js[],
    qs_asset_explore_js[];

typedef struct {
    bool armies; /* Then k is the answer and `free` stays 0. */
    int n;
    int k;
    int free;
    size_t evidence; /* An index into the words. */
    qs_board_list boards;
    size_t basic; /* How many basic optima there are, kept or not; 0 if unknown. */
} recorded;

/* The best result for each question, by rising n and then k. Start zeroed. */
typedef struct {
    recorded *results;
    size_t count;
    size_t capacity;
} result_list;

/* Zero for one question. That of the armies comes first among those of its n. */
static int compare_questions(const recorded *left, const recorded *right)
{
    return left->n != right->n ? left->n - right->n
                               : (left->armies ? -1 : left->k) - (right->armies ? -1 : right->k);
}

/* What is not kept ends up in `other`. */
static bool merge(recorded *kept, recorded *other, qs_error *error)
{
    const int lead = other->k - kept->k + other->free - kept->free;
    const recorded *lower = lead > 0 ? kept : other;
    if (lead != 0 && lower->evidence > 0) {
        return qs_fail(error, QS_INVALID,
                       "for N = %d and K = %d, the optimum is recorded as %s, but another board %s",
                       lower->n, lower->k, evidence_words[lower->evidence],
                       lower->armies ? "has larger armies" : "leaves more");
    }
    const size_t evidence = other->evidence > kept->evidence ? other->evidence : kept->evidence;
    const bool fuller = other->basic != kept->basic ? other->basic > kept->basic
                                                    : other->boards.count > kept->boards.count;
    if (lead > 0 || (lead == 0 && fuller)) {
        const recorded replaced = *kept;
        *kept = *other;
        *other = replaced;
    }
    kept->evidence = evidence;
    return true;
}

/* Merges a result into the archive, and leaves in it the boards that were not taken. Fails with
 * QS_INVALID if a board beats what another result gives as proved. */
static bool take(result_list *archive, recorded *result, qs_error *error)
{
    size_t place = 0;
    while (place < archive->count && compare_questions(&archive->results[place], result) < 0) {
        place++;
    }
    if (place < archive->count && compare_questions(&archive->results[place], result) == 0) {
        return merge(&archive->results[place], result, error);
    }
    if (archive->count >= MAX_RESULTS) {
        return qs_fail(error, QS_BAD_INPUT, "too many results: the limit is %d", MAX_RESULTS);
    }
    if (!QS_RESERVE(archive->results, archive->capacity, archive->count + 1, error)) {
        return false;
    }
    memmove(&archive->results[place + 1], &archive->results[place],
            (archive->count++ - place) * sizeof *result);
    archive->results[place] = *result;
    result->boards = (qs_board_list){0};
    return true;
}

static bool validate(const recorded *result, const qs_board *board, qs_error *error)
{
    const qs_problem problem = {
        .kind = qs_problem_kind_for(result->armies ? QS_LARGEST_ARMIES : QS_MOST_FREE),
        .n = result->n,
        .k = result->k};
    int64_t count = 0;
    if (problem.kind->armies != (board->black != NULL)) {
        return qs_fail(error, QS_INVALID, "some boards have black queens, and some have none");
    }
    return qs_problem_validate(&problem, board, &count, error) &&
           (result->armies || count == result->free ||
            qs_fail(error, QS_INVALID, "a board has %" PRId64 " free, not the recorded %d", count,
                    result->free));
}

static bool add_board(recorded *result, const json_t *object, qs_error *error)
{
    qs_board board = {.n = result->n};
    const bool ok = qs_board_from_json(&board, object, error) && validate(result, &board, error) &&
                    qs_board_list_take(&result->boards, &board, error);
    qs_board_release(&board);
    return ok;
}

static bool read_count(const json_t *file, const char *key, int least, int most, int *value,
                       qs_error *error)
{
    const json_t *member = json_object_get(file, key);
    const json_int_t number = json_integer_value(member);
    if (!json_is_integer(member) || number < least || number > most) {
        return qs_fail(error, QS_BAD_INPUT,
                       "\"%s\" must be from %d to %d, and written as an integer", key, least, most);
    }
    *value = (int)number;
    return true;
}

static bool read_result(const json_t *file, recorded *result, qs_error *error)
{
    const char *evidence = qs_json_get_text(file, "evidence");
    while (strcmp(evidence, evidence_words[result->evidence]) != 0) {
        if (++result->evidence == QS_LENGTH(evidence_words)) {
            return qs_fail(error, QS_BAD_INPUT, "'%.40s' is no kind of evidence", evidence);
        }
    }
    result->armies = json_object_get(file, "black") != NULL;
    bool ok = read_count(file, "n", 1, QS_MAX_EXPLORE_N, &result->n, error) &&
              read_count(file, "k", 0, result->n * result->n, &result->k, error) &&
              (result->armies ||
               read_count(file, "free", 0, result->n * result->n, &result->free, error));
    const json_t *listing = json_object_get(file, "boards");
    for (size_t i = 0; ok && i < json_array_size(listing) && i < MAX_KEPT_BOARDS; i++) {
        ok = add_board(result, json_array_get(listing, i), error);
    }
    if (qs_json_get_integer(file, "basic") == (json_int_t)json_array_size(listing)) {
        result->basic = json_array_size(listing);
    }
    return ok && (result->boards.count > 0 || add_board(result, file, error));
}

/* Passes over anything that is no result. */
static bool load_result(result_list *archive, const json_t *object, qs_error *error)
{
    if (qs_json_get_text(object, "evidence") == NULL || json_object_get(object, "queens") == NULL) {
        return true;
    }
    recorded result = {0};
    const bool ok = read_result(object, &result, error) && take(archive, &result, error);
    qs_board_list_release(&result.boards);
    return ok;
}

/* A file holds one result, or a table as an array of them. */
static bool load_file(result_list *archive, const char *path, qs_error *error)
{
    json_t *file = qs_json_load(path, MAX_FILE_BYTES, error);
    if (file == NULL) {
        return false;
    }
    bool ok = load_result(archive, file, error);
    for (size_t i = 0; ok && i < json_array_size(file); i++) {
        ok = load_result(archive, json_array_get(file, i), error);
    }
    json_decref(file);
    return ok || qs_fail_within(error, "%s", path);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* The names are sorted, so the page does not depend on the file system's order. */
static bool load_folder(result_list *archive, const char *folder, bool descend, qs_error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    bool ok = count >= 0 || qs_fail_errno(error, "cannot read the folder %s", folder);
    for (int i = 0; i < count; i++) {
        const qs_path path = qs_path_in(folder, "%s", entries[i]->d_name);
        if (ok && qs_path_is_folder(path.text)) {
            ok = !descend || load_folder(archive, path.text, false, error);
        } else if (ok && qs_path_has_extension(path.text, ".json")) {
            ok = load_file(archive, path.text, error);
        }
        free(entries[i]);
    }
    free(entries);
    return ok;
}

/* Reads the .json files in the folder and in the folders directly below it. Files that are no
 * result are passed over, but there must be one that is. */
static bool load_archive(result_list *archive, const char *folder, qs_error *error)
{
    return load_folder(archive, folder, true, error) &&
           (archive->count > 0 ||
            qs_fail(error, QS_BAD_INPUT,
                    "%s holds no results; save the --json output of prove or find there as "
                    "NAME.json",
                    folder));
}

static bool add_found(const qs_find_request *search, bool armies, result_list *archive,
                      qs_error *error)
{
    qs_found found;
    if (!(armies ? qs_find_armies : qs_find)(search, &found, error)) {
        return false;
    }
    recorded result = {armies, search->n, (int)found.board.count, .free = armies ? 0 : found.free};
    const bool ok =
        qs_board_list_take(&result.boards, &found.board, error) && take(archive, &result, error);
    qs_board_list_release(&result.boards);
    return ok && qs_stop_check(search->stop, error);
}

static bool search_boards(qs_find_request search, result_list *archive, qs_error *error)
{
    const int largest = search.n != 0 ? search.n : DEFAULT_LARGEST_N;
    bool ok = true;
    for (search.n = 1; ok && search.n <= largest; search.n++) {
        search.k = search.n;
        ok = add_found(&search, false, archive, error) && add_found(&search, true, archive, error);
    }
    return ok;
}

/* The queens of `construct` for N = 1, 2, ..., or null where there is no solution. */
static json_t *staircases_to_json(int largest)
{
    json_t *staircases = json_array();
    qs_board board = {0};
    for (int n = 1; n <= largest; n++) {
        qs_error failure = {0};
        staircases =
            qs_json_then(staircases, qs_construct(n, &board, &failure) ? qs_queens_to_json(&board)
                                     : failure.status == QS_INVALID    ? json_null()
                                                                       : NULL);
    }
    qs_board_release(&board);
    return staircases;
}

static json_t *result_to_json(const recorded *result)
{
    json_t *boards = json_array();
    for (size_t i = 0; i < result->boards.count; i++) {
        boards = qs_json_then(boards, qs_json_with_board(json_object(), &result->boards.boards[i]));
    }
    json_t *facts = json_pack("{sisisiss}", "n", result->n, "k", result->k, "free", result->free,
                              "evidence", evidence_words[result->evidence]);
    return qs_json_with(qs_json_with_count(facts, "basic", result->basic), "boards", boards);
}

/* Its only strings are fixed words, so it is safe inside a script element. */
static json_t *page_data(const result_list *archive)
{
    const int largest = archive->count > 0 ? archive->results[archive->count - 1].n : 0;
    json_t *best = json_array();
    json_t *peaceable = json_array();
    for (size_t i = 0; i < archive->count; i++) {
        json_t **list = archive->results[i].armies ? &peaceable : &best;
        *list = qs_json_then(*list, result_to_json(&archive->results[i]));
    }
    json_t *data =
        qs_json_with(json_object(), "staircases",
                     staircases_to_json(largest > LEAST_SLIDER_END ? largest : LEAST_SLIDER_END));
    return qs_json_with(qs_json_with(data, "best", best), "peaceable", peaceable);
}

/* Moves past the slot, such as {{title}}, if the template has it at this point. */
static bool take_slot(const char **at, const char *slot)
{
    const bool there = strncmp(*at, slot, strlen(slot)) == 0;
    *at += there ? strlen(slot) : 0;
    return there;
}

bool qs_explore(const qs_explore_request *request, qs_output *page, qs_error *error)
{
    result_list archive = {0};
    bool ok = request->results != NULL ? load_archive(&archive, request->results, error)
                                       : search_boards(request->search, &archive, error);
    for (const char *at = (const char *)qs_asset_explore_html; ok && *at != '\0';) {
        if (take_slot(&at, "{{title}}")) {
            qs_write_xml(page, request->title != NULL ? request->title : "Queens");
        } else if (take_slot(&at, "{{style}}")) {
            qs_write_text(page, (const char *)qs_asset_explore_css);
        } else if (take_slot(&at, "{{script}}")) { /* Each part uses only those before it. */
            qs_write_text(page, (const char *)qs_asset_explore_board_js);
            qs_write_text(page, (const char *)qs_asset_explore_state_js);
            qs_write_text(page, (const char *)qs_asset_explore_draw_js);
            qs_write_text(page, (const char *)qs_asset_explore_js);
        } else if (take_slot(&at, "{{queen}}")) {
            qs_write_text(page, qs_queen_symbol);
        } else if (take_slot(&at, "{{data}}")) {
            ok = qs_json_write(page, page_data(&archive), error);
        } else {
            qs_write_char(page, *at++);
        }
    }
    for (size_t i = 0; i < archive.count; i++) {
        qs_board_list_release(&archive.results[i].boards);
    }
    free(archive.results);
    return ok && qs_output_ok(page, error);
}
