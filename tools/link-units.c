/* Choosing the objects that lto1 compiles, and resolving their symbols for it
   as a linker's plugin would.

   Such an object has code too, so whichever cannot take part is simply linked
   as it is.  */

#include "tools/link-units.h"

#include <elf.h>
#include <errno.h>

#include "tools/link-module.h"
#include "support/paths.h"
#include "support/tool.h"
#include "wasm/format/object-notes.h"

/* As GCC numbers them.  */
enum kind
{
  KIND_DEFINED,
  KIND_WEAK,
  KIND_UNDEFINED,
  KIND_WEAK_UNDEFINED,
  KIND_COMMON
};

/* The options that change the ABI or what an engine must support.  */
static const char *const binding_options[]
    = { "-fplugin-arg-wasmopt-no-simd128", "-fplugin-arg-wasmopt-exnref" };

/* What the units know of a name.  */
struct standing
{
  bool is_kept;
  const struct unit *last_user;
  const struct unit_symbol *winner; /* Among their definitions.  */
};

static struct standing *
standing_of (struct link_name *name)
{
  if (!name->user_data)
    name->user_data = XCNEW (struct standing);
  return name->user_data;
}

void
keep_name (struct link_name *name)
{
  standing_of (name)->is_kept = true;
}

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
read_symbols (struct unit *unit, struct inputs *inputs)
{
  struct wo_reader table = find_symbol_table (unit->sections);
  while (wo_remaining (&table))
    {
      struct unit_symbol symbol
          = { .name = intern_name (inputs, get_terminated (&table)) };
      struct wo_reader group = get_terminated (&table);
      symbol.is_in_group = wo_remaining (&group) != 0;
      symbol.kind = wo_get_byte (&table);
      wo_get_byte (&table); /* The visibility.  */
      symbol.size = wo_get_u32 (&table);
      symbol.size |= (uint64_t) wo_get_u32 (&table) << 32;
      symbol.slot = wo_get_u32 (&table);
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
is_current (struct units *units, const struct input *input,
            struct wo_reader *note)
{
  if (!units->compiler)
    units->compiler = ask_compiler_version ();
  char *release = get_name (note), *compiler = get_name (note);
  bool result = strcmp (release, WASMOPT_VERSION) == 0
                && strstr (units->compiler, compiler);
  if (!result)
    fprintf (stderr,
             "%s: note: %s is linked without link-time optimisation, since "
             "it was compiled by wasmopt %s with GCC %s\n",
             program_invocation_short_name,
             input->member ? input->member : input->path, release, compiler);
  free (release);
  free (compiler);
  return result;
}

/* Whether compiling INPUT with the others would hide something from wasm-ld:
   a call that --wrap must divert, or a name that only some files import.  */
static bool
must_stay_apart (const struct input *input)
{
  for (unsigned i = 0; i < input->symbols.count; i++)
    {
      const struct input_symbol *symbol = &input->symbols.items[i];
      if (symbol->strength != STRENGTH_UNDEFINED
              ? symbol->name->is_wrapped
              : symbol->is_import && symbol->name->is_wanted_plainly)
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
  for (size_t i = 0; units->all.count && i < ARRAY_SIZE (binding_options); i++)
    if (has_argument (&unit->options, binding_options[i])
        != has_argument (&units->all.items[0]->options, binding_options[i]))
      return false;
  return true;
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
           unit->input->path);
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
read_unit (struct units *units, struct inputs *inputs, struct input *input)
{
  struct wo_reader note = input->lto;
  if (!note.next || !wo_open_note (&note, wo_seal_of (input->bytes))
      || !is_current (units, input, &note) || must_stay_apart (input))
    return NULL;
  struct unit *unit = XCNEW (struct unit);
  unit->input = input;
  for (size_t left = wo_get_count (&note); left > 0; left--)
    add_argument (&unit->options, get_name (&note));
  unit->sections = note;
  read_symbols (unit, inputs);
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
find_units (struct units *units, struct inputs *inputs)
{
  bool has_changed = false;
  while (units->inputs_seen < inputs->loaded.count)
    {
      struct input *input = inputs->loaded.items[units->inputs_seen++];
      struct unit *unit = read_unit (units, inputs, input);
      if (!unit || !suits_the_others (units, unit))
        continue;
      has_changed = input->is_replaced = true;
      WO_PUSH (units->all, unit);
      for (unsigned i = 0; i < unit->symbols.count; i++)
        if (unit->symbols.items[i].kind == KIND_UNDEFINED)
          want_name (inputs, unit->symbols.items[i].name);
    }
  drop_losers (units);
  for (unsigned i = 0; i < units->all.count; i++)
    if (!units->all.items[i]->offset)
      unpack (units, units->all.items[i]);
  return has_changed;
}

/* Keep what INPUT needs besides what lto1 sees of it.  In a unit that is the
   builtins and helpers that its code calls, which GCC does not list.  */
static void
keep_unseen_uses (const struct inputs *inputs, const struct input *input,
                  const struct unit *unit)
{
  for (unsigned i = 0; i < input->symbols.count; i++)
    {
      const struct input_symbol *symbol = &input->symbols.items[i];
      if (!unit || standing_of (symbol->name)->last_user != unit
          || symbol->is_kept || inputs->exports_all
          || (inputs->exports_visible && symbol->is_visible))
        keep_name (symbol->name);
    }
}

static unsigned
rank_of (const struct unit_symbol *symbol)
{
  return symbol->kind == KIND_DEFINED  ? 3
         : symbol->kind == KIND_COMMON ? 2
                                       : symbol->kind == KIND_WEAK;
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
      if (rank_of (symbol) > (rival ? rank_of (rival) : 0)
          || (rival && symbol->kind == rival->kind
              && symbol->size > rival->size))
        standing->winner = symbol;
    }
}

/* Whether an object that is linked as it is has the definition of NAME.  Among
   common symbols, the link step picks the largest later.  */
static bool
is_defined_outside (struct link_name *name)
{
  const struct unit_symbol *winner = standing_of (name)->winner;
  return name->definer && !name->definer->is_replaced
         && !(winner && winner->kind == KIND_COMMON
              && name->strength == STRENGTH_WEAK);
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

static int
forget_winner (void **name, void *unused ATTRIBUTE_UNUSED)
{
  struct standing *standing = ((struct link_name *) *name)->user_data;
  if (standing)
    standing->winner = NULL;
  return true;
}

char *
resolve_units (struct units *units, struct inputs *inputs, const char *path,
               bool is_partial)
{
  /* libc may reach it only by way of an adapter that lto1 is yet to make.  */
  keep_name (find_name (inputs, "main"));
  htab_traverse (inputs->names, forget_winner, NULL);
  for (unsigned i = 0; i < inputs->loaded.count; i++)
    if (!inputs->loaded.items[i]->is_replaced)
      keep_unseen_uses (inputs, inputs->loaded.items[i], NULL);
  for (unsigned i = 0; i < units->all.count; i++)
    {
      const struct unit *unit = units->all.items[i];
      enter_symbols (unit);
      keep_unseen_uses (inputs, unit->input, unit);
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
        fprintf (out, "%u %zx %s -\n", unit->symbols.items[k].slot,
                 unit->offset,
                 resolution_of (&unit->symbols.items[k], is_partial));
    }
  fclose (out);
  return text;
}

void
add_counted_members (struct arguments *arguments, const struct units *units)
{
  for (unsigned i = 0; i < units->all.count; i++)
    for (unsigned k = 0; k < units->all.items[i]->symbols.count; k++)
      {
        /* A weak reference loads nothing.  */
        const struct unit_symbol *symbol
            = &units->all.items[i]->symbols.items[k];
        if (symbol->kind != KIND_UNDEFINED && is_defined_outside (symbol->name)
            && symbol->name->definer->is_lazy)
          add_argument (arguments,
                        concat ("--undefined=", symbol->name->text, NULL));
      }
}
