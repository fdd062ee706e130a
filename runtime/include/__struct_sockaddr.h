/* struct sockaddr.  wasi-libc's needs C11, and has no room for an address.  */

#ifndef __WASMOPT_STRUCT_SOCKADDR_H
#define __WASMOPT_STRUCT_SOCKADDR_H

#include <__typedef_sa_family_t.h>

struct sockaddr
{
  sa_family_t sa_family __attribute__ ((__aligned__ (16)));
  char sa_data[14];
};

#endif
