/* The sizes that WebAssembly and its engines allow.  */

#ifndef WASMOPT_WASM_LIMITS_H
#define WASMOPT_WASM_LIMITS_H

#define WASM_PAGE_SIZE 65536

/* What the engines of the web accept.  */
enum wasm_limit
{
  WASM_LARGEST_MODULE = 1 << 30,
  WASM_LARGEST_BODY = 7654321,
  /* Of each of types, functions, globals and tags.  */
  WASM_MOST_DEFINITIONS = 1000000,
  /* Of each of imports, exports, tables and data segments.  */
  WASM_MOST_ENTRIES = 100000,
  /* Of a table's first slots, of a segment's elements, and of segments.  */
  WASM_MOST_ELEMENTS = 10000000,
  WASM_MOST_PAGES = 65536,
  WASM_MOST_PARAMETERS = 1000, /* And results.  */
  WASM_MOST_LOCALS = 50000,
  WASM_LONGEST_BRANCH_TABLE = 65520,
  WASM_MOST_CATCHES = 10000
};

#endif
