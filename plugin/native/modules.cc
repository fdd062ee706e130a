/* Adding the functions of WebAssembly modules to the unit that GCC compiles,
   as host/native/abi.h describes.  */

#include "plugin/native/modules.h"

#include "gimple-bridge/write/writer.h"

extern "C"
{
#include "passes/dump.h"
#include "native/machine.h"
}

namespace wasmopt
{

namespace
{

struct module_argument
{
  char *prefix;
  wo_bytes file;
  wasm_module *module;
  wo_lines *lines; /* Null without -g.  */
};

vec<module_argument> modules;
wo_bounds bounds;
bool instances_are_thread_local;
/* By the id of a symbol of the module in hand.  GCC collects no garbage until
   all are written.  */
vec<tree> decls;

void
read_module (const char *value)
{
  size_t length = 0;
  while (value && ISIDNUM (value[length]))
    length++;
  if (!length || ISDIGIT (*value) || value[length] != ',')
    return error ("wasmopt: %<module%> takes an identifier, a comma and the "
                  "name of a file");
  const char *path = value + length + 1;
  module_argument added = { xstrndup (value, length), {}, nullptr, nullptr };
  for (const module_argument &earlier : modules)
    if (!strcmp (earlier.prefix, added.prefix))
      return error ("wasmopt: two modules are called %qs", added.prefix);

  FILE *file = fopen (path, "rb");
  if (!file || !wo_put_stream (&added.file, file))
    return error ("wasmopt: cannot read %qs: %m", path);
  fclose (file);
  char *fault = nullptr;
  added.module = wo_read_wasm (added.file.data, added.file.size, &fault);
  if (added.module)
    modules.safe_push (added);
  else
    error ("wasmopt: %s: %s", path, fault);
  free (fault);
}

/* PATH has the lines of the last module.  */

void
read_lines (const char *path)
{
  FILE *file = path && !modules.is_empty () ? fopen (path, "r") : nullptr;
  if (!file)
    return error ("wasmopt: %<lines%> follows %<module%>, and takes a file "
                  "that can be read");
  modules.last ().lines = wo_read_lines (file, modules.last ().module);
  fclose (file);
}

void
read_bounds (const char *value)
{
  static const char *const words[] = { "guard", "fixed", "check" };
  for (unsigned i = 0; value && i < ARRAY_SIZE (words); i++)
    if (!strcmp (value, words[i]))
      {
        bounds = wo_bounds (i);
        return;
      }
  error ("wasmopt: %<bounds%> takes %<guard%>, %<fixed%> or %<check%>");
}

void
add_attribute (tree decl, const char *name)
{
  DECL_ATTRIBUTES (decl)
      = tree_cons (get_identifier (name), NULL_TREE, DECL_ATTRIBUTES (decl));
}

tree
new_decl (tree_code code, const char *name, tree type)
{
  tree decl
      = build_decl (BUILTINS_LOCATION, code, get_identifier (name), type);
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = TREE_USED (decl) = true;
  return decl;
}

void
hide (tree decl)
{
  DECL_VISIBILITY (decl) = VISIBILITY_HIDDEN;
  DECL_VISIBILITY_SPECIFIED (decl) = true;
}

tree
declare_function (const wo_symbol *symbol)
{
  tree decl = new_decl (FUNCTION_DECL, symbol->name,
                        function_type_of (symbol->signature));
  if (symbol->defined)
    {
      /* A trap finds its function by the address of its code.  */
      TREE_STATIC (decl) = DECL_UNINLINABLE (decl) = true;
      for (const char *name : { "noinline", "noclone", "no_icf" })
        add_attribute (decl, name);
      return decl;
    }
  TREE_PUBLIC (decl) = DECL_EXTERNAL (decl) = true;
  TREE_NOTHROW (decl) = !startswith (symbol->name, "wasmopt_throw");
  if (!strcmp (symbol->name, "wasmopt_trap"))
    add_attribute (decl, "cold");
  return decl;
}

tree
declare_variable (const wo_symbol *symbol)
{
  tree decl = new_decl (VAR_DECL, symbol->name,
                        build_array_type (char_type_node, NULL_TREE));
  TREE_PUBLIC (decl) = DECL_EXTERNAL (decl) = true;
  TREE_READONLY (decl) = symbol->read_only;
  if (strcmp (symbol->name, WO_THREAD_SYMBOL) != 0)
    hide (decl);
  if (symbol->is_thread_local)
    set_decl_tls_model (decl,
                        bounds == WO_BOUNDS_FIXED || instances_are_thread_local
                            ? TLS_MODEL_LOCAL_EXEC
                            : TLS_MODEL_INITIAL_EXEC);
  return decl;
}

tree
decl_of (wo_symbol *symbol)
{
  if (decls.length () <= symbol->id)
    decls.safe_grow_cleared (symbol->id + 1);
  tree &decl = decls[symbol->id];
  if (!decl)
    decl = symbol->kind == WO_SYMBOL_FUNCTION ? declare_function (symbol)
                                              : declare_variable (symbol);
  return decl;
}

/* Define PREFIX_code, which holds ADDRESSES.  */

void
define_code_array (const char *prefix, vec<constructor_elt, va_gc> *addresses)
{
  tree type = build_array_type_nelts (const_ptr_type_node,
                                      MAX (vec_safe_length (addresses), 1));
  char *name = concat (prefix, "_code", nullptr);
  tree decl = new_decl (VAR_DECL, name, type);
  free (name);
  TREE_PUBLIC (decl) = TREE_STATIC (decl) = TREE_READONLY (decl) = true;
  hide (decl);
  DECL_INITIAL (decl) = build_constructor (type, addresses);
  TREE_STATIC (DECL_INITIAL (decl)) = true;
  varpool_node::finalize_decl (decl);
}

void
add_module (const module_argument &argument, const wo_options *options)
{
  const wasm_module *module = argument.module;
  if (module->features & WASM_USES_SIMD && !TARGET_SSE4_2)
    return error ("wasmopt: a module that uses SIMD needs a processor with "
                  "SSE4.2, such as %<-march=x86-64-v2%>");
  wo_machine *machine = wo_new_machine (module, argument.prefix, bounds);
  machine->keeps_locations = argument.lines;
  if (argument.lines)
    start_lines (argument.lines);
  machine->is_thread_local = instances_are_thread_local;
  vec<constructor_elt, va_gc> *addresses = nullptr;
  uint32_t first = module->imported[WASM_KIND_FUNCTION];
  for (uint32_t i = first; i < module->functions.count; i++)
    {
      char *report;
      wo_function *graph = wo_machine_function (
          machine, i, MIN (global_options.x_optimize, 3), options, &report);
      if (report)
        internal_error ("wasmopt made a broken graph: %s", report);
      tree decl = decl_of (graph->symbol);
      wo_enter_stage (options, "write GIMPLE");
      if (argument.lines)
        describe_function (decl, i);
      write_fresh_body (graph, decl, decl_of,
                        argument.lines ? place_of_offset : nullptr);
      wo_leave_stage (options, "write GIMPLE");
      wo_finish_dump (graph, nullptr);
      wo_free_function (graph);
      TREE_ADDRESSABLE (decl) = true;
      CONSTRUCTOR_APPEND_ELT (
          addresses, size_int (i - first),
          build_fold_addr_expr_with_type (decl, const_ptr_type_node));
    }
  define_code_array (argument.prefix, addresses);
  decls.truncate (0);
  wo_free_machine (machine);
}

void
add_modules (void *, void *options)
{
  for (module_argument &argument : modules)
    {
      add_module (argument, static_cast<wo_options *> (options));
      wo_free_lines (argument.lines);
      wo_free_wasm (argument.module);
      free (argument.file.data);
      free (argument.prefix);
    }
  wo_print_stats (stderr, static_cast<wo_options *> (options));
}

/* Take from GCC each liberty that C gives it and WebAssembly does not.  */

void
set_flags (unsigned features)
{
  /* Each operation rounds by itself, and makes a NaN quiet.  */
  flag_unsafe_math_optimizations = flag_finite_math_only = false;
  flag_associative_math = flag_reciprocal_math = false;
  flag_signed_zeros = true;
  flag_fp_contract_mode = FP_CONTRACT_OFF;
  flag_signaling_nans = flag_trapping_math = true;
  flag_errno_math = false;

  /* Address 0 is like any other, a loop may run for ever, and each fill shows
     after a fault.  */
  flag_delete_null_pointer_checks = flag_finite_loops = false;
  flag_ipa_pure_const = flag_tree_dse = flag_store_data_races = false;

  /* Each function is one run of code with one frame, which can be unwound.  */
  flag_reorder_blocks_and_partition = flag_optimize_sibling_calls = false;
  flag_ipa_icf = flag_ipa_icf_functions = flag_partial_inlining = false;
  flag_asynchronous_unwind_tables = flag_stack_clash_protection = true;
  if (features & (WASM_USES_LEGACY_EXCEPTIONS | WASM_USES_EXNREF))
    flag_exceptions = true;
  /* This would take a tail call and a call before a return for the same.  */
  if (features & WASM_USES_TAIL_CALLS)
    flag_tree_tail_merge = false;

  /* Volatile accesses leave these nothing to find.  */
  flag_tree_loop_vectorize = flag_tree_slp_vectorize = false;
  flag_tree_loop_distribute_patterns = flag_ipa_modref = false;
}

} // namespace

bool
read_module_argument (const plugin_argument &argument)
{
  if (!strcmp (argument.key, "module"))
    read_module (argument.value);
  else if (!strcmp (argument.key, "lines"))
    read_lines (argument.value);
  else if (!strcmp (argument.key, "bounds"))
    read_bounds (argument.value);
  else if (!strcmp (argument.key, "thread-local"))
    instances_are_thread_local = true;
  else
    return false;
  return true;
}

bool
install_modules (settings &chosen)
{
  unsigned features = 0;
  for (const module_argument &argument : modules)
    features |= argument.module->features;
  if (modules.is_empty ())
    return false;
  set_flags (features);
  install_accesses ();
  if (modules[0].lines)
    install_lines (chosen, modules[0].lines->has_mangled_names);
  register_callback (chosen.plugin_name, PLUGIN_START_UNIT, add_modules,
                     &chosen.passes);
  return true;
}

} // namespace wasmopt
