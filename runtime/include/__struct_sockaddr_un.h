/* struct sockaddr_un, with the path that wasi-libc leaves out.  */

#ifndef __WASMOPT_STRUCT_SOCKADDR_UN_H
#define __WASMOPT_STRUCT_SOCKADDR_UN_H

#include <__typedef_sa_family_t.h>

struct sockaddr_un
{
  sa_family_t sun_family __attribute__ ((__aligned__ (16)));
  char sun_path[108];
};

#endif
