/* What POSIX adds to wasi-libc's <fcntl.h>.  */

#ifndef __WASMOPT_FCNTL_H
#define __WASMOPT_FCNTL_H

#include_next <fcntl.h>

#include <bits/file-types.h>

/* wasi-libc's have casts, which #if cannot read.  */
#undef O_APPEND
#undef O_DSYNC
#undef O_NONBLOCK
#undef O_RSYNC
#undef O_SYNC
#undef O_CREAT
#undef O_DIRECTORY
#undef O_EXCL
#undef O_TRUNC
#define O_APPEND 0x1
#define O_DSYNC 0x2
#define O_NONBLOCK 0x4
#define O_RSYNC 0x8
#define O_SYNC 0x10
#define O_CREAT 0x1000
#define O_DIRECTORY 0x2000
#define O_EXCL 0x4000
#define O_TRUNC 0x8000

/* wasi-libc's is 0.  */
#undef O_CLOEXEC
#define O_CLOEXEC 0x20000000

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
