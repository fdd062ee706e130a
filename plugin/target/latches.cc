/* Keeping one loop in the source one loop.

   Where several edges lead back to a loop's start, GCC makes nested loops if
   one of them comes before all the others.  It looks only after it has dropped
   the arms that merely copy, so it splits the loop of a binary search in two:

     while (low < high)
       if (...) low = middle + 1; else high = middle;

   The test is then the inner loop's exit, counts as seldom true, and cannot
   become a select.  So GCC is made to look while the arms are still there.  */

#include "plugin/plugin.h"

namespace wasmopt
{

namespace
{

bool
wants_whole_loops ()
{
  return global_options.x_optimize >= 2;
}

const pass_data latch_pass_data = {
  GIMPLE_PASS, "*wasmopt-latches", OPTGROUP_NONE, TV_NONE, PROP_ssa, 0, 0, 0,
  0,
};

class latch_pass : public gimple_opt_pass
{
public:
  explicit latch_pass (gcc::context *context)
      : gimple_opt_pass (latch_pass_data, context)
  {
  }

  bool gate (function *) final
  {
    return wants_whole_loops ();
  }

  unsigned execute (function *) final
  {
    loop_optimizer_init (LOOPS_HAVE_SIMPLE_LATCHES);
    loop_optimizer_finalize ();
    return 0;
  }
};

/* Merging phis would undo that, if loops were free to have several edges back.
   Another pass always follows it in the same function.  */

void
before_pass (void *pass, void *)
{
  static bool is_holding;
  if (is_holding)
    loops_state_set (LOOPS_MAY_HAVE_MULTIPLE_LATCHES);
  is_holding = strcmp (static_cast<opt_pass *> (pass)->name, "mergephi") == 0
               && wants_whole_loops ()
               && loops_state_satisfies_p (LOOPS_MAY_HAVE_MULTIPLE_LATCHES);
  if (is_holding)
    loops_state_clear (LOOPS_MAY_HAVE_MULTIPLE_LATCHES);
}

} // namespace

void
install_latches (const settings &chosen)
{
  register_pass_info place
      = { new latch_pass (g), "ccp", 1, PASS_POS_INSERT_BEFORE };
  register_callback (chosen.plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr,
                     &place);
  register_callback (chosen.plugin_name, PLUGIN_PASS_EXECUTION, before_pass,
                     nullptr);
}

} // namespace wasmopt
