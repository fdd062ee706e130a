/* What POSIX adds to wasi-libc's <semaphore.h>.  */

#ifndef __WASMOPT_SEMAPHORE_H
#define __WASMOPT_SEMAPHORE_H

#include <time.h>
#include_next <semaphore.h>

#define __NEED_clockid_t
#include <bits/alltypes.h>

#ifdef __cplusplus
extern "C"
{
#endif

  int sem_clockwait (sem_t *__restrict, clockid_t,
                     const struct timespec *__restrict);

#ifdef __cplusplus
}
#endif

#endif
