#include "report/table.h"

#include "base/memory.h"
#include "report/escape.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { GUTTER = 2 };

void qs_table_column(qs_table *table, const char *heading, qs_column column)
{
    if (table->error.status != QS_OK) {
        return;
    }
    if (table->columns == QS_MAX_COLUMNS) {
        qs_error_set(&table->error, QS_BAD_INPUT, "a table has at most %d columns", QS_MAX_COLUMNS);
        return;
    }
    table->column[table->columns++] = column;
    qs_table_cell(table, "%s", heading);
}

void qs_table_cell(qs_table *table, const char *format, ...)
{
    if (table->error.status != QS_OK ||
        !QS_RESERVE(table->cells, table->capacity, table->count + 1, &table->error)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    char *cell = qs_format_list(&table->error, format, arguments);
    va_end(arguments);
    if (cell != NULL) {
        table->cells[table->count++] = (qs_cell){cell, false};
    }
}

void qs_table_facts(qs_table *table, const char *const *keys, json_t *facts, const char *blank)
{
    for (size_t j = table->columns; keys[j] != NULL; j++) {
        qs_table_column(table, keys[j], (qs_column){.alignment = QS_ALIGN_RIGHT});
    }
    qs_json_made(facts, &table->error);
    for (size_t j = 0; j < table->columns; j++) {
        const json_t *fact = json_object_get(facts, keys[j]);
        const char *text = json_is_string(fact) ? json_string_value(fact) : blank;
        if (json_is_integer(fact)) {
            qs_table_cell(table, "%lld", json_integer_value(fact));
        } else if (json_is_real(fact)) {
            qs_table_cell(table, "%.3f", json_real_value(fact));
        } else {
            qs_table_cell(table, "%s", text);
        }
        if (text[strspn(text, "0123456789/-?")] != '\0') {
            table->column[j].alignment = QS_ALIGN_LEFT;
        }
    }
    json_decref(facts);
}

void qs_table_bold(qs_table *table, bool bold)
{
    if (table->error.status == QS_OK) {
        assert(table->count > 0);
        table->cells[table->count - 1].bold = bold;
    }
}

static size_t cell_length(const qs_cell *cell)
{
    return qs_plain_length(cell->text) + cell->bold;
}

/* Blanks are owed until text follows them, so that no line ends in one. */
static void write_padded(qs_output *output, const qs_cell *cell, size_t width, qs_alignment side,
                         size_t *owed)
{
    const size_t padding = width - cell_length(cell);
    const size_t before = side == QS_ALIGN_RIGHT ? padding : 0;
    for (*owed += before; *owed > 0 && cell_length(cell) > 0; --*owed) {
        qs_write_char(output, ' ');
    }
    qs_write_text(output, cell->bold ? "*" : "");
    qs_write_plain(output, cell->text);
    *owed += padding - before + GUTTER;
}

/* The column after the last of those that share an upper heading with `first`. */
static size_t group_end(const qs_table *table, size_t first)
{
    size_t end = first + 1;
    while (end < table->columns && table->column[first].group != NULL &&
           table->column[end].group == table->column[first].group) {
        end++;
    }
    return end;
}

/* Writes the line of upper headings, if there are any, and widens columns to hold them. */
static void write_groups(const qs_table *table, size_t *widths, qs_output *output)
{
    size_t owed = 0;
    bool any = false;
    for (size_t first = 0; first < table->columns; first = group_end(table, first)) {
        const char *group = table->column[first].group;
        size_t width = widths[first];
        for (size_t j = first + 1; j < group_end(table, first); j++) {
            width += GUTTER + widths[j];
        }
        const qs_cell heading = {(char *)(group != NULL ? group : ""), false};
        const size_t lacking = cell_length(&heading) > width ? cell_length(&heading) - width : 0;
        widths[first] += lacking;
        write_padded(output, &heading, width + lacking, QS_ALIGN_RIGHT, &owed);
        any = any || group != NULL;
    }
    qs_write_text(output, any ? "\n" : "");
}

static void write_aligned(const qs_table *table, qs_output *output)
{
    size_t widths[QS_MAX_COLUMNS] = {0};
    for (size_t i = 0; i < table->count; i++) {
        const size_t length = cell_length(&table->cells[i]);
        if (length > widths[i % table->columns]) {
            widths[i % table->columns] = length;
        }
    }
    if (table->title != NULL) {
        qs_write_plain(output, table->title);
        qs_write_text(output, "\n\n");
    }
    write_groups(table, widths, output);
    for (size_t i = 0, owed = 0; i < table->count; i++) {
        const size_t column = i % table->columns;
        write_padded(output, &table->cells[i], widths[column], table->column[column].alignment,
                     &owed);
        if (column + 1 == table->columns) {
            qs_write_char(output, '\n');
            owed = 0;
        }
    }
}

static void write_csv(const qs_table *table, qs_output *output)
{
    for (size_t i = 0; i < table->count; i++) {
        assert(table->column[i % table->columns].group == NULL);
        qs_write_csv(output, table->cells[i].text);
        qs_write_char(output, (i + 1) % table->columns ? ',' : '\n');
    }
}

/* The article class at 10 points has the smallest page in common use: 345 by 550 points. Lengths
 * are in points, or in ems of the type in use. */
static const double page_width = 345, indent = 15, rows_on_a_page = 38;

/* Longer cells are broken into lines. */
static const double widest_column = 11;

typedef struct {
    const char *command;
    double em;
    int padding; /* On each side of a column. */
} type_size;

static const type_size sizes[] = {{NULL, 10, 6},
                                  {"small", 9.25, 4},
                                  {"footnotesize", 8.5, 3},
                                  {"scriptsize", 8, 2},
                                  {"tiny", 6.8, 1}};

/* Spare columns go before the type gets smaller than this one. */
enum { LEGIBLE_SIZE = 2 };

typedef struct {
    const qs_table *table;
    qs_output *output;
    double widths[QS_MAX_COLUMNS]; /* In ems. */
    bool hidden[QS_MAX_COLUMNS];
    const type_size *size;
} page;

/* An estimate for Computer Modern, in ems, that errs on the wide side. */
static double text_width(const char *text)
{
    double width = 0;
    for (; *text != '\0'; text++) {
        if (strchr(" .,:;-()iljft", *text) != NULL) {
            width += 0.36;
        } else if (*text == 'm' || *text == 'w' || (*text >= '<' && *text <= 'Z')) {
            width += 0.82;
        } else {
            width += 0.52;
        }
    }
    return width;
}

static double cell_width(const qs_cell *cell)
{
    return text_width(cell->text) * (cell->bold ? 1.15 : 1);
}

static double table_width(const page *sheet, const type_size *size)
{
    const qs_table *table = sheet->table;
    double total = size->command == NULL ? indent : 0;
    for (size_t first = 0; first < table->columns; first = group_end(table, first)) {
        double width = 0;
        for (size_t j = first; j < group_end(table, first); j++) {
            if (!sheet->hidden[j]) {
                width += fmin(sheet->widths[j], widest_column) * size->em + 2 * size->padding;
            }
        }
        const char *group = table->column[first].group;
        total +=
            group != NULL ? fmax(width, text_width(group) * size->em + 2 * size->padding) : width;
    }
    return total;
}

/* Whether each cell of the column equals that of the other, or for the same column, the first. */
static bool repeats(const qs_table *table, size_t column, size_t other)
{
    for (size_t row = table->columns; row < table->count; row += table->columns) {
        const qs_cell *model = &table->cells[(other == column ? table->columns : row) + other];
        if (strcmp(table->cells[row + column].text, model->text) != 0) {
            return false;
        }
    }
    return table->count > table->columns;
}

static bool hide(page *sheet, size_t column, const char *remark, const char *text)
{
    sheet->hidden[column] = true;
    qs_write_text(sheet->output, "% Left out to fit the page: ");
    qs_write_plain(sheet->output, sheet->table->cells[column].text);
    qs_write_text(sheet->output, remark);
    qs_write_plain(sheet->output, text);
    qs_write_char(sheet->output, '\n');
    return true;
}

static bool hide_a_column(page *sheet)
{
    const qs_table *table = sheet->table;
    size_t choice = 0;
    int highest = 0;
    for (size_t j = table->columns; j-- > 0;) {
        const qs_column *column = &table->column[j];
        if (sheet->hidden[j]) {
            continue;
        }
        for (size_t other = j + 1; column->may_be_idle && other-- > 0;) {
            if (repeats(table, j, other)) {
                return other == j
                           ? hide(sheet, j, ", always ", table->cells[table->columns + j].text)
                           : hide(sheet, j, ", equal to ", table->cells[other].text);
            }
        }
        if (column->spare > 0 && column->spare >= highest) {
            highest = column->spare;
            choice = j;
        }
    }
    return highest > 0 && hide(sheet, choice, "", "");
}

static void fit(page *sheet)
{
    const qs_table *table = sheet->table;
    for (size_t i = 0; i < table->count; i++) {
        double *width = &sheet->widths[i % table->columns];
        *width = fmax(*width, cell_width(&table->cells[i]));
    }
    while (table_width(sheet, &sizes[LEGIBLE_SIZE]) > page_width && hide_a_column(sheet)) {
        /* The condition does the work. */
    }
    sheet->size = sizes;
    while (table_width(sheet, sheet->size) > page_width &&
           sheet->size + 1 < sizes + QS_LENGTH(sizes)) {
        sheet->size++;
    }
}

/* Returns about how many lines the row takes. */
static double write_row(const page *sheet, size_t row)
{
    double lines = 1;
    const char *separator = "";
    for (size_t j = 0; j < sheet->table->columns; j++) {
        const qs_cell *cell = &sheet->table->cells[row * sheet->table->columns + j];
        if (!sheet->hidden[j]) {
            qs_printf(sheet->output, "%s%s", separator, cell->bold ? "\\textbf{" : "");
            qs_write_latex(sheet->output, cell->text);
            qs_write_text(sheet->output, cell->bold ? "}" : "");
            separator = " & ";
            lines = fmax(lines, ceil(cell_width(cell) / widest_column));
        }
    }
    qs_write_text(sheet->output, " \\\\\n");
    return lines;
}

static void write_latex_groups(const qs_table *table, qs_output *output)
{
    for (size_t first = 0; first < table->columns; first = group_end(table, first)) {
        if (table->column[first].group != NULL) {
            qs_printf(output, "\\multicolumn{%zu}{c}{", group_end(table, first) - first);
            qs_write_latex(output, table->column[first].group);
            qs_write_char(output, '}');
        }
        qs_write_text(output, group_end(table, first) < table->columns ? " & " : " \\\\\n");
    }
}

static void open_tabular(const page *sheet)
{
    const qs_table *table = sheet->table;
    bool grouped = false;
    qs_write_text(sheet->output, "\\begin{tabular}{");
    for (size_t j = 0; j < table->columns; j++) {
        grouped = grouped || table->column[j].group != NULL;
        if (sheet->hidden[j]) {
            continue;
        }
        if (sheet->widths[j] > widest_column) {
            qs_printf(sheet->output, "p{%.0fem}", widest_column);
        } else {
            qs_write_char(sheet->output, table->column[j].alignment == QS_ALIGN_RIGHT ? 'r' : 'l');
        }
    }
    qs_write_text(sheet->output, "}\n\\hline\n");
    if (grouped) {
        write_latex_groups(table, sheet->output);
    }
    write_row(sheet, 0);
    qs_write_text(sheet->output, "\\hline\n");
}

/* Writes one page's rows from `row` on, and returns the next row. */
static size_t write_part(const page *sheet, size_t row)
{
    const qs_table *table = sheet->table;
    qs_output *output = sheet->output;
    if (table->title != NULL) {
        qs_write_text(output, "\\begin{table}[!htbp]\n\\centering\n\\caption{");
        qs_write_latex(output, table->title);
        qs_printf(output, "%s}\n\\smallskip\n", row > 1 ? " (continued)" : "");
    } else if (row > 1) {
        qs_write_text(output, "\\par\\bigskip\n");
    }
    if (sheet->size->command != NULL) {
        qs_printf(output, "\\noindent{\\%s\\setlength{\\tabcolsep}{%dpt}%%\n", sheet->size->command,
                  sheet->size->padding);
    }
    open_tabular(sheet);
    double lines = 0;
    while (row * table->columns < table->count && lines < rows_on_a_page) {
        lines += write_row(sheet, row++);
    }
    qs_printf(output, "\\hline\n\\end{tabular}%s\n%s", sheet->size->command != NULL ? "}" : "",
              table->title != NULL ? "\\end{table}\n" : "");
    return row;
}

static void write_latex(const qs_table *table, qs_output *output)
{
    page sheet = {.table = table, .output = output};
    fit(&sheet);
    size_t row = 1;
    do {
        row = write_part(&sheet, row);
    } while (row * table->columns < table->count);
}

bool qs_table_finish(qs_table *table, qs_table_format format, qs_output *output, qs_error *error)
{
    static void (*const writers[])(const qs_table *,
                                   qs_output *) = {[QS_TABLE_ALIGNED] = write_aligned,
                                                   [QS_TABLE_CSV] = write_csv,
                                                   [QS_TABLE_LATEX] = write_latex};
    bool ok = qs_pass_on(&table->error, error);
    if (ok && (table->columns == 0 || table->count % table->columns != 0)) {
        ok = qs_fail(error, QS_BAD_INPUT, "a table's cells do not fill its rows");
    }
    if (ok) {
        writers[format](table, output);
    }
    qs_table_release(table);
    return ok && qs_output_ok(output, error);
}

void qs_table_release(qs_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        free(table->cells[i].text);
    }
    free(table->cells);
    *table = (qs_table){0};
}
