/* struct dirent.  Programs take the size of d_name, which has none in
   wasi-libc's.  */

#ifndef __WASMOPT_STRUCT_DIRENT_H
#define __WASMOPT_STRUCT_DIRENT_H

#include <__typedef_ino_t.h>

#define _DIRENT_HAVE_D_TYPE 1

struct dirent
{
  ino_t d_ino;
  unsigned char d_type;
  char d_name[256];
};

#endif
