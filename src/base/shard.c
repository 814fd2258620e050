#include "base/shard.h"

#include "base/memory.h"
#include "base/number.h"

#include <string.h>

bool qs_shard_parse(const char *text, qs_shard *shard, qs_error *error)
{
    const char *slash = strchr(text, '/');
    if (slash == NULL) {
        return qs_fail(error, QS_BAD_INPUT, "--shard must be I/M, such as 2/8, not '%.60s'", text);
    }
    int64_t index = 0;
    int64_t count = 0;
    char *first = qs_format(error, "%.*s", (int)(slash - text), text);
    const bool ok =
        first != NULL &&
        qs_parse_integer(slash + 1, "M in --shard I/M", 1, QS_MAX_SHARDS, &count, error) &&
        qs_parse_integer(first, "I in --shard I/M", 1, count, &index, error);
    free(first);
    *shard = (qs_shard){(int)index, (int)count};
    return ok;
}

static size_t common_divisor(size_t a, size_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

size_t *qs_shard_cubes(qs_shard shard, size_t cube_count, size_t *count, qs_error *error)
{
    const size_t first = (size_t)shard.index - 1;
    const size_t step = (size_t)shard.count;
    const size_t own = first < cube_count ? (cube_count - first + step - 1) / step : 0;
    size_t *cubes = qs_alloc(own, sizeof *cubes, error);
    if (cubes == NULL) {
        return NULL;
    }
    /* Strides of the golden section fill a circle most evenly, and a coprime one misses nothing. */
    size_t stride = (size_t)((double)own * 0.6180339887);
    while (own > 0 && common_divisor(stride, own) != 1) {
        stride++;
    }
    for (size_t i = 0, place = own / 2; i < own; i++, place = (place + stride) % own) {
        cubes[i] = first + place * step;
    }
    *count = own;
    return cubes;
}
