/* Choosing the objects that lto1 compiles, and packing them as it reads them.

   Such an object has code too, so whichever cannot take part is simply linked
   as it is.  */

#include "link/lto/units.h"

#include <elf.h>
#include <errno.h>

#include "support/paths.h"
#include "wasm/format/object-notes.h"

/* This option changes the ABI, so all units must agree on it.  */
#define NO_SIMD "-fplugin-arg-wasmopt-no-simd128"

/* Step over a string that a zero ends, and return it without that.  */

static struct wo_reader
get_terminated (struct wo_reader *reader)
{
  struct wo_reader text = wo_get_bytes (
      reader, strnlen ((const char *) reader->next, wo_remaining (reader)));
  wo_get_byte (reader);
  return text;
}

static struct wo_reader
find_symbol_table (struct wo_reader sections)
{
  for (size_t left = wo_get_count (&sections); left > 0; left--)
    {
      struct wo_reader name = wo_get_sized (&sections);
      struct wo_reader data = wo_get_sized (&sections);
      if (wo_reader_equals (&name, ".gnu.lto_.symtab"))
        return data;
    }
  return wo_get_bytes (&sections, 0);
}

static void
read_symbols (struct link *link, struct unit *unit)
{
  struct wo_reader table = find_symbol_table (unit->sections);
  while (wo_remaining (&table))
    {
      struct unit_symbol symbol
          = { .name = intern_symbol (link, get_terminated (&table)) };
      struct wo_reader group = get_terminated (&table);
      symbol.is_in_group = wo_remaining (&group) != 0;
      symbol.kind = wo_get_byte (&table);
      wo_get_byte (&table); /* The visibility.  */
      symbol.size = wo_get_u32 (&table);
      symbol.size |= (uint64_t) wo_get_u32 (&table) << 32;
      symbol.slot = wo_get_u32 (&table);
      if (symbol.name->diverted
          && (symbol.kind == KIND_UNDEFINED
              || symbol.kind == KIND_WEAK_UNDEFINED))
        symbol.name = symbol.name->diverted;
      WO_PUSH (unit->symbols, symbol);
    }
}

static char *
ask_compiler_version (void)
{
  char *path = make_memory_file ("", 0);
  char *command[] = { PATH_GCC, "--version", NULL };
  int status, error;
  if (pex_one (0, PATH_GCC, command, PATH_GCC, path, NULL, &status, &error))
    fatal ("cannot run " PATH_GCC ": %s", strerror (error));
  return (char *) read_file (path).data;
}

/* Step over the makers of NOTE, and return whether they are the present ones.
   lto1 reads only what its own version of GCC has written.  */

static bool
is_current (struct link *link, struct units *units, const struct input *input,
            struct wo_reader *note)
{
  if (!units->compiler)
    units->compiler = ask_compiler_version ();
  const char *release = copy_text (link, wo_get_sized (note));
  const char *compiler = copy_text (link, wo_get_sized (note));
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
   a call that --wrap must divert, or a name that only some files import.  */

static bool
must_stay_apart (const struct input *input)
{
  for (unsigned i = 0; i < input->object.symbols.count; i++)
    {
      const struct wo_read_symbol *own = &input->object.symbols.items[i];
      const struct symbol *symbol = input->symbols[i];
      if (symbol
          && (own->flags & WO_LINK_UNDEFINED ? is_explicit_import (input, own)
                                                   && symbol->is_wanted_plainly
                                             : symbol->is_wrapped))
        return true;
    }
  return false;
}

/* GCC would inline a weak function even after being told that an ordinary
   object has the definition that counts.  */

static bool
loses_weak_definition (const struct unit *unit)
{
  for (unsigned i = 0; i < unit->symbols.count; i++)
    {
      const struct unit_symbol *symbol = &unit->symbols.items[i];
      const struct input *definer = symbol->name->definer;
      if (symbol->kind == KIND_WEAK && !symbol->is_in_group && definer
          && !definer->is_replaced)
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

/* Append to FILE an ELF object that holds the NAMES, and the sections with
   HEADERS, whose CONTENTS follow the object's own header.  */

static void
put_elf (struct wo_bytes *file, const struct wo_bytes *headers,
         const struct wo_bytes *contents, const struct wo_bytes *names)
{
  Elf64_Ehdr head = {
    .e_ident = { ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB,
                 EV_CURRENT },
    .e_type = ET_REL,
    .e_machine = EM_X86_64,
    .e_version = EV_CURRENT,
    .e_shoff = sizeof head + contents->size + names->size,
    .e_ehsize = sizeof head,
    .e_shentsize = sizeof (Elf64_Shdr),
    .e_shstrndx = 1,
  };
  /* The first section may hold the count, and there it can be large.  */
  Elf64_Shdr first[] = {
    { .sh_size = 2 + headers->size / sizeof (Elf64_Shdr) },
    { .sh_type = SHT_STRTAB,
      .sh_offset = sizeof head + contents->size,
      .sh_size = names->size },
  };
  wo_put_bytes (file, &head, sizeof head);
  wo_put_bytes (file, contents->data, contents->size);
  wo_put_bytes (file, names->data, names->size);
  wo_put_bytes (file, first, sizeof first);
  wo_put_bytes (file, headers->data, headers->size);
}

/* Add the ELF object of UNIT to the others.  */

static void
unpack (struct units *units, struct unit *unit)
{
  /* The number tells units apart, and the resolution file repeats it.  */
  unit->offset = units->elf.size + 1;
  char *ending = xasprintf (".%zx", unit->offset);
  struct wo_bytes headers = { 0 }, contents = { 0 }, names = { 0 };
  wo_put_byte (&names, '\0');
  struct wo_reader reader = unit->sections;
  for (size_t left = wo_get_count (&reader); left > 0; left--)
    {
      struct wo_reader name = wo_get_sized (&reader);
      struct wo_reader data = wo_get_sized (&reader);
      Elf64_Shdr header = { .sh_name = names.size,
                            .sh_type = SHT_PROGBITS,
                            .sh_offset = sizeof (Elf64_Ehdr) + contents.size,
                            .sh_size = wo_remaining (&data) };
      wo_put_bytes (&headers, &header, sizeof header);
      wo_put_rest (&contents, &data);
      wo_put_rest (&names, &name);
      wo_put_bytes (&names, ending, strlen (ending) + 1);
    }
  if (reader.failed)
    fatal ("the section " WO_LTO_SECTION " of %s is damaged; compile it "
           "again, or link with -fno-lto",
           unit->input->name);
  /* No offset may be zero, which the resolution file would have to omit.  */
  wo_put_byte (&units->elf, 0);
  put_elf (&units->elf, &headers, &contents, &names);
  wo_bytes_free (&headers);
  wo_bytes_free (&contents);
  wo_bytes_free (&names);
  free (ending);
}

/* INPUT as a unit, or null if it cannot be one.  */

static struct unit *
read_unit (struct link *link, struct units *units, struct input *input)
{
  struct wo_reader note = note_of (input, WO_LTO_SECTION);
  if (!note.next || !wo_open_note (&note, wo_seal_of (input->bytes))
      || !is_current (link, units, input, &note) || must_stay_apart (input))
    return NULL;
  struct unit *unit = XCNEW (struct unit);
  unit->input = input;
  for (size_t left = wo_get_count (&note); left > 0; left--)
    add_argument (&unit->options, copy_text (link, wo_get_sized (&note)));
  unit->sections = note;
  read_symbols (link, unit);
  return unit;
}

/* Leave out the units that would lose a weak definition, which may in turn
   take one from others.  */

static void
drop_losers (struct units *units)
{
  unsigned before;
  do
    {
      before = units->all.count;
      units->all.count = 0;
      for (unsigned i = 0; i < before; i++)
        {
          struct unit *unit = units->all.items[i];
          unit->input->is_replaced = !loses_weak_definition (unit);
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
      WO_PUSH (units->all, unit);
      for (unsigned i = 0; i < unit->symbols.count; i++)
        if (unit->symbols.items[i].kind == KIND_UNDEFINED)
          want_symbol (link, unit->symbols.items[i].name, input);
    }
  drop_losers (units);
  for (unsigned i = 0; i < units->all.count; i++)
    if (!units->all.items[i]->offset)
      unpack (units, units->all.items[i]);
  return has_changed;
}
