/* A function on its way from the graph to WebAssembly.  compile.c lists the
   stages, and docs/backend.md explains them.  */

#ifndef WO_CODE_H
#define WO_CODE_H

#include "graph/digraph.h"
#include "passes/pipeline.h"

enum wasm_op
{
#define INSTR(name, text, code, immediate) WASM_##name,
#define NUMERIC(name, text, code, opcode, operand, result) WASM_##name,
#include "wasm/instructions.def"
#define SIMD(name, text, typing, properties, code) WASM_##name,
#include "graph/simd.def"
#undef INSTR
#undef NUMERIC
#undef SIMD
  WASM_OP_COUNT
};

/* What follows an instruction's code.  */
enum wasm_immediate
{
  IMMEDIATE_NONE,
  IMMEDIATE_OPENS,
  IMMEDIATE_LABEL,
  IMMEDIATE_TABLE,
  IMMEDIATE_FUNCTION,
  IMMEDIATE_SIGNATURE,
  IMMEDIATE_LOCAL,
  IMMEDIATE_STACK_POINTER,
  IMMEDIATE_MEMORY,
  IMMEDIATE_MEMORY_LANE,
  IMMEDIATE_LANE,
  IMMEDIATE_SHUFFLE,
  IMMEDIATE_ZERO,
  IMMEDIATE_ZEROS,
  IMMEDIATE_I32,
  IMMEDIATE_I64,
  IMMEDIATE_F32,
  IMMEDIATE_F64,
  IMMEDIATE_V128
};

struct wasm_op_info
{
  const char *text;
  unsigned code;
  enum wasm_immediate immediate;
  /* The graph's view of a numeric instruction; else WO_OPCODE_COUNT.  */
  enum wo_opcode opcode;
  enum wo_type operand, result;
};

extern const struct wasm_op_info wasm_ops[WASM_OP_COUNT];

/* The instruction for OPCODE on OPERAND giving RESULT, or WASM_OP_COUNT.  */
enum wasm_op wo_numeric_instruction (enum wo_opcode opcode,
                                     enum wo_type operand,
                                     enum wo_type result);
/* The byte that encodes TYPE.  */
unsigned wo_type_code (enum wo_type type);

struct wasm_instruction
{
  enum wasm_op op : 16;
  unsigned align_log2 : 4, lane : 4;
  /* Of the value that a block, loop or if leaves.  */
  enum wo_type type : 8;
  /* A local, or a label, which becomes a depth once the markers are final.
     For br_table, the number of TARGETS, of which the last is the default.  */
  unsigned index;
  union
  {
    uint64_t bits[2]; /* Of a float, vector or shuffle.  */
    struct
    {
      struct wo_symbol *symbol; /* Called, or added to NUMBER.  May be null. */
      union
      {
        int64_t number; /* An integer constant, or an offset.  */
        const struct wo_signature *signature;
        unsigned *targets;
      };
    };
  };
};

struct wasm_sequence
{
  struct wasm_instruction *items;
  unsigned count, capacity;
};

static inline struct wasm_instruction *
wo_emit (struct wasm_sequence *sequence, enum wasm_op op, unsigned index)
{
  WO_PUSH (*sequence, ((struct wasm_instruction){ .op = op, .index = index }));
  return &WO_LAST (*sequence);
}

static inline bool
wo_ends_with (const struct wasm_sequence *sequence, enum wasm_op op)
{
  return sequence->count && WO_LAST (*sequence).op == op;
}

/* Make the condition that SEQUENCE leaves on the stack its opposite.  */
void wo_negate_condition (struct wasm_sequence *sequence);
/* Append the instruction that pushes LEAF, which is not a parameter.  */
void wo_emit_constant (struct wasm_sequence *sequence,
                       const struct wo_value *leaf);

/* Straight-line code, and how it ends.  */
struct wasm_node
{
  struct wasm_sequence code;
  enum
  {
    NODE_JUMP,
    NODE_BRANCH, /* On the condition that the code leaves; first if true.  */
    NODE_TABLE,  /* On the index that the code leaves.  */
    NODE_RETURN, /* With the result that the code leaves.  */
    NODE_STOP    /* The code ends in unreachable.  */
  } kind;
  WO_VEC (unsigned) successors;
  /* Of a table: a place in SUCCESSORS for each index, then the default.  */
  const unsigned *table;
  unsigned table_size;
  /* Where the code for the condition or index starts, on an empty stack.  */
  unsigned tail;
  float frequency;
};

struct wasm_function
{
  struct wo_function *graph;
  /* By value id: the use that finds the value on the operand stack, or null.
   */
  struct wo_use **stacked_use;
  /* The first is the entry.  */
  WO_VEC (struct wasm_node) nodes;
  unsigned *block_node; /* By block id.  */
  /* The type of each local, parameters first.  */
  WO_VEC (enum wo_type) locals;
  struct wasm_sequence body;
};

/* A node that jumps to TARGET.  This moves the other nodes.  */
unsigned wo_add_jump_node (struct wasm_function *function, unsigned target);
/* The dominators of the nodes.  */
void wo_analyse_nodes (const struct wasm_function *function,
                       struct wo_digraph *graph);

/* The stages, in order.  */
void wo_stackify (struct wasm_function *function);
void wo_select_instructions (struct wasm_function *function);
void wo_assign_locals (struct wasm_function *function);
void wo_tidy_nodes (struct wasm_function *function);
void wo_make_reducible (struct wasm_function *function);
void wo_place_markers (struct wasm_function *function);
void wo_polish (struct wasm_function *function);

#endif
