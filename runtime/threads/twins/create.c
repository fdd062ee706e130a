/* The life of a thread.  One block of the heap holds it:

     | red zone | stack  <--- | thread-local variables | struct thread |

   A thread cannot free the stack that it runs on.  One that is joined is freed
   by its joiner, and one that is detached by a later pthread_create.  */

#include <stdlib.h>
#include <unistd.h>

#include "runtime/posix/wasi-calls.h"
#include "runtime/rt/memory/heap.h"
#include "runtime/threads/twins/twins.h"

/* wasm/format/linking.h has the same.  */
#define RED_ZONE 4096

#define STACK_ALIGNMENT 16
#define LEAST_STACK (16 * 1024)

__attribute__ ((import_module ("wasi"), import_name ("thread-spawn"))) int32_t
__wasmopt_spawn_thread (struct thread *thread);

/* The linker gives these, the first two as addresses.  */
extern char __wasmopt_locals_size[], __wasmopt_locals_alignment[];
void __wasmopt_fill_thread_locals (void *locals);

/* And calls these.  */
void __wasmopt_run_thread (int32_t id, struct thread *self);
void __wasmopt_stack_overflow (void);

/* Of runtime/c++/, in a program that has exceptions or such objects.  */
__attribute__ ((weak)) void __wasmopt_guarded_thread (void *(*) (void *),
                                                      void **value);
__attribute__ ((weak)) void __wasmopt_unguarded_entry (void);
__attribute__ ((weak)) void __wasmopt_unwind_thread (void);
__attribute__ ((weak)) void __wasmopt_destroy_thread_locals (void);

#pragma weak __wasmopt_abandon_mutexes
#pragma weak __wasmopt_empty_cache
#pragma weak __wasmopt_heap_grow
#pragma weak __wasmopt_run_cleanups
#pragma weak __wasmopt_spread_locale

struct thread *__wasmopt_threads;
static struct thread *detached_and_ended;
static unsigned living = 1;
static bool host_reports_overflow;

static void
add_to_list (struct thread **list, struct thread *thread)
{
  thread->link = list;
  thread->next = *list;
  if (*list)
    (*list)->link = &thread->next;
  *list = thread;
}

static void
take_off_list (struct thread *thread)
{
  *thread->link = thread->next;
  if (thread->next)
    thread->next->link = thread->link;
}

/* THREAD has ended, and is at most a few instructions from being gone.  */
static void
free_thread (struct thread *thread)
{
  while (!LOAD (&thread->is_gone))
    __wasmopt_yield ();
  free (thread->memory);
}

static void
free_detached (void)
{
  __wasmopt_lock_runtime ();
  struct thread *thread = detached_and_ended;
  detached_and_ended = NULL;
  __wasmopt_unlock_runtime ();
  for (struct thread *next; thread; thread = next)
    {
      next = thread->next;
      free_thread (thread);
    }
}

/* In V8, a thread's bulk and atomic instructions trap on pages that another
   has only just added.  Pages cost nothing until they are used, so the heap
   takes plenty while there is one thread.  */
static void
reserve_memory (void)
{
  /* The heap starts with what the module's first memory has to spare.  */
  __wasmopt_heap_grow (PAGESIZE, NULL);
  size_t size = (size_t) 1 << 31;
  while ((size = size / 8 * 7) > PAGESIZE && !__wasmopt_heap_grow (size, NULL))
    continue;
}

static void
prepare_for_threads (void)
{
  HOLD_RUNTIME_LOCK;
  if (__wasmopt_first_thread.link)
    return;
  host_reports_overflow = has_process ();
  if ((__wasmopt_host () & WO_SEES_GROWTH_LATE || has_loader ())
      && __wasmopt_heap_grow)
    reserve_memory ();
  if (__wasmopt_prepare_cancelling)
    __wasmopt_prepare_cancelling ();
  __wasmopt_first_thread.anchor = (uintptr_t) &__wasmopt_self;
  add_to_list (&__wasmopt_threads, &__wasmopt_first_thread);
}

static uintptr_t
round_up (uintptr_t number, uintptr_t alignment)
{
  return (number + alignment - 1) & -alignment;
}

/* Null if there is no memory for it.  */
static struct thread *
new_thread (const struct attributes *attributes)
{
  size_t locals_size = (uintptr_t) __wasmopt_locals_size;
  size_t alignment = (uintptr_t) __wasmopt_locals_alignment;
  /* Threads that write their own variables should not share a line.  */
  if (alignment < 64)
    alignment = 64;
  bool is_given = attributes->stack && attributes->stack_size >= LEAST_STACK;
  size_t stack_size = attributes->stack_size;
  if (stack_size > PTRDIFF_MAX)
    return NULL;
  if (!is_given)
    stack_size = RED_ZONE + STACK_ALIGNMENT
                 + (stack_size < LEAST_STACK ? LEAST_STACK : stack_size);
  size_t own_stack = is_given ? 0 : stack_size;
  char *memory = malloc (own_stack + 2 * alignment + locals_size
                         + sizeof (struct thread));
  if (!memory)
    return NULL;

  uintptr_t stack = (uintptr_t) (is_given ? attributes->stack : memory);
  uintptr_t floor = round_up (stack + RED_ZONE, STACK_ALIGNMENT);
  uintptr_t locals = round_up ((uintptr_t) memory + own_stack, alignment);
  struct thread *thread
      = (struct thread *) round_up (locals + locals_size, alignment);
  *thread = (struct thread){
    .start = { (char *) floor, (stack + stack_size - floor) & -STACK_ALIGNMENT,
               (char *) locals },
    .is_detached = attributes->detach_state == PTHREAD_CREATE_DETACHED,
    .memory = memory
  };
  __wasmopt_fill_thread_locals (thread->start.locals);
  return thread;
}

TWIN (int, pthread_create,
      (pthread_t *restrict result, const pthread_attr_t *restrict given,
       void *(*function) (void *), void *restrict argument))
{
  pthread_attr_t defaults;
  if (!given)
    pthread_attr_init (&defaults);
  const struct attributes *attributes
      = (const struct attributes *) (given ? given : &defaults);
  if (attributes->inheritance == PTHREAD_EXPLICIT_SCHED
      && attributes->policy != SCHED_OTHER)
    return EPERM;
  prepare_for_threads ();
  free_detached ();
  struct thread *thread = new_thread (attributes);
  if (!thread)
    return EAGAIN;
  thread->function = function;
  thread->value = argument;
  if (__wasmopt_signals.change_mask)
    __wasmopt_signals.change_mask (SIG_BLOCK, NULL, &thread->first_mask);
  *result = (pthread_t) thread;

  /* The thread takes this lock first, and so cannot end before it is listed.
   */
  __wasmopt_lock_runtime ();
  memcpy (thread->name, own_thread ()->name, sizeof thread->name);
  int32_t id = __wasmopt_spawn_thread (thread);
  if (id > 0)
    {
      thread->id = id;
      add_to_list (&__wasmopt_threads, thread);
      ADD (&living, 1);
    }
  __wasmopt_unlock_runtime ();
  if (id > 0)
    return 0;
  free (thread->memory);
  return EAGAIN;
}

/* All that ends a thread, but for leaving its stack.  */
static void
wind_up (struct thread *self)
{
  STORE (&self->cancel_state, PTHREAD_CANCEL_DISABLE);
  if (__wasmopt_destroy_thread_locals && self != &__wasmopt_first_thread)
    __wasmopt_destroy_thread_locals ();
  if (__wasmopt_destroy_keys)
    __wasmopt_destroy_keys ();
  if (__wasmopt_abandon_mutexes)
    __wasmopt_abandon_mutexes ();
  if (__wasmopt_abandon_streams)
    __wasmopt_abandon_streams (false);
  if (__wasmopt_empty_cache)
    __wasmopt_empty_cache ();
  if (__wasmopt_signals.take)
    ask (mask, &(sigset_t){ ~(sigset_t) 0 }, NULL);

  __wasmopt_lock_runtime ();
  if (self->link)
    take_off_list (self);
  if (self->is_detached && self->memory)
    add_to_list (&detached_and_ended, self);
  STORE (&self->has_ended, true);
  __wasmopt_unlock_runtime ();
  __wasmopt_unpark (&self->has_ended, 1);
  if (ADD (&living, -1) == 0)
    __wasmopt_unpark (&living, 1);
}

/* After a fork, the host's first thread is the one that called it.  */
static struct thread *hosts_first = &__wasmopt_first_thread;

/* The host's first thread stays, to end the program after the last.  */
static _Noreturn void
outlive_the_others (struct thread *self)
{
  /* Its joiner has nothing to free.  */
  STORE (&self->is_gone, true);
  struct wait wait = { &living, .size = sizeof living };
  while ((wait.value = LOAD (&living)))
    __wasmopt_park (&wait);
  exit (EXIT_SUCCESS);
}

void
__wasmopt_run_thread (int32_t, struct thread *self)
{
  __wasmopt_self = (pthread_t) self;
  /* This also tells the linker that libc's variable is thread-local.  */
  errno = 0;
  __wasmopt_lock_runtime ();
  self->anchor = (uintptr_t) &__wasmopt_self;
  if (__wasmopt_spread_locale)
    __wasmopt_spread_locale (0);
  __wasmopt_unlock_runtime ();
  if (self->first_mask)
    __wasmopt_signals.change_mask (SIG_SETMASK, &self->first_mask, NULL);

  if (__wasmopt_guarded_thread)
    __wasmopt_guarded_thread (self->function, &self->value);
  else
    self->value = self->function (self->value);
  wind_up (self);
  if (self == hosts_first)
    outlive_the_others (self);
  STORE (&self->is_gone, true);
}

/* Whether the first thread can be unwound as the others can.  */
static bool is_in_entry;

/* Traces leave out the functions whose names start as these two do.  */

static void *
__wasmopt_guarded_main (void *)
{
  is_in_entry = true;
  __wasmopt_unguarded_entry ();
  is_in_entry = false;
  return NULL;
}

static void
__wasmopt_guard_first_thread (void)
{
  struct thread *self = &__wasmopt_first_thread;
  __wasmopt_guarded_thread (__wasmopt_guarded_main, &self->value);
  if (!is_in_entry)
    return;
  wind_up (self);
  outlive_the_others (self);
}

TWIN (void, __wasmopt_guarded_entry, (void) )
__attribute__ ((alias ("__wasmopt_guard_first_thread")));

/* WASI has no way to end a thread but to return, so under another engine it
   sleeps for ever.  Nothing here uses the stack.  */
static _Noreturn void
vanish (struct thread *self)
{
  static struct wo_request request;
  static int never;
  bool can_end = has_process ();
  STORE (&self->is_gone, true);
  if (can_end)
    {
      engine_fd_advise (WO_DOOR, (uintptr_t) &request, WO_ASK_end_thread, 0);
      __builtin_trap ();
    }
  if (has_loader ())
    __wasmopt_loader_end_thread ();
  for (;;)
    __builtin_wasm_memory_atomic_wait32 (&never, 0, -1);
}

TWIN (void, pthread_exit, (void *result))
{
  struct thread *self = own_thread ();
  STORE (&self->cancel_state, PTHREAD_CANCEL_DISABLE);
  self->value = result;
  if (__wasmopt_leave_streams)
    __wasmopt_leave_streams ();
  bool unwinds = __wasmopt_unwind_thread
                 && (self != &__wasmopt_first_thread || is_in_entry);
  __wasmopt_run_cleanups (!unwinds);
  if (unwinds)
    __wasmopt_unwind_thread ();
  wind_up (self);
  if (self == hosts_first)
    outlive_the_others (self);
  vanish (self);
}

/* Take the one right to join or to detach THREAD, by setting FLAG.  */
static bool
claim (struct thread *thread, bool *flag)
{
  HOLD_RUNTIME_LOCK;
  return !thread->is_detached && !thread->is_joined && (*flag = true);
}

TWIN (int, pthread_clockjoin_np,
      (pthread_t id, void **result, clockid_t clock,
       const struct timespec *time))
{
  struct thread *thread = thread_of (id);
  if (id == __wasmopt_self)
    return EDEADLK;
  test_cancel ();
  if (!is_clock (clock) || !claim (thread, &thread->is_joined))
    return EINVAL;
  const struct wait wait = { &thread->has_ended,
                             sizeof thread->has_ended,
                             false,
                             { time, clock },
                             .flags = CANCELLABLE };
  int error = 0;
  while (!error && !LOAD (&thread->has_ended))
    error = __wasmopt_park (&wait);
  if (error)
    {
      STORE (&thread->is_joined, false);
      if (error == ECANCELED)
        test_cancel ();
      return error;
    }
  if (result)
    *result = thread->value;
  free_thread (thread);
  return 0;
}

TWIN (int, pthread_join, (pthread_t thread, void **result))
{
  return twin_pthread_clockjoin_np (thread, result, CLOCK_MONOTONIC, NULL);
}

TWIN (int, pthread_detach, (pthread_t id))
{
  HOLD_RUNTIME_LOCK;
  struct thread *thread = thread_of (id);
  if (!claim (thread, &thread->is_detached))
    return EINVAL;
  if (thread->has_ended && thread->memory)
    add_to_list (&detached_and_ended, thread);
  return 0;
}

void
__wasmopt_forget_threads (void)
{
  struct thread *self = hosts_first = own_thread ();
  self->memory = NULL;
  __wasmopt_threads = detached_and_ended = NULL;
  if (self->link)
    add_to_list (&__wasmopt_threads, self);
  living = 1;
  __wasmopt_forget_parked ();
  if (__wasmopt_abandon_streams)
    __wasmopt_abandon_streams (true);
}

/* The stack is spent, so this has no frame.  Our host knows its name.  */
void
__wasmopt_stack_overflow (void)
{
  static const char text[] = "a thread's stack has overflowed\n";
  static const __wasi_ciovec_t message
      = { (const uint8_t *) text, sizeof text - 1 };
  static __wasi_size_t written;
  if (!host_reports_overflow)
    engine_fd_write (STDERR_FILENO, &message, 1, &written);
  __builtin_trap ();
}
