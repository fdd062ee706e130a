/* Which names the program asked for.  The headers in this folder add to
   wasi-libc's what the POSIX layer defines.  */

#ifndef __WASMOPT_FEATURES_H
#define __WASMOPT_FEATURES_H

#include_next <features.h>

#if defined _GNU_SOURCE || defined _BSD_SOURCE
#define __WASMOPT_BSD 1
#endif

#if defined __WASMOPT_BSD || defined _XOPEN_SOURCE
#define __WASMOPT_XSI 1
#endif

#if defined __WASMOPT_XSI || defined _POSIX_SOURCE || defined _POSIX_C_SOURCE
#define __WASMOPT_POSIX 1
#endif

#if (defined __STDC_VERSION__ && __STDC_VERSION__ > 201710L)                  \
    || (defined __cplusplus && __cplusplus > 202302L)                         \
    || defined _ISOC23_SOURCE || defined _ISOC2X_SOURCE
#define __WASMOPT_C23 1
#endif

/* Without optimisation, no size would be known.  */
#if defined _FORTIFY_SOURCE && _FORTIFY_SOURCE + 0 > 0 && defined __OPTIMIZE__
#define __WASMOPT_FORTIFY _FORTIFY_SOURCE
#else
#define __WASMOPT_FORTIFY 0
#endif

#endif
