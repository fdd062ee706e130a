/* Doing something once, while other threads wait: pthread_once, call_once and
   C++'s local statics.  */

#include "runtime/rt/guards.h"
#include "runtime/threads/twins/twins.h"

enum
{
  UNDONE,
  RUNNING = DONE + 1,
  AWAITED
};

/* Return whether the caller is to do it.  */
static bool
begin (unsigned char *progress)
{
  const struct wait wait = { progress, sizeof *progress, .value = AWAITED };
  while (LOAD (progress) != DONE)
    {
      if (REPLACE (progress, UNDONE, RUNNING))
        return true;
      REPLACE (progress, RUNNING, AWAITED);
      __wasmopt_park (&wait);
    }
  return false;
}

static void
end (unsigned char *progress, unsigned char outcome)
{
  if (EXCHANGE (progress, outcome) == AWAITED)
    __wasmopt_unpark (progress, UINT_MAX);
}

static void
give_up (void *progress)
{
  end (progress, UNDONE);
}

/* Of runtime/c++/uncaught.cc, in a program that has exceptions.  */
__attribute__ ((weak)) void __wasmopt_call_or_undo (void (*function) (void),
                                                    void (*undo) (void *),
                                                    void *argument);

TWIN (void, __wasmopt_once, (unsigned char *progress, void (*function) (void)))
{
  if (!begin (progress))
    return;
  if (__wasmopt_call_or_undo)
    __wasmopt_call_or_undo (function, give_up, progress);
  else
    {
      pthread_cleanup_push (give_up, progress);
      function ();
      pthread_cleanup_pop (false);
    }
  end (progress, DONE);
}

TWIN (int, pthread_once, (pthread_once_t * progress, void (*function) (void)))
{
  twin___wasmopt_once ((unsigned char *) progress, function);
  return 0;
}

TWIN (int, __cxa_guard_acquire, (struct guard * guard))
{
  return !LOAD (&guard->is_done) && begin (&guard->progress);
}

TWIN (void, __cxa_guard_release, (struct guard * guard))
{
  STORE (&guard->is_done, true);
  end (&guard->progress, DONE);
}

TWIN (void, __cxa_guard_abort, (struct guard * guard))
{
  give_up (&guard->progress);
}
