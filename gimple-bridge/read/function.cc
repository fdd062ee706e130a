/* A function's parameters, blocks, edges and phis.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

/* The graph has 31 bits for WHERE.  A newer GCC needs more inside a macro, and
   far into a large file.  */

static wo_location
graph_location (location_t where)
{
  where = LOCATION_LOCUS (where);
  if (where > INT32_MAX)
    where = LOCATION_LOCUS (expansion_point_location (where));
  return where > INT32_MAX ? UNKNOWN_LOCATION : where;
}

converter::converter (unit &owner, function *fun)
    : type_map (owner, DECL_SOURCE_LOCATION (fun->decl)), fun (fun)
{
  names.safe_grow_cleared (num_ssa_names);
  blocks.safe_grow_cleared (last_basic_block_for_fn (fun));
}

converter::~converter ()
{
  if (graph)
    wo_free_function (graph);
}

/* Give DECL, which the caller sets, its first VALUE.  */

void
converter::bind (tree decl, parts value)
{
  if (!is_gimple_reg (decl))
    assign (decl, value);
  else if (tree name = ssa_default_def (fun, decl))
    names[SSA_NAME_VERSION (name)] = value;
}

void
converter::receive_parameters ()
{
  const wo_signature *signature = graph->signature;
  unsigned next = 0;
  auto take = [&] (wo_role role) -> wo_value * {
    return next < signature->param_count
                   && signature->params[next].role == role
               ? wo_param (graph, next++)
               : nullptr;
  };

  tree result = DECL_RESULT (fun->decl);
  result_address = take (WO_ROLE_RESULT);
  if (result_address && DECL_BY_REFERENCE (result))
    bind (result, single (result_address));
  else if (result_address && AGGREGATE_TYPE_P (TREE_TYPE (result))
           && signature->params[0].size)
    addresses.put (result, result_address);

  wo_value *chain = take (WO_ROLE_CHAIN);
  if (chain && fun->static_chain_decl)
    bind (fun->static_chain_decl, single (chain));

  for (tree parm = DECL_ARGUMENTS (fun->decl); parm; parm = DECL_CHAIN (parm))
    {
      tree type = TREE_TYPE (parm), passed = carrier (DECL_ARG_TYPE (parm));
      if (TREE_CODE (passed) == COMPLEX_TYPE || has_limbs (passed))
        bind (parm, load (place_at (take (WO_ROLE_AGGREGATE), 1), type));
      else if (AGGREGATE_TYPE_P (passed))
        {
          /* One that is not passed gets a slot like any variable.  */
          if (signature->params[next].role != WO_ROLE_AGGREGATE
              || signature->params[next].size)
            addresses.put (parm, wo_param (graph, next));
          next++;
        }
      else
        {
          parts value = new_parts (shape_of (passed).count);
          for (unsigned i = 0; i < value.count; i++)
            value[i] = take (WO_ROLE_VALUE);
          /* An old-style definition receives promoted arguments, even if a
             prototype came before it.  */
          if (!VECTOR_TYPE_P (passed) && !AGGREGATE_TYPE_P (type)
              && !useless_type_conversion_p (type, passed))
            value[0] = convert_scalar (value[0], passed, type);
          else if (may_be_miscalled (fun->decl, type))
            value[0] = normalise (value[0], type);
          if (AGGREGATE_TYPE_P (type))
            store (locate (parm), passed, value);
          else
            bind (parm, value);
        }
    }
  variable_arguments = take (WO_ROLE_REST);
}

void
converter::start_block (wo_block *block)
{
  at.block = block;
  at.before = nullptr;
}

/* Leave the current block along SOURCE.  */

wo_edge *
converter::follow (edge source)
{
  float probability = source->probability.initialized_p ()
                          ? (float) source->probability.to_reg_br_prob_base ()
                                / REG_BR_PROB_BASE
                          : 1.0f / (float) EDGE_COUNT (source->src->succs);
  wo_edge *target
      = wo_add_edge (at.block, blocks[source->dest->index], probability);
  edges.safe_push ({ source, target, nullptr });
  return target;
}

/* Go on in a block that runs if CONDITION holds, as it mostly does.  Return
   the block after it, to rejoin.  */

wo_block *
converter::only_if (wo_value *condition)
{
  wo_block *next = wo_new_block (graph, at.block);
  wo_block *guarded = wo_new_block (graph, at.block);
  wo_build_branch (&at, condition, guarded, next, 0.9f);
  start_block (guarded);
  return next;
}

void
converter::rejoin (wo_block *next)
{
  wo_build_jump (&at, next);
  start_block (next);
}

/* If CONDITION holds, call HANDLER, which does not return.  */

void
converter::trap_if (wo_value *condition, const char *handler)
{
  wo_block *go_on = wo_new_block (graph, at.block);
  wo_block *fail = wo_new_block (graph, nullptr);
  fail->frequency = 0;
  wo_build_branch (&at, condition, fail, go_on, 0);
  start_block (fail);
  /* A handler of SIGABRT may jump back.  */
  add_landing (library (handler, WO_VOID, {}), 0, nullptr, nullptr);
  wo_build (&at, WO_TRAP, WO_VOID, nullptr, nullptr, nullptr);
  start_block (go_on);
}

/* The address of a word that lies above all else in the frame.  */

wo_value *
converter::top_of_frame ()
{
  if (!frame_top)
    {
      frame_top = wo_build_temporary (&at, 4, 4);
      frame_top->address.slot->is_frame_top = true;
    }
  return frame_top;
}

void
converter::convert_block (basic_block source)
{
  start_block (blocks[source->index]);
  for (gimple_stmt_iterator it = gsi_start_bb (source); !gsi_end_p (it);
       gsi_next (&it))
    {
      gimple *statement = gsi_stmt (it);
      if (LOCATION_LOCUS (gimple_location (statement)) != UNKNOWN_LOCATION)
        {
          where = gimple_location (statement);
          at.location = graph_location (where);
        }
      convert_statement (statement);
    }
  if (at.block->last && wo_has (at.block->last, WO_ENDS_BLOCK))
    return;

  edge onward = find_fallthru_edge (source->succs);
  wo_build (&at, onward ? WO_JUMP : WO_UNREACHABLE, WO_VOID, nullptr, nullptr,
            nullptr);
  if (onward)
    follow (onward)->probability = 1;
}

void
converter::fill_phis (const edge_pair &pair)
{
  at = wo_builder_before (pair.target->from->last);
  const parts *stand_in = pair.stand_ins;
  for (gphi_iterator it = gsi_start_phis (pair.source->dest); !gsi_end_p (it);
       gsi_next (&it))
    {
      tree result = gimple_phi_result (it.phi ());
      if (virtual_operand_p (result))
        continue;
      parts phis = stand_in ? *stand_in++ : names[SSA_NAME_VERSION (result)];
      tree operand = PHI_ARG_DEF_FROM_EDGE (it.phi (), pair.source);
      /* A call that unwinds has given no result.  */
      bool missing
          = stand_in && TREE_CODE (operand) == SSA_NAME
            && SSA_NAME_DEF_STMT (operand) == last_stmt (pair.source->src);
      parts value
          = missing ? filled (TREE_TYPE (result), false) : evaluate (operand);
      for (unsigned i = 0; i < phis.count; i++)
        wo_set_operand (phis[i], pair.target->predecessor_index, value[i]);
    }
}

/* Fill the phis for the plain edges out of SOURCE, while both their ends are
   in the cache, and drop them from EDGES, where none is before FIRST.  */

void
converter::fill_phis_after (basic_block source, unsigned first)
{
  wo_builder onward = at;
  unsigned kept = first;
  for (unsigned i = first; i < edges.length (); i++)
    if (edges[i].source->src == source && !edges[i].stand_ins)
      fill_phis (edges[i]);
    else
      edges[kept++] = edges[i];
  edges.truncate (kept);
  at = onward;
}

float
converter::frequency_of (basic_block block) const
{
  profile_count entry = ENTRY_BLOCK_PTR_FOR_FN (fun)->count;
  return block->count.initialized_p () && entry.nonzero_p ()
             ? (float) block->count.to_sreal_scale (entry).to_double ()
             : 1;
}

void
converter::start_graph (wo_symbol *symbol)
{
  graph = wo_new_function (owner.module, symbol, symbol->signature);
  graph->location = graph_location (where);
  graph->optimize = optimize_debug ? 1 : MIN (global_options.x_optimize, 3);
  graph->optimize_size = global_options.x_optimize_size;
  at = wo_builder_at_end (wo_new_block (graph, nullptr));
  at.location = graph->location;
}

wo_function *
converter::run ()
{
  wo_symbol *symbol = owner.symbol_for (fun->decl);
  symbol->signature = signature_of (fun->decl);
  start_graph (symbol);

  /* In this order a definition is converted before its uses.  With false edges
     searched first it is also the order of our passes, which then read memory
     from front to back.  */
  basic_block each;
  FOR_EACH_BB_FN (each, fun)
    if (EDGE_COUNT (each->succs) == 2
        && EDGE_SUCC (each, 0)->flags & EDGE_TRUE_VALUE)
      std::swap (EDGE_SUCC (each, 0), EDGE_SUCC (each, 1));
  auto_vec<int> order;
  order.safe_grow (n_basic_blocks_for_fn (fun));
  order.truncate (pre_and_rev_post_order_compute_fn (fun, nullptr,
                                                     order.address (), false));
  for (int index : order)
    {
      basic_block source = BASIC_BLOCK_FOR_FN (fun, index);
      wo_block *block = blocks[index] = wo_new_block (graph, nullptr);
      block->frequency = frequency_of (source);
      for (gphi_iterator it = gsi_start_phis (source); !gsi_end_p (it);
           gsi_next (&it))
        {
          tree result = gimple_phi_result (it.phi ());
          if (virtual_operand_p (result))
            continue;
          parts phis = filled (TREE_TYPE (result), false);
          for (unsigned i = 0; i < phis.count; i++)
            {
              phis[i] = wo_new_phi (block, phis[i]->type);
              /* Make room at once for the edges to come.  */
              wo_resize_operands (graph, phis[i], EDGE_COUNT (source->preds));
              wo_resize_operands (graph, phis[i], 0);
            }
          names[SSA_NAME_VERSION (result)] = phis;
        }
    }

  receive_parameters ();
  protect_stack ();
  find_caught_tags ();
  prepare_for_jumps ();
  wo_build (&at, WO_JUMP, WO_VOID, nullptr, nullptr, nullptr);
  follow (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun)));
  for (int index : order)
    {
      unsigned first = edges.length ();
      convert_block (BASIC_BLOCK_FOR_FN (fun, index));
      fill_phis_after (BASIC_BLOCK_FOR_FN (fun, index), first);
    }
  for (const edge_pair &pair : edges)
    fill_phis (pair);
  handlers.finish (owner, fun);
  dispatch_stray_jumps ();
  wo_remove_unreachable_blocks (graph);

  wo_function *result = graph;
  graph = nullptr;
  return result;
}

} // namespace wasmopt
