/* Becoming another program, and waiting for children.  */

#include <stdarg.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wasi/libc-environ.h>

#include "runtime/posix/host.h"

#define DEFAULT_SEARCH_PATH "/bin:/usr/bin"

const char *
__wasmopt_search_path (void)
{
  return getenv ("PATH") ?: DEFAULT_SEARCH_PATH;
}

static int
execute (const char *path, bool searches, char *const *arguments,
         char *const *environment)
{
  struct wo_execution execution
      = { (uintptr_t) path,
          searches ? (uintptr_t) __wasmopt_search_path () : 0,
          (uintptr_t) arguments, (uintptr_t) environment };
  return ask (execute, &execution);
}

/* The arguments are FIRST and the REST, up to a null.  The environment follows
   that if it HAS_ENVIRONMENT.  */
static int
execute_list (const char *path, bool searches, const char *first, va_list rest,
              bool has_environment)
{
  size_t count = 1;
  va_list counted;
  va_copy (counted, rest);
  for (const char *word = first; word; word = va_arg (counted, char *))
    count++;
  va_end (counted);
  char *arguments[count];
  for (size_t i = 0; i < count; i++)
    arguments[i] = i == 0 ? (char *) first : va_arg (rest, char *);
  return execute (path, searches, arguments,
                  has_environment ? va_arg (rest, char **)
                                  : __wasilibc_get_environ ());
}

#define EXECUTES_LIST(name, searches, has_environment)                        \
  OFFERED int name (const char *path, const char *first, ...)                 \
  {                                                                           \
    va_list rest;                                                             \
    va_start (rest, first);                                                   \
    int result = execute_list (path, searches, first, rest, has_environment); \
    va_end (rest);                                                            \
    return result;                                                            \
  }

/* clang-format off */
EXECUTES_LIST (execl, false, false)
EXECUTES_LIST (execle, false, true)
EXECUTES_LIST (execlp, true, false)

#define PROGRAM const char *path, char *const arguments[]
ANSWERS (int, execv, (PROGRAM),
         execute (path, false, arguments, __wasilibc_get_environ ()))
ANSWERS (int, execvp, (PROGRAM),
         execute (path, true, arguments, __wasilibc_get_environ ()))
ANSWERS (int, execve, (PROGRAM, char *const environment[]),
         execute (path, false, arguments, environment))
ANSWERS (int, execvpe, (PROGRAM, char *const environment[]),
         execute (path, true, arguments, environment))
/* clang-format on */

OFFERED int
fexecve (int file, char *const arguments[], char *const environment[])
{
  if (__wasmopt_reason_for (file, 0))
    return fail (EBADF);
  char path[] = "/proc/self/fd/0000000000";
  char *digit = path + sizeof "/proc/self/fd/";
  for (int rest = file; rest >= 10; rest /= 10)
    digit++;
  *digit = '\0';
  do
    *--digit = '0' + file % 10;
  while (file /= 10);
  return execute (path, false, arguments, environment);
}

static int
wait_for_child (idtype_t kind, id_t id, int options, struct wo_signal *child,
                struct rusage *usage)
{
  struct wo_usage found;
  if (!has_process ())
    return fail (ECHILD);
  if (ask (wait, kind, id, options, child, usage ? &found : NULL) != 0)
    return -1;
  if (usage)
    __wasmopt_convert_usage (&found, usage);
  return 0;
}

OFFERED int
waitid (idtype_t kind, id_t id, siginfo_t *details, int options)
{
  struct wo_signal child;
  if (wait_for_child (kind, id, options, &child, NULL) != 0)
    return -1;
  if (details)
    *details = from_host_signal (&child);
  return 0;
}

/* As <bits/wait-status.h> takes it apart.  */
static int
status_of (const struct wo_signal *child)
{
  switch (child->code)
    {
    case CLD_EXITED:
      return child->status << 8;
    case CLD_KILLED:
      return child->status;
    case CLD_DUMPED:
      return child->status | 0x80;
    case CLD_CONTINUED:
      return 0xffff;
    default:
      return child->status << 8 | 0x7f;
    }
}

pid_t
__wasmopt_wait (pid_t process, int *status, int options, struct rusage *usage)
{
  if (options & ~(WNOHANG | WUNTRACED | WCONTINUED))
    return fail (EINVAL);
  struct wo_signal child;
  idtype_t kind = process > 0 ? P_PID : process == -1 ? P_ALL : P_PGID;
  id_t id = process < 0 ? -(id_t) process : (id_t) process;
  if (wait_for_child (kind, id, options | WEXITED, &child, usage) != 0)
    return -1;
  if (status && child.process)
    *status = status_of (&child);
  return child.process;
}

/* clang-format off */
ANSWERS (pid_t, wait, (int *status), __wasmopt_wait (-1, status, 0, NULL))
ANSWERS (pid_t, waitpid, (pid_t process, int *status, int options),
         __wasmopt_wait (process, status, options, NULL))
ANSWERS (pid_t, wait3, (int *status, int options, struct rusage *usage),
         __wasmopt_wait (-1, status, options, usage))
ANSWERS (pid_t, wait4,
         (pid_t process, int *status, int options, struct rusage *usage),
         __wasmopt_wait (process, status, options, usage))
/* clang-format on */
