/* The calls of the host that matter to threads: those that may block, which
   are cancellation points, and fork.  */

#include <unistd.h>
#include <wasi/api.h>

#include "runtime/threads/twins/twins.h"

_Thread_local bool __wasmopt_is_cancellable;

/* Return the setting to restore.  */
static bool
enter_point (void)
{
  bool outer = __wasmopt_is_cancellable;
  if (!__wasmopt_test_cancel)
    return outer;
  __wasmopt_is_cancellable = !__wasmopt_is_in_runtime ();
  if (__wasmopt_is_cancellable)
    test_cancel ();
  return outer;
}

#define POINT(name, parameters, arguments)                                    \
  TWIN (__wasi_errno_t, __wasi_##name, parameters)                            \
  {                                                                           \
    bool outer = enter_point ();                                              \
    __wasi_errno_t error = __wasi_##name arguments;                           \
    __wasmopt_is_cancellable = outer;                                         \
    return error;                                                             \
  }

/* clang-format off */
POINT (fd_read,
       (__wasi_fd_t file, const __wasi_iovec_t *vectors, size_t count,
        __wasi_size_t *result),
       (file, vectors, count, result))
POINT (fd_write,
       (__wasi_fd_t file, const __wasi_ciovec_t *vectors, size_t count,
        __wasi_size_t *result),
       (file, vectors, count, result))
POINT (fd_pread,
       (__wasi_fd_t file, const __wasi_iovec_t *vectors, size_t count,
        __wasi_filesize_t offset, __wasi_size_t *result),
       (file, vectors, count, offset, result))
POINT (fd_pwrite,
       (__wasi_fd_t file, const __wasi_ciovec_t *vectors, size_t count,
        __wasi_filesize_t offset, __wasi_size_t *result),
       (file, vectors, count, offset, result))
POINT (fd_sync, (__wasi_fd_t file), (file))
POINT (fd_datasync, (__wasi_fd_t file), (file))
POINT (sock_recv,
       (__wasi_fd_t file, const __wasi_iovec_t *vectors, size_t count,
        __wasi_riflags_t flags, __wasi_size_t *result,
        __wasi_roflags_t *result_flags),
       (file, vectors, count, flags, result, result_flags))
POINT (sock_send,
       (__wasi_fd_t file, const __wasi_ciovec_t *vectors, size_t count,
        __wasi_siflags_t flags, __wasi_size_t *result),
       (file, vectors, count, flags, result))
POINT (sock_accept,
       (__wasi_fd_t file, __wasi_fdflags_t flags, __wasi_fd_t *result),
       (file, flags, result))
POINT (poll_oneoff,
       (const __wasi_subscription_t *wanted, __wasi_event_t *events,
        __wasi_size_t count, __wasi_size_t *result),
       (wanted, events, count, result))
/* clang-format on */

/* A short sleep can be over before it calls the host.  */

TWIN (int, clock_nanosleep,
      (clockid_t clock, int flags, const struct timespec *time,
       struct timespec *remainder))
{
  test_cancel ();
  return clock_nanosleep (clock, flags, time, remainder);
}

TWIN (unsigned, sleep, (unsigned seconds))
{
  test_cancel ();
  return sleep (seconds);
}

TWIN (int, __wasmopt_ask,
      (enum wo_operation operation, uint32_t first, uint32_t second,
       uint32_t third, uint32_t fourth, uint32_t fifth))
{
  bool outer = __wasmopt_is_cancellable;
  if (operation == WO_ASK_poll || operation == WO_ASK_await_signal
      || operation == WO_ASK_wait || operation == WO_ASK_open
      || (operation == WO_ASK_lock_range && second == WO_LOCK_WAIT))
    enter_point ();
  int result = __wasmopt_ask (operation, first, second, third, fourth, fifth);
  __wasmopt_is_cancellable = outer;
  if (operation == WO_ASK_fork && result == 0)
    __wasmopt_forget_threads ();
  return result;
}

/* libc's own; <unistd.h> gives the name to one of ours, which calls it.  */
__attribute__ ((weak)) long libc_sysconf (int name) __asm__("sysconf");
long count_processors (int name) __asm__("__wasmopt_threaded_sysconf");

long
count_processors (int name)
{
  bool asks = name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF;
  return asks && has_loader () ? __wasmopt_loader_count_processors ()
         : asks && has_host () ? ask (count_processors)
                               : libc_sysconf (name);
}
