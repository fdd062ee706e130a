/* A bit for each signal.  wasi-libc's type is a placeholder of one byte.  */

#ifndef __DEFINED_sigset_t
#define __DEFINED_sigset_t
__extension__ typedef unsigned long long sigset_t;
#endif
