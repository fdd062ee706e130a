/* What a thread knows of itself, and the operations on threads when there is
   only one.  */

#include <string.h>

#include "runtime/threads/thread.h"

_Thread_local pthread_t __wasmopt_self = FIRST_THREAD;
struct thread __wasmopt_first_thread;

/* clang-format off */
ANSWERS (pthread_t, pthread_self, (void), __wasmopt_self)
ANSWERS (int, pthread_equal, (pthread_t first, pthread_t second),
         first == second)

ANSWERS (int, pthread_join, (pthread_t thread, void **),
         thread == __wasmopt_self ? EDEADLK : ESRCH)
ANSWERS (int, pthread_clockjoin_np,
         (pthread_t thread, void **, clockid_t, const struct timespec *),
         thread == __wasmopt_self ? EDEADLK : ESRCH)
ANSWERS (int, pthread_detach, (pthread_t thread),
         thread == __wasmopt_self ? 0 : ESRCH)

/* All threads have one policy and one priority.  */
ANSWERS (int, pthread_getschedparam,
         (pthread_t, int *policy, struct sched_param *parameters),
         (*policy = SCHED_OTHER, parameters->sched_priority = 0))
ANSWERS (int, pthread_setschedparam,
         (pthread_t, int policy, const struct sched_param *parameters),
         policy != SCHED_OTHER ? EPERM : parameters->sched_priority ? EINVAL : 0)
ANSWERS (int, pthread_setschedprio, (pthread_t, int priority),
         priority ? EINVAL : 0)
/* clang-format on */

static int concurrency;

ANSWERS (int, pthread_getconcurrency, (void), concurrency)
ANSWERS (int, pthread_setconcurrency, (int level),
         SETTING (concurrency, level, INT_MAX))

static int
copy_name (char *to, size_t size, const char *name)
{
  HOLD_RUNTIME_LOCK;
  size_t length = strlen (name);
  if (length >= size)
    return ERANGE;
  memcpy (to, name, length + 1);
  return 0;
}

OFFERED int
pthread_setname_np (pthread_t thread, const char *name)
{
  return copy_name (thread_of (thread)->name, sizeof thread_of (thread)->name,
                    name);
}

OFFERED int
pthread_getname_np (pthread_t thread, char *buffer, size_t size)
{
  return copy_name (buffer, size, thread_of (thread)->name);
}

/* Each setting has the two values 0 and 1.  */
static int
change_setting (int *setting, int value, int *old)
{
  if (value != 0 && value != 1)
    return EINVAL;
  int previous = EXCHANGE (setting, value);
  if (old)
    *old = previous;
  if (own_thread ()->cancel_type == PTHREAD_CANCEL_ASYNCHRONOUS)
    test_cancel ();
  return 0;
}

OFFERED int
pthread_setcancelstate (int state, int *old)
{
  return change_setting (&own_thread ()->cancel_state, state, old);
}

OFFERED int
pthread_setcanceltype (int type, int *old)
{
  return change_setting (&own_thread ()->cancel_type, type, old);
}
