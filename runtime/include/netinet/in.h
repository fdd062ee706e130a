/* wasi-libc's <netinet/in.h>, with a name for an address's padding.  */

#ifndef __WASMOPT_NETINET_IN_H
#define __WASMOPT_NETINET_IN_H

#include <inttypes.h>
#include <stddef.h>
#include <sys/socket.h>

/* Older versions align their structures in a way that needs C11.  */
#pragma push_macro("_Alignas")
#undef _Alignas
#define _Alignas(type) __attribute__ ((__aligned__ (__alignof__(type))))
#define max_align_t long double
#define sockaddr_in __wasi_sockaddr_in
#include_next <netinet/in.h>
#undef sockaddr_in
#undef max_align_t
#pragma pop_macro("_Alignas")

struct sockaddr_in
{
  sa_family_t sin_family __attribute__ ((__aligned__ (16)));
  in_port_t sin_port;
  struct in_addr sin_addr;
  unsigned char sin_zero[8];
};

#endif
