/* Signals for one thread.  */

#include "runtime/threads/twins/twins.h"

#pragma weak __wasmopt_signal_thread

/* Where no kernel can interrupt the thread, the signal waits until it parks.
 */
TWIN (int, pthread_kill, (pthread_t id, int number))
{
  struct thread *thread = thread_of (id);
  if (id == __wasmopt_self)
    return __wasmopt_signal_thread (thread->id, true, number);
  if (LOAD (&thread->has_ended))
    return 0;
  int error = __wasmopt_signal_thread (thread->id, false, number);
  if (error != ENOSYS)
    return error == ESRCH ? 0 : error;
  __sync_fetch_and_or (&thread->sent, WO_SIGNAL_BIT (number));
  __wasmopt_ring (thread, SIGNALLED);
  return 0;
}

TWIN (int, raise, (int number))
{
  int error = twin_pthread_kill (__wasmopt_self, number);
  return error ? fail (error) : 0;
}
