/* setjmp, __builtin_setjmp and non-local goto.

   All three jump by throwing the longjmp tag, and name their target by a frame
   and a label.  The frame is an address in it, and the label a small number.
   Each function that has targets catches the tag, asks the runtime whether the
   frame is its own, and then either switches on the label or throws again.

   GIMPLE gives a call an edge to its dispatcher only where GCC expects a jump.
   Natively one also works out of a leaf, such as abort, and after a pass has
   lost the edges.  Such stray jumps get a dispatcher of our own.  */

#include "gimple-bridge/read/converter.h"

extern "C"
{
#include "graph/variable.h"
}

namespace wasmopt
{

/* The words of a __builtin_setjmp buffer, of which GCC promises five.  A
   non-local goto's has the first only.  */
enum
{
  FRAME_OFFSET = 0,
  LABEL_OFFSET = 4
};

wo_value *
converter::frame_identity ()
{
  if (!identity)
    identity = wo_build_temporary (&at, 4, 4);
  return identity;
}

/* What a function that jumps can land in does first.  */

void
converter::prepare_for_jumps ()
{
  if (fun->calls_setjmp)
    write_cell (jump_value, integer (WO_I32, 0));
  if (fun->nonlocal_goto_save_area)
    wo_build_store (&at, address_of (locate (fun->nonlocal_goto_save_area)),
                    frame_identity (), 4, 4);
}

converter::jump_target &
converter::target_in (basic_block block)
{
  return jump_targets.get_or_insert (block);
}

/* A jump frees what alloca has given since its target was set.  */

void
converter::remember_stack (basic_block target)
{
  if (fun->calls_alloca)
    write_cell (
        target_in (target).stack,
        wo_build (&at, WO_STACK_SAVE, WO_I32, nullptr, nullptr, nullptr));
}

bool
is_setjmp (gimple *statement)
{
  tree decl = is_gimple_call (statement) ? gimple_call_fndecl (statement)
                                         : NULL_TREE;
  if (!decl || !DECL_NAME (decl) || !DECL_EXTERNAL (decl)
      || !(gimple_call_flags (statement) & ECF_RETURNS_TWICE))
    return false;
  for (const char *name : { "setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp" })
    if (id_equal (DECL_NAME (decl), name))
      return true;
  return false;
}

unsigned
converter::setjmp_label (basic_block block)
{
  jump_target &target = target_in (block);
  if (!target.label)
    target.label = owner.new_label_number ();
  return target.label;
}

/* GIMPLE comes back to the call itself, with the value waiting in a cell.  */

bool
converter::convert_setjmp (gcall *call)
{
  if (!is_setjmp (call))
    return false;
  rejoin (wo_new_block (graph, at.block));
  setjmp_sites.safe_push ({ gimple_bb (call), at.block });
  wo_value *value = read_cell (jump_value);
  write_cell (jump_value, integer (WO_I32, 0));

  wo_block *next = only_if (op_with (WO_EQ, value, 0));
  bool has_buffer = gimple_call_num_args (call) > 0
                    && POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, 0)));
  library ("__wasm_setjmp", WO_VOID,
           { has_buffer ? argument (call, 0) : integer (WO_I32, 0),
             integer (WO_I32, setjmp_label (gimple_bb (call))),
             frame_identity () });
  remember_stack (gimple_bb (call));
  rejoin (next);
  set_result (call, value);
  return true;
}

/* A switch on the label that the jump in flight has in this frame.  */
struct converter::jump_switch
{
  wo_value *instruction, *payload, *value;
};

converter::jump_switch
converter::begin_dispatch ()
{
  wo_value *payload = read_cell (jump_payload);
  wo_value *buffer = wo_build_load (&at, WO_I32, payload, 4, 4);
  wo_value *value
      = wo_build_load (&at, WO_I32, wo_build_offset (&at, payload, 4), 4, 4);
  wo_value *label
      = library ("__wasm_setjmp_test", WO_I32, { buffer, frame_identity () });
  return { op (WO_SWITCH, label), payload, value };
}

/* Go on in a new successor of DISPATCH, and return its number.  */

unsigned
converter::start_case (const jump_switch &dispatch)
{
  wo_block *choice = dispatch.instruction->block;
  start_block (wo_new_block (graph, choice));
  return wo_add_edge (choice, at.block, 0.5f)->successor_index;
}

/* End the block, where GIMPLE has no target for the jump of PAYLOAD.  */

void
converter::pass_jump_on (wo_value *payload)
{
  if (!has_setjmp)
    return leave_by (build_throw (WO_TAG_LONGJMP, payload));
  if (!stray_jumps)
    {
      stray_jumps = wo_new_block (graph, nullptr);
      stray_jumps->frequency = 0;
    }
  write_cell (jump_payload, payload);
  wo_build_jump (&at, stray_jumps);
}

/* A stray jump comes back to its setjmp with the latest value of each name,
   which is C's rule for variables that did not change.  */

void
converter::dispatch_stray_jumps ()
{
  if (!stray_jumps)
    return;
  start_block (stray_jumps);
  jump_switch dispatch = begin_dispatch ();
  start_case (dispatch);
  leave_by (build_throw (WO_TAG_LONGJMP, dispatch.payload));

  auto_vec<wo_case> cases;
  for (const setjmp_site &site : setjmp_sites)
    {
      unsigned label = setjmp_label (site.source);
      cases.safe_push ({ label, label, start_case (dispatch) });
      write_cell (jump_value, dispatch.value);
      if (fun->calls_alloca)
        op (WO_STACK_RESTORE, read_cell (target_in (site.source).stack));
      wo_build_jump (&at, site.block);
    }
  set_cases (dispatch.instruction, cases);
  wo_restore_dominance (graph);
}

/* Whether DISPATCHER leads to every setjmp of FUN.  */

static bool
is_complete (function *fun, basic_block dispatcher)
{
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);
         gsi_next (&it))
      if (is_setjmp (gsi_stmt (it)) && !find_edge (dispatcher, block))
        return false;
  return true;
}

void
converter::convert_dispatcher (basic_block source)
{
  jump_switch dispatch = begin_dispatch ();
  start_case (dispatch);
  if (is_complete (fun, source))
    leave_by (build_throw (WO_TAG_LONGJMP, dispatch.payload));
  else
    pass_jump_on (dispatch.payload);

  auto_vec<wo_case> cases;
  for (edge way : source->succs)
    {
      unsigned successor = start_case (dispatch);
      bool resets_stack = false;
      for (gimple_stmt_iterator it = gsi_start_bb (way->dest); !gsi_end_p (it);
           gsi_next (&it))
        {
          unsigned label = 0;
          if (glabel *statement = dyn_cast<glabel *> (gsi_stmt (it)))
            label = owner.label_number (gimple_label_label (statement));
          else if (is_setjmp (gsi_stmt (it)))
            {
              label = setjmp_label (way->dest);
              write_cell (jump_value, dispatch.value);
              resets_stack = true;
            }
          else
            resets_stack |= gimple_call_builtin_p (gsi_stmt (it),
                                                   BUILT_IN_SETJMP_RECEIVER);
          if (label)
            cases.safe_push ({ label, label, successor });
        }
      if (resets_stack && fun->calls_alloca)
        op (WO_STACK_RESTORE, read_cell (target_in (way->dest).stack));
      wo_build (&at, WO_JUMP, WO_VOID, nullptr, nullptr, nullptr);
      follow (way)->probability = 1;
    }
  set_cases (dispatch.instruction, cases);
}

bool
converter::jump_builtin (gcall *call, combined_fn function)
{
  auto word_at = [&] (wo_value *buffer, int offset) {
    return wo_build_load (&at, WO_I32, wo_build_offset (&at, buffer, offset),
                          4, 4);
  };
  auto jump = [&] (wo_value *buffer, wo_value *label) {
    wo_value *value = library ("__wasmopt_goto", WO_VOID,
                               { word_at (buffer, FRAME_OFFSET), label });
    value->flags |= WO_MAY_UNWIND;
    add_unwind_edge (call, value);
    return true;
  };
  switch (function)
    {
    case CFN_BUILT_IN_SETJMP_SETUP:
      {
        wo_value *buffer = argument (call, 0);
        tree label = gimple_call_arg (call, 1);
        wo_build_store (&at, buffer, frame_identity (), 4, 4);
        wo_build_store (&at, wo_build_offset (&at, buffer, LABEL_OFFSET),
                        scalar (label), 4, 4);
        if (basic_block receiver
            = label_to_block (fun, TREE_OPERAND (label, 0)))
          remember_stack (receiver);
        return true;
      }
    case CFN_BUILT_IN_SETJMP_RECEIVER:
    case CFN_BUILT_IN_UPDATE_SETJMP_BUF:
      return true;
    case CFN_BUILT_IN_LONGJMP:
      {
        wo_value *buffer = argument (call, 0);
        return jump (buffer, word_at (buffer, LABEL_OFFSET));
      }
    case CFN_BUILT_IN_NONLOCAL_GOTO:
      return jump (argument (call, 1), argument (call, 0));
    case CFN_ABNORMAL_DISPATCHER:
      convert_dispatcher (gimple_bb (call));
      return true;
    default:
      return false;
    }
}

} // namespace wasmopt
