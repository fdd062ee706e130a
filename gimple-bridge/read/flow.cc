/* A function's blocks, edges and phis.  */

#include "gimple-bridge/read/flow.h"

namespace wasmopt
{

control_flow::control_flow (operand_reader &body) : body (body)
{
  blocks.safe_grow_cleared (last_basic_block_for_fn (body.fun));
}

float
control_flow::frequency_of (basic_block block) const
{
  profile_count entry = ENTRY_BLOCK_PTR_FOR_FN (body.fun)->count;
  return block->count.initialized_p () && entry.nonzero_p ()
             ? (float) block->count.to_sreal_scale (entry).to_double ()
             : 1;
}

/* Give SOURCE a block, with phis that have no operands yet.  */

void
control_flow::make_block (basic_block source)
{
  wo_block *block = blocks[source->index] = wo_new_block (body.graph, nullptr);
  block->frequency = frequency_of (source);
  for (gphi_iterator it = gsi_start_phis (source); !gsi_end_p (it);
       gsi_next (&it))
    {
      tree result = gimple_phi_result (it.phi ());
      if (virtual_operand_p (result))
        continue;
      parts phis = body.filled (TREE_TYPE (result), false);
      for (unsigned i = 0; i < phis.count; i++)
        {
          phis[i] = wo_new_phi (block, phis[i]->type);
          /* Make room at once for the edges to come.  */
          wo_resize_operands (body.graph, phis[i], EDGE_COUNT (source->preds));
          wo_resize_operands (body.graph, phis[i], 0);
        }
      body.names[SSA_NAME_VERSION (result)] = phis;
    }
}

/* Leave the current block along SOURCE.  */

wo_edge *
control_flow::follow (edge source)
{
  float probability = source->probability.initialized_p ()
                          ? (float) source->probability.to_reg_br_prob_base ()
                                / REG_BR_PROB_BASE
                          : 1.0f / (float) EDGE_COUNT (source->src->succs);
  wo_edge *target
      = wo_add_edge (body.at.block, blocks[source->dest->index], probability);
  edges.safe_push ({ source, target, nullptr });
  return target;
}

/* Go on from a landing block along SOURCE, an edge of the first call that
   lands there.  The phis that it leads to take their operands from new ones in
   LANDING, which are returned in the same order.  */

parts *
control_flow::pass_through (wo_block *landing, edge source)
{
  wo_edge *onward = wo_build_jump (&body.at, blocks[source->dest->index]);
  auto_vec<parts> stand_ins;
  for (gphi_iterator it = gsi_start_phis (source->dest); !gsi_end_p (it);
       gsi_next (&it))
    {
      tree result = gimple_phi_result (it.phi ());
      if (virtual_operand_p (result))
        continue;
      parts phis = body.names[SSA_NAME_VERSION (result)];
      parts own = body.new_parts (phis.count);
      for (unsigned i = 0; i < phis.count; i++)
        {
          own[i] = wo_new_phi (landing, phis[i]->type);
          wo_set_operand (phis[i], onward->predecessor_index, own[i]);
        }
      stand_ins.safe_push (own);
    }
  parts *kept = static_cast<parts *> (
      wo_allocate (body.graph, (stand_ins.length () + 1) * sizeof (parts)));
  for (unsigned i = 0; i < stand_ins.length (); i++)
    kept[i] = stand_ins[i];
  return kept;
}

void
control_flow::fill_phis (const edge_pair &pair)
{
  body.at = wo_builder_before (pair.target->from->last);
  const parts *stand_in = pair.stand_ins;
  for (gphi_iterator it = gsi_start_phis (pair.source->dest); !gsi_end_p (it);
       gsi_next (&it))
    {
      tree result = gimple_phi_result (it.phi ());
      if (virtual_operand_p (result))
        continue;
      parts phis
          = stand_in ? *stand_in++ : body.names[SSA_NAME_VERSION (result)];
      tree operand = PHI_ARG_DEF_FROM_EDGE (it.phi (), pair.source);
      /* A call that unwinds has given no result.  */
      bool missing
          = stand_in && TREE_CODE (operand) == SSA_NAME
            && SSA_NAME_DEF_STMT (operand) == last_stmt (pair.source->src);
      parts value = missing ? body.filled (TREE_TYPE (result), false)
                            : body.evaluate (operand);
      for (unsigned i = 0; i < phis.count; i++)
        wo_set_operand (phis[i], pair.target->predecessor_index, value[i]);
    }
}

/* Fill the phis for the plain edges out of SOURCE, while both their ends are
   in the cache, and drop them from EDGES, where none is before FIRST.  */

void
control_flow::fill_phis_after (basic_block source, unsigned first)
{
  wo_builder onward = body.at;
  unsigned kept = first;
  for (unsigned i = first; i < edges.length (); i++)
    if (edges[i].source->src == source && !edges[i].stand_ins)
      fill_phis (edges[i]);
    else
      edges[kept++] = edges[i];
  edges.truncate (kept);
  body.at = onward;
}

void
control_flow::fill_remaining_phis ()
{
  for (const edge_pair &pair : edges)
    fill_phis (pair);
}

} // namespace wasmopt
