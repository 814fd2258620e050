/* Solvers surround their answers with any text they like, so a line counts only if it is wholly a
 * verdict, starts as a line of an assignment does, or is a list of numbers. Every other line is
 * skipped. */
#include "solver/answer.h"

#include "base/memory.h"
#include "cnf/scan.h"

#include <inttypes.h>
#include <string.h>

enum { PHRASE_SIZE = 32, LONGEST_COUNT = 18 };

typedef struct {
    int *literals;
    size_t count;
    size_t capacity;
    bool present;
    bool ended; /* The next literal starts another assignment. */
    bool whole; /* Its end was marked, so it has not been cut short. */
} literal_list;

typedef struct {
    qs_input *input;
    qs_answer *answer;
    qs_error *error;
    bool failed;
    char *word; /* The last one read. */
    size_t word_capacity;

    literal_list latest; /* The last two assignments that were announced as such. */
    literal_list earlier;
    literal_list loose;   /* The last list of numbers that nothing announced. */
    literal_list numbers; /* Those of the current line, until it proves to be such a list. */
    bool other_text;      /* Some line was neither such a list nor a comment. */
    bool announced; /* As in MiniSat's result file, an assignment follows "SAT" without a "v". */
    int defined;    /* z3 has named this variable, and its value comes next. */
    uint64_t contradiction; /* The line of a verdict against an earlier one, or 0. */
} parser;

static const struct {
    const char *phrase;
    qs_verdict verdict;
} verdicts[] = {
    {"SATISFIABLE", QS_SATISFIABLE},
    {"SAT", QS_SATISFIABLE},
    {"sat", QS_SATISFIABLE},
    {"OPTIMUM FOUND", QS_SATISFIABLE},
    {"UNSATISFIABLE", QS_UNSATISFIABLE},
    {"UNSAT", QS_UNSATISFIABLE},
    {"unsat", QS_UNSATISFIABLE},
    {"SOLUTIONS 0", QS_UNSATISFIABLE},
};

#define REJECT(p, ...)                                                                             \
    (qs_input_error((p)->input, (p)->error, QS_BAD_INPUT, __VA_ARGS__), (p)->failed = true)

static bool at_line_end(parser *p)
{
    return qs_ends_line(qs_scan_blanks(p->input));
}

/* The punctuation of a list as Python and JSON print it. Each of these is a word of its own. */
static bool is_punctuation(int byte)
{
    return byte == '[' || byte == ']' || byte == ',';
}

static bool ends_word(int last, int next)
{
    return is_punctuation(last) || is_punctuation(next) || qs_is_blank(next) || qs_ends_line(next);
}

/* False at the end of the line, and after a failure. */
static bool next_word(parser *p)
{
    if (p->failed || at_line_end(p)) {
        return false;
    }
    size_t length = 0;
    do {
        const int byte = qs_input_get(p->input);
        if (byte == '\0') {
            REJECT(p, "this is binary data, not a solver's answer");
        } else if (length == QS_MAX_VARIABLES) {
            REJECT(p, "a word is longer than the limit of %d bytes", QS_MAX_VARIABLES);
        } else if (!QS_RESERVE(p->word, p->word_capacity, length + 2, p->error)) {
            p->failed = true;
        }
        if (p->failed) {
            return false;
        }
        p->word[length++] = (char)byte;
    } while (!ends_word(p->word[length - 1], qs_input_peek(p->input)));
    p->word[length] = '\0';
    return true;
}

static bool word_is(const parser *p, const char *text)
{
    return strcmp(p->word, text) == 0;
}

/* The value of a text of digits alone, or -1. */
static int64_t whole_number(const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    if (digits == 0 || text[digits] != '\0') {
        return -1;
    }
    return digits > LONGEST_COUNT ? INT64_MAX : strtoll(text, NULL, 10);
}

/* The value of the word without any sign, or -1 if it is no number. */
static int64_t magnitude(const parser *p)
{
    return whole_number(p->word + (p->word[0] == '-' || p->word[0] == '+'));
}

static void end_list(literal_list *list)
{
    list->ended = true;
    list->whole = true;
}

/* 0 ends the list. */
static void append(parser *p, literal_list *list, int literal)
{
    if (list->ended) {
        *list = (literal_list){.literals = list->literals, .capacity = list->capacity};
    }
    list->present = true;
    if (literal == 0) {
        end_list(list);
    } else if (list->count == QS_MAX_VARIABLES) {
        REJECT(p, "the model has more than the limit of %d literals", QS_MAX_VARIABLES);
    } else if (QS_RESERVE(list->literals, list->capacity, list->count + 1, p->error)) {
        list->literals[list->count++] = literal;
    } else {
        p->failed = true;
    }
}

static void add_literal(parser *p, int literal)
{
    if (p->latest.ended) {
        const literal_list spare = p->earlier;
        p->earlier = p->latest;
        p->latest = (literal_list){.literals = spare.literals, .capacity = spare.capacity};
    }
    p->announced &= literal != 0;
    append(p, &p->latest, literal);
}

/* "7", "+7" and "-7", or "x7", "-x7" and "~x7" from a pseudo-Boolean solver. */
static void read_literal(parser *p)
{
    const bool negative = p->word[0] == '-' || p->word[0] == '~';
    const char *name = p->word + (negative || p->word[0] == '+');
    const int64_t variable = whole_number(name + (name[0] == 'x'));
    if (is_punctuation(p->word[0])) {
        if (word_is(p, "]") && !p->latest.ended) {
            add_literal(p, 0);
        }
    } else if (variable < 0 || (variable == 0 && p->word[0] != '0')) {
        REJECT(p, "expected a literal in the model, not '%.40s'", p->word);
    } else if (variable > QS_MAX_VARIABLES) {
        REJECT(p, "literal %.40s is past the limit of %d variables", p->word, QS_MAX_VARIABLES);
    } else {
        add_literal(p, (int)(negative ? -variable : variable));
    }
}

/* Starts at the current word. MaxSAT solvers print a whole assignment as one word of 0s and 1s. */
static void read_assignment_line(parser *p)
{
    const size_t bits = strspn(p->word, "01");
    if ((p->latest.count == 0 || p->latest.ended) && bits > 1 && p->word[bits] == '\0' &&
        at_line_end(p)) {
        for (int v = 1; !p->failed && (size_t)v <= bits; v++) {
            add_literal(p, p->word[v - 1] == '1' ? v : -v);
        }
        p->announced = false;
        p->latest.ended = true;
        p->latest.whole = qs_input_peek(p->input) != QS_END;
        return;
    }
    do {
        read_literal(p);
    } while (next_word(p));
}

/* Moves the numbers of the current line to the loose list. */
static void keep_numbers(parser *p)
{
    literal_list *list = &p->loose;
    const int *numbers = p->numbers.literals;
    const size_t count = p->numbers.count;
    const bool open = list->present && !list->ended;
    p->numbers.count = 0;
    /* A count or a time, on its own, starts no list. */
    if (count == 0 || (count == 1 && numbers[0] > 1 && !open)) {
        return;
    }
    /* Lists that lack the closing 0 each start at variable 1. */
    list->ended |= open && abs(numbers[0]) == 1 && abs(list->literals[0]) == 1;
    for (size_t i = 0; i < count && !p->failed; i++) {
        append(p, list, numbers[i]);
    }
}

/* Starts at the current word. The numbers count if the line or a bracket ends before any text. */
static void read_loose_line(parser *p)
{
    literal_list *numbers = &p->numbers;
    numbers->count = 0;
    do {
        const int64_t size = magnitude(p);
        if (word_is(p, "[") || word_is(p, "]")) {
            keep_numbers(p);
            p->loose.ended = true;
        } else if (word_is(p, ",")) {
            continue;
        } else if (size < 0 || size > QS_MAX_VARIABLES || numbers->count > QS_MAX_VARIABLES) {
            p->other_text = true;
            return;
        } else if (QS_RESERVE(numbers->literals, numbers->capacity, numbers->count + 1, p->error)) {
            numbers->literals[numbers->count++] = (int)(p->word[0] == '-' ? -size : size);
        } else {
            p->failed = true;
        }
    } while (next_word(p));
    keep_numbers(p);
}

static void take_verdict(parser *p, const char *phrase, qs_verdict verdict)
{
    if (p->answer->verdict != QS_UNKNOWN && p->answer->verdict != verdict) {
        p->contradiction = p->input->line;
    }
    p->answer->verdict = verdict;
    p->answer->optimum = strcmp(phrase, "OPTIMUM FOUND") == 0;
    p->announced = verdict == QS_SATISFIABLE && !p->latest.present;
    if (p->latest.present) {
        end_list(&p->latest);
    }
}

/* Starts at the current word, and does nothing unless the rest of the line is a verdict. */
static void read_verdict(parser *p)
{
    char phrase[PHRASE_SIZE];
    size_t length = 0;
    do {
        const size_t added = strlen(p->word);
        if (length + added >= sizeof phrase || is_punctuation(p->word[0])) {
            return;
        }
        memcpy(phrase + length, p->word, added);
        length += added;
        phrase[length++] = ' ';
    } while (next_word(p));
    phrase[length - 1] = '\0';
    for (size_t i = 0; !p->failed && i < QS_LENGTH(verdicts); i++) {
        if (strcmp(phrase, verdicts[i].phrase) == 0) {
            take_verdict(p, phrase, verdicts[i].verdict);
        }
    }
}

/* Starts at the current word: "conflicts: 12", or "conflicts : 12". */
static void read_statistic(parser *p)
{
    const bool named =
        word_is(p, "conflicts:") || word_is(p, "Conflicts:") ||
        ((word_is(p, "conflicts") || word_is(p, "Conflicts")) && next_word(p) && word_is(p, ":"));
    if (named && next_word(p) && whole_number(p->word) >= 0) {
        p->answer->conflicts = whole_number(p->word);
    }
}

/* clasp ends its assignments without a 0, and announces each. */
static void read_comment(parser *p)
{
    if (word_is(p, "Answer:")) {
        p->latest.ended = p->latest.present;
    } else {
        read_statistic(p);
    }
}

static void read_cost(parser *p)
{
    if (magnitude(p) >= 0) {
        p->answer->has_cost = true;
        p->answer->cost = p->word[0] == '-' ? -magnitude(p) : magnitude(p);
    }
}

/* Starts at the first word of a line that no mark explains. A list may follow a label. */
static void read_text(parser *p)
{
    p->other_text = true;
    read_verdict(p);
    while (!p->failed && !word_is(p, "[") && next_word(p)) {
    }
    if (!p->failed && word_is(p, "[")) {
        read_loose_line(p);
    }
}

/* z3's optimiser writes "(define-fun k!7 () Bool", and "true)" on the next line. */
static void read_definition(parser *p)
{
    const int64_t variable = strncmp(p->word, "k!", 2) == 0 ? whole_number(p->word + 2) : -1;
    p->defined = variable > 0 && variable <= QS_MAX_VARIABLES ? (int)variable : 0;
    p->announced = false;
}

static void read_marked_line(parser *p, void (*read)(parser *))
{
    if (next_word(p)) {
        read(p);
    }
}

/* Starts at the first word. */
static void read_line(parser *p)
{
    if (word_is(p, "v")) {
        p->announced = false;
        read_marked_line(p, read_assignment_line);
    } else if (word_is(p, "s")) {
        p->other_text = true;
        read_marked_line(p, read_verdict);
    } else if (word_is(p, "c")) {
        read_marked_line(p, read_comment);
    } else if (word_is(p, "o")) {
        p->latest.ended = p->latest.present;
        read_marked_line(p, read_cost);
    } else if (word_is(p, "(define-fun")) {
        read_marked_line(p, read_definition);
    } else if (p->defined != 0 && (word_is(p, "true)") || word_is(p, "false)"))) {
        add_literal(p, word_is(p, "true)") ? p->defined : -p->defined);
        p->defined = 0;
    } else if (word_is(p, "(error") && p->answer->verdict == QS_UNKNOWN) {
        /* z3 goes on to answer for the part of the formula that it could read. */
        REJECT(p, "the solver reports an error, so its verdict may be for part of the formula");
    } else if (magnitude(p) >= 0 || is_punctuation(p->word[0])) {
        (p->announced ? read_assignment_line : read_loose_line)(p);
    } else if (word_is(p, "conflicts")) {
        read_statistic(p);
    } else {
        read_text(p);
    }
}

/* Among other text, numbers may be a proof, a core or statistics. They are taken for an assignment
 * only if they look as a solver prints one: every variable in order, and not all of them true. */
static bool looks_complete(const literal_list *list)
{
    bool negative = false;
    for (size_t i = 0; i < list->count; i++) {
        if ((size_t)abs(list->literals[i]) != i + 1) {
            return false;
        }
        negative |= list->literals[i] < 0;
    }
    return negative && list->count > 1;
}

/* The assignment that the answer stands by, or NULL. */
static const literal_list *choose_assignment(parser *p)
{
    const bool satisfiable = p->answer->verdict == QS_SATISFIABLE;
    if (!p->latest.whole && p->latest.count < p->earlier.count) {
        /* The solver was killed while it printed, and its last cost is not this one's. */
        p->answer->has_cost = false;
        return &p->earlier;
    }
    if (p->latest.count > 0 || (p->latest.present && satisfiable)) {
        return &p->latest;
    }
    const bool trusted = satisfiable || !p->other_text || looks_complete(&p->loose);
    return p->loose.count > 0 && trusted ? &p->loose : NULL;
}

/* The arrays are allocated only now, zeroed, so a large variable costs no memory until then and
 * untouched pages afterwards. */
bool qs_answer_assign(qs_answer *answer, const int *literals, size_t count, qs_error *error)
{
    answer->verdict = QS_SATISFIABLE;
    for (size_t i = 0; i < count; i++) {
        if (literals[i] < -QS_MAX_VARIABLES || literals[i] > QS_MAX_VARIABLES) {
            return qs_fail(error, QS_BAD_INPUT, "literal %d is past the limit of %d variables",
                           literals[i], QS_MAX_VARIABLES);
        }
        if (abs(literals[i]) > answer->variables) {
            answer->variables = abs(literals[i]);
        }
    }
    if ((answer->values = qs_alloc((size_t)answer->variables + 1, sizeof(bool), error)) == NULL ||
        (answer->stated = qs_alloc((size_t)answer->variables + 1, sizeof(bool), error)) == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const int variable = abs(literals[i]);
        if (answer->stated[variable] && answer->values[variable] != (literals[i] > 0)) {
            return qs_fail(error, QS_INVALID, "the model gives variable %d both values", variable);
        }
        answer->stated[variable] = true;
        answer->values[variable] = literals[i] > 0;
    }
    return true;
}

static bool conclude(parser *p)
{
    const literal_list *list = choose_assignment(p);
    if (list != NULL) {
        return qs_answer_assign(p->answer, list->literals, list->count, p->error) ||
               qs_fail_within(p->error, "%s", p->input->name);
    }
    return p->contradiction == 0 ||
           qs_fail(p->error, QS_BAD_INPUT,
                   "%s:%" PRIu64 ": the answer says both satisfiable and unsatisfiable",
                   p->input->name, p->contradiction);
}

bool qs_answer_read(qs_input *input, qs_answer *answer, qs_error *error)
{
    *answer = (qs_answer){.conflicts = -1};
    parser p = {.input = input, .answer = answer, .error = error};
    qs_input_as_text(input);
    do {
        if (next_word(&p)) {
            read_line(&p);
        }
        while (next_word(&p)) {
        }
    } while (!p.failed && qs_input_get(input) != QS_END);
    const bool ok = !p.failed && qs_input_ok(input, error) && conclude(&p);
    free(p.word);
    free(p.latest.literals);
    free(p.earlier.literals);
    free(p.loose.literals);
    free(p.numbers.literals);
    if (!ok) {
        qs_answer_release(answer);
    }
    return ok;
}

void qs_answer_release(qs_answer *answer)
{
    free(answer->values);
    free(answer->stated);
    *answer = (qs_answer){.conflicts = -1};
}
