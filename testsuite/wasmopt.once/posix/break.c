/* sbrk moves by any amount, and shares the memory with malloc.  */

#define _GNU_SOURCE
#include <errno.h>
#include <unistd.h>

#include "check.h"

#define BLOCKS 400

static struct block
{
  unsigned char *start;
  size_t size;
} blocks[BLOCKS];

int
main (void)
{
  /* The first of these comes before the first malloc.  */
  for (int i = 0; i < BLOCKS; i++)
    {
      size_t size = random_bits () % (i % 7 ? 100 : 200000) + 1;
      unsigned char *before = sbrk (0);
      unsigned char *start = i % 3 == 2 ? malloc (size) : sbrk (size);
      CHECK (i % 3 == 2 || (start == before && sbrk (0) == start + size));
      blocks[i] = (struct block){ memset (start, i, size), size };
    }
  for (int i = 0; i < BLOCKS; i++)
    for (size_t k = 0; k < blocks[i].size; k++)
      CHECK_CASE (blocks[i].start[k] == (unsigned char) i, "%d", i);

  /* What is given back comes again as zeros.  */
  char *start = sbrk (100000);
  memset (start, 1, 100000);
  CHECK (sbrk (-100000) == start + 100000 && sbrk (100000) == start);
  CHECK (start[8192] == 0 && start[99999] == 0);

#ifdef __wasi__
  errno = 0;
  CHECK (sbrk (-(intptr_t) start) == (void *) -1 && errno == ENOMEM);
  CHECK (sbrk (0) == start + 100000);

  /* Pages that the program adds by itself are not given out.  */
  char *own = (char *) (__builtin_wasm_memory_grow (0, 1) * 65536);
  CHECK (sbrk (1) == own + 65536);

  CHECK (sbrk (INTPTR_MAX) != (void *) -1);
  errno = 0;
  CHECK (sbrk (INTPTR_MAX) == (void *) -1 && errno == ENOMEM);
#endif
}
