/* What the files of the POSIX layer share.  */

#ifndef WASMOPT_RUNTIME_POSIX_LAYER_H
#define WASMOPT_RUNTIME_POSIX_LAYER_H

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/time.h>
#include <time.h>

#include "runtime/rt/runtime-lock.h"

/* Marks what the layer offers.  Portable programs define some of these names
   themselves, and theirs must win even if they use another from our file.  */
#define OFFERED __attribute__ ((weak))

/* Define a function that it offers by one expression.  */
#define ANSWERS(type, name, parameters, answer)                               \
  OFFERED type name parameters                                                \
  {                                                                           \
    return answer;                                                            \
  }

/* How many descriptors a program that uses dup may have under an engine other
   than our host.  */
#define DESCRIPTOR_LIMIT 1024

static inline int
fail (int error)
{
  errno = error;
  return -1;
}

static inline void *
fail_with_null (int error)
{
  errno = error;
  return NULL;
}

/* Why nothing can be done with FILE: REASON, if it is open.  */
int __wasmopt_reason_for (int file, int reason);

/* Calling this, which does nothing, links checked-calls.c.  */
void __wasmopt_check_calls (void);

/* A program may define the functions of these purposes in its own way.  */
char *__wasmopt_working_directory (char *buffer, size_t size);
int __wasmopt_descriptor_limit (void);
struct flock;
int __wasmopt_lock_range (int file, int command, struct flock *range);
struct rusage;
pid_t __wasmopt_wait (pid_t process, int *status, int options,
                      struct rusage *usage);

/* Give the global locale to the thread whose variables lie DISTANCE bytes
   after the caller's, unless it has its own.  */
void __wasmopt_spread_locale (uintptr_t distance);

/* Where to look for programs.  */
const char *__wasmopt_search_path (void);

/* Added to the descriptor of the engine's folder in which libc looks up a
   path.  See descriptor-table.c.  */
extern int __wasmopt_folder_base;

/* As realpath (PATH, NULL), which a program may define in its own way.  */
char *__wasmopt_resolve_path (const char *path);

/* A reading of a clock, or the time between two.  */
typedef int64_t nanoseconds;

#define SECOND ((nanoseconds) 1000000000)

/* Over a century, and small enough to add to any reading.  */
#define FOREVER (INT64_MAX / 2)

static inline bool
is_valid_time (const struct timespec *time)
{
  return time->tv_nsec >= 0 && time->tv_nsec < SECOND;
}

static inline nanoseconds
from_timespec (const struct timespec *time)
{
  if (time->tv_sec < 0)
    return 0;
  return time->tv_sec < FOREVER / SECOND
             ? time->tv_sec * SECOND + time->tv_nsec
             : FOREVER;
}

static inline struct timespec
to_timespec (nanoseconds time)
{
  return (struct timespec){ time / SECOND, time % SECOND };
}

/* The two TIMES of a file, or null, in the finer form.  A bad one stays bad.
 */
static inline const struct timespec *
convert_times (const struct timeval *times, struct timespec converted[2])
{
  for (int i = 0; times && i < 2; i++)
    {
      uint64_t part = times[i].tv_usec;
      converted[i].tv_sec = times[i].tv_sec;
      converted[i].tv_nsec = part < SECOND / 1000 ? part * 1000 : SECOND;
    }
  return times ? converted : NULL;
}

static inline nanoseconds
read_clock (clockid_t clock)
{
  struct timespec now = { 0 };
  clock_gettime (clock, &now);
  return from_timespec (&now);
}

/* Sleep until the monotonic clock reads END, and return true; or until a
   signal comes, and return false.  HANDLED says if a handler ran for it.  */
bool __wasmopt_sleep_until (nanoseconds end, bool *handled);

/* Sleep until CLOCK reads DEADLINE, for a wait that no other thread can end.
   Return ETIMEDOUT or EINVAL.  */
int __wasmopt_time_out (clockid_t clock, const struct timespec *deadline);

/* How abort, siglongjmp and sleeping reach signals.c and alarm.c, without
   linking them into programs that have no handler and no alarm.  */
extern struct signal_hooks
{
  /* Null until the program first uses signals.  */
  int (*change_mask) (int how, const sigset_t *set, sigset_t *old);
  void (*before_abort) (void);

  /* Run the handlers of the signals that wait in the host, and return whether
     all of them have SA_RESTART.  The call that they cut short IS_IDLE if it
     has done nothing.  */
  bool (*take) (bool is_idle);

  /* Where the host does not keep the alarm: when it is due by the monotonic
   * clock, or 0 if none is set.  Ringing it returns whether a handler ran.  */
  nanoseconds alarm_time;
  bool (*ring_alarm) (void);

  /* Set whenever a handler that lacks SA_RESTART runs.  */
  bool has_interrupted;
} __wasmopt_signals;

/* Before a fork: have the host share the pages of anonymous shared mappings.
 */
int __wasmopt_share_mappings (void);

/* The id of this process if ADDRESS is in a writable shared mapping, or else
   0. It takes no lock.  */
pid_t __wasmopt_sharer (const void *address);

/* Send signal NUMBER to this program without the host, and return whether a
 * handler ran.  */
bool __wasmopt_send_signal (int number, int code, union sigval value);

/* Send signal NUMBER to the thread that the host knows by ID.  Return 0 or an
   error, which is ENOSYS if only that thread can send it.  */
int __wasmopt_signal_thread (uint32_t id, bool is_own, int number);

/* Keep the kernel's signal NUMBER from the program, and never block it.  If it
   cuts short a call that has done nothing, run ACTION.  */
void __wasmopt_reserve_signal (int number, void (*action) (void));

#endif
