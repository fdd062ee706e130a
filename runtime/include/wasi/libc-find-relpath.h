/* wasi-libc's <wasi/libc-find-relpath.h>, after the type that it forgets.  */

#define __need_size_t
#include <stddef.h>

#include_next <wasi/libc-find-relpath.h>
