/* What the link step does because it sees the whole program.
   docs/whole-programs.md describes it.  */

#ifndef WASMOPT_TOOLS_LINK_WHOLE_H
#define WASMOPT_TOOLS_LINK_WHOLE_H

#include "tools/link-inputs.h"
#include "tools/link-options.h"

/* link-whole.c */

/* Compile the inputs that were made with -flto, and choose the library for
   formats.  OPTIONS are changed to link those.  */
void prepare_inputs (struct link_options *options);

/* Make __builtin_unwind_init, which calls the function BUILTIN, work in the
   linked module FILE.  */
void spill_for_collector (struct wo_bytes *file, uint32_t builtin,
                          const struct link_options *options);

/* Replace FILE, a linked module, by a smaller one if OPTIONS allow.  */
void optimize_module (struct wo_bytes *file,
                      const struct link_options *options);

/* link-formats.c */

/* The option for the library that must come before libc, or null.  */
const char *choose_format_library (const struct inputs *inputs);

/* Whether to link the string functions that use SIMD128.  */
bool wants_simd_strings (const struct inputs *inputs);

/* link-lto.c */

/* Put one object in place of those INPUTS that lto1 can read, and return
   whether there were any.  */
bool compile_together (struct inputs *inputs, struct link_options *options);

#endif
