/* Semaphores that have no name.  */

#include <semaphore.h>

#include "runtime/threads/thread.h"

#define COUNT(semaphore) ((int *) (semaphore)->__val)

OFFERED int
sem_init (sem_t *semaphore, int, unsigned value)
{
  if (value > SEM_VALUE_MAX)
    return fail (EINVAL);
  *COUNT (semaphore) = value;
  return 0;
}

SUCCEEDS (sem_destroy, (sem_t *) )

OFFERED int
sem_getvalue (sem_t *restrict semaphore, int *restrict value)
{
  *value = LOAD (COUNT (semaphore));
  return 0;
}

/* Add STEP to the count, unless that is at LIMIT.  */
static bool
change (sem_t *semaphore, int step, int limit)
{
  for (int old; (old = LOAD (COUNT (semaphore))) != limit;)
    if (REPLACE (COUNT (semaphore), old, old + step))
      return true;
  return false;
}

OFFERED int
sem_post (sem_t *semaphore)
{
  if (!change (semaphore, 1, SEM_VALUE_MAX))
    return fail (EOVERFLOW);
  __wasmopt_unpark (semaphore, 1);
  return 0;
}

OFFERED int
sem_trywait (sem_t *semaphore)
{
  return change (semaphore, -1, 0) ? 0 : fail (EAGAIN);
}

static int
wait_for (sem_t *semaphore, struct deadline deadline)
{
  const struct wait wait = { semaphore, sizeof (int), 0, deadline,
                             .flags = CANCELLABLE | INTERRUPTIBLE };
  test_cancel ();
  int error = 0;
  while (!error && !change (semaphore, -1, 0))
    error = __wasmopt_park (&wait);
  if (error == ECANCELED)
    test_cancel ();
  return error;
}

OFFERED int
sem_wait (sem_t *semaphore)
{
  int error = wait_for (semaphore, NEVER);
  return error ? fail (error) : 0;
}

OFFERED int
sem_clockwait (sem_t *restrict semaphore, clockid_t clock,
               const struct timespec *restrict time)
{
  if (!is_clock (clock))
    return fail (EINVAL);
  struct deadline deadline = { time, clock };
  int error = timed (wait_for (semaphore, deadline), deadline);
  return error ? fail (error) : 0;
}

OFFERED int
sem_timedwait (sem_t *restrict semaphore, const struct timespec *restrict time)
{
  return sem_clockwait (semaphore, CLOCK_REALTIME, time);
}
