/* Sorting rows into series, and giving each a colour, a line style and a panel. */
#include "compare/view.h"

#include "base/memory.h"
#include "base/text.h"

/* More lines than this in one frame are a tangle. */
enum { FEW_SERIES = 8, MOST_COLUMNS = 4 };

/* In the order in which they are offered the colours. */
static const char *const factors[] = {"encoding", "card-free", "model",   "order",
                                      "symmetry", "solver",    "question"};

const char *qs_factor_name(size_t factor)
{
    return factor < QS_LENGTH(factors) ? factors[factor] : NULL;
}

enum { COLOUR, STYLE, PANEL, MEANS };

/* Fills in the traits that each means shows. What the figure leaves open goes to line styles if the
 * lines are few, and otherwise to panels. What neither can hold gets further colours. */
static void assign(const qs_drawing *drawing, size_t lines, qs_keys shown[MEANS])
{
    const qs_figure *figure = drawing->figure;
    for (size_t i = 0; i < QS_LENGTH(factors); i++) {
        const qs_keys own = qs_traits_of(factors[i]) & drawing->traits;
        if (qs_list_has(figure->colour_by, factors[i])) {
            shown[COLOUR] |= own;
        } else if (qs_list_has(figure->panel_by, factors[i])) {
            shown[PANEL] |= own;
        }
    }
    for (size_t i = 0; i < QS_LENGTH(factors) && shown[COLOUR] == 0; i++) {
        shown[COLOUR] = qs_traits_of(factors[i]) & drawing->traits & ~shown[PANEL];
    }
    const qs_keys rest = drawing->traits & ~shown[COLOUR] & ~shown[PANEL];
    const size_t colours = qs_rows_split(drawing->rows, shown[COLOUR]).count;
    const size_t others = qs_rows_split(drawing->rows, rest).count;
    const bool scatter = drawing->plot.scatter;
    if (figure->panel_by == NULL && others <= QS_MAX_PANELS && (scatter || lines > FEW_SERIES)) {
        shown[PANEL] = rest;
    } else if (scatter || colours > QS_MAX_COLOURS || others > QS_MAX_STYLES) {
        shown[COLOUR] |= rest;
    } else {
        shown[STYLE] = rest;
    }
}

/* The factor that changes fastest among the rows, which is the last, gets the columns. */
static size_t choose_columns(qs_rows *rows, qs_keys panels)
{
    qs_keys across = 0;
    for (size_t i = 0; i < QS_LENGTH(factors); i++) {
        const qs_keys own = qs_traits_of(factors[i]) & panels;
        across = own > across ? own : across;
    }
    const size_t columns = qs_rows_split(rows, across).count;
    return across != panels && columns <= MOST_COLUMNS ? columns : 0;
}

/* Where colour alone tells ranked lines apart, their names also say how the runs fared. */
static qs_names name_parts(const qs_drawing *drawing, qs_keys traits, qs_partition parts)
{
    const bool counted = drawing->ranked && traits == drawing->traits;
    if (drawing->traits == 0 && !drawing->plot.scatter) {
        traits = qs_traits_of("encoding") & qs_keys_with(QS_CHOICE);
    }
    const char **texts = (const char **)qs_rows_alloc(drawing->rows, parts.count, sizeof *texts);
    for (size_t i = 0; texts != NULL && i < parts.count; i++) {
        const qs_part part = parts.at[i];
        qs_phrase name = qs_traits_phrase(part.at[0], traits);
        QS_APPEND(name.text, "%s", *name.text == '\0' && parts.count > 1 ? "others" : "");
        if (counted) {
            QS_APPEND(name.text, ": %.0f of %.0f solved", qs_part_sum(part, QS_KEY_SOLVED),
                      qs_part_sum(part, QS_KEY_RUNS));
        }
        if (counted && qs_part_sum(part, QS_KEY_TIMEOUTS) > 0) {
            QS_APPEND(name.text, ", %.0f timed out", qs_part_sum(part, QS_KEY_TIMEOUTS));
        }
        texts[i] = qs_rows_copy(drawing->rows, name.text);
    }
    return (qs_names){texts, parts.count};
}

static int by_y(const void *left, const void *right)
{
    const double first = ((const qs_plot_mark *)left)->point.y;
    const double second = ((const qs_plot_mark *)right)->point.y;
    return (first > second) - (first < second);
}

bool qs_drawing_write(const qs_drawing *drawing, qs_error *error)
{
    qs_rows *rows = drawing->rows;
    qs_plot plot = drawing->plot;
    const qs_partition series = qs_rows_split(rows, drawing->traits);
    qs_keys shown[MEANS] = {0};
    assign(drawing, series.count, shown);
    const qs_partition colours = qs_rows_split(rows, shown[COLOUR]);
    const qs_partition styles = qs_rows_split(rows, shown[STYLE]);
    const qs_partition panels = qs_rows_split(rows, shown[PANEL]);
    plot.colours = name_parts(drawing, shown[COLOUR], colours);
    plot.styles = shown[STYLE] != 0 ? name_parts(drawing, shown[STYLE], styles) : (qs_names){0};
    plot.panels = shown[PANEL] != 0 ? name_parts(drawing, shown[PANEL], panels) : (qs_names){0};
    plot.panel_columns = choose_columns(rows, shown[PANEL]);
    qs_series_role *roles = qs_rows_alloc(rows, series.count, sizeof *roles);
    double *ranks = qs_rows_alloc(rows, series.count, sizeof *ranks);
    if (!qs_rows_ok(rows, error)) {
        return false;
    }
    qsort(plot.marks, plot.mark_count, sizeof *plot.marks, by_y);
    for (qs_plot_mark *mark = plot.marks; mark < plot.marks + plot.mark_count; mark++) {
        const size_t row = mark->series;
        mark->series = series.of[row];
        mark->point.x = drawing->ranked ? ++ranks[mark->series] : mark->point.x;
        roles[mark->series] = (qs_series_role){colours.of[row], styles.of[row], panels.of[row]};
    }
    plot.roles = roles;
    return qs_plot_write(&plot, drawing->output, error);
}
