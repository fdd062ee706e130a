/* Recognising what gcc links into a program from the host's own libraries.  */

#include "extract/host-libraries.h"

#include <libgen.h>

#include "support/archive.h"
#include "support/arguments.h"
#include "support/paths.h"
#include "support/tool.h"

/* Shorter functions are too much alike to be told by their code alone.  */
#define SHORTEST_CODE 9

struct original
{
  const char *name;
  uint64_t size;
  struct wo_reader code; /* Empty for data.  */
  bool is_private;
  bool is_helper; /* Even a dynamic link may copy it.  */
};

static WO_VEC (struct original) originals;

static void
add_object (const char *name, struct wo_reader bytes, bool is_helper)
{
  struct elf_file file = read_elf (name, bytes);
  struct elf_symbols symbols = read_symbols (&file, ".symtab");
  WO_PUSH (originals, (struct original){ .name = lbasename (name) });
  for (unsigned i = 0; i < symbols.count; i++)
    {
      const struct elf_symbol *symbol = &symbols.items[i];
      struct original original = { .name = symbol->name,
                                   .size = symbol->size,
                                   .is_helper = is_helper,
                                   .is_private = symbol->binding == STB_LOCAL
                                                 && symbol->type != STT_FILE };
      if (symbol->type == STT_FUNC && symbol->section < file.sections.count)
        {
          struct wo_reader text = file.sections.items[symbol->section].bytes;
          wo_get_bytes (&text, symbol->value);
          original.code = wo_get_bytes (&text, symbol->size);
        }
      if (symbol->section != SHN_UNDEF)
        WO_PUSH (originals, original);
    }
  WO_FREE (symbols);
  WO_FREE (file.sections);
}

/* Add the files that match PATTERN, in the folder where gcc has NEIGHBOUR.  */

static void
add_libraries (bool is_wide, const char *neighbour, const char *pattern)
{
  struct arguments command = { 0 }, files = { 0 };
  add_argument (&command, PATH_GCC);
  add_argument (&command, is_wide ? "-m64" : "-m32");
  add_argument (&command, concat ("-print-file-name=", neighbour, NULL));
  add_matching_files (&files, dirname (output_of_command (&command)), pattern);
  for (size_t i = 0; i < files.count; i++)
    {
      const char *path = files.items[i];
      struct wo_reader bytes = map_file (path);
      bool is_helper = matches (lbasename (path),
                                "libgcc.a libgcov.a libc_nonshared.a crt*");
      if (wo_reader_starts (bytes, ELFMAG))
        add_object (path, bytes, is_helper);
      if (!wo_is_archive (bytes))
        continue;
      struct wo_members members = wo_read_archive (path, bytes);
      for (unsigned k = 0; k < members.count; k++)
        add_object (members.items[k].name, members.items[k].bytes, is_helper);
      WO_FREE (members);
    }
}

/* How many bytes of CODE are not those of COPY.  The zeros are left out, since
   relocations fill them in.  */

static uint64_t
count_differences (struct wo_reader code, struct wo_reader copy)
{
  uint64_t count = 0;
  while (wo_remaining (&code))
    {
      unsigned byte = wo_get_byte (&code);
      count += wo_get_byte (&copy) != byte && byte != 0;
    }
  return count;
}

/* Whether SYMBOL, whose code is COPY, can be ORIGINAL.  A link also rewrites a
   few instructions.  */

static bool
is_copy (const struct original *original, const struct elf_symbol *symbol,
         struct wo_reader copy)
{
  if (symbol->name)
    return strcmp (symbol->name, original->name) == 0
           && count_differences (original->code, copy) <= symbol->size / 2;
  /* A cold part may be short, as the rest of its function must match too.  */
  return original->is_helper
         && (wo_remaining (&original->code) >= SHORTEST_CODE
             || strstr (original->name, ".cold"))
         && count_differences (original->code, copy) <= symbol->size / 16;
}

static void
read_libraries (const struct elf_file *file)
{
  if (originals.count)
    return;
  add_libraries (file->is_wide, "libgcc.a",
                 "{lib{gcc,gcc_eh,gcov,stdc++,atomic}.a,crt*.o,*init.o}");
  add_libraries (file->is_wide, "crt1.o",
                 "{lib{c,c_nonshared,m,m-*}.a,*crt[1in].o}");
}

bool
is_host_name (const struct elf_file *file, const char *name)
{
  read_libraries (file);
  for (unsigned i = 0; i < originals.count; i++)
    if (!originals.items[i].is_private
        && strcmp (originals.items[i].name, name) == 0)
      return true;
  return false;
}

bool
is_from_host_library (const struct elf_file *file,
                      const struct elf_symbol *symbol)
{
  read_libraries (file);
  struct wo_reader copy = bytes_at (file, symbol->value);
  for (unsigned i = 0; i < originals.count; i++)
    {
      const struct original *original = &originals.items[i];
      if (original->size == symbol->size && is_copy (original, symbol, copy))
        return true;
    }
  return false;
}
