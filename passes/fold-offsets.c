/* Move constants and symbols from addresses into the offset of loads and
   stores.  An add wraps and an offset does not, so a base of -4 with an offset
   of 8 would trap: only sums that cannot wrap may move.  */

#include "graph/known-bits.h"
#include "passes/passes.h"

/* How many uses of a base, or instructions after an access, are looked at.  */
#define SEARCH_LIMIT 32

/* An object does not reach this far past the end of all addresses.  */
#define NEARBY 65536

/* Whether SUM steps a pointer on: something else needs it, and nothing else
   needs BASE, which would have to outlive it only for the sake of ACCESS.  */

static bool
is_step (const struct wo_value *sum, const struct wo_value *base,
         const struct wo_value *access)
{
  if (!wo_has_one_use (base) || sum->block != access->block)
    return false;
  unsigned looked = 0;
  for (const struct wo_use *use = sum->uses; use && looked++ < 8;
       use = use->next)
    if (!wo_has (use->user, WO_READS | WO_WRITES)
        || use != use->user->operands)
      return true;
  return false;
}

/* Whether OTHER runs whenever ACCESS does.  */

static bool
runs_with (const struct wo_value *other, const struct wo_value *access)
{
  if (other->block != access->block)
    return wo_dominates (other->block, access->block);
  bool may_leave = false;
  for (unsigned steps = 0; steps < 8 * SEARCH_LIMIT; steps++)
    {
      if (access == other || !access)
        return !access || !may_leave;
      may_leave |= wo_has (access, WO_CALLS);
      access = access->next;
    }
  return false;
}

/* Whether BASE is itself an address in memory when ACCESS runs.  */

static bool
is_accessed (const struct wo_value *base, const struct wo_value *access)
{
  unsigned looked = 0;
  for (const struct wo_use *use = base->uses; use && looked++ < SEARCH_LIMIT;
       use = use->next)
    if ((use->user->opcode == WO_LOAD || use->user->opcode == WO_STORE)
        && use == use->user->operands && runs_with (use->user, access))
      return true;
  return false;
}

/* Whether VALUE is below 2^31.  KNOWN is filled on first need.  */

static bool
is_small (struct wo_function *function, struct wo_known_bits *known,
          const struct wo_value *value)
{
  if (!known->by_id)
    {
      unsigned count;
      struct wo_block **order = wo_reverse_postorder (function, &count);
      wo_compute_known_bits (known, order, count);
      free (order);
    }
  return wo_bits_of (known, value).zeros >> 31 & 1;
}

static bool
fold_one (struct wo_value *access, struct wo_known_bits *known)
{
  struct wo_memory_ref *memory = &access->memory;
  struct wo_value *sum = wo_operand (access, 0);
  if (sum->opcode != WO_ADD)
    return false;
  struct wo_value *base = wo_operand (sum, 0), *term = wo_operand (sum, 1);
  struct wo_symbol *symbol = NULL;
  int64_t offset;
  if (term->opcode == WO_CONST)
    offset = wo_signed_value (term);
  else if (term->opcode == WO_ADDRESS && !memory->symbol
           && term->address.symbol->kind == WO_SYMBOL_DATA
           && !term->address.symbol->is_thread_local)
    {
      symbol = term->address.symbol;
      offset = term->address.offset;
    }
  else
    return false;

  int64_t total = offset + memory->offset;
  if (offset < 0 || total > INT32_MAX
      || (!symbol && is_step (sum, base, access)))
    return false;
  struct wo_function *function = access->block->function;
  bool is_near
      = !symbol && !memory->symbol && total <= NEARBY && !function->exact;
  if (!(sum->flags & WO_NO_WRAP) && !(is_near && is_accessed (base, access))
      && !is_small (function, known, base))
    return false;
  if (symbol)
    memory->symbol = symbol;
  memory->offset = total;
  wo_set_operand (access, 0, base);
  return true;
}

bool
wo_fold_offsets (struct wo_function *function,
                 const struct wo_options *options)
{
  (void) options;
  if (!wo_may_hold (function, WO_READS | WO_WRITES))
    return false;
  struct wo_known_bits known = { 0 };
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      if (wo_is_scalar_access (value))
        for (unsigned steps = 0; steps < 4 && fold_one (value, &known);
             steps++)
          changed = true;
  free (known.by_id);
  return changed;
}
