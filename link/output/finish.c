/* What is done to the whole module once it is encoded.  It is validated after
   each change.  */

#include "link/threads/threads.h"
#include "wasm/optimize/optimize.h"
#include "wasm/optimize/speed/speed.h"

#define UNWIND_INIT "__wasmopt_unwind_init"

/* The function that holds the byte at OFFSET of the output, or null.  */

static const struct chunk *
function_at (const struct link *link, size_t offset)
{
  struct wo_reader file = wo_read_bytes (&link->output), payload;
  const struct chunk *found = NULL;
  wo_get_header (&file);
  for (unsigned id; wo_get_section (&file, &id, &payload);)
    if (id == WO_SECTION_CODE && link->output.data + offset <= payload.end)
      FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
        if (!function->import_module
            && payload.next + function->place <= link->output.data + offset)
          found = function;
  return found;
}

static struct wasm_module *
validate (const struct link *link, bool is_as_encoded)
{
  char *problem;
  size_t offset;
  struct wasm_module *module = wo_read_linked (
      link->output.data, link->output.size, &problem, &offset);
  if (module)
    return module;
  const struct chunk *culprit
      = is_as_encoded ? function_at (link, offset) : NULL;
  if (culprit && culprit->input)
    fatal ("%s has code that cannot be linked, in '%s'; the output has at %s",
           culprit->input->name, shown_name (link, culprit->name), problem);
  fatal ("the output would be invalid, at %s", problem);
}

/* Relocations would not follow the code that a change for REASON moves.  */

static void
require_freedom (const struct link *link, const struct wasm_module *module,
                 const char *reason)
{
  bool is_relaxed = module->features & WASM_USES_RELAXED_SIMD;
  if (is_relaxed || link->options->keep_relocations)
    fatal ("%s is not supported in a program that %s",
           is_relaxed ? "relaxed SIMD" : "--emit-relocs", reason);
}

/* The functions that finish_module lists return whether they have changed
   MODULE.  */

/* Atomic instructions also work on a memory that is not shared, and so can
   stay in code that may not be changed.  */

static bool
lower_atomics (const struct link *link, struct wasm_module *module)
{
  if (link->keeps_atomics || link->options->keep_relocations
      || (module->features & (WASM_USES_ATOMICS | WASM_USES_RELAXED_SIMD))
             != WASM_USES_ATOMICS)
    return false;
  char *problem = wo_lower_atomics (module);
  if (problem)
    fatal ("cannot lower the atomic instructions: %s", problem);
  return true;
}

static bool
check_stacks (const struct link *link, struct wasm_module *module)
{
  if (!link->has_threads)
    return false;
  require_freedom (link, module, "has threads");
  char *problem = wo_check_stack (
      module,
      (struct wasm_stack_check){
          link->stack_pointer->chunk->index, link->stack_floor->chunk->index,
          link->stack_room->chunk->index,
          find_symbol (link, ON_OVERFLOW)->chunk->index });
  if (problem)
    fatal ("cannot check the threads' stacks: %s", problem);
  return true;
}

static bool
spill_for_collector (const struct link *link, struct wasm_module *module)
{
  const struct chunk *builtin = function_of (find_symbol (link, UNWIND_INIT));
  if (!builtin || !builtin->is_live)
    return false;
  require_freedom (link, module, "uses __builtin_unwind_init");
  char *problem = wo_spill_callers (module, builtin->index);
  if (problem)
    fatal ("cannot make __builtin_unwind_init work: %s", problem);
  return true;
}

static bool
drop_handlers (const struct link *link, struct wasm_module *module)
{
  static const char *const resumers[]
      = { "_Unwind_Resume", "_Unwind_Resume_or_Rethrow" };
  const unsigned concerns = WASM_USES_LEGACY_EXCEPTIONS | WASM_USES_EXNREF
                            | WASM_USES_RELAXED_SIMD;
  if (link->options->keep_relocations
      || (module->features & concerns) != WASM_USES_LEGACY_EXCEPTIONS)
    return false;
  bool *only_resumes = XCNEWVEC (bool, module->functions.count);
  for (size_t i = 0; i < ARRAY_SIZE (resumers); i++)
    {
      const struct chunk *found
          = function_of (find_symbol (link, resumers[i]));
      if (found && found->is_live)
        only_resumes[found->index] = true;
    }
  char *problem;
  bool is_changed = wo_drop_handlers (module, only_resumes, &problem);
  free (only_resumes);
  if (problem)
    fatal ("cannot remove the handlers that nothing reaches: %s", problem);
  return is_changed;
}

static bool
convert_exceptions (const struct link *link, struct wasm_module *module)
{
  const char *encoding = link->options->encoding;
  if (!encoding)
    encoding = module->features & WASM_USES_EXNREF ? "standard" : "legacy";
  bool is_legacy = matches (encoding, "legacy");
  if (!(module->features
        & (is_legacy ? WASM_USES_EXNREF : WASM_USES_LEGACY_EXCEPTIONS)))
    return false;
  require_freedom (link, module, "needs its exceptions converted");
  uint32_t index;
  char *problem = wo_convert_exceptions (
      module, is_legacy ? WASM_LEGACY_EXCEPTIONS : WASM_STANDARD_EXCEPTIONS,
      &index);
  if (!problem)
    return true;
  const struct chunk *function = link->chunks[WO_ENTITY_FUNCTION].items[index];
  fatal ("'%s' in %s cannot be converted to -mwasm-exceptions=%s: %s",
         shown_name (link, function->name), origin_of (function), encoding,
         problem);
}

static bool
may_move_code (const struct link_options *options)
{
  return !(options->own_level && matches (options->own_level, "0"))
         && !options->keep_relocations && !options->keep_debug
         && !options->keep_unused && !options->map && !options->print_map;
}

/* Tell MODULE which functions are the system's, and return whether any of the
   others was compiled for speed.  */

static bool
find_own_marks (const struct link *link, struct wasm_module *module)
{
  bool found = false;
  FOR_EACH (function, link->chunks[WO_ENTITY_FUNCTION])
    {
      struct wasm_function_entry *entry
          = &module->functions.items[function->index];
      const struct input *input = function->input;
      entry->is_system
          = !input || (input->archive && input->archive->is_system);
      found |= entry->is_marked && !entry->is_system;
    }
  return found;
}

static void
shrink (const struct link_options *options, struct wasm_module *module,
        bool is_for_speed)
{
  if (options->strip_all && !options->kept_sections.count)
    wo_strip_wasm (module);
  /* Taking every body through the passes costs more than all the rest.  */
  unsigned skipped = is_for_speed ? WO_KEEP_MARKS : 0;
  if (!matches (options->level, "-Os -Oz"))
    wo_find_steps ("recompile,inline-tiny,inline-once", &skipped);
  char *problem = wo_optimize_wasm (
      module, &(struct wo_options){ .simd128 = true }, skipped);
  if (problem)
    fatal (
        "cannot optimise the module, which -Wl,-O0 would leave as it is: %s",
        problem);
}

/* A link with no level of its own, as many makefiles have it, goes by how the
   objects were compiled.  */

static bool
optimize (const struct link *link, struct wasm_module *module)
{
  const struct link_options *options = link->options;
  if (!may_move_code (options) || module->features & WASM_USES_RELAXED_SIMD)
    return false;
  bool is_for_speed
      = find_own_marks (link, module)
        && !(options->level
             && matches (options->level, "-O -O0 -O1 -Og -Os -Oz"));
  bool shrinks = options->level && !matches (options->level, "-O0 -Og");
  if (is_for_speed)
    {
      wo_split_cold_code (module);
      wo_shorten_bulk_memory (module);
      wo_make_calls_direct (module);
      wo_inline_small_functions (module);
    }
  if (shrinks)
    shrink (options, module, is_for_speed);
  if (is_for_speed)
    {
      wo_let_loops_tier_up (module);
      wo_publish_hints (module);
    }
  return shrinks || is_for_speed;
}

void
finish_module (struct link *link)
{
  static bool (*const changes[]) (const struct link *, struct wasm_module *)
      = { drop_handlers, convert_exceptions, spill_for_collector,
          lower_atomics, check_stacks,       intercept_copies,
          optimize };
  struct wasm_module *module = validate (link, true);
  bool had_debug = wo_custom_section (module, ".debug_info");
  for (size_t i = 0; i < ARRAY_SIZE (changes) && !link->options->relocatable;
       i++)
    if (changes[i](link, module))
      {
        struct wo_bytes changed = { 0 };
        wo_write_wasm (&changed, module);
        wo_free_wasm (module);
        wo_bytes_free (&link->output);
        link->output = changed;
        module = validate (link, false);
      }
  if (had_debug && !wo_custom_section (module, ".debug_info"))
    link_warning (link, "the debug information could not follow the code, and "
                        "is left out");
  wo_free_wasm (module);
}
