/* Making x86-64 code of a module.  The plugin compiles its functions; these
   write the C that goes with them, and run GCC on both.  */

#ifndef WASMOPT_TOOLS_NATIVE_H
#define WASMOPT_TOOLS_NATIVE_H

#include <stdio.h>

#include "host/native/runtime.h"
#include "support/arguments.h"
#include "wasm/module/module.h"

#define WASI_MODULE "wasi_snapshot_preview1"

/* One run of GCC, for any number of modules.  */
struct native_build
{
  enum wo_bounds bounds;
  bool is_thread_local;   /* Whether each thread has its own instance.  */
  struct arguments flags; /* They come after our own.  */
  bool is_debugged;       /* Keep the lines and the names of functions.  */
  FILE *source;
  char *text;
  size_t size;
};

/* A module in a build.  Its symbols start with PREFIX.  */
struct native_module
{
  const struct wasm_module *wasm;
  const char *prefix;
  FILE *source;
  bool *has_adapter; /* For each import.  */
  bool is_thread_local;
};

/* build.c */

/* Start the source of BUILD, whose bounds are set.  */
void start_native_build (struct native_build *build);

/* Add WASM, which was read from FILE, and write its variables.  */
struct native_module add_native_module (struct native_build *build,
                                        const char *prefix,
                                        const struct wasm_module *wasm,
                                        const struct wo_bytes *file);

/* Compile and link with the runtime.  Return the path of the result, which is
   a file in memory, or null if GCC failed.  */
char *finish_native_build (struct native_build *build);

/* symbol-names.c */

/* What FUNCTION of WASM is called in traces, to free.  EXPORTED is the name of
   its first export, if it has one.  */
char *shown_function_name (const struct wasm_module *wasm, uint32_t function,
                           struct wasm_name exported);

/* Rename the symbols of MODULE's functions in the ELF file at PATH, to what
   the module calls them.  */
void restore_symbol_names (const struct native_module *module,
                           const char *path);

/* source.c */

/* As fprintf, to the source.  An @ in FORMAT stands for the prefix.  */
void emit (const struct native_module *module, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

/* Write SIZE bytes as a string literal, which is also safe in a comment.  */
void write_literal (FILE *out, const void *bytes, size_t size);

/* The letter of TYPE in runtime.h; its C type, ready for a name to follow; and
   its member of union wasmopt_value.  */
char type_letter (enum wasm_type type);
const char *c_type (enum wasm_type type);
const char *value_member (enum wasm_type type);

void write_variables (const struct native_module *module);

/* Write what the module calls for IMPORT: a function that calls CALLEE with
   FIRST and then the arguments.  Two or more results come through pointers. */
void write_adapter (struct native_module *module, uint32_t import,
                    const char *callee, const char *first);

/* Whether FUNCTION takes PARAMS and gives RESULTS, which are letters.  */
bool has_type (const struct wasm_module *wasm, uint32_t function,
               const char *params, const char *results);

/* Whether IMPORT is a call of WASI, with the right type.  If so, the second
   writes its adapter, which uses the wasmopt_wasi that WASI points to.  */
bool is_wasi_call (const struct wasm_module *wasm, uint32_t import);
void write_wasi_adapter (struct native_module *module, uint32_t import,
                         const char *wasi);

/* Define PREFIX_instance, after any adapters; and PREFIX_make_instance, which
   returns it, and must first fill it in if it is thread-local.  */
void write_instance (const struct native_module *module,
                     enum wo_bounds bounds);

/* interface.c */

/* How each header that we write starts.  */
#define NATIVE_HEADER_MARK "/* Written by `wasmopt native -c`"

/* Write the functions through which C uses MODULE, whose names start with
   NAME, and return the header that declares them.  */
struct wo_bytes write_interface (struct native_module *module,
                                 const char *name, enum wo_bounds bounds);

/* program.c */

struct native_program
{
  WO_VEC (struct wo_grant) grants;
  enum wo_files files;
  bool is_static, reports_interrupts;
  const char *message_prefix;
};

/* Why WASM cannot be a stand-alone program, or null if it can.  */
char *find_program_fault (const struct wasm_module *wasm);

/* Build WASM, which was read from FILE, as finish_native_build does.  */
char *build_native_program (struct native_build *build,
                            const struct native_program *program,
                            const struct wasm_module *wasm,
                            const struct wo_bytes *file);

/* command-native.c */

/* Take OPTION if it is one of those that choose how code is made.  */
bool take_code_option (struct native_build *build, const char *option);

/* Likewise for those that grant files; and then check them together.  */
bool take_file_option (struct native_program *program, const char *option);
void check_file_options (const struct native_program *program);

#endif
