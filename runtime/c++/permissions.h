/* WASI has no permissions, so <filesystem>'s copy_file, which alone uses
   fchmod, has none to copy and must not fail for that.  */

#include <sys/stat.h>

inline int
__wasmopt_fchmod (int, mode_t)
{
  return 0;
}

#define fchmod __wasmopt_fchmod
