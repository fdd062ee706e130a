/* Limits have their types, and flags work in #if.  */
/* { dg-do compile } */

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/socket.h>
#include <time.h>
#include <wasi/api.h>
#include <wchar.h>

#define LIMIT(type, least, most)                                              \
  _Static_assert (_Generic (most, type: 1) && (type) (least) == (least)       \
                  && (type) ((most) + 1ULL) == (least), #type)

LIMIT (size_t, 0, SIZE_MAX);
LIMIT (uintptr_t, 0, UINTPTR_MAX);
LIMIT (intptr_t, INTPTR_MIN, INTPTR_MAX);
LIMIT (ptrdiff_t, PTRDIFF_MIN, PTRDIFF_MAX);
LIMIT (wint_t, WINT_MIN, WINT_MAX);
LIMIT (sig_atomic_t, SIG_ATOMIC_MIN, SIG_ATOMIC_MAX);

#if !(O_APPEND && O_DSYNC && O_NONBLOCK && O_RSYNC && O_SYNC && O_CREAT       \
      && O_DIRECTORY && O_EXCL && O_TRUNC && SHUT_RDWR && MSG_PEEK            \
      && MSG_WAITALL && TIMER_ABSTIME && SIZE_MAX && INTPTR_MIN      \
      && ESHUTDOWN && ENODATA && ETIME)
#error
#endif

/* libc was compiled with these values.  */
#define SAME(ours, libc) _Static_assert ((ours) == (libc), #ours)

SAME (O_APPEND, __WASI_FDFLAGS_APPEND);
SAME (O_DSYNC, __WASI_FDFLAGS_DSYNC);
SAME (O_NONBLOCK, __WASI_FDFLAGS_NONBLOCK);
SAME (O_RSYNC, __WASI_FDFLAGS_RSYNC);
SAME (O_SYNC, __WASI_FDFLAGS_SYNC);
SAME (O_CREAT, __WASI_OFLAGS_CREAT << 12);
SAME (O_DIRECTORY, __WASI_OFLAGS_DIRECTORY << 12);
SAME (O_EXCL, __WASI_OFLAGS_EXCL << 12);
SAME (O_TRUNC, __WASI_OFLAGS_TRUNC << 12);
SAME (SHUT_RD, __WASI_SDFLAGS_RD);
SAME (SHUT_WR, __WASI_SDFLAGS_WR);
SAME (MSG_PEEK, __WASI_RIFLAGS_RECV_PEEK);
SAME (MSG_WAITALL, __WASI_RIFLAGS_RECV_WAITALL);
SAME (TIMER_ABSTIME, __WASI_SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME);
