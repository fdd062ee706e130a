/* What the compiler and the link step say for --help.  Their manual pages are
   made from it.  */

#include "tools/help.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/arguments.h"

const char compiler_help[]
    = "Usage: wasm32-wasi-gcc [OPTION]... FILE...\n"
      "  or:  wasm32-wasi-g++ [OPTION]... FILE...\n"
      "  or:  wasm32-wasi-gfortran [OPTION]... FILE...\n"
      "Compile and link C, C++ or Fortran for WebAssembly, with the system's "
      "GCC.\n"
      "GCC's options mean what they always do, but -S writes text that is "
      "only for\nreading, and x86's -m options are refused.\n\n"
      "Options for WebAssembly:\n"
      "  -o NAME.mjs, -o NAME.js\n"
      "                      make NAME.wasm, JavaScript that loads it, and "
      "types\n"
      "  -o NAME.html        make those, and a page that runs the program\n"
      "  -mrunnable          make a program that runs as ./NAME\n"
      "  -pthread, -fopenmp  allow threads, as -mrunnable does too\n"
      "  -mno-threads        keep one thread, for any engine\n"
      "  -mexec-model=MODEL  'command' (the default), or 'reactor' for a "
      "library\n"
      "  -msimd128, -mno-simd128\n"
      "                      use SIMD128 (the default), or do not\n"
      "  -msse2, -msse4.2    offer x86's intrinsics, up to that set\n"
      "  -mtail-call         let a function's last call replace its frame\n"
      "  -mwasm-exceptions=ENCODING\n"
      "                      'legacy' (the default) or 'standard'\n"
      "  -shared             make a library that later links fold in\n"
      "  -flto               optimise across files when linking\n"
      "  -Wl,OPTION          pass OPTION to wasm32-wasi-ld\n"
      "  -fplugin-arg-wasmopt-help\n"
      "                      list the plugin's arguments and passes\n"
      "  --target-help       print this\n"
      "  --help              print this, and then GCC's options\n";

const char linker_help[]
    = "Usage: wasm32-wasi-ld [OPTION]... FILE...\n"
      "Link WebAssembly objects, archives and shared libraries with wasi-libc "
      "and\n"
      "wasmopt's runtime.  GNU ld's options about ELF are accepted and "
      "ignored.\n"
      "\n"
      "Inputs and output:\n"
      "  -o FILE              write the module to FILE, not a.out\n"
      "  -l NAME, -L FOLDER   link libNAME.so or libNAME.a; look for it in "
      "FOLDER\n"
      "  -Bstatic, -Bdynamic  have later -l options take only archives, or "
      "not\n"
      "  --whole-archive, --no-whole-archive\n"
      "                       load every member of later archives, or not\n"
      "  -r                   make one object of several\n"
      "  -shared, -soname NAME\n"
      "                       make a library that later links fold in\n"
      "  -nostartfiles, -nodefaultlibs, -nolibc, -nostdlib\n"
      "                       as in GCC\n"
      "  -mrunnable, -mexec-model=MODEL, -mwasm-exceptions=ENCODING\n"
      "                       as in wasm32-wasi-gcc\n"
      "\n"
      "Symbols:\n"
      "  -e NAME, --no-entry  start at NAME, or nowhere\n"
      "  --export=NAME, --export-if-defined=NAME, --export-dynamic, "
      "--export-all\n"
      "                       export NAME, what is visible, or everything\n"
      "  --allow-undefined, --allow-undefined-file=FILE, --import-undefined\n"
      "                       import the functions that are missing\n"
      "  -u NAME, --require-defined=NAME\n"
      "                       load and keep NAME\n"
      "  --wrap=NAME          send calls of NAME to __wrap_NAME\n"
      "  --defsym=NAME=VALUE  define NAME as a number or another symbol\n"
      "  --allow-multiple-definition\n"
      "                       let the first definition win\n"
      "  --version-script=FILE, --exclude-libs=ARCHIVES, -Bsymbolic\n"
      "                       choose what a shared library keeps to itself\n"
      "  --bridge-all-calls   let any indirect call reach a function of "
      "another type\n"
      "\n"
      "Memory and the table:\n"
      "  -z stack-size=BYTES  set the size of the stack; the default is 8 "
      "MiB\n"
      "  --initial-memory=BYTES, --initial-heap=BYTES, --max-memory=BYTES\n"
      "                       set the size of memory\n"
      "  --no-stack-first, --global-base=ADDRESS, --table-base=SLOT\n"
      "                       choose where data and functions start\n"
      "  --import-memory, --export-memory, --import-table, --export-table\n"
      "                       share these with the host\n"
      "  --growable-table, --no-growable-memory\n"
      "                       let these grow, or not\n"
      "\n"
      "What is kept:\n"
      "  -g                   keep debug information\n"
      "  -s                   drop the names of functions\n"
      "  --emit-relocs        keep relocations\n"
      "  --no-gc-sections     keep unused functions and variables\n"
      "  -O0                  do not optimise the module\n"
      "\n"
      "Reports:\n"
      "  -Map=FILE, --cref    list where everything is, and who uses it\n"
      "  --why-extract=FILE   say why each member of an archive was loaded\n"
      "  --dependency-file=FILE\n"
      "                       write a rule for make\n"
      "  -t, -y NAME          print each input, or each that mentions NAME\n"
      "  --fatal-warnings     fail after a warning\n"
      "  --help, --version    print this, or the version\n";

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
