/* Listing directories.

   wasi-libc's entries end with their names, so a program that copies a whole
   struct dirent would read past them.  Its telldir also loses half of the
   engine's position, and its scandir must be given an order.  */

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>
#include <wasi/api.h>
#include <wasi/libc-nocwd.h>

#include "runtime/posix/layer.h"

/* Hosts that count a name in characters allow more bytes than NAME_MAX.  */
#define LONGEST_NAME 1023

struct _DIR
{
  int file;
  __wasi_dircookie_t cookie; /* The engine's position of the next entry.  */

  /* The positions that telldir has given out, by their numbers.  */
  __wasi_dircookie_t *marks;
  size_t mark_count;

  union
  {
    struct dirent entry;
    char room[offsetof (struct dirent, d_name) + LONGEST_NAME + 1];
  };

  /* What the engine last gave, which may end with a part of an entry.  */
  size_t filled, taken;
  bool is_last;
  uint8_t records[4096];
};

static void
move_to (DIR *folder, __wasi_dircookie_t cookie)
{
  folder->cookie = cookie;
  folder->filled = folder->taken = 0;
  folder->is_last = false;
}

OFFERED DIR *
fdopendir (int file)
{
  __wasi_fdstat_t status;
  int error = __wasi_fd_fdstat_get (file, &status);
  if (error || status.fs_filetype != __WASI_FILETYPE_DIRECTORY)
    return fail_with_null (error ?: ENOTDIR);
  DIR *folder = calloc (1, sizeof *folder);
  if (folder)
    folder->file = file;
  return folder;
}

OFFERED int
dirfd (DIR *folder)
{
  return folder->file;
}

OFFERED int
fdclosedir (DIR *folder)
{
  int file = folder->file;
  free (folder->marks);
  free (folder);
  return file;
}

static bool
refill (DIR *folder)
{
  move_to (folder, folder->cookie);
  __wasi_size_t filled;
  int error
      = __wasi_fd_readdir (folder->file, folder->records,
                           sizeof folder->records, folder->cookie, &filled);
  if (error)
    {
      /* A directory that has been removed is empty.  */
      if (error != ENOENT)
        errno = error;
      return false;
    }
  folder->filled = filled;
  folder->is_last = filled < sizeof folder->records;
  return true;
}

/* Read the head of the next record, and return whether enough of the rest is
   there to go on.  */
static bool
peek (const DIR *folder, __wasi_dirent_t *head)
{
  size_t left = folder->filled - folder->taken;
  if (left < sizeof *head)
    return false;
  memcpy (head, folder->records + folder->taken, sizeof *head);
  return head->d_namlen <= left - sizeof *head
         || head->d_namlen > LONGEST_NAME;
}

OFFERED struct dirent *
readdir (DIR *folder)
{
  __wasi_dirent_t head;
  while (!peek (folder, &head))
    if (folder->is_last || !refill (folder))
      return NULL;
  if (head.d_namlen > LONGEST_NAME)
    {
      move_to (folder, head.d_next);
      return fail_with_null (EOVERFLOW);
    }

  folder->entry.d_ino = head.d_ino;
  folder->entry.d_type = head.d_type;
  char *name = folder->room + offsetof (struct dirent, d_name);
  memcpy (name, folder->records + folder->taken + sizeof head, head.d_namlen);
  name[head.d_namlen] = '\0';
  folder->taken += sizeof head + head.d_namlen;
  folder->cookie = head.d_next;
  return &folder->entry;
}

OFFERED void
rewinddir (DIR *folder)
{
  move_to (folder, __WASI_DIRCOOKIE_START);
}

/* A position that fits is its own number.  The others count down from -2.  */
OFFERED long
telldir (DIR *folder)
{
  if (folder->cookie <= LONG_MAX)
    return folder->cookie;
  size_t count = folder->mark_count;
  if (count == 0 || folder->marks[count - 1] != folder->cookie)
    {
      void *marks = reallocarray (folder->marks, count + 1, sizeof (uint64_t));
      if (!marks)
        return -1;
      folder->marks = marks;
      folder->marks[folder->mark_count++] = folder->cookie;
    }
  return -1 - (long) folder->mark_count;
}

OFFERED void
seekdir (DIR *folder, long position)
{
  size_t mark = -2 - (unsigned long) position;
  if (position >= 0)
    move_to (folder, position);
  else if (mark < folder->mark_count)
    move_to (folder, folder->marks[mark]);
}

struct entries
{
  struct dirent **items;
  size_t count, capacity;
};

static bool
add_copy (struct entries *entries, const struct dirent *entry)
{
  if (entries->count == entries->capacity)
    {
      entries->capacity = 2 * entries->count + 16;
      struct dirent **items = reallocarray (entries->items, entries->capacity,
                                            sizeof (struct dirent *));
      if (!items)
        return false;
      entries->items = items;
    }
  size_t size = MAX (sizeof *entry, offsetof (struct dirent, d_name)
                                        + strlen (entry->d_name) + 1);
  struct dirent *copy = malloc (size);
  if (copy)
    entries->items[entries->count++] = memcpy (copy, entry, size);
  return copy;
}

/* libc's scandir and scandirat end here.  */
OFFERED int
__wasilibc_nocwd_scandirat (int parent, const char *path,
                            struct dirent ***result,
                            int (*is_wanted) (const struct dirent *),
                            int (*compare) (const struct dirent **,
                                            const struct dirent **))
{
  DIR *folder = __wasilibc_nocwd_opendirat (parent, path);
  if (!folder)
    return -1;
  struct entries entries = { 0 };
  int saved_errno = errno;
  for (struct dirent *entry; errno = 0, (entry = readdir (folder));)
    if ((!is_wanted || is_wanted (entry)) && !add_copy (&entries, entry))
      break;
  int error = errno;
  closedir (folder);
  if (error)
    {
      while (entries.count > 0)
        free (entries.items[--entries.count]);
      free (entries.items);
      return fail (error);
    }

  if (compare && entries.items)
    qsort (entries.items, entries.count, sizeof (struct dirent *),
           (int (*) (const void *, const void *)) compare);
  errno = saved_errno;
  *result = entries.items;
  return entries.count;
}
