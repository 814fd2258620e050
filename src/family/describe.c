/* A graded family for people: its table, and the description that goes with a benchmark set. */
#include "family/manifest.h"

#include "base/memory.h"
#include "base/version.h"
#include "report/escape.h"
#include "report/table.h"

#include <string.h>

static json_t *grade_facts(const json_t *entry)
{
    const json_t *times = json_object_get(entry, "times");
    long long runs = 0;
    long long solved = 0;
    for (size_t i = 0; i < json_array_size(times); i++) {
        runs += qs_json_get_integer(json_array_get(times, i), "runs");
        solved += qs_json_get_integer(json_array_get(times, i), "solved");
    }
    const qs_instance instance = qs_instance_of(entry);
    json_t *facts = json_pack(
        "{ss ss ss sI sI sO*}", "formula", instance.file, "expected", instance.expected, "evidence",
        instance.evidence, "variables", qs_json_get_integer(entry, "variables"), "clauses",
        qs_json_get_integer(entry, "clauses"), "PAR-2", json_object_get(entry, "par2"));
    return qs_json_with(facts, "solved", json_sprintf("%lld/%lld", solved, runs));
}

bool qs_family_write_grades(qs_output *out, const json_t *entries, qs_error *error)
{
    static const char *const columns[] = {"formula",  "variables", "clauses", "expected",
                                          "evidence", "solved",    "PAR-2",   NULL};
    qs_table table = {0};
    for (size_t i = 0; i < json_array_size(entries); i++) {
        qs_table_facts(&table, columns, grade_facts(json_array_get(entries, i)), "-");
    }
    return qs_table_finish(&table, QS_TABLE_ALIGNED, out, error);
}

/* How many entries have that text under the key. */
static size_t count_with(const json_t *entries, const char *key, const char *text)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *value = qs_json_get_text(json_array_get(entries, i), key);
        count += value != NULL && strcmp(value, text) == 0;
    }
    return count;
}

static void describe_problems(qs_output *out, const json_t *entries)
{
    qs_write_text(out, "\nProblems\n\nA queen attacks its row, its column and its two diagonals on "
                       "an N x N board. A square\nis free if none of its four lines holds a queen. "
                       "A file's name gives the problem, its\nnumbers and the chosen settings, and "
                       "its comments give all that were used.\n\n");
    const qs_problem_kind *kind = NULL;
    for (size_t i = 0; (kind = qs_problem_kind_at(i)) != NULL; i++) {
        if (count_with(entries, "problem", kind->name) > 0) {
            qs_printf(out, "  %s: %s\n", kind->name, kind->summary);
        }
    }
}

static void describe_evidence(qs_output *out, const json_t *entries)
{
    static const char *const grounds[][2] = {
        {"board", "A solution was validated."},
        {"lower-bound", "A board that reaches the target was validated."},
        {"exhaustive", "A complete search found no solution."},
        {"arithmetic", "The bound was compared with 0 and N."},
        {"conjecture", "Local search found no solution, which proves nothing."},
        {"none", "The answer is not known."}};
    qs_write_text(out, "\nExpected answers\n\nThey were found without a SAT solver or an encoding. "
                       "manifest.json has the boards.\n\n");
    for (size_t i = 0; i < QS_LENGTH(grounds); i++) {
        if (count_with(entries, "evidence", grounds[i][0]) > 0) {
            qs_printf(out, "  %s: %s\n", grounds[i][0], grounds[i][1]);
        }
    }
}

/* One line for each solver and limit. The lines are keys of an object, so that each stands once. */
static bool describe_solvers(qs_output *out, const json_t *entries, qs_error *error)
{
    json_t *lines = json_object();
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *list = json_object_get(json_array_get(entries, i), "times");
        for (size_t j = 0; lines != NULL && j < json_array_size(list); j++) {
            const json_t *times = json_array_get(list, j);
            const char *solver = qs_json_get_text(times, "solver");
            const char *version = qs_json_get_text(times, "solver_version");
            const char *options = qs_json_get_text(times, "solver_options");
            json_t *line = json_sprintf(
                "%s%s%s%s%s, limit %g s", solver != NULL ? solver : "?", version != NULL ? " " : "",
                version != NULL ? version : "", options != NULL ? " with " : "",
                options != NULL ? options : "", qs_json_get_number(times, "time_limit"));
            lines = qs_json_with(lines, line != NULL ? json_string_value(line) : "", line);
        }
    }
    qs_write_text(out,
                  "\nHardness\n\nPAR-2 is the mean CPU time in seconds, where a run without an "
                  "answer counts as twice its\ntime limit. The runs were on the formulas "
                  "before any scrambling, with these solvers:\n\n");
    for (void *at = json_object_iter(lines); at != NULL; at = json_object_iter_next(lines, at)) {
        qs_write_text(out, "  ");
        qs_write_plain(out, json_object_iter_key(at));
        qs_write_char(out, '\n');
    }
    qs_write_char(out, '\n');
    const bool ok = qs_json_made(lines, error) != NULL;
    json_decref(lines);
    return ok;
}

bool qs_family_describe(qs_output *out, const json_t *entries, qs_error *error)
{
    qs_printf(out,
              "%zu benchmark formulas from queensat " QS_VERSION
              "\n\nExpected: %zu satisfiable and %zu unsatisfiable.\n",
              json_array_size(entries), count_with(entries, "expected", "sat"),
              count_with(entries, "expected", "unsat"));
    describe_problems(out, entries);
    describe_evidence(out, entries);
    return describe_solvers(out, entries, error) && qs_family_write_grades(out, entries, error);
}
