/* Ways of using memory.  Run the one that the argument numbers, and print the
   pages that the heap then has.  */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define SLOTS 60000

static void *slots[SLOTS];

static size_t
below (size_t limit)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 32) * limit >> 32;
}

static void
replace (size_t slot, size_t size)
{
  free (slots[slot]);
  slots[slot] = size ? malloc (size) : NULL;
}

static void
churn (size_t count, unsigned least_bits, unsigned most_bits)
{
  for (size_t i = 0; i < 8 * count; i++)
    replace (below (count),
             below ((size_t) 1 << (least_bits + below (most_bits - least_bits + 1))));
}

static void
small_churn (void)
{
  churn (SLOTS, 4, 8);
}

static void
mixed_churn (void)
{
  churn (10000, 4, 14);
}

static void
large_churn (void)
{
  churn (500, 14, 20);
}

/* Each phase leaves a few survivors among the next one's larger blocks.  */

static void
phases (void)
{
  for (size_t size = 20; size < 700; size += size / 2)
    {
      for (size_t i = 0; i < SLOTS; i++)
        if (!slots[i])
          replace (i, size);
      for (size_t i = 0; i < SLOTS; i++)
        if (below (10))
          replace (i, 0);
    }
}

static void
growing_strings (void)
{
  static size_t sizes[2000];
  for (size_t i = 0; i < 100000; i++)
    {
      size_t slot = below (2000);
      slots[slot] = realloc (slots[slot], sizes[slot] += below (100));
    }
}

static void
doubling_vectors (void)
{
  for (size_t size = 16, next = 4; size < 4 << 20; size *= 2)
    for (size_t i = 0; i < 4; i++)
      {
        void *larger = malloc (size + i * size / 4);
        replace (i, 0);
        slots[i] = larger;
        for (size_t k = 0; k < 100; k++)
          replace (next++, 1 + below (200));
      }
}

/* Nodes that last are made between buffers that do not.  */

static void
nodes_among_buffers (void)
{
  for (size_t i = 16; i < SLOTS; i++)
    {
      replace (below (16), below (20000));
      replace (i, 1 + below (120));
    }
}

static void
queue (void)
{
  for (size_t i = 0; i < 5 * SLOTS; i++)
    replace (i % 20000, 1 + below (16 << i / SLOTS * 3 % 8));
}

int
main (int argc, char **argv)
{
  static void (*const patterns[]) (void)
      = { small_churn,     mixed_churn,      large_churn,         phases,
          growing_strings, doubling_vectors, nodes_among_buffers, queue };
  size_t pages = __builtin_wasm_memory_size (0);
  patterns[atoi (argv[argc - 1])]();
  printf ("%zu\n", __builtin_wasm_memory_size (0) - pages);
}
