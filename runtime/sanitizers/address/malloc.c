/* malloc and its kin, in place of the ordinary ones.  */

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/sanitizers/address/address.h"

#define ALIGNMENT _Alignof(max_align_t)

void *
malloc (size_t size)
{
  return allocate (__func__, FAMILY_MALLOC, size, ALIGNMENT);
}

void
free (void *memory)
{
  release (__func__, FAMILY_MALLOC, memory, SIZE_MAX);
}

void *
calloc (size_t count, size_t each)
{
  size_t size = total_size (count, each);
  void *memory = allocate (__func__, FAMILY_MALLOC, size, ALIGNMENT);
  return memory ? memset (memory, 0, size) : NULL;
}

/* It always moves, so that a use of the old pointer shows.  */

void *
realloc (void *memory, size_t size)
{
  const struct chunk *chunk = chunk_at ((uintptr_t) memory);
  void *moved = NULL;
  if (!memory || (size && chunk && !chunk->release))
    {
      if (!(moved = allocate (__func__, FAMILY_MALLOC, size, ALIGNMENT)))
        return NULL;
      if (memory)
        memcpy (moved, memory, least (size, chunk->size));
    }
  release (__func__, FAMILY_MALLOC, memory, SIZE_MAX);
  return moved;
}

static bool
check_alignment (const char *entry, size_t alignment, size_t lowest)
{
  bool is_valid = alignment >= lowest && !(alignment & (alignment - 1));
  if (!is_valid && !options.may_return_null)
    report_fault ((struct fault){ "invalid-allocation-alignment", entry,
                                  .is_fatal = true },
                  ": %zu is not a power of two from %zu", alignment, lowest);
  return is_valid;
}

void *
aligned_alloc (size_t alignment, size_t size)
{
  if (check_alignment (__func__, alignment, 1))
    return allocate (__func__, FAMILY_MALLOC, size, alignment);
  errno = EINVAL;
  return NULL;
}

int
posix_memalign (void **result, size_t alignment, size_t size)
{
  if (!check_alignment (__func__, alignment, sizeof (void *)))
    return EINVAL;
  check_range (__func__, result, sizeof *result, true);
  void *memory = allocate (__func__, FAMILY_MALLOC, size, alignment);
  if (!memory)
    return ENOMEM;
  *result = memory;
  return 0;
}

size_t
malloc_usable_size (void *memory)
{
  const struct chunk *chunk = chunk_at ((uintptr_t) memory);
  if (chunk && !chunk->release)
    return chunk->size;
  if (memory)
    report_fault ((struct fault){ "bad-malloc_usable_size", __func__,
                                  .address = (uintptr_t) memory },
                  ": %p is not allocated", memory);
  return 0;
}
