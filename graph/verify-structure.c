/* Verifying how a function hangs together: its lists, ids, edges, uses and
   the order of instructions in a block.  */

#include "graph/verifier.h"

/* A list whose back links agree has no cycle, so these walks end.  */

static bool
check_instruction_list (struct wo_verifier *verifier,
                        const struct wo_block *block, unsigned *place)
{
  const struct wo_value *previous = NULL;
  for (const struct wo_value *value = block->first; value; value = value->next)
    {
      if (value->prev != previous)
        {
          wo_fault (verifier, "expected %V to link back to %V, found %V",
                    value, previous, value->prev);
          return false;
        }
      if (value->id >= verifier->function->value_id_limit)
        wo_fault (verifier, "expected a value id below %u, found %u",
                  verifier->function->value_id_limit, value->id);
      else if (verifier->places[value->id])
        wo_fault (verifier, "expected unique value ids, found %u twice",
                  value->id);
      else
        verifier->places[value->id] = ++*place;
      if (value->block != block)
        wo_fault (verifier, "expected %V to name its block %B, found %B",
                  value, block, value->block);
      previous = value;
    }
  if (block->last != previous)
    wo_fault (verifier, "expected the last instruction to be %V, found %V",
              previous, block->last);
  return true;
}

static void
record_block (struct wo_verifier *verifier, const struct wo_block *block)
{
  if (block->id >= verifier->function->block_id_limit)
    wo_fault (verifier, "expected a block id below %u, found %u",
              verifier->function->block_id_limit, block->id);
  else if (verifier->blocks[block->id])
    wo_fault (verifier, "expected unique block ids, found %u twice",
              block->id);
  else
    verifier->blocks[block->id] = block;
  if (block->function != verifier->function)
    wo_fault (verifier, "expected a block of this function, found one %s",
              block->function ? "of another" : "that was removed");
}

bool
wo_verify_lists (struct wo_verifier *verifier)
{
  const struct wo_function *function = verifier->function;
  const struct wo_block *previous = NULL;
  unsigned place = 0;
  for (const struct wo_block *block = function->first_block; block;
       block = block->next)
    {
      verifier->block = block;
      if (block->prev != previous)
        {
          wo_fault (verifier, "expected a link back to block %B, found %B",
                    previous, block->prev);
          return false;
        }
      record_block (verifier, block);
      if (!check_instruction_list (verifier, block, &place))
        return false;
      previous = block;
    }
  verifier->block = NULL;
  if (!previous)
    wo_fault (verifier, "expected an entry block, found no block");
  else if (function->last_block != previous)
    wo_fault (verifier, "expected the last block to be %B, found %B", previous,
              function->last_block);
  return verifier->fault_count == 0;
}

static bool
has_block (const struct wo_verifier *verifier, const struct wo_block *block)
{
  return block && block->id < verifier->function->block_id_limit
         && verifier->blocks[block->id] == block;
}

static bool
lists_edge (const struct wo_edge_list *list, unsigned index,
            const struct wo_edge *edge)
{
  return index < list->count && list->items[index] == edge;
}

static void
check_edges (struct wo_verifier *verifier, const struct wo_block *block)
{
  for (unsigned i = 0; i < block->successors.count; i++)
    {
      const struct wo_edge *edge = block->successors.items[i];
      if (edge->from != block || edge->successor_index != i)
        wo_fault (verifier, "expected successor %u of %B, found %u of %B", i,
                  block, edge->successor_index, edge->from);
      else if (!has_block (verifier, edge->to)
               || !lists_edge (&edge->to->predecessors,
                               edge->predecessor_index, edge))
        wo_fault (verifier,
                  "expected %B to list the edge from here, found it missing",
                  edge->to);
    }
  for (unsigned i = 0; i < block->predecessors.count; i++)
    {
      const struct wo_edge *edge = block->predecessors.items[i];
      if (edge->to != block || edge->predecessor_index != i)
        wo_fault (verifier, "expected predecessor %u of %B, found %u of %B", i,
                  block, edge->predecessor_index, edge->to);
      else if (!has_block (verifier, edge->from)
               || !lists_edge (&edge->from->successors, edge->successor_index,
                               edge))
        wo_fault (verifier,
                  "expected %B to list the edge to here, found it missing",
                  edge->from);
    }
}

static bool
has_instruction (const struct wo_verifier *verifier,
                 const struct wo_value *value)
{
  return value->id < verifier->function->value_id_limit
         && verifier->places[value->id] && has_block (verifier, value->block);
}

/* What follows PREVIOUS in VALUE's list of uses, or starts it, must be an
   operand of an instruction.  As each operand is a PREVIOUS in turn, whole
   lists are checked without being walked.  */

static void
check_next_use (struct wo_verifier *verifier, const struct wo_value *value,
                const struct wo_use *previous)
{
  const struct wo_use *use = previous ? previous->next : value->uses;
  if (!use)
    return;
  const struct wo_value *user = use->user;
  if (use->prev != previous)
    wo_fault (verifier,
              "expected the uses of %V to link both ways, found a break",
              value);
  else if (use->value != value)
    wo_fault (verifier, "expected only uses of %V in its list, found %V",
              value, use->value);
  else if (!has_instruction (verifier, user) || use < user->operands
           || use >= user->operands + user->operand_count)
    wo_fault (verifier,
              "expected the uses of %V to be operands in this function, "
              "found one by %V",
              value, user);
}

/* LEAF_SEEN marks, by id, the leaves whose uses have been checked.  */

static void
check_operand (struct wo_verifier *verifier, unsigned index, bool *leaf_seen)
{
  const struct wo_use *use = &verifier->instruction->operands[index];
  const struct wo_value *value = use->value;
  if (!value)
    {
      wo_fault (verifier, "expected a value as operand %u, found null", index);
      return;
    }
  if (use->user != verifier->instruction
      || (value->opcode != WO_CONST
          && (use->prev ? use->prev->next : value->uses) != use))
    wo_fault (verifier,
              "expected operand %u among the uses of %V, found it missing",
              index, value);
  check_next_use (verifier, value, use);
  if (!wo_has (value, WO_IS_LEAF))
    {
      if (!has_instruction (verifier, value))
        wo_fault (verifier,
                  "expected operand %u to be in a block, found %V in none",
                  index, value);
    }
  else if (value->id >= verifier->function->value_id_limit
           || verifier->places[value->id])
    wo_fault (verifier, "expected the leaf %V to have its own id, found %u",
              value, value->id);
  else if (!leaf_seen[value->id])
    {
      leaf_seen[value->id] = true;
      check_next_use (verifier, value, NULL);
    }
}

static void
check_uses (struct wo_verifier *verifier, bool *leaf_seen)
{
  WO_FOR_INSTRUCTIONS (value, verifier->block)
    {
      verifier->instruction = value;
      check_next_use (verifier, value, NULL);
      for (unsigned i = 0; i < value->operand_count; i++)
        check_operand (verifier, i, leaf_seen);
    }
  verifier->instruction = NULL;
}

static void
check_order (struct wo_verifier *verifier, const struct wo_block *block)
{
  WO_FOR_INSTRUCTIONS (value, block)
    {
      verifier->instruction = value;
      const struct wo_value *previous = value->prev;
      if ((value->opcode == WO_PHI || value->opcode == WO_LANDING) && previous
          && previous->opcode != WO_PHI)
        wo_fault (verifier, "expected only phis before it, found %s",
                  wo_opcodes[previous->opcode].text);
      if (wo_has (value, WO_ENDS_BLOCK) && value->next)
        wo_fault (verifier, "expected nothing after a terminator, found %s",
                  wo_opcodes[value->next->opcode].text);
      if (wo_has (value, WO_IS_LEAF))
        wo_fault (verifier, "expected an instruction, found a leaf");
      if (wo_traits_of (value) & ~verifier->function->traits)
        wo_fault (verifier,
                  "expected its traits among the function's, found some not");
    }
  verifier->instruction = NULL;
  if (!block->last || !wo_has (block->last, WO_ENDS_BLOCK))
    wo_fault (verifier, "expected a terminator at the end, found %s",
              block->last ? wo_opcodes[block->last->opcode].text : "nothing");
}

static void
check_successor_count (struct wo_verifier *verifier,
                       const struct wo_block *block)
{
  enum wo_opcode opcode = block->last->opcode;
  unsigned found = block->successors.count;
  unsigned expected = opcode == WO_BRANCH || opcode == WO_INVOKE ? 2
                      : opcode == WO_JUMP                        ? 1
                                                                 : 0;
  if (opcode == WO_SWITCH && found == 0)
    wo_fault (verifier, "expected a default, found no successor");
  else if (opcode != WO_SWITCH && found != expected)
    wo_fault (verifier, "expected %u successors, found %u", expected, found);
}

/* The result of an invoke is defined on its normal edge, so that edge must
   not be critical.  */

static void
check_normal_edge (struct wo_verifier *verifier, const struct wo_block *next)
{
  if (next->predecessors.count != 1)
    wo_fault (verifier,
              "expected no critical edge to %B, found %u predecessors there",
              next, next->predecessors.count);
  else if (next->first && next->first->opcode == WO_PHI)
    wo_fault (verifier, "expected no phi in %B, found %V", next, next->first);
}

static void
check_terminator (struct wo_verifier *verifier, const struct wo_block *block)
{
  if (!block->last || !wo_has (block->last, WO_ENDS_BLOCK))
    return;
  verifier->instruction = block->last;
  check_successor_count (verifier, block);
  if (block->last->opcode == WO_INVOKE && block->successors.count)
    check_normal_edge (verifier, wo_successor (block, 0));
  verifier->instruction = NULL;
}

static void
check_entries (struct wo_verifier *verifier, const struct wo_block *block)
{
  const struct wo_value *head = block->first;
  while (head && head->opcode == WO_PHI)
    head = head->next;
  bool lands = head && head->opcode == WO_LANDING;
  if (!block->prev && block->predecessors.count)
    wo_fault (verifier, "expected no edge to the entry, found one from %B",
              wo_predecessor (block, 0));
  if (!block->prev && block->first != wo_first_ordinary (block))
    wo_fault (verifier, "expected no phi or landing in the entry, found %V",
              block->first);
  for (unsigned i = 0; i < block->predecessors.count; i++)
    {
      const struct wo_edge *edge = block->predecessors.items[i];
      bool unwinds = edge->from->last && wo_is_unwind_edge (edge);
      if (unwinds && !lands)
        wo_fault (verifier,
                  "expected a landing for the unwind edge from %B, found none",
                  edge->from);
      else if (lands && !unwinds)
        wo_fault (verifier,
                  "expected only unwind edges to a landing, found another "
                  "from %B",
                  edge->from);
    }
}

bool
wo_verify_structure (struct wo_verifier *verifier)
{
  bool *leaf_seen = XCNEWVEC (bool, verifier->function->value_id_limit);
  WO_FOR_BLOCKS (block, verifier->function)
    {
      verifier->block = block;
      check_edges (verifier, block);
      check_uses (verifier, leaf_seen);
    }
  free (leaf_seen);
  return verifier->fault_count == 0;
}

void
wo_verify_block_shape (struct wo_verifier *verifier)
{
  check_order (verifier, verifier->block);
  check_terminator (verifier, verifier->block);
  check_entries (verifier, verifier->block);
}
