/* Ending the program for an exception that may go no further.  */

#include <cxxabi.h>
#include <exception>

#include "runtime/c++/runtime.h"

/* Once caught it is the current exception, which the handler describes.  */
void
__wasmopt_terminate (_Unwind_Exception *exception)
{
  abi::__cxa_begin_catch (exception);
  std::terminate ();
}

void
__wasmopt_guarded_entry ()
{
  __try
    {
      __wasmopt_unguarded_entry ();
    }
  __catch (...)
  {
    std::terminate ();
  }
}
