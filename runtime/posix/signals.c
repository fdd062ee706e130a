/* Signals.  Where the host lends the program its process, the kernel keeps
   the mask and what is pending, and we only run the handlers.  Elsewhere, and
   for the few that the host keeps, there are only the signals that a program
   sends itself, and we keep those too.  */

#include <stdlib.h>
#include <unistd.h>

#include "runtime/posix/host.h"

#define BIT WO_SIGNAL_BIT
#define UNCATCHABLE (BIT (SIGKILL) | BIT (SIGSTOP))

/* Nothing could continue a stopped program, so it does not stop.  */
#define IGNORED_BY_DEFAULT                                                    \
  (BIT (SIGCHLD) | BIT (SIGCONT) | BIT (SIGURG) | BIT (SIGWINCH)              \
   | BIT (SIGSTOP) | BIT (SIGTSTP) | BIT (SIGTTIN) | BIT (SIGTTOU))

/* A shell adds this to the number of the signal that ended a program.  */
#define STATUS_SIGNALLED 128

static struct sigaction actions[NSIG];

/* Of the signals that we keep.  */
static _Thread_local sigset_t blocked, pending;
static siginfo_t pending_details[NSIG];

/* See __wasmopt_reserve_signal.  */
static sigset_t reserved;
static void (*on_reserved) (void);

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

/* Whether the kernel keeps signal NUMBER.  */
static bool
is_kernels (int number)
{
  return has_process () && !(BIT (number) & WO_HOSTS_SIGNALS);
}

static sigset_t
get_mask (void)
{
  sigset_t mask;
  if (!has_process () || ask (mask, NULL, &mask) != 0)
    return blocked;
  return mask | (blocked & WO_HOSTS_SIGNALS);
}

static void
set_mask (sigset_t mask)
{
  blocked = mask &= ~(UNCATCHABLE | reserved);
  if (has_process ())
    ask (mask, &mask, NULL);
}

static int change_action (int number, const struct sigaction *action,
                          struct sigaction *old);

/* Run the handler for DETAILS, which interrupts code that has the mask
   OUTER.  */
static void
run_handler (siginfo_t details, sigset_t outer)
{
  int number = details.si_signo;
  struct sigaction action = actions[number];
  __wasmopt_signals.has_interrupted |= !(action.sa_flags & SA_RESTART);
  if (action.sa_flags & SA_RESETHAND)
    change_action (number, &(struct sigaction){ 0 }, NULL);
  set_mask (outer | action.sa_mask
            | (action.sa_flags & SA_NODEFER ? 0 : BIT (number)));
  if (action.sa_flags & SA_SIGINFO)
    action.sa_sigaction (number, &details, NULL);
  else
    action.sa_handler (number);
  set_mask (outer);
}

static _Noreturn void
die_of (int number)
{
  if (number != SIGABRT)
    _Exit (STATUS_SIGNALLED + number);
  __wasmopt_signals.before_abort = NULL;
  abort ();
}

/* Act on each signal that we keep, and that is pending and not blocked.
   Return whether a handler ran.  */
static bool
deliver (void)
{
  bool handled = false;
  while (pending & ~blocked)
    {
      siginfo_t details = take_pending (~blocked);
      if (is_ignored (details.si_signo))
        continue;
      if (actions[details.si_signo].sa_handler == SIG_DFL)
        die_of (details.si_signo);
      run_handler (details, get_mask ());
      handled = true;
    }
  return handled;
}

static bool
take_from_host (bool is_idle)
{
  struct wo_signal signal;
  if (ask (take_signal, &signal) != 1)
    return true;
  const struct sigaction *action = &actions[signal.number];
  sigset_t outer = signal.mask | (blocked & WO_HOSTS_SIGNALS);

  if (BIT (signal.number) & reserved)
    {
      set_mask (outer);
      if (is_idle)
        on_reserved ();
      return true;
    }

  /* It came as its handler was being removed.  */
  if (action->sa_handler == SIG_DFL || action->sa_handler == SIG_IGN)
    {
      ask (send_signal, ask (identify, WO_ID_PROCESS), signal.number);
      set_mask (outer);
      return true;
    }
  bool restarts = action->sa_flags & SA_RESTART;
  run_handler (from_host_signal (&signal), outer);
  deliver ();
  return restarts;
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
  __wasmopt_signals.change_mask = change_mask;
  sigset_t previous = get_mask (), given = set ? *set : 0;
  if (old)
    *old = previous;
  if (set)
    set_mask (how == SIG_UNBLOCK ? previous & ~given
              : how == SIG_BLOCK ? previous | given
                                 : given);
  deliver ();
  return 0;
}

static void
before_abort (void)
{
  change_mask (SIG_UNBLOCK, &(sigset_t){ BIT (SIGABRT) }, NULL);
  if (actions[SIGABRT].sa_handler != SIG_DFL)
    __wasmopt_send_signal (SIGABRT, SI_USER, (union sigval){ 0 });
}

/* Tell the kernel of ACTION, unless it is null.  Return whether the signal was
   ignored, as our parent may have left it.  */
static bool
dispose (int number, const struct sigaction *action)
{
  __wasmopt_check_calls ();
  __wasmopt_signals.take = take_from_host;
  uint32_t disposition = !action                         ? WO_KEEP
                         : action->sa_handler == SIG_DFL ? WO_SIGNAL_DEFAULT
                         : action->sa_handler == SIG_IGN ? WO_SIGNAL_IGNORE
                                                         : WO_SIGNAL_CATCH;
  return ask (dispose, number, disposition, action ? action->sa_flags : 0)
         == WO_SIGNAL_IGNORE;
}

static int
change_action (int number, const struct sigaction *action,
               struct sigaction *old)
{
  if (!is_signal (number)
      || (action && (BIT (number) & (UNCATCHABLE | reserved))))
    return fail (EINVAL);
  __wasmopt_signals.change_mask = change_mask;
  __wasmopt_signals.before_abort = before_abort;

  /* A signal that already waits is for the old action, and asking delivers it.
   */
  bool was_ignored = is_kernels (number) && dispose (number, NULL);
  struct sigaction previous = actions[number];
  if (was_ignored)
    previous.sa_handler = SIG_IGN;
  if (action)
    {
      actions[number] = *action;
      if (is_kernels (number))
        dispose (number, action);
      if (is_ignored (number))
        pending &= ~BIT (number);
    }
  if (old)
    *old = previous;
  return 0;
}

/* Such a program is reported as abort's is, with the functions on its stack.
 */
static bool
would_abort (int number)
{
  return number == SIGABRT && actions[SIGABRT].sa_handler == SIG_DFL
         && !(get_mask () & BIT (SIGABRT)) && !dispose (SIGABRT, NULL);
}

static int
send_to (pid_t process, int number, int code, union sigval value)
{
  if (number != 0 && !is_signal (number))
    return fail (EINVAL);
  pid_t self = getpid ();

  /* In the sandbox, a program is all of its group that it can reach.  */
  if (!(__wasmopt_host () & WO_IS_TRUSTED)
      && (process == 0 || process == -getpgrp ()))
    process = self;
  if (process != self && !has_process ())
    return fail (ESRCH);
  if (process == self && number == 0)
    return 0;
  if (process != self || (is_kernels (number) && !would_abort (number)))
    return ask (send_signal, process, number, code == SI_QUEUE,
                value.sival_int);
  __wasmopt_send_signal (number, code, value);
  return 0;
}

int
__wasmopt_signal_thread (uint32_t id, bool is_own, int number)
{
  if (number != 0 && !is_signal (number))
    return EINVAL;
  if (number == 0)
    return 0;
  if (is_kernels (number) && !(is_own && would_abort (number)))
    return ask (signal_thread, id, number) == 0 ? 0 : errno;
  if (!is_own)
    return ENOSYS;
  __wasmopt_send_signal (number, SI_USER, (union sigval){ 0 });
  return 0;
}

void
__wasmopt_reserve_signal (int number, void (*action) (void))
{
  reserved = BIT (number);
  on_reserved = action;
  dispose (number, &(struct sigaction){ .sa_handler = __SIG_ERR });
  set_mask (get_mask ());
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

OFFERED int
siginterrupt (int number, int interrupts)
{
  if (!is_signal (number))
    return fail (EINVAL);
  actions[number].sa_flags &= ~SA_RESTART;
  actions[number].sa_flags |= interrupts ? 0 : SA_RESTART;
  return 0;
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
  return send_to (getpid (), number, SI_USER, (union sigval){ 0 });
}

OFFERED int
kill (pid_t process, int number)
{
  return send_to (process, number, SI_USER, (union sigval){ 0 });
}

OFFERED int
killpg (pid_t group, int number)
{
  return group < 0 ? fail (EINVAL)
                   : send_to (-group, number, SI_USER, (union sigval){ 0 });
}

OFFERED int
pthread_kill (pthread_t, int number)
{
  return send_to (getpid (), number, SI_USER, (union sigval){ 0 }) ? errno : 0;
}

OFFERED int
sigqueue (pid_t process, int number, union sigval value)
{
  return send_to (process, number, SI_QUEUE, value);
}

OFFERED int
sigpending (sigset_t *set)
{
  *set = 0;
  if (has_process ())
    ask (pending, set);
  *set |= pending;
  return 0;
}

static int
suspend (sigset_t mask)
{
  mask &= ~reserved;
  sigset_t outer = blocked;
  blocked = mask & ~UNCATCHABLE;
  for (bool handled = deliver (); !handled;)
    if (has_process ())
      handled = ask (poll, NULL, 0, NULL, &mask) < 0;
    else
      __wasmopt_sleep_until (FOREVER, &handled);
  blocked = outer;
  deliver ();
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
  return suspend (get_mask ());
}

static int
wait_for_kernel (sigset_t set, siginfo_t *details, nanoseconds patience)
{
  set &= ~reserved;
  struct wo_signal taken;
  struct wo_time time = { patience / SECOND, patience % SECOND };
  if (ask (await_signal, &set, &time, &taken) != 0)
    return -1;
  if (details)
    *details = from_host_signal (&taken);
  return taken.number;
}

static int
wait_for (sigset_t set, siginfo_t *details, nanoseconds patience)
{
  if (has_process () && !(pending & set))
    return wait_for_kernel (set, details, patience);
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
