/* Barriers.  */

#include "runtime/threads/thread.h"

/* Our use of wasi-libc's opaque type.  */
struct barrier
{
  unsigned parties, arrived, round;
  unsigned inside; /* The threads that may still read it.  */
  unsigned char lock;
} __attribute__ ((may_alias));

#define BARRIER(opaque) ((struct barrier *) (opaque))

/* clang-format off */
ANSWERS (int, pthread_barrierattr_init, (pthread_barrierattr_t *attributes),
         attributes->__attr = PTHREAD_PROCESS_PRIVATE)
SUCCEEDS (pthread_barrierattr_destroy, (pthread_barrierattr_t *))
ANSWERS (int, pthread_barrierattr_getpshared,
         (const pthread_barrierattr_t *attributes, int *sharing),
         (*sharing = attributes->__attr, 0))
ANSWERS (int, pthread_barrierattr_setpshared,
         (pthread_barrierattr_t *attributes, int sharing),
         SETTING (attributes->__attr, sharing, 1))
/* clang-format on */

OFFERED int
pthread_barrier_init (pthread_barrier_t *restrict barrier,
                      const pthread_barrierattr_t *restrict, unsigned parties)
{
  *BARRIER (barrier) = (struct barrier){ .parties = parties };
  return parties ? 0 : EINVAL;
}

/* The first thread out may destroy it.  */
OFFERED int
pthread_barrier_destroy (pthread_barrier_t *barrier)
{
  struct wait wait = { &BARRIER (barrier)->inside, .size = sizeof (unsigned) };
  while ((wait.value = LOAD (&BARRIER (barrier)->inside)))
    __wasmopt_park (&wait);
  return 0;
}

OFFERED int
pthread_barrier_wait (pthread_barrier_t *opaque)
{
  struct barrier *barrier = BARRIER (opaque);
  ADD (&barrier->inside, 1);
  take_lock (&barrier->lock);
  const struct wait wait
      = { &barrier->round, sizeof (unsigned), .value = barrier->round };
  bool is_last = ++barrier->arrived == barrier->parties;
  if (is_last)
    {
      barrier->arrived = 0;
      ADD (&barrier->round, 1);
    }
  release_lock (&barrier->lock);

  int error = 0;
  if (is_last)
    __wasmopt_unpark (wait.address, UINT_MAX);
  while (!error && LOAD (&barrier->round) == wait.value)
    error = __wasmopt_park (&wait);
  if (error)
    barrier->arrived--;
  if (ADD (&barrier->inside, -1) == 0)
    __wasmopt_unpark (&barrier->inside, UINT_MAX);
  return is_last ? PTHREAD_BARRIER_SERIAL_THREAD : error;
}
