/* Replacing a load by the value that was stored there or loaded from there
   before, on every path.  */

#include "passes/join-loads.h"
#include "passes/passes.h"

/* Two loads of one place with one clobber read the same bytes.  */
struct known_load
{
  struct wo_place place;
  const struct wo_access *clobber;
  struct wo_value *load;
};

struct forwarder
{
  struct wo_memory_ssa *ssa;
  htab_t known_loads;
  struct obstack storage;
};

static hashval_t
hash_load (const void *entry)
{
  const struct known_load *known = entry;
  const struct wo_place *place = &known->place;
  uint64_t sum = (uintptr_t) known->clobber + 3 * (uintptr_t) place->index
                 + 5 * (uintptr_t) place->symbol + 7 * (uintptr_t) place->slot
                 + place->offset;
  return sum * 0x9e3779b97f4a7c15 >> 32;
}

static int
loads_equal (const void *first, const void *second)
{
  const struct known_load *a = first, *b = second;
  return a->clobber == b->clobber && wo_same_base (&a->place, &b->place)
         && a->place.offset == b->place.offset;
}

static bool
take_from (struct wo_value *supplier, const struct known_load *wanted)
{
  if (!wo_supplies (supplier, &wanted->place))
    return false;
  struct wo_builder builder = wo_builder_before (wanted->load);
  wo_replace (wanted->load,
              wo_supplied_value (&builder, supplier, &wanted->place));
  return true;
}

static bool
take_from_edges (struct forwarder *forwarder, const struct known_load *wanted)
{
  struct wo_block *block = wanted->clobber->block;
  struct wo_load_join join;
  /* A phi costs a little on every edge, so it is not for a rare load.  */
  if (wanted->load->block->frequency < block->frequency / 2
      || !wo_plan_load_join (forwarder->ssa, wanted->load, block, &join)
      || join.missing_count)
    return false;
  wo_join_load (&join);
  return true;
}

static bool
forward (struct forwarder *forwarder, struct wo_value *load)
{
  struct known_load wanted
      = { wo_place_of (load), wo_clobber_of (forwarder->ssa, load), load };
  enum wo_access_kind kind = wanted.clobber->kind;
  if (kind == WO_MEMORY_DEF
      && take_from (wanted.clobber->instruction, &wanted))
    return true;
  const struct known_load *earlier
      = htab_find (forwarder->known_loads, &wanted);
  if (earlier && wo_dominates (earlier->load->block, load->block)
      && take_from (earlier->load, &wanted))
    return true;
  if (kind == WO_MEMORY_PHI && take_from_edges (forwarder, &wanted))
    return true;
  *htab_find_slot (forwarder->known_loads, &wanted, INSERT)
      = obstack_copy (&forwarder->storage, &wanted, sizeof wanted);
  return false;
}

bool
wo_forward_loads (struct wo_function *function,
                  const struct wo_options *options ATTRIBUTE_UNUSED)
{
  if (!wo_may_hold (function, WO_READS))
    return false;
  struct forwarder forwarder
      = { .ssa = function->memory_ssa,
          .known_loads = htab_create (64, hash_load, loads_equal, NULL) };
  obstack_init (&forwarder.storage);
  bool changed = false;
  for (struct wo_block *block = function->first_block; block;
       block = wo_next_in_dominator_tree (block))
    WO_FOR_INSTRUCTIONS (value, block)
      if (value->opcode == WO_LOAD && !(value->flags & WO_VOLATILE))
        changed |= forward (&forwarder, value);
  htab_delete (forwarder.known_loads);
  obstack_free (&forwarder.storage, NULL);
  return changed;
}
