#include "command/call.h"

#include <string.h>

extern const cmd_command cmd_encode_command, cmd_solve_command, cmd_decode_command,
    cmd_check_command, cmd_prove_command, cmd_status_command, cmd_verify_command,
    cmd_compare_command, cmd_judge_command, cmd_grade_command, cmd_find_command, cmd_count_command,
    cmd_construct_command, cmd_show_command, cmd_explore_command;

const cmd_command *const cmd_commands[] = {
    &cmd_encode_command,    &cmd_solve_command,  &cmd_decode_command,  &cmd_check_command,
    &cmd_prove_command,     &cmd_status_command, &cmd_verify_command,  &cmd_compare_command,
    &cmd_judge_command,     &cmd_grade_command,  &cmd_find_command,    &cmd_count_command,
    &cmd_construct_command, &cmd_show_command,   &cmd_explore_command, NULL};

const cmd_command *cmd_command_named(const char *name)
{
    const cmd_command *const *command = cmd_commands;
    while (*command != NULL && strcmp((*command)->name, name) != 0) {
        command++;
    }
    return *command;
}
