/* Which functions set errno: malloc and its kin do, and libm's do not.

   GCC has one flag for both.  The front end reads it as it declares the
   builtins, and the specs file has it off then, so that sqrt is const.  Alias
   analysis reads it for each call that may still write errno, so it is on
   while the passes run.  Under -ffast-math it stays off, as it does natively,
   since some of the foldings need that.  */

#include "plugin/plugin.h"

namespace wasmopt
{

static void
expect_errno ()
{
  bool is_fast = flag_unsafe_math_optimizations && flag_finite_math_only;
  if (!is_fast && (symtab->state > CONSTRUCTION || in_lto_p))
    flag_errno_math = true;
}

void
install_errno (const settings &chosen)
{
  register_callback (
      chosen.plugin_name, PLUGIN_PASS_EXECUTION,
      [] (void *, void *) { expect_errno (); }, nullptr);
  /* A pass that visits several functions takes on the options of each.  */
  static auto *const adjust_others = targetm.override_options_after_change;
  targetm.override_options_after_change = [] () {
    adjust_others ();
    expect_errno ();
  };
}

} // namespace wasmopt
