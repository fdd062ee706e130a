/* Leaving out the virtual functions of libstdc++ that no call can reach.

   Any use of a stream makes the classic locale, with every facet, and so
   reaches all their tables of virtual functions.  mark.c passes over an entry
   of the library's tables, which is then null, if either of these holds:

   - No live code makes an indirect call of the function's type.
   - It belongs to a facet that the program never asks for.  */

#include "link/link.h"

/* The library makes these facets but, of itself, never calls them.  To get
   one, a program must name its id, its class, or something instantiated for
   it; and any such name holds a clue.  A row covers both ABIs of std::string,
   since a facet of one may forward to its twin in the other.  */
static const struct
{
  const char *class, *clues[3]; /* Parts of mangled names.  */
} facets[] = {
  { "collate", { "collate" } },
  { "messages", { "messages" } },
  { "money_get", { "money_get" } },
  { "money_put", { "money_put" } },
  { "time_get", { "time_get" } },
  { "time_put", { "time_put" } },
  /* For char16_t and char32_t.  */
  { "7codecvtID", { "codecvt" } },
  /* Streams call these.  So the clues are any template for wchar_t, and wcin,
     wcout and their kin.  */
  { "7num_getIw", { "Iw", "St4wc", "St5wc" } },
  { "7num_putIw", { "Iw", "St4wc", "St5wc" } },
};

/* A bit for each of the facets that SYMBOL may lead to.  */

static unsigned
facets_behind (const struct symbol *symbol)
{
  unsigned found = 0;
  if (after_prefix (symbol->name, "_Z"))
    for (size_t i = 0; i < ARRAY_SIZE (facets); i++)
      for (size_t k = 0; k < ARRAY_SIZE (facets[i].clues); k++)
        if (facets[i].clues[k] && strstr (symbol->name, facets[i].clues[k]))
          found |= 1U << i;
  return found;
}

static unsigned
facets_asked_for (const struct link *link)
{
  unsigned found = 0;
  FOR_EACH (input, link->inputs)
    if (is_included (link, input) && !is_from_system (input))
      for (unsigned i = 0; i < input->object.symbols.count; i++)
        found |= facets_behind (input->symbols[i]);
  FOR_EACH (symbol, link->wanted)
    if (symbol->is_root)
      found |= facets_behind (symbol);
  return found;
}

static void
note_table (const struct symbol *table, unsigned asked)
{
  table->chunk->is_virtual_table = true;
  for (size_t i = 0; i < ARRAY_SIZE (facets); i++)
    if (!(asked >> i & 1) && strstr (table->name, facets[i].class))
      table->chunk->is_idle_facet = true;
}

void
find_virtual_tables (struct link *link)
{
  const struct link_options *options = link->options;
  /* Through the table of functions, or a tool that reads the relocations, any
     of them may be called.  */
  if (!link->names_cxx || options->keep_relocations || options->export_table
      || options->import_table || options->export_all
      || options->export_dynamic)
    return;
  unsigned asked = facets_asked_for (link);
  FOR_EACH (input, link->inputs)
    if (is_included (link, input) && is_from_system (input))
      for (unsigned i = 0; i < input->object.symbols.count; i++)
        {
          const struct symbol *symbol = input->symbols[i];
          if (symbol->chunk && symbol->chunk->input == input
              && after_prefix (symbol->name, "_ZTV"))
            note_table (symbol, asked);
        }
}

bool
defer_virtual (const struct chunk *table, struct symbol *entry)
{
  const struct chunk *function = function_of (entry);
  if (!table->is_virtual_table || !function)
    return false;
  /* A facet's members are const, but for the destructors, which do run.  */
  if (table->is_idle_facet && after_prefix (entry->name, "_ZNK"))
    return true;
  struct type *type = function->shape.type;
  if (!type->is_called)
    WO_PUSH (type->virtuals, entry);
  return !type->is_called;
}
