/* Duplicating descriptors under an engine that cannot.  */

#ifndef WASMOPT_RUNTIME_POSIX_DESCRIPTOR_TABLE_H
#define WASMOPT_RUNTIME_POSIX_DESCRIPTOR_TABLE_H

#include <stdbool.h>
#include <wasi/api.h>

/* What checked-calls.c does in place of the engine's calls.  */
extern const struct table_calls
{
  /* The engine's descriptor for the program's.  */
  __wasi_fd_t (*handle_of) (__wasi_fd_t file);

#define PATH(name) const char *name, size_t name##_length
#define PLAIN_CALL(name, parameters, arguments)
#define DESCRIPTOR_CALL PLAIN_CALL
#define TABLE_CALL(name, parameters, arguments)                               \
  __wasi_errno_t (*name) parameters;
#include "runtime/posix/wasi-calls.def"
#undef PATH
} __wasmopt_table;

/* As the door's operations of these names.  */
int __wasmopt_table_duplicate (int from, int least, bool closes_on_exec);
int __wasmopt_table_duplicate_to (int from, int to, bool closes_on_exec);
int __wasmopt_table_close_on_exec (int number, unsigned setting);

/* The path by which NUMBER was opened, or else null, with errno set.  */
const char *__wasmopt_table_path (int number);

#endif
