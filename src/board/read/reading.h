/* The steps of reading a board file.
 *
 *   plain.c     makes the text plain ASCII, and drops its comments
 *   blocks.c    cuts it into blocks at its titles, as lines.c tells them
 *   brackets.c  cuts a block where brackets close a board
 *   cells.c     cuts each part into numbers or marks, which go to
 *   grid.c      for a picture or a matrix, or to
 *   lists.c     for everything else
 *
 * JSON objects (objects.c) and parameter files (csplib.c) have a grammar of their own. Each parser
 * adds boards to the reading (reading.c), or fails with line and cause. Only titles, labels and
 * comments are dropped, and a line that could be a damaged row is none of those. */
#pragma once

#include "board/read/text.h"
#include "board/restrictions.h"

/* Adds at least one board to `boards`, or else adds a parameter file's squares to `restrictions`.
 * If that is NULL, the given queens of a parameter file are its board. */
bool qs_read_file(qs_input *input, const qs_read_options *options, qs_board_list *boards,
                  qs_restrictions *restrictions, qs_error *error);

enum { QS_MAX_FILE_QUEENS = 20000000, QS_MAX_FILE_CELLS = 40000000, QS_MAX_FILE_BOARDS = 1000000 };

typedef enum { QS_NO_ARMY, QS_WHITE_ARMY, QS_BLACK_ARMY } qs_army;

typedef struct {
    const char *name;
    char *text; /* The whole file. */
    qs_read_options options;
    int stated_n;       /* From a line such as "n: 8", or 0. */
    bool stated_armies; /* A line has said that every board has two colours. */
    qs_army named;      /* The colour that a label gave to the queens that come next. */
    qs_army waiting;    /* The colour that is in `armies`, and waits for the other. */
    qs_board armies;
    bool size_guessed; /* The last list's size is only the number of its queens. */
    qs_board_list *boards;
    size_t queens; /* In all the boards so far. */
    qs_error *error;
} qs_reading;

/* The size that the file or the caller has named, or else `otherwise`. */
int qs_reading_size(const qs_reading *reading, size_t otherwise);

/* Fails with QS_BAD_INPUT and "NAME:LINE: message", for the line that holds `at`. */
#define qs_refuse(reading, at, ...)                                                                \
    (qs_error_set((reading)->error, QS_BAD_INPUT, __VA_ARGS__),                                    \
     qs_reading_locate((reading), (at)), qs_failure())
void qs_reading_locate(qs_reading *reading, const char *at);

/* Fails with "expected WHAT", quoting the start of `rest`. */
#define qs_expect(...) (qs_set_expectation(__VA_ARGS__), qs_failure())
void qs_set_expectation(qs_reading *reading, qs_span rest, const char *what);

/* qs_board_add within the limits, for a queen written at `at`. */
bool qs_reading_add(qs_reading *reading, const char *at, qs_board *board, int row, int column);

/* Adds 1 to every row and column if they are counted from 0. */
void qs_count_from_one(qs_board *board);

/* If `ok`, checks the size and colours of the board that starts at `at`, sorts it and moves it to
 * the list; a named army first waits for the other. The board is left empty in any case. */
bool qs_reading_finish(qs_reading *reading, const char *at, qs_board *board, bool ok);

/* Moves an army that still waits to the list. */
bool qs_reading_flush(qs_reading *reading, const char *at);

/* Turns the text, however it was saved, into plain ASCII with the same line numbers. */
bool qs_plain_convert(qs_reading *reading, qs_span *text);

/* Drops comments and unwraps squares such as [Q]. This would damage the strings of JSON. */
qs_span qs_plain_tidy(qs_span text);

/* A run of tokens that could all belong to a board. */
typedef struct {
    size_t count[T_WORD + 1]; /* Of each kind of token. */
    size_t marks, dots;       /* Characters. */
    int most, last, depth;    /* The greatest and the latest number, and the open brackets. */
    bool queens, listed;      /* It has a queen's mark; a bracket that is not round. */
    bool varied;              /* It has two different numbers above 1, as no row of a matrix has. */
    bool unsteady;            /* Its numbers do not just count up or down, as a heading's do. */
} qs_number_run;

/* A line is a label, which may be empty, and then its body: the first run that could be a board, or
 * else the last one. */
typedef struct {
    qs_span body;
    qs_number_run run;
    bool board;
    size_t cells, words;  /* Up to the end of that run. */
    qs_span word;         /* The last one. */
    size_t phrases;       /* Runs of words. */
    bool titled;          /* One of the words is usual in titles. */
    bool keyed;           /* The label has a key or a sign, as "n: 8" has. */
    bool enclosed, entry; /* A word stands among numbers; between the commas of a list. */
} qs_line;

qs_line qs_line_of(const qs_reading *reading, qs_span text);

/* What a line can be part of, as a set. A matrix is a picture that looks like lists. */
enum { QS_PICTURE = 1, QS_BARE = 2, QS_BRACKETED = 4, QS_CHESS = 8, QS_ANY_KIND = 15 };
unsigned qs_kinds_of(const qs_number_run *run);

/* Whether the line starts with a FEN. In a title, only a queen and four ranks make one. */
bool qs_is_fen(qs_span line, bool in_title);

/* If the line is a row or a square with a label, erases the label and returns a number for the
 * line's shape. Otherwise returns 0. */
size_t qs_unlabel_part(qs_span text, const qs_line *line, bool *column_first);

/* The colour that a label names, if it names just one. */
qs_army qs_army_named(const qs_reading *reading, qs_span label);

/* Whether a line with words is rather a list, or a row like its neighbour, with a damaged cell. */
bool qs_is_damaged_row(const qs_reading *reading, qs_span above, qs_span text, qs_span below);

/* What parts the fields of a text, or NUL if only blanks do. */
char qs_delimiter_of(qs_span text);

/* A line taken as a table's header. Places are counted from 1, and are 0 for none. */
typedef struct {
    size_t fields, named;
    size_t row, column, last; /* The places of those two names, and of the last one. */
    bool indented;            /* It leaves room for an index. */
    bool numbered;            /* The names differ only in a number that counts up, as V1, V2 do. */
} qs_header;
qs_header qs_header_of(qs_span line);

/* Lines of one kind, with no title among them. */
typedef struct {
    qs_span text;
    qs_span title;     /* The line above. From NULL if there is none. */
    qs_form form;      /* From --read-as or a label such as "columns:"; may be QS_FORM_ANY. */
    bool headed;       /* The title names the row and the column, so each line must have both. */
    bool column_first; /* Its pairs give the column, then the row. */
    bool bare_size;    /* The size came from a lone number, which might count solutions instead. */
} qs_block;

bool qs_read_blocks(qs_reading *reading, qs_span text);
bool qs_read_brackets(qs_reading *reading, qs_block block);

bool qs_read_fen(qs_reading *reading, qs_span line);

/* What can stand between two cells, from the loosest to the firmest. A bond is the sign in 1:3, 1/3
 * or 1 => 3. Rows may also be parted by an empty line, or ruled. */
enum { QS_BOND = 1, QS_COMMA = 2, QS_BLANK = 4, QS_SEMICOLON = 8, QS_LINE = 16, QS_BRACKET = 32 };
enum { QS_ROW = QS_LINE | QS_BRACKET, QS_PARTED = 64, QS_RULED = 128, QS_NEW_BOARD = 256 };

/* A cell's value is a number from -1 up, or a mark. A chess square is its rank, then its file. */
#define QS_MARK(character) (-(character))
enum { QS_EMPTY = QS_MARK(' '), QS_SAMPLE_CELLS = 100000 };

typedef struct {
    int value;
    uint32_t offset; /* In the file. */
    unsigned gaps;   /* The set of those before it. */
} qs_cell;

typedef struct {
    qs_reading *reading;
    qs_cell *all;
    size_t count, capacity;
    qs_span rest;  /* What has not been scanned yet. */
    unsigned gaps; /* Since the last cell. */
    char delimiter;
    bool picture, chess, packed; /* It has marks, chess squares, or a number for each digit. */
    bool dashes;                 /* Dashes mark squares. */
    bool grid;                   /* It is a picture or a matrix. */
} qs_cells;

#define qs_cell_place(cells, i) ((cells)->reading->text + (cells)->all[i].offset)

/* Scans a sample of the block. Free `all` whatever the result. */
bool qs_cells_open(qs_cells *cells, qs_reading *reading, qs_block block);

/* Adds whole rows until there are enough cells, or the text ends. */
bool qs_cells_scan(qs_cells *cells, size_t enough);

/* The index of the next cell after `first` that has one of the `gaps` before it, or the count. */
size_t qs_cells_part_end(const qs_cells *cells, size_t first, unsigned gaps);

/* Where an empty cell first stands between two others of its row, or NULL. */
const char *qs_cells_hole(const qs_cells *cells);
void qs_cells_drop_empty(qs_cells *cells);

/* These scan the rest. */
bool qs_read_grid(qs_cells *cells, qs_block block);
bool qs_read_lists(qs_cells *cells, qs_block block);

/* The text from the first line that opens a JSON object, or an array of them; empty if none. */
qs_span qs_find_object(qs_span text);
bool qs_read_objects(qs_reading *reading, qs_span text);

/* Takes [[a, b], ...] off `rest`, and adds each pair to the board as a row and a column. Unless
 * `most` is NULL, each must be from `least` to its number in `most`. */
bool qs_take_pairs(qs_reading *reading, qs_span *rest, int least, const qs_square *most,
                   qs_board *pairs);

/* A CSPLib file adds its squares, counted from 1 and in no order, and sets both lists' size. */
bool qs_is_parameter_file(qs_span text);
bool qs_read_parameters(qs_reading *reading, qs_span text, qs_restrictions *restrictions);
