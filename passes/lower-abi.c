/* Apply WebAssembly's C ABI to a function and its calls: aggregates, 128-bit
   scalars, variable arguments and static chains become plain values.  */

#include "passes/abi.h"
#include "passes/passes.h"
#include "graph/trail.h"

#include <assert.h>

struct wo_builder
wo_builder_after_call (struct wo_value *call)
{
  struct wo_builder builder = wo_builder_before (
      call->opcode == WO_INVOKE ? wo_successor (call->block, 0)->first
                                : call->next);
  builder.location = call->location;
  return builder;
}

void
wo_rewrite_call (struct wo_value *call, const struct wo_signature *signature,
                 struct wo_value *const *arguments)
{
  struct wo_value *callee = wo_callee (call);
  wo_resize_operands (call->block->function, call, signature->param_count + 1);
  for (unsigned i = 0; i < signature->param_count; i++)
    wo_set_operand (call, i, arguments[i]);
  wo_set_operand (call, signature->param_count, callee);
  call->signature = signature;
  call->type = signature->result;
}

/* The static chain is left in this cell, so that a nested function has the
   type that pointers to it promise.  */

static struct wo_value *
chain_cell (struct wo_function *function)
{
  struct wo_symbol *cell
      = wo_intern_symbol (function->module, "__wasmopt_chain", WO_SYMBOL_DATA);
  cell->is_thread_local = true;
  return wo_symbol_address (function, cell, 0);
}

/* The addresses of the copies that the function was given.  */
typedef WO_VEC (struct wo_value *) places;

/* The state of lowering one call.  */
struct call_site
{
  struct wo_value *call;
  struct wo_builder before, after;
  WO_VEC (struct wo_value *) arguments;
  bool uses_memory;
  /* If the call replaces the frame, the places for its copies.  */
  const places *own_copies;
  /* Each copy is moved to its place once all arguments have been read.  */
  WO_VEC (struct wo_value *) moves;
};

/* A slot that lives only for the call.  */

static struct wo_value *
scratch (struct call_site *site, uint32_t size, uint32_t align)
{
  struct wo_value *address = wo_build_temporary (&site->before, size, align);
  wo_build_unary (&site->after, WO_SLOT_END, address);
  site->uses_memory = true;
  return address;
}

/* The address of the aggregate at ADDRESS, or of a copy, for the callee to
   overwrite if it likes.  */

static struct wo_value *
private_copy (struct call_site *site, const struct wo_param *param,
              struct wo_value *address)
{
  site->uses_memory = true;
  if (address->opcode == WO_SLOT && address->address.slot->is_argument_copy)
    {
      wo_build_unary (&site->after, WO_SLOT_END, address);
      return address;
    }
  struct wo_value *copy = scratch (site, param->size, param->align);
  wo_build_memcopy (&site->before, copy, address, param->size, param->align);
  return copy;
}

/* The same, outside the frame.  */

static struct wo_value *
lasting_copy (struct call_site *site, const struct wo_param *param,
              struct wo_value *address)
{
  struct wo_value *place = site->own_copies->items[site->moves.count];
  struct wo_value *copy = private_copy (site, param, address);
  WO_PUSH (site->moves, wo_build_memcopy (&site->before, place, copy,
                                          param->size, param->align));
  return place;
}

static void
pass_fixed (struct call_site *site, const struct wo_param *param,
            struct wo_value *value)
{
  enum wo_route route = wo_route_of (param);
  if (param->role == WO_ROLE_CHAIN)
    {
      wo_build_store (&site->before, chain_cell (site->before.function), value,
                      4, 4);
      site->uses_memory = true;
    }
  if (route == WO_ROUTE_DROPPED)
    return;
  if (param->role == WO_ROLE_RESULT && route == WO_ROUTE_DIRECT)
    {
      if (!site->own_copies)
        wo_build_store (&site->after, value, site->call, param->size,
                        param->align);
      return;
    }
  if (param->role == WO_ROLE_RESULT)
    site->uses_memory = true;
  else if (route == WO_ROUTE_POINTER)
    value = site->own_copies ? lasting_copy (site, param, value)
                             : private_copy (site, param, value);
  else if (param->role == WO_ROLE_AGGREGATE)
    value = wo_build_load (&site->before, param->scalar, value, param->size,
                           param->align);
  if (route == WO_ROUTE_HALVES)
    {
      WO_PUSH (site->arguments, wo_build_unary (&site->before, WO_LOW, value));
      value = wo_build_unary (&site->before, WO_HIGH, value);
    }
  WO_PUSH (site->arguments, value);
}

/* Each variable argument takes at least a word, at its natural alignment.  */

static struct wo_value *
pass_variable (struct call_site *site, const struct wo_signature *signature)
{
  struct wo_builder *builder = &site->before;
  struct wo_value *buffer = wo_const (builder->function, WO_I32, 0);
  for (unsigned i = signature->fixed_count; i < signature->param_count; i++)
    {
      const struct wo_param *param = &signature->params[i];
      struct wo_value *value = wo_operand (site->call, i);
      enum wo_route route = wo_route_of (param);
      if (route == WO_ROUTE_DROPPED)
        continue;
      if (buffer->opcode != WO_SLOT)
        buffer = scratch (site, 0, 4);
      if (route == WO_ROUTE_POINTER)
        value = private_copy (site, param, value);
      bool inline_bytes
          = param->role == WO_ROLE_AGGREGATE && route != WO_ROUTE_POINTER;
      unsigned size = inline_bytes ? param->size : wo_type_size (value->type);
      unsigned align = size < 4 ? 4 : size > 16 ? 16 : size;

      struct wo_slot *slot = buffer->address.slot;
      unsigned offset = WO_ROUND_UP (slot->size, align);
      slot->size = offset + WO_ROUND_UP (size, 4);
      if (align > slot->align)
        slot->align = align;
      struct wo_value *place = wo_build_offset (builder, buffer, offset);
      if (inline_bytes)
        wo_build_memcopy (builder, place, value, size, 1);
      else
        wo_build_store (builder, place, value, size, align);
    }
  return buffer;
}

/* OWN_COPIES is given for a call that replaces the frame.  */

static bool
lower_call (struct wo_function *function, struct wo_value *call,
            const places *own_copies)
{
  const struct wo_signature *signature = call->signature;
  const struct wo_signature *lowered
      = wo_lowered_signature (function->module, signature);
  if (lowered == signature)
    return false;

  struct call_site site
      = { .call = call,
          .before = wo_builder_before (call),
          .after = own_copies ? wo_builder_at_end (call->block)
                              : wo_builder_after_call (call),
          .own_copies = own_copies };
  if (wo_is_wide (call->type) && own_copies)
    WO_PUSH (site.arguments, wo_param (function, 0));
  else if (wo_is_wide (call->type))
    {
      struct wo_value *place = wo_build_temporary (&site.before, 16, 16);
      wo_replace_uses (call,
                       wo_build_load (&site.after, call->type, place, 16, 16));
      wo_build_unary (&site.after, WO_SLOT_END, place);
      WO_PUSH (site.arguments, place);
      site.uses_memory = true;
    }
  call->type = lowered->result;
  for (unsigned i = 0; i < signature->fixed_count; i++)
    pass_fixed (&site, &signature->params[i], wo_operand (call, i));
  if (signature->variadic)
    {
      struct wo_value *buffer = pass_variable (&site, signature);
      WO_PUSH (site.arguments, buffer);
    }

  for (unsigned i = 0; i < site.moves.count; i++)
    {
      wo_unlink (site.moves.items[i]);
      wo_insert (site.moves.items[i], call->block, call);
    }
  WO_FREE (site.moves);

  if (own_copies)
    call->flags &= ~(WO_CONST_CALL | WO_PURE_CALL);
  else if (site.uses_memory)
    call->flags &= ~(WO_CONST_CALL | WO_PURE_CALL | WO_TAIL_CALL);
  call->flags |= wo_hidden_passing (signature);
  assert (site.arguments.count == lowered->param_count);
  wo_rewrite_call (call, lowered, site.arguments.items);
  WO_FREE (site.arguments);
  return true;
}

/* What stands for PARAM in the body, given the new parameters from *NEXT.  */

static struct wo_value *
receive (struct wo_builder *entry, const struct wo_param *param,
         unsigned *next)
{
  struct wo_function *function = entry->function;
  enum wo_route route = wo_route_of (param);
  if (param->role == WO_ROLE_CHAIN)
    return wo_build_load (entry, WO_I32, chain_cell (function), 4, 4);
  if (route == WO_ROUTE_DROPPED
      || (route == WO_ROUTE_DIRECT && param->role == WO_ROLE_RESULT))
    return wo_build_temporary (
        entry, route == WO_ROUTE_DROPPED ? 16 : param->size, param->align);

  struct wo_value *value = wo_param (function, (*next)++);
  if (route == WO_ROUTE_HALVES)
    value = wo_build (entry, WO_PAIR, wo_passed_type (param), value,
                      wo_param (function, (*next)++), NULL);
  if (param->role != WO_ROLE_AGGREGATE || route == WO_ROUTE_POINTER)
    return value;
  struct wo_value *place
      = wo_build_temporary (entry, param->size, param->align);
  wo_build_store (entry, place, value, param->size, param->align);
  return place;
}

static bool
lower_definition (struct wo_function *function, places *own_copies)
{
  const struct wo_signature *signature = function->signature;
  const struct wo_signature *lowered
      = wo_lowered_signature (function->module, signature);
  if (lowered == signature)
    return false;

  struct wo_builder entry = wo_builder_before (function->first_block->first);
  entry.location = function->location;
  struct wo_value *result_place = NULL;
  unsigned next = wo_is_wide (signature->result);
  for (unsigned i = 0; i < signature->param_count; i++)
    {
      function->signature = signature;
      struct wo_value *old = wo_param (function, i);
      function->signature = lowered;
      struct wo_value *value = receive (&entry, &signature->params[i], &next);
      wo_note_replacement (function, old, value);
      wo_replace_uses (old, value);
      if (signature->params[i].role == WO_ROLE_RESULT)
        result_place = value;
      else if (wo_is_copied (&signature->params[i]))
        WO_PUSH (*own_copies, value);
    }
  function->signature = lowered;

  WO_FOR_BLOCKS (block, function)
    {
      struct wo_value *last = block->last;
      if (last->opcode != WO_RETURN || lowered->result == signature->result)
        continue;
      struct wo_builder builder = wo_builder_before (last);
      struct wo_value *result = NULL;
      if (wo_is_wide (signature->result))
        wo_build_store (&builder, wo_param (function, 0), wo_operand (last, 0),
                        16, 16);
      else
        result = wo_build_load (&builder, lowered->result, result_place,
                                signature->params[0].size,
                                signature->params[0].align);
      wo_build (&builder, WO_RETURN, WO_VOID, result, NULL, NULL);
      wo_remove (last);
    }
  return true;
}

static bool
has_chain (const struct wo_signature *signature)
{
  for (unsigned i = 0; i < signature->fixed_count; i++)
    if (signature->params[i].role == WO_ROLE_CHAIN)
      return true;
  return false;
}

/* Whether CALL is a tail call whose result is returned at once, and can be. */

static bool
is_final (const struct wo_function *function, const struct wo_value *call)
{
  const struct wo_value *next = call->next;
  return call->flags & WO_TAIL_CALL && next->opcode == WO_RETURN
         && (!next->operand_count || wo_operand (next, 0) == call)
         && !wo_tail_call_obstacle (function->signature, call->signature)
         && (!call->signature->fixed_count
             || call->signature->params[0].role != WO_ROLE_RESULT
             || call->signature->params[0].size == 0
             || wo_operand (call, 0)->opcode == WO_PARAM);
}

bool
wo_lower_abi (struct wo_function *function, const struct wo_options *options)
{
  (void) options;
  /* Even a const function may write the cell, for a nested one of its own.  */
  bool all_calls_write = has_chain (function->signature);
  WO_VEC (struct wo_value *) calls = { 0 };
  if (wo_may_hold (function, WO_CALLS))
    WO_FOR_BLOCKS (block, function)
      WO_FOR_INSTRUCTIONS (value, block)
        if (wo_has (value, WO_CALLS))
          {
            WO_PUSH (calls, value);
            all_calls_write |= has_chain (value->signature);
          }

  /* The result of a final call needs no lowering, so its return waits.  */
  for (unsigned i = 0; i < calls.count; i++)
    if (is_final (function, calls.items[i]))
      wo_remove (calls.items[i]->next);

  places own_copies = { 0 };
  bool changed = lower_definition (function, &own_copies);
  for (unsigned i = 0; i < calls.count; i++)
    {
      struct wo_value *call = calls.items[i];
      bool ends_function = call->flags & WO_TAIL_CALL && !call->next;
      if (all_calls_write)
        call->flags &= ~(WO_CONST_CALL | WO_PURE_CALL);
      changed
          |= lower_call (function, call, ends_function ? &own_copies : NULL);
      if (ends_function)
        {
          struct wo_builder exit = wo_builder_at_end (call->block);
          exit.location = call->location;
          wo_build (&exit, WO_RETURN, WO_VOID,
                    call->type == WO_VOID ? NULL : call, NULL, NULL);
        }
    }
  WO_FREE (own_copies);
  WO_FREE (calls);
  if (function->stage < WO_STAGE_ABI)
    function->stage = WO_STAGE_ABI;
  return changed;
}
