/* Resolving symbols as wasm-ld will, before it runs.

   It takes its inputs in order.  A member of an archive is loaded when it is
   the first to offer a name that something wants, earlier or later.  */

#include <unistd.h>

#include "tools/link-inputs.h"

/* wasm-ld's options whose value may be the next argument.  It takes a long one
   with one dash or two.  */
static const char options_with_value[]
    = "-o -z -m -y -O -Map -mllvm -trace-symbol -allow-undefined-file "
      "-error-limit -threads -reproduce -rsp-quoting";
static const char options_with_name[]
    = "-e -u -entry -undefined -export -export-if-defined -wrap";

static void load (struct inputs *inputs, struct input *input);

void
want_name (struct inputs *inputs, struct link_name *name)
{
  name->is_wanted = true;
  if (!name->definer && name->offerer)
    load (inputs, name->offerer);
}

static void
define (struct inputs *inputs, struct input *input,
        const struct input_symbol *symbol)
{
  struct link_name *name = symbol->name;
  inputs->has_conflict |= symbol->strength == STRENGTH_STRONG
                          && name->strength == STRENGTH_STRONG;
  if (symbol->strength > name->strength)
    {
      name->definer = input;
      name->strength = symbol->strength;
    }
}

static void
load (struct inputs *inputs, struct input *input)
{
  if (input->is_loaded)
    return;
  input->is_loaded = true;
  WO_PUSH (inputs->loaded, input);
  for (unsigned i = 0; i < input->symbols.count; i++)
    {
      const struct input_symbol *symbol = &input->symbols.items[i];
      symbol->name->is_wanted_plainly |= !symbol->is_import;
      if (symbol->strength != STRENGTH_UNDEFINED)
        define (inputs, input, symbol);
      else if (!symbol->is_weak)
        want_name (inputs, symbol->name);
    }
}

static void
offer (struct inputs *inputs, struct input *member)
{
  member->is_lazy = true;
  for (unsigned i = 0; i < member->symbols.count; i++)
    {
      struct link_name *name = member->symbols.items[i].name;
      if (member->symbols.items[i].strength == STRENGTH_UNDEFINED
          || name->offerer)
        continue;
      name->offerer = member;
      if (name->is_wanted)
        want_name (inputs, name);
    }
}

/* How far the command has been read.  */
struct walk
{
  struct arguments folders, lazy_archives, roots;
  bool takes_whole_archives;
};

static void
add_file (struct inputs *inputs, struct walk *walk, const char *path,
          const char *argument)
{
  /* An archive has nothing new to offer a second time.  */
  if (!walk->takes_whole_archives && has_argument (&walk->lazy_archives, path))
    return;
  unsigned first = inputs->all.count;
  read_input_file (inputs, path, argument);
  for (unsigned i = first; i < inputs->all.count; i++)
    if (inputs->all.items[i]->member && !walk->takes_whole_archives)
      offer (inputs, inputs->all.items[i]);
    else
      load (inputs, inputs->all.items[i]);
  if (first < inputs->all.count && inputs->all.items[first]->is_lazy)
    add_argument (&walk->lazy_archives, path);
}

static void
add_library (struct inputs *inputs, struct walk *walk, const char *argument)
{
  const char *name = after_prefix (argument, "-l");
  for (size_t i = 0; i < walk->folders.count; i++)
    {
      const char *folder = walk->folders.items[i];
      char *path = name[0] == ':' ? concat (folder, "/", name + 1, NULL)
                                  : concat (folder, "/lib", name, ".a", NULL);
      if (access (path, F_OK) == 0)
        {
          add_file (inputs, walk, path, argument);
          return;
        }
      free (path);
    }
  inputs->has_unknown = true;
}

static void
add_root (struct inputs *inputs, struct walk *walk, const char *option,
          const char *name)
{
  add_argument (&walk->roots, name);
  inputs->exports_some |= matches (option, "-export*");
  if (matches (option, "-wrap*"))
    {
      find_name (inputs, name)->is_wrapped = true;
      add_argument (&walk->roots, concat ("__wrap_", name, NULL));
    }
}

/* Take the option at ITEM, and return how many items it has.  */
static size_t
take_option (struct inputs *inputs, struct walk *walk, const char **item)
{
  const char *option = item[0] + (item[0][1] == '-');
  const char *equals = strchr (option, '=');
  char *key = xstrndup (option, strcspn (option, "="));
  bool has_name = matches (key, options_with_name);
  free (key);
  if (has_name && (equals || item[1]))
    add_root (inputs, walk, option, equals ? equals + 1 : item[1]);
  else if (matches (option, "-whole-archive"))
    walk->takes_whole_archives = true;
  else if (matches (option, "-no-whole-archive"))
    walk->takes_whole_archives = false;
  else if (matches (option, "-export-all"))
    inputs->exports_all = true;
  else if (matches (option, "-export-dynamic -E"))
    inputs->exports_visible = true;
  else if (matches (item[0], "-e* -u*"))
    add_root (inputs, walk, option, option + 2);
  else if (matches (item[0], "-l*"))
    add_library (inputs, walk, option);
  else if (matches (option, "-library* -start-lib"))
    inputs->has_unknown = true;
  return (has_name && !equals) || matches (option, options_with_value) ? 2 : 1;
}

struct inputs
resolve_inputs (const struct arguments *command)
{
  struct inputs inputs = { 0 };
  struct walk walk = { 0 };
  for (size_t i = 1; i < command->count; i++)
    if (matches (command->items[i], "-L*"))
      add_argument (&walk.folders, command->items[i] + 2);

  for (size_t i = 1; i < command->count; i++)
    if (command->items[i][0] == '-')
      i += take_option (&inputs, &walk, &command->items[i]) - 1;
    else
      add_file (&inputs, &walk, command->items[i], command->items[i]);

  add_argument (&walk.roots, "_start");
  for (size_t i = 0; i < walk.roots.count; i++)
    {
      struct link_name *name = find_name (&inputs, walk.roots.items[i]);
      name->is_root = true;
      want_name (&inputs, name);
    }
  free (walk.folders.items);
  free (walk.lazy_archives.items);
  free (walk.roots.items);
  return inputs;
}
