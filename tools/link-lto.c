/* Link-time optimisation: running lto1 over the objects that were compiled
   with -flto, and linking its one object in their place.  */

#include <ar.h>

#include "tools/link-module.h"
#include "tools/link-units.h"
#include "tools/link-whole.h"
#include "support/tool.h"
#include "wasm/format/call-notes.h"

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
      const char *level = optimization_level (&units->all.items[i]->options);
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
  if (!options->keep_debug && !options->relocatable)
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

/* lto1 may call what no object did, such as puts for printf.  Load what the
   object at PATH needs, and keep what it turned out to need of the units.  */
static void
follow_new_calls (struct inputs *inputs, const char *path)
{
  unsigned index = inputs->all.count;
  read_input_file (inputs, path, path);
  if (index == inputs->all.count)
    fatal ("lto1 made no object");
  const struct input *result = inputs->all.items[index];
  for (unsigned i = 0; i < result->symbols.count; i++)
    {
      const struct input_symbol *symbol = &result->symbols.items[i];
      if (symbol->strength != STRENGTH_UNDEFINED)
        continue;
      keep_name (symbol->name);
      if (!symbol->is_weak)
        want_name (inputs, symbol->name);
    }
}

/* Append to NOTES the parts of an object's call notes, which READER holds,
   with their casts alone.  */
static void
copy_casts (struct wo_bytes *notes, struct wo_reader reader)
{
  while (wo_remaining (&reader))
    {
      wo_put_uleb (notes, wo_get_uleb (&reader));
      struct wo_reader part = wo_get_sized (&reader);
      for (size_t left = wo_get_count (&part); left > 0; left--)
        {
          wo_get_u32 (&part);
          wo_get_byte (&part);
          wo_get_uleb (&part);
          for (size_t calls = wo_get_count (&part); calls > 0; calls--)
            {
              wo_get_uleb (&part);
              wo_get_byte (&part);
            }
        }
      wo_put_uleb (notes, 1 + wo_remaining (&part));
      wo_put_uleb (notes, 0);
      wo_put_rest (notes, &part);
    }
}

/* Casts between pointers to functions show only before any optimisation, so
   lto1 finds none.  Make an object that has the units' own.  */
static const char *
make_casts_object (const struct units *units)
{
  struct wo_bytes object = { 0 }, notes = { 0 }, linking = { 0 };
  wo_put_name (&notes, WO_CALL_NOTES_SECTION);
  for (unsigned i = 0; i < units->all.count; i++)
    copy_casts (&notes, units->all.items[i]->input->calls);
  wo_put_name (&linking, "linking");
  wo_put_uleb (&linking, LINKING_VERSION);
  wo_put_bytes (&object, WO_WASM_HEADER, WO_WASM_HEADER_SIZE);
  wo_put_section (&object, WO_SECTION_CUSTOM, &notes);
  wo_put_section (&object, WO_SECTION_CUSTOM, &linking);
  const char *path = make_memory_file (object.data, object.size);
  wo_bytes_free (&object);
  wo_bytes_free (&notes);
  wo_bytes_free (&linking);
  return path;
}

/* An archive of the members of ARGUMENT that are not replaced.  It is linked
   whole, so it needs no index.  */
static const char *
make_remainder (const struct inputs *inputs, const char *argument)
{
  struct wo_bytes archive = { 0 };
  wo_put_bytes (&archive, ARMAG, SARMAG);
  for (unsigned i = 0; i < inputs->loaded.count; i++)
    {
      const struct input *member = inputs->loaded.items[i];
      if (member->argument != argument || member->is_replaced)
        continue;
      size_t size = wo_remaining (&member->bytes);
      char name[sizeof ((struct ar_hdr *) NULL)->ar_name + 1];
      snprintf (name, sizeof name, "%.15s/", lbasename (member->member));
      char *header = xasprintf ("%-16s%-12d%-6d%-6d%-8d%-10zu" ARFMAG, name, 0,
                                0, 0, 644, size);
      wo_put_bytes (&archive, header, sizeof (struct ar_hdr));
      free (header);
      wo_put_rest (&archive, &member->bytes);
      if (size % 2 != 0)
        wo_put_byte (&archive, '\n');
    }
  const char *path = make_memory_file (archive.data, archive.size);
  wo_bytes_free (&archive);
  return path;
}

static const struct input *
find_replaced (const struct units *units, const char *argument)
{
  for (unsigned i = 0; i < units->all.count; i++)
    if (units->all.items[i]->input->argument == argument)
      return units->all.items[i]->input;
  return NULL;
}

/* Link OBJECT where the first of the UNITS was.  An archive can stay: OBJECT
   defines all that others want of its replaced members.  */
static void
replace_units (struct link_options *options, const struct units *units,
               const struct inputs *inputs, const char *object)
{
  struct arguments passed = { 0 };
  add_counted_members (&passed, units);
  bool is_placed = false;
  for (size_t i = 0; i < options->passed.count; i++)
    {
      const char *argument = options->passed.items[i];
      const struct input *replaced = find_replaced (units, argument);
      if (replaced && !is_placed)
        add_argument (&passed, object);
      is_placed |= replaced != NULL;
      if (!replaced || replaced->is_lazy)
        add_argument (&passed, argument);
      else if (replaced->member)
        add_argument (&passed, make_remainder (inputs, argument));
    }
  if (!is_placed)
    add_argument (&passed, object);
  add_argument (&passed, make_casts_object (units));
  add_argument (&options->files, object);
  options->passed = passed;
}

bool
compile_together (struct inputs *inputs, struct link_options *options)
{
  struct units units = { 0 };
  const char *object = NULL;
  char *elf = NULL, *resolutions = NULL;
  for (;;)
    {
      /* wasm-ld will say what is wrong, or can do what we cannot.  */
      bool has_grown = !inputs->has_unknown && find_units (&units, inputs);
      if (units.all.count == 0 || inputs->has_conflict)
        return false;
      if (has_grown)
        elf = make_memory_file (units.elf.data, units.elf.size);
      char *earlier = resolutions;
      resolutions = resolve_units (&units, inputs, elf, options->relocatable);
      bool is_settled = earlier && strcmp (earlier, resolutions) == 0;
      free (earlier);
      if (is_settled)
        break;
      object = run_lto1 (&units, elf, resolutions, options);
      follow_new_calls (inputs, object);
    }
  free (resolutions);
  if (!options->level)
    options->level = highest_level (&units);
  replace_units (options, &units, inputs, object);
  return true;
}
