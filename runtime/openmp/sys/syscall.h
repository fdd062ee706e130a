/* Linux's futex call, on which libgomp builds its fastest locks and barriers.
   It makes no other call, and uses neither timeouts nor the result.  */

#ifndef WASMOPT_RUNTIME_OPENMP_SYS_SYSCALL_H
#define WASMOPT_RUNTIME_OPENMP_SYS_SYSCALL_H

#include <unistd.h>

/* Its configure script wants both.  */
#define SYS_gettid 0
#define SYS_futex 1

void __wasmopt_wait_while (int *word, int value);
void __wasmopt_unpark (const void *address, unsigned most);

/* The low bit of OPERATION tells a wake from a wait.  */
static inline long
futex_call (int *word, int operation, int value)
{
  if (operation & 1)
    __wasmopt_unpark (word, value);
  else
    __wasmopt_wait_while (word, value);
  return 0;
}

#define syscall(...) FUTEX_CALL (__VA_ARGS__, 0, 0, 0, 0)
#define FUTEX_CALL(number, word, operation, value, ...)                       \
  futex_call (word, operation, value)

#endif
