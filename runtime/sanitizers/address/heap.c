/* Allocations between red zones, and the quarantine that delays their reuse.
   Each is a block of the ordinary heap:

        | tag | struct chunk | the program's bytes | red zone | link |

   The chunk is a red zone too.  The link is for the quarantine.  */

#include "runtime/rt/memory/heap.h"

#include <errno.h>
#include <string.h>

#include "runtime/sanitizers/address/address.h"

/* See __wasmopt_heap_take.  */
#define PATIENCE 16

/* A red zone is this part of its allocation, up to the second.  */
#define RED_ZONE_SHARE 8
#define LARGEST_RED_ZONE 2048

/* How much of the heap that is yet unused is poisoned ahead.  */
#define POISONED_AHEAD (256 * 1024)

_Static_assert(sizeof (struct chunk) == GRAIN, "it keeps the alignment");

static const char *const allocators[]
    = { "malloc", "operator new", "operator new []" };
static const char *const releasers[]
    = { "free", "operator delete", "operator delete []" };

static struct
{
  struct chunk *oldest, **end;
  size_t bytes;
} quarantine = { NULL, &quarantine.oldest, 0 };

/* No chunk has been above this.  The address of its memory would hide a leak.
 */
static struct chunk *last_chunk;

/* What tells a chunk from other bytes.  It is never 0.  */

static unsigned
seal_for (const struct chunk *chunk)
{
  return (uintptr_t) chunk * 0x9e3779b1 >> 5 | 1;
}

static uintptr_t
end_of (struct block *block)
{
  return (uintptr_t) contents_of (block) + size_of (block);
}

static struct chunk **
link_of (struct chunk *chunk)
{
  return (struct chunk **) (end_of (block_of (chunk)) - WO_GRANULE);
}

static void
recycle_oldest (void)
{
  struct chunk *chunk = quarantine.oldest;
  if (!(quarantine.oldest = *link_of (chunk)))
    quarantine.end = &quarantine.oldest;
  quarantine.bytes -= size_of (block_of (chunk));
  chunk->seal = 0;
  release_own (chunk);
}

/* A block with room for SIZE bytes, or null.  */

static struct block *
take_block (size_t size)
{
  size = round_up (size + sizeof (struct block), GRAIN);
  struct block *block;
  while (!(block = __wasmopt_heap_take (size, size, PATIENCE)))
    if (__wasmopt_heap_grow (size, NULL))
      continue;
    else if (quarantine.oldest)
      while (quarantine.oldest)
        recycle_oldest ();
    else
      return __wasmopt_heap_take (size, size, SIZE_MAX);

  struct block *next = block_at (block, size);
  uintptr_t end = end_of (block);
  if (next->low & FREE
      && !*shadow_of (end + least (size_of (next), POISONED_AHEAD / 2) - 1))
    paint (end, end + least (size_of (next), POISONED_AHEAD), WO_POISON_HEAP);
  return block;
}

void *
take_own (size_t size)
{
  HOLD_RUNTIME_LOCK;
  struct block *block = take_block (size);
  if (!block)
    {
      announce ("ERROR: AddressSanitizer: out of memory\n");
      die ();
    }
  paint ((uintptr_t) contents_of (block), end_of (block), WO_POISON_HEAP);
  return contents_of (block);
}

void
release_own (void *memory)
{
  HOLD_RUNTIME_LOCK;
  paint ((uintptr_t) memory, end_of (block_of (memory)), WO_POISON_HEAP);
  __wasmopt_heap_release (block_of (memory));
}

static void *
refuse (const char *entry, const char *kind, size_t size)
{
  if (!options.may_return_null)
    report_fault ((struct fault){ kind, entry, .is_fatal = true },
                  ": cannot allocate %zu bytes; allocator_may_return_null=1 "
                  "gives null instead",
                  size);
  errno = ENOMEM;
  return NULL;
}

/* Give the heap what lies before the chunk in BLOCK whose memory has the
   ALIGNMENT, and return the rest.  */

static struct block *
align (struct block *block, size_t alignment)
{
  size_t gap = -start_of (contents_of (block)) & (alignment - 1);
  if (!gap)
    return block;
  struct block *rest = split (block, gap);
  release_own (contents_of (block));
  return rest;
}

void *
allocate (const char *entry, enum family family, size_t size, size_t alignment)
{
  size += !size;
  size_t red_zone = least (size / RED_ZONE_SHARE, LARGEST_RED_ZONE);
  if (red_zone + sizeof (struct chunk) < (size_t) options.red_zone)
    red_zone = options.red_zone;
  uint64_t needed = (uint64_t) (alignment > GRAIN ? alignment - GRAIN : 0)
                    + sizeof (struct chunk) + size + red_zone
                    + sizeof (struct chunk *);
  if (needed > PTRDIFF_MAX - PAGESIZE
      || (options.largest_megabytes
          && size > (uint64_t) options.largest_megabytes << 20))
    return refuse (entry, "allocation-size-too-big", size);

  const struct record *record = record_calls (entry);
  struct chunk *chunk;
  {
    HOLD_RUNTIME_LOCK;
    struct block *block = take_block (needed);
    if (!block)
      return refuse (entry, "out-of-memory", size);
    chunk = contents_of (block = align (block, alignment));
    *chunk = (struct chunk){ .allocation = record,
                             .size = size,
                             .seal = seal_for (chunk),
                             .family = family,
                             .is_excused = this_thread->excuses };
    if (chunk > last_chunk)
      last_chunk = chunk;
    paint ((uintptr_t) chunk, start_of (chunk), WO_POISON_HEAP);
    paint (allow (start_of (chunk), size), end_of (block), WO_POISON_HEAP);
  }
  return memset (chunk + 1, options.fill_byte,
                 least (size, options.fill_size));
}

struct chunk *
chunk_at (uintptr_t address)
{
  struct chunk *chunk = (struct chunk *) address - 1;
  return address % GRAIN == 0 && address > (uintptr_t) __asan_shadow_end
                 && chunk <= last_chunk
                 && poison_at (address - 1) == WO_POISON_HEAP
                 && chunk->seal == seal_for (chunk)
             ? chunk
             : NULL;
}

/* The shadow is read first, since that spares the memory's own pages.  */

static bool
may_start_chunk (uintptr_t address)
{
  return poison_at (address) != WO_POISON_HEAP
         && poison_at (address - 1) == WO_POISON_HEAP;
}

struct chunk *
chunk_before (uintptr_t address)
{
  for (address = least (address, start_of (last_chunk)) & -GRAIN;
       address > (uintptr_t) __asan_shadow_end; address -= GRAIN)
    if (may_start_chunk (address) && chunk_at (address))
      return chunk_at (address);
  return NULL;
}

struct chunk *
chunk_after (uintptr_t address)
{
  for (address &= -GRAIN; address < start_of (last_chunk);)
    if (may_start_chunk (address += GRAIN) && chunk_at (address))
      return chunk_at (address);
  return NULL;
}

/* Return whether CHUNK, which is at ADDRESS or null, can be released.  */

static bool
check_release (const char *entry, enum family family,
               const struct chunk *chunk, uintptr_t address, size_t size)
{
  struct fault fault = { .entry = entry, .address = address };
  unsigned thread = this_thread->number;
  if (!chunk)
    {
      fault.kind = "bad-free";
      report_fault (fault,
                    "attempting free on address which was not "
                    "malloc()-ed: 0x%08lx in thread T%u",
                    address, thread);
      return false;
    }
  if (chunk->release)
    {
      fault.kind = "double-free";
      report_fault (fault, "attempting double-free on 0x%08lx in thread T%u:",
                    address, thread);
      return false;
    }
  if (chunk->family != family && options.checks_release)
    {
      fault.kind = "alloc-dealloc-mismatch";
      report_fault (fault, " (%s vs %s) on 0x%08lx", allocators[chunk->family],
                    releasers[family], address);
    }
  else if (size != SIZE_MAX && size + !size != chunk->size
           && options.checks_deleted_size)
    {
      fault.kind = "new-delete-type-mismatch";
      report_fault (fault,
                    " on 0x%08lx in thread T%u:\n"
                    "  size of the allocated type:   %zu bytes;\n"
                    "  size of the deallocated type: %zu bytes.",
                    address, thread, chunk->size, size);
    }
  return true;
}

void
release (const char *entry, enum family family, void *memory, size_t size)
{
  uintptr_t start = (uintptr_t) memory;
  if (!memory)
    return;
  const struct record *record = record_calls (entry);
  HOLD_RUNTIME_LOCK;
  struct chunk *chunk = chunk_at (start);
  if (!check_release (entry, family, chunk, start, size))
    return;
  chunk->release = record;
  paint (start, round_up (start + chunk->size, WO_GRANULE), WO_POISON_FREED);
  *quarantine.end = chunk;
  *(quarantine.end = link_of (chunk)) = NULL;
  quarantine.bytes += size_of (block_of (chunk));
  while (quarantine.bytes > (uint64_t) options.quarantine_megabytes << 20)
    recycle_oldest ();
}
