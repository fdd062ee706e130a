/* A result leaves alone what lies in its destination's tail padding, and an
   empty parameter has all its bytes.  */
/* { dg-options "-std=c++20 -w" } */
#include "check.h"

struct base { int a[8]; char c; base () = default; base (int x) : a{ x }, c (2) {} };
struct derived : base { char d; };
struct holder { [[no_unique_address]] base b; char d; };
static base model (1);
APART static base make () { return model; }
APART static int use (int x) { return x; }

struct empty {};
struct many { empty e[64]; };
APART static void wipe (many m) { memset (escape (&m), 0xff, sizeof m); }

int
main ()
{
  derived x{ make (), 7 };
  holder y{ make (), 8 };
  CHECK (use (x.d) == 7 && use (y.d) == 8);
  volatile int near[4] = { 1, 2, 3, 4 };
  wipe (many ());
  CHECK (near[0] + near[1] + near[2] + near[3] == 10 && x.a[0] == 1);
}
