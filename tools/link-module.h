/* A module that wasm-ld has linked with --emit-relocs, open for rewriting.

   The relocations say where in the code each index and address is, so no
   rewrite has to decode instructions.  */

#ifndef WASMOPT_TOOLS_LINK_MODULE_H
#define WASMOPT_TOOLS_LINK_MODULE_H

#include "support/containers.h"
#include "support/bytes.h"

/* The relocation types that the rewrites tell apart.  */
enum relocation_type
{
  RELOCATION_FUNCTION_INDEX_LEB = 0,
  RELOCATION_TABLE_INDEX_SLEB = 1,
  RELOCATION_TABLE_INDEX_I32 = 2,
  RELOCATION_MEMORY_ADDR_LEB = 3,
  RELOCATION_MEMORY_ADDR_SLEB = 4,
  RELOCATION_MEMORY_ADDR_I32 = 5,
  RELOCATION_TYPE_INDEX_LEB = 6,
  RELOCATION_GLOBAL_INDEX_LEB = 7,
  RELOCATION_FUNCTION_OFFSET_I32 = 8,
  RELOCATION_SECTION_OFFSET_I32 = 9,
  RELOCATION_TAG_INDEX_LEB = 10,
  RELOCATION_MEMORY_ADDR_REL_SLEB = 11,
  RELOCATION_TABLE_INDEX_REL_SLEB = 12,
  RELOCATION_GLOBAL_INDEX_I32 = 13,
  RELOCATION_TABLE_NUMBER_LEB = 20,
  RELOCATION_MEMORY_ADDR_TLS_SLEB = 21,
  RELOCATION_MEMORY_ADDR_LOCREL_I32 = 23,
  RELOCATION_FUNCTION_INDEX_I32 = 26,

  /* Ours: a rewrite has replaced the field by something else.  */
  RELOCATION_GONE = 0xff
};

/* The opcodes that the rewrites read or write.  */
enum link_opcode
{
  CODE_UNREACHABLE = 0x00,
  CODE_NOP = 0x01,
  CODE_IF = 0x04,
  CODE_END = 0x0b,
  CODE_RETURN = 0x0f,
  CODE_CALL = 0x10,
  CODE_CALL_INDIRECT = 0x11,
  CODE_RETURN_CALL = 0x12,
  CODE_RETURN_CALL_INDIRECT = 0x13,
  CODE_DROP = 0x1a,
  CODE_LOCAL_GET = 0x20,
  CODE_LOCAL_SET = 0x21,
  CODE_LOCAL_TEE = 0x22,
  CODE_GLOBAL_GET = 0x23,
  CODE_GLOBAL_SET = 0x24,
  /* Each of these three is followed by its like for i64, f32 and f64.  */
  CODE_I32_LOAD = 0x28,
  CODE_I32_STORE = 0x36,
  CODE_I32_CONST = 0x41,
  CODE_I32_LT_U = 0x49,
  CODE_I32_GE_U = 0x4f,
  CODE_I32_ADD = 0x6a,
  CODE_I32_SUB = 0x6b,
  CODE_I32_AND = 0x71,
  CODE_I32_WRAP = 0xa7,
  CODE_I64_EXTEND_S = 0xac,
  CODE_F32_DEMOTE = 0xb6,
  CODE_F64_PROMOTE = 0xbb,
  CODE_VECTOR = 0xfd
};

enum import_kind
{
  IMPORT_FUNCTION,
  IMPORT_TABLE,
  IMPORT_MEMORY,
  IMPORT_GLOBAL,
  IMPORT_TAG
};

/* The first table slot that wasm-ld fills; null is below it.  */
#define TABLE_BASE 1

/* Other numbers of the binary format.  */
enum
{
  TYPE_EMPTY_BLOCK = 0x40,
  TYPE_FUNCTION = 0x60,
  TYPE_V128 = 0x7b,
  TYPE_F64 = 0x7c,
  TYPE_F32 = 0x7d,
  TYPE_I64 = 0x7e,
  TYPE_I32 = 0x7f,
  LINKING_VERSION = 2,
  SUBSECTION_SEGMENTS = 5,
  SUBSECTION_SYMBOLS = 8,
  SYMBOL_FUNCTION = 0,
  SYMBOL_DATA = 1,
  SYMBOL_GLOBAL = 2,
  SYMBOL_SECTION = 3,
  SYMBOL_IS_WEAK = 0x01,
  SYMBOL_IS_LOCAL = 0x02,
  SYMBOL_IS_HIDDEN = 0x04,
  SYMBOL_IS_UNDEFINED = 0x10,
  SYMBOL_HAS_OWN_NAME = 0x40,
  SYMBOL_IS_KEPT = 0x80,
  LIMITS_HAVE_MAXIMUM = 1
};

struct relocation
{
  enum relocation_type type;
  uint32_t offset; /* In the section's contents.  */
  uint32_t symbol;

  /* Whether the compiler has told how a call here passes its arguments, and
     if so how.  */
  bool has_notes;
  unsigned char passing;
};

struct section
{
  enum wo_section_id id;
  char *name;               /* Empty unless the section is custom.  */
  struct wo_bytes contents; /* What follows the name.  */
  struct relocation *relocations;
  size_t relocation_count;
  bool dropped;
};

struct symbol
{
  char *name; /* Empty for an import that goes by its field's name.  */
  bool is_function, is_local;
  uint32_t index;   /* Among those of its kind, unless it is data.  */
  uint32_t segment; /* Zero unless it is defined data.  */
};

struct import
{
  struct wo_reader module, name;
  enum import_kind kind;
  uint32_t type; /* Of a function.  */
};

struct module
{
  struct section *sections;
  size_t section_count;
  struct symbol *symbols;
  size_t symbol_count;
  uint32_t imported_functions, imported_globals, imported_tables;
  /* Whether it uses the address of a function that was left out.  */
  bool has_null_function;
  uint32_t *imported_types; /* Of the functions.  */
  htab_t functions_by_name; /* An index that find_function makes.  */
};

#define FOR_RELOCATIONS(section_, relocation_, module)                        \
  for (struct section *section_ = (module)->sections;                         \
       section_ < (module)->sections + (module)->section_count; section_++)   \
    for (struct relocation *relocation_ = section_->relocations;              \
         relocation_ != section_->relocations + section_->relocation_count;   \
         relocation_++)

static inline bool
is_function_pointer (const struct relocation *relocation)
{
  return relocation->type == RELOCATION_TABLE_INDEX_SLEB
         || relocation->type == RELOCATION_TABLE_INDEX_I32;
}

/* link-module.c */

struct module read_module (const struct wo_bytes *file);
struct wo_bytes encode_module (const struct module *module);

/* Null if there is none.  */
struct section *find_section (struct module *module, enum wo_section_id id);
struct section *find_custom_section (struct module *module, const char *name);

/* The function called NAME that is not local to a file, or null.  */
const struct symbol *find_function (struct module *module, const char *name);

struct import get_import (struct wo_reader *reader);

/* Read a name, into a string to free.  */
char *get_name (struct wo_reader *reader);
bool same_bytes (struct wo_reader a, struct wo_reader b);

/* Append a section that holds a vector of COUNT ENTRIES, which are freed.  */
void put_vector (struct wo_bytes *bytes, unsigned id, unsigned count,
                 struct wo_bytes *entries);

/* Stop with an error unless wasm-ld's output is as we rely on.  */
_Noreturn void unexpected (const char *part);

static inline void
expect (bool condition, const char *part)
{
  if (!condition)
    unexpected (part);
}

/* Give SECTION the new CONTENTS, after checking the READER of the old.  */
void replace_contents (struct section *section, struct wo_bytes contents,
                       const struct wo_reader *reader);

/* Read and write an initialiser that is an i32.const.  */
int32_t get_constant (struct wo_reader *reader);
void put_constant (struct wo_bytes *bytes, int32_t value);

/* A reader of SECTION's contents from OFFSET on.  */
struct wo_reader read_at (const struct section *section, size_t offset);

/* Read and overwrite the field that RELOCATION names, keeping its size.  */
uint32_t get_field (const struct section *section,
                    const struct relocation *relocation);
void set_field (struct section *section, const struct relocation *relocation,
                uint32_t value);

/* Whether the field is in a signed LEB.  */
bool is_signed_field (const struct relocation *relocation);

/* Whether the field is the type of an indirect call, and not of a block.  */
bool is_indirect_call (const struct section *code,
                       const struct relocation *relocation);

/* Remove the relocations that a partial link leaves without a symbol.  They
   are in the DWARF of functions that it dropped, and their fields say so.  */
void drop_orphan_relocations (struct module *module);

/* The first rewrite and the last, one file each.  */

void guard_entry (struct module *module);
void shrink_code (struct module *module);

#endif
