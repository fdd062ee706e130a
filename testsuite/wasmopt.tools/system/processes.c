/* Starting, signalling and waiting for programs.  This needs all files, and
   holds natively too.  */

#include "../../wasmopt.once/posix/posix.h"

#include <dirent.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

static int
status_of (pid_t child)
{
  int status;
  CHECK (child > 0 && waitpid (child, &status, 0) == child);
  return WIFEXITED (status) ? WEXITSTATUS (status) : -WTERMSIG (status);
}

static int
prints (const char *command, const char *expected)
{
  char text[200] = "";
  FILE *shell = popen (command, "r");
  fread (text, 1, sizeof text - 1, shell);
  return pclose (shell) == 0 && SAME (text, expected);
}

static void
check_shell (void)
{
  CHECK (system (NULL) && WEXITSTATUS (system ("exit 3")) == 3);
  CHECK (WTERMSIG (system ("kill -TERM $$")) == SIGTERM);
  FILE *first = popen ("tr a-z A-Z > upper", "w"), *second = popen ("cat", "w");
  CHECK (fputs ("loud", first) >= 0 && pclose (first) == 0 && holds ("upper", "LOUD"));
  CHECK (pclose (second) == 0);

  /* A child has the program's numbers, and nothing of the engine's.  */
  CHECK (dup2 (open ("upper", O_RDONLY | O_CLOEXEC), 7) == 7);
  CHECK (prints ("cat <&7; ls /proc/$$/fd; true", "LOUD0\n1\n2\n7\n") && close (7) == 0);

  char text[100];
  umask (026);
  setenv ("NODE_OPTIONS", "own", 1);
  sprintf (text, "%d %d 0026 own 8192\n", (int) getpid (), (int) getuid ());
  CHECK (prints ("echo $PPID $(id -u) $(umask) $NODE_OPTIONS $(ulimit -s)", text));
  CHECK (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ 50, 60 }) == 0);
  CHECK (prints ("ulimit -Sn; ulimit -Hn", "50\n60\n"));
  CHECK_FAILS (EBADF, dup2 (0, 50));
}

static void
check_spawn (void)
{
  pid_t child;
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  char *words[] = { "named", "-c", "echo $0 $WORD; echo \"${PWD##*/}\" >&2; kill -USR1 $$", NULL };
  sigset_t set;
  sigemptyset (&set);
  sigaddset (&set, SIGUSR1);
  signal (SIGUSR1, SIG_IGN);
  CHECK (mkdir ("inner", 0700) == 0 && posix_spawn_file_actions_init (&actions) == 0);
  posix_spawn_file_actions_addchdir_np (&actions, "inner");
  posix_spawn_file_actions_addopen (&actions, 1, "out", O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2 (&actions, 1, 2);
  CHECK (posix_spawnp (&child, "sh", &actions, NULL, words, (char *[]){ "WORD=x", NULL }) == 0);
  CHECK (status_of (child) == 0 && holds ("inner/out", "named x\ninner\n"));

  posix_spawnattr_init (&attributes);
  posix_spawnattr_setsigdefault (&attributes, &set);
  posix_spawnattr_setflags (&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
  CHECK (posix_spawn (&child, "/bin/sh", &actions, &attributes, words, environ) == 0);
  CHECK (getpgid (child) == child && status_of (child) == -SIGUSR1);

  CHECK (posix_spawnp (&child, "no-such-program", NULL, NULL, words, environ) == ENOENT);
  CHECK (posix_spawn (&child, "upper", NULL, NULL, words, environ) == EACCES);
  posix_spawn_file_actions_adddup2 (&actions, 12, 0);
  CHECK (posix_spawn (&child, "/bin/sh", &actions, NULL, words, environ) == EBADF);
  CHECK_FAILS (ECHILD, wait (NULL));
}

/* The child returns through the function that forked it.  */
APART static pid_t
checked_fork (void)
{
  pid_t child = fork ();
  CHECK (child >= 0);
  return child;
}

static unsigned
work (unsigned rounds)
{
  unsigned sum = 0;
  while (rounds--)
    {
      char *volatile block = malloc (1 << 16);
      sum += snprintf (block, 20, "%u", rounds) + (access (".", F_OK) == 0);
      if (rounds % 64)
        free (block);
    }
  return sum;
}

static void
check_fork (void)
{
  static volatile int shared = 1;
  int ends[2];
  char text[8] = "";
  CHECK (pipe (ends) == 0);
  pid_t parent = getpid (), child = checked_fork ();
  if (child == 0)
    {
      shared = 2;
      CHECK (getppid () == parent && dup2 (ends[1], 1) == 1 && chdir ("/") == 0);

      /* A failed exec leaves all as it was.  */
      CHECK_FAILS (ENOENT, execl ("/no-such-program", "a", NULL));
      CHECK (write (ends[1], "a", 1) == 1);
      execlp ("sh", "sh", "-c", "printf b; exit 5", NULL);
      _exit (1);
    }
  CHECK (close (ends[1]) == 0 && status_of (child) == 5 && shared == 1);
  CHECK (read (ends[0], text, 8) == 2 && SAME (text, "ab") && holds ("upper", "LOUD"));

  /* A child may compile, collect garbage, grow its memory and fork again.  */
  if ((child = checked_fork ()) == 0)
    {
      unsigned sum = work (30000);
      pid_t grandchild = vfork ();
      if (grandchild == 0)
        _exit (6);
      _exit (sum == 168890 ? status_of (grandchild) : 1);
    }
  CHECK (status_of (child) == 6);
  struct rusage usage;
  CHECK (getrusage (RUSAGE_CHILDREN, &usage) == 0 && usage.ru_minflt > 0);

  if ((child = checked_fork ()) == 0)
    {
      close (STDERR_FILENO);
      abort ();
    }
  CHECK (status_of (child) == -SIGABRT);

  /* A file that is no program goes to the shell.  */
  int script = creat ("script", 0700);
  CHECK (write (script, "exit $1", 7) == 7 && close (script) == 0);
  if ((child = checked_fork ()) == 0)
    {
      CHECK_FAILS (ENOEXEC, execl ("./script", "script", "7", NULL));
      _exit (execlp ("./script", "script", "7", NULL));
    }
  CHECK (status_of (child) == 7);
}

static void
check_shared_memory (void)
{
  enum { SIZE = 3 << 16, BOTH = PROT_READ | PROT_WRITE };
  char *common = mmap (NULL, SIZE, BOTH, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  char *own = mmap (NULL, SIZE, BOTH, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  common[SIZE - 1] = 5;
  for (int round = 1; round <= 2; round++)
    {
      pid_t child = checked_fork ();
      if (child == 0)
        {
          *own = ++common[SIZE - 1];

          /* What it has unmapped is its parent's alone.  */
          munmap (common, SIZE);
          for (int i = 0; i < 8; i++)
            memset (mmap (NULL, SIZE, BOTH, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 9, SIZE);
          _exit (0);
        }
      CHECK (status_of (child) == 0 && common[SIZE - 1] == 5 + round && !*common && !*own);
      char *volatile more = malloc (64 << 20);
      CHECK (more);
    }
}

static siginfo_t last;

static void
remember (int number, siginfo_t *details, void *context)
{
  last = *details;
}

static void
check_signals_and_locks (void)
{
  sigset_t set, none;
  int number, status, file = open ("upper", O_RDWR);
  sigemptyset (&set);
  none = set;
  sigaddset (&set, SIGUSR2);
  sigaddset (&set, SIGCHLD);
  sigprocmask (SIG_BLOCK, &set, NULL);
  pid_t child = checked_fork ();
  if (child == 0)
    {
      CHECK (lockf (file, F_LOCK, 2) == 0 && kill (getppid (), SIGUSR2) == 0);
      for (;;)
        pause ();
    }
  sigdelset (&set, SIGCHLD);
  CHECK (sigwait (&set, &number) == 0 && number == SIGUSR2);
  struct flock range = { F_RDLCK, SEEK_SET, 1, 1 };
  CHECK (fcntl (file, F_GETLK, &range) == 0 && range.l_pid == child && range.l_len == 2);
  CHECK_FAILS (EAGAIN, lockf (file, F_TLOCK, 1));

  sigaction (SIGCHLD, &(struct sigaction){ .sa_sigaction = remember,
                                           .sa_flags = SA_SIGINFO | SA_NOCLDSTOP }, NULL);
  CHECK (waitpid (child, &status, WNOHANG) == 0 && kill (child, SIGSTOP) == 0);
  CHECK (waitpid (child, &status, WUNTRACED) == child && WSTOPSIG (status) == SIGSTOP);
  CHECK (kill (child, SIGCONT) == 0 && kill (child, SIGTERM) == 0);
  CHECK_FAILS (EINTR, sigsuspend (&none));
  CHECK (last.si_pid == child && last.si_code == CLD_KILLED && last.si_status == SIGTERM);
  CHECK (status_of (child) == -SIGTERM && lockf (file, F_TLOCK, 1) == 0);
}

static void
check_locks_outlast_exec (void)
{
  int ready[2], finish[2], other = open ("locked", O_RDWR | O_CREAT, 0600);
  CHECK (pipe (ready) == 0 && pipe (finish) == 0);
  CHECK (close (creat ("no-program", 0700)) == 0);
  for (int crowd = 0; crowd <= 100; crowd += 50)
    {
      pid_t child = fork ();
      if (child == 0)
        {
          int file = open ("locked", O_RDWR), closing = open ("no-program", O_RDONLY | O_CLOEXEC);
          CHECK (lseek (file, 2, SEEK_SET) == 2 && lockf (file, F_LOCK, 3) == 0);
          CHECK (fcntl (closing, F_SETLK, &(struct flock){ F_RDLCK }) == 0);
          for (int i = 0; i < crowd; i++)
            dup (ready[0]);
          CHECK (dup2 (finish[0], 0) == 0 && dup2 (ready[1], 1) == 1);
          CHECK_FAILS (ENOENT, execlp ("no-such-program", "x", NULL));
          CHECK_FAILS (ENOEXEC, execl ("./no-program", "x", NULL));
          execlp ("sh", "sh", "-c", "echo; read line", NULL);
        }
      char byte;
      struct flock range = { F_RDLCK };
      CHECK (read (ready[0], &byte, 1) == 1 && fcntl (other, F_GETLK, &range) == 0);
      CHECK (range.l_type == F_WRLCK && range.l_pid == child);
      CHECK (range.l_start == 2 && range.l_len == 3);
      int closed = open ("no-program", O_RDWR);
      CHECK (lockf (closed, F_TLOCK, 0) == 0 && close (closed) == 0);
      CHECK (write (finish[1], "\n", 1) == 1 && status_of (child) == 0);
    }
  for (int number = 3; number < 10; number++)
    close (number);
}

static int
is_locked (int file)
{
  pid_t child = checked_fork ();
  if (child == 0)
    _exit (lockf (file, F_TLOCK, 0) != 0);
  return status_of (child);
}

static void
set_flags_in_child (int file, int flags)
{
  pid_t child = checked_fork ();
  if (child == 0)
    _exit (fcntl (file, F_SETFL, flags));
  CHECK (status_of (child) == 0);
}

static void
check_shared_descriptions (void)
{
  int file = open ("log", O_WRONLY | O_CREAT | O_APPEND, 0600), ends[2];
  CHECK (lockf (file, F_LOCK, 0) == 0 && dup2 (file, -1) < 0 && is_locked (file));
  CHECK (close (dup (file)) == 0 && !is_locked (file));

  CHECK (write (file, "old", 3) == 3 && lseek (file, 0, SEEK_SET) == 0);
  set_flags_in_child (file, 0);
  CHECK (!(fcntl (file, F_GETFL) & O_APPEND) && fcntl (file, F_SETFL, O_APPEND) == 0);
  CHECK (write (file, "new", 3) == 3 && holds ("log", "oldnew") && close (file) == 0);

  CHECK (pipe (ends) == 0);
  set_flags_in_child (ends[0], O_NONBLOCK);
  CHECK (fcntl (ends[0], F_GETFL) & O_NONBLOCK);
  CHECK_FAILS (EAGAIN, read (ends[0], &file, 1));
  CHECK (close (ends[0]) == 0 && close (ends[1]) == 0);
}

static void
check_links_to_descriptors (void)
{
  CHECK (symlink ("/dev/stdout", "to-output") == 0 && mkdir ("links", 0700) == 0);
  CHECK (symlink ("../to-output", "links/log") == 0 && symlink ("/dev/fd", "all") == 0);
  pid_t child = fork ();
  if (child == 0)
    {
      int file = creat ("diverted", 0600), all = open ("all", O_RDONLY), count = 0;
      CHECK (dup2 (file, 1) == 1 && dup2 (file, 777) == 777);
      CHECK (write (open ("links/log", O_WRONLY | O_APPEND), "a", 1) == 1);
      CHECK (write (open ("all/777", O_WRONLY | O_APPEND), "b", 1) == 1);
      CHECK (write (openat (all, "777", O_WRONLY | O_APPEND), "c", 1) == 1);
      CHECK (write (open (realpath ("links/log", NULL), O_WRONLY | O_APPEND), "d", 1) == 1);
      CHECK_FAILS (ELOOP, open ("links/log", O_WRONLY | O_NOFOLLOW));
      for (int number = 3; number < 777; number++)
        close (number);
      CHECK_FAILS (ENOENT, access ("all/5", F_OK));
      DIR *listing = opendir ("all");
      for (struct dirent *entry; (entry = readdir (listing));)
        count += 1 + atoi (entry->d_name);
      _exit (count != 7 + 1 + 2 + 3 + 777);
    }
  CHECK (status_of (child) == 0 && holds ("diverted", "abcd"));
  CHECK (unlink ("links/log") == 0 && access ("to-output", F_OK) == 0);
}

/* No call is needed to keep a store, and another process sees it at once.  */
static void
check_mapped_file (void)
{
  int file = open ("mapped", O_RDWR | O_CREAT, 0600);
  CHECK (write (file, "old", 3) == 3);
  const char *view = mmap (NULL, 3, PROT_READ, MAP_SHARED, file, 0);
  pid_t child = fork ();
  if (child == 0)
    {
      memcpy (mmap (NULL, 3, PROT_WRITE, MAP_SHARED, file, 0), "new", 3);
      raise (SIGKILL);
    }
  CHECK (status_of (child) == -SIGKILL && SAME (view, "new") && holds ("mapped", "new"));
  close (file);
}

static void
check_users_and_time (void)
{
  struct group group, *found;
  char room[400];
  CHECK (SAME (getpwuid (0)->pw_name, "root") && getpwnam ("root")->pw_uid == 0);
  CHECK (!getpwnam ("roo") && getpwent ());
  CHECK (getgrgid_r (0, &group, room, 3, &found) == ERANGE && !found);
  CHECK (getgrgid_r (0, &group, room, sizeof room, &found) == 0 && SAME (found->gr_name, "root"));

  /* Sleeping takes no processor time.  */
  clock_t before = clock ();
  usleep (300000);
  CHECK (clock () - before < CLOCKS_PER_SEC / 5);
}

int
main (void)
{
  for (int number = 3; number < 1024; number++)
    close (number);
  check_locks_outlast_exec ();
  check_shared_descriptions ();
  check_links_to_descriptors ();
  check_mapped_file ();
  check_shell ();
  check_spawn ();
  check_fork ();
  check_shared_memory ();
  check_signals_and_locks ();
  check_users_and_time ();
  puts ("held");
}
