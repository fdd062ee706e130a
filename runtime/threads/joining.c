/* GNU's other ways to join a thread.  */

#include "runtime/threads/thread.h"

OFFERED int
pthread_timedjoin_np (pthread_t thread, void **result,
                      const struct timespec *time)
{
  return pthread_clockjoin_np (thread, result, CLOCK_REALTIME, time);
}

OFFERED int
pthread_tryjoin_np (pthread_t thread, void **result)
{
  int error = pthread_clockjoin_np (thread, result, CLOCK_MONOTONIC,
                                    &(struct timespec){ 0 });
  return error == ETIMEDOUT ? EBUSY : error;
}
