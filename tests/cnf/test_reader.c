#include "base/output.h"
#include "cnf/clauses.h"
#include "cnf/reader.h"
#include "tests/support/test.h"

/* A sink and a listener that write down what they receive, as in "c hello|1 -2|>=2 1 2 3|". */
static bool note(qs_output *log, const char *kind, const int *literals, size_t count)
{
    qs_write_text(log, kind);
    for (size_t i = 0; i < count; i++) {
        qs_printf(log, i == 0 && kind[0] == '\0' ? "%d" : " %d", literals[i]);
    }
    qs_write_char(log, '|');
    return true;
}

static bool note_clause(void *log, const int *literals, size_t count, qs_error *error)
{
    return note(log, "", literals, count) && qs_output_ok(log, error);
}

static bool note_bound(void *log, const int *literals, size_t count, size_t bound, qs_error *error)
{
    qs_printf(log, ">=%zu ", bound);
    return note_clause(log, literals, count, error);
}

static bool note_objective(void *log, const int *literals, size_t count, qs_error *error)
{
    return note(log, "max", literals, count) && qs_output_ok(log, error);
}

static bool note_comment(void *log, const char *text, qs_error *error)
{
    qs_printf(log, "c %s|", text);
    return strcmp(text, "refuse") != 0 || qs_fail(error, QS_BAD_INPUT, "the listener says no");
}

/* What was received, and then the number of variables, is compared with `expected` on success. */
static bool read_bytes(const char *bytes, size_t size, const char *expected, qs_error *error)
{
    qs_output *log = qs_output_memory(error);
    qs_input *input = qs_input_memory(bytes, size, "f", error);
    assert_true(log != NULL && input != NULL);
    qs_sink sink = {.backend = {note_clause, note_bound, note_objective}, .context = log};
    const qs_formula_listener listener = {
        .comment = note_comment, .skip_cubes = true, .context = log};
    const bool ok = qs_formula_read(input, &sink, &listener, error);
    qs_write_integer(log, sink.size.variables);
    if (ok) {
        assert_string_equal(qs_output_bytes(log, &size), expected);
    }
    qs_output_discard(log);
    qs_input_close(input);
    return ok;
}

static void reads(const char *text, const char *expected)
{
    qs_error error;
    assert_ok(read_bytes(text, strlen(text), expected, &error));
}

static void refuses(const char *text, const char *words)
{
    qs_error error;
    assert_fails(read_bytes(text, strlen(text), "a failure", &error), QS_BAD_INPUT, words);
}

static bool read_dimacs(const char *text, qs_clauses *clauses, qs_error *error)
{
    qs_input *input = qs_input_memory(text, strlen(text), "f", error);
    assert_non_null(input);
    qs_sink sink = qs_clauses_sink(clauses);
    const bool ok =
        qs_formula_read(input, &sink, &(qs_formula_listener){.plain_only = true}, error);
    qs_input_close(input);
    return ok;
}

static void dimacs_in_any_layout(void **state)
{
    (void)state;
    reads("c  two words \nc\np cnf 4 2\n1 -2 0\n3 0\n", "c two words|c |1 -2|3|4");
    reads("\n p\tcnf  3 3 \n1\nc within\n-2 0 3 0 0", "c within|1 -2|3||3");
    reads("p cnf 0 0\n", "0");
    reads("p cnf 2 1 c remark\n1 1 -1 +2 0 c more\n", "c remark|1 1 -1 2|c more|2");
    reads("p cnf 1 1\n1 0\n%\n0\n", "1|1");
}

static void text_however_it_was_saved(void **state)
{
    (void)state;
    reads("\xef\xbb\xbf"
          "c x\r\np cnf 1 1\r\n-1 0\r\n",
          "c x|-1|1");
    reads("c x\rp cnf 1 1\r-1 0\r", "c x|-1|1");
    static const char wide[] = "\xff\xfep\0 \0c\0n\0f\0 \0002\0 \0001\0\n\0002\0 \0000\0";
    qs_error error;
    assert_ok(read_bytes(wide, sizeof wide - 1, "2|2", &error));
}

static void malformed_dimacs_names_its_line(void **state)
{
    (void)state;
    refuses("", "f:1: expected a header such as 'p cnf 3 2', found the end of the file");
    refuses("1 2 3 0\n", "f:1: the clauses need a header");
    refuses("1 2 0\n", "the clauses need a header");
    refuses("p sat 1 1\n", "found 'sat'");
    refuses("p cnf 1\n1 0\n", "f:1: expected the number of clauses, found nothing");
    refuses("p cnf -1 1\n", "expected the number of variables, found '-1'");
    refuses("p cnf 1 1 1\n", "expected the end of the header");
    refuses("p cnf 2 2\n1 0\n3 0\n", "f:3: variable 3 is past the header's count of 2");
    refuses("p cnf 2 2\n1 0\n", "the file ends after 1 of the header's 2 clauses");
    refuses("p cnf 2 1\n1 0\n2 0\n", "f:3: there are more clauses");
    refuses("p cnf 2 1\n1 2", "f:2: expected a literal or the closing 0, found the end");
    refuses("p cnf 2 1\n1-2 0\n", "found '1-2'");
    refuses("p cnf 2 1\n1 -0\n", "found '-0'");
    refuses("p cnf 2 1\n\x1b[2J 0\n", "found '?[2J'");
    refuses("p cnf 2 1\nk 1 2 0\n", "found 'k'");
    refuses("p cnf 2 1\n1 0\nc refuse\n", "f:3: the listener says no");
}

static void huge_numbers_are_refused(void **state)
{
    (void)state;
    refuses("p cnf 2000000000 1\n1 0\n", "at most 200000000 variables");
    refuses("p inccnf\n4294967297 0\n", "at most 200000000 variables");
    refuses("p cnf 1 1\n18446744073709551617 0\n", "too large");
    refuses("p cnf 1 1\n-9223372036854775808 0\n", "too large");
    refuses("p cnf 1 9223372036854775807\n1 0\n", "ends after 1");
    reads("p cnf 200000000 1\n-200000000 0\n", "-200000000|200000000");
}

static void cubes_and_cardinalities(void **state)
{
    (void)state;
    reads("p inccnf\n1 -3 0\na -1 4 0\na 0\n", "1 -3|4");
    reads("p knf 3 5\nk 2 1 -2 3 0\n1 0\nk 1 2 3 0\nk 0 1 0\nk 2 1 0\n", ">=2 1 -2 3|1|2 3||3");
    refuses("p knf 3 1\nk x 1 0\n", "expected a bound");
}

static void weighted_clauses(void **state)
{
    (void)state;
    reads("p wcnf 3 3 3\n3 1 2 0\n1 -3 0\n1 2 0\n", "1 2|max -3 2|3");
    reads("c x\n1 4 0\nh -1 2 0\n1 -2 0\n", "c x|-1 2|max 4 -2|4");
    reads("h 1 0\n", "1|max|1");
    refuses("p wcnf 2 1 9\n2 1 0\n", "f:2: a soft clause must have weight 1 and one literal");
    refuses("h 1 0\n1 1 2 0\n", "f:2: a soft clause");
}

static void pseudo_boolean_constraints(void **state)
{
    (void)state;
    reads("* #variable= 4 #constraint= 2\n* note\nmin: -1 x1 +1 x2 ;\n"
          "+1 x1 -1 x2 >= 0 ;\n+1 x1 +1 ~x2 1 x3 >= 2;\n",
          "c note|1 -2|>=2 1 -2 3|max 1 -2|4");
    reads("+1 x1 +1 x2 +1 x3 = 1 ;", "1 2 3|>=2 -1 -2 -3|3");
    reads("+1 x1 -1 ~x2 <= 0 ;", "-1 -2|2");
    reads("+0 x1 >= 1 ; +1 x1 >= -9223372036854775807 ; -1 x1 >= 9223372036854775807 ;", "||1");
    refuses("+2 x1 >= 1 ;", "a coefficient must be 1, 0 or -1");
    refuses("+1 x0 >= 1 ;", "variables count from x1");
    refuses("+1 x1 x2 >= 1 ;", "found 'x2'");
    refuses("+1 x1 >= 1", "expected ';'");
    refuses("* #variable= 1 #constraint= 2\n+1 x1 >= 1 ;\n", "ends after 1");
}

static void a_proof_needs_plain_dimacs(void **state)
{
    (void)state;
    qs_error error;
    qs_clauses clauses = {0};
    assert_fails(read_dimacs("p inccnf\n1 0\n", &clauses, &error), QS_BAD_INPUT, "plain DIMACS");
    assert_fails(read_dimacs("h 1 0\n", &clauses, &error), QS_BAD_INPUT, "expected a header");
    assert_int_equal(clauses.count, 0);
}

static void a_clause_of_100000_literals(void **state)
{
    (void)state;
    enum { COUNT = 100000 };
    qs_error error;
    qs_output *text = qs_output_memory(&error);
    assert_ok(text != NULL);
    qs_printf(text, "p cnf %d 1\n", COUNT);
    for (int i = COUNT; i >= 0; i--) {
        qs_printf(text, "%d ", -i);
    }
    size_t size = 0;
    qs_clauses clauses = {0};
    assert_ok(read_dimacs(qs_output_bytes(text, &size), &clauses, &error));
    assert_int_equal(clauses.length, COUNT + 1);
    for (int i = 0; i <= COUNT; i++) {
        assert_int_equal(clauses.literals[i], i - COUNT);
    }
    qs_clauses_release(&clauses);
    qs_output_discard(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dimacs_in_any_layout),
        cmocka_unit_test(text_however_it_was_saved),
        cmocka_unit_test(malformed_dimacs_names_its_line),
        cmocka_unit_test(huge_numbers_are_refused),
        cmocka_unit_test(cubes_and_cardinalities),
        cmocka_unit_test(weighted_clauses),
        cmocka_unit_test(pseudo_boolean_constraints),
        cmocka_unit_test(a_proof_needs_plain_dimacs),
        cmocka_unit_test(a_clause_of_100000_literals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
