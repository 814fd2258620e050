#include "command/run_output.h"

#include <math.h>
#include <stdio.h>

const cmd_option cmd_opt_checker = {
    .name = "checker",
    .value = "CMD",
    .help = "Also have this program check each {proof} of {cnf}. It must print 's VERIFIED'."};

typedef struct {
    const char *name;
    double size;
} unit;

typedef struct {
    char text[48];
} figure;

/* The units rise, and end with a NULL name. */
static figure in_units(double amount, const unit *units)
{
    while (units[1].name != NULL && amount >= units[1].size) {
        units++;
    }
    const double count = amount / units->size;
    figure written;
    snprintf(written.text, sizeof written.text, "%.*f %s", count < 100 && count != floor(count),
             count, units->name);
    return written;
}

static figure duration(double seconds)
{
    static const unit units[] = {{"ms", 1e-3}, {"s", 1},        {"min", 60},
                                 {"h", 3600},  {"days", 86400}, {"years", 31557600},
                                 {NULL, 0}};
    return in_units(seconds, units);
}

json_t *cmd_seconds_fact(const cmd_call *call, json_t *facts, const char *json_key,
                         const char *text_key, double seconds)
{
    const figure written = duration(seconds);
    return call->json ? qs_json_with(facts, json_key, json_real(round(seconds * 1000) / 1000))
                      : qs_json_with(facts, text_key, json_string(written.text));
}

json_t *cmd_bytes_fact(const cmd_call *call, json_t *facts, const char *json_key,
                       const char *text_key, double bytes)
{
    static const unit units[] = {{"bytes", 1}, {"kB", 1e3},  {"MB", 1e6},
                                 {"GB", 1e9},  {"TB", 1e12}, {NULL, 0}};
    const figure written = in_units(bytes, units);
    return call->json ? qs_json_with_count(facts, json_key, (uint64_t)bytes)
                      : qs_json_with(facts, text_key, json_string(written.text));
}

json_t *cmd_cost_facts(const cmd_call *call, json_t *facts, const qs_tally *tally)
{
    facts = cmd_seconds_fact(call, facts, "cpu_seconds", "cpu_time", tally->cpu_seconds);
    if (tally->proof_bytes > 0) {
        facts = cmd_bytes_fact(call, facts, "proof_bytes", "proofs", (double)tally->proof_bytes);
    }
    return facts;
}

json_t *cmd_outcome_facts(const qs_outcome *outcome)
{
    const int n = outcome->best.board.n;
    const int k = (int)outcome->best.board.count;
    json_t *facts = qs_objective_of(outcome->problem)->finds_k
                        ? json_pack("{ss si si}", "problem", outcome->problem->name, "n", n, "k", k)
                        : json_pack("{si si si}", "n", n, "k", k, "free", outcome->best.value);
    facts = qs_json_with(facts, "evidence", json_string(outcome->evidence));
    facts = qs_json_with(facts, "engine", json_string(outcome->engine));
    return outcome->checker == NULL
               ? facts
               : qs_json_with(facts, "checker", qs_json_text(outcome->checker));
}

json_t *cmd_rare_fact(const cmd_call *call, json_t *facts, const char *key, size_t count)
{
    return call->json || count > 0 ? qs_json_with_count(facts, key, count) : facts;
}

static void show_progress(void *context, const qs_tally *tally)
{
    const cmd_call *call = context;
    if (tally->cpu_seconds <= 0) {
        cmd_progress(call, "N = %d: %zu of %zu cubes", tally->n, tally->done, tally->total);
        return;
    }
    const double each = tally->cpu_seconds / (double)tally->done;
    const figure left = duration(each * (double)(tally->total - tally->done) / call->jobs);
    cmd_progress(call, "N = %d: %zu of %zu cubes, best board %d, about %s left", tally->n,
                 tally->done, tally->total, tally->value, left.text);
}

bool cmd_read_workplace(cmd_call *call, const char *folder, qs_workplace *place, qs_error *error)
{
    *place = (qs_workplace){.folder = folder,
                            .shard = {1, 1},
                            .jobs = call->jobs,
                            .checker = cmd_text(call, &cmd_opt_checker),
                            .stop = &call->stop,
                            .progress = show_progress,
                            .context = call};
    const char *shard = cmd_text(call, &cmd_opt_shard);
    return shard == NULL || qs_shard_parse(shard, &place->shard, error);
}
