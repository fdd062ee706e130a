/* Which functions set errno: malloc and its kin do, and libm's do not.

   GCC has one flag for both.  The front end reads it as it declares the
   builtins, and the specs file has it off then, so that sqrt is const.  Alias
   analysis reads it for each call that may still write errno, so it is on
   while the passes run.  */

#include "plugin/plugin.h"

namespace wasmopt
{

static void
expect_errno ()
{
  if (symtab->state > CONSTRUCTION || in_lto_p)
    flag_errno_math = true;
}

/* Some of -ffast-math's foldings want the flag off.  The pass that does them
   moves no load of errno.  */

static void
before_pass (void *pass, void *)
{
  expect_errno ();
  if (flag_unsafe_math_optimizations
      && strcmp (static_cast<opt_pass *> (pass)->name, "forwprop") == 0)
    flag_errno_math = false;
}

void
install_errno (const settings &chosen)
{
  register_callback (chosen.plugin_name, PLUGIN_PASS_EXECUTION, before_pass,
                     nullptr);
  /* A pass that visits several functions takes on the options of each.  */
  static auto *const adjust_others = targetm.override_options_after_change;
  targetm.override_options_after_change = [] () {
    adjust_others ();
    expect_errno ();
  };
}

} // namespace wasmopt
