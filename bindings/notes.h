/* The source's types of functions, as wasm/format/type-notes.h has them.  */

#ifndef WASMOPT_BINDINGS_NOTES_H
#define WASMOPT_BINDINGS_NOTES_H

#include "support/bytes.h"
#include "support/containers.h"
#include "wasm/format/type-notes.h"

struct c_member
{
  const char *name;
  const struct c_type *type; /* Null for an enumerator.  */
  unsigned flags, width;
  int64_t place;
};

struct c_type
{
  enum wo_c_kind kind;
  unsigned flags, size, depth;
  const char *name;
  const struct c_type *target;
  WO_VEC (struct c_member) members;
};

#define FOR_MEMBERS(member, type)                                             \
  for (const struct c_member *member                                          \
       = (type)->members.items,                                               \
       *member##_end = member ? member + (type)->members.count : NULL;        \
       member != member##_end; member++)

struct c_function
{
  const char *symbol, *deallocator;
  unsigned flags;
  const struct c_type *type; /* Opaque if it is variadic.  */
};

struct c_functions
{
  struct c_function *items;
  unsigned count, capacity;
};

/* Add those in SECTION to FOUND.  False if it is damaged.  */
bool read_type_notes (struct wo_reader section, struct c_functions *found);

#endif
