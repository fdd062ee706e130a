/* Shared libraries.  One is an object with a section that says so, and a
   program's link folds it in.  */

#include "link/link.h"

/* A library is known by its soname, or else by where it is.  */

static const char *
identity_of (struct link *link, struct wo_reader soname, const char *path)
{
  return wo_remaining (&soname) ? copy_text (link, soname) : lrealpath (path);
}

static struct input *
find_library (const struct link *link, const char *soname)
{
  FOR_EACH (input, link->inputs)
    if (input->soname && strcmp (input->soname, soname) == 0)
      return input;
  return NULL;
}

struct input *
load_library (struct link *link, struct input *input)
{
  struct wo_reader note = note_of (input, WO_SHARED_SECTION);
  if (!note.next)
    return NULL;
  if (wo_get_uleb (&note) != WO_SHARED_VERSION)
    fatal ("%s comes from a newer version of wasmopt", input->name);
  if (link->options->relocatable && !link->options->shared)
    fatal ("%s is a shared library, which -r cannot take", input->name);
  input->soname = identity_of (link, wo_get_sized (&note), input->path);
  struct input *known = find_library (link, input->soname);
  if (known)
    return known;
  input->library_number = ++link->library_count;
  load_input (link, input);
  return input;
}

/* Load what USER needs: the library SONAME, which was at OLD_PATH.  */

static struct input *
load_needed (struct link *link, const struct input *user, const char *soname,
             const char *old_path)
{
  struct input *known = find_library (link, soname);
  if (known)
    return known;
  const char *name = lbasename (soname);
  struct arguments folders = { 0 };
  add_arguments (&folders, &link->options->library_folders);
  add_argument (&folders,
                xasprintf ("%.*s.",
                           (int) (lbasename (user->path) - user->path),
                           user->path));
  add_arguments (&folders, &link->options->folders);
  const char *path = NULL;
  for (size_t i = 0; !path && i < folders.count; i++)
    path = if_webassembly (concat (folders.items[i], "/", name, NULL));
  if (!path)
    path = if_webassembly (old_path);
  if (path)
    return load_library (
        link, open_object (link, path, read_needed_file (link, path)));
  link_warning (link, "%s, which %s needs, was not found; try -L", name,
                user->name);
  return NULL;
}

void
load_needed_libraries (struct link *link)
{
  if (link->options->shared)
    return;
  FOR_EACH (input, link->inputs)
    {
      if (!input->soname)
        continue;
      struct wo_reader note = note_of (input, WO_SHARED_SECTION);
      wo_get_uleb (&note);
      wo_get_sized (&note);
      for (size_t left = wo_get_count (&note); left > 0; left--)
        {
          struct wo_reader soname = wo_get_sized (&note);
          const char *path = copy_text (link, wo_get_sized (&note));
          struct input *needed = NULL;
          if (note.failed)
            fatal ("%s is damaged: it lists its libraries wrongly",
                   input->name);
          if (*path)
            needed = load_needed (link, input,
                                  identity_of (link, soname, path), path);
          else
            note_system_library (link, copy_text (link, soname), false);
          if (needed)
            WO_PUSH (input->needed, needed);
        }
    }
}

const char *
name_within (const struct input *input, const char *name)
{
  return input->soname ? xasprintf ("%s@%u", name, input->library_number)
                       : name;
}

bool
bounds_section_of (const struct input *input, const char *name)
{
  if (!matches (name, "__start_* __stop_*"))
    return false;
  const char *section = strchr (name + strlen ("__"), '_') + 1;
  for (unsigned i = 0; i < input->object.entities[WO_ENTITY_DATA].count; i++)
    if (wo_reader_equals (
            &input->object.entities[WO_ENTITY_DATA].items[i].name, section))
      return true;
  return false;
}

static void
list_system_library (struct wo_list *needed, const char *name)
{
  wo_put_name (wo_add_item (needed), name);
  wo_put_name (&needed->bytes, "");
}

struct wo_bytes
describe_library (const struct link *link)
{
  struct wo_bytes note = { 0 };
  wo_put_uleb (&note, WO_SHARED_VERSION);
  wo_put_name (&note, link->options->soname ? link->options->soname : "");
  struct wo_list needed = { 0 };
  FOR_EACH (input, link->inputs)
    if (input->soname)
      {
        wo_put_name (wo_add_item (&needed), input->soname);
        wo_put_name (&needed.bytes, lrealpath (input->path));
      }
  if (link->names_cxx)
    list_system_library (&needed, "stdc++");
  if (link->names_openmp)
    list_system_library (&needed, "gomp");
  if (link->names_pthread || link->options->threads)
    list_system_library (&needed, "pthread");
  if (link->names_fortran)
    list_system_library (&needed, "gfortran");
  wo_put_list (&note, &needed);
  return note;
}
