/* struct sockaddr_un, with the path that wasi-libc leaves out.  */

#ifndef __WASMOPT_SYS_UN_H
#define __WASMOPT_SYS_UN_H

#include <features.h>

#define __NEED_sa_family_t
#include <bits/alltypes.h>

struct sockaddr_un
{
  sa_family_t sun_family __attribute__ ((__aligned__ (16)));
  char sun_path[108];
};

#ifdef __WASMOPT_BSD
#define SUN_LEN(address) (2 + __builtin_strlen ((address)->sun_path))
#endif

#endif
