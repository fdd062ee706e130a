/* Allocation sets errno under any options for mathematics, and through a
   function that GCC summarises.  */
/* { dg-options "-ffast-math -w" } */
#include <errno.h>
#include "check.h"

static void *volatile kept;

__attribute__ ((noinline)) static void *
allocate (size_t size)
{
  return malloc (size);
}

APART __attribute__ ((optimize ("O2", "no-math-errno"))) static int
with_own_options (size_t size)
{
  errno = 0;
  kept = realloc (kept, size);
  return errno;
}

int
main (void)
{
  size_t huge = OPAQUE (SIZE_MAX - 100);
  errno = 0;
  kept = allocate (huge);
  CHECK (errno == ENOMEM);
  errno = 0;
  kept = aligned_alloc (16, huge & -16);
  CHECK (errno == ENOMEM);
  CHECK (with_own_options (huge) == ENOMEM);
}
