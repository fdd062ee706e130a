/* An old name of <poll.h>, without wasi-libc's warning.  */

#ifndef __WASMOPT_SYS_POLL_H
#define __WASMOPT_SYS_POLL_H

#include <poll.h>

#endif
