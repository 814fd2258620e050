#include "base/path.h"

#include "base/compression.h"
#include "base/memory.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

qs_path qs_path_in(const char *folder, const char *name_format, ...)
{
    qs_path path;
    snprintf(path.text, sizeof path.text, "%s/", folder);
    const size_t length = strlen(path.text);
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(path.text + length, sizeof path.text - length, name_format, arguments);
    va_end(arguments);
    return path;
}

bool qs_path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool qs_path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *qs_path_compression(const char *path)
{
    return qs_packing_of_path(path, strlen(path)).suffix;
}

size_t qs_path_plain_length(const char *path)
{
    return strlen(path) - strlen(qs_path_compression(path));
}

const char *qs_path_foreign_packing(const char *path)
{
    const qs_packing outer = qs_packing_of_path(path, strlen(path));
    const qs_packing inner = qs_packing_of_path(path, qs_path_plain_length(path));
    const qs_packing packing = outer.compression == QS_FOREIGN ? outer : inner;
    return packing.compression == QS_FOREIGN ? packing.name : NULL;
}

bool qs_path_check_ending(const char *path, qs_error *error)
{
    const qs_packing outer = qs_packing_of_path(path, strlen(path));
    const qs_packing inner = qs_packing_of_path(path, qs_path_plain_length(path));
    return (outer.compression != QS_FOREIGN && inner.compression == QS_PLAIN) ||
           qs_fail(error, QS_BAD_INPUT,
                   "%s would not be the %s file that its name says; end the name in just one of "
                   ".gz, .bz2, .xz, .lzma and .zst",
                   path, outer.compression == QS_FOREIGN ? outer.name : inner.name);
}

bool qs_path_has_extension(const char *path, const char *extension)
{
    const size_t plain = qs_path_plain_length(path);
    const size_t length = strlen(extension);
    return plain >= length && strncasecmp(path + plain - length, extension, length) == 0;
}

bool qs_path_spares(const char *output, const char *input, qs_error *error)
{
    struct stat written;
    struct stat read;
    if (output == NULL || input == NULL || strcmp(output, "-") == 0 ||
        stat(output, &written) != 0 || !S_ISREG(written.st_mode) ||
        (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &read) : stat(input, &read)) != 0) {
        return true;
    }
    return written.st_dev != read.st_dev || written.st_ino != read.st_ino ||
           qs_fail(error, QS_BAD_INPUT, "%s is an input and will not be overwritten", output);
}

bool qs_folder_make(const char *path, qs_error *error)
{
    char *prefix = qs_format(error, "%s/", path);
    if (prefix == NULL) {
        return false;
    }
    bool ok = *path != '\0' || qs_fail(error, QS_BAD_INPUT, "the folder's name is empty");
    for (char *slash = prefix; ok && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        if (mkdir(prefix, 0777) != 0) {
            const int cause = errno == EEXIST ? ENOTDIR : errno;
            ok = qs_path_is_folder(prefix);
            errno = cause;
            ok = ok || qs_fail_errno(error, "cannot make the folder %s", prefix);
        }
        *slash = '/';
    }
    free(prefix);
    return ok;
}

char *qs_scratch_make(qs_error *error)
{
    const char *chosen = getenv("TMPDIR");
    const char *parent = chosen != NULL && *chosen != '\0' ? chosen : "/tmp";
    char *path = qs_format(error, "%s/queensat-XXXXXX", parent);
    if (path != NULL && mkdtemp(path) == NULL) {
        qs_error_set_errno(error, "cannot make a temporary folder in %s", parent);
        free(path);
        return NULL;
    }
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void qs_scratch_remove(char *path)
{
    enum { OPEN_FOLDERS = 8 };
    if (path != NULL) {
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
        free(path);
    }
}
