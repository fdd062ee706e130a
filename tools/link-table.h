/* The table that pointers to functions index.  */

#ifndef WASMOPT_TOOLS_LINK_TABLE_H
#define WASMOPT_TOOLS_LINK_TABLE_H

#include "tools/link-module.h"

struct table
{
  uint32_t number;
  /* The function for each of wasm-ld's indexes, from TABLE_BASE on.  */
  uint32_t *slots;
  /* The same functions, in the order that they will have.  */
  uint32_t *entries, count;
};

struct table read_table (struct module *module);

/* Replace the module's table, and all pointers into it.  */
void write_table (struct module *module, const struct table *table,
                  size_t function_count);

static inline uint32_t
pointer_to_entry (uint32_t entry)
{
  return 2 * (TABLE_BASE + entry);
}

#endif
