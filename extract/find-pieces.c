/* Reading ELF files, and archives of them, for the pieces that they carry.  */

#include "extract/find-pieces.h"

#include "extract/host-libraries.h"
#include "support/archive.h"
#include "support/tool.h"

static void
find_libraries (struct native_file *file)
{
  const struct elf_file *elf = &file->elf;
  struct wo_reader tags = find_section (elf, ".dynamic").bytes;
  struct wo_reader names = find_section (elf, ".dynstr").bytes;
  while (wo_remaining (&tags))
    {
      uint64_t tag = get_word (elf, &tags), value = get_word (elf, &tags);
      if (tag == DT_NEEDED)
        WO_PUSH (file->libraries, string_at (elf, names, value));
      else if (tag == DT_SONAME)
        file->soname = string_at (elf, names, value);
    }
}

static void
read_pieces (struct native_file *file, const struct elf_file *image,
             const char *member)
{
  struct wo_reader section = find_section (image, WO_CARRIED_SECTION).bytes;
  if (!wo_remaining (&section))
    {
      complain ("%s carries no WebAssembly; compile it with "
                "gcc -fplugin=wasmopt.so",
                image->name);
      file->is_incomplete = true;
    }
  while (wo_remaining (&section))
    {
      struct found_piece found = { .member = member };
      const struct wo_piece *piece = &found.piece;
      const char *fault = wo_get_piece (&section, &found.piece);
      if (fault)
        fatal ("the WebAssembly in %s %s", image->name, fault);
      found.source = lbasename (xstrndup ((const char *) piece->source.next,
                                          wo_remaining (&piece->source)));
      WO_PUSH (file->pieces, found);
      if (!wo_remaining (&piece->reason))
        continue;
      complain ("%s: '%.*s' was compiled for the host only: %.*s", image->name,
                (int) wo_remaining (&piece->source), piece->source.next,
                (int) wo_remaining (&piece->reason), piece->reason.next);
      file->is_incomplete = true;
    }
}

bool
has_source (const struct native_file *file, const char *source)
{
  for (unsigned i = 0; i < file->pieces.count; i++)
    if (strcmp (file->pieces.items[i].source, lbasename (source)) == 0)
      return true;
  return false;
}

const char *
find_stranger (const struct native_file *file, const struct elf_file *elf,
               unsigned first)
{
  /* Two sources may have one name, so each piece answers for only one.  */
  struct arguments sources = { 0 };
  for (unsigned i = file->pieces.count; i-- > first;)
    add_argument (&sources, file->pieces.items[i].source);
  struct elf_symbols symbols = read_symbols (elf, ".symtab");
  const char *stranger = NULL;
  for (unsigned i = 0; i < symbols.count && !stranger; i++)
    {
      const char *name = lbasename (symbols.items[i].name);
      if (symbols.items[i].type != STT_FILE || !*name
          || matches (name, "<artificial>"))
        continue;
      size_t k = sources.count;
      while (k > 0 && strcmp (sources.items[k - 1], name) != 0)
        k--;
      if (k > 0)
        sources.items[k - 1] = sources.items[--sources.count];
      else if (!is_host_name (elf, name))
        stranger = name;
    }
  WO_FREE (symbols);
  return stranger;
}

static struct elf_file
read_native (struct native_file *file, struct wo_reader bytes,
             const char *member)
{
  const char *name
      = member ? xasprintf ("%s(%s)", file->path, member) : file->path;
  if (wo_reader_starts (bytes, "#!")
      || (wo_remaining (&bytes) >= 4
          && !memcmp (bytes.next, WO_WASM_HEADER, 4)))
    fatal ("%s is %s, not a native file", name,
           *bytes.next ? "a script" : "WebAssembly already");
  struct elf_file elf = read_elf (name, bytes);
  unsigned first_piece = file->pieces.count;
  read_pieces (file, &elf, member);
  /* ld -r may have joined objects of both kinds.  */
  const char *stranger = elf.type == ET_REL && file->pieces.count > first_piece
                             ? find_stranger (file, &elf, first_piece)
                             : NULL;
  if (stranger)
    {
      complain ("%s holds '%s', which " WITHOUT_PLUGIN, name, stranger);
      file->has_strangers = true;
    }
  return elf;
}

const struct native_file *
find_pieces (const char *path)
{
  struct native_file *file = XCNEW (struct native_file);
  struct wo_reader bytes = map_file (path);
  file->path = file->soname = path;
  if (!wo_is_archive (bytes))
    {
      file->elf = read_native (file, bytes, NULL);
      file->kind = file->elf.type == ET_REL ? NATIVE_OBJECT
                   : file->elf.entry        ? NATIVE_PROGRAM
                                            : NATIVE_LIBRARY;
      find_libraries (file);
      return file;
    }
  file->kind = NATIVE_ARCHIVE;
  struct wo_members members = wo_read_archive (path, bytes);
  for (unsigned i = 0; i < members.count; i++)
    read_native (file, members.items[i].bytes, members.items[i].name);
  WO_FREE (members);
  return file;
}
