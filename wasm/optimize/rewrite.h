/* Replacing a function's body, one instruction at a time, while keeping track
   of where each instruction goes.  */

#ifndef WASMOPT_WASM_REWRITE_H
#define WASMOPT_WASM_REWRITE_H

#include "wasm/optimize/edit.h"

struct wasm_rewrite
{
  struct wasm_module *module;
  uint32_t function;
  WO_VEC (struct wasm_decoded) code; /* The old instructions.  */
  /* The types of the parameters and locals.  New ones go at the end.  */
  WO_VEC (unsigned char) locals;
  struct wo_bytes out; /* The new instructions.  */
  /* For each of CODE, where in OUT its replacement starts.  */
  uint32_t *starts;
  const char *problem; /* Why the body cannot be rewritten, or null.  */
};

struct wasm_rewrite wo_start_rewrite (struct wasm_module *module,
                                      uint32_t function);
/* Make OUT the function's code, unless that would be invalid or too large, and
   return whether so.  DWARF does not follow.  */
bool wo_try_rewrite (const struct wasm_rewrite *rewrite);
void wo_end_rewrite (struct wasm_rewrite *rewrite);

/* Fill in REWRITE's OUT and STARTS, or its PROBLEM.  */
typedef void wasm_rewriter (struct wasm_rewrite *rewrite, void *context);

/* Have REWRITER replace the body of each function that CHOSEN marks, and make
   DWARF follow.  Return
   null, or a message to free with *FUNCTION set to the one that failed; MODULE
   is then good only for its names, and to be freed.  */
char *wo_rewrite_bodies (struct wasm_module *module, const bool *chosen,
                         wasm_rewriter *rewriter, void *context,
                         uint32_t *function);

#endif
