#include "base/text.h"
#include "command/options.h"
#include "command/run_output.h"
#include "prove/table/tabulate.h"

#include <string.h>

static const cmd_option opt_engine = {
    .name = "engine",
    .value = "NAME",
    .help = "Use this engine: sat refutes formulas, and search reaches further (default: the "
            "folder's own, or else sat to N = 10 and search with --certify above).",
    .choice = qs_engine_name};

static const cmd_option opt_certify = {.name = "certify",
                                       .help =
                                           "Have the search write and check a certificate, with "
                                           "--all also of the list. The sat engine always does."};

static const cmd_option opt_recipe = {
    .name = "recipe",
    .value = "NAME",
    .help = "Use this version of the sat engine's formulas (default: levels-1).",
    .choice = qs_recipe_name};

static const cmd_option opt_discard_proofs = {
    .name = "discard-proofs",
    .help = "Keep only the records in DIR, and trust those without a proof. Each new proof is "
            "still checked, but verify cannot repeat that."};

static const cmd_option opt_start = {
    .name = "start",
    .value = "FILE",
    .help = "Start from this board, not from the one that find gives."};

static const cmd_option opt_folder = {
    .name = "output",
    .letter = 'o',
    .value = "DIR",
    .help = "Keep the plan, records and proofs in DIR. The same command resumes the run."};

static const cmd_option opt_estimate = {
    .name = "estimate",
    .help = "Only predict the CPU time and disk space, from a sample of cubes."};

static const cmd_option opt_audit = {
    .name = "audit",
    .value = "COUNT",
    .help = "After a search, refute COUNT of its rejected cases again, with checked SAT proofs."};

/* The last operand is N, and one before it names the problem. */
static bool read_problem(const cmd_call *call, qs_prove_request *request, qs_error *error)
{
    const char *first = call->operands[0];
    const qs_problem_kind *kind = NULL;
    char forms[100] = "N";
    request->problem = qs_problem_kind_for(QS_MOST_FREE);
    for (size_t i = 0; (kind = qs_problem_kind_at(i)) != NULL; i++) {
        if (kind->objective != QS_NO_OBJECTIVE && strcmp(kind->name, first) == 0) {
            request->problem = kind;
            return call->operand_count == 2 ||
                   qs_fail(error, QS_BAD_INPUT, "N is missing after '%s'", first);
        }
        if (kind->objective != QS_NO_OBJECTIVE) {
            QS_APPEND(forms, " or '%s N'", kind->name);
        }
    }
    return call->operand_count == 1 ||
           qs_fail(error, QS_BAD_INPUT, "prove takes %s, not '%.60s %.60s'", forms, first,
                   call->operands[1]);
}

/* Everything but N and K. The starting board is still to be read into `start`. */
static bool read_request(cmd_call *call, const qs_board *start, qs_prove_request *request,
                         qs_error *error)
{
    *request = (qs_prove_request){.k = QS_USUAL_K,
                                  .engine = cmd_text(call, &opt_engine),
                                  .certify = cmd_has(call, &opt_certify),
                                  .recipe = cmd_text(call, &opt_recipe),
                                  .external = cmd_text(call, &cmd_opt_external),
                                  .discard_proofs = cmd_has(call, &opt_discard_proofs),
                                  .all = cmd_has(call, &cmd_opt_all),
                                  .start = cmd_has(call, &opt_start) ? start : NULL,
                                  .estimate = cmd_has(call, &opt_estimate),
                                  .seed = call->seed};
    return read_problem(call, request, error) &&
           cmd_int(call, &opt_audit, 1, QS_MAX_AUDIT_COUNT, &request->audit, error) &&
           cmd_read_max_boards(call, &request->max_boards, error) &&
           cmd_read_workplace(call, cmd_text(call, &opt_folder), &request->place, error) &&
           (request->start != NULL || cmd_refuse(call, &cmd_opt_read_as, "needs --start", error));
}

static bool read_single(const cmd_call *call, qs_prove_request *request, qs_board *start,
                        qs_error *error)
{
    if (!cmd_read_n(call, QS_MAX_PROVE_N, &request->n, error) ||
        !cmd_int(call, &cmd_opt_k, 0, request->n * request->n, &request->k, error)) {
        return false;
    }
    const qs_read_options options = {request->n, cmd_form(call),
                                     request->problem->armies ? QS_ANY_COLOURS : QS_ONE_COLOUR};
    return request->start == NULL ||
           qs_board_load(cmd_text(call, &opt_start), &options, start, error);
}

static bool print_estimate(cmd_call *call, const qs_outcome *outcome, bool whole, qs_error *error)
{
    const qs_tally *estimate = &outcome->estimate;
    json_t *facts = cmd_outcome_facts(outcome);
    facts = qs_json_with_count(facts, "cubes_sampled", estimate->done);
    facts = qs_json_with_count(facts, "cubes_total", estimate->total);
    if (whole || estimate->done > 0) {
        facts = cmd_seconds_fact(call, facts, "estimated_cpu_seconds", "estimated_cpu_time",
                                 estimate->cpu_seconds);
        facts = cmd_bytes_fact(call, facts, "estimated_bytes", "estimated_disk",
                               (double)estimate->proof_bytes);
    }
    return cmd_print_result(call, facts, &outcome->best.board, NULL, error);
}

static json_t *solver_list(json_t *solvers)
{
    json_t *list = json_array();
    for (void *at = json_object_iter(solvers); at != NULL;
         at = json_object_iter_next(solvers, at)) {
        list = qs_json_then(list, json_string(json_object_iter_key(at)));
    }
    return list;
}

/* All that prove says of a run, apart from its boards. */
static json_t *run_facts(const cmd_call *call, const qs_outcome *outcome)
{
    json_t *facts = cmd_outcome_facts(outcome);
    if (outcome->concluded && outcome->all) {
        facts = qs_json_with(facts, "count_evidence",
                             json_string(outcome->list_proved ? QS_CERTIFIED : QS_EXHAUSTIVE));
    }
    if (call->json || !outcome->concluded) {
        facts = qs_json_with_count(facts, "cubes_done", outcome->tally.done);
    }
    facts = cmd_rare_fact(call, facts, "cubes_trusted", outcome->trusted);
    facts = qs_json_with_count(facts, "cubes_total", outcome->tally.total);
    facts = cmd_cost_facts(call, facts, &outcome->tally);
    facts = qs_json_with(facts, "solvers", solver_list(outcome->solvers));
    return outcome->summary == NULL ? facts
                                    : qs_json_with(facts, "summary", json_incref(outcome->summary));
}

static void note_trust(const cmd_call *call, size_t trusted)
{
    if (trusted > 0) {
        cmd_note(call,
                 "%zu cubes are trusted from earlier records, which have no proofs to check. The "
                 "result is only as good as the folder.",
                 trusted);
    }
}

static bool print_proof(cmd_call *call, const qs_prove_request *request, const qs_outcome *outcome,
                        bool whole, qs_error *error)
{
    json_t *facts = run_facts(call, outcome);
    if (outcome->audit != NULL) {
        json_t *shown = call->json ? outcome->audit : json_object_get(outcome->audit, "refuted");
        facts = qs_json_with(facts, call->json ? "audit" : "audited_pairs", json_incref(shown));
    }
    note_trust(call, outcome->concluded ? outcome->trusted : 0);
    if (whole && !outcome->concluded && outcome->tally.done == outcome->tally.total) {
        cmd_note(call, "Every cube is done. Run this once more without --shard to check them all.");
    }
    if (outcome->concluded && outcome->all && request->certify && !outcome->list_proved) {
        cmd_note(call, "The value is certified. The counts are not: they have no proof.");
    }
    return outcome->concluded && outcome->all
               ? cmd_print_result(call, facts, &outcome->optima.boards[0], &outcome->optima, error)
               : cmd_print_result(call, facts, &outcome->best.board, NULL, error);
}

/* A run that was stopped before it had a board has nothing to report. */
static bool run_single(cmd_call *call, const qs_prove_request *request, qs_error *error)
{
    qs_outcome outcome = {0};
    const bool ok = qs_prove(request, &outcome, error);
    cmd_progress_clear(call);
    const bool printed = cmd_reportable(ok, error) && outcome.evidence != NULL &&
                         (request->estimate ? print_estimate(call, &outcome, ok, error)
                                            : print_proof(call, request, &outcome, ok, error));
    qs_outcome_release(&outcome);
    return ok && printed;
}

static json_t *entry_facts(const cmd_call *call, const qs_table_entry *entry)
{
    json_t *facts = run_facts(call, &entry->outcome);
    if (entry->by != QS_BY_RUN) {
        const char *rule = entry->by == QS_BY_DUALITY ? "duality" : "monotonicity";
        facts = qs_json_with(facts, "derived_by", json_string(rule));
        facts = qs_json_with(facts, "derived_from", json_integer(entry->source));
    }
    return call->json
               ? facts
               : qs_json_with(facts, "cpu_seconds", json_real(entry->outcome.tally.cpu_seconds));
}

enum { MOST_COLUMNS = 10 };

static void choose_columns(const qs_value_table *table, const char *keys[MOST_COLUMNS + 1])
{
    const qs_outcome *first = &table->entries[0].outcome;
    const bool derives = !first->all && table->several_k;
    const struct {
        const char *key;
        bool shown;
    } columns[MOST_COLUMNS] = {{"n", true},
                               {"k", true},
                               {"free", !qs_objective_of(first->problem)->finds_k},
                               {"total", first->all},
                               {"basic", first->all},
                               {"evidence", true},
                               {"count_evidence", first->all},
                               {"cpu_seconds", true},
                               {"derived_by", derives},
                               {"derived_from", derives}};
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        if (columns[i].shown) {
            *keys++ = columns[i].key;
        }
    }
    *keys = NULL;
}

typedef struct {
    char text[24];
} line_name;

/* Of the line that begins at this entry. */
static line_name name_line(const qs_value_table *table, const qs_table_entry *entry)
{
    const qs_table_entry *last = &table->entries[table->count - 1];
    line_name name = {""};
    if (qs_objective_of(entry->outcome.problem)->finds_k) {
        QS_APPEND(name.text, "Largest K");
    } else if (table->several_k) {
        QS_APPEND(name.text, "N = %d", entry->n);
    } else if (entry->k == entry->n && last->k == last->n) {
        QS_APPEND(name.text, "K = N");
    } else {
        QS_APPEND(name.text, "K = %d", last->k);
    }
    return name;
}

/* Adds the entries, of which there is at least one, and finishes the report. The plot is over K
 * with a line for each N or, if no N has two entries, over N. */
static bool report_table(cmd_call *call, cmd_report *report, const qs_value_table *table,
                         qs_error *error)
{
    const qs_objective_rules *objective = qs_objective_of(table->entries[0].outcome.problem);
    line_name names[QS_MAX_PROVE_N];
    const char *texts[QS_MAX_PROVE_N];
    char subtitle[80] = "";
    const char *columns[MOST_COLUMNS + 1];
    choose_columns(table, columns);
    report->columns = columns;
    report->plot =
        (qs_plot){.title = objective->title,
                  .subtitle = subtitle,
                  .x = {.label = table->several_k ? "Queens K" : "Board size N", .whole = true},
                  .y = {.label = objective->label, .whole = true},
                  .colours.at = texts};
    size_t *lines = &report->plot.colours.count;
    size_t certified = 0;
    bool ok = true;
    for (const qs_table_entry *at = table->entries; ok && at < table->entries + table->count;
         at++) {
        if (at == table->entries || (table->several_k && at->n != at[-1].n)) {
            names[*lines] = name_line(table, at);
            texts[*lines] = names[*lines].text;
            ++*lines;
        }
        const qs_outcome *outcome = &at->outcome;
        certified += strcmp(outcome->evidence, QS_CERTIFIED) == 0;
        ok = cmd_report_add(call, report, entry_facts(call, at),
                            outcome->all ? outcome->optima.boards : &outcome->best.board,
                            outcome->all ? &outcome->optima : NULL, error) &&
             cmd_report_mark(report, *lines - 1, table->several_k ? at->k : at->n,
                             outcome->best.value, error);
    }
    /* Runs that were stored earlier keep their own engines, so the evidence may be mixed. */
    const char *otherwise = certified == 0 ? "all " QS_EXHAUSTIVE : "some only " QS_EXHAUSTIVE;
    QS_APPEND(subtitle, "%zu of %zu entries, %s", table->count, table->asked,
              certified == table->count ? "all " QS_CERTIFIED : otherwise);
    return cmd_report_finish(call, report, ok, error);
}

/* Whatever ends the work, the finished entries are printed. */
static bool run_table(cmd_call *call, const qs_prove_request *shared, const char *sizes,
                      qs_error *error)
{
    cmd_report report = {.blank = ""};
    qs_value_table table = {0};
    if (!cmd_plot_open(call, &report.picture, error)) {
        return false;
    }
    const bool complete = qs_tabulate(shared, sizes, cmd_text(call, &cmd_opt_k), &table, error);
    cmd_progress_clear(call);
    note_trust(call, table.trusted);
    const bool ok = table.count > 0
                        ? report_table(call, &report, &table, error)
                        : cmd_report_finish(call, &report, cmd_reportable(complete, error), error);
    qs_value_table_release(&table);
    return ok && complete;
}

static bool is_range(const char *text)
{
    return text != NULL && (strpbrk(text, ".,") != NULL || strcmp(text, "all") == 0);
}

static bool run(cmd_call *call, qs_error *error)
{
    const char *sizes = call->operands[call->operand_count - 1];
    const bool table = is_range(sizes) || is_range(cmd_text(call, &cmd_opt_k)) ||
                       cmd_has(call, &cmd_opt_csv) || cmd_has(call, &cmd_opt_plot);
    qs_prove_request request;
    qs_board start = {0};
    const bool ok =
        read_request(call, &start, &request, error) &&
        (table ? run_table(call, &request, sizes, error)
               : read_single(call, &request, &start, error) && run_single(call, &request, error));
    qs_board_release(&start);
    return ok;
}

static const cmd_rewording rewordings[] = {
    {&cmd_opt_k, "Place K queens; a range, a list or 'all' makes a table (default: N)."},
    {&cmd_opt_all, "List every optimal board, up to symmetry."},
    {&cmd_opt_read_as, "Read the starting board in this form (default: tell from its content)."},
    {&cmd_opt_external,
     "Refute the cubes with this solver, run without a shell; it must write {proof} for {cnf}."},
    {0},
};

const cmd_command cmd_prove_command = {
    .name = "prove",
    .usage = QS_LIST("[nondom] N", "peaceable N"),
    .summary = "Find U(N, K) or the largest peaceable armies, with proof",
    .description =
        "Finds the most squares that K queens can leave free on N x N, and shows that no board "
        "leaves more. With 'peaceable' it finds the largest K for which K white and K black queens "
        "attack none of the other colour. N is at most 32 with the sat engine, 48 with a certified "
        "search, and 64 without.\n"
        "The sat engine reports 'certified' once it has checked a refutation of every case. The "
        "search engine reports 'exhaustive', or 'certified' with --certify. A run that stops early "
        "reports 'lower-bound' and exits with 3.\n"
        "A range or list for N or K, such as 8..12, makes a table. Most of its entries are derived "
        "from a few runs, and with -o each run has a folder in DIR.",
    .examples = QS_LIST("queensat prove 8", "queensat prove 22 -o run22 --shard 1/4",
                        "queensat prove 15 --engine search --all", "queensat prove peaceable 12",
                        "queensat prove 8..12 -k all --engine search --csv"),
    .options = CMD_OPTIONS(&cmd_opt_k, &opt_engine, &opt_certify, &opt_recipe, &cmd_opt_external,
                           &cmd_opt_checker, &cmd_opt_all, &cmd_opt_max_boards, &opt_start,
                           &cmd_opt_read_as, &opt_folder, &opt_discard_proofs, &cmd_opt_shard,
                           &opt_estimate, &opt_audit, &cmd_opt_json, &cmd_opt_csv, &cmd_opt_plot,
                           &cmd_opt_jobs, &cmd_opt_time_limit, &cmd_opt_seed),
    .rewordings = rewordings,
    .run = run,
};
