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

static int
compare_keys (const void *first, const void *second)
{
  uint32_t a = *(const uint32_t *) first, b = *(const uint32_t *) second;
  return (a > b) - (a < b);
}

/* An item is WORDS long, and starts with its key.  */

static void
sort (size_t count, size_t words, unsigned rounds)
{
  uint32_t *items = calloc (count * words, sizeof *items);
  while (rounds--)
    {
      for (size_t i = 0; i < count; i++)
        items[i * words] = below (1000000);
      qsort (items, count, words * sizeof *items, compare_keys);
      checksum += items[count / 2 * words];
    }
  free (items);
}

static void
sort_words (void)
{
  sort (200000, 1, 1);
  sort (100, 1, 2000);
}

static void
sort_records (void)
{
  sort (100000, 10, 1);
  sort (100, 10, 1000);
}

static double
any_up_to (double limit)
{
  return below (UINT32_MAX) * limit / 4294967295.;
}

static void
print_integers (void)
{
  char text[80];
  for (unsigned i = 0; i < 500000; i++)
    checksum
        += sprintf (text, "%s %5d: %08x\n", "line", (int) below (99999), i);
}

static void
print_floats (void)
{
  char text[80];
  for (unsigned i = 0; i < 150000; i++)
    {
      double x = any_up_to (1000);
      checksum += sprintf (text, "%.2f %g %.17g", x, x, x / 1e6) + text[20];
    }
}

static char numbers[1000][32];

static void
read_floats (void)
{
  for (size_t i = 0; i < COUNT (numbers); i++)
    sprintf (numbers[i], i % 2 ? "%.17g" : "%.3f", any_up_to (1000));
  for (unsigned i = 0; i < 800000; i++)
    checksum += (uint32_t) strtod (numbers[i % COUNT (numbers)], NULL);
}

static void
scan_integers (void)
{
  for (size_t i = 0; i < COUNT (numbers); i++)
    sprintf (numbers[i], "%u %zu", below (1000000), i);
  for (unsigned i = 0, a, b; i < 400000; i++)
    if (sscanf (numbers[i % COUNT (numbers)], "%u %u", &a, &b) == 2)
      checksum += a + b + strtol (numbers[b], NULL, 10);
}

/* The last bits of a result may differ, so those of the sum do not count.  */
#define SUM_OF(name, term)                                                    \
  static void name (void)                                                     \
  {                                                                           \
    double sum = 0;                                                           \
    for (unsigned i = 0; i < 3000000; i++)                                    \
      {                                                                       \
        double x = any_up_to (20) - 10;                                       \
        sum += (term);                                                        \
      }                                                                       \
    checksum = (uint32_t) fabs (sum);                                         \
  }

SUM_OF (sines, sin (x) + cos (x))
SUM_OF (small_sines, sin (x / 16) + cos (x / 16))
SUM_OF (narrow_sines, sinf ((float) x) + cosf ((float) x))
SUM_OF (tangents, fabs (tan (x)) < 1)
SUM_OF (remainders, fmod (x * 1000, 3.7))
SUM_OF (roundings, round (x))

static const struct loop
{
  const char *name;
  void (*run) (void);
} loops[] = {
  { "malloc-small", malloc_small },
  { "malloc-large", malloc_large },
  { "malloc-trees", malloc_trees },
  { "realloc", realloc_strings },
  { "qsort-words", sort_words },
  { "qsort-records", sort_records },
  { "sprintf-integers", print_integers },
  { "sprintf-floats", print_floats },
  { "strtod", read_floats },
  { "sscanf", scan_integers },
  { "sin-cos", sines },
  { "sin-cos-small", small_sines },
  { "sinf-cosf", narrow_sines },
  { "tan", tangents },
  { "fmod", remainders },
  { "round", roundings },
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
