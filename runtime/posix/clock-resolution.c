/* clock_getres.  wasi-libc's stores its result even through a null pointer,
   by which a program asks only whether the clock exists.  */

#include <time.h>

#include "runtime/posix/host.h"

OFFERED int
clock_getres (clockid_t clock, struct timespec *result)
{
  __wasi_timestamp_t step;
  __wasi_errno_t error
      = __wasi_clock_res_get (*(const __wasi_clockid_t *) clock, &step);
  if (error)
    return fail (error);
  if (result)
    *result = (struct timespec){ step / SECOND, step % SECOND };
  return 0;
}
