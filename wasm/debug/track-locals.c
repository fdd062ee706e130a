/* Which value each local surely holds, in finished code.

   The code is structured, so one reading does: branches meet at the end of
   their block, and a loop or a handler starts without whatever its body sets.
   A value is held only if every path has set it, so it is never one left from
   an earlier turn of a loop.  */

#include "wasm/debug/describe.h"
#include "wasm/backend/labels.h"

/* Each branch copies this many at most.  */
#define MOST_FOLLOWED 256

/* In a state, each followed local has its value's id plus 1, or 0.  A null
   state is that of code that nothing reaches.  */
struct marker
{
  enum wasm_op op;
  unsigned *at_end;
  unsigned *otherwise; /* For an else or a catch.  */
};

struct wo_holdings
{
  const struct wasm_function *function;
  unsigned *place_of; /* By local: its place in a state, or WO_NOTHING.  */
  unsigned count;
  unsigned *held;
  WO_VEC (struct marker) open;
  /* By instruction: for a marker its end, and for a set the next set of the
     same local.  By place: the first set that is still to come.  */
  unsigned *partner, *next_set;
};

unsigned
wo_local_of (const struct wasm_function *function,
             const struct wo_value *value)
{
  if (value->opcode == WO_PARAM)
    return value->index;
  return value->block ? function->graph->trail->source->local_of[value->id]
                      : WO_NOTHING;
}

static unsigned
place_of_value (const struct wo_holdings *state, const struct wo_value *value)
{
  unsigned local = wo_local_of (state->function, value);
  return local == WO_NOTHING ? local : state->place_of[local];
}

bool
wo_is_held (const struct wo_holdings *state, const struct wo_value *value)
{
  unsigned place = place_of_value (state, value);
  return state->held && place != WO_NOTHING
         && state->held[place] == value->id + 1;
}

/* The place of the followed local that INSTRUCTION sets, or WO_NOTHING.  */

static unsigned
place_set_by (const struct wo_holdings *state,
              const struct wasm_instruction *instruction)
{
  return instruction->op == WASM_LOCAL_SET || instruction->op == WASM_LOCAL_TEE
             ? state->place_of[instruction->index]
             : WO_NOTHING;
}

static void
find_partners (struct wo_holdings *state)
{
  const struct wasm_sequence *body = &state->function->body;
  WO_VEC (unsigned) ends = { 0 };
  memset (state->next_set, 0xff, state->count * sizeof (unsigned));
  for (unsigned i = body->count; i-- > 0;)
    {
      unsigned place = place_set_by (state, &body->items[i]);
      if (wo_closes (body->items[i].op))
        WO_PUSH (ends, i);
      else if (wo_opens (body->items[i].op) && ends.count)
        state->partner[i] = WO_POP (ends);
      else if (place != WO_NOTHING)
        {
          state->partner[i] = state->next_set[place];
          state->next_set[place] = i;
        }
    }
  WO_FREE (ends);
}

struct wo_holdings *
wo_start_holdings (const struct wasm_function *function, const bool *wanted)
{
  struct wo_holdings *state = XCNEW (struct wo_holdings);
  state->function = function;
  state->place_of = XNEWVEC (unsigned, function->locals.count);
  for (unsigned i = 0; i < function->locals.count; i++)
    state->place_of[i] = wanted[i] && state->count < MOST_FOLLOWED
                             ? state->count++
                             : WO_NOTHING;
  state->partner = XCNEWVEC (unsigned, function->body.count);
  state->next_set = XNEWVEC (unsigned, state->count);
  find_partners (state);

  state->held = XCNEWVEC (unsigned, state->count);
  for (unsigned i = 0; i < function->graph->signature->param_count; i++)
    if (state->place_of[i] != WO_NOTHING)
      state->held[state->place_of[i]] = wo_param (function->graph, i)->id + 1;
  return state;
}

void
wo_free_holdings (struct wo_holdings *state)
{
  free (state->place_of);
  free (state->held);
  free (state->partner);
  free (state->next_set);
  WO_FREE (state->open);
  free (state);
}

/* Let *INTO be reached with the state FROM as well.  */

static void
meet (const struct wo_holdings *state, unsigned **into, const unsigned *from)
{
  size_t size = state->count * sizeof *from;
  if (from && !*into)
    *into = xmemdup (from, size, size + 1);
  else if (from)
    for (unsigned i = 0; i < state->count; i++)
      if ((*into)[i] != from[i])
        (*into)[i] = 0;
}

static void
branch (struct wo_holdings *state, unsigned depth, const unsigned *from)
{
  if (depth >= state->open.count)
    return;
  struct marker *target = &state->open.items[state->open.count - 1 - depth];
  if (target->op != WASM_LOOP)
    meet (state, &target->at_end, from);
}

static void
continue_with (struct wo_holdings *state, unsigned *held)
{
  free (state->held);
  state->held = held;
}

/* Take from HELD all that is set inside the marker at INDEX.  */

static void
forget_sets (const struct wo_holdings *state, unsigned *held, unsigned index)
{
  for (unsigned i = 0; held && i < state->count; i++)
    if (state->next_set[i] < state->partner[index])
      held[i] = 0;
}

static void
open_marker (struct wo_holdings *state, unsigned index)
{
  const struct wasm_instruction *instruction
      = &state->function->body.items[index];
  struct marker marker = { .op = instruction->op };
  if (marker.op == WASM_LOOP)
    forget_sets (state, state->held, index);
  else if (marker.op != WASM_BLOCK)
    meet (state, &marker.otherwise, state->held);
  if (marker.op == WASM_TRY || marker.op == WASM_TRY_TABLE)
    forget_sets (state, marker.otherwise, index);
  if (marker.op == WASM_TRY_TABLE)
    branch (state, instruction->catches.label, marker.otherwise);
  WO_PUSH (state->open, marker);
}

static void
start_arm (struct wo_holdings *state)
{
  struct marker *marker = &WO_LAST (state->open);
  meet (state, &marker->at_end, state->held);
  continue_with (state, NULL);
  meet (state, &state->held, marker->otherwise);
  if (marker->op == WASM_IF)
    marker->op = WASM_ELSE;
}

static void
close_marker (struct wo_holdings *state)
{
  struct marker marker = WO_POP (state->open);
  meet (state, &marker.at_end, state->held);
  if (marker.op == WASM_IF)
    meet (state, &marker.at_end, marker.otherwise);
  free (marker.otherwise);
  continue_with (state, marker.at_end);
}

/* Run the instruction at INDEX.  */

static bool
step (struct wo_holdings *state, unsigned index)
{
  const struct wasm_instruction *instruction
      = &state->function->body.items[index];
  enum wasm_op op = instruction->op;
  unsigned place = place_set_by (state, instruction);
  if (place != WO_NOTHING)
    {
      state->next_set[place] = state->partner[index];
      if (state->held)
        state->held[place] = instruction->value;
    }
  else if (wo_opens (op))
    open_marker (state, index);
  else if (wo_closes (op))
    close_marker (state);
  else if (op == WASM_ELSE || op == WASM_CATCH || op == WASM_CATCH_ALL)
    start_arm (state);
  else if (op == WASM_BR || op == WASM_BR_IF)
    branch (state, instruction->index, state->held);
  else if (op == WASM_BR_TABLE)
    for (unsigned i = 0; i < instruction->index; i++)
      branch (state, instruction->targets[i], state->held);
  else if (!wo_is_transfer (op))
    return false;

  if (wo_is_transfer (op))
    continue_with (state, NULL);
  return true;
}

/* What the instruction at INDEX shows to be so already.  */

static bool
learn (struct wo_holdings *state, unsigned index)
{
  const struct wasm_instruction *instruction
      = &state->function->body.items[index];
  const struct wo_source *source = state->function->graph->trail->source;
  const struct wo_block *entered
      = instruction->location < WO_FIRST_POINT
            ? NULL
            : source->points.items[instruction->location - WO_FIRST_POINT]
                  .entered;
  if (entered)
    WO_FOR_PHIS (phi, entered)
      if (place_of_value (state, phi) != WO_NOTHING)
        state->held[place_of_value (state, phi)] = phi->id + 1;

  if (instruction->op != WASM_LOCAL_GET || !instruction->value)
    return entered;
  unsigned place = state->place_of[instruction->index];
  if (place == WO_NOTHING || state->held[place] == instruction->value)
    return entered;
  state->held[place] = instruction->value;
  return true;
}

bool
wo_advance_holdings (struct wo_holdings *state, unsigned index)
{
  bool changed = index == 0 || step (state, index - 1);
  if (index < state->function->body.count && state->held)
    changed |= learn (state, index);
  return changed;
}
