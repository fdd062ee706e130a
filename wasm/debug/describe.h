/* Making the DWARF of a function's code from what source.h tells.  */

#ifndef WO_DESCRIBE_H
#define WO_DESCRIBE_H

#include "graph/trail.h"
#include "wasm/backend/code.h"
#include "wasm/debug/dwarf-parts.h"
#include "wasm/debug/source.h"

/* describe.c */

/* LOCAL_OF gives each value's local by its id, or WO_NOTHING, and is kept. The
   instructions still name values.  */
void wo_note_locals (struct wasm_function *function, unsigned *local_of);
/* OFFSETS has the place of each instruction, of the final end, and the size.
 */
void wo_describe_code (const struct wasm_function *function,
                       const uint32_t *offsets);

/* What an instruction of the finished code stands for.  */
struct wo_standing
{
  unsigned point;
  bool is_exact; /* Else only its line and scope apply, for want of better.  */
};

/* track-variables.c */

void wo_describe_variables (const struct wasm_function *function,
                            const struct wo_standing *standings,
                            const uint32_t *offsets);

/* track-bindings.c: which binding of each holder is in force at a point.  */

struct wo_bindings *wo_start_bindings (const struct wo_source *source);
void wo_free_bindings (struct wo_bindings *state);
void wo_go_to_point (struct wo_bindings *state, const struct wo_point *point);
struct wo_term wo_bound_term (const struct wo_bindings *state,
                              unsigned holder);

/* track-locals.c: which value each local surely holds, as the code is read
   from first to last.  */

/* Only the locals marked in WANTED are followed.  */
struct wo_holdings *wo_start_holdings (const struct wasm_function *function,
                                       const bool *wanted);
void wo_free_holdings (struct wo_holdings *state);
/* Move to just before the instruction at INDEX, from the one before it. Return
   whether anything may have changed.  */
bool wo_advance_holdings (struct wo_holdings *state, unsigned index);
/* VALUE's local, or WO_NOTHING.  */
unsigned wo_local_of (const struct wasm_function *function,
                      const struct wo_value *value);
bool wo_is_held (const struct wo_holdings *state,
                 const struct wo_value *value);

#endif
