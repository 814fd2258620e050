/* The option table, and one parsed call of a command. A command lists its options, and parsing,
 * help, the man page and bash completion all follow from that list. */
#pragma once

#include "base/output.h"
#include "base/stop.h"
#include "board/board.h"

#include <pthread.h>
#include <queensat/run.h>

enum {
    CMD_DONE = 0,
    CMD_WRONG = 1,
    CMD_BAD_INPUT = 2,
    CMD_NO_ANSWER = 3,
    CMD_SATISFIABLE = 10,
    CMD_UNSATISFIABLE = 20
};

/* An option is known by its address. Those that several commands share are declared below. */
typedef struct {
    const char *name;  /* Without the dashes; NULL if there is only the short form. */
    char letter;       /* The short form, or 0. */
    const char *value; /* Such as "FILE"; NULL for a flag. */
    const char *help;  /* In the imperative, with the default. */
    /* For a value from a list: the name at each index, then NULL. Help appends the names. */
    const char *(*choice)(size_t index);
    bool lists; /* Some command takes several choices, so the value is checked where it is read. */
    bool repeats; /* Otherwise giving it twice with different values is an error. */
} cmd_option;

/* What a shared option does in one command, where its usual help would mislead. */
typedef struct {
    const cmd_option *option;
    const char *help;
} cmd_rewording;

/* For a command's `options`. */
#define CMD_OPTIONS(...)                                                                           \
    ((const cmd_option *const[]){__VA_ARGS__, &cmd_opt_quiet, &cmd_opt_help, NULL})

typedef struct cmd_call cmd_call;

typedef struct {
    const char *name;
    /* The operands of each form, then NULL. The parser counts them: those in brackets may be left
     * out, and an option ends them. */
    const char *const *usage;
    const char *summary;              /* One short line. */
    const char *description;          /* Plain sentences; "\n" starts a paragraph. */
    const char *const *examples;      /* Whole command lines, then NULL. */
    const cmd_option *const *options; /* From CMD_OPTIONS. */
    const cmd_rewording *rewordings;  /* Then one without an option. May be NULL. */
    /* What PROBLEM stands for in the usage. Help and completion list these. */
    enum { CMD_NO_PROBLEMS, CMD_BOARD_PROBLEMS, CMD_ALL_PROBLEMS } problems;
    /* Prints results to call->out. On success the exit code is call->exit_code. On failure the
     * error is printed, and its status gives the exit code; what was written is still flushed. */
    bool (*run)(cmd_call *call, qs_error *error);
} cmd_command;

/* Every command, in the order of the help, then NULL. */
extern const cmd_command *const cmd_commands[];

/* NULL if there is none. */
const cmd_command *cmd_command_named(const char *name);

enum { CMD_MAX_OPERANDS = 3, CMD_MAX_OPTIONS = 64 };

/* What was given for one option. A flag has the value "". */
typedef struct {
    const char **at;
    size_t count;
    size_t capacity;
} cmd_values;

struct cmd_call {
    const cmd_command *command;
    const char *operands[CMD_MAX_OPERANDS + 1]; /* One too many is kept for the message. */
    size_t operand_count;
    cmd_values values[CMD_MAX_OPTIONS]; /* In the order of the command's options. */
    qs_board_list *boards; /* The library's, which `check` takes in place of a file; or NULL. */
    qs_output *out;      /* Standard output. Do not open "-" a second time: see cmd_output_open. */
    qs_monitor *monitor; /* May be NULL. */
    int exit_code;

    /* The shared options, already checked, or their defaults. */
    bool json;
    bool quiet;
    int jobs;
    uint64_t seed;
    double time_limit; /* 0 for none. */
    qs_stop stop;      /* Due at the time limit or on an interrupt. */
};

/* Frees what parsing has allocated. */
void cmd_call_release(cmd_call *call);

/* The option's value, or NULL if it was not given. */
const char *cmd_text(const cmd_call *call, const cmd_option *option);

/* All `*count` values of an option that repeats. They belong to the call. */
const char **cmd_texts(const cmd_call *call, const cmd_option *option, size_t *count);

static inline bool cmd_has(const cmd_call *call, const cmd_option *option)
{
    return cmd_text(call, option) != NULL;
}

/* These two leave the value alone if the option was not given. */
bool cmd_int(const cmd_call *call, const cmd_option *option, int least, int most, int *value,
             qs_error *error);
bool cmd_int64(const cmd_call *call, const cmd_option *option, int64_t least, int64_t most,
               int64_t *value, qs_error *error);

/* The index of the option's value among its choices, or `otherwise` if it was not given. */
size_t cmd_choice(const cmd_call *call, const cmd_option *option, size_t otherwise);

/* Looks one name up among the option's choices. The error lists the valid ones. */
bool cmd_choice_named(const cmd_option *option, const char *name, size_t *index, qs_error *error);

/* Reads the last operand as N. */
bool cmd_read_n(const cmd_call *call, int most, int *n, qs_error *error);

/* Work that was stopped still has its partial result printed, and the error after it. */
static inline bool cmd_reportable(bool ok, const qs_error *error)
{
    return ok || error->status == QS_NO_ANSWER;
}

/* Fails with "--NAME REASON" if the option was given. */
bool cmd_refuse(const cmd_call *call, const cmd_option *option, const char *reason,
                qs_error *error);

/* call->out for NULL or "-", otherwise a new file. Refuses a path that is also an operand, or the
 * value of another FILE option. Pair it with cmd_output_finish. */
qs_output *cmd_output_open(cmd_call *call, const char *path, qs_error *error);
bool cmd_output_finish(cmd_call *call, qs_output *output, bool keep, qs_error *error);

/* Reads the words after the command's name, which end with NULL. The call points into them; release
 * it whatever the result. With --help, neither the operands nor the choices are checked. */
bool cmd_parse(cmd_call *call, const char *const *words, qs_error *error);

/* The same for the library: two lists that end with NULL, or are NULL. An option is NAME or
 * NAME=VALUE, without dashes. */
bool cmd_parse_lists(cmd_call *call, const char *const *operands, const char *const *options,
                     qs_error *error);

/* The rest are options that mean the same in several commands. */

/* Read into the call's fields before a command runs. */
extern const cmd_option cmd_opt_help, cmd_opt_quiet, cmd_opt_json, cmd_opt_jobs, cmd_opt_seed,
    cmd_opt_time_limit;

/* -k K, -o FILE, --shard I/M, --title TEXT, --all and --max-boards COUNT. */
extern const cmd_option cmd_opt_k, cmd_opt_output, cmd_opt_shard, cmd_opt_title, cmd_opt_all,
    cmd_opt_max_boards;

/* Fills the call's fields from the options above. */
bool cmd_read_shared_options(cmd_call *call, qs_error *error);

/* --max-boards, or its default. */
bool cmd_read_max_boards(const cmd_call *call, size_t *most, qs_error *error);

/* Remarks and progress go to the call's monitor. --quiet silences both. */
struct qs_monitor {
    qs_stop stop;
    qs_listener *listener;
    void *context;
    pthread_mutex_t lock; /* Held while the listener runs, and for the fields below. */
    double shown_at;
    bool showing;
};

/* Any thread may call this. */
void cmd_tell(const cmd_call *call, bool lasting, const char *format, ...) QS_PRINTF(3, 4);

/* A line that stays. */
#define cmd_note(call, ...) cmd_tell((call), true, __VA_ARGS__)

/* A line that the next one replaces, at most ten times a second. */
#define cmd_progress(call, ...) cmd_tell((call), false, __VA_ARGS__)

/* Ends the progress line. Call it before printing results. */
void cmd_progress_clear(const cmd_call *call);
