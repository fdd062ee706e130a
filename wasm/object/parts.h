/* What an object is made from, shared by the files that fill and write it.  */

#ifndef WO_OBJECT_PARTS_H
#define WO_OBJECT_PARTS_H

#include "graph/wasm-ops.h"
#include "support/bytes.h"
#include "wasm/format/linking.h"
#include "wasm/object/object.h"

struct wo_relocation
{
  enum wo_relocation_type type;
  uint32_t offset;
  struct wo_symbol *symbol;
  const struct wo_signature *signature; /* Of a call.  */
  int32_t addend;   /* Or the tag or global, or a call's WO_PASSES flags.  */
  unsigned section; /* The number of the one that an offset is in.  */
};

struct wo_relocation_list
{
  struct wo_relocation *items;
  unsigned count, capacity;
};

/* A custom section.  */
struct wo_section
{
  const char *name;
  unsigned number; /* Its place in the object's list.  */
  struct wo_bytes bytes;
  struct wo_relocation_list relocations;
};

struct wo_body
{
  struct wo_symbol *symbol;
  const struct wo_signature *signature;
  size_t start, end; /* In the object's code.  */
};

struct wo_object
{
  struct wo_module *module;
  const char *language;
  WO_VEC (struct wo_body) bodies;
  /* The bodies, each after its size; or their text.  */
  struct wo_bytes code;
  struct wo_relocation_list relocations;
  WO_VEC (struct wo_section *) sections;
  struct wo_bytes casts; /* As call-notes.h has them.  */
  unsigned cast_count;
  bool as_text, uses_simd, uses_tail_calls, uses_exnref;
  unsigned repairs[2];
};

void wo_write_binary (struct wo_object *object, FILE *out);

struct wo_section *wo_new_section (struct wo_object *object, const char *name);
void wo_free_sections (struct wo_object *object);
/* Append four bytes that the linker fills in.  */
void wo_put_relocated (struct wo_section *section,
                       enum wo_relocation_type type, struct wo_symbol *symbol,
                       int32_t addend);
void wo_put_section_offset (struct wo_section *section,
                            const struct wo_section *target, uint32_t offset);
void wo_overwrite_u32 (struct wo_bytes *bytes, size_t offset, uint32_t value);
void wo_add_call_notes (struct wo_object *object);

/* The name of the data segment of SYMBOL, to free.  */
char *wo_segment_name (const struct wo_symbol *symbol);

static inline bool
wo_has_segment (const struct wo_symbol *symbol)
{
  return symbol->kind == WO_SYMBOL_DATA && symbol->defined
         && !symbol->alias_of;
}

#endif
