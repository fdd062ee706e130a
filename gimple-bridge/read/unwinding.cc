/* Calls that can unwind to this function, and where they land.

   GIMPLE gives such a call an edge to a landing pad, for exceptions, and one
   to an abnormal dispatcher, for longjmp and non-local goto (jumps.cc).  Here
   it becomes an invoke with one landing block, which the calls with the same
   two edges share.  */

#include "gimple-bridge/read/converter.h"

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
converter::find_caught_tags ()
{
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    {
      for (gimple_stmt_iterator it = gsi_start_bb (block);
           (fun->eh->region_tree || fun->calls_setjmp) && !gsi_end_p (it);
           gsi_next (&it))
        {
          has_setjmp |= is_setjmp (gsi_stmt (it));
          if (is_gimple_call (gsi_stmt (it))
              && lookup_stmt_eh_lp_fn (fun, gsi_stmt (it)))
            graph->caught_tags |= 1 << WO_TAG_EXCEPTION;
        }
      if (has_setjmp || is_dispatcher (block))
        graph->caught_tags |= 1 << WO_TAG_LONGJMP;
    }
}

wo_value *
converter::build_throw (wo_tag tag, wo_value *payload)
{
  return library (wo_tags[tag].thrower, WO_VOID, { payload });
}

/* End the block with CALL, just made, which unwinds out of the function.  */

void
converter::leave_by (wo_value *call)
{
  call->flags |= WO_MAY_UNWIND;
  wo_build (&at, WO_UNREACHABLE, WO_VOID, nullptr, nullptr, nullptr);
}

/* A word of the frame, which optimisation turns into values.  */

wo_value *
converter::read_cell (wo_value *&cell)
{
  if (!cell)
    cell = wo_build_temporary (&at, 4, 4);
  return wo_build_load (&at, WO_I32, cell, 4, 4);
}

void
converter::write_cell (wo_value *&cell, wo_value *value)
{
  if (!cell)
    cell = wo_build_temporary (&at, 4, 4);
  wo_build_store (&at, cell, value, 4, 4);
}

converter::region_cells &
converter::cells_of (unsigned region)
{
  if (regions.length () <= region)
    regions.safe_grow_cleared (region + 1);
  return regions[region];
}

/* Go on from a landing block along SOURCE, an edge of the first call that
   lands there.  The phis that it leads to take their operands from new ones in
   LANDING, which are returned in the same order.  */

parts *
converter::pass_through (wo_block *landing, edge source)
{
  wo_edge *onward = wo_build_jump (&at, blocks[source->dest->index]);
  auto_vec<parts> stand_ins;
  for (gphi_iterator it = gsi_start_phis (source->dest); !gsi_end_p (it);
       gsi_next (&it))
    {
      tree result = gimple_phi_result (it.phi ());
      if (virtual_operand_p (result))
        continue;
      parts phis = names[SSA_NAME_VERSION (result)];
      parts own = new_parts (phis.count);
      for (unsigned i = 0; i < phis.count; i++)
        {
          own[i] = wo_new_phi (landing, phis[i]->type);
          wo_set_operand (phis[i], onward->predecessor_index, own[i]);
        }
      stand_ins.safe_push (own);
    }
  parts *kept = static_cast<parts *> (
      wo_allocate (graph, (stand_ins.length () + 1) * sizeof (parts)));
  for (unsigned i = 0; i < stand_ins.length (); i++)
    kept[i] = stand_ins[i];
  return kept;
}

/* Take the EXCEPTION to landing pad number PAD, along EDGE.  */

void
converter::land_exception (landing &site, wo_value *exception, int pad,
                           edge way)
{
  if (pad == 0)
    return leave_by (build_throw (WO_TAG_EXCEPTION, exception));
  if (pad < 0)
    {
      library ("__wasmopt_terminate", WO_VOID, { exception });
      wo_build (&at, WO_UNREACHABLE, WO_VOID, nullptr, nullptr, nullptr);
      return;
    }

  eh_region region = get_eh_region_from_lp_number_fn (fun, pad);
  wo_value *filter = integer (WO_I32, 0);
  int row = handlers.add_row (region);
  if (row >= 0)
    filter = library ("__wasmopt_choose_handler", WO_I32,
                      { exception,
                        wo_symbol_address (graph, handlers.symbol (owner), 0),
                        integer (WO_I32, row) });
  write_cell (cells_of (region->index).exception, exception);
  write_cell (cells_of (region->index).filter, filter);
  site.pad_phis = pass_through (site.block, way);
}

converter::landing
converter::make_landing (int pad, edge to_pad, edge to_dispatcher)
{
  wo_builder resume = at;
  landing site = { wo_new_block (graph, nullptr), nullptr, nullptr };
  site.block->frequency = 0;
  start_block (site.block);
  wo_value *payload
      = wo_build (&at, WO_LANDING, WO_I32, nullptr, nullptr, nullptr);

  wo_block *on_jump = site.block, *on_exception = site.block;
  if (graph->caught_tags == (1 << WO_TAG_EXCEPTION | 1 << WO_TAG_LONGJMP))
    {
      on_jump = wo_new_block (graph, site.block);
      on_exception = wo_new_block (graph, site.block);
      wo_value *is_jump
          = library ("__wasmopt_is_longjmp", WO_I32, { payload });
      wo_build_branch (&at, op_with (WO_NE, is_jump, 0), on_jump, on_exception,
                       0.5f);
    }
  if (graph->caught_tags & 1 << WO_TAG_LONGJMP)
    {
      start_block (on_jump);
      if (to_dispatcher)
        {
          write_cell (jump_payload, payload);
          site.dispatcher_phis = pass_through (site.block, to_dispatcher);
        }
      else
        pass_jump_on (payload);
    }
  if (graph->caught_tags & 1 << WO_TAG_EXCEPTION)
    {
      start_block (on_exception);
      land_exception (site, payload, pad, to_pad);
    }
  at = resume;
  return site;
}

/* Have CALL, just made, unwind to landing pad number PAD along TO_PAD, and
   along TO_DISPATCHER.  Any of the three may be missing.  */

void
converter::add_landing (wo_value *call, int pad, edge to_pad,
                        edge to_dispatcher)
{
  if (pad == 0 && !to_dispatcher && !has_setjmp)
    return;
  /* All that must not throw can share a landing.  */
  int64_t key = (MAX (pad, -1) + 2L) << 32
                | (to_dispatcher ? to_dispatcher->dest->index : 0);
  if (!landings.get (key))
    landings.put (key, make_landing (pad, to_pad, to_dispatcher));
  landing site = *landings.get (key);

  wo_block *next = wo_new_block (graph, at.block);
  call->opcode = WO_INVOKE;
  call->flags = 0;
  wo_add_edge (at.block, next, 1);
  wo_edge *unwind = wo_add_edge (at.block, site.block, 0);
  if (site.pad_phis)
    edges.safe_push ({ to_pad, unwind, site.pad_phis });
  if (site.dispatcher_phis)
    edges.safe_push ({ to_dispatcher, unwind, site.dispatcher_phis });
  start_block (next);
}

/* VALUE is the call just made for STATEMENT.  Say where it unwinds to.  */

void
converter::add_unwind_edge (gcall *statement, wo_value *value)
{
  if (!graph->caught_tags)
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
  int pad = lookup_stmt_eh_lp_fn (fun, statement);
  if (pad > 0 && !to_pad)
    pad = 0;
  if (graph->caught_tags & 1 << WO_TAG_EXCEPTION
      && stmt_could_throw_p (fun, statement))
    value->flags |= WO_MAY_UNWIND;
  if (pad != 0 || to_dispatcher || gimple_has_side_effects (statement))
    add_landing (value, pad, to_pad, to_dispatcher);
}

bool
converter::exception_builtin (gcall *call, combined_fn function)
{
  auto cells = [&] (unsigned index) -> region_cells & {
    return cells_of (argument (call, index)->bits[0]);
  };
  switch (function)
    {
    case CFN_BUILT_IN_EH_POINTER:
      set_result (call, read_cell (cells (0).exception));
      return true;
    case CFN_BUILT_IN_EH_FILTER:
      /* x86 makes it 64 bits, and an exception specification's is
         negative.  */
      set_result (call, resize (read_cell (cells (0).filter), WO_I64, true));
      return true;
    case CFN_BUILT_IN_EH_COPY_VALUES:
      {
        wo_value *exception = read_cell (cells (1).exception);
        wo_value *filter = read_cell (cells (1).filter);
        write_cell (cells (0).exception, exception);
        write_cell (cells (0).filter, filter);
        return true;
      }
    default:
      return false;
    }
}

/* The builtins that clang has for WebAssembly, known by name.  */

bool
converter::wasm_builtin (gcall *call)
{
  tree decl = gimple_call_fndecl (call);
  if (!decl || !DECL_NAME (decl) || !DECL_EXTERNAL (decl))
    return false;
  const char *name = IDENTIFIER_POINTER (DECL_NAME (decl));
  unsigned count = gimple_call_num_args (call);
  if (!startswith (name, "__builtin_wasm_"))
    return false;
  auto is_index_below = [&] (unsigned limit) {
    tree index = gimple_call_arg (call, 0);
    return tree_fits_uhwi_p (index) && tree_to_uhwi (index) < limit;
  };
  auto word = [&] () {
    tree type = TREE_TYPE (gimple_call_arg (call, 1));
    if (!INTEGRAL_TYPE_P (type) && !POINTER_TYPE_P (type))
      refuse (where, name);
    return resize (argument (call, 1), WO_I32);
  };

  if (!strcmp (name, "__builtin_wasm_throw") && count == 2
      && is_index_below (WO_TAG_COUNT))
    {
      wo_value *value
          = build_throw (wo_tag (argument (call, 0)->bits[0]), word ());
      value->flags |= WO_MAY_UNWIND;
      add_unwind_edge (call, value);
    }
  else if (!strcmp (name, "__builtin_wasm_memory_size") && count == 1
           && is_index_below (1))
    set_result (call, wo_build (&at, WO_MEMORY_SIZE, WO_I32, nullptr, nullptr,
                                nullptr));
  else if (!strcmp (name, "__builtin_wasm_memory_grow") && count == 2
           && is_index_below (1))
    set_result (call, op (WO_MEMORY_GROW, word ()));
  else if (!simd_builtin (call, name + strlen ("__builtin_wasm_")))
    refuse (where, name);
  return true;
}

} // namespace wasmopt
