/* What WASI cannot do.  Each function links, and fails in the way that its
   callers expect of it, with ENOSYS unless a plainer reason holds.  */

#include <arpa/nameser.h>
#include <dirent.h>
#include <dlfcn.h>
#include <ifaddrs.h>
#include <mqueue.h>
#include <netdb.h>
#include <pthread.h>
#include <semaphore.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <stropts.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/timex.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <wasi/api.h>

#include "runtime/posix/layer.h"

/* Why nothing can be done with FILE: REASON, if it is open.  */
static int
reason_for (int file, int reason)
{
  __wasi_fdstat_t status;
  return file < 0 || __wasi_fd_fdstat_get (file, &status) ? EBADF : reason;
}

static int
reason_for_terminal (int file)
{
  return reason_for (file, isatty (file) ? ENOSYS : ENOTTY);
}

#define GIVES(result, type, name, ...)                                        \
  OFFERED type name (__VA_ARGS__)                                             \
  {                                                                           \
    return result;                                                            \
  }

/* These set errno.  */
#define FAILS(...) GIVES (fail (ENOSYS), __VA_ARGS__)
#define GIVES_NULL(...) GIVES (fail_with_null (ENOSYS), __VA_ARGS__)
#define HAS_NO_CHILD(...) GIVES (fail (ECHILD), __VA_ARGS__)

/* So do these, whose first parameter, left out below, is a descriptor.  */
#define FAILS_ON_FILE(type, name, ...)                                        \
  GIVES (fail (reason_for (file, ENOSYS)), type, name, int file, ##__VA_ARGS__)
#define FAILS_ON_TERMINAL(type, name, ...)                                    \
  GIVES (fail (reason_for_terminal (file)), type, name, int file,             \
         ##__VA_ARGS__)

/* This returns the error.  */
#define REFUSES(...) GIVES (ENOSYS, int, __VA_ARGS__)

/* clang-format off */

/* Processes and threads.  */
FAILS (pid_t, fork, void)
FAILS (pid_t, vfork, void)
FAILS (int, daemon, int, int)
FAILS (int, execl, const char *, const char *, ...)
FAILS (int, execle, const char *, const char *, ...)
FAILS (int, execlp, const char *, const char *, ...)
FAILS (int, execv, const char *, char *const *)
FAILS (int, execve, const char *, char *const *, char *const *)
FAILS (int, execvp, const char *, char *const *)
FAILS_ON_FILE (int, fexecve, char *const *, char *const *)
FAILS (int, pipe, int[2])
FAILS (int, pipe2, int[2], int)
GIVES_NULL (FILE *, popen, const char *, const char *)
/* With no command, it asks whether there is a shell.  */
GIVES (command ? fail (ENOSYS) : 0, int, system, const char *command)
HAS_NO_CHILD (int, pclose, FILE *)
HAS_NO_CHILD (pid_t, wait, int *)
HAS_NO_CHILD (pid_t, waitpid, pid_t, int *, int)
HAS_NO_CHILD (int, waitid, idtype_t, id_t, siginfo_t *, int)
HAS_NO_CHILD (pid_t, wait3, int *, int, struct rusage *)
HAS_NO_CHILD (pid_t, wait4, pid_t, int *, int, struct rusage *)
REFUSES (posix_spawn, pid_t *, const char *, const posix_spawn_file_actions_t *,
         const posix_spawnattr_t *, char *const *, char *const *)
REFUSES (posix_spawnp, pid_t *, const char *, const posix_spawn_file_actions_t *,
         const posix_spawnattr_t *, char *const *, char *const *)
REFUSES (pthread_create, pthread_t *, const pthread_attr_t *,
         void *(*) (void *), void *)
FAILS (int, setpgid, pid_t, pid_t)
FAILS (pid_t, setsid, void)
FAILS (int, nice, int)
FAILS (int, setpriority, int, id_t, int)
FAILS (int, sigaltstack, const stack_t *, stack_t *)

/* Preparing to spawn succeeds, since callers check only the spawn.  */
GIVES (0, int, posix_spawn_file_actions_init, posix_spawn_file_actions_t *)
GIVES (0, int, posix_spawn_file_actions_destroy, posix_spawn_file_actions_t *)
GIVES (0, int, posix_spawn_file_actions_addclose, posix_spawn_file_actions_t *,
       int)
GIVES (0, int, posix_spawn_file_actions_adddup2, posix_spawn_file_actions_t *,
       int, int)
GIVES (0, int, posix_spawn_file_actions_addopen, posix_spawn_file_actions_t *,
       int, const char *, int, mode_t)
GIVES (0, int, posix_spawnattr_init, posix_spawnattr_t *)
GIVES (0, int, posix_spawnattr_destroy, posix_spawnattr_t *)
GIVES (0, int, posix_spawnattr_setflags, posix_spawnattr_t *, short)
GIVES (0, int, posix_spawnattr_setpgroup, posix_spawnattr_t *, pid_t)
GIVES (0, int, posix_spawnattr_setsigdefault, posix_spawnattr_t *,
       const sigset_t *)
GIVES (0, int, posix_spawnattr_setsigmask, posix_spawnattr_t *,
       const sigset_t *)

/* Owners, modes, locks and special files.  */
FAILS (int, chmod, const char *, mode_t)
FAILS_ON_FILE (int, fchmod, mode_t)
FAILS (int, fchmodat, int, const char *, mode_t, int)
FAILS (int, chown, const char *, uid_t, gid_t)
FAILS (int, lchown, const char *, uid_t, gid_t)
FAILS_ON_FILE (int, fchown, uid_t, gid_t)
FAILS (int, fchownat, int, const char *, uid_t, gid_t, int)
FAILS (int, chroot, const char *)
FAILS_ON_FILE (int, flock, int)
FAILS_ON_FILE (int, lockf, int, off_t)
FAILS (int, mkfifo, const char *, mode_t)
FAILS (int, mkfifoat, int, const char *, mode_t)
FAILS (int, mknod, const char *, mode_t, dev_t)
FAILS (int, mknodat, int, const char *, mode_t, dev_t)
FAILS (int, statvfs, const char *, struct statvfs *)
FAILS_ON_FILE (int, fstatvfs, struct statvfs *)
GIVES (, void, sync, void)

/* Terminals.  */
FAILS_ON_TERMINAL (int, tcgetattr, struct termios *)
FAILS_ON_TERMINAL (int, tcsetattr, int, const struct termios *)
FAILS_ON_TERMINAL (int, tcdrain)
FAILS_ON_TERMINAL (int, tcflow, int)
FAILS_ON_TERMINAL (int, tcflush, int)
FAILS_ON_TERMINAL (int, tcsendbreak, int)
FAILS_ON_TERMINAL (pid_t, tcgetsid)
FAILS_ON_TERMINAL (pid_t, tcgetpgrp)
FAILS_ON_TERMINAL (int, tcsetpgrp, pid_t)
GIVES (fail_with_null (reason_for_terminal (file)), char *, ttyname, int file)
GIVES (reason_for_terminal (file), int, ttyname_r, int file, char *, size_t)
FAILS (int, posix_openpt, int)
FAILS_ON_FILE (int, grantpt)
FAILS_ON_FILE (int, unlockpt)
GIVES_NULL (char *, ptsname, int)

/* Clocks and timers.  */
FAILS (int, clock_settime, clockid_t, const struct timespec *)
FAILS (int, settimeofday, const struct timeval *, const struct timezone *)
FAILS (int, timer_create, clockid_t, struct sigevent *, timer_t *)
FAILS (int, timer_delete, timer_t)
FAILS (int, timer_getoverrun, timer_t)
FAILS (int, timer_gettime, timer_t, struct itimerspec *)
FAILS (int, timer_settime, timer_t, int, const struct itimerspec *,
       struct itimerspec *)

/* Memory that is locked or shared, and messages between processes.  */
FAILS (int, mlock, const void *, size_t)
FAILS (int, munlock, const void *, size_t)
FAILS (int, mlockall, int)
FAILS (int, munlockall, void)
FAILS (int, shm_open, const char *, int, mode_t)
FAILS (int, shm_unlink, const char *)
GIVES_NULL (sem_t *, sem_open, const char *, int, ...)
FAILS (int, sem_close, sem_t *)
FAILS (int, sem_unlink, const char *)
FAILS (mqd_t, mq_open, const char *, int, ...)
FAILS (int, mq_close, mqd_t)
FAILS (int, mq_unlink, const char *)
FAILS (int, mq_getattr, mqd_t, struct mq_attr *)
FAILS (int, mq_setattr, mqd_t, const struct mq_attr *, struct mq_attr *)
FAILS (int, mq_notify, mqd_t, const struct sigevent *)
FAILS (ssize_t, mq_receive, mqd_t, char *, size_t, unsigned *)
FAILS (ssize_t, mq_timedreceive, mqd_t, char *, size_t, unsigned *,
       const struct timespec *)
FAILS (int, mq_send, mqd_t, const char *, size_t, unsigned)
FAILS (int, mq_timedsend, mqd_t, const char *, size_t, unsigned,
       const struct timespec *)

/* The network.  */
FAILS (int, socket, int, int, int)
FAILS (int, socketpair, int, int, int, int[2])
FAILS_ON_FILE (int, bind, const struct sockaddr *, socklen_t)
FAILS_ON_FILE (int, connect, const struct sockaddr *, socklen_t)
FAILS_ON_FILE (int, listen, int)
FAILS_ON_FILE (int, getpeername, struct sockaddr *, socklen_t *)
FAILS_ON_FILE (int, getsockname, struct sockaddr *, socklen_t *)
FAILS_ON_FILE (int, setsockopt, int, int, const void *, socklen_t)
FAILS_ON_FILE (ssize_t, recvfrom, void *, size_t, int, struct sockaddr *,
               socklen_t *)
FAILS_ON_FILE (ssize_t, sendto, const void *, size_t, int,
               const struct sockaddr *, socklen_t)
FAILS_ON_FILE (ssize_t, recvmsg, struct msghdr *, int)
FAILS_ON_FILE (ssize_t, sendmsg, const struct msghdr *, int)

/* Looking up names.  No call succeeds, so h_errno never changes.  */
OFFERED int h_errno = NO_RECOVERY;
GIVES ((errno = ENOSYS, EAI_SYSTEM), int, getaddrinfo, const char *,
       const char *, const struct addrinfo *, struct addrinfo **)
GIVES ((errno = ENOSYS, EAI_SYSTEM), int, getnameinfo, const struct sockaddr *,
       socklen_t, char *, socklen_t, char *, socklen_t, int)
GIVES (, void, freeaddrinfo, struct addrinfo *)
GIVES ("WASI cannot look up names", const char *, gai_strerror, int)
GIVES_NULL (struct hostent *, gethostbyname, const char *)
GIVES_NULL (struct hostent *, gethostbyaddr, const void *, socklen_t, int)
GIVES_NULL (struct servent *, getservbyname, const char *, const char *)
GIVES_NULL (struct servent *, getservbyport, int, const char *)
GIVES_NULL (struct protoent *, getprotobyname, const char *)
GIVES_NULL (struct protoent *, getprotobynumber, int)

/* What wasi-libc's headers declare of Linux and other systems.  */
FAILS (int, adjtimex, struct timex *)
FAILS (int, clock_adjtime, clockid_t, struct timex *)
FAILS (int, eventfd, unsigned, int)
FAILS_ON_FILE (int, eventfd_read, eventfd_t *)
FAILS_ON_FILE (int, eventfd_write, eventfd_t)
FAILS_ON_FILE (int, getdents, struct dirent *, size_t)
FAILS (int, getifaddrs, struct ifaddrs **)
GIVES (, void, freeifaddrs, struct ifaddrs *)
FAILS_ON_FILE (int, isastream)
FAILS (int, memfd_create, const char *, unsigned)
FAILS (int, mincore, void *, size_t, unsigned char *)
FAILS (int, mlock2, const void *, size_t, unsigned)
FAILS (int, remap_file_pages, void *, size_t, int, size_t, int)
FAILS (int, ns_initparse, const unsigned char *, int, ns_msg *)
FAILS (int, ns_parserr, ns_msg *, ns_sect, int, ns_rr *)
FAILS (int, ns_skiprr, const unsigned char *, const unsigned char *, ns_sect,
       int)
FAILS (int, ns_name_uncompress, const unsigned char *, const unsigned char *,
       const unsigned char *, char *, size_t)
FAILS (ssize_t, process_vm_readv, pid_t, const struct iovec *, unsigned long,
       const struct iovec *, unsigned long, unsigned long)
FAILS (ssize_t, process_vm_writev, pid_t, const struct iovec *, unsigned long,
       const struct iovec *, unsigned long, unsigned long)
FAILS_ON_FILE (int, recvmmsg, struct mmsghdr *, unsigned, unsigned,
               struct timespec *)
FAILS_ON_FILE (int, sendmmsg, struct mmsghdr *, unsigned, unsigned)
FAILS (int, sysinfo, struct sysinfo *)

/* Shared libraries.  dlerror tells of each failure once.  */
static bool has_failed;
GIVES ((has_failed = true, fail_with_null (ENOSYS)), void *, dlopen,
       const char *, int)
GIVES ((has_failed = true, fail_with_null (ENOSYS)), void *, dlsym, void *,
       const char *)
GIVES ((has_failed = true, fail (ENOSYS)), int, dlclose, void *)
GIVES (has_failed ? (has_failed = false, "WASI has no shared libraries") : NULL,
       char *, dlerror, void)

/* clang-format on */
