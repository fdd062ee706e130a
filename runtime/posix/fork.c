/* fork, for which the host copies the whole process.  */

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "runtime/posix/host.h"

static struct fork_handlers
{
  void (*before) (void), (*in_parent) (void), (*in_child) (void);
} * handlers;
static size_t handler_count;

OFFERED int
pthread_atfork (void (*before) (void), void (*in_parent) (void),
                void (*in_child) (void))
{
  HOLD_RUNTIME_LOCK;
  struct fork_handlers *more
      = reallocarray (handlers, handler_count + 1, sizeof *more);
  if (!more)
    return ENOMEM;
  handlers = more;
  more[handler_count++]
      = (struct fork_handlers){ before, in_parent, in_child };
  return 0;
}

/* A program that maps nothing has no need of it.  */
#pragma weak __wasmopt_share_mappings

static pid_t
copy_process (void)
{
  HOLD_RUNTIME_LOCK;
  if (__wasmopt_share_mappings && __wasmopt_share_mappings () != 0)
    return -1;
  return ask (fork, WO_FORK_MARK);
}

/* Another thread may move the list, but only adds to it.  */
static struct fork_handlers
handlers_at (size_t index)
{
  HOLD_RUNTIME_LOCK;
  return handlers[index];
}

static pid_t
fork_with_handlers (void)
{
  __wasmopt_lock_runtime ();
  size_t count = handler_count;
  __wasmopt_unlock_runtime ();
  for (size_t i = count; i-- > 0;)
    if (handlers_at (i).before)
      handlers_at (i).before ();
  pid_t child = copy_process ();
  int error = errno;
  for (size_t i = 0; i < count; i++)
    {
      void (*after) (void)
          = child ? handlers_at (i).in_parent : handlers_at (i).in_child;
      if (after)
        after ();
    }
  errno = error;
  return child;
}

OFFERED pid_t
fork (void)
{
  return fork_with_handlers ();
}

/* The child has memory of its own, as POSIX allows.  */
OFFERED pid_t
vfork (void)
{
  return copy_process ();
}

OFFERED int
daemon (int stays, int keeps_streams)
{
  pid_t child = fork_with_handlers ();
  if (child > 0)
    _exit (EXIT_SUCCESS);
  if (child < 0 || ask (change_identity, WO_SET_SESSION) < 0
      || (!stays && ask (enter, WO_HERE, "/", true) < 0))
    return -1;
  if (keeps_streams)
    return 0;
  int null = ask (open, WO_HERE, "/dev/null", WO_OPEN_READ | WO_OPEN_WRITE);
  for (int stream = 0; stream <= STDERR_FILENO; stream++)
    if (null < 0 || ask (duplicate_to, null, stream, false) < 0)
      return -1;
  return null > STDERR_FILENO ? close (null) : 0;
}
