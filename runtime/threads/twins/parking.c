/* Parking.  Waiters queue in a table, by address, and each sleeps on its own
   bell.  So a lock needs only a byte, a condition needs nothing, and any wait
   can be ended from outside.

   A signal's handler may unpark, or leave by a jump.  So none may run while
   its thread has a queue locked or is in one, and this file then calls the
   engine directly.  */

#include "runtime/posix/wasi-calls.h"
#include "runtime/threads/twins/twins.h"

#define QUEUE_BITS 8

/* How often to look before sleeping, which takes some microseconds.  */
#define SPINS 400

struct waiter
{
  const void *address;
  struct thread *thread;
  struct waiter *next;
};

static struct queue
{
  struct waiter *first, *last;
  bool is_locked;
} __attribute__ ((aligned (64))) queues[1 << QUEUE_BITS];

static struct queue *
queue_for (const void *address)
{
  return &queues[(uintptr_t) address * 0x9e3779b1u >> (32 - QUEUE_BITS)];
}

void
__wasmopt_yield (void)
{
  engine_sched_yield ();
}

static void
lock_queue (struct queue *queue)
{
  for (unsigned tries = 1; EXCHANGE (&queue->is_locked, true); tries++)
    if (tries % 64 == 0)
      __wasmopt_yield ();
}

static void
unlock_queue (struct queue *queue)
{
  STORE (&queue->is_locked, false);
}

static void
join_queue (struct queue *queue, struct waiter *waiter)
{
  lock_queue (queue);
  STORE (queue->first ? &queue->last->next : &queue->first, waiter);
  queue->last = waiter;
  unlock_queue (queue);
}

/* Take out of QUEUE the MOST first waiters on ADDRESS, or of those ONLY if
   that is not null.  Return them as a list.  */
static struct waiter *
take_waiters (struct queue *queue, const void *address, unsigned most,
              const struct waiter *only)
{
  struct waiter *taken = NULL, **end = &taken, *previous = NULL;
  lock_queue (queue);
  for (struct waiter **link = &queue->first, *waiter;
       most && (waiter = *link);)
    if (waiter->address == address && (!only || waiter == only))
      {
        STORE (link, waiter->next);
        if (queue->last == waiter)
          queue->last = previous;
        *end = waiter;
        end = &waiter->next;
        most--;
      }
    else
      {
        previous = waiter;
        link = &waiter->next;
      }
  *end = NULL;
  unlock_queue (queue);
  return taken;
}

static int32_t
knock (enum wo_operation operation, struct wo_request request)
{
  return engine_fd_advise (WO_DOOR, (uintptr_t) &request, operation, 0);
}

void
__wasmopt_ring (struct thread *thread, uint32_t bit)
{
  /* THREAD may be gone after this, but waking a stray address is harmless.  */
  uint32_t *bell = &thread->bell;
  if (!(__sync_fetch_and_or (bell, bit) & ASLEEP))
    return;
  if (has_process ())
    knock (WO_ASK_wake, (struct wo_request){ { (uintptr_t) bell, 1 }, 0 });
  else
    __builtin_wasm_memory_atomic_notify ((int *) bell, 1);
}

TWIN (void, __wasmopt_unpark, (const void *address, unsigned most))
{
  struct queue *queue = queue_for (address);
  if (!LOAD (&queue->first))
    return;
  for (struct waiter *waiter = take_waiters (queue, address, most, NULL),
                     *next;
       waiter; waiter = next)
    {
      next = waiter->next;
      __wasmopt_ring (waiter->thread, UNPARKED);
    }
}

/* Node.js 20's baseline compiler lets this instruction overwrite a local.  */
__attribute__ ((noipa)) static void
wait_in_engine (uint32_t *bell, uint32_t seen, nanoseconds patience)
{
  __builtin_wasm_memory_atomic_wait32 ((int *) bell, (int) seen, patience);
}

/* Sleep while BELL holds SEEN, for at most PATIENCE unless that is negative.
   Return whether a signal waits.  */
static bool
sleep_on (uint32_t *bell, uint32_t seen, nanoseconds patience)
{
  if (!has_process ())
    {
      if (has_loader ())
        __wasmopt_loader_wait (bell, seen, patience);
      else
        wait_in_engine (bell, seen, patience);
      return false;
    }
  struct wo_time time = { patience / SECOND, patience % SECOND };
  struct wo_request request
      = { { (uintptr_t) bell, seen, patience < 0 ? 0 : (uintptr_t) &time },
          0 };
  return knock (WO_ASK_sleep_on, request) & WO_SIGNAL_WAITS;
}

/* Set *LEFT to the time until DEADLINE.  Return whether a signal waits.  */
static bool
find_time_left (struct deadline deadline, nanoseconds *left)
{
  __wasi_timestamp_t now = 0;
  int32_t error = engine_clock_time_get (deadline.clock == CLOCK_MONOTONIC
                                             ? __WASI_CLOCKID_MONOTONIC
                                             : __WASI_CLOCKID_REALTIME,
                                         1, &now);
  *left = from_timespec (deadline.time) - (nanoseconds) now;
  return error & WO_SIGNAL_WAITS;
}

/* Return as __wasmopt_park does, but EINTR for any signal that waits in the
   host.  */
static int
await_bell (struct thread *self, const struct wait *wait, bool polls)
{
  for (unsigned spins = SPINS; spins && !(LOAD (&self->bell) & UNPARKED);)
    spins--;
  for (bool has_slept = false;; has_slept = true)
    {
      uint32_t seen = __sync_or_and_fetch (&self->bell, ASLEEP);
      if (seen & (UNPARKED | SIGNALLED))
        return 0;
      if (wait->flags & CANCELLABLE && must_cancel (self))
        return ECANCELED;
      nanoseconds patience = -1;
      if (wait->deadline.time && find_time_left (wait->deadline, &patience))
        return EINTR;
      if (wait->deadline.time && patience <= 0)
        return ETIMEDOUT;
      if (polls && has_slept)
        return 0;
      if (polls && (patience < 0 || patience > POLLING_TIME))
        patience = POLLING_TIME;
      if (sleep_on (&self->bell, seen, patience))
        return EINTR;
    }
}

static bool
still_holds (const struct wait *wait)
{
  return !wait->size
         || wait->value
                == (wait->size == 1 ? LOAD ((unsigned char *) wait->address)
                                    : LOAD ((unsigned *) wait->address));
}

#pragma weak __wasmopt_send_signal

/* Raise the signals that other threads have sent.  Return whether a handler
   ran.  */
static bool
raise_sent (struct thread *self)
{
  bool was_handled = false;
  for (sigset_t sent = EXCHANGE (&self->sent, 0); sent; sent &= sent - 1)
    was_handled |= __wasmopt_send_signal (__builtin_ffsll (sent), SI_USER,
                                          (union sigval){ 0 });
  return was_handled;
}

TWIN (int, __wasmopt_park, (const struct wait *wait))
{
  if (wait->deadline.time && !is_valid_time (wait->deadline.time))
    {
      if (wait->releases)
        release_lock (wait->releases);
      return EINVAL;
    }
  bool polls = sharer_of (wait->address);
  struct thread *self = own_thread ();
  struct waiter waiter = { wait->address, self, NULL };
  struct queue *queue = queue_for (wait->address);
  join_queue (queue, &waiter);
  if (wait->releases && EXCHANGE (wait->releases, UNLOCKED) == CONTENDED)
    twin___wasmopt_unpark (wait->releases, 1);
  int error = still_holds (wait) ? await_bell (self, wait, polls) : 0;

  /* A thread that another has chosen must not lose that to a deadline.  */
  bool is_chosen = LOAD (&self->bell) & UNPARKED
                   || !take_waiters (queue, wait->address, 1, &waiter);
  while (is_chosen && !(LOAD (&self->bell) & UNPARKED))
    __wasmopt_yield ();
  uint32_t bell
      = __sync_fetch_and_and (&self->bell, ~(ASLEEP | UNPARKED | SIGNALLED));

  bool is_interrupted = error == EINTR && !__wasmopt_signals.take (false);
  if (bell & SIGNALLED)
    is_interrupted |= raise_sent (self);
  if (is_chosen)
    return 0;
  if (is_interrupted && wait->flags & INTERRUPTIBLE)
    return EINTR;
  return error == EINTR ? 0 : error;
}

void
__wasmopt_forget_parked (void)
{
  memset (queues, 0, sizeof queues);
}
