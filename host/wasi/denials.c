/* Telling the user which flag would grant what the sandbox has denied.  A
   program may get by without it, so this waits until the program fails.  */

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/wasi/command.h"

static bool
explains_denials (const wasmopt_wasi *wasi)
{
  return wasi->command && wasi->command->settings.files == WO_FILES_NEARBY;
}

/* This takes over PATH, which is null for a want of trust.  */
static void
note (wasmopt_wasi *wasi, char *path, bool changes)
{
  struct wo_command *command = wasi->command;
  pthread_mutex_lock (&wasi->lock);
  free (command->denied_path);
  command->denied_path = path;
  command->denied_change = changes;
  command->denied_trust = !path;
  pthread_mutex_unlock (&wasi->lock);
}

void
wo_note_denial (wasmopt_wasi *wasi, const char *path, bool changes)
{
  /* No flag would let it read a file that is not there.  */
  path = *path ? path : "/";
  char *copy = explains_denials (wasi) && (changes || access (path, F_OK) == 0)
                   ? strdup (path)
                   : NULL;
  if (copy)
    note (wasi, copy, changes);
}

uint32_t
wo_need_trust (wasmopt_wasi *wasi)
{
  if (wasi->has_all_files)
    return WASI_SUCCESS;
  if (explains_denials (wasi))
    note (wasi, NULL, false);
  return WASI_EPERM;
}

/* Cut PATH down to the nearest directory that exists.  */
static void
cut_to_directory (char *path)
{
  struct stat status;
  while (stat (path, &status) != 0 || !S_ISDIR (status.st_mode))
    {
      char *slash = strrchr (path, '/');
      if (slash == path)
        {
          path[1] = '\0';
          return;
        }
      *slash = '\0';
    }
}

/* The guest chose TEXT, and must not steer the terminal through us.  */
static char *
made_printable (char *text)
{
  for (char *next = text; *next; next++)
    if (iscntrl ((unsigned char) *next))
      *next = '?';
  return text;
}

void
wo_explain_denial (wasmopt_wasi *wasi)
{
  const struct wo_command *command = wasi->command;
  pthread_mutex_lock (&wasi->lock);
  char *path = command->denied_path;
  if (command->denied_trust)
    wo_report (&command->settings,
               "it was denied something beyond its files, such as starting "
               "or signalling a process; --all-files would allow that");
  else if (path
           && (wo_path_beneath (path, "/dev")
               || wo_path_beneath (path, "/proc")))
    wo_report (&command->settings,
               "it was denied %s; --all-files would grant that",
               made_printable (path));
  else if (path)
    {
      char *directory = strdupa (path);
      cut_to_directory (directory);
      wo_report (&command->settings,
                 "it was denied %s; %s=%s would grant that",
                 made_printable (path),
                 command->denied_change ? "--dir" : "--read-only-dir",
                 made_printable (directory));
    }
  pthread_mutex_unlock (&wasi->lock);
}
