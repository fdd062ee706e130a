/* Pipes, pairs of sockets, waiting for them, and the signals that they give.  */

#include "posix.h"

#include <poll.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>

static int ends[2];
static char text[8];
static volatile sig_atomic_t signals;

static void
count (int number)
{
  signals++;
}

static void
feed (int number)
{
  write (ends[1], "!", 1);
}

static void
ring_soon (void (*handler) (int), int flags)
{
  sigaction (SIGALRM, &(struct sigaction){ .sa_handler = handler, .sa_flags = flags }, NULL);
  setitimer (ITIMER_REAL, &(struct itimerval){ { 0, 10000 }, { 0, 10000 } }, NULL);
}

static void
check_pipes (void)
{
  struct stat status;
  int waiting;
  CHECK (pipe2 (ends, O_CLOEXEC | O_NONBLOCK) == 0 && fcntl (ends[1], F_GETFD) == FD_CLOEXEC);
  CHECK (fcntl (ends[0], F_GETFL) == (O_RDONLY | O_NONBLOCK));
  CHECK (fstat (ends[0], &status) == 0 && S_ISFIFO (status.st_mode));
  CHECK_FAILS (EAGAIN, read (ends[0], text, 1));
  CHECK_FAILS (EBADF, write (ends[0], "x", 1));
  CHECK_FAILS (ESPIPE, lseek (ends[0], 0, SEEK_CUR));

  struct pollfd files[] = { { ends[0], POLLIN }, { ends[1], POLLOUT }, { -1, POLLIN } };
  CHECK (poll (files, 3, -1) == 1 && !files[0].revents && files[1].revents == POLLOUT);
  CHECK (write (ends[1], "abc", 3) == 3 && ioctl (ends[0], FIONREAD, &waiting) == 0 && waiting == 3);
  fd_set reading, failing;
  FD_ZERO (&reading);
  FD_SET (ends[0], &reading);
  failing = reading;
  CHECK (select (ends[0] + 1, &reading, NULL, &failing, NULL) == 1);
  CHECK (FD_ISSET (ends[0], &reading) && !FD_ISSET (ends[0], &failing));

  /* A duplicate keeps the pipe open.  */
  int copy = dup (ends[1]);
  CHECK (close (ends[1]) == 0 && read (ends[0], text, 8) == 3 && poll (files, 1, 0) == 0);
  CHECK (close (copy) == 0 && poll (files, 1, -1) == 1 && files[0].revents == POLLHUP);
  CHECK (read (ends[0], text, 8) == 0);
}

static void
check_sockets (void)
{
  struct stat status;
  CHECK (socketpair (AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
  CHECK (fstat (ends[0], &status) == 0 && S_ISSOCK (status.st_mode));
  CHECK (send (ends[0], "ab", 2, 0) == 2 && write (ends[0], "c", 1) == 1);
  CHECK (recv (ends[1], text, 8, 0) == 2 && read (ends[1], text, 8) == 1);
  CHECK (socketpair (AF_UNIX, SOCK_STREAM, 0, ends) == 0 && close (ends[0]) == 0);
  CHECK_FAILS (EPIPE, send (ends[1], "x", 1, MSG_NOSIGNAL));
}

static void
check_signals (void)
{
  CHECK (pipe (ends) == 0 && close (ends[0]) == 0 && signal (SIGPIPE, count) != SIG_ERR);
  CHECK_FAILS (EPIPE, write (ends[1], "x", 1));
  CHECK (signals == 1 && signal (SIGPIPE, SIG_IGN) == count);
  CHECK_FAILS (EPIPE, write (ends[1], "x", 1));

  CHECK (pipe (ends) == 0);
  ring_soon (count, 0);
  CHECK_FAILS (EINTR, read (ends[0], text, 1));
  ring_soon (count, SA_RESTART);
  CHECK_FAILS (EINTR, poll (NULL, 0, -1));

  /* Any call lets a handler run, and one that does not wait is not cut short.  */
  ring_soon (count, 0);
  for (signals = 0; signals < 5;)
    CHECK (access (".", F_OK) == 0);
  for (signals = 0; signals < 2;)
    time (NULL);
  ring_soon (feed, SA_RESTART);
  CHECK (read (ends[0], text, 1) == 1);
  alarm (0);

  /* pselect unblocks and waits in one step.  */
  sigset_t set, none;
  sigemptyset (&set);
  none = set;
  sigaddset (&set, SIGUSR1);
  signal (SIGUSR1, count);
  signals = 0;
  CHECK (sigprocmask (SIG_BLOCK, &set, NULL) == 0 && raise (SIGUSR1) == 0 && signals == 0);
  CHECK_FAILS (EINTR, pselect (0, NULL, NULL, NULL, NULL, &none));
  CHECK (signals == 1 && sigprocmask (SIG_BLOCK, NULL, &set) == 0 && sigismember (&set, SIGUSR1));
}

static void
check_locks (void)
{
  int first = creat ("a", 0600), second = open ("a", O_RDONLY | O_CLOEXEC);
  CHECK (fcntl (first, F_GETFD) == 0 && fcntl (second, F_GETFD) == FD_CLOEXEC);
  CHECK (flock (first, LOCK_EX) == 0);
  CHECK_FAILS (EWOULDBLOCK, flock (second, LOCK_SH | LOCK_NB));
  CHECK (close (first) == 0 && flock (second, LOCK_SH | LOCK_NB) == 0);
  CHECK_FAILS (EBADF, fcntl (second, F_SETLK, &(struct flock){ F_WRLCK }));
}

int
main (void)
{
  enter_scratch ();
  check_pipes ();
  check_sockets ();
  check_signals ();
  check_locks ();
}
