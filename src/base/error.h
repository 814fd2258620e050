/* Filling in an error record. Each call yields false, so a failing path is one statement. */
#pragma once

#include <queensat/error.h>
#include <stdbool.h>

#define QS_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Control characters in the message become '?', so a file's bytes cannot drive the terminal. */
void qs_error_set(qs_error *error, qs_status status, const char *format, ...) QS_PRINTF(3, 4);

/* Sets QS_IO, with ": " and the text for errno after the message. */
void qs_error_set_errno(qs_error *error, const char *format, ...) QS_PRINTF(2, 3);

/* Puts context and ": " before the message, and keeps the status. */
void qs_error_add_context(qs_error *error, const char *format, ...) QS_PRINTF(2, 3);

/* For what keeps its first failure, as streams and sinks do: fails with that, if there is one. */
static inline bool qs_pass_on(const qs_error *kept, qs_error *error)
{
    if (kept->status != QS_OK) {
        *error = *kept;
    }
    return kept->status == QS_OK;
}

static inline bool qs_failure(void)
{
    return false;
}

/* These are macros so that compilers and analysers see the false. */
#define qs_fail(...) (qs_error_set(__VA_ARGS__), qs_failure())
#define qs_fail_errno(...) (qs_error_set_errno(__VA_ARGS__), qs_failure())
#define qs_fail_within(...) (qs_error_add_context(__VA_ARGS__), qs_failure())
