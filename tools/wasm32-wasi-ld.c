/* wasm32-wasi-ld: the link step.  It runs wasm-ld, and then does to the whole
   module what no single object can do.  */

#include "support/launcher.h"
#include "tools/link-bounds.h"
#include "tools/link-encodings.h"
#include "tools/link-calls.h"
#include "tools/link-run.h"
#include "tools/link-whole.h"
#include "support/tool.h"
#include "wasm/format/call-notes.h"
#include "wasm/format/object-notes.h"

enum
{
  SUBSECTION_MODULE_NAME = 0
};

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
      if (matches (section->name, "linking reloc.* " WO_CALL_NOTES_SECTION))
        section->dropped = !options->keep_relocations;
      else if (matches (section->name, WO_FORMATS_SECTION " " WO_LTO_SECTION))
        section->dropped = true;
      else if (matches (section->name, "name producers"))
        section->dropped = !options->keep_names;
      if (matches (section->name, "name"))
        drop_module_name (section);
    }
}

static void
rewrite_calls (struct module *module, const struct link_options *options)
{
  struct functions functions;
  if (!open_functions (&functions, module))
    return;
  struct casts *casts = read_call_notes (&functions);
  struct table table = read_table (module, functions.all.count);
  bridge_direct_calls (&functions, &table);
  dispatch_indirect_calls (&functions, &table,
                           options->bridge_all_calls ? NULL : casts);
  write_table (module, &table, functions.all.count);
  if (options->keep_relocations && functions.all.count > functions.old_count)
    fatal ("--emit-relocs is not supported in a program that takes the "
           "address of a nested function or has mismatched calls");
  close_functions (&functions);
}

static void
rewrite (struct module *module, const struct link_options *options)
{
  check_heap_is_last (module);
  check_one_encoding (module, options);
  guard_entry (module);
  rewrite_calls (module, options);
  if (!options->keep_debug && !options->keep_relocations)
    shrink_code (module);
  drop_unwanted_sections (module, options);
}

int
main (int argc, char **argv)
{
  expandargv (&argc, &argv);
  struct link_options options = parse_link_options (argc, argv);
  if (options.only_asks)
    {
      struct arguments command = linker_command (&options, options.output);
      become_command (&command);
    }

  /* A failed link must not leave an older program looking like its result.  */
  unlink_if_ordinary (options.output);

  prepare_inputs (&options);
  struct module module = link_module (&options);
  if (options.relocatable)
    drop_orphan_relocations (&module);
  else
    rewrite (&module, &options);
  struct wo_bytes file = encode_module (&module);
  const struct symbol *builtin
      = find_function (&module, "__wasmopt_unwind_init");
  if (builtin && !options.relocatable)
    spill_for_collector (&file, builtin->index, &options);
  if (!options.relocatable)
    optimize_module (&file, &options);
  /* A build's LDFLAGS reach its reactors too, which cannot be run.  */
  if (options.runnable && !options.reactor && !options.relocatable)
    add_launcher (&file);
  write_file (options.output, &file, options.relocatable ? 0666 : 0777);
  return EXIT_SUCCESS;
}
