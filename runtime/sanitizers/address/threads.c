/* Following each new thread: its number, its stack, and who created it.  */

#include <pthread.h>

#include "runtime/sanitizers/address/address.h"

static pthread_key_t ending;
static unsigned last_number;

/* The key's value counts its rounds, so that this outlasts the program's own
   destructors.  */

static void
end_thread (void *round)
{
  if ((uintptr_t) round < PTHREAD_DESTRUCTOR_ITERATIONS)
    {
      pthread_setspecific (ending, (char *) round + 1);
      return;
    }
  /* pthread_exit may have left frames, on a stack that the program keeps.  */
  __asan_handle_no_return ();
  HOLD_RUNTIME_LOCK;
  drop_fake_stack ();
  this_thread->has_ended = true;
}

/* By this name, a trap's trace leaves it out.  */

static void *
HOOKED (thread) (void *self)
{
  this_thread = self;
  pthread_attr_t attributes;
  void *stack;
  size_t size;
  pthread_getattr_np (pthread_self (), &attributes);
  pthread_attr_getstack (&attributes, &stack, &size);
  pthread_attr_destroy (&attributes);
  this_thread->stack_low = (uintptr_t) stack;
  this_thread->stack_high = (uintptr_t) stack + size;
  pthread_setspecific (ending, (void *) 1);
  return this_thread->function (this_thread->argument);
}

static struct thread *
add_thread (struct thread thread)
{
  HOLD_RUNTIME_LOCK;
  if (!last_number)
    pthread_key_create (&ending, end_thread);
  thread.number = ++last_number;
  thread.next = all_threads;
  all_threads = take_own (sizeof thread);
  *all_threads = thread;
  return all_threads;
}

/* The memory of a thread that nobody joins is not the program's leak.  */

int
HOOKED (pthread_create) (pthread_t *result, const pthread_attr_t *attributes,
                         void *(*function) (void *), void *argument)
{
  struct thread *thread = add_thread (
      (struct thread){ .creation = record_calls ("pthread_create"),
                       .function = function,
                       .argument = argument });
  this_thread->excuses++;
  int error = pthread_create (result, attributes, HOOKED (thread), thread);
  this_thread->excuses--;
  if (error)
    thread->has_ended = true;
  return error;
}
