/* The types of files.  wasi-libc gives pipes and sockets one number, which a
   switch cannot tell apart.  Pipes keep it, since programs meet more of them.
 */

#ifndef __WASMOPT_MODE_T_H
#define __WASMOPT_MODE_T_H

#include_next <__mode_t.h>

#undef S_IFSOCK
#define S_IFSOCK (0x1000)

#endif
