/* Garbage collection: marking what the roots reach.  */

#include "link/link.h"

static void
reach_chunk (struct link *link, struct chunk *chunk)
{
  if (chunk && !chunk->is_live)
    {
      chunk->is_live = true;
      WO_PUSH (link->unvisited, chunk);
    }
}

static void
reach_symbol (struct link *link, struct symbol *symbol)
{
  if (!symbol || symbol->is_live)
    return;
  symbol->is_live = true;
  reach_chunk (link, symbol->chunk);
  if (symbol->bounded)
    FOR_EACH (chunk, symbol->bounded->chunks)
      reach_chunk (link, chunk);
}

/* INPUT is in the program, so its constructors run.  */

static void
reach_input (struct link *link, struct input *input)
{
  if (!input || input->is_live)
    return;
  input->is_live = true;
  for (unsigned i = 0; i < input->constructors.count; i++)
    reach_symbol (link, input->constructors.items[i].function);
  /* These are not visited: DWARF keeps nothing alive.  */
  for (unsigned i = 0; !input->is_replaced
                       && i < input->object.entities[WO_ENTITY_SECTION].count;
       i++)
    if (input->chunks[WO_ENTITY_SECTION][i])
      input->chunks[WO_ENTITY_SECTION][i]->is_live = true;
}

/* Live code makes an indirect call of TYPE.  */

static void
reach_call (struct link *link, struct type *type)
{
  type->is_called = true;
  while (type->virtuals.count)
    reach_symbol (link, WO_POP (type->virtuals));
}

static void
visit_all (struct link *link)
{
  FOR_EACH (chunk, link->unvisited)
    {
      reach_input (link, chunk->input);
      reach_symbol (link, chunk->holds);
      FOR_RELOCATIONS (relocation, chunk)
        {
          struct symbol *symbol = relocation->symbol;
          if (relocation->type == RELOCATE_TYPE_INDEX)
            reach_call (link, relocation->shape.type);
          else if (!defer_virtual (chunk, symbol))
            reach_symbol (link, symbol);
          if (wo_relocations[relocation->type].target == WO_ENTITY_GLOBAL
              && symbol->kind != WO_ENTITY_GLOBAL)
            reach_chunk (link, global_holding (link, symbol));
        }
    }
  link->unvisited.count = 0;
}

void
mark_symbol (struct link *link, struct symbol *symbol)
{
  reach_symbol (link, symbol);
  visit_all (link);
}

bool
is_live (const struct symbol *symbol)
{
  return symbol && symbol->is_live && symbol->chunk;
}

/* A common symbol that lost leaves nothing, since its name would count again.
 */

static bool
is_root_chunk (const struct link *link, const struct chunk *chunk)
{
  if (link->options->relocatable || link->options->keep_unused)
    return chunk->symbol || !after_prefix (chunk->name, WO_COMMON_PREFIX);
  return chunk->flags & WO_SEGMENT_RETAIN;
}

static void
reach_roots_of (struct link *link, struct input *input)
{
  list_constructors (link, input);
  /* A part of libc starts up only if something of it is used.  */
  if (!is_from_system (input))
    reach_input (link, input);
  for (unsigned i = 0; i < input->object.symbols.count; i++)
    if (link->options->relocatable
            ? !(input->object.symbols.items[i].flags & WO_LINK_LOCAL)
            : input->symbols[i]->flags & WO_LINK_NO_STRIP
                  && input->symbols[i]->chunk)
      reach_symbol (link, input->symbols[i]);
}

void
mark_live (struct link *link)
{
  reach_symbol (link, link->stack_pointer);
  reach_symbol (link, link->function_table);
  FOR_EACH (input, link->inputs)
    if (is_included (link, input))
      reach_roots_of (link, input);
    else if (input->is_replaced)
      reach_input (link, input);
  for (unsigned i = 0; i < link->exports.count; i++)
    {
      struct symbol *symbol = link->exports.items[i].symbol;
      reach_symbol (link, symbol);
      if (symbol->kind == WO_ENTITY_DATA)
        reach_chunk (link, global_holding (link, symbol));
    }
  FOR_EACH (symbol, link->symbols)
    if (symbol->is_root && symbol->strength != STRENGTH_UNDEFINED)
      reach_symbol (link, symbol);
  for (int kind = 0; kind < WO_ENTITY_KINDS; kind++)
    FOR_EACH (chunk, link->chunks[kind])
      if (chunk->input && kind != WO_ENTITY_SECTION
          && is_root_chunk (link, chunk))
        reach_chunk (link, chunk);
  visit_all (link);
}
