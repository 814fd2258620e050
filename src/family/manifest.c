#include "family/manifest.h"

#include "base/evidence.h"
#include "base/version.h"

#include <limits.h>
#include <string.h>

enum { VERSION = 1 };

qs_instance qs_instance_of(const json_t *entry)
{
    qs_instance instance = {.file = qs_json_get_text(entry, "file"),
                            .sha256 = qs_json_get_text(entry, "sha256"),
                            .expected = qs_json_get_text(entry, "expected"),
                            .evidence = qs_json_get_text(entry, "evidence"),
                            .best = -1,
                            .optimal = json_is_true(json_object_get(entry, "optimal"))};
    instance.settled = strcmp(instance.expected, "unknown") != 0 &&
                       strcmp(instance.evidence, QS_CONJECTURE) != 0 &&
                       strcmp(instance.evidence, "none") != 0;
    if (json_is_null(json_object_get(entry, "free")) && json_object_get(entry, "best") != NULL) {
        instance.best = (int)qs_json_get_integer(entry, "best");
    }
    return instance;
}

bool qs_instance_allows(const qs_instance *instance, const char *who, const char *verdict,
                        qs_error *error)
{
    return !instance->settled || strcmp(verdict, instance->expected) == 0 ||
           qs_fail(error, QS_INVALID, "%.60s says %s, but the manifest says %s (%s)", who, verdict,
                   instance->expected, instance->evidence);
}

static bool check_word(const json_t *entry, const char *key, const char *alphabet, qs_error *error)
{
    const json_t *value = json_object_get(entry, key);
    const size_t length = json_string_length(value);
    return (length > 0 && length < QS_INSTANCE_NAME_SIZE &&
            strspn(json_string_value(value), alphabet) == length) ||
           qs_fail(error, QS_BAD_INPUT, "\"%s\" is missing or malformed", key);
}

/* A name holds no slash, so a manifest cannot lead outside its folder. */
static bool check_entry(const json_t *entry, qs_error *error)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-._";
    if (!check_word(entry, "file", plain, error) ||
        !check_word(entry, "sha256", "0123456789abcdef", error) ||
        !check_word(entry, "evidence", plain, error)) {
        return false;
    }
    const char *expected = qs_json_get_text(entry, "expected");
    if (expected == NULL || (strcmp(expected, "sat") != 0 && strcmp(expected, "unsat") != 0 &&
                             strcmp(expected, "unknown") != 0)) {
        return qs_fail(error, QS_BAD_INPUT, "\"expected\" must be sat, unsat or unknown");
    }
    const json_t *best = json_object_get(entry, "best");
    const json_int_t reached = json_is_integer(best) ? json_integer_value(best) : -1;
    return best == NULL || (reached >= 0 && reached <= INT_MAX) ||
           qs_fail(error, QS_BAD_INPUT, "\"best\" must be a count of squares");
}

bool qs_manifest_check(const json_t *root, qs_error *error)
{
    const json_t *version = json_object_get(root, "version");
    const json_t *entries = json_object_get(root, "instances");
    if (!json_is_integer(version) || !json_is_array(entries)) {
        return qs_fail(error, QS_BAD_INPUT,
                       "this is not the manifest of a family, which has an integer \"version\" and "
                       "a list of \"instances\"");
    }
    if (json_integer_value(version) != VERSION) {
        return qs_fail(error, QS_BAD_INPUT, "version %lld needs a later queensat",
                       json_integer_value(version));
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (!check_entry(json_array_get(entries, i), error)) {
            return qs_fail_within(error, "instance %zu", i + 1);
        }
    }
    return true;
}

json_t *qs_manifest_read(const char *folder, qs_error *error)
{
    const qs_path path = qs_path_in(folder, QS_MANIFEST);
    json_t *root = qs_json_load(path.text, QS_MAX_MANIFEST_BYTES, error);
    const bool ok =
        root != NULL && (qs_manifest_check(root, error) || qs_fail_within(error, "%s", path.text));
    json_t *entries = ok ? json_incref(json_object_get(root, "instances")) : NULL;
    json_decref(root);
    return entries;
}

json_t *qs_manifest_entries(const char *folder, qs_error *error)
{
    json_t *listed = NULL;
    if (qs_path_exists(qs_path_in(folder, QS_MANIFEST).text) &&
        (listed = qs_manifest_read(folder, error)) == NULL) {
        return NULL;
    }
    json_t *present = json_object();
    for (size_t i = 0; i < json_array_size(listed); i++) {
        json_t *entry = json_array_get(listed, i);
        const char *name = qs_json_get_text(entry, "file");
        if (qs_path_exists(qs_path_in(folder, "%s", name).text)) {
            present = qs_json_with(present, name, json_incref(entry));
        }
    }
    json_decref(listed);
    return qs_json_made(present, error);
}

bool qs_manifest_write(const char *folder, json_t *entries, qs_error *error)
{
    json_t *root = json_pack("{siss}", "version", VERSION, "generator", "queensat " QS_VERSION);
    root = qs_json_with(root, "instances", entries);
    return qs_json_save(qs_path_in(folder, QS_MANIFEST).text, root, error);
}
