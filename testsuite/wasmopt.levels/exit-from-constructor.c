/* Every destructor function runs, even if a constructor exits.  */

#include "check.h"

__attribute__ ((destructor)) static void plain (void) { puts ("plain"); }
__attribute__ ((destructor (500))) static void d500 (void) { puts ("500"); }
__attribute__ ((constructor (101))) static void stop (void) { exit (0); }

int
main (void)
{
  return 1;
}
