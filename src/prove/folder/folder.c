#include "prove/folder/folder.h"

#include "base/memory.h"
#include "base/output.h"
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define PLAN "plan.json"
#define LOCK "lock"

enum { PAUSE_NANOSECONDS = 20000000 };

static bool held_by_another(int descriptor, size_t byte)
{
    struct flock range = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = (off_t)byte, .l_len = 1};
    return qs_system_lock(descriptor, &range) != 0 &&
           (errno == EAGAIN || errno == EACCES || errno == EINTR);
}

/* Each lock has its own open file, which makes it exclude this process's other threads too. It
 * waits by polling, because a blocked call would not notice a time limit. */
bool qs_lock_take(int *lock, const char *folder, size_t byte, bool wait, const qs_stop *stop,
                  qs_error *error)
{
    *lock = open(qs_path_in(folder, LOCK).text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*lock < 0) {
        return qs_fail_errno(error, "cannot write in %s", folder);
    }
    while (held_by_another(*lock, byte)) {
        if (!wait || !qs_stop_check(stop, error)) {
            close(*lock);
            *lock = -1;
            return !wait;
        }
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
    return true;
}

bool qs_folder_has_plan(const char *folder)
{
    return folder != NULL && qs_path_exists(qs_path_in(folder, PLAN).text);
}

json_t *qs_folder_read_plan(const char *folder, qs_error *error)
{
    const qs_path plan = qs_path_in(folder, PLAN);
    if (qs_path_exists(plan.text)) {
        return qs_document_load(plan.text, error);
    }
    if (qs_path_is_folder(qs_path_in(folder, QS_CUBES).text)) {
        qs_error_set(error, QS_INVALID, "%s is missing", plan.text);
    } else {
        qs_error_set(error, QS_BAD_INPUT, "%s is not a run folder: %s", folder,
                     qs_path_exists(folder) ? "it holds no " PLAN : "it does not exist");
    }
    return NULL;
}

bool qs_folder_offer_plan(const char *folder, json_t *content, qs_error *error)
{
    const qs_path path = qs_path_in(folder, PLAN);
    json_t *plan = qs_document_seal(content, error);
    int lock = -1;
    bool ok = plan != NULL && qs_folder_make(folder, error) &&
              qs_lock_take(&lock, folder, QS_PLAN_LOCK, true, NULL, error);
    if (ok) {
        /* Cubes without a plan are damage, which reading the plan reports. Where locks do not hold,
         * another process may store its plan meanwhile and sweep our temporary file away. */
        ok = qs_path_exists(path.text) || qs_path_exists(qs_path_in(folder, QS_CUBES).text) ||
             qs_json_save(path.text, json_incref(plan), error) || qs_path_exists(path.text);
        close(lock);
    }
    json_decref(plan);
    return ok;
}

bool qs_folder_write_record(const char *folder, const char *name, json_t *content, qs_error *error)
{
    /* Not every file system can sync a folder, and where it cannot, nothing better can be done. */
    const int cubes = open(qs_path_in(folder, QS_CUBES).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (cubes >= 0) {
        fsync(cubes);
        close(cubes);
    }
    return qs_document_save(qs_cube_path(folder, name, QS_RECORD).text, content, error);
}

bool qs_folder_each_record(const char *folder, qs_name_visitor *visit, void *context,
                           qs_error *error)
{
    const qs_path cubes = qs_path_in(folder, QS_CUBES);
    DIR *listing = opendir(cubes.text);
    if (listing == NULL) {
        return errno == ENOENT || qs_fail_errno(error, "cannot read %s", cubes.text);
    }
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(listing)) != NULL;) {
        const char *dot = strrchr(entry->d_name, '.');
        if (entry->d_name[0] != '.' && dot != NULL && strcmp(dot, QS_RECORD) == 0) {
            char name[NAME_MAX + 1];
            snprintf(name, sizeof name, "%.*s", (int)(dot - entry->d_name), entry->d_name);
            ok = visit(context, name, error);
        }
    }
    closedir(listing);
    return ok;
}

bool qs_folder_spared(const char *path, qs_error *error)
{
    char file[PATH_MAX];
    char home[PATH_MAX];
    if (realpath(path, file) == NULL) {
        snprintf(file, sizeof file, "%s", path);
    }
    const char *name = basename(file);
    const bool own_name = strcmp(name, PLAN) == 0 || strcmp(name, LOCK) == 0;
    const bool own = realpath(dirname(file), home) != NULL &&
                     ((own_name && qs_folder_has_plan(home)) ||
                      (strcmp(basename(home), QS_CUBES) == 0 && qs_folder_has_plan(dirname(home))));
    return !own ||
           qs_fail(error, QS_BAD_INPUT, "%s would be part of the run; choose another name", path);
}

/* A temporary file is called .part-RANDOM-STEM.EXTENSION. */
static void remove_leftovers(const char *folder, qs_name_test *is_done, void *context)
{
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        char stem[NAME_MAX + 1];
        if (qs_output_is_leftover(entry->d_name) &&
            sscanf(entry->d_name, "%*[^-]-%*[^-]-%255[^.]", stem) == 1 &&
            (is_done == NULL || is_done(context, stem))) {
            unlinkat(dirfd(listing), entry->d_name, 0);
        }
    }
    closedir(listing);
}

static bool is_plan(void *context, const char *stem)
{
    (void)context;
    return strcmp(stem, "plan") == 0;
}

void qs_folder_sweep(const char *folder, qs_name_test *is_done, void *context)
{
    remove_leftovers(folder, is_plan, NULL);
    remove_leftovers(qs_path_in(folder, QS_CUBES).text, is_done, context);
}
