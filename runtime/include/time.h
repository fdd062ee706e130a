/* What POSIX adds to wasi-libc's <time.h>.  */

#ifndef __WASMOPT_TIME_H
#define __WASMOPT_TIME_H

#include_next <time.h>

/* wasi-libc's has a cast, which #if cannot read.  */
#undef TIMER_ABSTIME
#define TIMER_ABSTIME 1

/* Newer versions have dropped these two.  */
#ifndef CLOCK_PROCESS_CPUTIME_ID
#define CLOCK_PROCESS_CPUTIME_ID (&_CLOCK_PROCESS_CPUTIME_ID)
#define CLOCK_THREAD_CPUTIME_ID (&_CLOCK_THREAD_CPUTIME_ID)
#endif

#ifdef __cplusplus
extern "C"
{
#endif

  extern const struct __clockid _CLOCK_PROCESS_CPUTIME_ID;
  extern const struct __clockid _CLOCK_THREAD_CPUTIME_ID;

#ifdef __WASMOPT_POSIX
  extern char *tzname[2];
  void tzset (void);

  struct sigevent;
  int clock_settime (clockid_t, const struct timespec *);
  int timer_create (clockid_t, struct sigevent *__restrict,
                    timer_t *__restrict);
  int timer_delete (timer_t);
  int timer_getoverrun (timer_t);
  int timer_gettime (timer_t, struct itimerspec *);
  int timer_settime (timer_t, int, const struct itimerspec *__restrict,
                     struct itimerspec *__restrict);
#endif

#ifdef __WASMOPT_XSI
  extern int daylight;
  extern long timezone;
#endif

#ifdef __cplusplus
}
#endif

#endif
