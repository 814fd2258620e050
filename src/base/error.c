#include "base/error.h"

#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Formats into a copy first, because an argument or the cause may be the old message. */
QS_PRINTF(3, 0)
static void replace(qs_error *error, const char *cause, const char *format, va_list arguments)
{
    char text[sizeof error->message];
    vsnprintf(text, sizeof text, format, arguments);
    if (*cause != '\0') {
        QS_APPEND(text, ": %s", cause);
    }
    memcpy(error->message, text, strlen(text) + 1);
    for (char *at = error->message; *at != '\0'; at++) {
        *at = (char)((unsigned char)*at < ' ' || *at == 0x7f ? '?' : *at);
    }
}

void qs_error_set(qs_error *error, qs_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    replace(error, "", format, arguments);
    va_end(arguments);
    error->status = status;
}

void qs_error_set_errno(qs_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    replace(error, strerror(errno), format, arguments);
    va_end(arguments);
    error->status = QS_IO;
}

void qs_error_add_context(qs_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    replace(error, error->message, format, arguments);
    va_end(arguments);
}
