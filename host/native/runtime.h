/* How native/source.c describes a module to the runtime, and what the
   runtime's files share.

   A value type is a letter: i, l, f and d for i32, i64, f32 and f64, v for
   v128, r for funcref, e for externref and x for exnref.  A function type is
   its parameters, a colon, and its results.  */

#ifndef WASMOPT_RUNTIME_NATIVE_RUNTIME_H
#define WASMOPT_RUNTIME_NATIVE_RUNTIME_H

#include "host/native/abi.h"

/* Each object carries the runtime, and a program uses its first copy for all.
   So this must change whenever abi.h or this file does.  */
#define WO_RUNTIME_VERSION 2

#define WO_NO_INDEX UINT32_MAX
#define COUNT_OF(array) (sizeof (array) / sizeof *(array))

/* In the order of the binary format.  */
enum wo_kind
{
  WO_KIND_FUNCTION,
  WO_KIND_TABLE,
  WO_KIND_MEMORY,
  WO_KIND_GLOBAL,
  WO_KIND_TAG,
  WO_KIND_COUNT
};

/* An offset or a reference: NUMBER itself, which is 0 for null, or else the
   function or the value of the global with that index.  */
struct wo_initializer
{
  enum
  {
    WO_FROM_NUMBER,
    WO_FROM_FUNCTION,
    WO_FROM_GLOBAL
  } source;
  uint32_t number;
};

struct wo_global
{
  char type;
  bool is_mutable;
  struct wo_initializer value;
  uint64_t bits[2]; /* In place of the number.  */
};

/* Of bytes for the memory, or of wo_initializers for a table.  */
struct wo_segment
{
  const void *items;
  uint32_t count;
  uint32_t target; /* WO_NO_INDEX if it is passive.  */
  struct wo_initializer offset;
};

struct wo_import
{
  enum wo_kind kind;
  uint32_t index;
  /* For a function that the host provides, what calls it.  */
  wasmopt_code adapter;
};

struct wasmopt_tag
{
  const struct wasmopt_type *type;
};

enum wo_bounds
{
  WO_BOUNDS_GUARD,
  WO_BOUNDS_FIXED,
  WO_BOUNDS_CHECK
};

struct wo_description
{
  int version;
  enum wo_bounds bounds;
  bool is_thread_local; /* Whether each thread has an instance.  */
  uint32_t count[WO_KIND_COUNT], imported[WO_KIND_COUNT];
  uint32_t type_count, import_count, element_count, data_count, start;

  /* Strings laid end to end: each type, and each own function's name.  */
  const char *type_texts, *function_names;
  const wasmopt_code *code;
  const uint32_t *function_types, *tag_types;
  const struct wo_limits *table_limits, *memory_limits;
  const struct wo_global *globals;
  const struct wo_import *imports;
  const struct wo_segment *elements, *data;
};

struct wasmopt_instance
{
  const struct wo_description *module;

  /* The variables that abi.h lists.  */
  const struct wasmopt_type **types;
  struct wasmopt_function *functions;
  struct wasmopt_table **tables;
  struct wasmopt_memory **memory;
  unsigned char **memory_base;
  union wasmopt_value *globals, **imported_globals;
  const struct wasmopt_tag **tags;

  /* Room for what it does not import, at the same indexes.  */
  struct wasmopt_table *own_tables;
  struct wasmopt_memory own_memory;
  struct wasmopt_tag *own_tags;
  bool *dropped_elements, *dropped_data;

  bool is_ready;
  struct wasmopt_instance *next;
};

/* What one instance exports and another imports.  POINTER is to a struct
   wasmopt_function, _table, _memory or _tag, or to a global's value.  If it is
   null, a function is the import's adapter, and a table, memory or tag is made
   as if the module defined it.  */
struct wo_external
{
  const void *pointer;
  enum wo_kind kind;
  char global_type;
  bool is_mutable;
};

/* instance.c */

/* Start INSTANCE afresh, with one of EXTERNALS for each import.  After a trap
   it is not ready, but what it has put in others' tables can be called.  */
wasmopt_status wo_instantiate (struct wasmopt_instance *instance,
                               const struct wo_external *externals);
void wo_release (struct wasmopt_instance *instance);

/* The pointer is null unless INSTANCE is ready.  */
struct wo_external wo_export (const struct wasmopt_instance *instance,
                              enum wo_kind kind, uint32_t index);

/* The instance with a function that starts at CODE, or null; and in NUMBER,
   which of its own functions that is.  */
const struct wasmopt_instance *wo_find_code (const void *code,
                                             uint32_t *number);

union wasmopt_value wo_evaluate (const struct wasmopt_instance *instance,
                                 struct wo_initializer initializer, char type);

/* interning.c */

/* The one lasting copy of the SIZE bytes at DATA, or null without memory.  */
const void *wo_intern (const void *data, size_t size);

/* calls.c */

/* Do ACTION, and return how it ended.  All of a module's code runs so.  */
wasmopt_status wo_enter (void (*action) (void *), void *data);

/* Call FUNCTION with the arguments in VALUES, and put its results there.  */
wasmopt_status wo_call (const struct wasmopt_instance *instance,
                        uint32_t function, union wasmopt_value *values);

/* Whether this thread is within wo_enter; and whether its STACK_POINTER is
   that of a caller of the innermost one.  */
bool wo_has_entered (void);
bool wo_is_beyond_entry (uintptr_t stack_pointer);

/* Make the innermost wo_enter return STATUS.  */
_Noreturn void wo_leave (wasmopt_status status);

/* traps.c */

/* Turn faults in modules' code into traps, from now on.  */
void wo_catch_faults (void);

/* Record the functions that are running, for wasmopt_trap_function.  */
void wo_record_callers (void);

/* Print the trace of those.  */
void wo_print_callers (void);
_Noreturn void wo_exit (uint32_t status);

/* storage.c */

/* Whether MEMORY has the addresses for all that it may grow to.  */
static inline bool
wo_stays_in_place (const struct wasmopt_memory *memory)
{
  return memory->is_guarded || memory->limits.is_shared;
}

bool wo_make_memory (struct wasmopt_memory *memory, struct wo_limits limits,
                     enum wo_bounds bounds);
void wo_free_memory (struct wasmopt_memory *memory);
bool wo_make_table (struct wasmopt_table *table, struct wo_limits limits);

/* program.c */

/* Which files a program reaches.  */
enum wo_files
{
  WO_FILES_GRANTED,
  WO_FILES_NEARBY, /* Also those that `wasmopt run` gives by default.  */
  WO_FILES_ALL
};

/* A directory to grant, as DIRECTORY or DIRECTORY::NAME.  */
struct wo_grant
{
  const char *text;
  int flags;
};

struct wo_program
{
  struct wasmopt_instance *(*make_instance) (void); /* For this thread.  */
  struct wo_external *externals;
  wasmopt_wasi **wasi; /* Where its adapters look.  */
  uint32_t entry, thread_entry;
  const struct wo_grant *grants; /* Until one with no text.  */
  enum wo_files files;
  bool uses_preopens;
  const char *message_prefix;
  bool reports_interrupts;
  uint32_t null_size;     /* As WO_NULL_SECTION has it.  */
  const char *symbolizer; /* Null unless the program has lines.  */
};

/* The main function of a stand-alone program.  */
int wo_main (const struct wo_program *given, char **arguments);

/* Its import wasi.thread-spawn.  */
int32_t wo_spawn_thread (wasmopt_wasi *wasi, uint32_t argument);

#endif
