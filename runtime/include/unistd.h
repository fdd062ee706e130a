/* What POSIX adds to wasi-libc's <unistd.h>.  */

#ifndef __WASMOPT_UNISTD_H
#define __WASMOPT_UNISTD_H

#include_next <unistd.h>

/* As a macro, it breaks programs that declare it for themselves.  */
#undef lseek

#define _POSIX_MAPPED_FILES _POSIX_VERSION
#define _POSIX_SEMAPHORES _POSIX_VERSION
#define _POSIX_SPAWN _POSIX_VERSION

#ifdef __cplusplus
extern "C"
{
#endif

  /* libc's has no answer for _SC_OPEN_MAX.  */
  long sysconf (int) __asm__("__wasmopt_sysconf");

  int dup (int);
  int dup2 (int, int);
  int fchdir (int);
  unsigned alarm (unsigned);
  int pause (void);

  int pipe (int[2]);
  pid_t fork (void);
  int execl (const char *, const char *, ...);
  int execle (const char *, const char *, ...);
  int execlp (const char *, const char *, ...);
  int execv (const char *, char *const[]);
  int execve (const char *, char *const[], char *const[]);
  int execvp (const char *, char *const[]);
  int fexecve (int, char *const[], char *const[]);

  pid_t getppid (void);
  pid_t getpgrp (void);
  pid_t getpgid (pid_t);
  pid_t getsid (pid_t);
  int setpgid (pid_t, pid_t);
  pid_t setsid (void);
  pid_t tcgetpgrp (int);
  int tcsetpgrp (int, pid_t);
  char *ttyname (int);
  int ttyname_r (int, char *, size_t);

  uid_t getuid (void);
  uid_t geteuid (void);
  gid_t getgid (void);
  gid_t getegid (void);
  int getgroups (int, gid_t[]);
  int setuid (uid_t);
  int seteuid (uid_t);
  int setgid (gid_t);
  int setegid (gid_t);

  int chown (const char *, uid_t, gid_t);
  int fchown (int, uid_t, gid_t);
  int lchown (const char *, uid_t, gid_t);
  int fchownat (int, const char *, uid_t, gid_t, int);

#ifdef __WASMOPT_XSI
  int lockf (int, int, off_t);
  int nice (int);
  int setreuid (uid_t, uid_t);
  int setregid (gid_t, gid_t);
  void sync (void);
#endif

#ifdef __WASMOPT_BSD
  int chroot (const char *);
  int daemon (int, int);
  int getdomainname (char *, size_t);
  int getdtablesize (void);
  int getpagesize (void);
  pid_t vfork (void);
#endif

#ifdef _GNU_SOURCE
  int dup3 (int, int, int);
  int execvpe (const char *, char *const[], char *const[]);
  char *get_current_dir_name (void);
  int pipe2 (int[2], int);
#endif

#ifdef __cplusplus
}
#endif

#if __WASMOPT_FORTIFY
#include <bits/fortify.h>

/* clang-format off */
#ifdef __cplusplus
extern "C" {
#endif

__WASMOPT_BOUNDED (ssize_t, read,
  (int __file, void *__to, size_t __size),
  (__file, __to, __size), __size, 1, __wasmopt_room (__to))
__WASMOPT_BOUNDED (ssize_t, pread,
  (int __file, void *__to, size_t __size, off_t __place),
  (__file, __to, __size, __place), __size, 1, __wasmopt_room (__to))
__WASMOPT_BOUNDED (ssize_t, readlink,
  (const char *__restrict __path, char *__restrict __to, size_t __size),
  (__path, __to, __size), __size, 1, __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (ssize_t, readlinkat,
  (int __folder, const char *__restrict __path, char *__restrict __to,
   size_t __size),
  (__folder, __path, __to, __size), __size, 1, __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (char *, getcwd,
  (char *__to, size_t __size),
  (__to, __size), __to ? __size : 0, 1, __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (size_t, confstr,
  (int __name, char *__to, size_t __size),
  (__name, __to, __size), __size, 1, __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (int, gethostname,
  (char *__to, size_t __size),
  (__to, __size), __size, 1, __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (int, ttyname_r,
  (int __file, char *__to, size_t __size),
  (__file, __to, __size), __size, 1, __wasmopt_text_room (__to))
__WASMOPT_BOUNDED (int, getgroups,
  (int __count, gid_t __to[]),
  (__count, __to), __count > 0 ? __count : 0,
  sizeof (gid_t), __wasmopt_room (__to))

#ifdef __cplusplus
}
#endif
/* clang-format on */
#endif

#endif
