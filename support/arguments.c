/* Matching command-line arguments, and building and running commands.  */

#include "support/arguments.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/containers.h"
#include "support/keeper.h"
#include "support/tool.h"

/* Linux promises 128 KiB for the arguments and the environment together.  */
#define LONGEST_COMMAND (64 << 10)

bool
matches (const char *argument, const char *patterns)
{
  while (*patterns)
    {
      size_t length = strcspn (patterns, " *");
      if (strncmp (argument, patterns, length) == 0
          && (patterns[length] == '*' || argument[length] == '\0'))
        return true;
      patterns += length + strspn (patterns + length, " *");
    }
  return false;
}

const char *
after_prefix (const char *argument, const char *prefix)
{
  size_t length = strlen (prefix);
  return strncmp (argument, prefix, length) == 0 ? argument + length : NULL;
}

void
add_argument (struct arguments *list, const char *argument)
{
  /* A null always follows the last item, as exec wants.  */
  WO_PUSH (*list, argument);
  WO_PUSH (*list, NULL);
  list->count--;
}

bool
has_argument (const struct arguments *list, const char *argument)
{
  for (size_t i = 0; i < list->count; i++)
    if (strcmp (list->items[i], argument) == 0)
      return true;
  return false;
}

void
add_arguments (struct arguments *list, const struct arguments *more)
{
  for (size_t i = 0; i < more->count; i++)
    add_argument (list, more->items[i]);
}

void
shorten_command (struct arguments *command)
{
  size_t length = 0;
  for (size_t i = 0; i < command->count; i++)
    length += strlen (command->items[i]) + 1 + sizeof (char *);
  if (length <= LONGEST_COMMAND)
    return;

  char *text;
  size_t size;
  FILE *stream = open_memstream (&text, &size);
  if (!stream || writeargv ((char *const *) command->items + 1, stream) != 0
      || fclose (stream) != 0)
    fatal ("cannot write a response file: %m");
  command->count = 1;
  add_argument (command, concat ("@", make_memory_file (text, size), NULL));
  free (text);
}

void
become_command (const struct arguments *command)
{
  execv (command->items[0], (char *const *) command->items);
  fatal ("cannot run %s: %m", command->items[0]);
}

bool
run_command (const struct arguments *command)
{
  const char *program = command->items[0];
  int status = wo_fork_and_wait (NULL);
  if (status == WO_IN_CHILD)
    {
      execv (program, (char *const *) command->items);
      complain ("cannot run %s: %m", program);
      _exit (EXIT_FAILURE);
    }
  if (status < 0)
    fatal ("cannot run %s: %m", program);
  if (WIFSIGNALED (status))
    fatal ("%s was killed: %s", program, strsignal (WTERMSIG (status)));
  return WEXITSTATUS (status) == 0;
}
