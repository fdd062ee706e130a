/* libstdc++'s thread layer for a program that has one thread.  Mutexes,
   call_once and deferred futures work, so that code written for threads
   builds.  Starting a thread throws std::system_error.  */

#ifndef __WASMOPT_GTHR_DEFAULT_H
#define __WASMOPT_GTHR_DEFAULT_H

#include <errno.h>
#include <time.h>

#define __GTHREADS 1
#define __GTHREADS_CXX0X 1
#define __GTHREAD_HAS_COND 1

typedef int __gthread_t;
typedef struct timespec __gthread_time_t;
typedef bool __gthread_once_t;
typedef bool __gthread_mutex_t; /* Whether it is locked.  */
typedef char __gthread_recursive_mutex_t;
typedef char __gthread_cond_t;
typedef void **__gthread_key_t;

#define __GTHREAD_ONCE_INIT false
#define __GTHREAD_MUTEX_INIT false
#define __GTHREAD_RECURSIVE_MUTEX_INIT 0
#define __GTHREAD_COND_INIT 0

/* The operations that cannot fail, or must, when there is no other thread. */
#define __WASMOPT_GIVES(__result, __name, __parameters)                       \
  inline int __gthread_##__name __parameters                                  \
  {                                                                           \
    return __result;                                                          \
  }

/* clang-format off */
__WASMOPT_GIVES (0, active_p, ())
__WASMOPT_GIVES (1, self, ())
__WASMOPT_GIVES (__a == __b, equal, (__gthread_t __a, __gthread_t __b))
__WASMOPT_GIVES (0, yield, ())
__WASMOPT_GIVES (ENOTSUP, create, (__gthread_t *, void *(*) (void *), void *))
__WASMOPT_GIVES (ESRCH, join, (__gthread_t, void **))
__WASMOPT_GIVES (ESRCH, detach, (__gthread_t))
__WASMOPT_GIVES (ENOTSUP, key_create, (__gthread_key_t *, void (*) (void *)))
__WASMOPT_GIVES (EINVAL, key_delete, (__gthread_key_t))
__WASMOPT_GIVES (EINVAL, setspecific, (__gthread_key_t, const void *))
__WASMOPT_GIVES (0, mutex_destroy, (__gthread_mutex_t *))
__WASMOPT_GIVES (0, recursive_mutex_lock, (__gthread_recursive_mutex_t *))
__WASMOPT_GIVES (0, recursive_mutex_trylock, (__gthread_recursive_mutex_t *))
__WASMOPT_GIVES (0, recursive_mutex_timedlock,
                 (__gthread_recursive_mutex_t *, const __gthread_time_t *))
__WASMOPT_GIVES (0, recursive_mutex_unlock, (__gthread_recursive_mutex_t *))
__WASMOPT_GIVES (0, recursive_mutex_destroy, (__gthread_recursive_mutex_t *))
__WASMOPT_GIVES (0, cond_signal, (__gthread_cond_t *))
__WASMOPT_GIVES (0, cond_broadcast, (__gthread_cond_t *))
__WASMOPT_GIVES (0, cond_destroy, (__gthread_cond_t *))
/* clang-format on */

#undef __WASMOPT_GIVES

inline void *
__gthread_getspecific (__gthread_key_t)
{
  return 0;
}

/* If FUNCTION throws, the next call tries again.  */
inline int
__gthread_once (__gthread_once_t *__done, void (*__function) ())
{
  if (!*__done)
    __function ();
  *__done = true;
  return 0;
}

inline int
__gthread_mutex_trylock (__gthread_mutex_t *__locked)
{
  if (*__locked)
    return EBUSY;
  *__locked = true;
  return 0;
}

inline int
__gthread_mutex_lock (__gthread_mutex_t *__locked)
{
  return __gthread_mutex_trylock (__locked) ? EDEADLK : 0;
}

inline int
__gthread_mutex_unlock (__gthread_mutex_t *__locked)
{
  *__locked = false;
  return 0;
}

inline int
__gthread_cond_timedwait (__gthread_cond_t *, __gthread_mutex_t *,
                          const __gthread_time_t *__deadline)
{
  __gthread_time_t __now;
  clock_gettime (CLOCK_REALTIME, &__now);
  __gthread_time_t __left = { __deadline->tv_sec - __now.tv_sec,
                              __deadline->tv_nsec - __now.tv_nsec };
  if (__left.tv_nsec < 0)
    {
      __left.tv_sec--;
      __left.tv_nsec += 1000000000;
    }
  if (__left.tv_sec >= 0)
    nanosleep (&__left, 0);
  return ETIMEDOUT;
}

inline int
__gthread_mutex_timedlock (__gthread_mutex_t *__locked,
                           const __gthread_time_t *__deadline)
{
  return __gthread_mutex_trylock (__locked)
             ? __gthread_cond_timedwait (0, __locked, __deadline)
             : 0;
}

/* No one could end these waits, so they trap rather than hang.  */

inline int
__gthread_cond_wait (__gthread_cond_t *, __gthread_mutex_t *)
{
  __builtin_trap ();
}

inline int
__gthread_cond_wait_recursive (__gthread_cond_t *,
                               __gthread_recursive_mutex_t *)
{
  __builtin_trap ();
}

#endif
