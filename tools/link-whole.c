/* The steps that need the whole program, before wasm-ld and after it.  */

#include "tools/link-whole.h"

#include "support/tool.h"
#include "wasm/optimize/optimize.h"

static struct inputs
resolve_link (const struct link_options *options)
{
  struct arguments command = long_linker_command (options, options->output);
  return resolve_inputs (&command);
}

static bool
refuses_lto (const struct link_options *options)
{
  bool refused = false;
  for (size_t i = 0; i < options->of_compiler.count; i++)
    if (matches (options->of_compiler.items[i], "-flto -flto=* -fno-lto"))
      refused = matches (options->of_compiler.items[i], "-fno-lto");
  return refused;
}

void
prepare_inputs (struct link_options *options)
{
  struct inputs inputs = resolve_link (options);
  if (!refuses_lto (options) && compile_together (&inputs, options))
    inputs = resolve_link (options);
  if (!has_argument (&options->libraries, FULL_FORMAT_LIBRARY + strlen ("-l")))
    options->format_library = choose_format_library (&inputs);
  options->simd_strings = wants_simd_strings (&inputs);
}

/* Make MODULE, which is freed, the contents of FILE.  */
static void
replace_module (struct wo_bytes *file, struct wasm_module *module)
{
  struct wo_bytes result = { 0 };
  wo_write_wasm (&result, module);
  wo_free_wasm (module);
  wo_bytes_free (file);
  *file = result;
}

void
spill_for_collector (struct wo_bytes *file, uint32_t builtin,
                     const struct link_options *options)
{
  if (options->keep_relocations)
    fatal ("--emit-relocs is not supported in a program that uses "
           "__builtin_unwind_init");
  char *problem;
  struct wasm_module *module = wo_read_wasm (file->data, file->size, &problem);
  if (!module || (problem = wo_spill_callers (module, builtin)))
    fatal ("cannot make __builtin_unwind_init work: %s", problem);
  replace_module (file, module);
}

/* The steps to leave out at LEVEL, or null for none.  Taking every body
   through the passes costs more than all the rest of a link.  */
static const char *
steps_to_skip (const char *level)
{
  return matches (level, "-Os -Oz") ? NULL
                                    : "recompile,inline-tiny,inline-once";
}

void
optimize_module (struct wo_bytes *file, const struct link_options *options)
{
  if (!options->level || matches (options->level, "-O0 -Og")
      || options->keep_debug || options->keep_relocations
      || options->keeps_layout)
    return;

  /* What others have compiled may use features that we cannot read.  */
  char *problem;
  struct wasm_module *module = wo_read_wasm (file->data, file->size, &problem);
  if (!module)
    {
      free (problem);
      return;
    }
  if (!options->keep_names)
    wo_strip_wasm (module);
  unsigned skipped = 0;
  if (steps_to_skip (options->level))
    wo_find_steps (steps_to_skip (options->level), &skipped);
  struct wo_options passes = { .simd128 = true };
  if ((problem = wo_optimize_wasm (module, &passes, skipped)))
    fatal ("cannot optimise the module, which -Wl,-O0 would leave as it is: "
           "%s",
           problem);
  replace_module (file, module);
}
