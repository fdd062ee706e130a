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
           *descriptor->chain_cell = descriptor->chain;
           pointer = descriptor->function;
         }
       if (pointer is among the functions of some other type)
         return pointer (the arguments, fitted to that type);
       return pointer (arguments...);
     }  */

#include "tools/link-calls.h"

/* The runtime function that makes pointers to nested functions.  It survives
   garbage collection only in programs that have some.  */
#define TRAMPOLINE_MAKER "__wasmopt_init_trampoline"

/* Offsets in a descriptor, which starts with the function's table index.  */
enum
{
  DESCRIPTOR_CHAIN = 4,
  DESCRIPTOR_CHAIN_CELL = 8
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
  uint32_t function; /* Zero if there is no need for it.  */
};

struct dispatching
{
  struct functions *functions;
  struct table *table;
  bool has_trampolines;
  struct entries sorted; /* The table's functions, by shape.  */
  WO_VEC (struct dispatcher) dispatchers;
};

/* The dispatcher for the call with RELOCATION, or null if that is not a call
   through a pointer.  */
static struct dispatcher *
dispatcher_for (struct dispatching *state, const struct relocation *relocation)
{
  const struct section *code = state->functions->code;
  if (!is_indirect_call (code, relocation))
    return NULL;
  uint32_t type = get_field (code, relocation);
  struct wo_reader reader
      = read_at (code, relocation->offset + WO_PADDED_LEB_SIZE);
  uint32_t table = wo_get_uleb (&reader);
  expect (!reader.failed && type < state->functions->types.count,
          "indirect calls");
  if (table != state->table->number)
    return NULL;

  struct dispatcher wanted
      = { .shape = shape_of_call (relocation, type),
          .is_tail = code->contents.data[relocation->offset - 1]
                     == CODE_RETURN_CALL_INDIRECT };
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
compare_functions (const void *first, const void *second, void *functions)
{
  const struct function *all = ((struct functions *) functions)->all.items;
  uint32_t a = *(const uint32_t *) first, b = *(const uint32_t *) second;
  int order = compare_shapes (all[a].shape, all[b].shape);
  return order ? order : (a > b) - (a < b);
}

static struct entries
sort_by_shape (struct functions *functions, const struct table *table)
{
  size_t size = table->count * sizeof *table->slots;
  uint32_t *order = xmemdup (table->slots, size, size);
  qsort_r (order, table->count, sizeof *order, compare_functions, functions);
  struct entries entries = lay_out_entries (table, order);
  free (order);
  return entries;
}

/* Tell the dispatchers whose calls may reach GROUP.  Return whether any of
   them would not fit.  */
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
      if (fit_of (state->functions, dispatcher->shape, group.shape) == FITS)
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

/* Return whether any call may meet a function that it does not fit.  */
static bool
find_mismatches (struct dispatching *state, struct casts *casts)
{
  const struct function *all = state->functions->all.items;
  uint32_t count = state->sorted.count, *sorted = state->sorted.items;
  bool found = false;
  for (uint32_t first = 0, end = 0; first < count; first = end)
    {
      struct shape shape = all[sorted[first]].shape;
      while (end < count && !compare_shapes (all[sorted[end]].shape, shape))
        end++;
      found |= offer_group (state, casts,
                            (struct group){ shape, first, end - first });
    }
  return found;
}

/* Follow the pointer in the local POINTER if it is odd.  */
static void
put_descriptor_check (struct wo_bytes *body, uint32_t pointer)
{
  put_instruction (body, CODE_LOCAL_GET, pointer);
  put_integer (body, 1);
  wo_put_byte (body, CODE_I32_AND);
  put_instruction (body, CODE_IF, TYPE_EMPTY_BLOCK);

  put_instruction (body, CODE_LOCAL_GET, pointer);
  put_access (body, CODE_I32_LOAD, DESCRIPTOR_CHAIN_CELL - 1);
  put_instruction (body, CODE_LOCAL_GET, pointer);
  put_access (body, CODE_I32_LOAD, DESCRIPTOR_CHAIN - 1);
  put_access (body, CODE_I32_STORE, 0);

  put_instruction (body, CODE_LOCAL_GET, pointer);
  put_integer (body, 1);
  wo_put_byte (body, CODE_I32_SUB);
  put_access (body, CODE_I32_LOAD, 0);
  put_instruction (body, CODE_LOCAL_SET, pointer);
  wo_put_byte (body, CODE_END);
}

/* Open an if on how the distance of POINTER from the table's entry FIRST
   COMPARES to that of COUNT entries.  */
static void
put_range_test (struct wo_bytes *body, uint32_t pointer, uint32_t first,
                uint32_t count, enum link_opcode compares)
{
  put_instruction (body, CODE_LOCAL_GET, pointer);
  put_integer (body, pointer_to_entry (first));
  wo_put_byte (body, CODE_I32_SUB);
  put_integer (body, pointer_to_entry (count) - pointer_to_entry (0));
  wo_put_byte (body, compares);
  put_instruction (body, CODE_IF, TYPE_EMPTY_BLOCK);
}

static void
put_group (struct wo_bytes *body, struct dispatching *state, struct shape call,
           struct group group, uint32_t pointer)
{
  if (fit_of (state->functions, call, group.shape) == CANNOT_FIT)
    {
      for (uint32_t i = group.first; i < group.first + group.count; i++)
        {
          put_range_test (body, pointer, i, 1, CODE_I32_LT_U);
          put_trap (body, state->functions, state->sorted.items[i]);
          wo_put_byte (body, CODE_END);
        }
      return;
    }
  struct wo_bytes target = { 0 };
  put_instruction (&target, CODE_LOCAL_GET, pointer);
  put_instruction (&target, CODE_CALL_INDIRECT, group.shape.type);
  wo_put_uleb (&target, state->table->number);
  put_range_test (body, pointer, group.first, group.count, CODE_I32_LT_U);
  put_bridge (body, state->functions, call, group.shape, &target, pointer + 1);
  wo_put_byte (body, CODE_RETURN);
  wo_put_byte (body, CODE_END);
  wo_bytes_free (&target);
}

static void
add_dispatcher (struct dispatching *state, struct dispatcher *dispatcher)
{
  struct type type = state->functions->types.items[dispatcher->shape.type];
  uint32_t pointer = wo_remaining (&type.parameters);
  struct wo_bytes body = start_bridge_body ();
  if (state->has_trampolines)
    put_descriptor_check (&body, pointer);

  /* A call that fits passes one test, however many types it may meet.  */
  bool skips = dispatcher->others.count > 1 && dispatcher->own.count;
  if (skips)
    put_range_test (&body, pointer, dispatcher->own.first,
                    dispatcher->own.count, CODE_I32_GE_U);
  for (unsigned i = 0; i < dispatcher->others.count; i++)
    put_group (&body, state, dispatcher->shape, dispatcher->others.items[i],
               pointer);
  if (skips)
    wo_put_byte (&body, CODE_END);

  for (uint32_t local = 0; local <= pointer; local++)
    put_instruction (&body, CODE_LOCAL_GET, local);
  put_instruction (&body,
                   dispatcher->is_tail ? CODE_RETURN_CALL_INDIRECT
                                       : CODE_CALL_INDIRECT,
                   dispatcher->shape.type);
  wo_put_uleb (&body, state->table->number);
  wo_put_byte (&body, CODE_END);

  struct wo_bytes parameters = { 0 };
  wo_put_rest (&parameters, &type.parameters);
  wo_put_byte (&parameters, TYPE_I32);
  type.parameters = wo_read_bytes (&parameters);
  dispatcher->function = add_function (
      state->functions, intern_type (state->functions, type),
      xasprintf ("__wasmopt_dispatch_%d",
                 (int) (dispatcher - state->dispatchers.items)),
      &body);
}

void
dispatch_indirect_calls (struct functions *functions, struct table *table,
                         struct casts *casts)
{
  struct dispatching state = { .functions = functions,
                               .table = table,
                               .has_trampolines = find_function (
                                   functions->module, TRAMPOLINE_MAKER),
                               .sorted = sort_by_shape (functions, table) };
  struct section *code = functions->code;
  for (size_t i = 0; i < code->relocation_count; i++)
    dispatcher_for (&state, &code->relocations[i]);
  if (find_mismatches (&state, casts))
    {
      WO_FREE (table->entries);
      table->entries = state.sorted;
    }

  for (unsigned i = 0; i < state.dispatchers.count; i++)
    {
      struct dispatcher *dispatcher = &state.dispatchers.items[i];
      if (state.has_trampolines || dispatcher->others.count)
        add_dispatcher (&state, dispatcher);
      WO_FREE (dispatcher->others);
    }
  for (size_t i = 0; i < code->relocation_count; i++)
    {
      struct dispatcher *dispatcher
          = dispatcher_for (&state, &code->relocations[i]);
      if (dispatcher && dispatcher->function)
        redirect_call (functions, i, dispatcher->function);
    }
  WO_FREE (state.dispatchers);
  if (state.sorted.items != table->entries.items)
    WO_FREE (state.sorted);
}
