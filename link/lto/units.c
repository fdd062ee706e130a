/* Choosing the objects that lto1 compiles.

   Such an object has code too, so whichever cannot take part is simply linked
   as it is.  */

#include "link/lto/units.h"

#include <errno.h>

#include "support/paths.h"

/* This option changes the ABI, so all units must agree on it.  */
#define NO_SIMD "-fplugin-arg-wasmopt-no-simd128"

/* lto1 reads only what its own version of GCC has written.  */

static bool
is_current (struct link *link, struct units *units, const struct input *input,
            const struct wo_lto_note *note)
{
  if (!units->compiler)
    {
      struct arguments command = { 0 };
      add_argument (&command, PATH_GCC);
      add_argument (&command, "--version");
      units->compiler = output_of_command (&command);
    }
  const char *release = copy_text (link, note->release);
  const char *compiler = copy_text (link, note->compiler);
  bool result = strcmp (release, WASMOPT_VERSION) == 0
                && strstr (units->compiler, compiler);
  if (!result)
    fprintf (stderr,
             "%s: note: %s is linked without link-time optimisation, since "
             "it was compiled by wasmopt %s with GCC %s\n",
             program_invocation_short_name, input->name, release, compiler);
  return result;
}

/* Whether compiling INPUT with the others would hide something from the link:
   a use that --wrap or --defsym must divert, a name that only some files
   import, or a duplicate definition.  */

static bool
must_stay_apart (const struct input *input)
{
  for (unsigned i = 0; i < input->object.symbols.count; i++)
    {
      const struct wo_read_symbol *own = &input->object.symbols.items[i];
      const struct symbol *symbol = input->symbols[i];
      if (symbol
          && (own->flags & WO_LINK_UNDEFINED
                  ? is_explicit_import (input, own)
                        && symbol->is_wanted_plainly
                  : symbol->is_wrapped || symbol->is_provided
                        || (symbol->definer != input
                            && strength_in (input, own) == STRENGTH_STRONG)))
        return true;
    }
  return false;
}

/* GCC would inline a weak function even after being told that an ordinary
   object has the definition that counts, or though a later link may have.  */

static bool
loses_weak_definition (const struct unit *unit, bool is_partial)
{
  for (unsigned i = 0; i < unit->symbols.count; i++)
    {
      const struct unit_symbol *symbol = &unit->symbols.items[i];
      const struct input *definer = symbol->name->definer;
      if (symbol->row->kind == WO_LTO_WEAK && !symbol->row->is_in_group
          && (is_partial || (definer && !definer->is_replaced)))
        return true;
    }
  return false;
}

static bool
suits_the_others (const struct units *units, const struct unit *unit)
{
  return units->all.count == 0
         || has_argument (&unit->options, NO_SIMD)
                == has_argument (&units->all.items[0]->options, NO_SIMD);
}

/* INPUT as a unit, or null if it cannot be one.  */

static struct unit *
read_unit (struct link *link, struct units *units, struct input *input)
{
  struct wo_reader body = note_of (input, WO_LTO_SECTION);
  if (!body.next || !wo_open_note (&body, wo_seal_of (input->bytes)))
    return NULL;
  struct unit *unit = allocate (link, sizeof *unit);
  struct wo_lto_note *note = &unit->note;
  if (!wo_read_lto_note (note, body))
    fatal ("the section " WO_LTO_SECTION " of %s is damaged; compile it "
           "again, or link with -fno-lto",
           input->name);
  if (!is_current (link, units, input, note) || must_stay_apart (input))
    return NULL;
  unit->input = input;
  for (unsigned i = 0; i < note->options.count; i++)
    add_argument (&unit->options, copy_text (link, note->options.items[i]));
  for (unsigned i = 0; i < note->symbols.count; i++)
    {
      const struct wo_lto_symbol *row = &note->symbols.items[i];
      struct symbol *name = intern_symbol (link, row->name);
      if (name->diverted
          && (row->kind == WO_LTO_UNDEFINED
              || row->kind == WO_LTO_WEAK_UNDEFINED))
        name = name->diverted;
      WO_PUSH (unit->symbols, ((struct unit_symbol){ name, row }));
    }
  return unit;
}

/* Leave out the units that would lose a weak definition, which may in turn
   take one from others.  */

static void
drop_losers (struct units *units, bool is_partial)
{
  unsigned before;
  do
    {
      before = units->all.count;
      units->all.count = 0;
      for (unsigned i = 0; i < before; i++)
        {
          struct unit *unit = units->all.items[i];
          unit->input->is_replaced = !loses_weak_definition (unit, is_partial);
          if (unit->input->is_replaced)
            units->all.items[units->all.count++] = unit;
        }
    }
  while (units->all.count < before);
}

bool
find_units (struct link *link, struct units *units)
{
  bool has_changed = false;
  for (;;)
    {
      if (units->inputs_seen == link->inputs.count && units->all.count)
        search_all_archives (link);
      if (units->inputs_seen == link->inputs.count)
        break;
      struct input *input = link->inputs.items[units->inputs_seen++];
      struct unit *unit = read_unit (link, units, input);
      if (!unit || !suits_the_others (units, unit))
        continue;
      has_changed = input->is_replaced = true;
      unit->id = units->inputs_seen;
      WO_PUSH (units->all, unit);
      for (unsigned i = 0; i < unit->symbols.count; i++)
        if (unit->symbols.items[i].row->kind == WO_LTO_UNDEFINED)
          want_symbol (link, unit->symbols.items[i].name, input);
    }
  drop_losers (units, link->options->relocatable);
  FOR_EACH (unit, units->all)
    if (!unit->offset)
      {
        /* The resolution file would have to omit an offset of zero.  */
        wo_put_byte (&units->elf, 0);
        unit->offset = units->elf.size;
        wo_put_lto_object (&units->elf, &unit->note, unit->id);
      }
  return has_changed;
}
