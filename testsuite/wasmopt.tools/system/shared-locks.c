/* Atomics and locks that two processes share, and a semaphore that a handler
   posts.  With -DTHREADS, the program has threads too.  */

#define _GNU_SOURCE 1

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROUNDS 20000

static struct
{
  pthread_mutex_t mutex;
  pthread_cond_t changed;
  pthread_rwlock_t lock;
  pthread_barrier_t barrier;
  sem_t tried;
  int atomic_total, locked_total, is_done;
} * shared;

static sem_t rung;

static const struct timespec *
after (long milliseconds)
{
  static struct timespec time;
  clock_gettime (CLOCK_REALTIME, &time);
  time.tv_nsec += milliseconds % 1000 * 1000000;
  time.tv_sec += milliseconds / 1000 + time.tv_nsec / 1000000000;
  time.tv_nsec %= 1000000000;
  return &time;
}

static void
ring (int)
{
  sem_post (&rung);
}

static void
do_nothing (int)
{
}

static void
set_alarm (void (*handler) (int), int flags, long microseconds)
{
  sigaction (SIGALRM,
             &(struct sigaction){ .sa_handler = handler, .sa_flags = flags },
             NULL);
  struct timeval period = { 0, microseconds };
  setitimer (ITIMER_REAL, &(struct itimerval){ period, period }, NULL);
}

static void
check_handlers (void)
{
  sem_init (&rung, 0, 0);
  set_alarm (do_nothing, 0, 10000);
  assert (sem_wait (&rung) == -1 && errno == EINTR);
  set_alarm (ring, SA_RESTART, 10000);
  assert (sem_wait (&rung) == 0);
  while (sem_timedwait (&rung, after (20000)) != 0)
    assert (errno == EINTR);
  set_alarm (do_nothing, 0, 0);
}

static void
share (void)
{
  shared = mmap (NULL, sizeof *shared, PROT_READ | PROT_WRITE,
                 MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  pthread_mutexattr_t mutex;
  pthread_mutexattr_init (&mutex);
  pthread_mutexattr_setpshared (&mutex, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_settype (&mutex, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init (&shared->mutex, &mutex);
  pthread_condattr_t condition;
  pthread_condattr_init (&condition);
  pthread_condattr_setpshared (&condition, PTHREAD_PROCESS_SHARED);
  pthread_cond_init (&shared->changed, &condition);
  pthread_rwlockattr_t lock;
  pthread_rwlockattr_init (&lock);
  pthread_rwlockattr_setpshared (&lock, PTHREAD_PROCESS_SHARED);
  pthread_rwlock_init (&shared->lock, &lock);
  pthread_barrierattr_t barrier;
  pthread_barrierattr_init (&barrier);
  pthread_barrierattr_setpshared (&barrier, PTHREAD_PROCESS_SHARED);
  pthread_barrier_init (&shared->barrier, &barrier, 2);
  sem_init (&shared->tried, 1, 0);
}

static void
count (void)
{
  assert (pthread_barrier_wait (&shared->barrier) <= 0);
  for (int i = 0; i < ROUNDS; i++)
    {
      __sync_fetch_and_add (&shared->atomic_total, 1);
      assert (pthread_mutex_lock (&shared->mutex) == 0);
      shared->locked_total++;
      assert (pthread_mutex_unlock (&shared->mutex) == 0);
    }
}

static void
be_child (void)
{
  assert (pthread_mutex_trylock (&shared->mutex) == EBUSY);
  assert (pthread_mutex_unlock (&shared->mutex) == EPERM);
  assert (pthread_mutex_timedlock (&shared->mutex, after (10)) == ETIMEDOUT);
  sem_post (&shared->tried);
  assert (pthread_rwlock_rdlock (&shared->lock) == 0);
  count ();
  pthread_mutex_lock (&shared->mutex);
  shared->is_done = 1;
  pthread_cond_signal (&shared->changed);
  pthread_mutex_unlock (&shared->mutex);
  _exit (0);
}

#ifdef THREADS
static void *
give_back (void *value)
{
  return value;
}
#endif

int
main (void)
{
  check_handlers ();
#ifdef THREADS
  pthread_t thread;
  assert (pthread_create (&thread, NULL, give_back, NULL) == 0);
  pthread_join (thread, NULL);
#endif
  share ();
  pthread_mutex_lock (&shared->mutex);
  pthread_rwlock_wrlock (&shared->lock);
  if (fork () == 0)
    be_child ();
  assert (sem_timedwait (&shared->tried, after (20000)) == 0);
  pthread_mutex_unlock (&shared->mutex);

  /* A condition of our own does not poll.  */
  pthread_mutex_t own = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t never = PTHREAD_COND_INITIALIZER;
  pthread_mutex_lock (&own);
  assert (pthread_cond_timedwait (&never, &own, after (20)) == ETIMEDOUT);

  pthread_rwlock_unlock (&shared->lock);
  count ();
  pthread_mutex_lock (&shared->mutex);
  while (!shared->is_done)
    pthread_cond_wait (&shared->changed, &shared->mutex);
  int status;
  wait (&status);
  printf ("%d %d %d\n", status, shared->atomic_total, shared->locked_total);
}
