/* sbrk by any amount.  The linker binds the program's calls to this.  malloc
   keeps libc's, which gives whole pages.  */

#include <limits.h>
#include <stddef.h>
#include <string.h>

#include "runtime/posix/layer.h"

#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif

/* The break lies between these, and all memory above it is zero.  */
static uint64_t lowest, current, limit;

static uint64_t
memory_size (void)
{
  return (uint64_t) __builtin_wasm_memory_size (0) * PAGESIZE;
}

/* Return whether memory now reaches END.  */
static bool
grow_to (uint64_t end)
{
  if (end > limit
      && __builtin_wasm_memory_grow (0, (end - limit - 1) / PAGESIZE + 1)
             == SIZE_MAX)
    return false;
  limit = memory_size ();
  return true;
}

void *__wasmopt_sbrk (intptr_t increment);

void *
__wasmopt_sbrk (intptr_t increment)
{
  HOLD_RUNTIME_LOCK;
  /* Pages that malloc or anyone else has added are theirs.  */
  if (limit != memory_size ())
    lowest = current = limit = memory_size ();

  uint64_t wanted = current + increment;
  if (wanted < lowest || wanted >= UINTPTR_MAX || !grow_to (wanted))
    return (void *) (intptr_t) fail (ENOMEM);
  char *previous = (char *) (uintptr_t) current;
  if (increment < 0)
    memset (previous + increment, 0, current - wanted);
  current = wanted;
  return previous;
}

void *__libc_malloc (size_t size);

/* At its first call, malloc claims an imported memory from the program's data
   to the end.  That must come before the program adds to it.  */
__attribute__ ((constructor (1))) static void
let_malloc_claim_its_memory (void)
{
  __libc_malloc (0);
}
