/* What the compiler and the link step say for --help.  Their manual pages are
   made from it.  */

#include "tools/help.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/arguments.h"

const char compiler_help[]
    = "Usage: wasm32-wasi-gcc [OPTION]... FILE...\n"
      "  or:  wasm32-wasi-g++ [OPTION]... FILE...\n"
      "Compile and link C or C++ for WebAssembly and WASI, with the system's "
      "GCC.\n"
      "GCC's options mean what they always do, but -S writes text that is "
      "only for\nreading, and -shared and x86's -m options are refused.\n\n"
      "Options for WebAssembly:\n"
      "  -mrunnable          make a program that runs as ./NAME\n"
      "  -mexec-model=MODEL  'command' (the default), or 'reactor' for a "
      "library\n"
      "  -msimd128, -mno-simd128\n"
      "                      use SIMD128 (the default), or do not\n"
      "  -mtail-call         let a function's last call replace its frame\n"
      "  -mwasm-exceptions=ENCODING\n"
      "                      'legacy' (the default) or 'standard'\n"
      "  -flto               optimise across files when linking\n"
      "  -Wl,OPTION          pass OPTION to wasm32-wasi-ld\n"
      "  -fplugin-arg-wasmopt-help\n"
      "                      list the plugin's arguments and passes\n"
      "  --target-help       print this\n"
      "  --help              print this, and then GCC's options\n";

const char linker_help[]
    = "Usage: wasm32-wasi-ld [OPTION]... FILE...\n"
      "Link WebAssembly objects with wasm-ld, wasi-libc and wasmopt's "
      "runtime, and make\nthe changes to the whole module that code from GCC "
      "relies on.\n\n"
      "Options, besides those of wasm-ld:\n"
      "  -o FILE              write the module to FILE, not a.out\n"
      "  -z stack-size=BYTES  set the size of the stack; the default is 8 "
      "MiB\n"
      "  -g                   keep debug information\n"
      "  -s                   drop the names of functions\n"
      "  -O0                  leave functions and data as wasm-ld lays them "
      "out\n"
      "  -r                   make one object of several\n"
      "  --bridge-all-calls   let any indirect call reach a function of "
      "another type\n"
      "  -nostartfiles, -nodefaultlibs, -nolibc, -nostdlib\n"
      "                       as in GCC\n"
      "  -mrunnable, -mexec-model=MODEL, -mwasm-exceptions=ENCODING\n"
      "                       as in wasm32-wasi-gcc\n"
      "  --target-help        print this\n"
      "  --help               print this, and then wasm-ld's options\n";

void
offer_help (const char *option, const char *text)
{
  if (matches (option, "--target-help"))
    exit (fputs (text, stdout) < 0 || fflush (stdout) != 0);
  if (matches (option, "--help"))
    {
      puts (text);
      fflush (stdout);
    }
}
