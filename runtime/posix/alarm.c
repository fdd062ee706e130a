/* alarm and setitimer.  Nothing can interrupt running WebAssembly, so an alarm
   rings only while the program sleeps.  */

#include <sys/time.h>
#include <unistd.h>

#include "runtime/posix/layer.h"

#define MICROSECOND 1000

static nanoseconds interval;

static bool
ring (void)
{
  __wasmopt_signals.alarm_time
      = interval ? read_clock (CLOCK_MONOTONIC) + interval : 0;
  return __wasmopt_send_signal (SIGALRM, SI_USER, (union sigval){ 0 });
}

/* An alarm that is late has a little left, since 0 would mean that none is
   set.  */
static nanoseconds
time_left (void)
{
  if (!__wasmopt_signals.alarm_time)
    return 0;
  nanoseconds left
      = __wasmopt_signals.alarm_time - read_clock (CLOCK_MONOTONIC);
  return left > MICROSECOND ? left : MICROSECOND;
}

/* Return the time that the previous alarm had left.  */
static nanoseconds
set_alarm (nanoseconds delay, nanoseconds new_interval)
{
  nanoseconds left = time_left ();
  interval = new_interval;
  __wasmopt_signals.ring_alarm = ring;
  __wasmopt_signals.alarm_time
      = delay ? read_clock (CLOCK_MONOTONIC) + delay : 0;
  return left;
}

OFFERED unsigned
alarm (unsigned seconds)
{
  return (set_alarm (seconds * SECOND, 0) + SECOND - 1) / SECOND;
}

OFFERED unsigned
ualarm (unsigned delay, unsigned new_interval)
{
  return set_alarm ((nanoseconds) delay * MICROSECOND,
                    (nanoseconds) new_interval * MICROSECOND)
         / MICROSECOND;
}

static struct timeval
to_timeval (nanoseconds time)
{
  return (struct timeval){ time / SECOND, time % SECOND / MICROSECOND };
}

/* A negative result means that TIME is not valid.  */
static nanoseconds
from_timeval (struct timeval time)
{
  if (time.tv_sec < 0 || time.tv_usec < 0
      || time.tv_usec >= SECOND / MICROSECOND)
    return -1;
  return from_timespec (
      &(struct timespec){ time.tv_sec, time.tv_usec * MICROSECOND });
}

OFFERED int
getitimer (int which, struct itimerval *timer)
{
  if (which != ITIMER_REAL)
    return fail (ENOSYS);
  *timer
      = (struct itimerval){ to_timeval (interval), to_timeval (time_left ()) };
  return 0;
}

OFFERED int
setitimer (int which, const struct itimerval *restrict timer,
           struct itimerval *restrict old)
{
  if (which != ITIMER_REAL)
    return fail (ENOSYS);
  nanoseconds delay = from_timeval (timer->it_value);
  nanoseconds new_interval = from_timeval (timer->it_interval);
  if (delay < 0 || new_interval < 0)
    return fail (EINVAL);
  if (old)
    getitimer (which, old);
  set_alarm (delay, new_interval);
  return 0;
}
