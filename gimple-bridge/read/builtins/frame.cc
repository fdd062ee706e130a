/* Builtins on the stack, on variable arguments and on trampolines.  */

#include "gimple-bridge/read/builtins/builtins.h"

namespace wasmopt
{

static void
allocate (converter &body, gcall *call, const builtin &row)
{
  wo_value *memory = body.op (WO_ALLOCA, body.argument (call, 0));
  memory->index = row.function == CFN_BUILT_IN_ALLOCA
                      ? 16
                      : body.argument (call, 1)->bits[0] / BITS_PER_UNIT;
  body.set_result (call, memory);
}

static void
save_stack (converter &body, gcall *call, const builtin &)
{
  body.set_result (call, wo_build (&body.at, WO_STACK_SAVE, WO_I32, nullptr,
                                   nullptr, nullptr));
}

static void
restore_stack (converter &body, gcall *call, const builtin &)
{
  body.op (WO_STACK_RESTORE, body.argument (call, 0));
}

/* Frames are not chained, so only this one has an address.  */

static void
frame_address (converter &body, gcall *call, const builtin &row)
{
  bool is_own = row.function == CFN_BUILT_IN_DWARF_CFA
                || wo_is_const (body.argument (call, 0), 0);
  body.set_result (call, is_own ? body.frame.top_of_frame ()
                                : body.integer (WO_I32, 0));
}

static bool
is_coverage_hook (tree function)
{
  return function && DECL_NAME (function)
         && strstr (IDENTIFIER_POINTER (DECL_NAME (function)),
                    "__sanitizer_cov_trace_");
}

void
note_coverage_site (converter &body, tree callee)
{
  if (!is_coverage_hook (callee) || is_coverage_hook (body.fun->decl))
    return;
  wo_symbol *site = body.owner.new_constant ("site");
  site->size = site->align = 1;
  body.library ("__wasmopt_note_site", WO_VOID,
                { wo_symbol_address (body.graph, site, 0) });
}

/* Return addresses are the engine's own.  A hook of coverage gets a byte that
   stands for its call.  */

static void
return_address (converter &body, gcall *call, const builtin &)
{
  body.set_result (call,
                   is_coverage_hook (body.fun->decl)
                           && wo_is_const (body.argument (call, 0), 0)
                       ? body.library ("__wasmopt_noted_site", WO_I32, {})
                       : body.integer (WO_I32, 0));
}

static void
spill_callers (converter &body, gcall *, const builtin &)
{
  body.library ("__wasmopt_unwind_init", WO_I32, {});
}

static void
start_arguments (converter &body, gcall *call, const builtin &row)
{
  if (!body.frame.variable_arguments)
    refuse (body.where, "va_start in a function with fixed arguments");
  if (row.function == CFN_BUILT_IN_NEXT_ARG)
    body.set_result (call, body.frame.variable_arguments);
  else
    wo_build_store (&body.at, body.argument (call, 0),
                    body.frame.variable_arguments, 4, 4);
}

static void
copy_arguments (converter &body, gcall *call, const builtin &)
{
  wo_value *list = body.argument (call, 1);
  wo_build_store (&body.at, body.argument (call, 0), list, 4, 4);
}

/* A pointer to a nested function is the odd address of a descriptor, which the
   linker teaches indirect calls to open.  The descriptor lies in x86's
   trampoline, which is not aligned but has room to spare.  */

static wo_value *
descriptor (converter &body, gcall *call)
{
  return body.op_with (WO_AND,
                       body.op_with (WO_ADD, body.argument (call, 0), 3), -4);
}

static void
fill_descriptor (converter &body, gcall *call, const builtin &)
{
  body.library ("__wasmopt_init_trampoline", WO_VOID,
                { descriptor (body, call), body.argument (call, 1),
                  body.argument (call, 2) });
}

static void
point_to_descriptor (converter &body, gcall *call, const builtin &)
{
  body.set_result (call, body.op_with (WO_ADD, descriptor (body, call), 1));
}

const builtin frame_builtins[] = {
  { CFN_BUILT_IN_ALLOCA, allocate },
  { CFN_BUILT_IN_ALLOCA_WITH_ALIGN, allocate },
  { CFN_BUILT_IN_ALLOCA_WITH_ALIGN_AND_MAX, allocate },
  { CFN_BUILT_IN_STACK_SAVE, save_stack },
  { CFN_BUILT_IN_STACK_ADDRESS, save_stack },
  { CFN_BUILT_IN_STACK_RESTORE, restore_stack },
  { CFN_BUILT_IN_FRAME_ADDRESS, frame_address },
  { CFN_BUILT_IN_DWARF_CFA, frame_address },
  { CFN_BUILT_IN_RETURN_ADDRESS, return_address },
  { CFN_BUILT_IN_UNWIND_INIT, spill_callers },
  { CFN_BUILT_IN_VA_START, start_arguments },
  { CFN_BUILT_IN_NEXT_ARG, start_arguments },
  { CFN_BUILT_IN_VA_COPY, copy_arguments },
  { CFN_BUILT_IN_VA_END, ignore_call },
  { CFN_BUILT_IN_INIT_TRAMPOLINE, fill_descriptor },
  { CFN_BUILT_IN_INIT_HEAP_TRAMPOLINE, fill_descriptor },
  { CFN_BUILT_IN_ADJUST_TRAMPOLINE, point_to_descriptor },
  {},
};

} // namespace wasmopt
