/* Making a function leave its loops now and then, to be entered again.  */

#ifndef WASMOPT_WASM_RESUME_H
#define WASMOPT_WASM_RESUME_H

#include "wasm/optimize/speed/sites.h"

/* In order, the numbers of the instructions that start some outermost loops.
 */
struct wasm_loops
{
  unsigned *items;
  unsigned count, capacity;
};

struct wasm_resumer
{
  struct wasm_module *module;
  /* Those that all functions share.  Start with none, and free it.  */
  WO_VEC (uint32_t) globals;
};

/* FUNCTION stays as it is if its code does not allow it.  */
void wo_make_resumable (struct wasm_resumer *resumer, uint32_t function,
                        const struct wasm_loops *loops);

#endif
