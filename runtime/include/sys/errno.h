/* An old name of <errno.h>, without wasi-libc's warning.  */

#ifndef __WASMOPT_SYS_ERRNO_H
#define __WASMOPT_SYS_ERRNO_H

#include <errno.h>

#endif
