/* Writing the instructions that use memory or the stack.  */

#include "gimple-bridge/write/writer.h"

namespace wasmopt
{

/* The address OFFSET bytes into OBJECT, which is a constant to GIMPLE.  */

tree
writer::address_in (tree object, int64_t offset)
{
  tree address = build_fold_addr_expr (object);
  return offset ? build_fold_addr_expr (
             build2 (MEM_REF, char_type_node, address,
                     build_int_cst (ptr_type_node, offset)))
                : address;
}

/* ALIAS_TYPE is the type of pointer whose alias set the access has.  */

tree
writer::memory_at (tree type, tree pointer, int64_t offset, tree alias_type)
{
  return build2 (MEM_REF, type, pointer, build_int_cst (alias_type, offset));
}

tree
writer::aliases_anything ()
{
  return build_pointer_type_for_mode (char_type_node, ptr_mode, true);
}

/* The memory that ACCESS reads or writes as all or part of TYPE.  */

tree
writer::accessed (wo_value *access, wo_type type)
{
  const wo_memory_ref &memory = access->memory;
  tree held
      = memory.size == wo_type_size (type)
            ? tree_type (type)
            : build_nonstandard_integer_type (memory.size * BITS_PER_UNIT,
                                              !(access->flags & WO_SIGNED));
  if (memory.align < TYPE_ALIGN_UNIT (held))
    held = build_aligned_type (held, memory.align * BITS_PER_UNIT);
  bool is_volatile = access->flags & WO_VOLATILE;
  tree result = reference (
      access,
      is_volatile ? build_qualified_type (held, TYPE_QUAL_VOLATILE) : held);
  TREE_THIS_VOLATILE (result) = TREE_SIDE_EFFECTS (result) = is_volatile;
  return result;
}

/* Every ordering is written as the strongest.  */

tree
writer::write_atomic (wo_value *access)
{
  gcc_assert (!access->memory.symbol);
  tree pointer = emit (POINTER_PLUS_EXPR, ptr_type_node,
                       operand_as (ptr_type_node, wo_operand (access, 0)),
                       size_int (access->memory.offset));
  tree order = build_int_cst (integer_type_node, MEMMODEL_SEQ_CST);
  auto sized = [&] (built_in_function for_one_byte) {
    return built_in_function (for_one_byte + exact_log2 (access->memory.size));
  };
  auto change = [&] (built_in_function for_one_byte) {
    return call_builtin (sized (for_one_byte),
                         { pointer, operand (wo_operand (access, 1)), order });
  };
  switch (access->opcode)
    {
    case WO_ATOMIC_LOAD:
      return call_builtin (sized (BUILT_IN_ATOMIC_LOAD_1), { pointer, order });
    case WO_ATOMIC_STORE:
      return change (BUILT_IN_ATOMIC_STORE_1);
    case WO_ATOMIC_ADD:
      return change (BUILT_IN_ATOMIC_FETCH_ADD_1);
    case WO_ATOMIC_SUB:
      return change (BUILT_IN_ATOMIC_FETCH_SUB_1);
    case WO_ATOMIC_AND:
      return change (BUILT_IN_ATOMIC_FETCH_AND_1);
    case WO_ATOMIC_OR:
      return change (BUILT_IN_ATOMIC_FETCH_OR_1);
    case WO_ATOMIC_XOR:
      return change (BUILT_IN_ATOMIC_FETCH_XOR_1);
    case WO_ATOMIC_EXCHANGE:
      return change (BUILT_IN_ATOMIC_EXCHANGE_1);
    case WO_ATOMIC_COMPARE_EXCHANGE:
      return call_builtin (sized (BUILT_IN_SYNC_VAL_COMPARE_AND_SWAP_1),
                           { pointer, operand (wo_operand (access, 1)),
                             operand (wo_operand (access, 2)) });
    default:
      internal_error ("wasmopt cannot write %qs as GIMPLE",
                      wo_opcodes[access->opcode].text);
    }
}

tree
writer::write_memory (wo_value *value)
{
  if (wo_has (value, WO_IS_ATOMIC))
    return write_atomic (value);
  auto argument
      = [&] (unsigned index) { return operand (wo_operand (value, index)); };
  auto pointer = [&] (unsigned index) {
    return operand_as (ptr_type_node, wo_operand (value, index));
  };
  tree half = long_long_integer_type_node;
  switch (value->opcode)
    {
    case WO_LOAD:
      {
        tree loaded = copy (accessed (value, value->type));
        if (value->type != WO_V128 || value->memory.size == 16)
          return loaded;
        return copy (build_constructor_va (tree_type (WO_V128), 2, NULL_TREE,
                                           convert (half, loaded), NULL_TREE,
                                           build_zero_cst (half)));
      }
    case WO_STORE:
      {
        wo_value *data = wo_operand (value, 1);
        tree stored = operand (data);
        if (data->type == WO_V128 && value->memory.size < 16)
          stored = copy (build3 (BIT_FIELD_REF, half, stored, TYPE_SIZE (half),
                                 bitsize_zero_node));
        tree memory = accessed (value, data->type);
        add (gimple_build_assign (
            memory, convert (TYPE_MAIN_VARIANT (TREE_TYPE (memory)), stored)));
        return NULL_TREE;
      }
    case WO_MEMCOPY:
      call_builtin (BUILT_IN_MEMMOVE,
                    { pointer (0), pointer (1), argument (2) });
      return NULL_TREE;
    case WO_MEMFILL:
      call_builtin (BUILT_IN_MEMSET,
                    { pointer (0), argument (1), argument (2) });
      return NULL_TREE;
    case WO_SLOT_END:
      {
        tree variable = slot_variable (wo_operand (value, 0)->address.slot);
        add (gimple_build_assign (variable,
                                  end_of_storage (TREE_TYPE (variable))));
        return NULL_TREE;
      }
    case WO_BARRIER:
    case WO_FENCE:
      return call_builtin (
          value->opcode == WO_FENCE ? BUILT_IN_ATOMIC_THREAD_FENCE
                                    : BUILT_IN_ATOMIC_SIGNAL_FENCE,
          { build_int_cst (integer_type_node, MEMMODEL_SEQ_CST) });
    case WO_ALLOCA:
      return call_builtin (
          BUILT_IN_ALLOCA_WITH_ALIGN,
          { argument (0), size_int (MAX (value->index, 1) * BITS_PER_UNIT) });
    case WO_STACK_SAVE:
      return call_builtin (BUILT_IN_STACK_SAVE, {});
    case WO_STACK_RESTORE:
      return call_builtin (BUILT_IN_STACK_RESTORE, { pointer (0) });
    default:
      internal_error ("wasmopt cannot write %qs as GIMPLE",
                      wo_opcodes[value->opcode].text);
    }
}

} // namespace wasmopt
