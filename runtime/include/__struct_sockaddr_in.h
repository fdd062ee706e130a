/* struct sockaddr_in, with a name for its padding.  */

#ifndef __WASMOPT_STRUCT_SOCKADDR_IN_H
#define __WASMOPT_STRUCT_SOCKADDR_IN_H

#include <__struct_in_addr.h>
#include <__typedef_in_port_t.h>
#include <__typedef_sa_family_t.h>

struct sockaddr_in
{
  sa_family_t sin_family __attribute__ ((__aligned__ (16)));
  in_port_t sin_port;
  struct in_addr sin_addr;
  unsigned char sin_zero[8];
};

#endif
