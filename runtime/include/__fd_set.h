/* The operations on an fd_set, which wasi-libc keeps as a list.  Its own need
   C99, and <sys/types.h> includes them.  */

#ifndef __WASMOPT_FD_SET_H
#define __WASMOPT_FD_SET_H

#include <__typedef_fd_set.h>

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

#endif
