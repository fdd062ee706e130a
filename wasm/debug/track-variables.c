/* Where each variable is, at each instruction in its scope.  The source tells
   which value it has, the trail what became of that value, and the code which
   local holds it.  If any of them cannot, the variable has no location.  */

#include "wasm/debug/describe.h"

/* After this many looks at a variable, the rest of a function has none.  */
#define MOST_LOOKS 20000000

/* WebAssembly's operator, and the kinds of its operand.  */
enum
{
  OP_WASM_LOCATION = 0xed,
  IN_LOCAL = 0,
  IN_RELOCATED_GLOBAL = 3
};

/* A holder's value or address: NUMBER more than some base.  */
struct place
{
  enum
  {
    NOWHERE,
    ZERO,
    LOCAL,
    FRAME,
    SYMBOL
  } base;
  bool is_address;
  unsigned local;
  struct wo_symbol *symbol;
  int64_t number;
};

struct stay
{
  struct wo_range range;
  struct place place;
};

struct history
{
  WO_VEC (struct stay) stays;
  bool is_open;  /* Whether the last look found it.  */
  bool has_gaps; /* Whether any look did not.  */
};

struct tracker
{
  const struct wasm_function *function;
  struct wo_trail *trail;
  struct wo_source *source;
  struct wo_bindings *bindings;
  struct wo_holdings *holdings;
  struct history *histories, frame_history;
  bool uses_frame;
  unsigned looks;
};

/* Make TERM speak of the finished graph, and mark its local in WANTED.  */

static void
follow_term (struct tracker *state, struct wo_term *term, bool *wanted)
{
  if (!term->is_known || !term->base)
    return;
  term->base = wo_follow_value (state->trail, term->base);
  const struct wo_value *base = term->base;
  if (!base || wo_type_size (base->type) > 8)
    term->is_known = false;
  else if (base->opcode == WO_CONST)
    {
      term->number += wo_signed_value (base);
      term->base = NULL;
    }
  else if (base->opcode == WO_PARAM
           && (base->index >= state->function->graph->signature->param_count
               || base != wo_param (state->function->graph, base->index)))
    term->is_known = false;
  else if (wo_local_of (state->function, base) != WO_NOTHING)
    wanted[wo_local_of (state->function, base)] = true;
}

static struct place
place_of_term (const struct tracker *state, struct wo_term term)
{
  const struct wo_value *base = term.base;
  struct place place = { .base = NOWHERE, .number = term.number };
  int64_t offset;
  if (!term.is_known)
    return place;
  if (!base)
    place.base = ZERO;
  else if (base->opcode == WO_SLOT)
    {
      if (wo_find_slot (state->trail, base->address.slot, &offset))
        {
          place.base = FRAME;
          place.number += offset + base->address.offset;
        }
    }
  else if (base->opcode == WO_ADDRESS)
    {
      /* Naming another file's symbol could change what is linked.  */
      place.symbol = base->address.symbol;
      place.number += base->address.offset;
      if (place.symbol->kind == WO_SYMBOL_DATA && place.symbol->defined)
        place.base = SYMBOL;
    }
  else if (wo_is_held (state->holdings, base))
    {
      place.base = LOCAL;
      place.local = wo_local_of (state->function, base);
    }
  return place;
}

static struct place
place_of_holder (const struct tracker *state, unsigned holder, bool is_exact)
{
  struct wo_term address = state->source->holders.items[holder].address;
  if (!address.is_known && !is_exact)
    return (struct place){ .base = NOWHERE };
  struct place place = place_of_term (
      state,
      address.is_known ? address : wo_bound_term (state->bindings, holder));
  place.is_address = address.is_known;
  return place;
}

static bool
same_place (struct place a, struct place b)
{
  return a.base == b.base && a.local == b.local && a.symbol == b.symbol
         && a.number == b.number;
}

/* A stay runs on through code that is outside the variable's scope.  */

static void
record (struct history *history, struct place place, struct wo_range range)
{
  if (place.base == NOWHERE)
    history->has_gaps = true;
  else if (history->is_open
           && same_place (WO_LAST (history->stays).place, place))
    WO_LAST (history->stays).range.end = range.end;
  else
    WO_PUSH (history->stays, ((struct stay){ range, place }));
  history->is_open = place.base != NOWHERE;
}

/* Look at the variables of the scopes around STANDING.  */

static void
look (struct tracker *state, struct wo_standing standing,
      struct wo_range range)
{
  const struct wo_source *source = state->source;
  const struct wo_point *point = &source->points.items[standing.point];
  wo_go_to_point (state->bindings, point);
  for (unsigned index = point->scope; index != WO_NOTHING;)
    {
      const struct wo_scope *scope = &source->scopes.items[index];
      for (unsigned i = scope->first_variable; i < scope->variable_end; i++)
        record (&state->histories[i],
                place_of_holder (state, source->variables.items[i].holder,
                                 standing.is_exact),
                range);
      state->looks += 1 + scope->variable_end - scope->first_variable;
      index = scope->parent;
    }
}

/* Make the stays that look has just recorded for SCOPE last until END.  */

static void
prolong (struct tracker *state, unsigned index, uint32_t end)
{
  for (; index != WO_NOTHING;
       index = state->source->scopes.items[index].parent)
    {
      const struct wo_scope *scope = &state->source->scopes.items[index];
      for (unsigned i = scope->first_variable; i < scope->variable_end; i++)
        if (state->histories[i].is_open)
          WO_LAST (state->histories[i].stays).range.end = end;
    }
}

static void
read_code (struct tracker *state, const struct wo_standing *standings,
           const uint32_t *offsets, struct wo_term frame)
{
  const struct wo_point *points = state->source->points.items;
  unsigned count = state->function->body.count + 1, scope = WO_NOTHING;
  for (unsigned i = 0; i < count; i++)
    {
      struct wo_range range = { i ? offsets[i] : 0, offsets[i + 1] };
      bool changed = wo_advance_holdings (state->holdings, i);
      record (&state->frame_history, place_of_term (state, frame), range);
      if (!changed && standings[i].point == standings[i - 1].point
          && standings[i].is_exact == standings[i - 1].is_exact)
        continue;
      prolong (state, scope, range.start);
      scope = WO_NOTHING;
      if (state->looks < MOST_LOOKS)
        {
          look (state, standings[i], range);
          scope = points[standings[i].point].scope;
        }
    }
  prolong (state, scope, offsets[count]);
}

static void
put_addition (struct wo_bytes *out, int64_t number)
{
  if (number == 0)
    return;
  wo_put_byte (out, number > 0 ? DW_OP_plus_uconst : DW_OP_constu);
  wo_put_uleb (out, number > 0 ? (uint64_t) number : -(uint64_t) number);
  if (number < 0)
    wo_put_byte (out, DW_OP_minus);
}

static struct wo_expression
expression_for (struct tracker *state, struct place place,
                const struct wo_source_variable *variable)
{
  struct wo_expression result = { 0 };
  struct wo_bytes *out = &result.bytes;
  bool loads = place.is_address && variable->indirect;
  int64_t number = place.number + (loads ? 0 : variable->offset);
  if (place.base == LOCAL)
    {
      wo_put_byte (out, OP_WASM_LOCATION);
      wo_put_byte (out, IN_LOCAL);
      wo_put_uleb (out, place.local);
      put_addition (out, number);
    }
  else if (place.base == SYMBOL)
    {
      wo_put_byte (out, DW_OP_addr);
      wo_relocate_expression (&result, RELOCATE_ADDRESS_I32, place.symbol,
                              (int32_t) number);
    }
  else
    {
      state->uses_frame |= place.base == FRAME;
      wo_put_byte (out, place.base == FRAME ? DW_OP_fbreg : DW_OP_consts);
      wo_put_sleb (out, number);
    }
  if (loads)
    {
      wo_put_byte (out, DW_OP_deref);
      put_addition (out, variable->offset);
    }
  if (!place.is_address && !variable->indirect)
    wo_put_byte (out, DW_OP_stack_value);
  return result;
}

static void
write_history (struct tracker *state, struct history *history,
               const struct wo_source_variable *variable,
               enum dwarf_attribute name)
{
  struct wo_dwarf *dwarf = state->source->dwarf;
  const struct stay *stays = history->stays.items;
  if (history->stays.count == 1 && !history->has_gaps)
    {
      struct wo_expression only
          = expression_for (state, stays->place, variable);
      wo_set_expression (variable->entry, name, &only);
    }
  else if (history->stays.count)
    {
      wo_open_locations (dwarf, variable->entry, name,
                         state->function->graph->symbol);
      for (unsigned i = 0; i < history->stays.count; i++)
        {
          struct wo_expression each
              = expression_for (state, stays[i].place, variable);
          wo_add_location (dwarf, stays[i].range, &each);
        }
      wo_close_locations (dwarf);
    }
}

static void
write_frame_base (struct tracker *state, const uint32_t *offsets)
{
  struct wo_source_variable frame
      = { .entry = state->source->scopes.items[0].entry };
  if (!state->trail->frame_pointer)
    {
      struct wo_expression global = { 0 };
      wo_put_byte (&global.bytes, OP_WASM_LOCATION);
      wo_put_byte (&global.bytes, IN_RELOCATED_GLOBAL);
      wo_relocate_expression (&global, RELOCATE_GLOBAL_INDEX_I32, NULL, 0);
      wo_put_byte (&global.bytes, DW_OP_stack_value);
      wo_set_expression (frame.entry, DW_AT_frame_base, &global);
      return;
    }

  /* Debuggers know that the prologue has no frame yet, and not all of them
     take a list here.  */
  struct history *history = &state->frame_history;
  const struct wasm_sequence *body = &state->function->body;
  unsigned sets = 0;
  for (unsigned i = 0; history->stays.count && i < body->count; i++)
    sets += (body->items[i].op == WASM_LOCAL_SET
             || body->items[i].op == WASM_LOCAL_TEE)
            && body->items[i].index == history->stays.items[0].place.local
            && offsets[i] >= history->stays.items[0].range.start;
  if (history->stays.count && sets == 0)
    {
      history->stays.count = 1;
      history->has_gaps = false;
    }
  write_history (state, history, &frame, DW_AT_frame_base);
}

void
wo_describe_variables (const struct wasm_function *function,
                       const struct wo_standing *standings,
                       const uint32_t *offsets)
{
  struct wo_trail *trail = function->graph->trail;
  struct wo_source *source = trail->source;
  struct tracker state
      = { .function = function,
          .trail = trail,
          .source = source,
          .histories = XCNEWVEC (struct history, source->variables.count) };
  bool *wanted = XCNEWVEC (bool, function->locals.count);
  struct wo_term frame
      = { trail->frame_pointer != NULL, trail->frame_pointer, 0 };
  follow_term (&state, &frame, wanted);
  for (unsigned i = 0; i < source->holders.count; i++)
    follow_term (&state, &source->holders.items[i].address, wanted);
  for (unsigned i = 0; i < source->bindings.count; i++)
    follow_term (&state, &source->bindings.items[i].value, wanted);
  state.bindings = wo_start_bindings (source);
  state.holdings = wo_start_holdings (function, wanted);
  free (wanted);

  read_code (&state, standings, offsets, frame);
  bool has_frame = !trail->frame_pointer || state.frame_history.stays.count;
  for (unsigned i = 0; i < source->variables.count; i++)
    {
      struct history *history = &state.histories[i];
      history->has_gaps |= state.looks >= MOST_LOOKS;
      for (unsigned k = 0; !has_frame && k < history->stays.count; k++)
        if (history->stays.items[k].place.base == FRAME)
          history->stays.count = 0;
      write_history (&state, history, &source->variables.items[i],
                     DW_AT_location);
      WO_FREE (history->stays);
    }
  if (state.uses_frame)
    write_frame_base (&state, offsets);

  WO_FREE (state.frame_history.stays);
  free (state.histories);
  wo_free_bindings (state.bindings);
  wo_free_holdings (state.holdings);
}
