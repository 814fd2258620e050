/* A problem, its formula, and the way back from an assignment to a board. Each kind of problem is
 * described by one file in encodings/problems/, and no other code asks which kind it has. */
#pragma once

#include "base/json.h"
#include "board/restrictions.h"
#include "cnf/clauses.h"
#include "encodings/added.h"
#include "encodings/constraint.h"
#include "encodings/map.h"

enum {
    QS_MAX_ENCODED_N = 10000, /* For a problem on a board. */
    QS_MAX_CARD_N = 10000000,
    QS_MAX_CLAUSES = 200000000,
    QS_MAX_SHUFFLED_CLAUSES = 16000000, /* Lower, because shuffling stores the formula. */
    QS_MAX_MAPPED_N = 1000,             /* For a model without variables for the squares. */
    QS_MAX_SQUARE_LITERALS = 14,        /* Of a square in such a model: the bits of a column. */
    QS_MAXIMISE = -1
};

/* docs/compare.md has the measurements behind these. */
#define QS_DEFAULT_AMO "commander"
#define QS_DEFAULT_CARD "totalizer"
#define QS_DEFAULT_ORDER "hilbert"

/* How a problem is turned into a formula. Each setting is a choice from a list of names. */
typedef enum {
    QS_SET_AMO,
    QS_SET_CARD,
    QS_SET_CARD_QUEENS,
    QS_SET_CARD_FREE,
    QS_SET_MODEL,
    QS_SET_ORDER,
    QS_SET_SYMMETRY,
    QS_SETTINGS
} qs_setting;

/* Plain data that may be copied. Zeroed, it leaves every choice to qs_problem_complete. */
typedef struct {
    const char *chosen[QS_SETTINGS]; /* Static strings; NULL if not chosen, or not applicable. */
    bool shuffle;
    bool scramble; /* Needs `shuffle`. Also renames variables and flips signs, by the same seed. */
    uint64_t shuffle_seed;
    bool names; /* A written formula lists the name of every variable. */
} qs_settings;

typedef enum { QS_AT_MOST, QS_AT_LEAST, QS_EXACTLY, QS_RELATIONS } qs_relation;

typedef struct qs_problem_kind qs_problem_kind;

/* A plain copy shares the restrictions, so release only one of the two. */
typedef struct {
    const qs_problem_kind *kind;
    int n;
    int k; /* The kind's parameters say what these three mean. Unused ones are 0. */
    int free;
    qs_relation relation;
    bool or_better; /* The validator takes k for a bound. Our formulas always state it exactly. */
    qs_restrictions restrictions; /* Zeroed for none. */
    qs_added *added;      /* The clauses of --clauses, which count as a restriction; may be NULL. */
    size_t added_clauses; /* Their number, which alone is known of a formula that was read. */
    qs_settings settings;
} qs_problem;

typedef enum {
    QS_COUNT,  /* From 0 to n * n. */
    QS_TARGET, /* Free squares to reach, from 0 to n * n + 1; QS_MAXIMISE if it is left out. */
    QS_BOUND   /* Any integer. The option that gives it names the relation, as in --at-most 3. */
} qs_parameter_type;

/* One number of a problem, other than n. */
typedef struct {
    const char *key;   /* In comments, JSON and file names. "k" is the option -k, "free" --free. */
    const char *label; /* In help and messages. */
    qs_parameter_type type;
    bool defaults_to_n;
    const char *fact; /* Its key in the output of solve and decode; NULL leaves it out. */
} qs_parameter;

/* Where a family's expected answers come from. None of these uses a formula. */
typedef enum { QS_NO_ORACLE, QS_BY_ARITHMETIC, QS_BY_CONSTRUCTION, QS_BY_SEARCH } qs_oracle;

/* What `prove` and `find` make as large as possible, and what `best` stands for. */
typedef enum {
    QS_NO_OBJECTIVE,
    QS_MOST_FREE,     /* The squares that k queens leave free. */
    QS_LARGEST_ARMIES /* k itself. */
} qs_objective;

/* One way to state a problem. The functions take a completed problem and a fresh sink. */
typedef struct {
    const char *name; /* As in --model; NULL for the only model of its kind. */
    bool splits;      /* Whether `build` can be given cubes to fill, one for each shape. */
    /* `cubes` may be NULL. The restrictions are added afterwards. */
    void (*build)(const qs_problem *problem, qs_sink *sink, qs_clauses *cubes);
    double (*predict)(const qs_problem *problem, bool native);
    /* Stores the literals that make a square, whose row and column count from 0, and returns their
     * number. NULL if the inputs are the first variables. A model without variables for the squares
     * has nothing to count, and so takes no encoding. */
    size_t (*square)(int n, int row, int column, int *literals);
} qs_model;

struct qs_problem_kind {
    const char *name;
    const char *summary;            /* One sentence for the help, in terms of the labels. */
    const qs_parameter *parameters; /* Then one without a key. */
    int colours;   /* For sizes alone: there are n * n inputs for each colour of queens. */
    bool on_board; /* Otherwise there are n inputs, and no queens. */
    bool armies; /* Besides k white queens, k black ones stand on squares that those leave free. */
    bool independent; /* In a solution, no two queens share a line. */
    bool dominating;  /* In a solution, no square is free. */
    int better;       /* 1 if more queens than k would be better, -1 if fewer, and otherwise 0. */
    qs_objective objective;
    qs_oracle oracle;
    bool takes[QS_SETTINGS];
    qs_setting usual_encoding; /* QS_SET_AMO or QS_SET_CARD. */
    /* If not NULL, the unrestricted problem has so many solutions that a solver soon finds one if
     * it tries the squares in a random order, and soonest with this at-most-one encoding. */
    const char *random_order_amo;
    const char *cadical_option; /* Speeds up the unrestricted problem; may be NULL. */

    const qs_model *models; /* Then one without `build`. */
    /* The name of the default model. NULL if that is always the first. */
    const char *(*default_model)(const qs_problem *problem);
    /* The comment on the second n * n variables: its text before and after that number, or NULL. */
    const char *second[2];

    /* The validator: the first for a problem on a board, and otherwise the second. It shares no
     * logic with the formula, and fails with QS_INVALID. Restrictions are checked apart. */
    bool (*validate)(const qs_problem *problem, const qs_board *board, int64_t *free_squares,
                     qs_error *error);
    bool (*validate_values)(const qs_problem *problem, const bool *values, qs_error *error);
};

extern const qs_problem_kind qs_queens_problem, qs_nondom_problem, qs_card_problem;

/* Every kind, then NULL. */
const qs_problem_kind *qs_problem_kind_at(size_t index);

/* NULL if no kind has that name; the error then lists the names. */
const qs_problem_kind *qs_problem_kind_named(const char *name, qs_error *error);

/* The kind that has this objective, which must not be QS_NO_OBJECTIVE. */
const qs_problem_kind *qs_problem_kind_for(qs_objective objective);

/* The kind's parameter of that type, or NULL. */
const qs_parameter *qs_parameter_of_type(const qs_problem_kind *kind, qs_parameter_type type);

/* A target is the problem's `free`, and any other parameter its `k`. */
static inline int qs_parameter_get(const qs_problem *problem, const qs_parameter *parameter)
{
    return parameter->type == QS_TARGET ? problem->free : problem->k;
}

static inline void qs_parameter_set(qs_problem *problem, const qs_parameter *parameter, int value)
{
    *(parameter->type == QS_TARGET ? &problem->free : &problem->k) = value;
}

typedef struct {
    int least;
    int most;
} qs_limits;

qs_limits qs_size_limits(const qs_problem_kind *kind);
qs_limits qs_parameter_limits(const qs_parameter *parameter, int n);

/* The name of its option, such as "card-free". */
const char *qs_setting_name(qs_setting setting);

static inline bool qs_setting_names_encoding(qs_setting setting)
{
    return setting <= QS_SET_CARD_FREE;
}

/* The names that the kind takes for a setting, then NULL. Only the models differ between kinds. */
const char *qs_kind_choice(const qs_problem_kind *kind, qs_setting setting, size_t index);

/* The names that any kind takes, then NULL. */
const char *qs_setting_choice(qs_setting setting, size_t index);

/* Keeps no pointer to `name`. The error lists the valid names. */
bool qs_settings_choose(qs_settings *settings, qs_setting setting, const char *name,
                        qs_error *error);

/* Whether that name was chosen. */
bool qs_settings_have(const qs_settings *settings, qs_setting setting, const char *name);

/* The encoding that a setting names. QS_SET_AMO gives way to QS_SET_CARD where that was chosen
 * instead. With `native` the result is NULL, as qs_predict_between expects. */
const qs_encoding *qs_settings_encoding(const qs_settings *settings, qs_setting setting,
                                        bool native);

/* qs_json_with for the shuffle and each setting that was chosen, under keys such as "card_free". */
json_t *qs_json_with_settings(json_t *object, const qs_settings *settings);

/* "at-most", "at-least" or "exactly". */
const char *qs_relation_name(qs_relation relation);

/* Overwrites `copy`, which gets restrictions of its own. Release it whatever the result. */
bool qs_problem_copy(qs_problem *copy, const qs_problem *problem, qs_error *error);

void qs_problem_release(qs_problem *problem);

/* Whether it asks for as many free squares as possible, and so needs a format with an objective. */
bool qs_problem_maximises(const qs_problem *problem);

/* For a problem on a board: how many squares the (white) queens leave free at least. */
int qs_problem_least_free(const qs_problem *problem);

/* The model that the settings name, or else the default. */
const qs_model *qs_problem_model(const qs_problem *problem);

/* Whether a setting applies, with the problem's model. */
bool qs_problem_takes(const qs_problem *problem, qs_setting setting);

/* Whether --given, --blocked, --symmetric or --clauses applies. */
bool qs_problem_restricted(const qs_problem *problem);

/* Whether each image of a solution is surely one too, as classes and symmetry breaking need. */
bool qs_problem_has_classes(const qs_problem *problem);

/* Checks the numbers alone. */
bool qs_problem_check(const qs_problem *problem, qs_error *error);

/* Checks the numbers, refuses settings that make no sense together or for this problem, and fills
 * in the defaults. Settings that do not apply stay NULL. "card" is the default of "card-queens" and
 * "card-free", which are always filled in where they apply. It may be called again. */
bool qs_problem_complete(qs_problem *problem, qs_error *error);

/* About how many clauses a completed problem takes, without building them. `native` says that the
 * sink takes cardinality constraints as they are; each of their literals then counts as one. */
double qs_problem_predict(const qs_problem *problem, bool native);

/* Completes the problem. Refuses it if the formula would be too large, giving the predicted size,
 * or with `split` unless it can be split by shape. */
bool qs_problem_prepare(qs_problem *problem, bool native, bool split, qs_error *error);

/* Sends the formula to a fresh sink, shuffled if the settings say so. It prepares a copy of the
 * problem first. Ask qs_sink_ok afterwards. The sink's legend, if it has
 * one, gets the groups and names. */
void qs_problem_build(const qs_problem *problem, qs_sink *sink);

/* qs_problem_build with cubes. Unless `cubes` is NULL, it replaces them by one cube for
 * each shape that can reach the target. */
void qs_problem_build_cubes(const qs_problem *asked, qs_sink *sink, qs_clauses *cubes);

/* The number of squares of all colours, or of card's inputs: see encodings/map.h. Two assignments
 * are the same solution exactly when they agree on the inputs. */
int qs_problem_inputs(const qs_problem *problem);

/* Overwrites `map` with that of the problem's model, before any scrambling. Release it whatever the
 * result. */
bool qs_problem_map(const qs_problem *problem, qs_square_map *map, qs_error *error);

/* Replaces `board` (zeroed will do) by the sorted queens, if the problem has any. values[i] is the
 * value of input i, which only in the direct map is variable i. Nothing is validated. */
bool qs_problem_decode(const qs_problem *problem, const bool *values, qs_board *board,
                       qs_error *error);

/* How many queens a validator must ask of this army: k, or under `or_better` any better number that
 * the army has. */
int64_t qs_problem_army_size(const qs_problem *problem, const qs_board *army);

/* Accepts a board only if it solves the problem, restrictions included, and otherwise fails with
 * QS_INVALID. `free_squares` receives their count even then, or -1 if there is none. */
bool qs_problem_validate(const qs_problem *problem, const qs_board *board, int64_t *free_squares,
                         qs_error *error);

/* Decodes an assignment, read as qs_square_map_holds does, and validates it. A NULL map stands for
 * that of the problem's model. `free_squares` may be NULL, and receives 0 if there is no board. The
 * caller releases the board, whatever the result. */
bool qs_problem_accept(const qs_problem *problem, const qs_square_map *map, const bool *values,
                       int known, qs_board *board, int64_t *free_squares, qs_error *error);

/* The model of a formula of ours that a stored object describes, as a static string, if the object
 * is from before its kind had several and so names none. Otherwise NULL. */
const char *qs_json_unstated_model(const json_t *object);

/* qs_json_with for "problem", "n", each parameter, and any "symmetric" and "added_clauses".
 * QS_MAXIMISE is null. */
json_t *qs_json_with_problem(json_t *object, const qs_problem *problem);

/* The same under the keys that go with a board, and with any "or_better". */
json_t *qs_json_with_question(json_t *facts, const qs_problem *problem);
