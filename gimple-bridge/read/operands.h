/* GIMPLE's operands and expressions as values of the graph.  */

#ifndef WO_READ_OPERANDS_H
#define WO_READ_OPERANDS_H

#include "gimple-bridge/read/memory.h"

namespace wasmopt
{

/* Whether OPERAND is a value that lies in no memory.  */

inline bool
is_register_value (tree operand)
{
  return TREE_CODE (operand) == SSA_NAME || is_gimple_min_invariant (operand)
         || (TREE_CODE (operand) == CONSTRUCTOR
             && VECTOR_TYPE_P (TREE_TYPE (operand)));
}

/* An emitter that knows what the names and variables of FUN stand for.  */
class operand_reader : public emitter
{
public:
  operand_reader (unit &owner, function *fun);

  parts evaluate (tree expression);
  wo_value *scalar (tree expression);
  void assign (tree destination, parts value);
  wo_value *argument (gcall *call, unsigned index);
  void set_result (gcall *call, wo_value *value);
  virtual wo_value *variable_address (tree decl);

  function *const fun;
  auto_vec<parts> names;                /* By SSA version.  */
  hash_map<tree, wo_value *> addresses; /* Of variables that live in memory. */
};

/* operands.cc */

wo_value *compare_whole (operand_reader &body, tree_code code, tree a, tree b);
parts operate (operand_reader &body, tree_code code, tree type, tree a, tree b,
               tree c);

/* references.cc */

place locate (operand_reader &body, tree reference);
wo_value *size_of (operand_reader &body, tree expression);
void copy_aggregate (operand_reader &body, tree destination, tree source);

/* vectors.cc */

parts construct_vector (operand_reader &body, tree constructor);
parts vector_select (operand_reader &body, tree type, parts mask,
                     tree mask_type, tree a, tree b);
parts reduce (operand_reader &body, tree_code code, tree vector);
parts vector_operation (operand_reader &body, tree_code code, tree type,
                        tree a, tree b, tree c);

} // namespace wasmopt

#endif
