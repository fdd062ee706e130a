/* <filesystem>'s copy_file, which alone uses fchmod, must not fail under an
   engine that has no permissions to copy.  */

#include <errno.h>
#include <sys/stat.h>

inline int
__wasmopt_fchmod (int file, mode_t mode)
{
  return fchmod (file, mode) == 0 || errno == ENOSYS ? 0 : -1;
}

#define fchmod __wasmopt_fchmod
