/* Random calls of the allocator, against a model that knows the owner of each
   16 bytes of memory and what each block holds.  */
/* { dg-options "-fno-builtin" } */

#define _GNU_SOURCE
#include <errno.h>
#include <malloc.h>
#include <unistd.h>

#include "check.h"

#define SLOTS 3000
#define ROUNDS 12
#define CALLS 20000
#define MEMORY (256 << 20)

static struct slot
{
  unsigned char *start;
  size_t size;
  unsigned char byte;
} slots[SLOTS];

static unsigned char owned[MEMORY / 16 / 8];

static size_t
below (size_t limit)
{
  return (random_bits () >> 16) % limit;
}

static void
change_owner (const void *start, size_t size, int was_owned)
{
  CHECK ((uintptr_t) start % 16 == 0 && (uintptr_t) start + size <= MEMORY);
  for (size_t i = (uintptr_t) start / 16; i * 16 < (uintptr_t) start + size;
       i++)
    {
      CHECK ((owned[i / 8] >> i % 8 & 1) == was_owned);
      owned[i / 8] ^= 1 << i % 8;
    }
}

static int
holds (const unsigned char *start, size_t size, unsigned char byte)
{
  return !size || (*start == byte && !memcmp (start, start + 1, size - 1));
}

/* All that is said to be usable is used.  */

static void
keep (struct slot *slot, void *start, size_t request)
{
  CHECK (start);
  size_t size = malloc_usable_size (start);
  CHECK (size >= request && size < request + 16);
  change_owner (start, size, 0);
  *slot = (struct slot){ start, size, below (256) };
  memset (start, slot->byte, size);
}

static void *
give_up (struct slot *slot)
{
  void *start = slot->start;
  CHECK (holds (start, slot->size, slot->byte));
  change_owner (start, slot->size, 1);
  *slot = (struct slot){ 0 };
  return start;
}

static void
make_call (struct slot *slot, unsigned bits)
{
  size_t size = below ((size_t) 2 << below (below (200) ? bits : 19));
  size_t alignment = (size_t) 4 << below (below (20) ? 6 : 15);
  struct slot old = *slot;
  void *start = give_up (slot);
  unsigned kind = below (8);
  if (kind >= 2)
    free (start);
  switch (kind)
    {
    case 0:
      size = old.size + below (40);
      /* Fall through.  */
    case 1:
      if (start && !size)
        {
          CHECK (!realloc (start, OPAQUE (size)));
          return;
        }
      start = realloc (start, size);
      CHECK (holds (start, size < old.size ? size : old.size, old.byte));
      break;
    case 2:
      start = calloc (size, 1);
      CHECK (holds (start, size, 0));
      break;
    case 3:
      CHECK (!posix_memalign (&start, alignment, size));
      CHECK ((uintptr_t) start % alignment == 0);
      break;
    case 4:
      return;
    default:
      start = malloc (size);
    }
  keep (slot, start, size);
}

static void
check_refusals (void)
{
  void *kept = strdup ("kept"), *result = kept;
  for (size_t size = SIZE_MAX; size > PTRDIFF_MAX; size -= -size)
    {
      errno = 0;
      CHECK (!malloc (OPAQUE (size)) && errno == ENOMEM);
      CHECK (!calloc (OPAQUE (size), 1) && !realloc (kept, OPAQUE (size)));
      CHECK (!aligned_alloc (64, OPAQUE (size)));
      CHECK (!aligned_alloc (OPAQUE (size), 64));
      CHECK (posix_memalign (&result, 64, OPAQUE (size)) == ENOMEM);
    }
  CHECK (!calloc (OPAQUE (0x10001), 0x10000));
  CHECK (posix_memalign (&result, 2, 1) == EINVAL);
  CHECK (posix_memalign (&result, 48, 1) == EINVAL);
  CHECK (result == kept && !strcmp (kept, "kept"));
  CHECK ((uintptr_t) memalign (48, 1) % 64 == 0);
}

int
main (void)
{
  /* What the program adds before the first call is not the allocator's.  */
  size_t page = __builtin_wasm_memory_grow (0, 1);
  change_owner ((char *) (page << 16), 1 << 16, 0);

  for (unsigned round = 0; round < ROUNDS; round++)
    {
      for (unsigned call = 0; call < CALLS; call++)
        make_call (&slots[below (SLOTS >> round % 3 * 3)], 3 + round);
      if (round % 4 == 1)
        change_owner (sbrk (65536), 65536, 0);
      for (unsigned i = 0; i < SLOTS; i++)
        if (round % 2 || below (2))
          free (give_up (&slots[i]));
    }
  check_refusals ();
}
