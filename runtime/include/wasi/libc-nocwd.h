/* wasi-libc's <wasi/libc-nocwd.h>, after the type that it forgets.  */

#define __NEED_struct_timespec
#define __NEED_time_t
#include <bits/alltypes.h>

#include_next <wasi/libc-nocwd.h>
