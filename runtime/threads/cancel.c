/* Cancellation, which with one thread is of oneself.  */

#include "runtime/threads/thread.h"

void
__wasmopt_test_cancel (void)
{
  if (must_cancel (own_thread ()))
    pthread_exit (PTHREAD_CANCELED);
}

OFFERED void
pthread_testcancel (void)
{
  __wasmopt_test_cancel ();
}

OFFERED int
pthread_cancel (pthread_t thread)
{
  if (thread != __wasmopt_self)
    return ESRCH;
  __sync_fetch_and_or (&own_thread ()->bell, CANCELLED);
  if (own_thread ()->cancel_type == PTHREAD_CANCEL_ASYNCHRONOUS)
    __wasmopt_test_cancel ();
  return 0;
}
