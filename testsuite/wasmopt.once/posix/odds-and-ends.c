/* Sorting with a context, limits, and the program's name.  */
/* { dg-output "^odds-and-ends.wasm: 1: Invalid argument\nlog: kept\n$" } */

#include "posix.h"

#include <err.h>
#include <malloc.h>
#include <sys/resource.h>
#include <syslog.h>
#include <time.h>

static int
by_sign (const void *first, const void *second, void *sign)
{
  /* A sort inside a sort has its own context.  */
  if (*(int *) sign < 0)
    qsort_r ((int[]){ 2, 1 }, 2, sizeof (int), by_sign, &(int){ 1 });
  return *(int *) sign * (*(const int *) first - *(const int *) second);
}

int
main (void)
{
  int items[] = { 2, 4, 1, 3 };
  qsort_r (items, 4, sizeof *items, by_sign, &(int){ -1 });
  CHECK (memcmp (items, (int[]){ 4, 3, 2, 1 }, sizeof items) == 0);
  CHECK ((uintptr_t) memalign (4096, 1) % 4096 == 0);

  struct rlimit limit;
  CHECK (getrlimit (RLIMIT_STACK, &limit) == 0 && limit.rlim_cur == 8 << 20);
  struct rusage usage;
  memset (&usage, -1, sizeof usage);
  CHECK (getrusage (RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss > 0);
  CHECK (usage.ru_nivcsw >= 0 && clock () >= 0 && getpid () > 0);
  umask (027);
  CHECK (umask (0) == 027);

  errno = EINVAL;
  warn ("%d", 1);
  openlog ("log", LOG_PERROR, LOG_USER);
  setlogmask (LOG_UPTO (LOG_INFO));
  syslog (LOG_DEBUG, "masked");
  syslog (LOG_INFO, "kept");
}
