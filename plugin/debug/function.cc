/* Converting a function so that a debugger can follow it:
   wasm/debug/source.h's points, scopes and bindings, from GIMPLE's locations,
   blocks and debug statements.  */

#include "plugin/debug/debug.h"
#include "plugin/sanitize/sanitize.h"

namespace wasmopt
{

/* Of the function that is being compiled.  */
static vec<location_t> point_locations;

location_t
gcc_location (wo_location location)
{
  return location < WO_FIRST_POINT
             ? location
             : LOCATION_LOCUS (point_locations[location - WO_FIRST_POINT]);
}

namespace
{

/* Without optimisation, a variable is expected to show all through its scope.
   So each value that one gets is also stored in the frame, with or without -g.
   Only a program writes more variables than this, and their copies would
   triple a function that is already near the engines' limit on size.  */

const unsigned most_kept_variables = 1000;

bool
should_keep_variables (function *fun)
{
  if (global_options.x_optimize)
    return false;
  hash_set<tree> variables;
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, fun)
  if (SSA_NAME_VAR (name) && !DECL_IGNORED_P (SSA_NAME_VAR (name))
      && !variables.add (SSA_NAME_VAR (name))
      && variables.elements () > most_kept_variables)
    return false;
  return true;
}

class keeping_converter : public sanitizing_converter
{
public:
  using sanitizing_converter::sanitizing_converter;

protected:
  void convert_block (basic_block source) override;
  void convert_statement (gimple *statement) override;
  bool keeps_variables () const final
  {
    return keeps;
  }

private:
  void keep (tree name);

  const bool keeps = should_keep_variables (fun);
  bool has_started = false;
};

void
keeping_converter::keep (tree name)
{
  tree decl = name ? SSA_NAME_VAR (name) : NULL_TREE;
  if (!decl || (DECL_IGNORED_P (decl) && TREE_CODE (decl) != RESULT_DECL)
      || !names[SSA_NAME_VERSION (name)].count
      || (at.before == nullptr && at.block->last
          && wo_has (at.block->last, WO_ENDS_BLOCK)))
    return;
  place cell = place_at (variable_address (decl), DECL_ALIGN_UNIT (decl));
  cell.is_volatile = true;
  store (*this, cell, TREE_TYPE (name), names[SSA_NAME_VERSION (name)]);
}

void
keeping_converter::convert_block (basic_block source)
{
  if (!has_started && keeps)
    {
      wo_builder onward = at;
      at = wo_builder_before (at.block->last);
      for (tree parm = DECL_ARGUMENTS (fun->decl); parm;
           parm = DECL_CHAIN (parm))
        keep (ssa_default_def (fun, parm));
      if (DECL_BY_REFERENCE (DECL_RESULT (fun->decl)))
        keep (ssa_default_def (fun, DECL_RESULT (fun->decl)));
      at = onward;
    }
  has_started = true;
  converter::convert_block (source);
}

void
keeping_converter::convert_statement (gimple *statement)
{
  sanitizing_converter::convert_statement (statement);
  tree name;
  ssa_op_iter it;
  if (keeps)
    FOR_EACH_SSA_TREE_OPERAND (name, statement, it, SSA_OP_DEF)
  if (SSA_NAME_VAR (name) && TREE_CODE (SSA_NAME_VAR (name)) != RESULT_DECL)
    keep (name);
}

class describing_converter : public keeping_converter
{
public:
  describing_converter (unit &owner, function *fun, describer &unit_describer,
                        wo_source &source);
  /* Finish the source, once the graph is made.  */
  void describe ();

private:
  void convert_block (basic_block source) override;
  void convert_statement (gimple *statement) override;

  void add_point (location_t location);
  void add_binding (tree decl, tree value);
  unsigned holder_for (tree decl);
  wo_term address_term (tree reference);
  wo_term term_for (tree value, unsigned depth);
  void locate_variable (wo_entry *entry, tree decl);
  void add_variable (wo_entry *parent, tree decl);
  void add_variables (wo_entry *parent, tree block);
  unsigned scope_for (tree block);
  void add_predecessors ();

  describer &entries;
  wo_source &told;
  /* What bindings and blocks stand for, until the graph is whole.  */
  auto_vec<tree> bound_values;
  auto_vec<basic_block> block_order;
  hash_map<tree, unsigned> holders, scopes;
  /* GCC's debug temporaries, each with its one value or else null.  */
  hash_map<tree, tree> temporaries;
  /* Aggregates that GCC has split, whose memory may be out of date.  */
  hash_set<tree> split;
  location_t last_location = UNKNOWN_LOCATION;
};

describing_converter::describing_converter (unit &owner, function *fun,
                                            describer &unit_describer,
                                            wo_source &source)
    : keeping_converter (owner, fun), entries (unit_describer), told (source)
{
  told.dwarf = entries.dwarf;
  point_locations.truncate (0);
  block_order.safe_push (ENTRY_BLOCK_PTR_FOR_FN (fun));
  WO_PUSH (told.blocks, wo_source_block ());
  /* With no debug statements, nothing would tell when a parameter changes.  */
  for (tree parm = DECL_ARGUMENTS (fun->decl); parm; parm = DECL_CHAIN (parm))
    if (MAY_HAVE_DEBUG_BIND_STMTS && target_for_debug_bind (parm))
      add_binding (parm, ssa_default_def (fun, parm));
  add_point (DECL_SOURCE_LOCATION (fun->decl));
}

void
describing_converter::add_point (location_t location)
{
  wo_point point = entries.point_at (location);
  point.block = told.blocks.count - 1;
  point.binding_end = told.bindings.count;
  at.location = WO_FIRST_POINT + told.points.count;
  WO_PUSH (told.points, point);
  point_locations.safe_push (location);
}

unsigned
describing_converter::holder_for (tree decl)
{
  bool known;
  unsigned &holder = holders.get_or_insert (decl, &known);
  if (!known)
    {
      holder = told.holders.count;
      WO_PUSH (told.holders, wo_holder ());
    }
  return holder;
}

void
describing_converter::add_binding (tree decl, tree value)
{
  if (TREE_CODE (decl) == DEBUG_EXPR_DECL)
    {
      bool known;
      tree &only = temporaries.get_or_insert (decl, &known);
      only = known ? NULL_TREE : value;
    }
  else if (VAR_P (decl) && DECL_HAS_DEBUG_EXPR_P (decl))
    split.add (get_base_address (DECL_DEBUG_EXPR (decl)) ?: decl);
  else if (VAR_P (decl) || TREE_CODE (decl) == PARM_DECL)
    {
      wo_source_binding binding = { holder_for (decl), {} };
      WO_PUSH (told.bindings, binding);
      bound_values.safe_push (value);
      WO_LAST (told.blocks).binding_end = told.bindings.count;
    }
}

void
describing_converter::convert_block (basic_block source)
{
  wo_source_block block = { told.bindings.count, told.bindings.count, 0, 0 };
  WO_PUSH (told.blocks, block);
  block_order.safe_push (source);

  /* A block of nothing but a jump has a line only on its edge.  */
  last_location
      = single_succ_p (source)
                && gsi_end_p (gsi_start_nondebug_after_labels_bb (source))
            ? single_succ_edge (source)->goto_locus
            : UNKNOWN_LOCATION;
  add_point (last_location);
  keeping_converter::convert_block (source);
}

void
describing_converter::convert_statement (gimple *statement)
{
  if (gimple_debug_bind_p (statement))
    add_binding (gimple_debug_bind_get_var (statement),
                 gimple_debug_bind_get_value (statement));
  else if (gimple_debug_source_bind_p (statement))
    add_binding (gimple_debug_source_bind_get_var (statement), NULL_TREE);
  if (is_gimple_debug (statement))
    return;

  if (LOCATION_LOCUS (gimple_location (statement)) != UNKNOWN_LOCATION)
    last_location = gimple_location (statement);
  add_point (last_location);
  keeping_converter::convert_statement (statement);
}

/* The address of REFERENCE, if it is part of a variable in memory.  */

wo_term
describing_converter::address_term (tree reference)
{
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset (reference, &offset);
  wo_value **address = base ? addresses.get (base) : nullptr;
  if (!address || split.contains (base))
    return {};
  return { true, *address, offset.to_constant () };
}

static bool
is_word (tree type)
{
  return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
         && TYPE_PRECISION (type) <= 64;
}

/* VALUE as a term, if it is one.  A debugger reads only as many bytes as the
   variable has, so a conversion may narrow but not widen.  */

wo_term
describing_converter::term_for (tree value, unsigned depth)
{
  const unsigned deepest = 8;
  if (!value || depth == deepest)
    return {};
  tree type = TREE_TYPE (value);
  switch (TREE_CODE (value))
    {
    case SSA_NAME:
      {
        parts found = names[SSA_NAME_VERSION (value)];
        return { found.count == 1, found.count == 1 ? found[0] : nullptr, 0 };
      }
    case DEBUG_EXPR_DECL:
      {
        tree *only = temporaries.get (value);
        return term_for (only ? *only : NULL_TREE, depth + 1);
      }
    case INTEGER_CST:
      return { is_word (type), nullptr, (int64_t) TREE_INT_CST_LOW (value) };
    case REAL_CST:
      {
        int64_t bits = 0;
        bool fits
            = native_encode_expr (value, (unsigned char *) &bits, sizeof bits);
        return { fits, nullptr, bits };
      }
    case ADDR_EXPR:
      return address_term (TREE_OPERAND (value, 0));
CASE_CONVERT:
  {
    tree from = TREE_TYPE (TREE_OPERAND (value, 0));
    if (!is_word (type) || !is_word (from) || !type_has_mode_precision_p (type)
        || TYPE_PRECISION (type) > TYPE_PRECISION (from))
      return {};
    return term_for (TREE_OPERAND (value, 0), depth + 1);
  }
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      {
        tree addend = TREE_OPERAND (value, 1);
        if (!is_word (type) || !type_has_mode_precision_p (type)
            || TREE_CODE (addend) != INTEGER_CST)
          return {};
        wo_term sum = term_for (TREE_OPERAND (value, 0), depth + 1);
        sum.number
            = (int64_t) (sum.number + (uint64_t) int_cst_value (addend));
        return sum;
      }
    default:
      return {};
    }
}

void
describing_converter::locate_variable (wo_entry *entry, tree decl)
{
  wo_source_variable variable
      = { entry, 0, entries.is_by_reference (decl), 0 };
  if (is_global_var (decl))
    return;

  /* It may stand for a part of something else, as a variable-length array
     does, or a named result, or a variable that nested functions use.  */
  if (DECL_HAS_VALUE_EXPR_P (decl) && !variable.indirect)
    {
      poly_int64 offset;
      decl = get_addr_base_and_unit_offset (DECL_VALUE_EXPR (decl), &offset);
      if (!decl)
        return;
      variable.indirect
          = TREE_CODE (decl) == MEM_REF || TREE_CODE (decl) == INDIRECT_REF;
      if (TREE_CODE (decl) == MEM_REF)
        offset += mem_ref_offset (decl).force_shwi ();
      if (variable.indirect)
        decl = TREE_OPERAND (decl, 0);
      variable.offset = offset.to_constant ();
      if (!DECL_P (decl) || (!variable.indirect && !addresses.get (decl)))
        return;
    }
  variable.holder = holder_for (decl);
  told.holders.items[variable.holder].address = address_term (
      DECL_HAS_VALUE_EXPR_P (decl) ? DECL_VALUE_EXPR (decl) : decl);
  WO_PUSH (told.variables, variable);
}

void
describing_converter::add_variable (wo_entry *parent, tree decl)
{
  if ((!VAR_P (decl) && TREE_CODE (decl) != PARM_DECL) || !DECL_NAME (decl)
      || DECL_IGNORED_P (decl) || DECL_NAMELESS (decl) || DECL_EXTERNAL (decl))
    return;

  /* A bound gets an entry of its own, with no name, in the same scope.  */
  struct beside : bound_finder
  {
    describing_converter *body;
    wo_entry *scope;

    wo_entry *bound_entry (tree bound) override
    {
      wo_entry *entry = wo_new_child (scope, DW_TAG_variable);
      wo_set_flag (entry, DW_AT_artificial);
      wo_set_reference (entry, DW_AT_type,
                        body->entries.type_entry (TREE_TYPE (bound)));
      body->locate_variable (entry, bound);
      return entry;
    }
  } bounds;
  bounds.body = this;
  bounds.scope = parent;
  locate_variable (entries.variable_entry (parent, decl, &bounds), decl);
}

/* GCC lists an inlined function's parameters last to first.  */

void
describing_converter::add_variables (wo_entry *parent, tree block)
{
  auto is_parameter = [] (tree decl) {
    return VAR_P (decl) && TREE_CODE (DECL_ORIGIN (decl)) == PARM_DECL;
  };
  auto_vec<tree, 8> parameters;
  for (tree decl = BLOCK_VARS (block); decl; decl = DECL_CHAIN (decl))
    if (is_parameter (decl))
      parameters.safe_push (decl);
  parameters.qsort ([] (const void *a, const void *b) {
    return (int) (DECL_UID (DECL_ORIGIN (*static_cast<const tree *> (a)))
                  - DECL_UID (DECL_ORIGIN (*static_cast<const tree *> (b))));
  });
  for (tree decl : parameters)
    add_variable (parent, decl);
  for (tree decl = BLOCK_VARS (block); decl; decl = DECL_CHAIN (decl))
    if (!is_parameter (decl))
      add_variable (parent, decl);
  for (unsigned i = 0; i < BLOCK_NUM_NONLOCALIZED_VARS (block); i++)
    if (VAR_P (BLOCK_NONLOCALIZED_VAR (block, i))
        && TREE_STATIC (BLOCK_NONLOCALIZED_VAR (block, i)))
      add_variable (parent, BLOCK_NONLOCALIZED_VAR (block, i));
}

/* Only a block that has variables or is an inlined call gets a scope.  */

unsigned
describing_converter::scope_for (tree block)
{
  if (!block || TREE_CODE (block) != BLOCK
      || block == DECL_INITIAL (fun->decl))
    return 0;
  if (unsigned *known = scopes.get (block))
    return *known;
  unsigned index = scope_for (BLOCK_SUPERCONTEXT (block));
  tree origin = inlined_function_outer_scope_p (block)
                    ? block_ultimate_origin (block)
                    : NULL_TREE;
  bool is_call = origin && TREE_CODE (origin) == FUNCTION_DECL;
  if (is_call
      || (entries.is_full
          && (BLOCK_VARS (block) || BLOCK_NUM_NONLOCALIZED_VARS (block))))
    {
      wo_entry *entry
          = wo_new_entry (entries.dwarf, is_call ? DW_TAG_inlined_subroutine
                                                 : DW_TAG_lexical_block);
      if (is_call)
        {
          wo_point call = entries.point_at (BLOCK_SOURCE_LOCATION (block));
          wo_set_reference (entry, DW_AT_abstract_origin,
                            entries.inlined_entry (origin));
          if (call.line)
            {
              wo_set_number (entry, DW_AT_call_file, call.file);
              wo_set_number (entry, DW_AT_call_line, call.line);
              wo_set_number (entry, DW_AT_call_column, call.column);
            }
        }
      wo_scope scope = { entry, index, told.variables.count, 0 };
      if (entries.is_full)
        add_variables (entry, block);
      scope.variable_end = told.variables.count;
      index = told.scopes.count;
      WO_PUSH (told.scopes, scope);
    }
  scopes.put (block, index);
  return index;
}

void
describing_converter::add_predecessors ()
{
  auto_vec<unsigned> numbers;
  numbers.safe_grow_cleared (last_basic_block_for_fn (fun));
  for (unsigned i = 0; i < block_order.length (); i++)
    numbers[block_order[i]->index] = i + 1;
  for (unsigned i = 0; i < block_order.length (); i++)
    {
      told.blocks.items[i].first_predecessor = told.predecessors.count;
      for (edge way : block_order[i]->preds)
        if (numbers[way->src->index])
          WO_PUSH (told.predecessors, numbers[way->src->index] - 1);
      told.blocks.items[i].predecessor_end = told.predecessors.count;
    }
}

void
describing_converter::describe ()
{
  add_predecessors ();
  for (unsigned i = 0; i < told.bindings.count; i++)
    told.bindings.items[i].value = term_for (bound_values[i], 0);

  wo_scope whole = { entries.function_entry (fun->decl), WO_NOTHING, 0, 0 };
  if (entries.is_full)
    {
      for (tree parm = DECL_ARGUMENTS (fun->decl); parm;
           parm = DECL_CHAIN (parm))
        add_variable (whole.entry, parm);
      if (stdarg_p (TREE_TYPE (fun->decl)))
        wo_new_child (whole.entry, DW_TAG_unspecified_parameters);
      if (TREE_CODE (DECL_INITIAL (fun->decl)) == BLOCK)
        add_variables (whole.entry, DECL_INITIAL (fun->decl));
    }
  whole.variable_end = told.variables.count;
  WO_PUSH (told.scopes, whole);
  for (unsigned i = 0; i < told.points.count; i++)
    told.points.items[i].scope
        = scope_for (LOCATION_BLOCK (point_locations[i]));
}

} // namespace

wo_function *
convert_for_debugging (unit &owner, function *fun, describer *describer,
                       wo_source &source)
{
  /* A parameter that nothing reads has no name yet.  */
  for (tree parm = DECL_ARGUMENTS (fun->decl); parm; parm = DECL_CHAIN (parm))
    if (is_gimple_reg (parm))
      get_or_create_ssa_default_def (fun, parm);
  try
    {
      if (!describer || DECL_IGNORED_P (fun->decl))
        return keeping_converter (owner, fun).run ();
      describing_converter conversion (owner, fun, *describer, source);
      wo_function *graph = conversion.run ();
      conversion.describe ();
      wo_start_trail (graph, &source);
      return graph;
    }
  catch (const refusal &)
    {
      return nullptr;
    }
}

} // namespace wasmopt
