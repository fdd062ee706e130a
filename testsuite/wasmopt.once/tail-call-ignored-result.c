/* A result that comes through memory needs the caller's frame, even unused.  */
/* { dg-options "-mtail-call" } */
#include "check.h"

static int intact;

APART static long double
wide (int size)
{
  char *own = escape (__builtin_alloca (size));
  intact = own != NULL;
  return 1.5L;
}

APART void ignore (int size) { wide (size); }
/* { dg-final { scan-wasm-not {return_call \$wide} } } */

int
main (void)
{
  ignore (32);
  CHECK (intact);
}
