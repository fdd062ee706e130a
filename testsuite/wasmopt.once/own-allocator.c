/* A program may replace malloc, and libc then uses the replacement.  */
/* { dg-options "-fno-builtin" } */

#include "check.h"

static _Alignas (16) char heap[1 << 16];
static size_t used;

void *
malloc (size_t size)
{
  char *memory = heap + used;
  used += (size + 15) & -16;
  return memory;
}

void *calloc (size_t count, size_t size) { return malloc (count * size); }
void *realloc (void *old, size_t size) { return memmove (malloc (size), old, size); }
void free (void *memory) {}

static void nothing (void) {}

int
main (void)
{
  CHECK ((uintptr_t) strdup ("text") - (uintptr_t) heap < sizeof heap);
  size_t before = used;
  for (int i = 0; i < 100; i++)
    atexit (nothing);
  CHECK (used > before);
}
