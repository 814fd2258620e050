/* Files of raw rows: one JSON object on each line. */
#include "compare/rows.h"

#include "base/memory.h"
#include "base/path.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_CHARACTER = 4 };

/* How every row that we write begins. */
static const char row_opening[] = "{\"compare_version\": ";

static bool add_row(qs_rows *rows, const char *line, size_t length, qs_error *error)
{
    if (rows->count == QS_MAX_ROWS) {
        return qs_fail(error, QS_BAD_INPUT, "a file has at most %d rows", QS_MAX_ROWS);
    }
    json_error_t fault;
    json_t *object = json_loadb(line, length, JSON_REJECT_DUPLICATES, &fault);
    return object != NULL ? qs_rows_add_json(rows, object, error)
                          : qs_fail(error, QS_BAD_INPUT,
                                    "this is not a whole row from compare --raw: %s", fault.text);
}

/* Leaves out leading blanks, and the end of the line. */
static bool read_line(qs_input *input, char *line, size_t *length, qs_error *error)
{
    *length = 0;
    for (int byte; (byte = qs_input_get(input)) != QS_END && byte != '\n' && byte != '\r';) {
        if (*length == QS_MAX_ROW_BYTES) {
            return qs_input_fail(input, error, QS_BAD_INPUT, "a row has at most %d bytes",
                                 QS_MAX_ROW_BYTES);
        }
        if (*length > 0 || (byte != ' ' && byte != '\t')) {
            line[(*length)++] = (char)byte;
        }
    }
    return qs_input_ok(input, error);
}

bool qs_rows_read(qs_input *input, qs_rows *rows, qs_error *error)
{
    char line[QS_MAX_ROW_BYTES];
    qs_input_as_text(input);
    while (qs_input_peek(input) != QS_END) {
        const unsigned long long number = input->line;
        size_t length;
        if (!read_line(input, line, &length, error)) {
            return false;
        }
        if (length > 0 && !add_row(rows, line, length, error)) {
            return qs_fail_within(error, "%s:%llu", input->name, number);
        }
    }
    const qs_partition copies = qs_rows_split(rows, ~(qs_keys)0);
    if (!qs_input_ok(input, error) || !qs_rows_ok(rows, error)) {
        return false;
    }
    for (rows->count = 0; rows->count < copies.count; rows->count++) {
        rows->at[rows->count] = *copies.at[rows->count].at[0];
    }
    return rows->count > 0 || qs_fail(error, QS_BAD_INPUT, "%s holds no rows", input->name);
}

/* Without locks, a file is still safe with one process. */
static void lock(const qs_journal *journal, int operation)
{
    if (journal->regular) {
        flock(journal->descriptor, operation);
    }
}

static bool is_half_a_row(const char *line, size_t length)
{
    const size_t opening = strlen(row_opening);
    if (memcmp(line, row_opening, length < opening ? length : opening) != 0) {
        return false;
    }
    json_error_t fault;
    json_t *row = json_loadb(line, length, 0, &fault);
    json_decref(row);
    /* Any other fault is somebody's editing, which reading will name. */
    return row == NULL && (size_t)fault.position + LONGEST_CHARACTER >= length;
}

/* Drops a half-written last row. `open_line` says whether the file then still ends within a line.
 */
static bool mend(const qs_journal *journal, bool *open_line, qs_error *error)
{
    char tail[QS_MAX_ROW_BYTES];
    const off_t size = lseek(journal->descriptor, 0, SEEK_END);
    const size_t wanted = size < (off_t)sizeof tail ? (size_t)size : sizeof tail;
    if (size < 0 ||
        pread(journal->descriptor, tail, wanted, size - (off_t)wanted) != (ssize_t)wanted) {
        return qs_fail_errno(error, "cannot read %s", journal->path);
    }
    size_t length = 0;
    while (length < wanted && tail[wanted - length - 1] != '\n') {
        length++;
    }
    *open_line = length > 0 && !is_half_a_row(tail + wanted - length, length);
    return length == 0 || *open_line || ftruncate(journal->descriptor, size - (off_t)length) == 0 ||
           qs_fail_errno(error, "cannot write %s", journal->path);
}

/* Rows can be read from UTF-16 or compressed data, but not added to it. */
static bool check_opening(const qs_journal *journal, qs_error *error)
{
    char opening[64] = "";
    const ssize_t size = pread(journal->descriptor, opening, sizeof opening - 1, 0);
    const char *brace = opening + strspn(opening, " \t\r\n\xef\xbb\xbf");
    return size == 0 || (brace[0] == '{' && (brace[1] != '\0' || size == 1)) ||
           qs_fail(error, QS_BAD_INPUT, "it does not start with a row in uncompressed UTF-8");
}

static bool read_saved(const qs_journal *journal, qs_rows *rows, qs_error *error)
{
    bool open_line = false;
    if (!check_opening(journal, error) || !mend(journal, &open_line, error)) {
        return false;
    }
    if (lseek(journal->descriptor, 0, SEEK_END) == 0) {
        return true;
    }
    qs_input *input = qs_input_open(journal->path, error);
    const bool ok = input != NULL && qs_rows_read(input, rows, error);
    qs_input_close(input);
    /* A last row without its line's end would spoil a file that is joined to this one. */
    return ok && (!open_line || write(journal->descriptor, "\n", 1) == 1 ||
                  qs_fail_errno(error, "cannot write %s", journal->path));
}

bool qs_journal_open(qs_journal *journal, const char *path, qs_rows *rows, qs_error *error)
{
    if (strcmp(path, "-") == 0 || qs_path_plain_length(path) < strlen(path)) {
        return qs_fail(error, QS_BAD_INPUT, "--raw needs the name of an uncompressed file");
    }
    struct stat file;
    const bool regular = stat(path, &file) != 0 || S_ISREG(file.st_mode);
    const int mode = (regular ? O_RDWR : O_WRONLY) | O_APPEND | O_CREAT | O_CLOEXEC;
    const int descriptor = open(path, mode, 0666);
    if (descriptor < 0) {
        return qs_fail_errno(error, "cannot write %s", path);
    }
    *journal = (qs_journal){path, descriptor, regular};
    lock(journal, LOCK_EX);
    const bool ok = !regular || read_saved(journal, rows, error);
    lock(journal, LOCK_UN);
    return ok || (error->status == QS_BAD_INPUT &&
                  qs_fail_within(error, "--raw cannot resume %s, and does not overwrite it", path));
}

/* Another process may have been killed since the file was opened, so it is mended each time. */
bool qs_journal_add(const qs_journal *journal, const qs_row *row, qs_error *error)
{
    json_t *object = qs_row_json(row, true);
    char *line = json_dumps(object, JSON_REAL_PRECISION(15));
    json_decref(object);
    bool open_line = false;
    lock(journal, LOCK_EX);
    const bool ok = (line != NULL || qs_out_of_memory(error)) &&
                    (!journal->regular || mend(journal, &open_line, error)) &&
                    (dprintf(journal->descriptor, "%s%s\n", open_line ? "\n" : "", line) >= 0 ||
                     qs_fail_errno(error, "cannot write %s", journal->path));
    lock(journal, LOCK_UN);
    free(line);
    return ok;
}

bool qs_journal_close(const qs_journal *journal, qs_error *error)
{
    const bool ok = !journal->regular || fsync(journal->descriptor) == 0 ||
                    qs_fail_errno(error, "cannot write %s", journal->path);
    if (journal->path != NULL) {
        close(journal->descriptor);
    }
    return ok;
}
