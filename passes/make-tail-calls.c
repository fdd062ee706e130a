/* Giving each call that may replace its caller's frame a return of its own,
   which is the shape that becomes return_call.  The bridge marks the calls
   that need nothing in the frame; those that no longer end the function lose
   the mark.  */

#include "graph/builder.h"
#include "passes/passes.h"

/* How many blocks that do nothing may lie between a call and its return.  */
#define MOST_JUMPS 4

static const struct wo_value *
skip_idle (const struct wo_value *value)
{
  while (value->opcode == WO_SLOT_END || value->opcode == WO_PHI)
    value = value->next;
  return value;
}

/* Whether all that follows CALL is to return its result, or nothing.  */

static bool
ends_function (const struct wo_value *call)
{
  const struct wo_value *result = call, *next = skip_idle (call->next);
  for (unsigned jumps = 0; next->opcode == WO_JUMP && jumps < MOST_JUMPS;
       jumps++)
    {
      const struct wo_edge *edge = next->block->successors.items[0];
      next = skip_idle (edge->to->first);
      WO_FOR_PHIS (phi, edge->to)
        if (wo_operand (phi, edge->predecessor_index) == result && phi->uses
            && (next->opcode != WO_RETURN || !next->operand_count
                || wo_operand (next, 0) == phi))
          {
            result = phi;
            break;
          }
    }
  return next->opcode == WO_RETURN
         && (!next->operand_count || wo_operand (next, 0) == result);
}

static void
return_after (struct wo_value *call)
{
  struct wo_block *block = call->block;
  while (block->successors.count)
    wo_remove_edge (WO_LAST (block->successors));
  while (call->next)
    wo_remove (call->next);
  struct wo_builder builder = wo_builder_at_end (block);
  builder.location = call->location;
  wo_build (&builder, WO_RETURN, WO_VOID, call->type == WO_VOID ? NULL : call,
            NULL, NULL);
}

bool
wo_make_tail_calls (struct wo_function *function,
                    const struct wo_options *options)
{
  (void) options;
  if (!wo_may_hold (function, WO_CALLS))
    return false;
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    for (struct wo_value *call = block->first; call; call = call->next)
      if (call->flags & WO_TAIL_CALL)
        {
          changed = true;
          if (call->type == function->signature->result
              && ends_function (call))
            return_after (call);
          else
            call->flags &= ~WO_TAIL_CALL;
        }
  if (changed)
    wo_remove_unreachable_blocks (function);
  return changed;
}
