/* A WebAssembly module, decoded and validated.  docs/modules.md says what is
   accepted.  */

#ifndef WASMOPT_WASM_MODULE_H
#define WASMOPT_WASM_MODULE_H

#include "support/bytes.h"
#include "support/containers.h"
#include "wasm/format/encoding.h"
#include "wasm/format/limits.h"

/* UTF-8 text followed by a zero byte, which SIZE leaves out.  It may hold any
   character, zeros included.  TEXT is null where there is no name.  */
struct wasm_name
{
  const char *text;
  uint32_t size;
};

/* Bytes of the file that was read, or of the module's storage.  */
struct wasm_span
{
  const unsigned char *data;
  uint32_t size;
};

/* Each item is an enum wasm_type.  */
struct wasm_types
{
  const unsigned char *items;
  uint32_t count;
};

struct wasm_signature
{
  struct wasm_types params, results;
  /* The index of the module's first type that equals this one.  */
  uint32_t canonical;
  struct wasm_name name;
};

struct wasm_import
{
  struct wasm_name module, name;
  enum wasm_kind kind;
  uint32_t index; /* Among those of its kind.  */
};

struct wasm_export
{
  struct wasm_name name;
  enum wasm_kind kind;
  uint32_t index;
};

/* A constant expression, which is one instruction: a const, ref.null,
   ref.func, or global.get of an imported global.  */
struct wasm_constant
{
  enum wasm_op op;
  /* The function or global; for ref.null, the type.  */
  uint32_t index;
  /* Low half first, and zero beyond the type's width.  */
  uint64_t bits[2];
};

struct wasm_function_entry
{
  uint32_t type;
  struct wasm_name name;
  /* Unless imported: the declarations of locals, then the instructions.  */
  struct wasm_span body;
  /* Where the body starts in the code section that DWARF describes.  */
  uint32_t address;
  /* Its parameters' and locals' names, as the name section maps them.  */
  struct wasm_span local_names;
  /* It is named outside the code, so that ref.func may name it too.  */
  bool is_declared;
  bool is_marked; /* It has had a nop, which wasm/format/hints.h explains.  */
  bool is_system; /* The linker says that it is not the program's own.  */
};

struct wasm_limits
{
  uint32_t minimum, maximum;
  bool has_maximum, is_shared;
};

struct wasm_table
{
  enum wasm_type type;
  struct wasm_limits limits;
  struct wasm_name name;
};

struct wasm_memory
{
  struct wasm_limits limits; /* In pages.  */
  struct wasm_name name;
};

struct wasm_global
{
  enum wasm_type type;
  bool is_mutable;
  struct wasm_constant value; /* Unless imported.  */
  struct wasm_name name;
};

struct wasm_tag
{
  uint32_t type;
  struct wasm_name name;
};

enum wasm_segment_mode
{
  WASM_ACTIVE, /* Copied in, and dropped, when the module is instantiated.  */
  WASM_PASSIVE,
  WASM_DECLARATIVE /* Only of elements.  It counts as dropped.  */
};

struct wasm_element_segment
{
  enum wasm_segment_mode mode;
  enum wasm_type type;
  uint32_t table;              /* If active.  */
  struct wasm_constant offset; /* Likewise.  */
  struct wasm_constant *items;
  uint32_t count;
  struct wasm_name name;
};

struct wasm_data_segment
{
  enum wasm_segment_mode mode;
  struct wasm_constant offset; /* If active.  */
  struct wasm_span bytes;
  struct wasm_name name;
};

struct wasm_custom_section
{
  struct wasm_name name;
  struct wasm_span contents;
  /* The last other section before it, or WO_SECTION_CUSTOM for none.  */
  enum wo_section_id after;
};

/* What a module's code uses.  */
enum wasm_feature
{
  WASM_USES_SIMD = 1 << 0,
  WASM_USES_TAIL_CALLS = 1 << 1,
  WASM_USES_ATOMICS = 1 << 2,
  WASM_USES_LEGACY_EXCEPTIONS = 1 << 3, /* try, or rethrow.  */
  WASM_USES_EXNREF = 1 << 4,            /* try_table, or throw_ref.  */
  WASM_USES_THROW = 1 << 5,
  WASM_USES_BULK_MEMORY = 1 << 6,
  WASM_USES_SIGN_EXTENSION = 1 << 7,
  WASM_USES_SATURATION = 1 << 8,
  /* table.set, table.grow, table.fill, table.copy or table.init.  */
  WASM_USES_TABLE_WRITES = 1 << 9,
  WASM_USES_MEMORY_GROW = 1 << 10,
  WASM_USES_RELAXED_SIMD = 1 << 11
};

/* Each list of functions, tables, memories, globals and tags is the whole
   index space: the imported ones come first.  */
struct wasm_module
{
  WO_VEC (struct wasm_signature) types;
  WO_VEC (struct wasm_import) imports;
  WO_VEC (struct wasm_function_entry) functions;
  WO_VEC (struct wasm_table) tables;
  WO_VEC (struct wasm_memory) memories; /* At most one.  */
  WO_VEC (struct wasm_global) globals;
  WO_VEC (struct wasm_tag) tags;
  WO_VEC (struct wasm_export) exports;
  WO_VEC (struct wasm_element_segment) elements;
  WO_VEC (struct wasm_data_segment) data;
  WO_VEC (struct wasm_custom_section) custom_sections;
  uint32_t imported[WASM_KIND_COUNT]; /* How many of each kind.  */
  uint32_t start;                     /* A function, or WASM_NO_INDEX.  */
  uint32_t data_count; /* Its section's number, or WASM_NO_INDEX.  */
  unsigned features;
  bool may_be_relaxed;
  struct wasm_name name;

  /* The file that was read, which the caller owns.  */
  const unsigned char *file;
  struct obstack storage;
};

/* Whether the SIZE bytes of FILE are meant as a binary module, rather than as
   text.  It may be cut short.  */
bool wo_looks_like_wasm (const unsigned char *file, size_t size);

/* Decode and validate the SIZE bytes of FILE, which must outlive the module.
   On failure return null, and set *ERROR to a message to free, which begins
   with the byte offset.  */
struct wasm_module *wo_read_wasm (const unsigned char *file, size_t size,
                                  char **error);
/* The same for a link's output, with that offset in *FAULT.  It may use
   relaxed SIMD, and its code must then be left as it is.  */
struct wasm_module *wo_read_linked (const unsigned char *file, size_t size,
                                    char **error, size_t *fault);
void wo_free_wasm (struct wasm_module *module);

/* Decode BYTES that the reader of objects has accepted.  A global's initial
   value is then one plain constant, or absent.  */
struct wasm_global wo_declared_global (struct wo_reader bytes);
struct wasm_table wo_declared_table (struct wo_reader bytes);

/* Append MODULE to OUT.  Bodies and custom sections are written as they are,
   except that the name section is made from the names.  */
void wo_write_wasm (struct wo_bytes *out, const struct wasm_module *module);

/* How many sections that writes besides the custom ones and the count of data
   segments.  It leaves out those that would be empty.  */
uint32_t wo_count_standard_sections (const struct wasm_module *module);

/* The contents of the first custom section called NAME, or null.  */
struct wasm_span *wo_custom_section (const struct wasm_module *module,
                                     const char *name);

#define WO_FOR_BODIES(index, module)                                          \
  for (uint32_t index = (module)->imported[WASM_KIND_FUNCTION];               \
       index < (module)->functions.count; index++)

/* How many of KIND there are, and the word for one.  */
uint32_t wo_count_of (const struct wasm_module *module, enum wasm_kind kind);
const char *wo_kind_name (enum wasm_kind kind);

static inline const struct wasm_signature *
wo_function_signature (const struct wasm_module *module, uint32_t function)
{
  return &module->types.items[module->functions.items[function].type];
}

static inline const struct wasm_signature *
wo_tag_signature (const struct wasm_module *module, uint32_t tag)
{
  return &module->types.items[module->tags.items[tag].type];
}

static inline bool
wo_same_types (struct wasm_types a, struct wasm_types b)
{
  return a.count == b.count
         && (a.count == 0 || memcmp (a.items, b.items, a.count) == 0);
}

/* Whether NAME is exactly TEXT.  */
static inline bool
wo_name_is (struct wasm_name name, const char *text)
{
  return name.text && name.size == strlen (text)
         && memcmp (name.text, text, name.size) == 0;
}

/* NAME as it may stand between quotes in a message, with the text format's
   escapes for control characters, quotes and backslashes.  To free.  */
char *wo_escape_name (struct wasm_name name);

#endif
