/* Loops that spend their time in the C library.  With no argument, print their
   names.  With a name, run that loop and print its checksum.  */

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof (array) / sizeof *(array))

static uint32_t checksum;

static uint32_t
below (uint32_t limit)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (state >> 32) * limit >> 32;
}

static void
replace_blocks (unsigned count, unsigned largest, unsigned rounds)
{
  static char *blocks[20000];
  for (unsigned i = 0; i < rounds; i++)
    {
      char **block = &blocks[below (count)];
      checksum += *block ? **block : 0;
      free (*block);
      *block = malloc (1 + below (largest));
      **block = (char) i;
    }
}

static void
malloc_small (void)
{
  replace_blocks (20000, 200, 6000000);
}

static void
malloc_large (void)
{
  replace_blocks (500, 30000, 2000000);
}

struct node
{
  struct node *children[2];
  uint32_t key[3];
};

static struct node *
make_tree (unsigned depth)
{
  struct node *node = calloc (1, sizeof *node);
  for (unsigned i = 0; depth && i < 2; i++)
    node->children[i] = make_tree (depth - 1);
  return node;
}

static void
free_tree (struct node *node)
{
  for (unsigned i = 0; i < 2 && node->children[i]; i++)
    free_tree (node->children[i]);
  checksum++;
  free (node);
}

static void
malloc_trees (void)
{
  for (unsigned depth = 4; depth <= 19; depth += 5)
    for (unsigned i = 0; i < 1U << (20 - depth); i++)
      free_tree (make_tree (depth));
}

static void
realloc_strings (void)
{
  static char *strings[1000];
  static unsigned sizes[COUNT (strings)];
  for (unsigned i = 0; i < 4000000; i++)
    {
      unsigned which = below (COUNT (strings));
      unsigned size = sizes[which] = sizes[which] % 600 + 1 + below (40);
      strings[which] = realloc (strings[which], size);
      strings[which][size - 1] = (char) i;
    }
}

static const struct loop
{
  const char *name;
  void (*run) (void);
} loops[] = {
  { "malloc-small", malloc_small },
  { "malloc-large", malloc_large },
  { "malloc-trees", malloc_trees },
  { "realloc", realloc_strings },
};

int
main (int argc, char **argv)
{
  for (size_t i = 0; i < COUNT (loops); i++)
    if (argc == 1)
      puts (loops[i].name);
    else if (strcmp (argv[1], loops[i].name) == 0)
      loops[i].run ();
  if (argc > 1)
    printf ("%u\n", checksum);
}
