/* What the graph makes of GCC's types: their parts, and the parameters that
   carry them.  */

#ifndef WO_READ_TYPES_H
#define WO_READ_TYPES_H

#include "gimple-bridge/bridge.h"

namespace wasmopt
{

/* How the values of a type are cut into parts.  */
struct shape
{
  wo_type type; /* Of each part.  */
  unsigned count;
  unsigned size; /* The bytes that each part takes in memory.  */
  tree element;  /* The scalar type.  */

  bool packed () const
  {
    return type == WO_V128;
  }
};

/* A call's or a definition's parameters, as they are collected.  */
struct signature_draft
{
  auto_vec<struct wo_param, 16> params;
  wo_type result = WO_VOID;
  bool variadic = false;
  unsigned fixed_count = 0;

  bool has_result_address () const;
  const wo_signature *intern (wo_module *module);
};

inline unsigned
lane_count (tree vector_type)
{
  return TYPE_VECTOR_SUBPARTS (vector_type).to_constant ();
}

inline unsigned
byte_size (tree type)
{
  return int_size_in_bytes (type);
}

inline bool
is_half_float (tree type)
{
  return SCALAR_FLOAT_TYPE_P (type) && TYPE_PRECISION (type) == 16;
}

/* A _BitInt that no part can hold.  GCC has split the arithmetic on it, and we
   only move its limbs.  */

inline bool
has_limbs (tree type)
{
  return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) > 128;
}

inline bool
is_one_number (tree type)
{
  return !VECTOR_TYPE_P (type) && TREE_CODE (type) != COMPLEX_TYPE
         && !has_limbs (type);
}

/* The integer that holds a float's bits.  Any other TYPE holds its own.  */

inline wo_type
bits_type (wo_type type)
{
  return type == WO_F32    ? WO_I32
         : type == WO_F64  ? WO_I64
         : type == WO_F128 ? WO_I128
                           : type;
}

/* libstdc++ resumes and destroys std::noop_coroutine by a function with no
   parameter, which GCC then calls with the frame.  We give it one.  */

inline bool
is_noop_resumer (tree function)
{
  return DECL_NAME (function)
         && id_equal (DECL_NAME (function), "__dummy_resume_destroy")
         && TYPE_ARG_TYPES (TREE_TYPE (function)) == void_list_node;
}

/* Whether a value of TYPE that passes to or from FUNCTION, which is null if it
   is not known, may come without its extension.  C lets the two sides
   disagree, and on x86 it is the receiver that extends.  */

inline bool
may_be_miscalled (tree function, tree type)
{
  return function && TREE_CODE (type) == INTEGER_TYPE
         && TYPE_PRECISION (type) < 32 && TREE_PUBLIC (function)
         && !startswith (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (function)),
                         "_Z");
}

/* The vector type whose parts carry TYPE as an argument or result, if it is a
   struct around one; else TYPE.  */
tree carrier (tree type);
/* What DECL, which may be null, returns if it is DECLARED so.  */
tree real_result (tree decl, tree declared);

/* The types of one unit.  One that it cannot have is refused at WHERE.  */
class type_map
{
public:
  type_map (unit &owner, location_t where) : owner (owner), where (where)
  {
  }

  wo_type scalar_type (tree type) const;
  shape shape_of (tree type) const;
  void add_result (signature_draft &draft, tree type) const;
  void add_parameter (signature_draft &draft, tree type, bool fixed) const;
  /* The signature of the function DECL, or null if C leaves it open.  */
  const wo_signature *signature_of (tree decl) const;

  unit &owner;
  location_t where;

private:
  struct wo_param describe_bytes (wo_role role, tree type) const;
};

} // namespace wasmopt

#endif
