/* Link-time optimisation: running lto1 over the objects that were compiled
   with -flto, and linking its one object in their place.  */

#include "link/lto/units.h"

/* Of the options that the user gave for the link, what lto1 is given, and what
   it is not.  The objects alone decide what an engine must support.  */

static const char passed_options[]
    = "-O* -f* -g* -W* -w --param=* -pedantic* -v";
static const char withheld_options[]
    = "-flto -flto=* -flto-partition=* -flinker-output=* -fwhole-program "
      "-ffat-lto-objects -fno-fat-lto-objects -fuse-* -fno-use-* "
      "-fno-exceptions -fplugin-arg-wasmopt-no-simd128 "
      "-fplugin-arg-wasmopt-tail-calls -fplugin-arg-wasmopt-exnref "
      "-Wl,* -Wa,* -Wp,*";

/* How much OPTION, such as -O2, favours speed.  */

static int
eagerness (const char *option)
{
  static const char *const levels[]
      = { "-O0", "-Og", "-O -O1", "-Oz", "-Os", "-O2" };
  size_t level = 0;
  while (level < ARRAY_SIZE (levels) && !matches (option, levels[level]))
    level++;
  return (int) level;
}

/* Each function keeps its own level.  This one guides what spans them.  */

static const char *
highest_level (const struct units *units)
{
  const char *highest = "-O0";
  for (unsigned i = 0; i < units->all.count; i++)
    {
      const char *level = last_matching (&units->all.items[i]->options, "-O*");
      if (level && eagerness (level) > eagerness (highest))
        highest = level;
    }
  return highest;
}

static void
add_options (struct arguments *command, const struct units *units,
             const struct link_options *options)
{
  add_argument (command, highest_level (units));
  for (unsigned i = 0; i < units->all.count; i++)
    {
      const struct arguments *own = &units->all.items[i]->options;
      for (size_t k = 0; k < own->count; k++)
        if (matches (own->items[k], "-f* -g*")
            && !matches (own->items[k], "-g0 -fplugin=*")
            && !has_argument (command, own->items[k]))
          add_argument (command, own->items[k]);
    }
  for (size_t i = 0; i < options->of_compiler.count; i++)
    {
      const char *option = options->of_compiler.items[i];
      if (matches (option, passed_options)
          && !matches (option, withheld_options))
        add_argument (command, option);
    }
  if (!options->keep_debug)
    add_argument (command, "-g0");
}

/* Compile the UNITS, whose objects are in the file ELF, and return the path of
   the result.  */

static const char *
run_lto1 (const struct units *units, const char *elf, const char *resolutions,
          const struct link_options *options)
{
  const char *output = make_memory_file ("", 0);
  struct arguments command = { 0 };
  add_argument (&command, sibling_path ("wasm32-wasi-gcc"));
  add_options (&command, units, options);
  const char *fixed[] = {
    concat ("-fresolution=",
            make_memory_file (resolutions, strlen (resolutions)), NULL),
    options->relocatable ? "-flinker-output=nolto-rel"
                         : "-flinker-output=exec",
    "-dumpbase",
    concat (options->output, ".lto", NULL),
    "-dumpdir",
    "",
    "-o",
    output,
    "-c",
    "-xlto",
  };
  for (size_t i = 0; i < ARRAY_SIZE (fixed); i++)
    add_argument (&command, fixed[i]);
  for (unsigned i = 0; i < units->all.count; i++)
    add_argument (&command,
                  xasprintf ("%s@0x%zx", elf, units->all.items[i]->offset));
  shorten_command (&command);
  if (!run_command (&command))
    exit (EXIT_FAILURE);
  return output;
}

/* lto1 may call what no object did, such as puts for printf.  Load what RESULT
   needs, and keep what it turned out to need of the units.  */

static void
follow_new_calls (struct link *link, struct input *result)
{
  for (unsigned i = 0; i < result->object.symbols.count; i++)
    {
      const struct wo_read_symbol *own = &result->object.symbols.items[i];
      if (!(own->flags & WO_LINK_UNDEFINED))
        continue;
      struct symbol *symbol = global_for (link, result, own);
      keep_name (symbol);
      if (!(own->flags & WO_LINK_WEAK))
        want_symbol (link, symbol, result);
    }
}

/* RESULT stands where the first unit did.  */

static void
replace_units (struct link *link, struct input *result)
{
  /* What lto1 has made local, or dropped, must not now load a member.  */
  FOR_EACH (symbol, link->symbols)
    if (symbol->definer && symbol->definer->is_replaced)
      symbol->offers = NULL;
  redo_definitions (link);
  load_input (link, result);
  stop_on_error (link);
  struct input **inputs = link->inputs.items;
  unsigned first = 0;
  while (!inputs[first]->is_replaced)
    first++;
  memmove (inputs + first + 1, inputs + first,
           (link->inputs.count - 1 - first) * sizeof (struct input *));
  inputs[first] = result;
  redo_definitions (link);
}

void
compile_bytecode (struct link *link)
{
  struct units units = { 0 };
  struct input *result = NULL;
  char *elf = NULL, *resolutions = NULL;
  const char *choice
      = last_matching (&link->options->of_compiler, "-flto -flto=* -fno-lto");
  if (choice && matches (choice, "-fno-lto"))
    return;
  for (;;)
    {
      if (find_units (link, &units))
        elf = make_memory_file (units.elf.data, units.elf.size);
      stop_on_error (link);
      if (units.all.count == 0)
        return;
      char *earlier = resolutions;
      resolutions = resolve_units (link, &units, elf);
      if (earlier && strcmp (earlier, resolutions) == 0)
        break;
      const char *path = run_lto1 (&units, elf, resolutions, link->options);
      result
          = open_object (link, concat (link->options->output, ".lto.o", NULL),
                         map_file (path));
      follow_new_calls (link, result);
    }
  if (!link->options->level)
    link->options->level = highest_level (&units);
  replace_units (link, result);
}
