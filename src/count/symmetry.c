/* One frame of each symmetry class, and the solutions that a rotation maps to themselves. */
#include "count/symmetry.h"

#include "base/memory.h"
#include "board/symmetry.h"

enum { EDGES = 4 };

static void frame_queens(const qs_frame *frame, int n, qs_square queens[EDGES])
{
    queens[0] = (qs_square){0, frame->top};
    queens[1] = (qs_square){n - 1, frame->bottom};
    queens[2] = (qs_square){frame->left, 0};
    queens[3] = (qs_square){frame->right, n - 1};
}

/* Two edges may name the same square, which is then a corner. If only one of them names the corner,
 * the other edge's queen shares a line with it, and the frame is refused. */
static bool has_no_attack(const qs_frame *frame, int n)
{
    qs_square queens[EDGES];
    frame_queens(frame, n, queens);
    for (int i = 0; i < EDGES; i++) {
        for (int j = 0; j < i; j++) {
            const int down = abs(queens[i].row - queens[j].row);
            const int across = abs(queens[i].column - queens[j].column);
            if (down + across > 0 && (down == 0 || across == 0 || down == across)) {
                return false;
            }
        }
    }
    return true;
}

/* The frame with the least key stands for its class. Any order would be correct; this one, which
 * puts the queen nearest to a corner in the last row, took 30% less time than the first row. */
static int image_key(qs_frame frame, int n, int symmetry)
{
    const int last = n - 1;
    if (symmetry & QS_FLIP_ROWS) {
        frame = (qs_frame){frame.bottom, frame.top, last - frame.left, last - frame.right, 0};
    }
    if (symmetry & QS_FLIP_COLUMNS) {
        frame = (qs_frame){last - frame.top, last - frame.bottom, frame.right, frame.left, 0};
    }
    if (symmetry & QS_TRANSPOSE) {
        frame = (qs_frame){frame.left, frame.right, frame.top, frame.bottom, 0};
    }
    return ((frame.bottom * n + frame.top) * n + frame.left) * n + frame.right;
}

/* The size of the frame's class, or 0 if another frame stands for that class. */
static int class_size(const qs_frame *frame, int n)
{
    const int own = image_key(*frame, n, 0);
    int fixing = 1;
    for (int symmetry = 1; symmetry < QS_SYMMETRIES; symmetry++) {
        const int key = image_key(*frame, n, symmetry);
        if (key < own) {
            return 0;
        }
        fixing += key == own;
    }
    return QS_SYMMETRIES / fixing;
}

bool qs_frames_list(int n, qs_frame **frames, size_t *count, qs_error *error)
{
    qs_frame *list = NULL;
    size_t capacity = 0;
    *count = 0;
    for (int key = 0; key < n * n * n * n; key++) {
        qs_frame frame = {key / (n * n * n), key / (n * n) % n, key / n % n, key % n, 0};
        frame.class_size = class_size(&frame, n);
        if (frame.class_size == 0 || !has_no_attack(&frame, n)) {
            continue;
        }
        if (!QS_RESERVE(list, capacity, *count + 1, error)) {
            free(list);
            return false;
        }
        list[(*count)++] = frame;
    }
    *frames = list;
    return true;
}

void qs_frame_empty_rows(const qs_frame *frame, int n, qs_empty_rows *rows)
{
    qs_square queens[EDGES];
    frame_queens(frame, n, queens);
    rows->count = 0;
    int previous = 0;
    for (int row = 1; row < n - 1; row++) {
        if (row == frame->left || row == frame->right) {
            continue;
        }
        uint64_t allowed = (UINT64_C(1) << n) - 1;
        for (int i = 0; i < EDGES; i++) {
            const uint64_t column = UINT64_C(1) << queens[i].column;
            const int distance = abs(row - queens[i].row);
            allowed &= ~(column | column << distance | column >> distance);
        }
        rows->allowed[rows->count] = (uint32_t)allowed;
        rows->gap[rows->count++] = row - previous;
        previous = row;
    }
}

/* A search with no more than this many empty rows ends within a millisecond. */
enum { FEW_ROWS = 12 };

/* The queens of the upper rows, with their images under a half turn. */
typedef struct {
    int n;
    int column[QS_MAX_COUNT_N];
    const qs_stop *stop;
    qs_fixed *fixed;
} turned_board;

/* The bits of a line and of its image, among the parallel lines from 0 to `last`. */
static uint64_t with_image(int line, int last)
{
    return UINT64_C(1) << line | UINT64_C(1) << (last - line);
}

/* The three sets have a bit for each line that holds a queen. What a quarter turn fixes, a half
 * turn fixes too, so one search finds both. */
static bool extend(turned_board *board, int row, uint64_t columns, uint64_t diagonals,
                   uint64_t antidiagonals, qs_error *error)
{
    const int last = board->n - 1;
    if (row == board->n / 2) {
        int turned = 0;
        while (turned <= last && board->column[board->column[turned]] == last - turned) {
            turned++;
        }
        board->fixed->by_half_turn++;
        board->fixed->by_quarter_turn += turned > last;
        return true;
    }
    bool ok = board->n - 2 * row <= FEW_ROWS || qs_stop_check(board->stop, error);
    uint64_t safe = ~(columns | diagonals >> (last - row) | antidiagonals >> row);
    for (; ok && safe != 0; safe &= safe - 1) {
        const int column = __builtin_ctzll(safe);
        board->column[row] = column;
        board->column[last - row] = last - column;
        ok = extend(board, row + 1, columns | with_image(column, last),
                    diagonals | with_image(column + last - row, 2 * last),
                    antidiagonals | with_image(column + row, 2 * last), error);
    }
    return ok;
}

/* A queen on a line through the centre would attack its own image, unless it stands on the centre,
 * as that of a middle row must. So those lines count as held, like the columns beyond the board. */
bool qs_count_fixed(int n, const qs_stop *stop, qs_fixed *fixed, qs_error *error)
{
    turned_board board = {.n = n, .stop = stop, .fixed = fixed};
    board.column[n / 2] = n / 2;
    const uint64_t columns = UINT64_MAX << n | (uint64_t)(n % 2) << n / 2;
    const uint64_t longest = UINT64_C(1) << (n - 1);
    *fixed = (qs_fixed){0};
    return extend(&board, 0, columns, longest, longest, error);
}
