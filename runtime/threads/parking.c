/* Waiting with one thread, when no other can end the wait.  */

#include "runtime/threads/thread.h"

int
__wasmopt_park (const struct wait *wait)
{
  if (wait->releases)
    STORE (wait->releases, UNLOCKED);
  return __wasmopt_wait_alone ? __wasmopt_wait_alone (wait) : EDEADLK;
}

void
__wasmopt_unpark (const void *, unsigned)
{
}
