#include <vector>

#include "cxx-shapes.h"

static trace whole{ "the program" };

int
main ()
{
  int (shape::*measure) () const = &shape::area;
  std::printf ("area %d\n", (*make_square (3).*measure) ());
  try
    {
      pass_on ([] { make_square (1000); });
    }
  catch (const too_large &error)
    {
      std::printf ("caught %s\n", error.what ());
    }
  try
    {
      pass_on ([] { (void) std::vector<int> ().at (1); });
    }
  catch (const std::out_of_range &)
    {
      std::puts ("caught the library's");
    }
  std::printf ("number %d\n", next_number ());
}
