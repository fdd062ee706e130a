/* Doing something once, with one thread.  */

#include "runtime/threads/thread.h"

/* If FUNCTION throws, the next call tries again.  */
void
__wasmopt_once (unsigned char *progress, void (*function) (void))
{
  if (*progress != DONE)
    function ();
  *progress = DONE;
}

OFFERED int
pthread_once (pthread_once_t *progress, void (*function) (void))
{
  __wasmopt_once ((unsigned char *) progress, function);
  return 0;
}
