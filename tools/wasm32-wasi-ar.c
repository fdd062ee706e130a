/* wasm32-wasi-ar and -ranlib: LLVM's, which index WebAssembly.  */

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "tools/llvm-writer.h"
#include "support/paths.h"

/* The makefile sets this for ranlib.  */
#ifndef UTILITY
#define UTILITY PATH_LLVM_AR
#endif

int
main (int argc, char **argv)
{
  expandargv (&argc, &argv);
  struct arguments command = { 0 };
  add_argument (&command, UTILITY);
  for (int i = 1; i < argc; i++)
    add_argument (&command, argv[i]);
  return run_llvm_writer (&command, true) ? EXIT_SUCCESS : EXIT_FAILURE;
}
