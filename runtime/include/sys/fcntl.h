/* An old name of <fcntl.h>, without wasi-libc's warning.  */

#ifndef __WASMOPT_SYS_FCNTL_H
#define __WASMOPT_SYS_FCNTL_H

#include <fcntl.h>

#endif
