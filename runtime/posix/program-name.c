/* The program's name, which wasi-libc declares and never sets.  The linker
   keeps the constructor only in programs that use the name.  */

#include <stdlib.h>
#include <string.h>
#include <wasi/api.h>

#include "runtime/posix/layer.h"

OFFERED char *program_invocation_name = "";
OFFERED char *program_invocation_short_name = "";

/* Before the program's own constructors.  */
#define EARLY 100
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif

__attribute__ ((constructor (EARLY))) static void
find_program_name (void)
{
  __wasi_size_t count, size;
  if (__wasi_args_sizes_get (&count, &size) != 0 || count == 0)
    return;
  uint8_t **arguments = malloc (count * sizeof *arguments + size);
  if (arguments
      && __wasi_args_get (arguments, (uint8_t *) (arguments + count)) == 0)
    {
      char *name = (char *) arguments[0], *slash = strrchr (name, '/');
      program_invocation_name = name;
      program_invocation_short_name = slash ? slash + 1 : name;
    }
  else
    free (arguments);
}
