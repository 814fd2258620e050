#include "base/digest.h"
#include "base/input.h"
#include "base/output.h"
#include "base/path.h"
#include "base/random.h"
#include "base/stop.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGE = 300000 };
static const char *const names[] = {"a", "a.gz", "a.xz", "a.zst", "a.bz2", "a.lzma"};
static qs_error error;

static void store(const char *path, const void *bytes, size_t size)
{
    qs_output *output = qs_output_open(path, &error);
    assert_ok(output != NULL);
    qs_write(output, bytes, size);
    assert_ok(qs_output_finish(output, true, &error));
}

/* Whether the input holds exactly these bytes. Closes it. */
static bool holds(qs_input *input, const void *bytes, size_t size)
{
    assert_ok(input);
    size_t found = 0;
    char *text = qs_input_read_all(input, SIZE_MAX, &found, &error);
    const bool same = text != NULL && found == size && memcmp(text, bytes, size) == 0;
    free(text);
    qs_input_close(input);
    return same;
}

static int files_here(void)
{
    DIR *folder = opendir(".");
    assert_ok(folder);
    int count = -2;
    while (readdir(folder) != NULL) {
        count++;
    }
    closedir(folder);
    return count;
}

static const unsigned char *noise(void)
{
    static unsigned char bytes[LARGE];
    qs_random random = {1};
    for (size_t i = bytes[0] == 0 ? 0 : LARGE; i < LARGE; i++) {
        bytes[i] = (unsigned char)qs_random_below(&random, i < LARGE / 2 ? 256 : 2);
    }
    return bytes;
}

static void every_format_reads_back(void **state)
{
    (void)state;
    static const size_t sizes[] = {0, 1, 65535, 65536, LARGE};
    const unsigned char *bytes = noise();
    for (size_t i = 0; i < QS_LENGTH(names); i++) {
        for (size_t j = 0; j < QS_LENGTH(sizes); j++) {
            store(names[i], bytes, sizes[j]);
            assert_ok(holds(qs_input_open(names[i], &error), bytes, sizes[j]));
        }
    }
}

static void compressed_data_cut_short_is_an_error(void **state)
{
    (void)state;
    for (size_t i = 1; i < QS_LENGTH(names); i++) {
        struct stat status;
        store(names[i], noise(), LARGE);
        assert_ok(stat(names[i], &status) == 0 && truncate(names[i], status.st_size - 1) == 0);
        assert_fails(holds(qs_input_open(names[i], &error), "", 0), QS_BAD_INPUT, names[i]);
    }
}

/* lzma, the last of the names, has no checksum and holds one stream only. */
static void a_changed_bit_is_an_error_or_harmless(void **state)
{
    (void)state;
    enum { SIZE = 100, HEADER = 12 };
    for (size_t i = 1; i + 1 < QS_LENGTH(names); i++) {
        unsigned char packed[400];
        store(names[i], noise(), SIZE);
        FILE *file = fopen(names[i], "rb");
        assert_ok(file);
        const size_t size = fread(packed, 1, sizeof packed, file);
        fclose(file);
        for (size_t at = HEADER; at < size; at++) {
            packed[at] ^= 0x80;
            error.status = QS_OK;
            const bool same = holds(qs_input_memory(packed, size, "bits", &error), noise(), SIZE);
            /* The checksums are near the end. */
            assert_true(error.status != QS_OK || (same && at + 8 < size));
            packed[at] ^= 0x80;
        }
    }
}

static void joined_compressed_files_read_as_one(void **state)
{
    (void)state;
    for (size_t i = 1; i + 1 < QS_LENGTH(names); i++) {
        unsigned char packed[400];
        store(names[i], "abc", 3);
        FILE *file = fopen(names[i], "rb");
        assert_ok(file);
        const size_t size = fread(packed, 1, sizeof packed / 2, file);
        fclose(file);
        memcpy(packed + size, packed, size);
        assert_ok(holds(qs_input_memory(packed, 2 * size, "joined", &error), "abcabc", 6));
    }
}

static void a_pipe_cannot_stall_a_reader(void **state)
{
    (void)state;
    qs_digest digest;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_fails(qs_input_open_stored("pipe", &error), QS_IO, "not a regular file");
    assert_fails(qs_digest_file("pipe", &digest, &error), QS_IO, "not a regular file");
    store("file", "abc", 3);
    static qs_stop stop;
    stop.deadline = qs_wall_seconds() + 0.01;
    qs_stop_set_for_pipes(&stop);
    assert_fails(holds(qs_input_open("pipe", &error), "", 0), QS_NO_ANSWER, "time limit");
    assert_ok(holds(qs_input_open("file", &error), "abc", 3));
    qs_stop_set_for_pipes(NULL);
}

static bool reads_as(const char *bytes, size_t size, const char *text)
{
    qs_input *input = qs_input_memory(bytes, size, "text", &error);
    assert_ok(input);
    qs_input_as_text(input);
    return holds(input, text, strlen(text));
}

static void text_is_utf8_however_it_was_saved(void **state)
{
    (void)state;
    assert_ok(reads_as("\xef\xbb\xbfQ.", 5, "Q."));
    assert_ok(reads_as("\xff\xfeQ\0\x5b\x26", 6, "Q\xe2\x99\x9b"));
    assert_ok(reads_as("\xfe\xff\0Q", 4, "Q"));
    assert_ok(reads_as("\xff\xfe", 2, ""));
    assert_fails(reads_as("\xff\xfeQ\0.", 5, "Q"), QS_BAD_INPUT, "UTF-16");
}

static void a_file_appears_whole_or_not_at_all(void **state)
{
    (void)state;
    store("kept", "old", 3);
    qs_output *output = qs_output_open("kept", &error);
    assert_ok(output);
    qs_write(output, noise(), LARGE);
    assert_ok(qs_output_flush(output, &error));
    qs_output_discard(output);
    assert_ok(holds(qs_input_open("kept", &error), "old", 3));
    assert_int_equal(files_here(), 1);
}

static void replacing_keeps_links_and_permissions(void **state)
{
    (void)state;
    struct stat status;
    store("real", "old", 3);
    assert_ok(chmod("real", 0600) == 0 && symlink("real", "link") == 0);
    store("link", "new", 3);
    assert_ok(holds(qs_input_open("real", &error), "new", 3));
    assert_ok(stat("real", &status) == 0 && (status.st_mode & 0777) == 0600);
    assert_fails(qs_path_spares("link", "./real", &error), QS_BAD_INPUT, "is an input");
}

static void formatted_text_of_any_length_is_written(void **state)
{
    (void)state;
    qs_output *output = qs_output_memory(&error);
    assert_ok(output);
    qs_write_integer(output, INT64_MIN);
    qs_printf(output, "%*s", LARGE, "end");
    size_t size = 0;
    const char *text = qs_output_bytes(output, &size);
    assert_int_equal(size, 20 + LARGE);
    assert_memory_equal(text, "-9223372036854775808 ", 21);
    assert_string_equal(text + size - 4, " end");
    qs_output_discard(output);
}

static void a_digest_is_of_the_content(void **state)
{
    (void)state;
    qs_digest digest;
    store("a.zst", "abc", 3);
    assert_ok(qs_digest_file("a.zst", &digest, &error));
    assert_string_equal(digest.hex,
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

#define in_scratch(test) cmocka_unit_test_setup_teardown(test, enter_empty_folder, remove_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {in_scratch(every_format_reads_back),
                                       in_scratch(compressed_data_cut_short_is_an_error),
                                       in_scratch(a_changed_bit_is_an_error_or_harmless),
                                       in_scratch(a_pipe_cannot_stall_a_reader),
                                       in_scratch(joined_compressed_files_read_as_one),
                                       in_scratch(text_is_utf8_however_it_was_saved),
                                       in_scratch(a_file_appears_whole_or_not_at_all),
                                       in_scratch(replacing_keeps_links_and_permissions),
                                       in_scratch(formatted_text_of_any_length_is_written),
                                       in_scratch(a_digest_is_of_the_content)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
