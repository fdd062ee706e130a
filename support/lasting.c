/* Memory for what lasts as long as a command.  Page faults would take a third
   of a large link's time, so the pages of each block are asked for at once. */

#include "support/lasting.h"

#include <sys/mman.h>
#include <unistd.h>

#define BLOCK_SIZE (256 << 10)

static void *
allocate_block (size_t size)
{
  char *block = xmalloc (size);
#ifdef MADV_POPULATE_WRITE
  /* If the kernel declines, the pages come one by one.  */
  size_t skipped = -(uintptr_t) block % getpagesize ();
  if (size > skipped)
    madvise (block + skipped, size - skipped, MADV_POPULATE_WRITE);
#endif
  return block;
}

void
wo_begin_large (struct obstack *storage)
{
  obstack_specify_allocation (storage, BLOCK_SIZE, 0, allocate_block, free);
}

void *
wo_lasting (size_t size)
{
  static struct obstack storage;
  if (!storage.chunk)
    wo_begin_large (&storage);
  return obstack_alloc (&storage, size);
}
