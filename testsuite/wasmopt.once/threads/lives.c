/* How threads start and end: joined, detached, by pthread_exit, cancelled, and
   after the first.  */
/* { dg-options "-pthread" } */

#include "common.h"
#include <semaphore.h>
#include <stdatomic.h>
#include <signal.h>

static pthread_key_t key;
static atomic_int destroyed, cleaned;
static sem_t ready, never;
static pthread_mutex_t lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static pthread_cond_t unsignalled = PTHREAD_COND_INITIALIZER;
static int ends[2], unread[2];
static FILE *input, *output;
static pthread_t first;

static void
destroy (void *value)
{
  destroyed++;
  if (value == &destroyed)
    OK (pthread_setspecific (key, &key));
}

static void
clean (void *mutex)
{
  cleaned++;
  if (mutex)
    OK (pthread_mutex_unlock (mutex));
}

static void *
leave_early (void *value)
{
  CHECK (!pthread_getspecific (key));
  OK (pthread_setspecific (key, &destroyed));
  pthread_cleanup_push (clean, NULL);
  pthread_exit (value);
  pthread_cleanup_pop (0);
}

static void *
announce (void *)
{
  OK (sem_post (&ready));
  return NULL;
}

enum
{
  CONDITION, SEMAPHORE, SLEEP, NO_SLEEP, NO_NAP, READ, PREAD, PWRITE, SYNC,
  STREAM, PRINT, JOIN, PAUSE, TEST, WAYS
};

/* The stream that a thread was cancelled in is free by now.  */
static void *
try_streams (void *)
{
  OK (ftrylockfile (input) | ftrylockfile (output));
  funlockfile (input);
  funlockfile (output);
  return NULL;
}

static void
check_streams (void *)
{
  finish (start (try_streams, NULL));
}

static void *
block (void *way)
{
  sigset_t all;
  sigfillset (&all);
  OK (pthread_sigmask (SIG_BLOCK, &all, NULL));
  OK (pthread_mutex_lock (&lock));
  pthread_cleanup_push (clean, &lock);
  pthread_cleanup_push (check_streams, NULL);
  announce (NULL);
  for (char byte = 0;;)
    switch ((intptr_t) way)
      {
      case CONDITION: pthread_cond_wait (&unsignalled, &lock); break;
      case SEMAPHORE: sem_wait (&never); break;
      case SLEEP: sleep (1000); break;
      case NO_SLEEP: sleep (0); break;
      case NO_NAP: usleep (0); break;
      case READ: read (ends[0], &byte, 1); break;
      case PREAD: pread (ends[0], &byte, 1, 0); break;
      case PWRITE: pwrite (ends[1], &byte, 1, 0); break;
      case SYNC: fsync (ends[1]); break;
      case STREAM: fgetc (input); break;
      case PRINT: fprintf (output, "%999d", byte); break;
      case JOIN: pthread_join (first, NULL); break;
      case PAUSE: pause (); break;
      case TEST: pthread_testcancel (); break;
      }
  pthread_cleanup_pop (0);
  pthread_cleanup_pop (0);
}

static void *
refuse_cancelling (void *)
{
  OK (pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, NULL));
  announce (NULL);
  OK (sem_wait (&never));
  cleaned++;
  OK (pthread_setcancelstate (PTHREAD_CANCEL_ENABLE, NULL));
  pthread_testcancel ();
  return NULL;
}

static void *
find_stack (void *given)
{
  pthread_attr_t attributes;
  char *stack, here;
  size_t size;
  OK (pthread_getattr_np (pthread_self (), &attributes));
  OK (pthread_attr_getstack (&attributes, (void **) &stack, &size));
  CHECK ((size_t) (&here - stack) < size && size <= 1 << 16);
  CHECK ((size_t) (&here - (char *) given) < 1 << 16);
  return NULL;
}

static void *
outlive (void *)
{
  CHECK (finish (first) == &first);
  puts ("last");
  return NULL;
}

int
main (void)
{
  first = pthread_self ();
  OK (pthread_key_create (&key, destroy) | pthread_setspecific (key, &key));
  OK (sem_init (&ready, 0, 0) | sem_init (&never, 0, 0) | pipe (ends));
  input = fdopen (ends[0], "r");
  OK (pipe (unread));
  output = fdopen (unread[1], "w");
  setbuf (output, NULL);
  for (int i = 1; i <= 20; i++)
    {
      CHECK (finish (start (leave_early, &i)) == &i);
      CHECK (cleaned == i && destroyed == 2 * i);
    }
  CHECK (pthread_join (first, NULL) == EDEADLK);

  /* Together their stacks would not fit in memory.  */
  pthread_attr_t attributes;
  pthread_t thread;
  OK (pthread_attr_init (&attributes));
  OK (pthread_attr_setstacksize (&attributes, 64 << 20));
  for (int i = 0; i < 150; i++)
    {
      OK (pthread_attr_setdetachstate (&attributes, i % 2));
      OK (pthread_create (&thread, &attributes, announce, NULL));
      OK (sem_wait (&ready));
      OK (i % 2 ? 0 : pthread_detach (thread));
    }
  static char stack[1 << 16];
  OK (pthread_attr_setdetachstate (&attributes, PTHREAD_CREATE_JOINABLE));
  OK (pthread_attr_setstack (&attributes, stack, sizeof stack));
  OK (pthread_create (&thread, &attributes, find_stack, stack));
  finish (thread);

  /* Once at once, and once after it has had time to block.  */
  for (intptr_t way = 0; way < 2 * WAYS; way++)
    {
      cleaned = 0;
      thread = start (block, (void *) (way / 2));
      OK (sem_wait (&ready));
      usleep (way % 2 * 5000);
      CHECK (pthread_tryjoin_np (thread, NULL) == EBUSY);
      OK (pthread_cancel (thread));
      CHECK_CASE (finish (thread) == PTHREAD_CANCELED && cleaned == 1, "%ld", way);
    }
  OK (fclose (input) | fclose (output));
  thread = start (refuse_cancelling, NULL);
  OK (sem_wait (&ready) | pthread_cancel (thread) | sem_post (&never));
  CHECK (finish (thread) == PTHREAD_CANCELED && cleaned == 2);

  start (outlive, NULL);
  pthread_exit (&first);
}
