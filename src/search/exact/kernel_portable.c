/* The kernel for any processor, in the compiler's generic vectors, and the choice of kernel. */
#define KERNEL_WIDTH 16
#define KERNEL_TARGET
#include "search/exact/kernel_types.h"

typedef uint64_t halves __attribute__((vector_size(KERNEL_WIDTH)));

static inline bytes average(bytes left, bytes right)
{
    return (left | right) - ((left ^ right) >> 1);
}

static inline bytes excess(bytes left, bytes right)
{
    return (bytes)(left > right) & (left - right);
}

static inline bytes capped_sum(bytes left, bytes right)
{
    return (left + right) | (bytes)(left + right < left);
}

static inline bytes choose(bytes first, bytes left, bytes right)
{
    return (first & left) | (~first & right);
}

static inline bytes least(bytes left, bytes right)
{
    return choose((bytes)(left < right), left, right);
}

static inline words most_words(words left, words right)
{
    return (words)choose((bytes)(left > right), (bytes)left, (bytes)right);
}

static inline uint64_t nonzero_lanes(bytes lanes)
{
    uint64_t bits = 0;
    if (((halves)lanes)[0] | ((halves)lanes)[1]) {
        for (int lane = 0; lane < KERNEL_WIDTH; lane++) {
            bits |= (uint64_t)(lanes[lane] != 0) << lane;
        }
    }
    return bits;
}

#include "search/exact/kernel_body.h"

const qs_kernel *qs_kernel_portable(void)
{
    static const qs_kernel kernel = {"portable", bound, screen, sample, peak, select_reaching};
    return &kernel;
}

const qs_kernel *qs_kernel_best(void)
{
    const qs_kernel *kernel = qs_kernel_avx512();
    if (kernel == NULL) {
        kernel = qs_kernel_avx2();
    }
    return kernel != NULL ? kernel : qs_kernel_portable();
}
