/* What the functions of POSIX threads share.

   Those in this folder serve every program.  Where threads need another, it is
   in twins/, and the linker chooses: see docs/internals/threads.md.  */

#ifndef WASMOPT_RUNTIME_THREADS_THREAD_H
#define WASMOPT_RUNTIME_THREADS_THREAD_H

#include <limits.h>
#include <pthread.h>

#include "runtime/posix/layer.h"

#define LOAD(place) __atomic_load_n (place, __ATOMIC_SEQ_CST)
#define STORE(place, value) __atomic_store_n (place, value, __ATOMIC_SEQ_CST)
#define EXCHANGE(place, value)                                                \
  __atomic_exchange_n (place, value, __ATOMIC_SEQ_CST)
#define ADD(place, value) __sync_add_and_fetch (place, value)
/* Whether PLACE held OLD, and so now holds NEW.  */
#define REPLACE(place, old, new) __sync_bool_compare_and_swap (place, old, new)

/* Threads.  */

/* The linker's wasi_thread_start reads this.  */
struct thread_start
{
  char *floor; /* The least stack pointer.  */
  size_t room;
  char *locals;
};

/* The bits of a thread's bell.  */
enum
{
  ASLEEP = 1, /* So that ringing must wake it.  */
  UNPARKED = 2,
  CANCELLED = 4,
  SIGNALLED = 8
};

struct thread
{
  struct thread_start start;
  uint32_t bell; /* The one word on which it ever sleeps.  */
  int cancel_state, cancel_type;
  sigset_t sent; /* By other threads, where no kernel can.  */
  char name[16];

  void *(*function) (void *);
  void *value; /* Its argument, and then its result.  */
  sigset_t first_mask;
  uint32_t id;      /* The host's.  */
  uintptr_t anchor; /* The address of its __wasmopt_self, once it runs.  */
  bool is_detached, is_joined;
  unsigned char has_ended;
  bool is_gone; /* It no longer uses its stack.  */
  void *memory; /* That holds it.  */
  struct thread *next, **link;
};

/* The id of any other is the address of its structure.  */
#define FIRST_THREAD ((pthread_t) 1)

extern _Thread_local pthread_t __wasmopt_self;
extern struct thread __wasmopt_first_thread;

static inline struct thread *
thread_of (pthread_t thread)
{
  return thread == FIRST_THREAD ? &__wasmopt_first_thread
                                : (struct thread *) thread;
}

static inline struct thread *
own_thread (void)
{
  return thread_of (__wasmopt_self);
}

static inline bool
must_cancel (struct thread *thread)
{
  return LOAD (&thread->bell) & CANCELLED
         && LOAD (&thread->cancel_state) == PTHREAD_CANCEL_ENABLE;
}

/* These are null in a program that cancels nothing, or has no keys.  */
__attribute__ ((weak)) void __wasmopt_test_cancel (void);
__attribute__ ((weak)) void __wasmopt_destroy_keys (void);

static inline void
test_cancel (void)
{
  if (__wasmopt_test_cancel)
    __wasmopt_test_cancel ();
}

/* Run the calling thread's cleanup handlers: all, or only as far as one that
   unwinding will run.  */
void __wasmopt_run_cleanups (bool all);

/* Unlock the robust mutexes of a thread that ends.  */
void __wasmopt_abandon_mutexes (void);

/* Our use of wasi-libc's opaque pthread_attr_t.  */
struct attributes
{
  int detach_state, scope;
  size_t stack_size, guard_size;
  void *stack;
  int inheritance, policy, priority;
} __attribute__ ((may_alias));

/* Waiting.  A thread parks under an address, until another unparks it.  */

enum
{
  CANCELLABLE = 1,
  INTERRUPTIBLE = 2 /* By a handler that lacks SA_RESTART.  */
};

/* TIME is null if there is none.  */
struct deadline
{
  const struct timespec *time;
  clockid_t clock;
};

#define NEVER ((struct deadline){ NULL, NULL })

struct wait
{
  void *address;
  /* Do not park unless its SIZE bytes, which are 1, 4 or none, hold VALUE.  */
  unsigned size, value;
  struct deadline deadline;
  unsigned flags;
  unsigned char *releases; /* A lock to give up once parked, or null.  */
};

/* Return 0, perhaps for no reason; ETIMEDOUT or EINVAL; ECANCELED or EINTR, if
   the flags allow; or at once EDEADLK, if the program has no threads.  Neither
   this nor the next touches the address after it has woken a thread.  */
int __wasmopt_park (const struct wait *wait);
void __wasmopt_unpark (const void *address, unsigned most);
/* The simplest use of the first, for libgomp.  */
void __wasmopt_wait_while (int *word, int value);

/* Parking in a program with no threads, if the linker finds that it has
   another way to end a wait.  */
__attribute__ ((weak)) int __wasmopt_wait_alone (const struct wait *wait);

/* Another process cannot unpark us, so a wait in memory that it may share
   looks again after this long.  */
#define POLLING_TIME (SECOND / 500)

#pragma weak __wasmopt_sharer

/* The id of this process if it may share ADDRESS with another, or else 0.  */
static inline pid_t
sharer_of (const void *address)
{
  return __wasmopt_sharer ? __wasmopt_sharer (address) : 0;
}

/* What stands for the calling thread as the owner of LOCK.  The threads of two
   processes may have one id, so it is mixed with all the bits of theirs.  */
static inline pthread_t
own_mark (const void *lock)
{
  return (pthread_t) ((uintptr_t) __wasmopt_self
                      ^ sharer_of (lock) * 0x9e3779b1u);
}

/* The result of a wait that gave ERROR, with one thread too.  This is apart so
   that waits with no deadline link no clock.  */
static inline int
timed (int error, struct deadline deadline)
{
  return error == EDEADLK ? __wasmopt_time_out (deadline.clock, deadline.time)
                          : error;
}

static inline bool
is_clock (clockid_t clock)
{
  return clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC;
}

/* Locks of one byte.  runtime/c++/bits/gthr-default.h has them inline too.  */

enum
{
  UNLOCKED,
  HELD,
  CONTENDED
};

int __wasmopt_lock_slowly (unsigned char *lock, const struct timespec *time,
                           clockid_t clock);
int __wasmopt_lock_until (unsigned char *lock, const struct timespec *time,
                          clockid_t clock);

static inline bool
try_lock (unsigned char *lock)
{
  return REPLACE (lock, UNLOCKED, HELD);
}

static inline int
take_lock (unsigned char *lock)
{
  return try_lock (lock) ? 0 : __wasmopt_lock_slowly (lock, NULL, NULL);
}

static inline void
release_lock (unsigned char *lock)
{
  if (EXCHANGE (lock, UNLOCKED) == CONTENDED)
    __wasmopt_unpark (lock, 1);
}

/* Wait on the CONDITION, with LOCK released meanwhile.  */
int __wasmopt_wait_on (void *condition, unsigned char *lock);
int __wasmopt_wait_until (void *condition, unsigned char *lock,
                          const struct timespec *time, clockid_t clock);

/* Recursive locks of one byte.  The first returns whether the caller already
   held LOCK; if not, it may take it and must then call the second.  */
bool __wasmopt_hold_again (unsigned char *lock);
int __wasmopt_note_hold (unsigned char *lock);
int __wasmopt_end_hold (unsigned char *lock);

/* Call FUNCTION unless that has once returned, which sets PROGRESS to DONE. */
#define DONE 1
void __wasmopt_once (unsigned char *progress, void (*function) (void));

/* For functions that only check their arguments, or keep a setting.  */

#define SUCCEEDS(name, parameters) ANSWERS (int, name, parameters, 0)

/* Set PLACE to VALUE, if that is from 0 to MOST.  */
#define SETTING(place, value, most)                                           \
  ((unsigned) (value) <= (most) ? ((place) = (value), 0) : EINVAL)

#endif
