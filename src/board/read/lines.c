/* What a single line is: a title, a board behind a label, a part of a board, or a damaged row. A
 * line is judged by its opening, which keeps the time linear. */
#include "board/read/reading.h"

enum { SURVEYED_BYTES = 256, LARGEST_CELL = 99, LARGEST_ROW = 999, LONGEST_HEADER = 999 };

#define TITLE_WORDS                                                                                \
    QS_BOARD_NAMES " solutions answer model result results trial run case test example attempt "   \
                   "step table figure sheet page no nr size total count of end done sat "          \
                   "satisfiable white black"
#define MISSING_VALUES "? nan na n/a <na> null nil inf"

bool qs_is_fen(qs_span line, bool in_title)
{
    line = qs_span_skip(line, " \t\"'");
    const qs_span placement = qs_take_run(&line, QS_DIGITS "/QqKkRrBbNnPp");
    if (qs_span_empty(placement) || !(qs_span_empty(line) || qs_span_starts(line, " \t\"',;"))) {
        return false;
    }
    size_t ranks = 0;
    for (qs_span rest = placement; ranks <= 3 && !qs_span_empty(rest); qs_take_until(&rest, '/')) {
        ranks++;
    }
    const bool queens = qs_span_has(placement, "Qq");
    return in_title ? queens && ranks > 3
                    : qs_take(&line, " w ") || ranks > 3 || (queens && qs_span_has(placement, "/"));
}

/* A row of a grid has at most two letters beside its queens, for free and for attacked squares. So
 * a name with more is a word, and so is any name after a label. What programs put for a missing
 * value stays in its row, for the parser to refuse. */
static bool is_word(const qs_line *line, qs_token token)
{
    uint32_t letters = 0;
    for (const char *c = token.text.at; c < token.text.end; c++) {
        letters |= qs_is_one_of(*c, "QqWB") ? 0 : UINT32_C(1) << qs_letter_number(*c);
    }
    const bool missing = qs_span_starts(token.text, "#") ||
                         (qs_span_is(token.text, MISSING_VALUES) && *token.text.end != ':');
    return line->words > 0 || line->keyed || qs_span_is(token.text, "no nr ok") ||
           (!missing && (__builtin_popcount(letters >> 1) > 2 || qs_span_has(token.text, "?")));
}

/* Within brackets, the keys of coordinates and of numbered queens belong to a board. Outside them a
 * lone letter labels a row, unless these problems use it for a quantity or it names an army's list.
 */
static bool is_label_key(qs_span key, bool inside)
{
    if (inside) {
        return !qs_span_ends(key, QS_DIGITS) && !qs_span_is(key, QS_COORDINATES);
    }
    return qs_span_length(key) > 1 || *key.end != ':' || qs_span_is(key, "n k u q x") ||
           (qs_span_is(key, "w b") && key.end[1] == ' ' &&
            !qs_is_one_of(key.end[2], QS_MARKS "01"));
}

/* Whether the token ends what could be a board, and so belongs to a label. Besides words and keys,
 * those are a sign or a dash after a label, and a range such as 1..4. */
static bool breaks_run(const qs_line *line, qs_token token)
{
    const bool labelled = line->words > 0 || line->keyed, inside = line->run.depth > 0;
    const char sign = *token.text.at;
    if (token.kind == T_SIGN) {
        return !inside && sign != '/' && (labelled || sign == '=' || line->run.count[T_OPEN] > 0);
    }
    if (token.kind == T_MARKS) {
        return qs_is_digit(*token.text.end) ? (inside || labelled) && qs_span_is(token.text, "..")
                                            : !inside && labelled && qs_span_is(token.text, "-");
    }
    return token.kind == T_WORD ? is_word(line, token)
                                : token.kind == T_KEY && is_label_key(token.text, inside);
}

static void note(qs_number_run *run, qs_token token)
{
    if (token.kind == T_NUMBER) {
        const int step = (token.value % 10 - run->last % 10 + 10) % 10;
        run->unsteady |= run->count[T_NUMBER] > 0 && step != 1 && step != 9;
        run->varied |= token.value > 1 && run->most > 1 && token.value != run->most;
        run->most = token.value > run->most ? token.value : run->most;
        run->last = token.value;
    }
    for (const char *c = token.text.at;
         (token.kind == T_MARKS || token.kind == T_WORD) && c < token.text.end; c++) {
        run->marks++;
        run->dots += *c == '.';
        run->queens |= qs_is_one_of(*c, "QqWB");
    }
    run->listed |= qs_is_one_of(*token.text.at, "[{");
    run->depth += (token.kind == T_OPEN) - (token.kind == T_CLOSE && run->depth > 0);
    run->count[token.kind]++;
}

/* Titles hold numbers too, so a board takes four that are small, or three in a list. */
static bool could_be_board(const qs_number_run *run, int64_t largest)
{
    const size_t items = run->count[T_NUMBER] + run->count[T_SQUARE] +
                         (run->queens && run->count[T_MARKS] > 1 ? run->marks : 0);
    const size_t fewest = run->listed && run->count[T_SIGN] == run->count[T_KEY] ? 3 : 4;
    return items >= fewest && (run->most <= LARGEST_CELL || run->most <= largest) &&
           (run->count[T_OPEN] > 0 || run->marks <= (run->dots > 0) || run->count[T_NUMBER] > 4);
}

/* Two numbers, a chess square or a queen in a field start a board, whatever token follows them. */
static bool starts_board(const qs_number_run *run, qs_token next)
{
    return run->count[T_SQUARE] > 0 || (run->queens && qs_is_one_of(next.text.at[-1], ",;|\t")) ||
           (run->count[T_NUMBER] > 1 && run->marks + run->count[T_SIGN] == 0);
}

/* Makes the token, and the run before it, part of the label. `rest` follows the token. */
static void extend_label(qs_line *line, qs_token token, qs_span rest)
{
    const qs_number_run *run = &line->run;
    if (token.kind == T_WORD) {
        const bool numbers = run->count[T_NUMBER] > 0;
        line->enclosed |= run->depth > 0 ? numbers || !qs_span_starts(rest, ")]}")
                                         : numbers && run->count[T_OPEN] + run->marks == 0;
        const qs_span before = qs_span_chop((qs_span){line->body.at, token.text.at}, " ");
        line->entry |= (run->depth > 0 && numbers && qs_span_ends(before, ",")) ||
                       (line->enclosed && qs_span_starts(rest, ","));
        line->phrases +=
            line->words == 0 || token.text.at != line->word.end + 1 || *line->word.end != ' ';
        line->titled |= qs_span_is(token.text, TITLE_WORDS);
        line->word = token.text;
        line->words++;
    }
    line->keyed |= token.kind != T_WORD;
    line->body.at = rest.at;
    line->run = (qs_number_run){0};
    line->board = qs_is_fen(line->body, true);
}

qs_line qs_line_of(const qs_reading *reading, qs_span text)
{
    const int64_t n = qs_reading_size(reading, 0);
    const int64_t largest = reading->options.form >= QS_FORM_SQUARES ? n * n : n;
    const bool cut = qs_span_length(text) > SURVEYED_BYTES;
    qs_span rest = {text.at, cut ? text.at + SURVEYED_BYTES : text.end};
    qs_line line = {.body = text};
    qs_number_run *run = &line.run;
    for (qs_token token; !line.board && (token = qs_take_token(&rest)).kind != T_END &&
                         !(cut && qs_span_empty(rest));) {
        const bool labelled = line.body.at > text.at;
        if (!breaks_run(&line, token)) {
            if (token.kind == T_OPEN && labelled && run->count[T_OPEN] == 0 &&
                run->count[T_NUMBER] == 1) {
                line.body.at = token.text.at; /* As in "Solution 2 [3, 1, 4, 2]". */
                *run = (qs_number_run){0};
            }
            note(run, token);
            line.cells += token.kind <= T_MARKS || token.kind == T_WORD;
        } else if (could_be_board(run, largest) || (!labelled && starts_board(run, token))) {
            line.board = true;
        } else {
            extend_label(&line, token, rest);
        }
    }
    line.board |=
        could_be_board(run, cut ? QS_HUGE_NUMBER : largest) || (run->listed && run->depth > 0);
    return line;
}

unsigned qs_kinds_of(const qs_number_run *run)
{
    const size_t numbers = run->count[T_NUMBER];
    if (run->queens || run->dots > numbers + 1) {
        return QS_PICTURE;
    }
    if (run->count[T_OPEN] > 0 && numbers > 1) {
        return QS_BRACKETED | (run->varied ? 0 : QS_PICTURE);
    }
    if (numbers > 2) {
        return QS_BARE | (run->varied && run->unsteady ? QS_BRACKETED : QS_PICTURE);
    }
    return run->count[T_SQUARE] > 1 ? QS_CHESS : QS_ANY_KIND;
}

size_t qs_unlabel_part(qs_span text, const qs_line *line, bool *column_first)
{
    char *numbers[4] = {0};
    qs_span names[4] = {0}; /* The word "row" or "column" before each number. */
    size_t count = 0;
    bool named = false;
    for (qs_span rest = text; !qs_span_empty(rest) && count < 4;) {
        const qs_span word = qs_take_letters(&rest);
        const bool coordinate = qs_span_is(word, "row col column");
        named |= coordinate || qs_span_is(word, word.at == text.at ? "queen q x" : "queen");
        names[count] = coordinate && names[count].at == NULL ? word : names[count];
        numbers[count] = rest.at;
        const bool number = !qs_span_empty(qs_take_run(&rest, QS_DIGITS));
        count += number;
        rest.at += !number && qs_span_empty(word);
    }
    /* A row of a picture, or a chess square, stands whole after the label. */
    const qs_number_run *run = &line->run;
    if (named && (run->count[T_NUMBER] > 2 || run->count[T_SQUARE] > 0 || run->marks > 1)) {
        qs_span_erase((qs_span){text.at, line->body.at});
        return 1;
    }
    /* Otherwise the last two numbers end the line, and are the queen's square. */
    const bool pair =
        run->count[T_OPEN] == 1 && run->count[T_NUMBER] == 2 && run->count[T_SIGN] == 0;
    if (count < 2 || count > 3 || !(named || pair) ||
        !qs_span_ends(qs_span_chop(text, QS_SEPARATORS ")]}."), QS_DIGITS)) {
        return 0;
    }
    *column_first =
        qs_span_starts(names[count - 2], "cC") || qs_span_starts(names[count - 1], "rR");
    for (char *c = text.at; c < text.end; c++) {
        *c = *(c >= numbers[count - 2] && qs_is_digit(*c) ? c : " ");
    }
    return count;
}

/* Single letters name other things too, so they count only where two colours are expected. */
qs_army qs_army_named(const qs_reading *reading, qs_span label)
{
    const bool letters = reading->options.colours == QS_TWO_COLOURS;
    bool white = false, black = false;
    for (qs_span rest = label; !qs_span_empty(rest);) {
        const qs_span word = qs_take_letters(&rest);
        white |= qs_span_is(word, "white whites whitequeens") || (letters && qs_span_is(word, "w"));
        black |= qs_span_is(word, "black blacks blackqueens") || (letters && qs_span_is(word, "b"));
        rest.at += qs_span_empty(word);
    }
    return white == black ? QS_NO_ARMY : white ? QS_WHITE_ARMY : QS_BLACK_ARMY;
}

static size_t count_delimiters(qs_span text)
{
    size_t count = 0;
    for (; !qs_span_empty(text); text.at++) {
        count += qs_is_one_of(*text.at, QS_DELIMITERS);
    }
    return count;
}

/* Whether a line has as many fields as the row beside it. */
static bool is_shaped_like(const qs_reading *reading, qs_span text, size_t fields, qs_span beside)
{
    const qs_line row = qs_line_of(reading, beside);
    const size_t delimiters = count_delimiters(text), theirs = count_delimiters(beside);
    return row.body.at == beside.at && qs_span_has(beside, QS_DIGITS ".QqWB") &&
           ((delimiters > 0 && delimiters == theirs) ||
            (row.cells == fields &&
             (fields > 1 || (qs_span_length(beside) <= 3 && row.run.marks < 2)) &&
             (delimiters > 0) == (theirs > 0)));
}

/* Whether the line has what only a table's row has: a first or last field that is just a number, or
 * a few words in one of many fields, after the first or before a queen. */
static bool has_fields(qs_span text, const qs_line *line)
{
    const qs_span row = qs_span_trim(text, "()[] "), first = qs_span_skip(row, QS_DIGITS),
                  last = qs_span_chop(row, QS_DIGITS);
    const qs_span before_word = {text.at, line->words > 0 ? line->word.at : text.at};
    return (first.at > row.at && qs_span_starts(first, QS_DELIMITERS)) ||
           (last.end < row.end && qs_span_ends(qs_span_chop(last, " "), QS_DELIMITERS)) ||
           (count_delimiters(text) > 2 && line->words <= 2 &&
            (line->run.queens || qs_span_has(before_word, QS_DELIMITERS)));
}

/* Otherwise the damage is a word or two, in the place of one cell of the neighbouring row. Only
 * their meaning tells "Trial 2" from "Error 2" among pairs, so a title of that shape needs one of
 * the usual words. Words alone may head a column. */
bool qs_is_damaged_row(const qs_reading *reading, qs_span above, qs_span text, qs_span below)
{
    const qs_line line = qs_line_of(reading, text);
    const bool odd = line.phrases == 1 && line.words <= 2 && !line.titled;
    if (line.run.most > LARGEST_ROW || (line.cells > 2 && (line.entry || (odd && line.enclosed)))) {
        return line.run.most <= LARGEST_ROW;
    }
    if (!line.board && has_fields(text, &line)) {
        return is_shaped_like(reading, text, 0, above) || is_shaped_like(reading, text, 0, below);
    }
    const bool heading = line.cells == 0 && (line.words > 1 || line.word.at <= text.at + 1);
    return odd && !line.keyed &&
           (is_shaped_like(reading, text, line.cells + 1, above) ||
            (!heading && is_shaped_like(reading, text, line.cells + 1, below)));
}

char qs_delimiter_of(qs_span text)
{
    const char *sign = QS_DELIMITERS;
    while (*sign != '\0' && memchr(text.at, *sign, qs_span_length(text)) == NULL) {
        sign++;
    }
    return *sign;
}

qs_header qs_header_of(qs_span line)
{
    qs_header names = {0};
    if (qs_span_empty(line) || qs_span_length(line) > LONGEST_HEADER) {
        return names;
    }
    const char delimiter[] = {qs_delimiter_of(line), '\0'};
    const bool spaced = *delimiter == '\0';
    line = *delimiter == '|' ? qs_span_skip(qs_span_skip(line, " "), "|") : line;
    names.indented =
        qs_letter_number(qs_span_char(qs_span_skip(line, spaced ? "\"" : "\" "), 0)) == 0;
    names.numbered = true;
    const bool unnamed_last = qs_span_ends(line, ",;\t");
    const char *stem = NULL;
    for (int number = 0, last = 0; !qs_span_empty(line = qs_span_skip(line, " \"'("));
         last = number) {
        qs_span field = qs_take_other(&line, spaced ? " " : delimiter);
        (void)qs_take_one(&line, delimiter);
        names.fields++;
        if (qs_span_empty(field)) {
            continue;
        }
        const qs_span name = qs_take_letters(&field);
        stem = names.named++ == 0 ? name.at : stem;
        names.last = names.fields;
        names.numbered &=
            !qs_span_empty(name) && strncmp(name.at, stem, qs_span_length(name)) == 0 &&
            qs_take_number(&field, &number) && (names.named == 1 || number == last + 1);
        /* A single letter would also match among the labels a, b, c of a wide board. */
        const bool telling =
            !qs_span_starts(field, QS_DIGITS) && (qs_span_length(name) > 1 || names.named <= 3);
        names.row = telling && qs_span_is(name, QS_ROW_NAMES) ? names.fields : names.row;
        names.column = telling && qs_span_is(name, QS_COLUMN_NAMES) ? names.fields : names.column;
    }
    names.fields += unnamed_last;
    return names;
}
