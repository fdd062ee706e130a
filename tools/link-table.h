/* The table that pointers to functions index.  */

#ifndef WASMOPT_TOOLS_LINK_TABLE_H
#define WASMOPT_TOOLS_LINK_TABLE_H

#include "tools/link-module.h"

/* The table's functions, in the order that they will have.  One that is
   repeated has the last of its places.  */
struct entries
{
  uint32_t *items;
  unsigned count, capacity;
};

struct table
{
  uint32_t number;
  /* The function for each of wasm-ld's indexes, from TABLE_BASE on.  */
  uint32_t *slots, count;
  /* By function: what pointers to it must be a multiple of, or zero.  */
  uint32_t *alignments;
  struct entries entries;
};

struct table read_table (struct module *module, size_t function_count);

/* Entries for TABLE's functions in the order ORDER, with each repeated until
   it is aligned.  */
struct entries lay_out_entries (const struct table *table,
                                const uint32_t *order);

/* Replace the module's table, and all pointers into it.  */
void write_table (struct module *module, const struct table *table,
                  size_t function_count);

static inline uint32_t
pointer_to_entry (uint32_t entry)
{
  return 2 * (TABLE_BASE + entry);
}

#endif
