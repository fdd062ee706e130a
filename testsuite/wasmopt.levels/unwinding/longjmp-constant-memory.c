/* Many longjmps, out of frames that use alloca, take no more heap and
   no more stack than the first.  The endurance suite asks for ten million.  */
#include <assert.h>
#include <setjmp.h>
#include <unistd.h>

#ifndef ROUNDS
#define ROUNDS 20000
#endif

static jmp_buf target;
static volatile int size = 100, rounds;
static char *volatile deepest, *first_deepest, *heap_end;

__attribute__ ((noipa)) static void
jump (void)
{
  deepest = __builtin_alloca (size);
  longjmp (target, 1);
}

int
main (void)
{
  if (setjmp (target) && rounds++ == 0)
    heap_end = sbrk (0), first_deepest = deepest;
  if (rounds < ROUNDS)
    jump ();
  assert (sbrk (0) == heap_end && deepest == first_deepest);
}
