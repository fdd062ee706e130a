/* What the tests of threads share.  */

#define _GNU_SOURCE 1

#include "check.h"
#include <errno.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

#define OK(call) CHECK ((call) == 0)

static inline pthread_t
start (void *(*function) (void *), void *argument)
{
  pthread_t thread;
  OK (pthread_create (&thread, NULL, function, argument));
  return thread;
}

static inline void *
finish (pthread_t thread)
{
  void *result;
  OK (pthread_join (thread, &result));
  return result;
}

/* Run FUNCTION in COUNT threads at once, each with its number.  */
static inline void
in_threads (int count, void *(*function) (void *))
{
  pthread_t threads[count];
  for (int i = 0; i < count; i++)
    threads[i] = start (function, (void *) (intptr_t) i);
  for (int i = 0; i < count; i++)
    finish (threads[i]);
}

static inline const struct timespec *
soon (clockid_t clock, struct timespec *time)
{
  clock_gettime (clock, time);
  time->tv_nsec += 5000000;
  time->tv_sec += time->tv_nsec / 1000000000;
  time->tv_nsec %= 1000000000;
  return time;
}

static inline int
has_passed (clockid_t clock, const struct timespec *time)
{
  struct timespec now;
  clock_gettime (clock, &now);
  return now.tv_sec != time->tv_sec ? now.tv_sec > time->tv_sec
                                    : now.tv_nsec >= time->tv_nsec;
}
