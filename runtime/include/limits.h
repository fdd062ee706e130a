/* The limits of POSIX that wasi-libc leaves out.  */

/* This has no guard, since GCC's header comes back through it to libc's.  */
#include_next <limits.h>

#if defined __WASMOPT_POSIX && !defined __WASMOPT_LIMITS_H
#define __WASMOPT_LIMITS_H

#define LINE_MAX 4096
#define LOGIN_NAME_MAX 256
#define PIPE_BUF 512
#define PTHREAD_DESTRUCTOR_ITERATIONS 4
#define PTHREAD_KEYS_MAX 128
#define PTHREAD_STACK_MIN 2048
#define SEM_VALUE_MAX 0x7fffffff

#endif
