/* The source's types of an object's functions, from which a link makes
   bindings for JavaScript.  It lists the functions with C's linkage that the
   object defines, and those that it exports or imports by an attribute.

   The custom section holds one part for each source file:

     part     = version:uleb  size:uleb  vector (type)  vector (function)
     type     = kind:uleb  flags:uleb  name  size:uleb  target:ref
                vector (member)
     member   = name  type:ref  flags:uleb  place:sleb  width:uleb
     function = symbol:name  flags:uleb  deallocator:name  type:ref
     ref      = uleb: the number of an earlier type of the part, from 1; or 0

   A struct that is reached through another's pointer is opaque there, so types
   form no cycle.  */

#ifndef WASMOPT_WASM_TYPE_NOTES_H
#define WASMOPT_WASM_TYPE_NOTES_H

#define WO_TYPE_NOTES_SECTION "wasmopt.types"
#define WO_TYPE_NOTES_VERSION 1

/* The name of the opaque type of a function that is variadic, or has no
   prototype.  */
#define WO_C_FUNCTION_NAME "(function)"

enum wo_c_kind
{
  WO_C_VOID,
  WO_C_BOOL,
  WO_C_SIGNED,
  WO_C_UNSIGNED,
  WO_C_FLOAT,
  /* The target of these two is an integer.  An enumerator's place is its
     value.  */
  WO_C_CHAR,
  WO_C_ENUM,
  /* Only its name is told, and its size unless that is 0.  */
  WO_C_OPAQUE,
  /* A member's place is in bits.  Only a bit-field has a width.  */
  WO_C_STRUCT,
  WO_C_ARRAY,
  /* A pointer to arrays has their innermost elements as its target.  */
  WO_C_POINTER,
  /* The target is its result.  A parameter's place is the fewest elements that
     it may point to, and its width the number, from 1, of the parameter that
     counts them.  */
  WO_C_FUNCTION,
  WO_C_KINDS
};

enum wo_c_flag
{
  /* Of a pointer or a parameter: nothing is stored through it.  */
  WO_C_READS_ONLY = 1,
  WO_C_REFERENCE = 2, /* Of a pointer.  */
  /* Of a parameter; or of a function's type, for its result.  */
  WO_C_NOT_NULL = 4,
  WO_C_NOT_TEXT = 8, /* Of a struct's array of char.  */
  /* Of a function.  */
  WO_C_ALLOCATES = 16, /* Its caller owns the result.  */
  WO_C_WEAK = 32,
  WO_C_IMPORTED = 64
};

#endif
