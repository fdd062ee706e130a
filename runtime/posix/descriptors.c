/* dup, fcntl and fchdir.  */

#include <fcntl.h>
#include <stdarg.h>
#include <unistd.h>

#include "runtime/posix/descriptor-table.h"
#include "runtime/posix/host.h"

/* Ask the host, or under another engine the table.  */
#define ASK_EITHER(name, ...)                                                 \
  (has_host () ? ask (name, __VA_ARGS__)                                      \
               : __wasmopt_table_##name (__VA_ARGS__))

OFFERED int
dup (int from)
{
  return ASK_EITHER (duplicate, from, 0, false);
}

OFFERED int
dup2 (int from, int to)
{
  return ASK_EITHER (duplicate_to, from, to, false);
}

OFFERED int
dup3 (int from, int to, int flags)
{
  return from == to || (flags & ~O_CLOEXEC)
             ? fail (EINVAL)
             : ASK_EITHER (duplicate_to, from, to, flags != 0);
}

/* <fcntl.h> gives ours another name.  */
int libc_fcntl (int number, int command, ...) __asm__("fcntl");

OFFERED int
fcntl (int number, int command, ...)
{
  /* An int or a pointer.  */
  intptr_t argument = 0;
  if (command != F_GETFD && command != F_GETFL)
    {
      va_list arguments;
      va_start (arguments, command);
      argument = va_arg (arguments, intptr_t);
      va_end (arguments);
    }

  switch (command)
    {
    case F_DUPFD:
    case F_DUPFD_CLOEXEC:
      return ASK_EITHER (duplicate, number, argument,
                         command == F_DUPFD_CLOEXEC);
    case F_GETFD:
      return ASK_EITHER (close_on_exec, number, WO_KEEP);
    case F_SETFD:
      return ASK_EITHER (close_on_exec, number, argument & FD_CLOEXEC) < 0 ? -1
                                                                           : 0;
    case F_GETLK:
    case F_SETLK:
    case F_SETLKW:
      return __wasmopt_lock_range (number, command, (struct flock *) argument);
    default:
      return ASK_EITHER (close_on_exec, number, WO_KEEP) < 0
                 ? -1
                 : libc_fcntl (number, command, argument);
    }
}

OFFERED int
fchdir (int number)
{
  if (has_host ())
    return ask (enter, number, NULL, true);
  const char *path = __wasmopt_table_path (number);
  return path ? chdir (path) : -1;
}
