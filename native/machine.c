/* Making a module's function ready for GCC's back end: lifting it, running the
   passes, checking the stack's depth, and pinning what may fault.  */

#include <libiberty/safe-ctype.h>

#include "graph/verify.h"
#include "native/machine-hooks.h"

/* How much of a function's name goes into its symbol.  */
#define NAME_LIMIT 200
/* With more checks of the stack than this, a function has one at its start.
 */
#define STACK_CHECK_LIMIT 3

/* Debuggers and profilers show it.  */

static struct wo_symbol *
function_symbol (struct wo_machine *machine, uint32_t function)
{
  struct wasm_name given = machine->module->functions.items[function].name;
  char *name = xasprintf ("%s.%u%s%.*s", machine->prefix, function,
                          given.size ? "." : "", NAME_LIMIT,
                          given.size ? given.text : "");
  for (char *letter = name; *letter; letter++)
    if (!ISIDNUM (*letter))
      *letter = '.';
  struct wo_symbol *symbol
      = wo_intern_symbol (machine->symbols, name, WO_SYMBOL_FUNCTION);
  free (name);
  symbol->binding = WO_BIND_LOCAL;
  symbol->defined = true;
  symbol->signature = wo_machine_signature (machine, function);
  return symbol;
}

struct wo_machine *
wo_new_machine (const struct wasm_module *module, const char *prefix,
                enum wo_bounds bounds)
{
  struct wo_machine *machine = XNEW (struct wo_machine);
  *machine
      = (struct wo_machine){ .module = module,
                             .prefix = prefix,
                             .bounds = bounds,
                             .symbols = wo_new_module (WO_I64),
                             .functions = XCNEWVEC (struct wo_symbol *,
                                                    module->functions.count) };
  for (uint32_t i = module->imported[WASM_KIND_FUNCTION];
       i < module->functions.count; i++)
    machine->functions[i] = function_symbol (machine, i);
  return machine;
}

void
wo_free_machine (struct wo_machine *machine)
{
  wo_free_module (machine->symbols);
  free (machine->functions);
  free (machine);
}

/* Whether BLOCK has a call that leads to more frames than a helper's.  */

static bool
deepens_stack (const struct wo_block *block)
{
  WO_FOR_INSTRUCTIONS (value, block)
    if (wo_has (value, WO_CALLS) && !(value->flags & WO_TAIL_CALL)
        && (wo_callee (value)->opcode != WO_ADDRESS
            || wo_callee (value)->address.symbol->defined))
      return true;
  return false;
}

typedef WO_VEC (struct wo_block *) block_list;

/* The blocks that are to check the stack: as late as can be, so that an early
   return needs no frame, but outside loops and once on a path.  */

static block_list
place_stack_checks (struct wo_function *graph)
{
  wo_compute_loops (graph);
  wo_compute_dominators (graph);
  bool *needs_check = XCNEWVEC (bool, graph->block_id_limit);
  WO_FOR_BLOCKS (block, graph)
    if (deepens_stack (block))
      {
        struct wo_block *place = block;
        while (place->loop)
          place = place->loop->header->dominator;
        needs_check[place->id] = true;
      }

  block_list checks = { 0 };
  for (struct wo_block *block = graph->first_block; block;
       block = wo_next_in_dominator_tree (block))
    if (needs_check[block->id]
        && !(checks.count && wo_dominates (WO_LAST (checks), block)))
      WO_PUSH (checks, block);
  free (needs_check);

  /* No value takes more of the frame than a vector does.  */
  bool is_large = graph->value_id_limit
                  > WASMOPT_UNCHECKED_FRAME_BYTES / wo_type_size (WO_V128);
  if (is_large || checks.count > STACK_CHECK_LIMIT)
    {
      checks.count = 0;
      WO_PUSH (checks, graph->first_block);
    }
  return checks;
}

static void
check_stack (struct wo_function *graph)
{
  block_list checks = place_stack_checks (graph);
  if (!checks.count)
    return;
  struct wo_block *trap = wo_new_block (graph, NULL);
  struct wo_builder builder = wo_builder_at_end (trap);
  builder.location = wo_first_ordinary (checks.items[0])->location;
  wo_build_machine_trap (&builder, WASM_TRAP_STACK_EXHAUSTED);
  for (unsigned i = 0; i < checks.count; i++)
    {
      struct wo_block *rest
          = wo_split_block (wo_first_ordinary (checks.items[i]));
      builder = wo_builder_at_end (checks.items[i]);
      struct wo_value *top
          = wo_build (&builder, WO_STACK_SAVE, WO_I64, NULL, NULL, NULL);
      struct wo_value *limit = wo_thread_member (
          &builder, offsetof (struct wasmopt_thread, stack_limit));
      wo_build_branch (&builder,
                       wo_build_binary (&builder, WO_ULT, top, limit), trap,
                       rest, 0);
    }
  WO_FREE (checks);
}

/* GCC does not know that a guard page ends the function.  So an access that
   may touch one is volatile, and so is each store that would show afterwards.
   Only with -g does the plugin turn a module's offsets into its locations.  */

static void
prepare_for_gcc (struct wo_function *graph, const struct wo_machine *machine)
{
  WO_FOR_BLOCKS (block, graph)
    WO_FOR_INSTRUCTIONS (value, block)
      {
        if (!machine->keeps_locations)
          value->location = 0;
        if (machine->bounds != WO_BOUNDS_CHECK
            && (value->opcode == WO_STORE
                    ? value->memory.alias_set != REGION_VALUES
                    : value->opcode == WO_LOAD && wo_trap_matters (value)))
          value->flags |= WO_VOLATILE;
      }
}

struct wo_function *
wo_machine_function (struct wo_machine *machine, uint32_t function,
                     unsigned level, const struct wo_options *options,
                     char **report)
{
  struct wo_symbol *symbol = machine->functions[function];
  struct wo_function *graph
      = wo_new_function (machine->symbols, symbol, symbol->signature);
  graph->optimize = level;
  struct machine_function context = { .machine = machine, .index = function };
  wo_enter_stage (options, "lift");
  wo_lift (machine->module, function, &wo_machine_environment, &context,
           graph);
  wo_leave_stage (options, "lift");

  *report = wo_run_optimizer (graph, options);
  if (*report)
    return graph;
  wo_remove_unreachable_blocks (graph);
  check_stack (graph);
  prepare_for_gcc (graph, machine);
  if (options->verify)
    *report = wo_verify (graph, "check-stack");
  return graph;
}
