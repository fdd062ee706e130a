/* Numbering what is live, and giving functions their pointers.

   GCC folds the low bit of a function's address to zero, and no hook turns
   that off.  So each function has two slots in the table, and its pointer is
   the even one.  The odd values are then free to mark nested functions.  */

#include "link/link.h"
#include "wasm/format/limits.h"

static void
add_addressed (struct chunks *found, const struct symbol *symbol)
{
  struct chunk *function = function_of (symbol);
  if (function && function->is_live && !function->is_in_table)
    {
      function->is_in_table = true;
      WO_PUSH (*found, function);
    }
}

struct chunks
addressed_functions (struct link *link)
{
  struct chunks found = { 0 };
  for (int kind = WO_ENTITY_FUNCTION; kind <= WO_ENTITY_GLOBAL; kind++)
    FOR_EACH (chunk, link->chunks[kind])
      if (chunk->is_live)
        {
          add_addressed (&found, chunk->holds);
          FOR_RELOCATIONS (relocation, chunk)
            if (!is_direct_call (chunk, relocation))
              add_addressed (&found, relocation->symbol);
        }
  return found;
}

uint32_t
pointer_to_entry (const struct link *link, uint32_t entry)
{
  uint64_t base = link->options->table_base;
  return (base ? base + base % 2 : 2) + 2 * (uint64_t) entry;
}

struct chunks
lay_out_table (const struct link *link, struct chunks functions)
{
  struct chunks table = { 0 };
  FOR_EACH (function, functions)
    for (bool is_placed = false; !is_placed;)
      {
        uint32_t pointer = pointer_to_entry (link, table.count);
        if (pointer >= WASM_MOST_ELEMENTS
            || link->options->table_base >= WASM_MOST_ELEMENTS)
          fatal ("the table of functions is too large");
        is_placed = !function->alignment || pointer % function->alignment == 0;
        WO_PUSH (table, function);
      }
  return table;
}

uint32_t
type_index (struct link *link, struct type *type)
{
  if (!type->is_used)
    {
      type->is_used = true;
      type->index = link->types.count;
      WO_PUSH (link->types, type);
    }
  return type->index;
}

/* Imports come first.  Then come the stack pointer and the table of functions,
   which code may name as 0 with no relocation.  */

#define LAST_RANK 3

static int
rank_of (const struct link *link, const struct chunk *chunk)
{
  bool is_first = chunk->symbol
                  && (chunk->symbol == link->stack_pointer
                      || chunk->symbol == link->function_table);
  return 2 * !chunk->import_module + !is_first;
}

static void
number_chunks (struct link *link, struct chunks *chunks)
{
  struct chunks live = { 0 };
  bool is_data = chunks == &link->chunks[WO_ENTITY_DATA];
  for (int rank = is_data ? LAST_RANK : 0; rank <= LAST_RANK; rank++)
    FOR_EACH (chunk, *chunks)
      if (chunk->is_live && rank_of (link, chunk) == rank)
        {
          chunk->index = live.count;
          WO_PUSH (live, chunk);
        }
  WO_FREE (*chunks);
  *chunks = live;
}

void
assign_indexes (struct link *link)
{
  for (int kind = 0; kind < WO_ENTITY_KINDS; kind++)
    {
      if (link->options->print_collected && kind != WO_ENTITY_SECTION)
        FOR_EACH (chunk, link->chunks[kind])
          if (!chunk->is_live && chunk->input)
            printf ("removing unused section %s:(%s)\n", origin_of (chunk),
                    shown_name (link, chunk->name));
      number_chunks (link, &link->chunks[kind]);
    }
  if (link->function_table->chunk->index != 0)
    link_error (link, "the table %s can be imported only under --import-table",
                link->chunks[WO_ENTITY_TABLE].items[0]->name);
  FOR_EACH (function, link->table)
    function->pointer = pointer_to_entry (link, function_index);
}
