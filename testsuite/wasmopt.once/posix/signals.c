/* Signals that a program sends itself, their masks, and alarms.  */

#include "posix.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>

static char events[20];
static sigjmp_buf landing;

static void
note (int number)
{
  strcat (events, number == SIGUSR1 ? "1" : number == SIGUSR2 ? "2" : "a");
}

static int
saw (const char *expected)
{
  int same = SAME (events, expected);
  *events = '\0';
  return same;
}

static void
raise_second (int number, siginfo_t *details, void *context)
{
  CHECK (details->si_signo == number && details->si_value.sival_int == 7);
  raise (SIGUSR2);
  note (number);
}

static void
leave (int number)
{
  siglongjmp (landing, number);
}

static int
is_blocked (int number)
{
  sigset_t mask;
  return sigprocmask (SIG_BLOCK, NULL, &mask) == 0 && sigismember (&mask, number);
}

static void
check_handlers (void)
{
  CHECK (signal (SIGUSR1, note) == SIG_DFL && signal (SIGUSR2, note) == SIG_DFL);
  CHECK (raise (SIGUSR1) == 0 && kill (getpid (), SIGUSR1) == 0 && saw ("11"));
  CHECK (signal (SIGUSR1, SIG_IGN) == note && raise (SIGUSR1) == 0 && saw (""));
  CHECK (raise (SIGCHLD) == 0 && kill (getpid (), 0) == 0);
  CHECK_GIVES (SIG_ERR, EINVAL, signal (SIGKILL, note));
  CHECK_FAILS (EINVAL, raise (-1));

  struct sigaction action = { .sa_sigaction = raise_second,
                              .sa_flags = SA_SIGINFO | SA_RESETHAND };
  sigemptyset (&action.sa_mask);
  sigaddset (&action.sa_mask, SIGUSR2);
  CHECK (sigaction (SIGUSR1, &action, NULL) == 0);
  CHECK (sigqueue (getpid (), SIGUSR1, (union sigval){ 7 }) == 0 && saw ("12"));
  CHECK (signal (SIGUSR1, note) == SIG_DFL);
}

static void
check_masks (void)
{
  sigset_t set, none, pending;
  int number;
  sigemptyset (&none);
  sigemptyset (&set);
  sigaddset (&set, SIGUSR1);
  CHECK (sigprocmask (SIG_BLOCK, &set, NULL) == 0 && raise (SIGUSR1) == 0);
  CHECK (sigpending (&pending) == 0 && sigismember (&pending, SIGUSR1));
  CHECK (saw ("") && sigwait (&set, &number) == 0 && number == SIGUSR1);
  CHECK_FAILS (EAGAIN, sigtimedwait (&set, NULL, &(struct timespec){ 0, 1 }));
  raise (SIGUSR1);
  CHECK_FAILS (EINTR, sigsuspend (&none));
  CHECK (saw ("1") && is_blocked (SIGUSR1));
  raise (SIGUSR1);
  CHECK (sigprocmask (SIG_UNBLOCK, &set, NULL) == 0 && saw ("1"));
}

APART static void
provoke (int number)
{
  number == SIGABRT ? abort () : (void) raise (number);
}

static void
check_jump (int number, int save_mask)
{
  signal (number, leave);
  if (sigsetjmp (landing, save_mask) != number)
    {
      provoke (number);
      CHECK (!"reached");
    }
  CHECK (is_blocked (number) == !save_mask);
}

static void
check_alarms (void)
{
  signal (SIGALRM, note);
  CHECK (alarm (1000) == 0 && alarm (0) > 900 && alarm (0) == 0);
  struct itimerval often = { { 0, 20000 }, { 0, 20000 } }, never = { 0 };
  CHECK (setitimer (ITIMER_REAL, &often, NULL) == 0);
  CHECK (sleep (1000) > 900);
  CHECK_FAILS (EINTR, pause ());
  struct timespec left;
  CHECK_FAILS (EINTR, nanosleep (&(struct timespec){ 1000 }, &left));
  CHECK (setitimer (ITIMER_REAL, &never, &often) == 0);
  CHECK (left.tv_sec > 900 && often.it_interval.tv_usec == 20000 && saw ("aaa"));
  CHECK (usleep (30000) == 0 && saw (""));
}

int
main (void)
{
  check_handlers ();
  check_masks ();
  check_jump (SIGINT, 1);
  check_jump (SIGTERM, 0);
  check_jump (SIGABRT, 1);
  check_alarms ();
}
