/* wasm32-wasi-gcc, -g++, -gfortran and -cpp: run the system's GCC with our
   specs file.

   The specs file does the work.  This program does only what a specs file
   cannot: it finds our files, answers questions about the target, and sorts
   out the options that mean nothing, or the wrong thing, for WebAssembly.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "support/arguments.h"
#include "support/paths.h"
#include "support/tool.h"
#include "tools/help.h"
#include "tools/options.h"

#define TARGET "wasm32-wasi"

/* The makefile sets these for all but wasm32-wasi-gcc.  */
#ifndef DRIVES_CXX
#define DRIVES_CXX false
#endif
#ifndef DRIVES_FORTRAN
#define DRIVES_FORTRAN false
#endif
#ifndef DRIVES_CPP
#define DRIVES_CPP false
#endif

/* The argument after one of these is its value, whatever it looks like.  */
static const char options_with_value[]
    = "-o -x -I -L -l -D -U -A -B -T -e -u -z -MF -MQ -MT -include -imacros "
      "-idirafter -iprefix -iquote -isysroot -isystem -iwithprefix "
      "-iwithprefixbefore -aux-info -dumpbase -dumpbase-ext -dumpdir "
      "-wrapper -Xassembler -Xlinker -Xpreprocessor --param --output "
      "-J -fintrinsic-modules-path";

/* A module is always static, and is the same code wherever
   it is loaded.  An object always holds code, even under -flto.  The -m
   options are clang's and x86's names for what we always do.  */
static const char ignored_options[]
    = "-fpic -fPIC -fpie -fPIE -pie -no-pie -static-pie "
      "-static-libstdc++ -fwasm-exceptions "
      "-static-libgcc -shared-libgcc -rdynamic -pipe "
      "-ffat-lto-objects -fno-fat-lto-objects -fuse-linker-plugin "
      "-fno-use-linker-plugin -fuse-ld=* -fcf-protection* "
      "-fstack-clash-protection -gsplit-dwarf -mbulk-memory -msign-ext "
      "-mnontrapping-fptoint -mmutable-globals -matomics -mfpmath=sse "
      "-mno-mmx "
      "-mno-avx*";

/* x86's sets of intrinsics.  Each includes those before it.  */
static const char *const sse_sets[]
    = { "sse", "sse2", "sse3", "ssse3", "sse4.1", "sse4.2" };

enum
{
  PASSED_ON = FIRST_OPTION_KEY,
  WITH_VALUE,
  IGNORED,
  SIMD,
  SSE,
  TAIL_CALLS,
  ENCODING,
  FOR_LINKER,
  CLANGS_LTO,
  OTHER_MACHINE,
  PROFILING
};

/* The compiler proper would never see the last two rows as they are written.
   plugin/target/flags.cc refuses the other options that cannot work.  */
static const struct known_option known_options[] = {
  { options_with_value, WITH_VALUE },
  { ignored_options, IGNORED },
  { "-msimd128 -mno-simd128", SIMD },
  { "-msse -msse2 -msse3 -mssse3 -msse4 -msse4.1 -msse4.2", SSE },
  { "-mno-sse -mno-sse2 -mno-sse3 -mno-ssse3", SSE },
  { "-mno-sse4 -mno-sse4.1 -mno-sse4.2", SSE },
  { "-mtail-call -mno-tail-call", TAIL_CALLS },
  { "-mwasm-exceptions=legacy -mwasm-exceptions=standard", ENCODING },
  { "-mexec-model=command -mexec-model=reactor -mrunnable -mno-threads",
    FOR_LINKER },
  { "-flto=thin -flto=full", CLANGS_LTO },
  { "-m*", OTHER_MACHINE },
  { "-pg -profile", PROFILING },
  { 0 },
};

/* The full path of NAME if it is one of the target's files, else NAME.  */
static const char *
find_library_file (const char *name)
{
  const char *folders[]
      = { home_path (""), home_path ("c++/"), home_path ("openmp/"),
          home_path ("fortran/"), (PATH_WASI_LIB "/") };
  for (size_t i = 0; i < ARRAY_SIZE (folders); i++)
    {
      char *path = concat (folders[i], name, NULL);
      if (access (path, F_OK) == 0)
        return path;
    }
  return name;
}

/* The answer to OPTION, if it is a question that GCC would answer for x86.  */
static const char *
answer (const char *option)
{
  const char *name;
  if (after_prefix (option, "--"))
    option++;

  if (matches (option, "-dumpmachine -print-multiarch"))
    return TARGET;
  if (matches (option, "-print-multi-directory -print-multi-os-directory"))
    return ".";
  if (matches (option, "-print-multi-lib"))
    return ".;";
  if (matches (option, "-print-libgcc-file-name"))
    return PATH_COMPILER_RT;
  if (matches (option, "-print-search-dirs"))
    return xasprintf ("install: %s\nprograms: =%s\nlibraries: =%s:%s/",
                      home_path (""), sibling_path (""), home_path (""),
                      PATH_WASI_LIB);
  if (matches (option, "-print-file-name=include"))
    return home_path ("gcc-include");
  if ((name = after_prefix (option, "-print-file-name=")))
    return find_library_file (name);
  if ((name = after_prefix (option, "-print-prog-name="))
      && matches (name, "ld ar ranlib nm strip objdump"))
    return sibling_path (concat (TARGET "-", name, NULL));
  return NULL;
}

/* Answer a lone -v, in which build scripts look for the target.  */
static int
describe_compiler (const char *compiler)
{
  const char *command[] = { compiler, "-v", NULL };
  struct pex_obj *child = pex_init (PEX_USE_PIPES, compiler, NULL);
  int error;
  setenv ("LC_ALL", "C", true);
  if (pex_run (child, PEX_STDERR_TO_STDOUT, compiler, (char *const *) command,
               NULL, NULL, &error))
    fatal ("cannot run %s: %s", compiler, strerror (error));

  fputs ("Target: " TARGET "\nThread model: posix\n", stderr);
  FILE *description = pex_read_output (child, false);
  char *line = NULL;
  for (size_t size; getline (&line, &size, description) > 0;)
    if (after_prefix (line, "gcc version"))
      fputs (line, stderr);
  free (line);
  pex_free (child);
  return EXIT_SUCCESS;
}

/* Turn the ARGC words of a command for cpp into those for gcc.  Its operands
   are an input, which is C unless its name says C++, and then an output.  */
static struct arguments
as_gcc_command (int argc, char **argv)
{
  struct arguments words = { 0 };
  add_argument (&words, argv[0]);
  add_argument (&words, "-E");
  const char *input = NULL;
  bool has_language = false;
  for (int i = 1; i < argc; i++)
    {
      bool is_operand = argv[i][0] != '-' || argv[i][1] == '\0';
      has_language |= matches (argv[i], "-x*");
      if (is_operand && !input)
        {
          input = argv[i];
          continue;
        }
      if (is_operand)
        add_argument (&words, "-o");
      else if (matches (argv[i], options_with_value) && i + 1 < argc)
        add_argument (&words, argv[i++]);
      add_argument (&words, argv[i]);
    }

  const char *suffix = input ? strrchr (input, '.') : NULL;
  if (!has_language && !(suffix && matches (suffix, ".cc .cpp .cxx .c++ .C")))
    add_argument (&words, "-xc");
  add_argument (&words, input ? input : "-");
  return words;
}

/* How many of sse_sets are on after OPTION, if COUNT were before.  */
static size_t
count_sse_sets (size_t count, const char *option)
{
  const char *off = after_prefix (option, "-mno-");
  const char *name = off ? off : option + strlen ("-m");
  if (matches (name, "sse4"))
    name = off ? "sse4.1" : "sse4.2";
  size_t set = 0;
  while (strcmp (sse_sets[set], name) != 0)
    set++;
  return off ? (set < count ? set : count) : (set < count ? count : set + 1);
}

static _Noreturn void
refuse (const char *option, const char *reason)
{
  fatal ("'%s' is not supported for " TARGET ": %s", option, reason);
}

static void
require_cxx_support (void)
{
  if (access (home_path ("c++/libstdc++.a"), F_OK) != 0)
    fatal ("wasmopt was built without the C++ libraries; install the Debian "
           "packages g++-" GCC_MAJOR " and gcc-" GCC_MAJOR "-source, "
           "configure wasmopt again without --disable-cxx, and run make");
}

static void
require_fortran_support (void)
{
  if (access (home_path ("fortran/libgfortran.a"), F_OK) != 0)
    fatal ("wasmopt was built without the Fortran libraries; install the "
           "Debian packages gfortran-" GCC_MAJOR " and gcc-" GCC_MAJOR
           "-source, "
           "configure wasmopt again with --enable-fortran, and run make");
  if (access (PATH_GFORTRAN, X_OK) != 0)
    fatal (PATH_GFORTRAN
           " was not found; install the Debian package gfortran-" GCC_MAJOR);
}

int
main (int argc, char **argv)
{
  expandargv (&argc, &argv);

  if (DRIVES_CXX)
    require_cxx_support ();
  if (DRIVES_FORTRAN)
    require_fortran_support ();
  if (argc == 2 && matches (argv[1], "-v"))
    return describe_compiler (PATH_GCC);
  if (DRIVES_CPP)
    {
      struct arguments words = as_gcc_command (argc, argv);
      argc = (int) words.count;
      argv = (char **) words.items;
    }

  struct arguments command = { 0 };
  add_argument (&command, DRIVES_CXX       ? PATH_GXX
                          : DRIVES_FORTRAN ? PATH_GFORTRAN
                                           : PATH_GCC);
  add_argument (&command,
                concat ("-specs=", home_path (TARGET ".specs"), NULL));
  /* So that Fortran's finclude/ is ours, and not the host's.  */
  add_argument (&command, concat ("-B", home_path ("fortran/"), NULL));

  bool simd = true, tail_calls = false;
  size_t sse_count = 0;
  const char *encoding = NULL;
  for (int i = 1; i < argc; i++)
    {
      const char *argument = argv[i], *reply = answer (argument);
      if (reply)
        return puts (reply) < 0;
      offer_help (argument, compiler_help);

      const struct known_option *known = find_option (known_options, argument);
      switch (known ? known->key : PASSED_ON)
        {
        case WITH_VALUE:
          add_argument (&command, argument);
          if (i + 1 < argc)
            add_argument (&command, argv[++i]);
          break;
        case IGNORED:
          break;
        case SIMD:
          simd = !after_prefix (argument, "-mno-");
          break;
        case SSE:
          sse_count = count_sse_sets (sse_count, argument);
          break;
        case TAIL_CALLS:
          tail_calls = !after_prefix (argument, "-mno-");
          break;
        case ENCODING:
          encoding = argument;
          break;
        case FOR_LINKER:
          add_argument (&command, concat ("-Wl,", argument, NULL));
          break;
        case CLANGS_LTO:
          add_argument (&command, "-flto");
          break;
        case OTHER_MACHINE:
          refuse (
              argument,
              "the only machine options are -msimd128, -mno-simd128, "
              "-msse to -msse4.2, -mtail-call, -mno-tail-call, "
              "-mwasm-exceptions=legacy or standard, "
              "-mexec-model=command or reactor, -mrunnable and -mno-threads");
        case PROFILING:
          refuse (argument, "use 'wasmopt run --profile'");
        default:
          add_argument (&command, argument);
        }
    }
  if (sse_count && !simd)
    fatal ("'-m%s' needs SIMD128, which '-mno-simd128' forbids",
           sse_sets[sse_count - 1]);
  for (size_t i = 0; i < sse_count; i++)
    add_argument (&command,
                  concat ("-fplugin-arg-wasmopt-sse=", sse_sets[i], NULL));
  if (!simd)
    add_argument (&command, "-fplugin-arg-wasmopt-no-simd128");
  if (tail_calls)
    add_argument (&command, "-fplugin-arg-wasmopt-tail-calls");
  if (encoding)
    add_argument (&command, concat ("-Wl,", encoding, NULL));
  if (encoding && matches (encoding, "-mwasm-exceptions=standard"))
    add_argument (&command, "-fplugin-arg-wasmopt-exnref");

  /* The environment is the only way to tell a specs file a path.  */
  setenv ("WASMOPT_HOME", home_path (""), true);
  setenv ("WASMOPT_BIN", sibling_path (""), true);
  setenv ("WASMOPT_LIBC_INCLUDE", PATH_WASI_INCLUDE, true);

  shorten_command (&command);
  leave_nothing_behind ();
  become_command (&command);
}
