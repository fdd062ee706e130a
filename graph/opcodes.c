/* The tables of opcodes and types.  */

#include "graph/graph.h"

enum
{
  LEAF = WO_IS_LEAF,
  COMMUTES = WO_COMMUTES,
  COMPARES = WO_COMPARES,
  MAY_TRAP = WO_MAY_TRAP,
  READS = WO_READS,
  WRITES = WO_WRITES,
  EFFECT = WO_HAS_EFFECT,
  CALLS = WO_CALLS,
  ENDS_BLOCK = WO_ENDS_BLOCK,
  VECTOR = WO_IS_VECTOR,
  HAS_LANE = WO_HAS_LANE,
  FORWARDS = WO_FORWARDS,
  COMPUTES = WO_COMPUTES,
  BITWISE = WO_IS_BITWISE,
  ROTATES = WO_ROTATES,
  EQUALITY = WO_TESTS_EQUALITY,
  FLOATS = WO_ON_FLOATS,
  CONVERTS = WO_CONVERTS,
  RESIZES = WO_RESIZES,
  MEMORY_REF = WO_HAS_MEMORY_REF,
  ATOMIC = WO_IS_ATOMIC | READS | WRITES | EFFECT | MAY_TRAP,
  SIGNED = WO_SIGNED_LANES,
  HIGH_HALF = WO_HIGH_HALF
};

const struct wo_opcode_info wo_opcodes[WO_OPCODE_COUNT] = {
#define OP(name, text, typing, properties)                                    \
  { text, typing, properties, 0, WO_LANES_OTHER },
#define SIMD(name, text, code, immediate, typing, properties, lane_size,      \
             operation)                                                       \
  { text, typing, VECTOR | (properties), lane_size, WO_LANES_##operation },
#include "graph/opcodes.def"
#include "wasm/format/simd.def"
};

const struct wo_tag_info wo_tags[WO_TAG_COUNT] = {
  { "__cpp_exception", "throw.exception" },
  { "__c_longjmp", "throw.longjmp" },
};

static const struct
{
  const char *name;
  unsigned size;
} types[WO_TYPE_COUNT] = {
  { "void", 0 }, { "bool", 4 }, { "i32", 4 },   { "i64", 8 },   { "i128", 16 },
  { "f32", 4 },  { "f64", 8 },  { "f128", 16 }, { "v128", 16 },
};

enum wo_type
wo_type_of_letter (char letter)
{
  switch (letter)
    {
    case '\0':
      return WO_VOID;
    case 'b':
      return WO_BOOL;
    case '4':
      return WO_I32;
    case '8':
      return WO_I64;
    case 's':
      return WO_F32;
    case 'd':
      return WO_F64;
    case 'v':
      return WO_V128;
    default:
      return WO_TYPE_COUNT;
    }
}

const char *
wo_type_name (enum wo_type type)
{
  return types[type].name;
}

unsigned
wo_type_size (enum wo_type type)
{
  return types[type].size;
}

static const struct
{
  enum wo_opcode swapped, inverse;
} comparisons[WO_OPCODE_COUNT] = {
  [WO_EQ] = { WO_EQ, WO_NE },
  [WO_NE] = { WO_NE, WO_EQ },
  [WO_SLT] = { WO_SGT, WO_SGE },
  [WO_ULT] = { WO_UGT, WO_UGE },
  [WO_SGT] = { WO_SLT, WO_SLE },
  [WO_UGT] = { WO_ULT, WO_ULE },
  [WO_SLE] = { WO_SGE, WO_SGT },
  [WO_ULE] = { WO_UGE, WO_UGT },
  [WO_SGE] = { WO_SLE, WO_SLT },
  [WO_UGE] = { WO_ULE, WO_ULT },
  [WO_FEQ] = { WO_FEQ, WO_FNE },
  [WO_FNE] = { WO_FNE, WO_FEQ },
  [WO_FLT] = { WO_FGT, WO_OPCODE_COUNT },
  [WO_FGT] = { WO_FLT, WO_OPCODE_COUNT },
  [WO_FLE] = { WO_FGE, WO_OPCODE_COUNT },
  [WO_FGE] = { WO_FLE, WO_OPCODE_COUNT },
};

enum wo_opcode
wo_unsigned_comparison (enum wo_opcode opcode)
{
  return opcode == WO_SLT   ? WO_ULT
         : opcode == WO_SGT ? WO_UGT
         : opcode == WO_SLE ? WO_ULE
         : opcode == WO_SGE ? WO_UGE
                            : opcode;
}

enum wo_opcode
wo_swapped_comparison (enum wo_opcode opcode)
{
  return comparisons[opcode].swapped;
}

enum wo_opcode
wo_inverse_comparison (enum wo_opcode opcode)
{
  return comparisons[opcode].inverse;
}
