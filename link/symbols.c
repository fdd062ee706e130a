/* The symbol table: which object's definition of each name counts.  */

#include "link/link.h"

void *
allocate (struct link *link, size_t size)
{
  return wo_zeroed (&link->storage, size);
}

const char *
copy_text (struct link *link, struct wo_reader text)
{
  size_t size = wo_remaining (&text);
  return size ? obstack_copy0 (&link->storage, text.next, size) : "";
}

struct symbol *
intern_symbol (struct link *link, struct wo_reader name)
{
  void **slot = wo_place_of_name (&link->symbols_by_name, name);
  if (!*slot)
    {
      struct symbol *symbol = *slot = allocate (link, sizeof *symbol);
      symbol->name = copy_text (link, name);
      symbol->kind = WO_ENTITY_KINDS;
      WO_PUSH (link->symbols, symbol);
    }
  return *slot;
}

struct symbol *
symbol_named (struct link *link, const char *name)
{
  return intern_symbol (link, wo_read_text (name));
}

struct symbol *
find_symbol (const struct link *link, const char *name)
{
  return wo_look_up (&link->symbols_by_name, wo_read_text (name));
}

void
want_symbol (struct link *link, struct symbol *symbol, struct input *wanter)
{
  if (!symbol->wanter)
    symbol->wanter = wanter;
  if (!symbol->is_wanted)
    WO_PUSH (link->wanted, symbol);
  link->miss_count
      += !symbol->is_wanted && symbol->strength == STRENGTH_UNDEFINED;
  symbol->is_wanted = true;
}

struct symbol *
global_for (struct link *link, const struct input *input,
            const struct wo_read_symbol *symbol)
{
  struct symbol *global = intern_symbol (link, symbol->name);
  if (!(symbol->flags & WO_LINK_UNDEFINED))
    return global;
  /* --wrap leaves the references of a shared library alone.  */
  if (input->soname)
    return symbol->flags & WO_LINK_HIDDEN
                   || bounds_section_of (input, global->name)
               ? symbol_named (link, name_within (input, global->name))
               : global;
  return global->diverted ? global->diverted : global;
}

enum strength
strength_in (const struct input *input, const struct wo_read_symbol *symbol)
{
  const struct wo_entity *entity = wo_entity_of (&input->object, symbol);
  if (symbol->flags & WO_LINK_UNDEFINED
      || (entity && entity->comdat && input->lost_comdats[entity->comdat - 1]))
    return STRENGTH_UNDEFINED;
  if (input->soname)
    return STRENGTH_SHARED;
  uint32_t size, align_log2;
  struct wo_reader name;
  if (symbol->flags & WO_LINK_WEAK && symbol->kind == WO_ENTITY_DATA
      && wo_parse_common (entity, &size, &align_log2, &name))
    return STRENGTH_COMMON;
  return symbol->flags & WO_LINK_WEAK ? STRENGTH_WEAK : STRENGTH_STRONG;
}

bool
is_explicit_import (const struct input *input,
                    const struct wo_read_symbol *symbol)
{
  const struct wo_entity *import = wo_entity_of (&input->object, symbol);
  return symbol->flags & WO_LINK_UNDEFINED && import
         && (symbol->flags & WO_LINK_EXPLICIT_NAME
             || !wo_reader_equals (&import->module, WO_DEFAULT_MODULE));
}

/* Whether the definition at INDEX in INPUT, of STRENGTH, takes SYMBOL from the
   one that it has.  */

static bool
prevails (struct link *link, const struct symbol *symbol,
          const struct input *input, uint32_t index, enum strength strength)
{
  /* Natively the system's libraries are shared ones, and come last.  */
  if (symbol->definer && strength != STRENGTH_COMMON
      && symbol->strength != STRENGTH_COMMON
      && is_from_system (input) != is_from_system (symbol->definer))
    return !is_from_system (input);
  if (symbol->strength == STRENGTH_COMMON && is_from_system (input))
    strength = STRENGTH_SHARED;
  /* A shared library's variable has a value, and a common symbol has none.  */
  if (strength == STRENGTH_COMMON && symbol->strength == STRENGTH_SHARED)
    return symbol->kind != WO_ENTITY_DATA || symbol->flags & WO_LINK_WEAK;
  if (strength == STRENGTH_SHARED && symbol->strength == STRENGTH_COMMON)
    return input->object.symbols.items[index].kind == WO_ENTITY_DATA
           && !(input->object.symbols.items[index].flags & WO_LINK_WEAK);
  if (strength == STRENGTH_STRONG && symbol->strength == STRENGTH_STRONG
      && symbol->definer && !link->options->allow_duplicates)
    link_error (
        link, "duplicate symbol: %s\n>>> defined in %s\n>>> defined in %s",
        shown_name (link, symbol->name), symbol->definer->name, input->name);
  return strength > symbol->strength;
}

/* The segments' names are read, and not the symbols: a partial link by the
   first release kept those of the definitions that it dropped.  */

static void
widen_commons (struct link *link, const struct input *input)
{
  for (unsigned i = 0; i < input->object.entities[WO_ENTITY_DATA].count; i++)
    {
      uint32_t size, align_log2;
      struct wo_reader name;
      if (!wo_parse_common (&input->object.entities[WO_ENTITY_DATA].items[i],
                            &size, &align_log2, &name))
        continue;
      struct symbol *symbol = intern_symbol (link, name);
      if (size > symbol->common_size)
        symbol->common_size = size;
      if (1u << align_log2 > symbol->common_alignment)
        symbol->common_alignment = 1u << align_log2;
    }
}

static void
enter_definitions (struct link *link, struct input *input)
{
  const struct wo_read_object *object = &input->object;
  /* A shared library's groups are settled, and only its symbols compete.  */
  for (unsigned i = 0; i < object->comdats.count && !input->soname; i++)
    {
      struct symbol *group = intern_symbol (link, object->comdats.items[i]);
      if (!group->comdat_owner)
        group->comdat_owner = input;
      input->lost_comdats[i] = group->comdat_owner != input;
    }
  widen_commons (link, input);
  for (unsigned i = 0; i < object->symbols.count; i++)
    {
      const struct wo_read_symbol *own = &object->symbols.items[i];
      struct symbol *symbol = input->symbols[i];
      enum strength strength = strength_in (input, own);
      if (!symbol || strength == STRENGTH_UNDEFINED
          || !prevails (link, symbol, input, i, strength))
        continue;
      symbol->strength = strength;
      symbol->kind = own->kind;
      symbol->flags = own->flags | (symbol->flags & WO_LINK_NO_STRIP);
      symbol->definer = input;
      symbol->definition = i;
      /* A member that gives a common symbol a value is loaded.  */
      if (strength == STRENGTH_COMMON
          || (strength == STRENGTH_WEAK && symbol->offers))
        WO_PUSH (link->wanted, symbol);
      link->miss_count
          += strength == STRENGTH_COMMON && symbol->mentioner == input;
    }
}

static void
enter_reference (struct link *link, struct input *input,
                 const struct wo_read_symbol *own, struct symbol *symbol)
{
  bool is_undefined = own->flags & WO_LINK_UNDEFINED;
  if (!symbol->mentioner)
    symbol->mentioner = input;
  if (symbol->kind == WO_ENTITY_KINDS)
    symbol->kind = own->kind;
  symbol->is_wanted_plainly |= !is_explicit_import (input, own);
  symbol->flags |= own->flags & WO_LINK_NO_STRIP;
  if (is_undefined && !(own->flags & WO_LINK_WEAK))
    want_symbol (link, symbol, input);
  if (symbol->is_traced)
    printf ("%s: %s %s\n", input->name,
            is_undefined ? "reference to" : "definition of", symbol->name);
}

void
rebind_references (struct link *link, struct input *input,
                   const struct symbol *symbol, const char *name)
{
  for (unsigned i = 0; i < input->object.symbols.count; i++)
    {
      const struct wo_read_symbol *own = &input->object.symbols.items[i];
      if (input->symbols[i] == symbol && own->flags & WO_LINK_UNDEFINED)
        {
          input->symbols[i] = symbol_named (link, name);
          enter_reference (link, input, own, input->symbols[i]);
          want_symbol (link, input->symbols[i], input);
        }
    }
}

void
load_input (struct link *link, struct input *input)
{
  if (input->is_loaded)
    return;
  struct wo_read_object *object = &input->object;
  const char *fault = wo_read_contents (object, link->options->keep_debug);
  if (fault)
    fatal ("%s is damaged: %s", input->name, fault);
  if (link->options->trace)
    puts (input->name);
  input->is_loaded = true;
  WO_PUSH (link->inputs, input);
  input->lost_comdats = allocate (link, object->comdats.count);
  input->symbols
      = allocate (link, object->symbols.count * sizeof (struct symbol *));
  for (unsigned i = 0; i < object->symbols.count; i++)
    if (!(object->symbols.items[i].flags & WO_LINK_LOCAL))
      {
        input->symbols[i]
            = global_for (link, input, &object->symbols.items[i]);
        enter_reference (link, input, &object->symbols.items[i],
                         input->symbols[i]);
      }
  enter_definitions (link, input);
}

void
redo_definitions (struct link *link)
{
  FOR_EACH (symbol, link->symbols)
    {
      symbol->comdat_owner = NULL;
      if (symbol->definer)
        symbol->strength = STRENGTH_UNDEFINED;
      symbol->definer = NULL;
    }
  FOR_EACH (input, link->inputs)
    if (!input->is_replaced)
      enter_definitions (link, input);
}
