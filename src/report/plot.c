#include "report/plot.h"

#include "report/escape.h"
#include "report/scale.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE_BYTES = 1024 };
static const double margin = 16, line_height = 16, title_top = 26, title_gap = 4;

static const double character_width = 6.8;

/* How much wider than other text the title is. */
static const double title_scale = 1.25;

/* A generous guess, as the viewer chooses the font. */
static double text_width(const char *text)
{
    return character_width * (double)qs_plain_length(text);
}

/* `anchor` is "start", "middle" or "end". */
static void draw_text(qs_output *output, double x, double y, const char *anchor, const char *text)
{
    qs_printf(output, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    qs_write_xml(output, text);
    qs_write_text(output, "</text>\n");
}

/* The bytes of the text's first line. It ends after a space if it has one, and never inside a
 * character of UTF-8. */
static size_t line_length(const char *text, double width)
{
    size_t length = 0;
    size_t after_space = 0;
    for (size_t characters = 0; text[length] != '\0' && length + 1 < LINE_BYTES; length++) {
        characters += ((unsigned char)text[length] & 0xc0) != 0x80;
        if (characters > 1 && character_width * (double)characters > width) {
            return after_space > 0 ? after_space : length;
        }
        after_space = text[length] == ' ' ? length + 1 : after_space;
    }
    return length;
}

static double paragraph_height(double width, const char *text)
{
    double height = 0;
    for (; *text != '\0'; text += line_length(text, width)) {
        height += line_height;
    }
    return height;
}

/* Breaks the text into lines of at most that width, of which the first stands at y. */
static void draw_paragraph(qs_output *output, qs_point at, double width, const char *anchor,
                           const char *text)
{
    qs_printf(output, "<text text-anchor=\"%s\">", anchor);
    while (*text != '\0') {
        char line[LINE_BYTES];
        const size_t length = line_length(text, width);
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        qs_printf(output, "<tspan x=\"%.1f\" y=\"%.1f\">", at.x, at.y);
        qs_write_xml(output, line);
        qs_write_text(output, "</tspan>");
        text += length;
        at.y += line_height;
    }
    qs_write_text(output, "</text>\n");
}

/* The y below which the titles leave a document of that width free. The subtitle may be NULL. */
static double titles_bottom(double width, const char *title, const char *subtitle)
{
    const double room = width - 2 * margin;
    return title_top + paragraph_height(room / title_scale, title) + title_gap +
           (subtitle != NULL ? paragraph_height(room, subtitle) : 0);
}

static void open_document(qs_output *output, double width, double height, const qs_plot *plot)
{
    const double room = width - 2 * margin;
    qs_printf(output,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
              "viewBox=\"0 0 %.0f %.0f\" role=\"img\" "
              "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\">\n<title>",
              width, height, width, height);
    qs_write_xml(output, plot->title);
    qs_write_text(output, "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
                          "<g font-size=\"15\" font-weight=\"bold\">\n");
    draw_paragraph(output, (qs_point){margin, title_top}, room / title_scale, "start", plot->title);
    qs_write_text(output, "</g>\n");
    if (plot->subtitle != NULL) {
        draw_paragraph(output, (qs_point){margin, titles_bottom(width, plot->title, NULL)}, room,
                       "start", plot->subtitle);
    }
}

static const double sample_width = 36, name_left = 42, column_gap = 14, row_gap = 4;

/* The colours are dark enough to print, and the first seven are distinct to most colour-blind
 * readers. The markers are hollow, so that series that coincide both show. */
static const struct {
    const char *colour;
    const char *marker; /* The rest of a path that starts at the marker's centre. */
} looks[QS_MAX_COLOURS] = {{"#000000", "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"},
                           {"#0072b2", "m-3.2-3.2h6.4v6.4h-6.4z"},
                           {"#d55e00", "m0-4.5l4 7h-8z"},
                           {"#00805e", "m-3.5-3.5l7 7m0-7l-7 7"},
                           {"#aa4499", "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z"},
                           {"#a67c00", "m-4.5 0h9m-4.5-4.5v9"},
                           {"#332288", "m0 4.5l4-7h-8z"},
                           {"#cc3355", "m0-4.5v9m-3.9-6.75l7.8 4.5m0-4.5l-7.8 4.5"},
                           {"#3399bb", "m-3.5-4h7l-7 8h7z"},
                           {"#666666", "m4.5 0l-7 4v-8z"},
                           {"#669922", "m-4.5 0l7 4v-8z"},
                           {"#773311", "m-4-3.5v7l8-7v7z"}};

static const char *const dashes[QS_MAX_STYLES] = {"none",    "7 3",  "1.5 3",
                                                  "9 3 2 3", "14 4", "7 3 2 3 2 3"};

_Static_assert(QS_MAX_SERIES <= QS_MAX_COLOURS * QS_MAX_STYLES, "each series needs its own look");

/* Opens a group, which the caller closes, in which paths are drawn in the colour. With a line, it
 * also opens that line's path. Further colours repeat the first ones with other dashes. */
static void open_look(qs_series_role role, bool line, qs_output *output)
{
    qs_printf(output, "<g fill=\"none\" stroke=\"%s\" stroke-width=\"1.3\">\n",
              looks[role.colour % QS_MAX_COLOURS].colour);
    if (line) {
        qs_printf(output, "<path stroke-dasharray=\"%s\" d=\"",
                  dashes[(role.style + role.colour / QS_MAX_COLOURS) % QS_MAX_STYLES]);
    }
}

/* The legend has a part for the colours, and then one for the styles. */
typedef struct {
    qs_names names;
    enum { MARKED_LINES, MARKERS, DASHES, BLOCKS } samples;
} legend_part;

/* Neighbours are dark and light in turn, so that they also differ in grey. `at` is the middle of
 * the left side. */
static void draw_block(size_t index, qs_point at, double width, double height, qs_output *output)
{
    const size_t round = index / QS_MAX_COLOURS;
    qs_printf(output,
              "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.0f\" fill=\"%s\" "
              "fill-opacity=\"%s\"/>\n",
              at.x, at.y - height / 2, width, height, looks[(index + 1) % QS_MAX_COLOURS].colour,
              (index + round) % 2 == 0 ? "1" : "0.5");
}

static void draw_sample(legend_part part, size_t index, qs_point at, qs_output *output)
{
    if (part.samples == BLOCKS) {
        draw_block(index, at, sample_width, line_height - row_gap, output);
        return;
    }
    const qs_series_role role = {part.samples == DASHES ? 0 : index,
                                 part.samples == DASHES ? index : 0, 0};
    open_look(role, part.samples != MARKERS, output);
    if (part.samples != MARKERS) {
        qs_printf(output, "M%.1f %.1fh%.0f\"/>", at.x, at.y, sample_width);
    }
    if (part.samples != DASHES) {
        qs_printf(output, "<path d=\"M%.1f %.1f%s\"/>", at.x + sample_width / 2.0, at.y,
                  looks[index % QS_MAX_COLOURS].marker);
    }
    qs_write_text(output, "</g>\n");
}

/* A part lies below the plot, in as many columns as the width has room for. Returns its height, and
 * also draws it unless the output is NULL. */
static double lay_out_legend(legend_part part, qs_point corner, double width, qs_output *output)
{
    double longest = 0;
    for (size_t i = 0; i < part.names.count; i++) {
        longest = fmax(longest, text_width(part.names.at[i]));
    }
    if (longest == 0) {
        return 0;
    }
    const double room = fmin(longest + 1, width - name_left);
    const double pitch = name_left + room + column_gap;
    const size_t columns = (size_t)fmax(1, (width + column_gap) / pitch);
    double top = corner.y;
    double bottom = corner.y;
    for (size_t i = 0; i < part.names.count; i++) {
        top = i % columns == 0 ? bottom : top;
        const char *name = part.names.at[i];
        const double left = corner.x + pitch * (double)(i % columns);
        bottom = fmax(bottom, top + row_gap + fmax(line_height, paragraph_height(room, name)));
        if (output != NULL) {
            draw_sample(part, i, (qs_point){left, top + 8}, output);
            draw_paragraph(output, (qs_point){left + name_left, top + 12}, room, "start", name);
        }
    }
    return bottom - corner.y + row_gap;
}

/* The panels together are about 600 wide, so that the text can be read at the width of a page. */
enum { PIXELS_FOR_A_MARKER = 22 };
static const double left_room = 88, panel_gap = 14, axis_room = 58, usual_columns = 3;

static const char log_remark[] = " (log scale)";

typedef struct {
    const qs_plot *plot;
    qs_output *output;
    qs_scale x;
    qs_scale y;
    size_t panels;
    size_t columns;
    double width; /* Of one panel. */
    double height;
    double heading; /* The room above each panel for its name. */
    double top;
} drawing;

static bool admits(const qs_plot *plot, qs_point point)
{
    return qs_axis_admits(&plot->x, point.x) && qs_axis_admits(&plot->y, point.y);
}

static bool has_limit(const qs_plot *plot)
{
    return plot->limit_label != NULL && qs_axis_admits(&plot->y, plot->limit);
}

static void fit_scales(drawing *figure)
{
    const qs_plot *plot = figure->plot;
    qs_point least = {HUGE_VAL, HUGE_VAL};
    qs_point most = {-HUGE_VAL, -HUGE_VAL};
    if (has_limit(plot)) {
        least.y = most.y = plot->limit;
    }
    for (size_t i = 0; i < plot->mark_count; i++) {
        const qs_point point = plot->marks[i].point;
        if (admits(plot, point)) {
            least = (qs_point){fmin(least.x, point.x), fmin(least.y, point.y)};
            most = (qs_point){fmax(most.x, point.x), fmax(most.y, point.y)};
        }
    }
    if (plot->scatter) {
        least.x = least.y = fmin(least.x, least.y);
        most.x = most.y = fmax(most.x, most.y);
    }
    const int steps = figure->panels > 1 ? 5 : 8;
    figure->x = qs_scale_fit(&plot->x, least.x, most.x, steps);
    figure->y = qs_scale_fit(&plot->y, least.y, most.y, steps);
}

static drawing lay_out(const qs_plot *plot, qs_output *output)
{
    drawing figure = {.plot = plot, .output = output, .panels = plot->panels.count};
    figure.panels += figure.panels == 0;
    figure.columns = plot->panel_columns;
    if (figure.columns == 0) {
        figure.columns =
            figure.panels == 4 ? 2 : (size_t)fmin((double)figure.panels, usual_columns);
    }
    if (figure.columns == 1) {
        figure.width = plot->scatter ? 400 : 520;
    } else {
        figure.width = fmax(160, floor(600 / (double)figure.columns) - panel_gap);
    }
    figure.height = plot->scatter ? figure.width : fmax(190, floor(0.65 * figure.width));
    for (size_t i = 0; i < plot->panels.count; i++) {
        figure.heading =
            fmax(figure.heading, paragraph_height(figure.width, plot->panels.at[i]) + 4);
    }
    fit_scales(&figure);
    return figure;
}

/* The top left corner of a panel's frame. */
static qs_point corner_of(const drawing *figure, size_t panel)
{
    const size_t row = panel / figure->columns;
    return (qs_point){left_room + (figure->width + panel_gap) * (double)(panel % figure->columns),
                      figure->top + figure->heading +
                          (figure->heading + figure->height + panel_gap) * (double)row};
}

static qs_point place(const drawing *figure, size_t panel, qs_point value)
{
    const qs_point corner = corner_of(figure, panel);
    return (qs_point){corner.x + figure->width * qs_scale_fraction(&figure->x, value.x),
                      corner.y + figure->height * (1 - qs_scale_fraction(&figure->y, value.y))};
}

static void draw_axis_label(qs_output *output, const qs_axis *axis, qs_point at, int angle)
{
    qs_printf(output, "<text transform=\"translate(%.1f %.1f) rotate(%d)\" text-anchor=\"middle\">",
              at.x, at.y, angle);
    qs_write_xml(output, axis->label);
    qs_printf(output, "%s</text>\n", axis->log ? log_remark : "");
}

/* Only the outer panels have numbers on their axes. */
static void draw_frame(const drawing *figure, size_t panel)
{
    qs_output *output = figure->output;
    const qs_point corner = corner_of(figure, panel);
    for (size_t i = 0; i < figure->x.count; i++) {
        const double x = place(figure, panel, (qs_point){figure->x.ticks[i], figure->y.first}).x;
        qs_printf(output, "<path d=\"M%.1f %.1fv%.1f\" stroke=\"#ddd\"/>", x, corner.y,
                  figure->height);
        if (panel + figure->columns >= figure->panels) {
            qs_scale_write_label(&figure->x, i, (qs_point){x, corner.y + figure->height + 17},
                                 "middle", output);
        }
    }
    for (size_t i = 0; i < figure->y.count; i++) {
        const double y = place(figure, panel, (qs_point){figure->x.first, figure->y.ticks[i]}).y;
        qs_printf(output, "<path d=\"M%.1f %.1fh%.1f\" stroke=\"#ddd\"/>", corner.x, y,
                  figure->width);
        if (panel % figure->columns == 0) {
            qs_scale_write_label(&figure->y, i, (qs_point){corner.x - 6, y + 4}, "end", output);
        }
    }
    qs_printf(output, "<path d=\"M%.1f %.1fh%.1fv%.1fH%.1fz\" fill=\"none\" stroke=\"#000\"/>\n",
              corner.x, corner.y, figure->width, figure->height, corner.x);
    if (panel < figure->plot->panels.count) {
        const qs_point at = {corner.x + figure->width / 2, corner.y - figure->heading + 14};
        draw_paragraph(output, at, figure->width, "middle", figure->plot->panels.at[panel]);
    }
}

static void draw_rules(const drawing *figure, size_t panel)
{
    const qs_plot *plot = figure->plot;
    qs_output *output = figure->output;
    const qs_point corner = corner_of(figure, panel);
    if (plot->scatter) {
        qs_printf(output, "<path d=\"M%.1f %.1fl%.1f %.1f\" stroke=\"#777\"/>\n", corner.x,
                  corner.y + figure->height, figure->width, -figure->height);
    }
    if (!has_limit(plot)) {
        return;
    }
    const qs_point at = place(figure, panel, (qs_point){plot->limit, plot->limit});
    qs_printf(output, "<path stroke=\"#999\" stroke-width=\"2\" d=\"M%.1f %.1fh%.1f", corner.x,
              at.y, figure->width);
    if (plot->scatter) {
        qs_printf(output, "M%.1f %.1fv%.1f", at.x, corner.y, figure->height);
    }
    qs_write_text(output, "\"/>\n");
    if (panel == 0) {
        draw_text(output, corner.x + 6, at.y + 16, "start", plot->limit_label);
    }
}

/* A line with many points has markers on some only, and on other ones than its neighbours. */
static void draw_series(const drawing *figure, const qs_plot_mark *marks, size_t count)
{
    const qs_plot *plot = figure->plot;
    const size_t index = marks->series;
    const qs_series_role role =
        plot->roles != NULL ? plot->roles[index] : (qs_series_role){.colour = index};
    assert(role.panel < figure->panels);
    const size_t stride =
        plot->scatter ? 1 : 1 + count * PIXELS_FOR_A_MARKER / (size_t)figure->width;
    open_look(role, !plot->scatter, figure->output);
    for (size_t i = 0, drawn = 0; !plot->scatter && i < count; i++) {
        if (admits(plot, marks[i].point)) {
            const qs_point at = place(figure, role.panel, marks[i].point);
            qs_printf(figure->output, "%c%.1f %.1f", drawn++ ? 'L' : 'M', at.x, at.y);
        }
    }
    qs_printf(figure->output, "%s<path d=\"", plot->scatter ? "" : "\"/>\n");
    for (size_t i = 0; i < count; i++) {
        if (admits(plot, marks[i].point) && ((i + role.colour) % stride == 0 || i + 1 == count)) {
            const qs_point at = place(figure, role.panel, marks[i].point);
            qs_printf(figure->output, "M%.1f %.1f%s", at.x, at.y,
                      looks[role.colour % QS_MAX_COLOURS].marker);
        }
    }
    qs_write_text(figure->output, "\"/>\n</g>\n");
}

static int by_series_and_x(const void *left_mark, const void *right_mark)
{
    const qs_plot_mark *left = left_mark, *right = right_mark;
    if (left->series != right->series) {
        return left->series < right->series ? -1 : 1;
    }
    return (left->point.x > right->point.x) - (left->point.x < right->point.x);
}

bool qs_plot_write(const qs_plot *plot, qs_output *output, qs_error *error)
{
    assert(!plot->scatter || plot->x.log == plot->y.log);
    assert(plot->styles.count <= (plot->colours.count <= QS_MAX_COLOURS ? QS_MAX_STYLES : 0));
    if (plot->colours.count > QS_MAX_SERIES || plot->panels.count > QS_MAX_PANELS) {
        return qs_fail(error, QS_BAD_INPUT,
                       "a plot holds at most %d series and %d panels, not %zu and %zu",
                       QS_MAX_SERIES, QS_MAX_PANELS, plot->colours.count, plot->panels.count);
    }
    drawing figure = lay_out(plot, output);
    const double right = corner_of(&figure, figure.columns - 1).x + figure.width;
    const double width = right + margin;
    figure.top = titles_bottom(width, plot->title, plot->subtitle);
    /* A label that is longer than the y axis must still clear the titles. */
    const double axis = corner_of(&figure, figure.panels - 1).y + figure.height - figure.top;
    figure.top += fmax(0, text_width(plot->y.label) + text_width(log_remark) - axis) / 2;
    const double bottom = figure.top + axis;
    const double legend_width = right - margin;
    const legend_part colours = {plot->colours, plot->scatter ? MARKERS : MARKED_LINES};
    const legend_part styles = {plot->styles, DASHES};
    qs_point corner = {margin, bottom + axis_room - 6};
    const double legend_height = lay_out_legend(colours, corner, legend_width, NULL) +
                                 lay_out_legend(styles, corner, legend_width, NULL);
    open_document(output, width, bottom + axis_room + legend_height, plot);
    for (size_t panel = 0; panel < figure.panels; panel++) {
        draw_frame(&figure, panel);
        draw_rules(&figure, panel);
    }
    draw_axis_label(output, &plot->x, (qs_point){(left_room + right) / 2, bottom + 38}, 0);
    draw_axis_label(output, &plot->y, (qs_point){24, (figure.top + bottom) / 2}, -90);
    if (plot->mark_count > 0) {
        qsort(plot->marks, plot->mark_count, sizeof *plot->marks, by_series_and_x);
    }
    for (size_t first = 0, end = 1; first < plot->mark_count; end++) {
        if (end == plot->mark_count || plot->marks[end].series != plot->marks[first].series) {
            draw_series(&figure, &plot->marks[first], end - first);
            first = end;
        }
    }
    corner.y += lay_out_legend(colours, corner, legend_width, output);
    lay_out_legend(styles, corner, legend_width, output);
    qs_write_text(output, "</svg>\n");
    return qs_output_ok(output, error);
}

static const double longest_bar = 440, bar_pitch = 26, thickness = 18, bar_gap = 8,
                    value_room = 100;

bool qs_bars_write(const qs_plot *plot, const qs_bar *bars, size_t count, qs_output *output,
                   qs_error *error)
{
    double left = 0;
    double most = 1;
    for (size_t i = 0; i < count; i++) {
        left = fmax(left, text_width(bars[i].name));
        most = fmax(most, bars[i].value);
    }
    /* In a wide font the names must still not run off the edge. */
    left = 1.15 * left + margin + bar_gap;
    const double width = left + longest_bar + value_room;
    const double top = titles_bottom(width, plot->title, plot->subtitle);
    const double bottom = top + bar_pitch * (double)count;
    const legend_part legend = {plot->colours, BLOCKS};
    const qs_point corner = {margin, bottom + 40};
    open_document(output, width,
                  corner.y + lay_out_legend(legend, corner, width - 2 * margin, NULL), plot);
    lay_out_legend(legend, corner, width - 2 * margin, output);
    for (size_t i = 0; i < count; i++) {
        const double middle = top + bar_pitch * ((double)i + 0.5);
        const double length = longest_bar * bars[i].value / most;
        char value[32];
        snprintf(value, sizeof value, "%.12g", bars[i].value);
        draw_text(output, left - bar_gap, middle + 4, "end", bars[i].name);
        const double *parts = bars[i].parts;
        qs_point at = {left, middle};
        for (size_t j = 0; parts != NULL && j < plot->colours.count; j++) {
            draw_block(j, at, longest_bar * parts[j] / most, thickness, output);
            at.x += longest_bar * parts[j] / most;
        }
        if (parts == NULL) {
            /* Among stacked bars, a plain one takes the next colour, which the legend lacks. */
            draw_block(plot->colours.count, at, length, thickness, output);
        }
        draw_text(output, left + length + bar_gap, middle + 4, "start",
                  bars[i].remark != NULL ? bars[i].remark : value);
    }
    qs_printf(output, "<path d=\"M%.1f %.1fV%.1fh%.0f\" fill=\"none\" stroke=\"#000\"/>\n", left,
              top, bottom, longest_bar);
    draw_text(output, left + longest_bar / 2.0, bottom + 22, "middle", plot->x.label);
    qs_write_text(output, "</svg>\n");
    return qs_output_ok(output, error);
}
