#include "base/memory.h"
#include "command/options.h"
#include "command/output.h"
#include "compare/compare.h"

static const cmd_option opt_solve = {.name = "solve", .help = "Also solve each formula."};
static const cmd_option opt_solver = {.name = "solver",
                                      .value = "LIST",
                                      .help = "Run these linked solvers (default: cadical).",
                                      .choice = qs_solver_name,
                                      .lists = true};
static const cmd_option opt_external = {
    .name = "external",
    .value = "CMD",
    .help = "Run this program as a solver, as solve does; give it once for each program. {seed} "
            "stands for the run's seed, and LABEL=CMD names it.",
    .repeats = true};
static const cmd_option opt_generator = {
    .name = "generator",
    .value = "CMD",
    .help = "Also measure the DIMACS that this program prints for {n}, {k}, {free} and {relation}; "
            "give it once for each program. With {cnf} it writes that file instead. LABEL=CMD "
            "names it.",
    .repeats = true};
static const cmd_option opt_repeat = {
    .name = "repeat", .value = "R", .help = "Solve R shuffled copies of each formula."};
static const cmd_option opt_plot_kind = {
    .name = "plot-kind",
    .value = "KIND",
    .help = "Draw this kind of plot (default: cactus if formulas were solved, otherwise clauses).",
    .choice = qs_plot_kind_name};
static const cmd_option opt_against = {
    .name = "against",
    .value = "NAME",
    .help = "Put this parameter on the x axis (default: the one that varies most).",
    .choice = qs_plot_parameter_name};
static const cmd_option opt_colour_by = {
    .name = "colour-by",
    .value = "FACTOR",
    .help = "Let colour and marker follow this factor (default: the first that varies).",
    .choice = qs_factor_name};
static const cmd_option opt_panel_by = {
    .name = "panel-by",
    .value = "LIST",
    .help = "Draw a panel for each combination of these factors, or of 'none', and let line styles "
            "follow the rest (default: panels if there are more than 8 lines).",
    .choice = qs_factor_name,
    .lists = true};
static const cmd_option opt_versus = {
    .name = "versus",
    .value = "NAMES",
    .help = "Given twice, draw a scatter plot of these two configurations, each a list of settings "
            "and solvers such as totalizer,cadical.",
    .repeats = true};
static const cmd_option opt_latex = {.name = "latex",
                                     .help = "Print the table as LaTeX that fits a page."};
static const cmd_option opt_summary = {
    .name = "summary",
    .help = "Print only the solved runs and PAR-2, with encodings down and solvers across."};
static const cmd_option opt_columns = {
    .name = "columns",
    .value = "LIST",
    .help = "Print only these columns, in this order, such as n,card,clauses,median."};
static const cmd_option opt_groups = {.name = "groups",
                                      .help = "Add a column for the clauses of each group of "
                                              "constraints; with --plot, draw stacked bars."};
static const cmd_option opt_raw = {
    .name = "raw",
    .value = "FILE",
    .help = "Add each measurement to this file as it arrives, and skip those that it has."};
static const cmd_option opt_from = {
    .name = "from",
    .value = "FILE",
    .help = "Show the measurements that --raw saved. The problem, its options and the solvers "
            "then choose among them."};

/* Those that need --plot. */
#define FIGURE_OPTIONS &opt_plot_kind, &opt_against, &opt_colour_by, &opt_panel_by, &opt_versus

/* An option with the name of a chosen field gives that field. */
static bool read_fields(const cmd_call *call, const char **typed, qs_error *error)
{
    typed[QS_KEY_PROBLEM] = call->operand_count > 0 ? call->operands[0] : NULL;
    typed[QS_KEY_N] = call->operand_count > 1 ? call->operands[1] : NULL;
    typed[QS_KEY_CLAUSES_FILE] = cmd_text(call, &cmd_opt_clauses);
    for (size_t i = 0; call->command->options[i] != NULL; i++) {
        const cmd_option *option = call->command->options[i];
        const char letter[] = {option->letter, '\0'};
        const qs_key key = qs_key_named(option->name != NULL ? option->name : letter);
        if (cmd_has(call, option) && !option->repeats &&
            qs_keys_have(qs_keys_with(QS_CHOICE), key)) {
            typed[key] = cmd_text(call, option);
        }
    }
    for (qs_relation relation = 0; relation < QS_RELATIONS; relation++) {
        const char *bound = cmd_text(call, &cmd_opt_relation[relation]);
        if (bound != NULL && typed[QS_KEY_K] != NULL) {
            return qs_fail(error, QS_BAD_INPUT,
                           "give only one of -k, --at-most, --at-least and --exactly");
        }
        if (bound != NULL) {
            typed[QS_KEY_K] = bound;
            typed[QS_KEY_RELATION] = qs_relation_name(relation);
        }
    }
    return true;
}

static bool read_listing(const cmd_call *call, qs_listing *listing, qs_error *error)
{
    const bool csv = cmd_has(call, &cmd_opt_csv);
    const bool latex = cmd_has(call, &opt_latex);
    *listing = (qs_listing){.title = cmd_text(call, &cmd_opt_title),
                            .summary = cmd_has(call, &opt_summary),
                            .columns = cmd_text(call, &opt_columns),
                            .groups = cmd_has(call, &opt_groups),
                            .json = call->json,
                            .format = csv ? QS_TABLE_CSV : QS_TABLE_ALIGNED};
    listing->format = latex ? QS_TABLE_LATEX : listing->format;
    return call->json + csv + latex <= 1 ||
           qs_fail(error, QS_BAD_INPUT, "give only one of --json, --csv and --latex");
}

static bool read_figure(const cmd_call *call, qs_figure *figure, qs_error *error)
{
    static const cmd_option *const options[] = {FIGURE_OPTIONS};
    bool ok = true;
    for (size_t i = 0; !cmd_has(call, &cmd_opt_plot) && i < QS_LENGTH(options); i++) {
        ok = ok && cmd_refuse(call, options[i], "needs --plot", error);
    }
    *figure = (qs_figure){.kind = cmd_text(call, &opt_plot_kind),
                          .title = cmd_text(call, &cmd_opt_title),
                          .against = cmd_text(call, &opt_against),
                          .colour_by = cmd_text(call, &opt_colour_by),
                          .panel_by = cmd_text(call, &opt_panel_by),
                          .groups = cmd_has(call, &opt_groups)};
    figure->versus.at = cmd_texts(call, &opt_versus, &figure->versus.count);
    return ok;
}

static void tell(void *call, bool progress, const char *text)
{
    cmd_tell(call, !progress, "%s", text);
}

static bool read_options(cmd_call *call, qs_compare_request *request, qs_figure *figure,
                         qs_error *error)
{
    *request = (qs_compare_request){.from = cmd_text(call, &opt_from),
                                    .shuffle = (int64_t)call->seed,
                                    .time_limit = call->time_limit,
                                    .or_better = cmd_has(call, &cmd_opt_or_better),
                                    .solve = cmd_has(call, &opt_solve),
                                    .jobs = cmd_has(call, &cmd_opt_jobs) ? call->jobs : 0,
                                    .seed = call->seed,
                                    .shard = cmd_text(call, &cmd_opt_shard),
                                    .raw = cmd_text(call, &opt_raw),
                                    .figure = cmd_has(call, &cmd_opt_plot) ? figure : NULL,
                                    .stop = &call->stop,
                                    .tell = tell,
                                    .context = call};
    request->generators.at = cmd_texts(call, &opt_generator, &request->generators.count);
    request->externals.at = cmd_texts(call, &opt_external, &request->externals.count);
    request->solver_options.at =
        cmd_texts(call, &cmd_opt_solver_option, &request->solver_options.count);
    if (request->solve || request->from != NULL) {
        /* The time limit is then that of each run, or a filter. */
        call->stop.deadline = 0;
    }
    const char *idle = "cannot go with --from, which measures nothing";
    const bool ok =
        request->from != NULL
            ? cmd_refuse(call, &cmd_opt_seed, idle, error) &&
                  cmd_refuse(call, &cmd_opt_read_as, idle, error)
            : (call->operand_count == 2 ||
               qs_fail(
                   error, QS_BAD_INPUT,
                   "compare needs a problem and its sizes, such as 'queens 8..12', or --from")) &&
                  cmd_read_questions(call, &request->questions, error);
    return ok && cmd_int(call, &opt_repeat, 1, QS_MAX_REPEATS, &request->repeats, error) &&
           cmd_int64(call, &cmd_opt_shuffle, 0, INT64_MAX, &request->shuffle, error) &&
           read_fields(call, request->typed, error) &&
           read_listing(call, &request->listing, error) && read_figure(call, figure, error);
}

static bool run(cmd_call *call, qs_error *error)
{
    qs_compare_request request = {0};
    qs_figure figure = {0};
    qs_comparison comparison = {0};
    qs_output *plot = NULL;
    const bool compared = read_options(call, &request, &figure, error) &&
                          cmd_plot_open(call, &plot, error) &&
                          qs_compare(&request, &comparison, error);
    cmd_progress_clear(call);
    /* The results so far are printed even after a failure, but drawn only if they are complete. */
    const qs_rows *results = &comparison.results;
    bool shown = (results->count > 0 || comparison.complete) &&
                 ((plot == call->out && comparison.complete) ||
                  qs_results_write(results, &request.listing, call->out, error)) &&
                 comparison.complete;
    if (plot != NULL) {
        shown = cmd_output_finish(call, plot,
                                  shown && qs_results_draw(results, &figure, plot, error), error);
    }
    qs_comparison_release(&comparison);
    return compared && shown;
}

static const cmd_rewording rewordings[] = {
    {&cmd_opt_time_limit, "Stop after this much wall-clock time; with --solve, stop each run and "
                          "each generator (default: 60)."},
    {&cmd_opt_jobs, "With --solve, make J runs at a time (default: 1)."},
    {&cmd_opt_shuffle,
     "Shuffle the first repetition with SEED, the second with SEED + 1, and so on."},
    {&cmd_opt_shard, "Take only the I-th of M shares of the measurements, from 1."},
    {&cmd_opt_title, "Give the plot this title, and the table this caption."},
    {0},
};

const cmd_command cmd_compare_command = {
    .name = "compare",
    .usage = QS_LIST("PROBLEM SIZES", "[PROBLEM [SIZES]] --from FILE"),
    .summary = "Compare encodings by size and solving time",
    .description =
        "Counts the variables, clauses and literals of a problem's formula for each size and "
        "each combination of settings. SIZES, -k, --free and the bounds of card are each a number, "
        "range or list, such as 8..13, 10..100:10, 8,12 or best-2..best+1. Each encoding option "
        "takes a list with commas, or 'all'. Without any list, --amo is varied for queens and "
        "--card otherwise.\n"
        "With --solve, each formula is also solved, and every assignment is validated. "
        "--time-limit then applies to each run (default: 60), and runs go one at a time unless "
        "--jobs is given. Times are CPU seconds. PAR-2 is their mean, with an unsolved run counted "
        "as twice the limit. Runs that disagree on an answer are an error.",
    .examples = QS_LIST("queensat compare queens 10..100:10 --plot sizes.svg",
                        "queensat compare nondom 6..8 --free best+1 --symmetry lex "
                        "--solve --repeat 5 --raw runs.jsonl",
                        "queensat compare --from runs.jsonl --summary --latex --plot times.svg",
                        "queensat compare --from runs.jsonl --plot pair.svg "
                        "--versus totalizer --versus adder"),
    .options = CMD_OPTIONS(
        CMD_PROBLEM_OPTIONS, &opt_generator, &cmd_opt_or_better, &opt_solve, &opt_solver,
        &cmd_opt_solver_option, &opt_external, &opt_repeat, &cmd_opt_time_limit, &cmd_opt_jobs,
        &cmd_opt_seed, &cmd_opt_shard, &opt_raw, &opt_from, &opt_summary, &opt_columns, &opt_groups,
        &cmd_opt_json, &cmd_opt_csv, &opt_latex, &cmd_opt_title, &cmd_opt_plot, FIGURE_OPTIONS),
    .rewordings = rewordings,
    .problems = CMD_ALL_PROBLEMS,
    .run = run,
};
