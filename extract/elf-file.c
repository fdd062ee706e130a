/* Reading the sections, symbols and relocations of x86's ELF files.  */

#include "extract/elf-file.h"

#include "support/tool.h"

static void
require (const struct elf_file *file, bool is_sound, const char *fault)
{
  if (!is_sound)
    fatal ("%s is damaged: %s", file->name, fault);
}

static unsigned
get_half (struct wo_reader *reader)
{
  unsigned low = wo_get_byte (reader);
  return low | wo_get_byte (reader) << 8;
}

uint64_t
get_word (const struct elf_file *file, struct wo_reader *reader)
{
  uint64_t low = wo_get_u32 (reader);
  return file->is_wide ? low | (uint64_t) wo_get_u32 (reader) << 32 : low;
}

const char *
get_string (const struct elf_file *file, struct wo_reader *reader)
{
  const char *text = (const char *) reader->next;
  size_t room = wo_remaining (reader);
  require (file, room && memchr (text, 0, room),
           "a name lies outside its table");
  wo_get_bytes (reader, strlen (text) + 1);
  return text;
}

const char *
string_at (const struct elf_file *file, struct wo_reader table,
           uint64_t offset)
{
  wo_get_bytes (&table, offset);
  return get_string (file, &table);
}

/* Read from HEADERS a section of WHOLE, all but its name.  Set SIZE.  */

static struct elf_section
get_section (const struct elf_file *file, struct wo_reader *headers,
             struct wo_reader whole, uint64_t *size)
{
  struct elf_section section = { 0 };
  wo_get_u32 (headers);
  section.type = wo_get_u32 (headers);
  section.flags = get_word (file, headers);
  section.address = get_word (file, headers);
  uint64_t offset = get_word (file, headers);
  *size = get_word (file, headers);
  section.link = wo_get_u32 (headers);
  wo_get_bytes (headers, file->is_wide ? 20 : 12);
  if (section.type != SHT_NOBITS && section.type != SHT_NULL)
    {
      wo_get_bytes (&whole, offset);
      section.bytes = wo_get_bytes (&whole, *size);
    }
  require (file, !headers->failed && !whole.failed,
           "a section lies past its end");
  return section;
}

struct elf_file
read_elf (const char *name, struct wo_reader bytes)
{
  if (!wo_reader_starts (bytes, ELFMAG)
      || wo_remaining (&bytes) < sizeof (Elf64_Ehdr))
    fatal ("%s is not an ELF object, archive or program", name);
  struct elf_file file
      = { .name = name, .is_wide = bytes.next[EI_CLASS] == ELFCLASS64 };
  struct wo_reader header = bytes, headers = bytes;
  wo_get_bytes (&header, EI_NIDENT);
  file.type = get_half (&header);
  wo_get_bytes (&header, 6);
  file.entry = get_word (&file, &header);
  get_word (&file, &header);
  uint64_t start = get_word (&file, &header);
  wo_get_bytes (&header, 12);
  uint64_t count = get_half (&header), names = get_half (&header), size;
  if (start == 0)
    return file;

  /* The first section holds the numbers that are too large for the header. */
  wo_get_bytes (&headers, start);
  struct wo_reader again = headers;
  for (uint64_t i = 0; i == 0 || i < count; i++)
    {
      struct elf_section section = get_section (&file, &headers, bytes, &size);
      if (count == 0)
        count = size;
      if (names == SHN_XINDEX && i == 0)
        names = section.link;
      WO_PUSH (file.sections, section);
    }
  require (&file, names < count, "its sections have no names");
  for (unsigned i = 0; i < count; i++)
    {
      struct wo_reader one = wo_get_bytes (
          &again, file.is_wide ? sizeof (Elf64_Shdr) : sizeof (Elf32_Shdr));
      file.sections.items[i].name = string_at (
          &file, file.sections.items[names].bytes, wo_get_u32 (&one));
    }
  return file;
}

struct elf_section
find_section (const struct elf_file *file, const char *name)
{
  for (unsigned i = 0; i < file->sections.count; i++)
    if (strcmp (file->sections.items[i].name, name) == 0)
      return file->sections.items[i];
  return (struct elf_section){ .name = name };
}

struct wo_reader
bytes_at (const struct elf_file *file, uint64_t address)
{
  for (unsigned i = 0; i < file->sections.count; i++)
    {
      struct elf_section section = file->sections.items[i];
      wo_get_bytes (&section.bytes, address - section.address);
      if (section.flags & SHF_ALLOC && wo_remaining (&section.bytes))
        return section.bytes;
    }
  return (struct wo_reader){ 0 };
}

static void
get_value_and_size (const struct elf_file *file, struct wo_reader *reader,
                    struct elf_symbol *symbol)
{
  symbol->value = get_word (file, reader);
  symbol->size = get_word (file, reader);
}

struct elf_symbols
read_symbols (const struct elf_file *file, const char *table)
{
  struct elf_symbols symbols = { 0 };
  struct elf_section section = find_section (file, table);
  struct wo_reader *reader = &section.bytes;
  const char *source = "";
  while (wo_remaining (reader))
    {
      require (file, section.link < file->sections.count,
               "its symbols have no names");
      struct elf_symbol symbol
          = { .name
              = string_at (file, file->sections.items[section.link].bytes,
                           wo_get_u32 (reader)) };
      if (!file->is_wide)
        get_value_and_size (file, reader, &symbol);
      unsigned info = wo_get_byte (reader);
      symbol.visibility = ELF64_ST_VISIBILITY (wo_get_byte (reader));
      symbol.type = ELF64_ST_TYPE (info);
      symbol.binding = ELF64_ST_BIND (info);
      symbol.section = get_half (reader);
      if (file->is_wide)
        get_value_and_size (file, reader, &symbol);
      if (symbol.type == STT_FILE)
        {
          source = symbol.name;
          symbols.last_file = symbols.count;
        }
      symbol.file = symbol.binding == STB_LOCAL ? source : "";
      WO_PUSH (symbols, symbol);
    }
  return symbols;
}

struct elf_relocation
get_relocation (const struct elf_file *file, struct elf_section *section)
{
  struct elf_relocation relocation
      = { .address = get_word (file, &section->bytes) };
  uint64_t info = get_word (file, &section->bytes);
  relocation.type = file->is_wide ? ELF64_R_TYPE (info) : ELF32_R_TYPE (info);
  relocation.symbol = file->is_wide ? ELF64_R_SYM (info) : ELF32_R_SYM (info);
  if (section->type == SHT_RELA)
    relocation.addend = get_word (file, &section->bytes);
  return relocation;
}
