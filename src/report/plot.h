/* Line plots, scatter plots and bar charts as SVG. Each colour has a marker of its own, so that a
 * plot can be read in greyscale. Everything is borrowed, and all text is escaped. */
#pragma once

#include "base/output.h"

enum {
    QS_MAX_SERIES = 56,  /* In one panel. No two of them look alike. */
    QS_MAX_COLOURS = 12, /* If there are styles. Otherwise further colours take dashes. */
    QS_MAX_STYLES = 6,
    QS_MAX_PANELS = 36
};

typedef struct {
    double x;
    double y;
} qs_point;

/* A point of a line. A log axis leaves out values of 0 or less. */
typedef struct {
    qs_point point;
    size_t series;
} qs_plot_mark;

/* Indices into a plot's three lists of names; 0 where a list is empty. */
typedef struct {
    size_t colour;
    size_t style;
    size_t panel;
} qs_series_role;

typedef struct {
    const char *const *at;
    size_t count;
} qs_names;

typedef struct {
    const char *label; /* With the unit. The plot itself adds that a scale is logarithmic. */
    bool log;
    bool whole; /* Ticks stand at whole numbers only. */
} qs_axis;

typedef struct {
    const char *title;
    const char *subtitle; /* May be NULL. */
    qs_axis x;
    qs_axis y;
    qs_plot_mark *marks; /* In any order. Those of a series are joined in the order of x. */
    size_t mark_count;
    qs_names colours;
    const char *limit_label; /* Names a rule across the plot at y = limit; NULL for none. */
    double limit;

    /* The rest may be left zeroed, for one panel with a series for each colour. */
    const qs_series_role *roles; /* One for each series. */
    qs_names styles;             /* Patterns of dashes. */
    qs_names panels;             /* All share their axes and the legend. */
    size_t panel_columns;        /* 0 to let the plot choose. */
    /* Points alone, on equal axes, with the diagonal and the limit's rule for both. */
    bool scatter;
} qs_plot;

/* Writes a whole SVG document, and leaves the marks in another order. */
bool qs_plot_write(const qs_plot *plot, qs_output *output, qs_error *error);

typedef struct {
    const char *name;
    double value;        /* Not negative. */
    const char *remark;  /* Shown in place of the value; may be NULL. */
    const double *parts; /* One for each of the plot's colours, to stack; may be NULL. */
} qs_bar;

/* Writes a whole SVG document of horizontal bars from 0, each with its name and its value. The plot
 * gives the titles, the label of x, and as its colours the names of the parts. */
bool qs_bars_write(const qs_plot *plot, const qs_bar *bars, size_t count, qs_output *output,
                   qs_error *error);
