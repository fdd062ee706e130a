/* Reading archives: GNU's, BSD's and thin ones.  */

#include "support/archive.h"

#include <ar.h>
#include <libiberty/safe-ctype.h>

#include "support/arguments.h"
#include "support/tool.h"

#define THIN_ARMAG "!<thin>\n"

struct archive
{
  const char *path;
  struct wo_reader whole, long_names;
  bool is_thin;
};

bool
wo_is_archive (struct wo_reader bytes)
{
  return wo_reader_starts (bytes, ARMAG)
         || wo_reader_starts (bytes, THIN_ARMAG);
}

static void
require (const struct archive *archive, bool condition)
{
  if (!condition)
    fatal ("the archive %s is damaged", archive->path);
}

/* Step over the decimal number that FIELD starts with.  */

static size_t
get_decimal (const struct archive *archive, struct wo_reader *field)
{
  require (archive, wo_remaining (field) && ISDIGIT (*field->next));
  size_t number = 0;
  while (wo_remaining (field) && ISDIGIT (*field->next))
    number = 10 * number + (wo_get_byte (field) - '0');
  return number;
}

/* TEXT up to a newline or a zero, less the blanks and the slash that end it.
 */

static char *
trimmed (struct wo_reader text)
{
  size_t length = 0;
  while (length < wo_remaining (&text) && text.next[length] != '\n'
         && text.next[length])
    length++;
  while (length > 0 && text.next[length - 1] == ' ')
    length--;
  length -= length > 0 && text.next[length - 1] == '/';
  return xmemdup (text.next, length, length + 1);
}

/* The member of the archive at PATH whose header is at ORIGIN.  */

static struct wo_member
nested_member (const struct archive *thin, const char *path, size_t origin)
{
  struct wo_reader bytes = map_file (path);
  require (thin, wo_reader_starts (bytes, ARMAG));
  struct wo_members members = wo_read_archive (path, bytes);
  unsigned i = 0;
  while (i < members.count && members.items[i].offset <= origin)
    i++;
  require (thin, i < members.count);
  struct wo_member found = members.items[i];
  WO_FREE (members);
  return found;
}

/* A thin archive holds the paths of its members, from its own folder.  REST is
   what follows the path's number in the header.  */

static struct wo_member
thin_member (const struct archive *archive, const char *name,
             struct wo_reader rest)
{
  int folder = *name == '/' ? 0 : lbasename (archive->path) - archive->path;
  char *path = xasprintf ("%.*s%s", folder, archive->path, name);
  if (wo_get_byte (&rest) == ':')
    return nested_member (archive, path, get_decimal (archive, &rest));
  return (struct wo_member){ name, map_file (path), path, 0 };
}

/* The member whose header has the name FIELD, and is followed by CONTENTS.  */

static struct wo_member
open_member (const struct archive *archive, struct wo_reader field,
             struct wo_reader contents)
{
  struct wo_reader name = field;
  if (wo_reader_starts (field, "#1/"))
    {
      wo_get_bytes (&field, 3);
      name = wo_get_bytes (&contents, get_decimal (archive, &field));
    }
  else if (wo_get_byte (&field) == '/')
    {
      name = archive->long_names;
      wo_get_bytes (&name, get_decimal (archive, &field));
    }
  else
    field.next = field.end;
  require (archive, !name.failed && !contents.failed);
  if (archive->is_thin)
    return thin_member (archive, trimmed (name), field);
  return (struct wo_member){ trimmed (name), contents, archive->path,
                             contents.next - archive->whole.next };
}

struct wo_members
wo_read_archive (const char *path, struct wo_reader bytes)
{
  struct archive archive = { path,
                             bytes,
                             { bytes.next, bytes.next, false },
                             wo_reader_starts (bytes, THIN_ARMAG) };
  struct wo_members members = { 0 };
  wo_get_bytes (&bytes, SARMAG);
  while (wo_remaining (&bytes))
    {
      struct wo_reader header = wo_get_bytes (&bytes, sizeof (struct ar_hdr));
      struct wo_reader name
          = wo_get_bytes (&header, offsetof (struct ar_hdr, ar_date));
      wo_get_bytes (&header, offsetof (struct ar_hdr, ar_size)
                                 - offsetof (struct ar_hdr, ar_date));
      struct wo_reader size
          = wo_get_bytes (&header, offsetof (struct ar_hdr, ar_fmag)
                                       - offsetof (struct ar_hdr, ar_size));
      require (&archive, wo_reader_equals (&header, ARFMAG));
      bool is_table = name.next[0] == '/' && !ISDIGIT (name.next[1]);
      struct wo_reader contents = wo_get_bytes (
          &bytes,
          archive.is_thin && !is_table ? 0 : get_decimal (&archive, &size));
      require (&archive, !bytes.failed);
      if (wo_remaining (&contents) % 2 && wo_remaining (&bytes))
        wo_get_byte (&bytes);

      if (wo_reader_starts (name, "//"))
        archive.long_names = contents;
      if (is_table)
        continue;
      struct wo_member member = open_member (&archive, name, contents);
      if (!matches (member.name, "__.SYMDEF*"))
        WO_PUSH (members, member);
    }
  return members;
}
