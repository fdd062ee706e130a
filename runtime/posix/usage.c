/* getrusage, for the whole of our struct rusage.  */

#include <limits.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runtime/posix/host.h"

void
__wasmopt_convert_usage (const struct wo_usage *found, struct rusage *usage)
{
  const int64_t *count = found->counts;
  *usage = (struct rusage){
    { found->user.seconds, found->user.nanoseconds / 1000 },
    { found->system.seconds, found->system.nanoseconds / 1000 },
    count[0],
    count[1],
    count[2],
    count[3],
    count[4],
    count[5],
    count[6],
    count[7],
    count[8],
    count[9],
    count[10],
    count[11],
    count[12],
    count[13]
  };
}

OFFERED int
getrusage (int who, struct rusage *usage)
{
  if (who != RUSAGE_SELF && who != RUSAGE_CHILDREN)
    return fail (EINVAL);
  *usage = (struct rusage){ 0 };
  struct wo_usage found;
  if (has_process () && ask (usage, who == RUSAGE_CHILDREN, &found) == 0)
    __wasmopt_convert_usage (&found, usage);
  else if (who == RUSAGE_SELF)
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
