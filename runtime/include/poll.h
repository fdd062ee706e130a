/* What POSIX adds to wasi-libc's <poll.h>.  */

#ifndef __WASMOPT_POLL_H
#define __WASMOPT_POLL_H

#ifdef _GNU_SOURCE
#include <bits/signal-set.h>
#endif

#include_next <poll.h>

/* The last two events never happen.  */
#define POLLPRI 0x4
#define POLLRDBAND 0x8
#define POLLWRBAND 0x10

#endif
