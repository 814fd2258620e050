/* A problem's whole formula: its model, the clauses of its restrictions, and any shuffle. The
 * restrictions speak only of squares, so every problem on a board gets them in the same way. */
#include "base/memory.h"
#include "board/symmetry.h"
#include "cnf/shuffle.h"
#include "encodings/models/parts.h"

#include <assert.h>
#include <string.h>

/* `offset` chooses the colour. The squares may be NULL. */
static void fix_squares(qs_sink *sink, const qs_square_map *map, int n, const qs_board *squares,
                        int offset, bool given)
{
    qs_sink_group(sink, given ? "given" : "blocked",
                  given ? "The given squares have their queens."
                        : "No queen stands on a blocked square.");
    for (size_t i = 0; squares != NULL && i < squares->count; i++) {
        const qs_square square = squares->queens[i];
        const int input = offset + qs_queen_variable(n, square.row - 1, square.column - 1);
        qs_square_clauses(sink, map, QS_FALSE, given ? 0 : input, given ? input : 0, QS_FALSE);
    }
}

/* A queen implies its image. Repeating the symmetry leads back to it, so the converse follows. */
static void tie_images(qs_sink *sink, const qs_square_map *map, int n, qs_symmetric symmetric,
                       int offset)
{
    const int symmetry = qs_symmetric_map(symmetric);
    const int image_offset = (symmetry & QS_SWAP_COLOURS) != 0 ? n * n - offset : offset;
    qs_sink_group(sink, "symmetric", "The image of each queen is a queen too.");
    for (int square = 1; square <= n * n && !qs_sink_failed(sink); square++) {
        const int image = image_offset + qs_image_variable(n, square, symmetry % QS_SYMMETRIES);
        if (image != offset + square) {
            qs_square_clauses(sink, map, QS_FALSE, offset + square, image, QS_FALSE);
        }
    }
}

static void add_restrictions(const qs_problem *problem, const qs_square_map *map, qs_sink *sink)
{
    const qs_restrictions *restrictions = &problem->restrictions;
    const int n = problem->n;
    for (int colour = 0; colour < problem->kind->colours; colour++) {
        const int offset = colour * n * n;
        fix_squares(sink, map, n, colour == 0 ? &restrictions->given : restrictions->given.black,
                    offset, true);
        fix_squares(sink, map, n, &restrictions->blocked, offset, false);
        if (restrictions->symmetric != QS_SYMMETRIC_ANY) {
            tie_images(sink, map, n, restrictions->symmetric, offset);
        }
    }
}

/* The input that a name such as "queen(3,4)" stands for, or 0. The name may be NULL. */
static int square_named(const qs_problem *problem, const char *name)
{
    static const char opening[] = "queen(";
    const int n = problem->n;
    if (name == NULL || !problem->kind->on_board || strncmp(name, opening, strlen(opening)) != 0) {
        return 0;
    }
    char *end = NULL;
    const long row = strtol(name + strlen(opening), &end, 10);
    const long column = *end == ',' ? strtol(end + 1, &end, 10) : 0;
    const bool fits = strcmp(end, ")") == 0 && row >= 1 && row <= n && column >= 1 && column <= n;
    return fits ? qs_queen_variable(n, (int)row - 1, (int)column - 1) : 0;
}

/* Squares are found through the map. Any other name makes the formula work out all of its own. */
static bool needs_names(const qs_problem *problem)
{
    for (size_t i = 0; problem->added != NULL && i < problem->added->length; i++) {
        const char *name = problem->added->words[i].name;
        if (problem->added->words[i].literal != 0 && name != NULL &&
            square_named(problem, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Gives each square that the added clauses name a variable, in a model that has none. */
static void define_squares(const qs_problem *problem, const qs_square_map *map, qs_sink *sink,
                           int *variables)
{
    for (size_t i = 0; i < problem->added->length; i++) {
        const int square = square_named(problem, problem->added->words[i].name);
        if (square != 0 && variables[square] == 0) {
            const int variable = variables[square] = qs_sink_variable(sink);
            QS_NAME(sink, variable, "queen(%d,%d)", (square - 1) / problem->n + 1,
                    (square - 1) % problem->n + 1);
            qs_square_clauses(sink, map, -variable, 0, square, QS_FALSE);
            qs_square_clauses(sink, map, variable, square, 0, QS_FALSE);
        }
    }
}

/* A number may be at most `limit`. `squares` is NULL if they are the first variables. */
static int resolve(const qs_problem *problem, qs_sink *sink, const int *squares, int limit,
                   const qs_added_word *word)
{
    const char *source = problem->added->source;
    int literal = square_named(problem, word->name);
    if (literal != 0) {
        return word->literal * (squares != NULL ? squares[literal] : literal);
    }
    if (word->name == NULL && abs(word->literal) > limit) {
        qs_error_set(
            &sink->error, QS_BAD_INPUT,
            "%s:%d: the formula has %d variables, not %d; a header 'p cnf' can declare more",
            source, word->line, limit, abs(word->literal));
    }
    if (word->name != NULL && qs_legend_find(sink->legend, word->name, &literal, &sink->error) &&
        literal == 0) {
        qs_error_set(&sink->error, QS_BAD_INPUT,
                     "%s:%d: unknown name '%.80s'; 'encode --names' lists this formula's", source,
                     word->line, word->name);
    }
    return word->name != NULL ? word->literal * literal : word->literal;
}

static void add_clauses(const qs_problem *problem, const qs_square_map *map, qs_sink *sink)
{
    const qs_added *added = problem->added;
    qs_sink_group(sink, "added", "These are the clauses of --clauses.");
    QS_ENTER(sink, "added");
    qs_sink_reach(sink, added->declared);
    QS_LEAVE(sink);
    const int limit = sink->size.variables;
    int *clause = qs_literals_from(sink, 0, added->length);
    int *squares = NULL;
    if (clause != NULL && map->spans != NULL &&
        (squares = qs_alloc((size_t)map->inputs + 1, sizeof *squares, &sink->error)) != NULL) {
        define_squares(problem, map, sink, squares);
    }
    size_t length = 0;
    for (size_t i = 0; clause != NULL && i < added->length && !qs_sink_failed(sink); i++) {
        if (added->words[i].literal != 0) {
            clause[length++] = resolve(problem, sink, squares, limit, &added->words[i]);
        } else {
            qs_sink_clause(sink, clause, length);
            length = 0;
        }
    }
    free(squares);
    free(clause);
}

double qs_problem_predict(const qs_problem *problem, bool native)
{
    const qs_restrictions *restrictions = &problem->restrictions;
    return qs_problem_model(problem)->predict(problem, native) +
           (double)(qs_given_count(restrictions) + problem->added_clauses) +
           (double)restrictions->blocked.count * problem->kind->colours +
           (restrictions->symmetric != QS_SYMMETRIC_ANY ? qs_problem_inputs(problem) : 0);
}

bool qs_problem_prepare(qs_problem *problem, bool native, bool split, qs_error *error)
{
    if (!qs_problem_complete(problem, error)) {
        return false;
    }
    if (split && (!qs_problem_model(problem)->splits || qs_problem_maximises(problem))) {
        return qs_fail(error, QS_BAD_INPUT,
                       "cubes come from the shape split, which needs --model lines or levels, and "
                       "a fixed number of free squares or black queens");
    }
    const bool shuffle = problem->settings.shuffle;
    const int limit = shuffle ? QS_MAX_SHUFFLED_CLAUSES : QS_MAX_CLAUSES;
    const double size = qs_problem_predict(problem, native);
    return size <= limit ||
           qs_fail(error, QS_BAD_INPUT,
                   "the formula for %s %d is too large: about %.0f %s, and the limit%s is %d",
                   problem->kind->name, problem->n, size,
                   native ? "clauses and counted literals" : "clauses",
                   shuffle ? " with --shuffle" : "", limit);
}

static void send(const qs_problem *problem, qs_sink *sink, qs_clauses *cubes)
{
    assert(sink->size.variables == 0);
    qs_problem_model(problem)->build(problem, sink, cubes);
    qs_square_map map = {0};
    if (qs_problem_restricted(problem) && !qs_sink_failed(sink) &&
        qs_problem_map(problem, &map, &sink->error)) {
        add_restrictions(problem, &map, sink);
        if (problem->added != NULL) {
            add_clauses(problem, &map, sink);
        }
    }
    qs_square_map_release(&map);
    qs_sink_group(sink, NULL, NULL);
}

static void send_shuffled(const qs_problem *problem, qs_sink *sink, qs_clauses *cubes)
{
    qs_shuffler shuffler = {.next = sink,
                            .random = {problem->settings.shuffle_seed},
                            .scramble = problem->settings.scramble,
                            .cubes = cubes};
    qs_sink front = qs_shuffler_sink(&shuffler);
    front.legend = sink->legend;
    send(problem, &front, cubes);
    qs_sink_group(&front, "padding", "A clause that always holds mentions the last variable.");
    qs_shuffler_finish(&shuffler, &front);
    qs_sink_group(sink, NULL, NULL);
    if (problem->settings.scramble) {
        qs_sink_scramble_names(sink, problem->settings.shuffle_seed);
    }
}

void qs_problem_build_cubes(const qs_problem *asked, qs_sink *sink, qs_clauses *cubes)
{
    qs_problem problem = *asked;
    if (qs_sink_failed(sink) || !qs_problem_prepare(&problem, sink->backend.at_least != NULL,
                                                    cubes != NULL, &sink->error)) {
        return;
    }
    if (cubes != NULL) {
        qs_clauses_release(cubes);
    }
    assert(problem.settings.shuffle || !problem.settings.scramble);
    if (problem.added == NULL && problem.added_clauses > 0) {
        qs_error_set(&sink->error, QS_BAD_INPUT,
                     "the clauses that were added to this formula are not at hand");
        return;
    }
    qs_legend *wanted = sink->legend;
    qs_legend own = {0};
    const bool borrows_names = !qs_naming(sink) && needs_names(&problem);
    if (borrows_names) {
        sink->legend = wanted != NULL ? wanted : &own;
        sink->legend->naming = true;
    }
    (problem.settings.shuffle ? send_shuffled : send)(&problem, sink, cubes);
    if (borrows_names) {
        qs_legend_release(sink->legend);
        sink->legend = wanted;
    }
}

void qs_problem_build(const qs_problem *problem, qs_sink *sink)
{
    qs_problem_build_cubes(problem, sink, NULL);
}
