/* Reading ELF files, and archives of them, for the pieces that they carry.  */

#include "tools/find-pieces.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <libiberty/safe-ctype.h>
#include <unistd.h>

#include "support/archive.h"
#include "support/arguments.h"
#include "support/tool.h"

/* libiberty has these, but does not install their header.  */
typedef struct simple_object_read_struct simple_object_read;
simple_object_read *simple_object_start_read (int descriptor, off_t offset,
                                              const char *segment,
                                              const char **fault, int *error);
int simple_object_find_section (simple_object_read *object, const char *name,
                                off_t *offset, off_t *size, const char **fault,
                                int *error);
void simple_object_release_read (simple_object_read *object);

/* An ELF file, which may lie within an archive.  */
struct image
{
  const char *name; /* For messages.  */
  struct wo_reader bytes;
  simple_object_read *elf;
};

/* Empty if there is no such section.  */

static struct wo_reader
section_of (const struct image *image, const char *name)
{
  off_t offset, size;
  const char *fault = NULL;
  int error;
  if (!simple_object_find_section (image->elf, name, &offset, &size, &fault,
                                   &error))
    offset = size = 0;
  struct wo_reader whole = image->bytes;
  wo_get_bytes (&whole, offset);
  struct wo_reader section = wo_get_bytes (&whole, size);
  if (fault || whole.failed)
    fatal ("%s is damaged: %s", image->name,
           fault ? fault : "a section lies past its end");
  return section;
}

static void
find_libraries (struct native_file *file, const struct image *image)
{
  struct wo_reader entries = section_of (image, ".dynamic");
  struct wo_reader names = section_of (image, ".dynstr");
  while (image->bytes.next[EI_CLASS] == ELFCLASS64
         && wo_remaining (&entries) >= sizeof (Elf64_Dyn))
    {
      Elf64_Dyn entry;
      memcpy (&entry, wo_get_bytes (&entries, sizeof entry).next,
              sizeof entry);
      if (entry.d_tag != DT_NEEDED
          || entry.d_un.d_val >= wo_remaining (&names))
        continue;
      char *name = xstrndup ((const char *) names.next + entry.d_un.d_val,
                             wo_remaining (&names) - entry.d_un.d_val);
      char *suffix = strstr (name, ".so");
      if (after_prefix (name, "lib") && suffix)
        WO_PUSH (file->libraries, xstrndup (name + 3, suffix - name - 3));
      free (name);
    }
}

static void
read_pieces (struct native_file *file, const struct image *image,
             const char *member)
{
  struct wo_reader section = section_of (image, WO_CARRIED_SECTION);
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
      WO_PUSH (file->pieces, found);
      if (!wo_remaining (&piece->reason))
        continue;
      complain ("%s: '%.*s' was compiled for the host only: %.*s", image->name,
                (int) wo_remaining (&piece->source), piece->source.next,
                (int) wo_remaining (&piece->reason), piece->reason.next);
      file->is_incomplete = true;
    }
}

/* Read the ELF file BYTES, which lie at OFFSET in PATH.  */

static void
read_elf (struct native_file *file, const char *path, struct wo_reader bytes,
          off_t offset, const char *member)
{
  struct image image
      = { member ? xasprintf ("%s(%s)", file->path, member) : path, bytes,
          NULL };
  if (wo_reader_starts (bytes, "#!")
      || (wo_remaining (&bytes) >= 4
          && !memcmp (bytes.next, WO_WASM_HEADER, 4)))
    fatal ("%s is %s, not a native file", image.name,
           *bytes.next ? "a script" : "WebAssembly already");
  if (!wo_reader_starts (bytes, ELFMAG)
      || wo_remaining (&bytes) < sizeof (Elf64_Ehdr))
    fatal ("%s is not an ELF object, archive or program", image.name);

  const char *fault;
  int error, descriptor = open (path, O_RDONLY | O_NONBLOCK);
  if (descriptor < 0)
    fatal ("cannot open %s: %s", path, xstrerror (errno));
  image.elf
      = simple_object_start_read (descriptor, offset, NULL, &fault, &error);
  if (!image.elf)
    fatal ("%s is damaged: %s", image.name, fault);
  read_pieces (file, &image, member);

  /* The entry point starts at one place in both classes of ELF.  */
  Elf32_Ehdr header;
  memcpy (&header, bytes.next, sizeof header);
  if (!member && header.e_type != ET_REL)
    find_libraries (file, &image);
  if (!member && header.e_type != ET_REL && header.e_entry)
    file->kind = NATIVE_PROGRAM;
  simple_object_release_read (image.elf);
  close (descriptor);
}

struct native_file
find_pieces (const char *path)
{
  struct native_file file = { .path = path };
  struct wo_reader bytes = map_file (path);
  if (!wo_is_archive (bytes))
    {
      read_elf (&file, path, bytes, 0, NULL);
      return file;
    }
  file.kind = NATIVE_ARCHIVE;
  struct wo_members members = wo_read_archive (path, bytes);
  for (unsigned i = 0; i < members.count; i++)
    read_elf (&file, members.items[i].path, members.items[i].bytes,
              members.items[i].offset, members.items[i].name);
  WO_FREE (members);
  return file;
}
