/* The guards of C++'s local statics, for one thread.  Compiled code reads a
   guard's first byte.  runtime/threads/twins/once.c has their twins.  */

#include "runtime/rt/guards.h"

int
__cxa_guard_acquire (struct guard *guard)
{
  if (guard->is_done)
    return 0;
  /* The initialiser has come back to its own variable.  */
  if (guard->progress)
    __builtin_trap ();
  return guard->progress = 1;
}

void
__cxa_guard_release (struct guard *guard)
{
  guard->is_done = 1;
}

void
__cxa_guard_abort (struct guard *guard)
{
  guard->progress = 0;
}
