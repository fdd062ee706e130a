/* What the files of the lifter share.  */

#ifndef WASMOPT_WASM_LIFTING_H
#define WASMOPT_WASM_LIFTING_H

#include "wasm/lift/lift.h"

#define NO_HANDLER UINT32_MAX

/* A block, loop, if or try that is open, or the function itself.  */
struct construct
{
  enum wasm_op op;
  struct wasm_signature signature;
  unsigned height; /* Of the stack, below its parameters.  */
  float frequency;
  /* Where a branch to it goes, with a phi for each value; null until one
     does.  */
  struct wo_block *label;
  /* Of an if, until its else: where the condition is false.  Its parameters
     are then on the stack a second time, below HEIGHT.  */
  struct wo_block *otherwise;
  /* The last br_table that named it, and its successor's number there.  */
  const struct wo_value *table;
  unsigned successor;

  /* The innermost construct, perhaps this one, that catches what is thrown
     here; or NO_HANDLER.  */
  uint32_t handler;
  /* Of a try: where its calls unwind to, and where the clauses that are still
     to come are tried.  Each is null if nothing gets there.  */
  struct wo_block *landing, *dispatch;
  /* Of a try_table.  */
  struct wo_reader clauses;
  uint32_t clause_count;
  /* In a catch: its first block, and the exnref if a rethrow has asked.  */
  struct wo_block *catch_block;
  struct wo_value *caught;
};

/* A write to a local, or a read of it that a copy stands in for.  */
struct local_event
{
  struct wo_block *block;
  struct wo_value *value;
  bool is_write;
};

struct local
{
  enum wo_type type;
  /* What it holds, if no paths have met since RUN began.  */
  struct wo_value *value;
  unsigned run;
  WO_VEC (struct local_event) events;
};

/* The builder's block is null in code that nothing reaches.  */
struct lifting
{
  struct wo_lifter lifter; /* First, so that a hook's pointer leads here.  */
  WO_VEC (struct wo_value *) stack;
  WO_VEC (struct construct) constructs;
  /* The constructs that were opened where nothing reaches.  */
  unsigned skipped;
  struct local *locals;
  unsigned run;
  /* By kind.  */
  WO_VEC (struct wo_block *) traps;
};

/* The stack and blocks (lift.c).  */

/* The graph's type for TYPE; if there is none, the function is refused.  */
enum wo_type wo_lift_type (struct lifting *lifting, enum wasm_type type);
/* A bool becomes an i32.  */
void wo_lift_push (struct lifting *lifting, struct wo_value *value);
/* These stay where they are until something is pushed.  */
struct wo_value **wo_lift_pop (struct lifting *lifting, unsigned count);
/* Push COUNT nulls for the caller to replace.  */
struct wo_value **wo_lift_reserve (struct lifting *lifting, unsigned count);
/* Pop an i32, and give whether it is not zero.  */
struct wo_value *wo_lift_condition (struct lifting *lifting);
struct wo_block *wo_lift_new_block (struct lifting *lifting);
/* Go on in BLOCK, which may be null, where the locals may be different.  */
void wo_lift_resume (struct lifting *lifting, struct wo_block *block);
/* End the block with a trap of KIND.  */
void wo_lift_trap (struct lifting *lifting, enum wasm_trap kind);

/* Constructs and branches (control.c).  */

static inline struct construct *
wo_construct_at (struct lifting *lifting, uint32_t label)
{
  return &lifting->constructs.items[lifting->constructs.count - 1 - label];
}

struct construct *wo_open_construct (struct lifting *lifting, enum wasm_op op,
                                     struct wasm_signature signature);
/* If this point is reached, branch from it to LABEL.  */
void wo_lift_branch (struct lifting *lifting, uint32_t label);
/* End the innermost construct, and go on after it.  */
void wo_close_construct (struct lifting *lifting);
/* Each of these three is false for an instruction that is not its own.  */
bool wo_lift_control (struct lifting *lifting,
                      const struct wasm_decoded *instruction);

/* Throwing and catching (exceptions.c).  */

bool wo_lift_exception (struct lifting *lifting,
                        const struct wasm_decoded *instruction);
/* At the end of the innermost construct: try the clauses that are left, and
   pass on what they do not catch to the handler in force at LABEL.  */
void wo_finish_dispatch (struct lifting *lifting, uint32_t label);

/* Arithmetic and accesses (values.c).  */

bool wo_lift_value (struct lifting *lifting,
                    const struct wasm_decoded *instruction);

#endif
