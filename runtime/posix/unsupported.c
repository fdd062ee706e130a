/* What neither WASI nor our host does.  Each function links, and fails in the
   way that its callers expect of it, with ENOSYS unless a plainer reason
   holds.  */

#include <arpa/nameser.h>
#include <dirent.h>
#include <dlfcn.h>
#include <ifaddrs.h>
#include <mqueue.h>
#include <netdb.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <stropts.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/timex.h>
#include <sys/uio.h>
#include <unistd.h>

#include "runtime/posix/layer.h"

#define GIVES(result, type, name, ...)                                        \
  OFFERED type name (__VA_ARGS__)                                             \
  {                                                                           \
    return result;                                                            \
  }

/* These set errno.  */
#define FAILS(...) GIVES (fail (ENOSYS), __VA_ARGS__)
#define GIVES_NULL(...) GIVES (fail_with_null (ENOSYS), __VA_ARGS__)

/* So do these, whose first parameter, left out below, is a descriptor.  */
#define FAILS_ON_FILE(type, name, ...)                                        \
  GIVES (fail (__wasmopt_reason_for (file, ENOSYS)), type, name, int file,    \
         ##__VA_ARGS__)

/* clang-format off */

/* Processes.  */
FAILS (int, sigaltstack, const stack_t *, stack_t *)
FAILS (int, chroot, const char *)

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
FAILS_ON_FILE (int, bind, const struct sockaddr *, socklen_t)
FAILS_ON_FILE (int, connect, const struct sockaddr *, socklen_t)
FAILS_ON_FILE (int, listen, int)
FAILS_ON_FILE (int, getpeername, struct sockaddr *, socklen_t *)
FAILS_ON_FILE (int, getsockname, struct sockaddr *, socklen_t *)
FAILS_ON_FILE (int, setsockopt, int, int, const void *, socklen_t)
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
static _Thread_local bool has_failed;
GIVES ((has_failed = true, fail_with_null (ENOSYS)), void *, dlopen,
       const char *, int)
GIVES ((has_failed = true, fail_with_null (ENOSYS)), void *, dlsym, void *,
       const char *)
GIVES ((has_failed = true, fail (ENOSYS)), int, dlclose, void *)
GIVES (has_failed ? (has_failed = false, "WASI has no shared libraries") : NULL,
       char *, dlerror, void)

/* clang-format on */
