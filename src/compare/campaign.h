/* A campaign: the formulas that compare measures, the solvers to run on each, and one such run. */
#pragma once

#include "base/shard.h"
#include "compare/compare.h"
#include "formula/file.h"
#include "solver/decide.h"

#include <sys/types.h>

enum { QS_MAX_LISTED = 16, QS_LABEL_SIZE = 64 };

#define QS_SEED_MARK "{seed}"

/* A checksum shows that something was changed by accident or by an edit, and is quick enough to
 * take of every literal. It is no defence against forgery. */
typedef struct {
    char hex[13];
} qs_checksum;

static inline uint64_t qs_checksum_add(uint64_t sum, int64_t number)
{
    sum = (sum + (uint64_t)number + 1) * UINT64_C(0x9e3779b97f4a7c15);
    return sum ^ (sum >> 29);
}

uint64_t qs_checksum_add_digest(uint64_t sum, const qs_digest *digest);
qs_checksum qs_checksum_text(uint64_t sum);

/* A solver or a generator, with the name under which its rows stand (program.c). */
typedef struct {
    const char *command; /* For a linked solver, its name. */
    char label[QS_LABEL_SIZE];
    char version[QS_LABEL_SIZE];
    qs_checksum checksum; /* Of a solver's code. A generator is known by what it prints. */
    qs_method method;     /* How to run a solver. Its stop is not used. */
} qs_program;

/* Reads "CMD" or "LABEL=CMD", which it borrows, and fails unless the program exists. A solver's
 * version is its answer to --version, if the command is a compiled program with options only.
 * Any other version is a digest of the program or its script. */
bool qs_program_read(qs_program *program, const char *text, bool solver, const qs_stop *stop,
                     qs_error *error);

qs_program qs_program_linked(qs_solver_kind kind);

/* A generator is somebody else's encoder. In its command, a key of the question such as {n} stands
 * for its value. Fails if the question has no value for one of them. */
bool qs_generator_check(const qs_program *generator, const qs_row *question, qs_error *error);

/* Sends what the generator prints, or writes to {cnf}, to a fresh sink, and fills in a zeroed
 * `file`. Fails with QS_NO_ANSWER if it runs for longer than the limit, and with QS_BAD_INPUT if it
 * fails or prints no formula for the problem. */
bool qs_generator_run(const qs_program *generator, const qs_row *question,
                      const qs_problem *problem, double time_limit, qs_sink *sink,
                      qs_formula_file *file, qs_error *error);

/* What one raw row measures. */
typedef struct {
    qs_problem problem;          /* With this run's seed for any shuffle. */
    size_t formula;              /* Measurements of one formula share this number. */
    const qs_program *generator; /* NULL for our own encoding, by the problem's settings. */
    const qs_program *solver;    /* NULL if the formula is only counted. */
    enum { QS_LEFT_OUT, QS_PENDING, QS_DONE } state;
    size_t first_saved, end_saved; /* Where resuming keeps its saved outcomes. */
} qs_measurement;

typedef struct {
    const qs_compare_request *request;
    qs_problem_list questions; /* They own the restrictions of the measurements. */
    qs_program solvers[QS_MAX_LISTED];
    size_t solver_count;
    qs_program generators[QS_MAX_LISTED];
    double time_limit;
    /* The measurements of all shards, each with its row as far as that is known beforehand. Those
     * of one formula are next to each other. */
    qs_rows *rows;
    qs_measurement *measurements;
    size_t capacity;
} qs_campaign;

/* Fills in a campaign that has only its request and empty rows, by the defaults and limits. Release
 * its questions and measurements whatever the result. */
bool qs_campaign_plan(qs_campaign *campaign, qs_error *error);

/* The names that were typed for the settings. The kind may be NULL. */
bool qs_compare_lists(const qs_compare_request *request, const qs_problem_kind *kind,
                      qs_setting_lists *lists, qs_error *error);

void qs_compare_tell(const qs_compare_request *request, bool progress, const char *format, ...)
    QS_PRINTF(3, 4);

/* A trial is one run of a solver, in a process of its own (trial.c). That gives each run its own
 * peak memory, and lets the comparison outlive a solver that crashes or ignores its time limit. */
typedef struct {
    qs_measurement *work;
    const qs_clauses *generated; /* Any formula's variables, and a generator's clauses. */
    const qs_formula_file *file; /* Where a generator's queens stand. */
    double time_limit;
    /* qs_trial_start fills in the rest. */
    pid_t process;
    int report; /* A pipe that becomes readable when the run ends. */
    double started;
} qs_trial;

typedef struct {
    qs_row outcome; /* The status, which is a static string, and what was measured. */
    qs_error error; /* Why the status is "unknown". */
} qs_trial_report;

/* Call this only while the process has a single thread. */
bool qs_trial_start(qs_trial *trial, qs_error *error);

/* Whether the run has ended, or is so far past its limit that finishing it will kill it. */
bool qs_trial_over(const qs_trial *trial);

/* Ends the run if it is still going, and waits for its process. */
qs_trial_report qs_trial_finish(const qs_trial *trial);
