/* Limits and use of resources.  wasi-libc's header has only getrusage, with a
   structure that lacks the members that BSD added and programs expect.  */

#ifndef __WASMOPT_SYS_RESOURCE_H
#define __WASMOPT_SYS_RESOURCE_H

#include <sys/time.h>

#define __NEED_id_t
#define __NEED_pid_t
#include <bits/alltypes.h>

#define RUSAGE_SELF 1
#define RUSAGE_CHILDREN 2

struct rusage
{
  struct timeval ru_utime, ru_stime;
  long ru_maxrss, ru_ixrss, ru_idrss, ru_isrss, ru_minflt, ru_majflt, ru_nswap;
  long ru_inblock, ru_oublock, ru_msgsnd, ru_msgrcv, ru_nsignals, ru_nvcsw;
  long ru_nivcsw;
};

#define PRIO_PROCESS 0
#define PRIO_PGRP 1
#define PRIO_USER 2

#define RLIMIT_CPU 0
#define RLIMIT_FSIZE 1
#define RLIMIT_DATA 2
#define RLIMIT_STACK 3
#define RLIMIT_CORE 4
#define RLIMIT_NOFILE 5
#define RLIMIT_AS 6
#define RLIM_NLIMITS 7

#define RLIM_INFINITY ((rlim_t) -1)
#define RLIM_SAVED_CUR RLIM_INFINITY
#define RLIM_SAVED_MAX RLIM_INFINITY

__extension__ typedef unsigned long long rlim_t;

struct rlimit
{
  rlim_t rlim_cur, rlim_max;
};

#ifdef __cplusplus
extern "C"
{
#endif

  int getrusage (int, struct rusage *);
  int getrlimit (int, struct rlimit *);
  int setrlimit (int, const struct rlimit *);
  int getpriority (int, id_t);
  int setpriority (int, id_t, int);

#ifdef __cplusplus
}
#endif

#endif
