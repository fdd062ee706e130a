/* Taking each function after GCC's last GIMPLE pass, and writing the object to
   the file that GCC opened for its assembly.  */

#define WANT_FRONT_END
#include "plugin/debug/debug.h"
#include "plugin/sanitize/sanitize.h"
#include "plugin/target/notes.h"

extern "C"
{
#include "passes/abi.h"
#include "support/arguments.h"
#include "support/replace-file.h"
#include "support/sparse.h"
#include "wasm/format/linking.h"
#include "wasm/object/directives.h"
}

namespace wasmopt
{

static wo_options *options;
static bool as_text;
static unit *current_unit;
static wo_object *object;
static describer *debug_entries; /* Null without -g.  */
static FILE *real_output;
static bool replaces_output;
static wo_bytes origins; /* The contents of WO_ORIGINS_SECTION.  */

/* Whether the link must leave DECL a function, as GCC was told to.  */

static bool
is_never_inlined (tree decl)
{
  return opt_for_fn (decl, optimize) && !opt_for_fn (decl, optimize_size)
         && (opt_for_fn (decl, flag_no_inline)
             || lookup_attribute ("noinline", DECL_ATTRIBUTES (decl)));
}

/* Lower FUNCTION, add it to the object, and free it.  SOURCE is its GIMPLE, if
   it has any.  */

static void
compile (wo_function *function, struct function *source = nullptr)
{
  if (char *report = wo_run_pipeline (function, options))
    internal_error ("wasmopt made a broken graph: %s", report);
  if (source)
    report_stack_usage (source, function);
  char *report = nullptr;
  char *limit = wo_add_function (object, function,
                                 source && is_never_inlined (source->decl),
                                 options, &report);
  if (report)
    internal_error ("wasmopt made broken code: %s", report);
  if (limit)
    {
      sorry_at (function->location, "%qs needs %s", function->symbol->name,
                limit);
      free (limit);
    }
  wo_free_function (function);
}

unit &
compiled_unit ()
{
  return *current_unit;
}

void
compile_function (wo_function *function)
{
  compile (function);
}

/* Compile ADAPTER and return its symbol; or if it is null, return OTHERWISE.
 */

static wo_symbol *
adapted (wo_function *adapter, wo_symbol *otherwise)
{
  if (!adapter)
    return otherwise;
  wo_symbol *symbol = adapter->symbol;
  compile (adapter);
  return symbol;
}

/* Have FUNCTION run before main, or if AT_EXIT after it.  Objects have no list
   of destructors: a constructor of the earliest priority registers each.
   SOURCE is the function's node, or that of the table which lists it.  */

static void
run_around_main (wo_symbol *function, unsigned priority, bool at_exit,
                 const symtab_node *source)
{
  wo_module *module = current_unit->module;
  function = adapted (wo_startup_adapter (module, function), function);
  wo_constructor entry = { function, priority };
  if (at_exit)
    entry
        = { adapted (wo_exit_registrar (module, function, priority), nullptr),
            0 };
  WO_PUSH (module->constructors, entry);
  if (in_lto_p)
    wo_put_uleb (&origins, origin_of (source));
}

static void
take_function (function *fun)
{
  wo_enter_stage (options, "bridge");
  note_formats (fun);
  wo_source source = {};
  wo_function *graph
      = convert_for_debugging (*current_unit, fun, debug_entries, source);
  wo_leave_stage (options, "bridge");
  if (graph)
    compile (graph, fun);
  wo_clear_source (&source);
}

static void
adapt_main ()
{
  wo_symbol *symbol = wo_find_symbol (current_unit->module, "main");
  if (symbol && symbol->kind == WO_SYMBOL_FUNCTION && symbol->defined
      && symbol->signature && symbol->binding != WO_BIND_LOCAL)
    adapted (wo_main_adapter (current_unit->module, symbol), nullptr);
}

namespace
{

const pass_data emit_pass_data = {
  GIMPLE_PASS,
  "wasmopt",
  OPTGROUP_OTHER,
  TV_PLUGIN_RUN,
  PROP_ssa | PROP_cfg,
  0,
  /* GCC skips no pass that leaves SSA, whatever a __GIMPLE function asks.  */
  PROP_ssa,
  0,
  0,
};

class emit_pass : public gimple_opt_pass
{
public:
  explicit emit_pass (gcc::context *context)
      : gimple_opt_pass (emit_pass_data, context)
  {
  }

  unsigned execute (function *fun) final
  {
    take_function (fun);
    TREE_ASM_WRITTEN (fun->decl) = true;
    return TODO_discard_function;
  }
};

/* Only a function that is written in RTL comes this far.  */

void
refuse_rtl (void *pass, void *)
{
  if (static_cast<opt_pass *> (pass)->type == RTL_PASS && !seen_error ())
    error_at (DECL_SOURCE_LOCATION (current_function_decl),
              "a function in RTL cannot be compiled to WebAssembly");
}

} // namespace

/* GCC's own debug information describes RTL, and there is none.  By now -g has
   had its effect on the other options, so GIMPLE will have what ours needs. */

static void
start_debugging ()
{
  debug_hooks = &do_nothing_debug_hooks;
  if (debug_info_level == DINFO_LEVEL_NONE || as_text)
    return;
  debug_entries = new describer (object);
  static auto *const expand = current_unit->module->expand_location;
  current_unit->module->expand_location
      = [] (wo_location location) { return expand (gcc_location (location)); };
}

/* GCC has opened its output.  What it writes from here on is x86 assembly for
   the variables, which no one wants.  */

static void
start_file ()
{
  real_output = asm_out_file;
  /* If we were killed, make would take the empty file for a result.  */
  replaces_output = real_output != stdout
                    && !wo_is_special_file (asm_file_name)
                    && unlink (asm_file_name) == 0;
  asm_out_file = fopen (HOST_BIT_BUCKET, "w");
  if (!asm_out_file)
    fatal_error (UNKNOWN_LOCATION, "cannot open %qs: %m", HOST_BIT_BUCKET);
  options->dump_base = dump_base_name;
  current_unit = new unit (options->simd128);
  current_unit->tail_calls = options->tail_calls;
  object = wo_new_object (current_unit->module, as_text,
                          lang_GNU_CXX ()       ? "C_plus_plus"
                          : lang_GNU_Fortran () ? "Fortran"
                                                : "C11");
  start_debugging ();
}

/* GCC compiles callees first, but constructors of one priority run in the
   order of the source.  */

static void
add_constructors ()
{
  auto_vec<cgraph_node *> nodes;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (TREE_ASM_WRITTEN (node->decl) && !node->inlined_to
        && (DECL_STATIC_CONSTRUCTOR (node->decl)
            || DECL_STATIC_DESTRUCTOR (node->decl)))
      nodes.safe_push (node);
  nodes.qsort ([] (const void *a, const void *b) {
    return (*static_cast<cgraph_node *const *> (a))->order
           - (*static_cast<cgraph_node *const *> (b))->order;
  });
  for (cgraph_node *each : nodes)
    if (DECL_STATIC_DESTRUCTOR (each->decl))
      run_around_main (current_unit->symbol_for (each->decl),
                       each->get_fini_priority (), true, each);
  for (cgraph_node *each : nodes)
    if (DECL_STATIC_CONSTRUCTOR (each->decl))
      run_around_main (current_unit->symbol_for (each->decl),
                       each->get_init_priority (), false, each);
}

/* Pointers that the program puts in ELF's tables of the same.  */

static void
add_listed_constructors ()
{
  wo_module *module = current_unit->module;
  for (unsigned i = 0; i < module->symbols.count; i++)
    {
      const wo_symbol *table = module->symbols.items[i];
      if (!table->section
          || !matches (table->section,
                       ".init_array .init_array.* .fini_array .fini_array.*"))
        continue;
      bool at_exit = startswith (table->section, ".fini_array");
      const char *suffix = strchr (table->section + 1, '.');
      unsigned priority
          = suffix ? strtoul (suffix + 1, nullptr, 10) : DEFAULT_INIT_PRIORITY;
      for (unsigned k = 0; k < table->pointers.count; k++)
        if (table->pointers.items[k].target->kind == WO_SYMBOL_FUNCTION)
          run_around_main (
              table->pointers.items[k].target, priority, at_exit,
              symtab_node::get_for_asmname (get_identifier (table->name)));
    }
}

/* The names that a shared library is to keep to itself.  */

static void
put_hidden_note (wo_bytes *out)
{
  wo_bytes note = {};
  wo_put_name (&note, WO_HIDDEN_SECTION);
  size_t empty = note.size;
  symtab_node *node;
  FOR_EACH_SYMBOL (node)
    if (TREE_PUBLIC (node->decl) && DECL_ASSEMBLER_NAME_SET_P (node->decl)
        && (DECL_VISIBILITY (node->decl) == VISIBILITY_HIDDEN
            || DECL_VISIBILITY (node->decl) == VISIBILITY_INTERNAL))
      {
        const char *name = node->asm_name () + (*node->asm_name () == '*');
        if (wo_find_symbol (current_unit->module, name))
          wo_put_name (&note, name);
      }
  if (note.size > empty)
    wo_put_section (out, WO_SECTION_CUSTOM, &note);
  wo_bytes_free (&note);
}

static void
put_origins_note (wo_bytes *out)
{
  wo_bytes note = {};
  wo_put_name (&note, WO_ORIGINS_SECTION);
  wo_put_bytes (&note, origins.data, origins.size);
  if (origins.size)
    wo_put_section (out, WO_SECTION_CUSTOM, &note);
  wo_bytes_free (&note);
}

/* Append the notes to the object in DRAFT.  False on failure.  */

static bool
add_notes (FILE *draft)
{
  size_t size = ftello (draft);
  void *mapped
      = mmap (nullptr, size, PROT_READ, MAP_PRIVATE, fileno (draft), 0);
  if (mapped == MAP_FAILED)
    return false;
  const unsigned char *start = static_cast<unsigned char *> (mapped);
  uint32_t seal = wo_seal_of ({ start, start + size, false });
  munmap (mapped, size);
  wo_bytes notes = {};
  put_formats_note (&notes, seal);
  put_lto_note (&notes, seal);
  put_hidden_note (&notes);
  put_types_note (&notes);
  put_origins_note (&notes);
  bool written = fwrite (notes.data, 1, notes.size, draft) == notes.size;
  wo_bytes_free (&notes);
  return written && fflush (draft) == 0;
}

/* The draft is a file in memory, where zeros can be holes.  */

static void
write_object ()
{
  FILE *draft = fdopen (memfd_create ("object", 0), "w");
  if (!draft)
    fatal_error (UNKNOWN_LOCATION, "cannot make a file in memory: %m");
  wo_bytes packed = {};
  char *limit = wo_write_object (object, draft);
  if (limit)
    sorry_at (UNKNOWN_LOCATION, "%qs has %s", main_input_filename, limit);
  else if (fflush (draft) != 0 || ferror (draft)
           || !(as_text || add_notes (draft))
           || !wo_pack_file (&packed, fileno (draft))
           || !(replaces_output
                    ? wo_replace_with_packed (asm_file_name,
                                              wo_read_bytes (&packed), 0666)
                    : wo_unpack_file (real_output, wo_read_bytes (&packed))))
    fatal_error (UNKNOWN_LOCATION, "cannot write %qs: %m", asm_file_name);
  fclose (draft);
  free (limit);
  wo_bytes_free (&packed);
}

static void
end_file ()
{
  wo_enter_stage (options, "object");
  current_unit->finish ();
  stub_pure_virtuals (*current_unit);
  adapt_main ();
  add_constructors ();
  add_listed_constructors ();
  guard_globals (*current_unit);
  if (debug_entries && !seen_error ())
    debug_entries->finish (current_unit->module);
  if (!seen_error ())
    write_object ();
  wo_leave_stage (options, "object");
  if (options->stats)
    wo_print_repairs (stderr, object);
  wo_print_stats (stderr, options);

  /* GCC checks for errors in writing as it closes the file.  */
  fclose (asm_out_file);
  asm_out_file = real_output;
}

/* A top-level asm keeps no location, so note the line that was being read as
   each appeared.  */

static void (*front_end_line_change) (cpp_reader *, const cpp_token *, int);
static asm_node *last_asm;
static wo_assembly assembly;

static void
take_new_asm (location_t where)
{
  while (asm_node *node = last_asm ? static_cast<asm_node *> (last_asm->next)
                                   : symtab->first_asm_symbol ())
    {
      const char *text = TREE_STRING_POINTER (
          TREE_CODE (node->asm_str) == ASM_EXPR ? ASM_STRING (node->asm_str)
                                                : node->asm_str);
      if (const char *problem = wo_assemble (&assembly, text))
        sorry_at (where,
                  "this top-level assembly cannot be compiled to "
                  "WebAssembly: %s",
                  problem);
      last_asm = node;
    }
}

static void
note_line (cpp_reader *reader, const cpp_token *token, int parsing_arguments)
{
  take_new_asm (input_location);
  front_end_line_change (reader, token, parsing_arguments);
}

static void
watch_lines (void *, void *)
{
  if (!has_c_family ())
    return;
  cpp_callbacks *callbacks = cpp_get_callbacks (parse_in);
  front_end_line_change = callbacks->line_change;
  callbacks->line_change = note_line;
}

/* All is parsed, and nothing is optimised yet.  */

static void
survey_unit (void *, void *)
{
  take_new_asm (input_location);
  wo_add_assembled (object, &assembly);
  if (!in_lto_p)
    note_types ();
  current_unit->start ();
  note_casts (*current_unit, object);
  note_pure_virtuals (*current_unit);
  if (debug_entries)
    debug_entries->describe_globals ();
}

void
install_output (settings &chosen)
{
  options = &chosen.passes;
  as_text = chosen.text;
  install_formats (chosen);
  install_lto (chosen);
  install_sanitizers (chosen);

  /* x86 would make a top-level asm of #ident.  */
  targetm.asm_out.output_ident = [] (const char *) {};
  targetm.asm_out.file_start = start_file;
  targetm.asm_out.file_end = end_file;
  register_pass_info place = { new emit_pass (g), "*warn_function_noreturn", 1,
                               PASS_POS_INSERT_AFTER };
  register_callback (chosen.plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr,
                     &place);
  register_callback (chosen.plugin_name, PLUGIN_PASS_EXECUTION, refuse_rtl,
                     nullptr);
  register_callback (chosen.plugin_name, PLUGIN_START_UNIT, watch_lines,
                     nullptr);
  register_callback (chosen.plugin_name, PLUGIN_ALL_IPA_PASSES_START,
                     survey_unit, nullptr);
}

} // namespace wasmopt
