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

tree
writer::write_memory (wo_value *value)
{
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
      return call_builtin (
          BUILT_IN_ATOMIC_SIGNAL_FENCE,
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
