/* What POSIX adds to wasi-libc's <dirent.h>.  */

#ifndef __WASMOPT_DIRENT_H
#define __WASMOPT_DIRENT_H

/* No standard has opendirat, and gnulib's takes other parameters than
   wasi-libc's.  Its declaration here becomes that of a private twin.  */
#pragma push_macro("opendirat")
#undef opendirat
#define opendirat __wasilibc_nocwd_opendirat
#include_next <dirent.h>
#pragma pop_macro("opendirat")

/* No entry has this type; see __mode_t.h.  */
#define DT_SOCK 20

#ifdef __cplusplus
extern "C"
{
#endif

  int readdir_r (DIR *__restrict, struct dirent *__restrict,
                 struct dirent **__restrict);

#ifdef __cplusplus
}
#endif

#endif
