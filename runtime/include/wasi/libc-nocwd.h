/* wasi-libc's <wasi/libc-nocwd.h>, after the type that it forgets.  */

#include <__struct_timespec.h>

#include_next <wasi/libc-nocwd.h>
