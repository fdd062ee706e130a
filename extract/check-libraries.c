/* Finding what a module would lack of a native file's shared libraries.  Even
   if no symbol were missed, their constructors would be.  */

#include "extract/checks.h"
#include "extract/libraries.h"

/* What the C and C++ libraries for wasm32-wasi stand in for.  */
static const char system_libraries[]
    = "libc.so* libm.so* libmvec.so* libdl.so* librt.so* libpthread.so* "
      "libutil.so* libstdc++.so* libgcc_s.so* libatomic.so* libasan.so* "
      "libubsan.so* libtsan.so* liblsan.so* ld-linux*";

static bool
is_needed (const struct linked_files *files, const char *path)
{
  for (unsigned i = 0; i < files->count; i++)
    for (unsigned k = 0; k < files->items[i].file->libraries.count; k++)
      if (is_namesake (files->items[i].file->libraries.items[k], path))
        return true;
  return false;
}

/* Whether WORDS have something in place of the library NEEDED: a file of its
   name, or of a name that no library of FILES has.  */

static bool
is_replaced (const char *needed, const struct arguments *words,
             const struct linked_files *files)
{
  for (size_t i = 0; i < words->count; i++)
    {
      const char *word = words->items[i], *name = after_prefix (word, "-l");
      const char *path = name ? concat ("lib", name, ".so", NULL) : word;
      if (*path != '-' && !matches (path, system_libraries)
          && (is_namesake (path, needed) || !is_needed (files, path)))
        return true;
    }
  return false;
}

/* The compilation for wasm32 takes a strong definition to be final, and may
   have inlined it.  The program's link must be given a library's --wrap, and
   would apply it to the program too.  */

static void
check_library_names (const struct linked_files *files,
                     struct evidence *library)
{
  struct names *of_program = &files->items[0].names;
  for (unsigned i = 0; i < library->names.list.count; i++)
    {
      const struct name *name = library->names.list.items[i];
      const struct evidence *interposer
          = name->flags & NAME_STRONG ? find_interposer (files, library, name)
                                      : NULL;
      if (interposer)
        object_to (library,
                   "its '%s' gives way to that of %s, but might not in a "
                   "module; declare it weak",
                   name->text, interposer->elf->name);
      const char *wrapped = after_prefix (name->text, "__wrap_");
      if (wrapped && name->flags & NAME_DEFINED
          && find_name (of_program, wrapped)->flags & NAME_WANTED
          && !(find_name (of_program, name->text)->flags
               & (NAME_DEFINED | NAME_IMPORTED)))
        object_to (library,
                   "it wraps '%s' and the program does not, but a "
                   "module would do so in both",
                   wrapped);
    }
}

void
check_libraries (const struct linked_files *files,
                 const struct additions *additions)
{
  for (unsigned i = 0; i < files->count; i++)
    {
      struct evidence *each = &files->items[i];
      for (unsigned k = 0; k < each->file->libraries.count; k++)
        {
          const char *name = each->file->libraries.items[k];
          if (!matches (name, system_libraries) && !find_library (files, name)
              && !is_replaced (name, additions->words, files))
            object_to (
                each,
                "it needs %s; name that file too if it carries "
                "WebAssembly, or give -l and -L for a wasm32-wasi build",
                name);
        }
      if (i > 0)
        check_library_names (files, each);
    }
}
