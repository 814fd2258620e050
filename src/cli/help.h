/* What the option table says to people: help, the man page and bash completion. */
#pragma once

#include "base/output.h"
#include "command/call.h"

typedef struct {
    char text[1024];
} cli_phrase;

/* The short and the long form, as in "-o, --output", with `between` for the comma. */
cli_phrase cli_option_names(const cmd_option *option, const char *between);

void cli_write_overview(qs_output *out);
void cli_write_help(qs_output *out, const cmd_command *command);
void cli_write_man_page(qs_output *out);
void cli_write_completion(qs_output *out);
