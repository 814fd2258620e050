#include "board/board_json.h"

json_t *qs_queens_to_json(const qs_board *board)
{
    json_t *queens = json_array();
    for (size_t i = 0; queens != NULL && i < board->count; i++) {
        queens =
            qs_json_then(queens, json_pack("[ii]", board->queens[i].row, board->queens[i].column));
    }
    return queens;
}

bool qs_queens_from_json(qs_board *board, const json_t *queens, qs_error *error)
{
    if (!json_is_array(queens)) {
        return qs_fail(error, QS_BAD_INPUT, "the queens must be a list of [row, column] pairs");
    }
    for (size_t i = 0; i < json_array_size(queens); i++) {
        json_int_t row = 0, column = 0;
        if (json_unpack(json_array_get(queens, i), "[II!]", &row, &column) != 0 ||
            row < -QS_MAX_QUEENS_N || row > QS_MAX_QUEENS_N || column < -QS_MAX_QUEENS_N ||
            column > QS_MAX_QUEENS_N) {
            return qs_fail(error, QS_BAD_INPUT, "queen %zu is not a [row, column] pair", i + 1);
        }
        if (!qs_board_add(board, (int)row, (int)column, error)) {
            return false;
        }
    }
    return true;
}

json_t *qs_json_with_board(json_t *object, const qs_board *board)
{
    object = qs_json_with(object, "queens", qs_queens_to_json(board));
    return board->black == NULL ? object
                                : qs_json_with(object, "black", qs_queens_to_json(board->black));
}

bool qs_board_from_json(qs_board *board, const json_t *object, qs_error *error)
{
    const json_t *black = json_object_get(object, "black");
    return qs_queens_from_json(board, json_object_get(object, "queens"), error) &&
           (black == NULL ||
            (qs_board_open_black(board, error) && qs_queens_from_json(board->black, black, error)));
}
