#include "base/memory.h"
#include "base/version.h"
#include "cli/help.h"
#include "solver/solver.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* SIGPIPE and SIGXFSZ come with a failed write, which reports itself. */
static void on_signal(int signal_number)
{
    if (signal_number != SIGPIPE && signal_number != SIGXFSZ) {
        qs_interrupt_set(true);
    }
}

/* Every signal that would end the process becomes an error that unwinds it, so that children and
 * temporary files are cleaned up. Without SA_RESTART, a blocked read or write notices too. A
 * handler, unlike ignoring, is not passed on to external solvers. Batch systems warn of the end of
 * a job with SIGUSR1 or SIGXCPU. */
static void catch_signals(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGXCPU, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < QS_LENGTH(signals); i++) {
        struct sigaction action;
        sigaction(signals[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) {
            sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
        }
    }
}

/* 0 where a line cannot be redrawn. One that wrapped could not be erased, so it is cut to this. */
static int terminal_width(void)
{
    const char *kind = getenv("TERM");
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 ||
        (kind != NULL && strcmp(kind, "dumb") == 0)) {
        return 0;
    }
    return size.ws_col > 0 ? size.ws_col : 80;
}

/* Remarks go to standard error, and progress too if that is a terminal. */
static void show_line(void *context, const char *line, bool lasting)
{
    bool *showing = context;
    const char *erase = *showing ? "\r\033[K" : "";
    const int width = lasting ? 0 : terminal_width();
    if (lasting) {
        fprintf(stderr, "%s%s\n", erase, line);
    } else if (width > 0) {
        fprintf(stderr, "\r\033[K%.*s", width - 1, line);
    }
    *showing = width > 0 && *line != '\0';
}

static void write_version(qs_output *out)
{
    qs_write_text(out, "queensat " QS_VERSION "\n");
    for (size_t kind = 0; qs_solver_name(kind) != NULL; kind++) {
        qs_printf(out, "linked with %s %s\n", qs_solver_name(kind),
                  qs_solver_version((qs_solver_kind)kind));
    }
}

static bool answer_about_program(const char *word, qs_output *out, qs_error *error)
{
    static const struct {
        const char *word;
        void (*write)(qs_output *out);
    } answers[] = {{"--help", cli_write_overview},     {"-h", cli_write_overview},
                   {"help", cli_write_overview},       {"--version", write_version},
                   {"--man-page", cli_write_man_page}, {"--bash-completion", cli_write_completion}};
    for (size_t i = 0; i < QS_LENGTH(answers); i++) {
        if (strcmp(word, answers[i].word) == 0) {
            answers[i].write(out);
            return true;
        }
    }
    return qs_fail(error, QS_BAD_INPUT, "'%.60s' is not a command; see 'queensat --help'", word);
}

static bool dispatch(cmd_call *call, int count, char **words, qs_error *error)
{
    if (count == 0) {
        return qs_fail(error, QS_BAD_INPUT, "a command is missing; see 'queensat --help'");
    }
    const bool help_on_command = count > 1 && strcmp(words[0], "help") == 0;
    call->command = cmd_command_named(words[help_on_command]);
    if (call->command == NULL) {
        return answer_about_program(words[help_on_command], call->out, error);
    }
    if (!help_on_command && !cmd_parse(call, (const char *const *)words + 1, error)) {
        return false;
    }
    if (help_on_command || cmd_has(call, &cmd_opt_help)) {
        cli_write_help(call->out, call->command);
        return true;
    }
    return cmd_read_shared_options(call, error) && call->command->run(call, error);
}

static int exit_code_for(qs_status status)
{
    if (status == QS_INVALID) {
        return CMD_WRONG;
    }
    return status == QS_NO_ANSWER ? CMD_NO_ANSWER : CMD_BAD_INPUT;
}

int main(int argc, char **argv)
{
    catch_signals();
    qs_error error = {0};
    bool showing = false;
    cmd_call call = {.out = qs_output_open("-", &error),
                     .monitor = qs_monitor_new(show_line, &showing, &error)};
    qs_stop_set_for_pipes(&call.stop);
    bool ok =
        call.out != NULL && call.monitor != NULL && dispatch(&call, argc - 1, argv + 1, &error);
    cmd_progress_clear(&call);
    ok = call.out != NULL && qs_output_finish(call.out, true, &error) && ok;
    cmd_call_release(&call);
    qs_monitor_free(call.monitor);
    if (!ok) {
        fprintf(stderr, "queensat: %s\n", error.message);
    }
    return ok ? call.exit_code : exit_code_for(error.status);
}
