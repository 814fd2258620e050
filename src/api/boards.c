/* Reading and drawing boards, for the library's callers. */
#include "api/call.h"
#include "base/memory.h"
#include "base/number.h"
#include "board/read.h"
#include "command/options.h"
#include "report/result.h"

#include <string.h>

/* Takes over the input, which may be NULL after a failure. */
static qs_board *read_from(qs_input *input, int n, const char *form, size_t *count, qs_error *error)
{
    size_t index = 0;
    qs_board_list list = {0};
    bool ok = input != NULL && qs_check_range("n", n, 0, QS_MAX_QUEENS_N, error) &&
              (form == NULL || cmd_choice_named(&cmd_opt_read_as, form, &index, error));
    const qs_read_options options = {
        n, form != NULL ? (qs_form)(QS_FORM_GRID + index) : QS_FORM_ANY, QS_ANY_COLOURS};
    ok = ok && qs_boards_read(input, &options, &list, error);
    qs_input_close(input);
    if (!ok) {
        qs_board_list_release(&list);
    }
    *count = list.count;
    return list.boards;
}

qs_board *qs_boards_from_file(const char *path, int n, const char *form, size_t *count,
                              qs_error *error)
{
    return read_from(qs_input_open(path, error), n, form, count, error);
}

qs_board *qs_boards_parse(const char *text, int n, const char *form, size_t *count, qs_error *error)
{
    return read_from(qs_input_memory(text, strlen(text), "the text", error), n, form, count, error);
}

void qs_boards_free(qs_board *boards, size_t count)
{
    qs_board_list_release(&(qs_board_list){.boards = boards, .count = boards != NULL ? count : 0});
}

bool qs_api_copy_boards(qs_board_list *list, const qs_board *boards, size_t count, qs_error *error)
{
    bool ok = count > 0 || qs_fail(error, QS_BAD_INPUT, "there is no board");
    for (size_t i = 0; ok && i < count; i++) {
        qs_board copy = {0};
        ok = qs_check_range("a board's n", boards[i].n, 1, QS_MAX_QUEENS_N, error) &&
             qs_board_copy(&copy, &boards[i], error);
        qs_board_sort(&copy);
        ok = ok && qs_board_list_take(list, &copy, error);
        qs_board_release(&copy);
    }
    return ok;
}

char *qs_board_draw(const qs_board *boards, size_t count, const char *format, qs_error *error)
{
    qs_board_list list = {0};
    qs_output *output = qs_output_memory(error);
    const bool ok =
        output != NULL && qs_api_copy_boards(&list, boards, count, error) &&
        (strcmp(format, "json") == 0 ? qs_boards_write_json(output, &list, error)
                                     : qs_boards_draw(output, &list, format, NULL, error)) &&
        qs_output_ok(output, error);
    char *text = ok ? qs_format(error, "%s", qs_output_bytes(output, NULL)) : NULL;
    qs_output_discard(output);
    qs_board_list_release(&list);
    return text;
}
