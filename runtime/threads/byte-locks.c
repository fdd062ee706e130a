/* Locks and conditions of one byte, on which POSIX's and C++'s are built.  */

#include "runtime/threads/thread.h"

int
__wasmopt_lock_slowly (unsigned char *lock, const struct timespec *time,
                       clockid_t clock)
{
  const struct wait wait
      = { lock, sizeof *lock, CONTENDED, .deadline = { time, clock } };
  int error = 0;
  while (!error && EXCHANGE (lock, CONTENDED) != UNLOCKED)
    error = __wasmopt_park (&wait);
  return error;
}

int
__wasmopt_lock_until (unsigned char *lock, const struct timespec *time,
                      clockid_t clock)
{
  return try_lock (lock) ? 0
                         : timed (__wasmopt_lock_slowly (lock, time, clock),
                                  (struct deadline){ time, clock });
}

void
__wasmopt_wait_while (int *word, int value)
{
  __wasmopt_park (&(struct wait){ word, sizeof *word, .value = value });
}

static int
wait_on (void *condition, unsigned char *lock, struct deadline deadline)
{
  int error = __wasmopt_park (&(struct wait){ condition, .deadline = deadline,
                                              CANCELLABLE, .releases = lock });
  take_lock (lock);
  return error;
}

/* Callers ignore an error and wait again, so with one thread this traps rather
   than spin.  */
int
__wasmopt_wait_on (void *condition, unsigned char *lock)
{
  int error = wait_on (condition, lock, NEVER);
  if (error == EDEADLK)
    __builtin_trap ();
  return error;
}

int
__wasmopt_wait_until (void *condition, unsigned char *lock,
                      const struct timespec *time, clockid_t clock)
{
  struct deadline deadline = { time, clock };
  return timed (wait_on (condition, lock, deadline), deadline);
}
