/* Telling GCC how much of the linear stack a function takes, and what it
   calls: -fstack-usage, -fcallgraph-info and the warnings about frames.  */

#include "plugin/plugin.h"

extern "C"
{
#include "passes/abi.h"
}

namespace wasmopt
{

/* As in GCC, only an array of variable length can have a bound: what alloca
   gives may pile up in a loop.  */

static void
count_allocation (stack_usage &usage, gcall *call)
{
  bool is_array = gimple_call_alloca_for_var_p (call);
  tree size = gimple_call_arg (call, 0);
  if (!tree_fits_uhwi_p (size)
      && gimple_call_builtin_p (call, BUILT_IN_ALLOCA_WITH_ALIGN_AND_MAX))
    size = gimple_call_arg (call, 2);
  usage.has_unbounded_dynamic_stack_size
      |= !is_array || !tree_fits_uhwi_p (size);
  if (tree_fits_uhwi_p (size))
    {
      HOST_WIDE_INT align
          = gimple_call_num_args (call) > 1
                ? tree_to_shwi (gimple_call_arg (call, 1)) / BITS_PER_UNIT
                : 0;
      usage.dynamic_stack_size
          += ROUND_UP (tree_to_shwi (size), WO_STACK_ALIGN)
             + MAX (align - WO_STACK_ALIGN, 0);
    }
  /* The gimplifier has listed the arrays.  */
  if (!is_array && flag_callgraph_info & CALLGRAPH_INFO_DYNAMIC_ALLOC)
    vec_safe_push (usage.dallocs,
                   callinfo_dalloc{ gimple_location (call), "alloca" });
}

static void
count_dynamic_space (function *fun)
{
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);
         gsi_next (&it))
      if (gcall *call = dyn_cast<gcall *> (gsi_stmt (it)))
        {
          if (gimple_alloca_call_p (call))
            count_allocation (*fun->su, call);
          for (unsigned i = 0; i < gimple_call_num_args (call); i++)
            if (TREE_CODE (gimple_call_arg (call, i)) == WITH_SIZE_EXPR)
              fun->su->has_unbounded_dynamic_stack_size = true;
        }
}

/* A declaration of the function that CALLEE is the address of, or null.  */

static tree
declaration_of (const wo_value *callee)
{
  if (callee->opcode != WO_ADDRESS)
    return NULL_TREE;
  const char *name = callee->address.symbol->name;
  if (cgraph_node *node = cgraph_node::get_for_asmname (get_identifier (name)))
    return node->decl;
  /* Our passes have brought in this helper.  */
  tree decl = build_fn_decl (
      name, build_function_type_list (void_type_node, NULL_TREE));
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  return cgraph_node::get_create (decl)->decl;
}

static void
record_calls (const wo_function *graph)
{
  WO_FOR_BLOCKS (block, graph)
    WO_FOR_INSTRUCTIONS (value, block)
      if (wo_has (value, WO_CALLS))
        record_final_call (
            declaration_of (wo_operand (value, value->operand_count - 1)),
            gcc_location (value->location));
}

void
report_stack_usage (function *fun, const wo_function *graph)
{
  unsigned HOST_WIDE_INT size = graph->frame_size;
  unsigned HOST_WIDE_INT limit = warn_frame_larger_than_size;
  if (size > limit)
    warning_at (fun->function_end_locus, OPT_Wframe_larger_than_,
                "the frame size of %wu bytes is larger than %wu bytes", size,
                limit);
  if (!flag_stack_usage_info && !flag_callgraph_info)
    return;
  fun->su->static_stack_size = (HOST_WIDE_INT) size;
  count_dynamic_space (fun);
  if (flag_callgraph_info)
    record_calls (graph);
  output_stack_usage ();
}

} // namespace wasmopt
