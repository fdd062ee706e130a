/* The door's operations on locks of files, and keeping those of fcntl over an
   exec.  The kernel ends them when the process closes any descriptor for the
   file, and so also one that the guest does not know of.  */

#include "host/wasi/locks.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Few guests use numbers from here on.  From 64 the kernel would enlarge its
   table, for which it waits some milliseconds.  */
#define OUT_OF_THE_WAY 48

static bool
is_same_file (int host, dev_t device, ino_t inode)
{
  struct stat status;
  return fstat (host, &status) == 0 && status.st_dev == device
         && status.st_ino == inode;
}

/* Read a LINE of /proc/self/fdinfo into RANGE, if it is a lock of fcntl.  */
static bool
parse_lock (const char *line, struct flock *range)
{
  char kind, first[24], last[24];
  if (sscanf (line, "lock: %*s POSIX %*s %c%*s %*s %*s %23s %23s", &kind,
              first, last)
      != 3)
    return false;
  *range = (struct flock){ .l_type = kind == 'W' ? F_WRLCK : F_RDLCK,
                           .l_start = atoll (first) };
  if (strcmp (last, "EOF") != 0)
    range->l_len = atoll (last) - range->l_start + 1;
  return true;
}

void
wo_list_locks (const struct wo_descriptor *file, int number,
               struct wo_held_lock **list)
{
  char path[sizeof "/proc/thread-self/fdinfo/2147483647"], line[256];
  struct stat status;
  if (file->type != TYPE_REGULAR_FILE || fstat (file->host, &status) != 0)
    return;
  snprintf (path, sizeof path, "/proc/thread-self/fdinfo/%d", file->host);
  FILE *facts = fopen (path, "re");
  if (!facts)
    return;
  struct wo_held_lock *lock;
  for (struct flock range; fgets (line, sizeof line, facts);)
    if (parse_lock (line, &range) && (lock = malloc (sizeof *lock)))
      {
        *lock = (struct wo_held_lock){ number, status.st_dev, status.st_ino,
                                       range, *list };
        *list = lock;
      }
  fclose (facts);
}

void
wo_free_locks (struct wo_held_lock *list)
{
  for (struct wo_held_lock *next; list; list = next)
    {
      next = list->next;
      free (list);
    }
}

bool
wo_is_locked (const struct wo_held_lock *list, int host)
{
  for (; list; list = list->next)
    if (is_same_file (host, list->device, list->inode))
      return true;
  return false;
}

/* Whether the process has a lock on FILE, through any descriptor.  This and
   the next need the table's lock.  */
static bool
has_lock_on (const struct wasmopt_wasi *wasi, const struct wo_descriptor *file)
{
  struct stat status;
  struct wo_held_lock *list = NULL;
  if (fstat (file->host, &status) != 0)
    return true;
  for (uint32_t i = 0; i < wasi->entry_count && !list; i++)
    {
      const struct wo_descriptor *other = wasi->entries[i].descriptor;
      if (other && is_same_file (other->host, status.st_dev, status.st_ino))
        wo_list_locks (other, i, &list);
    }
  bool has_one = list != NULL;
  wo_free_locks (list);
  return has_one;
}

/* An exec must close the host's descriptor if the guest has another file under
   its number.  Before the first lock it can still be moved, if the only users
   are the caller and the guest's NUMBER.  */
static void
move_out_of_the_way (const struct wasmopt_wasi *wasi,
                     struct wo_descriptor *file, uint32_t number)
{
  if (file->host <= STDERR_FILENO || file->host >= OUT_OF_THE_WAY
      || file->host == (int) number || file->users != 2
      || number >= wasi->entry_count
      || wasi->entries[number].descriptor != file || has_lock_on (wasi, file))
    return;
  int moved = fcntl (file->host, F_DUPFD_CLOEXEC, OUT_OF_THE_WAY);
  if (moved < 0)
    return;
  close (file->host);
  file->host = moved;
}

wo_answer
wo_door_lock_file (struct wasmopt_wasi *wasi, uint32_t number,
                   uint32_t operation)
{
  HELD (file);
  TRY (wo_wasi_find (wasi, number, 0, &file));
  if (operation & ~(LOCK_SH | LOCK_EX | LOCK_NB | LOCK_UN))
    return WASI_EINVAL;
  return wo_wasi_outcome (BLOCK (flock, file->host, operation));
}

wo_answer
wo_door_lock_range (struct wasmopt_wasi *wasi, uint32_t number,
                    uint32_t action, uint32_t address)
{
  static const int commands[] = { [WO_LOCK_TEST] = F_GETLK,
                                  [WO_LOCK_TRY] = F_SETLK,
                                  [WO_LOCK_WAIT] = F_SETLKW };
  HELD (file);
  struct wo_lock lock;
  TRY (wo_wasi_find (wasi, number, 0, &file));
  TRY (wo_copy_in (&lock, address, sizeof lock));
  if (action >= COUNT_OF (commands))
    return WASI_EINVAL;
  if (wasi->has_all_files && action != WO_LOCK_TEST
      && file->type == TYPE_REGULAR_FILE
      && !atomic_exchange (&file->has_been_locked, true))
    {
      pthread_mutex_lock (&wasi->lock);
      move_out_of_the_way (wasi, file, number);
      pthread_mutex_unlock (&wasi->lock);
    }
  wasi->has_locked = true;
  struct flock range = { .l_type = lock.type,
                         .l_whence = lock.whence,
                         .l_start = lock.start,
                         .l_len = lock.length };
  TRY (wo_wasi_outcome (BLOCK (fcntl, file->host, commands[action], &range)));
  lock = (struct wo_lock){ range.l_start,  range.l_len, range.l_type,
                           range.l_whence, range.l_pid, 0 };
  return wo_copy_out (address, &lock, sizeof lock);
}
