/* The runtime's lock with one thread, for a linker that keeps the calls.  */

#include "runtime/rt/runtime-lock.h"

void
__wasmopt_lock_runtime (void)
{
}

void
__wasmopt_unlock_runtime (void)
{
}
