/* What POSIX adds to wasi-libc's <signal.h>.  */

#ifndef __WASMOPT_SIGNAL_H
#define __WASMOPT_SIGNAL_H

#include <features.h>
#ifdef __WASMOPT_POSIX
#include <bits/signal-set.h>
#endif

#include_next <signal.h>

#ifdef __WASMOPT_POSIX

#define __NEED_pid_t
#define __NEED_pthread_attr_t
#define __NEED_pthread_t
#define __NEED_size_t
#define __NEED_struct_timespec
#define __NEED_time_t
#define __NEED_uid_t
#include <bits/alltypes.h>

#define SIG_BLOCK 0
#define SIG_UNBLOCK 1
#define SIG_SETMASK 2

#define SA_NOCLDSTOP 0x01
#define SA_NOCLDWAIT 0x02
#define SA_SIGINFO 0x04
#define SA_ONSTACK 0x08
#define SA_RESTART 0x10
#define SA_NODEFER 0x20
#define SA_RESETHAND 0x40

#define SS_ONSTACK 1
#define SS_DISABLE 2
#define MINSIGSTKSZ 2048
#define SIGSTKSZ 8192

#define SIGEV_SIGNAL 0
#define SIGEV_NONE 1
#define SIGEV_THREAD 2

/* The values of si_code.  */
#define SI_USER 0
#define SI_KERNEL 128
#define SI_QUEUE (-1)
#define SI_TIMER (-2)
#define BUS_ADRALN 1
#define BUS_ADRERR 2
#define BUS_OBJERR 3
#define CLD_EXITED 1
#define CLD_KILLED 2
#define CLD_DUMPED 3
#define CLD_TRAPPED 4
#define CLD_STOPPED 5
#define CLD_CONTINUED 6
#define FPE_INTDIV 1
#define FPE_INTOVF 2
#define FPE_FLTDIV 3
#define FPE_FLTOVF 4
#define FPE_FLTUND 5
#define FPE_FLTRES 6
#define FPE_FLTINV 7
#define FPE_FLTSUB 8
#define SEGV_MAPERR 1
#define SEGV_ACCERR 2

union sigval
{
  int sival_int;
  void *sival_ptr;
};

typedef struct
{
  int si_signo, si_errno, si_code;
  pid_t si_pid;
  uid_t si_uid;
  int si_status;
  void *si_addr;
  long si_band;
  union sigval si_value;
} siginfo_t;

struct sigaction
{
  union
  {
    void (*__plain) (int);
    void (*__informed) (int, siginfo_t *, void *);
  } __handler;
  int sa_flags;
  sigset_t sa_mask;
};
#define sa_handler __handler.__plain
#define sa_sigaction __handler.__informed

struct sigevent
{
  int sigev_notify, sigev_signo;
  union sigval sigev_value;
  void (*sigev_notify_function) (union sigval);
  pthread_attr_t *sigev_notify_attributes;
};

typedef struct
{
  void *ss_sp;
  int ss_flags;
  size_t ss_size;
} stack_t;

#ifdef __cplusplus
extern "C"
{
#endif

  int sigemptyset (sigset_t *);
  int sigfillset (sigset_t *);
  int sigaddset (sigset_t *, int);
  int sigdelset (sigset_t *, int);
  int sigismember (const sigset_t *, int);

  int sigaction (int, const struct sigaction *__restrict,
                 struct sigaction *__restrict);
  int sigaltstack (const stack_t *__restrict, stack_t *__restrict);
  int siginterrupt (int, int);
  int sigprocmask (int, const sigset_t *__restrict, sigset_t *__restrict);
  int pthread_sigmask (int, const sigset_t *__restrict, sigset_t *__restrict);

  int kill (pid_t, int);
  int killpg (pid_t, int);
  int pthread_kill (pthread_t, int);
  int sigqueue (pid_t, int, union sigval);

  int sigpending (sigset_t *);
  int sigsuspend (const sigset_t *);
  int sigwait (const sigset_t *__restrict, int *__restrict);
  int sigwaitinfo (const sigset_t *__restrict, siginfo_t *__restrict);
  int sigtimedwait (const sigset_t *__restrict, siginfo_t *__restrict,
                    const struct timespec *__restrict);

#ifdef __cplusplus
}
#endif

#endif

#endif
