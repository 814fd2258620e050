#include "report/escape.h"
#include "report/table.h"
#include "tests/support/test.h"

static void expect_written(qs_output *output, const char *wanted)
{
    size_t size = 0;
    assert_string_equal(qs_output_bytes(output, &size), wanted);
    qs_output_discard(output);
}

static void expect_escaped(void (*escape)(qs_output *, const char *), const char *text,
                           const char *wanted)
{
    qs_error error;
    qs_output *output = qs_output_memory(&error);
    assert_ok(output);
    escape(output, text);
    expect_written(output, wanted);
}

static void unprintable_bytes_are_replaced(void **state)
{
    (void)state;
    expect_escaped(qs_write_plain, "é♛😀", "é♛😀");
    expect_escaped(qs_write_plain, "a\x1b[2J\n\x7f", "a?[2J??");
    expect_escaped(qs_write_plain, "\xc2\x9b|\xc0\x80|\xed\xa0\x80|\xef\xbf\xbf|\xff|\xe2\x99",
                   "??|??|???|???|?|??");
    expect_escaped(qs_write_plain, "\xf4\x90\x80\x80", "????");
    assert_int_equal(qs_plain_length("é♛\xff."), 4);
}

static void markup_stays_text(void **state)
{
    (void)state;
    expect_escaped(qs_write_xml, "<a b=\"'\">&", "&lt;a b=&quot;&#39;&quot;&gt;&amp;");
    expect_escaped(qs_write_latex, "\\input{a_b} 5% $&#",
                   "\\textbackslash{}input\\{a\\_b\\} 5\\% \\$\\&\\#");
    expect_escaped(qs_write_latex, "[x] --y ^^",
                   "{[}x] -{}-y \\textasciicircum{}\\textasciicircum{}");
}

static void formulas_stay_text_in_a_spreadsheet(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"plain", "plain"},   {"", ""},
                                           {"-1.5", "-1.5"},     {"=1+1", "'=1+1"},
                                           {"+A1", "'+A1"},      {"-1+A1", "'-1+A1"},
                                           {"@SUM", "'@SUM"},    {" =1", "' =1"},
                                           {"\t=1", "?=1"},      {"a,b", "\"a,b\""},
                                           {"a;=1", "\"a;=1\""}, {"=\"x\"", "\"'=\"\"x\"\"\""}};
    for (size_t i = 0; i < QS_LENGTH(cases); i++) {
        expect_escaped(qs_write_csv, cases[i][0], cases[i][1]);
    }
}

static qs_table small_table(void)
{
    qs_table table = {0};
    qs_table_column(&table, "n", (qs_column){.alignment = QS_ALIGN_RIGHT});
    qs_table_column(&table, "name", (qs_column){.alignment = QS_ALIGN_LEFT});
    qs_table_column(&table, "x", (qs_column){.alignment = QS_ALIGN_LEFT});
    static const char *const cells[] = {"8", "é_,", "yy", "100", "b", ""};
    for (size_t i = 0; i < QS_LENGTH(cells); i++) {
        qs_table_cell(&table, "%s", cells[i]);
    }
    return table;
}

static void expect_table(qs_table_format format, const char *wanted)
{
    qs_error error;
    qs_table table = small_table();
    qs_output *output = qs_output_memory(&error);
    assert_ok(output && qs_table_finish(&table, format, output, &error));
    table = small_table();
    qs_table_cell(&table, "one too many");
    assert_fails(qs_table_finish(&table, format, output, &error), QS_BAD_INPUT, "do not fill");
    expect_written(output, wanted);
}

static void tables_are_written_in_each_format(void **state)
{
    (void)state;
    expect_table(QS_TABLE_ALIGNED, "  n  name  x\n  8  é_,   yy\n100  b\n");
    expect_table(QS_TABLE_CSV, "n,name,x\n8,\"é_,\",yy\n100,b,\n");
    expect_table(QS_TABLE_LATEX, "\\begin{tabular}{rll}\n\\hline\nn & name & x \\\\\n\\hline\n"
                                 "8 & é\\_, & yy \\\\\n100 & b &  \\\\\n\\hline\n\\end{tabular}\n");
}

static void too_many_columns_are_refused(void **state)
{
    (void)state;
    qs_error error;
    qs_table table = {0};
    for (size_t i = 0; i <= QS_MAX_COLUMNS; i++) {
        qs_table_column(&table, "x", (qs_column){.alignment = QS_ALIGN_LEFT});
    }
    assert_fails(qs_table_finish(&table, QS_TABLE_CSV, NULL, &error), QS_BAD_INPUT, "at most");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(unprintable_bytes_are_replaced),
                                       cmocka_unit_test(markup_stays_text),
                                       cmocka_unit_test(formulas_stay_text_in_a_spreadsheet),
                                       cmocka_unit_test(tables_are_written_in_each_format),
                                       cmocka_unit_test(too_many_columns_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
