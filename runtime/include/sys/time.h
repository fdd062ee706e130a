/* What POSIX adds to wasi-libc's <sys/time.h>.  */

#ifndef __WASMOPT_SYS_TIME_H
#define __WASMOPT_SYS_TIME_H

#include_next <sys/time.h>

#define ITIMER_REAL 0
#define ITIMER_VIRTUAL 1
#define ITIMER_PROF 2

struct itimerval
{
  struct timeval it_interval, it_value;
};

#ifdef __cplusplus
extern "C"
{
#endif

  int getitimer (int, struct itimerval *);
  int setitimer (int, const struct itimerval *__restrict,
                 struct itimerval *__restrict);

#ifdef __WASMOPT_BSD
  int futimes (int, const struct timeval[2]);
  int lutimes (const char *, const struct timeval[2]);
  int settimeofday (const struct timeval *, const struct timezone *);
#endif

#ifdef __cplusplus
}
#endif

#endif
