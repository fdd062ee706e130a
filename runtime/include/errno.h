/* What POSIX and BSD add to wasi-libc's <errno.h>.  */

#ifndef __WASMOPT_ERRNO_H
#define __WASMOPT_ERRNO_H

/* C++98 lacks both words, and thread_local would make every use of errno check
   for an initialiser.  */
#pragma push_macro("thread_local")
#pragma push_macro("_Thread_local")
#undef thread_local
#undef _Thread_local
#define thread_local __thread
#define _Thread_local __thread
#include_next <errno.h>
#pragma pop_macro("_Thread_local")
#pragma pop_macro("thread_local")

/* No call gives one of these, but programs name them.  */
#ifndef EHOSTDOWN
#define EHOSTDOWN 100
#endif
#define ENODATA 101
#define ENOSR 102
#define ENOSTR 103
#define ENOTBLK 104
#ifndef EPFNOSUPPORT
#define EPFNOSUPPORT 105
#endif
#define EREMOTE 106
#ifndef ESHUTDOWN
#define ESHUTDOWN 107
#endif
#ifndef ESOCKTNOSUPPORT
#define ESOCKTNOSUPPORT 108
#endif
#define ETIME 109
#define ETOOMANYREFS 110
#define EUSERS 111

#endif
