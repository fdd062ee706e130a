/* The attributes of threads.  */

#include "runtime/threads/thread.h"

_Static_assert(sizeof (struct attributes) <= sizeof (pthread_attr_t),
               "they fit");

extern char __stack_low[], __stack_high[];

#define OWN(opaque) ((struct attributes *) (opaque))

/* As natively, a thread's stack is as large as the first one's.  */
static size_t
first_stack_size (void)
{
  return (uintptr_t) __stack_high - (uintptr_t) __stack_low;
}

OFFERED int
pthread_attr_init (pthread_attr_t *attributes)
{
  *OWN (attributes) = (struct attributes){ .stack_size = first_stack_size (),
                                           .guard_size = PAGESIZE };
  return 0;
}

OFFERED int
pthread_getattr_np (pthread_t id, pthread_attr_t *attributes)
{
  HOLD_RUNTIME_LOCK;
  const struct thread *thread = thread_of (id);
  *OWN (attributes) = (struct attributes){
    .detach_state = thread->is_detached,
    .stack = id == FIRST_THREAD ? __stack_low : thread->start.floor,
    .stack_size = id == FIRST_THREAD ? first_stack_size () : thread->start.room
  };
  return 0;
}

#define TO_READ const pthread_attr_t *attributes
#define TO_WRITE pthread_attr_t *attributes
#define GETS(name, type, field)                                               \
  ANSWERS (int, pthread_attr_get##name, (TO_READ, type * value),              \
           (*value = OWN (attributes)->field, 0))
#define KEEPS(name, field, most)                                              \
  GETS (name, int, field)                                                     \
  ANSWERS (int, pthread_attr_set##name, (TO_WRITE, int value),                \
           SETTING (OWN (attributes)->field, value, most))

/* clang-format off */
SUCCEEDS (pthread_attr_destroy, (pthread_attr_t *))
KEEPS (detachstate, detach_state, PTHREAD_CREATE_DETACHED)
KEEPS (scope, scope, PTHREAD_SCOPE_PROCESS)
KEEPS (inheritsched, inheritance, PTHREAD_EXPLICIT_SCHED)
KEEPS (schedpolicy, policy, SCHED_RR)
GETS (stacksize, size_t, stack_size)
GETS (guardsize, size_t, guard_size)
ANSWERS (int, pthread_attr_setguardsize, (TO_WRITE, size_t size),
         (OWN (attributes)->guard_size = size, 0))
ANSWERS (int, pthread_attr_getschedparam,
         (TO_READ, struct sched_param *parameters),
         (parameters->sched_priority = OWN (attributes)->priority, 0))
ANSWERS (int, pthread_attr_setschedparam,
         (TO_WRITE, const struct sched_param *parameters),
         SETTING (OWN (attributes)->priority, parameters->sched_priority, 0))
/* clang-format on */

OFFERED int
pthread_attr_setstacksize (pthread_attr_t *attributes, size_t size)
{
  if (size < PTHREAD_STACK_MIN)
    return EINVAL;
  OWN (attributes)->stack_size = size;
  return 0;
}

OFFERED int
pthread_attr_getstack (const pthread_attr_t *restrict attributes,
                       void **restrict stack, size_t *restrict size)
{
  *stack = OWN (attributes)->stack;
  *size = OWN (attributes)->stack_size;
  return 0;
}

OFFERED int
pthread_attr_setstack (pthread_attr_t *attributes, void *stack, size_t size)
{
  if (size < PTHREAD_STACK_MIN)
    return EINVAL;
  OWN (attributes)->stack = stack;
  OWN (attributes)->stack_size = size;
  return 0;
}
