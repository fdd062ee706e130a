/* Reading an object.  All that is read points into its bytes, and is never
   freed.  */

#ifndef WASMOPT_WASM_OBJECT_READ_H
#define WASMOPT_WASM_OBJECT_READ_H

#include "support/bytes.h"
#include "support/containers.h"
#include "wasm/format/linking.h"

/* Each value's type is one byte.  */
struct wo_read_type
{
  struct wo_reader parameters, results;
};

/* A relocation of an entity, from whose first byte OFFSET counts.  */
struct wo_read_relocation
{
  enum wo_relocation_type type;
  uint32_t offset, index;
  int32_t addend;
};

/* A function, data segment, global, section, tag or table.  */
struct wo_entity
{
  /* An import's two names.  NAME is also that of a segment or custom section,
     and the one that a definition is exported by.  */
  struct wo_reader module, name;
  /* A body or contents; or how a global or table is declared.  */
  struct wo_reader bytes;
  uint32_t type;              /* A section's is its id.  */
  uint32_t align_log2, flags; /* Of a segment.  */
  uint32_t comdat;            /* One more than its group's index, or 0.  */
  uint32_t first_relocation, relocation_count;
};

struct wo_read_symbol
{
  enum wo_entity_kind kind;
  unsigned flags;
  struct wo_reader name;
  uint32_t index;        /* Of its entity, unless it is data with none.  */
  uint32_t offset, size; /* Of data.  */
};

struct wo_read_constructor
{
  uint32_t priority, symbol;
};

struct wo_read_object
{
  /* Each is a whole index space, in which the imports come first.  */
  WO_VEC (struct wo_entity) entities[WO_ENTITY_KINDS];
  uint32_t imported[WO_ENTITY_KINDS];
  WO_VEC (struct wo_read_symbol) symbols;

  WO_VEC (struct wo_read_type) types;
  WO_VEC (struct wo_read_relocation) relocations;
  WO_VEC (struct wo_read_constructor) constructors;
  WO_VEC (struct wo_reader) comdats;
  const char *fault;
};

/* The two steps return null, or what is wrong.  The first reads as much as
   says what OBJECT defines and needs: sections, imports, symbols and the names
   of segments.  The second reads the rest, and checks every index and offset;
   without WITH_DEBUG, it skips DWARF's relocations.  */
const char *wo_read_symbols (struct wo_read_object *object,
                             struct wo_reader bytes);
const char *wo_read_contents (struct wo_read_object *object, bool with_debug);

/* The first custom section called NAME, or null.  */
const struct wo_entity *wo_find_section (const struct wo_read_object *object,
                                         const char *name);

/* What SYMBOL stands for; null for data that is undefined or absolute.  */
const struct wo_entity *wo_entity_of (const struct wo_read_object *object,
                                      const struct wo_read_symbol *symbol);

/* Whether SEGMENT, which may be null, is that of a common symbol; if so, fill
   in what its name says.  */
bool wo_parse_common (const struct wo_entity *segment, uint32_t *size,
                      uint32_t *align_log2, struct wo_reader *name);

#endif
