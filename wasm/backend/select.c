/* Turn each block's expression trees into a node of instructions.  A local is
   still named by the id of its value.  */

#include "passes/abi.h"
#include "wasm/backend/code.h"

/* An instruction whose operands from NEXT up to END are still to be pushed. */
struct pending
{
  const struct wo_value *value;
  unsigned next, end;
};

struct selector
{
  struct wasm_function *function;
  struct wasm_sequence *code;
  WO_VEC (struct pending) stack;
};

static enum wo_type
machine_type (enum wo_type type)
{
  return type == WO_BOOL ? WO_I32 : type;
}

static bool
is_direct_call (const struct wo_value *value)
{
  const struct wo_value *callee = wo_callee (value);
  return callee->opcode == WO_ADDRESS && callee->address.offset == 0
         && callee->address.symbol->kind == WO_SYMBOL_FUNCTION;
}

static bool
is_zero_test (const struct wo_value *value)
{
  if (value->opcode == WO_XOR)
    return value->type == WO_BOOL && wo_is_const (wo_operand (value, 1), 1);
  return (value->opcode == WO_EQ || value->opcode == WO_NE)
         && wo_is_const (wo_operand (value, 1), 0);
}

/* Subtracting 64 takes a byte less than adding -64 would, and so on.  */

static bool
is_better_subtracted (const struct wo_value *value)
{
  if (value->opcode != WO_ADD || wo_operand (value, 1)->opcode != WO_CONST)
    return false;
  int64_t number = wo_signed_value (wo_operand (value, 1));
  return number == 64 || number == 8192;
}

static unsigned
pushed_operands (const struct wo_value *value)
{
  return value->operand_count
         - (wo_has (value, WO_CALLS)
                ? is_direct_call (value)
                : is_zero_test (value) || is_better_subtracted (value));
}

static enum wasm_op
load_instruction (const struct wo_value *load)
{
  unsigned size = load->memory.size;
  if (load->type == WO_V128 && size < 4)
    size = 4;
  bool extends_sign = load->flags & WO_SIGNED && wo_is_integer (load->type)
                      && size < wo_type_size (load->type);
  return wo_access_instruction (extends_sign ? ACCESS_LOAD_SIGNED
                                             : ACCESS_LOAD,
                                machine_type (load->type), size);
}

static enum wasm_op
store_instruction (const struct wo_value *store)
{
  unsigned size = store->memory.size;
  enum wo_type type = machine_type (wo_operand (store, 1)->type);
  return wo_access_instruction (
      type == WO_V128 && size < 16 ? ACCESS_STORE_LANE : ACCESS_STORE, type,
      size);
}

/* The operand at INDEX of USER, if it is the last instruction so far and has
   no other use; else null.  */

static const struct wo_value *
absorbable (const struct selector *state, const struct wo_value *user,
            unsigned index)
{
  const struct wo_value *operand = wo_operand (user, index);
  return state->function->stacked_use[operand->id] && wo_has_one_use (operand)
             ? operand
             : NULL;
}

static void
select_access (struct selector *state, const struct wo_value *access)
{
  enum wasm_op op = access->opcode == WO_LOAD ? load_instruction (access)
                    : access->opcode == WO_STORE
                        ? store_instruction (access)
                        : wo_atomic_instruction (access);
  unsigned lane = 0, size = access->memory.size;
  const struct wo_value *stored
      = access->opcode == WO_STORE ? absorbable (state, access, 1) : NULL;
  if (stored && wo_opcodes[stored->opcode].operation == WO_LANES_EXTRACT
      && wo_opcodes[stored->opcode].lane_size == size)
    {
      state->code->count--;
      op = wo_access_instruction (ACCESS_STORE_LANE, WO_V128, size);
      lane = stored->index;
    }
  struct wasm_instruction *instruction = wo_emit (state->code, op, 0);
  unsigned align = access->memory.align < size ? access->memory.align : size;
  instruction->align_log2 = align ? __builtin_ctz (align) : 0;
  instruction->lane = lane;
  instruction->symbol = access->memory.symbol;
  instruction->number = access->memory.offset;
}

/* Let the load that was just emitted do the work of VALUE too, if it can.  */

static bool
merge_with_load (struct selector *state, const struct wo_value *value)
{
  const struct wo_value *load
      = value->operand_count == 1 ? absorbable (state, value, 0) : NULL;
  if (!load || load->opcode != WO_LOAD)
    return false;
  struct wasm_instruction *last = &WO_LAST (*state->code);
  unsigned size = load->memory.size;
  const struct wo_opcode_info *info = &wo_opcodes[value->opcode];
  if (info->operation == WO_LANES_SPLAT && info->lane_size == size)
    {
      last->op = wo_access_instruction (ACCESS_LOAD_SPLAT, WO_V128, size);
      return true;
    }
  if (info->operation != WO_LANES_EXTEND || size != 8)
    return false;
  for (unsigned op = 0; op < WASM_OP_COUNT; op++)
    if (wasm_ops[op].access == ACCESS_LOAD_EXPANDED
        && wo_meaning_of (op)->partner == value->opcode)
      {
        last->op = op;
        return true;
      }
  return false;
}

/* A condition need not be 0 or 1.  */

static void
relax_condition (struct wasm_sequence *code)
{
  while (code->count >= 2 && wo_ends_with (code, WASM_I32_EQZ)
         && code->items[code->count - 2].op == WASM_I32_EQZ)
    code->count -= 2;
}

static void
select_numeric (struct selector *state, const struct wo_value *value)
{
  struct wasm_sequence *code = state->code;
  enum wo_type operand = machine_type (wo_operand (value, 0)->type);
  if (is_zero_test (value))
    {
      wo_emit (code, operand == WO_I64 ? WASM_I64_EQZ : WASM_I32_EQZ, 0);
      if (value->opcode == WO_NE)
        wo_emit (code, WASM_I32_EQZ, 0);
    }
  else if (is_better_subtracted (value))
    {
      wo_emit (code, operand == WO_I64 ? WASM_I64_CONST : WASM_I32_CONST, 0)
          ->number
          = -wo_signed_value (wo_operand (value, 1));
      wo_emit (code, operand == WO_I64 ? WASM_I64_SUB : WASM_I32_SUB, 0);
    }
  else if (value->opcode == WO_SEXT && wo_ends_with (code, WASM_I32_WRAP_I64))
    WO_LAST (*code).op = WASM_I64_EXTEND32_S;
  else if ((value->opcode != WO_ZEXT || value->type != WO_I32)
           && !merge_with_load (state, value))
    {
      enum wo_type result
          = wo_has (value, WO_COMPARES) ? WO_BOOL : machine_type (value->type);
      enum wasm_op op
          = wo_numeric_instruction (value->opcode, operand, result);
      if (op == WASM_OP_COUNT)
        abort ();
      struct wasm_instruction *instruction = wo_emit (code, op, 0);
      if (wo_has (value, WO_HAS_LANE))
        instruction->lane = value->index;
      else if (value->opcode == WO_I8X16_SHUFFLE)
        memcpy (instruction->bits, value->bits, sizeof value->bits);
    }
}

static void
select_call (struct wasm_sequence *code, const struct wo_value *value)
{
  static const enum wasm_op ops[2][2]
      = { { WASM_CALL_INDIRECT, WASM_CALL },
          { WASM_RETURN_CALL_INDIRECT, WASM_RETURN_CALL } };
  bool direct = is_direct_call (value);
  struct wo_symbol *callee = direct ? wo_callee (value)->address.symbol : NULL;
  struct wasm_instruction *call
      = wo_emit (code, ops[!!(value->flags & WO_TAIL_CALL)][direct], 0);
  call->unwinds = value->opcode == WO_INVOKE     ? UNWINDS_TO_LANDING
                  : value->flags & WO_MAY_UNWIND ? UNWINDS_TO_CALLER
                                                 : UNWINDS_NOWHERE;
  for (unsigned tag = 0; direct && tag < WO_TAG_COUNT; tag++)
    if (strcmp (callee->name, wo_tags[tag].thrower) == 0)
      {
        call->op = WASM_THROW;
        call->thrown_tag = tag;
        return;
      }
  call->symbol = callee;
  call->signature = value->signature;
  call->passing = (int32_t) (value->flags & WO_HIDDEN_PASSING);
}

/* Emit VALUE, whose operands are on the stack.  */

static void
select_instruction (struct selector *state, const struct wo_value *value)
{
  struct wasm_sequence *code = state->code;
  switch (value->opcode)
    {
    case WO_KEEP:
      wo_emit (code, WASM_DROP, 0);
      break;
    case WO_COPY:
    case WO_OPAQUE:
    case WO_BARRIER:
    case WO_JUMP:
    case WO_SWITCH:
    case WO_RETURN:
      break;
    case WO_BRANCH:
      relax_condition (code);
      break;
    case WO_SELECT:
      relax_condition (code);
      wo_emit (code, WASM_SELECT, 0);
      break;
    case WO_TRAP:
    case WO_UNREACHABLE:
      if (!wo_ends_with (code, WASM_THROW))
        wo_emit (code, WASM_UNREACHABLE, 0);
      break;
    case WO_FENCE:
      wo_emit (code, WASM_ATOMIC_FENCE, 0);
      break;
    case WO_MEMCOPY:
      wo_emit (code, WASM_MEMORY_COPY, 0);
      break;
    case WO_MEMFILL:
      wo_emit (code, WASM_MEMORY_FILL, 0);
      break;
    case WO_MEMORY_SIZE:
      wo_emit (code, WASM_MEMORY_SIZE, 0);
      break;
    case WO_MEMORY_GROW:
      wo_emit (code, WASM_MEMORY_GROW, 0);
      break;
    case WO_STACK_SAVE:
      wo_emit (code, WASM_GLOBAL_GET, 0);
      break;
    case WO_STACK_RESTORE:
      wo_emit (code, WASM_GLOBAL_SET, 0);
      break;
    case WO_LANDING:
      wo_emit (code, WASM_LOCAL_GET, WO_PAYLOAD);
      break;
    case WO_CALL:
    case WO_INVOKE:
      select_call (code, value);
      break;
    default:
      if (wo_is_scalar_access (value))
        select_access (state, value);
      else
        select_numeric (state, value);
    }
}

/* Give the instructions from FIRST on the location of VALUE.  */

static void
locate (struct wasm_sequence *code, unsigned first,
        const struct wo_value *value)
{
  for (unsigned i = first; i < code->count; i++)
    code->items[i].location = value->location;
}

static void
select_tree (struct selector *state, const struct wo_value *root)
{
  WO_PUSH (state->stack,
           ((struct pending){ root, 0, pushed_operands (root) }));
  while (state->stack.count)
    {
      struct pending *top = &WO_LAST (state->stack);
      const struct wo_value *value = top->value;
      unsigned first = state->code->count;
      if (top->next < top->end)
        {
          const struct wo_use *use = &value->operands[top->next++];
          value = use->value;
          if (state->function->stacked_use[value->id] == use)
            WO_PUSH (state->stack,
                     ((struct pending){ value, 0, pushed_operands (value) }));
          else if (wo_has (value, WO_IS_LEAF) && value->opcode != WO_PARAM)
            wo_emit_constant (state->code, value);
          else
            wo_emit (state->code, WASM_LOCAL_GET, value->id);
          locate (state->code, first, use->user);
          continue;
        }
      state->stack.count--;
      select_instruction (state, value);
      if (value != root && !wo_has_one_use (value))
        wo_emit (state->code, WASM_LOCAL_TEE, value->id)->type = value->type;
      else if (value == root && root->type != WO_VOID)
        wo_emit (state->code, root->uses ? WASM_LOCAL_SET : WASM_DROP,
                 root->id)
            ->type
            = root->type;
      locate (state->code, first, value);
    }
}

static void
make_table (struct wasm_node *node, const struct wo_value *dispatch)
{
  const struct wo_case *cases = dispatch->cases.items;
  unsigned count = dispatch->cases.count;
  node->table_size = count ? cases[count - 1].high + 2 : 1;
  unsigned *table = wo_allocate (dispatch->block->function,
                                 node->table_size * sizeof *table);
  for (unsigned i = 0; i < count; i++)
    for (uint64_t index = cases[i].low; index <= cases[i].high; index++)
      table[index] = cases[i].successor;

  /* If the default is never taken, the last entry can stand for it.  */
  const struct wo_block *otherwise = wo_successor (dispatch->block, 0);
  if (count && otherwise->first->opcode == WO_UNREACHABLE)
    {
      node->table_size--;
      for (unsigned i = 0; i < node->table_size; i++)
        if (table[i] == 0)
          table[i] = cases[count - 1].successor;
    }
  node->table = table;
}

static void
select_block (struct selector *state, const struct wo_block *block,
              struct wasm_node *node)
{
  struct wasm_sequence *code = state->code;
  code->count = 0;
  WO_FOR_INSTRUCTIONS (value, block)
    if (value->opcode != WO_PHI && !state->function->stacked_use[value->id])
      {
        node->tail = code->count;
        select_tree (state, value);
        if (node->tail < code->count)
          code->items[node->tail].starts_statement = true;
      }
  /* On the graph's obstack, the nodes lie in the order of every walk.  */
  node->code.count = code->count;
  node->code.items
      = wo_allocate (block->function, code->count * sizeof *code->items);
  for (unsigned i = 0; i < code->count; i++)
    node->code.items[i] = code->items[i];

  enum wo_opcode last = block->last->opcode;
  node->kind = last == WO_JUMP     ? NODE_JUMP
               : last == WO_BRANCH ? NODE_BRANCH
               : last == WO_SWITCH ? NODE_TABLE
               : last == WO_INVOKE ? NODE_INVOKE
               : last == WO_RETURN && !wo_ends_in_tail_call (&node->code)
                   ? NODE_RETURN
                   : NODE_STOP;
  if (last == WO_SWITCH)
    make_table (node, block->last);
  node->successors.count = block->successors.count;
  node->successors.items = wo_allocate (
      block->function, block->successors.count * sizeof (unsigned));
  for (unsigned i = 0; i < block->successors.count; i++)
    node->successors.items[i]
        = state->function->block_node[wo_successor (block, i)->id];
}

void
wo_select_instructions (struct wasm_function *function)
{
  unsigned count;
  struct wo_block **order = wo_reverse_postorder (function->graph, &count);
  function->block_node = XCNEWVEC (unsigned, function->graph->block_id_limit);
  for (unsigned i = 0; i < count; i++)
    {
      function->block_node[order[i]->id] = i;
      WO_PUSH (function->nodes, ((struct wasm_node){ .kind = NODE_STOP }));
    }
  /* The body is not yet in use, and serves as scratch space.  */
  struct selector state = { .function = function, .code = &function->body };
  for (unsigned i = 0; i < count; i++)
    select_block (&state, order[i], &function->nodes.items[i]);
  function->body.count = 0;
  WO_FREE (state.stack);
  free (order);
}
