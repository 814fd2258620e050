/* The JSON files of a run. Each carries the format's version and a checksum of its content, so
 * that damage shows. The checksum is no signature: only checking the proofs establishes a result.
 */
#include "base/digest.h"
#include "base/memory.h"
#include "prove/folder/folder.h"

#include <string.h>
#include <sys/stat.h>

/* How much more than its own size a file may hold, if somebody has compressed it. */
enum { UNPACKED_BYTES = 32 << 20 };

#define LIST_KEY "\"" QS_LONG_LIST "\""
#define WHITE_SPACE " \t\r\n"

/* The text without white space and with sorted keys, which reformatting a file does not change.
 * json_dumps is no use here: if memory runs out within a key, it returns a text without it. */
static char *compact_text(const json_t *content, size_t *size, qs_error *error)
{
    const size_t flags = JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(9);
    *size = json_dumpb(content, NULL, 0, flags);
    char *text = *size == 0 ? NULL : qs_alloc(*size + 1, 1, error);
    if (text == NULL || json_dumpb(content, text, *size, flags) != *size) {
        free(text);
        qs_out_of_memory(error);
        return NULL;
    }
    /* Dropping its two quotation marks turns the long list back into a list. */
    const size_t length = json_string_length(json_object_get(content, QS_LONG_LIST));
    char *list = length == 0 ? NULL : strstr(text, LIST_KEY ":\"");
    if (list != NULL && (list += strlen(LIST_KEY ":")) + length + 2 <= text + *size) {
        memmove(list, list + 1, length);
        memmove(list + length, list + length + 2, strlen(list + length + 2) + 1);
        *size -= 2;
    }
    return text;
}

static bool checksum(const json_t *content, qs_digest *digest, qs_error *error)
{
    size_t size = 0;
    char *text = compact_text(content, &size, error);
    if (text == NULL) {
        return false;
    }
    *digest = qs_digest_bytes(text, size);
    free(text);
    return true;
}

json_t *qs_document_seal(json_t *content, qs_error *error)
{
    qs_digest digest;
    content = qs_json_with(content, "format", json_integer(QS_RUN_FORMAT));
    if (!checksum(content, &digest, error)) {
        json_decref(content);
        return NULL;
    }
    content = qs_json_with(content, "sha256", json_string(digest.hex));
    return qs_json_made(content, error);
}

static bool check_seal(json_t *document, const char *name, qs_error *error)
{
    json_t *stated = json_incref(json_object_get(document, "sha256"));
    qs_digest digest;
    json_object_del(document, "sha256");
    bool ok = json_is_string(stated) || qs_fail(error, QS_INVALID, "%s has no checksum", name);
    ok = ok && checksum(document, &digest, error) &&
         (strcmp(digest.hex, json_string_value(stated)) == 0 ||
          qs_fail(error, QS_INVALID, "%s does not match its checksum", name)) &&
         (json_object_set(document, "sha256", stated) == 0 || qs_out_of_memory(error));
    json_decref(stated);
    const json_int_t format = qs_json_get_integer(document, "format");
    return ok && (format == QS_RUN_FORMAT ||
                  qs_fail(error, QS_BAD_INPUT, "%s has format %lld, but this release reads %d",
                          name, format, QS_RUN_FORMAT));
}

bool qs_document_save(const char *path, json_t *content, qs_error *error)
{
    json_t *document = qs_document_seal(content, error);
    size_t size = 0;
    char *text = document == NULL ? NULL : compact_text(document, &size, error);
    json_decref(document);
    if (text == NULL) {
        return false;
    }
    text[size] = '\n';
    const bool ok = qs_save_bytes(text, size + 1, error, "%s", path);
    free(text);
    return ok;
}

/* Takes the long list out of the text and leaves "[]" in its place. Sets `list` to NULL if there is
 * no such member, or it holds more than whole numbers. */
static bool cut_long_list(char *text, size_t *size, json_t **list, qs_error *error)
{
    *list = NULL;
    char *first = strstr(text, LIST_KEY);
    if (first == NULL) {
        return true;
    }
    first += strlen(LIST_KEY);
    first += strspn(first, ":" WHITE_SPACE);
    char *end = first + strspn(first, "[],-0123456789" WHITE_SPACE);
    while (end > first && end[-1] != ']') {
        end--;
    }
    if (*first != '[' || end == first) {
        return true;
    }
    size_t length = 0;
    for (const char *at = first; at < end; at++) {
        if (strchr(WHITE_SPACE, *at) == NULL) {
            first[length++] = *at;
        }
    }
    *list = qs_json_made(json_stringn_nocheck(first, length), error);
    first[1] = ']';
    memmove(first + 2, end, (size_t)(text + *size - end));
    *size -= (size_t)(end - first - 2);
    return *list != NULL;
}

json_t *qs_document_parse(qs_input *input, size_t limit, qs_error *error)
{
    qs_input_as_text(input);
    size_t size = 0;
    json_t *list = NULL;
    char *text = qs_input_read_all(input, limit, &size, error);
    qs_input *rest = text != NULL && cut_long_list(text, &size, &list, error)
                         ? qs_input_memory(text, size, input->name, error)
                         : NULL;
    json_t *document = rest == NULL ? NULL : qs_json_read(rest, limit, error);
    qs_input_close(rest);
    free(text);
    if (list != NULL && json_object_get(document, QS_LONG_LIST) != NULL) {
        return qs_json_made(qs_json_with(document, QS_LONG_LIST, list), error);
    }
    json_decref(list);
    return document;
}

bool qs_run_file_size(const char *path, int64_t *size, qs_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return qs_fail_errno(error, "cannot read %s", path);
    }
    *size = status.st_size;
    return S_ISREG(status.st_mode) || qs_fail(error, QS_INVALID, "%s is not a regular file", path);
}

json_t *qs_document_load(const char *path, qs_error *error)
{
    int64_t size = 0;
    qs_input *input = qs_run_file_size(path, &size, error) ? qs_input_open(path, error) : NULL;
    if (input == NULL) {
        return NULL;
    }
    json_t *document = qs_document_parse(input, (size_t)size + UNPACKED_BYTES, error);
    qs_input_close(input);
    if (document == NULL) {
        qs_fail_as_damage(error);
    } else if (!check_seal(document, path, error)) {
        json_decref(document);
        return NULL;
    }
    return document;
}
