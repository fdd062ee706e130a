/* Bringing a function's labels and debug statements, its notes, to the new
   body.  The graph does not hold them, so that -g changes no code: those that
   stood before an origin's statement go before its first instruction.  */

#include "gimple-bridge/round-trip/writer.h"

namespace wasmopt
{

/* How many old statements may be gone through to work out a value that no
   instruction has any more.  */
const unsigned EXPRESSION_LIMIT = 3;
/* The most blocks that passes take out of a path, and how many are looked at
   to find them.  */
const unsigned PATH_LIMIT = 8, SEARCH_LIMIT = 64;

void
native_writer::move_labels (basic_block source)
{
  for (gimple_stmt_iterator it = gsi_start_bb (source);
       !gsi_end_p (it) && is_a<glabel *> (gsi_stmt (it));)
    {
      glabel *statement = as_a<glabel *> (gsi_stmt (it));
      tree label = gimple_label_label (statement);
      if (DECL_ARTIFICIAL (label) || EH_LANDING_PAD_NR (label))
        {
          gsi_next (&it);
          continue;
        }
      gsi_remove (&it, false);
      gimple_stmt_iterator start = gsi_after_labels (here);
      gsi_insert_before (&start, statement, GSI_SAME_STMT);
    }
}

/* What has the value of the old NAME here, or null.  */

tree
native_writer::debug_name (tree name, unsigned depth)
{
  if (SSA_NAME_IS_DEFAULT_DEF (name))
    return name;
  wo_value *value = trip.values[SSA_NAME_VERSION (name)];
  gimple *definition = SSA_NAME_DEF_STMT (name);
  tree found = NULL_TREE;
  if (!value || value->opcode == WO_UNDEF)
    return NULL_TREE;
  if (value->opcode == WO_CONST)
    found = operand (value);
  else if (wo_has (value, WO_IS_LEAF))
    found = leaf_operand (value);
  else if (value->block && wo_dominates (value->block, current)
           && !(value->opcode == WO_LOAD
                && value->memory.size < int_size_in_bytes (TREE_TYPE (name))))
    found = values[value->id];

  if (found)
    return value->type == CARRIED ? found
                                  : fold_convert (TREE_TYPE (name), found);
  if (depth == EXPRESSION_LIMIT || !is_gimple_assign (definition)
      || gimple_vuse (definition) || gimple_clobber_p (definition))
    return NULL_TREE;
  tree_code code = gimple_assign_rhs_code (definition);
  tree type = TREE_TYPE (name), first = gimple_assign_rhs1 (definition);
  switch (get_gimple_rhs_class (code))
    {
    case GIMPLE_SINGLE_RHS:
      return debug_value (first, depth + 1);
    case GIMPLE_UNARY_RHS:
      return debug_value (build1 (code, type, first), depth + 1);
    case GIMPLE_BINARY_RHS:
      return debug_value (
          build2 (code, type, first, gimple_assign_rhs2 (definition)),
          depth + 1);
    default:
      return NULL_TREE;
    }
}

/* A copy of EXPRESSION in terms of the new names, or null.  */

tree
native_writer::debug_value (tree expression, unsigned depth)
{
  struct state
  {
    native_writer *self;
    unsigned depth;
  } walk = { this, depth };
  auto step = [] (tree *node, int *go_inside, void *data) -> tree {
    state *walk = static_cast<state *> (data);
    *go_inside = !IS_TYPE_OR_DECL_P (*node) && TREE_CODE (*node) != SSA_NAME;
    if (TREE_CODE (*node) != SSA_NAME)
      return NULL_TREE;
    *node = walk->self->debug_name (*node, walk->depth);
    return *node ? NULL_TREE : error_mark_node;
  };
  expression = unshare_expr (expression);
  return walk_tree (&expression, step, &walk, nullptr) ? NULL_TREE
                                                       : expression;
}

void
native_writer::write_notes (wo_location number)
{
  const origin &source = trip.origins[number];
  if (source.block->index < NUM_FIXED_BLOCKS)
    return;
  gimple_stmt_iterator it = gsi_last_bb (source.block);
  if (source.statement)
    {
      it = gsi_for_stmt (source.statement);
      gsi_prev (&it);
    }
  auto_vec<gimple *, 16> notes;
  for (; !gsi_end_p (it) && is_gimple_debug (gsi_stmt (it)); gsi_prev (&it))
    notes.safe_push (gsi_stmt (it));

  where = UNKNOWN_LOCATION;
  while (!notes.is_empty ())
    {
      gimple *note = gimple_copy (notes.pop ());
      if (gimple_debug_bind_p (note) && gimple_debug_bind_has_value_p (note))
        gimple_debug_bind_set_value (
            note, debug_value (gimple_debug_bind_get_value (note), 0));
      add (note);
    }
}

/* Control has come from FROM to TO, and not through the blocks between them,
   which are gone.  What those said of variables is then not known.  */

void
native_writer::forget_between (basic_block from, basic_block to)
{
  auto near = [&] (basic_block start, bool forwards, vec<basic_block> &found,
                   hash_set<basic_block> &seen) {
    found.safe_push (start);
    unsigned next = 0;
    for (unsigned step = 0; step < PATH_LIMIT && next < SEARCH_LIMIT; step++)
      for (unsigned end = found.length (); next < end; next++)
        for (edge way : forwards ? found[next]->succs : found[next]->preds)
          {
            basic_block block = forwards ? way->dest : way->src;
            if (block != from && block != to && !seen.add (block))
              found.safe_push (block);
          }
  };
  auto_vec<basic_block> after, before;
  hash_set<basic_block> is_after, is_before;
  near (from, true, after, is_after);
  near (to, false, before, is_before);

  where = UNKNOWN_LOCATION;
  hash_set<tree> forgotten;
  for (basic_block block : after)
    if (is_before.contains (block))
      for (gimple_stmt_iterator it = gsi_start_bb (block); !gsi_end_p (it);
           gsi_next (&it))
        if (gimple_debug_bind_p (gsi_stmt (it))
            && !forgotten.add (gimple_debug_bind_get_var (gsi_stmt (it))))
          {
            gimple *note = gimple_copy (gsi_stmt (it));
            gimple_debug_bind_reset_value (note);
            add (note);
          }
}

/* Finish the old block that the notes are in, and start on TARGET, which
   BRANCHES says that a branch or switch has just chosen.  */

void
native_writer::pass_to (basic_block target, bool branches)
{
  for (unsigned step = 0; noted && step < PATH_LIMIT; step++)
    {
      basic_block from = trip.origins[noted].block;
      while (noted < trip.ranges[from->index].last)
        write_notes (++noted);
      edge onward = find_fallthru_edge (from->succs);
      if (!onward && !(branches && find_edge (from, target)))
        forget_between (from, target);
      if (!onward || onward->dest == target)
        break;
      noted = trip.ranges[onward->dest->index].first;
      write_notes (noted);
    }
  noted = trip.ranges[target->index].first;
  write_notes (noted);
}

/* Start the notes of BLOCK, whose first instruction came from FIRST.  */

void
native_writer::enter_notes (wo_block *block, basic_block first)
{
  current = block;
  basic_block source = head_of (block);
  if (block->predecessors.count == 1)
    {
      wo_value *way_in = wo_predecessor (block, 0)->last;
      noted = noted_at_end[way_in->block->id];
      if (source || !noted || trip.origins[noted].block != first)
        pass_to (source ? source : first, way_in->opcode != WO_JUMP);
      return;
    }

  noted = 0;
  source = source ? source : first;
  for (unsigned i = 0; i < block->predecessors.count; i++)
    {
      wo_value *way_in = wo_predecessor (block, i)->last;
      basic_block from = trip.origins[way_in->location].block;
      if (from
          && (!find_edge (from, source)
              || (way_in->opcode == WO_JUMP
                  && !find_fallthru_edge (from->succs))))
        forget_between (from, source);
    }
  pass_to (source, false);
}

/* Write the notes that come before VALUE.  */

void
native_writer::advance_notes (wo_value *value)
{
  const origin &source = trip.origins[value->location];
  /* A pass may copy a load to the end of a block that it was not in.  */
  bool may_have_moved
      = value->opcode == WO_LOAD
        && trip.origins[value->next->location].block != source.block;
  if (!MAY_HAVE_DEBUG_STMTS || !source.block || value->opcode == WO_PHI
      || may_have_moved || safe_dyn_cast<gphi *> (source.statement))
    return;
  if (value->block != current)
    enter_notes (value->block, source.block);
  if (trip.origins[noted].block != source.block)
    pass_to (source.block, false);
  while (noted < value->location)
    write_notes (++noted);
  noted_at_end[current->id] = noted;
}

} // namespace wasmopt
