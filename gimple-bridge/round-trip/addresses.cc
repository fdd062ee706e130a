/* Putting an access's address back in the shape that GCC chose for it, which
   x86 computes for nothing, with all that GCC knew of what it aliases.  */

#include "gimple-bridge/round-trip/writer.h"

namespace wasmopt
{

/* How many adds an address is followed through.  */
const unsigned ADD_LIMIT = 6;

/* The sum of OFFSET, the TERMS, INDEX times STEP and, if HAS_OBJECT, the
   address of the OBJECT that the access named in GIMPLE.  */
struct native_writer::address
{
  tree object = NULL_TREE;
  bool has_object = false;
  uint64_t offset = 0, step = 1;
  wo_value *index = nullptr;
  auto_vec<wo_value *, 4> terms;
};

/* What VALUE multiplies its first operand by, if an address can; else 0.  */

static uint64_t
step_of (const wo_value *value)
{
  if (value->opcode != WO_SHL && value->opcode != WO_MUL)
    return 0;
  const wo_value *amount = wo_operand (value, 1);
  for (unsigned log = 1; log <= 3; log++)
    if (wo_is_const (amount, value->opcode == WO_SHL ? log : 1 << log))
      return 1 << log;
  return 0;
}

/* Whether VALUE came from a statement that loads or stores.  */

bool
native_writer::is_addressing (const wo_value *value) const
{
  gimple *source = trip.origins[value->location].statement;
  return source && is_gimple_assign (source) && gimple_vuse (source);
}

/* Only arithmetic that was part of some reference is taken apart: the rest is
   what GCC wanted in a register.  Only the object that was named becomes the
   base, since integer arithmetic may lead from any other to this one.  */

void
native_writer::gather (address &sum, wo_value *value, unsigned depth)
{
  if (value->opcode == WO_CONST)
    sum.offset += value->bits[0];
  else if ((value->opcode == WO_ADDRESS || value->opcode == WO_SLOT)
           && !sum.has_object && object_of (value) == sum.object)
    {
      sum.has_object = true;
      sum.offset += value->address.offset;
    }
  else if (is_addressing (value) && value->opcode == WO_ADD
           && depth < ADD_LIMIT)
    {
      gather (sum, wo_operand (value, 0), depth + 1);
      gather (sum, wo_operand (value, 1), depth + 1);
    }
  else if (is_addressing (value) && !sum.index && step_of (value))
    {
      sum.index = wo_operand (value, 0);
      sum.step = step_of (value);
    }
  else
    sum.terms.safe_push (value);
}

/* The sum of the first COUNT terms, or null if there are none.  */

tree
native_writer::add_up (const address &sum, unsigned count)
{
  tree total = NULL_TREE;
  for (unsigned i = 0; i < count; i++)
    {
      tree term = operand_as (sizetype, sum.terms[i]);
      total = total ? emit (PLUS_EXPR, sizetype, total, term) : term;
    }
  return total;
}

tree
native_writer::reference (wo_value *access, tree type)
{
  gimple *source = trip.origins[access->location].statement;
  tree old = gimple_store_p (source) ? gimple_assign_lhs (source)
                                     : gimple_assign_rhs1 (source);
  address sum;
  sum.object = get_base_address (old);
  if (TREE_CODE (sum.object) == TARGET_MEM_REF
      && TREE_CODE (TMR_BASE (sum.object)) == ADDR_EXPR)
    sum.object = TREE_OPERAND (TMR_BASE (sum.object), 0);
  sum.offset = access->memory.offset;
  gcc_assert (!access->memory.symbol);
  gather (sum, wo_operand (access, 0), 0);

  if (!sum.index && sum.terms.length () > !sum.has_object)
    sum.index = sum.terms.pop ();
  tree rest = add_up (sum, sum.terms.length ()), base;
  if (sum.has_object)
    base = address_in (sum.object, 0);
  else if (rest && TREE_CODE (rest) == SSA_NAME)
    base = emit (NOP_EXPR, ptr_type_node, rest);
  else
    base = fold_convert (ptr_type_node, rest ? rest : size_zero_node);
  if (DECL_P (sum.object) && !is_global_var (sum.object))
    {
      if (!sum.has_object)
        hidden_variables.add (sum.object);
      if (sum.index)
        TREE_ADDRESSABLE (sum.object) = true;
    }

  tree offset = build_int_cst (access->memory.alias_set
                                   ? reference_alias_ptr_type (old)
                                   : aliases_anything (),
                               (int64_t) sum.offset);
  tree result = sum.index ? build5 (TARGET_MEM_REF, type, base, offset,
                                    operand_as (sizetype, sum.index),
                                    size_int (sum.step),
                                    sum.has_object ? rest : NULL_TREE)
                          : build2 (MEM_REF, type, base, offset);
  copy_ref_info (result, old);
  /* Passes may have narrowed the access, or copied it to another scope.  */
  TREE_TYPE (result) = type;
  MR_DEPENDENCE_CLIQUE (result) = access->memory.restrict_clique;
  MR_DEPENDENCE_BASE (result) = access->memory.restrict_base;
  cfun->last_clique = MAX (cfun->last_clique, access->memory.restrict_clique);
  TREE_THIS_NOTRAP (result) = !tree_could_trap_p (old);
  return result;
}

} // namespace wasmopt
