#include "search/exact/bands.h"

#include "base/memory.h"

/* Fitting a band costs about as much as this many more sets in its lists. */
enum { BAND_COST = 100 };

/* A set's members before the cut, from there to the middle, in the middle and after it. */
typedef struct {
    int outer, inner, middle, far;
} member_counts;

typedef struct qs_band_record {
    int cut;
    member_counts members;
    uint64_t first[2], end[2]; /* A block of each side's whole list. */
    uint64_t far_sets; /* The second list pairs each inner part with this many far halves. */
    int images;
} record;

/* The whole lists' lengths, and how many blocks each needs. */
static void measure(int n, int cut, member_counts members, size_t longest, uint64_t lengths[2],
                    uint64_t blocks[2])
{
    lengths[0] = qs_choose(cut, members.outer);
    lengths[1] = qs_choose(n / 2 - cut, members.inner) * qs_choose(n / 2, members.far);
    for (int side = 0; side < 2; side++) {
        blocks[side] = (lengths[side] + longest - 1) / longest;
    }
}

/* Any cut is sound. A class that is its own mirror image is cut in the middle, to keep that. */
static int best_cut(int n, int near, int far, size_t longest)
{
    int best = n / 2;
    uint64_t least = UINT64_MAX;
    for (int cut = n / 2; near > far && cut > 0; cut--) {
        uint64_t cost = 0;
        for (int outer = 0; outer <= near; outer++) {
            uint64_t lengths[2], blocks[2];
            measure(n, cut, (member_counts){outer, near - outer, 0, far}, longest, lengths, blocks);
            cost += lengths[0] * blocks[1] * (size_t)cut +
                    lengths[1] * blocks[0] * (size_t)(n - cut) +
                    blocks[0] * blocks[1] * BAND_COST * (size_t)n / 2;
        }
        if (cost < least) {
            least = cost;
            best = cut;
        }
    }
    return best;
}

/* With equal halves a mirror swaps the two blocks, so only one order of them is listed. */
static bool add_blocks(qs_bands *bands, int cut, member_counts members, size_t longest,
                       qs_error *error)
{
    uint64_t lengths[2], blocks[2];
    measure(bands->n, cut, members, longest, lengths, blocks);
    const bool even = members.outer + members.inner == members.far;
    for (uint64_t first = 0; first < blocks[0]; first++) {
        for (uint64_t second = even ? first : 0; second < blocks[1]; second++) {
            if (!QS_RESERVE(bands->records, bands->capacity, bands->count + 1, error)) {
                return false;
            }
            bands->records[bands->count++] = (record){
                .cut = cut,
                .members = members,
                .first = {lengths[0] * first / blocks[0], lengths[1] * second / blocks[1]},
                .end = {lengths[0] * (first + 1) / blocks[0],
                        lengths[1] * (second + 1) / blocks[1]},
                .far_sets = qs_choose(bands->n / 2, members.far),
                .images = even && first == second ? 1 : 2,
            };
        }
    }
    return true;
}

static bool add_size(qs_bands *bands, int size, size_t longest, qs_error *error)
{
    for (int middle = 0; middle <= bands->n % 2; middle++) {
        for (int far = 0; 2 * far + middle <= size; far++) {
            const int near = size - middle - far, cut = best_cut(bands->n, near, far, longest);
            for (int outer = 0; outer <= near; outer++) {
                if (!add_blocks(bands, cut, (member_counts){outer, near - outer, middle, far},
                                longest, error)) {
                    return false;
                }
            }
        }
    }
    bands->first_record[size + 1] = bands->count;
    return true;
}

bool qs_bands_make(qs_bands *bands, int n, size_t longest, qs_error *error)
{
    *bands = (qs_bands){.n = n};
    if (n > QS_BANDS_MAX_N) {
        return qs_fail(error, QS_BAD_INPUT, "the recipe boxes-1 takes N up to %d", QS_BANDS_MAX_N);
    }
    bool made = true;
    for (int size = 0; made && size <= n; size++) {
        made = add_size(bands, size, longest, error);
    }
    return made;
}

size_t qs_bands_count(const qs_bands *bands, int size)
{
    return bands->first_record[size + 1] - bands->first_record[size];
}

/* The set of that size with the given number, counting from 0 in ascending order. */
static uint64_t subset(int size, uint64_t number)
{
    uint64_t set = 0;
    for (int member = QS_BANDS_MAX_N / 2 - 1; size > 0; member--) {
        const uint64_t without = qs_choose(member, size);
        if (number >= without) {
            number -= without;
            set |= UINT64_C(1) << member;
            size--;
        }
    }
    return set;
}

int qs_bands_spread(const qs_bands *bands, int size, size_t number, qs_band *band)
{
    const record *source = &bands->records[bands->first_record[size] + number];
    const member_counts members = source->members;
    const uint64_t far_sets = source->far_sets;
    qs_side *before = &band->sides[0], *after = &band->sides[1];
    band->cut = source->cut;
    before->count = after->count = 0;
    for (uint64_t index = source->first[0]; index < source->end[0]; index++) {
        before->sets[before->count++] = subset(members.outer, index);
    }
    for (uint64_t index = source->first[1]; index < source->end[1]; index++) {
        after->sets[after->count++] = subset(members.inner, index / far_sets) << source->cut |
                                      (uint64_t)members.middle << bands->n / 2 |
                                      qs_mirrored(subset(members.far, index % far_sets), bands->n);
    }
    return source->images;
}

size_t qs_bands_boxes(const qs_bands *bands, const qs_exact_shape *shape)
{
    const size_t across = qs_bands_count(bands, shape->columns);
    return shape->rows == shape->columns ? across * (across + 1) / 2
                                         : qs_bands_count(bands, shape->rows) * across;
}

/* Returns how many boxes this one stands for. In a square shape transposing swaps the two bands,
 * so only one order of two different bands is listed. */
static int fill_box(const qs_bands *bands, const qs_exact_shape *shape, size_t number, qs_box *box)
{
    const bool square = shape->rows == shape->columns;
    size_t down = 0, across = number;
    if (square) {
        while (across > down) {
            across -= ++down;
        }
    } else {
        down = number / qs_bands_count(bands, shape->columns);
        across = number % qs_bands_count(bands, shape->columns);
    }
    return qs_bands_spread(bands, shape->rows, down, &box->rows) *
           qs_bands_spread(bands, shape->columns, across, &box->columns) *
           (square && down != across ? 2 : 1);
}

bool qs_bands_search(const qs_bands *bands, size_t first, size_t step, qs_search *search,
                     qs_error *error)
{
    uint64_t sets[4][QS_MAX_SIDE];
    qs_box box = {.rows.sides = {{0, sets[0]}, {0, sets[1]}},
                  .columns.sides = {{0, sets[2]}, {0, sets[3]}}};
    for (size_t number = first; number < qs_bands_boxes(bands, &search->shape); number += step) {
        const uint64_t images = (uint64_t)fill_box(bands, &search->shape, number, &box);
        search->counts.skipped += (images - 1) * qs_box_pairs(&box);
        if (qs_slack(&search->shape) < 0) {
            search->counts.pruned += qs_box_pairs(&box);
        } else if (!qs_box_search(search, &box, NULL, error)) {
            return false;
        }
    }
    return true;
}
