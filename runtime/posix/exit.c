/* Ending the program.  wasi-libc's exit has no step for thread_local objects,
   which must die before any function of atexit's runs.  */

#include <stdio.h>
#include <stdlib.h>

#include "runtime/posix/layer.h"

static void
dummy (void)
{
}

/* A program that needs one of these steps links its real definition.  */
#define OPTIONAL __attribute__ ((weak, alias ("dummy")))
OPTIONAL void __wasmopt_destroy_thread_locals (void);
OPTIONAL void __funcs_on_exit (void);
OPTIONAL void __stdio_exit (void);

/* The linker also calls this, when main returns 0.  */
void __wasm_call_dtors (void);

OFFERED void
__wasm_call_dtors (void)
{
  __wasmopt_destroy_thread_locals ();
  __funcs_on_exit ();
  __stdio_exit ();
}

/* It calls this after any other export of a program that writes to streams. */
void __wasmopt_flush_streams (void);

void
__wasmopt_flush_streams (void)
{
  fflush (NULL);
}

OFFERED void
exit (int status)
{
  __wasm_call_dtors ();
  _Exit (status);
}
