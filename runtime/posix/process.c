/* What a program may ask about itself, its user and its limits.  Unless the
   host lends it the process, it is the only one, and its user is 0.  */

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "runtime/posix/host.h"

/* What wasi-libc says too.  */
#define ONLY_PROCESS 42

/* The id WHICH of PROCESS, or else the USUAL one of the only process.  */
static int
identify (enum wo_identity which, pid_t process, int usual)
{
  if (has_process ())
    return ask (identify, which, process);
  return process == 0 || process == ONLY_PROCESS ? usual : fail (ESRCH);
}

/* Any program may ask for the ids that it has: REAL_ID and the one after it.
   -1 asks for no change.  */
static int
become (enum wo_identity_change change, enum wo_identity real_id, id_t first,
        id_t second)
{
  if (__wasmopt_host () & WO_IS_TRUSTED)
    return ask (change_identity, change, first, second);
  id_t real = identify (real_id, 0, 0),
       effective = identify (real_id + 1, 0, 0);
  return real == effective && (first == real || first == (id_t) -1)
                 && (second == real || second == (id_t) -1)
             ? 0
             : fail (EPERM);
}

#define BECOME_USER(change, ...) become (change, WO_ID_USER, __VA_ARGS__)
#define BECOME_GROUP(change, ...) become (change, WO_ID_GROUP, __VA_ARGS__)

static int
niceness_of (int kind, id_t id)
{
  int raised = has_process () ? ask (get_priority, kind, id) : WO_LEAST_NICE;
  return raised < 0 ? -1 : raised - WO_LEAST_NICE;
}

OFFERED int
nice (int change)
{
  int wanted = niceness_of (PRIO_PROCESS, 0) + change;
  if (ask (set_priority, PRIO_PROCESS, 0, wanted) != 0)
    return fail (errno == EACCES ? EPERM : errno);
  return niceness_of (PRIO_PROCESS, 0);
}

/* clang-format off */
ANSWERS (pid_t, getpid, (void), identify (WO_ID_PROCESS, 0, ONLY_PROCESS))
ANSWERS (pid_t, getppid, (void), identify (WO_ID_PARENT, 0, 1))
ANSWERS (pid_t, getpgrp, (void), identify (WO_ID_PROCESS_GROUP, 0, ONLY_PROCESS))
ANSWERS (pid_t, getpgid, (pid_t id),
         identify (WO_ID_PROCESS_GROUP, id, ONLY_PROCESS))
ANSWERS (pid_t, getsid, (pid_t id), identify (WO_ID_SESSION, id, ONLY_PROCESS))
ANSWERS (int, setpgid, (pid_t id, pid_t group),
         ask (change_identity, WO_SET_PROCESS_GROUP, id, group))
ANSWERS (pid_t, setsid, (void), ask (change_identity, WO_SET_SESSION))

ANSWERS (int, getpriority, (int kind, id_t id), niceness_of (kind, id))
ANSWERS (int, setpriority, (int kind, id_t id, int niceness),
         ask (set_priority, kind, id, niceness))
ANSWERS (int, sched_get_priority_max, (int), 0)
ANSWERS (int, sched_get_priority_min, (int), 0)
ANSWERS (int, getpagesize, (void), PAGESIZE)
ANSWERS (int, getdtablesize, (void), __wasmopt_descriptor_limit ())

ANSWERS (uid_t, getuid, (void), identify (WO_ID_USER, 0, 0))
ANSWERS (uid_t, geteuid, (void), identify (WO_ID_EFFECTIVE_USER, 0, 0))
ANSWERS (gid_t, getgid, (void), identify (WO_ID_GROUP, 0, 0))
ANSWERS (gid_t, getegid, (void), identify (WO_ID_EFFECTIVE_GROUP, 0, 0))
ANSWERS (int, getgroups, (int count, gid_t groups[]),
         has_process () ? ask (get_groups, count, groups)
                        : count < 0 ? fail (EINVAL) : 0)
ANSWERS (int, setuid, (uid_t id), BECOME_USER (WO_SET_USER, id, -1))
ANSWERS (int, seteuid, (uid_t id), BECOME_USER (WO_SET_EFFECTIVE_USER, id, -1))
ANSWERS (int, setreuid, (uid_t real, uid_t effective),
         BECOME_USER (WO_SET_BOTH_USERS, real, effective))
ANSWERS (int, setgid, (gid_t id), BECOME_GROUP (WO_SET_GROUP, id, -1))
ANSWERS (int, setegid, (gid_t id), BECOME_GROUP (WO_SET_EFFECTIVE_GROUP, id, -1))
ANSWERS (int, setregid, (gid_t real, gid_t effective),
         BECOME_GROUP (WO_SET_BOTH_GROUPS, real, effective))
ANSWERS (char *, secure_getenv, (const char *name), getenv (name))
ANSWERS (char *, getlogin, (void), getenv ("LOGNAME") ?: fail_with_null (ENXIO))
/* clang-format on */

static int
copy_name (char *buffer, size_t size, const char *name, int error_if_long)
{
  if (strlen (name) >= size)
    return error_if_long;
  strcpy (buffer, name);
  return 0;
}

OFFERED int
getlogin_r (char *buffer, size_t size)
{
  const char *name = getlogin ();
  return name ? copy_name (buffer, size, name, ERANGE) : errno;
}

OFFERED char *
cuserid (char *buffer)
{
  static char own[L_cuserid];
  buffer = buffer ?: own;
  *buffer = '\0';
  return getlogin_r (buffer, L_cuserid) == 0 || buffer != own ? buffer : NULL;
}

OFFERED int
gethostname (char *buffer, size_t size)
{
  struct utsname names;
  uname (&names);
  int error = copy_name (buffer, size, names.nodename, ENAMETOOLONG);
  return error ? fail (error) : 0;
}

/* <unistd.h> gives ours another name.  */
long libc_sysconf (int name) __asm__("sysconf");

OFFERED long
sysconf (int name)
{
  return name == _SC_OPEN_MAX ? __wasmopt_descriptor_limit ()
                              : libc_sysconf (name);
}

/* The start of the data, which the stack lies below.  */
extern char __global_base;

/* The host knows nothing of the module's stack and memory.  */
static bool
is_hosts_limit (int resource)
{
  return has_process ()
         && (resource == RLIMIT_CPU || resource == RLIMIT_FSIZE
             || resource == RLIMIT_CORE || resource == RLIMIT_NOFILE);
}

static int
get_limit (int resource, struct rlimit *limit)
{
  if (resource < 0 || resource >= RLIM_NLIMITS)
    return fail (EINVAL);
  if (is_hosts_limit (resource))
    return ask (limit, resource, NULL, limit);
  rlim_t most = resource == RLIMIT_STACK    ? (uintptr_t) &__global_base
                : resource == RLIMIT_NOFILE ? DESCRIPTOR_LIMIT
                : resource == RLIMIT_CORE   ? 0
                                            : RLIM_INFINITY;
  *limit = (struct rlimit){ most, most };
  return 0;
}

int
__wasmopt_descriptor_limit (void)
{
  struct rlimit limit;
  get_limit (RLIMIT_NOFILE, &limit);
  return limit.rlim_cur < INT_MAX ? limit.rlim_cur : INT_MAX;
}

OFFERED int
getrlimit (int resource, struct rlimit *limit)
{
  return get_limit (resource, limit);
}

OFFERED int
setrlimit (int resource, const struct rlimit *limit)
{
  struct rlimit current;
  if (is_hosts_limit (resource))
    return ask (limit, resource, limit, NULL);
  if (get_limit (resource, &current) != 0)
    return -1;
  return memcmp (limit, &current, sizeof current) == 0 ? 0 : fail (ENOSYS);
}
