#include "count/count.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/pool.h"
#include "board/symmetry.h"
#include "count/symmetry.h"

#include <gmp.h>

/* About a millisecond of work. */
enum { BATCHES_PER_STOP_CHECK = 4096 };

/* Plain backtracking spends its time on mispredicted branches, so the
 * partial boards of each row wait on a stack and advance in batches, without a branch. */
enum { BATCH = 256, LANES = 8 };

/* A stack grows only while it holds less than a batch, and by at most a batch. A vector may
 * overhang the top. */
enum { STACK = 2 * BATCH + LANES };

/* Partial boards that are about to get a queen in the same row. Each is four sets of columns. */
typedef struct {
    uint32_t taken[STACK];     /* Attacked from straight above. */
    uint32_t rightward[STACK]; /* Attacked along a diagonal. */
    uint32_t leftward[STACK];  /* Attacked along an antidiagonal. */
    uint32_t untried[STACK];   /* Safe and still to be tried; never empty. */
    size_t size;
} partials;

/* For each set of lanes, given as bits, a list that begins with the numbers of those lanes. */
typedef struct {
    uint32_t lanes[1 << LANES][LANES];
} lane_lists;

/* Puts a queen on the first untried column of each board of the batch, which is the boards from
 * `first` to the top of the stack. The new board goes to the next stack if its next row has a safe
 * square, and the old one stays if it has another column to try. `allowed` are the columns that the
 * next row may use, and `gap` is how far below it lies. */
typedef void count_kernel(partials *from, size_t first, uint32_t allowed, int gap,
                          const lane_lists *lists);

/* Always writes the board, and moves past it only if it is worth keeping. */
static inline size_t push(partials *stack, size_t at, uint32_t taken, uint32_t rightward,
                          uint32_t leftward, uint32_t untried)
{
    stack->taken[at] = taken;
    stack->rightward[at] = rightward;
    stack->leftward[at] = leftward;
    stack->untried[at] = untried;
    return at + (untried != 0);
}

static void count_portable(partials *from, size_t first, uint32_t allowed, int gap,
                           const lane_lists *lists)
{
    (void)lists;
    partials *to = from + 1;
    const size_t end = from->size;
    size_t kept = first;
    size_t made = to->size;
    for (size_t i = first; i < end; i++) {
        uint32_t taken = from->taken[i];
        uint32_t rightward = from->rightward[i];
        uint32_t leftward = from->leftward[i];
        const uint32_t untried = from->untried[i];
        const uint32_t queen = untried & (0 - untried);
        kept = push(from, kept, taken, rightward, leftward, untried ^ queen);

        taken |= queen;
        rightward = (rightward | queen) << gap;
        leftward = (leftward | queen) >> gap;
        const uint32_t safe = allowed & ~(taken | rightward | leftward);
        made = push(to, made, taken, rightward, leftward, safe);
    }
    from->size = kept;
    to->size = made;
}

#if defined(__x86_64__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt")))

typedef struct {
    __m256i taken;
    __m256i rightward;
    __m256i leftward;
    __m256i untried;
} eight_boards;

AVX2 static inline __m256i load(const uint32_t *lanes)
{
    return _mm256_loadu_si256((const void *)lanes);
}

AVX2 static inline void store_in_order(uint32_t *lanes, __m256i values, __m256i order)
{
    _mm256_storeu_si256((void *)lanes, _mm256_permutevar8x32_epi32(values, order));
}

/* Pushes the boards in the `live` lanes that have a column to try. It writes all eight lanes, which
 * on the batch's own stack covers only boards that have been loaded already. */
AVX2 static inline size_t push_eight(partials *stack, size_t at, const eight_boards *boards,
                                     unsigned live, const lane_lists *lists)
{
    const __m256i spent = _mm256_cmpeq_epi32(boards->untried, _mm256_setzero_si256());
    const unsigned keep = live & ~(unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(spent));
    const __m256i order = load(lists->lanes[keep]);
    store_in_order(stack->taken + at, boards->taken, order);
    store_in_order(stack->rightward + at, boards->rightward, order);
    store_in_order(stack->leftward + at, boards->leftward, order);
    store_in_order(stack->untried + at, boards->untried, order);
    return at + (size_t)__builtin_popcount(keep);
}

AVX2 static void count_avx2(partials *from, size_t first, uint32_t allowed, int gap,
                            const lane_lists *lists)
{
    partials *to = from + 1;
    const __m256i columns = _mm256_set1_epi32((int)allowed);
    const __m256i shift = _mm256_set1_epi32(gap);
    const size_t end = from->size;
    size_t kept = first;
    size_t made = to->size;
    for (size_t i = first; i < end; i += LANES) {
        const unsigned live = (1U << (end - i < LANES ? end - i : LANES)) - 1;
        eight_boards boards = {load(from->taken + i), load(from->rightward + i),
                               load(from->leftward + i), load(from->untried + i)};
        const __m256i negated = _mm256_sub_epi32(_mm256_setzero_si256(), boards.untried);
        const __m256i queen = boards.untried & negated;
        boards.untried ^= queen;
        kept = push_eight(from, kept, &boards, live, lists);

        boards.taken |= queen;
        boards.rightward = _mm256_sllv_epi32(boards.rightward | queen, shift);
        boards.leftward = _mm256_srlv_epi32(boards.leftward | queen, shift);
        boards.untried = columns & ~(boards.taken | boards.rightward | boards.leftward);
        made = push_eight(to, made, &boards, live, lists);
    }
    from->size = kept;
    to->size = made;
}

#endif

/* The fastest kernel that this processor runs. */
static count_kernel *best_kernel(void)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) {
        return count_avx2;
    }
#endif
    return count_portable;
}

static void fill_lists(lane_lists *lists)
{
    for (unsigned set = 0; set < 1U << LANES; set++) {
        uint32_t *next = lists->lanes[set];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            if (set >> lane & 1) {
                *next++ = lane;
            }
        }
    }
}

typedef struct {
    const qs_count_request *request;
    count_kernel *kernel;
    lane_lists lists;
    qs_frame *frames;
    size_t frame_count;
    partials *stacks; /* n for each worker, all empty between frames. */
    atomic_size_t frames_done;
    _Atomic int64_t total;
} census;

/* Counts the ways to fill the empty rows. It always advances the deepest stack that holds a full
 * batch, which bounds the stacks, and the shallowest that holds anything if none does. */
static bool count_fillings(const census *shared, const qs_empty_rows *rows, partials *stacks,
                           const qs_stop *stop, int64_t *fillings, qs_error *error)
{
    *fillings = rows->count == 0;
    if (rows->count == 0 || rows->allowed[0] == 0) {
        return true;
    }
    stacks[0].taken[0] = stacks[0].rightward[0] = stacks[0].leftward[0] = 0;
    stacks[0].untried[0] = rows->allowed[0];
    stacks[0].size = 1;

    unsigned batches = 0;
    for (int level = 0, shallowest = 0; shallowest < rows->count;) {
        if (level > shallowest && stacks[level].size < BATCH) {
            level--;
        } else if (stacks[level].size == 0) {
            level = ++shallowest;
        } else if (level == rows->count - 1) {
            /* One column is left for the last row, and it is safe on each of these boards. */
            *fillings += (int64_t)stacks[level].size;
            stacks[level].size = 0;
        } else {
            partials *from = &stacks[level++];
            const size_t first = from->size > BATCH ? from->size - BATCH : 0;
            shared->kernel(from, first, rows->allowed[level], rows->gap[level], &shared->lists);
            if (++batches % BATCHES_PER_STOP_CHECK == 0 && !qs_stop_check(stop, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool count_frame(void *context, size_t item, int worker, const qs_stop *stop,
                        qs_error *error)
{
    census *shared = context;
    const qs_count_request *request = shared->request;
    partials *stacks = &shared->stacks[(size_t)worker * (size_t)request->n];
    qs_empty_rows rows;
    qs_frame_empty_rows(&shared->frames[item], request->n, &rows);
    int64_t fillings = 0;
    if (!count_fillings(shared, &rows, stacks, stop, &fillings, error)) {
        return false;
    }

    const int64_t solutions = fillings * shared->frames[item].class_size;
    /* Half the range leaves room for the sum over the symmetries. */
    if (atomic_fetch_add(&shared->total, solutions) > INT64_MAX / 2) {
        return qs_fail(error, QS_NO_ANSWER, "the count for N = %d is too large", request->n);
    }
    const size_t done = atomic_fetch_add(&shared->frames_done, 1) + 1;
    if (request->progress != NULL) {
        request->progress(request->context, request->n, done, shared->frame_count);
    }
    return true;
}

static bool count_total(const qs_count_request *request, int64_t *total, qs_error *error)
{
    const int jobs = request->jobs > 1 ? request->jobs : 1;
    census shared = {.request = request,
                     .kernel = request->portable ? count_portable : best_kernel()};
    fill_lists(&shared.lists);
    shared.stacks = qs_alloc((size_t)jobs * (size_t)request->n, sizeof *shared.stacks, error);
    const bool ok =
        shared.stacks != NULL &&
        qs_frames_list(request->n, &shared.frames, &shared.frame_count, error) &&
        qs_parallel(jobs, shared.frame_count, count_frame, &shared, request->stop, error);
    *total = shared.total;
    free(shared.frames);
    free(shared.stacks);
    return ok;
}

/* By Burnside's lemma the classes number the mean, over the symmetries, of the solutions that each
 * one fixes. A mirror fixes none beyond n = 1: a queen off its axis would attack its own image,
 * and only one queen fits on the axis. */
bool qs_count(const qs_count_request *request, qs_count_result *count, qs_error *error)
{
    const int n = request->n;
    *count = (qs_count_result){.n = n};
    if (!qs_check_range("N", n, 1, QS_MAX_COUNT_N, error)) {
        return false;
    }
    mpz_t placements;
    mpz_init(placements);
    mpz_bin_uiui(placements, (unsigned long)n * (unsigned long)n, (unsigned long)n);
    mpz_get_str(count->placements, 10, placements);
    mpz_clear(placements);

    qs_fixed fixed;
    if (!qs_stop_check(request->stop, error) || !count_total(request, &count->total, error) ||
        !qs_count_fixed(n, request->stop, &fixed, error)) {
        return false;
    }
    const int64_t by_mirror = n == 1;
    count->basic = (count->total + fixed.by_half_turn + 2 * fixed.by_quarter_turn + 4 * by_mirror) /
                   QS_SYMMETRIES;
    count->complete = true;
    return true;
}
