/* getrusage, for the whole of our struct rusage.  */

#include <limits.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runtime/posix/layer.h"

OFFERED int
getrusage (int who, struct rusage *usage)
{
  if (who != RUSAGE_SELF && who != RUSAGE_CHILDREN)
    return fail (EINVAL);
  *usage = (struct rusage){ 0 };
  if (who == RUSAGE_SELF)
    {
      clock_t time = clock ();
      usage->ru_utime.tv_sec = time / CLOCKS_PER_SEC;
      usage->ru_utime.tv_usec
          = time % CLOCKS_PER_SEC * 1000000 / CLOCKS_PER_SEC;
      /* Memory never shrinks.  */
      usage->ru_maxrss = (uintptr_t) sbrk (0) / 1024;
    }
  return 0;
}

/* In wasi-libc's own headers, struct rusage ends after the two times.  The
   linker binds the calls in other compilers' objects to this.  */
int __wasmopt_getrusage_times (int who, struct timeval times[2]);

int
__wasmopt_getrusage_times (int who, struct timeval times[2])
{
  struct rusage usage;
  if (getrusage (who, &usage) != 0)
    return -1;
  times[0] = usage.ru_utime;
  times[1] = usage.ru_stime;
  return 0;
}
