/* alarm and setitimer.  Unless the host keeps the timers, there is only
   one, which rings only while the program sleeps.  */

#include <sys/time.h>
#include <unistd.h>

#include "runtime/posix/host.h"

#define MICROSECOND 1000

struct timer
{
  nanoseconds interval, left;
};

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

static int
swap_hosts_timer (int which, const struct timer *wanted, struct timer *old)
{
  struct wo_time times[2] = { 0 }, old_times[2];
  if (wanted)
    {
      times[0] = (struct wo_time){ wanted->interval / SECOND,
                                   wanted->interval % SECOND };
      times[1]
          = (struct wo_time){ wanted->left / SECOND, wanted->left % SECOND };
    }
  if (ask (timer, which, wanted ? times : NULL, old_times) != 0)
    return -1;
  *old = (struct timer){
    old_times[0].seconds * SECOND + old_times[0].nanoseconds,
    old_times[1].seconds * SECOND + old_times[1].nanoseconds
  };
  return 0;
}

/* Get the timer WHICH, and set it unless WANTED is null.  */
static int
swap_timer (int which, const struct timer *wanted, struct timer *old)
{
  if (has_process ())
    return swap_hosts_timer (which, wanted, old);
  if (which != ITIMER_REAL)
    return fail (ENOSYS);
  *old = (struct timer){ interval, time_left () };
  if (wanted)
    {
      interval = wanted->interval;
      __wasmopt_signals.ring_alarm = ring;
      __wasmopt_signals.alarm_time
          = wanted->left ? read_clock (CLOCK_MONOTONIC) + wanted->left : 0;
    }
  return 0;
}

/* Return the time that the previous alarm had left.  */
static nanoseconds
set_alarm (nanoseconds delay, nanoseconds new_interval)
{
  struct timer old = { 0 };
  swap_timer (ITIMER_REAL, &(struct timer){ new_interval, delay }, &old);
  return old.left;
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

static int
swap_interval_timer (int which, const struct timer *wanted,
                     struct itimerval *old)
{
  struct timer found;
  if (swap_timer (which, wanted, &found) != 0)
    return -1;
  if (old)
    *old = (struct itimerval){ to_timeval (found.interval),
                               to_timeval (found.left) };
  return 0;
}

OFFERED int
getitimer (int which, struct itimerval *timer)
{
  return swap_interval_timer (which, NULL, timer);
}

OFFERED int
setitimer (int which, const struct itimerval *restrict timer,
           struct itimerval *restrict old)
{
  struct timer wanted
      = { from_timeval (timer->it_interval), from_timeval (timer->it_value) };
  return wanted.interval < 0 || wanted.left < 0
             ? fail (EINVAL)
             : swap_interval_timer (which, &wanted, old);
}
