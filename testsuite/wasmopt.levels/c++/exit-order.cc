/* At exit, thread_local objects die; then static objects and atexit's functions
   take turns; and then come `destructor' functions, as on ELF.  */
/* { dg-additional-sources "exit-order.part.cc" } */
#include "exit-order.h"

Noisy early __attribute__ ((init_priority (150))) = { "object 150" };
Noisy plain = { "object" };

static void
use_logger ()
{
  static Noisy logger = { "logger" };
}

__attribute__ ((destructor (300))) static void d300 () { puts ("function 300"); }
__attribute__ ((destructor)) static void first () { puts ("first function"); }
__attribute__ ((destructor)) static void second () { puts ("second function"); }
__attribute__ ((destructor (101))) static void d101 () { puts ("function 101"); }
__attribute__ ((destructor (102))) static void d102 () { use_logger (); }

struct Parent
{
  ~Parent () { thread_local Noisy child = { "thread_local of a thread_local" }; }
};

int
main ()
{
  thread_local Noisy older = { "older thread_local" };
  thread_local Parent parent;
  static Noisy local = { "local" };
  atexit ([] { puts ("handler"); });
  thread_local Noisy newer = { "newer thread_local" };
  exit (0);
}
