/* Compiling for the host: each function goes through the graph and its passes
   when GCC has optimised it and given its warnings, and then on to RTL.  */

#include "gimple-bridge/round-trip/round-trip.h"
#include "plugin/plugin.h"

extern "C"
{
#include "passes/dump.h"
}

namespace wasmopt
{

static wo_options options;
static unsigned taken_count, left_count;

/* These choose by WebAssembly's costs and addresses, where GCC's back end will
   choose by the processor's.  */
static const char passes_for_wasm[]
    = "lower-memory,trim-bits,make-selects,fold-offsets";

static void
remark_at (location_t where, dump_flags_t kind, const char *message)
{
  if (dump_enabled_p ())
    dump_printf_loc (kind, dump_user_location_t::from_location_t (where),
                     "%s\n", message);
}

static void
remark (wo_location location, bool taken, const char *message)
{
  remark_at (round_trip::source_of (location),
             taken ? MSG_OPTIMIZED_LOCATIONS : MSG_MISSED_OPTIMIZATION,
             message);
}

/* Plain -fopt-info shows only what was done, and should show this too.  */

static void
report_left (function *fun, location_t where, const char *reason)
{
  left_count++;
  const dump_file_info *dump
      = g->get_dumps ()->get_dump_file_info (current_pass->static_pass_number);
  char *message
      = concat (function_name (fun), " stays with GCC: ", reason, nullptr);
  remark_at (where,
             dump->alt_flags & MSG_MISSED_OPTIMIZATION
                 ? MSG_MISSED_OPTIMIZATION
                 : MSG_OPTIMIZED_LOCATIONS,
             message);
  if (options.stats)
    fprintf (stderr, "wasmopt: %s\n", message);
  free (message);
}

static void
take_function (function *fun)
{
  wo_enter_stage (&options, "bridge");
  round_trip trip (fun);
  wo_leave_stage (&options, "bridge");

  wo_options chosen = options;
  chosen.dump_base = dump_base_name;
  /* An empty block may be all there is of a line to stop at.  */
  if (!trip.graph->optimize)
    wo_find_passes ("simplify-cfg", true, &chosen.disabled);
  if (char *report = wo_run_optimizer (trip.graph, &chosen))
    internal_error ("wasmopt made a broken graph: %s", report);
  wo_finish_dump (trip.graph, nullptr);

  wo_enter_stage (&options, "gimple");
  trip.write_back ();
  wo_leave_stage (&options, "gimple");
  taken_count++;
  if (dump_enabled_p ())
    dump_printf_loc (MSG_OPTIMIZED_LOCATIONS,
                     dump_user_location_t::from_function_decl (fun->decl),
                     "%s went through the graph\n", function_name (fun));
}

namespace
{

const pass_data native_pass_data = {
  GIMPLE_PASS,
  "wasmopt",
  OPTGROUP_OTHER,
  TV_PLUGIN_RUN,
  PROP_ssa | PROP_cfg,
  0,
  0,
  0,
  0,
};

class native_pass : public gimple_opt_pass
{
public:
  explicit native_pass (gcc::context *context)
      : gimple_opt_pass (native_pass_data, context)
  {
  }

  unsigned execute (function *fun) final
  {
    location_t where;
    if (const char *reason = why_not_expressible (fun, where))
      {
        report_left (fun, where, reason);
        return 0;
      }
    take_function (fun);
    return TODO_cleanup_cfg | TODO_remove_unused_locals;
  }
};

} // namespace

static void
print_stats (void *, void *)
{
  if (!options.stats || !(taken_count + left_count))
    return;
  fprintf (stderr, "wasmopt: functions: %u through the graph, %u with GCC\n",
           taken_count, left_count);
  wo_print_stats (stderr, &options);
}

void
install_native (const settings &chosen)
{
  options = chosen.passes;
  options.simd128 = false;
  options.remark = remark;
  if (char *message
      = wo_find_passes (passes_for_wasm, true, &options.disabled))
    internal_error ("wasmopt: %s", message);

  register_pass_info place
      = { new native_pass (g), "optimized", 1, PASS_POS_INSERT_BEFORE };
  register_callback (chosen.plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr,
                     &place);
  register_callback (chosen.plugin_name, PLUGIN_FINISH, print_stats, nullptr);
}

} // namespace wasmopt
