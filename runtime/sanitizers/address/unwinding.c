/* Clearing red zones before a jump, even if its code was not instrumented.  */

#include <setjmp.h>

#include "runtime/sanitizers/address/address.h"

#define JUMP(name)                                                            \
  _Noreturn void HOOKED (name) (void *buffer, int value)                      \
  {                                                                           \
    __asan_handle_no_return ();                                               \
    name (buffer, value);                                                     \
  }

_Noreturn void __wasm_longjmp (void *buffer, int value);

JUMP (longjmp)
JUMP (_longjmp)
JUMP (__wasm_longjmp)

/* The linker has found these already, if anything calls them.  */
#define THROW(name)                                                           \
  int name (void *exception) __attribute__ ((weak));                          \
  int HOOKED (name) (void *exception)                                         \
  {                                                                           \
    __asan_handle_no_return ();                                               \
    return name (exception);                                                  \
  }

THROW (_Unwind_RaiseException)
THROW (_Unwind_Resume_or_Rethrow)

/* pthread_exit and cancellation, in a program that has exceptions.  */
void __wasmopt_unwind_thread (void) __attribute__ ((weak));

void
HOOKED (__wasmopt_unwind_thread) (void)
{
  __asan_handle_no_return ();
  __wasmopt_unwind_thread ();
}
