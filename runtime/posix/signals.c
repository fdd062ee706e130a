/* Signals that a program sends to itself.  WASI delivers no others.  */

#include <stdlib.h>
#include <unistd.h>

#include "runtime/posix/layer.h"

#define BIT(number) ((sigset_t) 1 << ((number) -1))
#define UNCATCHABLE (BIT (SIGKILL) | BIT (SIGSTOP))

/* Nothing could continue a stopped program, so it does not stop.  */
#define IGNORED_BY_DEFAULT                                                    \
  (BIT (SIGCHLD) | BIT (SIGCONT) | BIT (SIGURG) | BIT (SIGWINCH)              \
   | BIT (SIGSTOP) | BIT (SIGTSTP) | BIT (SIGTTIN) | BIT (SIGTTOU))

/* A shell adds this to the number of the signal that ended a program.  */
#define STATUS_SIGNALLED 128

#define blocked __wasmopt_signals.blocked

static struct sigaction actions[NSIG];
static sigset_t pending;
static siginfo_t pending_details[NSIG];

/* wasi-libc's SIG_IGN and SIG_ERR are the addresses of these.  */

void
__SIG_IGN (int)
{
}

void
__SIG_ERR (int)
{
  __builtin_trap ();
}

static bool
is_signal (int number)
{
  return number > 0 && number < NSIG;
}

static bool
is_ignored (int number)
{
  return actions[number].sa_handler == SIG_IGN
         || (actions[number].sa_handler == SIG_DFL
             && (BIT (number) & IGNORED_BY_DEFAULT));
}

/* Take the lowest pending signal in SET, which has one.  */
static siginfo_t
take_pending (sigset_t set)
{
  int number = __builtin_ffsll (pending & set);
  pending &= ~BIT (number);
  return pending_details[number];
}

/* Act on each signal that is pending and not blocked, and return whether a
   handler ran.  */
static bool
deliver (void)
{
  bool handled = false;
  while (pending & ~blocked)
    {
      siginfo_t details = take_pending (~blocked);
      int number = details.si_signo;
      struct sigaction action = actions[number];
      if (is_ignored (number))
        continue;
      if (action.sa_handler == SIG_DFL && number == SIGABRT)
        {
          __wasmopt_signals.before_abort = NULL;
          abort ();
        }
      if (action.sa_handler == SIG_DFL)
        _Exit (STATUS_SIGNALLED + number);

      sigset_t outer = blocked;
      blocked |= action.sa_mask & ~UNCATCHABLE;
      if (!(action.sa_flags & SA_NODEFER))
        blocked |= BIT (number);
      if (action.sa_flags & SA_RESETHAND)
        actions[number] = (struct sigaction){ 0 };
      if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction (number, &details, NULL);
      else
        action.sa_handler (number);
      blocked = outer;
      handled = true;
    }
  return handled;
}

bool
__wasmopt_send_signal (int number, int code, union sigval value)
{
  pending |= BIT (number);
  pending_details[number] = (siginfo_t){
    .si_signo = number, .si_code = code, .si_pid = getpid (), .si_value = value
  };
  return deliver ();
}

static int
change_mask (int how, const sigset_t *set, sigset_t *old)
{
  if (set && how != SIG_BLOCK && how != SIG_UNBLOCK && how != SIG_SETMASK)
    return EINVAL;
  sigset_t previous = blocked;
  if (set && how == SIG_UNBLOCK)
    blocked &= ~*set;
  else if (set)
    blocked = (how == SIG_BLOCK ? blocked | *set : *set) & ~UNCATCHABLE;
  if (old)
    *old = previous;
  __wasmopt_signals.change_mask = change_mask;
  deliver ();
  return 0;
}

static void
before_abort (void)
{
  blocked &= ~BIT (SIGABRT);
  if (actions[SIGABRT].sa_handler != SIG_DFL)
    __wasmopt_send_signal (SIGABRT, SI_USER, (union sigval){ 0 });
}

static int
change_action (int number, const struct sigaction *action,
               struct sigaction *old)
{
  if (!is_signal (number) || (action && (BIT (number) & UNCATCHABLE)))
    return fail (EINVAL);
  struct sigaction previous = actions[number];
  if (action)
    actions[number] = *action;
  if (action && is_ignored (number))
    pending &= ~BIT (number);
  if (old)
    *old = previous;
  __wasmopt_signals.change_mask = change_mask;
  __wasmopt_signals.before_abort = before_abort;
  return 0;
}

static int
send_to (pid_t process, int number, int code, union sigval value)
{
  if (number != 0 && !is_signal (number))
    return fail (EINVAL);
  if (process != 0 && process != getpid () && process != -getpid ())
    return fail (ESRCH);
  if (number != 0)
    __wasmopt_send_signal (number, code, value);
  return 0;
}

OFFERED int
sigaction (int number, const struct sigaction *restrict action,
           struct sigaction *restrict old)
{
  return change_action (number, action, old);
}

OFFERED sighandler_t
bsd_signal (int number, sighandler_t handler)
{
  struct sigaction action = { .sa_handler = handler, .sa_flags = SA_RESTART };
  struct sigaction old;
  return change_action (number, &action, &old) == 0 ? old.sa_handler : SIG_ERR;
}

OFFERED sighandler_t signal (int number, sighandler_t handler)
    __attribute__ ((alias ("bsd_signal")));

/* A signal interrupts only sleeping, which never restarts.  */
OFFERED int
siginterrupt (int number, int)
{
  return is_signal (number) ? 0 : fail (EINVAL);
}

OFFERED int
pthread_sigmask (int how, const sigset_t *restrict set, sigset_t *restrict old)
{
  return change_mask (how, set, old);
}

OFFERED int
sigprocmask (int how, const sigset_t *restrict set, sigset_t *restrict old)
{
  int error = change_mask (how, set, old);
  return error ? fail (error) : 0;
}

OFFERED int
raise (int number)
{
  return send_to (0, number, SI_USER, (union sigval){ 0 });
}

OFFERED int
kill (pid_t process, int number)
{
  return send_to (process, number, SI_USER, (union sigval){ 0 });
}

OFFERED int
killpg (pid_t group, int number)
{
  return send_to (-group, number, SI_USER, (union sigval){ 0 });
}

OFFERED int
pthread_kill (pthread_t, int number)
{
  return send_to (0, number, SI_USER, (union sigval){ 0 }) ? errno : 0;
}

OFFERED int
sigqueue (pid_t process, int number, union sigval value)
{
  return send_to (process, number, SI_QUEUE, value);
}

OFFERED int
sigpending (sigset_t *set)
{
  *set = pending;
  return 0;
}

static int
suspend (sigset_t mask)
{
  sigset_t outer = blocked;
  blocked = mask & ~UNCATCHABLE;
  for (bool handled = deliver (); !handled;)
    __wasmopt_sleep_until (FOREVER, &handled);
  change_mask (SIG_SETMASK, &outer, NULL);
  return fail (EINTR);
}

OFFERED int
sigsuspend (const sigset_t *mask)
{
  return suspend (*mask);
}

OFFERED int
pause (void)
{
  return suspend (blocked);
}

static int
wait_for (sigset_t set, siginfo_t *details, nanoseconds patience)
{
  nanoseconds end = read_clock (CLOCK_MONOTONIC) + patience;
  for (bool handled; !(pending & set);)
    if (__wasmopt_sleep_until (end, &handled))
      return fail (EAGAIN);
    else if (handled)
      return fail (EINTR);
  siginfo_t taken = take_pending (set);
  if (details)
    *details = taken;
  return taken.si_signo;
}

OFFERED int
sigtimedwait (const sigset_t *restrict set, siginfo_t *restrict details,
              const struct timespec *restrict patience)
{
  if (patience && !is_valid_time (patience))
    return fail (EINVAL);
  return wait_for (*set, details,
                   patience ? from_timespec (patience) : FOREVER);
}

OFFERED int
sigwaitinfo (const sigset_t *restrict set, siginfo_t *restrict details)
{
  return wait_for (*set, details, FOREVER);
}

OFFERED int
sigwait (const sigset_t *restrict set, int *restrict number)
{
  while ((*number = wait_for (*set, NULL, FOREVER)) < 0)
    ;
  return 0;
}

OFFERED int
sigemptyset (sigset_t *set)
{
  *set = 0;
  return 0;
}

OFFERED int
sigfillset (sigset_t *set)
{
  *set = ~(sigset_t) 0;
  return 0;
}

OFFERED int
sigaddset (sigset_t *set, int number)
{
  if (!is_signal (number))
    return fail (EINVAL);
  *set |= BIT (number);
  return 0;
}

OFFERED int
sigdelset (sigset_t *set, int number)
{
  if (!is_signal (number))
    return fail (EINVAL);
  *set &= ~BIT (number);
  return 0;
}

OFFERED int
sigismember (const sigset_t *set, int number)
{
  return is_signal (number) ? (*set & BIT (number)) != 0 : fail (EINVAL);
}
