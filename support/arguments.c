/* Matching command-line arguments, and building and running commands.  */

#include "support/arguments.h"

#include <fcntl.h>
#include <glob.h>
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
      const char *rest = argument;
      for (; *patterns && *patterns != ' ' && *patterns != '*'; patterns++)
        rest = rest && *rest == *patterns ? rest + 1 : NULL;
      if (rest && (*patterns == '*' || *rest == '\0'))
        return true;
      while (*patterns == ' ' || *patterns == '*')
        patterns++;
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

const char *
last_matching (const struct arguments *list, const char *patterns)
{
  for (size_t i = list->count; i-- > 0;)
    if (matches (list->items[i], patterns))
      return list->items[i];
  return NULL;
}

void
add_arguments (struct arguments *list, const struct arguments *more)
{
  for (size_t i = 0; i < more->count; i++)
    add_argument (list, more->items[i]);
}

void
add_matching_files (struct arguments *list, const char *folder,
                    const char *pattern)
{
  struct wo_bytes whole = { 0 };
  for (; *folder; folder++)
    {
      if (strchr ("\\*?[{},", *folder))
        wo_put_byte (&whole, '\\');
      wo_put_byte (&whole, *folder);
    }
  wo_put_byte (&whole, '/');
  wo_put_bytes (&whole, pattern, strlen (pattern) + 1);
  glob_t found = { 0 };
  glob ((const char *) whole.data, GLOB_BRACE, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++)
    add_argument (list, xstrdup (found.gl_pathv[i]));
  globfree (&found);
  wo_bytes_free (&whole);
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

/* Run COMMAND.  What it prints goes to the file OUTPUT, unless that is null.
 */

static bool
run_into (const struct arguments *command, const char *output)
{
  const char *program = command->items[0];
  int status = wo_fork_and_wait (NULL);
  if (status == WO_IN_CHILD)
    {
      if (!output
          || dup2 (open (output, O_WRONLY | O_CLOEXEC), STDOUT_FILENO) >= 0)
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

bool
run_command (const struct arguments *command)
{
  return run_into (command, NULL);
}

char *
output_of_command (const struct arguments *command)
{
  char *path = make_memory_file ("", 0);
  if (!run_into (command, path))
    fatal ("%s failed", command->items[0]);
  return (char *) read_file (path).data;
}
