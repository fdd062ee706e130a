/* What POSIX adds to wasi-libc's <sched.h>.  */

#ifndef __WASMOPT_SCHED_H
#define __WASMOPT_SCHED_H

/* Only newer versions have this structure.  */
#define sched_param __wasi_sched_param
#include_next <sched.h>
#undef sched_param

#define SCHED_OTHER 0
#define SCHED_FIFO 1
#define SCHED_RR 2

struct sched_param
{
  int sched_priority;
};

#ifdef __cplusplus
extern "C"
{
#endif

  int sched_get_priority_max (int);
  int sched_get_priority_min (int);

#ifdef __cplusplus
}
#endif

#endif
