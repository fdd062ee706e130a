/* Loading into GCC: the version check and the arguments.  */

#include "plugin/native/modules.h"

#include "plugin-version.h"

int plugin_is_GPL_compatible;

namespace wasmopt
{

static settings chosen;

/* The layout of GCC's structures moves between builds, so all must match but
   the arguments of configure, which packagers change without a rebuild.  */

static bool
is_our_gcc (const plugin_gcc_version *loaded)
{
  return !strcmp (loaded->basever, gcc_version.basever)
         && !strcmp (loaded->datestamp, gcc_version.datestamp)
         && !strcmp (loaded->devphase, gcc_version.devphase)
         && !strcmp (loaded->revision, gcc_version.revision);
}

static void
enter_stage (const char *name)
{
  if (g_timer)
    g_timer->push_client_item (name);
}

static void
leave_stage (const char *)
{
  if (g_timer)
    g_timer->pop_client_item ();
}

static void
remark (wo_location location, bool taken, const char *message)
{
  if (dump_enabled_p ())
    dump_printf_loc (
        taken ? MSG_OPTIMIZED_LOCATIONS : MSG_MISSED_OPTIMIZATION,
        dump_user_location_t::from_location_t (gcc_location (location)),
        "%s\n", message);
}

static void
print_help ()
{
  if (!chosen.wasm32)
    fputs ("  -fplugin-arg-wasmopt-no-wasm           "
           "leave the WebAssembly out of the object\n"
           "  -fplugin-arg-wasmopt-save-wasm[=FILE]  "
           "write it to NAME.wasm.o, or to FILE\n"
           "  -fplugin-arg-wasmopt-module=NAME,FILE  "
           "add a module's functions, for wasmopt native\n"
           "  -fplugin-arg-wasmopt-lines=FILE        "
           "give them the lines that llvm-symbolizer found\n"
           "  -fplugin-arg-wasmopt-bounds=HOW        "
           "bound its memory: guard, fixed or check\n"
           "  -fplugin-arg-wasmopt-thread-local      "
           "give each thread an instance of it\n",
           stdout);
  wo_print_help (stdout, "-fplugin-arg-wasmopt-");
}

/* The arguments by which our own commands say what they want.  */
static const struct
{
  const char *key;
  bool *flag, value;
} switches[] = {
  { "wasm32", &chosen.wasm32, true },
  { "text", &chosen.text, true },
  { "carried", &chosen.carried, true },
  { "no-simd128", &chosen.passes.simd128, false },
  { "tail-calls", &chosen.passes.tail_calls, true },
  { "sse", &chosen.sse, true },
  { "exnref", &chosen.passes.exnref, true },
};

static void
read_argument (const plugin_argument &argument)
{
  for (const auto &row : switches)
    if (!strcmp (argument.key, row.key))
      {
        *row.flag = row.value;
        return;
      }
  if (!strcmp (argument.key, "help"))
    print_help ();
  else if (char *message
           = wo_set_option (&chosen.passes, argument.key, argument.value))
    {
      error ("wasmopt: %s", message);
      free (message);
    }
}

} // namespace wasmopt

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *version)
{
  using namespace wasmopt;
  if (!is_our_gcc (version))
    {
      error ("wasmopt was built for GCC %s (%s), but this is GCC %s (%s); "
             "build it again in a new folder, with %<configure "
             "PLUGIN_GCC=%s && make && make install%>",
             gcc_version.basever, gcc_version.datestamp, version->basever,
             version->datestamp, getenv ("COLLECT_GCC") ?: "gcc");
      return 1;
    }
  static plugin_info info
      = { WASMOPT_VERSION, "-fplugin-arg-wasmopt-help lists the arguments" };
  register_callback (plugin->base_name, PLUGIN_INFO, nullptr, &info);

  chosen.plugin_name = plugin->base_name;
  chosen.passes.simd128 = true;
  chosen.passes.enter_stage = enter_stage;
  chosen.passes.leave_stage = leave_stage;
  chosen.passes.remark = remark;
  for (int i = 0; i < plugin->argc; i++)
    if (!read_module_argument (plugin->argv[i])
        && !read_carry_argument (plugin->argv[i]))
      read_argument (plugin->argv[i]);
  if (!chosen.wasm32 && install_modules (chosen))
    return 0;
  if (!chosen.wasm32)
    {
      install_native (chosen);
      install_carrying (chosen);
      return 0;
    }
  install_flag_checks (chosen);
  install_feature_tests (chosen);
  install_abi (chosen);
  install_cxx_abi ();
  install_call_types (chosen);
  install_coroutines (chosen);
  install_errno (chosen);
  install_restrict ();
  install_latches (chosen);
  install_costs (chosen);
  install_size_check (chosen);
  install_output (chosen);
  return 0;
}
