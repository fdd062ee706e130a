/* Waiting with one thread, when no other can end the wait.  */

#include "runtime/threads/thread.h"

bool __wasmopt_shares_locks;

int
__wasmopt_park (const struct wait *wait)
{
  if (wait->releases)
    *wait->releases = UNLOCKED;
  return EDEADLK;
}

void
__wasmopt_unpark (const void *, unsigned)
{
}
