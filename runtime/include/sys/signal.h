/* An old name of <signal.h>, without wasi-libc's warning.  */

#ifndef __WASMOPT_SYS_SIGNAL_H
#define __WASMOPT_SYS_SIGNAL_H

#include <signal.h>

#endif
