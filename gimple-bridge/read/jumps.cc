/* setjmp, __builtin_setjmp and non-local goto.

   All three jump by throwing the longjmp tag, and name their target by a frame
   and a label.  The frame is an address in it, and the label a small number.
   Each function that has targets catches the tag, asks the runtime whether the
   frame is its own, and then either switches on the label or throws again.

   GIMPLE gives a call an edge to its dispatcher only where GCC expects a jump.
   Natively one also works out of a leaf, such as abort, and after a pass has
   lost the edges.  Such stray jumps get a dispatcher of our own.  */

#include "gimple-bridge/read/jumps.h"

extern "C"
{
#include "graph/variable.h"
}

namespace wasmopt
{

wo_value *
build_throw (emitter &out, wo_tag tag, wo_value *payload)
{
  return out.library (wo_tags[tag].thrower, WO_VOID, { payload });
}

/* End the block with CALL, just made, which unwinds out of the function.  */

void
leave_by (emitter &out, wo_value *call)
{
  call->flags |= WO_MAY_UNWIND;
  wo_build (&out.at, WO_UNREACHABLE, WO_VOID, nullptr, nullptr, nullptr);
}

wo_value *
long_jumps::frame_identity ()
{
  if (!identity)
    identity = wo_build_temporary (&body.at, 4, 4);
  return identity;
}

/* What a function that jumps can land in does first.  */

void
long_jumps::prepare_for_jumps ()
{
  if (body.fun->calls_setjmp)
    body.write_cell (jump_value, body.integer (WO_I32, 0));
  if (body.fun->nonlocal_goto_save_area)
    wo_build_store (
        &body.at,
        address_of (body, locate (body, body.fun->nonlocal_goto_save_area)),
        frame_identity (), 4, 4);
}

long_jumps::jump_target &
long_jumps::target_in (basic_block block)
{
  return jump_targets.get_or_insert (block);
}

/* A jump frees what alloca has given since its target was set.  */

void
long_jumps::remember_stack (basic_block target)
{
  if (body.fun->calls_alloca)
    body.write_cell (
        target_in (target).stack,
        wo_build (&body.at, WO_STACK_SAVE, WO_I32, nullptr, nullptr, nullptr));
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
long_jumps::setjmp_label (basic_block block)
{
  jump_target &target = target_in (block);
  if (!target.label)
    target.label = body.owner.new_label_number ();
  return target.label;
}

/* GIMPLE comes back to the call itself, with the value waiting in a cell.  */

bool
long_jumps::convert_setjmp (gcall *call)
{
  if (!is_setjmp (call))
    return false;
  body.rejoin (wo_new_block (body.graph, body.at.block));
  setjmp_sites.safe_push ({ gimple_bb (call), body.at.block });
  wo_value *value = body.read_cell (jump_value);
  body.write_cell (jump_value, body.integer (WO_I32, 0));

  wo_block *next = body.only_if (body.op_with (WO_EQ, value, 0));
  bool has_buffer = gimple_call_num_args (call) > 0
                    && POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, 0)));
  body.library (
      "__wasm_setjmp", WO_VOID,
      { has_buffer ? body.argument (call, 0) : body.integer (WO_I32, 0),
        body.integer (WO_I32, setjmp_label (gimple_bb (call))),
        frame_identity () });
  remember_stack (gimple_bb (call));
  body.rejoin (next);
  body.set_result (call, value);
  return true;
}

/* A switch on the label that the jump in flight has in this frame.  */
struct long_jumps::jump_switch
{
  wo_value *instruction, *payload, *value;
};

long_jumps::jump_switch
long_jumps::begin_dispatch ()
{
  wo_value *payload = body.read_cell (jump_payload);
  wo_value *buffer = wo_build_load (&body.at, WO_I32, payload, 4, 4);
  wo_value *value = wo_build_load (
      &body.at, WO_I32, wo_build_offset (&body.at, payload, 4), 4, 4);
  wo_value *label = body.library ("__wasm_setjmp_test", WO_I32,
                                  { buffer, frame_identity () });
  return { body.op (WO_SWITCH, label), payload, value };
}

/* Go on in a new successor of DISPATCH, and return its number.  */

unsigned
long_jumps::start_case (const jump_switch &dispatch)
{
  wo_block *choice = dispatch.instruction->block;
  body.start_block (wo_new_block (body.graph, choice));
  return wo_add_edge (choice, body.at.block, 0.5f)->successor_index;
}

/* End the block, where GIMPLE has no target for the jump of PAYLOAD.  */

void
long_jumps::pass_jump_on (wo_value *payload)
{
  if (!has_setjmp)
    return leave_by (body, build_throw (body, WO_TAG_LONGJMP, payload));
  if (!stray_jumps)
    {
      stray_jumps = wo_new_block (body.graph, nullptr);
      stray_jumps->frequency = 0;
    }
  body.write_cell (jump_payload, payload);
  wo_build_jump (&body.at, stray_jumps);
}

/* A stray jump comes back to its setjmp with the latest value of each name,
   which is C's rule for variables that did not change.  */

void
long_jumps::dispatch_stray_jumps ()
{
  if (!stray_jumps)
    return;
  body.start_block (stray_jumps);
  jump_switch dispatch = begin_dispatch ();
  start_case (dispatch);
  leave_by (body, build_throw (body, WO_TAG_LONGJMP, dispatch.payload));

  auto_vec<wo_case> cases;
  for (const setjmp_site &site : setjmp_sites)
    {
      unsigned label = setjmp_label (site.source);
      cases.safe_push ({ label, label, start_case (dispatch) });
      body.write_cell (jump_value, dispatch.value);
      if (body.fun->calls_alloca)
        body.op (WO_STACK_RESTORE,
                 body.read_cell (target_in (site.source).stack));
      wo_build_jump (&body.at, site.block);
    }
  body.set_cases (dispatch.instruction, cases);
  wo_restore_dominance (body.graph);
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
long_jumps::convert_dispatcher (basic_block source)
{
  jump_switch dispatch = begin_dispatch ();
  start_case (dispatch);
  if (is_complete (body.fun, source))
    leave_by (body, build_throw (body, WO_TAG_LONGJMP, dispatch.payload));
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
            label = body.owner.label_number (gimple_label_label (statement));
          else if (is_setjmp (gsi_stmt (it)))
            {
              label = setjmp_label (way->dest);
              body.write_cell (jump_value, dispatch.value);
              resets_stack = true;
            }
          else
            resets_stack |= gimple_call_builtin_p (gsi_stmt (it),
                                                   BUILT_IN_SETJMP_RECEIVER);
          if (label)
            cases.safe_push ({ label, label, successor });
        }
      if (resets_stack && body.fun->calls_alloca)
        body.op (WO_STACK_RESTORE,
                 body.read_cell (target_in (way->dest).stack));
      wo_build (&body.at, WO_JUMP, WO_VOID, nullptr, nullptr, nullptr);
      flow.follow (way)->probability = 1;
    }
  body.set_cases (dispatch.instruction, cases);
}

} // namespace wasmopt
