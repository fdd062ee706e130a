/* Data that each thread has under a key.  */

#include "runtime/threads/thread.h"

/* A key's generation is odd while it is in use.  A value of another generation
   is null, so deleting a key need not visit the threads.  */
static struct
{
  unsigned generation;
  void (*destructor) (void *);
} keys[PTHREAD_KEYS_MAX];

static _Thread_local struct
{
  unsigned generation;
  void *pointer;
} values[PTHREAD_KEYS_MAX];

static bool
is_key (pthread_key_t key)
{
  return key < PTHREAD_KEYS_MAX && LOAD (&keys[key].generation) % 2;
}

OFFERED int
pthread_key_create (pthread_key_t *result, void (*destructor) (void *))
{
  HOLD_RUNTIME_LOCK;
  for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++)
    if (!is_key (key))
      {
        keys[key].destructor = destructor;
        ADD (&keys[key].generation, 1);
        *result = key;
        return 0;
      }
  return EAGAIN;
}

OFFERED int
pthread_key_delete (pthread_key_t key)
{
  HOLD_RUNTIME_LOCK;
  if (!is_key (key))
    return EINVAL;
  ADD (&keys[key].generation, 1);
  return 0;
}

static void *
value_of (pthread_key_t key)
{
  return values[key].generation == LOAD (&keys[key].generation)
             ? values[key].pointer
             : NULL;
}

OFFERED void *
pthread_getspecific (pthread_key_t key)
{
  return key < PTHREAD_KEYS_MAX ? value_of (key) : NULL;
}

OFFERED int
pthread_setspecific (pthread_key_t key, const void *value)
{
  if (!is_key (key))
    return EINVAL;
  values[key].generation = LOAD (&keys[key].generation);
  values[key].pointer = (void *) value;
  return 0;
}

void
__wasmopt_destroy_keys (void)
{
  for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS; round++)
    for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++)
      {
        void (*destructor) (void *) = LOAD (&keys[key].destructor);
        void *value = value_of (key);
        values[key].pointer = NULL;
        if (value && destructor)
          destructor (value);
      }
}
