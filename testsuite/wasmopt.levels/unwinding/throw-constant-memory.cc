/* Many throws, out of frames that use alloca, take no more heap and no
   more stack than the first.  The endurance suite asks for ten million.  */
#include <cassert>
#include <stdexcept>
#include <unistd.h>

#ifndef ROUNDS
#define ROUNDS 20000
#endif

static volatile int size = 100;
static char *volatile deepest;

__attribute__ ((noipa)) static void
fail (int round)
{
  deepest = static_cast<char *> (__builtin_alloca (size));
  throw round;
}

int
main ()
{
  void *heap_end = nullptr;
  char *first_deepest = nullptr;
  int caught = 0;
  for (int round = 0; round < ROUNDS; round++)
    try
      {
        fail (round);
      }
    catch (int thrown)
      {
        caught += thrown == round;
        if (round == 0)
          heap_end = sbrk (0), first_deepest = deepest;
      }
  assert (caught == ROUNDS && sbrk (0) == heap_end && deepest == first_deepest);
}
