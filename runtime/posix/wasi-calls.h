/* The engine's side of each WASI call, as engine_NAME.  */

#ifndef WASMOPT_RUNTIME_POSIX_WASI_CALLS_H
#define WASMOPT_RUNTIME_POSIX_WASI_CALLS_H

#include <string.h>
#include <wasi/api.h>

/* Under libc's names for the imports, which no program's can clash with.  */
#define IMPORTED(name)                                                        \
  __asm__("__imported_wasi_snapshot_preview1_" #name) __attribute__ ((        \
      import_module ("wasi_snapshot_preview1"), import_name (#name)))

#define PATH(name) const char *name, size_t name##_length
#define PLAIN_CALL(name, parameters, arguments)                               \
  int32_t engine_##name parameters IMPORTED (name);
#define DESCRIPTOR_CALL PLAIN_CALL
#define TABLE_CALL PLAIN_CALL
#include "runtime/posix/wasi-calls.def"
#undef PATH

_Noreturn void engine_proc_exit (__wasi_exitcode_t status)
    IMPORTED (proc_exit);

/* For the definitions of libc's side.  */
#define PATH(name) const char *name

#endif
