/* What the files of the plugin share.  */

#ifndef WO_PLUGIN_H
#define WO_PLUGIN_H

#include "gimple-bridge/bridge.h"

extern "C"
{
#include "wasm/backend/compile.h"
}

namespace wasmopt
{

struct settings
{
  const char *plugin_name;
  bool wasm32, text;
  bool sse;     /* x86's intrinsics are on offer.  */
  bool carried; /* This is the second run, for a native object.  */
  wo_options passes;
};

/* Give the front end wasm32's types, va_list and attributes (abi.cc).  */
void install_abi (const settings &chosen);
/* The same for C++: mangling and thunks (cxx.cc).  */
void install_cxx_abi ();
/* Keep indirect calls of different types apart (call-types.cc).  */
void install_call_types (const settings &chosen);
/* Have coroutines transfer in constant stack (coroutines.cc).  */
void install_coroutines (const settings &chosen);
/* Tell the middle end which functions set errno (errno.cc).  */
void install_errno (const settings &chosen);

/* Mend how GCC copies the accesses of an inlined restrict (restrict.cc).  */
void install_restrict ();
/* Keep GCC from splitting a loop in two at an if (latches.cc).  */
void install_latches (const settings &chosen);
/* Tell the middle end what is cheap in WebAssembly (costs.cc).  */
void install_costs (settings &chosen);
/* Refuse the options that we cannot honour (flags.cc).  */
void install_flag_checks (const settings &chosen);
/* Keep __has_builtin and its kin to what works (feature-tests.cc).  */
void install_feature_tests (const settings &chosen);
/* Take functions and data from GCC, and write the object (output.cc).  */
void install_output (settings &chosen);

/* Take the host's functions through the graph and back (native.cc).  */
void install_native (const settings &chosen);
/* Have the host's object carry the source's WebAssembly (carry.cc).  The first
   returns whether ARGUMENT is about that.  */
bool read_carry_argument (const plugin_argument &argument);
void install_carrying (const settings &chosen);
/* Object to macros that give the host's sizes (host-sizes.cc).  */
void install_size_check (settings &chosen);

/* The place in the source of an instruction of the function that is being
   compiled (debug/function.cc).  */
location_t gcc_location (wo_location location);

/* Note in OBJECT where the unit converts pointers to functions (casts.cc).  */
void note_casts (unit &owner, wo_object *object);

/* Warn of or write out the stack that FUN takes, as the options ask.  GRAPH is
   FUN, fully lowered (stack-usage.cc).  */
void report_stack_usage (function *fun, const wo_function *graph);

/* The unit being compiled, and how to add to it a FUNCTION that has no
   GIMPLE, which is then freed (output.cc).  */
unit &compiled_unit ();
void compile_function (wo_function *function);

} // namespace wasmopt

#endif
