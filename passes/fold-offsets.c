/* Move constants and symbols from addresses into the offset of loads and
   stores.  An add wraps and an offset does not, so a base of -4 with an offset
   of 8 would trap: only sums that cannot wrap may move.  */

#include "graph/builder.h"
#include "graph/known-bits.h"
#include "passes/passes.h"

/* How many uses of a base are looked at.  */
#define SEARCH_LIMIT 32

/* An object does not reach this far past the end of all addresses.  */
#define NEARBY 65536

struct folder
{
  struct wo_known_bits known; /* Filled on first need.  */
  /* By value id.  Calls, which may not return, cut a block into stretches.  */
  unsigned *stretch;
  /* By value id: an access at that address, in the block at hand if any.  */
  const struct wo_value **witness;
  /* The accesses of one stretch whose addresses still add a constant.  */
  WO_VEC (struct wo_value *) left;
};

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
runs_with (const struct folder *folder, const struct wo_value *other,
           const struct wo_value *access)
{
  if (other->block != access->block)
    return wo_dominates (other->block, access->block);
  return folder->stretch[other->id] <= folder->stretch[access->id];
}

/* Whether BASE is itself an address in memory when ACCESS runs.  */

static bool
is_accessed (const struct folder *folder, const struct wo_value *base,
             const struct wo_value *access)
{
  const struct wo_value *latest = folder->witness[base->id];
  if (latest && runs_with (folder, latest, access))
    return true;
  unsigned looked = 0;
  for (const struct wo_use *use = base->uses; use && looked++ < SEARCH_LIMIT;
       use = use->next)
    if ((use->user->opcode == WO_LOAD || use->user->opcode == WO_STORE)
        && use == use->user->operands && runs_with (folder, use->user, access))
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
fold_one (struct folder *folder, struct wo_value *access)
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
  if (!(sum->flags & WO_NO_WRAP)
      && !(is_near && is_accessed (folder, base, access))
      && !is_small (function, &folder->known, base))
    return false;
  if (symbol)
    memory->symbol = symbol;
  memory->offset = total;
  wo_set_operand (access, 0, base);
  return true;
}

static const struct wo_value *
base_of (const struct wo_value *access)
{
  return wo_operand (wo_operand (access, 0), 0);
}

static int64_t
addend_of (const struct wo_value *access)
{
  return wo_signed_value (wo_operand (wo_operand (access, 0), 1));
}

static int
compare_accesses (const void *first, const void *second)
{
  const struct wo_value *a = *(struct wo_value *const *) first;
  const struct wo_value *b = *(struct wo_value *const *) second;
  if (base_of (a) != base_of (b))
    return base_of (a)->id < base_of (b)->id ? -1 : 1;
  if (addend_of (a) != addend_of (b))
    return addend_of (a) < addend_of (b) ? -1 : 1;
  return (a->id > b->id) - (a->id < b->id);
}

/* Of accesses that run together at p - 8 and p - 4, the lowest has a valid
   address, and the others can count from there.  They start at FIRST.  */

static bool
share_bases (struct folder *folder, struct wo_value *first)
{
  struct wo_value **left = folder->left.items;
  unsigned count = folder->left.count;
  folder->left.count = 0;
  if (count < 2)
    return false;
  qsort (left, count, sizeof (struct wo_value *), compare_accesses);
  bool changed = false;
  for (unsigned i = 0, end; i < count; i = end)
    {
      struct wo_value *base = wo_operand (wo_operand (left[i], 0), 0);
      int64_t least = addend_of (left[i]);
      for (end = i + 1;
           end < count && base_of (left[end]) == base
           && addend_of (left[end]) - least + left[end]->memory.offset
                  <= NEARBY;)
        end++;
      if (addend_of (left[end - 1]) == least)
        continue;
      bool is_here
          = base->block == first->block && base->opcode != WO_PHI
            && folder->stretch[base->id] == folder->stretch[left[i]->id];
      struct wo_builder builder
          = wo_builder_before (is_here ? base->next : first);
      struct wo_value *lowest
          = wo_build_immediate (&builder, WO_ADD, base, least);
      for (unsigned k = i; k < end; k++)
        {
          left[k]->memory.offset += addend_of (left[k]) - least;
          wo_set_operand (left[k], 0, lowest);
        }
      changed = true;
    }
  return changed;
}

static bool
still_adds (const struct wo_value *access)
{
  const struct wo_value *sum = wo_operand (access, 0);
  return sum->opcode == WO_ADD && wo_operand (sum, 1)->opcode == WO_CONST
         && !access->memory.symbol && !access->block->function->exact
         && !is_step (sum, wo_operand (sum, 0), access);
}

static bool
fold_block (struct folder *folder, struct wo_block *block)
{
  unsigned stretch = 0;
  WO_FOR_INSTRUCTIONS (value, block)
    {
      folder->stretch[value->id] = stretch;
      stretch += wo_has (value, WO_CALLS);
      if (value->opcode != WO_LOAD && value->opcode != WO_STORE)
        continue;
      const struct wo_value **witness
          = &folder->witness[wo_operand (value, 0)->id];
      if (!*witness || (*witness)->block != block)
        *witness = value;
    }

  bool changed = false;
  struct wo_value *first = wo_first_ordinary (block);
  WO_FOR_INSTRUCTIONS (value, block)
    if (wo_has (value, WO_CALLS | WO_ENDS_BLOCK))
      {
        changed |= share_bases (folder, first);
        first = value->next;
      }
    else if (wo_is_scalar_access (value))
      {
        for (unsigned steps = 0; steps < 4 && fold_one (folder, value);
             steps++)
          changed = true;
        if (still_adds (value))
          WO_PUSH (folder->left, value);
      }
  return changed;
}

bool
wo_fold_offsets (struct wo_function *function,
                 const struct wo_options *options)
{
  (void) options;
  if (!wo_may_hold (function, WO_READS | WO_WRITES))
    return false;
  unsigned limit = function->value_id_limit;
  struct folder folder
      = { .stretch = XCNEWVEC (unsigned, limit),
          .witness = XCNEWVEC (const struct wo_value *, limit) };
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    changed |= fold_block (&folder, block);
  free (folder.known.by_id);
  free (folder.stretch);
  free (folder.witness);
  WO_FREE (folder.left);
  return changed;
}
