/* Making a new function of a graph that did not come from GIMPLE.  */

#include "gimple-bridge/write/writer.h"

namespace wasmopt
{

tree
function_type_of (const wo_signature *signature)
{
  auto_vec<tree, 16> types;
  for (unsigned i = 0; i < signature->fixed_count; i++)
    types.safe_push (tree_type (signature->params[i].type));
  return (signature->variadic ? build_varargs_function_type_array
                              : build_function_type_array) (
      tree_type (signature->result), (int) types.length (), types.address ());
}

namespace
{

class fresh_writer : writer
{
public:
  fresh_writer (wo_function *graph, tree (*decl_of) (wo_symbol *),
                location_t (*place_of) (wo_location))
      : writer (graph), decl_of (decl_of), place_of (place_of)
  {
  }
  void write (tree decl);

private:
  tree (*const decl_of) (wo_symbol *);
  location_t (*const place_of) (wo_location);
  auto_vec<tree> parameters, variables;
  basic_block marked_block = nullptr;
  location_t marked = UNKNOWN_LOCATION;

  void mark_statement ();
  void write_instruction (wo_value *value) final;
  tree leaf_operand (wo_value *leaf) final;
  tree reference (wo_value *access, tree type) final;
  tree write_call (wo_value *call) final;
  tree slot_variable (wo_slot *slot) final;
  eh_landing_pad pad_for (wo_value *landing) final;
  tree object_of (wo_value *leaf);
  void declare_parameters (tree decl);
};

/* A pointer to a type that has alias set NUMBER to itself.  The types must be
   the same in all functions, which GCC may inline into each other.  */

tree
pointer_for_set (int number)
{
  static hash_map<int_hash<int, 0, -1>, tree> pointers;
  bool known;
  tree &pointer = pointers.get_or_insert (number, &known);
  if (!known)
    {
      tree type = make_node (RECORD_TYPE);
      layout_type (type);
      TYPE_ALIAS_SET (type) = new_alias_set ();
      pointer = build_pointer_type (type);
    }
  return pointer;
}

bool
is_same_line (location_t a, location_t b)
{
  return LOCATION_LINE (a) == LOCATION_LINE (b)
         && LOCATION_FILE (a) == LOCATION_FILE (b);
}

/* A debugger steps from marker to marker, which GCC keeps in order however it
   moves the code.  The function's own line has only the prologue.  */

void
fresh_writer::mark_statement ()
{
  if (where == UNKNOWN_LOCATION
      || is_same_line (where, cfun->function_start_locus)
      || (marked_block == here && is_same_line (where, marked)))
    return;
  add (gimple_build_debug_begin_stmt (LOCATION_BLOCK (where), where));
  cfun->debug_nonbind_markers = true;
  marked_block = here;
  marked = where;
}

void
fresh_writer::write_instruction (wo_value *value)
{
  if (place_of && value->opcode != WO_PHI && value->opcode != WO_LANDING)
    {
      where = place_of (value->location);
      if (value->opcode != WO_JUMP)
        mark_statement ();
    }
  writer::write_instruction (value);
}

tree
fresh_writer::slot_variable (wo_slot *slot)
{
  if (variables.length () <= slot->id)
    variables.safe_grow_cleared (slot->id + 1);
  tree &variable = variables[slot->id];
  if (!variable)
    {
      variable = create_tmp_var (
          build_array_type_nelts (char_type_node, MAX (slot->size, 1)),
          "slot");
      SET_DECL_ALIGN (variable, slot->align * BITS_PER_UNIT);
      DECL_USER_ALIGN (variable) = true;
    }
  return variable;
}

tree
fresh_writer::object_of (wo_value *leaf)
{
  tree object = leaf->opcode == WO_SLOT ? slot_variable (leaf->address.slot)
                                        : decl_of (leaf->address.symbol);
  TREE_ADDRESSABLE (object) = true;
  return object;
}

tree
fresh_writer::leaf_operand (wo_value *leaf)
{
  if (leaf->opcode == WO_PARAM)
    return get_or_create_ssa_default_def (cfun, parameters[leaf->index]);
  return address_in (object_of (leaf), leaf->address.offset);
}

tree
fresh_writer::reference (wo_value *access, tree type)
{
  const wo_memory_ref &memory = access->memory;
  wo_value *address = wo_operand (access, 0);
  uint64_t offset = memory.offset;
  if (address->opcode == WO_ADD && wo_operand (address, 1)->opcode == WO_CONST)
    {
      offset += wo_operand (address, 1)->bits[0];
      address = wo_operand (address, 0);
    }

  tree pointer;
  if (memory.symbol)
    pointer = emit (POINTER_PLUS_EXPR, ptr_type_node,
                    address_in (decl_of (memory.symbol), 0),
                    operand_as (sizetype, address));
  else if (address->opcode == WO_ADDRESS || address->opcode == WO_SLOT)
    {
      pointer = address_in (object_of (address), 0);
      offset += address->address.offset;
    }
  else
    pointer = operand_as (ptr_type_node, address);
  return memory_at (type, pointer, (int64_t) offset,
                    memory.alias_set ? pointer_for_set (memory.alias_set)
                                     : aliases_anything ());
}

tree
fresh_writer::write_call (wo_value *call)
{
  tree type = function_type_of (call->signature);
  wo_value *callee = wo_callee (call);
  tree decl = callee->opcode == WO_ADDRESS && !callee->address.offset
                  ? decl_of (callee->address.symbol)
                  : NULL_TREE;
  bool is_direct = decl && TREE_CODE (decl) == FUNCTION_DECL;
  /* A declaration may have pointers and signed integers for our words.  */
  if (is_direct && prototype_p (TREE_TYPE (decl))
      && (unsigned) type_num_arguments (TREE_TYPE (decl))
             == call->signature->fixed_count)
    type = TREE_TYPE (decl);

  auto_vec<tree, 16> arguments;
  tree parameter = TYPE_ARG_TYPES (type);
  for (unsigned i = 0; i < call->signature->param_count; i++)
    if (i < call->signature->fixed_count)
      {
        arguments.safe_push (
            operand_as (TREE_VALUE (parameter), wo_operand (call, i)));
        parameter = TREE_CHAIN (parameter);
      }
    else
      arguments.safe_push (operand (wo_operand (call, i)));
  gcall *statement = gimple_build_call_vec (
      is_direct ? decl : copy (operand_as (build_pointer_type (type), callee)),
      arguments);
  gimple_call_set_fntype (statement, type);

  tree result = NULL_TREE;
  if (call->type != WO_VOID && gimple_call_noreturn_p (statement))
    result = build_zero_cst (tree_type (call->type));
  else if (call->type != WO_VOID)
    gimple_call_set_lhs (statement, result = make_ssa_name (TREE_TYPE (type)));
  gimple_call_set_tail (statement, call->flags & WO_TAIL_CALL);
  gimple_call_set_must_tail (statement, call->flags & WO_TAIL_CALL);
  add (statement);
  return result;
}

eh_landing_pad
fresh_writer::pad_for (wo_value *)
{
  return gen_eh_landing_pad (gen_eh_region_cleanup (nullptr));
}

void
fresh_writer::declare_parameters (tree decl)
{
  tree result = build_decl (where, RESULT_DECL, NULL_TREE,
                            TREE_TYPE (TREE_TYPE (decl)));
  DECL_ARTIFICIAL (result) = DECL_IGNORED_P (result) = true;
  DECL_CONTEXT (result) = decl;
  DECL_RESULT (decl) = result;

  tree *link = &DECL_ARGUMENTS (decl);
  tree type = TYPE_ARG_TYPES (TREE_TYPE (decl));
  for (unsigned i = 0; i < graph->signature->fixed_count; i++)
    {
      tree parameter
          = build_decl (where, PARM_DECL, NULL_TREE, TREE_VALUE (type));
      DECL_ARG_TYPE (parameter) = TREE_VALUE (type);
      DECL_ARTIFICIAL (parameter) = TREE_USED (parameter) = true;
      DECL_CONTEXT (parameter) = decl;
      parameters.safe_push (*link = parameter);
      link = &DECL_CHAIN (parameter);
      type = TREE_CHAIN (type);
    }
}

void
fresh_writer::write (tree decl)
{
  where = DECL_SOURCE_LOCATION (decl);
  TREE_STATIC (decl) = true;
  DECL_EXTERNAL (decl) = false;
  declare_parameters (decl);
  bitmap_obstack_initialize (nullptr);
  basic_block entry = init_lowered_empty_function (
      decl, true, profile_count::uninitialized ());
  cfun->function_start_locus = cfun->function_end_locus = where;
  remove_edge (single_succ_edge (entry));
  make_single_succ_edge (entry, write_body (), EDGE_FALLTHRU);

  loops_state_set (LOOPS_NEED_FIXUP);
  mark_virtual_operands_for_renaming (cfun);
  cleanup_tree_cfg (TODO_update_ssa);
  free_dominance_info (CDI_DOMINATORS);
  cgraph_node::finalize_function (decl, true);
  cgraph_edge::rebuild_edges ();
  bitmap_obstack_release (nullptr);
  set_cfun (nullptr);
  current_function_decl = NULL_TREE;
}

} // namespace

void
write_fresh_body (wo_function *graph, tree decl, tree (*decl_of) (wo_symbol *),
                  location_t (*place_of) (wo_location))
{
  fresh_writer (graph, decl_of, place_of).write (decl);
}

} // namespace wasmopt
