#include "command/options.h"
#include "family/family.h"

#include <string.h>

static const char *format_name(size_t index)
{
    return index < QS_WRITERS ? qs_writer_traits_of((qs_writer)index)->name : NULL;
}

static const cmd_option opt_format = {
    .name = "format",
    .value = "NAME",
    .choice = format_name,
    .help = "Write this format (default: by the output's extension, otherwise dimacs)."};

static const cmd_option opt_compress = {
    .name = "compress",
    .value = "NAME",
    .choice = qs_compression_choice,
    .help = "Compress the files of a family in this way (default: as the folder's name says)."};

static const cmd_option opt_names = {
    .name = "names",
    .help = "Give every variable's name in a comment, as in 'c var 1 queen(1,1)'."};

static bool read_request(const cmd_call *call, qs_encode_request *request, qs_error *error)
{
    *request = (qs_encode_request){.path = cmd_text(call, &cmd_opt_output),
                                   .writer = (qs_writer)cmd_choice(call, &opt_format, QS_WRITERS),
                                   .compression = cmd_text(call, &opt_compress),
                                   .shared.names = cmd_has(call, &opt_names)};
    for (qs_setting setting = 0; setting < QS_SETTINGS; setting++) {
        request->lists[setting] = cmd_text(call, &cmd_opt_setting[setting]);
    }
    return cmd_read_questions(call, &request->questions, error) &&
           cmd_read_shuffle(call, &request->shared, error);
}

static bool write_one(cmd_call *call, const qs_problem *problem, qs_writer writer, const char *path,
                      qs_error *error)
{
    if (call->json && path != NULL && strcmp(path, "-") == 0) {
        return qs_fail(error, QS_BAD_INPUT,
                       "--json and -o - would both write to standard output; name a file");
    }
    const bool count_only = call->json && path == NULL;
    qs_output *output = count_only ? NULL : cmd_output_open(call, path, error);
    if (!count_only && output == NULL) {
        return false;
    }
    json_t *summary = qs_encode(problem, writer, output, &call->stop, error);
    const bool ok = count_only ? summary != NULL : cmd_output_finish(call, output, summary, error);
    if (ok && call->json) {
        return qs_json_write(
            call->out,
            qs_json_with(summary, "file", path != NULL ? qs_json_text(path) : json_null()), error);
    }
    json_decref(summary);
    return ok;
}

static bool write_family(cmd_call *call, const qs_selection *asked, const char *folder,
                         qs_error *error)
{
    const qs_family_request request = {.folder = folder,
                                       .writer = asked->writer,
                                       .compression = asked->compression,
                                       .problems = asked->formulas,
                                       .count = asked->count,
                                       .seed = call->seed,
                                       .jobs = call->jobs,
                                       .stop = &call->stop};
    if (asked->refused > 0) {
        cmd_note(call, "leaving out %zu of %zu formulas, the first because %s", asked->refused,
                 asked->refused + asked->count, asked->refusal.message);
    }
    json_t *entries = qs_family_write(&request, error);
    if (entries == NULL || call->json) {
        return entries != NULL && qs_json_write(call->out, entries, error);
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        qs_printf(call->out, "%s: %s (evidence: %s)\n", qs_json_get_text(entry, "file"),
                  qs_json_get_text(entry, "expected"), qs_json_get_text(entry, "evidence"));
    }
    json_decref(entries);
    return true;
}

static bool run(cmd_call *call, qs_error *error)
{
    qs_encode_request request;
    qs_selection asked = {0};
    bool ok = read_request(call, &request, error) && qs_encode_select(&request, &asked, error);
    if (ok && asked.promised != QS_WRITERS) {
        cmd_note(call, "writing %s as asked, although the name says %s", format_name(asked.writer),
                 format_name(asked.promised));
    }
    ok = ok && (asked.family ? write_family(call, &asked, request.path, error)
                             : write_one(call, asked.formulas, asked.writer, request.path, error));
    qs_selection_release(&asked);
    return ok;
}

static const cmd_rewording rewordings[] = {
    {&cmd_opt_k, "Use K queens. For peaceable, K may be best or an offset from it such as best+1."},
    {&cmd_opt_output,
     "Write to FILE, compressed if it ends in .gz, .bz2, .xz, .lzma or .zst. For several "
     "formulas, or if it is a folder or ends in a slash, write a family there."},
    {&cmd_opt_json, "Print the settings and sizes as JSON."},
    {&cmd_opt_jobs, "Search for best and for expected answers on J cores (default: all)."},
    {0},
};

const cmd_command cmd_encode_command = {
    .name = "encode",
    .usage = QS_LIST("PROBLEM N"),
    .summary = "Write a problem as a formula for any solver",
    .description =
        "Writes the formula to standard output or to a file. Its comments say what was encoded, so "
        "decode needs only the formula and a solver's output. Variable (row - 1) * N + column "
        "means a queen on that square, except in the models order and log. --names names every "
        "variable, and --format text shows each group of clauses with what it states.\n"
        "Without --free, the formats wcnf, wcnf-old and opb ask for as many free squares as "
        "possible. The format icnf adds one cube for each shape of a nondom board, and pmc names "
        "the variables on which a model counter should count.\n"
        "Each number may be a range or a list, such as 8..13, 10..100:10, 8,12 or best-2..best+1, "
        "and each setting a list, such as ladder,product or all. That writes a family into a "
        "folder, with a manifest of checksums and expected answers.\n"
        "--json prints the settings and sizes, also of each group. Without -o it then writes no "
        "formula.",
    .examples =
        QS_LIST("queensat encode queens 8 -o queens8.cnf",
                "queensat encode nondom 8 --free 12 --symmetry lex -o u8.cnf.xz",
                "queensat encode queens 4 --model log --format text",
                "queensat encode nondom 6 --format opb",
                "queensat encode nondom 8..13 --free best+1 -o family",
                "queensat encode queens 20,30 --amo all --scramble 1 --compress xz -o family",
                "queensat encode card 64 --at-most 8 --card cardnetwrk --json"),
    .options = CMD_OPTIONS(CMD_PROBLEM_OPTIONS, &cmd_opt_scramble, &opt_names, &opt_format,
                           &opt_compress, &cmd_opt_output, &cmd_opt_json, &cmd_opt_seed,
                           &cmd_opt_jobs, &cmd_opt_time_limit),
    .rewordings = rewordings,
    .problems = CMD_ALL_PROBLEMS,
    .run = run,
};
