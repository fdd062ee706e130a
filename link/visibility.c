/* What a shared library, or a program that has some, keeps to itself.  */

#include "link/link.h"

static bool
is_excluded (const struct link *link, const struct input *input)
{
  const struct arguments *lists = &link->options->excluded_libraries;
  bool found = false;
  for (size_t i = 0; input->archive && i < lists->count; i++)
    {
      char *copy = xstrdup (lists->items[i]), *rest = copy;
      for (char *name; (name = strsep (&rest, ",:"));)
        {
          const char *ending = after_prefix (lbasename (input->path), name);
          found |= matches (name, "ALL")
                   || (ending && (!*ending || matches (ending, ".a")));
        }
      free (copy);
    }
  return found;
}

static void
find_private_symbols (struct link *link)
{
  apply_version_scripts (link);
  FOR_EACH (input, link->inputs)
    {
      struct wo_reader names = note_of (input, WO_HIDDEN_SECTION);
      while (wo_remaining (&names))
        intern_symbol (link, wo_get_sized (&names))->is_private = true;
      bool excludes = is_excluded (link, input);
      for (unsigned i = 0; excludes && i < input->object.symbols.count; i++)
        if (input->symbols[i] && input->symbols[i]->definer == input)
          input->symbols[i]->is_private = true;
    }
}

/* The runtime's names, and tags, must be one in the whole program.  */

static bool
may_be_local (const struct symbol *symbol)
{
  return symbol && symbol->definer
         && (symbol->kind == WO_ENTITY_FUNCTION
             || symbol->kind == WO_ENTITY_DATA)
         && !matches (symbol->name, "__wasm_* __wasmopt_* __main_*");
}

/* The libraries have a twin of each name that they define and the program
   hides.  */

static void
make_twins (struct link *link, const struct input *library)
{
  for (unsigned i = 0; i < library->object.symbols.count; i++)
    {
      struct symbol *symbol = library->symbols[i];
      if (!may_be_local (symbol) || !symbol->is_private || symbol->twin
          || symbol->definer->soname
          || library->object.symbols.items[i].flags & WO_LINK_UNDEFINED)
        continue;
      symbol->twin = allocate (link, sizeof *symbol);
      *symbol->twin = (struct symbol){ symbol->name, .is_private = true };
      WO_PUSH (link->symbols, symbol->twin);
    }
}

/* This comes before lto1, whose object does not tell where a name is from.  */

void
hide_symbols (struct link *link)
{
  if (link->library_count || link->options->excluded_libraries.count
      || link->options->for_javascript)
    find_private_symbols (link);
  if (!link->library_count || link->options->shared)
    return;
  FOR_EACH (input, link->inputs)
    if (input->soname)
      make_twins (link, input);
  FOR_EACH (input, link->inputs)
    for (unsigned i = 0; input->soname && i < input->object.symbols.count; i++)
      if (input->symbols[i] && input->symbols[i]->twin)
        input->symbols[i] = input->symbols[i]->twin;
  redo_definitions (link);
}

static void
localise (struct symbol *symbol)
{
  symbol->flags
      = (symbol->flags & ~(WO_LINK_WEAK | WO_LINK_HIDDEN)) | WO_LINK_LOCAL;
  if (symbol->strength == STRENGTH_COMMON)
    symbol->chunk->name = concat (".bss.", symbol->name, NULL);
}

/* -Bsymbolic: the program cannot replace what CHUNK refers to.  */

static void
bind_within (struct link *link, struct chunk *chunk)
{
  FOR_RELOCATIONS (relocation, chunk)
    {
      struct symbol *symbol = relocation->symbol;
      if (may_be_local (symbol) && symbol->chunk && !symbol->chunk->comdat
          && symbol->strength != STRENGTH_COMMON && symbol->offset == 0
          && (link->options->binds_all || symbol->kind == WO_ENTITY_FUNCTION))
        {
          if (!(symbol_of (link, symbol->chunk)->flags & WO_LINK_LOCAL))
            symbol->chunk->symbol = local_symbol (link, symbol->chunk);
          relocation->symbol = symbol->chunk->symbol;
        }
    }
}

void
limit_visibility (struct link *link)
{
  const struct link_options *options = link->options;
  if (options->relocatable || options->export_dynamic)
    find_private_symbols (link);
  if (!options->shared)
    return;
  FOR_EACH (symbol, link->symbols)
    if (symbol->is_private && may_be_local (symbol))
      localise (symbol);
  for (int kind = 0; kind < WO_ENTITY_KINDS; kind++)
    FOR_EACH (chunk, link->chunks[kind])
      if (options->binds_all || options->binds_functions)
        bind_within (link, chunk);
}
