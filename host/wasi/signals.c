/* The door's operations on signals.

   The kernel keeps the guest's dispositions, mask and pending signals.  What
   it cannot do is run the guest's handler in the midst of WebAssembly.  So our
   handler keeps the signal for this thread and blocks the others that the
   guest catches.  The guest's next call, or the one that it is waiting in,
   returns with WO_SIGNAL_WAITS.  It then takes the signal, runs its handler
   and sets the mask again.  */

#include <errno.h>
#include <limits.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include "host/wasi/command.h"

#define SIGNAL_COUNT 64
#define MICROSECOND 1000

/* In the number of a system call: do not make it again after EINTR.  */
#define JUST_ONCE (1L << 32)

/* A program that makes no call would never take one of these, and nothing but
   SIGKILL could end it.  So they stay unblocked, and one that comes this long
   after another that still waits has its default action.  */
#define ENDING_SIGNALS                                                        \
  (WO_SIGNAL_BIT (SIGHUP) | WO_SIGNAL_BIT (SIGINT) | WO_SIGNAL_BIT (SIGQUIT)  \
   | WO_SIGNAL_BIT (SIGTERM))
#define PATIENCE NANOSECONDS

/* Those that end a program by default, and come from outside its code.  */
#define FATAL_SIGNALS                                                         \
  (ENDING_SIGNALS | WO_SIGNAL_BIT (SIGPIPE) | WO_SIGNAL_BIT (SIGALRM)         \
   | WO_SIGNAL_BIT (SIGUSR1) | WO_SIGNAL_BIT (SIGUSR2)                        \
   | WO_SIGNAL_BIT (SIGXCPU) | WO_SIGNAL_BIT (SIGXFSZ)                        \
   | WO_SIGNAL_BIT (SIGVTALRM) | WO_SIGNAL_BIT (SIGPROF))

/* A shell adds this to the number of the signal that ended a program.  */
#define STATUS_SIGNALLED 128

/* The guest's flags of sigaction.  */
#define GUEST_NO_CHILD_STOP 0x01
#define GUEST_NO_CHILD_WAIT 0x02

_Thread_local volatile sig_atomic_t wo_waiting_signal;

static _Thread_local struct
{
  struct wo_signal signal;
  bool is_for_thread;

  /* When the first ending signal came, or 0.  */
  uint64_t time;

  /* The ending signals that have come since.  */
  uint64_t later;
} waiting;

static _Atomic uint64_t caught;

/* The guest, once it has something to tidy up when a signal ends it.  */
static const struct wasmopt_wasi *_Atomic untidy;

/* Likewise, once SIGINT is to show where it was.  */
static struct wasmopt_wasi *_Atomic watched;

/* A signal that comes after the test and before the system call would leave
   that call asleep, so the handler sends such a thread to the refusal.  */
extern const char test_for_signal[] __attribute__ ((visibility ("hidden")));
extern const char after_call[] __attribute__ ((visibility ("hidden")));
extern const char refuse_call[] __attribute__ ((visibility ("hidden")));

/* The kernel leaves the processor unable to predict a return, so each frame
   round a system call costs time.  This one must not be copied.  */
/* NOLINTNEXTLINE(clang-diagnostic-unknown-attributes): GCC compiles it.  */
__attribute__ ((noipa)) long
wo_block (long number, long first, long second, long third, long fourth,
          long fifth)
{
  volatile sig_atomic_t *flag = &wo_waiting_signal;
  register long r10 __asm__("r10") = fourth;
  register long r8 __asm__("r8") = fifth;
  long result;
  __asm__ volatile("test_for_signal: cmpl $0, (%[flag])\n\t"
                   "jne refuse_call\n\t"
                   "mov %[number], %%rax\n\t"
                   "syscall\n"
                   "after_call: cmp %[interrupted], %%rax\n\t"
                   "jne 1f\n\t"
                   "cmpl $0, (%[flag])\n\t"
                   "je test_for_signal\n\t"
                   "jmp 1f\n"
                   "refuse_call: mov %[refusal], %%rax\n"
                   "1:"
                   : "=&a"(result)
                   : [number] "r"(number & ~JUST_ONCE), "D"(first),
                     "S"(second), "d"(third), "r"(r10),
                     "r"(r8), [flag] "b"(flag), [refusal] "i"(-ERESTART),
                     [interrupted] "r"(number & JUST_ONCE ? LONG_MIN : -EINTR)
                   : "rcx", "r11", "cc", "memory");
  if (result >= 0)
    return result;
  errno = -result;
  return -1;
}

/* Take from DELAY the time since *START, and start again.  */
static void
count_down (struct timespec *delay, uint64_t *start)
{
  uint64_t before = *start;
  wo_wasi_now (CLOCK_MONOTONIC, start);
  delay->tv_sec -= (time_t) ((*start - before) / NANOSECONDS);
  delay->tv_nsec -= (long) ((*start - before) % NANOSECONDS);
  if (delay->tv_nsec < 0)
    {
      delay->tv_sec--;
      delay->tv_nsec += NANOSECONDS;
    }
  if (delay->tv_sec < 0)
    *delay = (struct timespec){ 0 };
}

long
wo_block_for (struct timespec *delay, long number, long first, long second,
              long third, long fourth)
{
  uint64_t start = 0;
  if (delay)
    wo_wasi_now (CLOCK_MONOTONIC, &start);
  for (;; count_down (delay, &start))
    {
      long result = wo_block (delay ? number | JUST_ONCE : number, first,
                              second, third, fourth, 0);
      if (!delay || result >= 0 || errno != EINTR || wo_waiting_signal)
        return result;
    }
}

struct wo_signal
wo_guest_signal (const siginfo_t *details)
{
  bool is_from_child = details->si_signo == SIGCHLD && details->si_code > 0;
  return (struct wo_signal){
    .number = details->si_signo,
    .code = details->si_code == SI_TKILL ? SI_USER : details->si_code,
    .process = details->si_pid,
    .user = details->si_uid,
    .status = is_from_child ? details->si_status : 0,
    .value = is_from_child ? 0 : details->si_value.sival_int
  };
}

/* The message may block, so a second signal ends the process at once.  */
void
wo_die_by_signal (int number)
{
  signal (number, SIG_DFL);
  wo_swap_signal_mask (~WO_SIGNAL_BIT (number));
  if (untidy)
    wo_remove_temporaries (untidy);
  raise (number);
  _exit (STATUS_SIGNALLED + number);
}

static void
take_interrupt (int number, siginfo_t *details, void *context)
{
  (void) number;
  wo_take_interrupt (watched, details, context);
}

static struct sigaction
default_action (int number)
{
  if (number == SIGINT && watched)
    return (struct sigaction){ .sa_sigaction = take_interrupt,
                               .sa_flags = SA_SIGINFO | SA_NODEFER };
  return (struct sigaction){
    .sa_handler = untidy && (WO_SIGNAL_BIT (number) & FATAL_SIGNALS)
                      ? wo_die_by_signal
                      : SIG_DFL
  };
}

static bool
is_default (const struct sigaction *action)
{
  return action->sa_handler == SIG_DFL
         || action->sa_handler == wo_die_by_signal
         || action->sa_sigaction == take_interrupt;
}

void
wo_report_interrupts (struct wasmopt_wasi *wasi)
{
  watched = wasi;
  struct sigaction old, action = default_action (SIGINT);
  if (sigaction (SIGINT, NULL, &old) == 0 && is_default (&old))
    sigaction (SIGINT, &action, NULL);
}

void
wo_tidy_on_signals (const struct wasmopt_wasi *wasi)
{
  if (atomic_exchange (&untidy, wasi))
    return;
  struct sigaction old;
  for (int number = 1; number <= SIGNAL_COUNT; number++)
    if ((WO_SIGNAL_BIT (number) & FATAL_SIGNALS)
        && sigaction (number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
      sigaction (number, &(struct sigaction){ .sa_handler = wo_die_by_signal },
                 NULL);
}

void
wo_cut_call_short (int number, ucontext_t *context)
{
  wo_waiting_signal = number;
  greg_t *place = &context->uc_mcontext.gregs[REG_RIP];
  if (*place >= (greg_t) test_for_signal && *place < (greg_t) after_call)
    *place = (greg_t) refuse_call;
}

static void
catch_signal (int number, siginfo_t *details, void *data)
{
  ucontext_t *context = data;
  bool is_ending = WO_SIGNAL_BIT (number) & ENDING_SIGNALS;
  uint64_t now = 0;
  wo_wasi_now (CLOCK_MONOTONIC, &now);
  if (!wo_waiting_signal || !waiting.time)
    waiting.time = is_ending ? now : 0;
  if (wo_waiting_signal)
    {
      waiting.later |= WO_SIGNAL_BIT (number);
      if (!is_ending || now - waiting.time < PATIENCE)
        return;
      if (number != SIGINT || !watched)
        wo_die_by_signal (number);
      take_interrupt (number, details, context);
      return;
    }

  /* The kernel's mask is the first word of libc's.  */
  unsigned long *mask = context->uc_sigmask.__val;
  waiting.signal = wo_guest_signal (details);
  waiting.signal.mask = *mask;
  waiting.is_for_thread = details->si_code == SI_TKILL;
  *mask |= caught & ~ENDING_SIGNALS;
  wo_cut_call_short (number, context);
}

void
wo_prepare_signals (const struct wasmopt_wasi *wasi)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  wo_soften_null_guard ();
  if (wasi->command->settings.silence_engine)
    pthread_once (&once, wasi->command->settings.silence_engine);
}

uint64_t
wo_swap_signal_mask (uint64_t mask)
{
  uint64_t old = 0;
  mask &= ~WO_HOSTS_SIGNALS;
  syscall (SYS_rt_sigprocmask, SIG_SETMASK, &mask, &old, sizeof mask);
  return old;
}

uint32_t
wo_hold_signals (uint64_t *mask)
{
  *mask = wo_swap_signal_mask (UINT64_MAX);
  if (!wo_waiting_signal)
    return WASI_SUCCESS;
  wo_swap_signal_mask (*mask);
  return WO_CALL_AGAIN;
}

uint64_t
wo_guest_signal_mask (void)
{
  uint64_t mask = wo_swap_signal_mask (UINT64_MAX);
  uint64_t own = wo_waiting_signal ? waiting.signal.mask : mask;
  wo_swap_signal_mask (mask);
  return own;
}

void
wo_give_up_signals (void)
{
  wo_swap_signal_mask (UINT64_MAX);
  if (wo_waiting_signal && !waiting.is_for_thread)
    waiting.later |= WO_SIGNAL_BIT (wo_waiting_signal);
  for (int number = 1; waiting.later; number++, waiting.later >>= 1)
    if (waiting.later & 1)
      kill (getpid (), number);
  wo_waiting_signal = 0;
}

void
wo_restore_signals (uint64_t defaults)
{
  for (int number = 1; number <= SIGNAL_COUNT; number++)
    if ((caught | defaults) & WO_SIGNAL_BIT (number))
      {
        struct sigaction action = default_action (number);
        sigaction (number, &action, NULL);
      }
}

wo_answer
wo_door_dispose (struct wasmopt_wasi *wasi, uint32_t number,
                 uint32_t disposition, uint32_t flags)
{
  if (number - 1 >= SIGNAL_COUNT || (WO_SIGNAL_BIT (number) & WO_HOSTS_SIGNALS)
      || (disposition > WO_SIGNAL_CATCH && disposition != WO_KEEP))
    return WASI_EINVAL;
  if (number == SIGBUS)
    wo_soften_null_guard ();
  struct sigaction old, action = default_action (number);
  if (disposition == WO_SIGNAL_IGNORE)
    action = (struct sigaction){ .sa_handler = SIG_IGN };
  action.sa_flags |= (flags & GUEST_NO_CHILD_STOP ? SA_NOCLDSTOP : 0)
                     | (flags & GUEST_NO_CHILD_WAIT ? SA_NOCLDWAIT : 0);
  if (disposition == WO_SIGNAL_CATCH)
    {
      wo_prepare_signals (wasi);
      action.sa_sigaction = catch_signal;
      action.sa_flags = (action.sa_flags & ~SA_NODEFER) | SA_SIGINFO;
      sigfillset (&action.sa_mask);
    }
  TRY (wo_wasi_outcome (
      sigaction (number, disposition == WO_KEEP ? NULL : &action, &old)));
  if (disposition == WO_SIGNAL_CATCH)
    caught |= WO_SIGNAL_BIT (number);
  else if (disposition != WO_KEEP)
    caught &= ~WO_SIGNAL_BIT (number);
  return ANSWER (is_default (&old)           ? WO_SIGNAL_DEFAULT
                 : old.sa_handler == SIG_IGN ? WO_SIGNAL_IGNORE
                                             : WO_SIGNAL_CATCH);
}

/* These go through wo_block, since the mask is not the guest's own while a
   signal waits.  */

wo_answer
wo_door_mask (struct wasmopt_wasi *wasi, uint32_t address,
              uint32_t old_address)
{
  uint64_t mask = 0, old;
  if (old_address && !wo_guest_bytes (old_address, sizeof old))
    return WASI_EFAULT;
  if (address)
    TRY (wo_copy_in (&mask, address, sizeof mask));
  mask &= ~WO_HOSTS_SIGNALS;
  if (mask)
    wo_prepare_signals (wasi);
  TRY (wo_wasi_outcome (BLOCK (rt_sigprocmask, SIG_SETMASK,
                               address ? &mask : NULL, &old, sizeof mask)));
  return old_address ? wo_copy_out (old_address, &old, sizeof old)
                     : WASI_SUCCESS;
}

wo_answer
wo_door_pending (struct wasmopt_wasi *wasi, uint32_t result)
{
  (void) wasi;
  uint64_t pending;
  TRY (wo_wasi_outcome (BLOCK (rt_sigpending, &pending, sizeof pending)));
  return wo_copy_out (result, &pending, sizeof pending);
}

wo_answer
wo_door_take_signal (struct wasmopt_wasi *wasi, uint32_t result)
{
  (void) wasi;
  if (!wo_waiting_signal)
    return ANSWER (false);
  TRY (wo_copy_out (result, &waiting.signal, sizeof waiting.signal));
  wo_swap_signal_mask (UINT64_MAX);
  for (int number = 1; waiting.later; number++, waiting.later >>= 1)
    if (waiting.later & 1)
      raise (number);
  wo_waiting_signal = 0;
  return ANSWER (true);
}

wo_answer
wo_door_await_signal (struct wasmopt_wasi *wasi, uint32_t address,
                      uint32_t patience_address, uint32_t result)
{
  uint64_t wanted;
  struct wo_time patience = { 0 };
  siginfo_t details = { 0 };
  TRY (wo_copy_in (&wanted, address, sizeof wanted));
  if (patience_address)
    TRY (wo_copy_in (&patience, patience_address, sizeof patience));
  if (!GUEST (struct wo_signal, result))
    return WASI_EFAULT;
  wanted &= ~WO_HOSTS_SIGNALS;
  wo_prepare_signals (wasi);
  struct timespec delay = { patience.seconds, patience.nanoseconds };
  struct timespec *limit = patience_address ? &delay : NULL;
  TRY (wo_wasi_outcome (wo_block_for (limit, SYS_rt_sigtimedwait,
                                      (long) &wanted, (long) &details,
                                      (long) limit, sizeof wanted)));
  struct wo_signal taken = wo_guest_signal (&details);
  return wo_copy_out (result, &taken, sizeof taken);
}

wo_answer
wo_door_send_signal (struct wasmopt_wasi *wasi, uint32_t process,
                     uint32_t number, uint32_t is_queued, uint32_t value)
{
  if ((pid_t) process != getpid ())
    TRY (wo_need_trust (wasi));
  else if (number - 1 < SIGNAL_COUNT
           && (WO_SIGNAL_BIT (number) & WO_HOSTS_SIGNALS))
    return WASI_EINVAL;
  return wo_wasi_outcome (
      is_queued
          ? sigqueue (process, number, (union sigval){ .sival_int = value })
          : kill (process, number));
}

static struct timeval
to_timeval (struct wo_time time)
{
  return (struct timeval){ time.seconds, time.nanoseconds / MICROSECOND };
}

static struct wo_time
from_timeval (struct timeval time)
{
  return (struct wo_time){ time.tv_sec, time.tv_usec * MICROSECOND };
}

wo_answer
wo_door_timer (struct wasmopt_wasi *wasi, uint32_t which, uint32_t address,
               uint32_t old_address)
{
  (void) wasi;
  struct wo_time times[2];
  struct itimerval old;
  if (old_address && !wo_guest_bytes (old_address, sizeof times))
    return WASI_EFAULT;
  if (address)
    {
      TRY (wo_copy_in (times, address, sizeof times));
      struct itimerval timer
          = { to_timeval (times[0]), to_timeval (times[1]) };
      TRY (wo_wasi_outcome (setitimer (which, &timer, &old)));
    }
  else
    TRY (wo_wasi_outcome (getitimer (which, &old)));
  times[0] = from_timeval (old.it_interval);
  times[1] = from_timeval (old.it_value);
  return old_address ? wo_copy_out (old_address, times, sizeof times)
                     : WASI_SUCCESS;
}
