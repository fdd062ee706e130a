#include "exit-order.h"

Noisy other = { "other object" };

__attribute__ ((destructor)) static void plain () { puts ("other function"); }
__attribute__ ((destructor (300))) static void d300 () { puts ("other function 300"); }

__attribute__ ((constructor (101))) static void
c101 ()
{
  atexit ([] { puts ("handler of a constructor"); });
}

static void listed () { puts ("listed 200"); }
__attribute__ ((section (".fini_array.00200"), used)) static void (*entry) () = listed;
