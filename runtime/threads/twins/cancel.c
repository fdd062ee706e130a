/* Cancelling another thread.  One that is parked hears its bell.  One that is
   in a call of our host gets a signal.  */

#include "runtime/threads/twins/twins.h"

/* A real-time signal, far from both ends of their range.  */
#define CANCEL_SIGNAL 49

static void
cancel_if_possible (void)
{
  if (__wasmopt_is_cancellable)
    test_cancel ();
}

void
__wasmopt_prepare_cancelling (void)
{
  if (has_process ())
    __wasmopt_reserve_signal (CANCEL_SIGNAL, cancel_if_possible);
}

TWIN (int, pthread_cancel, (pthread_t id))
{
  if (id == __wasmopt_self)
    return pthread_cancel (id);
  HOLD_RUNTIME_LOCK;
  struct thread *thread = thread_of (id);
  if (thread->has_ended)
    return 0;
  __wasmopt_ring (thread, CANCELLED);
  if (has_process () && must_cancel (thread))
    ask (signal_thread, thread->id, CANCEL_SIGNAL);
  return 0;
}
