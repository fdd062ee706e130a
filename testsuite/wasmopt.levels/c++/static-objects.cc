/* Static objects are built once and in order, also those that two files
   define, and destroyed in reverse.  */
/* { dg-additional-sources "static-objects.part.cc" } */
#include "static-objects.h"

Noisy second ("second");
Noisy first __attribute__ ((init_priority (200))) ("first");
Noisy array[] = { "array 0", "array 1" };
thread_local Noisy local ("thread_local");

struct Fussy
{
  Fussy (int attempt) { if (attempt < 2) throw attempt; puts ("fussy"); }
};

static void
attempt (int number)
try
  {
    static Fussy fussy (number);
  }
catch (int)
  {
    puts ("not yet");
  }

int
main ()
{
  puts ("main");
  int here = count (), there = count_there ();
  printf ("%d %d %d\n", here, there, Holder<int>::noisy.name[0]);
  for (int i = 0; i < 4; i++)
    attempt (i);
  puts (local.name);
  try
    {
      throw_there ();
    }
  catch (const Shape &shape)
    {
      printf ("%d %d\n", shape.sides (), typeid (shape) == typeid (Square));
    }
}
