/* The functions through which libc calls WASI.

   They are what libc's own are, but weak, so that checked-calls.c can replace
   them.  The linker takes the first member of an archive that offers a name,
   and this one comes first: a program that uses neither dup nor signals never
   sees the other.  */

#include "runtime/posix/wasi-calls.h"

#include "runtime/posix/layer.h"

OFFERED int __wasmopt_folder_base = 0;

#define OPEN(file) file
#define PLAIN_CALL(name, parameters, arguments)                               \
  OFFERED __wasi_errno_t __wasi_##name parameters                             \
  {                                                                           \
    return engine_##name arguments;                                           \
  }
#define DESCRIPTOR_CALL PLAIN_CALL
#define TABLE_CALL PLAIN_CALL
#include "runtime/posix/wasi-calls.def"

OFFERED void
__wasi_proc_exit (__wasi_exitcode_t status)
{
  engine_proc_exit (status);
}
