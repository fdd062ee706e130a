/* What a function's source says, for the DWARF of its code.

   Each statement has a point, and the location of its instructions names that
   point.  So wherever the passes move or copy an instruction, it still tells
   its line, its scope, and which value each variable has there.  */

#ifndef WO_SOURCE_H
#define WO_SOURCE_H

#include "wasm/debug/dwarf.h"

/* The location of point 0, which is the function's start.  */
#define WO_FIRST_POINT 0xc0000000u
#define WO_NOTHING (~0u)

struct wo_point
{
  unsigned file, line, column; /* The line is 0 if it is not known.  */
  unsigned scope;
  unsigned block;
  unsigned binding_end; /* Its block's bindings up to this have been made.  */
  /* The writer makes a point for where a block with phis starts.  */
  const struct wo_block *entered;
};

/* The first is the function.  A scope comes after its parent, which adopts its
   entry if it has any code.  */
struct wo_scope
{
  struct wo_entry *entry;
  unsigned parent;
  unsigned first_variable, variable_end;
};

/* NUMBER more than BASE, which may be null; or if not IS_KNOWN, anything.  */
struct wo_term
{
  bool is_known;
  struct wo_value *base;
  int64_t number;
};

/* A variable as the compiler sees it.  It lies at ADDRESS if that is known,
   and else has what was last bound to it.  */
struct wo_holder
{
  struct wo_term address;
};

/* A variable as the user sees it: OFFSET bytes into HOLDER, or if INDIRECT,
   into what that points to.  */
struct wo_source_variable
{
  struct wo_entry *entry;
  unsigned holder;
  bool indirect;
  uint32_t offset;
};

struct wo_source_binding
{
  unsigned holder;
  struct wo_term value;
};

/* The first is the entry.  Each of the others comes after one of its
   predecessors.  */
struct wo_source_block
{
  unsigned first_binding, binding_end;
  unsigned first_predecessor, predecessor_end;
};

struct wo_source
{
  struct wo_dwarf *dwarf;
  WO_VEC (struct wo_point) points;
  WO_VEC (struct wo_scope) scopes;
  WO_VEC (struct wo_holder) holders;
  WO_VEC (struct wo_source_variable) variables;
  WO_VEC (struct wo_source_binding) bindings;
  WO_VEC (struct wo_source_block) blocks;
  WO_VEC (unsigned) predecessors;

  unsigned *local_of; /* By value id, once locals are assigned.  */
};

/* Free what SOURCE holds, and leave it empty.  */
void wo_clear_source (struct wo_source *source);

#endif
