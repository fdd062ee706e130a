/* Directory streams, and the <dirent.h> that portable programs expect.  */

#include "posix.h"

#include <dirent.h>
#include <limits.h>
#include <malloc.h>

#define FILES 150

_Static_assert (sizeof ((struct dirent *) 0)->d_name > NAME_MAX, "sized");

/* As gnulib has it.  */
DIR *
opendirat (int parent, const char *name, int flags, int *file)
{
  return fdopendir (*file = openat (parent, name, O_RDONLY | flags));
}

static int
is_file (const struct dirent *entry)
{
  errno = EIO;
  return entry->d_name[0] != '.';
}

/* Names of every length, so that records straddle the ends of buffers.  */
static void
make_files (void)
{
  char name[NAME_MAX + 1];
  for (int i = 0; i < FILES; i++)
    {
      sprintf (name, "%03d%*s", i, NAME_MAX - 3 - i, "x");
      CHECK (close (creat (name, 0600)) == 0);
    }
}

static void
check_positions (DIR *folder)
{
  static struct dirent copies[FILES + 2];
  long positions[FILES + 2];
  int count = 0;
  for (struct dirent *entry;;)
    {
      long position = telldir (folder);
      if (errno = 0, !(entry = readdir (folder)))
        break;
      CHECK (count < FILES + 2);
      positions[count] = position;
      copies[count++] = *entry;
    }
  CHECK (errno == 0 && count >= FILES && !readdir (folder));

  for (int i = count - 1; i >= 0; i -= 7)
    {
      seekdir (folder, positions[i]);
      CHECK_CASE (SAME (readdir (folder)->d_name, copies[i].d_name), "%d", i);
    }
  rewinddir (folder);
  CHECK (SAME (readdir (folder)->d_name, copies[0].d_name));
}

/* A directory that has been removed is empty, and still has its parent.  */
static void
check_removed (void)
{
  CHECK (mkdir (".a", 0700) == 0 && mkdir (".a/b", 0700) == 0);
  DIR *folder = opendir (".a/b");
  int file = dirfd (folder);
  CHECK (lseek (file, 0, SEEK_SET) == 0);
  CHECK_FAILS (EISDIR, pread (file, &file, 1, 0));
  CHECK (rmdir (".a/b") == 0 && rmdir (".a") == 0 && mkdir (".a", 0700) == 0);
  CHECK_GIVES (NULL, 0, readdir (folder));
  CHECK_FAILS (ENOENT, mkdirat (file, "../c", 0700));
  CHECK (mkdirat (file, "./..//./../.c", 0700) == 0 && rmdir (".c") == 0);
}

int
main (void)
{
  enter_scratch ();
  make_files ();
  int file;
  DIR *folder = opendirat (AT_FDCWD, ".", O_DIRECTORY, &file);
  CHECK (dirfd (folder) == file);
  check_positions (folder);
  CHECK (closedir (folder) == 0);
  CHECK_GIVES (NULL, EBADF, fdopendir (file));

  struct dirent **entries;
  CHECK (scandir (".", &entries, is_file, NULL) == FILES);
  CHECK (scandir (".", &entries, is_file, alphasort) == FILES);
  for (int i = 0; i < FILES; i++)
    {
      CHECK (atoi (entries[i]->d_name) == i && entries[i]->d_type == DT_REG);
#ifdef __wasi__
      CHECK (malloc_usable_size (entries[i]) >= sizeof (struct dirent));
#endif
    }
  CHECK_GIVES (NULL, ENOTDIR, fdopendir (open (entries[0]->d_name, O_RDONLY)));
  CHECK_FAILS (ENOENT, scandir ("none", &entries, NULL, NULL));
#ifndef OTHER_ENGINE
  check_removed ();
#endif
}
