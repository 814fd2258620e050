/* The figures of a comparison: curves, bars, cactus plots and scatter plots. */
#include "compare/view.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { SIDES = 2, MOST_BARS = 200 };

/* The sizes come first; the rest need runs. */
typedef enum { VARIABLES, CLAUSES, LITERALS, CACTUS, SECONDS, CONFLICTS, SCATTER } plot_kind;

/* A log axis has no place for a time of 0, and clocks tell no less than this apart. */
static const double shortest_time = 1e-3;

static const struct {
    const char *name;
    qs_key key;
    const char *label;
    const char *title;
} kinds[] = {{"variables", QS_KEY_VARIABLES, "variables", "Number of variables"},
             {"clauses", QS_KEY_CLAUSES, "clauses", "Number of clauses"},
             {"literals", QS_KEY_LITERALS, "literals", "Number of literals"},
             {"cactus", QS_KEY_SECONDS, "CPU seconds per run", "Solving time"},
             {"seconds", QS_KEY_MEDIAN, "median CPU seconds", "Solving time"},
             {"conflicts", QS_KEY_CONFLICTS, "median conflicts", "Conflicts in solving"},
             {"scatter", QS_KEY_MEDIAN, NULL, "Median solving time"}};

const char *qs_plot_kind_name(size_t kind)
{
    return kind < QS_LENGTH(kinds) ? kinds[kind].name : NULL;
}

const char *qs_plot_parameter_name(size_t parameter)
{
    for (qs_key key = 0; key < QS_KEYS; key++) {
        if (qs_fields[key].axis != NULL && parameter-- == 0) {
            return qs_fields[key].key;
        }
    }
    return NULL;
}

static plot_kind kind_of(const qs_figure *figure, bool solved)
{
    for (plot_kind kind = 0; kind < QS_LENGTH(kinds); kind++) {
        if (qs_list_has(figure->kind, kinds[kind].name)) {
            return kind;
        }
    }
    if (figure->versus.count > 0) {
        return SCATTER;
    }
    const plot_kind of_runs = figure->against != NULL ? SECONDS : CACTUS;
    return solved && !figure->groups ? of_runs : CLAUSES;
}

bool qs_figure_check(const qs_figure *figure, bool solved, qs_error *error)
{
    const plot_kind kind = kind_of(figure, solved);
    if (kind >= CACTUS && !solved) {
        return qs_fail(error, QS_BAD_INPUT, "a %s plot needs --solve", kinds[kind].name);
    }
    if (figure->versus.count > 0 && (kind != SCATTER || figure->versus.count != SIDES)) {
        return qs_fail(error, QS_BAD_INPUT, "--versus is given twice, and for a scatter plot");
    }
    if ((kind == CACTUS || kind == SCATTER) && figure->against != NULL) {
        return qs_fail(error, QS_BAD_INPUT, "--against does not apply to a cactus or scatter plot");
    }
    return qs_list_has(figure->panel_by, "none") ||
           qs_list_check("--panel-by", figure->panel_by, qs_factor_name, error);
}

static void add_mark(qs_drawing *drawing, size_t row, double x, double y)
{
    drawing->plot.marks[drawing->plot.mark_count++] = (qs_plot_mark){{x, y}, row};
}

static bool write_cactus(qs_drawing *drawing, qs_error *error)
{
    for (size_t i = 0; i < drawing->rows->count; i++) {
        const qs_row *row = &drawing->rows->at[i];
        for (int64_t run = 0; run < row->of[QS_KEY_SOLVED].whole; run++) {
            add_mark(drawing, i, 0, fmax(row->times[run], shortest_time));
        }
    }
    drawing->traits &= ~qs_traits_of("question");
    drawing->ranked = true;
    drawing->plot.x = (qs_axis){.label = "runs solved, fastest first", .whole = true};
    drawing->plot.y = (qs_axis){.label = kinds[CACTUS].label, .log = true};
    return qs_drawing_write(drawing, error);
}

static bool write_bars(qs_drawing *drawing, plot_kind kind, bool stacked, qs_error *error)
{
    qs_rows *rows = drawing->rows;
    const qs_key key = kinds[kind].key;
    const qs_partition parts = qs_rows_split(rows, drawing->traits);
    qs_group_names groups = {0};
    if (stacked && !qs_groups_find(rows, &groups, error)) {
        return false;
    }
    if (parts.count > MOST_BARS) {
        return qs_fail(error, QS_BAD_INPUT, "a plot holds at most %d bars, not %zu", MOST_BARS,
                       parts.count);
    }
    const qs_keys encoding = qs_traits_of("encoding") & qs_keys_with(QS_CHOICE);
    qs_bar bars[MOST_BARS];
    double sizes[MOST_BARS][QS_MOST_GROUPS];
    for (size_t i = 0; i < parts.count; i++) {
        const qs_row *row = parts.at[i].at[0];
        const qs_phrase name =
            qs_traits_phrase(row, drawing->traits != 0 ? drawing->traits : encoding);
        bars[i] = (qs_bar){qs_rows_copy(rows, name.text), qs_row_number(row, key),
                           qs_row_has(row, key) ? NULL : "not known",
                           stacked && row->group_count > 0 ? sizes[i] : NULL};
        for (size_t j = 0; j < groups.count; j++) {
            sizes[i][j] = qs_group_size(row, groups.at[j], key);
        }
    }
    drawing->plot.x.label = kinds[kind].label;
    drawing->plot.colours = (qs_names){groups.at, groups.count};
    return qs_rows_ok(rows, error) &&
           qs_bars_write(&drawing->plot, bars, parts.count, drawing->output, error);
}

/* Fills in how many values each parameter takes, on average, for one value of all before it and of
 * `given`. K = N and the best target follow from N, and so take 1. N itself follows from nothing.
 */
static void count_choices(const qs_drawing *drawing, qs_keys given, double choices[QS_KEYS])
{
    qs_keys known = drawing->traits & qs_traits_of("question") & ~qs_keys_with(QS_PARAMETER);
    for (qs_key key = 0; key < QS_KEYS; key++) {
        if (qs_fields[key].axis != NULL) {
            choices[key] = (double)qs_rows_split(drawing->rows, known | QS_KEY_BIT(key)).count /
                           (double)qs_rows_split(drawing->rows, known).count;
            known |= QS_KEY_BIT(key) | given;
        }
    }
}

static bool write_curves(qs_drawing *drawing, plot_kind kind, qs_key x, qs_error *error)
{
    const qs_key y = kinds[kind].key;
    double choices[QS_KEYS] = {0};
    count_choices(drawing, QS_KEY_BIT(x), choices);
    for (qs_key key = 0; key < QS_KEYS; key++) {
        drawing->traits &= key == x || choices[key] == 1 ? ~QS_KEY_BIT(key) : drawing->traits;
    }
    /* The solvers of one formula would all give it the same size. */
    const qs_partition points = qs_rows_split(drawing->rows, drawing->traits | QS_KEY_BIT(x));
    drawing->plot.x = (qs_axis){.label = qs_fields[x].axis, .whole = true};
    drawing->plot.y = (qs_axis){kinds[kind].label, .log = true, .whole = kind != SECONDS};
    for (size_t i = 0; i < points.count; i++) {
        const qs_row *row = points.at[i].at[0];
        if (qs_row_has(row, x) && qs_row_has(row, y)) {
            const double value = fmax(qs_row_number(row, y), kind == SECONDS ? shortest_time : 0);
            /* A count of 0, which a trivial formula has, would vanish from a log axis. */
            drawing->plot.y.log = drawing->plot.y.log && value > 0;
            add_mark(drawing, (size_t)(row - drawing->rows->at), qs_row_number(row, x), value);
        }
    }
    return qs_drawing_write(drawing, error);
}

/* The x axis goes to the parameter that was asked for, or else to the one with most choices. */
static bool write_quantity(qs_drawing *drawing, plot_kind kind, qs_error *error)
{
    const char *against = drawing->figure->against;
    const bool stacked = drawing->figure->groups && kind < CACTUS && against == NULL;
    double choices[QS_KEYS] = {0};
    count_choices(drawing, 0, choices);
    qs_key chosen = QS_KEY_N;
    for (qs_key key = 0; key < QS_KEYS; key++) {
        if (against != NULL ? strcmp(against, qs_fields[key].key) == 0
                            : choices[key] > choices[chosen]) {
            chosen = key;
        }
    }
    if (qs_keys_have(drawing->traits, chosen) && !stacked) {
        return write_curves(drawing, kind, chosen, error);
    }
    return against == NULL
               ? write_bars(drawing, kind, stacked, error)
               : qs_fail(error, QS_BAD_INPUT, "%s does not vary among the rows", against);
}

/* One axis of a scatter plot: the rows that agree with a sample in some traits. */
typedef struct {
    const qs_row *sample;
    qs_keys traits;
} side;

/* The traits whose values are the words of the list, or 0 if the row lacks one of the words. */
static qs_keys traits_named(const qs_row *row, qs_keys traits, const char *list)
{
    qs_keys named = 0;
    for (qs_phrase name; qs_list_next(&list, &name);) {
        qs_keys found = 0;
        for (qs_key key = 0; found == 0 && key < QS_KEYS; key++) {
            if (qs_keys_have(traits & row->has & ~named, key) &&
                qs_fields[key].type == QS_TEXT_FIELD && strcmp(row->of[key].text, name.text) == 0) {
                found = QS_KEY_BIT(key);
            }
        }
        if (found == 0) {
            return 0;
        }
        named |= found;
    }
    return named;
}

/* `traits` are those of a configuration, which is the settings with the solver. */
static bool find_sides(const qs_drawing *drawing, qs_keys traits, side sides[SIDES],
                       qs_error *error)
{
    qs_rows *rows = drawing->rows;
    const qs_texts *versus = &drawing->figure->versus;
    const qs_keys varying = drawing->traits & traits;
    const qs_partition configurations = qs_rows_split(rows, varying);
    if (versus->count == 0 && configurations.count != SIDES) {
        return qs_fail(error, QS_BAD_INPUT,
                       "a scatter plot needs two configurations, and the rows have %zu; name two "
                       "with --versus A --versus B",
                       configurations.count);
    }
    for (size_t i = 0; i < SIDES; i++) {
        sides[i] = versus->count > 0 ? (side){0} : (side){configurations.at[i].at[0], varying};
        for (size_t row = 0; sides[i].traits == 0; row++) {
            if (row == rows->count) {
                return qs_fail(error, QS_BAD_INPUT, "no row has the settings or solver '%.100s'",
                               versus->at[i]);
            }
            sides[i] = (side){&rows->at[row], traits_named(&rows->at[row], traits, versus->at[i])};
        }
    }
    return true;
}

/* Finds among the rows of one question the one for each side that has a time or a time-out. */
static bool find_pair(qs_part part, const side sides[SIDES], const qs_row *pair[SIDES],
                      qs_error *error)
{
    const qs_keys named = sides[0].traits | sides[1].traits;
    for (size_t i = 0; i < part.count; i++) {
        const qs_row *row = part.at[i];
        const bool timed = qs_row_has(row, QS_KEY_MEDIAN) || row->of[QS_KEY_TIMEOUTS].whole > 0;
        for (size_t j = 0; timed && j < SIDES; j++) {
            if (qs_row_order(row, sides[j].sample, sides[j].traits) != 0) {
                continue;
            }
            if (pair[j] != NULL) {
                return qs_fail(
                    error, QS_BAD_INPUT, "--versus cannot choose between '%.100s' and '%.100s'",
                    qs_traits_phrase(pair[j], named).text, qs_traits_phrase(row, named).text);
            }
            pair[j] = row;
        }
    }
    return true;
}

/* Marks a point for each formula that both sides were run on, and adds a row for it to `paired`. A
 * time-out lies on the limit. */
static bool pair_up(qs_drawing *drawing, const side sides[SIDES], qs_rows *paired, qs_error *error)
{
    const qs_keys named = sides[0].traits | sides[1].traits;
    const qs_partition points = qs_rows_split(drawing->rows, drawing->traits & ~named);
    bool timed_out = false;
    for (size_t i = 0; i < points.count; i++) {
        const qs_row *pair[SIDES] = {0};
        if (!find_pair(points.at[i], sides, pair, error)) {
            return false;
        }
        if (pair[0] == NULL || pair[1] == NULL) {
            continue;
        }
        double times[SIDES];
        for (size_t j = 0; j < SIDES; j++) {
            const bool known = qs_row_has(pair[j], QS_KEY_MEDIAN);
            times[j] = known ? pair[j]->of[QS_KEY_MEDIAN].seconds : drawing->plot.limit;
            timed_out = timed_out || !known;
        }
        add_mark(drawing, paired->count, fmax(times[0], shortest_time),
                 fmax(times[1], shortest_time));
        qs_rows_add(paired, pair[0]);
    }
    drawing->plot.limit_label = timed_out ? drawing->plot.limit_label : NULL;
    return drawing->plot.mark_count > 0 ||
           qs_fail(error, QS_BAD_INPUT, "the two configurations were not run on the same question");
}

static bool write_scatter(qs_drawing drawing, qs_error *error)
{
    const qs_keys traits = qs_traits_of(NULL) & ~qs_traits_of("question");
    side sides[SIDES];
    qs_rows paired = {0};
    bool ok =
        find_sides(&drawing, traits, sides, error) && pair_up(&drawing, sides, &paired, error);
    qs_phrase names[SIDES];
    for (size_t i = 0; ok && i < SIDES; i++) {
        names[i] = qs_traits_phrase(sides[i].sample, sides[i].traits);
        QS_APPEND(names[i].text, ": CPU seconds");
        *(i == 0 ? &drawing.plot.x : &drawing.plot.y) = (qs_axis){names[i].text, .log = true};
        drawing.traits &= traits & ~sides[i].traits;
    }
    drawing.rows = &paired;
    drawing.plot.scatter = true;
    ok = ok && qs_drawing_write(&drawing, error);
    qs_rows_release(&paired);
    return ok;
}

static qs_phrase usual_title(qs_view *view, plot_kind kind, bool of_times)
{
    const qs_rows *rows = &view->rows;
    const bool alike = of_times && qs_rows_split(&view->rows, QS_KEY_BIT(QS_KEY_STATUS)).count == 1;
    qs_phrase title = {""};
    QS_APPEND(title.text, "%s%s%s", kinds[kind].title,
              alike && qs_row_has_status(rows->at, "sat") ? " of satisfiable formulas" : "",
              alike && qs_row_has_status(rows->at, "unsat") ? " of unsatisfiable formulas" : "");
    if (qs_keys_have(view->varying, QS_KEY_N)) {
        QS_APPEND(title.text, " for N = %.0f to %.0f", qs_row_number(rows->at, QS_KEY_N),
                  qs_row_number(&rows->at[rows->count - 1], QS_KEY_N));
    }
    return title;
}

static bool write_figure(qs_view *view, plot_kind kind, const qs_figure *figure, qs_output *output,
                         qs_error *error)
{
    const bool of_runs = kind >= CACTUS;
    const bool of_times = qs_fields[kinds[kind].key].type == QS_SECONDS_FIELD;
    const qs_phrase title = usual_title(view, kind, of_times);
    const qs_phrase subtitle = qs_view_footnote(view, of_runs);
    /* It starts with all traits that vary and bear on the quantity. */
    qs_drawing drawing = {figure, output, .rows = &view->rows};
    drawing.traits = view->varying & ~(of_runs ? 0 : qs_traits_of("solver"));
    drawing.plot.title = figure->title != NULL ? figure->title : title.text;
    drawing.plot.subtitle = subtitle.text;
    size_t most_marks = 0;
    for (size_t i = 0; i < view->rows.count; i++) {
        const qs_value *of = view->rows.at[i].of;
        most_marks += 1 + (size_t)of[QS_KEY_SOLVED].whole;
        /* A limit that no run reached would only stretch the axis. */
        if (of[QS_KEY_TIMEOUTS].whole > 0) {
            drawing.plot.limit = fmax(drawing.plot.limit, of[QS_KEY_TIME_LIMIT].seconds);
        }
    }
    char limit[64] = "";
    QS_APPEND(limit, "time limit, %g s", drawing.plot.limit);
    drawing.plot.limit_label = drawing.plot.limit > 0 && of_times ? limit : NULL;
    drawing.plot.marks = qs_rows_alloc(&view->rows, most_marks, sizeof *drawing.plot.marks);
    if (drawing.plot.marks == NULL) {
        return false;
    }
    if (kind == SCATTER) {
        return write_scatter(drawing, error);
    }
    return kind == CACTUS ? write_cactus(&drawing, error) : write_quantity(&drawing, kind, error);
}

bool qs_results_draw(const qs_rows *results, const qs_figure *figure, qs_output *output,
                     qs_error *error)
{
    const bool solved = qs_keys_have(qs_rows_keys(results), QS_KEY_STATUS);
    const plot_kind kind = kind_of(figure, solved);
    qs_view view = {0};
    bool ok = (results->count > 0 || qs_fail(error, QS_BAD_INPUT, "there is nothing to plot")) &&
              qs_figure_check(figure, solved, error) &&
              qs_view_make(&view, results, kind >= CACTUS, error) &&
              write_figure(&view, kind, figure, output, error);
    /* A lack of memory may be the cause of any other failure. */
    ok = qs_rows_ok(&view.rows, error) && ok;
    qs_rows_release(&view.rows);
    return ok;
}
