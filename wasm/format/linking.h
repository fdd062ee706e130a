/* The numbers of WebAssembly's linking convention, version 2.  */

#ifndef WASMOPT_WASM_FORMAT_LINKING_H
#define WASMOPT_WASM_FORMAT_LINKING_H

#include <stdbool.h>

#define WO_LINKING_SECTION "linking"
#define WO_LINKING_VERSION 2

/* The names under which an object imports what every module has.  */
#define WO_DEFAULT_MODULE "env"
#define WO_MEMORY_NAME "__linear_memory"
#define WO_TABLE_NAME "__indirect_function_table"
#define WO_STACK_POINTER_NAME "__stack_pointer"
#define WO_THREAD_BASE_NAME "__tls_base"

/* The most bytes below the stack pointer that a function uses unannounced.  */
#define WO_RED_ZONE 4096

/* An object that has the first feature has lowered no atomic operation and no
   thread-local variable.  One that forbids the second may have.  */
#define WO_ATOMICS_FEATURE "atomics"
#define WO_SHARING_FEATURE "shared-mem"

/* The custom sections that a link reads, or makes anew, or would falsify.  */
#define WO_LINKERS_SECTIONS                                                   \
  "linking reloc.* name producers target_features wasmopt.* .llvmbc "         \
  ".llvmcmd dylink dylink.0 metadata.code.*"

/* The convention has no common symbols.  Ours are weak, in a segment called
   this and then "SIZE.LOG2-ALIGNMENT.NAME".  */
#define WO_COMMON_PREFIX ".bss.common."

/* Objects hide their symbols by default.  This section has the names of
   those that the source asked to hide, end to end.  */
#define WO_HIDDEN_SECTION "wasmopt.hidden"

/* In what lto1 makes: for each constructor, a LEB with the id of the input
   that it is from, or 0.  */
#define WO_ORIGINS_SECTION "wasmopt.origins"

/* This section makes an object a shared library:

     version:uleb  soname:name  vector (soname:name  path:name)

   The vector lists the libraries that it needs, and where they were; one with
   no path is the system's.  A soname is empty if the link gave none.  */
#define WO_SHARED_SECTION "wasmopt.shared"
#define WO_SHARED_VERSION 1

enum wo_linking_subsection
{
  WO_LINKING_SEGMENTS = 5,
  WO_LINKING_CONSTRUCTORS = 6,
  WO_LINKING_COMDATS = 7,
  WO_LINKING_SYMBOLS = 8
};

/* What a symbol stands for.  */
enum wo_entity_kind
{
  WO_ENTITY_FUNCTION,
  WO_ENTITY_DATA,
  WO_ENTITY_GLOBAL,
  WO_ENTITY_SECTION,
  WO_ENTITY_TAG,
  WO_ENTITY_TABLE,
  WO_ENTITY_KINDS
};

enum wo_comdat_kind
{
  WO_COMDAT_DATA = 0,
  WO_COMDAT_FUNCTION = 1,
  WO_COMDAT_SECTION = 5
};

enum wo_linking_flag
{
  WO_LINK_WEAK = 0x1,
  WO_LINK_LOCAL = 0x2,
  WO_LINK_HIDDEN = 0x4,
  WO_LINK_UNDEFINED = 0x10,
  WO_LINK_EXPORTED = 0x20,
  WO_LINK_EXPLICIT_NAME = 0x40,
  WO_LINK_NO_STRIP = 0x80,
  WO_LINK_TLS = 0x100,
  WO_LINK_ABSOLUTE = 0x200
};

enum wo_segment_flag
{
  WO_SEGMENT_STRINGS = 1,
  WO_SEGMENT_TLS = 2,
  WO_SEGMENT_RETAIN = 4
};

/* Those for 64-bit memories are left out.  */
enum wo_relocation_type
{
  RELOCATE_FUNCTION_INDEX = 0,
  RELOCATE_TABLE_INDEX_SLEB = 1,
  RELOCATE_TABLE_INDEX_I32 = 2,
  RELOCATE_ADDRESS_LEB = 3,
  RELOCATE_ADDRESS_SLEB = 4,
  RELOCATE_ADDRESS_I32 = 5,
  RELOCATE_TYPE_INDEX = 6,
  RELOCATE_GLOBAL_INDEX = 7,
  RELOCATE_FUNCTION_OFFSET = 8,
  RELOCATE_SECTION_OFFSET = 9,
  RELOCATE_TAG_INDEX = 10,
  RELOCATE_ADDRESS_FROM_BASE = 11,
  RELOCATE_TABLE_INDEX_FROM_BASE = 12,
  RELOCATE_GLOBAL_INDEX_I32 = 13,
  RELOCATE_TABLE_NUMBER = 20,
  RELOCATE_ADDRESS_IN_THREAD = 21,
  RELOCATE_ADDRESS_FROM_HERE = 23,
  RELOCATE_FUNCTION_INDEX_I32 = 26,
  RELOCATE_TYPE_LIMIT
};

enum wo_field
{
  WO_FIELD_NONE, /* The type is not one of those.  */
  WO_FIELD_ULEB,
  WO_FIELD_SLEB,
  WO_FIELD_U32
};

struct wo_relocation_info
{
  enum wo_field field;
  /* What its symbol must be.  A global's may also be a function or data, whose
     address the global then holds.  A type's index names no symbol.  */
  enum wo_entity_kind target;
  bool has_addend;
  bool is_pointer; /* To a function.  */
};

extern const struct wo_relocation_info wo_relocations[RELOCATE_TYPE_LIMIT];

/* The bytes that a relocation of TYPE covers in an object.  */
unsigned wo_field_size (enum wo_relocation_type type);

#endif
