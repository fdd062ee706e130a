/* select and its sets, which wasi-libc keeps as lists.  Its own header needs
   C99, and <sys/types.h> includes it.  */

#ifndef __WASMOPT_SYS_SELECT_H
#define __WASMOPT_SYS_SELECT_H

#include <bits/signal-set.h>
#include <features.h>

#define __NEED_size_t
#define __NEED_struct_timespec
#define __NEED_struct_timeval
#define __NEED_suseconds_t
#define __NEED_time_t
#include <bits/alltypes.h>

#define FD_SETSIZE 1024

typedef struct
{
  size_t __nfds;
  int __fds[FD_SETSIZE];
} fd_set;

/* The place of FILE in the list, or else the list's length.  */
static __inline__ size_t
__wasmopt_fd_find (int __file, const fd_set *__set)
{
  size_t __place = 0;
  while (__place < __set->__nfds && __set->__fds[__place] != __file)
    __place++;
  return __place;
}

static __inline__ int
FD_ISSET (int __file, const fd_set *__set)
{
  return __wasmopt_fd_find (__file, __set) < __set->__nfds;
}

static __inline__ void
FD_SET (int __file, fd_set *__set)
{
  if (!FD_ISSET (__file, __set))
    __set->__fds[__set->__nfds++] = __file;
}

static __inline__ void
FD_CLR (int __file, fd_set *__set)
{
  size_t __place = __wasmopt_fd_find (__file, __set);
  if (__place < __set->__nfds)
    __set->__fds[__place] = __set->__fds[--__set->__nfds];
}

static __inline__ void
FD_ZERO (fd_set *__set)
{
  __set->__nfds = 0;
}

/* Programs test for these with #ifdef.  */
#define FD_CLR FD_CLR
#define FD_ISSET FD_ISSET
#define FD_SET FD_SET
#define FD_ZERO FD_ZERO
#define FD_COPY(from, to) ((void) (*(to) = *(from)))

#ifdef __cplusplus
extern "C"
{
#endif

  int select (int, fd_set *__restrict, fd_set *__restrict, fd_set *__restrict,
              struct timeval *__restrict);
  int pselect (int, fd_set *__restrict, fd_set *__restrict, fd_set *__restrict,
               const struct timespec *__restrict, const sigset_t *__restrict);

#ifdef __cplusplus
}
#endif

#endif
