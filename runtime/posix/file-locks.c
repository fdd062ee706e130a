/* Locks on files and on parts of them.  */

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "runtime/posix/host.h"

OFFERED int
flock (int file, int operation)
{
  return ask_about (lock_file, file, operation);
}

int
__wasmopt_lock_range (int file, int command, struct flock *range)
{
  struct wo_lock lock = { .start = range->l_start,
                          .length = range->l_len,
                          .type = range->l_type,
                          .whence = range->l_whence };
  enum wo_lock_action action = command == F_GETLK   ? WO_LOCK_TEST
                               : command == F_SETLK ? WO_LOCK_TRY
                                                    : WO_LOCK_WAIT;
  if (ask_about (lock_range, file, action, &lock) != 0)
    return -1;
  if (command == F_GETLK)
    *range = (struct flock){ lock.type, lock.whence, lock.start, lock.length,
                             lock.process };
  return 0;
}

OFFERED int
lockf (int file, int command, off_t length)
{
  struct flock range = { .l_type = command == F_ULOCK ? F_UNLCK : F_WRLCK,
                         .l_whence = SEEK_CUR,
                         .l_len = length };
  switch (command)
    {
    case F_LOCK:
      return __wasmopt_lock_range (file, F_SETLKW, &range);
    case F_TLOCK:
    case F_ULOCK:
      return __wasmopt_lock_range (file, F_SETLK, &range);
    case F_TEST:
      if (__wasmopt_lock_range (file, F_GETLK, &range) != 0)
        return -1;
      return range.l_type == F_UNLCK ? 0 : fail (EACCES);
    default:
      return fail (EINVAL);
    }
}
