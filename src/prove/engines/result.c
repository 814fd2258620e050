/* What every engine does with the result of a cube. */
#include "base/memory.h"
#include "prove/engines/engine.h"
#include "prove/folder/folder.h"

bool qs_fail_count(const qs_prove_request *request, qs_error *error)
{
    return qs_fail(error, QS_NO_ANSWER,
                   "the count is incomplete: there are more than %zu boards (see --max-boards)",
                   request->max_boards);
}

bool qs_cube_result_take(qs_cube_result *result, const qs_cube_job *job, const qs_board *board,
                         bool better, qs_error *error)
{
    if (better) {
        result->improved = qs_board_copy(&result->better, board, error);
        return false;
    }
    if (!qs_board_set_add(&result->record.boards, board, error)) {
        return false;
    }
    result->overflowed = result->record.boards.total > job->request->max_boards;
    return !result->overflowed || qs_fail_count(job->request, error);
}

char *qs_record_load_proof(const qs_record *record, size_t limit, size_t *size, qs_error *error)
{
    qs_input *input = qs_input_open_stored(record->proof.path, error);
    char *bytes = input == NULL ? NULL : qs_input_read_all(input, limit, size, error);
    qs_input_close(input);
    if (bytes == NULL) {
        qs_fail_as_damage(error);
    }
    return bytes;
}

void qs_record_release(qs_record *record)
{
    qs_board_release(&record->witness.board);
    qs_board_set_release(&record->boards);
    json_decref(record->details);
    json_decref(record->solver);
    json_decref(record->checkers);
    free(record->proof.path);
    *record = (qs_record){0};
}

void qs_cube_result_release(qs_cube_result *result)
{
    qs_record_release(&result->record);
    qs_board_release(&result->better);
    qs_output_discard(result->proof);
    *result = (qs_cube_result){.record.boards.by_class = true};
}
