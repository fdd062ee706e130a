/* Reading ELF files, and archives of them, for the pieces that they carry.  */

#include "tools/find-pieces.h"

#include <ar.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <libiberty/safe-ctype.h>
#include <unistd.h>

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

#define THIN_MAGIC "!<thin>\n"

/* An ELF file, which may lie within an archive.  */
struct image
{
  const char *name; /* For messages.  */
  struct wo_reader bytes;
  simple_object_read *elf;
};

static bool
starts_with (const struct wo_reader *bytes, const char *magic)
{
  return wo_remaining (bytes) >= strlen (magic)
         && memcmp (bytes->next, magic, strlen (magic)) == 0;
}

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
      if (strncmp (name, "lib", 3) == 0 && suffix)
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
  if (starts_with (&bytes, "#!")
      || (wo_remaining (&bytes) >= 4
          && !memcmp (bytes.next, WO_WASM_HEADER, 4)))
    fatal ("%s is %s, not a native file", image.name,
           *bytes.next ? "a script" : "WebAssembly already");
  if (!starts_with (&bytes, ELFMAG)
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

/* A short name ends in a slash.  A long one is a slash and its place in
   LONG_NAMES, where it ends in a slash and a newline.  */

static char *
member_name (const struct ar_hdr *header, struct wo_reader long_names)
{
  char *name = xstrndup (header->ar_name, sizeof header->ar_name);
  if (*name != '/')
    return strsep (&name, "/");
  wo_get_bytes (&long_names, strtoul (name + 1, NULL, 10));
  const unsigned char *end
      = memmem (long_names.next, wo_remaining (&long_names), "/\n", 2);
  free (name);
  return end ? xstrndup ((const char *) long_names.next, end - long_names.next)
             : NULL;
}

/* A thin archive holds only the paths of its members, from its own folder.  */

static void
read_thin_member (struct native_file *file, const char *member)
{
  int folder = *member == '/' ? 0 : lbasename (file->path) - file->path;
  char *path = xasprintf ("%.*s%s", folder, file->path, member);
  struct wo_bytes contents = read_file (path);
  read_elf (file, path, wo_read_bytes (&contents), 0, member);
  free (path);
}

static void
read_archive (struct native_file *file, struct wo_reader bytes)
{
  const unsigned char *start = bytes.next;
  bool is_thin = starts_with (&bytes, THIN_MAGIC);
  struct wo_reader long_names = { start, start, false };
  file->kind = NATIVE_ARCHIVE;
  wo_get_bytes (&bytes, SARMAG);
  while (wo_remaining (&bytes))
    {
      const struct ar_hdr *header
          = (const void *) wo_get_bytes (&bytes, sizeof *header).next;
      if (bytes.failed || memcmp (header->ar_fmag, ARFMAG, 2) != 0)
        fatal ("the archive %s is damaged", file->path);
      bool is_table
          = header->ar_name[0] == '/' && !ISDIGIT (header->ar_name[1]);
      size_t size
          = is_thin && !is_table ? 0 : strtoul (header->ar_size, NULL, 10);
      struct wo_reader contents = wo_get_bytes (&bytes, size);
      const char *member = is_table ? "" : member_name (header, long_names);
      if (bytes.failed || !member)
        fatal ("the archive %s is damaged", file->path);
      if (size % 2 && wo_remaining (&bytes))
        wo_get_byte (&bytes);

      if (is_table && header->ar_name[1] == '/')
        long_names = contents;
      else if (!is_table && is_thin)
        read_thin_member (file, member);
      else if (!is_table)
        read_elf (file, file->path, contents, contents.next - start, member);
    }
}

struct native_file
find_pieces (const char *path)
{
  struct native_file file = { .path = path };
  /* The pieces point into this, which lasts as long as the command.  */
  struct wo_bytes contents = read_file (path);
  struct wo_reader bytes = wo_read_bytes (&contents);
  if (starts_with (&bytes, ARMAG) || starts_with (&bytes, THIN_MAGIC))
    read_archive (&file, bytes);
  else
    read_elf (&file, path, bytes, 0, NULL);
  return file;
}
