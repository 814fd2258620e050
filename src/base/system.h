/* The calls that only Linux has. A port to another Unix replaces system.c. */
#pragma once

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* How many cores this process can keep busy: those that it may run on, and no more than its CPU
 * quota pays for. A CPU set holds 1,024, so this is at most QS_MAX_JOBS. */
int qs_system_cores(void);

/* The tightest CPU quota, in cores and rounded up, of the control groups that the file `listing`
 * names, as /proc/self/cgroup does, and of those above them. They are mounted at `mount`. INT_MAX
 * if there is none. */
int qs_system_quota(const char *listing, const char *mount);

/* For a child, straight after fork: it gets the signal once the thread that made it has ended. */
bool qs_system_follow_parent(int signal_number);

/* A pipe whose ends close on exec. They do so from the start, as another thread may fork. */
bool qs_system_pipe(int ends[2]);

/* As fcntl with F_SETLK, but the lock belongs to the open file and not to the process,
 * so that it also keeps two threads apart. */
int qs_system_lock(int descriptor, struct flock *range);

/* A stream that hands what is written to a function. NULL for lack of memory. */
FILE *qs_system_stream(void *context,
                       ssize_t (*write)(void *context, const char *bytes, size_t size));

/* Hands over the machine code of queensat, and of any shared library with that name. */
typedef void qs_code_taker(void *context, const void *bytes, size_t size);
void qs_system_code(const char *library, qs_code_taker *take, void *context);

/* Gives freed memory back, so that it does not count as resident. */
void qs_system_trim(void);
