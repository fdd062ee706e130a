/* The pool of workers that run a guest's threads under Node.js.

   A guest's thread never returns to the event loop, so a worker waits here,
   and not for a message.  Starting one takes as long as many short threads do.
   So a thread goes to whichever worker is free first, and only a few start at
   once; each starts more if threads are still waiting when it is ready.  */

#include "host/node/pool.h"

#include <sys/param.h>

#include "host/node/engine.h"

/* A worker takes some megabytes, and some descriptors.  Node.js would tell
   only the event loop that it had none.  */
#define MOST_THREADS 2048
#define DESCRIPTORS_PER_THREAD 8

static struct pool
{
  pthread_mutex_t lock;
  pthread_cond_t has_work;

  /* A ring of the threads that no worker has taken.  */
  struct wo_thread *queue[MOST_THREADS];
  unsigned first, queued;

  unsigned idle, starting;
} pool;

static unsigned most_threads, most_starting;
static _Thread_local struct wo_thread *taken;

static void
empty_pool (void)
{
  pool.first = pool.queued = pool.idle = pool.starting = 0;
  pthread_mutex_init (&pool.lock, NULL);
  pthread_cond_init (&pool.has_work, NULL);
}

static void
forget_workers (void)
{
  empty_pool ();
  wo_forget_other_isolates ();
}

static void
make_pool (void)
{
  struct rlimit files;
  getrlimit (RLIMIT_NOFILE, &files);
  most_threads = MIN (files.rlim_max / DESCRIPTORS_PER_THREAD, MOST_THREADS);
  most_starting = wo_count_processors ();
  empty_pool ();
  pthread_atfork (NULL, NULL, forget_workers);
}

int32_t
wo_queue_thread (wasmopt_wasi *wasi, uint32_t argument)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, make_pool);
  struct wo_thread *thread = wo_new_thread (wasi, argument, most_threads);
  if (!thread)
    return -1;
  int32_t id = thread->id;
  pthread_mutex_lock (&pool.lock);
  pool.queue[(pool.first + pool.queued++) % MOST_THREADS] = thread;
  pthread_mutex_unlock (&pool.lock);
  pthread_cond_signal (&pool.has_work);
  return id;
}

bool
wo_hire_worker (void)
{
  pthread_mutex_lock (&pool.lock);
  bool hires = pool.queued > pool.idle + pool.starting
               && pool.starting < most_starting;
  pool.starting += hires;
  pthread_mutex_unlock (&pool.lock);
  return hires;
}

const struct wo_thread *
wo_take_thread (wasmopt_wasi *wasi)
{
  bool is_new = !taken;
  if (is_new)
    wo_note_isolate ();
  else
    {
      wo_end_thread (wasi, taken);
      wo_drop_own_signals ();
    }
  pthread_mutex_lock (&pool.lock);
  pool.starting -= is_new;
  pool.idle++;
  while (pool.queued == 0)
    pthread_cond_wait (&pool.has_work, &pool.lock);
  pool.idle--;
  pool.queued--;
  taken = pool.queue[pool.first++ % MOST_THREADS];
  pthread_mutex_unlock (&pool.lock);
  wo_begin_thread (wasi, taken);
  return taken;
}
