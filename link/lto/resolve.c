/* Telling lto1 what becomes of the units' symbols, as a linker's plugin would.
 */

#include "link/lto/units.h"

/* What the units know of a name.  */
struct standing
{
  bool is_kept, is_common_outside;
  const struct unit *last_user;
  const struct unit_symbol *winner; /* Among their definitions.  */
};

static struct standing *
standing_of (struct symbol *name)
{
  if (!name->standing)
    name->standing = XCNEW (struct standing);
  return name->standing;
}

void
keep_name (struct symbol *name)
{
  standing_of (name)->is_kept = true;
}

/* Whether SYMBOL may be reached through __start_X.  */

static bool
is_in_bounded_section (const struct input *input,
                       const struct wo_read_symbol *symbol)
{
  const struct wo_entity *segment = wo_entity_of (&input->object, symbol);
  return symbol->kind == WO_ENTITY_DATA && segment
         && !wo_reader_starts (segment->name, ".");
}

/* Keep what INPUT needs besides what lto1 sees of it.  In a unit that is the
   builtins and helpers that its code calls, which GCC does not list.  */

static void
keep_unseen_uses (const struct link *link, const struct input *input,
                  const struct unit *unit)
{
  for (unsigned i = 0; i < input->object.symbols.count; i++)
    {
      const struct wo_read_symbol *own = &input->object.symbols.items[i];
      struct symbol *name = input->symbols[i];
      if (!name)
        continue;
      if (!unit || standing_of (name)->last_user != unit
          || own->flags & (WO_LINK_NO_STRIP | WO_LINK_EXPORTED)
          || is_in_bounded_section (input, own) || link->options->export_all
          || (link->options->export_dynamic
              && !(own->flags & (WO_LINK_HIDDEN | WO_LINK_UNDEFINED))))
        keep_name (name);
      /* The link must still find a definition that it has to widen.  */
      if (own->kind == WO_ENTITY_DATA && own->size < name->common_size
          && strength_in (input, own) == STRENGTH_STRONG)
        keep_name (name);
      if (!unit && strength_in (input, own) == STRENGTH_COMMON)
        standing_of (name)->is_common_outside = true;
    }
}

static unsigned
rank_of (const struct unit_symbol *symbol)
{
  return symbol->row->kind == WO_LTO_DEFINED ? 3
         : symbol->row->kind == WO_LTO_COMMON
             ? 2
             : symbol->row->kind == WO_LTO_WEAK;
}

static void
enter_symbols (const struct unit *unit)
{
  for (unsigned i = 0; i < unit->symbols.count; i++)
    {
      const struct unit_symbol *symbol = &unit->symbols.items[i];
      struct standing *standing = standing_of (symbol->name);
      const struct unit_symbol *rival = standing->winner;
      standing->last_user = unit;
      /* What replaces a part of libc may be called by a part not yet loaded.
       */
      standing->is_kept
          |= !symbol->row->is_in_group && symbol->name->offers
             && is_from_system (symbol->name->last_offer->member);
      if (rank_of (symbol) > (rival ? rank_of (rival) : 0)
          || (rival && symbol->row->kind == rival->row->kind
              && symbol->row->size > rival->row->size))
        standing->winner = symbol;
    }
}

/* Whether NAME has a definition that lto1 does not see.  lto1 would fix the
   size of a common symbol, so another object's is left to count.  */

static bool
is_defined_outside (struct symbol *name)
{
  if (name->strength == STRENGTH_COMMON)
    return standing_of (name)->is_common_outside;
  return name->strength != STRENGTH_UNDEFINED
         && !(name->definer && name->definer->is_replaced);
}

static const char *
resolution_of (const struct unit_symbol *symbol, bool is_partial)
{
  const struct standing *standing = standing_of (symbol->name);
  bool is_outside = is_defined_outside (symbol->name);
  if (rank_of (symbol) == 0)
    return is_outside         ? "RESOLVED_EXEC"
           : standing->winner ? "RESOLVED_IR"
                              : "UNDEF";
  if (is_outside || standing->winner != symbol)
    return is_outside ? "PREEMPTED_REG" : "PREEMPTED_IR";
  return is_partial || standing->is_kept || symbol->name->is_root
             ? "PREVAILING_DEF"
             : "PREVAILING_DEF_IRONLY";
}

char *
resolve_units (struct link *link, const struct units *units, const char *path)
{
  /* libc may reach it only by way of an adapter that lto1 is yet to make.  */
  keep_name (symbol_named (link, "main"));
  FOR_EACH (name, link->symbols)
    if (name->standing)
      name->standing->winner = NULL;
  FOR_EACH (input, link->inputs)
    if (!input->is_replaced)
      keep_unseen_uses (link, input, NULL);
  for (unsigned i = 0; i < units->all.count; i++)
    {
      const struct unit *unit = units->all.items[i];
      enter_symbols (unit);
      keep_unseen_uses (link, unit->input, unit);
    }

  char *text;
  size_t size;
  FILE *out = open_memstream (&text, &size);
  if (!out)
    fatal ("cannot write the resolutions: %m");
  fprintf (out, "%u\n", units->all.count);
  for (unsigned i = 0; i < units->all.count; i++)
    {
      const struct unit *unit = units->all.items[i];
      fprintf (out, "%s@0x%zx %u\n", path, unit->offset, unit->symbols.count);
      /* lto1 skips the last word, which is meant for the name.  */
      for (unsigned k = 0; k < unit->symbols.count; k++)
        fprintf (out, "%u %x %s -\n", unit->symbols.items[k].row->slot,
                 unit->id,
                 resolution_of (&unit->symbols.items[k],
                                link->options->relocatable));
    }
  fclose (out);
  return text;
}
