/* Writing a family's formulas, and their entries in the manifest. */
#include "family/manifest.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    char text[QS_INSTANCE_NAME_SIZE];
} file_name;

/* Eight hexadecimal digits that tell equally long lists of squares apart. */
static unsigned fingerprint(const qs_restrictions *restrictions)
{
    return (unsigned)(qs_board_hash(&restrictions->given) * 3 +
                      qs_board_hash(&restrictions->blocked));
}

/* The name holds the question and the settings that were asked for, so that variants of an
 * instance can share a folder. */
static file_name name_of(const qs_family_request *request, const qs_problem *problem)
{
    file_name name = {""};
    QS_APPEND(name.text, "%s-n%d", problem->kind->name, problem->n);
    for (const qs_parameter *p = problem->kind->parameters; p->key != NULL; p++) {
        const int value = qs_parameter_get(problem, p);
        if (p->type == QS_BOUND) {
            QS_APPEND(name.text, "-%s-%d", qs_relation_name(problem->relation), value);
        } else if (value == QS_MAXIMISE) {
            QS_APPEND(name.text, "-max");
        } else {
            QS_APPEND(name.text, "-%s%d", p->key, value);
        }
    }
    const qs_restrictions *restrictions = &problem->restrictions;
    if (qs_given_count(restrictions) + restrictions->blocked.count > 0) {
        QS_APPEND(name.text, "-given%zu-blocked%zu-%08x", qs_given_count(restrictions),
                  restrictions->blocked.count, fingerprint(restrictions));
    }
    if (problem->added != NULL) {
        QS_APPEND(name.text, "-clauses%zu-%.8s", problem->added_clauses,
                  problem->added->digest.hex);
    }
    if (restrictions->symmetric != QS_SYMMETRIC_ANY) {
        QS_APPEND(name.text, "-symmetric-%s", qs_symmetric_name(restrictions->symmetric));
    }
    for (qs_setting setting = 0; setting < QS_SETTINGS; setting++) {
        if (problem->settings.chosen[setting] != NULL) {
            QS_APPEND(name.text, "-%s-%s", qs_setting_name(setting),
                      problem->settings.chosen[setting]);
        }
    }
    if (problem->settings.shuffle) {
        QS_APPEND(name.text, "-%s-%" PRIu64, problem->settings.scramble ? "scramble" : "shuffle",
                  problem->settings.shuffle_seed);
    }
    QS_APPEND(name.text, "%s", qs_writer_traits_of(request->writer)->extension);
    if (request->compression != NULL) {
        QS_APPEND(name.text, ".%s", request->compression);
    }
    return name;
}

static bool check_all(const qs_family_request *request, qs_error *error)
{
    double total = 0;
    for (size_t i = 0; i < request->count; i++) {
        double clauses = 0;
        if (!qs_encode_check(&request->problems[i], request->writer, &clauses, error)) {
            return false;
        }
        total += clauses;
        if (total > QS_MAX_FAMILY_CLAUSES) {
            return qs_fail(error, QS_BAD_INPUT,
                           "the family is too large: about %.0f clauses in its first %zu formulas, "
                           "and the limit is %.0f",
                           total, i + 1, QS_MAX_FAMILY_CLAUSES);
        }
    }
    return true;
}

/* Writes the formula, and returns its entry, with the checksum of what is on disk. */
static json_t *write_instance(qs_expecter *expecter, const qs_problem *problem, const char *name,
                              qs_error *error)
{
    const qs_family_request *request = expecter->request;
    json_t *expectation = qs_expected_answer(expecter, problem, error);
    const qs_path path = qs_path_in(request->folder, "%s", name);
    qs_output *output = expectation != NULL ? qs_output_open(path.text, error) : NULL;
    json_t *summary =
        output != NULL ? qs_encode(problem, request->writer, output, request->stop, error) : NULL;
    json_t *entry = json_pack("{ss}", "file", name);
    qs_digest digest;
    if (output == NULL || !qs_output_finish(output, summary != NULL, error) ||
        !qs_digest_file(path.text, &digest, error) ||
        !((json_object_update(entry, summary) == 0 &&
           json_object_set_new(entry, "sha256", json_string(digest.hex)) == 0 &&
           json_object_update(entry, expectation) == 0) ||
          qs_out_of_memory(error))) {
        json_decref(entry);
        entry = NULL;
    }
    json_decref(summary);
    json_decref(expectation);
    return entry;
}

/* A formula that comes out as it was keeps its times, and an answer that an earlier search settled,
 * such as one with another seed. Takes over `entry`. */
static json_t *keep_findings(json_t *entry, json_t *earlier)
{
    static const char *const measured[] = {"times", "par2"};
    if (earlier == NULL ||
        strcmp(qs_instance_of(earlier).sha256, qs_instance_of(entry).sha256) != 0) {
        return entry;
    }
    if (qs_instance_of(earlier).settled && !qs_instance_of(entry).settled) {
        json_decref(entry);
        return json_incref(earlier);
    }
    for (size_t i = 0; i < QS_LENGTH(measured); i++) {
        json_t *value = json_object_get(earlier, measured[i]);
        entry = value != NULL ? qs_json_with(entry, measured[i], json_incref(value)) : entry;
    }
    return entry;
}

json_t *qs_family_write(const qs_family_request *request, qs_error *error)
{
    json_t *entries =
        check_all(request, error) ? qs_manifest_entries(request->folder, error) : NULL;
    json_t *added = json_array();
    qs_expecter expecter = {.request = request};
    bool ok = entries != NULL && qs_folder_make(request->folder, error);
    for (size_t i = 0; ok && i < request->count; i++) {
        const file_name name = name_of(request, &request->problems[i]);
        json_t *entry = write_instance(&expecter, &request->problems[i], name.text, error);
        ok = entry != NULL;
        entry = ok ? keep_findings(entry, json_object_get(entries, name.text)) : NULL;
        ok = ok && ((json_object_set_new(entries, name.text, entry) == 0 &&
                     json_array_append(added, entry) == 0) ||
                    qs_out_of_memory(error));
    }
    qs_board_release(&expecter.best.board);
    if (json_array_size(added) > 0) {
        json_t *all = json_array();
        for (void *at = json_object_iter(entries); at; at = json_object_iter_next(entries, at)) {
            all = qs_json_then(all, json_incref(json_object_iter_value(at)));
        }
        qs_error later;
        ok = qs_manifest_write(request->folder, all, ok ? error : &later) && ok;
    }
    json_decref(entries);
    if (!ok) {
        json_decref(added);
        return NULL;
    }
    return added;
}
