/* Making one file of the WebAssembly that a native file carries.  */

#include "extract/relink.h"

#include "extract/checks.h"
#include "extract/libraries.h"
#include "support/replace-file.h"
#include "support/tool.h"

struct link
{
  /* The objects of the file itself, and what else the command line names.  */
  struct arguments objects, words;
  struct additions additions;
  struct linked_files files;
  bool is_cxx, has_strangers;
};

/* Write each of FILE's objects under its member's or its source's name, which
   the linker's messages show.  Return their paths.  */

static struct arguments
write_objects (const struct native_file *file)
{
  struct arguments paths = { 0 };
  for (unsigned i = 0; i < file->pieces.count; i++)
    {
      const struct found_piece *found = &file->pieces.items[i];
      char *path = temporary_path (found->member
                                       ? lbasename (found->member)
                                       : concat (found->source, ".o", NULL));
      if (!wo_replace_with_packed (path, found->piece.object, 0666))
        fatal ("cannot write %s: %m", path);
      add_argument (&paths, path);
    }
  return paths;
}

static struct arguments
add_native_file (struct link *link, const struct native_file *file)
{
  if (file->is_incomplete)
    exit (EXIT_FAILURE);
  struct arguments objects = write_objects (file);
  link->has_strangers |= file->has_strangers;
  for (unsigned i = 0; i < file->pieces.count; i++)
    link->is_cxx |= file->pieces.items[i].piece.is_cxx;
  if (file->kind == NATIVE_PROGRAM || file->kind == NATIVE_LIBRARY)
    WO_PUSH (link->files, gather_evidence (file, &objects));
  return objects;
}

/* Enter the names of what "-lNAME" finds in the folders that -L gives.  */

static void
add_library_names (struct additions *additions, const char *name)
{
  for (size_t i = 0; i < additions->words->count; i++)
    {
      const char *folder = after_prefix (additions->words->items[i], "-L");
      struct arguments found = { 0 };
      if (folder)
        add_matching_files (
            &found, folder,
            *name == ':' ? name + 1 : concat ("lib", name, ".{so,a}", NULL));
      if (found.count)
        {
          add_names (&additions->names, found.items[0]);
          return;
        }
    }
}

static void
add_word (struct link *link, const char *word)
{
  if (*word != '-' && wo_reader_starts (map_file (word), ELFMAG))
    {
      const struct native_file *file = find_pieces (word);
      struct arguments objects = add_native_file (link, file);
      if (file->kind == NATIVE_OBJECT)
        add_arguments (&link->words, &objects);
      for (size_t i = 0; i < objects.count; i++)
        add_names (&link->additions.names, objects.items[i]);
      return;
    }
  add_argument (&link->words, word);
  if (*word != '-')
    add_names (&link->additions.names, word);
  else if (after_prefix (word, "-l"))
    add_library_names (&link->additions, after_prefix (word, "-l"));
}

static void
check_link (struct link *link, const struct native_file *file)
{
  if (file->kind == NATIVE_PROGRAM)
    check_libraries (&link->files, &link->additions);
  bool differs = link->has_strangers;
  for (unsigned i = 0; i < link->files.count; i++)
    {
      struct evidence *evidence = &link->files.items[i];
      check_stripped_code (evidence);
      check_start_up (evidence, &link->additions);
      check_names (evidence, &link->additions);
      differs |= evidence->differs;
    }
  if (differs)
    fatal ("the WebAssembly in %s may be another program; --force extracts it "
           "all the same",
           file->path);
}

/* Have TOOL make something of FILE, and return its path.  That goes between
   the words BEFORE and those in AFTER.  */

static const char *
combine (const struct native_file *file, const char *tool, const char *before,
         const struct arguments *after)
{
  char *path = temporary_path (concat (lbasename (file->path), ".out", NULL));
  struct arguments command = { 0 };
  add_argument (&command, sibling_path (tool));
  for (char **word = buildargv (before); *word; word++)
    add_argument (&command, *word);
  add_argument (&command, path);
  add_arguments (&command, after);
  shorten_command (&command);
  if (!run_command (&command))
    fatal ("the WebAssembly in %s does not link", file->path);
  return path;
}

static void
add_linker_option (struct arguments *words, const char *option,
                   const char *value)
{
  add_argument (words, "-Xlinker");
  add_argument (words, concat (option, value, NULL));
}

/* Make LIBRARY a shared library for wasm32-wasi, so that it starts before its
   users and keeps its private names, and add that to USERS_WORDS.  */

static void
add_library (const struct link *link, struct evidence *library,
             struct arguments *users_words)
{
  if (!library->is_begun)
    {
      library->is_begun = true;
      struct arguments words = { 0 };
      add_arguments (&words, &library->objects);
      for (unsigned i = 0; i < library->file->libraries.count; i++)
        {
          struct evidence *needed
              = find_library (&link->files, library->file->libraries.items[i]);
          if (needed)
            add_library (link, needed, &words);
        }
      for (unsigned i = 0; i < library->names.list.count; i++)
        {
          const struct name *name = library->names.list.items[i];
          const char *wrapped = after_prefix (name->text, "__wrap_");
          if (wrapped && name->flags & (NAME_DEFINED | NAME_IMPORTED)
              && is_given (link->additions.words, "--wrap", wrapped))
            add_linker_option (&words, "--wrap=", wrapped);
        }
      const char *path = temporary_path ("private-names");
      struct wo_bytes script = list_private_names (&link->files, library);
      write_file (path, &script, 0666);
      add_linker_option (&words, "--version-script=", path);
      library->made = combine (library->file, "wasm32-wasi-gcc",
                               "-shared -g -o", &words);
    }
  /* Libraries may need one another in a circle.  */
  if (library->made)
    add_argument (users_words, library->made);
}

static const char *
link_module (struct link *link, const struct native_file *file)
{
  for (unsigned i = 1; i < link->files.count; i++)
    add_library (link, &link->files.items[i], &link->objects);
  add_arguments (&link->objects, &link->words);
  return combine (file, link->is_cxx ? "wasm32-wasi-g++" : "wasm32-wasi-gcc",
                  "-o", &link->objects);
}

const char *
relink (const struct native_file *file, const struct arguments *words,
        bool is_forced)
{
  struct link link = { .additions.words = words };
  struct arguments objects = add_native_file (&link, file);
  add_arguments (&link.objects, &objects);
  for (size_t i = 0; i < words->count; i++)
    add_word (&link, words->items[i]);
  if (file->kind == NATIVE_PROGRAM)
    order_libraries (&link.files);
  if (!is_forced)
    check_link (&link, file);

  if (file->kind == NATIVE_PROGRAM)
    return link_module (&link, file);
  if (file->kind == NATIVE_ARCHIVE)
    return combine (file, "wasm32-wasi-ar", "qcs", &objects);
  return objects.count == 1
             ? objects.items[0]
             : combine (file, "wasm32-wasi-gcc", "-r -o", &objects);
}
