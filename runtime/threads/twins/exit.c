/* The functions of atexit's.  libc's list cannot simply be locked, since one
   of them may wait for a thread that adds another.  */

#include <stdlib.h>

#include "runtime/threads/twins/twins.h"

/* POSIX promises this many, and malloc may not be ready for the first.  */
#define BLOCK_SIZE 32

struct handler
{
  void (*plain) (void), (*function) (void *);
  void *argument;
};

static struct block
{
  struct handler handlers[BLOCK_SIZE];
  unsigned count;
  struct block *older;
} first, *newest = &first;

static int
add_handler (struct handler handler)
{
  struct block *spare = NULL;
  __wasmopt_lock_runtime ();
  /* A program's own malloc has locks too, so it is called with none of ours.
   */
  if (newest->count == BLOCK_SIZE)
    {
      __wasmopt_unlock_runtime ();
      if (!(spare = calloc (1, sizeof *spare)))
        return -1;
      __wasmopt_lock_runtime ();
      spare->older = newest;
      newest = spare;
    }
  newest->handlers[newest->count++] = handler;
  __wasmopt_unlock_runtime ();
  return 0;
}

static bool
take_handler (struct handler *handler)
{
  HOLD_RUNTIME_LOCK;
  while (!newest->count && newest->older)
    newest = newest->older;
  if (!newest->count)
    return false;
  *handler = newest->handlers[--newest->count];
  return true;
}

TWIN (int, __cxa_atexit, (void (*function) (void *), void *argument, void *) )
{
  return add_handler ((struct handler){ NULL, function, argument });
}

TWIN (int, atexit, (void (*function) (void)))
{
  return add_handler ((struct handler){ .plain = function });
}

TWIN (void, __funcs_on_exit, (void) )
{
  /* A second thread that calls exit stays here.  */
  static struct recursive_lock exiting;
  enter_lock (&exiting, true);
  for (struct handler handler; take_handler (&handler);)
    if (handler.plain)
      handler.plain ();
    else
      handler.function (handler.argument);
}
