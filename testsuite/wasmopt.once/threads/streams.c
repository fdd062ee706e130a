/* A stream's lock holds up the users of that stream, and of no other.  */
/* { dg-options "-pthread" } */

#include "common.h"
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>

static sem_t closing, opened;
static atomic_bool has_asked;

static void *
open_many (void *)
{
  OK (sem_wait (&closing));
  for (int i = 0; i < 400; i++)
    CHECK (fputc (1, fmemopen (NULL, 16 + 16 * i, "w+")) == 1);
  OK (sem_post (&opened));
  return NULL;
}

static int
close_slowly (void *)
{
  struct timespec time;
  clock_gettime (CLOCK_MONOTONIC, &time);
  time.tv_sec += 20;
  return sem_post (&closing) | sem_clockwait (&opened, CLOCK_MONOTONIC, &time);
}

static void *
ask_state (void *asks_end)
{
  has_asked = true;
  return (void *) (intptr_t) (asks_end ? feof (stdin) : ferror (stdin));
}

int
main (void)
{
  OK (sem_init (&closing, 0, 0) | sem_init (&opened, 0, 0));
  pthread_t thread = start (open_many, NULL);
  OK (fclose (
      fopencookie (NULL, "w", (cookie_io_functions_t){ .close = close_slowly })));
  finish (thread);

  for (intptr_t asks_end = 0; asks_end < 2; asks_end++)
    {
      has_asked = false;
      flockfile (stdin);
      thread = start (ask_state, (void *) asks_end);
      while (!has_asked)
        usleep (1000);
      CHECK (pthread_timedjoin_np (thread, NULL,
                                   soon (CLOCK_REALTIME, &(struct timespec){ 0 }))
             == ETIMEDOUT);
      funlockfile (stdin);
      finish (thread);
    }
}
