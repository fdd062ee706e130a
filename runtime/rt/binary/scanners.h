/* scanf and its kin as C23 has them, whose %i takes "0b" for base 2.  Our
   headers give them these names, as glibc's do.  Each calls the older
   function, so that a stream is locked as ever, and a link by wasm-ld finds
   one.  */

#ifndef WASMOPT_RUNTIME_RT_BINARY_SCANNERS_H
#define WASMOPT_RUNTIME_RT_BINARY_SCANNERS_H

#include <stdarg.h>
#include <stdio.h>
#include <wchar.h>

#include "runtime/rt/binary/flag.h"

#define SPREAD(...) __VA_ARGS__

/* They are weak, as a program may define some of them itself.  */
#define SCANNERS(name, parameters, names)                                     \
  __attribute__ ((weak)) int __isoc23_v##name (SPREAD parameters,             \
                                               va_list arguments)             \
  {                                                                           \
    bool outer = __wasmopt_scans_binary;                                      \
    __wasmopt_scans_binary = true;                                            \
    int count = v##name (SPREAD names, arguments);                            \
    __wasmopt_scans_binary = outer;                                           \
    return count;                                                             \
  }                                                                           \
  __attribute__ ((weak)) int __isoc23_##name (SPREAD parameters, ...)         \
  {                                                                           \
    va_list arguments;                                                        \
    va_start (arguments, format);                                             \
    int count = __isoc23_v##name (SPREAD names, arguments);                   \
    va_end (arguments);                                                       \
    return count;                                                             \
  }

#endif
