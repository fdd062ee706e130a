/* try VERB PATH [VERB PATH]...: do each, and stop at the first that fails.  */

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int
show (int file)
{
  char text[200];
  ssize_t size = file < 0 ? -1 : read (file, text, sizeof text);
  return size < 0 ? -1 : write (STDOUT_FILENO, text, size);
}

static int
fill (int file)
{
  return file < 0 ? -1 : write (file, "made\n", 5);
}

static int
say (const char *text)
{
  return text ? dprintf (STDOUT_FILENO, "%s\n", text) : -1;
}

static void
clean_up (int number)
{
  say ("caught");
  signal (number, SIG_DFL);
  raise (number);
}

static int
run_in_child (const char *command)
{
  pid_t child = fork ();
  if (child == 0)
    _exit (execlp ("sh", "sh", "-c", command, NULL));
  return child < 0 ? -1 : waitpid (child, NULL, 0);
}

static int
try (const char *verb, char *path)
{
  struct stat status;
  int ends[2];
#define IS(name) strcmp (verb, name) == 0
  if (IS ("spin"))
    for (;;)
      ;
  return IS ("read")     ? show (open (path, O_RDONLY))
         : IS ("write")  ? fill (open (path, O_WRONLY | O_CREAT | O_TRUNC, 0666))
         : IS ("take")   ? show (atoi (path))
         : IS ("give")   ? fill (atoi (path))
         : IS ("divert") ? dup2 (creat (path, 0666), STDOUT_FILENO)
         : IS ("hold")   ? dup2 (open (path, O_RDONLY), 40)
         : IS ("stat")   ? stat (path, &status)
         : IS ("mode")   ? stat (path, &status) ?: dprintf (1, "%o\n", status.st_mode)
         : IS ("chmod")  ? chmod (path, 0666)
         : IS ("fchmod") ? fchmod (atoi (path), 0666)
         : IS ("setuid") ? chmod (path, 04755)
         : IS ("chown")  ? chown (path, -1, -1)
         : IS ("touch")  ? utimensat (AT_FDCWD, path, NULL, 0)
         : IS ("mkdir")  ? mkdir (path, 0777)
         : IS ("mkfifo") ? mkfifo (path, 0666)
         : IS ("remove") ? remove (path)
         : IS ("move")   ? rename (path, "moved")
         : IS ("link")   ? link (path, "linked")
         : IS ("cd")     ? chdir (path) ?: say (getcwd (NULL, 0))
         : IS ("real")   ? say (realpath (path, NULL))
         : IS ("temp")   ? mkstemp (path) < 0 ? -1 : unlink (path)
         : IS ("pipe")   ? pipe (ends)
         : IS ("system") ? system (path)
         : IS ("fork")   ? run_in_child (path)
         : IS ("exec")   ? execlp (path, path, NULL)
         : IS ("kill")   ? kill (atoi (path), 0)
         : IS ("catch")  ? -(signal (atoi (path), clean_up) == SIG_ERR)
         : IS ("say")    ? say (path)
                         : (abort (), 0);
}

/* A VERB after a question mark may fail.  */
int
main (int argc, char **argv)
{
  for (int i = 1; i + 1 < argc; i += 2)
    if (try (argv[i] + (*argv[i] == '?'), argv[i + 1]) < 0 && *argv[i] != '?')
      return perror (argv[i + 1]), 1;
}
