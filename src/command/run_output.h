/* What prove, status and verify share: an option, and what they say about a run. */
#pragma once

#include "command/output.h"
#include "prove/prove.h"

extern const cmd_option cmd_opt_checker;

/* Reads --shard, --checker, --jobs and --time-limit, and has progress shown on a terminal. */
bool cmd_read_workplace(cmd_call *call, const char *folder, qs_workplace *place, qs_error *error);

/* For cmd_print_result: `n`, `k`, `free` or else `problem`, `evidence`, `engine`, and `checker` if
 * an outside checker has accepted every proof. */
json_t *cmd_outcome_facts(const qs_outcome *outcome);

/* Adds the count, in text only if it is not 0. */
json_t *cmd_rare_fact(const cmd_call *call, json_t *facts, const char *key, size_t count);

/* A number under --json, and otherwise a figure with its unit, such as "3.2 h" or "1.5 GB". */
json_t *cmd_seconds_fact(const cmd_call *call, json_t *facts, const char *json_key,
                         const char *text_key, double seconds);
json_t *cmd_bytes_fact(const cmd_call *call, json_t *facts, const char *json_key,
                       const char *text_key, double bytes);

/* Adds the cost of the cubes that are done. */
json_t *cmd_cost_facts(const cmd_call *call, json_t *facts, const qs_tally *tally);
