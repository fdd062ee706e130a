/* What the steps for speed share: telling how hot a place in a body may be,
   and adding locals and functions.  */

#ifndef WASMOPT_WASM_SITES_H
#define WASMOPT_WASM_SITES_H

#include "wasm/format/hints.h"
#include "wasm/optimize/rewrite.h"

/* Start from zeros.  Depths count the function's own body as 0.  */
struct wasm_site
{
  unsigned depth;
  unsigned loop_depth; /* Of the outermost loop around it, or 0.  */
  /* One more than that of the outermost rare arm around it, or 0.  */
  unsigned rare_depth;
  unsigned marks; /* Right before it.  */
};

/* Move SITE past the instruction OP.  */
void wo_pass_instruction (struct wasm_site *site, enum wasm_op op);

/* Set NUMBERS to a local of REWRITE for each of TYPES.  Those from FIRST on
   are free to be used again, and more are added as needed.  */
void wo_borrow_locals (struct wasm_rewrite *rewrite, uint32_t first,
                       struct wasm_types types, uint32_t *numbers);

/* Whether TYPE is that of a program's entry, its constructors and its exit
   handlers.  Such functions run once, even if it is through a pointer.  */

static inline bool
wo_is_like_an_entry (const struct wasm_signature *type)
{
  return !type->params.count && !type->results.count;
}

/* Add a function of TYPE, which takes over BODY, and return its index.  It
   gets NAME if the module has names.  */
uint32_t wo_add_helper (struct wasm_module *module, uint32_t type,
                        struct wo_bytes *body, const char *name);

/* The constant zero of TYPE, which is no reference.  */
struct wasm_decoded wo_zero_of (enum wasm_type type);
void wo_put_zero (struct wo_bytes *out, enum wasm_type type);

#endif
