/* Pipes and pairs of sockets.  */

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "runtime/posix/host.h"

OFFERED int
pipe (int ends[2])
{
  return ask (pipe, ends, 0);
}

OFFERED int
pipe2 (int ends[2], int flags)
{
  return ask (pipe, ends, flags);
}

OFFERED int
socketpair (int family, int type, int protocol, int ends[2])
{
  int flags = (type & SOCK_NONBLOCK ? O_NONBLOCK : 0)
              | (type & SOCK_CLOEXEC ? O_CLOEXEC : 0);
  type &= ~(SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (family != AF_UNIX)
    return fail (EAFNOSUPPORT);
  if (protocol != 0 || (type != SOCK_STREAM && type != SOCK_DGRAM))
    return fail (EPROTONOSUPPORT);
  return ask (socket_pair, ends, flags, type == SOCK_DGRAM);
}

/* Each socket here has one peer, which has no address.  */

OFFERED ssize_t
recvfrom (int file, void *restrict buffer, size_t size, int flags,
          struct sockaddr *restrict address, socklen_t *restrict length)
{
  if (address)
    *length = 0;
  return recv (file, buffer, size, flags);
}

OFFERED ssize_t
sendto (int file, const void *buffer, size_t size, int flags,
        const struct sockaddr *address, socklen_t)
{
  return address ? fail (__wasmopt_reason_for (file, ENOSYS))
                 : send (file, buffer, size, flags);
}
