/* What a program may ask about itself, its user and its limits.  It is the
   only process, and its user is 0, who owns every file.  */

#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "runtime/posix/layer.h"

#define ANSWERS(type, name, parameters, answer)                               \
  OFFERED type name parameters                                                \
  {                                                                           \
    return answer;                                                            \
  }

static bool
is_self (pid_t process)
{
  return process == 0 || process == getpid ();
}

/* The result of asking to be ID, where -1 asks for no change.  */
static int
become (id_t id)
{
  return id == 0 || id == (id_t) -1 ? 0 : fail (EPERM);
}

/* clang-format off */
ANSWERS (pid_t, getppid, (void), 1)
ANSWERS (pid_t, getpgrp, (void), getpid ())
ANSWERS (pid_t, getpgid, (pid_t id), is_self (id) ? getpid () : fail (ESRCH))
ANSWERS (pid_t, getsid, (pid_t id), is_self (id) ? getpid () : fail (ESRCH))
ANSWERS (int, getpriority, (int, id_t), 0)
ANSWERS (int, sched_get_priority_max, (int), 0)
ANSWERS (int, sched_get_priority_min, (int), 0)
ANSWERS (int, getpagesize, (void), PAGESIZE)
ANSWERS (int, getdtablesize, (void), DESCRIPTOR_LIMIT)

ANSWERS (uid_t, getuid, (void), 0)
ANSWERS (uid_t, geteuid, (void), 0)
ANSWERS (gid_t, getgid, (void), 0)
ANSWERS (gid_t, getegid, (void), 0)
ANSWERS (int, getgroups, (int count, gid_t *), count < 0 ? fail (EINVAL) : 0)
ANSWERS (int, setuid, (uid_t id), become (id))
ANSWERS (int, seteuid, (uid_t id), become (id))
ANSWERS (int, setgid, (gid_t id), become (id))
ANSWERS (int, setegid, (gid_t id), become (id))
ANSWERS (int, setreuid, (uid_t real, uid_t other), become (real) | become (other))
ANSWERS (int, setregid, (gid_t real, gid_t other), become (real) | become (other))
ANSWERS (char *, secure_getenv, (const char *name), getenv (name))
ANSWERS (char *, getlogin, (void), getenv ("LOGNAME") ?: fail_with_null (ENXIO))

/* The databases of users and groups are empty.  */
ANSWERS (struct passwd *, getpwnam, (const char *), NULL)
ANSWERS (struct passwd *, getpwuid, (uid_t), NULL)
ANSWERS (struct passwd *, getpwent, (void), NULL)
ANSWERS (int, getpwnam_r,
         (const char *, struct passwd *, char *, size_t, struct passwd **found),
         (*found = NULL, 0))
ANSWERS (int, getpwuid_r,
         (uid_t, struct passwd *, char *, size_t, struct passwd **found),
         (*found = NULL, 0))
ANSWERS (void, setpwent, (void), )
ANSWERS (void, endpwent, (void), )
ANSWERS (struct group *, getgrnam, (const char *), NULL)
ANSWERS (struct group *, getgrgid, (gid_t), NULL)
ANSWERS (struct group *, getgrent, (void), NULL)
ANSWERS (int, getgrnam_r,
         (const char *, struct group *, char *, size_t, struct group **found),
         (*found = NULL, 0))
ANSWERS (int, getgrgid_r,
         (gid_t, struct group *, char *, size_t, struct group **found),
         (*found = NULL, 0))
ANSWERS (void, setgrent, (void), )
ANSWERS (void, endgrent, (void), )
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
  return name == _SC_OPEN_MAX ? DESCRIPTOR_LIMIT : libc_sysconf (name);
}

/* WASI makes files with no mode, so the mask is only remembered.  */
OFFERED mode_t
umask (mode_t mask)
{
  static mode_t current = S_IWGRP | S_IWOTH;
  mode_t old = current;
  current = mask & ACCESSPERMS;
  return old;
}

/* The start of the data, which the stack lies below.  */
extern char __global_base;

OFFERED int
getrlimit (int resource, struct rlimit *limit)
{
  if (resource < 0 || resource >= RLIM_NLIMITS)
    return fail (EINVAL);
  rlim_t most = resource == RLIMIT_STACK    ? (uintptr_t) &__global_base
                : resource == RLIMIT_NOFILE ? DESCRIPTOR_LIMIT
                : resource == RLIMIT_CORE   ? 0
                                            : RLIM_INFINITY;
  *limit = (struct rlimit){ most, most };
  return 0;
}

OFFERED int
setrlimit (int resource, const struct rlimit *limit)
{
  struct rlimit current;
  if (getrlimit (resource, &current) != 0)
    return -1;
  return memcmp (limit, &current, sizeof current) == 0 ? 0 : fail (ENOSYS);
}
