/* A function on its way from the graph to WebAssembly.  compile.c lists the
   stages, and docs/internals/backend.md explains them.  */

#ifndef WO_CODE_H
#define WO_CODE_H

#include "graph/digraph.h"
#include "graph/wasm-ops.h"
#include "passes/pipeline.h"
#include "wasm/format/hints.h"
#include "wasm/object/object.h"

struct wasm_instruction
{
  enum wasm_op op : 16;
  unsigned align_log2 : 4, lane : 4;
  /* Of the value that a block, loop or if leaves, or that a local is given. */
  enum wo_type type : 4;
  bool starts_statement : 1; /* The stack is empty before it.  */
  enum
  {
    UNWINDS_NOWHERE, /* Or with a tag that this function does not catch.  */
    UNWINDS_TO_CALLER,
    UNWINDS_TO_LANDING /* Of the node that it ends.  */
  } unwinds : 2;
  /* Of an if or a br_if: as in its node.  */
  enum wasm_hint leaning : 2;
  bool is_hinted : 1, is_ordered : 1;
  bool may_be_long : 1; /* Of a loop.  */
  bool is_cold : 1;     /* Of a block: as in the node that starts it.  */
  /* A local, or a label, which becomes a depth once the markers are final.
     For br_table, the number of TARGETS, of which the last is the default.  */
  union
  {
    unsigned index;
    unsigned catcher; /* The label that a call or throw must unwind to.  */
  };
  wo_location location;
  union
  {
    int32_t passing; /* Of a call: its WO_PASSES flags.  */
    unsigned value;  /* Of a local's instruction, under -g: an id plus 1.  */
  };
  union
  {
    unsigned thrown_tag;
    /* Of try_table: a bit for each tag, or none to catch all as an exnref.  */
    struct
    {
      unsigned label, tags;
    } catches;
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

static inline bool
wo_ends_in_tail_call (const struct wasm_sequence *sequence)
{
  return wo_ends_with (sequence, WASM_RETURN_CALL)
         || wo_ends_with (sequence, WASM_RETURN_CALL_INDIRECT);
}

/* The tag that a catch or a throw names.  */

static inline enum wo_tag
wo_tag_of (const struct wasm_instruction *instruction)
{
  return instruction->op == WASM_THROW ? instruction->thrown_tag
                                       : instruction->index;
}

/* The index of a local.get that reads a landing's payload, until locals are
   assigned.  */
#define WO_PAYLOAD WO_NO_NODE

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
    NODE_INVOKE, /* Its last call returns to the first, or unwinds.  */
    NODE_RETURN, /* With the result that the code leaves.  */
    NODE_STOP    /* The code ends in unreachable.  */
  } kind;
  WO_VEC (unsigned) successors;
  /* Of a table: a place in SUCCESSORS for each index, then the default.  */
  const unsigned *table;
  unsigned table_size;
  /* Where the code for the condition or index starts, on an empty stack.  */
  unsigned tail;
  /* Of a branch: which way is the rarer, whether the engine is told, and
     whether the condition may be spelt so that it comes second.  */
  enum wasm_hint leaning;
  bool is_hinted, is_ordered;
  bool is_cold;    /* A profile never saw it run, nor what it dominates.  */
  bool is_landing; /* Entered by unwinding, with the payload on the stack.  */
};

struct wasm_function
{
  struct wo_function *graph;
  const struct wo_options *options;
  /* By value id: the use that finds the value on the operand stack, or null.
   */
  struct wo_use **stacked_use;
  /* The first is the entry.  */
  WO_VEC (struct wasm_node) nodes;
  unsigned *block_node; /* By block id.  */
  /* The type of each local, parameters first.  */
  WO_VEC (enum wo_type) locals;
  struct wasm_sequence body;
  bool is_never_inlined;

  unsigned payload_local; /* Where landings leave what was thrown.  */
  /* Unwind mismatches: to the caller, and to an outer landing.  */
  unsigned repairs[2];
  struct
  {
    unsigned end, target;
  } last_repair;
};

static inline bool
wo_wants_speed (const struct wasm_function *function)
{
  return function->graph->optimize >= 2 && !function->graph->optimize_size;
}

/* A node that jumps to TARGET.  This moves the other nodes.  */
unsigned wo_add_jump_node (struct wasm_function *function, unsigned target);
/* A node with the code and the successors of ORIGINAL.  Likewise.  */
unsigned wo_copy_node (struct wasm_function *function, unsigned original);
/* The arcs between the nodes.  */
void wo_link_nodes (const struct wasm_function *function,
                    struct wo_digraph *graph);
/* Those, and the dominators.  */
void wo_analyse_nodes (const struct wasm_function *function,
                       struct wo_digraph *graph);

/* The stages, in order.  */
void wo_stackify (struct wasm_function *function);
void wo_select_instructions (struct wasm_function *function);
void wo_weigh_branches (struct wasm_function *function);
void wo_assign_locals (struct wasm_function *function);
void wo_tidy_nodes (struct wasm_function *function);
void wo_split_latches (struct wasm_function *function);
void wo_make_reducible (struct wasm_function *function);
void wo_add_landings (struct wasm_function *function);
void wo_place_markers (struct wasm_function *function);
void wo_polish (struct wasm_function *function);
void wo_order_ways (struct wasm_function *function);

/* Append FUNCTION's body to OBJECT's code, and return its size.  */
size_t wo_encode_function (struct wo_object *object,
                           const struct wasm_function *function);
/* Write FUNCTION, or all of OBJECT, as text.  */
void wo_print_code (FILE *out, const struct wasm_function *function);
void wo_write_text (const struct wo_object *object, FILE *out);

/* Work out from the finished body where each call unwinds to.  Return null if
   that is where the graph says, or else a report to free.  */
char *wo_verify_unwinding (const struct wasm_function *function);

#endif
