/* Checking a folder of answers against a family's manifest. */
#include "family/manifest.h"

#include "base/digest.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

/* Result files come before logs, because MiniSat's log has no assignment. */
static const char *const extensions[] = {".result", ".res", ".sol", ".ans",
                                         ".answer", ".out", ".log", ".txt"};

/* The answer to x.cnf.gz may be named x.cnf.gz.out, x.cnf.out or x.out. */
qs_path qs_answer_file(const char *folder, const char *formula)
{
    const size_t plain = qs_path_plain_length(formula);
    const char *dot = memrchr(formula, '.', plain);
    const size_t stems[] = {strlen(formula), plain, dot == NULL ? plain : (size_t)(dot - formula)};
    for (size_t i = 0; i < QS_LENGTH(extensions); i++) {
        for (size_t j = 0; j < QS_LENGTH(stems); j++) {
            const qs_path path =
                qs_path_in(folder, "%.*s%s", (int)stems[j], formula, extensions[i]);
            if (qs_path_exists(path.text)) {
                return path;
            }
        }
    }
    return (qs_path){""};
}

/* A board has been validated by now. That there is none, or no better one, is only the solver's
 * word, unless the manifest knows it too. */
static qs_mark mark_solution(const qs_instance *instance, const qs_solution *solution,
                             qs_error *reason)
{
    const bool satisfiable = solution->decision.verdict == QS_SATISFIABLE;
    const bool optimum = solution->decision.optimum;
    const bool beats = instance->best >= 0 && solution->free > instance->best;
    if (!qs_instance_allows(instance, "the answer", qs_verdict_name(solution->decision.verdict),
                            reason)) {
        return QS_MARK_WRONG;
    }
    if (optimum && solution->free < instance->best) {
        qs_error_set(reason, QS_INVALID,
                     "the solver calls %" PRId64 " free squares optimal, but a board leaves %d",
                     solution->free, instance->best);
        return QS_MARK_WRONG;
    }
    if (satisfiable && (beats || strcmp(instance->expected, "unsat") == 0)) {
        return QS_MARK_BETTER;
    }
    if (satisfiable ? optimum && !instance->optimal : !instance->settled) {
        qs_error_set(reason, QS_NO_ANSWER, "only the solver says that %s",
                     satisfiable ? "no board is better" : "there is no solution");
        return QS_MARK_UNCONFIRMED;
    }
    return QS_MARK_OK;
}

static qs_mark check_answer(const qs_instance *instance, const qs_decode_request *request,
                            qs_instance_check *check)
{
    qs_error *reason = &check->reason;
    const char *formula = request->formula_path;
    qs_digest digest;
    const bool intact =
        qs_digest_file(formula, &digest, reason) &&
        (strcmp(digest.hex, instance->sha256) == 0 ||
         qs_fail(reason, QS_INVALID, "%s does not have the manifest's checksum", formula));
    if (intact && *request->answer_path == '\0') {
        qs_error_set(reason, QS_NO_ANSWER, "there is no answer, such as %s.out", instance->file);
        return QS_MARK_MISSING;
    }
    if (intact && qs_decode(request, &check->decoded, reason)) {
        return mark_solution(instance, &check->decoded.solution, reason);
    }
    if (reason->status == QS_INVALID) {
        return QS_MARK_WRONG;
    }
    return reason->status == QS_NO_ANSWER ? QS_MARK_UNKNOWN : QS_MARK_UNREADABLE;
}

bool qs_decode_family(const char *folder, const char *answers, const qs_stop *stop,
                      qs_family_check *family, qs_error *error)
{
    *family = (qs_family_check){0};
    if (!qs_path_is_folder(answers)) {
        return qs_fail(error, QS_BAD_INPUT, "%s is not a folder of answers", answers);
    }
    family->manifest = qs_manifest_read(folder, error);
    const size_t count = json_array_size(family->manifest);
    bool ok = family->manifest != NULL &&
              (family->checks = qs_alloc(count, sizeof *family->checks, error)) != NULL;
    while (ok && family->count < count) {
        const qs_instance instance =
            qs_instance_of(json_array_get(family->manifest, family->count));
        qs_instance_check *check = &family->checks[family->count++];
        check->file = instance.file;
        check->expected = instance.expected;
        const qs_path formula = qs_path_in(folder, "%s", instance.file);
        const qs_path answer = qs_answer_file(answers, instance.file);
        const qs_decode_request request = {
            .formula_path = formula.text, .answer_path = answer.text, .stop = stop};
        check->outcome = check_answer(&instance, &request, check);
        ok = (check->reason.status != QS_NO_MEMORY || qs_out_of_memory(error)) &&
             qs_stop_check(stop, error);
    }
    return ok;
}

bool qs_family_check_passed(const qs_family_check *family, qs_error *error)
{
    size_t worst = 0;
    size_t failed = 0;
    for (size_t i = 0; i < family->count; i++) {
        failed += family->checks[i].outcome >= QS_MARK_MISSING;
        if (family->checks[i].outcome > family->checks[worst].outcome) {
            worst = i;
        }
    }
    if (failed == 0) {
        return true;
    }
    *error = family->checks[worst].reason;
    return qs_fail_within(error, "%zu of %zu instances lack a good answer; %s", failed,
                          family->count, family->checks[worst].file);
}

void qs_family_check_release(qs_family_check *family)
{
    for (size_t i = 0; i < family->count; i++) {
        qs_decoded_release(&family->checks[i].decoded);
    }
    free(family->checks);
    json_decref(family->manifest);
    *family = (qs_family_check){0};
}

const char *qs_mark_name(qs_mark outcome)
{
    static const char *const names[QS_MARKS] = {"ok",      "better",     "unconfirmed", "missing",
                                                "unknown", "unreadable", "wrong"};
    return names[outcome];
}
