/* One cell of a valid file is damaged at random. The reader may refuse the file, or read the damage
 * as a square, but it never loses a queen without an error. */
#include "tests/board/read_examples.h"

#include "base/random.h"
#include "base/text.h"

enum { ROUNDS = 40000, LARGEST = 9 };

typedef struct {
    const char *head, *open, *between, *close; /* Above the rows, and around and within each. */
    const char *marks; /* The empty square (a space for none) and the queens; NULL for a list. */
    enum { PAIRS, BARE_PAIRS, INDEXED_PAIRS, COLUMNS } list;
} layout;

static const layout layouts[] = {
    {"row,col\n", "", ",", "\n", NULL, PAIRS},
    {"Row\tColumn\n", "", "\t", "\n", NULL, PAIRS},
    {"row col\n", "", " ", "\n", NULL, PAIRS},
    {"| row | col |\n|---|---|\n", "| ", " | ", " |\n", NULL, PAIRS},
    {";row;col\n", "", ";", "\n", NULL, INDEXED_PAIRS},
    {"   row  col\n", "", "  ", "\n", NULL, INDEXED_PAIRS},
    {"", "", ",", "\n", NULL, PAIRS},
    {"", "", "\t", "\n", NULL, PAIRS},
    {"", "", " ", "\n", NULL, BARE_PAIRS},
    {"My board\n", "", " ", "\n", NULL, BARE_PAIRS},
    {"My board\n", "", ";", "\n", NULL, PAIRS},
    {"", "(", ", ", ")\n", NULL, PAIRS},
    {"", "(", ", ", "), ", NULL, PAIRS},
    {"", "queen(", ",", ") ", NULL, PAIRS},
    {"Found: ", "(", ", ", ") ", NULL, PAIRS},
    {"", "[", ", ", "]\n", NULL, COLUMNS},
    {"q = ", "[", ", ", "];\n", NULL, COLUMNS},
    {"", "", " ", "\n", ".Q", 0},
    {"", "", "", "\n", ".Q", 0},
    {"", "", ",", "\n", ".Q", 0},
    {"", "", ",", "\n", " Q", 0},
    {"", "", "\t", "\n", " Q", 0},
    {"", "| ", " | ", " |\n", " Q", 0},
    {"", "", " ", "\n", "01", 0},
    {"", "", ";", "\n", "01", 0},
    {"", "", ",", "\n", " 1", 0},
    {"", "[", ", ", "]\n", "01", 0},
    {"", "", " ", "\n", ".WB", 0},
    {"", "", ",", "\n", " WB", 0},
    {"", "", ",", "\n", "012", 0},
};

static const char *const damages[] = {"#REF!", "#N/A",      "#DIV/0!", "?",     "???",      "NaN",
                                      "NA",    "n/a",       "null",    "None",  "oops",     "TBD",
                                      "2.5",   "not known", "queen",   "Error", "\xc3\xa9", ""};

/* Writes a board with a queen in each row. The cell with the number `damaged` gets `damage`. */
static void write_file(char *text, size_t size, const layout *way, const int *columns, int n,
                       int damaged, const char *damage)
{
    const bool one_row = way->marks == NULL && way->list == COLUMNS;
    const int width = way->marks != NULL || one_row ? n : way->list == INDEXED_PAIRS ? 3 : 2;
    (void)snprintf(text, size, "%s", way->head);
    for (int row = 0; row < (one_row ? 1 : n); row++) {
        qs_append(text, size, "%s", way->open);
        for (int i = 0; i < width; i++) {
            const int pair[] = {row, row + 1, columns[row]};
            qs_append(text, size, "%s", i > 0 ? way->between : "");
            if (row * width + i == damaged % (one_row ? n : n * width)) {
                qs_append(text, size, "%s", damage);
            } else if (way->marks == NULL) {
                qs_append(text, size, "%d", one_row ? columns[i] : pair[i + 3 - width]);
            } else if (i + 1 == columns[row]) {
                qs_append(text, size, "%c", way->marks[way->marks[2] != '\0' ? 1 + row % 2 : 1]);
            } else if (*way->marks != ' ') {
                qs_append(text, size, "%c", *way->marks);
            }
        }
        qs_append(text, size, "%s", way->close);
    }
}

/* The queens of the file's first board, or -1 if it is refused. */
static int queens_read(const char *text, int n)
{
    qs_error error = {0};
    qs_board_list boards = {0};
    qs_input *input = qs_input_memory(text, strlen(text), "f", &error);
    const qs_read_options options = {.n = n, .colours = QS_ANY_COLOURS};
    const bool ok = qs_boards_read(input, &options, &boards, &error);
    const qs_board *board = boards.boards;
    const int count = ok ? (int)(board->count + (board->black ? board->black->count : 0)) : -1;
    qs_input_close(input);
    qs_board_list_release(&boards);
    return count;
}

static void no_queen_is_lost_without_an_error(void **state)
{
    (void)state;
    int failures = 0;
    for (uint64_t seed = 1; seed <= ROUNDS && failures < 12; seed++) {
        qs_random random = {seed};
        const layout *way = &layouts[qs_random_below(&random, QS_LENGTH(layouts))];
        const char *damage = damages[qs_random_below(&random, QS_LENGTH(damages))];
        const int n = 4 + qs_random_int(&random, LARGEST - 3);
        const int size = qs_random_next(&random) % 2 == 0 ? n : 0;
        int columns[LARGEST] = {0};
        for (int i = 0; i < n; i++) {
            const int other = qs_random_int(&random, i + 1);
            columns[i] = columns[other];
            columns[other] = i + 1;
        }
        /* An emptied cell makes just another board if squares are blank, if it ends a list, or if
         * it leaves a lone number in the first line, which then gives the size. */
        const int damaged = qs_random_int(&random, n * n);
        const bool sizes = way->list == BARE_PAIRS && damaged % (2 * n) < 2;
        if (*damage == '\0' &&
            (way->marks != NULL ? *way->marks == ' '
                                : sizes || (way->list == COLUMNS && damaged % n == n - 1))) {
            continue;
        }
        char text[1024];
        write_file(text, sizeof text, way, columns, n, -1, "");
        bool right = queens_read(text, size) == n;
        if (right) {
            write_file(text, sizeof text, way, columns, n, damaged, damage);
            const int count = queens_read(text, size);
            right = count < 0 || count == n;
        }
        if (!right) {
            print_error("seed %d, -n %d, read %d queens:\n%s\n", (int)seed, size,
                        queens_read(text, size), text);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_queen_is_lost_without_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
