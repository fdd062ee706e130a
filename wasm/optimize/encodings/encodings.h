/* What the two conversions between the encodings of exceptions share.

   Both add blocks, so a label is kept as a level: the number of blocks of the
   new code that are open just inside it.  The function's is 0.  */

#ifndef WASMOPT_WASM_ENCODINGS_H
#define WASMOPT_WASM_ENCODINGS_H

#include "wasm/optimize/rewrite.h"

struct wasm_conversion
{
  struct wasm_rewrite *rewrite;
  /* For an instruction that starts a block or one of its arms: the else,
     catch, catch_all, delegate or end that ends it.  */
  unsigned *arm_ends;
  WO_VEC (uint32_t) labels; /* The level of each open block of the old code. */
  uint32_t level;           /* That of the innermost new block.  */
  bool adds_block_types;
};

static inline bool
wo_ends_arm (enum wasm_op op)
{
  return op == WASM_ELSE || op == WASM_CATCH || op == WASM_CATCH_ALL
         || wo_closes (op);
}

/* The level of what the old code now calls LABEL.  */
static inline uint32_t
wo_level_of (const struct wasm_conversion *conversion, uint32_t label)
{
  return conversion->labels.items[conversion->labels.count - 1 - label];
}

/* Append OP with the block type [PARAMS] -> [RESULTS], and return its level.
   A try_table's clauses must follow.  */
uint32_t wo_open_level (struct wasm_conversion *conversion, enum wasm_op op,
                        struct wasm_types params, struct wasm_types results);
void wo_close_level (struct wasm_conversion *conversion);
/* Append OP with the label of LEVEL.  A delegate also closes its try.  */
void wo_put_to_level (struct wasm_conversion *conversion, enum wasm_op op,
                      uint32_t level);
/* Append an instruction of the old code, with its labels adjusted.  */
void wo_put_relabelled (struct wasm_conversion *conversion,
                        const struct wasm_decoded *instruction);

#define WO_EXNREF_IS_A_VALUE                                                  \
  "it uses an exnref other than to throw it again from its handler"

/* to-standard.c and to-legacy.c */
void wo_convert_to_standard (struct wasm_conversion *conversion);
void wo_convert_to_legacy (struct wasm_conversion *conversion);

#endif
