#include "base/number.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* Reads a number and steps past it. One that overflows becomes the nearest that does not, and
 * sets errno. */
static bool scan(const char **cursor, int64_t *value)
{
    const char *text = *cursor;
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    *cursor = end;
    return qs_is_digit(text[*text == '-' || *text == '+']);
}

static bool out_of_range(const char *text, const char *what, int64_t least, int64_t most,
                         qs_error *error)
{
    return qs_fail(error, QS_BAD_INPUT, "%s must be from %" PRId64 " to %" PRId64 ", not %.60s",
                   what, least, most, text);
}

bool qs_check_range(const char *what, int value, int least, int most, qs_error *error)
{
    return (value >= least && value <= most) ||
           qs_fail(error, QS_BAD_INPUT, "%s must be from %d to %d, not %d", what, least, most,
                   value);
}

bool qs_parse_integer(const char *text, const char *what, int64_t least, int64_t most,
                      int64_t *value, qs_error *error)
{
    const char *cursor = text;
    int64_t number = 0;
    if (!scan(&cursor, &number) || *cursor != '\0') {
        return qs_fail(error, QS_BAD_INPUT, "%s must be a whole number, not '%.60s'", what, text);
    }
    if (errno == ERANGE || number < least || number > most) {
        return out_of_range(text, what, least, most, error);
    }
    *value = number;
    return true;
}

/* Takes the mark and a number, with any blanks around the number, if all of that comes next. */
static bool take(const char **cursor, const char *mark, int64_t *value)
{
    if (strncmp(*cursor, mark, strlen(mark)) != 0) {
        return false;
    }
    const char *after = *cursor + strlen(mark);
    after += strspn(after, " \t");
    const bool found = scan(&after, value);
    *cursor = found ? after + strspn(after, " \t") : *cursor;
    return found;
}

static bool read_spans(const char *text, const char *what, int least, int most, qs_range *range,
                       qs_error *error)
{
    size_t capacity = 0;
    const char *cursor = text;
    do {
        int64_t first = 0, last = 0, step = 1;
        const bool begun = take(&cursor, "", &first);
        if (take(&cursor, "..", &last)) {
            (void)take(&cursor, ":", &step);
        } else {
            last = first;
        }
        if (!begun || (*cursor != ',' && *cursor != '\0')) {
            return qs_fail(error, QS_BAD_INPUT,
                           "%s must be a number, a range or a list, such as 8, 8..13, 10..100:10 "
                           "or 8,12, not '%.60s'",
                           what, text);
        }
        if (first < least || last > most) {
            return out_of_range(text, what, least, most, error);
        }
        if (first > last || step < 1 || step > INT_MAX) {
            return qs_fail(error, QS_BAD_INPUT, "%s must count upwards, which '%.60s' does not",
                           what, text);
        }
        for (int64_t value = first; value <= last; value += step) {
            if (range->count == QS_MAX_RANGE_VALUES) {
                return qs_fail(error, QS_BAD_INPUT, "%s lists more than the limit of %d values",
                               what, QS_MAX_RANGE_VALUES);
            }
            if (!qs_grow(&range->values, &capacity, range->count + 1, sizeof(int), error)) {
                return false;
            }
            range->values[range->count++] = (int)value;
        }
    } while (*cursor++ == ',');
    return true;
}

bool qs_parse_range(const char *text, const char *what, int least, int most, qs_range *range,
                    qs_error *error)
{
    *range = (qs_range){.single = strpbrk(text, ".,") == NULL};
    if (read_spans(text, what, least, most, range, error)) {
        return true;
    }
    free(range->values);
    *range = (qs_range){0};
    return false;
}
