/* The locks of <pthread.h> and <semaphore.h>, for a program with one thread.
   A wait that only another thread could end fails with EDEADLK, or at its
   deadline if it has one.  */

#include <limits.h>
#include <pthread.h>
#include <semaphore.h>

#include "runtime/posix/layer.h"

/* Our use of wasi-libc's opaque types.  */
#define KIND(mutex) (mutex)->__u.__i[0]
#define DEPTH(mutex) (mutex)->__u.__i[1]
#define IS_MONOTONIC(condition) (condition)->__u.__i[0]
#define READERS(lock) (lock)->__u.__i[0]
#define HAS_WRITER(lock) (lock)->__u.__i[1]
#define PARTIES(barrier) (barrier)->__u.__i[0]
#define VALUE(semaphore) (semaphore)->__val[0]

/* A mutex's attributes are its kind and this bit.  */
#define IS_ROBUST 4

/* With one thread, these have nothing to do.  */
#define SUCCEEDS(name, parameters)                                            \
  OFFERED int name parameters                                                 \
  {                                                                           \
    return 0;                                                                 \
  }

/* clang-format off */
SUCCEEDS (pthread_mutexattr_destroy, (pthread_mutexattr_t *))
SUCCEEDS (pthread_mutexattr_setpshared, (pthread_mutexattr_t *, int))
SUCCEEDS (pthread_condattr_destroy, (pthread_condattr_t *))
SUCCEEDS (pthread_condattr_setpshared, (pthread_condattr_t *, int))
SUCCEEDS (pthread_cond_destroy, (pthread_cond_t *))
SUCCEEDS (pthread_cond_signal, (pthread_cond_t *))
SUCCEEDS (pthread_cond_broadcast, (pthread_cond_t *))
SUCCEEDS (pthread_rwlockattr_init, (pthread_rwlockattr_t *))
SUCCEEDS (pthread_rwlockattr_destroy, (pthread_rwlockattr_t *))
SUCCEEDS (pthread_rwlock_destroy, (pthread_rwlock_t *))
SUCCEEDS (pthread_spin_destroy, (pthread_spinlock_t *))
SUCCEEDS (pthread_barrier_destroy, (pthread_barrier_t *))
SUCCEEDS (sem_destroy, (sem_t *))
/* clang-format on */

/* The results of waiting after a try that gave ERROR.  */

static int
wait_for_ever (int error)
{
  return error == EBUSY ? EDEADLK : error;
}

static int
wait_until (int error, const struct timespec *deadline)
{
  return error == EBUSY ? __wasmopt_time_out (CLOCK_REALTIME, deadline)
                        : error;
}

OFFERED int
pthread_mutexattr_init (pthread_mutexattr_t *attributes)
{
  attributes->__attr = PTHREAD_MUTEX_DEFAULT;
  return 0;
}

OFFERED int
pthread_mutexattr_gettype (const pthread_mutexattr_t *attributes, int *kind)
{
  *kind = attributes->__attr & ~IS_ROBUST;
  return 0;
}

OFFERED int
pthread_mutexattr_settype (pthread_mutexattr_t *attributes, int kind)
{
  if (kind < PTHREAD_MUTEX_NORMAL || kind > PTHREAD_MUTEX_ERRORCHECK)
    return EINVAL;
  attributes->__attr = (attributes->__attr & IS_ROBUST) | kind;
  return 0;
}

OFFERED int
pthread_mutexattr_getrobust (const pthread_mutexattr_t *attributes,
                             int *robust)
{
  *robust = (attributes->__attr & IS_ROBUST) != 0;
  return 0;
}

OFFERED int
pthread_mutexattr_setrobust (pthread_mutexattr_t *attributes, int robust)
{
  attributes->__attr
      = (attributes->__attr & ~IS_ROBUST) | (robust ? IS_ROBUST : 0);
  return 0;
}

OFFERED int
pthread_mutex_init (pthread_mutex_t *restrict mutex,
                    const pthread_mutexattr_t *restrict attributes)
{
  KIND (mutex) = attributes ? attributes->__attr & ~IS_ROBUST : 0;
  DEPTH (mutex) = 0;
  return 0;
}

OFFERED int
pthread_mutex_destroy (pthread_mutex_t *mutex)
{
  return DEPTH (mutex) ? EBUSY : 0;
}

static int
try_mutex (pthread_mutex_t *mutex)
{
  if (DEPTH (mutex) && KIND (mutex) != PTHREAD_MUTEX_RECURSIVE)
    return EBUSY;
  if (DEPTH (mutex) == INT_MAX)
    return EAGAIN;
  DEPTH (mutex)++;
  return 0;
}

OFFERED int
pthread_mutex_trylock (pthread_mutex_t *mutex)
{
  return try_mutex (mutex);
}

OFFERED int
pthread_mutex_lock (pthread_mutex_t *mutex)
{
  return wait_for_ever (try_mutex (mutex));
}

OFFERED int
pthread_mutex_timedlock (pthread_mutex_t *restrict mutex,
                         const struct timespec *restrict deadline)
{
  return wait_until (try_mutex (mutex), deadline);
}

OFFERED int
pthread_mutex_unlock (pthread_mutex_t *mutex)
{
  if (!DEPTH (mutex))
    return EPERM;
  DEPTH (mutex)--;
  return 0;
}

OFFERED int
pthread_condattr_init (pthread_condattr_t *attributes)
{
  attributes->__attr = false;
  return 0;
}

OFFERED int
pthread_condattr_setclock (pthread_condattr_t *attributes, clockid_t clock)
{
  if (clock != CLOCK_MONOTONIC && clock != CLOCK_REALTIME)
    return EINVAL;
  attributes->__attr = clock == CLOCK_MONOTONIC;
  return 0;
}

OFFERED int
pthread_cond_init (pthread_cond_t *restrict condition,
                   const pthread_condattr_t *restrict attributes)
{
  IS_MONOTONIC (condition) = attributes && attributes->__attr;
  return 0;
}

/* Callers ignore an error and wait again, so this traps rather than spin.  */
OFFERED int
pthread_cond_wait (pthread_cond_t *restrict, pthread_mutex_t *restrict)
{
  __builtin_trap ();
}

OFFERED int
pthread_cond_timedwait (pthread_cond_t *restrict condition,
                        pthread_mutex_t *restrict,
                        const struct timespec *restrict deadline)
{
  return __wasmopt_time_out (
      IS_MONOTONIC (condition) ? CLOCK_MONOTONIC : CLOCK_REALTIME, deadline);
}

OFFERED int
pthread_rwlock_init (pthread_rwlock_t *restrict lock,
                     const pthread_rwlockattr_t *restrict)
{
  READERS (lock) = HAS_WRITER (lock) = 0;
  return 0;
}

OFFERED int
pthread_rwlock_tryrdlock (pthread_rwlock_t *lock)
{
  if (HAS_WRITER (lock))
    return EBUSY;
  READERS (lock)++;
  return 0;
}

OFFERED int
pthread_rwlock_trywrlock (pthread_rwlock_t *lock)
{
  if (HAS_WRITER (lock) || READERS (lock))
    return EBUSY;
  HAS_WRITER (lock) = true;
  return 0;
}

OFFERED int
pthread_rwlock_rdlock (pthread_rwlock_t *lock)
{
  return wait_for_ever (pthread_rwlock_tryrdlock (lock));
}

OFFERED int
pthread_rwlock_wrlock (pthread_rwlock_t *lock)
{
  return wait_for_ever (pthread_rwlock_trywrlock (lock));
}

OFFERED int
pthread_rwlock_timedrdlock (pthread_rwlock_t *restrict lock,
                            const struct timespec *restrict deadline)
{
  return wait_until (pthread_rwlock_tryrdlock (lock), deadline);
}

OFFERED int
pthread_rwlock_timedwrlock (pthread_rwlock_t *restrict lock,
                            const struct timespec *restrict deadline)
{
  return wait_until (pthread_rwlock_trywrlock (lock), deadline);
}

OFFERED int
pthread_rwlock_unlock (pthread_rwlock_t *lock)
{
  if (HAS_WRITER (lock))
    HAS_WRITER (lock) = false;
  else if (READERS (lock))
    READERS (lock)--;
  else
    return EPERM;
  return 0;
}

OFFERED int
pthread_spin_init (pthread_spinlock_t *lock, int)
{
  return *lock = 0;
}

OFFERED int
pthread_spin_unlock (pthread_spinlock_t *lock)
{
  return *lock = 0;
}

OFFERED int
pthread_spin_trylock (pthread_spinlock_t *lock)
{
  if (*lock)
    return EBUSY;
  *lock = true;
  return 0;
}

OFFERED int
pthread_spin_lock (pthread_spinlock_t *lock)
{
  return wait_for_ever (pthread_spin_trylock (lock));
}

OFFERED int
pthread_barrier_init (pthread_barrier_t *restrict barrier,
                      const pthread_barrierattr_t *restrict, unsigned parties)
{
  PARTIES (barrier) = parties;
  return parties ? 0 : EINVAL;
}

OFFERED int
pthread_barrier_wait (pthread_barrier_t *barrier)
{
  return PARTIES (barrier) == 1 ? PTHREAD_BARRIER_SERIAL_THREAD : EDEADLK;
}

OFFERED int
sem_init (sem_t *semaphore, int, unsigned value)
{
  if (value > SEM_VALUE_MAX)
    return fail (EINVAL);
  VALUE (semaphore) = value;
  return 0;
}

OFFERED int
sem_getvalue (sem_t *restrict semaphore, int *restrict value)
{
  *value = VALUE (semaphore);
  return 0;
}

OFFERED int
sem_post (sem_t *semaphore)
{
  if (VALUE (semaphore) == SEM_VALUE_MAX)
    return fail (EOVERFLOW);
  VALUE (semaphore)++;
  return 0;
}

OFFERED int
sem_trywait (sem_t *semaphore)
{
  if (VALUE (semaphore) == 0)
    return fail (EAGAIN);
  VALUE (semaphore)--;
  return 0;
}

OFFERED int
sem_wait (sem_t *semaphore)
{
  return VALUE (semaphore) ? sem_trywait (semaphore) : fail (EDEADLK);
}

OFFERED int
sem_timedwait (sem_t *restrict semaphore,
               const struct timespec *restrict deadline)
{
  return VALUE (semaphore) ? sem_trywait (semaphore)
                           : fail (wait_until (EBUSY, deadline));
}
