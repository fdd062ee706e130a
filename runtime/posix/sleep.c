/* Sleeping, which a signal may cut short.  libc's nanosleep and usleep call
   clock_nanosleep.  */

#include <unistd.h>
#include <wasi/api.h>

#include "runtime/posix/layer.h"

/* Engines keep a delay in fewer bits than we do.  */
#define LONGEST_NAP (3600 * SECOND)

/* And some count whole milliseconds, rounding down.  */
#define SHORTEST_NAP (SECOND / 1000)

/* Return whether a handler has cut it short.  */
static bool
nap (nanoseconds length)
{
  if (length > LONGEST_NAP)
    length = LONGEST_NAP;
  if (length < SHORTEST_NAP)
    length = SHORTEST_NAP;
  __wasi_subscription_t wanted = {
    .u.tag = __WASI_EVENTTYPE_CLOCK,
    .u.u.clock = { .id = __WASI_CLOCKID_MONOTONIC, .timeout = length },
  };
  __wasi_event_t event;
  __wasi_size_t count;

  /* Where the engine cannot wait, the caller watches the clock instead.  */
  return __wasi_poll_oneoff (&wanted, &event, 1, &count) == EINTR;
}

bool
__wasmopt_sleep_until (nanoseconds end, bool *handled)
{
  for (;;)
    {
      nanoseconds now = read_clock (CLOCK_MONOTONIC);
      nanoseconds alarm_time = __wasmopt_signals.alarm_time;
      bool alarm_is_first = alarm_time && alarm_time <= end;
      nanoseconds next = alarm_is_first ? alarm_time : end;
      if (now >= next)
        {
          *handled = alarm_is_first && __wasmopt_signals.ring_alarm ();
          return !alarm_is_first;
        }
      if ((*handled = nap (next - now)))
        return false;
    }
}

/* Return 0 after LENGTH, or what was left of it when a handler ran.  */
static nanoseconds
sleep_for (nanoseconds length)
{
  nanoseconds end = read_clock (CLOCK_MONOTONIC) + length;
  for (bool handled; !__wasmopt_sleep_until (end, &handled);)
    if (handled)
      {
        nanoseconds left = end - read_clock (CLOCK_MONOTONIC);
        return left > 0 ? left : 1;
      }
  return 0;
}

OFFERED int
clock_nanosleep (clockid_t clock, int flags, const struct timespec *time,
                 struct timespec *remainder)
{
  if (!is_valid_time (time) || time->tv_sec < 0)
    return EINVAL;
  bool is_absolute = flags & TIMER_ABSTIME;
  nanoseconds left = sleep_for (from_timespec (time)
                                - (is_absolute ? read_clock (clock) : 0));
  if (left && remainder && !is_absolute)
    *remainder = to_timespec (left);
  return left ? EINTR : 0;
}

OFFERED unsigned
sleep (unsigned seconds)
{
  return (sleep_for (seconds * SECOND) + SECOND / 2) / SECOND;
}

int
__wasmopt_time_out (clockid_t clock, const struct timespec *deadline)
{
  if (!is_valid_time (deadline))
    return EINVAL;
  while (sleep_for (from_timespec (deadline) - read_clock (clock)))
    ;
  return ETIMEDOUT;
}
