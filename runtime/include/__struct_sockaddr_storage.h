/* struct sockaddr_storage, with room for our struct sockaddr_un.  */

#ifndef __WASMOPT_STRUCT_SOCKADDR_STORAGE_H
#define __WASMOPT_STRUCT_SOCKADDR_STORAGE_H

#include <__typedef_sa_family_t.h>

struct sockaddr_storage
{
  sa_family_t ss_family __attribute__ ((__aligned__ (16)));
  char __data[126];
};

#endif
