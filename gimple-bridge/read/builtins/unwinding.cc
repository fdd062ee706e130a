/* Builtins of exceptions, of __builtin_setjmp and of non-local goto.  */

#include "gimple-bridge/read/builtins/builtins.h"

namespace wasmopt
{

/* The cells of the region that argument INDEX of CALL names.  */

static landing_pads::region_cells &
cells (converter &body, gcall *call, unsigned index)
{
  return body.unwinding.cells_of (body.argument (call, index)->bits[0]);
}

static void
read_exception (converter &body, gcall *call, const builtin &)
{
  body.set_result (call, body.read_cell (cells (body, call, 0).exception));
}

/* x86 makes a filter 64 bits, and an exception specification's is negative. */

static void
read_filter (converter &body, gcall *call, const builtin &)
{
  wo_value *filter = body.read_cell (cells (body, call, 0).filter);
  body.set_result (call, body.resize (filter, WO_I64, true));
}

static void
copy_cells (converter &body, gcall *call, const builtin &)
{
  wo_value *exception = body.read_cell (cells (body, call, 1).exception);
  wo_value *filter = body.read_cell (cells (body, call, 1).filter);
  body.write_cell (cells (body, call, 0).exception, exception);
  body.write_cell (cells (body, call, 0).filter, filter);
}

/* The words of a __builtin_setjmp buffer, of which GCC promises five.  A
   non-local goto's has the first only.  */
enum
{
  FRAME_OFFSET = 0,
  LABEL_OFFSET = 4
};

static wo_value *
word_at (emitter &out, wo_value *buffer, int offset)
{
  return wo_build_load (&out.at, WO_I32,
                        wo_build_offset (&out.at, buffer, offset), 4, 4);
}

static void
jump (converter &body, gcall *call, wo_value *buffer, wo_value *label)
{
  wo_value *value
      = body.library ("__wasmopt_goto", WO_VOID,
                      { word_at (body, buffer, FRAME_OFFSET), label });
  value->flags |= WO_MAY_UNWIND;
  body.unwinding.add_unwind_edge (call, value);
}

static void
fill_buffer (converter &body, gcall *call, const builtin &)
{
  wo_value *buffer = body.argument (call, 0);
  tree label = gimple_call_arg (call, 1);
  wo_build_store (&body.at, buffer, body.jumps.frame_identity (), 4, 4);
  wo_build_store (&body.at, wo_build_offset (&body.at, buffer, LABEL_OFFSET),
                  body.scalar (label), 4, 4);
  if (basic_block receiver
      = label_to_block (body.fun, TREE_OPERAND (label, 0)))
    body.jumps.remember_stack (receiver);
}

static void
jump_to_buffer (converter &body, gcall *call, const builtin &)
{
  wo_value *buffer = body.argument (call, 0);
  jump (body, call, buffer, word_at (body, buffer, LABEL_OFFSET));
}

static void
jump_to_label (converter &body, gcall *call, const builtin &)
{
  jump (body, call, body.argument (call, 1), body.argument (call, 0));
}

static void
dispatch (converter &body, gcall *call, const builtin &)
{
  body.jumps.convert_dispatcher (gimple_bb (call));
}

const builtin unwinding_builtins[] = {
  { CFN_BUILT_IN_EH_POINTER, read_exception },
  { CFN_BUILT_IN_EH_FILTER, read_filter },
  { CFN_BUILT_IN_EH_COPY_VALUES, copy_cells },
  { CFN_BUILT_IN_SETJMP_SETUP, fill_buffer },
  { CFN_BUILT_IN_SETJMP_RECEIVER, ignore_call },
  { CFN_BUILT_IN_UPDATE_SETJMP_BUF, ignore_call },
  { CFN_BUILT_IN_LONGJMP, jump_to_buffer },
  { CFN_BUILT_IN_NONLOCAL_GOTO, jump_to_label },
  { CFN_ABNORMAL_DISPATCHER, dispatch },
  {},
};

} // namespace wasmopt
