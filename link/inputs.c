/* Finding and opening what the command names, in its order.  */

#include <elf.h>
#include <unistd.h>

#include "link/link.h"
#include "support/archive.h"
#include "support/paths.h"
#include "wasm/format/descriptions.h"

/* The options that hold until others undo them.  */
struct mode
{
  bool takes_whole_archives, is_static;
};

struct walk
{
  struct mode mode;
  WO_VEC (struct mode) saved;
  bool is_in_group;
  unsigned misses; /* Before the group.  */
  WO_VEC (struct archive *) group;
  struct archive *objects; /* Between --start-lib and --end-lib.  */
};

bool
is_included (const struct link *link, const struct input *input)
{
  return !input->is_replaced && !(input->soname && link->options->relocatable);
}

struct wo_reader
note_of (const struct input *input, const char *name)
{
  const struct wo_entity *section = wo_find_section (&input->object, name);
  return section ? section->bytes : (struct wo_reader){ 0 };
}

bool
is_ours (const struct input *input)
{
  struct wo_producers producers = { 0 };
  wo_read_producers (&producers, note_of (input, WO_PRODUCERS_SECTION));
  return wo_has_entry (&producers.fields[WO_TOOLS], wo_read_text ("wasmopt"));
}

struct wo_reader
read_needed_file (struct link *link, const char *path)
{
  add_argument (&link->files, path);
  return map_file (path);
}

static bool
is_bitcode (struct wo_reader bytes)
{
  return wo_reader_starts (bytes, "BC\xc0\xde")
         || wo_reader_starts (bytes, "\xde\xc0\x17\x0b");
}

static bool
is_webassembly (struct wo_reader bytes)
{
  return wo_get_header (&bytes);
}

struct input *
open_object (struct link *link, const char *name, struct wo_reader bytes)
{
  if (is_bitcode (bytes))
    fatal ("%s is LLVM bitcode; compile it again without clang's -flto", name);
  if (wo_reader_starts (bytes, ELFMAG))
    fatal ("%s was compiled for the host; compile it with wasm32-wasi-gcc",
           name);
  struct input *input = allocate (link, sizeof *input);
  input->name = input->path = name;
  input->bytes = bytes;
  const char *fault = wo_read_symbols (&input->object, bytes);
  if (fault)
    fatal ("%s is damaged or is not an object: %s", name, fault);
  return input;
}

static struct archive *
new_archive (struct link *link, const char *path)
{
  struct archive *archive = allocate (link, sizeof *archive);
  archive->path = path;
  WO_PUSH (link->archives, archive);
  return archive;
}

static void
add_member (struct link *link, struct archive *archive, const char *name,
            struct wo_reader bytes)
{
  struct input *input = open_object (link, name, bytes);
  input->archive = archive;
  input->path = archive->path;
  offer_member (link, input);
}

static struct archive *
read_archive (struct link *link, const char *path, struct wo_reader bytes)
{
  struct archive *archive = new_archive (link, path);
  struct wo_members members = wo_read_archive (path, bytes);
  for (const struct wo_member *member = members.items;
       member != members.items + members.count; member++)
    {
      char *name = concat (path, "(", member->name, ")", NULL);
      if (member->path != path)
        add_argument (&link->files, member->path);
      /* An archive may hold any file.  */
      if (is_webassembly (member->bytes) || is_bitcode (member->bytes))
        add_member (link, archive, name, member->bytes);
      else if (wo_reader_starts (member->bytes, ELFMAG))
        link_warning (link, "%s was compiled for the host, and is left out",
                      name);
    }
  WO_FREE (members);
  return archive;
}

static struct archive *
find_archive (const struct link *link, const char *path)
{
  FOR_EACH (archive, link->archives)
    if (strcmp (archive->path, path) == 0)
      return archive;
  return NULL;
}

struct archive *
open_archive (struct link *link, const char *path)
{
  struct archive *known = find_archive (link, path);
  if (known)
    return known;
  struct wo_reader bytes = read_needed_file (link, path);
  if (!wo_is_archive (bytes))
    fatal ("%s is not an archive", path);
  return read_archive (link, path, bytes);
}

void
load_whole (struct link *link, const struct archive *archive)
{
  FOR_EACH (member, archive->members)
    load_input (link, member);
}

static void
take_archive (struct link *link, struct walk *walk, struct archive *archive)
{
  /* Build systems also name these by their paths.  */
  link->names_pthread
      |= matches (lbasename (archive->path), "libpthread.a libgomp.a");
  /* clang gives a main with arguments this name alone.  */
  if (symbol_named (link, "__main_argc_argv")->definer)
    symbol_named (link, "main")->is_wanted = false;
  if (walk->mode.takes_whole_archives)
    load_whole (link, archive);
  else
    search_archive (link, archive);
  if (walk->is_in_group)
    WO_PUSH (walk->group, archive);
}

static void
take_file (struct link *link, struct walk *walk, const char *path)
{
  struct archive *archive = find_archive (link, path);
  struct wo_reader bytes
      = archive ? (struct wo_reader){ 0 } : read_needed_file (link, path);
  if (archive || wo_is_archive (bytes))
    take_archive (link, walk,
                  archive ? archive : read_archive (link, path, bytes));
  else if (walk->objects)
    add_member (link, walk->objects, path, bytes);
  else
    {
      struct input *input = open_object (link, path, bytes);
      if (!load_library (link, input))
        load_input (link, input);
    }
}

const char *
if_webassembly (const char *path)
{
  return access (path, F_OK) == 0 && is_webassembly (map_file (path)) ? path
                                                                      : NULL;
}

/* The file that -lNAME means in FOLDER, or null.  */

static const char *
find_in (const char *folder, const char *name, bool is_static)
{
  const char *path = concat (folder, "/lib", name, ".so", NULL);
  if (!is_static && if_webassembly (path))
    return path;
  path = *name == ':' ? concat (folder, "/", name + 1, NULL)
                      : concat (folder, "/lib", name, ".a", NULL);
  return access (path, F_OK) == 0 ? path : NULL;
}

static void
take_library (struct link *link, struct walk *walk, const char *name)
{
  if (note_system_library (link, name, walk->mode.takes_whole_archives))
    return;
  const struct arguments *folders = &link->options->folders;
  bool is_static = walk->mode.is_static
                   || (link->options->relocatable && !link->options->shared);
  const char *path = NULL;
  for (size_t i = 0; !path && i <= folders->count; i++)
    path = find_in (i < folders->count ? folders->items[i] : PATH_WASI_LIB,
                    name, is_static);
  if (path)
    take_file (link, walk, path);
  else
    link_error (link, "unable to find library -l%s", name);
}

static void
end_group (struct link *link, struct walk *walk)
{
  search_group (link, walk->group.items, walk->group.count, walk->misses);
  WO_FREE (walk->group);
  walk->is_in_group = false;
}

static void
take_item (struct link *link, struct walk *walk, struct link_item item)
{
  switch (item.kind)
    {
    case ITEM_FILE:
      take_file (link, walk, item.name);
      break;
    case ITEM_LIBRARY:
      take_library (link, walk, item.name);
      break;
    case ITEM_WHOLE_ARCHIVES:
    case ITEM_NEEDED_MEMBERS:
      walk->mode.takes_whole_archives = item.kind == ITEM_WHOLE_ARCHIVES;
      break;
    case ITEM_STATIC:
    case ITEM_DYNAMIC:
      walk->mode.is_static = item.kind == ITEM_STATIC;
      break;
    case ITEM_START_GROUP:
      if (!walk->is_in_group)
        walk->misses = link->miss_count;
      walk->is_in_group = true;
      break;
    case ITEM_END_GROUP:
      end_group (link, walk);
      break;
    case ITEM_START_LIB:
      walk->objects = new_archive (link, "--start-lib");
      break;
    case ITEM_END_LIB:
      if (walk->objects)
        take_archive (link, walk, walk->objects);
      walk->objects = NULL;
      break;
    case ITEM_PUSH_STATE:
      WO_PUSH (walk->saved, walk->mode);
      break;
    case ITEM_POP_STATE:
      if (!walk->saved.count)
        fatal ("--pop-state has no --push-state before it");
      walk->mode = WO_POP (walk->saved);
      break;
    }
}

static void
want_roots (struct link *link, const struct arguments *names)
{
  for (size_t i = 0; i < names->count; i++)
    {
      struct symbol *symbol = symbol_named (link, names->items[i]);
      symbol->is_root = true;
      want_symbol (link, symbol, NULL);
    }
}

/* Enter what the options say of symbols, before any object does.  */

static void
name_symbols (struct link *link)
{
  const struct link_options *options = link->options;
  for (size_t i = 0; i < options->wrapped.count; i++)
    {
      const char *name = options->wrapped.items[i];
      struct symbol *symbol = symbol_named (link, name);
      symbol->is_wrapped = true;
      symbol->diverted = symbol_named (link, concat ("__wrap_", name, NULL));
      symbol_named (link, concat ("__real_", name, NULL))->diverted = symbol;
    }
  for (size_t i = 0; i < options->traced.count; i++)
    symbol_named (link, options->traced.items[i])->is_traced = true;
  want_defined_values (link);
  want_roots (link, &options->wanted);
  want_roots (link, &options->required);
  want_roots (link, &options->exports);
  for (size_t i = 0; i < options->exports_if_defined.count; i++)
    symbol_named (link, options->exports_if_defined.items[i])->is_root = true;
}

static void
take_start_file (struct link *link, struct walk *walk)
{
  const struct link_options *options = link->options;
  if (options->entry)
    want_roots (
        link, &(struct arguments){ .items = (const char *[]){ options->entry },
                                   .count = 1 });
  if (options->no_start_file || options->relocatable)
    return;
  bool is_command = matches (options->model, "command");
  take_file (link, walk,
             is_command ? PATH_WASI_LIB "/crt1-command.o"
                        : PATH_WASI_LIB "/crt1-reactor.o");
  /* Natively the start file names it, and here a part of libc does.  */
  if (is_command)
    want_symbol (link, symbol_named (link, "main"), NULL);
}

/* For JavaScript, inputs with a main are a program, and others a library.  */

static void
infer_model (struct link *link, struct walk *walk)
{
  struct link_options *options = link->options;
  bool has_main = symbol_named (link, "main")->definer
                  || symbol_named (link, "__main_argc_argv")->definer;
  options->no_entry |= options->no_start_file && !options->entry;
  set_model (options, has_main ? "command" : "reactor");
  take_start_file (link, walk);
}

void
read_inputs (struct link *link)
{
  const struct link_options *options = link->options;
  struct walk walk = { .is_in_group = false };
  name_symbols (link);
  if (options->model)
    take_start_file (link, &walk);
  else
    want_symbol (link, symbol_named (link, "main"), NULL);
  for (unsigned i = 0; i < options->items.count; i++)
    take_item (link, &walk, options->items.items[i]);
  end_group (link, &walk);
  if (!options->model)
    infer_model (link, &walk);
  WO_FREE (walk.saved);
}
