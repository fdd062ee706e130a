/* A function's blocks and statements, in order.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

static void
convert_assignment (converter &body, gassign *assignment)
{
  tree destination = gimple_assign_lhs (assignment);
  tree source = gimple_assign_rhs1 (assignment);
  tree type = TREE_TYPE (destination);
  if (!gimple_assign_single_p (assignment))
    body.assign (destination,
                 operate (body, gimple_assign_rhs_code (assignment), type,
                          source, gimple_assign_rhs2 (assignment),
                          gimple_assign_rhs3 (assignment)));
  else if (TREE_CLOBBER_P (source))
    {
      if (TREE_CODE (destination) == SSA_NAME)
        body.assign (destination, body.filled (type, false));
      else if (ends_storage (source) && VAR_P (destination)
               && !is_global_var (destination))
        body.op (WO_SLOT_END, body.variable_address (destination));
    }
  else if (AGGREGATE_TYPE_P (type))
    copy_aggregate (body, destination, source);
  else
    body.assign (destination, body.evaluate (source));
}

static void
convert_condition (converter &body, gcond *condition)
{
  body.op (WO_BRANCH, compare_whole (body, gimple_cond_code (condition),
                                     gimple_cond_lhs (condition),
                                     gimple_cond_rhs (condition)));
  edge if_true, if_false;
  extract_true_false_edges_from_block (gimple_bb (condition), &if_true,
                                       &if_false);
  body.flow.follow (if_true);
  body.flow.follow (if_false);
}

static void
convert_switch (converter &body, gswitch *statement)
{
  /* Counting from the least case makes every case unsigned.  */
  wo_value *index = body.scalar (gimple_switch_index (statement));
  unsigned label_count = gimple_switch_num_labels (statement);
  widest_int least = 0;
  if (label_count > 1)
    {
      tree first = CASE_LOW (gimple_switch_label (statement, 1));
      least = wi::to_widest (first);
      index = body.op (
          WO_SUB, index,
          body.integer (index->type, wide_int::from (least, 128, SIGNED)));
    }
  if (index->type == WO_I128)
    index = body.choose (body.op_with (WO_EQ, body.op (WO_HIGH, index), 0),
                         body.op (WO_LOW, index), body.integer (WO_I64, -1));
  wo_value *dispatch = body.op (WO_SWITCH, index);

  hash_map<basic_block, unsigned> successors;
  auto_vec<wo_case> cases;
  for (unsigned i = 0; i < label_count; i++)
    {
      tree label = gimple_switch_label (statement, i);
      basic_block target = label_to_block (body.fun, CASE_LABEL (label));
      bool known;
      unsigned &successor = successors.get_or_insert (target, &known);
      if (!known)
        successor
            = body.flow.follow (find_edge (gimple_bb (statement), target))
                  ->successor_index;
      if (i == 0 || successor == 0)
        continue;
      tree last = CASE_HIGH (label) ? CASE_HIGH (label) : CASE_LOW (label);
      widest_int low = wi::to_widest (CASE_LOW (label)) - least;
      widest_int high = wi::to_widest (last) - least;
      if (TYPE_PRECISION (TREE_TYPE (last)) > 64 && wi::geu_p (high, ~0ul))
        refuse (body.where, "a switch whose cases span 64 bits");
      cases.safe_push ({ low.to_uhwi (), high.to_uhwi (), successor });
    }
  body.set_cases (dispatch, cases);
}

/* The address of a label is a small number, so this is a switch.  */

static void
convert_computed_goto (converter &body, ggoto *statement)
{
  wo_value *dispatch
      = body.op (WO_SWITCH, body.scalar (gimple_goto_dest (statement)));
  wo_block *nowhere = wo_new_block (body.graph, nullptr);
  nowhere->frequency = 0;
  wo_add_edge (body.at.block, nowhere, 0);
  wo_builder in_nowhere = wo_builder_at_end (nowhere);
  wo_build (&in_nowhere, WO_TRAP, WO_VOID, nullptr, nullptr, nullptr);

  auto_vec<wo_case> cases;
  for (edge way : gimple_bb (statement)->succs)
    {
      unsigned successor = body.flow.follow (way)->successor_index;
      for (gimple_stmt_iterator it = gsi_start_bb (way->dest);
           !gsi_end_p (it) && is_a<glabel *> (gsi_stmt (it)); gsi_next (&it))
        {
          tree label = gimple_label_label (as_a<glabel *> (gsi_stmt (it)));
          if (FORCED_LABEL (label))
            {
              unsigned number = body.owner.label_number (label);
              cases.safe_push ({ number, number, successor });
            }
        }
    }
  body.set_cases (dispatch, cases);
}

void
converter::convert_statement (gimple *statement)
{
  switch (gimple_code (statement))
    {
    case GIMPLE_ASSIGN:
      return convert_assignment (*this, as_a<gassign *> (statement));
    case GIMPLE_CALL:
      return convert_call (*this, as_a<gcall *> (statement));
    case GIMPLE_COND:
      return convert_condition (*this, as_a<gcond *> (statement));
    case GIMPLE_SWITCH:
      return convert_switch (*this, as_a<gswitch *> (statement));
    case GIMPLE_GOTO:
      return convert_computed_goto (*this, as_a<ggoto *> (statement));
    case GIMPLE_RETURN:
      return frame.convert_return (as_a<greturn *> (statement));
    case GIMPLE_ASM:
      return convert_asm (*this, as_a<gasm *> (statement));
    case GIMPLE_LABEL:
    case GIMPLE_DEBUG:
    case GIMPLE_NOP:
    case GIMPLE_PREDICT:
      return;
    default:
      refuse (where, gimple_code_name[gimple_code (statement)]);
    }
}

void
converter::convert_block (basic_block source)
{
  start_block (flow.blocks[source->index]);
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
    flow.follow (onward)->probability = 1;
}

void
converter::catch_jumps_from (wo_value *call)
{
  unwinding.add_landing (call, 0, nullptr, nullptr);
}

wo_function *
converter::run ()
{
  wo_symbol *symbol = owner.symbol_for (fun->decl);
  symbol->signature = signature_of (fun->decl);
  start_graph (symbol);
  graph->has_profile = profile_status_for_fn (fun) == PROFILE_READ;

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
    flow.make_block (BASIC_BLOCK_FOR_FN (fun, index));

  frame.receive_parameters ();
  frame.protect_stack ();
  unwinding.find_caught_tags ();
  jumps.prepare_for_jumps ();
  wo_build (&at, WO_JUMP, WO_VOID, nullptr, nullptr, nullptr);
  flow.follow (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fun)));
  for (int index : order)
    {
      unsigned first = flow.edges.length ();
      convert_block (BASIC_BLOCK_FOR_FN (fun, index));
      flow.fill_phis_after (BASIC_BLOCK_FOR_FN (fun, index), first);
    }
  flow.fill_remaining_phis ();
  unwinding.finish_handler_table ();
  jumps.dispatch_stray_jumps ();
  wo_remove_unreachable_blocks (graph);

  wo_function *result = graph;
  graph = nullptr;
  return result;
}

} // namespace wasmopt
