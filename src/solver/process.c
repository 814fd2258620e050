#include "solver/program.h"

#include "base/memory.h"
#include "base/system.h"
#include "cnf/scan.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STREAMS = 3, FIRST_PAUSE_NS = 200000, LONGEST_PAUSE_NS = 10000000, CANNOT_RUN = 127 };

/* How long a program may tidy up between SIGTERM and SIGKILL. */
static const double grace_seconds = 0.3;

static bool is_program(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *qs_program_find(const char *name, qs_error *error)
{
    if (strchr(name, '/') != NULL) {
        if (is_program(name)) {
            return qs_format(error, "%s", name);
        }
        qs_error_set(error, QS_IO, "cannot run '%s': %s", name,
                     access(name, F_OK) == 0 ? "it is not an executable file" : "no such file");
        return NULL;
    }
    const char *folders = getenv("PATH");
    for (folders = folders == NULL ? "/usr/bin:/bin" : folders;; folders++) {
        const size_t length = strcspn(folders, ":");
        char *path = length == 0 ? qs_format(error, "./%s", name)
                                 : qs_format(error, "%.*s/%s", (int)length, folders, name);
        if (path == NULL || is_program(path)) {
            return path;
        }
        free(path);
        folders += length;
        if (*folders == '\0') {
            qs_error_set(error, QS_IO, "cannot run '%s': it is not found in PATH", name);
            return NULL;
        }
    }
}

/* In the child, where only calls that are safe in a signal handler may be made. It leads a new
 * process group, so that one signal reaches whatever it starts, and it dies with its parent. */
_Noreturn static void become(const char *program, char *const *words, const int streams[STREAMS],
                             int report)
{
    bool ok = setpgid(0, 0) == 0 && qs_system_follow_parent(SIGKILL);
    for (int i = 0; ok && i < STREAMS; i++) {
        ok = dup2(streams[i], i) == i && fcntl(i, F_SETFD, 0) == 0;
    }
    if (ok) {
        execv(program, words);
    }
    const int cause = errno;
    _exit(write(report, &cause, sizeof cause) > 0 ? CANNOT_RUN : EXIT_FAILURE);
}

/* The pipe closes by itself when the program starts, and otherwise carries the reason. */
static bool start(const char *program, char *const *words, const int streams[STREAMS], pid_t *child,
                  qs_error *error)
{
    int report[2];
    if (!qs_system_pipe(report)) {
        return qs_fail_errno(error, "cannot run '%s'", words[0]);
    }
    *child = fork();
    if (*child == 0) {
        become(program, words, streams, report[1]);
    }
    int cause = *child < 0 ? errno : 0;
    close(report[1]);
    while (*child > 0 && read(report[0], &cause, sizeof cause) < 0 && errno == EINTR) {
    }
    close(report[0]);
    errno = cause;
    return cause == 0 || qs_fail_errno(error, "cannot run '%s'", words[0]);
}

/* Leaves the child unreaped, so that its number cannot pass to another process group. */
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* The pauses grow, so a quick program is noticed quickly and a long one costs nothing. */
static void pause_longer(long *nanoseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = *nanoseconds}, NULL);
    if (*nanoseconds < LONGEST_PAUSE_NS) {
        *nanoseconds += *nanoseconds / 4;
    }
}

static bool printed_too_much(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_size > QS_MAX_PRINTED_BYTES;
}

static bool watch(pid_t child, const char *name, const int streams[STREAMS], const qs_stop *stop,
                  qs_error *error)
{
    for (long pause = FIRST_PAUSE_NS; !has_ended(child); pause_longer(&pause)) {
        if (!qs_stop_check(stop, error)) {
            return false;
        }
        if (printed_too_much(streams[STDOUT_FILENO]) || printed_too_much(streams[STDERR_FILENO])) {
            return qs_fail(error, QS_BAD_INPUT, "%s printed more than the limit of %d bytes", name,
                           QS_MAX_PRINTED_BYTES);
        }
    }
    return true;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static void finish(pid_t child, qs_process_end *end)
{
    kill(-child, SIGTERM);
    const double deadline = qs_wall_seconds() + grace_seconds;
    for (long pause = FIRST_PAUSE_NS; !has_ended(child) && qs_wall_seconds() < deadline;) {
        pause_longer(&pause);
    }
    kill(-child, SIGKILL);
    int status = 0;
    struct rusage usage = {0};
    while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    *end = (qs_process_end){
        .exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
        .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
        .seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
        .peak_bytes = (uint64_t)usage.ru_maxrss * 1024,
    };
}

bool qs_process_run(char *const *words, const char *workspace, const qs_stop *stop,
                    qs_process_end *end, qs_error *error)
{
    assert(words[0] != NULL);
    *end = (qs_process_end){0};
    char *program = qs_program_find(words[0], error);
    const qs_path paths[STREAMS] = {{"/dev/null"},
                                    qs_path_in(workspace, QS_OUTPUT_FILE),
                                    qs_path_in(workspace, QS_ERRORS_FILE)};
    int streams[STREAMS] = {-1, -1, -1};
    bool ok = program != NULL;
    for (int i = 0; ok && i < STREAMS; i++) {
        const int mode = i == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_EXCL;
        streams[i] = open(paths[i].text, mode | O_CLOEXEC, S_IRUSR | S_IWUSR);
        ok = streams[i] >= 0 || qs_fail_errno(error, "cannot open %s", paths[i].text);
    }
    pid_t child = -1;
    ok = ok && start(program, words, streams, &child, error) &&
         watch(child, words[0], streams, stop, error);
    if (child > 0) {
        finish(child, end);
    }
    for (int i = 0; i < STREAMS && streams[i] >= 0; i++) {
        close(streams[i]);
    }
    free(program);
    return ok;
}

/* drat-trim opens its lines with a carriage return, so that ends a line too. */
bool qs_quote_line(qs_input *input, char quote[QS_QUOTE_SIZE])
{
    size_t length = 0;
    for (qs_scan_space(input); !qs_ends_line(qs_input_peek(input));) {
        const int byte = qs_input_get(input);
        if (length + 1 < QS_QUOTE_SIZE) {
            quote[length++] = (char)(byte == '\0' ? '?' : byte);
        }
    }
    while (length > 0 && qs_is_blank(quote[length - 1])) {
        length--;
    }
    quote[length] = '\0';
    return length > 0;
}

bool qs_quote_last_line(const char *path, char quote[QS_QUOTE_SIZE])
{
    qs_input *input = qs_input_open(path, &(qs_error){0});
    quote[0] = '\0';
    for (char line[QS_QUOTE_SIZE]; input != NULL && qs_quote_line(input, line);) {
        if (line[1] != '\0' && strncmp(line, "c ", 2) != 0) {
            memcpy(quote, line, strlen(line) + 1);
        }
    }
    qs_input_close(input);
    return quote[0] != '\0';
}
