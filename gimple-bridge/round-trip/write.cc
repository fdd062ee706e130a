/* Replacing a function's body by its graph, with the statements, names, counts
   and landing pads that the graph's parts stand for.  */

#include "gimple-bridge/round-trip/writer.h"

namespace wasmopt
{

/* Tell the new NAME, which has OLD's value, what GCC has found of that.  */

static void
copy_facts (tree name, tree old)
{
  if (POINTER_TYPE_P (TREE_TYPE (old)))
    duplicate_ssa_name_ptr_info (name, SSA_NAME_PTR_INFO (old));
  else if (INTEGRAL_TYPE_P (TREE_TYPE (old)) && SSA_NAME_RANGE_INFO (old))
    copy_range (name, old);
}

tree
native_writer::slot_variable (wo_slot *slot)
{
  return *trip.variables.get (slot);
}

tree
native_writer::object_of (wo_value *leaf)
{
  return leaf->opcode == WO_SLOT ? slot_variable (leaf->address.slot)
                                 : *trip.objects.get (leaf->address.symbol);
}

tree
native_writer::leaf_operand (wo_value *leaf)
{
  if (leaf->opcode == WO_PARAM)
    return trip.parameters[leaf->index];
  return address_in (object_of (leaf), leaf->address.offset);
}

tree
native_writer::operand (wo_value *value)
{
  if (value->type == CARRIED && value->opcode == WO_CONST)
    return unshare_expr (trip.constants[value->bits[0]]);
  return writer::operand (value);
}

/* C gives no meaning to the one case that traps.  */

tree
native_writer::signed_remainder (tree a, tree b)
{
  return emit (TRUNC_MOD_EXPR, TREE_TYPE (a), a, b);
}

/* The type of what reaches PHI, which a pass has made.  */

tree
native_writer::carried_type (wo_value *phi)
{
  auto_vec<wo_value *> work;
  hash_set<wo_value *> seen;
  for (work.safe_push (phi); !work.is_empty ();)
    {
      wo_value *value = work.pop ();
      gimple *statement = trip.origins[value->location].statement;
      if (value->opcode == WO_CONST)
        return TREE_TYPE (operand (value));
      if (wo_has (value, WO_CALLS))
        return TREE_TYPE (gimple_get_lhs (statement));
      for (unsigned i = 0; i < value->operand_count; i++)
        if (!seen.add (wo_operand (value, i)))
          work.safe_push (wo_operand (value, i));
    }
  internal_error ("wasmopt found a phi of nothing");
}

tree
native_writer::phi_result (wo_value *phi)
{
  if (phi->type != CARRIED)
    return writer::phi_result (phi);
  if (gphi *old
      = safe_dyn_cast<gphi *> (trip.origins[phi->location].statement))
    return copy_ssa_name (gimple_phi_result (old));
  return make_ssa_name (carried_type (phi));
}

/* VALUE, which was of TYPE before it came into the graph.  */

tree
native_writer::coerce (tree type, wo_value *value)
{
  if (value->opcode == WO_UNDEF)
    return get_or_create_ssa_default_def (cfun, create_tmp_reg (type));
  if (value->type == CARRIED)
    return operand (value);
  if (TREE_CODE (type) != BOOLEAN_TYPE || TYPE_PRECISION (type) != 1
      || int_size_in_bytes (type) != 1 || value->opcode == WO_CONST)
    return operand_as (type, value);
  /* A conversion would clear the other bits again.  */
  return copy (build1 (VIEW_CONVERT_EXPR, type,
                       operand_as (unsigned_char_type_node, value)));
}

tree
native_writer::phi_argument (wo_value *value, tree result)
{
  return coerce (TREE_TYPE (result), value);
}

/* A name for VALUE that can take the place of NAME in a kept statement, and
   of which GCC knows as much.  */

tree
native_writer::stand_in (tree name, wo_value *value)
{
  tree type = TREE_TYPE (name), held = coerce (type, value);
  if (value->type == CARRIED && TREE_CODE (held) == SSA_NAME)
    return held;
  tree result = make_ssa_name (type);
  add (gimple_build_assign (result, held));
  copy_facts (result, name);
  return result;
}

tree
native_writer::write_call (wo_value *call)
{
  unsigned number = wo_operand (call, 0)->bits[0];
  if (!strcmp (wo_callee (call)->address.symbol->name, COPY_NAME))
    {
      tree name = ssa_name (number);
      tree value = coerce (TREE_TYPE (name), wo_operand (call, 1));
      if (call->type != CARRIED)
        return copy (value);
      tree result = copy_ssa_name (name);
      add (gimple_build_assign (result, value));
      bitmap_set_bit (kept_names, SSA_NAME_VERSION (result));
      return result;
    }

  gimple *old = trip.origins[number].statement, *statement = gimple_copy (old);
  unsigned next = 1;
  for_each_operand (statement, [&] (tree &operand) {
    wo_value *value = wo_operand (call, next++);
    if (!DECL_P (operand))
      operand = stand_in (operand, value);
  });
  gcc_assert (next == call->operand_count - 1);
  if (gimple_has_mem_ops (statement))
    {
      gimple_set_vuse (statement, NULL_TREE);
      gimple_set_vdef (statement, NULL_TREE);
    }
  if (is_ctrl_stmt (statement))
    {
      pending = statement;
      return NULL_TREE;
    }

  tree result = NULL_TREE;
  if (call->type != WO_VOID)
    {
      result = copy_ssa_name (gimple_get_lhs (old));
      gimple_set_lhs (statement, result);
      copy_facts (result, gimple_get_lhs (old));
      bitmap_set_bit (kept_names, SSA_NAME_VERSION (result));
    }
  add (statement);
  if (lookup_stmt_eh_lp (old) < 0)
    add_stmt_to_eh_lp (statement, lookup_stmt_eh_lp (old));
  return result;
}

eh_landing_pad
native_writer::pad_for (wo_value *landing)
{
  wo_value *invoke = wo_predecessor (landing->block, 0)->last;
  eh_landing_pad pad = get_eh_landing_pad_from_number (
      lookup_stmt_eh_lp (trip.origins[invoke->location].statement));
  EH_LANDING_PAD_NR (pad->post_landing_pad) = 0;
  return pad;
}

/* The old block that BLOCK starts as, or null.  */

basic_block
native_writer::head_of (wo_block *block)
{
  basic_block old = block->id < trip.sources.length ()
                        ? trip.sources[block->id].block
                        : nullptr;
  return old && trip.heads[old->index] == block ? old : nullptr;
}

/* Counts that the passes have left alone keep all that GCC knows of them, such
   as that they were measured.  */

void
native_writer::start_block (wo_block *block)
{
  round_trip::block_source source = {};
  if (block->id < trip.sources.length ())
    source = trip.sources[block->id];
  const int scale = 1 << 16;
  here->count
      = source.block && source.frequency == block->frequency
            ? source.block->count
            : ENTRY_BLOCK_PTR_FOR_FN (cfun)
                  ->count
                  .apply_scale (
                      (int64_t) (MIN (block->frequency, 1e9F) * scale), scale)
                  .guessed ();
  if (basic_block old = head_of (block))
    move_labels (old);
}

void
native_writer::describe_edge (wo_edge *source, edge target)
{
  round_trip::edge_source *old = trip.edges.get (source);
  float likelihood = MAX (0, MIN (source->probability, 1));
  if (target->flags & EDGE_FALLTHRU)
    target->probability = profile_probability::always ();
  else if (old && old->probability == source->probability)
    target->probability = old->way->probability;
  else
    target->probability = profile_probability::from_reg_br_prob_base (
                              (int) (likelihood * REG_BR_PROB_BASE))
                              .guessed ();
  if (old)
    target->goto_locus = old->way->goto_locus;
}

void
native_writer::write_return (wo_value *value)
{
  tree type = TREE_TYPE (DECL_RESULT (cfun->decl));
  wo_value *result = value->operand_count ? wo_operand (value, 0) : nullptr;
  add_return (gimple_build_return (result && result->opcode != WO_UNDEF
                                       ? coerce (type, result)
                                       : NULL_TREE));
}

void
native_writer::write_instruction (wo_value *value)
{
  advance_notes (value);
  where = trip.origins[value->location].where;
  gimple *statement = nullptr;
  if (wo_has (value, WO_ENDS_BLOCK))
    std::swap (statement, pending);

  if (statement && value->opcode == WO_RETURN)
    add_return (as_a<greturn *> (statement));
  else if (value->opcode == WO_BRANCH
           && wo_has (wo_operand (value, 0), WO_CALLS))
    {
      add (statement);
      leave (value->block->successors.items[0], EDGE_TRUE_VALUE);
      leave (value->block->successors.items[1], EDGE_FALSE_VALUE);
    }
  else
    writer::write_instruction (value);
}

/* Lead the function's entry to ENTRY.  Its loops are found anew, and are told
   what was asked and guessed of the old ones, but no bounds: two loops may
   have become one.  */

void
native_writer::remove_old_body (basic_block entry)
{
  struct hint
  {
    int header;
    unsigned short unroll;
    HOST_WIDE_INT rounds, likely_most;
  };
  auto_vec<hint> hints;
  for (basic_block old = ENTRY_BLOCK_PTR_FOR_FN (cfun)->next_bb; old != entry;
       old = old->next_bb)
    {
      class loop *around = old->loop_father;
      wo_block *head = trip.heads[old->index];
      if (around->header == old && head->function)
        hints.safe_push ({ first_blocks[head->id]->index, around->unroll,
                           get_estimated_loop_iterations_int (around),
                           get_likely_max_loop_iterations_int (around) });
      /* GCC would mend these as the names in them go.  */
      for (gimple_stmt_iterator it = gsi_start_bb (old); !gsi_end_p (it);)
        if (is_gimple_debug (gsi_stmt (it)))
          gsi_remove (&it, true);
        else
          gsi_next (&it);
    }

  edge start = single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  remove_edge (start);
  make_single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun), entry, EDGE_FALLTHRU);
  delete_unreachable_blocks ();
  calculate_dominance_info (CDI_DOMINATORS);
  fix_loop_structure (nullptr);

  for (const hint &each : hints)
    {
      basic_block header = BASIC_BLOCK_FOR_FN (cfun, each.header);
      if (!header || header->loop_father->header != header)
        continue;
      class loop *found = header->loop_father;
      found->unroll = each.unroll;
      if (each.rounds >= 0)
        record_niter_bound (found, each.rounds, true, false);
      if (each.likely_most >= 0)
        record_niter_bound (found, each.likely_most, false, false);
    }
}

/* To GCC a variable lives from where its name appears to a clobber.  If two
   sums with its address have become one, that may serve a later life without
   naming it.  */

void
native_writer::find_shared_sums ()
{
  hash_map<tree, unsigned> counts;
  for (const auto &sum : trip.address_sums)
    counts.get_or_insert (sum.second)++;
  for (const auto &sum : trip.address_sums)
    if (!sum.first->block && !is_addressing (sum.first)
        && *counts.get (sum.second) > 1)
      hidden_variables.add (sum.second);
}

/* Remove the sums and comparisons that their users made again.  A variable
   that is used unnamed must not lend its place in the frame.  */

void
native_writer::tidy ()
{
  auto_bitmap unused;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);)
      {
        gimple *statement = gsi_stmt (it);
        tree result = gimple_get_lhs (statement);
        if (gimple_clobber_p (statement) && hidden_variables.contains (result))
          {
            gsi_remove (&it, true);
            continue;
          }
        if (result && TREE_CODE (result) == SSA_NAME && has_zero_uses (result)
            && !bitmap_bit_p (kept_names, SSA_NAME_VERSION (result)))
          bitmap_set_bit (unused, SSA_NAME_VERSION (result));
        gsi_next (&it);
      }
  simple_dce_from_worklist (unused);
}

void
native_writer::replace_body ()
{
  free_dominance_info (CDI_DOMINATORS);
  free_dominance_info (CDI_POST_DOMINATORS);
  wo_compute_dominators (graph);
  noted_at_end.safe_grow_cleared (graph->block_id_limit);
  remove_old_body (write_body ());
  find_shared_sums ();
  tidy ();
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    gimple_purge_dead_eh_edges (block);
}

void
round_trip::write_back ()
{
  native_writer (*this).replace_body ();
}

} // namespace wasmopt
