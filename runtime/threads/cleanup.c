/* Cleanup handlers, and the end of a program's only thread.

   A handler in code that has exceptions also runs when its block is unwound.
   If a thread's end unwinds its stack, those in between run in their turn.  */

#include <stdlib.h>

#include "runtime/threads/thread.h"

static _Thread_local struct __wasmopt_cleanup *cleanups;
static _Thread_local bool is_ending;

void
__wasmopt_push_cleanup (struct __wasmopt_cleanup *cleanup,
                        void (*function) (void *), void *argument)
{
  *cleanup = (struct __wasmopt_cleanup){ function, argument, cleanups };
  cleanups = cleanup;
}

void
__wasmopt_pop_cleanup (struct __wasmopt_cleanup *cleanup, int execute)
{
  void (*function) (void *) = cleanup->__function;
  cleanup->__function = NULL;
  cleanups = cleanup->__outer;
  if (execute)
    function (cleanup->__argument);
}

/* One that unwinding runs lies below a record with no function.  */

void
__wasmopt_push_scoped_cleanup (struct __wasmopt_scoped_cleanup *cleanup,
                               void (*function) (void *), void *argument)
{
  __wasmopt_push_cleanup (&cleanup->__handler, function, argument);
  __wasmopt_push_cleanup (&cleanup->__mark, NULL, NULL);
}

void
__wasmopt_leave_cleanup (struct __wasmopt_scoped_cleanup *cleanup)
{
  if (!cleanup->__handler.__function)
    return;
  __wasmopt_pop_cleanup (&cleanup->__handler, true);
  if (is_ending)
    __wasmopt_run_cleanups (false);
}

void
__wasmopt_run_cleanups (bool all)
{
  is_ending = true;
  while (cleanups && (all || cleanups->__function))
    __wasmopt_pop_cleanup (cleanups, cleanups->__function != NULL);
}

/* A program ends with its last thread.  */
OFFERED void
pthread_exit (void *)
{
  own_thread ()->cancel_state = PTHREAD_CANCEL_DISABLE;
  __wasmopt_run_cleanups (true);
  if (__wasmopt_destroy_keys)
    __wasmopt_destroy_keys ();
  exit (EXIT_SUCCESS);
}
