/* Choose the values that travel on the operand stack.

   Working up from the end of a block, each operand's definition is moved down
   to just before the code that uses it, if it may pass what lies between. That
   grows an expression tree.  A value with other uses joins the tree of its
   first use, and is also kept in a local by local.tee.  */

#include "graph/alias.h"
#include "wasm/backend/code.h"

/* How far a definition moves when each step must be checked.  */
#define FURTHEST_MOVE 64

struct stackifier
{
  struct wo_aliasing aliasing;
  struct wo_use **stacked_use;
  /* By value id: uses in the tree at hand that will run before the one that is
     being looked at, and the place that the value had in its block.  */
  unsigned *earlier_uses, *position;
  WO_VEC (struct wo_use *) work;
};

static bool
has_effects (const struct wo_value *value)
{
  return wo_has (value, WO_MAY_TRAP | WO_READS | WO_WRITES | WO_HAS_EFFECT);
}

/* Whether MOVED, which comes first, may run after OTHER instead.  */

static bool
may_pass (const struct stackifier *state, const struct wo_value *moved,
          const struct wo_value *other)
{
  return !has_effects (moved) || !has_effects (other)
         || wo_may_reorder (&state->aliasing, moved, other);
}

static bool
uses_value (const struct wo_value *user, const struct wo_value *value)
{
  for (unsigned i = 0; i < user->operand_count; i++)
    if (wo_operand (user, i) == value)
      return true;
  return false;
}

static bool
can_move (const struct stackifier *state, const struct wo_value *value,
          const struct wo_value *before)
{
  if (value->block != before->block || value->opcode == WO_PHI
      || state->stacked_use[value->id] || state->earlier_uses[value->id])
    return false;
  bool shared = !wo_has_one_use (value);
  if (!shared && !has_effects (value))
    return true;
  const struct wo_value *other = value->next;
  for (unsigned steps = 0; other != before; other = other->next, steps++)
    if (steps == FURTHEST_MOVE || !may_pass (state, value, other)
        || (shared && uses_value (other, value)))
      return false;
  return true;
}

/* Operands that are computed in the order in which they are used need not
   pass each other.  */

static void
order_operands (const struct stackifier *state, struct wo_value *value)
{
  if (!wo_has (value, WO_COMMUTES | WO_COMPARES))
    return;
  struct wo_value *a = wo_operand (value, 0), *b = wo_operand (value, 1);
  if (a->block != value->block || b->block != value->block
      || b->opcode == WO_PHI
      || state->position[a->id] <= state->position[b->id])
    return;
  wo_set_operand (value, 0, b);
  wo_set_operand (value, 1, a);
  if (wo_has (value, WO_COMPARES))
    value->opcode = wo_swapped_comparison (value->opcode);
}

static void
push_operands (struct stackifier *state, struct wo_value *value)
{
  order_operands (state, value);
  for (unsigned i = 0; i < value->operand_count; i++)
    {
      WO_PUSH (state->work, &value->operands[i]);
      state->earlier_uses[wo_operand (value, i)->id]++;
    }
}

/* Grow the tree whose root is ROOT, and return its first instruction.  */

static struct wo_value *
grow_tree (struct stackifier *state, struct wo_value *root)
{
  struct wo_value *first = root;
  push_operands (state, root);
  while (state->work.count)
    {
      struct wo_use *use = WO_POP (state->work);
      struct wo_value *value = use->value;
      state->earlier_uses[value->id]--;
      /* One try marker covers a whole tree.  */
      if ((root->opcode == WO_INVOKE && value->flags & WO_MAY_UNWIND)
          || !can_move (state, value, first))
        continue;
      wo_unlink (value);
      wo_insert (value, first->block, first);
      state->stacked_use[value->id] = use;
      first = value;
      push_operands (state, value);
    }
  return first;
}

/* Whether VALUE only steps a phi on, for that phi or for those of later
   states.  Done last, when the old value is dead, it lets the two share a
   local.  */

static bool
is_step (const struct wo_value *value)
{
  if (value->opcode == WO_PHI || has_effects (value)
      || value->operand_count == 0)
    return false;
  bool steps = false;
  WO_FOR_USES (use, value)
    if (use->user->opcode == WO_PHI)
      for (unsigned i = 0; i < value->operand_count; i++)
        steps |= wo_operand (value, i) == use->user
                 || (wo_operand (value, i)->opcode == WO_PHI
                     && wo_operand (value, i)->block == value->block);
    else if (use->user->block == value->block)
      return false;
  return steps;
}

static void
stackify_block (struct stackifier *state, struct wo_block *block)
{
  struct wo_value *end = block->last;
  for (struct wo_value *value = end->prev, *previous; value; value = previous)
    {
      previous = value->prev;
      if (is_step (value))
        {
          wo_unlink (value);
          wo_insert (value, block, end);
          end = value;
        }
    }

  unsigned position = 0;
  WO_FOR_INSTRUCTIONS (value, block)
    state->position[value->id] = position++;
  for (struct wo_value *root = block->last; root && root->opcode != WO_PHI;)
    root = grow_tree (state, root)->prev;
}

void
wo_stackify (struct wasm_function *function)
{
  unsigned limit = function->graph->value_id_limit;
  struct stackifier state = { .stacked_use = XCNEWVEC (struct wo_use *, limit),
                              .earlier_uses = XCNEWVEC (unsigned, limit),
                              .position = XCNEWVEC (unsigned, limit) };
  wo_compute_aliasing (&state.aliasing, function->graph);
  WO_FOR_BLOCKS (block, function->graph)
    stackify_block (&state, block);
  function->stacked_use = state.stacked_use;
  wo_free_aliasing (&state.aliasing);
  free (state.earlier_uses);
  free (state.position);
  WO_FREE (state.work);
}
