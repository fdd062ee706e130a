/* A pointer to an aligned function has spare low bits, also once mismatched
   calls have made the link step sort its table.  */
/* { dg-options "-falign-functions=64" } */

#include <stdint.h>

#include "check.h"

#define ALIGNED(n) __attribute__ ((aligned (n)))
int plain (int x) { return x + 1; }
ALIGNED (4) int four (int x) { return x + 4; }
ALIGNED (16) static int sixteen (int x) { return x + 16; }
ALIGNED (4096) __attribute__ ((weak)) int page (int x) { return x + 4096; }
ALIGNED (8) int eight (int x, int y) { return x + 8; }
ALIGNED (32) int unused (void) { return 0; }
int other (int) __attribute__ ((alias ("sixteen")));

typedef int function (int);

static void
check (function *pointer, unsigned align)
{
  uintptr_t tagged = OPAQUE ((uintptr_t) pointer) | (align - 1);
  CHECK (tagged - (align - 1) == (uintptr_t) pointer);
  CHECK (((function *) (tagged & -align)) (0) == align);
}

int
main (void)
{
  check (plain, 1);
  check (four, 4);
  check (sixteen, 16);
  check (other, 16);
  check (page, 4096);
#ifndef FITTING
  check ((function *) eight, 8);
#endif
}
