/* std::terminate's first handler in the library that does not throw.  With no
   exception to name, it needs no demangler.  */

#include <cstdio>
#include <cstdlib>
#include <exception>

void
__gnu_cxx::__verbose_terminate_handler ()
{
  std::fputs ("terminate called without an active exception\n", stderr);
  std::abort ();
}
