/* Add the terms of a sum in the order in which they are ready.

   The folder moves a constant outwards, and an engine then adds it together
   with the last term, in one instruction that takes twice as long as a plain
   add.  In the rounds of a hash, everything waits for that.

     ((a + b) + late) + 7   =>   ((a + 7) + b) + late  */

#include "graph/builder.h"
#include "passes/passes.h"

#define TERM_LIMIT 8
/* Roughly in cycles.  */
#define LOAD_TIME 4
#define PRODUCT_TIME 3

struct sum
{
  struct wo_value *terms[TERM_LIMIT]; /* The earliest first.  */
  unsigned count;
};

/* How long after the start of BLOCK its code can use VALUE.  */

static unsigned
ready_in (const unsigned *times, const struct wo_block *block,
          const struct wo_value *value)
{
  return value && value->block == block ? times[value->id] : 0;
}

static unsigned
time_of (const unsigned *times, const struct wo_value *value)
{
  if (value->opcode == WO_PHI)
    return 0;
  unsigned start = 0;
  for (unsigned i = 0; i < value->operand_count; i++)
    if (ready_in (times, value->block, wo_operand (value, i)) > start)
      start = times[wo_operand (value, i)->id];
  if (value->opcode == WO_LOAD)
    return start + LOAD_TIME;
  return start + (value->opcode == WO_MUL ? PRODUCT_TIME : 1);
}

/* Put the terms of VALUE in SUM.  Return false if they are too many.  */

static bool
gather (struct sum *sum, struct wo_value *value, const struct wo_block *block,
        const unsigned *times, unsigned depth)
{
  if (depth == TERM_LIMIT || sum->count == TERM_LIMIT)
    return false;
  if (value->opcode == WO_ADD && value->block == block
      && wo_has_one_use (value))
    return gather (sum, wo_operand (value, 0), block, times, depth + 1)
           && gather (sum, wo_operand (value, 1), block, times, depth + 1);
  unsigned place = sum->count++, ready = ready_in (times, block, value);
  for (; place && ready_in (times, block, sum->terms[place - 1]) > ready;
       place--)
    sum->terms[place] = sum->terms[place - 1];
  sum->terms[place] = value;
  return true;
}

/* An access takes the constant for nothing, as its offset.  */

static bool
is_address (const struct wo_value *value)
{
  WO_FOR_USES (use, value)
    if (wo_has (use->user, WO_HAS_MEMORY_REF) && use == use->user->operands)
      return true;
  return false;
}

/* Only the last add is kept, so that there are no new values to time.  */

static bool
reorder (struct wo_value *root, const unsigned *times)
{
  struct wo_block *block = root->block;
  struct sum sum = { .count = 0 };
  if (root->opcode != WO_ADD || wo_operand (root, 1)->opcode != WO_CONST
      || is_address (root)
      || !gather (&sum, wo_operand (root, 0), block, times, 0)
      || sum.count < 3)
    return false;
  struct wo_value *last = sum.terms[sum.count - 1];
  if (ready_in (times, block, last)
      < ready_in (times, block, sum.terms[sum.count - 2]) + 2)
    return false;

  struct wo_builder builder = wo_builder_before (root);
  struct wo_value *early
      = wo_build_binary (&builder, WO_ADD, sum.terms[0], wo_operand (root, 1));
  for (unsigned i = 1; i < sum.count - 1; i++)
    early = wo_build_binary (&builder, WO_ADD, early, sum.terms[i]);
  wo_set_operand (root, 0, early);
  wo_set_operand (root, 1, last);
  root->flags &= ~WO_NO_WRAP;
  return true;
}

bool
wo_order_sums (struct wo_function *function,
               const struct wo_options *options ATTRIBUTE_UNUSED)
{
  unsigned *times = XCNEWVEC (unsigned, function->value_id_limit);
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      times[value->id] = time_of (times, value);
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      changed |= reorder (value, times);
  free (times);
  return changed;
}
