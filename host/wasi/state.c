/* Making and ending a guest's WASI, as wasmopt.h offers it to C programs.  */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/wasi/wasi.h"

/* Duplicates cost the host no descriptor, so its own limit would not do.  */
#define MOST_ENTRIES (1 << 20)

/* A copy of the null-terminated STRINGS, in one allocation.  */
static char **
copy_strings (char *const *strings)
{
  size_t count = 0, size = 0;
  for (; strings && strings[count]; count++)
    size += strlen (strings[count]) + 1;
  char **copy = calloc (1, (count + 1) * sizeof *copy + size);
  if (!copy)
    return NULL;
  char *text = (char *) (copy + count + 1);
  for (size_t i = 0; i < count; i++)
    {
      copy[i] = text;
      text = stpcpy (text, strings[i]) + 1;
    }
  return copy;
}

wasmopt_wasi *
wo_new_wasi (char *const *arguments, char *const *environment)
{
  wasmopt_wasi *wasi = calloc (1, sizeof *wasi);
  if (!wasi)
    return NULL;
  pthread_mutex_init (&wasi->lock, NULL);
  wasi->entry_limit = MOST_ENTRIES;
  wasi->arguments = copy_strings (arguments);
  wasi->environment = copy_strings (environment);
  wasi->here = wo_open_mount (NULL, "");
  if (wasi->arguments && wasi->environment && wasi->here)
    return wasi;
  wasmopt_wasi_free (wasi);
  return NULL;
}

wasmopt_wasi *
wasmopt_wasi_new (char *const *arguments, char *const *environment)
{
  wasmopt_wasi *wasi = wo_new_wasi (arguments, environment);
  for (int number = 0; wasi && number <= STDERR_FILENO; number++)
    wasmopt_wasi_set_stream (wasi, number, number);
  return wasi;
}

void
wasmopt_wasi_free (wasmopt_wasi *wasi)
{
  if (!wasi)
    return;
  for (uint32_t number = 0; number < wasi->entry_count; number++)
    wo_release_descriptor (&wasi->entries[number].descriptor);
  wo_release_descriptor (&wasi->here);
  wo_free_mounts (wasi);
  pthread_mutex_destroy (&wasi->lock);
  free (wasi->entries);
  free (wasi->arguments);
  free (wasi->environment);
  free (wasi);
}

int
wasmopt_wasi_set_stream (wasmopt_wasi *wasi, int number, int descriptor)
{
  if (number < 0 || number > STDERR_FILENO)
    {
      errno = EINVAL;
      return -1;
    }
  wo_wasi_fd_close (wasi, number);
  return descriptor != -1 && wo_wasi_pass (wasi, number, descriptor, true) ? -1
                                                                           : 0;
}

int
wasmopt_wasi_grant (wasmopt_wasi *wasi, const char *directory,
                    const char *name, int flags)
{
  name = name ? name : directory;
  struct wo_mount *mount = wo_mount_directory (
      wasi, directory, name, flags & WASMOPT_GRANT_READ_ONLY);
  return mount && wo_offer_directory (wasi, wo_open_mount (mount, NULL), name)
             ? 0
             : -1;
}
