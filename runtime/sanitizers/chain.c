/* The head of the chain of calls.  It is in libwasmopt-rt.a, so that an object
   with no check in it links without the sanitizers' libraries.  */

#include "runtime/sanitizers/abi.h"

_Thread_local const struct wo_call *__wasmopt_innermost_call;
