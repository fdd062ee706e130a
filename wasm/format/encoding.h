/* An instruction with its immediates, and the one encoder of it.  */

#ifndef WASMOPT_WASM_ENCODING_H
#define WASMOPT_WASM_ENCODING_H

#include "support/bytes.h"
#include "wasm/format/instructions.h"

#define WASM_NO_INDEX UINT32_MAX

/* Numbers of the binary format.  */
enum
{
  WASM_FUNCTION_FORM = 0x60,

  WASM_HAS_MAXIMUM = 1,
  WASM_IS_SHARED = 2,

  WASM_SEGMENT_NOT_ACTIVE = 1,
  /* If active, it names its table or memory; if not, it is declarative.  */
  WASM_SEGMENT_EXPLICIT = 2,
  WASM_SEGMENT_OF_EXPRESSIONS = 4
};

/* What is imported or exported.  */
enum wasm_kind
{
  WASM_KIND_FUNCTION,
  WASM_KIND_TABLE,
  WASM_KIND_MEMORY,
  WASM_KIND_GLOBAL,
  WASM_KIND_TAG,
  WASM_KIND_COUNT
};

struct wasm_decoded
{
  enum wasm_op op;
  /* The first number among its immediates: a label, function, local, global,
     tag, table or segment; call_indirect's type; br_table's default label.
     For a block whose TYPE is zero, the index of its type.  */
  uint32_t index;
  /* The table of call_indirect and table.init; the source of table.copy.  */
  uint32_t table;
  /* Of ref.null and of a typed select.  What a block leaves, which may be
     WASM_TYPE_NONE; or zero.  */
  enum wasm_type type;
  uint32_t offset, align_log2; /* Of an access to memory.  */
  unsigned lane;
  /* The other labels of br_table, to read with wo_get_uleb, or the clauses of
     try_table, to read with wo_get_catch.  */
  uint32_t count;
  struct wo_reader list;
  /* Of a constant, low half first and zero beyond its type's width.  The
     lanes of a shuffle, likewise.  */
  uint64_t bits[2];
  const unsigned char *start; /* Its first byte.  */
};

/* A clause of try_table.  Its label 0 is the block around the try_table.  */
struct wasm_catch
{
  uint32_t tag; /* WASM_NO_INDEX if it catches all.  */
  uint32_t label;
  bool gives_reference; /* An exnref follows the tag's values.  */
};

/* The bits of a clause's first byte.  */
enum
{
  WASM_CATCH_GIVES_REFERENCE = 1,
  WASM_CATCHES_ALL = 2
};

struct wasm_catch wo_get_catch (struct wo_reader *list);
void wo_put_catch (struct wo_bytes *out, struct wasm_catch clause);

/* Append INSTRUCTION in its shortest encoding.  */
void wo_put_decoded (struct wo_bytes *out,
                     const struct wasm_decoded *instruction);
/* Append an instruction whose only immediate, if it has one, is INDEX.  */
void wo_put_op (struct wo_bytes *out, enum wasm_op op, uint32_t index);
/* Append an i32.const; a load or store that promises no alignment; and an if
   that leaves no value.  */
void wo_put_i32 (struct wo_bytes *out, int32_t value);
void wo_put_access (struct wo_bytes *out, enum wasm_op op, uint32_t offset);
void wo_put_if (struct wo_bytes *out);

struct wasm_relocator
{
  /* Offered the NUMBER of each function, type, global and tag, each offset in
     memory and each integer constant, which is to go at OFFSET of the output.
     True asks for a padded zero there, for a linker to fill in.  */
  bool (*claim) (void *context, size_t offset, int64_t number);
  void *context;
};

/* As wo_put_decoded, but with room for relocations.  */
void wo_put_relocatable (struct wo_bytes *out,
                         const struct wasm_decoded *instruction,
                         struct wasm_relocator relocator);

/* Append the declarations of COUNT locals of TYPES.  */
void wo_put_locals (struct wo_bytes *out, const unsigned char *types,
                    uint32_t count);

unsigned wo_uleb_size (uint64_t value);

#endif
