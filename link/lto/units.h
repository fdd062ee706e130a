/* The objects that lto1 is to compile as one, and what it is told of their
   symbols.  */

#ifndef WASMOPT_LINK_UNITS_H
#define WASMOPT_LINK_UNITS_H

#include "link/link.h"
#include "wasm/format/lto-note.h"

struct unit_symbol
{
  struct symbol *name;
  const struct wo_lto_symbol *row;
};

struct unit
{
  struct input *input;
  struct arguments options; /* That it was compiled with.  */
  struct wo_lto_note note;
  WO_VEC (struct unit_symbol) symbols;
  size_t offset; /* Among the ELF objects.  */
  unsigned id; /* Its place among the inputs, once lto1's result is there.  */
};

struct units
{
  WO_VEC (struct unit *) all;
  unsigned inputs_seen;
  char *compiler;      /* As it gives its version.  */
  struct wo_bytes elf; /* An object for each unit, end to end.  */
};

/* Add the inputs that have been loaded since the last call, and return whether
   any of them is a unit.  */
bool find_units (struct link *link, struct units *units);

/* Have NAME stay visible, for code that lto1 does not see.  */
void keep_name (struct symbol *name);

/* The text of lto1's resolution file, to free, for ELF objects that are in the
   file PATH.  */
char *resolve_units (struct link *link, const struct units *units,
                     const char *path);

#endif
