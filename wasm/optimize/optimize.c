/* The steps that optimise a linked module, in order, and what becomes of its
   custom sections.  */

#include <fnmatch.h>

#include "wasm/format/linking.h"
#include "wasm/format/descriptions.h"
#include "wasm/optimize/edit.h"

enum step
{
  TIDY,
  PRUNE,
  MERGE,
  INLINE_TINY,
  RECOMPILE,
  INLINE_ONCE,
  PACK_DATA,
  STEP_COUNT
};

#define ALL_STEPS ((1u << STEP_COUNT) - 1)

static const struct
{
  const char *name;
  void (*run) (struct wasm_optimizer *optimizer);
  const char *help;
} steps[STEP_COUNT] = {
  { "tidy", wo_tidy_bodies, "encode each body as briefly as can be" },
  { "prune", wo_prune_module,
    "remove what is unused; number the rest by use" },
  { "merge", wo_merge_functions, "merge equal functions" },
  { "inline-tiny", wo_inline_tiny_functions, "inline the smallest functions" },
  { "recompile", wo_recompile_bodies, "take each body through the passes" },
  { "inline-once", wo_inline_single_calls, "inline what is called once" },
  { "pack-data", wo_pack_data, "leave runs of zeros out of the data" },
};

/* Merging and inlining leave their functions for pruning to remove.  */
static const enum step order[] = {
  TIDY,  PRUNE, MERGE,       PRUNE, INLINE_TINY, PRUNE, RECOMPILE, PRUNE,
  MERGE, PRUNE, INLINE_TINY, PRUNE, INLINE_ONCE, PRUNE, PACK_DATA,
};

char *
wo_find_steps (const char *names, unsigned *found)
{
  if (strcmp (names, "all") == 0)
    {
      *found = ALL_STEPS;
      return NULL;
    }
  for (const char *name = names;; name++)
    {
      int length = strcspn (name, ",");
      unsigned step = 0;
      while (step < STEP_COUNT
             && (strncmp (steps[step].name, name, length) != 0
                 || steps[step].name[length]))
        step++;
      if (step == STEP_COUNT)
        return xasprintf ("no step is called '%.*s'; --help lists them",
                          length, name);
      *found |= 1u << step;
      name += length;
      if (!*name)
        return NULL;
    }
}

void
wo_print_steps (FILE *out)
{
  for (unsigned step = 0; step < STEP_COUNT; step++)
    fprintf (out, "  %-20s%s\n", steps[step].name, steps[step].help);
}

/* Remove the custom sections that match one of PATTERNS, which a null ends. */

static void
remove_sections (struct wasm_module *module, const char *const *patterns)
{
  unsigned kept = 0;
  for (unsigned i = 0; i < module->custom_sections.count; i++)
    {
      struct wasm_custom_section section = module->custom_sections.items[i];
      const char *const *pattern = patterns;
      while (*pattern && fnmatch (*pattern, section.name.text, 0) != 0)
        pattern++;
      if (!*pattern)
        module->custom_sections.items[kept++] = section;
    }
  module->custom_sections.count = kept;
}

void
wo_strip_wasm (struct wasm_module *module)
{
  wo_forget_code_offsets (module);
  remove_sections (module, (const char *const[]){ "name", "producers",
                                                  "target_features",
                                                  WO_NULL_SECTION, NULL });
  module->name = (struct wasm_name){ 0 };
  struct wasm_name *name;
  for (unsigned id = 0; id < WASM_NAMES_COUNT; id++)
    for (uint32_t i = 0; (name = wo_name_slot (module, id, i)); i++)
      *name = (struct wasm_name){ 0 };
  for (uint32_t i = 0; i < module->functions.count; i++)
    module->functions.items[i].local_names = (struct wasm_span){ 0 };
}

void
wo_forget_all_but_dwarf (struct wasm_module *module)
{
  remove_sections (
      module, (const char *const[]){ ".debug_names", ".debug_*pub*",
                                     "external_debug_info", "sourceMappingURL",
                                     "build_id", "metadata.code.*", NULL });
}

void
wo_forget_code_offsets (struct wasm_module *module)
{
  wo_forget_all_but_dwarf (module);
  remove_sections (module, (const char *const[]){ ".debug_*", NULL });
}

char *
wo_optimize_wasm (struct wasm_module *module, const struct wo_options *options,
                  unsigned skipped)
{
  if (wo_custom_section (module, WO_LINKING_SECTION))
    return xstrdup ("this is an object, or has relocations; link it first, "
                    "without --emit-relocs");
  if (skipped == ALL_STEPS)
    wo_move_dwarf (module, NULL);
  else
    wo_forget_code_offsets (module);

  struct wasm_optimizer optimizer
      = { module, options, .may_recompile = !(skipped & 1u << RECOMPILE),
          .keeps_marks = skipped & WO_KEEP_MARKS };
  for (size_t i = 0; i < ARRAY_SIZE (order) && !optimizer.report; i++)
    if (!(skipped & 1u << order[i]))
      {
        wo_enter_stage (options, steps[order[i]].name);
        steps[order[i]].run (&optimizer);
        wo_leave_stage (options, steps[order[i]].name);
      }
  return optimizer.report;
}
