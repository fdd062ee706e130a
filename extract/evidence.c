/* What a native program or shared library shows of how it was linked.  */

#include "extract/evidence.h"

#include <stdarg.h>

#include "support/tool.h"

void
object_to (struct evidence *evidence, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  char *message = xvasprintf (format, arguments);
  va_end (arguments);
  complain ("%s: %s", evidence->elf->name, message);
  free (message);
  evidence->differs = true;
}

/* A hash table takes no small numbers as keys.  */

static void *
key_of (uint64_t address)
{
  return (void *) (uintptr_t) ~address; /* NOLINT(performance-no-int-to-ptr) */
}

void
add_place (struct evidence *evidence, uint64_t address)
{
  *htab_find_slot (evidence->places, key_of (address), INSERT)
      = key_of (address);
}

bool
is_placed (const struct evidence *evidence, uint64_t address)
{
  return htab_find (evidence->places, key_of (address));
}

static void
read_pieces (struct evidence *evidence)
{
  evidence->has_places = true;
  for (unsigned i = 0; i < evidence->file->pieces.count; i++)
    {
      const struct wo_piece *piece = &evidence->file->pieces.items[i].piece;
      evidence->has_places &= piece->has_places;
      void *tag = key_of (wo_tag_of_piece (piece));
      *htab_find_slot (evidence->tags, tag, INSERT) = tag;
      for (struct wo_reader names = piece->names; wo_remaining (&names);)
        find_name (&evidence->names, get_string (evidence->elf, &names))->flags
            |= NAME_COMPILED;
    }
}

static void
read_places (struct evidence *evidence, struct wo_reader records)
{
  while (wo_remaining (&records))
    {
      uint64_t own = get_word (evidence->elf, &records);
      uint64_t chosen = get_word (evidence->elf, &records);
      uint32_t tag = wo_get_u32 (&records);
      const char *name = get_string (evidence->elf, &records);
      /* gold keeps the records of what it collects, and objcopy may have taken
         the piece out.  */
      if (chosen == 0 || (tag && !htab_find (evidence->tags, key_of (tag))))
        continue;
      add_place (evidence, own);
      find_name (&evidence->names, name)->flags
          |= NAME_KEPT | (own == chosen ? NAME_CHOSEN : 0);
    }
}

static void
read_sections (struct evidence *evidence)
{
  const struct elf_file *elf = evidence->elf;
  for (unsigned i = 0; i < elf->sections.count; i++)
    {
      struct elf_section section = elf->sections.items[i];
      if (strcmp (section.name, WO_PLACES_SECTION) == 0)
        read_places (evidence, section.bytes);
      else if (section.flags & SHF_ALLOC
               && (section.type == SHT_RELA || section.type == SHT_REL))
        while (wo_remaining (&section.bytes))
          WO_PUSH (evidence->relocations, get_relocation (elf, &section));
    }
}

/* Whether other objects could see SYMBOLS' item INDEX.  A link may make hidden
   symbols local, and GNU ld then lists them under a last, nameless source.  */

static bool
was_global (const struct elf_symbols *symbols, unsigned index)
{
  const struct elf_symbol *symbol = &symbols->items[index];
  if (symbol->binding != STB_LOCAL || symbol->visibility != STV_DEFAULT)
    return true;
  return index > symbols->last_file && !*symbol->file;
}

static void
add_native_names (struct evidence *evidence, const struct elf_symbols *symbols)
{
  for (unsigned i = 0; i < symbols->count; i++)
    {
      const struct elf_symbol *symbol = &symbols->items[i];
      if (!*symbol->name || !was_global (symbols, i))
        continue;
      struct name *name = find_name (&evidence->names, symbol->name);
      if (symbol->section == SHN_UNDEF)
        name->flags |= NAME_IMPORTED;
      else
        name->native = symbol;
    }
}

bool
is_loaders_copy (const struct evidence *evidence,
                 const struct elf_symbol *symbol)
{
  for (unsigned i = 0;
       symbol->type == STT_OBJECT && i < evidence->relocations.count; i++)
    if (evidence->relocations.items[i].type == R_X86_64_COPY
        && evidence->relocations.items[i].address == symbol->value)
      return true;
  return false;
}

static void
add_dynamic_flags (struct evidence *evidence)
{
  const struct elf_symbols *symbols = &evidence->dynamic_symbols;
  for (unsigned i = 0; i < symbols->count; i++)
    if (symbols->items[i].section != SHN_UNDEF
        && symbols->items[i].binding != STB_LOCAL)
      find_name (&evidence->names, symbols->items[i].name)->flags
          |= evidence->file->kind == NATIVE_PROGRAM
                     && is_loaders_copy (evidence, &symbols->items[i])
                 ? NAME_IMPORTED
                 : NAME_EXPORTED;
  for (unsigned i = 0; i < evidence->relocations.count; i++)
    {
      unsigned index = evidence->relocations.items[i].symbol;
      if (index < symbols->count
          && symbols->items[index].visibility == STV_DEFAULT)
        find_name (&evidence->names, symbols->items[index].name)->flags
            |= NAME_LOOKED_UP;
    }
}

/* strip -g and ld -x leave too few symbols to tell whose they are.  */

static bool
has_local_function (const struct elf_symbols *symbols)
{
  for (unsigned i = 0; i < symbols->count; i++)
    if (*symbols->items[i].file && symbols->items[i].type == STT_FUNC)
      return true;
  return false;
}

struct evidence
gather_evidence (const struct native_file *file,
                 const struct arguments *objects)
{
  struct evidence evidence = {
    .file = file,
    .elf = &file->elf,
    .objects = *objects,
    .symbols = read_symbols (&file->elf, ".symtab"),
    .dynamic_symbols = read_symbols (&file->elf, ".dynsym"),
    .places = htab_create (1024, htab_hash_pointer, htab_eq_pointer, NULL),
    .tags = htab_create (64, htab_hash_pointer, htab_eq_pointer, NULL),
    .is_static = file->kind == NATIVE_PROGRAM && file->libraries.count == 0,
    .stranger = find_stranger (file, &file->elf, 0),
  };
  evidence.is_stripped = !has_local_function (&evidence.symbols);
  for (size_t i = 0; i < objects->count; i++)
    add_names (&evidence.names, objects->items[i]);
  add_native_names (&evidence, &evidence.dynamic_symbols);
  add_native_names (&evidence, &evidence.symbols);
  read_pieces (&evidence);
  read_sections (&evidence);
  add_dynamic_flags (&evidence);
  return evidence;
}
