/* A pointer may lie far below zero until a constant is added to it.  */
/* Under -s, the host lets a program write to the lowest addresses.  */
/* { dg-options "-fwrapv-pointer -s" } */
#include "check.h"

static unsigned ram[16] = { 1, 2, 3, 4, 5 };
APART static unsigned far (char *bias) { return *(unsigned *) (bias + 0x08000010); }
APART static char near (char *bias) { return bias[600]; }

int
main (void)
{
  CHECK (far ((char *) ((uintptr_t) ram - 0x08000000)) == 5);
  *OPAQUE ((char *) 500) = 9;
  CHECK (near ((char *) -100) == 9);
}
