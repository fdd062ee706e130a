/* Locks, keys and once, with one thread.  */

#include "posix.h"

#include <pthread.h>
#include <semaphore.h>
#include <threads.h>

static int calls;

static void
count (void)
{
  calls++;
}

static void
say (void *text)
{
  puts (text);
}

static const struct timespec *
soon (void)
{
  static struct timespec time;
  clock_gettime (CLOCK_REALTIME, &time);
  return &time;
}

static void
check_mutexes (void)
{
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
  CHECK (pthread_mutex_lock (&mutex) == 0);
  CHECK (pthread_mutex_trylock (&mutex) == EBUSY);
  CHECK (pthread_mutex_timedlock (&mutex, soon ()) == ETIMEDOUT);
  CHECK (pthread_cond_timedwait (&condition, &mutex, soon ()) == ETIMEDOUT);
  CHECK (pthread_mutex_unlock (&mutex) == 0 && pthread_mutex_destroy (&mutex) == 0);

  pthread_mutexattr_t attributes;
  pthread_mutexattr_init (&attributes);
  pthread_mutexattr_settype (&attributes, PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_init (&mutex, &attributes);
  CHECK (pthread_mutex_unlock (&mutex) == EPERM);
  CHECK (pthread_mutex_lock (&mutex) == 0 && pthread_mutex_lock (&mutex) == EDEADLK);

  mtx_t nested;
  CHECK (mtx_init (&nested, mtx_recursive) == thrd_success);
  CHECK (mtx_lock (&nested) == thrd_success && mtx_trylock (&nested) == thrd_success);
  CHECK (mtx_unlock (&nested) == thrd_success && mtx_unlock (&nested) == thrd_success);
  CHECK (mtx_unlock (&nested) == thrd_error);
}

static void
check_other_locks (void)
{
  static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
  CHECK (pthread_rwlock_rdlock (&lock) == 0 && pthread_rwlock_rdlock (&lock) == 0);
  CHECK (pthread_rwlock_unlock (&lock) == 0);
  CHECK (pthread_rwlock_trywrlock (&lock) == EBUSY);
  CHECK (pthread_rwlock_unlock (&lock) == 0 && pthread_rwlock_wrlock (&lock) == 0);
  CHECK (pthread_rwlock_tryrdlock (&lock) == EBUSY);

  sem_t semaphore;
  CHECK (sem_init (&semaphore, 0, 1) == 0 && sem_wait (&semaphore) == 0);
  CHECK_FAILS (EAGAIN, sem_trywait (&semaphore));
  CHECK_FAILS (ETIMEDOUT, sem_timedwait (&semaphore, soon ()));
  CHECK (sem_post (&semaphore) == 0 && sem_trywait (&semaphore) == 0);
}

int
main (void)
{
  check_mutexes ();
  check_other_locks ();

  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static once_flag flag = ONCE_FLAG_INIT;
  for (int round = 0; round < 3; round++)
    {
      pthread_once (&once, count);
      call_once (&flag, count);
    }
  CHECK (calls == 2 && pthread_equal (pthread_self (), pthread_self ()));

  pthread_key_t key;
  CHECK (pthread_key_create (&key, say) == 0 && !pthread_getspecific (key));
  CHECK (pthread_setspecific (key, "destructor") == 0);
  pthread_cleanup_push (say, "outer");
  pthread_cleanup_push (say, "dropped");
  pthread_cleanup_pop (0);
  pthread_cleanup_push (say, "inner");
  pthread_exit (NULL);
  pthread_cleanup_pop (0);
  pthread_cleanup_pop (0);
  return 1;
}
