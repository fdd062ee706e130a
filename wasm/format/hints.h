/* What our code says to the steps after it, in marks, which are nops.
   These need no relocation, follow the code through every change and every
   linker, and mean nothing to an engine.  The link acts on them and takes them
   out.

   At a function's start, one mark says that it must not be inlined.  Before an
   outermost loop, one says that it may run for long.  */

#ifndef WASMOPT_WASM_HINTS_H
#define WASMOPT_WASM_HINTS_H

#include "wasm/format/encoding.h"

#define WO_HINTS_SECTION "metadata.code.branch_hint"

/* How many stand before an if or a br_if.  */
enum wasm_hint
{
  WASM_NO_HINT,
  WASM_SELDOM_TRUE,
  WASM_SELDOM_FALSE
};

/* What a run of COUNT says about the instruction OP that follows it.  */

static inline enum wasm_hint
wo_hint_before (enum wasm_op op, unsigned count)
{
  return (op == WASM_IF || op == WASM_BR_IF) && count <= WASM_SELDOM_FALSE
             ? (enum wasm_hint) count
             : WASM_NO_HINT;
}

static inline enum wasm_hint
wo_opposite_hint (enum wasm_hint hint)
{
  return hint == WASM_SELDOM_TRUE    ? WASM_SELDOM_FALSE
         : hint == WASM_SELDOM_FALSE ? WASM_SELDOM_TRUE
                                     : WASM_NO_HINT;
}

/* How many stand before a block that a profile never saw run.  */
#define WASM_COLD_MARKS 3

static inline bool
wo_is_cold_block (const struct wasm_decoded *instruction, unsigned count)
{
  return count == WASM_COLD_MARKS && instruction->op == WASM_BLOCK
         && instruction->type == WASM_TYPE_NONE;
}

static inline void
wo_put_marks (struct wo_bytes *out, unsigned count)
{
  while (count--)
    wo_put_op (out, WASM_NOP, 0);
}

#endif
