/* Asking our host for what WASI lacks.  door.def lists the operations.  */

#ifndef WASMOPT_RUNTIME_POSIX_HOST_H
#define WASMOPT_RUNTIME_POSIX_HOST_H

#include <sys/stat.h>

#include "runtime/posix/door.h"
#include "runtime/posix/layer.h"

/* The WO_IS_* bits of the host: none under another engine.  */
int __wasmopt_host (void);

static inline bool
has_host (void)
{
  return __wasmopt_host () != 0;
}

/* Whether the host also lends the program its process.  */
static inline bool
has_process (void)
{
  return __wasmopt_host () & WO_IS_COMMAND;
}

int __wasmopt_ask (enum wo_operation operation, uint32_t first,
                   uint32_t second, uint32_t third, uint32_t fourth,
                   uint32_t fifth);

/* ask (NAME, ARGUMENT...) gives the result of an operation, whose arguments
   are numbers or pointers; or else -1, and sets errno.  Under another engine
   that is ENOSYS.  */
#define ask(...) ASK_WITH_FIVE (__VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define ASK_WITH_FIVE(name, a, b, c, d, e, ...)                               \
  __wasmopt_ask (WO_ASK_##name, (uintptr_t) (a), (uintptr_t) (b),             \
                 (uintptr_t) (c), (uintptr_t) (d), (uintptr_t) (e))

/* The same for an operation on the descriptor FILE, of which any engine can
   tell that it is not open.  */
#define ask_about(name, file, ...)                                            \
  (has_host () ? ask (name, file, __VA_ARGS__)                                \
               : fail (__wasmopt_reason_for (file, ENOSYS)))

/* Whether to make a call of the engine again, which gave *ERROR.  This runs
   the handlers of any signals that came, and leaves a plain error number.  If
   the call RESTARTS, SA_RESTART applies to it.  */
static inline bool
must_call_again (int32_t *error, bool restarts)
{
  if (!(*error & WO_SIGNAL_WAITS))
    return false;
  *error &= ~WO_SIGNAL_WAITS;
  bool handlers_restart
      = __wasmopt_signals.take (*error == WO_CALL_AGAIN || *error == EINTR);
  return *error == WO_CALL_AGAIN
         || (*error == EINTR && restarts && handlers_restart);
}

static inline struct wo_time
to_host_time (const struct timespec *time)
{
  return (struct wo_time){ time->tv_sec, time->tv_nsec };
}

static inline struct timespec
from_host_time (struct wo_time time)
{
  return (struct timespec){ time.seconds, time.nanoseconds };
}

/* The host's form of MODE, or the other way round.  Its types of files are
   Linux's, and with an older wasi-libc ours have two of them swapped.  */
static inline mode_t
exchange_mode (mode_t mode)
{
  return S_IFIFO != 0010000 && (S_ISFIFO (mode) || S_ISSOCK (mode))
             ? mode ^ S_IFIFO ^ S_IFSOCK
             : mode;
}

static inline siginfo_t
from_host_signal (const struct wo_signal *signal)
{
  return (siginfo_t){ .si_signo = signal->number,
                      .si_code = signal->code,
                      .si_pid = signal->process,
                      .si_uid = signal->user,
                      .si_status = signal->status,
                      .si_value.sival_int = signal->value };
}

void __wasmopt_convert_usage (const struct wo_usage *found,
                              struct rusage *usage);

#endif
