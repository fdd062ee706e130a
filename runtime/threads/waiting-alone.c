/* Waiting with one thread, for a signal's handler or for another process.  The
   linker adds this only to a program that may do so, since it needs clocks. */

#include <sys/param.h>

#include "runtime/threads/thread.h"

/* A handler may run just before the sleep, and so not cut it short.  */
#define LONGEST_SLEEP (SECOND / 20)

int
__wasmopt_wait_alone (const struct wait *wait)
{
  __wasmopt_signals.has_interrupted = false;
  bool is_shared = sharer_of (wait->address);
  bool hears = wait->flags & INTERRUPTIBLE && __wasmopt_signals.change_mask;
  if (!is_shared && !hears)
    return EDEADLK;

  nanoseconds length = is_shared ? POLLING_TIME : LONGEST_SLEEP;
  const struct timespec *time = wait->deadline.time;
  if (time)
    {
      if (!is_valid_time (time))
        return EINVAL;
      nanoseconds left
          = from_timespec (time) - read_clock (wait->deadline.clock);
      if (left <= 0)
        return ETIMEDOUT;
      length = MIN (length, left);
    }
  __wasmopt_sleep_until (read_clock (CLOCK_MONOTONIC) + length,
                         &(bool){ false });
  return hears && __wasmopt_signals.has_interrupted ? EINTR : 0;
}
