/* What terminals add to wasi-libc's <sys/ioctl.h>.  */

#ifndef __WASMOPT_SYS_IOCTL_H
#define __WASMOPT_SYS_IOCTL_H

#include_next <sys/ioctl.h>

#define __NEED_struct_winsize
#include <bits/alltypes.h>

#define TIOCGWINSZ 3
#define TIOCSWINSZ 4
#define TIOCSCTTY 5

#ifdef __cplusplus
extern "C"
{
#endif

  /* Ours passes the other requests on to libc's.  */
  int ioctl (int, int, ...) __asm__("__wasmopt_ioctl");

#ifdef __cplusplus
}
#endif

#endif
