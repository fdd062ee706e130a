/* What POSIX adds to wasi-libc's <fcntl.h>.  */

#ifndef __WASMOPT_FCNTL_H
#define __WASMOPT_FCNTL_H

#include_next <fcntl.h>

#define F_DUPFD 5
#define F_DUPFD_CLOEXEC 6
#define F_GETLK 7
#define F_SETLK 8
#define F_SETLKW 9

#define F_RDLCK 0
#define F_WRLCK 1
#define F_UNLCK 2

#define O_NDELAY O_NONBLOCK

#ifdef __cplusplus
extern "C"
{
#endif

  /* fopen calls libc's own, and so does not pay for F_DUPFD.  */
  int fcntl (int, int, ...) __asm__("__wasmopt_fcntl");

#ifdef __cplusplus
}
#endif

#endif
