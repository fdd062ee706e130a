/* The labels that branches name until the markers are final.  */

#ifndef WO_LABELS_H
#define WO_LABELS_H

#include "wasm/backend/code.h"

/* Nothing branches to the end of a block before the entry node.  */
#define WO_FUNCTION_LABEL 0
#define WO_LABELS_PER_NODE 4
/* Nor is the entry a loop's header, or a landing.  */
#define WO_RETHROW_LABEL 1
#define WO_UNNAMED_LABEL 3

/* The block whose end leads to NODE.  */
static inline unsigned
wo_block_label (unsigned node)
{
  return WO_LABELS_PER_NODE * node;
}

static inline unsigned
wo_loop_label (unsigned node)
{
  return WO_LABELS_PER_NODE * node + 1;
}

/* The if that ends NODE.  */
static inline unsigned
wo_if_label (unsigned node)
{
  return WO_LABELS_PER_NODE * node + 2;
}

static inline bool
wo_is_transfer (enum wasm_op op)
{
  return op == WASM_BR || op == WASM_RETURN || op == WASM_BR_TABLE
         || op == WASM_THROW || op == WASM_THROW_REF || op == WASM_UNREACHABLE;
}

/* Whether control never runs off the end of SEQUENCE.  */
static inline bool
wo_ends_in_transfer (const struct wasm_sequence *sequence)
{
  return wo_ends_in_tail_call (sequence)
         || (sequence->count && wo_is_transfer (WO_LAST (*sequence).op));
}

#endif
