/* Read-write locks.  Readers go first, so that one may lock again.  */

#include "runtime/threads/thread.h"

/* Our use of wasi-libc's opaque type.  */
struct lock
{
  unsigned readers; /* Or WRITTEN.  */
  pthread_t writer;
} __attribute__ ((may_alias));

#define LOCK(opaque) ((struct lock *) (opaque))
#define WRITTEN UINT_MAX

/* Return whether LOCK was taken.  If not, set *SEEN to its count.  */
static bool
try_for (struct lock *lock, bool writes, unsigned *seen)
{
  do
    {
      *seen = LOAD (&lock->readers);
      if (writes ? *seen != 0 : *seen >= WRITTEN - 1)
        return false;
    }
  while (!REPLACE (&lock->readers, *seen, writes ? WRITTEN : *seen + 1));
  if (writes)
    STORE (&lock->writer, own_mark (lock));
  return true;
}

static bool
is_writer (pthread_rwlock_t *lock)
{
  return LOAD (&LOCK (lock)->writer) == own_mark (lock);
}

static int
wait_for (pthread_rwlock_t *lock, bool writes, struct deadline deadline)
{
  struct wait wait = { lock, sizeof (unsigned), .deadline = deadline };
  int error = 0;
  while (!error && !try_for (LOCK (lock), writes, &wait.value))
    error = is_writer (lock) ? EDEADLK : __wasmopt_park (&wait);
  return error;
}

/* A writer that asks again waits like any other.  */
static int
wait_until (pthread_rwlock_t *lock, bool writes, clockid_t clock,
            const struct timespec *time)
{
  struct deadline deadline = { time, clock };
  return is_clock (clock) ? timed (wait_for (lock, writes, deadline), deadline)
                          : EINVAL;
}

OFFERED int
pthread_rwlock_unlock (pthread_rwlock_t *opaque)
{
  struct lock *lock = LOCK (opaque);
  unsigned readers = LOAD (&lock->readers);
  if (readers == 0 || (readers == WRITTEN && !is_writer (opaque)))
    return EPERM;
  if (readers == WRITTEN)
    STORE (&lock->writer, NULL);
  if (ADD (&lock->readers, readers == WRITTEN ? 1 : -1) == 0)
    __wasmopt_unpark (lock, UINT_MAX);
  return 0;
}

#define THE_LOCK pthread_rwlock_t *lock
#define TIME const struct timespec *time

/* clang-format off */
ANSWERS (int, pthread_rwlockattr_init, (pthread_rwlockattr_t *attributes),
         attributes->__attr[0] = PTHREAD_PROCESS_PRIVATE)
SUCCEEDS (pthread_rwlockattr_destroy, (pthread_rwlockattr_t *))
ANSWERS (int, pthread_rwlockattr_getpshared,
         (const pthread_rwlockattr_t *attributes, int *sharing),
         (*sharing = attributes->__attr[0], 0))
ANSWERS (int, pthread_rwlockattr_setpshared,
         (pthread_rwlockattr_t *attributes, int sharing),
         SETTING (attributes->__attr[0], sharing, 1))

ANSWERS (int, pthread_rwlock_init, (THE_LOCK, const pthread_rwlockattr_t *),
         (*LOCK (lock) = (struct lock){ 0 }, 0))
SUCCEEDS (pthread_rwlock_destroy, (pthread_rwlock_t *))
ANSWERS (int, pthread_rwlock_tryrdlock, (THE_LOCK),
         try_for (LOCK (lock), false, &(unsigned){ 0 }) ? 0 : EBUSY)
ANSWERS (int, pthread_rwlock_trywrlock, (THE_LOCK),
         try_for (LOCK (lock), true, &(unsigned){ 0 }) ? 0 : EBUSY)
ANSWERS (int, pthread_rwlock_rdlock, (THE_LOCK), wait_for (lock, false, NEVER))
ANSWERS (int, pthread_rwlock_wrlock, (THE_LOCK), wait_for (lock, true, NEVER))
ANSWERS (int, pthread_rwlock_timedrdlock, (THE_LOCK, TIME),
         wait_until (lock, false, CLOCK_REALTIME, time))
ANSWERS (int, pthread_rwlock_timedwrlock, (THE_LOCK, TIME),
         wait_until (lock, true, CLOCK_REALTIME, time))
ANSWERS (int, pthread_rwlock_clockrdlock, (THE_LOCK, clockid_t clock, TIME),
         wait_until (lock, false, clock, time))
ANSWERS (int, pthread_rwlock_clockwrlock, (THE_LOCK, clockid_t clock, TIME),
         wait_until (lock, true, clock, time))
/* clang-format on */
