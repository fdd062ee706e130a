/* The graph: typed SSA values in a control-flow graph, and how to edit it.
   docs/internals/graph.md teaches it by example.  */

#ifndef WO_GRAPH_H
#define WO_GRAPH_H

#include <stdio.h>

#include "graph/module.h"

enum wo_opcode
{
#define OP(name, ...) WO_##name,
#define SIMD OP
#include "graph/opcodes.def"
#include "wasm/format/simd.def"
#undef OP
#undef SIMD
  WO_OPCODE_COUNT
};

enum wo_property
{
  WO_IS_LEAF = 1 << 0,
  WO_COMMUTES = 1 << 1,
  WO_COMPARES = 1 << 2,
  WO_MAY_TRAP = 1 << 3,
  WO_READS = 1 << 4,
  WO_WRITES = 1 << 5,
  WO_HAS_EFFECT = 1 << 6, /* Stays, in order with its like, even if unused.  */
  WO_CALLS = 1 << 7,
  WO_ENDS_BLOCK = 1 << 8,
  WO_IS_VECTOR = 1 << 9,
  WO_HAS_LANE = 1 << 10,
  WO_FORWARDS = 1 << 11, /* Its result is one of its operands.  */
  WO_COMPUTES = 1 << 12, /* A scalar that follows from its operands alone.  */
  WO_IS_BITWISE = 1 << 13,
  WO_ROTATES = 1 << 14,
  WO_TESTS_EQUALITY = 1 << 15, /* Of integers.  */
  WO_ON_FLOATS = 1 << 16, /* Float arithmetic or comparison; float lanes.  */
  WO_CONVERTS = 1 << 17,
  WO_RESIZES = 1 << 18, /* Converts one integer to another.  */
  WO_HAS_MEMORY_REF = 1 << 19,
  WO_SIGNED_LANES = 1 << 20, /* Its integer lanes are signed.  */
  WO_HIGH_HALF = 1 << 21,    /* It widens the high lanes, not the low.  */
  WO_IS_ATOMIC = 1 << 23,    /* An access that threads may race on.  */
  /* No opcode has this.  It is the trait of an i128, an f128 or a bswap.  */
  WO_NEEDS_NARROWING = 1 << 22
};

/* What a vector opcode does, whatever the size and the sign of its lanes.  */
enum wo_lane_operation
{
  WO_LANES_OTHER, /* Only the opcode says.  */
  WO_LANES_EQ,
  WO_LANES_NE,
  WO_LANES_LT,
  WO_LANES_GT,
  WO_LANES_LE,
  WO_LANES_GE,
  WO_LANES_NOT,
  WO_LANES_AND,
  WO_LANES_OR,
  WO_LANES_XOR,
  WO_LANES_NEG,
  WO_LANES_ABS,
  WO_LANES_ADD,
  WO_LANES_SUB,
  WO_LANES_MUL,
  WO_LANES_DIV,
  WO_LANES_MIN,
  WO_LANES_MAX,
  WO_LANES_PMIN,
  WO_LANES_PMAX,
  WO_LANES_SHL,
  WO_LANES_SHR,
  WO_LANES_NEAREST,
  WO_LANES_FLOOR,
  WO_LANES_CEIL,
  WO_LANES_TRUNC,
  WO_LANES_TRUNC_SAT,
  WO_LANES_ALL_TRUE,
  WO_LANES_SPLAT,
  WO_LANES_EXTRACT,
  WO_LANES_REPLACE,
  WO_LANES_EXTEND,
  WO_LANES_EXTMUL,
  WO_LANES_EXTADD
};

struct wo_opcode_info
{
  const char *text, *typing;
  unsigned properties;
  unsigned lane_size : 8; /* In bytes, or 0.  */
  enum wo_lane_operation operation : 8;
};

extern const struct wo_opcode_info wo_opcodes[WO_OPCODE_COUNT];

static inline bool
wo_opcode_has (enum wo_opcode opcode, unsigned properties)
{
  return (wo_opcodes[opcode].properties & properties) != 0;
}

/* OPCODE must have lanes.  */
static inline unsigned
wo_lanes_in (enum wo_opcode opcode)
{
  return 16 / wo_opcodes[opcode].lane_size;
}

static inline bool
wo_compares_integers (enum wo_opcode opcode)
{
  return wo_opcode_has (opcode, WO_COMPARES)
         && !wo_opcode_has (opcode, WO_ON_FLOATS);
}

/* The unsigned form of a comparison of integers, which may be itself.  */
enum wo_opcode wo_unsigned_comparison (enum wo_opcode opcode);
/* The comparison that gives the same answer with its operands exchanged.  */
enum wo_opcode wo_swapped_comparison (enum wo_opcode opcode);
/* The comparison that gives the opposite answer, or WO_OPCODE_COUNT.  */
enum wo_opcode wo_inverse_comparison (enum wo_opcode opcode);

enum wo_flag
{
  /* On add: the unsigned sum does not wrap.  */
  WO_NO_WRAP = 1 << 0,
  /* On an access to memory: it stays, in order with its like.  */
  WO_VOLATILE = 1 << 1,
  /* On a load narrower than its type: it extends the sign, not zeros.  */
  WO_SIGNED = 1 << 2,
  /* On a call: it always returns, has no effect but its result, and reads
     no memory (const) or any (pure).  Lowering the ABI takes these off a call
     that then uses memory for its arguments or result.  */
  WO_CONST_CALL = 1 << 3,
  WO_PURE_CALL = 1 << 4,
  /* On a call: it may throw one of the function's caught tags, which must then
     go on to the caller.  */
  WO_MAY_UNWIND = 1 << 5,
  /* On an access or a division: where it stands, it cannot trap.  */
  WO_NO_TRAP = 1 << 6,
  /* On a call whose result is then returned: it must replace the frame.  */
  WO_TAIL_CALL = 1 << 7,
  /* On a call, what lowering the ABI has hidden: its last argument points to
     the variable ones, its first to the result, or two are halves of one.  */
  WO_PASSES_REST = 1 << 8,
  WO_PASSES_RESULT = 1 << 9,
  WO_PASSES_HALVES = 1 << 10,
  /* Likewise, a bit for each argument after the result's, if it points to the
     copy of a struct.  The last bit stands for all later arguments too.  */
  WO_PASSES_FIRST_COPY = 1 << 11,
  WO_PASSES_LAST_COPY = 1 << 22,
  WO_PASSES_COPIES = 2 * WO_PASSES_LAST_COPY - WO_PASSES_FIRST_COPY,
  /* On an atomic access or a fence, C's orderings; with none it is relaxed.
     Later accesses stay after it; earlier ones stay before it; and all threads
     agree on its place among those that have the third.  */
  WO_ACQUIRE = 1 << 23,
  WO_RELEASE = 1 << 24,
  WO_TOTAL_ORDER = 1 << 25,
  WO_SEQUENTIAL = WO_ACQUIRE | WO_RELEASE | WO_TOTAL_ORDER
};

/* What a load or store touches: SIZE bytes at its operand plus OFFSET plus the
   address of SYMBOL, a sum that does not wrap.  A narrow store takes the low
   bytes of its value; a narrow v128 load zeroes the rest.  memcopy and memfill
   use only ALIGN, and an atomic access has no alias facts.  */
struct wo_memory_ref
{
  struct wo_symbol *symbol;
  uint32_t offset;
  uint16_t size, align;
  /* Its type-based alias set, or 0.  Sets that do not conflict show only that
     a store does not feed a later load.  */
  int alias_set;
  /* Accesses of one nonzero clique and different bases never overlap, in one
     run of the function.  */
  uint16_t restrict_clique, restrict_base;
};

/* The values from LOW to HIGH, unsigned, go to the successor at that index.
   A switch's cases are sorted and disjoint.  */
struct wo_case
{
  uint64_t low, high;
  unsigned successor;
};

/* A piece of the function's stack frame.  */
struct wo_slot
{
  unsigned id; /* Its place in the function's list.  */
  uint32_t size, align;
  /* It serves one call as an aggregate argument, and is dead afterwards.  */
  bool is_argument_copy;
  /* It lies above all the others.  */
  bool is_frame_top;
};

/* One operand of USER, and one link in VALUE's list of uses.  A constant has
   no such list, which would wander through the whole function.  */
struct wo_use
{
  struct wo_value *value, *user;
  struct wo_use *prev, *next;
};

/* An instruction, which is also its result; or a leaf.  Leaves are interned,
   lie in no block and are available everywhere.  */
struct wo_value
{
  enum wo_opcode opcode : 16;
  enum wo_type type : 16;
  unsigned id; /* Unique in the function and below its value_id_limit.  */
  unsigned flags;
  wo_location location;
  unsigned operand_count, operand_capacity;
  struct wo_use *operands;
  struct wo_use *uses;
  struct wo_block *block; /* Null in a leaf, and once removed.  */
  struct wo_value *prev, *next;
  union
  {
    /* const: its bits, low half first and zero beyond its type's width.
       i8x16.shuffle: its sixteen lane numbers, likewise.  */
    uint64_t bits[2];
    /* param: its number.  WO_HAS_LANE: the lane.  alloca: the alignment.  */
    unsigned index;
    struct
    {
      union
      {
        struct wo_symbol *symbol; /* address */
        struct wo_slot *slot;     /* slot */
      };
      int64_t offset;
    } address;
    struct wo_memory_ref memory;
    const struct wo_signature *signature; /* call, invoke */
    struct
    {
      struct wo_case *items;
      unsigned count;
    } cases;
  };
};

/* Two blocks may be joined by several edges.  */
struct wo_edge
{
  struct wo_block *from, *to;
  unsigned successor_index;   /* Its place in from->successors.  */
  unsigned predecessor_index; /* In to->predecessors, and in TO's phis.  */
  float probability;
};

struct wo_edge_list
{
  struct wo_edge **items;
  unsigned count, capacity;
};

/* Phis, then other instructions, then one terminator.  */
struct wo_block
{
  unsigned id; /* Unique in the function and below its block_id_limit.  */
  struct wo_function *function; /* Null once removed.  */
  struct wo_block *prev, *next;
  struct wo_value *first, *last;
  struct wo_edge_list predecessors, successors;
  float frequency; /* Runs for each run of the function.  */

  /* With WO_DOMINATORS: the tree, and its depth-first entry and exit
     numbers, which are 0 in an unreachable block.  */
  struct wo_block *dominator, *first_dominated, *next_dominated;
  unsigned dominator_entry, dominator_exit;

  /* With WO_LOOPS: the innermost loop around it, or null.  */
  struct wo_loop *loop;
};

/* A natural loop.  A cycle with several entries is not one.  */
struct wo_loop
{
  struct wo_block *header;
  struct wo_loop *parent;
  unsigned depth; /* 1 if outermost.  */
};

enum wo_analysis
{
  WO_DOMINATORS = 1 << 0,
  WO_LOOPS = 1 << 1,
  WO_MEMORY_SSA = 1 << 2
};

/* What unwinding carries: a pointer, under one of these tags.  A throw is a
   call to the tag's thrower, with that pointer.  */
enum wo_tag
{
  WO_TAG_EXCEPTION,
  WO_TAG_LONGJMP,
  WO_TAG_COUNT
};

extern const struct wo_tag_info
{
  const char *name, *thrower;
} wo_tags[WO_TAG_COUNT];

/* How far lowering has come.  Each stage includes those before it.  */
enum wo_stage
{
  WO_STAGE_SOURCE,
  WO_STAGE_ABI,    /* Signatures have plain values and no 128-bit scalars.  */
  WO_STAGE_NARROW, /* No i128, f128 or bswap.  */
  WO_STAGE_FRAME   /* No slot, slot_end or alloca; switches are dense i32.  */
};

/* What graph text called the values or the blocks of a function, by id.  The
   rest are printed as their id plus SHIFT, which no name spells.  */
struct wo_names
{
  const char **by_id;
  unsigned count;
  uint64_t shift;
};

/* The ends of the edges that changed since wo_watch_dominators.  */
struct wo_edited_blocks
{
  struct wo_block **items;
  unsigned count, capacity;
};

struct wo_function
{
  struct wo_module *module;
  struct wo_symbol *symbol;
  const struct wo_signature *signature;
  wo_location location;
  enum wo_stage stage;
  unsigned optimize; /* The -O level: 0 to 3.  */
  bool optimize_size;
  bool has_profile; /* Its frequencies were counted, and are not guesses.  */
  /* It comes from WebAssembly, not from C: each trap is part of its meaning,
     with the state of memory at that point, and any address may be used.  */
  bool exact;
  /* Rounding has modes, and raises flags that the program may read.  */
  bool float_environment;
  /* A bit for each tag that its landings catch.  */
  unsigned caught_tags;
  /* The traits of all the values that it has ever held.  */
  unsigned traits;
  /* From WO_STAGE_FRAME on: the most stack that it takes, but for alloca.  */
  uint64_t frame_size;

  /* The first block is the entry, and has no predecessor.  */
  struct wo_block *first_block, *last_block;
  WO_VEC (struct wo_slot *) slots;
  unsigned value_id_limit, block_id_limit;
  /* The analyses that are current.  Editing an edge clears them.  */
  unsigned analyses;
  /* While these are not null, edits are reported to them.  */
  struct wo_memory_ssa *memory_ssa;
  struct wo_edited_blocks *edited_blocks;
  struct wo_trail *trail;

  struct wo_names value_names, block_names;
  FILE *dump_page; /* Open from the first pass to the last stage.  */

  /* The blocks in postorder, if no edit has come since it was last asked for,
     and whether it holds every block.  */
  WO_VEC (struct wo_block *) order;
  bool all_reached;

  /* Leaves lie apart, so that a walk finds instructions side by side.  */
  htab_t leaves;
  struct obstack storage, leaf_storage;
};

/* The loops over blocks, instructions and uses read the next item first, so
   the body may remove the current one, and does not see what it adds right
   after it.  */
#define WO_FOR_LIST(type, item, first)                                        \
  for (type *item = (first), *item##_next;                                    \
       item && (item##_next = item->next, true); item = item##_next)
#define WO_FOR_BLOCKS(block, function)                                        \
  WO_FOR_LIST (struct wo_block, block, (function)->first_block)
#define WO_FOR_INSTRUCTIONS(value, block)                                     \
  WO_FOR_LIST (struct wo_value, value, (block)->first)
#define WO_FOR_USES(use, value) WO_FOR_LIST (struct wo_use, use, (value)->uses)
#define WO_FOR_PHIS(phi, block)                                               \
  for (struct wo_value *phi = (block)->first, *phi##_next;                    \
       phi && phi->opcode == WO_PHI && (phi##_next = phi->next, true);        \
       phi = phi##_next)

/* Questions.  */

static inline bool
wo_has (const struct wo_value *value, unsigned properties)
{
  return wo_opcode_has (value->opcode, properties);
}

/* What some pass would walk the whole function to find in VALUE.  */
static inline unsigned
wo_traits_of (const struct wo_value *value)
{
  bool is_wide = wo_is_wide (value->type) || value->opcode == WO_BSWAP;
  return (wo_opcodes[value->opcode].properties
          & (WO_READS | WO_WRITES | WO_HAS_EFFECT | WO_CALLS))
         | (is_wide ? WO_NEEDS_NARROWING : 0);
}

/* False if no value of FUNCTION has one of TRAITS.  */
static inline bool
wo_may_hold (const struct wo_function *function, unsigned traits)
{
  return (function->traits & traits) != 0;
}

static inline struct wo_value *
wo_operand (const struct wo_value *value, unsigned index)
{
  return value->operands[index].value;
}

static inline struct wo_value *
wo_callee (const struct wo_value *call)
{
  return wo_operand (call, call->operand_count - 1);
}

static inline bool
wo_has_one_use (const struct wo_value *value)
{
  return value->uses && !value->uses->next;
}

static inline struct wo_block *
wo_successor (const struct wo_block *block, unsigned index)
{
  return block->successors.items[index]->to;
}

static inline struct wo_block *
wo_predecessor (const struct wo_block *block, unsigned index)
{
  return block->predecessors.items[index]->from;
}

static inline bool
wo_is_unwind_edge (const struct wo_edge *edge)
{
  return edge->from->last->opcode == WO_INVOKE && edge->successor_index == 1;
}

/* An i32 or i64 constant, sign-extended.  */
static inline int64_t
wo_signed_value (const struct wo_value *constant)
{
  return constant->type == WO_I32 ? (int32_t) constant->bits[0]
                                  : (int64_t) constant->bits[0];
}

/* Whether all of VALUE's wo_memory_ref applies.  */
static inline bool
wo_is_scalar_access (const struct wo_value *value)
{
  return value->opcode == WO_LOAD || value->opcode == WO_STORE
         || wo_has (value, WO_IS_ATOMIC);
}

/* The type of what such an ACCESS finds in memory or puts there.  */
static inline enum wo_type
wo_accessed_type (const struct wo_value *access)
{
  return access->operand_count > 1 && wo_operand (access, 1)
             ? wo_operand (access, 1)->type
             : access->type;
}

/* Whether VALUE is the constant that wo_const gives for NUMBER.  */
bool wo_is_const (const struct wo_value *value, int64_t number);
/* The first instruction of BLOCK that is neither a phi nor its landing.  */
struct wo_value *wo_first_ordinary (const struct wo_block *block);

/* Whether INSTRUCTION may trap, in a function that is exact.  */
bool wo_trap_matters (const struct wo_value *instruction);

/* CALL's WO_CONST_CALL and WO_PURE_CALL, or neither if it passes or returns
   something in memory.  */
unsigned wo_call_purity (const struct wo_value *call);
/* The one value that PHI can be, which is undef if it has no operand but
   itself; or PHI, if there are several.  */
struct wo_value *wo_only_phi_operand (struct wo_value *phi);

/* Functions, slots and leaves (function.c).  */

/* A function with no blocks.  */
struct wo_function *wo_new_function (struct wo_module *module,
                                     struct wo_symbol *symbol,
                                     const struct wo_signature *signature);
void wo_free_function (struct wo_function *function);
/* Zeroed memory that lasts as long as FUNCTION.  */
void *wo_allocate (struct wo_function *function, size_t size);
struct wo_slot *wo_new_slot (struct wo_function *function, uint32_t size,
                             uint32_t align);

/* The constant of TYPE whose bits are NUMBER's, cut or sign-extended.  */
struct wo_value *wo_const (struct wo_function *function, enum wo_type type,
                           int64_t number);
struct wo_value *wo_const_bits (struct wo_function *function,
                                enum wo_type type, uint64_t low,
                                uint64_t high);
struct wo_value *wo_undef (struct wo_function *function, enum wo_type type);
/* Parameter INDEX of the function's present signature.  */
struct wo_value *wo_param (struct wo_function *function, unsigned index);
struct wo_value *wo_symbol_address (struct wo_function *function,
                                    struct wo_symbol *symbol, int64_t offset);
struct wo_value *wo_slot_address (struct wo_function *function,
                                  struct wo_slot *slot, int64_t offset);

/* Instructions (instruction.c).  */

/* An instruction in no block, whose operands are still null.  */
struct wo_value *wo_new_value (struct wo_function *function,
                               enum wo_opcode opcode, enum wo_type type,
                               unsigned operand_count);
/* A copy of VALUE, with the same operands, in no block.  */
struct wo_value *wo_clone_value (struct wo_function *function,
                                 const struct wo_value *value);
/* Put VALUE in BLOCK before BEFORE, or last if that is null.  */
void wo_insert (struct wo_value *value, struct wo_block *block,
                struct wo_value *before);
/* Take VALUE out of its block, with its operands and uses intact.  */
void wo_unlink (struct wo_value *value);
/* Unlink VALUE and let go of its operands.  */
void wo_remove (struct wo_value *value);
/* VALUE may be null.  */
void wo_set_use (struct wo_use *use, struct wo_value *value);
void wo_set_operand (struct wo_value *user, unsigned index,
                     struct wo_value *value);
/* New operands are null.  This moves USER's wo_use records.  */
void wo_resize_operands (struct wo_function *function, struct wo_value *user,
                         unsigned count);
void wo_replace_uses (struct wo_value *old, struct wo_value *replacement);
/* Replace OLD's uses, then remove it.  */
void wo_replace (struct wo_value *old, struct wo_value *replacement);
/* A phi at the head of BLOCK with a null operand for each predecessor.  */
struct wo_value *wo_new_phi (struct wo_block *block, enum wo_type type);

/* Blocks and edges (cfg.c).  */

/* An empty block after AFTER, or last if that is null.  */
struct wo_block *wo_new_block (struct wo_function *function,
                               struct wo_block *after);
/* Give FROM a last successor.  TO's phis get a null operand for it.  */
struct wo_edge *wo_add_edge (struct wo_block *from, struct wo_block *to,
                             float probability);
/* Point EDGE at TO, whose phis get a null operand for it.  In the block that
   it leaves, the last predecessor takes its place.  */
void wo_redirect_edge (struct wo_edge *edge, struct wo_block *to);
/* Remove EDGE.  The last successor of its source takes its place; that
   block's terminator is the caller's to mend.  */
void wo_remove_edge (struct wo_edge *edge);
/* Make EDGE's source end in a jump along it.  */
void wo_keep_only_edge (struct wo_edge *edge);
/* Put a block on EDGE, which then leads to it.  Not for an unwind edge.  */
struct wo_block *wo_split_edge (struct wo_edge *edge);
/* Move FIRST, all after it, and its block's successors to a new block.  The
   old block is left with no terminator.  */
struct wo_block *wo_split_block (struct wo_value *first);
/* BLOCK jumps to a block with no other predecessor: make that its tail.  */
void wo_merge_blocks (struct wo_block *block);
/* Exchange the two successors of BLOCK.  */
void wo_swap_successors (struct wo_block *block);
/* Remove BLOCK with its edges.  Remaining uses of its values become undef.  */
void wo_remove_block (struct wo_block *block);
bool wo_remove_unreachable_blocks (struct wo_function *function);
/* The reachable blocks in reverse postorder, in an array to free.  */
struct wo_block **wo_reverse_postorder (struct wo_function *function,
                                        unsigned *count);

/* Make GRAPH the CFG of FUNCTION, with block ids for nodes, and find its
   dominators.  Nothing that FUNCTION has recorded is used or changed.  */
struct wo_digraph;
void wo_find_dominators (const struct wo_function *function,
                         struct wo_digraph *graph);

/* Analyses (dominators.c).  Each does nothing if current.  */

void wo_compute_dominators (struct wo_function *function);
void wo_compute_loops (struct wo_function *function);

/* Between these two, edit the CFG at will.  The second then works out again
   only the part of the tree that holds the edits.  Both remove unreachable
   blocks.  */
void wo_watch_dominators (struct wo_function *function);
void wo_update_dominators (struct wo_function *function);

/* Every block dominates itself.  Both must be reachable.  */
static inline bool
wo_dominates (const struct wo_block *a, const struct wo_block *b)
{
  return a->dominator_entry <= b->dominator_entry
         && b->dominator_exit <= a->dominator_exit;
}

/* The block after BLOCK in the tree's preorder, or null.  */
struct wo_block *wo_next_in_dominator_tree (struct wo_block *block);

bool wo_loop_contains (const struct wo_loop *loop,
                       const struct wo_block *block);

#endif
