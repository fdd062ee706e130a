/* What <filesystem>'s sources call to change a file's permissions.  WASI has
   none, so asking for a change fails, and copy_file, which alone uses fchmod,
   has nothing to copy.  */

#include <errno.h>
#include <sys/stat.h>

inline int
__wasmopt_chmod (const char *, mode_t)
{
  errno = ENOTSUP;
  return -1;
}

inline int
__wasmopt_fchmod (int, mode_t)
{
  return 0;
}

#define chmod __wasmopt_chmod
#define fchmod __wasmopt_fchmod
