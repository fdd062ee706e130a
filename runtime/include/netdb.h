/* Looking up hosts and services, which WASI cannot do.  */

#ifndef __WASMOPT_NETDB_H
#define __WASMOPT_NETDB_H

#include <netinet/in.h>

#define AI_PASSIVE 0x01
#define AI_CANONNAME 0x02
#define AI_NUMERICHOST 0x04
#define AI_NUMERICSERV 0x08
#define AI_V4MAPPED 0x10
#define AI_ALL 0x20
#define AI_ADDRCONFIG 0x40

#define NI_NUMERICHOST 0x01
#define NI_NUMERICSERV 0x02
#define NI_NOFQDN 0x04
#define NI_NAMEREQD 0x08
#define NI_DGRAM 0x10
#define NI_MAXHOST 1025
#define NI_MAXSERV 32

#define EAI_AGAIN (-1)
#define EAI_BADFLAGS (-2)
#define EAI_FAIL (-3)
#define EAI_FAMILY (-4)
#define EAI_MEMORY (-5)
#define EAI_NONAME (-6)
#define EAI_OVERFLOW (-7)
#define EAI_SERVICE (-8)
#define EAI_SOCKTYPE (-9)
#define EAI_SYSTEM (-10)

#define HOST_NOT_FOUND 1
#define TRY_AGAIN 2
#define NO_RECOVERY 3
#define NO_DATA 4

struct addrinfo
{
  int ai_flags, ai_family, ai_socktype, ai_protocol;
  socklen_t ai_addrlen;
  struct sockaddr *ai_addr;
  char *ai_canonname;
  struct addrinfo *ai_next;
};

struct hostent
{
  char *h_name, **h_aliases;
  int h_addrtype, h_length;
  char **h_addr_list;
};
#define h_addr h_addr_list[0]

struct servent
{
  char *s_name, **s_aliases;
  int s_port;
  char *s_proto;
};

struct protoent
{
  char *p_name, **p_aliases;
  int p_proto;
};

#ifdef __cplusplus
extern "C"
{
#endif

  extern int h_errno;

  int getaddrinfo (const char *__restrict, const char *__restrict,
                   const struct addrinfo *__restrict,
                   struct addrinfo **__restrict);
  int getnameinfo (const struct sockaddr *__restrict, socklen_t,
                   char *__restrict, socklen_t, char *__restrict, socklen_t,
                   int);
  void freeaddrinfo (struct addrinfo *);
  const char *gai_strerror (int);
  struct hostent *gethostbyname (const char *);
  struct hostent *gethostbyaddr (const void *, socklen_t, int);
  struct servent *getservbyname (const char *, const char *);
  struct servent *getservbyport (int, const char *);
  struct protoent *getprotobyname (const char *);
  struct protoent *getprotobynumber (int);

#ifdef __cplusplus
}
#endif

#endif
