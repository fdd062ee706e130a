/* What the link does to make a module faster, in this order.  The steps read
   the marks of wasm/format/hints.h.  None makes DWARF follow the code.  */

#ifndef WASMOPT_WASM_SPEED_H
#define WASMOPT_WASM_SPEED_H

#include "wasm/module/module.h"

/* Give the blocks that a profile never saw run functions of their own.  */
void wo_split_cold_code (struct wasm_module *module);

/* Make short runs of memory.copy and memory.fill not call into the engine.  */
void wo_shorten_bulk_memory (struct wasm_module *module);

/* Where few functions can be the target of an indirect call, test for each and
   call it directly.  */
void wo_make_calls_direct (struct wasm_module *module);

/* Put the bodies of small functions in place of the calls that may be hot.  */
void wo_inline_small_functions (struct wasm_module *module);

/* Let the loops that may run for long move to an engine's faster tier.  */
void wo_let_loops_tier_up (struct wasm_module *module);

/* Add the section of branch hints, and take all the marks out.  */
void wo_publish_hints (struct wasm_module *module);

#endif
