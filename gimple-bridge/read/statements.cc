/* GIMPLE's statements, other than calls.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

void
converter::convert_assignment (gassign *assignment)
{
  tree destination = gimple_assign_lhs (assignment);
  tree source = gimple_assign_rhs1 (assignment);
  tree type = TREE_TYPE (destination);
  if (!gimple_assign_single_p (assignment))
    assign (destination, operate (gimple_assign_rhs_code (assignment), type,
                                  source, gimple_assign_rhs2 (assignment),
                                  gimple_assign_rhs3 (assignment)));
  else if (TREE_CLOBBER_P (source))
    {
      if (TREE_CODE (destination) == SSA_NAME)
        assign (destination, filled (type, false));
      else if (ends_storage (source) && VAR_P (destination)
               && !is_global_var (destination))
        op (WO_SLOT_END, variable_address (destination));
    }
  else if (AGGREGATE_TYPE_P (type))
    copy_aggregate (destination, source);
  else
    assign (destination, evaluate (source));
}

void
converter::convert_condition (gcond *condition)
{
  op (WO_BRANCH,
      compare_whole (gimple_cond_code (condition), gimple_cond_lhs (condition),
                     gimple_cond_rhs (condition)));
  edge if_true, if_false;
  extract_true_false_edges_from_block (gimple_bb (condition), &if_true,
                                       &if_false);
  follow (if_true);
  follow (if_false);
}

static int
compare_cases (const void *first, const void *second)
{
  uint64_t a = static_cast<const wo_case *> (first)->low;
  uint64_t b = static_cast<const wo_case *> (second)->low;
  return (a > b) - (a < b);
}

void
converter::set_cases (wo_value *dispatch, vec<wo_case> &cases)
{
  cases.qsort (compare_cases);
  dispatch->cases.count = cases.length ();
  dispatch->cases.items = static_cast<wo_case *> (
      wo_allocate (graph, cases.length () * sizeof (wo_case)));
  for (unsigned i = 0; i < cases.length (); i++)
    dispatch->cases.items[i] = cases[i];
}

void
converter::convert_switch (gswitch *statement)
{
  /* Counting from the least case makes every case unsigned.  */
  wo_value *index = scalar (gimple_switch_index (statement));
  unsigned label_count = gimple_switch_num_labels (statement);
  widest_int least = 0;
  if (label_count > 1)
    {
      tree first = CASE_LOW (gimple_switch_label (statement, 1));
      least = wi::to_widest (first);
      index = op (WO_SUB, index,
                  integer (index->type, wide_int::from (least, 128, SIGNED)));
    }
  if (index->type == WO_I128)
    index = choose (op_with (WO_EQ, op (WO_HIGH, index), 0),
                    op (WO_LOW, index), integer (WO_I64, -1));
  wo_value *dispatch = op (WO_SWITCH, index);

  hash_map<basic_block, unsigned> successors;
  auto_vec<wo_case> cases;
  for (unsigned i = 0; i < label_count; i++)
    {
      tree label = gimple_switch_label (statement, i);
      basic_block target = label_to_block (fun, CASE_LABEL (label));
      bool known;
      unsigned &successor = successors.get_or_insert (target, &known);
      if (!known)
        successor = follow (find_edge (gimple_bb (statement), target))
                        ->successor_index;
      if (i == 0 || successor == 0)
        continue;
      tree last = CASE_HIGH (label) ? CASE_HIGH (label) : CASE_LOW (label);
      widest_int low = wi::to_widest (CASE_LOW (label)) - least;
      widest_int high = wi::to_widest (last) - least;
      if (TYPE_PRECISION (TREE_TYPE (last)) > 64 && wi::geu_p (high, ~0ul))
        refuse (where, "a switch whose cases span 64 bits");
      cases.safe_push ({ low.to_uhwi (), high.to_uhwi (), successor });
    }
  set_cases (dispatch, cases);
}

/* The address of a label is a small number, so this is a switch.  */

void
converter::convert_computed_goto (ggoto *statement)
{
  wo_value *dispatch = op (WO_SWITCH, scalar (gimple_goto_dest (statement)));
  wo_block *nowhere = wo_new_block (graph, nullptr);
  nowhere->frequency = 0;
  wo_add_edge (at.block, nowhere, 0);
  wo_builder in_nowhere = wo_builder_at_end (nowhere);
  wo_build (&in_nowhere, WO_TRAP, WO_VOID, nullptr, nullptr, nullptr);

  auto_vec<wo_case> cases;
  for (edge way : gimple_bb (statement)->succs)
    {
      unsigned successor = follow (way)->successor_index;
      for (gimple_stmt_iterator it = gsi_start_bb (way->dest);
           !gsi_end_p (it) && is_a<glabel *> (gsi_stmt (it)); gsi_next (&it))
        {
          tree label = gimple_label_label (as_a<glabel *> (gsi_stmt (it)));
          if (FORCED_LABEL (label))
            {
              unsigned number = owner.label_number (label);
              cases.safe_push ({ number, number, successor });
            }
        }
    }
  set_cases (dispatch, cases);
}

/* The guard lies right above the stack, so one long overflow could give it and
   its copy the same bytes, but for the frame's address.  */

wo_value *
converter::canary ()
{
  wo_symbol *guard
      = wo_intern_symbol (owner.module, "__stack_chk_guard", WO_SYMBOL_DATA);
  return op (
      WO_XOR,
      atomic_load (wo_symbol_address (graph, guard, 0), unsigned_type_node),
      top_of_frame ());
}

/* -fstack-protector and its kin.  */

void
converter::protect_stack ()
{
  tree attributes = DECL_ATTRIBUTES (fun->decl);
  if (flag_stack_protect <= 0
      || lookup_attribute ("no_stack_protector", attributes))
    return;
  has_canary = flag_stack_protect == SPCT_FLAG_ALL
               || lookup_attribute ("stack_protect", attributes);
  if (flag_stack_protect != SPCT_FLAG_EXPLICIT)
    {
      has_canary |= fun->calls_alloca;
      for (tree decl : fun->local_decls)
        has_canary |= VAR_P (decl) && !is_global_var (decl)
                      && (TREE_ADDRESSABLE (decl)
                          || TREE_CODE (TREE_TYPE (decl)) == ARRAY_TYPE);
    }
  if (has_canary)
    atomic_store (top_of_frame (), unsigned_type_node, canary ());
}

void
converter::convert_return (greturn *statement)
{
  tree value = gimple_return_retval (statement);
  tree decl = DECL_RESULT (fun->decl);
  wo_type type = graph->signature->result;
  wo_value *result = type == WO_VOID ? nullptr : wo_undef (graph, type);
  if (value && !DECL_BY_REFERENCE (decl) && (result || result_address))
    {
      tree carried = carrier (TREE_TYPE (value));
      if (!AGGREGATE_TYPE_P (carried))
        {
          parts returned = carried == TREE_TYPE (value)
                               ? evaluate (value)
                               : load (locate (value), carried);
          if (result)
            result = returned[0];
          else
            store (place_at (result_address, TYPE_ALIGN_UNIT (carried)),
                   carried, returned);
        }
      else if (value != decl && graph->signature->params[0].size)
        copy_aggregate (decl, value);
    }
  if (has_canary)
    trap_if (op (WO_NE, atomic_load (top_of_frame (), unsigned_type_node),
                 canary ()),
             "__stack_chk_fail");
  wo_build (&at, WO_RETURN, WO_VOID, result, nullptr, nullptr);
}

void
converter::convert_statement (gimple *statement)
{
  switch (gimple_code (statement))
    {
    case GIMPLE_ASSIGN:
      return convert_assignment (as_a<gassign *> (statement));
    case GIMPLE_CALL:
      return convert_call (as_a<gcall *> (statement));
    case GIMPLE_COND:
      return convert_condition (as_a<gcond *> (statement));
    case GIMPLE_SWITCH:
      return convert_switch (as_a<gswitch *> (statement));
    case GIMPLE_GOTO:
      return convert_computed_goto (as_a<ggoto *> (statement));
    case GIMPLE_RETURN:
      return convert_return (as_a<greturn *> (statement));
    case GIMPLE_ASM:
      return convert_asm (as_a<gasm *> (statement));
    case GIMPLE_LABEL:
    case GIMPLE_DEBUG:
    case GIMPLE_NOP:
    case GIMPLE_PREDICT:
      return;
    default:
      refuse (where, gimple_code_name[gimple_code (statement)]);
    }
}

} // namespace wasmopt
