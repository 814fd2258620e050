/* A run folder's files: a plan on the first line and a record after it. Each gets a fresh
 * checksum, so that mutations reach the code behind the seal. */
#include "prove/folder/folder.h"
#include "prove/plan.h"

#include <string.h>

/* Larger plans only take longer to list their cubes. */
enum { LARGEST_N = 9 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static json_t *read_resealed(const uint8_t *data, size_t size)
{
    qs_error error;
    qs_input *input = qs_input_memory(data, size, "document", &error);
    json_t *document = input == NULL ? NULL : qs_document_parse(input, size, &error);
    qs_input_close(input);
    return document == NULL ? NULL : qs_document_seal(document, &error);
}

static void read_record(const qs_plan *plan, json_t *document)
{
    qs_error error;
    qs_record record = {0};
    if (qs_record_from_json(&record, plan, 0, document, &error) &&
        (!qs_validate_nondom(&record.witness.board, (int64_t)plan->start.board.count,
                             plan->start.value, NULL, &error) ||
         strchr(record.proof.extension, '/') != NULL)) {
        abort();
    }
    qs_record_release(&record);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *newline = memchr(data, '\n', size);
    const size_t first = newline == NULL ? size : (size_t)(newline - data);
    json_t *document = read_resealed(data, first);
    const json_int_t n = json_integer_value(json_object_get(document, "n"));
    if (document == NULL || (n > LARGEST_N && n <= QS_MAX_PROVE_N)) {
        json_decref(document);
        return 0;
    }
    qs_error error;
    qs_plan plan = {0};
    if (qs_plan_from_json(&plan, document, &error)) {
        json_t *record = read_resealed(data + first, size - first);
        read_record(&plan, record);
        json_decref(record);
    }
    qs_plan_release(&plan);
    json_decref(document);
    return 0;
}
