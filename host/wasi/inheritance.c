/* Describing what a process has from its parent.  `wasmopt run` has this file
   too.  */

#include "host/wasi/inheritance.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static void
write_signals (FILE *out)
{
  unsigned long ignored = 0, blocked = 0;
  sigset_t mask;
  sigprocmask (SIG_BLOCK, NULL, &mask);
  for (int number = NSIG - 1; number > 0; number--)
    {
      struct sigaction action;
      ignored = ignored << 1
                | (sigaction (number, NULL, &action) == 0
                   && action.sa_handler == SIG_IGN);
      blocked = blocked << 1 | (sigismember (&mask, number) == 1);
    }
  fprintf (out, "%lu,%lu,", ignored, blocked);
}

static void
write_limit (FILE *out, int resource)
{
  struct rlimit limit;
  getrlimit (resource, &limit);
  fprintf (out, "%lu,", limit.rlim_cur);
}

static void
write_descriptor (FILE *out, int number)
{
  if (fcntl (number, F_GETFD) == 0)
    fprintf (out, "%d,", number);
}

static void
write_other_descriptors (FILE *out)
{
  DIR *listing = opendir ("/proc/self/fd");
  if (!listing)
    return;
  for (const struct dirent *entry; (entry = readdir (listing));)
    if (atoi (entry->d_name) > STDERR_FILENO)
      write_descriptor (out, atoi (entry->d_name));
  closedir (listing);
}

static char *
describe (bool is_plain)
{
  char *text;
  size_t size;
  FILE *out = open_memstream (&text, &size);
  if (!out)
    return NULL;
  if (is_plain)
    fputs ("0,0,", out);
  else
    write_signals (out);
  write_limit (out, RLIMIT_STACK);
  write_limit (out, RLIMIT_NOFILE);
  if (is_plain)
    fputs ("0,1,2,", out);
  else
    {
      for (int number = 0; number <= STDERR_FILENO; number++)
        write_descriptor (out, number);
      write_other_descriptors (out);
    }
  return fclose (out) == 0 ? text : NULL;
}

char *
wo_describe_inheritance (void)
{
  return describe (false);
}

char *
wo_plain_inheritance (void)
{
  return describe (true);
}
