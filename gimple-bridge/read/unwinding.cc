/* Calls that can unwind to this function, and where they land.

   GIMPLE gives such a call an edge to a landing pad, for exceptions, and one
   to an abnormal dispatcher, for longjmp and non-local goto (jumps.cc).  Here
   it becomes an invoke with one landing block, which the calls with the same
   two edges share.  */

#include "gimple-bridge/read/unwinding.h"

namespace wasmopt
{

static bool
is_dispatcher (basic_block block)
{
  gimple *last = last_stmt (block);
  return last && gimple_call_internal_p (last, IFN_ABNORMAL_DISPATCHER);
}

/* Find which kinds of unwinding this function stops.  */

void
landing_pads::find_caught_tags ()
{
  basic_block block;
  FOR_EACH_BB_FN (block, body.fun)
    {
      for (gimple_stmt_iterator it = gsi_start_bb (block);
           (body.fun->eh->region_tree || body.fun->calls_setjmp)
           && !gsi_end_p (it);
           gsi_next (&it))
        {
          jumps.has_setjmp |= is_setjmp (gsi_stmt (it));
          if (is_gimple_call (gsi_stmt (it))
              && lookup_stmt_eh_lp_fn (body.fun, gsi_stmt (it)))
            body.graph->caught_tags |= 1 << WO_TAG_EXCEPTION;
        }
      if (jumps.has_setjmp || is_dispatcher (block))
        body.graph->caught_tags |= 1 << WO_TAG_LONGJMP;
    }
}

landing_pads::region_cells &
landing_pads::cells_of (unsigned region)
{
  if (regions.length () <= region)
    regions.safe_grow_cleared (region + 1);
  return regions[region];
}

/* Take the EXCEPTION to landing pad number PAD, along EDGE.  */

void
landing_pads::land_exception (landing &site, wo_value *exception, int pad,
                              edge way)
{
  if (pad == 0)
    return leave_by (body, build_throw (body, WO_TAG_EXCEPTION, exception));
  if (pad < 0)
    {
      body.library ("__wasmopt_terminate", WO_VOID, { exception });
      wo_build (&body.at, WO_UNREACHABLE, WO_VOID, nullptr, nullptr, nullptr);
      return;
    }

  eh_region region = get_eh_region_from_lp_number_fn (body.fun, pad);
  wo_value *filter = body.integer (WO_I32, 0);
  int row = handlers.add_row (region);
  if (row >= 0)
    filter = body.library (
        "__wasmopt_choose_handler", WO_I32,
        { exception,
          wo_symbol_address (body.graph, handlers.symbol (body.owner), 0),
          body.integer (WO_I32, row) });
  body.write_cell (cells_of (region->index).exception, exception);
  body.write_cell (cells_of (region->index).filter, filter);
  site.pad_phis = flow.pass_through (site.block, way);
}

landing
landing_pads::make_landing (int pad, edge to_pad, edge to_dispatcher)
{
  wo_builder resume = body.at;
  landing site = { wo_new_block (body.graph, nullptr), nullptr, nullptr };
  site.block->frequency = 0;
  body.start_block (site.block);
  wo_value *payload
      = wo_build (&body.at, WO_LANDING, WO_I32, nullptr, nullptr, nullptr);

  wo_block *on_jump = site.block, *on_exception = site.block;
  if (body.graph->caught_tags == (1 << WO_TAG_EXCEPTION | 1 << WO_TAG_LONGJMP))
    {
      on_jump = wo_new_block (body.graph, site.block);
      on_exception = wo_new_block (body.graph, site.block);
      wo_value *is_jump
          = body.library ("__wasmopt_is_longjmp", WO_I32, { payload });
      wo_build_branch (&body.at, body.op_with (WO_NE, is_jump, 0), on_jump,
                       on_exception, 0.5f);
    }
  if (body.graph->caught_tags & 1 << WO_TAG_LONGJMP)
    {
      body.start_block (on_jump);
      if (to_dispatcher)
        {
          body.write_cell (jumps.jump_payload, payload);
          site.dispatcher_phis = flow.pass_through (site.block, to_dispatcher);
        }
      else
        jumps.pass_jump_on (payload);
    }
  if (body.graph->caught_tags & 1 << WO_TAG_EXCEPTION)
    {
      body.start_block (on_exception);
      land_exception (site, payload, pad, to_pad);
    }
  body.at = resume;
  return site;
}

/* Have CALL, just made, unwind to landing pad number PAD along TO_PAD, and
   along TO_DISPATCHER.  Any of the three may be missing.  */

void
landing_pads::add_landing (wo_value *call, int pad, edge to_pad,
                           edge to_dispatcher)
{
  if (pad == 0 && !to_dispatcher && !jumps.has_setjmp)
    return;
  /* All that must not throw can share a landing.  */
  int64_t key = (MAX (pad, -1) + 2L) << 32
                | (to_dispatcher ? to_dispatcher->dest->index : 0);
  if (!landings.get (key))
    landings.put (key, make_landing (pad, to_pad, to_dispatcher));
  landing site = *landings.get (key);

  wo_block *next = wo_new_block (body.graph, body.at.block);
  call->opcode = WO_INVOKE;
  call->flags = 0;
  wo_add_edge (body.at.block, next, 1);
  wo_edge *unwind = wo_add_edge (body.at.block, site.block, 0);
  if (site.pad_phis)
    flow.edges.safe_push ({ to_pad, unwind, site.pad_phis });
  if (site.dispatcher_phis)
    flow.edges.safe_push ({ to_dispatcher, unwind, site.dispatcher_phis });
  body.start_block (next);
}

/* VALUE is the call just made for STATEMENT.  Say where it unwinds to.  */

void
landing_pads::add_unwind_edge (gcall *statement, wo_value *value)
{
  if (!body.graph->caught_tags)
    return;
  basic_block source = gimple_bb (statement);
  edge to_pad = nullptr, to_dispatcher = nullptr;
  bool is_last = statement == last_stmt (source);
  for (edge way : source->succs)
    if (is_last && way->flags & EDGE_EH)
      to_pad = way;
    else if (is_last && way->flags & EDGE_ABNORMAL
             && is_dispatcher (way->dest))
      to_dispatcher = way;
  int pad = lookup_stmt_eh_lp_fn (body.fun, statement);
  if (pad > 0 && !to_pad)
    pad = 0;
  if (body.graph->caught_tags & 1 << WO_TAG_EXCEPTION
      && stmt_could_throw_p (body.fun, statement))
    value->flags |= WO_MAY_UNWIND;
  if (pad != 0 || to_dispatcher || gimple_has_side_effects (statement))
    add_landing (value, pad, to_pad, to_dispatcher);
}

void
landing_pads::finish_handler_table ()
{
  handlers.finish (body.owner, body.fun);
}

} // namespace wasmopt
