/* The heap: memory as a row of blocks, each in use or free.

        | tag | what malloc gave out           | tag | links | ...  | size |
        ^ a block in use                       ^ a free block

   Sizes count the tag, and are multiples of GRAIN.  No two free blocks touch.
   A block in a cache of malloc.c is in use as far as the heap knows.  */

#ifndef WASMOPT_RUNTIME_RT_MEMORY_HEAP_H
#define WASMOPT_RUNTIME_RT_MEMORY_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The alignment of max_align_t, and the smallest block.  */
#define GRAIN 16

/* The low bits of a tag.  The others are the size.  */
enum
{
  AFTER_FREE = 1, /* The block before is free, and ends with its size.  */
  FREE = 2,
  IN_USE = 12,
  STATE = FREE | IN_USE
};

/* A cache writes only the high half of a block's tag, and the heap touches
   only the low half of a neighbour's that is in use.  So a cache needs no
   lock on the heap.  */
struct block
{
  union
  {
    uint32_t tag;
    struct
    {
      uint16_t low, high;
    };
  };
} __attribute__ ((may_alias));

static inline size_t
size_of (const struct block *block)
{
  return block->tag & -GRAIN;
}

static inline struct block *
block_at (struct block *block, size_t offset)
{
  return (struct block *) ((uintptr_t) block + offset);
}

static inline void *
contents_of (struct block *block)
{
  return block + 1;
}

static inline struct block *
block_of (void *contents)
{
  return (struct block *) contents - 1;
}

/* Cut BLOCK, which is in use, after SIZE bytes.  Return the second part.  */

static inline struct block *
split (struct block *block, size_t size)
{
  struct block *rest = block_at (block, size);
  rest->tag = (size_of (block) - size) | IN_USE;
  block->tag = size | (block->tag % GRAIN);
  return rest;
}

/* Take a free block of SIZE bytes, or of a multiple up to MOST if the best fit
   has room.  Pass over at most PATIENCE blocks that are a little too small.
   Null if there is none.  */
struct block *__wasmopt_heap_take (size_t size, size_t most, size_t patience);

void __wasmopt_heap_release (struct block *block);

/* Return whether BLOCK could be given SIZE bytes where it is.  */
bool __wasmopt_heap_resize (struct block *block, size_t size);

/* Add memory towards a free block of SIZE bytes, or towards resizing GROWING
   to that, if it is not null and comes last.  Return whether there was any. */
bool __wasmopt_heap_grow (size_t size, struct block *growing);

/* Give the heap what the calling thread has cached (malloc.c).  */
void __wasmopt_empty_cache (void);

#endif
