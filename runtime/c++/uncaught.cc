/* Where exceptions can go no further: the entries of the program and of its
   threads.  */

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

void
__wasmopt_guarded_thread (void *(*function) (void *), void **value)
{
  __try
    {
      *value = function (*value);
    }
  __catch (abi::__forced_unwind &)
  {
  }
  __catch (...)
  {
    std::terminate ();
  }
}

void
__wasmopt_call_or_undo (void (*function) (), void (*undo) (void *),
                        void *argument)
{
  struct undoer
  {
    ~undoer ()
    {
      if (undo)
        undo (argument);
    }
    void (*undo) (void *);
    void *argument;
  } pending{ undo, argument };
  function ();
  pending.undo = nullptr;
}
