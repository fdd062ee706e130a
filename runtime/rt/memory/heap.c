/* The heap's free blocks: finding one that fits, joining neighbours, and
   getting more memory.  Each step takes constant time.  */

#include "runtime/rt/memory/heap.h"

#include <limits.h>
#include <unistd.h>

/* Free blocks are in bins by size.  Each doubling has this many bins.  */
#define STEP_BITS 5
#define STEPS (1 << STEP_BITS)
#define BINS ((32 - 4 - STEP_BITS + 1) * STEPS)

/* The heap grows by at least this part of the whole memory.  An engine takes
   long to grow that, and V8 collects its garbage each time if it is large.  */
#define GROWTH 32

struct links
{
  struct links *next, *previous;
} __attribute__ ((may_alias));

typedef size_t footer __attribute__ ((may_alias));

/* A bin is a ring, which is valid only if its bit is set, and may then still
   be empty.  */
static struct links bins[BINS];
static uint64_t bin_bits[BINS / 64];

/* The tag that ends the latest stretch of memory, as a block in use.  */
static struct block *end;

static inline unsigned
bin_for (size_t size)
{
  size_t grains = size / GRAIN;
  unsigned shift = 31 - STEP_BITS - __builtin_clzl (grains | STEPS);
  return shift * STEPS + (grains >> shift);
}

static inline void
detach (struct links *links)
{
  struct links *next = links->next, *previous = links->previous;
  next->previous = previous;
  previous->next = next;
}

static inline void
attach (struct links *links, struct links *previous)
{
  struct links *next = previous->next;
  *links = (struct links){ next, previous };
  previous->next = next->previous = links;
}

/* The size of the free block before BLOCK, or 0.  */

static inline size_t
free_before (const struct block *block)
{
  return block->low & AFTER_FREE ? ((const footer *) block)[-1] : 0;
}

__attribute__ ((noinline)) void
__wasmopt_heap_release (struct block *block)
{
  size_t size = size_of (block), before = free_before (block);
  /* The tag stays behind in a joined block, for a second free to find.  */
  block->tag = FREE;
  struct block *next = block_at (block, size);
  if (before)
    {
      block = block_at (block, -before);
      detach (contents_of (block));
      size += before;
    }
  if (next->low & FREE)
    {
      detach (contents_of (next));
      size += size_of (next);
      next = block_at (block, size);
    }
  else
    next->low |= AFTER_FREE;
  block->tag = size | FREE;
  ((footer *) next)[-1] = size;

  /* The last block can grow, so it is used only when no other will do.  */
  unsigned index = next == end ? BINS - 1 : bin_for (size);
  struct links *bin = &bins[index];
  uint64_t bit = (uint64_t) 1 << index % 64;
  if (!(bin_bits[index / 64] & bit))
    {
      bin_bits[index / 64] |= bit;
      *bin = (struct links){ bin, bin };
    }
  attach (contents_of (block), bin);
}

/* Make BLOCK, whose last part is the free block TAIL, a block in use of SIZE
   bytes.  */

static void
occupy (struct block *block, struct block *tail, size_t size)
{
  struct block *next = block_at (tail, size_of (tail));
  size_t room = (uintptr_t) next - (uintptr_t) block;
  detach (contents_of (tail));
  block->tag = room | IN_USE | (block->low & AFTER_FREE);
  if (room > size)
    __wasmopt_heap_release (split (block, size));
  else
    next->low &= ~AFTER_FREE;
}

/* The next search of BIN starts where this one gives up, so that blocks which
   are too small do not hide the others for ever.  */

static inline struct block *
search_bin (struct links *bin, size_t size, size_t patience)
{
  for (struct links *links = bin->next; links != bin; links = links->next)
    if (size_of (block_of (links)) >= size)
      return block_of (links);
    else if (!patience--)
      {
        detach (bin);
        attach (bin, links);
        break;
      }
  return NULL;
}

struct block *
__wasmopt_heap_take (size_t size, size_t most, size_t patience)
{
  for (unsigned index = bin_for (size); index < BINS; index++)
    {
      uint64_t bits = bin_bits[index / 64] >> index % 64;
      if (!bits)
        {
          index |= 63;
          continue;
        }
      index += __builtin_ctzll (bits);
      struct links *bin = &bins[index];
      struct block *block = search_bin (bin, size, patience);
      if (block)
        {
          size_t room = size_of (block) < most ? size_of (block) : most;
          occupy (block, block, room < 2 * size ? size : room - room % size);
          return block;
        }
      if (bin->next == bin)
        bin_bits[index / 64] &= ~((uint64_t) 1 << index % 64);
    }
  return NULL;
}

bool
__wasmopt_heap_resize (struct block *block, size_t size)
{
  size_t room = size_of (block);
  struct block *next = block_at (block, room);
  if (size < room)
    __wasmopt_heap_release (split (block, size));
  else if (size > room)
    {
      if (!(next->low & FREE) || size_of (next) < size - room)
        return false;
      occupy (block, next, size);
    }
  return true;
}

/* Give the heap the memory from FIRST up to LAST, which is 0 for 4 GiB.
   Others may have taken what lies between that and the heap's end.  */

__attribute__ ((noinline)) static void
add_memory (uintptr_t first, uintptr_t last)
{
  struct block *block = end;
  if (!end || first - (uintptr_t) contents_of (end) >= GRAIN)
    {
      block
          = block_of ((void *) ((first + sizeof *block + GRAIN - 1) & -GRAIN));
      block->tag = 0;
    }
  end = block_of ((void *) (last & -GRAIN));
  size_t size = (uintptr_t) end - (uintptr_t) block;
  end->tag = IN_USE;
  bool joins = block->low & AFTER_FREE;
  block->tag = size | joins * AFTER_FREE;
  __wasmopt_heap_release (block);
  /* calloc takes new pages for zeros, even if they came in several steps.  */
  if (joins)
    block->tag = ((footer *) block)[-1] = 0;
}

extern char __heap_base, __heap_end;
extern char __wasmopt_memory_is_imported __attribute__ ((weak));

/* Add what the module's first memory has to spare, and return whether it had
   any.  Later pages are those of whoever added them, but a host may supply a
   larger memory than the module asks for.  */

static bool
add_first_memory (void)
{
  uintptr_t first = (uintptr_t) &__heap_base, last = (uintptr_t) sbrk (0);
  if (!&__wasmopt_memory_is_imported && last - 1 >= (uintptr_t) &__heap_end)
    last = (uintptr_t) &__heap_end;
  if (last - 1 < first + 3 * GRAIN)
    return false;
  add_memory (first, last);
  return true;
}

__attribute__ ((noinline)) static bool
add_pages (size_t size)
{
  size = (size + PAGESIZE - 1) & -PAGESIZE;
  void *first = size <= INTPTR_MAX ? sbrk (size) : (void *) -1;
  if (first == (void *) -1)
    return false;
  add_memory ((uintptr_t) first, (uintptr_t) first + size);
  return true;
}

bool
__wasmopt_heap_grow (size_t size, struct block *growing)
{
  if (!end && add_first_memory ())
    return true;
  size_t room = end ? free_before (end) : 0;
  if (growing && block_at (growing, size_of (growing) + room) == end)
    room += size_of (growing);
  size_t missing = size > room ? size - room : 1;
  size_t step = (uintptr_t) sbrk (0) / GROWTH;
  return (missing < step && add_pages (step)) || add_pages (missing);
}
