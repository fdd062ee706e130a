/* Giving a program's shared libraries the order and the names that the dynamic
   loader does.  */

#include "extract/libraries.h"

bool
is_namesake (const char *one, const char *other)
{
  one = lbasename (one);
  other = lbasename (other);
  size_t length = strcspn (one, ".");
  return length == strcspn (other, ".") && strncmp (one, other, length) == 0;
}

struct evidence *
find_library (const struct linked_files *files, const char *needed)
{
  struct evidence *namesake = NULL;
  for (unsigned i = 1; i < files->count; i++)
    {
      const char *name = files->items[i].file->soname;
      if (strcmp (lbasename (name), lbasename (needed)) == 0)
        return &files->items[i];
      if (!namesake && is_namesake (name, needed))
        namesake = &files->items[i];
    }
  return namesake;
}

void
order_libraries (struct linked_files *files)
{
  struct evidence *next = files->items + 1;
  for (unsigned i = 0; i < files->count; i++)
    {
      const struct native_file *user = files->items[i].file;
      if (next == files->items + i)
        next++;
      for (unsigned k = 0; k < user->libraries.count; k++)
        {
          struct evidence *found
              = find_library (files, user->libraries.items[k]);
          if (!found || found < next)
            continue;
          struct evidence moved = *found;
          memmove (next + 1, next, (found - next) * sizeof *next);
          *next++ = moved;
        }
    }
}

/* The first of FILES before LIBRARY in which the name TEXT has one of FLAGS,
   and is not imported, as a common symbol may be.  */

static struct evidence *
find_earlier (const struct linked_files *files, const struct evidence *library,
              const char *text, unsigned flags)
{
  for (struct evidence *each = files->items; each < library; each++)
    {
      unsigned own = find_name (&each->names, text)->flags;
      if (own & flags && !(own & NAME_IMPORTED))
        return each;
    }
  return NULL;
}

struct evidence *
find_interposer (const struct linked_files *files,
                 const struct evidence *library, const struct name *name)
{
  return name->flags & NAME_EXPORTED && name->flags & NAME_LOOKED_UP
             ? find_earlier (files, library, name->text, NAME_EXPORTED)
             : NULL;
}

/* The native file shows the effect of a version script, --exclude-libs or
   -Bsymbolic, but not the option.  */

static bool
is_private (const struct linked_files *files, const struct evidence *library,
            const struct name *name)
{
  /* What has no native definition is for WebAssembly only, or was inlined.  */
  if (!(name->flags & NAME_DEFINED)
      || !(name->flags & NAME_COMPILED || name->native))
    return false;
  if (!(name->flags & NAME_EXPORTED))
    return true;
  /* All copies of what is inline are the same.  */
  return name->flags & (NAME_COMPILED | NAME_STRONG)
         && !find_interposer (files, library, name)
         && find_earlier (files, library, name->text, NAME_DEFINED);
}

struct wo_bytes
list_private_names (const struct linked_files *files,
                    const struct evidence *library)
{
  struct wo_bytes script = { 0 };
  static const char opening[] = "{ global: *; local:\n";
  wo_put_bytes (&script, opening, strlen (opening));
  for (unsigned i = 0; i < library->names.list.count; i++)
    {
      const struct name *name = library->names.list.items[i];
      if (!is_private (files, library, name))
        continue;
      char *line = concat ("\"", name->text, "\";\n", NULL);
      wo_put_bytes (&script, line, strlen (line));
      free (line);
    }
  wo_put_bytes (&script, "};\n", strlen ("};\n"));
  return script;
}
