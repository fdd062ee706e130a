/* The errors of POSIX and BSD that WASI lacks.  No call gives one, but
   programs name them.  */

#ifndef __WASMOPT_ERRNO_VALUES_H
#define __WASMOPT_ERRNO_VALUES_H

#include_next <__errno_values.h>

#define EHOSTDOWN 100
#define ENODATA 101
#define ENOSR 102
#define ENOSTR 103
#define ENOTBLK 104
#define EPFNOSUPPORT 105
#define EREMOTE 106
#define ESHUTDOWN 107
#define ESOCKTNOSUPPORT 108
#define ETIME 109
#define ETOOMANYREFS 110
#define EUSERS 111

#endif
