/* Carrying out a campaign, and resuming one from its saved rows.
 *
 * A saved row is reused only if it has the measurement's choices and circumstances, which include
 * checksums of the restrictions and the solver, and also the checksum of the formula. So every
 * formula is made, even if all its runs are saved. */
#include "compare/campaign.h"

#include "base/memory.h"
#include "base/system.h"

#include <poll.h>

enum { POLL_MILLISECONDS = 50 };

typedef struct {
    qs_campaign campaign;
    qs_journal journal;
    size_t journal_rows;
    /* The saved outcomes of pending measurements, with the checksums of their formulas. The rest of
     * the file is let go, since each run is forked from this process and what is held here counts
     * towards its memory. */
    qs_rows saved;
    bool outdated; /* A measurement was saved only for another formula. */
    size_t planned;
    size_t done;
    qs_trial *trials;
    struct pollfd *reports;
    size_t jobs;
    size_t running;       /* The trials before this index are under way. */
    qs_row formula;       /* The size, groups and checksum of the formula in hand. */
    qs_clauses generated; /* Its clauses, if it is a generator's and will be solved. */
    qs_formula_file file;
} bench;

static qs_keys outcome_keys(void)
{
    return qs_keys_with(QS_OF_RUN) & ~qs_keys_with(QS_CHOICE | QS_CIRCUMSTANCE | QS_IN_EVERY_ROW);
}

static void keep_saved(bench *lab, const qs_row *row)
{
    qs_row kept = qs_row_part(row, outcome_keys());
    const qs_phrase checksum = qs_row_value(row, QS_KEY_FORMULA_CHECKSUM);
    qs_row_set_text(&kept, QS_KEY_FORMULA_CHECKSUM, qs_rows_copy(&lab->saved, checksum.text));
    qs_rows_add(&lab->saved, &kept);
}

/* Leaves out each measurement that repeats an earlier one, and finds the saved rows of the rest. */
static bool resume(bench *lab, qs_error *error)
{
    const qs_campaign *campaign = &lab->campaign;
    const char *path = campaign->request->raw;
    qs_rows both = {0};
    bool ok = path == NULL || qs_journal_open(&lab->journal, path, &both, error);
    const size_t stored = lab->journal_rows = both.count;
    for (size_t i = 0; ok && i < campaign->rows->count; i++) {
        qs_rows_add(&both, &campaign->rows->at[i]);
    }
    const qs_partition alike = qs_rows_split(&both, qs_keys_with(QS_CHOICE | QS_CIRCUMSTANCE));
    ok = ok && qs_rows_ok(&both, error);
    size_t found = 0;
    for (size_t i = 0; ok && i < campaign->rows->count; i++) {
        qs_measurement *work = &campaign->measurements[i];
        qs_row *const *row = alike.at[alike.of[stored + i]].at;
        work->first_saved = lab->saved.count;
        for (; work->state == QS_PENDING && *row < &both.at[stored]; row++) {
            keep_saved(lab, *row);
        }
        work->end_saved = lab->saved.count;
        work->state = *row == &both.at[stored + i] ? work->state : QS_LEFT_OUT;
        lab->planned += work->state == QS_PENDING;
        found += work->state == QS_PENDING && work->first_saved < work->end_saved;
        ok = qs_rows_ok(&lab->saved, error);
    }
    qs_rows_release(&both);
    qs_system_trim();
    if (ok && stored + lab->planned - found > QS_MAX_ROWS) {
        return qs_fail(error, QS_BAD_INPUT, "%s would grow past the limit of %d rows", path,
                       QS_MAX_ROWS);
    }
    if (ok && stored > 0) {
        qs_compare_tell(campaign->request, false,
                        "resuming: %zu of %zu measurements are among the %zu rows of %s", found,
                        lab->planned, stored, path);
    }
    return ok;
}

static qs_row *row_of(const bench *lab, const qs_measurement *work)
{
    return &lab->campaign.rows->at[work - lab->campaign.measurements];
}

static void settle(bench *lab, qs_measurement *work, const qs_row *outcome)
{
    qs_row_take(row_of(lab, work), outcome, outcome_keys());
    work->state = QS_DONE;
    qs_compare_tell(lab->campaign.request, true, "%zu of %zu measured", ++lab->done, lab->planned);
}

/* A crash or a missing verdict is a row like any other. A wrong answer is not. */
static bool deliver(bench *lab, qs_measurement *work, const qs_trial_report *report,
                    qs_error *error)
{
    if (qs_row_has_status(&report->outcome, "unknown")) {
        qs_error reason = report->error;
        qs_error_add_context(&reason, "%s", qs_row_describe(row_of(lab, work), QS_CHOICE).text);
        if (reason.status != QS_NO_ANSWER && reason.status != QS_NO_MEMORY) {
            *error = reason;
            return false;
        }
        qs_compare_tell(lab->campaign.request, false, "%s", reason.message);
    }
    settle(lab, work, &report->outcome);
    if (lab->journal_rows++ == QS_MAX_ROWS) {
        return qs_fail(error, QS_BAD_INPUT, "%s has reached the limit of %d rows",
                       lab->journal.path, QS_MAX_ROWS);
    }
    return lab->journal.path == NULL || qs_journal_add(&lab->journal, row_of(lab, work), error);
}

/* Delivers the runs that end, until at most `most` are under way. */
static bool wait_until(bench *lab, size_t most, qs_error *error)
{
    while (lab->running > most) {
        for (size_t i = 0; i < lab->running; i++) {
            lab->reports[i] = (struct pollfd){.fd = lab->trials[i].report, .events = POLLIN};
        }
        poll(lab->reports, lab->running, POLL_MILLISECONDS);
        for (size_t i = lab->running; i-- > 0;) {
            const qs_trial trial = lab->trials[i];
            const bool over = qs_trial_over(&trial);
            /* Asked after the run, so that one which Ctrl-C cut short is never recorded. */
            if (!qs_stop_check(lab->campaign.request->stop, error)) {
                return false;
            }
            if (!over) {
                continue;
            }
            lab->trials[i] = lab->trials[--lab->running];
            const qs_trial_report report = qs_trial_finish(&trial);
            if (!deliver(lab, trial.work, &report, error)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct {
    uint64_t sum;
    qs_clauses *kept; /* May be NULL. */
} intake;

static bool take_clause(void *context, const int *literals, size_t count, qs_error *error)
{
    intake *self = context;
    for (size_t i = 0; i < count; i++) {
        self->sum = qs_checksum_add(self->sum, literals[i]);
    }
    self->sum = qs_checksum_add(self->sum, 0);
    return self->kept == NULL || qs_clauses_add(self->kept, literals, count, error);
}

/* Finds the formula's size and checksum, and keeps a generator's clauses for the runs. */
static bool make_formula(bench *lab, const qs_measurement *work, qs_error *error)
{
    /* Shuffling changes no size, and would store the formula. */
    qs_problem problem = work->problem;
    problem.settings.shuffle = false;
    qs_clauses_release(&lab->generated);
    qs_formula_file_release(&lab->file);
    lab->file = (qs_formula_file){0};
    intake taken = {0, work->generator != NULL && work->solver != NULL ? &lab->generated : NULL};
    qs_legend legend = {0};
    qs_sink sink = {
        .backend.clause = take_clause, .context = &taken, .stop = lab->campaign.request->stop};
    const qs_row *row = row_of(lab, work);
    if (work->generator == NULL) {
        sink.legend = &legend;
        qs_problem_build(&problem, &sink);
    } else if (!qs_generator_run(work->generator, row, &problem, lab->campaign.time_limit, &sink,
                                 &lab->file, error)) {
        return qs_fail_within(error, "%s",
                              qs_row_describe(row, QS_OF_QUESTION | QS_OF_FORMULA).text);
    }
    if (lab->file.remark.status != QS_OK) {
        qs_compare_tell(lab->campaign.request, false, "%s: %s", work->generator->label,
                        lab->file.remark.message);
    }
    lab->generated.variables = sink.size.variables;
    const qs_checksum checksum = qs_checksum_text(qs_checksum_add(taken.sum, sink.size.variables));
    const char *copy = qs_rows_copy(lab->campaign.rows, checksum.hex);
    qs_row_set_text(&lab->formula, QS_KEY_FORMULA_CHECKSUM, copy);
    qs_row_set_whole(&lab->formula, QS_KEY_VARIABLES, sink.size.variables);
    qs_row_set_whole(&lab->formula, QS_KEY_CLAUSES, (int64_t)sink.size.clauses);
    qs_row_set_whole(&lab->formula, QS_KEY_LITERALS, (int64_t)sink.size.literals);
    json_t *groups = qs_json_made(qs_legend_groups_json(&legend), error);
    const bool ok = groups != NULL && qs_sink_ok(&sink, error) &&
                    qs_rows_read_groups(lab->campaign.rows, groups, &lab->formula, error);
    json_decref(groups);
    return ok && qs_stop_check(sink.stop, error);
}

static bool start(bench *lab, qs_measurement *work, qs_error *error)
{
    qs_row_take(row_of(lab, work), &lab->formula, lab->formula.has);
    row_of(lab, work)->groups = lab->formula.groups;
    row_of(lab, work)->group_count = lab->formula.group_count;
    for (size_t i = work->first_saved; i < work->end_saved; i++) {
        const qs_row *saved = &lab->saved.at[i];
        if (qs_row_order(saved, &lab->formula, QS_KEY_BIT(QS_KEY_FORMULA_CHECKSUM)) == 0) {
            settle(lab, work, saved);
            return true;
        }
    }
    if (work->first_saved < work->end_saved && !lab->outdated) {
        lab->outdated = true;
        qs_compare_tell(lab->campaign.request, false,
                        "formulas have changed since they were saved, and are measured again");
    }
    if (work->solver == NULL) {
        return deliver(lab, work, &(qs_trial_report){0}, error);
    }
    qs_trial *trial = &lab->trials[lab->running];
    *trial = (qs_trial){work, &lab->generated, &lab->file, .time_limit = lab->campaign.time_limit};
    const bool started = qs_trial_start(trial, error);
    lab->running += started;
    return started && wait_until(lab, lab->jobs - 1, error);
}

static bool measure_all(bench *lab, qs_error *error)
{
    size_t in_hand = 0;
    for (size_t i = 0; i < lab->campaign.rows->count; i++) {
        qs_measurement *work = &lab->campaign.measurements[i];
        if (work->state != QS_PENDING) {
            continue;
        }
        if (work->formula != in_hand && !make_formula(lab, work, error)) {
            /* The runs under way are sound, whatever became of this formula. */
            qs_error secondary;
            wait_until(lab, 0, &secondary);
            return false;
        }
        in_hand = work->formula;
        if (!start(lab, work, error)) {
            return false;
        }
    }
    return wait_until(lab, 0, error);
}

bool qs_rows_measure(const qs_compare_request *request, qs_rows *rows, qs_error *error)
{
    /* Runs side by side slow each other down, so that happens only on request. */
    bench lab = {.campaign = {request, .rows = rows},
                 .jobs = request->jobs > 0 ? (size_t)request->jobs : 1};
    lab.trials = qs_rows_alloc(rows, lab.jobs, sizeof *lab.trials);
    lab.reports = qs_rows_alloc(rows, lab.jobs, sizeof *lab.reports);
    const bool ok = qs_rows_ok(rows, error) && qs_campaign_plan(&lab.campaign, error) &&
                    resume(&lab, error) && measure_all(&lab, error);
    for (size_t i = 0; i < lab.running; i++) {
        qs_trial_finish(&lab.trials[i]);
    }
    if (!ok && lab.done > 0) {
        qs_error_add_context(error, "stopped after %zu of %zu measurements", lab.done, lab.planned);
        /* The interrupt has had its effect, and must not also keep the rows from showing. */
        qs_interrupt_set(false);
    }
    rows->count = 0;
    for (size_t i = 0; rows->count < lab.done; i++) {
        rows->at[rows->count] = rows->at[i];
        rows->count += lab.campaign.measurements[i].state == QS_DONE;
    }
    qs_clauses_release(&lab.generated);
    qs_formula_file_release(&lab.file);
    qs_rows_release(&lab.saved);
    qs_problem_list_release(&lab.campaign.questions);
    free(lab.campaign.measurements);
    qs_error secondary;
    return qs_journal_close(&lab.journal, ok ? error : &secondary) && ok;
}
