/* The part of the C interface that all compiled modules share.  */

#ifndef WASMOPT_INTERFACE_1
#define WASMOPT_INTERFACE_1

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C"
{
#endif

  /* How a call into a module ended.  */
  typedef enum wasmopt_trap
  {
    WASMOPT_OK,

    WASMOPT_TRAP_UNREACHABLE,
    WASMOPT_TRAP_MEMORY_BOUNDS,
    WASMOPT_TRAP_DIVIDE_BY_ZERO,
    WASMOPT_TRAP_INTEGER_OVERFLOW,   /* MIN / -1, or a float out of range.  */
    WASMOPT_TRAP_INVALID_CONVERSION, /* NaN to an integer.  */
    WASMOPT_TRAP_TABLE_BOUNDS,       /* In the table.* instructions.  */
    WASMOPT_TRAP_UNDEFINED_ELEMENT,  /* An indirect call beyond the table.  */
    WASMOPT_TRAP_NULL_ELEMENT,       /* An indirect call of a null entry.  */
    WASMOPT_TRAP_SIGNATURE,
    WASMOPT_TRAP_STACK_EXHAUSTED,
    WASMOPT_TRAP_UNALIGNED_ATOMIC,
    WASMOPT_TRAP_UNSHARED_WAIT,
    WASMOPT_TRAP_NULL_EXCEPTION,

    WASMOPT_TRAP_HOST = 64, /* For your imports to give to wasmopt_trap.  */
    WASMOPT_UNCAUGHT_EXCEPTION,
    WASMOPT_EXITED,     /* See wasmopt_exit_status.  */
    WASMOPT_UNLINKABLE, /* An import is missing, or has the wrong type.  */
    WASMOPT_NO_MEMORY,
    WASMOPT_NOT_INSTANTIATED
  } wasmopt_status;

  typedef long long wasmopt_v128 __attribute__ ((__vector_size__ (16)));
  typedef struct wasmopt_exception wasmopt_exception;
  typedef struct wasmopt_function wasmopt_function;
  typedef struct wasmopt_memory wasmopt_memory;
  typedef struct wasmopt_table wasmopt_table;
  typedef struct wasmopt_tag wasmopt_tag;
  typedef struct wasmopt_wasi wasmopt_wasi;

  const char *wasmopt_status_text (wasmopt_status status);

  /* Of this thread's last trap: the name of the function that was running, for
     a DEPTH of 0, and those of its callers.  Null beyond the last.  */
  const char *wasmopt_trap_function (unsigned depth);

  /* After WASMOPT_EXITED: what the module gave to proc_exit.  */
  uint32_t wasmopt_exit_status (void);

  /* In an import: leave by longjmp, and make the export that is running return
     STATUS, which is not WASMOPT_OK.  */
  void wasmopt_trap (wasmopt_status status) __attribute__ ((__noreturn__));

  /* The SIZE bytes at ADDRESS, or null unless all are in MEMORY.  The pointer
     lasts until the memory grows.  */
  void *wasmopt_memory_at (const wasmopt_memory *memory, uint32_t address,
                           size_t size);
  uint64_t wasmopt_memory_size (const wasmopt_memory *memory);

  /* WASI preview 1, with copies of ARGUMENTS and ENVIRONMENT, which are null
     or end in a null.  It has this process's three streams, and no files. Null
     if memory runs out.  */
  wasmopt_wasi *wasmopt_wasi_new (char *const *arguments,
                                  char *const *environment);
  void wasmopt_wasi_free (wasmopt_wasi *wasi);

#define WASMOPT_GRANT_READ_ONLY 1

  /* These two return 0, or else -1 and set errno.

     Let the module reach the files beneath DIRECTORY, under NAME unless that
     is null.  Do so before it runs.  */
  int wasmopt_wasi_grant (wasmopt_wasi *wasi, const char *directory,
                          const char *name, int flags);

  /* Make DESCRIPTOR, which stays yours to close, the module's stream NUMBER:
     0, 1 or 2.  With -1 it has no such stream.  */
  int wasmopt_wasi_set_stream (wasmopt_wasi *wasi, int number, int descriptor);

#ifdef __cplusplus
}
#endif

#endif
