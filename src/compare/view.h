/* The results of a comparison, made ready for a reader of tables and figures. */
#pragma once

#include "compare/compare.h"
#include "report/plot.h"

/* Solvers and generators go by their labels, made longer only where two share one. No encoding is
 * stated twice, and a checksum stays only where nothing else tells two rows apart. */
typedef struct {
    qs_rows rows;
    qs_keys varying; /* The traits in which the rows differ. */
    qs_partition solvers;
} qs_view;

/* Fills in a zeroed view of at least one result. With `runs_only` it leaves out the formulas that
 * were only counted, and fails if none remains. Release its rows whatever the result. */
bool qs_view_make(qs_view *view, const qs_rows *results, bool runs_only, qs_error *error);

/* The row's values for those traits, in words. */
qs_phrase qs_traits_phrase(const qs_row *row, qs_keys traits);

/* What all rows share in question and formula, and if asked, each solver in full. */
qs_phrase qs_view_footnote(const qs_view *view, bool solvers);

/* What to draw (arrangement.c). Rows that agree in the traits make one series, which gets a colour,
 * a line style and a panel as the figure asks. */
typedef struct {
    const qs_figure *figure;
    qs_output *output;
    qs_plot plot; /* Without names and roles. Each mark has its row in place of its series. */
    qs_rows *rows;
    qs_keys traits;
    bool ranked; /* Each x is replaced by the rank of its y in the series. */
} qs_drawing;

bool qs_drawing_write(const qs_drawing *drawing, qs_error *error);

enum { QS_MOST_GROUPS = 48 };

/* The names of the groups among some rows. */
typedef struct {
    const char *at[QS_MOST_GROUPS];
    size_t count;
} qs_group_names;

/* Overwrites `names`, in the order of first appearance. Fails if no row has groups. */
bool qs_groups_find(const qs_rows *rows, qs_group_names *names, qs_error *error);

/* The variables, clauses or literals that the row has in that group. */
double qs_group_size(const qs_row *row, const char *name, qs_key size);
