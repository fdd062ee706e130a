/* The link step's command line, and the wasm-ld command made from it.  */

#ifndef WASMOPT_TOOLS_LINK_OPTIONS_H
#define WASMOPT_TOOLS_LINK_OPTIONS_H

#include "support/arguments.h"

/* The build of printf and scanf that can convert every type.  */
#define FULL_FORMAT_LIBRARY "-lc-printscan-long-double"

struct link_options
{
  const char *output;
  const char *encoding; /* Of exceptions, for the C++ libraries.  */

  /* The inputs and options that go to wasm-ld, in their order.  */
  struct arguments passed;

  /* Of those: the files, the names after -l, and the folders after -L.  */
  struct arguments files, libraries, folders;

  /* What the compiler was told, if it runs us, and the last -O of that.  */
  struct arguments of_compiler;
  const char *level;
  bool keeps_layout; /* Whatever the level, functions stay as linked.  */

  /* What stands in for FULL_FORMAT_LIBRARY; null for libc's own.  */
  const char *format_library;
  bool simd_strings;

  bool only_asks; /* For help or the version.  */
  bool relocatable;
  bool reactor;
  bool runnable; /* Whether a launcher comes before the module.  */
  bool no_exceptions;
  bool bridge_all_calls, fatal_warnings;
  bool keep_debug, keep_names, keep_relocations;
  bool add_start_file, add_libc, add_helpers;

  /* For a second link: objects to add, and what else wasm-ld must keep.  */
  const char *first_object, *last_object;
  bool keep_mangling, keep_unused;
};

struct link_options parse_link_options (int argc, char **argv);

/* The user's objects and libraries.  wasm-ld reports the missing ones.  */
struct arguments find_inputs (const struct link_options *options);

/* The wasm-ld command that links what OPTIONS ask for into OUTPUT.  */
struct arguments linker_command (const struct link_options *options,
                                 const char *output);
/* The same, with every argument in place, however long that makes it.  */
struct arguments long_linker_command (const struct link_options *options,
                                      const char *output);

/* The last -O among a compiler's OPTIONS, or null.  */
const char *optimization_level (const struct arguments *options);

#endif
