/* Newer versions of libc find the engine's folders in close, lest one be
   closed first, and so every program with a stream would carry the code for
   that. working-directory.c finds them at the start instead.  */

#include <unistd.h>
#include <wasi/api.h>

#include "runtime/posix/layer.h"

OFFERED int
close (int file)
{
  __wasi_errno_t error = __wasi_fd_close (file);
  return error ? fail (error) : 0;
}
