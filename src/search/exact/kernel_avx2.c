/* The kernel for AVX2. Target attributes keep its instructions out of the rest of the program. */
#include "search/exact/kernel.h"

#ifdef __x86_64__

#define KERNEL_WIDTH 32
#define KERNEL_TARGET __attribute__((target("avx2,popcnt")))
#include "search/exact/kernel_types.h"

#include <immintrin.h>

KERNEL_TARGET static inline bytes average(bytes left, bytes right)
{
    return (bytes)_mm256_avg_epu8((__m256i)left, (__m256i)right);
}

KERNEL_TARGET static inline bytes excess(bytes left, bytes right)
{
    return (bytes)_mm256_subs_epu8((__m256i)left, (__m256i)right);
}

KERNEL_TARGET static inline bytes capped_sum(bytes left, bytes right)
{
    return (bytes)_mm256_adds_epu8((__m256i)left, (__m256i)right);
}

KERNEL_TARGET static inline bytes least(bytes left, bytes right)
{
    return (bytes)_mm256_min_epu8((__m256i)left, (__m256i)right);
}

KERNEL_TARGET static inline words most_words(words left, words right)
{
    return (words)_mm256_max_epi16((__m256i)left, (__m256i)right);
}

KERNEL_TARGET static inline uint64_t nonzero_lanes(bytes lanes)
{
    return ~(uint32_t)_mm256_movemask_epi8((__m256i)(lanes == 0));
}

#include "search/exact/kernel_body.h"

const qs_kernel *qs_kernel_avx2(void)
{
    static const qs_kernel kernel = {"avx2", bound, screen, sample, peak, select_reaching};
    return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}

#else

const qs_kernel *qs_kernel_avx2(void)
{
    return NULL;
}

#endif
