/* Direct calls whose type is not their function's, or that have no function.
 */

#include "link/calls/calls.h"

#define VOID_RELOCATION RELOCATE_TYPE_LIMIT

/* What the calls of one shape go to, in place of a symbol.  */
struct adapter
{
  struct shape call;
  struct symbol *function;
  struct adapter *next;
};

/* The relocation of the table that the indirect call RELOCATION uses, or null
   if it has none.  */

static struct relocation *
table_of (const struct chunk *chunk, const struct relocation *relocation)
{
  size_t next = relocation - chunk->relocations.items + 1;
  return next < chunk->relocations.count
                 && relocation[1].offset
                        == relocation->offset + WO_PADDED_LEB_SIZE
             ? &chunk->relocations.items[next]
             : NULL;
}

bool
is_pointer_call (const struct link *link, const struct chunk *chunk,
                 const struct relocation *relocation)
{
  if (!is_indirect_call (chunk, relocation))
    return false;
  const struct relocation *table = table_of (chunk, relocation);
  uint32_t after = relocation->offset + WO_PADDED_LEB_SIZE;
  return table ? table->symbol == link->function_table
               : after < chunk->size && chunk->bytes.next[after] == 0;
}

void
redirect_call (struct link *link, struct chunk *chunk,
               struct relocation *relocation, struct symbol *function)
{
  if (relocation->type == RELOCATE_TYPE_INDEX)
    {
      struct relocation *table = table_of (chunk, relocation);
      enum wasm_op op
          = instruction_at (chunk, relocation) == WASM_CALL_INDIRECT
                ? WASM_CALL
                : WASM_RETURN_CALL;
      unsigned char *field = own_bytes (link, chunk) + relocation->offset;
      field[-1] = wasm_ops[op].code;
      memset (field + WO_PADDED_LEB_SIZE, (int) wasm_ops[WASM_NOP].code,
              table ? wo_field_size (table->type) : 1);
      if (table)
        table->type = VOID_RELOCATION;
    }
  relocation->type = RELOCATE_FUNCTION_INDEX;
  relocation->symbol = function;
}

void
drop_void_relocations (struct chunk *chunk)
{
  unsigned kept = 0;
  FOR_RELOCATIONS (relocation, chunk)
    if (relocation->type != VOID_RELOCATION)
      chunk->relocations.items[kept++] = *relocation;
  chunk->relocations.count = kept;
}

/* Within an object, a call must have its function's type.  So one that does
   not is written as a call through a constant pointer, which this undoes.  */

static void
undo_constant_pointer (struct link *link, struct chunk *chunk,
                       struct relocation *call)
{
  if (call == chunk->relocations.items
      || call[-1].type != RELOCATE_TABLE_INDEX_SLEB
      || call[-1].offset + WO_PADDED_LEB_SIZE + 1 != call->offset
      || instruction_at (chunk, call - 1) != WASM_I32_CONST
      || !is_pointer_call (link, chunk, call))
    return;
  memset (own_bytes (link, chunk) + call[-1].offset - 1,
          (int) wasm_ops[WASM_NOP].code, 1 + WO_PADDED_LEB_SIZE);
  call[-1].type = VOID_RELOCATION;
  redirect_call (link, chunk, call, call[-1].symbol);
}

/* For an output that is an object: such a call, for the last link to adapt. */

static void
put_deferred_call (struct maker *maker, struct shape call,
                   struct symbol *symbol)
{
  maker->function->shape = call;
  maker->function->has_call_notes = call.is_known;
  put_locals (&maker->code, wo_remaining (&call.type->parameters));
  put_reference (maker, WASM_I32_CONST, RELOCATE_TABLE_INDEX_SLEB, symbol);
  put_indirect_call (maker, WASM_CALL_INDIRECT, call);
}

static void
put_adapted_call (struct maker *maker, struct shape call,
                  struct symbol *symbol, const struct chunk *caller)
{
  struct link *link = maker->link;
  struct chunk *function = symbol->chunk;
  enum fit fit = fit_of (call, function->shape);
  if (fit == NEEDS_ADAPTER)
    {
      put_adapter (maker, call, function->shape, symbol);
      return;
    }
  if (fit == SPLITS_VECTORS)
    link_error (link,
                "%s and %s pass the vectors of '%s' differently; compile both "
                "with -mno-simd128, or neither",
                origin_of (caller), origin_of (function),
                shown_name (link, symbol->name));
  else
    link_warning (link,
                  "'%s' is called with a type that cannot be fitted to its "
                  "own; the call in %s will trap",
                  shown_name (link, symbol->name), origin_of (caller));
  put_trap (maker, function);
}

static struct symbol *
make_adapter (struct link *link, struct shape call, struct symbol *symbol,
              const struct chunk *caller)
{
  const char *name = shown_name (link, symbol->name);
  bool is_function = function_of (symbol);
  struct maker maker = start_function (
      link,
      concat (is_function ? "__wasmopt_adapter:" : "undefined_weak:", name,
              NULL),
      call.type, is_function);
  if (link->options->relocatable)
    put_deferred_call (&maker, call, symbol);
  else if (is_function)
    put_adapted_call (&maker, call, symbol, caller);
  else
    wo_put_op (&maker.code, WASM_UNREACHABLE, 0);
  if (symbol->kind == WO_ENTITY_DATA && symbol->chunk)
    link_warning (link, "'%s' is a variable; the call in %s will trap", name,
                  origin_of (caller));
  struct symbol *adapter = finish_function (&maker);
  mark_symbol (link, adapter);
  return adapter;
}

static void
adapt_call (struct link *link, struct chunk *chunk, struct relocation *call)
{
  struct symbol *symbol = call->symbol;
  const struct chunk *function = function_of (symbol);
  if (function
      && (link->options->relocatable
              ? call->shape.type == function->shape.type
              : fit_of (call->shape, function->shape) == FITS))
    return;
  struct adapter *made = symbol->adapters;
  while (made && compare_shapes (made->call, call->shape) != 0)
    made = made->next;
  if (!made)
    {
      made = allocate (link, sizeof *made);
      *made
          = (struct adapter){ call->shape,
                              make_adapter (link, call->shape, symbol, chunk),
                              symbol->adapters };
      symbol->adapters = made;
    }
  call->symbol = made->function;
}

void
adapt_calls (struct link *link)
{
  read_notes (link);
  FOR_EACH (chunk, link->chunks[WO_ENTITY_FUNCTION])
    {
      if (!chunk->is_live)
        continue;
      FOR_RELOCATIONS (relocation, chunk)
        {
          if (!link->options->relocatable)
            undo_constant_pointer (link, chunk, relocation);
          if (is_direct_call (chunk, relocation))
            adapt_call (link, chunk, relocation);
        }
      if (chunk->has_own_bytes)
        drop_void_relocations (chunk);
    }
  if (!link->options->relocatable)
    dispatch_indirect_calls (link);
  else
    {
      struct chunk *notes = describe_calls (link);
      notes->is_live = true;
      add_to_section (link, notes, notes->name, SECTION_CUSTOM);
    }
}
