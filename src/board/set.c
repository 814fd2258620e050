/* The members lie in an array. An open-addressing table, never more than half full, holds their
 * positions plus 1. */
#include "board/set.h"

#include "base/memory.h"
#include "board/symmetry.h"

#include <string.h>

/* The slot that holds the board, or the empty one where it belongs. */
static size_t *slot_of(const qs_board_set *set, const qs_board *board)
{
    size_t at = (size_t)qs_board_hash(board) & (set->slot_count - 1);
    while (set->slots[at] != 0 && qs_board_compare(&set->boards[set->slots[at] - 1], board) != 0) {
        at = (at + 1) & (set->slot_count - 1);
    }
    return &set->slots[at];
}

static void index_members(qs_board_set *set)
{
    memset(set->slots, 0, set->slot_count * sizeof *set->slots);
    for (size_t i = 0; i < set->count; i++) {
        *slot_of(set, &set->boards[i]) = i + 1;
    }
}

static bool make_room(qs_board_set *set, qs_error *error)
{
    if (2 * (set->count + 1) > set->slot_count) {
        const size_t slot_count = set->slot_count == 0 ? 16 : 2 * set->slot_count;
        size_t *slots = qs_alloc(slot_count, sizeof *slots, error);
        if (slots == NULL) {
            return false;
        }
        free(set->slots);
        set->slots = slots;
        set->slot_count = slot_count;
        index_members(set);
    }
    return QS_RESERVE(set->boards, set->capacity, set->count + 1, error);
}

bool qs_board_set_add(qs_board_set *set, const qs_board *board, qs_error *error)
{
    qs_board member = {0};
    int images = 1;
    const bool ok = (set->by_class ? qs_board_canonical(&member, board, &images, error)
                                   : qs_board_image(&member, board, 0, error)) &&
                    make_room(set, error);
    size_t *slot = ok ? slot_of(set, &member) : NULL;
    if (slot == NULL || *slot != 0) {
        qs_board_release(&member);
        return ok;
    }
    set->boards[set->count++] = member;
    *slot = set->count;
    set->total += (uint64_t)images;
    return true;
}

static int compare_boards(const void *left, const void *right)
{
    return qs_board_compare(left, right);
}

void qs_board_set_sort(qs_board_set *set)
{
    if (set->count > 1) {
        qsort(set->boards, set->count, sizeof *set->boards, compare_boards);
        index_members(set);
    }
}

void qs_board_set_release(qs_board_set *set)
{
    qs_board_list_release(&(qs_board_list){.boards = set->boards, .count = set->count});
    free(set->slots);
    *set = (qs_board_set){.by_class = set->by_class};
}
