/* What each thread has to itself: variables, errno, jumps, the chain of nested
   functions, its locale and its signals.  */
/* { dg-options "-pthread" } */

#include "common.h"
#include <locale.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <threads.h>
#include <wchar.h>

enum { THREADS = 4 };

static pthread_barrier_t together;
static int target;
static _Thread_local int counted = 5, *pointer = &target;
static _Thread_local _Alignas (256) char zeros[3000];
static _Thread_local volatile int caught;
static int (*nested[THREADS]) (int);
static sem_t handled;

static void
meet (void)
{
  pthread_barrier_wait (&together);
}

static void *
keep_apart (void *argument)
{
  int own = (intptr_t) argument;
  CHECK (counted == 5 && pointer == &target && !zeros[2999]);
  CHECK ((uintptr_t) escape (zeros) % 256 == 0);
  counted = zeros[2999] = own + 10;

  /* libc's own code sets these.  */
  if (own % 2)
    CHECK (wcstol (L"99999999999", NULL, 10) > 0);
  else
    CHECK (close (-1) < 0);
  int error = errno;
  meet ();
  CHECK (counted == own + 10 && zeros[2999] == counted);
  CHECK (error == (own % 2 ? ERANGE : EBADF) && errno == error);

  int add_own (int number) { return number + own; }
  nested[own] = add_own;
  meet ();
  for (int i = 0; i < 20000; i++)
    CHECK (nested[i % THREADS] (i) == i + i % THREADS);
  for (volatile int i = 1; i < 300; i++)
    {
      jmp_buf back;
      int value = setjmp (back);
      if (!value)
        longjmp (back, i * THREADS + own);
      CHECK (value == i * THREADS + own);
    }

  /* Threads 0 and 1 follow the global locale, even as it changes.  */
  if (own > 1)
    uselocale (newlocale (LC_ALL_MASK, own == 2 ? "C" : "C.UTF-8", NULL));
  meet ();
  CHECK (MB_CUR_MAX == (own == 3 ? 4 : 1));
  meet ();
  if (own == 2)
    setlocale (LC_ALL, "C.UTF-8");
  meet ();
  CHECK (MB_CUR_MAX == (own == 2 ? 1 : 4));
  return NULL;
}

static void
handle (int number)
{
  caught = number;
  sem_post (&handled);
}

static void *
take_signals (void *)
{
  CHECK (MB_CUR_MAX == 4);
  sigset_t mask;
  OK (pthread_sigmask (SIG_BLOCK, NULL, &mask));
  CHECK (sigismember (&mask, SIGUSR2) && !sigismember (&mask, SIGUSR1));
  OK (raise (SIGUSR1));
  CHECK (caught == SIGUSR1);
  OK (sem_wait (&handled));
  caught = 0;
  meet ();
  OK (sem_wait (&handled));
  CHECK (caught == SIGUSR1);
  int number;
  OK (sigwait (&mask, &number));
  CHECK (number == SIGUSR2);
  return NULL;
}

static int
give_back (void *number)
{
  if (!number)
    thrd_exit (-3);
  return *(int *) number;
}

int
main (void)
{
  counted = 1, zeros[2999] = 1;
  OK (pthread_barrier_init (&together, NULL, THREADS));
  in_threads (THREADS, keep_apart);
  CHECK (counted == 1 && MB_CUR_MAX == 4);

  sigset_t mask;
  sigemptyset (&mask), sigaddset (&mask, SIGUSR2);
  OK (pthread_sigmask (SIG_BLOCK, &mask, NULL) | sem_init (&handled, 0, 0));
  signal (SIGUSR1, handle);
  OK (pthread_barrier_init (&together, NULL, 2));
  pthread_t thread = start (take_signals, NULL);
  meet ();
  OK (pthread_kill (thread, SIGUSR1) | kill (getpid (), SIGUSR2));
  finish (thread);
  CHECK (!caught);

  thrd_t other;
  int result;
  CHECK (thrd_create (&other, give_back, &(int){ 9 }) == thrd_success);
  CHECK (thrd_join (other, &result) == thrd_success && result == 9);
  CHECK (thrd_create (&other, give_back, NULL) == thrd_success);
  CHECK (thrd_join (other, &result) == thrd_success && result == -3);
}
