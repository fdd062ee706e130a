/* Writing and reading the shadow, for the runtime and for the program.  */

#include <string.h>

#include "runtime/sanitizers/address/address.h"

typedef uint32_t any_half __attribute__ ((may_alias, aligned (1)));

/* Up to this many bytes, stores are sooner done than the engine's fill.  */
#define FEW 16

void
paint (uintptr_t start, uintptr_t end, enum wo_poison value)
{
  signed char *first = shadow_of (start);
  size_t count = (end - start) / WO_GRANULE;
  uint64_t word = value * (UINT64_MAX / UINT8_MAX);
  if (count > FEW)
    memset (first, (int) value, count);
  else if (count >= sizeof (any_word))
    *(any_word *) first = ((any_word *) (first + count))[-1] = word;
  else if (count >= sizeof (any_half))
    *(any_half *) first = ((any_half *) (first + count))[-1] = word;
  else if (count)
    first[0] = first[count / 2] = first[count - 1] = (signed char) value;
}

uintptr_t
allow (uintptr_t start, size_t size)
{
  paint (start, start + size, 0);
  if (size % WO_GRANULE)
    *shadow_of (start + size) = (signed char) (size % WO_GRANULE);
  return round_up (start + size, WO_GRANULE);
}

uintptr_t
first_poisoned (uintptr_t start, size_t size)
{
  size_t offset = 0;
  while (offset < size && is_in_memory (start + offset)
         && !is_poisoned (start + offset))
    offset++;
  return start + offset;
}

/* Only the end of a granule can be poisoned.  So these two may leave a few
   bytes more usable than they were asked to.  */

void
__asan_poison_memory_region (const volatile void *memory, size_t size)
{
  uintptr_t start = (uintptr_t) memory, end = start + size;
  if (!options.lets_program_poison || !size)
    return;
  if (is_poisoned (end))
    end = round_up (end, WO_GRANULE);
  uintptr_t whole = round_up (start, WO_GRANULE);
  if (whole > end)
    return;
  if (start < whole && !is_poisoned (start))
    *shadow_of (start) = (signed char) (start % WO_GRANULE);
  paint (whole, end, WO_POISON_BY_PROGRAM);
}

void
__asan_unpoison_memory_region (const volatile void *memory, size_t size)
{
  uintptr_t start = (uintptr_t) memory & -WO_GRANULE;
  uintptr_t end = (uintptr_t) memory + size;
  if (options.lets_program_poison && size)
    allow (start, (is_poisoned (end - 1) ? end : end & -WO_GRANULE) - start);
}

int
__asan_address_is_poisoned (const volatile void *memory)
{
  return is_poisoned ((uintptr_t) memory);
}

void *
__asan_region_is_poisoned (void *memory, size_t size)
{
  return is_usable ((uintptr_t) memory, size)
             ? NULL
             : (void *) first_poisoned ((uintptr_t) memory, size);
}

void
__asan_get_shadow_mapping (size_t *scale, size_t *offset)
{
  if (scale)
    *scale = __builtin_ctz (WO_GRANULE);
  if (offset)
    *offset = (size_t) __asan_shadow;
}

/* The part of a container's storage that is in use now ends at NEW_MIDDLE.  */

void
__sanitizer_annotate_contiguous_container (const void *first, const void *end,
                                           const void *old_middle,
                                           const void *new_middle)
{
  uintptr_t before = (uintptr_t) old_middle, now = (uintptr_t) new_middle;
  uintptr_t low = (before < now ? before : now) & -WO_GRANULE;
  uintptr_t high = round_up (before < now ? now : before, WO_GRANULE);
  /* A neighbour may have the rest of the last granule.  */
  if (high > (uintptr_t) end && !is_poisoned ((uintptr_t) end))
    high -= WO_GRANULE;
  if (!options.checks_containers || (uintptr_t) first % WO_GRANULE)
    return;
  uintptr_t used = allow (low, (now < high ? now : high) - low);
  paint (used, high, WO_POISON_CONTAINER);
}
