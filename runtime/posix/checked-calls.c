/* The functions through which libc calls WASI, for a program that catches
   signals or duplicates descriptors.  They replace those of wasi-calls.c.  */

#include "runtime/posix/descriptor-table.h"
#include "runtime/posix/host.h"
#include "runtime/posix/wasi-calls.h"

/* A program that only catches signals has no table.  */
#pragma weak __wasmopt_table

void
__wasmopt_check_calls (void)
{
}

static bool
uses_table (void)
{
  return &__wasmopt_table && !has_host ();
}

static __wasi_fd_t
handle_of (__wasi_fd_t file)
{
  return uses_table () ? __wasmopt_table.handle_of (file) : file;
}

/* No flag of a handler's makes poll_oneoff restart.  */
#define RETURN_CHECKED(name, arguments)                                       \
  int32_t error;                                                              \
  do                                                                          \
    error = engine_##name arguments;                                          \
  while (must_call_again (&error,                                             \
                          __builtin_strcmp (#name, "poll_oneoff") != 0));     \
  return error

#define OPEN(file) handle_of (file)
#define PLAIN_CALL(name, parameters, arguments)                               \
  __wasi_errno_t __wasi_##name parameters                                     \
  {                                                                           \
    RETURN_CHECKED (name, arguments);                                         \
  }
#define DESCRIPTOR_CALL PLAIN_CALL
#define TABLE_CALL(name, parameters, arguments)                               \
  __wasi_errno_t __wasi_##name parameters                                     \
  {                                                                           \
    if (uses_table ())                                                        \
      return __wasmopt_table.name arguments;                                  \
    RETURN_CHECKED (name, arguments);                                         \
  }
#include "runtime/posix/wasi-calls.def"
