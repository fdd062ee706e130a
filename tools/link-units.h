/* The objects that lto1 is to compile as one, and what it is told of their
   symbols.  */

#ifndef WASMOPT_TOOLS_LINK_UNITS_H
#define WASMOPT_TOOLS_LINK_UNITS_H

#include "tools/link-inputs.h"

/* A row of GCC's table of a unit's symbols.  */
struct unit_symbol
{
  struct link_name *name;
  unsigned kind;
  bool is_in_group;
  uint64_t size; /* Of a common symbol.  */
  uint32_t slot; /* What lto1 knows it by.  */
};

struct unit
{
  struct input *input;
  struct arguments options; /* That it was compiled with.  */
  struct wo_reader sections;
  WO_VEC (struct unit_symbol) symbols;
  size_t offset; /* Among the ELF objects.  */
};

struct units
{
  WO_VEC (struct unit *) all;
  unsigned inputs_seen;
  char *compiler;      /* As it gives its version.  */
  struct wo_bytes elf; /* An object for each unit, end to end.  */
};

/* Add the INPUTS that have been loaded since the last call, and return
   whether any of them is a unit.  */
bool find_units (struct units *units, struct inputs *inputs);

/* Have NAME stay visible, for code that lto1 does not see.  */
void keep_name (struct link_name *name);

/* The text of lto1's resolution file, to free, for ELF objects that are in the
   file PATH.  If IS_PARTIAL, other objects may join the program later.  */
char *resolve_units (struct units *units, struct inputs *inputs,
                     const char *path, bool is_partial);

/* Add to ARGUMENTS what makes wasm-ld load every member that resolve_units
   counted on.  */
void add_counted_members (struct arguments *arguments,
                          const struct units *units);

#endif
