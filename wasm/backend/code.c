/* Helpers that the stages share.  */

#include "wasm/backend/code.h"

void
wo_negate_condition (struct wasm_sequence *sequence)
{
  struct wasm_instruction *last = &WO_LAST (*sequence);
  enum wasm_op inverse = wo_inverse_instruction (last->op);
  if (last->op == WASM_I32_EQZ)
    sequence->count--;
  else if (inverse != WASM_OP_COUNT)
    last->op = inverse;
  else
    wo_emit (sequence, WASM_I32_EQZ, 0);
}

void
wo_emit_constant (struct wasm_sequence *sequence, const struct wo_value *leaf)
{
  static const enum wasm_op ops[WO_TYPE_COUNT]
      = { [WO_BOOL] = WASM_I32_CONST, [WO_I32] = WASM_I32_CONST,
          [WO_I64] = WASM_I64_CONST,  [WO_F32] = WASM_F32_CONST,
          [WO_F64] = WASM_F64_CONST,  [WO_V128] = WASM_V128_CONST };
  bool is_thread_local
      = leaf->opcode == WO_ADDRESS && leaf->address.symbol->is_thread_local;
  if (is_thread_local)
    wo_emit (sequence, WASM_GLOBAL_GET, 0)->number = WO_THREAD_BASE;
  struct wasm_instruction *constant = wo_emit (sequence, ops[leaf->type], 0);
  if (leaf->opcode == WO_ADDRESS)
    {
      constant->symbol = leaf->address.symbol;
      constant->number = leaf->address.offset;
      if (constant->symbol->kind == WO_SYMBOL_FUNCTION && constant->number)
        {
          /* A table index is relocated with no addend.  */
          constant->number = 0;
          wo_emit (sequence, WASM_I32_CONST, 0)->number = leaf->address.offset;
          wo_emit (sequence, WASM_I32_ADD, 0);
        }
      else if (is_thread_local)
        wo_emit (sequence, WASM_I32_ADD, 0);
    }
  else if (leaf->type <= WO_I64)
    constant->number = wo_signed_value (leaf);
  else
    memcpy (constant->bits, leaf->bits, sizeof leaf->bits);
}

unsigned
wo_add_jump_node (struct wasm_function *function, unsigned target)
{
  struct wasm_node node = { .kind = NODE_JUMP };
  WO_PUSH (node.successors, target);
  WO_PUSH (function->nodes, node);
  return function->nodes.count - 1;
}

unsigned
wo_copy_node (struct wasm_function *function, unsigned original)
{
  const struct wasm_node *old = &function->nodes.items[original];
  struct wasm_node node = { .kind = old->kind,
                            .table = old->table,
                            .table_size = old->table_size,
                            .leaning = old->leaning,
                            .is_hinted = old->is_hinted,
                            .is_ordered = old->is_ordered,
                            .is_cold = old->is_cold };
  for (unsigned i = 0; i < old->code.count; i++)
    WO_PUSH (node.code, old->code.items[i]);
  for (unsigned i = 0; i < old->successors.count; i++)
    WO_PUSH (node.successors, old->successors.items[i]);
  WO_PUSH (function->nodes, node);
  return function->nodes.count - 1;
}

void
wo_link_nodes (const struct wasm_function *function, struct wo_digraph *graph)
{
  WO_VEC (struct wo_arc) arcs = { 0 };
  for (unsigned from = 0; from < function->nodes.count; from++)
    {
      const struct wasm_node *node = &function->nodes.items[from];
      for (unsigned i = 0; i < node->successors.count; i++)
        WO_PUSH (arcs, ((struct wo_arc){ from, node->successors.items[i] }));
    }
  wo_digraph_init (graph, function->nodes.count, arcs.items, arcs.count);
  WO_FREE (arcs);
}

void
wo_analyse_nodes (const struct wasm_function *function,
                  struct wo_digraph *graph)
{
  wo_link_nodes (function, graph);
  wo_digraph_dominators (graph, 0);
}
