/* What the steps that optimise a module share: writing instructions again,
   and following the indexes by which a module's parts name each other.  */

#ifndef WASMOPT_WASM_EDIT_H
#define WASMOPT_WASM_EDIT_H

#include "graph/wasm-ops.h"
#include "wasm/module/read.h"
#include "wasm/optimize/optimize.h"

/* edit.c */

/* Move BYTES to MODULE's storage, which leaves them empty.  */
struct wasm_span wo_keep_bytes (struct wasm_module *module,
                                struct wo_bytes *bytes);

/* The index of the first type [PARAMS] -> [RESULTS], added if need be.  */
uint32_t wo_find_type (struct wasm_module *module, struct wasm_types params,
                       struct wasm_types results);

/* If MODULE lists the features that it uses, put NAME among them.  */
void wo_list_feature (struct wasm_module *module, const char *name);

/* FUNCTION's local I has become local NUMBERS[I], which is WASM_NO_INDEX if it
   is gone, as are those from COUNT on.  If NUMBERS is null, the first COUNT
   stay as they are.  Make their names follow.  */
void wo_move_local_names (struct wasm_module *module, uint32_t function,
                          const uint32_t *numbers, uint32_t count);

/* The first compiler of Node.js 20 overwrites a local or an operand as it
   waits, so a careful program keeps its wait in a function of its own.  */

static inline bool
wo_must_stay_apart (enum wasm_op op)
{
  return wasm_ops[op].access == ACCESS_WAIT;
}

/* Append the body of CALLEE, which takes its arguments from the stack and has
   at most one result, with NUMBERS for its locals.  Return false if it makes a
   tail call or must stay apart.  */
bool wo_put_inlined (struct wo_bytes *out, const struct wasm_module *module,
                     uint32_t callee, const uint32_t *numbers);

/* indexes.c */

/* The index spaces.  The first are those of enum wasm_kind.  */
enum wasm_space
{
  SPACE_FUNCTIONS,
  SPACE_TABLES,
  SPACE_MEMORIES,
  SPACE_GLOBALS,
  SPACE_TAGS,
  SPACE_TYPES,
  SPACE_ELEMENTS,
  SPACE_DATA,
  SPACE_COUNT
};

struct wasm_visitor
{
  /* Return what INDEX is to become.  OP is the instruction that holds it, in
     code or in a constant; WASM_TABLE_INIT for a function in an element
     segment; or else WASM_NOP.  */
  uint32_t (*visit) (void *context, enum wasm_space space, uint32_t index,
                     enum wasm_op op);
  void *context;
};

uint32_t wo_space_size (const struct wasm_module *module,
                        enum wasm_space space);
/* Visit each index in entry INDEX of SPACE.  The one memory is left out.  */
void wo_visit_entry (struct wasm_module *module, enum wasm_space space,
                     uint32_t index, struct wasm_visitor visitor);
/* Visit those of the exports and the start function.  */
void wo_visit_interface (struct wasm_module *module,
                         struct wasm_visitor visitor);
/* Both, for every entry.  */
void wo_visit_module (struct wasm_module *module, struct wasm_visitor visitor);

/* Remove the custom sections that describe the code as it was read.  */
void wo_forget_code_offsets (struct wasm_module *module);
/* Likewise, but keep DWARF, less its indexes of names.  */
void wo_forget_all_but_dwarf (struct wasm_module *module);

/* move-dwarf.c */

/* What was at the offset FROM is now at TO.  */
struct wasm_move
{
  uint32_t from, to;
};

/* In order, from the start of a body to its end.  None if it is unchanged.  */
struct wasm_moves
{
  struct wasm_move *items;
  unsigned count, capacity;
};

/* Make MODULE's DWARF describe the code that wo_write_wasm will write, given
   the MOVES of each function, or null if none has changed.  Locals must keep
   their indexes.  What describes the old code and cannot follow is removed. */
void wo_move_dwarf (struct wasm_module *module,
                    const struct wasm_moves *moves);

/* The steps, a file each.  optimize.c has their order.  */

struct wasm_optimizer
{
  struct wasm_module *module;
  const struct wo_options *options;
  bool may_recompile, keeps_marks;
  char *report; /* Of a fault of ours, after which nothing more is done.  */
};

void wo_tidy_bodies (struct wasm_optimizer *optimizer);
void wo_prune_module (struct wasm_optimizer *optimizer);
void wo_merge_functions (struct wasm_optimizer *optimizer);
void wo_inline_tiny_functions (struct wasm_optimizer *optimizer);
void wo_recompile_bodies (struct wasm_optimizer *optimizer);
void wo_inline_single_calls (struct wasm_optimizer *optimizer);
void wo_pack_data (struct wasm_optimizer *optimizer);

/* Two of them for one function, and a part of the first.  */
void wo_make_ifs (struct wasm_module *module, uint32_t function);
void wo_tidy_body (struct wasm_optimizer *optimizer, uint32_t function);
void wo_recompile_body (struct wasm_optimizer *optimizer, uint32_t function);

#endif
