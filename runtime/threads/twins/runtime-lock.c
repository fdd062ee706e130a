/* The runtime's lock.  Memory grows only under it.  */

#include "runtime/threads/twins/twins.h"

static struct recursive_lock runtime;
static size_t pages;

TWIN (void, __wasmopt_lock_runtime, (void) )
{
  enter_lock (&runtime, true);
  /* V8 tells a thread late that another has grown the memory.  */
  if (__builtin_wasm_memory_size (0) < pages)
    __builtin_wasm_memory_grow (0, 0);
}

TWIN (void, __wasmopt_unlock_runtime, (void) )
{
  pages = __builtin_wasm_memory_size (0);
  leave_lock (&runtime);
}

bool
__wasmopt_is_in_runtime (void)
{
  return is_held (&runtime);
}
