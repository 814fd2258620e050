#include "search/exact/half_window.h"

#include "search/exact/price.h"

#include <string.h>

bool qs_half_window(qs_window *window, const qs_gain_table *upper, const qs_gain_table *lower)
{
    *window = *upper->window;
    window->end_row = lower->window->end_row;
    for (int kind = 0; kind < 2; kind++) {
        for (int row = lower->window->first_row; row < window->end_row; row++) {
            memcpy(window->parts[kind][row], lower->window->parts[kind][row], QS_EXACT_MAX_N);
        }
    }
    const qs_slant_load load =
        qs_window_load(window, __builtin_popcountll(upper->rows->sets[0] | lower->rows->sets[0]),
                       __builtin_popcountll(upper->columns->sets[0]));
    int first[2], end[2], lowest = 0, highest = 0;
    qs_window_slants(window, first, end);
    for (int direction = 0; direction < 2; direction++) {
        for (int slant = first[direction]; slant < end[direction]; slant++) {
            const int longest = qs_lesser(slant + 1 - first[direction], end[direction] - slant);
            const int offset = window->offsets[slant] + lower->window->offsets[slant];
            window->offsets[slant] = (int16_t)offset;
            lowest = qs_lesser(lowest, offset - qs_lesser(longest, load.candidates) *
                                                    window->worths.candidate);
            highest =
                qs_greater(highest, offset + qs_lesser(longest, load.seats) * window->worths.seat);
        }
    }
    window->zero = -lowest;
    return highest - lowest <= QS_MAX_BYTE;
}
