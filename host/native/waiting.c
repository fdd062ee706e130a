/* memory.atomic.wait and notify.

   The kernel's futex compares only 32 bits, and may wake a thread for no
   reason.  So we keep the queues, and each waiter sleeps on a futex of its
   own, within a condition variable.  */

#include "host/native/runtime.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>

#define QUEUE_COUNT 64
#define SECOND 1000000000

enum outcome
{
  WOKEN,
  NOT_EQUAL,
  TIMED_OUT
};

struct waiter
{
  const void *address; /* Null once it is woken.  */
  pthread_cond_t wakening;
  struct waiter *next;
};

static struct queue
{
  _Alignas(64) pthread_mutex_t lock;
  struct waiter *first;
} queues[QUEUE_COUNT];

/* Also in a child of fork, which has none of the waiters.  */
static void
empty_queues (void)
{
  for (size_t i = 0; i < QUEUE_COUNT; i++)
    queues[i] = (struct queue){ PTHREAD_MUTEX_INITIALIZER, NULL };
}

static void
make_queues (void)
{
  empty_queues ();
  pthread_atfork (NULL, NULL, empty_queues);
}

static struct queue *
lock_queue (const void *address)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, make_queues);

  /* Words that are waited on often lie a cache line or a page apart.  */
  uint32_t hash = (uint32_t) (uintptr_t) address * 0x9e3779b1;
  struct queue *queue = &queues[(hash >> 16) % QUEUE_COUNT];
  pthread_mutex_lock (&queue->lock);
  return queue;
}

/* What points to WAITER in QUEUE; or if that is null, the end.  */
static struct waiter **
link_to (struct queue *queue, const struct waiter *waiter)
{
  struct waiter **link = &queue->first;
  while (*link != waiter)
    link = &(*link)->next;
  return link;
}

static const void *
find_word (const struct wasmopt_memory *memory, uint64_t address,
           uint32_t size)
{
  const void *word = address <= UINT32_MAX
                         ? wasmopt_memory_at (memory, address, size)
                         : NULL;
  if (!word)
    wasmopt_trap (WASMOPT_TRAP_MEMORY_BOUNDS);
  return word;
}

static enum outcome
sleep_in (struct queue *queue, const void *word, int64_t nanoseconds)
{
  struct timespec end = { 0 };
  if (nanoseconds >= 0)
    {
      clock_gettime (CLOCK_MONOTONIC, &end);
      end.tv_nsec += nanoseconds % SECOND;
      end.tv_sec += nanoseconds / SECOND + end.tv_nsec / SECOND;
      end.tv_nsec %= SECOND;
    }
  struct waiter self = { word, PTHREAD_COND_INITIALIZER, NULL };
  *link_to (queue, NULL) = &self;
  for (int error = 0; self.address && error != ETIMEDOUT;)
    error = nanoseconds < 0
                ? pthread_cond_wait (&self.wakening, &queue->lock)
                : pthread_cond_clockwait (&self.wakening, &queue->lock,
                                          CLOCK_MONOTONIC, &end);
  *link_to (queue, &self) = self.next;
  pthread_cond_destroy (&self.wakening);
  return self.address ? TIMED_OUT : WOKEN;
}

uint32_t
wasmopt_memory_wait (struct wasmopt_memory *memory, uint64_t address,
                     uint32_t size, uint64_t expected, int64_t nanoseconds)
{
  const void *word = find_word (memory, address, size);
  if (!memory->limits.is_shared)
    wasmopt_trap (WASMOPT_TRAP_UNSHARED_WAIT);
  struct queue *queue = lock_queue (word);
  uint64_t found
      = size == sizeof (uint32_t)
            ? __atomic_load_n ((const uint32_t *) word, __ATOMIC_SEQ_CST)
            : __atomic_load_n ((const uint64_t *) word, __ATOMIC_SEQ_CST);
  enum outcome outcome
      = found == expected ? sleep_in (queue, word, nanoseconds) : NOT_EQUAL;
  pthread_mutex_unlock (&queue->lock);
  return outcome;
}

uint32_t
wasmopt_memory_notify (struct wasmopt_memory *memory, uint64_t address,
                       uint32_t most)
{
  const void *word = find_word (memory, address, sizeof (uint32_t));
  uint32_t count = 0;
  struct queue *queue = lock_queue (word);
  for (struct waiter *waiter = queue->first; waiter && count < most;
       waiter = waiter->next)
    if (waiter->address == word)
      {
        waiter->address = NULL;
        pthread_cond_signal (&waiter->wakening);
        count++;
      }
  pthread_mutex_unlock (&queue->lock);
  return count;
}
