/* The public way to run a command, and its reply. */
#include "api/call.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/version.h"

#include <queensat/queensat.h>

struct qs_reply {
    qs_output *text;
    json_t *facts; /* Parsed when first asked for. A value that was asked for is a string. */
};

const char *qs_version(void)
{
    return QS_VERSION;
}

bool qs_api_call_open(qs_api_call *self, const cmd_command *command, const char *const *operands,
                      const char *const *options, qs_monitor *monitor, qs_error *error)
{
    *self = (qs_api_call){.call = {.command = command,
                                   .monitor = monitor,
                                   .stop.parent = monitor != NULL ? &monitor->stop : NULL},
                          .locale = newlocale(LC_ALL_MASK, "C", (locale_t)0),
                          .outer_stop = qs_stop_for_pipes()};
    if (self->locale == (locale_t)0) {
        return qs_out_of_memory(error);
    }
    self->outer_locale = uselocale(self->locale);
    qs_stop_set_for_pipes(&self->call.stop);
    return cmd_parse_lists(&self->call, operands, options, error) &&
           cmd_refuse(&self->call, &cmd_opt_help, "is for the command line", error) &&
           cmd_read_shared_options(&self->call, error);
}

void qs_api_call_close(qs_api_call *self)
{
    cmd_progress_clear(&self->call);
    cmd_call_release(&self->call);
    qs_stop_set_for_pipes(self->outer_stop);
    if (self->locale != (locale_t)0) {
        uselocale(self->outer_locale);
        freelocale(self->locale);
    }
}

/* Makes the call print JSON into a new reply. */
static bool begin_reply(cmd_call *call, qs_reply **reply, qs_error *error)
{
    call->json = true;
    return cmd_parse_lists(call, NULL, QS_LIST("json"), error) &&
           (*reply = qs_alloc(1, sizeof **reply, error)) != NULL &&
           (call->out = (*reply)->text = qs_output_memory(error)) != NULL;
}

/* Keeps the reply only if it is whole, and turns a verdict of "wrong" into a failure. */
static bool end_reply(const cmd_call *call, bool ok, qs_reply **reply, qs_error *error)
{
    size_t size = 0;
    const bool written = call->out != NULL && qs_output_ok(call->out, error);
    if (written && (ok || error->status == QS_INVALID || error->status == QS_NO_ANSWER)) {
        qs_output_bytes(call->out, &size);
    }
    if (size == 0) {
        qs_reply_free(*reply);
        *reply = NULL;
    }
    if (!ok || !written || call->exit_code == CMD_DONE || call->exit_code >= CMD_SATISFIABLE) {
        return ok && written;
    }
    const char *reason = *reply != NULL ? qs_reply_get(*reply, "reason") : NULL;
    return qs_fail(error, call->exit_code == CMD_WRONG ? QS_INVALID : QS_NO_ANSWER, "%s",
                   reason != NULL ? reason : "the reply says what is wrong or still open");
}

/* `boards` may be NULL. */
static bool run(const cmd_command *command, const char *const *operands, const char *const *options,
                qs_board_list *boards, qs_monitor *monitor, qs_reply **reply, qs_error *error)
{
    qs_api_call self;
    qs_error cause = {0};
    bool ok = qs_api_call_open(&self, command, operands, options, monitor, &cause);
    self.call.boards = boards;
    ok = ok && begin_reply(&self.call, reply, &cause) && command->run(&self.call, &cause);
    ok = end_reply(&self.call, ok, reply, &cause);
    qs_api_call_close(&self);
    if (!ok) {
        *error = cause;
    }
    return ok;
}

bool qs_run(const char *command, const char *const *operands, const char *const *options,
            qs_monitor *monitor, qs_reply **reply, qs_error *error)
{
    *reply = NULL;
    const char *name = command != NULL ? command : "";
    const cmd_command *named = cmd_command_named(name);
    return named != NULL ? run(named, operands, options, NULL, monitor, reply, error)
                         : qs_fail(error, QS_BAD_INPUT, "'%.60s' is not a command", name);
}

bool qs_board_check(const qs_board *board, const char *problem, const char *const *options,
                    qs_reply **reply, qs_error *error)
{
    *reply = NULL;
    qs_board_list boards = {0};
    const bool ok = qs_api_copy_boards(&boards, board, 1, error) &&
                    run(cmd_command_named("check"), QS_LIST(problem, "the board"), options, &boards,
                        NULL, reply, error);
    qs_board_list_release(&boards);
    return ok;
}

const char *qs_reply_json(const qs_reply *reply)
{
    return qs_output_bytes(reply->text, NULL);
}

const char *qs_reply_get(qs_reply *reply, const char *key)
{
    if (reply->facts == NULL) {
        reply->facts = json_loads(qs_reply_json(reply), 0, NULL);
    }
    const json_t *value = json_object_get(reply->facts, key);
    if (value != NULL && !json_is_null(value) && !json_is_string(value)) {
        char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
        json_object_set_new(reply->facts, key, json_string(text));
        free(text);
    }
    return qs_json_get_text(reply->facts, key);
}

void qs_reply_free(qs_reply *reply)
{
    if (reply != NULL) {
        qs_output_discard(reply->text);
        json_decref(reply->facts);
        free(reply);
    }
}
