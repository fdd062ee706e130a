/* What POSIX adds to wasi-libc's <sys/stat.h>.  */

#ifndef __WASMOPT_SYS_STAT_H
#define __WASMOPT_SYS_STAT_H

#include_next <sys/stat.h>

#include <bits/file-types.h>

#define S_TYPEISMQ(status) ((void) (status), 0)
#define S_TYPEISSEM(status) ((void) (status), 0)
#define S_TYPEISSHM(status) ((void) (status), 0)

#ifdef __WASMOPT_BSD
#define ACCESSPERMS 0777
#define ALLPERMS 07777
#define DEFFILEMODE 0666
#endif

#ifdef __cplusplus
extern "C"
{
#endif

  mode_t umask (mode_t);
  int chmod (const char *, mode_t);
  int fchmod (int, mode_t);
  int fchmodat (int, const char *, mode_t, int);
  int mkfifo (const char *, mode_t);
  int mkfifoat (int, const char *, mode_t);

#ifdef __WASMOPT_BSD
  int lchmod (const char *, mode_t);
#endif

#ifdef __WASMOPT_XSI
  int mknod (const char *, mode_t, dev_t);
  int mknodat (int, const char *, mode_t, dev_t);
#endif

#ifdef __cplusplus
}
#endif

#endif
