#include "cxx-shapes.h"

void
pass_on (void (*function) ())
try
  {
    trace here{ "pass_on" };
    function ();
  }
catch (...)
  {
    std::printf ("passing on %d\n", next_number ());
    throw;
  }
