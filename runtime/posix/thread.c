/* The one thread: its identity, its keys and its end.  */

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

#include "runtime/posix/layer.h"

#define DEFAULT_STACK_SIZE (8 << 20)

/* Our use of wasi-libc's opaque type.  */
#define DETACH_STATE(attributes) (attributes)->__u.__i[0]
#define SCOPE(attributes) (attributes)->__u.__i[1]
#define STACK_SIZE(attributes) (attributes)->__u.__s[2]

static struct
{
  bool is_used;
  void *value;
  void (*destructor) (void *);
} keys[PTHREAD_KEYS_MAX];

static struct __wasmopt_cleanup *cleanups;
static int cancel_state, cancel_type;
static bool is_cancelled;

OFFERED pthread_t
pthread_self (void)
{
  return (pthread_t) &cleanups;
}

OFFERED int
pthread_equal (pthread_t first, pthread_t second)
{
  return first == second;
}

OFFERED int
pthread_join (pthread_t thread, void **)
{
  return thread == pthread_self () ? EDEADLK : ESRCH;
}

OFFERED int
pthread_detach (pthread_t thread)
{
  return thread == pthread_self () ? 0 : ESRCH;
}

/* If FUNCTION throws, the next call tries again.  */
OFFERED int
pthread_once (pthread_once_t *is_done, void (*function) (void))
{
  if (!*is_done)
    function ();
  *is_done = true;
  return 0;
}

static bool
is_key (pthread_key_t key)
{
  return key < PTHREAD_KEYS_MAX && keys[key].is_used;
}

OFFERED int
pthread_key_create (pthread_key_t *result, void (*destructor) (void *))
{
  for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++)
    if (!keys[key].is_used)
      {
        keys[key].is_used = true;
        keys[key].destructor = destructor;
        *result = key;
        return 0;
      }
  return EAGAIN;
}

OFFERED int
pthread_key_delete (pthread_key_t key)
{
  if (!is_key (key))
    return EINVAL;
  keys[key].is_used = false;
  keys[key].value = NULL;
  return 0;
}

OFFERED void *
pthread_getspecific (pthread_key_t key)
{
  return is_key (key) ? keys[key].value : NULL;
}

OFFERED int
pthread_setspecific (pthread_key_t key, const void *value)
{
  if (!is_key (key))
    return EINVAL;
  keys[key].value = (void *) value;
  return 0;
}

void
__wasmopt_push_cleanup (struct __wasmopt_cleanup *cleanup,
                        void (*function) (void *), void *argument)
{
  *cleanup = (struct __wasmopt_cleanup){ function, argument, cleanups };
  cleanups = cleanup;
}

void
__wasmopt_pop_cleanup (struct __wasmopt_cleanup *cleanup, int execute)
{
  cleanups = cleanup->__outer;
  if (execute)
    cleanup->__function (cleanup->__argument);
}

/* A program ends with its last thread.  */
OFFERED void
pthread_exit (void *)
{
  cancel_state = PTHREAD_CANCEL_DISABLE;
  while (cleanups)
    __wasmopt_pop_cleanup (cleanups, true);
  for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS; round++)
    for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++)
      {
        void *value = keys[key].value;
        keys[key].value = NULL;
        if (value && keys[key].destructor)
          keys[key].destructor (value);
      }
  exit (EXIT_SUCCESS);
}

OFFERED void
pthread_testcancel (void)
{
  if (is_cancelled && cancel_state == PTHREAD_CANCEL_ENABLE)
    pthread_exit (PTHREAD_CANCELED);
}

OFFERED int
pthread_cancel (pthread_t thread)
{
  if (thread != pthread_self ())
    return ESRCH;
  is_cancelled = true;
  if (cancel_type == PTHREAD_CANCEL_ASYNCHRONOUS)
    pthread_testcancel ();
  return 0;
}

/* Each setting here has the two values 0 and 1.  */
static int
change_setting (int *setting, int value, int *old)
{
  if (value != 0 && value != 1)
    return EINVAL;
  if (old)
    *old = *setting;
  *setting = value;
  return 0;
}

OFFERED int
pthread_setcancelstate (int state, int *old)
{
  return change_setting (&cancel_state, state, old);
}

OFFERED int
pthread_setcanceltype (int type, int *old)
{
  return change_setting (&cancel_type, type, old);
}

/* Attributes are kept so that a program gets as far as pthread_create, whose
   failure it is likely to check.  */

OFFERED int
pthread_attr_init (pthread_attr_t *attributes)
{
  DETACH_STATE (attributes) = PTHREAD_CREATE_JOINABLE;
  SCOPE (attributes) = PTHREAD_SCOPE_SYSTEM;
  STACK_SIZE (attributes) = DEFAULT_STACK_SIZE;
  return 0;
}

OFFERED int
pthread_attr_destroy (pthread_attr_t *)
{
  return 0;
}

OFFERED int
pthread_attr_getdetachstate (const pthread_attr_t *attributes, int *state)
{
  *state = DETACH_STATE (attributes);
  return 0;
}

OFFERED int
pthread_attr_setdetachstate (pthread_attr_t *attributes, int state)
{
  return change_setting (&DETACH_STATE (attributes), state, NULL);
}

OFFERED int
pthread_attr_getscope (const pthread_attr_t *attributes, int *scope)
{
  *scope = SCOPE (attributes);
  return 0;
}

OFFERED int
pthread_attr_setscope (pthread_attr_t *attributes, int scope)
{
  return change_setting (&SCOPE (attributes), scope, NULL);
}

OFFERED int
pthread_attr_getstacksize (const pthread_attr_t *attributes, size_t *size)
{
  *size = STACK_SIZE (attributes);
  return 0;
}

OFFERED int
pthread_attr_setstacksize (pthread_attr_t *attributes, size_t size)
{
  if (size < PTHREAD_STACK_MIN)
    return EINVAL;
  STACK_SIZE (attributes) = size;
  return 0;
}
