/* Waiting for children.  */

#ifndef __WASMOPT_SYS_WAIT_H
#define __WASMOPT_SYS_WAIT_H

#include <bits/wait-status.h>
#include <signal.h>

#define __NEED_id_t
#define __NEED_pid_t
#include <bits/alltypes.h>

#define WSTOPPED WUNTRACED
#define WEXITED 4
#define WCONTINUED 8
#define WNOWAIT 16

typedef enum
{
  P_ALL,
  P_PID,
  P_PGID
} idtype_t;

#ifdef __cplusplus
extern "C"
{
#endif

  pid_t wait (int *);
  pid_t waitpid (pid_t, int *, int);

#ifdef __WASMOPT_POSIX
  int waitid (idtype_t, id_t, siginfo_t *, int);
#endif

#ifdef __WASMOPT_BSD
  struct rusage;
  pid_t wait3 (int *, int, struct rusage *);
  pid_t wait4 (pid_t, int *, int, struct rusage *);
#endif

#ifdef __cplusplus
}
#endif

#endif
