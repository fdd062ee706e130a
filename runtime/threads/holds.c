/* C++'s recursive mutexes have one byte, and so no room for their owner or
   their depth.  Each thread lists those that it holds.  */

#include <stdlib.h>
#include <string.h>

#include "runtime/threads/thread.h"

/* A program's own malloc may use such a mutex, so the first few take none.  */
#define FEW 16

static _Thread_local struct hold
{
  unsigned char *lock;
  unsigned depth;
} first_holds[FEW], *more_holds;
static _Thread_local size_t count, more_room;

static struct hold *
hold_at (size_t index)
{
  return index < FEW ? &first_holds[index] : &more_holds[index - FEW];
}

static struct hold *
find_hold (const unsigned char *lock)
{
  for (size_t i = count; i-- > 0;)
    if (hold_at (i)->lock == lock)
      return hold_at (i);
  return NULL;
}

bool
__wasmopt_hold_again (unsigned char *lock)
{
  struct hold *hold = LOAD (lock) == UNLOCKED ? NULL : find_hold (lock);
  if (hold)
    hold->depth++;
  return hold;
}

int
__wasmopt_note_hold (unsigned char *lock)
{
  /* This leaves places for the locks that realloc may take.  */
  static _Thread_local bool is_growing;
  if (count + FEW / 2 >= FEW + more_room && !is_growing)
    {
      is_growing = true;
      size_t room = 2 * more_room + FEW;
      struct hold *larger = malloc (room * sizeof *larger), *old = more_holds;
      if (larger)
        {
          more_holds
              = old ? memcpy (larger, old, more_room * sizeof *old) : larger;
          more_room = room;
          free (old);
        }
      is_growing = false;
    }
  if (count == FEW + more_room)
    {
      release_lock (lock);
      return EAGAIN;
    }
  *hold_at (count++) = (struct hold){ lock, 1 };
  return 0;
}

int
__wasmopt_end_hold (unsigned char *lock)
{
  struct hold *hold = find_hold (lock);
  if (!hold)
    return EPERM;
  if (--hold->depth)
    return 0;
  *hold = *hold_at (--count);
  release_lock (lock);
  if (!count && more_room)
    {
      struct hold *old = more_holds;
      more_holds = NULL;
      more_room = 0;
      free (old);
    }
  return 0;
}
