/* Copies and fills of each small size, which the link does without the engine
   from -O2 on, touch just their bytes, however the two runs overlap.  */

#include <string.h>

#include "check.h"

#define ROOM 256
#define START 80

static unsigned char bytes[ROOM];

static void
reset (void)
{
  for (int i = 0; i < ROOM; i++)
    bytes[i] = i;
}

static APART void
move (int to, size_t size)
{
  memmove (bytes + to, bytes + START, size);
}

static APART void
fill (int byte, size_t size)
{
  memset (bytes + START, byte, size);
}

int
main (void)
{
  for (int size = 0; size <= 70; size++)
    {
      for (int to = START - 71; to <= START + 71; to++)
        {
          reset ();
          move (to, size);
          for (int i = 0; i < ROOM; i++)
            CHECK (bytes[i] == (i >= to && i < to + size ? i - to + START : i));
        }
      reset ();
      fill (0x7fe01, size);
      for (int i = 0; i < ROOM; i++)
        CHECK (bytes[i] == (i >= START && i < START + size ? 1 : i));
    }
}
