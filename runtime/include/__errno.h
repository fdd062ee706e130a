/* The declaration of errno.  In C++, wasi-libc's own says thread_local, which
   C++98 lacks and which makes every use check for an initialiser.  */

#ifndef __cplusplus
#include_next <__errno.h>
#elif !defined errno
extern "C" __thread int errno;
#define errno errno
#endif
