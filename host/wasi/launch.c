/* What a spawn and an exec have in common.  */

#include "host/wasi/launch.h"

#include <errno.h>
#include <paths.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

void
wo_free_launch (struct wo_launch *launch)
{
  for (int i = 0; i < launch->slot_count; i++)
    wo_release_descriptor (&launch->slots[i].entry.descriptor);
  wo_free_locks (launch->locks);
  free (launch->slots);
  free (launch->arguments ? launch->arguments - 1 : NULL);
  free (launch->environment ? launch->environment - 1 : NULL);
}

char *
wo_guest_string (uint32_t address)
{
  char *text = GUEST (char, address);
  return text && memchr (text, 0, wo_memory_size (wo_guest_memory) - address)
             ? text
             : NULL;
}

/* The guest's list at ADDRESS, which may be null, with room for one more
   string before it and one after.  */
static uint32_t
read_strings (uint32_t address, char ***strings)
{
  size_t count = 0;
  for (const guest_u32 *list; address; count++)
    if (!(list = GUEST_ARRAY (guest_u32, address, count + 1)))
      return WASI_EFAULT;
    else if (!list[count])
      break;
  char **room = calloc (count + 3, sizeof *room);
  if (!room)
    return WASI_ENOMEM;
  *strings = room + 1;
  for (size_t i = 0; i < count; i++)
    if (!(room[i + 1]
          = wo_guest_string (GUEST_ARRAY (guest_u32, address, count)[i])))
      return WASI_EFAULT;
  return WASI_SUCCESS;
}

static uint32_t
copy_table (struct wasmopt_wasi *wasi, struct wo_launch *launch)
{
  pthread_mutex_lock (&wasi->lock);
  uint32_t count = wasi->entry_count;
  launch->slots = calloc (count + 1, sizeof *launch->slots);
  for (uint32_t i = 0; launch->slots && i < count; i++)
    {
      launch->slots[launch->slot_count++]
          = (struct wo_slot){ wasi->entries[i], -1, -1 };
      if (wasi->entries[i].descriptor)
        wasi->entries[i].descriptor->users++;
    }
  launch->file_limit = wasi->command->file_limit;
  pthread_mutex_unlock (&wasi->lock);
  return launch->slots ? WASI_SUCCESS : WASI_ENOMEM;
}

uint32_t
wo_prepare_launch (struct wasmopt_wasi *wasi,
                   const struct wo_execution *wanted, struct wo_launch *launch)
{
  launch->path = wo_guest_string (wanted->path);
  launch->search = wanted->search ? wo_guest_string (wanted->search) : NULL;
  if (!launch->path || (wanted->search && !launch->search))
    return WASI_EFAULT;
  launch->stack_limit = wasi->command->stack_limit;
  TRY (read_strings (wanted->arguments, &launch->arguments));
  TRY (read_strings (wanted->environment, &launch->environment));
  return copy_table (wasi, launch);
}

bool
wo_arrange_descriptors (struct wo_launch *launch)
{
  int count = launch->slot_count;
  for (int i = 0; i < count; i++)
    {
      struct wo_slot *slot = &launch->slots[i];
      int host = wo_host_of (slot);
      if (host != i && wo_is_guests (launch, host)
          && (slot->moved = fcntl (host, F_DUPFD_CLOEXEC, count)) < 0)
        return false;
    }
  for (int i = 0; i < count; i++)
    {
      const struct wo_slot *slot = &launch->slots[i];
      int host = slot->moved >= 0 ? slot->moved : wo_host_of (slot);
      bool closes = slot->entry.closes_on_exec;
      if (host >= 0
          && (host == i ? fcntl (i, F_SETFD, closes ? FD_CLOEXEC : 0)
                        : dup3 (host, i, closes ? O_CLOEXEC : 0))
                 < 0)
        return false;
    }
  return true;
}

static void
execute_file (const struct wo_launch *launch, const char *path,
              bool is_lenient)
{
  char **arguments = launch->arguments, *name = arguments[0];
  if (launch->only_looks)
    {
      if (eaccess (path, X_OK) == 0)
        errno = 0;
      return;
    }
  BLOCK (execve, path, arguments, launch->environment);
  if (errno != ENOEXEC || !is_lenient)
    return;
  arguments[-1] = _PATH_BSHELL;
  arguments[0] = (char *) path;
  BLOCK (execve, _PATH_BSHELL, arguments - 1, launch->environment);
  arguments[0] = name;
  if (errno != ERESTART)
    errno = ENOEXEC;
}

void
wo_execute (const struct wo_launch *launch, bool is_lenient)
{
  if (!launch->search || !*launch->path || strchr (launch->path, '/'))
    {
      execute_file (launch, launch->path, is_lenient);
      return;
    }
  int error = ENOENT;
  size_t size = strlen (launch->path) + 1;
  for (const char *next = launch->search;; next++)
    {
      char path[PATH_MAX];
      size_t length = strcspn (next, ":");
      if (length + size < sizeof path)
        {
          char *end = mempcpy (path, next, length);
          memcpy (length ? stpcpy (end, "/") : end, launch->path, size);
          execute_file (launch, path, is_lenient);
          if (errno == EACCES)
            error = EACCES;
          else if (errno != ENOENT && errno != ENOTDIR)
            return;
        }
      if (!*(next += length))
        break;
    }
  errno = error;
}
