/* Exceptions between C++ and a loader's JavaScript.  host/web/exceptions.js is
   the other side.  */

#include <cstdlib>
#include <cxxabi.h>
#include <stdexcept>
#include <typeinfo>
#include <unwind.h>

#define IMPORTED(name)                                                        \
  __attribute__ ((import_module ("wasmopt"), import_name (name)))

extern "C"
{
  IMPORTED ("describe_exception")
  void __wasmopt_describe_exception (const char *type, const char *message,
                                     int number);
  IMPORTED ("raise_exception") void __wasmopt_raise_exception ();

  /* The guard of an export calls this with the exception that it has caught.
   */
  void __wasmopt_report_exception (_Unwind_Exception *exception);

  /* The loader calls this with what the user's function has thrown.  */
  void __wasmopt_throw_for_host (const char *message, int number);
}

struct javascript_error : std::runtime_error
{
  javascript_error (const char *message, int number)
      : runtime_error (message), number (number)
  {
  }

  int number;
};

static void
describe_current_exception ()
{
  const char *mangled = abi::__cxa_current_exception_type ()->name ();
  char *demangled = abi::__cxa_demangle (mangled, nullptr, nullptr, nullptr);
  const char *type = demangled ?: mangled;
  try
    {
      throw;
    }
  catch (const javascript_error &error)
    {
      __wasmopt_describe_exception (type, error.what (), error.number);
    }
  catch (const std::exception &error)
    {
      __wasmopt_describe_exception (type, error.what (), 0);
    }
  catch (const char *message)
    {
      __wasmopt_describe_exception (type, message, 0);
    }
  catch (...)
    {
      __wasmopt_describe_exception (type, nullptr, 0);
    }
  std::free (demangled);
}

/* JavaScript's exception runs no destructor, so it is thrown last.  */
void
__wasmopt_report_exception (_Unwind_Exception *exception)
{
  abi::__cxa_begin_catch (exception);
  describe_current_exception ();
  abi::__cxa_end_catch ();
  __wasmopt_raise_exception ();
}

void
__wasmopt_throw_for_host (const char *message, int number)
{
  throw javascript_error (message, number);
}
