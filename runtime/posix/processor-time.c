/* clock and times.  Unless the host lends the program its process, they count
   all the time since the start.  */

#include <sys/times.h>

#include "runtime/posix/host.h"

/* As sysconf (_SC_CLK_TCK) says.  */
#define TICK (SECOND / 100)

/* libc's clock, under its private name.  */
clock_t __clock (void);

OFFERED clock_t
clock (void)
{
  _Static_assert(CLOCKS_PER_SEC == SECOND, "so that nothing is converted");
  return has_process () ? read_clock (CLOCK_PROCESS_CPUTIME_ID) : __clock ();
}

static clock_t
to_ticks (struct wo_time time)
{
  return (time.seconds * SECOND + time.nanoseconds) / TICK;
}

OFFERED clock_t
times (struct tms *used)
{
  struct wo_usage own, children;
  if (used && has_process () && ask (usage, false, &own) == 0
      && ask (usage, true, &children) == 0)
    *used
        = (struct tms){ to_ticks (own.user), to_ticks (own.system),
                        to_ticks (children.user), to_ticks (children.system) };
  else if (used)
    *used = (struct tms){ .tms_utime = __clock () / TICK };
  return read_clock (CLOCK_MONOTONIC) / TICK;
}
