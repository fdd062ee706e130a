/* What the twins share.  In a program that has threads, the linker sends each
   call of a system function to its twin, unless the call is from the object of
   either.  It loads a twin only if the program has the original.  */

#ifndef WASMOPT_RUNTIME_THREADS_TWINS_TWINS_H
#define WASMOPT_RUNTIME_THREADS_TWINS_TWINS_H

#include "runtime/posix/host.h"
#include "runtime/threads/thread.h"

/* Start the definition of NAME's twin.  The reference to NAME is weak, so that
   a file of twins does not bring in all their originals.  */
#define TWIN(type, name, parameters)                                          \
  __attribute__ ((weak)) type name parameters;                                \
  type twin_##name parameters __asm__("__wasmopt_threaded_" #name);           \
  type twin_##name parameters

/* A lock that its holder may take again.  */
struct recursive_lock
{
  unsigned char lock;
  pthread_t owner;
  unsigned depth;
};

static inline bool
is_held (struct recursive_lock *lock)
{
  return __atomic_load_n (&lock->owner, __ATOMIC_RELAXED) == __wasmopt_self;
}

/* Return whether the caller now has LOCK, which it will if it WAITS.  */
static inline bool
enter_lock (struct recursive_lock *lock, bool waits)
{
  if (!is_held (lock))
    {
      if (waits ? take_lock (&lock->lock) != 0 : !try_lock (&lock->lock))
        return false;
      /* Only this thread can mistake it for its own.  */
      *(volatile pthread_t *) &lock->owner = __wasmopt_self;
    }
  lock->depth++;
  return true;
}

static inline void
leave_lock (struct recursive_lock *lock)
{
  if (--lock->depth)
    return;
  *(volatile pthread_t *) &lock->owner = NULL;
  release_lock (&lock->lock);
}

/* What a loader for JavaScript does in place of the door, since a page's own
   thread may not wait.  In any other link these are null.  */
#define FROM_LOADER(name)                                                     \
  __attribute__ ((weak, import_module ("wasmopt"), import_name (#name)))
FROM_LOADER (wait_for_word)
void __wasmopt_loader_wait (uint32_t *word, uint32_t value, int64_t patience);
FROM_LOADER (count_processors) int __wasmopt_loader_count_processors (void);
FROM_LOADER (end_thread) void __wasmopt_loader_end_thread (void);

static inline bool
has_loader (void)
{
  return __wasmopt_loader_wait;
}

/* create.c */

/* Those that have not ended; null until a second starts.  The runtime's lock
   guards the list.  */
extern struct thread *__wasmopt_threads;

/* In the child of a fork, which has only the calling thread.  */
void __wasmopt_forget_threads (void);

/* parking.c */

/* Set BIT in THREAD's bell, and wake it if it sleeps.  */
void __wasmopt_ring (struct thread *thread, uint32_t bit);
void __wasmopt_forget_parked (void);
/* Let another thread run.  No handler of a signal does.  */
void __wasmopt_yield (void);

/* runtime-lock.c */

bool __wasmopt_is_in_runtime (void);

/* streams.c, which a program may lack.  */

/* Unlock the calling thread's streams, or after a fork all the others'.  */
__attribute__ ((weak)) void __wasmopt_abandon_streams (bool of_others);
/* Do the former if the thread is in one of their functions, which will not
   return.  */
__attribute__ ((weak)) void __wasmopt_leave_streams (void);

/* cancel.c, likewise.  */

__attribute__ ((weak)) void __wasmopt_prepare_cancelling (void);
/* Whether the calling thread is in a call that a cancellation may end.  */
extern _Thread_local bool __wasmopt_is_cancellable;

#endif
