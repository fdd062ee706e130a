/* Writing a graph's blocks, edges, phis and terminators as GIMPLE.  */

#include "gimple-bridge/write/writer.h"

namespace wasmopt
{

writer::writer (wo_function *graph) : graph (graph)
{
  wo_remove_unreachable_blocks (graph);
  values.safe_grow_cleared (graph->value_id_limit);
  first_blocks.safe_grow_cleared (graph->block_id_limit);
  pads.safe_grow_cleared (graph->block_id_limit);
}

void
writer::add (gimple *statement)
{
  if (gimple_location (statement) == UNKNOWN_LOCATION)
    gimple_set_location (statement, where);
  if (on_edge)
    return gimple_seq_add_stmt_without_update (on_edge, statement);
  gimple_stmt_iterator end = gsi_last_bb (here);
  gsi_insert_after (&end, statement, GSI_NEW_STMT);
}

/* Loops are found once all the blocks are there.  */

basic_block
writer::new_block (basic_block after)
{
  basic_block block = create_empty_bb (after);
  block->count = after->count;
  add_bb_to_loop (block, current_loops->tree_root);
  return block;
}

tree
writer::phi_result (wo_value *phi)
{
  return make_ssa_name (tree_type (phi->type));
}

tree
writer::phi_argument (wo_value *value, tree)
{
  return operand (value);
}

void
writer::start_block (wo_block *)
{
}

void
writer::describe_edge (wo_edge *, edge)
{
}

/* GIMPLE has at most one edge between two blocks, so a second passes through a
   block of its own.  Return the edge that leaves the current block.  */

edge
writer::leave (wo_edge *source, int flags)
{
  basic_block target = first_blocks[source->to->id];
  basic_block next = find_edge (here, target) ? new_block (here) : target;
  edge way = make_edge (here, next, flags);
  describe_edge (source, way);
  if (next != target)
    next->count = way->count ();
  edges.safe_push (
      { source, next == target
                    ? way
                    : make_single_succ_edge (next, target, EDGE_FALLTHRU) });
  return way;
}

void
writer::write_branch (wo_value *branch)
{
  comparison test = test_of (wo_operand (branch, 0), branch);
  add (gimple_build_cond (test.code, test.left, test.right, NULL_TREE,
                          NULL_TREE));
  leave (branch->block->successors.items[0], EDGE_TRUE_VALUE);
  leave (branch->block->successors.items[1], EDGE_FALSE_VALUE);
}

void
writer::write_switch (wo_value *dispatch)
{
  const wo_edge_list &ways = dispatch->block->successors;
  if (!dispatch->cases.count)
    {
      leave (ways.items[0], EDGE_FALLTHRU)->probability
          = profile_probability::always ();
      return;
    }

  auto_vec<tree> labels;
  labels.safe_grow_cleared (ways.count);
  auto label_of = [&] (unsigned successor) {
    if (!labels[successor])
      labels[successor]
          = gimple_block_label (leave (ways.items[successor], 0)->dest);
    return labels[successor];
  };
  tree index = operand (wo_operand (dispatch, 0));
  tree otherwise = build_case_label (NULL_TREE, NULL_TREE, label_of (0));
  auto_vec<tree> cases;
  for (unsigned i = 0; i < dispatch->cases.count; i++)
    {
      const wo_case &item = dispatch->cases.items[i];
      cases.safe_push (build_case_label (
          build_int_cstu (TREE_TYPE (index), item.low),
          item.high == item.low
              ? NULL_TREE
              : build_int_cstu (TREE_TYPE (index), item.high),
          label_of (item.successor)));
    }
  add (gimple_build_switch (index, otherwise, cases));
}

eh_landing_pad
writer::pad_of (wo_block *block)
{
  eh_landing_pad &pad = pads[block->id];
  if (!pad)
    {
      wo_value *landing = block->first;
      while (landing->opcode != WO_LANDING)
        landing = landing->next;
      pad = pad_for (landing);
      pad->post_landing_pad = gimple_block_label (first_blocks[block->id]);
      EH_LANDING_PAD_NR (pad->post_landing_pad) = pad->index;
    }
  return pad;
}

/* The call must end its block, so its result is converted in another.  */

void
writer::write_invoke (wo_value *invoke)
{
  wo_edge **ways = invoke->block->successors.items;
  tree result = write_call (invoke);
  gimple *call = last_stmt (here);
  /* What the call's operands have become may show that it cannot throw.  */
  if (stmt_could_throw_p (cfun, call))
    {
      add_stmt_to_eh_lp (call, pad_of (ways[1]->to)->index);
      leave (ways[1], EDGE_EH);
    }
  here = leave (ways[0], EDGE_FALLTHRU)->dest;
  if (result)
    values[invoke->id] = invoke->type == WO_V128
                             ? result
                             : convert (tree_type (invoke->type), result);
}

void
writer::add_return (greturn *statement)
{
  add (statement);
  make_single_succ_edge (here, EXIT_BLOCK_PTR_FOR_FN (cfun), 0);
}

void
writer::write_return (wo_value *value)
{
  tree type = TREE_TYPE (DECL_RESULT (cfun->decl));
  add_return (gimple_build_return (
      value->operand_count ? operand_as (type, wo_operand (value, 0))
                           : NULL_TREE));
}

void
writer::add_unreachable ()
{
  gimple *last = last_stmt (here);
  if (!last || !is_gimple_call (last) || !gimple_call_noreturn_p (last))
    call_builtin (BUILT_IN_UNREACHABLE, {});
  gimple_call_set_ctrl_altering (last_stmt (here), true);
}

void
writer::write_instruction (wo_value *value)
{
  tree result = NULL_TREE;
  switch (value->opcode)
    {
    case WO_PHI:
      values[value->id] = phi_result (value);
      create_phi_node (values[value->id], here);
      return;
    case WO_LANDING:
      values[value->id] = build_zero_cst (tree_type (value->type));
      return;
    case WO_JUMP:
      leave (value->block->successors.items[0], EDGE_FALLTHRU);
      return;
    case WO_BRANCH:
      return write_branch (value);
    case WO_SWITCH:
      return write_switch (value);
    case WO_INVOKE:
      return write_invoke (value);
    case WO_RETURN:
      return write_return (value);
    case WO_TRAP:
      call_builtin (BUILT_IN_TRAP, {});
      return add_unreachable ();
    case WO_UNREACHABLE:
      return add_unreachable ();
    case WO_CALL:
      result = write_call (value);
      if (value->type == WO_V128)
        {
          values[value->id] = result;
          return;
        }
      break;
    default:
      result = wo_has (value, WO_READS | WO_WRITES | WO_HAS_EFFECT)
                   ? write_memory (value)
                   : compute (value);
    }
  if (result)
    values[value->id] = convert (tree_type (value->type), result);
}

/* An address takes a statement to become an integer, which goes on the edge
   that needs it.  */

void
writer::fill_phis (const written_edge &way)
{
  gimple_seq sequence = nullptr;
  on_edge = &sequence;
  where = UNKNOWN_LOCATION;
  WO_FOR_PHIS (phi, way.source->to)
    {
      tree result = values[phi->id];
      add_phi_arg (
          as_a<gphi *> (SSA_NAME_DEF_STMT (result)),
          phi_argument (wo_operand (phi, way.source->predecessor_index),
                        result),
          way.target, UNKNOWN_LOCATION);
    }
  on_edge = nullptr;
  if (sequence && way.target->flags & EDGE_EH)
    {
      gimple_stmt_iterator call = gsi_last_bb (way.target->src);
      gsi_insert_seq_before (&call, sequence, GSI_SAME_STMT);
    }
  else if (sequence)
    gsi_insert_seq_on_edge (way.target, sequence);
}

basic_block
writer::write_body ()
{
  basic_block last = EXIT_BLOCK_PTR_FOR_FN (cfun)->prev_bb;
  WO_FOR_BLOCKS (block, graph)
    last = first_blocks[block->id] = new_block (last);

  /* In this order a definition is written before its uses.  */
  unsigned count;
  wo_block **order = wo_reverse_postorder (graph, &count);
  for (unsigned i = 0; i < count; i++)
    {
      here = first_blocks[order[i]->id];
      start_block (order[i]);
      WO_FOR_INSTRUCTIONS (value, order[i])
        write_instruction (value);
    }
  free (order);

  for (const written_edge &way : edges)
    fill_phis (way);
  for (const written_edge &way : edges)
    gsi_commit_one_edge_insert (way.target, nullptr);
  return first_blocks[graph->first_block->id];
}

} // namespace wasmopt
