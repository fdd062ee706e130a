/* Turning a path into the descriptor and path that a call of WASI takes.  */

#ifndef WASMOPT_RUNTIME_POSIX_LOCATION_H
#define WASMOPT_RUNTIME_POSIX_LOCATION_H

#include <stdlib.h>
#include <sys/stat.h>

#include "runtime/posix/host.h"

struct location
{
  int folder;
  const char *path;
  char *allocated;
};

/* Find PATH from FOLDER, which may be AT_FDCWD; or else set errno.  */
bool __wasmopt_locate (int folder, const char *path, struct location *found);

/* free keeps errno.  */
static inline void
forget_location (struct location *location)
{
  free (location->allocated);
}

/* Declare NAME as the location of PATH, or else return FAILURE.  */
#define LOCATE(name, from, path, failure)                                     \
  __attribute__ ((cleanup (forget_location))) struct location name;           \
  if (!__wasmopt_locate (from, path, &name))                                  \
  return failure

/* As fstatat and faccessat, which a program may define in its own way.  */
int __wasmopt_status_at (int folder, const char *path, struct stat *status,
                         int flags);
int __wasmopt_access_at (int folder, const char *path, int wanted, int flags);

#endif
