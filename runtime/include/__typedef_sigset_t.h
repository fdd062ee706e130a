/* A bit for each signal.  wasi-libc's type is a placeholder of one byte.  */

#ifndef __WASMOPT_TYPEDEF_SIGSET_T_H
#define __WASMOPT_TYPEDEF_SIGSET_T_H

__extension__ typedef unsigned long long sigset_t;

#endif
