/* Signals and threads while programs start.  This needs all files, and holds
   natively too.  */

#include "../../wasmopt.once/posix/posix.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

static volatile sig_atomic_t is_ending;

static void
note (int number)
{
  is_ending |= number == SIGTERM;
}

static void *
wait_for_ever (void *unused)
{
  for (;;)
    pause ();
}

/* A signal that comes in the midst of an exec leaves none blocked.  */
static void
check_exec (int has_thread)
{
  static char path[8000];
  int status;
  signal (SIGURG, note);
  pid_t child = fork ();
  if (child == 0)
    {
      pthread_t thread;
      CHECK (!has_thread || pthread_create (&thread, NULL, wait_for_ever, NULL) == 0);
      while (strlen (path) < 4000)
        strcat (path, "/no:");
      setenv ("PATH", strcat (path, "/bin"), 1);
      execlp ("grep", "grep", "-q", "SigBlk:.0*$", "/proc/self/status", NULL);
      _exit (2);
    }
  for (int pause = 100; waitpid (child, &status, WNOHANG) == 0; pause += 20)
    CHECK (kill (child, SIGURG) == 0 && usleep (pause) == 0);
  CHECK (status == 0);
}

static void *
run_first (void *unused)
{
  CHECK (system ("echo > started; cat overlapped") == 0);
  close (open ("ended", O_WRONLY));
  return NULL;
}

/* The first of two commands ends first.  */
static void
check_overlapping_commands (void)
{
  pthread_t thread;
  signal (SIGINT, note);
  CHECK (!mkfifo ("started", 0600) && !mkfifo ("overlapped", 0600) && !mkfifo ("ended", 0600));
  CHECK (pthread_create (&thread, NULL, run_first, NULL) == 0 && holds ("started", "\n"));
  CHECK (system (": > overlapped; cat ended") == 0 && pthread_join (thread, NULL) == 0);
  CHECK (signal (SIGINT, note) == note);
}

/* The first SIGTERM is handled, however long another signal has waited.  */
static void
check_patience (void)
{
  volatile struct { int is_spinning, may_stop; } *shared
    = mmap (NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  int status;
  signal (SIGURG, note);
  signal (SIGTERM, note);
  pid_t child = fork ();
  if (child == 0)
    {
      while (!shared->may_stop)
        shared->is_spinning = 1;
      while (!is_ending)
        usleep (1000);
      _exit (0);
    }
  for (int round = 0; round < 3; round++)
    {
      for (shared->is_spinning = 0; !shared->is_spinning;)
        usleep (1000);
      CHECK (kill (child, SIGURG) == 0);
    }

  /* It is stopped meanwhile only to spare the processor.  */
  CHECK (kill (child, SIGSTOP) == 0 && usleep (1050000) == 0);
  CHECK (kill (child, SIGTERM) == 0 && kill (child, SIGCONT) == 0);
  shared->may_stop = 1;
  CHECK (waitpid (child, &status, 0) == child && status == 0);
}

int
main (void)
{
  for (int round = 0; round < 4; round++)
    check_exec (round == 0);
  check_overlapping_commands ();
  check_patience ();
  puts ("held");
}
