/* The steps that all formats share come first, then DIMACS and its relatives, then OPB. */
#include "cnf/reader.h"

#include "base/memory.h"
#include "cnf/scan.h"

#include <assert.h>
#include <inttypes.h>

typedef struct {
    int *items;
    size_t count;
    size_t capacity;
} literal_list;

typedef struct {
    qs_input *input;
    qs_sink *sink;
    qs_formula_listener listener;
    qs_error *error;

    bool counted;     /* A header has fixed the sink's variables and `declared`. */
    int64_t declared; /* Constraints, soft clauses included. */
    int64_t seen;

    literal_list literals; /* Of the constraint being read. */
    literal_list rewards;  /* Of the objective. */
    char *comment;
    size_t comment_capacity;
} reader;

#define REJECT(r, ...) qs_input_fail((r)->input, (r)->error, QS_BAD_INPUT, __VA_ARGS__)

/* Yields true if the listener tolerates a wrong header, whose counts then no longer apply. */
#define MISCOUNT(r, ...)                                                                           \
    ((r)->listener.miscount == NULL                                                                \
         ? REJECT(r, __VA_ARGS__)                                                                  \
         : (qs_input_error((r)->input, (r)->listener.miscount, QS_BAD_INPUT, __VA_ARGS__),         \
            (r)->counted = false, true))

/* Fails, after putting the file and line before the message that is in the error record. */
static bool locate(reader *r)
{
    qs_input_locate(r->input, r->error);
    return false;
}

static bool sink_ok(reader *r)
{
    return qs_sink_ok(r->sink, r->error) || locate(r);
}

static bool hand_over_comment(reader *r)
{
    size_t length = 0;
    qs_scan_blanks(r->input);
    for (;;) {
        if (!QS_RESERVE(r->comment, r->comment_capacity, length + 1, r->error)) {
            return false;
        }
        if (qs_ends_line(qs_input_peek(r->input))) {
            break;
        }
        if (length == QS_MAX_COMMENT_BYTES) {
            return REJECT(r, "a comment may have at most %d bytes", QS_MAX_COMMENT_BYTES);
        }
        r->comment[length++] = (char)qs_input_get(r->input);
    }
    while (length > 0 && qs_is_blank(r->comment[length - 1])) {
        length--;
    }
    r->comment[length] = '\0';
    return r->listener.comment(r->listener.context, r->comment, r->error) || locate(r);
}

/* Skips white space and the comments that begin with `mark`, which go to the listener. `next`
 * receives the byte after them. */
static bool read_comments(reader *r, int mark, int *next)
{
    for (*next = qs_scan_space(r->input); *next == mark; *next = qs_scan_space(r->input)) {
        qs_input_get(r->input);
        if (r->listener.comment == NULL) {
            qs_scan_line(r->input);
        } else if (!hand_over_comment(r)) {
            return false;
        }
    }
    return true;
}

/* Reads a number that is not negative, from the current line. */
static bool read_count(reader *r, const char *what, int64_t *count)
{
    if (qs_scan_blanks(r->input) == '-') {
        return qs_scan_fail(r->input, what, r->error);
    }
    return qs_scan_integer(r->input, what, count, r->error);
}

/* Takes `text`, or fails with "expected WHAT". */
static bool expect(reader *r, const char *text, const char *what)
{
    return qs_scan_text(r->input, text) || qs_scan_fail(r->input, what, r->error);
}

static bool grow_variables(reader *r, int64_t variables)
{
    if (variables > QS_MAX_VARIABLES) {
        return REJECT(r, "a formula may have at most %d variables, not %" PRId64, QS_MAX_VARIABLES,
                      variables);
    }
    qs_sink_reach(r->sink, (int)variables);
    return sink_ok(r);
}

/* Takes a header's counts. */
static bool declare(reader *r, int64_t variables, int64_t constraints)
{
    r->counted = true;
    r->declared = constraints;
    return grow_variables(r, variables);
}

/* Appends a literal that is not 0. Without a header, the sink grows to its variable. */
static bool add_literal(reader *r, literal_list *list, int64_t literal)
{
    assert(literal != 0);
    const int64_t variable = literal < 0 ? -literal : literal;
    if (variable > r->sink->size.variables) {
        const bool allowed =
            !r->counted || MISCOUNT(r, "variable %" PRId64 " is past the header's count of %d",
                                    variable, r->sink->size.variables);
        if (!allowed || !grow_variables(r, variable)) {
            return false;
        }
    }
    if (list->count == QS_MAX_CONSTRAINT_LITERALS) {
        return REJECT(r, "a constraint may have at most %d literals", QS_MAX_CONSTRAINT_LITERALS);
    }
    if (!QS_RESERVE(list->items, list->capacity, list->count + 1, r->error)) {
        return false;
    }
    list->items[list->count++] = (int)literal;
    return true;
}

/* Counts one more constraint against the header. */
static bool tally(reader *r)
{
    return !r->counted || r->seen++ < r->declared ||
           MISCOUNT(r, "there are more clauses than the header's count of %" PRId64, r->declared);
}

/* Sends "at least `bound` of r->literals" to the sink, as a clause where it is one. */
static bool send_constraint(reader *r, int64_t bound)
{
    const literal_list *list = &r->literals;
    if (bound > (int64_t)list->count) {
        qs_sink_clause(r->sink, list->items, 0);
    } else if (bound == 1) {
        qs_sink_clause(r->sink, list->items, list->count);
    } else if (bound > 1) {
        qs_sink_at_least(r->sink, list->items, list->count, (size_t)bound);
    }
    return sink_ok(r);
}

/* At the end of the input: checks the count, and sends the objective if the file has one. */
static bool finish(reader *r, bool objective)
{
    if (!qs_input_ok(r->input, r->error)) {
        return false;
    }
    if (r->counted && r->seen < r->declared &&
        !MISCOUNT(r, "the file ends after %" PRId64 " of the header's %" PRId64 " clauses", r->seen,
                  r->declared)) {
        return false;
    }
    if (objective) {
        qs_sink_maximise(r->sink, r->rewards.items, r->rewards.count);
    }
    return sink_ok(r);
}

/* DIMACS, and the formats that put a prefix on its clauses: iCNF, KNF and the two WCNFs. */
typedef enum { PLAIN, INCREMENTAL, CARDINALITY, WEIGHTED, WEIGHTED_2022 } dialect;

typedef struct {
    dialect dialect;
    int64_t top;    /* In the old WCNF, the least weight of a hard clause. */
    bool seen_hard; /* Until then, a file without a header may be DIMACS that lacks one. */
} layout;

static const char *const wanted_header = "a header such as 'p cnf 3 2'";

static bool read_counts(reader *r, layout *file)
{
    int64_t variables = 0;
    int64_t clauses = 0;
    if (!read_count(r, "the number of variables", &variables) ||
        !read_count(r, "the number of clauses", &clauses)) {
        return false;
    }
    if (file->dialect == WEIGHTED && !qs_ends_line(qs_scan_blanks(r->input)) &&
        !read_count(r, "the weight of hard clauses", &file->top)) {
        return false;
    }
    return declare(r, variables, clauses);
}

static bool read_header(reader *r, layout *file)
{
    static const char *const names[] = {"cnf", "inccnf", "knf", "wcnf"};
    qs_input *input = r->input;
    if (!qs_scan_word(input, "p")) {
        const int next = qs_input_peek(input);
        file->dialect = WEIGHTED_2022;
        return (!r->listener.plain_only && (next == 'h' || qs_is_digit(next))) ||
               qs_scan_fail(input, wanted_header, r->error);
    }
    qs_scan_blanks(input);
    for (file->dialect = PLAIN; !qs_scan_word(input, names[file->dialect]); file->dialect++) {
        if (r->listener.plain_only) {
            return qs_scan_fail(input, "'cnf' (a proof needs plain DIMACS)", r->error);
        }
        if (file->dialect == WEIGHTED) {
            return qs_scan_fail(input, "'cnf', 'inccnf', 'knf' or 'wcnf'", r->error);
        }
    }
    if (file->dialect != INCREMENTAL && !read_counts(r, file)) {
        return false;
    }
    const int next = qs_scan_blanks(input);
    return qs_ends_line(next) || next == 'c' ||
           qs_scan_fail(input, "the end of the header", r->error);
}

/* A clause may span lines, with comments between them. */
static bool read_literals(reader *r)
{
    r->literals.count = 0;
    for (;;) {
        int next = 0;
        int64_t literal = 0;
        if (!read_comments(r, 'c', &next) ||
            !qs_scan_integer(r->input, "a literal or the closing 0", &literal, r->error)) {
            return false;
        }
        if (literal == 0) {
            return true;
        }
        if (!add_literal(r, &r->literals, literal)) {
            return false;
        }
    }
}

static bool fail_without_header(reader *r)
{
    return REJECT(r, "the clauses need %s before them", wanted_header);
}

static bool read_weighted(reader *r, layout *file)
{
    const bool modern = file->dialect == WEIGHTED_2022;
    const bool marked_hard = modern && qs_scan_word(r->input, "h");
    int64_t weight = 0;
    if ((!marked_hard && !read_count(r, "a weight", &weight)) || !read_literals(r)) {
        return false;
    }
    if (marked_hard || (!modern && weight >= file->top)) {
        file->seen_hard = true;
        return send_constraint(r, 1);
    }
    if (weight == 1 && r->literals.count == 1) {
        return add_literal(r, &r->rewards, r->literals.items[0]);
    }
    if (modern && !file->seen_hard) {
        return fail_without_header(r);
    }
    return REJECT(r, "a soft clause must have weight 1 and one literal");
}

static bool read_constraint(reader *r, layout *file)
{
    qs_input *input = r->input;
    if (file->dialect == INCREMENTAL && qs_scan_word(input, "a")) {
        return read_literals(r) && (r->listener.skip_cubes || REJECT(r, "a cube is not a clause"));
    }
    if (file->dialect == WEIGHTED || file->dialect == WEIGHTED_2022) {
        return tally(r) && read_weighted(r, file);
    }
    int64_t bound = 1;
    if (file->dialect == CARDINALITY && qs_scan_word(input, "k")) {
        qs_scan_blanks(input);
        if (!qs_scan_integer(input, "a bound", &bound, r->error)) {
            return false;
        }
    }
    return read_literals(r) && tally(r) && send_constraint(r, bound);
}

/* SATLIB's files end with a line "%" and a stray 0. Where the header may miscount, nothing else
 * would show that a "%" was meant as a comment, and that clauses after it are being lost. */
static bool read_ending(reader *r)
{
    int next = 0;
    qs_scan_line(r->input);
    qs_scan_space(r->input);
    qs_scan_word(r->input, "0");
    return read_comments(r, 'c', &next) &&
           (next == QS_END ||
            REJECT(r, "a line '%%' has ended the formula; a comment begins with 'c'"));
}

/* From the first byte that is no comment. */
static bool parse_dimacs(reader *r)
{
    layout file = {.top = INT64_MAX};
    if (!read_header(r, &file)) {
        return false;
    }
    const bool has_counts = file.dialect != INCREMENTAL && file.dialect != WEIGHTED_2022;
    int next = 0;
    bool ok = read_comments(r, 'c', &next);
    while (ok && next != QS_END && !(next == '%' && has_counts)) {
        ok = read_constraint(r, &file) && read_comments(r, 'c', &next);
    }
    if (!ok || (next == '%' && r->listener.miscount != NULL && !read_ending(r))) {
        return false;
    }
    if (file.dialect == WEIGHTED_2022 && !file.seen_hard) {
        return fail_without_header(r);
    }
    const bool weighted = file.dialect == WEIGHTED || file.dialect == WEIGHTED_2022;
    r->sink->cost.step = weighted;
    return finish(r, weighted);
}

/* OPB has coefficients 0, 1 and -1 here, which makes every constraint a cardinality constraint. */
static bool read_opb_header(reader *r)
{
    qs_input *input = r->input;
    if (!qs_scan_text(input, "* #variable=")) {
        return true;
    }
    int64_t variables = 0;
    int64_t constraints = 0;
    if (!read_count(r, "the number of variables", &variables)) {
        return false;
    }
    qs_scan_blanks(input);
    if (!expect(r, "#constraint=", "'#constraint='") ||
        !read_count(r, "the number of constraints", &constraints)) {
        return false;
    }
    qs_scan_line(input);
    return declare(r, variables, constraints);
}

/* Reads a sum as the number of true literals in `list`, less `deficit`: -l is (not l) - 1. */
static bool read_sum(reader *r, literal_list *list, int64_t *deficit)
{
    qs_input *input = r->input;
    list->count = 0;
    *deficit = 0;
    for (int next = qs_scan_space(input); next == '+' || next == '-' || qs_is_digit(next);
         next = qs_scan_space(input)) {
        int64_t coefficient = 0;
        int64_t variable = 0;
        if (!qs_scan_integer(input, "a coefficient", &coefficient, r->error)) {
            return false;
        }
        if (coefficient < -1 || coefficient > 1) {
            return REJECT(r, "a coefficient must be 1, 0 or -1");
        }
        qs_scan_space(input);
        const int64_t sign = qs_scan_text(input, "~") ? -coefficient : coefficient;
        if (!expect(r, "x", "a variable such as x1") ||
            !read_count(r, "a variable's number", &variable)) {
            return false;
        }
        if (variable == 0) {
            return REJECT(r, "variables count from x1");
        }
        if (coefficient != 0 && !add_literal(r, list, sign * variable)) {
            return false;
        }
        *deficit += coefficient < 0;
    }
    return true;
}

static bool read_semicolon(reader *r)
{
    qs_scan_space(r->input);
    return expect(r, ";", "';'");
}

static void negate(literal_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = -list->items[i];
    }
}

static bool read_objective(reader *r, bool minimise)
{
    int64_t deficit = 0;
    if (!read_sum(r, &r->rewards, &deficit)) {
        return false;
    }
    r->sink->cost.base = (minimise ? 0 : (int64_t)r->rewards.count) - deficit;
    r->sink->cost.step = minimise ? 1 : -1;
    if (minimise) {
        negate(&r->rewards);
    }
    return read_semicolon(r);
}

static bool read_opb_constraint(reader *r)
{
    qs_input *input = r->input;
    int64_t deficit = 0;
    int64_t bound = 0;
    if (!read_sum(r, &r->literals, &deficit)) {
        return false;
    }
    const bool only_lower = qs_scan_text(input, ">=");
    const bool only_upper = !only_lower && qs_scan_text(input, "<=");
    if (!only_lower && !only_upper && !expect(r, "=", "a term, '>=', '<=' or '='")) {
        return false;
    }
    qs_scan_space(input);
    if (!qs_scan_integer(input, "a bound", &bound, r->error) || !read_semicolon(r) || !tally(r)) {
        return false;
    }

    /* Every bound beyond the reach of the sum means the same, and a near one cannot overflow. */
    const int64_t count = (int64_t)r->literals.count;
    if (bound > count || bound < -count) {
        bound = bound > 0 ? count + 1 : -count - 1;
    }
    if (!only_upper && !send_constraint(r, bound + deficit)) {
        return false;
    }
    negate(&r->literals);
    return only_lower || send_constraint(r, count - bound - deficit);
}

static bool parse_opb(reader *r)
{
    int next = 0;
    if (!read_opb_header(r) || !read_comments(r, '*', &next)) {
        return false;
    }
    const bool minimise = qs_scan_text(r->input, "min:");
    const bool objective = minimise || qs_scan_text(r->input, "max:");
    bool ok = (!objective || read_objective(r, minimise)) && read_comments(r, '*', &next);
    while (ok && next != QS_END) {
        ok = read_opb_constraint(r) && read_comments(r, '*', &next);
    }
    return ok && finish(r, objective);
}

bool qs_formula_read(qs_input *input, qs_sink *sink, const qs_formula_listener *listener,
                     qs_error *error)
{
    assert(sink->size.variables == 0);
    reader r = {.input = input, .sink = sink, .error = error};
    if (listener != NULL) {
        r.listener = *listener;
    }
    qs_input_as_text(input);
    int next = 0;
    bool ok = read_comments(&r, 'c', &next);
    const bool opb = !r.listener.plain_only && (next == '*' || next == '+' || next == 'm');
    ok = ok && (opb ? parse_opb(&r) : parse_dimacs(&r));
    free(r.literals.items);
    free(r.rewards.items);
    free(r.comment);
    return ok;
}
