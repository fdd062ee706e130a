/* Symmetric transfer between C++ coroutines, without tail calls.

   GCC ends the function that resumes a coroutine with a tail call to the next
   one's.  Before anything is inlined, we have runtime/rt/coroutines.c make
   that call instead:

     driven = __wasmopt_coroutine_enter (frame);
     ...
     __wasmopt_coroutine_transfer (next, driven);

   The function that starts a coroutine enters with no frame.  */

#include "plugin/plugin.h"

namespace wasmopt
{

/* No pass has looked for tail calls yet, so this one is the front end's.  */

static gcall *
as_transfer (gimple *statement)
{
  gcall *call = dyn_cast<gcall *> (statement);
  return call && gimple_call_tail_p (call) && !gimple_call_fndecl (call)
                 && gimple_call_num_args (call) == 1
             ? call
             : nullptr;
}

static tree
runtime_function (const char *name, tree result, tree second_parameter)
{
  tree decl = build_fn_decl (
      name, build_function_type_list (result, ptr_type_node, second_parameter,
                                      NULL_TREE));
  /* C++ would mangle it.  */
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  return decl;
}

/* The frame that FUN resumes or destroys; or null if it starts a coroutine. */

static tree
frame_of (function *fun)
{
  tree parm = DECL_ARGUMENTS (fun->decl);
  return DECL_ARTIFICIAL (fun->decl) && parm && !DECL_CHAIN (parm)
                 && DECL_NAME (parm)
                 && id_equal (DECL_NAME (parm), "frame_ptr")
             ? parm
             : NULL_TREE;
}

/* Add the call that begins FUN, and return its result.  */

static tree
enter (function *fun, tree frame)
{
  tree callee = runtime_function ("__wasmopt_coroutine_enter",
                                  integer_type_node, NULL_TREE);
  DECL_ATTRIBUTES (callee)
      = tree_cons (get_identifier ("leaf"), NULL_TREE, NULL_TREE);
  gcall *call = gimple_build_call (callee, 1, frame);
  gimple_call_set_lhs (call, create_tmp_reg (integer_type_node, "driven"));
  gimple_set_location (call, DECL_SOURCE_LOCATION (fun->decl));
  gsi_insert_on_edge_immediate (
      single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun)), call);
  return gimple_call_lhs (call);
}

static void
replace_transfer (gcall *transfer, tree driven)
{
  tree callee = runtime_function ("__wasmopt_coroutine_transfer",
                                  void_type_node, integer_type_node);
  TREE_NOTHROW (callee) = false;
  gcall *call
      = gimple_build_call (callee, 2, gimple_call_arg (transfer, 0), driven);
  gimple_call_set_ctrl_altering (call, gimple_call_ctrl_altering_p (transfer));
  gimple_stmt_iterator it = gsi_for_stmt (transfer);
  gsi_replace (&it, call, true);
}

namespace
{

const pass_data transfer_pass_data = {
  GIMPLE_PASS,
  "wasmopt-transfer",
  OPTGROUP_NONE,
  TV_PLUGIN_RUN,
  PROP_cfg,
  0,
  0,
  0,
  0,
};

class transfer_pass : public gimple_opt_pass
{
public:
  explicit transfer_pass (gcc::context *context)
      : gimple_opt_pass (transfer_pass_data, context)
  {
  }

  bool gate (function *fun) final
  {
    return fun->coroutine_component;
  }

  unsigned execute (function *fun) final
  {
    auto_vec<gcall *> transfers;
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
      for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);
           gsi_next (&it))
        if (gcall *call = as_transfer (gsi_stmt (it)))
          transfers.safe_push (call);
    if (transfers.is_empty ())
      {
        if (!frame_of (fun))
          enter (fun, null_pointer_node);
        return 0;
      }
    tree driven = enter (fun, DECL_ARGUMENTS (fun->decl));
    for (gcall *call : transfers)
      replace_transfer (call, driven);
    return 0;
  }
};

} // namespace

void
install_coroutines (const settings &chosen)
{
  /* By then it is known which coroutines never transfer.  */
  register_pass_info place = { new transfer_pass (g), "*build_cgraph_edges", 1,
                               PASS_POS_INSERT_BEFORE };
  register_callback (chosen.plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr,
                     &place);
}

} // namespace wasmopt
