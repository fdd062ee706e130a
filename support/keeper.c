/* Child processes that leave nothing behind, however their parent ends.

       parent --- keeper --- child --- its own children

   No process can tidy up after its own SIGKILL, and GCC's driver does not pass
   signals on.  So a keeper stands between.  The kernel tells it when the
   parent dies, and hands it the orphans below.  It has a session of its own,
   which a signal to the others' process group does not reach.  */

#include "support/keeper.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/containers.h"

static char *folder;
static int folder_error;

const char *
wo_temporary_folder (void)
{
  errno = folder_error;
  return folder_error ? NULL : folder;
}

static void
obey (int number)
{
  sigset_t one;
  sigemptyset (&one);
  sigaddset (&one, number);
  signal (number, SIG_DFL);
  sigprocmask (SIG_UNBLOCK, &one, NULL);
}

void
wo_end_like (int status)
{
  if (WIFEXITED (status))
    _exit (WEXITSTATUS (status));
  /* A core of this process would overwrite the one that tells something.  */
  prctl (PR_SET_DUMPABLE, 0);
  obey (WTERMSIG (status));
  raise (WTERMSIG (status));
  _exit (EXIT_FAILURE);
}

/* Wait for CHILD and set STATUS, unless one of SIGNALS other than SIGCHLD
   comes first.  Return that one, or zero.  */

static int
wait_or_be_stopped (pid_t child, const sigset_t *signals, int *status)
{
  while (waitpid (child, status, WNOHANG) == 0)
    {
      int number = sigwaitinfo (signals, NULL);
      if (number > 0 && number != SIGCHLD)
        return number;
    }
  return 0;
}

static void
signal_children (int number)
{
  char *path = xasprintf ("/proc/self/task/%d/children", getpid ());
  FILE *list = fopen (path, "r");
  char *word = NULL;
  for (size_t size; list && getdelim (&word, &size, ' ', list) > 0;)
    kill ((pid_t) strtol (word, NULL, 10), number);
  if (list)
    fclose (list);
  free (word);
  free (path);
}

/* SIGTERM lets each remove its own files.  As one ends, its children become
   ours.  If none ends for two seconds, stop asking.  */

static void
end_descendants (void)
{
  const struct timespec patience = { 2, 0 };
  sigset_t ending;
  sigemptyset (&ending);
  sigaddset (&ending, SIGCHLD);
  int number = SIGTERM;
  for (pid_t ended; (ended = waitpid (-1, NULL, WNOHANG)) >= 0;)
    if (ended == 0)
      {
        signal_children (number);
        if (sigtimedwait (&ending, NULL, &patience) < 0)
          number = SIGKILL;
      }
}

static int
remove_entry (const char *path, const struct stat *about ATTRIBUTE_UNUSED,
              int kind ATTRIBUTE_UNUSED, struct FTW *place ATTRIBUTE_UNUSED)
{
  remove (path);
  return 0;
}

/* Be the keeper for PARENT.  Only the child returns.  */

static void
keep (pid_t parent, void (*tidy) (int))
{
  sigset_t signals;
  sigfillset (&signals);
  sigprocmask (SIG_BLOCK, &signals, NULL);
  prctl (PR_SET_CHILD_SUBREAPER, 1);
  prctl (PR_SET_PDEATHSIG, SIGTERM);
  if (getppid () != parent)
    _exit (EXIT_FAILURE);

  /* A command that needs no temporary file works without the folder.  */
  folder = concat (choose_tmpdir (), "wasmopt-XXXXXX", NULL);
  folder_error = mkdtemp (folder) ? 0 : errno;
  pid_t child = fork ();
  if (child == 0)
    {
      prctl (PR_SET_PDEATHSIG, SIGTERM);
      if (!folder_error)
        setenv ("TMPDIR", folder, true);
      return;
    }

  setsid ();
  sigemptyset (&signals);
  sigaddset (&signals, SIGCHLD);
  sigaddset (&signals, SIGTERM);
  int status = W_EXITCODE (EXIT_FAILURE, 0);
  if (child < 0)
    perror (program_invocation_short_name);
  else if (wait_or_be_stopped (child, &signals, &status))
    status = W_EXITCODE (0, SIGTERM);
  if (WIFSIGNALED (status))
    end_descendants ();
  if (tidy)
    tidy (status);
  if (!folder_error)
    nftw (folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
  wo_end_like (status);
}

int
wo_fork_and_wait (void (*tidy) (int))
{
  /* The parent puts off these signals until all is tidy.  */
  static const int stops[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };
  sigset_t signals, previous;
  sigprocmask (SIG_BLOCK, NULL, &previous);
  sigemptyset (&signals);
  sigaddset (&signals, SIGCHLD);
  for (size_t i = 0; i < ARRAY_SIZE (stops); i++)
    {
      struct sigaction action;
      sigaction (stops[i], NULL, &action);
      if (action.sa_handler == SIG_DFL && !sigismember (&previous, stops[i]))
        sigaddset (&signals, stops[i]);
    }
  signal (SIGCHLD, SIG_DFL);
  fflush (stdout);
  sigprocmask (SIG_BLOCK, &signals, NULL);

  pid_t parent = getpid (), keeper = fork ();
  int status = -1, stop;
  if (keeper == 0)
    {
      keep (parent, tidy);
      status = WO_IN_CHILD;
    }
  else if (keeper > 0
           && (stop = wait_or_be_stopped (keeper, &signals, &status)))
    {
      kill (keeper, SIGTERM);
      waitpid (keeper, &status, 0);
      raise (stop);
    }
  sigprocmask (SIG_SETMASK, &previous, NULL);
  return status;
}
