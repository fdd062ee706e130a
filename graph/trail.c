/* Following values and slots through the passes.  */

#include "graph/trail.h"

void
wo_start_trail (struct wo_function *function, struct wo_source *source)
{
  function->trail = XCNEW (struct wo_trail);
  function->trail->source = source;
}

void
wo_free_trail (struct wo_trail *trail)
{
  if (!trail)
    return;
  WO_FREE (trail->values);
  WO_FREE (trail->slots);
  free (trail);
}

static struct wo_value_fate *
value_fate (struct wo_trail *trail, const struct wo_value *value)
{
  while (trail->values.count <= value->id)
    WO_PUSH (trail->values, (struct wo_value_fate){ 0 });
  return &trail->values.items[value->id];
}

static struct wo_slot_fate *
slot_fate (struct wo_trail *trail, const struct wo_slot *slot)
{
  while (trail->slots.count <= slot->id)
    WO_PUSH (trail->slots, (struct wo_slot_fate){ 0 });
  return &trail->slots.items[slot->id];
}

/* The last in VALUE's chain of replacements, or the first that is lost.  */

static struct wo_value *
end_of_chain (struct wo_trail *trail, struct wo_value *value)
{
  struct wo_value *end = value;
  while (value_fate (trail, end)->replacement)
    end = value_fate (trail, end)->replacement;
  while (value != end)
    {
      struct wo_value_fate *fate = value_fate (trail, value);
      value = fate->replacement;
      fate->replacement = end;
    }
  return end;
}

void
wo_note_replacement (struct wo_function *function, const struct wo_value *old,
                     struct wo_value *replacement)
{
  struct wo_trail *trail = function->trail;
  if (!trail || value_fate (trail, old)->is_lost
      || value_fate (trail, old)->replacement)
    return;
  /* A pass may put a stand-in for a value, and then the value for that.  */
  if (!replacement || end_of_chain (trail, replacement) == old
      || old->type != replacement->type)
    value_fate (trail, old)->is_lost = true;
  else
    value_fate (trail, old)->replacement = replacement;
}

void
wo_lose_value (const struct wo_value *value)
{
  struct wo_trail *trail = value->block->function->trail;
  if (trail)
    value_fate (trail, value)->is_lost = true;
}

struct wo_value *
wo_follow_value (struct wo_trail *trail, struct wo_value *value)
{
  value = end_of_chain (trail, value);
  return value_fate (trail, value)->is_lost ? NULL : value;
}

void
wo_lose_slot (struct wo_function *function, const struct wo_slot *slot)
{
  if (function->trail && slot)
    slot_fate (function->trail, slot)->is_lost = true;
}

void
wo_note_slot_offset (struct wo_function *function, const struct wo_slot *slot,
                     int64_t offset)
{
  if (!function->trail)
    return;
  struct wo_slot_fate *fate = slot_fate (function->trail, slot);
  fate->offset = offset;
  fate->is_placed = true;
}

bool
wo_find_slot (const struct wo_trail *trail, const struct wo_slot *slot,
              int64_t *offset)
{
  if (slot->id >= trail->slots.count)
    return false;
  const struct wo_slot_fate *fate = &trail->slots.items[slot->id];
  *offset = fate->offset;
  return fate->is_placed && !fate->is_lost;
}
