/* Reading the symbols and notes of objects, alone or in archives.

   Whatever is wrong with a file is left for wasm-ld to report.  */

#include <ar.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/link-inputs.h"
#include "tools/link-module.h"
#include "wasm/format/call-notes.h"
#include "wasm/format/object-notes.h"

#define THIN_ARMAG "!<thin>\n"

enum
{
  SYMBOL_IS_EXPORTED = 0x20
};

static hashval_t
hash_name (const void *entry)
{
  const char *text = ((const struct link_name *) entry)->text;
  return iterative_hash (text, strlen (text), 0);
}

static int
is_named (const void *entry, const void *text)
{
  return wo_reader_equals (text, ((const struct link_name *) entry)->text);
}

struct link_name *
intern_name (struct inputs *inputs, struct wo_reader text)
{
  if (!inputs->names)
    inputs->names = htab_create (4096, hash_name, is_named, NULL);
  size_t length = wo_remaining (&text);
  void **slot = htab_find_slot_with_hash (
      inputs->names, &text, iterative_hash (text.next, length, 0), INSERT);
  if (!*slot)
    {
      struct link_name *name = XCNEW (struct link_name);
      name->text = xmemdup (text.next, length, length + 1);
      *slot = name;
    }
  return *slot;
}

struct link_name *
find_name (struct inputs *inputs, const char *text)
{
  const unsigned char *start = (const unsigned char *) text;
  return intern_name (
      inputs, (struct wo_reader){ start, start + strlen (text), false });
}

/* What an object's symbols refer to.  */
struct entities
{
  WO_VEC (struct import) functions;
  WO_VEC (struct wo_reader) segments;
};

static void
read_imports (struct entities *entities, struct wo_reader *reader)
{
  for (size_t left = wo_get_count (reader); left > 0; left--)
    {
      struct import import = get_import (reader);
      if (import.kind == IMPORT_FUNCTION)
        WO_PUSH (entities->functions, import);
    }
}

static void
read_segments (struct entities *entities, struct wo_reader *reader)
{
  for (size_t left = wo_get_count (reader); left > 0; left--)
    {
      WO_PUSH (entities->segments, wo_get_sized (reader));
      wo_get_uleb (reader); /* Alignment.  */
      wo_get_uleb (reader); /* Flags.  */
    }
}

static bool
starts_with (struct wo_reader reader, const char *prefix)
{
  struct wo_reader start = wo_get_bytes (&reader, strlen (prefix));
  return wo_reader_equals (&start, prefix);
}

/* Step over where a data symbol lies, and return whether that is a section of
   the program's choice, which it may reach without naming the symbol.  */
static bool
is_in_own_section (const struct entities *entities, struct wo_reader *reader)
{
  size_t index = wo_get_uleb (reader);
  wo_get_uleb (reader); /* Offset.  */
  wo_get_uleb (reader); /* Size.  */
  if (index >= entities->segments.count)
    return false;
  struct wo_reader segment = entities->segments.items[index];
  return !starts_with (segment, ".data") && !starts_with (segment, ".rodata")
         && !starts_with (segment, ".bss");
}

/* Add the next symbol of READER, if it is a global function or variable.  */
static void
read_symbol (struct inputs *inputs, struct input *input,
             const struct entities *entities, struct wo_reader *reader)
{
  unsigned kind = wo_get_byte (reader);
  uint32_t flags = wo_get_uleb (reader);
  bool is_defined = !(flags & SYMBOL_IS_UNDEFINED);
  struct input_symbol symbol = {
    .strength = !is_defined              ? STRENGTH_UNDEFINED
                : flags & SYMBOL_IS_WEAK ? STRENGTH_WEAK
                                         : STRENGTH_STRONG,
    .is_weak = flags & SYMBOL_IS_WEAK,
    .is_function = kind == SYMBOL_FUNCTION,
    .is_visible = !(flags & SYMBOL_IS_HIDDEN),
    .is_import = !is_defined && flags & SYMBOL_HAS_OWN_NAME,
    .is_exported = flags & SYMBOL_IS_EXPORTED,
    .is_kept = flags & (SYMBOL_IS_KEPT | SYMBOL_IS_EXPORTED),
  };
  struct wo_reader name = { 0 };
  size_t index = kind != SYMBOL_DATA ? wo_get_uleb (reader) : 0;
  if (symbol.is_function && !is_defined && index < entities->functions.count)
    {
      const struct import *import = &entities->functions.items[index];
      name = import->name;
      symbol.is_import |= !wo_reader_equals (&import->module, "env");
    }
  if (kind == SYMBOL_DATA
      || (kind != SYMBOL_SECTION
          && (is_defined || flags & SYMBOL_HAS_OWN_NAME)))
    name = wo_get_sized (reader);
  if (kind == SYMBOL_DATA && is_defined)
    symbol.is_kept |= is_in_own_section (entities, reader);
  if (name.next && !(flags & SYMBOL_IS_LOCAL))
    {
      symbol.name = intern_name (inputs, name);
      WO_PUSH (input->symbols, symbol);
    }
}

static bool
read_linking (struct inputs *inputs, struct input *input,
              struct entities *entities, struct wo_reader reader)
{
  struct wo_reader payload, symbols = { 0 };
  wo_get_uleb (&reader); /* Version.  */
  for (unsigned id; wo_get_section (&reader, &id, &payload);)
    if (id == SUBSECTION_SYMBOLS)
      symbols = payload;
    else if (id == SUBSECTION_SEGMENTS)
      read_segments (entities, &payload);
  if (symbols.next)
    for (size_t left = wo_get_count (&symbols); left > 0; left--)
      read_symbol (inputs, input, entities, &symbols);
  return !reader.failed && !symbols.failed;
}

/* Return whether INPUT is a sound object.  */
static bool
read_object (struct inputs *inputs, struct input *input)
{
  struct wo_reader reader = input->bytes, payload, linking = { 0 };
  struct entities entities = { 0 };
  if (!wo_get_header (&reader))
    return false;
  for (unsigned id; wo_get_section (&reader, &id, &payload);)
    if (id == WO_SECTION_IMPORT)
      read_imports (&entities, &payload);
    else if (id == WO_SECTION_CUSTOM)
      {
        struct wo_reader name = wo_get_sized (&payload);
        if (wo_reader_equals (&name, "linking"))
          linking = payload;
        else if (wo_reader_equals (&name, WO_FORMATS_SECTION))
          input->formats = payload;
        else if (wo_reader_equals (&name, WO_LTO_SECTION))
          input->lto = payload;
        else if (wo_reader_equals (&name, WO_CALL_NOTES_SECTION))
          input->calls = payload;
      }
  bool is_sound
      = !reader.failed && read_linking (inputs, input, &entities, linking);
  WO_FREE (entities.functions);
  WO_FREE (entities.segments);
  return is_sound;
}

static void
add_input (struct inputs *inputs, struct input model)
{
  struct input *input = xmemdup (&model, sizeof model, sizeof model);
  /* An archive may hold any file, and only LLVM's bitcode would matter.  */
  if (read_object (inputs, input))
    WO_PUSH (inputs->all, input);
  else
    {
      inputs->has_unknown |= !model.member || starts_with (model.bytes, "BC");
      free (input);
    }
}

/* The contents of PATH; empty if it cannot be read without using it up.  */
static struct wo_reader
map_input (const char *path)
{
  struct stat status;
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return (struct wo_reader){ 0 };
  int descriptor = open (path, O_RDONLY);
  const unsigned char *start
      = mmap (NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close (descriptor);
  return start == MAP_FAILED
             ? (struct wo_reader){ 0 }
             : (struct wo_reader){ start, start + status.st_size, false };
}

/* The name in HEADER, or the one that it points to among LONG_NAMES or at the
   start of CONTENTS, which then loses it.  */
static char *
member_name (const struct ar_hdr *header, struct wo_reader long_names,
             struct wo_reader *contents)
{
  const unsigned char *field = (const unsigned char *) header->ar_name;
  struct wo_reader name = { field, field + sizeof header->ar_name, false };
  if (starts_with (name, "#1/"))
    name = wo_get_bytes (contents, strtoul (header->ar_name + 3, NULL, 10));
  else if (field[0] == '/')
    {
      wo_get_bytes (&long_names, strtoul (header->ar_name + 1, NULL, 10));
      name = long_names;
    }
  size_t length = 0;
  while (length < wo_remaining (&name) && name.next[length] != '\n')
    length++;
  while (length > 0 && name.next[length - 1] == ' ')
    length--;
  length -= length > 0 && name.next[length - 1] == '/';
  return xmemdup (name.next, length, length + 1);
}

/* A thin archive names its members from its own folder.  */
static struct wo_reader
map_thin_member (const struct input *member)
{
  int folder
      = member->member[0] == '/' ? 0 : lbasename (member->path) - member->path;
  char *path = xasprintf ("%.*s%s", folder, member->path, member->member);
  struct wo_reader contents = map_input (path);
  free (path);
  return contents;
}

static void
read_archive (struct inputs *inputs, struct input model)
{
  struct wo_reader reader = model.bytes, long_names = { 0 };
  bool is_thin = starts_with (reader, THIN_ARMAG);
  wo_get_bytes (&reader, SARMAG);
  while (wo_remaining (&reader) >= sizeof (struct ar_hdr))
    {
      struct wo_reader field = wo_get_bytes (&reader, sizeof (struct ar_hdr));
      const struct ar_hdr *header = (const struct ar_hdr *) field.next;
      if (memcmp (header->ar_fmag, ARFMAG, sizeof header->ar_fmag) != 0)
        break;
      bool is_table = starts_with (field, "/ ") || starts_with (field, "//")
                      || starts_with (field, "/SYM64/");
      size_t size
          = is_thin && !is_table ? 0 : strtoul (header->ar_size, NULL, 10);
      model.bytes = wo_get_bytes (&reader, size);
      if (size % 2 != 0 && wo_remaining (&reader) != 0)
        wo_get_byte (&reader);
      if (starts_with (field, "//"))
        long_names = model.bytes;
      if (is_table)
        continue;
      model.member = member_name (header, long_names, &model.bytes);
      if (is_thin)
        model.bytes = map_thin_member (&model);
      add_input (inputs, model);
    }
  inputs->has_unknown |= reader.failed || wo_remaining (&reader) != 0;
}

void
read_input_file (struct inputs *inputs, const char *path, const char *argument)
{
  struct input model
      = { .path = path, .argument = argument, .bytes = map_input (path) };
  if (starts_with (model.bytes, ARMAG)
      || starts_with (model.bytes, THIN_ARMAG))
    read_archive (inputs, model);
  else
    add_input (inputs, model);
}
