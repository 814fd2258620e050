#include "base/json.h"

#include "base/memory.h"

json_t *qs_json_read(qs_input *input, size_t limit, qs_error *error)
{
    const uint64_t first_line = input->line;
    size_t size = 0;
    char *text = qs_input_read_all(input, limit, &size, error);
    if (text == NULL) {
        return NULL;
    }
    json_error_t cause;
    json_t *value = json_loadb(text, size, JSON_REJECT_DUPLICATES, &cause);
    free(text);
    if (value == NULL && json_error_code(&cause) == json_error_out_of_memory) {
        qs_out_of_memory(error);
    } else if (value == NULL) {
        input->line = first_line + (uint64_t)(cause.line > 1 ? cause.line - 1 : 0);
        qs_input_error(input, error, QS_BAD_INPUT, "bad JSON: %s", cause.text);
    }
    return value;
}

json_t *qs_json_load(const char *path, size_t limit, qs_error *error)
{
    qs_input *input = qs_input_open_stored(path, error);
    if (input == NULL) {
        return NULL;
    }
    qs_input_as_text(input);
    json_t *value = qs_json_read(input, limit, error);
    qs_input_close(input);
    return value;
}

static int write_piece(const char *bytes, size_t size, void *output)
{
    qs_write(output, bytes, size);
    return 0;
}

static bool dump(qs_output *output, const json_t *value, size_t flags, qs_error *error)
{
    flags |= JSON_ENCODE_ANY | JSON_REAL_PRECISION(9);
    return (value != NULL && json_dump_callback(value, write_piece, output, flags) == 0) ||
           qs_out_of_memory(error);
}

bool qs_json_write(qs_output *output, json_t *value, qs_error *error)
{
    const bool dumped = dump(output, value, 0, error);
    json_decref(value);
    if (!dumped) {
        return false;
    }
    qs_write_char(output, '\n');
    return qs_output_ok(output, error);
}

bool qs_json_write_members(qs_output *output, const json_t *object, qs_error *error)
{
    return dump(output, object, JSON_EMBED, error);
}

bool qs_json_save(const char *path, json_t *value, qs_error *error)
{
    qs_output *output = qs_output_open(path, error);
    const bool ok = output != NULL && qs_json_write(output, json_incref(value), error);
    json_decref(value);
    return qs_output_finish(output, ok, error);
}

json_t *qs_json_with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *qs_json_then(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

json_t *qs_json_text(const char *text)
{
    json_t *value = json_string(text);
    qs_error unused;
    char *plain = value == NULL ? qs_format(&unused, "%s", text) : NULL;
    if (plain != NULL) {
        for (char *at = plain; *at != '\0'; at++) {
            *at = (char)((unsigned char)*at < 0x80 ? *at : '?');
        }
        value = json_string(plain);
        free(plain);
    }
    return value;
}

json_t *qs_json_with_count(json_t *object, const char *key, uint64_t count)
{
    return qs_json_with(object, key, json_integer((json_int_t)count));
}

json_t *qs_json_made(json_t *value, qs_error *error)
{
    if (value == NULL) {
        qs_out_of_memory(error);
    }
    return value;
}

const char *qs_json_get_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

json_int_t qs_json_get_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

double qs_json_get_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}
