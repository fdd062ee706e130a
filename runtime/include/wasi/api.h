/* Lets wasi-libc's <wasi/api.h> come first in C++, where _Noreturn is a macro
   of <features.h>, and C++98's assertions must all have one linkage.  */

#include <features.h>

#ifdef __cplusplus
extern "C"
{
#endif

#include_next <wasi/api.h>

#ifdef __cplusplus
}
#endif
