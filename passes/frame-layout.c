/* Find when each slot lives, and lay out the frame.

   A slot lives from any use of its address, or of a value computed from it, to
   the next slot_end.  Following computed values matters because an address is
   often worked out once, ahead of a loop in which the slot dies each time.  */

#include "passes/frame-layout.h"

#include "graph/ranges.h"
#include "passes/abi.h"

/* How many of the latest places a slot tries to share.  */
#define PLACES_TRIED 64

struct event
{
  unsigned position;
  struct wo_value *instruction;
};

struct event_list
{
  struct event *items;
  unsigned count, capacity;
};

/* Room in the frame for slots that are never alive together.  */
struct place
{
  uint64_t offset;
  uint32_t size, align;
  bool shared;
  struct wo_range_set busy;
};

struct analysis
{
  struct wo_function *function;
  unsigned *positions;       /* By value id.  */
  struct event_list *events; /* By slot id.  */
  /* These hold 1 more than the id of the slot that last reached them.  */
  unsigned *value_seen, *block_entered, *block_has_events;
  unsigned *first_event; /* By block id.  */
};

static void
collect_events (struct analysis *analysis)
{
  unsigned position = 0;
  WO_FOR_BLOCKS (block, analysis->function)
    WO_FOR_INSTRUCTIONS (value, block)
      {
        analysis->positions[value->id] = position;
        for (unsigned i = 0; i < value->operand_count; i++)
          if (wo_operand (value, i)->opcode == WO_SLOT)
            {
              unsigned id = wo_operand (value, i)->address.slot->id;
              WO_PUSH (analysis->events[id],
                       ((struct event){ position, value }));
            }
        position++;
      }
}

static bool
passes_address_on (const struct wo_value *value)
{
  return value->type != WO_VOID
         && !wo_has (value, WO_READS | WO_COMPARES | WO_HAS_EFFECT);
}

static int
compare_events (const void *first, const void *second)
{
  const struct event *a = first, *b = second;
  return (a->position > b->position) - (a->position < b->position);
}

static void
add_derived_events (struct analysis *analysis, unsigned id)
{
  struct event_list *events = &analysis->events[id];
  for (unsigned i = 0; i < events->count; i++)
    {
      struct wo_value *value = events->items[i].instruction;
      if (!passes_address_on (value)
          || analysis->value_seen[value->id] == id + 1)
        continue;
      analysis->value_seen[value->id] = id + 1;
      WO_FOR_USES (use, value)
        if (use->user->opcode != WO_SLOT_END)
          WO_PUSH (*events,
                   ((struct event){ analysis->positions[use->user->id],
                                    use->user }));
    }
  qsort (events->items, events->count, sizeof *events->items, compare_events);
}

/* Add to RANGES where the slot lives in BLOCK, which it enters ALIVE or not.
   Return whether it leaves alive.  */

static bool
scan_block (const struct analysis *analysis, unsigned id,
            const struct wo_block *block, bool alive,
            struct wo_range_list *ranges)
{
  const struct event_list *events = &analysis->events[id];
  unsigned start = analysis->positions[block->first->id];
  if (analysis->block_has_events[block->id] == id + 1)
    for (unsigned i = analysis->first_event[block->id];
         i < events->count && events->items[i].instruction->block == block;
         i++)
      {
        const struct event *event = &events->items[i];
        bool ends = event->instruction->opcode == WO_SLOT_END;
        if (ends && alive)
          WO_PUSH (*ranges, ((struct wo_range){ start, event->position + 1 }));
        else if (!ends && !alive)
          start = event->position;
        alive = !ends;
      }
  if (alive)
    WO_PUSH (*ranges, ((struct wo_range){
                          start, analysis->positions[block->last->id] + 1 }));
  return alive;
}

static void
find_lifetime (struct analysis *analysis, unsigned id,
               struct wo_range_list *ranges)
{
  add_derived_events (analysis, id);
  const struct event_list *events = &analysis->events[id];
  WO_VEC (struct wo_block *) left_alive = { 0 };
  ranges->count = 0;
  for (unsigned i = 0; i < events->count; i++)
    {
      struct wo_block *block = events->items[i].instruction->block;
      if (analysis->block_has_events[block->id] == id + 1)
        continue;
      analysis->block_has_events[block->id] = id + 1;
      analysis->first_event[block->id] = i;
      if (scan_block (analysis, id, block, false, ranges))
        WO_PUSH (left_alive, block);
    }
  while (left_alive.count)
    {
      const struct wo_block *block = WO_POP (left_alive);
      for (unsigned i = 0; i < block->successors.count; i++)
        {
          struct wo_block *next = wo_successor (block, i);
          if (analysis->block_entered[next->id] == id + 1)
            continue;
          analysis->block_entered[next->id] = id + 1;
          if (scan_block (analysis, id, next, true, ranges))
            WO_PUSH (left_alive, next);
        }
    }
  WO_FREE (left_alive);
  wo_tidy_ranges (ranges);
}

static unsigned
count_ends (const struct event_list *events)
{
  unsigned count = 0;
  for (unsigned i = 0; i < events->count; i++)
    count += events->items[i].instruction->opcode == WO_SLOT_END;
  return count;
}

/* Largest first: a place is as large as its first slot.  */

static int
compare_slots (const void *first, const void *second)
{
  const struct wo_slot *a = *(struct wo_slot *const *) first;
  const struct wo_slot *b = *(struct wo_slot *const *) second;
  if (a->is_frame_top != b->is_frame_top)
    return a->is_frame_top ? -1 : 1;
  if (a->size != b->size)
    return a->size > b->size ? -1 : 1;
  return a->id < b->id ? -1 : 1;
}

/* Fill PLACES, and CHOSEN with each used slot's.  Return how many it took.  */

static unsigned
share_places (struct analysis *analysis, struct place *places,
              struct place **chosen)
{
  struct wo_function *function = analysis->function;
  size_t bytes = function->slots.count * sizeof (struct wo_slot *);
  struct wo_slot **slots = xmemdup (function->slots.items, bytes, bytes);
  qsort (slots, function->slots.count, sizeof (struct wo_slot *),
         compare_slots);
  struct wo_range_list ranges = { 0 };
  unsigned count = 0;
  for (unsigned i = 0; i < function->slots.count; i++)
    {
      const struct wo_slot *slot = slots[i];
      unsigned ends = count_ends (&analysis->events[slot->id]);
      if (ends == analysis->events[slot->id].count)
        continue;
      struct place *place = places + count;
      if (ends)
        {
          find_lifetime (analysis, slot->id, &ranges);
          place -= count < PLACES_TRIED ? count : PLACES_TRIED;
          while (place < places + count
                 && (!place->shared
                     || wo_ranges_meet (&place->busy, ranges.items,
                                        ranges.count)))
            place++;
          wo_add_ranges (&place->busy, &function->storage, ranges.items,
                         ranges.count);
        }
      if (place == places + count)
        {
          place->size = slot->size ? slot->size : 1;
          place->shared = ends;
          count++;
        }
      if (slot->align > place->align)
        place->align = slot->align;
      chosen[slot->id] = place;
    }
  WO_FREE (ranges);
  free (slots);
  return count;
}

struct wo_frame_layout
wo_lay_out_frame (struct wo_function *function)
{
  unsigned slot_count = function->slots.count;
  struct wo_frame_layout layout
      = { 0, WO_STACK_ALIGN, XCNEWVEC (uint64_t, slot_count) };
  if (slot_count == 0)
    return layout;

  unsigned values = function->value_id_limit,
           blocks = function->block_id_limit;
  struct analysis analysis = {
    function,
    XCNEWVEC (unsigned, values),
    XCNEWVEC (struct event_list, slot_count),
    XCNEWVEC (unsigned, values),
    XCNEWVEC (unsigned, blocks),
    XCNEWVEC (unsigned, blocks),
    XCNEWVEC (unsigned, blocks),
  };
  struct place *places = XCNEWVEC (struct place, slot_count);
  struct place **chosen = XCNEWVEC (struct place *, slot_count);
  collect_events (&analysis);

  /* The small ones lie lowest, where offsets are shortest.  */
  for (unsigned i = share_places (&analysis, places, chosen); i-- > 0;)
    {
      uint32_t align = places[i].align ? places[i].align : 1;
      places[i].offset = WO_ROUND_UP (layout.size, align);
      layout.size = places[i].offset + places[i].size;
      if (align > layout.align)
        layout.align = align;
    }
  layout.size = WO_ROUND_UP (layout.size, WO_STACK_ALIGN);
  for (unsigned id = 0; id < slot_count; id++)
    {
      layout.offsets[id] = chosen[id] ? chosen[id]->offset : 0;
      WO_FREE (analysis.events[id]);
    }

  free (chosen);
  free (places);
  free (analysis.positions);
  free (analysis.events);
  free (analysis.value_seen);
  free (analysis.block_entered);
  free (analysis.block_has_events);
  free (analysis.first_event);
  return layout;
}
