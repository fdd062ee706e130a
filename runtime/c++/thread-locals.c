/* Destroying thread_local objects, as their thread ends or calls exit.  */

#include <stdlib.h>

static _Thread_local struct object
{
  void (*destroy) (void *);
  void *address;
  struct object *older;
} * newest;

int __cxa_thread_atexit (void (*destroy) (void *), void *address,
                         void *library);
void __wasmopt_destroy_thread_locals (void);

int
__cxa_thread_atexit (void (*destroy) (void *), void *address, void *)
{
  struct object *object = malloc (sizeof *object);
  if (!object)
    return -1;
  *object = (struct object){ destroy, address, newest };
  newest = object;
  return 0;
}

/* A destructor may construct another object, which then dies next.  */
void
__wasmopt_destroy_thread_locals (void)
{
  while (newest)
    {
      struct object *object = newest;
      newest = object->older;
      object->destroy (object->address);
      free (object);
    }
}
