/* Mutexes, and the conditions that wait with them.  */

#include "runtime/threads/thread.h"

/* Our use of wasi-libc's opaque type.  The initialisers set the first word. */
struct mutex
{
  unsigned attributes;
  unsigned char lock;
  pthread_t owner;
  int depth;  /* Beyond the first locking.  */
  int health; /* Of a robust one: 0, EOWNERDEAD or ENOTRECOVERABLE.  */
  struct mutex *next;
} __attribute__ ((may_alias));

#define MUTEX(opaque) ((struct mutex *) (opaque))

/* The attributes of both are a kind, or a clock, and these bits.  */
enum
{
  KIND = 3,
  IS_ROBUST = 4,
  IS_SHARED = 8,
  IS_MONOTONIC = 16
};

_Static_assert(sizeof (struct mutex) <= sizeof (pthread_mutex_t), "it fits");

/* Those that the thread holds.  */
static _Thread_local struct mutex *robust_mutexes;

static int
set_bit (unsigned *attributes, unsigned bit, int value)
{
  if (value != 0 && value != 1)
    return EINVAL;
  *attributes = (*attributes & ~bit) | (value ? bit : 0);
  return 0;
}

#define GETS_BIT(name, type, bit)                                             \
  ANSWERS (int, name, (const type *attributes, int *value),                   \
           (*value = !!(attributes->__attr & bit), 0))

/* clang-format off */
ANSWERS (int, pthread_mutexattr_init, (pthread_mutexattr_t *attributes),
         attributes->__attr = 0)
SUCCEEDS (pthread_mutexattr_destroy, (pthread_mutexattr_t *))
ANSWERS (int, pthread_mutexattr_gettype,
         (const pthread_mutexattr_t *attributes, int *kind),
         (*kind = attributes->__attr & KIND, 0))
GETS_BIT (pthread_mutexattr_getrobust, pthread_mutexattr_t, IS_ROBUST)
ANSWERS (int, pthread_mutexattr_setrobust,
         (pthread_mutexattr_t *attributes, int robust),
         set_bit (&attributes->__attr, IS_ROBUST, robust))
GETS_BIT (pthread_mutexattr_getpshared, pthread_mutexattr_t, IS_SHARED)
ANSWERS (int, pthread_mutexattr_setpshared,
         (pthread_mutexattr_t *attributes, int sharing),
         set_bit (&attributes->__attr, IS_SHARED, sharing))
ANSWERS (int, pthread_mutexattr_getprotocol,
         (const pthread_mutexattr_t *, int *protocol),
         *protocol = PTHREAD_PRIO_NONE)
ANSWERS (int, pthread_mutexattr_setprotocol,
         (pthread_mutexattr_t *, int protocol),
         protocol == PTHREAD_PRIO_NONE ? 0 : ENOTSUP)

ANSWERS (int, pthread_condattr_init, (pthread_condattr_t *attributes),
         attributes->__attr = 0)
SUCCEEDS (pthread_condattr_destroy, (pthread_condattr_t *))
GETS_BIT (pthread_condattr_getpshared, pthread_condattr_t, IS_SHARED)
ANSWERS (int, pthread_condattr_setpshared,
         (pthread_condattr_t *attributes, int sharing),
         set_bit (&attributes->__attr, IS_SHARED, sharing))
ANSWERS (int, pthread_condattr_setclock,
         (pthread_condattr_t *attributes, clockid_t clock),
         is_clock (clock) ? set_bit (&attributes->__attr, IS_MONOTONIC,
                                     clock == CLOCK_MONOTONIC)
                          : EINVAL)
/* clang-format on */

static clockid_t
clock_in (unsigned attributes)
{
  return attributes & IS_MONOTONIC ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

OFFERED int
pthread_condattr_getclock (const pthread_condattr_t *restrict attributes,
                           clockid_t *restrict clock)
{
  *clock = clock_in (attributes->__attr);
  return 0;
}

OFFERED int
pthread_mutexattr_settype (pthread_mutexattr_t *attributes, int kind)
{
  if (kind < PTHREAD_MUTEX_NORMAL || kind > PTHREAD_MUTEX_ERRORCHECK)
    return EINVAL;
  attributes->__attr = (attributes->__attr & ~KIND) | kind;
  return 0;
}

OFFERED int
pthread_mutex_init (pthread_mutex_t *restrict mutex,
                    const pthread_mutexattr_t *restrict attributes)
{
  *MUTEX (mutex) = (struct mutex){
    .attributes = attributes ? attributes->__attr & (KIND | IS_ROBUST) : 0
  };
  return 0;
}

OFFERED int
pthread_mutex_destroy (pthread_mutex_t *mutex)
{
  return LOAD (&MUTEX (mutex)->lock) == UNLOCKED ? 0 : EBUSY;
}

/* A mutex with no attributes does not know its owner.  */
static bool
is_own (struct mutex *mutex)
{
  return mutex->attributes && LOAD (&mutex->owner) == own_mark (mutex);
}

/* The caller, who owns MUTEX, locks it again; REFUSAL if it may not.  */
static int
deepen (struct mutex *mutex, int refusal)
{
  if ((mutex->attributes & KIND) != PTHREAD_MUTEX_RECURSIVE)
    return refusal;
  if (mutex->depth == INT_MAX)
    return EAGAIN;
  mutex->depth++;
  return 0;
}

/* The caller has tried for MUTEX's lock, with the result ERROR.  */
static int
claim (struct mutex *mutex, int error)
{
  if (error || !mutex->attributes)
    return error;
  if (mutex->health == ENOTRECOVERABLE)
    {
      release_lock (&mutex->lock);
      return ENOTRECOVERABLE;
    }
  STORE (&mutex->owner, own_mark (mutex));
  mutex->depth = 0;
  if (mutex->attributes & IS_ROBUST)
    {
      mutex->next = robust_mutexes;
      robust_mutexes = mutex;
    }
  return mutex->health;
}

static void
disclaim (struct mutex *mutex)
{
  STORE (&mutex->owner, NULL);
  if (!(mutex->attributes & IS_ROBUST))
    return;
  struct mutex **link = &robust_mutexes;
  while (*link != mutex)
    link = &(*link)->next;
  *link = mutex->next;
  if (mutex->health)
    mutex->health = ENOTRECOVERABLE;
}

void
__wasmopt_abandon_mutexes (void)
{
  for (struct mutex *mutex; (mutex = robust_mutexes);)
    {
      disclaim (mutex);
      mutex->health = EOWNERDEAD;
      release_lock (&mutex->lock);
    }
}

OFFERED int
pthread_mutex_consistent (pthread_mutex_t *mutex)
{
  if (!is_own (MUTEX (mutex)) || MUTEX (mutex)->health != EOWNERDEAD)
    return EINVAL;
  return MUTEX (mutex)->health = 0;
}

OFFERED int
pthread_mutex_trylock (pthread_mutex_t *opaque)
{
  struct mutex *mutex = MUTEX (opaque);
  return is_own (mutex) ? deepen (mutex, EBUSY)
                        : claim (mutex, try_lock (&mutex->lock) ? 0 : EBUSY);
}

OFFERED int
pthread_mutex_lock (pthread_mutex_t *opaque)
{
  struct mutex *mutex = MUTEX (opaque);
  return is_own (mutex) ? deepen (mutex, EDEADLK)
                        : claim (mutex, take_lock (&mutex->lock));
}

OFFERED int
pthread_mutex_clocklock (pthread_mutex_t *restrict opaque, clockid_t clock,
                         const struct timespec *restrict time)
{
  struct mutex *mutex = MUTEX (opaque);
  if (!is_clock (clock))
    return EINVAL;
  return is_own (mutex)
             ? deepen (mutex, EDEADLK)
             : claim (mutex, __wasmopt_lock_until (&mutex->lock, time, clock));
}

OFFERED int
pthread_mutex_timedlock (pthread_mutex_t *restrict mutex,
                         const struct timespec *restrict time)
{
  return pthread_mutex_clocklock (mutex, CLOCK_REALTIME, time);
}

static bool
may_unlock (struct mutex *mutex)
{
  return mutex->attributes ? is_own (mutex) : LOAD (&mutex->lock) != UNLOCKED;
}

OFFERED int
pthread_mutex_unlock (pthread_mutex_t *opaque)
{
  struct mutex *mutex = MUTEX (opaque);
  if (!may_unlock (mutex))
    return EPERM;
  if (mutex->depth)
    {
      mutex->depth--;
      return 0;
    }
  if (mutex->attributes)
    disclaim (mutex);
  release_lock (&mutex->lock);
  return 0;
}

/* A condition holds only its attributes.  Its waiters are parked.  */

#define ATTRIBUTES(condition) (condition)->__u.__i[0]

/* clang-format off */
ANSWERS (int, pthread_cond_init,
         (pthread_cond_t *restrict condition,
          const pthread_condattr_t *restrict attributes),
         (ATTRIBUTES (condition) = attributes ? attributes->__attr : 0, 0))
SUCCEEDS (pthread_cond_destroy, (pthread_cond_t *))
ANSWERS (int, pthread_cond_signal, (pthread_cond_t *condition),
         (__wasmopt_unpark (condition, 1), 0))
ANSWERS (int, pthread_cond_broadcast, (pthread_cond_t *condition),
         (__wasmopt_unpark (condition, UINT_MAX), 0))
/* clang-format on */

/* Before a wait: return how often the caller has locked MUTEX again.  */
static int
step_out (struct mutex *mutex)
{
  int depth = mutex->depth;
  if (mutex->attributes)
    disclaim (mutex);
  return depth;
}

/* After one that gave ERROR.  A cancelled thread has the mutex again too.  */
static int
step_in (struct mutex *mutex, int depth, int error)
{
  int trouble = claim (mutex, 0);
  if (depth)
    mutex->depth = depth;
  if (error == ECANCELED)
    test_cancel ();
  return trouble ? trouble : error;
}

OFFERED int
pthread_cond_wait (pthread_cond_t *restrict condition,
                   pthread_mutex_t *restrict opaque)
{
  struct mutex *mutex = MUTEX (opaque);
  if (mutex->attributes && !is_own (mutex))
    return EPERM;
  test_cancel ();
  int depth = step_out (mutex);
  return step_in (mutex, depth, __wasmopt_wait_on (condition, &mutex->lock));
}

OFFERED int
pthread_cond_clockwait (pthread_cond_t *restrict condition,
                        pthread_mutex_t *restrict opaque, clockid_t clock,
                        const struct timespec *restrict time)
{
  struct mutex *mutex = MUTEX (opaque);
  if (!is_clock (clock) || !is_valid_time (time))
    return EINVAL;
  if (mutex->attributes && !is_own (mutex))
    return EPERM;
  test_cancel ();
  int depth = step_out (mutex);
  return step_in (mutex, depth,
                  __wasmopt_wait_until (condition, &mutex->lock, time, clock));
}

OFFERED int
pthread_cond_timedwait (pthread_cond_t *restrict condition,
                        pthread_mutex_t *restrict mutex,
                        const struct timespec *restrict time)
{
  return pthread_cond_clockwait (condition, mutex,
                                 clock_in (ATTRIBUTES (condition)), time);
}
