/* Opening streams.  wasi-libc's fopen and fdopen leave a stream that appends
   at the start of its file, and take any descriptor for any mode.  */

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <wasi/api.h>
#include <wasi/libc.h>

#include "runtime/posix/host.h"

/* libc's fdopen, under its private name.  */
FILE *__fdopen (int file, const char *mode);

/* The flags of open that MODE stands for, or 0 if it is not a mode.  */
static int
flags_of_mode (const char *mode)
{
  int flags = *mode == 'r'   ? O_RDONLY
              : *mode == 'w' ? O_WRONLY | O_CREAT | O_TRUNC
              : *mode == 'a' ? O_WRONLY | O_CREAT | O_APPEND
                             : 0;
  while (flags && *++mode && *mode != ',')
    flags |= *mode == '+'   ? O_RDWR
             : *mode == 'x' ? O_EXCL
             : *mode == 'e' ? O_CLOEXEC
                            : 0;
  return flags;
}

/* A stream that also reads starts where its descriptor is, as with glibc.  */
static bool
starts_at_end (int flags)
{
  return (flags & (O_APPEND | O_RDONLY)) == O_APPEND;
}

/* A pipe or a terminal has no end, and needs none.  */
static void
go_to_end (int file)
{
  __wasi_filesize_t position;
  __attribute__ ((unused)) int error
      = __wasi_fd_seek (file, 0, __WASI_WHENCE_END, &position);
}

OFFERED FILE *
fopen (const char *restrict path, const char *restrict mode)
{
  int flags = flags_of_mode (mode);
  if (!flags)
    return fail_with_null (EINVAL);
  int file = __wasilibc_open_nomode (path, flags);
  if (file < 0)
    return NULL;
  if (starts_at_end (flags))
    go_to_end (file);
  FILE *stream = __fdopen (file, mode);
  if (!stream)
    {
      __attribute__ ((unused)) int error = __wasi_fd_close (file);
    }
  return stream;
}

/* Some engines report no rights at all, and so forbid nothing.  */
static bool
allows (__wasi_rights_t rights, int flags)
{
  int allowed
      = (rights & (__WASI_RIGHTS_FD_READ | __WASI_RIGHTS_FD_READDIR) ? O_RDONLY
                                                                     : 0)
        | (rights & __WASI_RIGHTS_FD_WRITE ? O_WRONLY : 0);
  return !allowed || !(flags & O_RDWR & ~allowed);
}

OFFERED FILE *
fdopen (int file, const char *mode)
{
  int flags = flags_of_mode (mode);
  __wasi_fdstat_t status;
  int error = flags ? __wasi_fd_fdstat_get (file, &status) : EINVAL;
  if (error)
    return fail_with_null (error);
  if (!allows (status.fs_rights_base, flags))
    return fail_with_null (EINVAL);

  /* node:wasi reports O_WRONLY as O_APPEND, so only our host is believed.
     Where the flag cannot be set, the stream must still start at the end.  */
  if ((flags & O_APPEND) && !(has_host () && (status.fs_flags & O_APPEND))
      && (__wasi_fd_fdstat_set_flags (file, status.fs_flags | O_APPEND) != 0
          || starts_at_end (flags)))
    go_to_end (file);
  return __fdopen (file, mode);
}
