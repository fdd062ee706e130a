/* Each kind of lock excludes, wakes its waiters, and times out.  */
/* { dg-options "-pthread" } */

#include "common.h"
#include <semaphore.h>
#include <stdatomic.h>

enum { THREADS = 4, ROUNDS = 3000 };

static pthread_mutex_t plain = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static pthread_mutex_t checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static pthread_mutex_t robust;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t shared = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t spin;
static pthread_barrier_t barrier;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static sem_t semaphore;
static volatile int counts[6], turn, initialised;
static atomic_int serials;
static _Atomic int128 wide;
static _Atomic struct triple { char bytes[3]; } odd;
static unsigned char nands;

/* Without the lock, this loses counts even on one processor.  */
static void
bump (volatile int *count, int round)
{
  int old = *count;
  if (round % 64 == 0)
    sched_yield ();
  *count = old + 1;
}

static void
initialise (void)
{
  bump (&initialised, 0);
}

static void *
contend (void *number)
{
  OK (pthread_once (&once, initialise));
  CHECK (initialised == 1);
  for (int i = 0; i < ROUNDS; i++)
    {
      OK (pthread_mutex_lock (&plain));
      bump (&counts[0], i);
      OK (pthread_mutex_unlock (&plain));
      OK (pthread_mutex_lock (&recursive) | pthread_mutex_lock (&recursive));
      OK (pthread_mutex_unlock (&recursive));
      bump (&counts[1], i);
      OK (pthread_mutex_unlock (&recursive));
      OK (pthread_spin_lock (&spin));
      bump (&counts[2], i);
      OK (pthread_spin_unlock (&spin));
      OK (sem_wait (&semaphore));
      bump (&counts[3], i);
      OK (sem_post (&semaphore));
      OK (pthread_rwlock_wrlock (&shared));
      bump (&counts[4], i), bump (&counts[5], i);
      OK (pthread_rwlock_unlock (&shared));
      OK (pthread_rwlock_rdlock (&shared));
      CHECK (counts[4] == counts[5]);
      OK (pthread_rwlock_unlock (&shared));

      wide += ((int128) 1 << 64) + 1;
      __atomic_fetch_nand (&nands, 0xff, __ATOMIC_RELAXED);
      struct triple old = odd, new;
      do
        new = (struct triple){ { old.bytes[0] + 1, 0, old.bytes[2] - 1 } };
      while (!atomic_compare_exchange_weak (&odd, &old, new));
    }
  for (int i = 0; i < 100; i++)
    {
      OK (pthread_mutex_lock (&checked));
      while (turn % THREADS != (intptr_t) number)
        OK (pthread_cond_wait (&changed, &checked));
      turn++;
      OK (pthread_cond_broadcast (&changed));
      OK (pthread_mutex_unlock (&checked));
      serials += pthread_barrier_wait (&barrier) == PTHREAD_BARRIER_SERIAL_THREAD;
      CHECK (turn >= THREADS * (i + 1));
    }
  return NULL;
}

/* The first thread holds every lock meanwhile.  */
static void *
time_out (void *)
{
  struct timespec time;
  CHECK (pthread_mutex_trylock (&recursive) == EBUSY);
  CHECK (pthread_mutex_unlock (&recursive) == EPERM);
  CHECK (pthread_mutex_unlock (&checked) == EPERM);
  CHECK (pthread_mutex_timedlock (&plain, soon (CLOCK_REALTIME, &time)) == ETIMEDOUT);
  CHECK (has_passed (CLOCK_REALTIME, &time));
  CHECK (pthread_rwlock_clockrdlock (&shared, CLOCK_MONOTONIC,
                                     soon (CLOCK_MONOTONIC, &time)) == ETIMEDOUT);
  CHECK (has_passed (CLOCK_MONOTONIC, &time));
  CHECK (sem_timedwait (&semaphore, soon (CLOCK_REALTIME, &time)) && errno == ETIMEDOUT);
  time.tv_nsec = -1;
  CHECK (pthread_mutex_timedlock (&plain, &time) == EINVAL);
  OK (pthread_mutex_lock (&robust));
  return NULL;
}

int
main (void)
{
  OK (pthread_spin_init (&spin, PTHREAD_PROCESS_PRIVATE));
  OK (pthread_barrier_init (&barrier, NULL, THREADS));
  OK (sem_init (&semaphore, 0, 1));
  in_threads (THREADS, contend);
  OK (pthread_barrier_destroy (&barrier));
  for (size_t i = 0; i < COUNT (counts); i++)
    CHECK_CASE (counts[i] == THREADS * ROUNDS, "%zu", i);
  CHECK (serials == 100 && nands == 0);
  CHECK (wide == (((int128) 1 << 64) + 1) * THREADS * ROUNDS);
  struct triple last = odd;
  CHECK (last.bytes[0] == (char) (THREADS * ROUNDS) && last.bytes[2] == (char) -last.bytes[0]);
  CHECK (!atomic_is_lock_free (&wide));

  pthread_mutexattr_t attributes;
  OK (pthread_mutexattr_init (&attributes));
  OK (pthread_mutexattr_setrobust (&attributes, PTHREAD_MUTEX_ROBUST));
  OK (pthread_mutex_init (&robust, &attributes));
  OK (pthread_mutex_lock (&plain) | pthread_mutex_lock (&recursive));
  OK (pthread_mutex_lock (&checked) | pthread_rwlock_wrlock (&shared));
  OK (sem_wait (&semaphore));
  CHECK (pthread_mutex_lock (&checked) == EDEADLK);
  finish (start (time_out, NULL));

  CHECK (pthread_mutex_lock (&robust) == EOWNERDEAD);
  OK (pthread_mutex_consistent (&robust) | pthread_mutex_unlock (&robust));
  OK (pthread_mutex_lock (&robust));

  struct timespec time;
  CHECK (pthread_cond_timedwait (&changed, &checked, soon (CLOCK_REALTIME, &time)) == ETIMEDOUT);
  CHECK (has_passed (CLOCK_REALTIME, &time));
  OK (pthread_mutex_unlock (&checked));
}
