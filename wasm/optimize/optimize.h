/* Optimising a linked module, and writing it again.  docs/modules.md says what
   each step does and what is preserved.  */

#ifndef WASMOPT_WASM_OPTIMIZE_H
#define WASMOPT_WASM_OPTIMIZE_H

#include "passes/pipeline.h"
#include "wasm/module/module.h"

/* Set a bit in *FOUND for each of NAMES, which commas separate, or for
   every step if NAMES is "all".  Return null, or a message to free.  */
char *wo_find_steps (const char *names, unsigned *found);
/* A line for each step.  */
void wo_print_steps (FILE *out);

/* Remove the names, DWARF, and the sections that say how MODULE was made.  */
void wo_strip_wasm (struct wasm_module *module);

/* Among the skipped steps: the marks of wasm/format/hints.h are to stay.  */
#define WO_KEEP_MARKS (1u << 31)

/* Run the steps that are not in SKIPPED, with OPTIONS for the passes.  Return
   null, or a message to free; MODULE is then good only to be freed.  */
char *wo_optimize_wasm (struct wasm_module *module,
                        const struct wo_options *options, unsigned skipped);

/* Have each call that may lead to the function BUILTIN put its caller's values
   in the stack (spill.c).  DWARF follows.  Return null, or a message to free.
 */
char *wo_spill_callers (struct wasm_module *module, uint32_t builtin);

/* ONLY_RESUMES marks the functions that throw only what has been caught.  If
   no other throws, remove all trace of legacy exceptions and return true.
   *PROBLEM is then null, or a message to free (drop-handlers.c).  */
bool wo_drop_handlers (struct wasm_module *module, const bool *only_resumes,
                       char **problem);

/* These two are like wo_spill_callers.  The first is for a module whose memory
   is not shared (lower-atomics.c).  */
char *wo_lower_atomics (struct wasm_module *module);

/* Call the function HANDLER when the global POINTER leaves the bytes that the
   globals FLOOR and ROOM give (check-stack.c).  */
struct wasm_stack_check
{
  uint32_t pointer, floor, room, handler;
};

char *wo_check_stack (struct wasm_module *module,
                      struct wasm_stack_check check);

/* In the functions that CHOSEN marks, do copies and fills of variable size by
   calls of COPY and FILL, which are like memmove and memset.  Unmark the
   functions that have none (check-copies.c).  */
struct wasm_copy_check
{
  uint32_t copy, fill, stack_pointer;
};

char *wo_check_copies (struct wasm_module *module, bool *chosen,
                       struct wasm_copy_check check);

enum wasm_encoding
{
  WASM_LEGACY_EXCEPTIONS,
  WASM_STANDARD_EXCEPTIONS
};

/* Put all of MODULE's code in the encoding TO.  Functions keep their indexes,
   and DWARF follows.  Return null, or a message to free with *FUNCTION set to
   the one that cannot be converted; MODULE is then good only for its names,
   and to be freed.  */
char *wo_convert_exceptions (struct wasm_module *module, enum wasm_encoding to,
                             uint32_t *function);

#endif
