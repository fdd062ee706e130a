/* wasm32-wasi-ld: the link step.  It runs wasm-ld, and then does to the whole
   module what no single object can do.  */

#include <stdlib.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "tools/launcher.h"
#include "tools/link-bounds.h"
#include "tools/link-encodings.h"
#include "tools/link-module.h"
#include "tools/link-options.h"
#include "tools/support.h"

/* The runtime function that makes pointers to nested functions.  It survives
   garbage collection only in programs that need dispatchers.  */
#define TRAMPOLINE_MAKER "__wasmopt_init_trampoline"

enum
{
  SUBSECTION_MODULE_NAME = 0
};

/* The temporary file that wasm-ld writes.  */
static char *linked_path;

static void
remove_linked_file (void)
{
  unlink (linked_path);
}

static struct module
link_module (const struct link_options *options)
{
  linked_path = make_temp_file (".wasm");
  atexit (remove_linked_file);
  struct arguments command = linker_command (options, linked_path);
  if (!run_command (&command))
    exit (EXIT_FAILURE);

  struct wo_bytes file = read_file (linked_path);
  struct module module = read_module (&file);
  wo_bytes_free (&file);
  check_heap_is_last (&module);
  check_one_encoding (&module, options);
  return module;
}

/* Newer linkers name the module after their output, a random name here.  */
static void
drop_module_name (struct section *names)
{
  struct wo_reader reader = read_at (names, 0), payload;
  unsigned id;
  if (!wo_get_section (&reader, &id, &payload) || id != SUBSECTION_MODULE_NAME)
    return;
  struct wo_bytes contents = { 0 };
  payload = wo_get_bytes (&reader, wo_remaining (&reader));
  wo_put_rest (&contents, &payload);
  replace_contents (names, contents, &reader);
}

static void
drop_unwanted_sections (struct module *module,
                        const struct link_options *options)
{
  for (size_t i = 0; i < module->section_count; i++)
    {
      struct section *section = &module->sections[i];
      if (matches (section->name, "linking reloc.*"))
        section->dropped = !options->keep_relocations;
      else if (matches (section->name, "name producers"))
        section->dropped = !options->keep_names;
      if (matches (section->name, "name"))
        drop_module_name (section);
    }
}

static void
rewrite (struct module *module, const struct link_options *options)
{
  guard_entry (module);
  make_table_indexes_even (module);
  if (has_symbol (module, TRAMPOLINE_MAKER))
    {
      if (options->keep_relocations)
        fatal ("--emit-relocs is not supported in a program that takes the "
               "address of a nested function");
      dispatch_trampolines (module);
    }
  if (!options->keep_debug && !options->keep_relocations)
    shrink_code (module);
  drop_unwanted_sections (module, options);
}

int
main (int argc, char **argv)
{
  expandargv (&argc, &argv);
  struct link_options options = parse_link_options (argc, argv);
  if (options.only_asks || options.relocatable)
    {
      struct arguments command = linker_command (&options, options.output);
      become_command (&command);
    }

  /* A failed link must not leave an older program looking like its result.  */
  unlink_if_ordinary (options.output);

  struct module module = link_module (&options);
  rewrite (&module, &options);
  struct wo_bytes file = encode_module (&module);
  /* A build's LDFLAGS reach its reactors too, which cannot be run.  */
  if (options.runnable && !options.reactor)
    add_launcher (&file);
  write_file (options.output, &file, 0777);
  return EXIT_SUCCESS;
}
