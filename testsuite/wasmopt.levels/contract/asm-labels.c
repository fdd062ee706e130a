/* An asm label may give a variable a const name too, and may rename memcpy.  */
/* { dg-additional-sources "asm-labels.part.c" } */
#include <stddef.h>

void *memcpy (void *, const void *, size_t) __asm__ ("counting_copy");
extern const int view __asm__ ("counter");
extern int counter;
void bump (void);

__attribute__ ((noipa)) int peek (void) { return view; }
__attribute__ ((noipa)) int step (void) { int old = counter; bump (); return counter - old; }

int
main (void)
{
  static char to[8];
  volatile size_t size = 3;
  if (peek () != 0 || step () != 1)
    return 1;
  memcpy (to, "abc", size);
  return to[2] != 'c' || peek () != 11;
}
