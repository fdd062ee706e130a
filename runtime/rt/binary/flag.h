/* How C23's scanf and its kin tell the older ones that %i takes "0b".  */

#ifndef WASMOPT_RUNTIME_RT_BINARY_FLAG_H
#define WASMOPT_RUNTIME_RT_BINARY_FLAG_H

#include <stdbool.h>

/* Both sides define it, as a program may have either without the other.  */
__attribute__ ((weak)) _Thread_local bool __wasmopt_scans_binary;

#endif
