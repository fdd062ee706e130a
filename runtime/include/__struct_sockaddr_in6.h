/* struct sockaddr_in6.  wasi-libc's needs C11.  */

#ifndef __WASMOPT_STRUCT_SOCKADDR_IN6_H
#define __WASMOPT_STRUCT_SOCKADDR_IN6_H

#include <__struct_in6_addr.h>
#include <__typedef_in_port_t.h>
#include <__typedef_sa_family_t.h>

struct sockaddr_in6
{
  sa_family_t sin6_family __attribute__ ((__aligned__ (16)));
  in_port_t sin6_port;
  unsigned sin6_flowinfo;
  struct in6_addr sin6_addr;
  unsigned sin6_scope_id;
};

#endif
