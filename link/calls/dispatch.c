/* Making indirect calls understand pointers to nested functions, and reach
   functions of another type.

   WebAssembly cannot make code at run time, so a pointer to a nested function
   is the odd value one past the address of a descriptor on the stack.  And a
   pointer does not tell its function's type, so we sort the table by type.
   An indirect call that may meet either, in libc too, becomes a direct call of
   a dispatcher for its shape:

     dispatcher (arguments..., pointer)
     {
       if (pointer & 1)
         {
           __wasmopt_chain = descriptor->chain;
           pointer = descriptor->function;
         }
       if (pointer is among the functions of some other type)
         return pointer (the arguments, fitted to that type);
       return pointer (arguments...);
     }  */

#include "link/calls/calls.h"

/* The runtime function that makes pointers to nested functions.  It survives
   garbage collection only in programs that have some.  */
#define TRAMPOLINE_MAKER "__wasmopt_init_trampoline"
#define CHAIN_CELL "__wasmopt_chain"

/* Offsets in a descriptor, which starts with the function's table index.  */

enum
{
  DESCRIPTOR_CHAIN = 4
};

/* The functions of one shape, which lie together in the sorted table.  */

struct group
{
  struct shape shape;
  uint32_t first, count;
};

struct dispatcher
{
  struct shape shape;
  bool is_tail;
  WO_VEC (struct group) others; /* That its calls may reach.  */
  struct group own;
  struct symbol *function; /* Null if there is no need for it.  */
};

struct dispatching
{
  struct link *link;
  bool has_trampolines;
  struct chunks sorted; /* The table, by shape.  */
  WO_VEC (struct dispatcher) dispatchers;
};

/* The dispatcher for the call with RELOCATION, or null if that is not a call
   through a pointer.  */

static struct dispatcher *
dispatcher_for (struct dispatching *state, const struct chunk *chunk,
                const struct relocation *relocation)
{
  if (!is_pointer_call (state->link, chunk, relocation))
    return NULL;
  struct dispatcher wanted = { .shape = relocation->shape,
                               .is_tail = instruction_at (chunk, relocation)
                                          == WASM_RETURN_CALL_INDIRECT };
  for (unsigned i = 0; i < state->dispatchers.count; i++)
    {
      struct dispatcher *known = &state->dispatchers.items[i];
      if (compare_shapes (known->shape, wanted.shape) == 0
          && known->is_tail == wanted.is_tail)
        return known;
    }
  WO_PUSH (state->dispatchers, wanted);
  return &WO_LAST (state->dispatchers);
}

static int
compare_functions (const void *first, const void *second)
{
  const struct chunk *a = *(struct chunk *const *) first;
  const struct chunk *b = *(struct chunk *const *) second;
  int order = compare_shapes (a->shape, b->shape);
  return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Tell the dispatchers whose calls may reach GROUP.  Return whether any of
   them would not fit.  With no CASTS, any may.  */

static bool
offer_group (struct dispatching *state, struct casts *casts,
             struct group group)
{
  bool mismatched = false;
  if (casts)
    follow_casts (casts, state->sorted.items + group.first, group.count);
  for (unsigned i = 0; i < state->dispatchers.count; i++)
    {
      struct dispatcher *dispatcher = &state->dispatchers.items[i];
      struct group *own = &dispatcher->own;
      if (fit_of (dispatcher->shape, group.shape) == FITS)
        {
          if (own->count && own->first + own->count == group.first)
            own->count += group.count;
          else if (group.count > own->count)
            *own = group;
        }
      else if (!casts || casts_reach (casts, dispatcher->shape))
        {
          WO_PUSH (dispatcher->others, group);
          mismatched = true;
        }
    }
  return mismatched;
}

/* Sort FUNCTIONS, and return whether any call may meet one that it does not
   fit.  */

static bool
find_mismatches (struct dispatching *state, struct casts *casts,
                 struct chunks functions)
{
  FOR_EACH (function, functions)
    function->index = function_index;
  qsort (functions.items, functions.count, sizeof (struct chunk *),
         compare_functions);
  state->sorted = lay_out_table (state->link, functions);
  struct chunk **sorted = state->sorted.items;
  bool found = false;
  for (uint32_t first = 0, end = 0; first < state->sorted.count; first = end)
    {
      struct shape shape = sorted[first]->shape;
      while (end < state->sorted.count
             && !compare_shapes (sorted[end]->shape, shape))
        end++;
      found |= offer_group (state, casts,
                            (struct group){ shape, first, end - first });
    }
  return found;
}

/* Follow the pointer in the local POINTER if it is odd.  */

static void
put_descriptor_check (struct maker *maker, uint32_t pointer)
{
  struct wo_bytes *body = &maker->code;
  wo_put_op (body, WASM_LOCAL_GET, pointer);
  wo_put_i32 (body, 1);
  wo_put_op (body, WASM_I32_AND, 0);
  wo_put_if (body);

  /* settle_thread_locals makes this the calling thread's.  */
  put_reference (maker, WASM_I32_CONST, RELOCATE_ADDRESS_SLEB,
                 symbol_named (maker->link, CHAIN_CELL));
  wo_put_op (body, WASM_LOCAL_GET, pointer);
  wo_put_access (body, WASM_I32_LOAD, DESCRIPTOR_CHAIN - 1);
  wo_put_access (body, WASM_I32_STORE, 0);

  wo_put_op (body, WASM_LOCAL_GET, pointer);
  wo_put_i32 (body, 1);
  wo_put_op (body, WASM_I32_SUB, 0);
  wo_put_access (body, WASM_I32_LOAD, 0);
  wo_put_op (body, WASM_LOCAL_SET, pointer);
  wo_put_op (body, WASM_END, 0);
}

/* Open an if on how the distance of POINTER from the table's entry FIRST
   COMPARES to that of COUNT entries.  */

static void
put_range_test (struct maker *maker, uint32_t pointer, uint32_t first,
                uint32_t count, enum wasm_op compares)
{
  uint32_t start = pointer_to_entry (maker->link, first);
  wo_put_op (&maker->code, WASM_LOCAL_GET, pointer);
  wo_put_i32 (&maker->code, (int32_t) start);
  wo_put_op (&maker->code, WASM_I32_SUB, 0);
  wo_put_i32 (
      &maker->code,
      (int32_t) (pointer_to_entry (maker->link, first + count) - start));
  wo_put_op (&maker->code, compares, 0);
  wo_put_if (&maker->code);
}

static void
put_group (struct maker *maker, const struct dispatching *state,
           struct shape call, struct group group)
{
  uint32_t pointer = wo_remaining (&call.type->parameters);
  if (fit_of (call, group.shape) != NEEDS_ADAPTER)
    {
      for (uint32_t i = group.first; i < group.first + group.count; i++)
        {
          put_range_test (maker, pointer, i, 1, WASM_I32_LT_U);
          put_trap (maker, state->sorted.items[i]);
          wo_put_op (&maker->code, WASM_END, 0);
        }
      return;
    }
  put_range_test (maker, pointer, group.first, group.count, WASM_I32_LT_U);
  put_adapter (maker, call, group.shape, NULL);
  wo_put_op (&maker->code, WASM_RETURN, 0);
  wo_put_op (&maker->code, WASM_END, 0);
}

static void
add_dispatcher (struct dispatching *state, struct dispatcher *dispatcher)
{
  const struct type *type = dispatcher->shape.type;
  struct wo_bytes parameters = { 0 };
  wo_put_rest (&parameters, &type->parameters);
  wo_put_byte (&parameters, WASM_TYPE_I32);
  struct maker maker = start_function (
      state->link,
      xasprintf ("__wasmopt_dispatch_%td",
                 dispatcher - state->dispatchers.items),
      intern_type (state->link, wo_read_bytes (&parameters), type->results),
      1);
  uint32_t pointer = wo_remaining (&type->parameters);
  if (state->has_trampolines)
    put_descriptor_check (&maker, pointer);

  /* A call that fits passes one test, however many types it may meet.  */
  bool skips = dispatcher->others.count > 1 && dispatcher->own.count;
  if (skips)
    put_range_test (&maker, pointer, dispatcher->own.first,
                    dispatcher->own.count, WASM_I32_GE_U);
  for (unsigned i = 0; i < dispatcher->others.count; i++)
    put_group (&maker, state, dispatcher->shape, dispatcher->others.items[i]);
  if (skips)
    wo_put_op (&maker.code, WASM_END, 0);

  put_locals (&maker.code, pointer + 1);
  put_indirect_call (&maker,
                     dispatcher->is_tail ? WASM_RETURN_CALL_INDIRECT
                                         : WASM_CALL_INDIRECT,
                     dispatcher->shape);
  dispatcher->function = finish_function (&maker);
  mark_symbol (state->link, dispatcher->function);
}

static void
redirect_calls (struct dispatching *state, struct chunk *chunk)
{
  FOR_RELOCATIONS (relocation, chunk)
    {
      struct dispatcher *dispatcher
          = dispatcher_for (state, chunk, relocation);
      if (dispatcher && dispatcher->function)
        redirect_call (state->link, chunk, relocation, dispatcher->function);
    }
  drop_void_relocations (chunk);
}

void
dispatch_indirect_calls (struct link *link)
{
  const struct symbol *maker = find_symbol (link, TRAMPOLINE_MAKER);
  struct dispatching state
      = { .link = link, .has_trampolines = maker && maker->is_live };
  struct chunks addressed = addressed_functions (link);
  link->table = lay_out_table (link, addressed);
  bool takes_all = link->options->bridge_all_calls;
  struct casts *casts = takes_all ? NULL : read_casts (link);
  if (!addressed.count || !(takes_all || casts || state.has_trampolines))
    return;

  struct chunks callers = { 0 };
  FOR_EACH (chunk, link->chunks[WO_ENTITY_FUNCTION])
    if (chunk->is_live)
      FOR_RELOCATIONS (relocation, chunk)
        if (dispatcher_for (&state, chunk, relocation)
            && !(callers.count && WO_LAST (callers) == chunk))
          WO_PUSH (callers, chunk);
  if ((takes_all || casts) && find_mismatches (&state, casts, addressed))
    link->table = state.sorted;
  for (unsigned i = 0; i < state.dispatchers.count; i++)
    if (state.has_trampolines || state.dispatchers.items[i].others.count)
      add_dispatcher (&state, &state.dispatchers.items[i]);
  FOR_EACH (chunk, callers)
    redirect_calls (&state, chunk);
  WO_FREE (callers);
}
