/* Deciding whether two accesses to memory may touch the same bytes.  */

#include "graph/alias.h"

#include "graph/evaluate.h"

/* How many adds an address is followed through.  */
#define ADD_LIMIT 6

/* Take LEAF into PLACE, if it is a term that PLACE has room for.  */

static bool
add_term (struct wo_place *place, const struct wo_value *leaf)
{
  if (leaf->opcode == WO_CONST)
    {
      place->offset += leaf->bits[0];
      return true;
    }
  if ((leaf->opcode != WO_ADDRESS && leaf->opcode != WO_SLOT) || place->symbol
      || place->slot)
    return false;
  if (leaf->opcode == WO_SLOT)
    place->slot = leaf->address.slot;
  else
    place->symbol = leaf->address.symbol;
  place->offset += leaf->address.offset;
  return true;
}

static struct wo_place
bare_place (const struct wo_value *access)
{
  struct wo_place place = { .access = access };
  if (wo_is_scalar_access (access))
    {
      place.symbol = access->memory.symbol;
      place.offset = access->memory.offset;
      place.size = access->memory.size;
      place.is_within = place.symbol;
    }
  else if (access->opcode == WO_SLOT_END)
    place.size = wo_operand (access, 0)->address.slot->size;
  else if (wo_operand (access, 2)->opcode == WO_CONST)
    place.size = wo_operand (access, 2)->bits[0];
  return place;
}

/* Integer arithmetic may lead from one object's address to another's, so an
   index is trusted to stay within only where its add promises not to wrap.  */

struct wo_place
wo_place_at (const struct wo_value *access, struct wo_value *address)
{
  struct wo_place place = bare_place (access);
  /* Places are equal modulo 2^32, but a sum that wraps succeeds where an
     offset traps.  So neither may stand in for the other.  */
  if (address->type == WO_I32 && wo_trap_matters (access)
      && (address->opcode != WO_CONST
          || address->bits[0] + place.offset > UINT32_MAX))
    {
      place.index = address;
      return place;
    }
  for (unsigned i = 0; i < ADD_LIMIT && address->opcode == WO_ADD
                       && add_term (&place, wo_operand (address, 1));
       i++)
    {
      if (wo_operand (address, 1)->opcode != WO_CONST)
        place.is_within = address->flags & WO_NO_WRAP;
      address = wo_operand (address, 0);
    }
  if (add_term (&place, address))
    place.is_within = place.symbol || place.slot;
  else
    place.index = address;
  place.offset &= wo_type_mask (address->type);
  if (access->opcode == WO_SLOT_END)
    place.offset = 0;
  return place;
}

struct wo_place
wo_place_of (const struct wo_value *access)
{
  return wo_place_at (access, wo_operand (access, 0));
}

/* How far TO starts after FROM, which has the same base.  */

static uint64_t
distance (const struct wo_place *from, const struct wo_place *to)
{
  return (to->offset - from->offset)
         & wo_type_mask (wo_operand (from->access, 0)->type);
}

bool
wo_place_covers (const struct wo_place *outer, const struct wo_place *inner)
{
  return wo_same_base (outer, inner) && inner->size
         && inner->size <= outer->size
         && distance (outer, inner) <= outer->size - inner->size;
}

static bool
is_private (const struct wo_aliasing *aliasing, const struct wo_slot *slot)
{
  return slot && slot->id < aliasing->slot_count
         && !(aliasing->slot_uses[slot->id] & WO_SLOT_ESCAPES);
}

/* Whether PLACE's index was made after the analysis, and so may be derived
   from any slot.  */

static bool
is_untraced (const struct wo_aliasing *aliasing, const struct wo_place *place)
{
  return place->index && place->index->id >= aliasing->value_count
         && aliasing->slot_count && !wo_has (place->index, WO_IS_LEAF);
}

struct wo_slot *
wo_private_slot (const struct wo_aliasing *aliasing,
                 const struct wo_place *place)
{
  struct wo_slot *slot = place->slot;
  if (!slot && place->index && place->index->opcode == WO_SLOT)
    slot = place->index->address.slot;
  else if (!slot && place->index && place->index->id < aliasing->value_count)
    slot = aliasing->origins[place->index->id];
  return is_private (aliasing, slot) ? slot : NULL;
}

static bool
is_read_only (const struct wo_place *place)
{
  return place->is_within && place->symbol && place->symbol->read_only;
}

/* The caller cannot have had a pointer to one of our slots.  */

static bool
is_outside_frame (const struct wo_place *place)
{
  return !place->slot
         && (place->is_within
             || (place->index && place->index->opcode == WO_PARAM));
}

/* Whether PLACE is in this function's frame, before or after lowering.  */

static bool
is_in_frame (const struct wo_place *place)
{
  return place->slot ? place->is_within
                     : place->index && place->index->opcode == WO_STACK_SAVE
                           && !place->symbol;
}

static bool
in_different_objects (const struct wo_aliasing *aliasing,
                      const struct wo_place *a, const struct wo_place *b)
{
  const struct wo_slot *first = wo_private_slot (aliasing, a);
  const struct wo_slot *second = wo_private_slot (aliasing, b);
  if (first != second)
    return (first || !is_untraced (aliasing, a))
           && (second || !is_untraced (aliasing, b));
  if (a->is_within && b->is_within)
    return a->slot != b->slot
           || (a->symbol != b->symbol
               && (a->symbol->distinct || b->symbol->distinct));
  return (is_in_frame (a) && is_outside_frame (b))
         || (is_in_frame (b) && is_outside_frame (a));
}

static const struct wo_memory_ref *
facts_of (const struct wo_place *place)
{
  static const struct wo_memory_ref none;
  enum wo_opcode opcode = place->access->opcode;
  return opcode == WO_LOAD || opcode == WO_STORE ? &place->access->memory
                                                 : &none;
}

static bool
sets_conflict (const struct wo_module *module, int a, int b)
{
  return !a || !b || a == b
         || (module->alias_sets_conflict
             && module->alias_sets_conflict (a, b));
}

/* FEEDS says that A is written and B is read later, the one question that
   alias sets answer.  */

static bool
may_overlap (const struct wo_aliasing *aliasing, const struct wo_place *a,
             const struct wo_place *b, bool feeds)
{
  if (wo_same_base (a, b))
    return !a->size || !b->size || distance (a, b) < a->size
           || distance (b, a) < b->size;
  if (in_different_objects (aliasing, a, b))
    return false;
  const struct wo_memory_ref *first = facts_of (a), *second = facts_of (b);
  if (first->restrict_clique
      && first->restrict_clique == second->restrict_clique
      && first->restrict_base != second->restrict_base)
    return false;
  /* As in GCC, a variable may be read as any type where its name shows.  */
  return !feeds || (a->symbol && a->symbol == b->symbol)
         || (a->slot && a->slot == b->slot)
         || sets_conflict (aliasing->function->module, first->alias_set,
                           second->alias_set);
}

static bool
has_place (const struct wo_value *instruction)
{
  return wo_has (instruction, WO_HAS_MEMORY_REF)
         || instruction->opcode == WO_SLOT_END;
}

static bool
leaves_function (const struct wo_value *instruction)
{
  return instruction->opcode == WO_RETURN || instruction->opcode == WO_TRAP;
}

bool
wo_writes_memory (const struct wo_value *instruction)
{
  if (wo_has (instruction, WO_CALLS))
    return !wo_call_purity (instruction);
  return wo_has (instruction, WO_WRITES) || instruction->flags & WO_VOLATILE
         || instruction->opcode == WO_MEMORY_GROW;
}

bool
wo_reads_memory (const struct wo_value *instruction)
{
  if (wo_has (instruction, WO_CALLS))
    return !(wo_call_purity (instruction) & WO_CONST_CALL);
  return wo_has (instruction, WO_READS) || leaves_function (instruction);
}

static bool
may_write (const struct wo_aliasing *aliasing, const struct wo_value *writer,
           const struct wo_place *place, bool feeds)
{
  if (!wo_writes_memory (writer) || writer->opcode == WO_LOAD
      || is_read_only (place))
    return false;
  if (!has_place (writer))
    return !wo_private_slot (aliasing, place);
  struct wo_place written = wo_place_of (writer);
  return may_overlap (aliasing, &written, place, feeds);
}

/* Whether INSTRUCTION is atomic, lacks the flag ORDER, and is apart from
   PLACE. What other threads write is seen only after an acquire, and they see
   what this one wrote only by a release.  */

static bool
is_unordered_with (const struct wo_aliasing *aliasing,
                   const struct wo_value *instruction, unsigned order,
                   const struct wo_place *place)
{
  if (!wo_has (instruction, WO_IS_ATOMIC) || instruction->flags & order)
    return false;
  struct wo_place own = wo_place_of (instruction);
  return !may_overlap (aliasing, &own, place, false);
}

bool
wo_may_clobber (const struct wo_aliasing *aliasing,
                const struct wo_value *writer, const struct wo_place *place)
{
  if (is_unordered_with (aliasing, writer, WO_ACQUIRE, place))
    return false;
  return may_write (aliasing, writer, place, true);
}

bool
wo_may_read (const struct wo_aliasing *aliasing, const struct wo_value *reader,
             const struct wo_place *place)
{
  if (!wo_reads_memory (reader)
      || is_unordered_with (aliasing, reader, WO_RELEASE, place))
    return false;
  if (!has_place (reader))
    return !wo_private_slot (aliasing, place)
           && !(leaves_function (reader) && place->is_within && place->slot);
  struct wo_place read = wo_place_at (
      reader, wo_operand (reader, reader->opcode == WO_MEMCOPY));
  return may_overlap (aliasing, place, &read, true);
}

/* Whether WRITER may change anything that OTHER reads or writes.  */

static bool
disturbs (const struct wo_aliasing *aliasing, const struct wo_value *writer,
          const struct wo_value *other, bool writer_is_first)
{
  if (!wo_writes_memory (writer)
      || (!wo_reads_memory (other) && !wo_writes_memory (other)))
    return false;
  if (!has_place (other))
    {
      if (!has_place (writer))
        return true;
      struct wo_place written = wo_place_of (writer);
      return !wo_private_slot (aliasing, &written);
    }
  struct wo_place place = wo_place_of (other);
  if (may_write (aliasing, writer, &place,
                 writer_is_first && other->opcode == WO_LOAD))
    return true;
  if (other->opcode != WO_MEMCOPY)
    return false;
  place = wo_place_at (other, wo_operand (other, 1));
  return may_write (aliasing, writer, &place, false);
}

static bool
is_ordered (const struct wo_value *instruction)
{
  if (wo_has (instruction, WO_CALLS))
    return !wo_call_purity (instruction);
  return wo_has (instruction, WO_HAS_EFFECT)
         || instruction->flags & WO_VOLATILE;
}

/* Whether FIRST may trap, and whether SECOND ran first would then show.
   Unless the function is exact, a store shows only to the host, after a trap
   that C gives no meaning.  */

static bool
trap_would_show (const struct wo_value *first, const struct wo_value *second)
{
  /* Two loads trap alike.  */
  if (wo_trap_matters (first)
      && (wo_writes_memory (second)
          || (wo_trap_matters (second)
              && (first->opcode != WO_LOAD || second->opcode != WO_LOAD))))
    return true;
  return wo_has (first, WO_MAY_TRAP)
         && (is_ordered (second)
             || (!has_place (first) && wo_writes_memory (second)));
}

bool
wo_may_reorder (const struct wo_aliasing *aliasing,
                const struct wo_value *first, const struct wo_value *second)
{
  return !(is_ordered (first) && is_ordered (second))
         && !trap_would_show (first, second)
         && !trap_would_show (second, first)
         && !disturbs (aliasing, first, second, true)
         && !disturbs (aliasing, second, first, false);
}
