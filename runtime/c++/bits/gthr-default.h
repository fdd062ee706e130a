/* libstdc++'s thread layer.  Its mutexes, conditions and flags have one byte
   each, and waiters are kept apart from them.  runtime/threads/thread.h
   describes the functions that this calls.  */

#ifndef __WASMOPT_GTHR_DEFAULT_H
#define __WASMOPT_GTHR_DEFAULT_H

#include <errno.h>
#include <pthread.h>

#define __GTHREADS 1
#define __GTHREADS_CXX0X 1
#define __GTHREAD_HAS_COND 1

typedef pthread_t __gthread_t;
typedef pthread_key_t __gthread_key_t;
typedef struct timespec __gthread_time_t;
typedef unsigned char __gthread_once_t;

struct __gthread_mutex_t
{
  unsigned char __lock;
};

struct __gthread_recursive_mutex_t
{
  unsigned char __lock;
};

struct __gthread_cond_t
{
  unsigned char __unused;
};

/* clang-format off */
#define __GTHREAD_ONCE_INIT 0
#define __GTHREAD_MUTEX_INIT { 0 }
#define __GTHREAD_RECURSIVE_MUTEX_INIT { 0 }
#define __GTHREAD_COND_INIT { 0 }
/* clang-format on */

extern "C"
{
  void __wasmopt_unpark (const void *, unsigned) __attribute__ ((__nothrow__));
  int __wasmopt_lock_slowly (unsigned char *, const timespec *, clockid_t)
      __attribute__ ((__nothrow__));
  int __wasmopt_lock_until (unsigned char *, const timespec *, clockid_t)
      __attribute__ ((__nothrow__));
  int __wasmopt_wait_on (void *, unsigned char *)
      __attribute__ ((__nothrow__));
  int __wasmopt_wait_until (void *, unsigned char *, const timespec *,
                            clockid_t) __attribute__ ((__nothrow__));
  bool __wasmopt_hold_again (unsigned char *) __attribute__ ((__nothrow__));
  int __wasmopt_note_hold (unsigned char *) __attribute__ ((__nothrow__));
  int __wasmopt_end_hold (unsigned char *) __attribute__ ((__nothrow__));
  void __wasmopt_once (unsigned char *, void (*) ());
  void __wasmopt_test_cancel () __attribute__ ((__weak__));
}

inline bool
__wasmopt_try_lock (unsigned char *__lock)
{
  return __sync_bool_compare_and_swap (__lock, 0, 1);
}

/* Only a lone thread that waits for itself can fail.  That traps, so that no
   caller needs the code for an error.  */
inline int
__wasmopt_take_lock (unsigned char *__lock)
{
  if (!__wasmopt_try_lock (__lock) && __wasmopt_lock_slowly (__lock, 0, 0))
    __builtin_trap ();
  return 0;
}

inline int
__wasmopt_end_wait (int __error)
{
  if (__error == ECANCELED)
    __wasmopt_test_cancel ();
  return __error;
}

/* libstdc++ calls these by POSIX's names, to wait on the steady clock.  */

inline int
pthread_mutex_clocklock (__gthread_mutex_t *__mutex, clockid_t __clock,
                         const timespec *__time)
{
  return __wasmopt_lock_until (&__mutex->__lock, __time, __clock);
}

inline int
pthread_mutex_clocklock (__gthread_recursive_mutex_t *__mutex,
                         clockid_t __clock, const timespec *__time)
{
  if (__wasmopt_hold_again (&__mutex->__lock))
    return 0;
  int __error = __wasmopt_lock_until (&__mutex->__lock, __time, __clock);
  return __error ? __error : __wasmopt_note_hold (&__mutex->__lock);
}

inline int
pthread_cond_clockwait (__gthread_cond_t *__cond, __gthread_mutex_t *__mutex,
                        clockid_t __clock, const timespec *__time)
{
  return __wasmopt_end_wait (
      __wasmopt_wait_until (__cond, &__mutex->__lock, __time, __clock));
}

inline int
__gthread_mutex_unlock (__gthread_mutex_t *__mutex)
{
  if (__atomic_exchange_n (&__mutex->__lock, 0, __ATOMIC_SEQ_CST) > 1)
    __wasmopt_unpark (&__mutex->__lock, 1);
  return 0;
}

inline int
__gthread_recursive_mutex_lock (__gthread_recursive_mutex_t *__mutex)
{
  if (__wasmopt_hold_again (&__mutex->__lock))
    return 0;
  __wasmopt_take_lock (&__mutex->__lock);
  return __wasmopt_note_hold (&__mutex->__lock);
}

inline int
__gthread_recursive_mutex_trylock (__gthread_recursive_mutex_t *__mutex)
{
  if (__wasmopt_hold_again (&__mutex->__lock))
    return 0;
  return __wasmopt_try_lock (&__mutex->__lock)
             ? __wasmopt_note_hold (&__mutex->__lock)
             : EBUSY;
}

inline void *
__gthread_getspecific (__gthread_key_t __key)
{
  return pthread_getspecific (__key);
}

inline __gthread_t
__gthread_self ()
{
  return pthread_self ();
}

#define __WASMOPT_GIVES(__name, __parameters, __result)                       \
  inline int __gthread_##__name __parameters                                  \
  {                                                                           \
    return __result;                                                          \
  }

/* Counts of references are always atomic.  In a program that has no threads,
   the linker makes that cheaper than a test.  */

/* clang-format off */
__WASMOPT_GIVES (active_p, (), 1)
__WASMOPT_GIVES (equal, (__gthread_t __a, __gthread_t __b), __a == __b)
__WASMOPT_GIVES (yield, (), sched_yield ())
__WASMOPT_GIVES (create,
                 (__gthread_t *__thread_id, void *(*__run) (void *), void *__with),
                 pthread_create (__thread_id, 0, __run, __with))
__WASMOPT_GIVES (join, (__gthread_t __id, void **__result),
                 pthread_join (__id, __result))
__WASMOPT_GIVES (detach, (__gthread_t __id), pthread_detach (__id))
__WASMOPT_GIVES (once, (__gthread_once_t *__progress, void (*__run) ()),
                 (__wasmopt_once (__progress, __run), 0))

__WASMOPT_GIVES (key_create, (__gthread_key_t *__key, void (*__end) (void *)),
                 pthread_key_create (__key, __end))
__WASMOPT_GIVES (key_delete, (__gthread_key_t __key), pthread_key_delete (__key))
__WASMOPT_GIVES (setspecific, (__gthread_key_t __key, const void *__value),
                 pthread_setspecific (__key, __value))

__WASMOPT_GIVES (mutex_destroy, (__gthread_mutex_t *), 0)
__WASMOPT_GIVES (mutex_lock, (__gthread_mutex_t *__mutex),
                 __wasmopt_take_lock (&__mutex->__lock))
__WASMOPT_GIVES (mutex_trylock, (__gthread_mutex_t *__mutex),
                 __wasmopt_try_lock (&__mutex->__lock) ? 0 : EBUSY)
__WASMOPT_GIVES (mutex_timedlock,
                 (__gthread_mutex_t *__mutex, const timespec *__time),
                 pthread_mutex_clocklock (__mutex, CLOCK_REALTIME, __time))

__WASMOPT_GIVES (recursive_mutex_destroy, (__gthread_recursive_mutex_t *), 0)
__WASMOPT_GIVES (recursive_mutex_timedlock,
                 (__gthread_recursive_mutex_t *__mutex, const timespec *__time),
                 pthread_mutex_clocklock (__mutex, CLOCK_REALTIME, __time))
__WASMOPT_GIVES (recursive_mutex_unlock, (__gthread_recursive_mutex_t *__mutex),
                 __wasmopt_end_hold (&__mutex->__lock))

__WASMOPT_GIVES (cond_destroy, (__gthread_cond_t *), 0)
__WASMOPT_GIVES (cond_signal, (__gthread_cond_t *__cond),
                 (__wasmopt_unpark (__cond, 1), 0))
__WASMOPT_GIVES (cond_broadcast, (__gthread_cond_t *__cond),
                 (__wasmopt_unpark (__cond, -1u), 0))
__WASMOPT_GIVES (cond_wait,
                 (__gthread_cond_t *__cond, __gthread_mutex_t *__mutex),
                 __wasmopt_end_wait (__wasmopt_wait_on (__cond, &__mutex->__lock)))
__WASMOPT_GIVES (cond_wait_recursive,
                 (__gthread_cond_t *__cond, __gthread_recursive_mutex_t *__mutex),
                 __wasmopt_end_wait (__wasmopt_wait_on (__cond, &__mutex->__lock)))
__WASMOPT_GIVES (cond_timedwait,
                 (__gthread_cond_t *__cond, __gthread_mutex_t *__mutex,
                  const timespec *__time),
                 pthread_cond_clockwait (__cond, __mutex, CLOCK_REALTIME, __time))
/* clang-format on */

#undef __WASMOPT_GIVES

#endif
