/* Keeping apart the indirect calls that differ only in their types.

   GCC's tail merging joins two calls that have the same pointer and arguments,
   since x86 makes them alike whatever they return and whether or not they are
   variadic.  WebAssembly does not, so a function with such a pair does without
   that step, which is part of the pass "pre".  */

#include "plugin/plugin.h"

namespace wasmopt
{

/* Whether GCC might take A and B for one call, although we would not.  */

static bool
differ_in_type_only (const gcall *a, const gcall *b)
{
  tree one = gimple_call_fntype (a), other = gimple_call_fntype (b);
  if (gimple_call_num_args (a) != gimple_call_num_args (b)
      || !gimple_call_lhs (a) != !gimple_call_lhs (b))
    return false;
  for (unsigned i = 0; i < gimple_call_num_args (a); i++)
    if (!types_compatible_p (TREE_TYPE (gimple_call_arg (a, i)),
                             TREE_TYPE (gimple_call_arg (b, i))))
      return false;
  return stdarg_p (one) != stdarg_p (other)
         || (stdarg_p (one)
             && type_num_arguments (one) != type_num_arguments (other))
         || (!gimple_call_lhs (a)
             && !types_compatible_p (TREE_TYPE (one), TREE_TYPE (other)));
}

static bool
has_lookalike_calls (function *fun)
{
  hash_set<tree> seen[2];
  auto_vec<gcall *> kinds;
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);
         gsi_next (&it))
      {
        gcall *call = dyn_cast<gcall *> (gsi_stmt (it));
        tree callee = call ? gimple_call_fn (call) : NULL_TREE;
        if (!callee || TREE_CODE (callee) != SSA_NAME)
          continue;
        /* With no fixed parameters, each call may pass something else.  */
        tree type = gimple_call_fntype (call);
        if (prototype_p (type) && !stdarg_p (type)
            && seen[!gimple_call_lhs (call)].add (type))
          continue;
        for (gcall *earlier : kinds)
          if (differ_in_type_only (earlier, call))
            return true;
        kinds.safe_push (call);
      }
  return false;
}

static void
before_pass (void *pass, void *)
{
  static bool is_withheld;
  flag_tree_tail_merge |= is_withheld;
  const char *name = static_cast<opt_pass *> (pass)->name;
  is_withheld = flag_tree_tail_merge && name && !strcmp (name, "pre")
                && has_lookalike_calls (cfun);
  flag_tree_tail_merge &= !is_withheld;
}

void
install_call_types (const settings &chosen)
{
  register_callback (chosen.plugin_name, PLUGIN_PASS_EXECUTION, before_pass,
                     nullptr);
}

} // namespace wasmopt
