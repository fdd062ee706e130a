/* <threads.h>, in terms of <pthread.h>, whose types have the same layout.  */

#include <pthread.h>
#include <threads.h>

#include "runtime/posix/layer.h"

#undef thrd_equal

#define MUTEX(mutex) ((pthread_mutex_t *) (mutex))
#define CONDITION(condition) ((pthread_cond_t *) (condition))

static int
outcome (int error)
{
  switch (error)
    {
    case 0:
      return thrd_success;
    case EBUSY:
      return thrd_busy;
    case ETIMEDOUT:
      return thrd_timedout;
    default:
      return thrd_error;
    }
}

#define REPORTS(name, parameters, call)                                       \
  OFFERED int name parameters                                                 \
  {                                                                           \
    return outcome (call);                                                    \
  }
#define DOES(name, parameters, call)                                          \
  OFFERED void name parameters                                                \
  {                                                                           \
    call;                                                                     \
  }

/* clang-format off */
REPORTS (thrd_detach, (thrd_t thread), pthread_detach (thread))
DOES (thrd_exit, (int result), pthread_exit ((void *) (intptr_t) result))
DOES (thrd_yield, (void), sched_yield ())
DOES (call_once, (once_flag *flag, void (*function) (void)),
      pthread_once (flag, function))

REPORTS (mtx_lock, (mtx_t *mutex), pthread_mutex_lock (MUTEX (mutex)))
REPORTS (mtx_trylock, (mtx_t *mutex), pthread_mutex_trylock (MUTEX (mutex)))
REPORTS (mtx_timedlock, (mtx_t *mutex, const struct timespec *deadline),
         pthread_mutex_timedlock (MUTEX (mutex), deadline))
REPORTS (mtx_unlock, (mtx_t *mutex), pthread_mutex_unlock (MUTEX (mutex)))
DOES (mtx_destroy, (mtx_t *mutex), pthread_mutex_destroy (MUTEX (mutex)))

REPORTS (cnd_init, (cnd_t *condition),
         pthread_cond_init (CONDITION (condition), NULL))
REPORTS (cnd_signal, (cnd_t *condition),
         pthread_cond_signal (CONDITION (condition)))
REPORTS (cnd_broadcast, (cnd_t *condition),
         pthread_cond_broadcast (CONDITION (condition)))
REPORTS (cnd_wait, (cnd_t *condition, mtx_t *mutex),
         pthread_cond_wait (CONDITION (condition), MUTEX (mutex)))
REPORTS (cnd_timedwait,
         (cnd_t *condition, mtx_t *mutex, const struct timespec *deadline),
         pthread_cond_timedwait (CONDITION (condition), MUTEX (mutex), deadline))
DOES (cnd_destroy, (cnd_t *condition),
      pthread_cond_destroy (CONDITION (condition)))

REPORTS (tss_create, (tss_t *key, tss_dtor_t destructor),
         pthread_key_create (key, destructor))
REPORTS (tss_set, (tss_t key, void *value), pthread_setspecific (key, value))
DOES (tss_delete, (tss_t key), pthread_key_delete (key))
/* clang-format on */

/* An int and a pointer are one type to WebAssembly.  */
OFFERED int
thrd_create (thrd_t *thread, thrd_start_t function, void *argument)
{
  int error = pthread_create (thread, NULL,
                              (void *(*) (void *) ) (void (*) (void)) function,
                              argument);
  return error == EAGAIN ? thrd_nomem : outcome (error);
}

OFFERED int
thrd_join (thrd_t thread, int *result)
{
  void *value;
  int error = pthread_join (thread, &value);
  if (!error && result)
    *result = (intptr_t) value;
  return outcome (error);
}

OFFERED void *
tss_get (tss_t key)
{
  return pthread_getspecific (key);
}

OFFERED int
mtx_init (mtx_t *mutex, int kind)
{
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init (&attributes);
  if (kind & mtx_recursive)
    pthread_mutexattr_settype (&attributes, PTHREAD_MUTEX_RECURSIVE);
  return outcome (pthread_mutex_init (MUTEX (mutex), &attributes));
}

OFFERED thrd_t
thrd_current (void)
{
  return pthread_self ();
}

OFFERED int
thrd_equal (thrd_t first, thrd_t second)
{
  return first == second;
}

OFFERED int
thrd_sleep (const struct timespec *length, struct timespec *remainder)
{
  int error = clock_nanosleep (CLOCK_REALTIME, 0, length, remainder);
  return error == 0 ? 0 : error == EINTR ? -1 : -2;
}
