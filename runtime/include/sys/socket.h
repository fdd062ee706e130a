/* What POSIX adds to wasi-libc's <sys/socket.h>.  A program can use only the
   sockets that its engine gives it, and pairs.  */

#ifndef __WASMOPT_SYS_SOCKET_H
#define __WASMOPT_SYS_SOCKET_H

/* Its structures have no room for an address, so they get other names, and the
   functions that take them are declared as another.  Older versions align them
   in a way that needs C11.  */
#pragma push_macro("_Alignas")
#pragma push_macro("accept")
#pragma push_macro("accept4")
#undef _Alignas
#undef accept
#undef accept4
#define _Alignas(type)
#define accept(socket, address, size) listen (int, int)
#define accept4(socket, address, size, flags) listen (int, int)
#define sockaddr __wasi_sockaddr
#define sockaddr_storage __wasi_sockaddr_storage
#include_next <sys/socket.h>
#undef sockaddr_storage
#undef sockaddr
#pragma pop_macro("accept4")
#pragma pop_macro("accept")
#pragma pop_macro("_Alignas")

struct sockaddr
{
  sa_family_t sa_family __attribute__ ((__aligned__ (16)));
  char sa_data[14];
};

struct sockaddr_storage
{
  sa_family_t ss_family __attribute__ ((__aligned__ (16)));
  char __data[126];
};

/* wasi-libc's have casts, which #if cannot read.  */
#undef SHUT_RD
#undef SHUT_WR
#undef MSG_PEEK
#undef MSG_WAITALL
#define SHUT_RD 1
#define SHUT_WR 2
#define MSG_PEEK 0x1
#define MSG_WAITALL 0x2

#define AF_LOCAL AF_UNIX
#ifndef PF_INET
#define PF_UNSPEC AF_UNSPEC
#define PF_INET AF_INET
#define PF_INET6 AF_INET6
#endif
#define PF_UNIX AF_UNIX
#define PF_LOCAL AF_UNIX

#define SOCK_RAW 16
#define SOCK_SEQPACKET 17
#define SOMAXCONN 128

#define SO_DEBUG 1
#define SO_REUSEADDR 2
#define SO_ERROR 4
#define SO_DONTROUTE 5
#define SO_BROADCAST 6
#define SO_SNDBUF 7
#define SO_RCVBUF 8
#define SO_KEEPALIVE 9
#define SO_OOBINLINE 10
#define SO_LINGER 11
#define SO_RCVLOWAT 12
#define SO_SNDLOWAT 13
#define SO_RCVTIMEO 14
#define SO_SNDTIMEO 15
#define SO_ACCEPTCONN 16

#define MSG_OOB 0x10
#define MSG_DONTROUTE 0x20
#define MSG_EOR 0x40
#define MSG_CTRUNC 0x80
/* send never raises SIGPIPE.  */
#define MSG_NOSIGNAL 0
/* wasi-libc's names a constant that WASI has since renamed.  */
#undef MSG_TRUNC
#define MSG_TRUNC 0x100

#ifdef __cplusplus
extern "C"
{
#endif

  int socket (int, int, int);
  int socketpair (int, int, int, int[2]);
  int bind (int, const struct sockaddr *, socklen_t);
  int connect (int, const struct sockaddr *, socklen_t);
  int listen (int, int);
  int accept (int, struct sockaddr *__restrict, socklen_t *__restrict);
  int accept4 (int, struct sockaddr *__restrict, socklen_t *__restrict, int);
  int getpeername (int, struct sockaddr *__restrict, socklen_t *__restrict);
  int getsockname (int, struct sockaddr *__restrict, socklen_t *__restrict);
  int setsockopt (int, int, int, const void *, socklen_t);
  ssize_t recvfrom (int, void *__restrict, size_t, int,
                    struct sockaddr *__restrict, socklen_t *__restrict);
  ssize_t sendto (int, const void *, size_t, int, const struct sockaddr *,
                  socklen_t);
  ssize_t recvmsg (int, struct msghdr *, int);
  ssize_t sendmsg (int, const struct msghdr *, int);

#ifdef __cplusplus
}
#endif

#endif
