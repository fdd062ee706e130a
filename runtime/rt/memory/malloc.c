/* malloc and its kin.  Small blocks come from a cache, which has a list for
   each size, and trades with the heap in batches.  Others come from the heap.
   Each thread has its own cache, and locks only to use the heap.

   The cache goes back to the heap when it is full, and before the heap grows.
   So it costs no memory, and what is allocated after a large structure is
   freed lies in order again.  */

#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "runtime/rt/memory/heap.h"
#include "runtime/rt/runtime-lock.h"

/* Blocks below this power of two are small.  */
#define SMALL 1024
#define LARGEST_SMALL_REQUEST (SMALL - GRAIN - sizeof (struct block))

/* The bytes that an empty list asks the heap for.  */
#define BATCH 2048

/* The bytes that fill the cache: what a processor's second level holds.  */
#define CAPACITY (256 * 1024)

/* See __wasmopt_heap_take.  */
#define PATIENCE 16

/* The high half of a cached block's tag.  */
#define CACHED 0xffff

/* Below this size, a loop clears or copies sooner than the engine's call.  */
#define TINY 128

struct cached
{
  struct block block;
  struct cached *next;
} __attribute__ ((may_alias));

static _Thread_local struct
{
  struct cached *lists[SMALL / GRAIN];
  size_t bytes;
} cache;

static inline size_t
size_for (size_t request)
{
  return (request + sizeof (struct block) + GRAIN - 1) & -GRAIN;
}

static inline void
put_in_cache (struct block *block, size_t size)
{
  struct cached *cached = (struct cached *) block;
  block->high = CACHED;
  cached->next = cache.lists[size / GRAIN];
  cache.lists[size / GRAIN] = cached;
  cache.bytes += size;
}

__attribute__ ((noinline)) static void
empty_cache (void)
{
  HOLD_RUNTIME_LOCK;
  for (size_t i = 1; i < SMALL / GRAIN; i++)
    {
      struct cached *next = cache.lists[i];
      cache.lists[i] = NULL;
      for (struct cached *cached; (cached = next);)
        {
          next = cached->next;
          cached->block.tag &= UINT16_MAX;
          __wasmopt_heap_release (&cached->block);
        }
    }
  cache.bytes = 0;
}

void
__wasmopt_empty_cache (void)
{
  empty_cache ();
}

/* A block from the heap, as __wasmopt_heap_take gives it, or else GROWING if
   that is not null and could be resized.  Null if memory is exhausted.  */

static struct block *
obtain (size_t size, size_t most, struct block *growing)
{
  HOLD_RUNTIME_LOCK;
  for (size_t patience = PATIENCE;;)
    {
      if (growing && __wasmopt_heap_resize (growing, size))
        return growing;
      struct block *block = __wasmopt_heap_take (size, most, patience);
      if (block || patience == SIZE_MAX)
        return block;
      if (cache.bytes)
        empty_cache ();
      else if (!__wasmopt_heap_grow (size, growing))
        patience = SIZE_MAX;
    }
}

static inline bool
is_possible (size_t request)
{
  return request <= PTRDIFF_MAX - PAGESIZE;
}

static inline void *
out_of_memory (void)
{
  errno = ENOMEM;
  return NULL;
}

__attribute__ ((noinline)) static void *
allocate_from_heap (size_t request)
{
  HOLD_RUNTIME_LOCK;
  size_t size = size_for (request);
  struct block *block = is_possible (request)
                            ? obtain (size, size < SMALL ? BATCH : size, NULL)
                            : NULL;
  if (!block)
    return out_of_memory ();
  for (size_t offset = size_of (block); (offset -= size);)
    {
      block_at (block, offset)->tag = size | IN_USE;
      put_in_cache (block_at (block, offset), size);
    }
  block->tag = size | IN_USE;
  return contents_of (block);
}

static inline void *
allocate (size_t request)
{
  if (__builtin_expect (request <= LARGEST_SMALL_REQUEST, true))
    {
      size_t size = size_for (request);
      struct cached *cached = cache.lists[size / GRAIN];
      if (__builtin_expect (cached != NULL, true))
        {
          cache.lists[size / GRAIN] = cached->next;
          cache.bytes -= size;
          cached->block.high = 0;
          return contents_of (&cached->block);
        }
    }
  return allocate_from_heap (request);
}

/* A module that prints nothing else gains no import for this message, and its
   trace has this function's name.  */
#pragma weak writev

__attribute__ ((noipa, cold)) _Noreturn static void
double_free_or_invalid_pointer (void)
{
  static const char text[] = "double free or invalid pointer\n";
  static const struct iovec message = { (void *) text, sizeof text - 1 };
  if (writev)
    writev (STDERR_FILENO, &message, 1);
  abort ();
}

static inline struct block *
checked_block_of (void *memory)
{
  struct block *block = block_of (memory);
  if ((uintptr_t) memory % GRAIN || (block->low & STATE) != IN_USE
      || block->high == CACHED)
    double_free_or_invalid_pointer ();
  return block;
}

__attribute__ ((noinline)) static void
release_to_heap (void *memory)
{
  HOLD_RUNTIME_LOCK;
  __wasmopt_heap_release (checked_block_of (memory));
}

static inline void
release (void *memory)
{
  if (!memory)
    return;
  struct block *block = block_of (memory);
  size_t low = block->low, size = low & (SMALL - GRAIN);
  if (__builtin_expect (((low & ~AFTER_FREE) ^ size ^ IN_USE) | block->high
                            | (uintptr_t) memory % GRAIN,
                        false))
    release_to_heap (memory);
  else
    {
      put_in_cache (block, size);
      if (__builtin_expect (cache.bytes > CAPACITY, false))
        empty_cache ();
    }
}

void *
malloc (size_t request)
{
  return allocate (request);
}

void
free (void *memory)
{
  release (memory);
}

typedef uint32_t word __attribute__ ((may_alias));
typedef uint64_t pair __attribute__ ((may_alias));

/* Fill a tiny block of SIZE bytes at TO from FROM, or with zeros.  */

__attribute__ ((optimize ("no-tree-loop-distribute-patterns"))) static void
fill_tiny (char *to, const char *from, size_t size)
{
  size_t last = size - 2 * sizeof (word);
  for (size_t at = 0; at < last; at += sizeof (pair))
    *(pair *) (to + at) = from ? *(const pair *) (from + at) : 0;
  *(word *) (to + last) = from ? *(const word *) (from + last) : 0;
}

/* Pages that are added for a large block are zero already, but for the links
   and the size of the free block that they made.  Left alone, they take none
   of the machine's memory until they are used.  */

static void *
allocate_large_zeros (size_t request)
{
  __wasmopt_lock_runtime ();
  uint64_t fresh = (uint64_t) __builtin_wasm_memory_size (0) * PAGESIZE;
  char *memory = allocate_from_heap (request);
  __wasmopt_unlock_runtime ();
  if (!memory)
    return NULL;
  size_t used = fresh > (uintptr_t) memory ? fresh - (uintptr_t) memory : 0;
  size_t last = size_for (request) - 2 * sizeof (word);
  *(word *) (memory + last) = 0;
  return memset (memory, 0, used < last - GRAIN ? used + GRAIN : last);
}

void *
calloc (size_t count, size_t each)
{
  size_t request;
  if (__builtin_mul_overflow (count, each, &request))
    return out_of_memory ();
  if (request > LARGEST_SMALL_REQUEST)
    return allocate_large_zeros (request);
  void *memory = allocate (request);
  if (memory && request < TINY)
    fill_tiny (memory, NULL, size_for (request));
  else if (memory)
    memset (memory, 0, request);
  return memory;
}

void *
realloc (void *memory, size_t request)
{
  if (!memory)
    return allocate (request);
  struct block *block = checked_block_of (memory);
  if (!request)
    {
      release (memory);
      return NULL;
    }
  if (!is_possible (request))
    return out_of_memory ();
  size_t old_size = size_of (block), size = size_for (request);
  if (size == old_size)
    return memory;

  void *moved;
  if (size > old_size && size < SMALL && cache.lists[size / GRAIN])
    moved = allocate (request);
  else
    {
      struct block *found = obtain (size, size, block);
      if (!found)
        return out_of_memory ();
      moved = contents_of (found);
      if (moved == memory)
        return memory;
    }
  if (old_size < TINY)
    fill_tiny (moved, memory, old_size);
  else
    memcpy (moved, memory, old_size - sizeof *block);
  release (memory);
  return moved;
}

/* An ALIGNMENT that is no power of two is raised to one.  */

static void *
allocate_aligned (size_t alignment, size_t request)
{
  HOLD_RUNTIME_LOCK;
  if (alignment <= GRAIN)
    return allocate (request);
  if (!is_possible (alignment) || !is_possible (request))
    return out_of_memory ();
  alignment = (size_t) 2 << (31 - __builtin_clzl (alignment - 1));
  size_t size = size_for (request), padded = size + alignment - GRAIN;
  struct block *block
      = is_possible (padded) ? obtain (padded, padded, NULL) : NULL;
  if (!block)
    return out_of_memory ();
  size_t gap = -(uintptr_t) contents_of (block) & (alignment - 1);
  if (gap)
    {
      struct block *front = block;
      block = split (front, gap);
      __wasmopt_heap_release (front);
    }
  __wasmopt_heap_resize (block, size);
  return contents_of (block);
}

void *
aligned_alloc (size_t alignment, size_t request)
{
  return allocate_aligned (alignment, request);
}

int
posix_memalign (void **result, size_t alignment, size_t request)
{
  if (alignment < sizeof (void *) || alignment & (alignment - 1))
    return EINVAL;
  void *memory = allocate_aligned (alignment, request);
  if (!memory)
    return ENOMEM;
  *result = memory;
  return 0;
}

size_t
malloc_usable_size (void *memory)
{
  return memory ? size_of (block_of (memory)) - sizeof (struct block) : 0;
}

/* The names that parts of wasi-libc use.  */
#define ALSO(name)                                                            \
  extern __typeof__ (name) __libc_##name                                      \
      __attribute__ ((alias (#name), copy (name)))
ALSO (malloc);
ALSO (calloc);
ALSO (free);
