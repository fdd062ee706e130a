/* What POSIX adds to wasi-libc's <dirent.h>.  */

#ifndef __WASMOPT_DIRENT_H
#define __WASMOPT_DIRENT_H

#include_next <dirent.h>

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
