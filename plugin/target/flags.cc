/* Refusing the options that WebAssembly cannot honour.  GCC's own variables
   are tested, so it does not matter how an option is spelt or where it comes
   from.  */

#include "plugin/plugin.h"

namespace wasmopt
{

[[noreturn]] static void
refuse_option (location_t where, const char *option, const char *reason)
{
  /* It is quoted as the driver's own refusals are, in any locale.  */
  fatal_error (where, "%s is not supported for wasm32-wasi: %s",
               concat ("'", option, "'", nullptr), reason);
}

static void
check_common_options ()
{
  const char *no_runtime = "there is no runtime for it";
  const char *fixed_stack
      = "the stack has a fixed size, and overflowing it traps";
  const struct
  {
    bool is_on;
    const char *option, *reason;
  } refusals[] = {
    { (flag_sanitize & SANITIZE_THREAD) != 0, "-fsanitize=thread",
      no_runtime },
    { (flag_sanitize & SANITIZE_HWADDRESS) != 0, "-fsanitize=hwaddress",
      no_runtime },
    { (flag_sanitize & SANITIZE_KERNEL_ADDRESS) != 0,
      "-fsanitize=kernel-address", no_runtime },
    { profile_flag != 0, "-p", "use 'wasmopt run --profile'" },
    { flag_openacc != 0, "-fopenacc", "there is no device to offload to" },
    { flag_tm != 0, "-fgnu-tm", no_runtime },
    { flag_split_stack > 0, "-fsplit-stack", fixed_stack },
    { flag_stack_check != NO_STACK_CHECK, "-fstack-check", fixed_stack },
    { opt_fstack_limit_symbol_arg || opt_fstack_limit_register_no >= 0,
      "-fstack-limit", fixed_stack },
    { flag_leading_underscore > 0, "-fleading-underscore",
      "the libraries' names have none" },
    { flag_vtable_verify != VTV_NO_PRIORITY, "-fvtable-verify", no_runtime },
    { flag_harden_control_flow_redundancy != 0,
      "-fharden-control-flow-redundancy", no_runtime },
    { flag_strub > 0, "-fstrub", "an engine's own stack cannot be scrubbed" },
  };
  for (const auto &each : refusals)
    if (each.is_on)
      refuse_option (UNKNOWN_LOCATION, each.option, each.reason);
}

/* Whether the specs file or GCC's driver gives the x86 option CODE.  */

static bool
is_usual_machine_option (size_t code)
{
  for (size_t usual : { OPT_mx32, OPT_mlong_double_128, OPT_msse4_2,
                        OPT_mlzcnt, OPT_mbmi, OPT_mpopcnt, OPT_mtune_ })
    if (code == usual)
      return true;
  return code == OPT_march_ && !TARGET_AVX;
}

static void
check_machine_options ()
{
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    {
      const cl_decoded_option &option = save_decoded_options[i];
      if (option.opt_index < N_OPTS
          && cl_options[option.opt_index].flags & CL_TARGET
          && !(option.value && is_usual_machine_option (option.opt_index)))
        refuse_option (UNKNOWN_LOCATION, option.orig_option_with_args_text,
                       "it is an option for x86");
    }
}

static void (*settle_x86_options) ();

static void
settle_options ()
{
  check_common_options ();
  settle_x86_options ();
  check_machine_options ();
  avoid_stack_helpers ();
}

void
install_flag_checks (const settings &)
{
  settle_x86_options = targetm.target_option.override;
  targetm.target_option.override = settle_options;
}

} // namespace wasmopt
