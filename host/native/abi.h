/* The contract between a module's machine code, which the plugin makes, and
   the runtime.  docs/internals/native-compiler.md gives the reasons.

   WHO MAKES WHAT.  With -fplugin-arg-wasmopt-module=P,FILE, which may be
   repeated, gcc adds the functions of the module in FILE to whatever C file it
   compiles.  P is an identifier.  The plugin defines one hidden symbol:

     const wasmopt_code P_code[]       The module's own functions, in order,
                                       without the imported ones.

   Its code uses these hidden symbols, which C code defines and fills in before
   any of it runs.  An array is indexed as the module's instructions index it,
   imports first, and need not exist if it would be empty.

     struct wasmopt_instance P_instance     Only passed to the helpers below.
     struct wasmopt_memory *P_memory
     unsigned char *P_memory_base           P_memory->base; for "guard" only.
     struct wasmopt_table *P_tables[]
     struct wasmopt_function P_functions[]
     const struct wasmopt_type *P_types[]
     const struct wasmopt_tag *P_tags[]
     union wasmopt_value P_globals[]        Unused where a global is imported.
     union wasmopt_value *P_imported_globals[]

   So a module has one instance, and its functions take no context.  With
   -fplugin-arg-wasmopt-thread-local, each thread has one: all of these are
   then thread-local variables of the executable.

   BOUNDS.  -fplugin-arg-wasmopt-bounds=HOW holds for all modules of the run.

     guard   The default.  The memory never moves, and starts a reservation of
             WASMOPT_RESERVED_BYTES whose other pages fault.
     fixed   Likewise, at WASMOPT_FIXED_BASE.  The fastest, but a process has
             room for only one such memory.
     check   Each access is compared with the memory's size, and the memory may
             move when it grows, unless it is shared.

   CALLS.  A function is a System V C function.  i32 and i64 are uint32_t and
   uint64_t, a reference is a pointer, and v128 is wasmopt_v128.  But nothing
   is passed on the stack, so that any call can be a tail call: only the first
   WASMOPT_INTEGER_REGISTERS integers and references, and the first
   WASMOPT_FLOAT_REGISTERS floats and vectors, are C parameters.  The others
   are in wasmopt_thread.values, in order from 0.  The first result is the C
   result, and the others are in wasmopt_thread.values, in order from 0.  The
   receiver reads these before it calls anything.

   Only the functions that are exported, started or referred to are sure to be
   called like this; P_code has the others for their addresses alone.

   TRAPS.  Each function is one run of code, and is never inlined or shared.
   So a faulting instruction, or a helper's return address less one, belongs to
   the function with the greatest address that is not above it.  When a trap
   comes, every earlier store has been made and no later one, so the runtime
   may leave by longjmp and the instance stays usable.  */

#ifndef WASMOPT_NATIVE_ABI_H
#define WASMOPT_NATIVE_ABI_H

#include <stdbool.h>

#include "host/native/wasmopt.h"

#define WASMOPT_PAGE_BYTES 65536
/* The largest address, offset and access together.  */
#define WASMOPT_RESERVED_BYTES (((uint64_t) 1 << 33) + WASMOPT_PAGE_BYTES)
/* Low enough to be an instruction's displacement.  */
#define WASMOPT_FIXED_BASE 0x60000000

#define WASMOPT_INTEGER_REGISTERS 6
#define WASMOPT_FLOAT_REGISTERS 8
/* The most parameters or results that a type can have.  */
#define WASMOPT_MAX_VALUES 1000

typedef void (*wasmopt_code) (void);

/* A reference is null, or else points to a struct wasmopt_function (funcref),
   to a struct wasmopt_exception (exnref), or to anything (externref).  */
union wasmopt_value
{
  uint32_t i32;
  uint64_t i64;
  float f32;
  double f64;
  void *reference;
  wasmopt_v128 v128;
};

/* These are the runtime's own.  Compiled code only compares their addresses:
   equal function types have one address in all modules, and so has a tag.  */
struct wasmopt_instance;
struct wasmopt_type;
struct wasmopt_tag;

struct wasmopt_function
{
  wasmopt_code code;
  const struct wasmopt_type *type;
};

/* Of a memory, in pages; or of a table, whose elements are of TYPE.  */
struct wo_limits
{
  uint32_t minimum, maximum;
  bool has_maximum, is_shared;
  char type;
};

/* Compiled code reads the first two members of each of these three, and writes
   only a table's elements.  The others are the runtime's own.  */

struct wasmopt_memory
{
  unsigned char *base;
  uint64_t size; /* In bytes.  */
  struct wo_limits limits;
  bool is_guarded;
};

struct wasmopt_table
{
  void **elements;
  uint32_t size;
  struct wo_limits limits;
};

struct wasmopt_thread
{
  /* A function that calls another traps if the stack pointer is below this.
     What lies beyond must hold a frame of up to WASMOPT_UNCHECKED_FRAME_BYTES,
     a host function, and wasmopt_trap.  Larger frames are checked too, and
     touch each page in turn, so that a guard page stops the very largest.  */
  uintptr_t stack_limit;
  /* Room for WASMOPT_MAX_VALUES.  */
  union wasmopt_value *values;
};

#define WASMOPT_UNCHECKED_FRAME_BYTES 65536

/* Another thread may be growing a shared MEMORY.  */
static inline uint64_t
wo_memory_size (const struct wasmopt_memory *memory)
{
  return __atomic_load_n (&memory->size, __ATOMIC_ACQUIRE);
}

#ifndef __cplusplus
/* Reached by the initial-exec model; under "fixed", by local-exec.  */
extern _Thread_local struct wasmopt_thread wasmopt_thread;
#endif

/* The helpers that compiled code calls.  Each does what the instruction of its
   name does, with the operands in the same order, and traps as it does.
   wasmopt_trap is one too.  */

uint32_t wasmopt_memory_grow (struct wasmopt_memory *memory, uint32_t pages);
/* memory.copy and memory.fill are checked in line, and call memmove and
   memset.  */
void wasmopt_memory_init (struct wasmopt_instance *instance, uint32_t segment,
                          uint32_t to, uint32_t from, uint32_t count);
void wasmopt_data_drop (struct wasmopt_instance *instance, uint32_t segment);
/* ADDRESS includes the offset, and is aligned.  SIZE is 4 or 8, and EXPECTED
   is extended with zeros.  The other atomic instructions are x86's own.  */
uint32_t wasmopt_memory_wait (struct wasmopt_memory *memory, uint64_t address,
                              uint32_t size, uint64_t expected,
                              int64_t nanoseconds);
uint32_t wasmopt_memory_notify (struct wasmopt_memory *memory,
                                uint64_t address, uint32_t most);

uint32_t wasmopt_table_grow (struct wasmopt_table *table, void *value,
                             uint32_t count);
void wasmopt_table_fill (struct wasmopt_table *table, uint32_t to, void *value,
                         uint32_t count);
void wasmopt_table_copy (struct wasmopt_table *to_table,
                         struct wasmopt_table *from_table, uint32_t to,
                         uint32_t from, uint32_t count);
void wasmopt_table_init (struct wasmopt_instance *instance, uint32_t table,
                         uint32_t segment, uint32_t to, uint32_t from,
                         uint32_t count);
void wasmopt_elem_drop (struct wasmopt_instance *instance, uint32_t segment);

/* EXCEPTIONS.  A handler is a cleanup to the system's unwinder, under C's
   personality routine, that need not resume.  So a throw is
   _Unwind_ForcedUnwind, whose stop function ends it where the host called in.
   Code that catches nothing pays nothing.

   The payload is the first COUNT of wasmopt_thread.values, whose unused bytes
   are zero.  It is still there when a handler starts.  */
void wasmopt_throw (const struct wasmopt_tag *tag, uint32_t count)
    __attribute__ ((noreturn));
/* In a handler: the tag of what was thrown.  */
const struct wasmopt_tag *wasmopt_caught_tag (void);
/* In a handler that does not want it: throw it on.  */
void wasmopt_throw_on (void) __attribute__ ((noreturn));
/* In a handler: a lasting reference to it.  Nothing frees one, but equal
   exceptions cannot be told apart, and so share one.  */
struct wasmopt_exception *wasmopt_caught_exception (void);
/* EXCEPTION is not null.  */
void wasmopt_throw_ref (struct wasmopt_exception *exception)
    __attribute__ ((noreturn));

#endif
