/* Have values computed where they stand, by storing them to a slot that
   nothing reads.

   V8's TurboFan keeps accesses to memory in order, and computes all else as
   late as it can.  That goes wrong in two ways:

   - In a long run of loads with no store, such as an unrolled dot product, all
     the loads come first, and most of their results are spilled.

   - What was hoisted out of a loop sinks back into it, unless its use comes
     before every way out of the loop.  */

#include "graph/builder.h"
#include "passes/passes.h"

/* The registers in which loaded values can wait for their arithmetic, before
   a loop's own values take some.  */
#define SPARE_INTEGERS 7
#define SPARE_FLOATS 10
#define FEWEST_SPARE 4
/* With fewer loads in a run, the spills cost less than the pins would.  */
#define LONG_RUN 14
/* Roughly in cycles: what is worth a pin to keep out of a loop.  */
#define COSTLY 3
/* How much more often it would run in there.  */
#define LEAST_GAIN 4

enum bank
{
  INTEGERS,
  FLOATS,
  BANK_COUNT
};

struct progress
{
  unsigned uses_left; /* Those not yet passed, wherever they are.  */
  unsigned run;       /* The number of the one that it is in.  */
  bool is_from_load;  /* It is a load of that run, or waits for one.  */
};

struct pinner
{
  struct wo_value *slot;
  struct progress *by_id;
  unsigned run;
  /* The arithmetic of this run that waits for its loads.  */
  WO_VEC (struct wo_value *) pending;
  unsigned waiting[BANK_COUNT];
};

static enum bank
bank_of (const struct wo_value *value)
{
  return value->type <= WO_I64 ? INTEGERS : FLOATS;
}

static bool
is_arithmetic (const struct wo_value *value)
{
  return (wo_has (value, WO_COMPUTES | WO_IS_VECTOR)
          || value->opcode == WO_SELECT)
         && !wo_has (value, WO_MAY_TRAP | WO_READS | WO_WRITES);
}

static void
pin (struct pinner *pinner, struct wo_value *value, struct wo_value *before)
{
  struct wo_builder builder = wo_builder_before (before);
  builder.location = value->location;
  if (!pinner->slot)
    pinner->slot = wo_build_temporary (&builder, 16, 16);
  unsigned size = wo_type_size (value->type);
  wo_build_store (&builder, pinner->slot, value, size, size)->flags
      |= WO_VOLATILE;
}

static bool
ends_run (const struct wo_value *value)
{
  return wo_has (value, WO_WRITES | WO_CALLS | WO_ENDS_BLOCK);
}

static void
forget_pending (struct pinner *pinner)
{
  pinner->run++;
  pinner->pending.count = 0;
  pinner->waiting[INTEGERS] = pinner->waiting[FLOATS] = 0;
}

static bool
needs_pin (const struct pinner *pinner, const struct wo_value *value)
{
  return pinner->by_id[value->id].uses_left && value->type != WO_BOOL;
}

/* Pin what is pending before the load NEXT.  The pins need not run, so they go
   behind a test that next to no address passes.  Each test is another, or the
   engine would share them and keep the answer in a register.  */

static void
catch_up (struct pinner *pinner, struct wo_value *next)
{
  struct wo_value *address = wo_operand (next, 0);
  if (address->opcode == WO_ADD)
    address = wo_operand (address, 0);
  bool has_pins = false;
  for (unsigned i = 0; i < pinner->pending.count; i++)
    has_pins |= needs_pin (pinner, pinner->pending.items[i]);
  if (!has_pins || (!address->block && address->opcode != WO_PARAM))
    {
      forget_pending (pinner);
      return;
    }
  struct wo_block *before = next->block, *after = wo_split_block (next);
  struct wo_block *aside = wo_new_block (before->function, before);
  aside->frequency = 0;
  struct wo_builder builder = wo_builder_at_end (before);
  builder.location = next->location;
  wo_build_branch (&builder,
                   wo_build_immediate (&builder, WO_EQ, address,
                                       -1 - (int64_t) (pinner->run % 64)),
                   aside, after, 0);
  builder = wo_builder_at_end (aside);
  wo_build_jump (&builder, after);
  for (unsigned i = 0; i < pinner->pending.count; i++)
    if (needs_pin (pinner, pinner->pending.items[i]))
      pin (pinner, pinner->pending.items[i], aside->last);
  forget_pending (pinner);
}

/* A value that is only used beyond BRANCH, the engine copies to each way on
   that needs it.  So it would copy all that leads there, past the pins that do
   not run.  These do run, and hold the whole chain in place.  Only floats have
   been seen to gain by it.  */

static void
pin_results (struct pinner *pinner, struct wo_value *branch)
{
  for (unsigned i = 0; i < pinner->pending.count; i++)
    if (needs_pin (pinner, pinner->pending.items[i])
        && wo_is_float (pinner->pending.items[i]->type))
      pin (pinner, pinner->pending.items[i], branch);
}

static void
pass_over (struct pinner *pinner, struct wo_value *value)
{
  struct progress *own = &pinner->by_id[value->id];
  *own = (struct progress){ 0, pinner->run, value->opcode == WO_LOAD };
  WO_FOR_USES (use, value)
    own->uses_left++;
  for (unsigned i = 0; i < value->operand_count; i++)
    {
      const struct wo_value *operand = wo_operand (value, i);
      struct progress *its = &pinner->by_id[operand->id];
      if (!operand->block || !its->is_from_load)
        continue;
      its->uses_left--;
      if (!is_arithmetic (value))
        continue;
      own->is_from_load
          |= its->run == pinner->run || operand->opcode == WO_LOAD;
      if (operand->opcode == WO_LOAD && !its->uses_left
          && its->run == pinner->run)
        pinner->waiting[bank_of (operand)]++;
    }
  if (own->is_from_load && value->opcode != WO_LOAD)
    WO_PUSH (pinner->pending, value);
}

/* Return the instruction that ends the run from FIRST.  SPARE has how many
   registers of each kind are left for its loads.  */

static struct wo_value *
pace_run (struct pinner *pinner, struct wo_value *first, const unsigned *spare)
{
  unsigned loads[BANK_COUNT] = { 0 };
  struct wo_value *end = first;
  for (; !ends_run (end); end = end->next)
    loads[bank_of (end)] += end->opcode == WO_LOAD;
  if (loads[INTEGERS] < LONG_RUN && loads[FLOATS] < LONG_RUN)
    return end;
  forget_pending (pinner);
  unsigned ahead[BANK_COUNT] = { loads[INTEGERS], loads[FLOATS] };
  for (struct wo_value *value = first; value != end; value = value->next)
    {
      enum bank bank = bank_of (value);
      if (value->opcode == WO_LOAD && ahead[bank]-- >= FEWEST_SPARE
          && loads[bank] >= LONG_RUN && pinner->waiting[bank] >= spare[bank])
        catch_up (pinner, value);
      pass_over (pinner, value);
    }
  if (end->opcode == WO_BRANCH && first->block != end->block)
    pin_results (pinner, end);
  return end;
}

static void
pace_block (struct pinner *pinner, struct wo_block *block)
{
  unsigned spare[BANK_COUNT] = { SPARE_INTEGERS, SPARE_FLOATS };
  WO_FOR_PHIS (phi, block)
    spare[bank_of (phi)] -= spare[bank_of (phi)] > FEWEST_SPARE;
  for (struct wo_value *next = wo_first_ordinary (block); next;)
    next = pace_run (pinner, next, spare)->next;
}

/* What an engine would sink along with VALUE, counted up to COSTLY.  */

static unsigned
cost_of (const struct wo_value *value, unsigned depth)
{
  if (!is_arithmetic (value) || depth == COSTLY)
    return 0;
  unsigned cost
      = value->opcode == WO_MUL || wo_has (value, WO_ON_FLOATS | WO_IS_VECTOR)
            ? COSTLY
            : !wo_has (value, WO_RESIZES);
  for (unsigned i = 0; i < value->operand_count; i++)
    if (wo_operand (value, i)->block && wo_has_one_use (wo_operand (value, i)))
      cost += cost_of (wo_operand (value, i), depth + 1);
  return cost;
}

/* The nearest block that dominates all the uses of VALUE; its own if there are
   many.  */

static const struct wo_block *
latest_block (const struct wo_value *value)
{
  const struct wo_block *latest = NULL;
  unsigned steps = 0;
  WO_FOR_USES (use, value)
    {
      const struct wo_block *block = use->user->block;
      if (use->user->opcode == WO_PHI)
        block = wo_predecessor (block, use - use->user->operands);
      for (latest = latest ? latest : block;
           ++steps < 64 && !wo_dominates (latest, block);)
        latest = latest->dominator;
      if (steps >= 64)
        return value->block;
    }
  return latest ? latest : value->block;
}

/* By the id of a loop's header: the nearest block that dominates all the ways
   out of the loop.  */

static const struct wo_block **
find_first_exits (const struct wo_function *function)
{
  const struct wo_block **exits
      = XCNEWVEC (const struct wo_block *, function->block_id_limit);
  WO_FOR_BLOCKS (block, function)
    for (unsigned i = 0; block->loop && i < block->successors.count; i++)
      if (!wo_loop_contains (block->loop, wo_successor (block, i)))
        {
          const struct wo_block **first = &exits[block->loop->header->id];
          for (*first = *first ? *first : block;
               !wo_dominates (*first, block);)
            *first = (*first)->dominator;
        }
  return exits;
}

static bool
would_sink (const struct wo_value *value, const struct wo_block **exits)
{
  if (value->type == WO_BOOL || cost_of (value, 0) < COSTLY)
    return false;
  const struct wo_block *latest = latest_block (value);
  if (!latest->loop || wo_loop_contains (latest->loop, value->block)
      || latest->frequency < LEAST_GAIN * value->block->frequency)
    return false;
  const struct wo_block *exit = exits[latest->loop->header->id];
  return exit && !wo_dominates (latest, exit);
}

bool
wo_pin_values (struct wo_function *function,
               const struct wo_options *options ATTRIBUTE_UNUSED)
{
  struct pinner pinner = { 0 };
  const struct wo_block **exits = find_first_exits (function);
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      if (would_sink (value, exits))
        pin (&pinner, value, value->next);
  free (exits);

  pinner.by_id = XCNEWVEC (struct progress, function->value_id_limit);
  WO_FOR_BLOCKS (block, function)
    pace_block (&pinner, block);
  free (pinner.by_id);
  WO_FREE (pinner.pending);
  return pinner.slot != NULL;
}
