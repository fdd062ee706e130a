/* What the host does not do, or the sandbox does not allow, fails, and the program goes on.  */
/* { dg-options "-mno-threads" } */

#include "posix.h"

#include <dlfcn.h>
#include <netdb.h>
#include <pthread.h>
#include <pwd.h>
#include <spawn.h>
#include <sys/wait.h>
#include <termios.h>

static void *
run (void *argument)
{
  abort ();
}

int
main (int argc, char **argv)
{
  int ends[2];
  CHECK_FAILS (EPERM, fork ());
  CHECK_FAILS (EPERM, vfork ());
  CHECK_FAILS (EPERM, execl ("/bin/true", "true", NULL));
  CHECK_FAILS (EPERM, execvp ("true", argv));
  CHECK_FAILS (EPERM, system ("true"));
  CHECK (system (NULL) == 0);
  CHECK_GIVES (NULL, EPERM, popen ("true", "r"));
  CHECK_FAILS (ECHILD, wait (NULL));
  CHECK (posix_spawnp (ends, "true", NULL, NULL, argv, environ) == EPERM);
  pthread_t thread;
  CHECK (pthread_create (&thread, NULL, run, NULL) == ENOSYS);

  int file = fileno (tmpfile ());
  struct termios settings;
  struct addrinfo *addresses;
  CHECK_FAILS (ENOSYS, listen (file, 1));
  CHECK_FAILS (EBADF, listen (99, 1));
  CHECK_FAILS (ENOTTY, tcgetattr (file, &settings));
  CHECK_FAILS (ENOSYS, socket (AF_INET, SOCK_STREAM, 0));
  CHECK_GIVES (EAI_SYSTEM, ENOSYS, getaddrinfo (NULL, "1", NULL, &addresses));
  CHECK (!getpwuid (getuid ()));
  CHECK (!dlerror () && !dlopen ("libm.so", RTLD_NOW) && dlerror () && !dlerror ());
}
