/* What POSIX adds to wasi-libc's <poll.h>.  */

#ifndef __WASMOPT_POLL_H
#define __WASMOPT_POLL_H

#ifdef _GNU_SOURCE
#include <bits/signal-set.h>
#endif

#include <features.h>
#include_next <poll.h>

/* The last two events never happen.  */
#define POLLPRI 0x4
#define POLLRDBAND 0x8
#define POLLWRBAND 0x10

#if __WASMOPT_FORTIFY
#include <bits/fortify.h>

/* clang-format off */
#ifdef __cplusplus
extern "C" {
#endif

__WASMOPT_BOUNDED (int, poll,
  (struct pollfd *__to, nfds_t __count, int __patience),
  (__to, __count, __patience), __count, sizeof *__to, __wasmopt_room (__to))

#ifdef __cplusplus
}
#endif
/* clang-format on */
#endif

#endif
