/* The interpreter of file_operations.py's scripts.  The first argument is
   the directory to work in.  Each other is an operation, and gets a line of
   output.

   An operation is a name and then words: numbers, paths and others.  A path
   starts with F if a last link is followed and N if not, and then with a
   descriptor's slot, `c' for AT_FDCWD, or `-' for a function that takes none.
   `@' stands for the directory.

   The native build skips what would leave that directory, and says so.  Other
   builds then get that operation after a `!', and must fail at it.  */

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#define COUNT(array) (sizeof (array) / sizeof *(array))
#define MOST_BYTES 6000
#define MOST_ENTRIES 2000

/* What `sweep' makes starts with this, and may or may not be listed.  */
#define NEW "new-"

struct path
{
  bool follows, is_plain;
  int base;
  char text[PATH_MAX];
};

/* The words of the present operation, by kind.  */
static struct path paths[2], *const first = paths, *const second = paths + 1;
static long long numbers[5];
static const char *words[3];

static const char *home;
static int slots[] = { -1, -1, -1, -1 };
#define SLOT slots[numbers[0]]

/* Printing.  */

static const char *
name_of_error (int error)
{
#define NAME(name)                                                            \
  {                                                                           \
    name, #name                                                               \
  }
  static const struct
  {
    int error;
    const char *name;
  } names[]
      = { NAME (EACCES), NAME (EBADF),   NAME (EBUSY),       NAME (EEXIST),
          NAME (EINVAL), NAME (EISDIR),  NAME (ELOOP),       NAME (ENODEV),
          NAME (ENOENT), NAME (ENOTDIR), NAME (ENOTEMPTY),   NAME (ENOTSUP),
          NAME (EPERM),  NAME (EFBIG),   NAME (ENAMETOOLONG) };
  for (size_t i = 0; i < COUNT (names); i++)
    if (names[i].error == error)
      return names[i].name;
  return strerror (error);
}

static void
show_result (long long result)
{
  if (result < 0)
    printf ("%s ", name_of_error (errno));
  else
    printf ("%lld ", result);
}

static int
show_text (const char *text)
{
  if (text)
    printf ("'%s' ", text);
  return text ? 0 : -1;
}

static long long
show_bytes (const char *bytes, long long size)
{
  unsigned hash = 0;
  for (long long i = 0; i < size; i++)
    hash = hash * 31 + (unsigned char) bytes[i];
  if (size > 0)
    printf ("#%x ", hash);
  return size;
}

static void
show_time (struct timespec when)
{
  if (llabs (when.tv_sec - time (NULL)) < 24LL * 60 * 60)
    printf ("now ");
  else
    printf ("%lld.%ld ", (long long) when.tv_sec, when.tv_nsec);
}

/* Looking at a directory or a link may change its time of access.  */
static int
show_status (int result, const struct stat *status)
{
  if (result != 0)
    return result;
  printf ("%s %o links=%d block=%d ",
          S_ISDIR (status->st_mode)   ? "directory"
          : S_ISLNK (status->st_mode) ? "link"
                                      : "file",
          status->st_mode & ALLPERMS, (int) status->st_nlink,
          (int) status->st_blksize);
  show_time (status->st_mtim);
  if (!S_ISDIR (status->st_mode))
    printf ("size=%lld ", (long long) status->st_size);
  if (S_ISREG (status->st_mode))
    show_time (status->st_atim);
  return 0;
}

/* Descriptors.  */

static char buffer[MOST_BYTES];

/* SIZE bytes that no other write has.  */
static const char *
new_bytes (long long size)
{
  static unsigned state;
  for (long long i = 0; i < size; i++)
    buffer[i] = (char) ((state = state * 69069 + 1) >> 24);
  return buffer;
}

static int
open_first (const char *letters, mode_t mode)
{
  int flags = !strchr (letters, 'w')  ? O_RDONLY
              : strchr (letters, 'r') ? O_RDWR
                                      : O_WRONLY;
  static const char others[] = "acdtx";
  static const int other_flags[]
      = { O_APPEND, O_CREAT, O_DIRECTORY, O_TRUNC, O_EXCL };
  for (size_t i = 0; i < COUNT (other_flags); i++)
    flags |= strchr (letters, others[i]) ? other_flags[i] : 0;
  flags |= first->follows ? 0 : O_NOFOLLOW;
  return first->is_plain ? open (first->text, flags, mode)
                         : openat (first->base, first->text, flags, mode);
}

/* Its number is not shown, for a sandbox's directories have the first.  */
static int
keep (int file)
{
  if (file < 0)
    return -1;
  close (SLOT);
  SLOT = file;
  return 0;
}

static int
forget (void)
{
  int file = SLOT;
  SLOT = -1;
  return close (file);
}

static int
append_or_not (void)
{
  int old = fcntl (SLOT, F_GETFL);
  if (old < 0)
    return -1;
  printf ("%s%s%s ", (old & O_ACCMODE) != O_WRONLY ? "r" : "",
          (old & O_ACCMODE) != O_RDONLY ? "w" : "", old & O_APPEND ? "a" : "");
  return fcntl (SLOT, F_SETFL, numbers[1] ? old | O_APPEND : old & ~O_APPEND);
}

static bool
is_directory (int file)
{
  struct stat status;
  return fstat (file, &status) == 0 && S_ISDIR (status.st_mode);
}

/* Offsets in a directory mean what the file system likes.  */
static long long
seek (void)
{
  static const int origins[] = { SEEK_SET, SEEK_CUR, SEEK_END };
  return is_directory (SLOT) ? 0
                             : lseek (SLOT, numbers[1], origins[numbers[2]]);
}

static long long
map (void)
{
  struct stat status;
  size_t size = fstat (SLOT, &status) == 0 && S_ISREG (status.st_mode)
                    ? status.st_size
                    : 1;
  char *view = mmap (NULL, size, PROT_READ,
                     numbers[1] ? MAP_SHARED : MAP_PRIVATE, SLOT, 0);
  if (view == MAP_FAILED)
    return -1;
  show_bytes (view, (long long) size);
  return munmap (view, size);
}

/* Streams.  Libraries differ in when they fill and flush their buffers, so
   each stream is opened, used and closed in one operation.  */

static void
take_step (FILE *stream, char step, long count)
{
  errno = 0;
  switch (step)
    {
    case 'r':
      show_result (
          show_bytes (buffer, (long long) fread (buffer, 1, count, stream)));
      break;
    case 'w':
      show_result ((long long) fwrite (new_bytes (count), 1, count, stream));
      break;
    case 'f':
      show_result (fflush (stream));
      break;
    case 't':
      show_result (ftell (stream));
      break;
    default:
      show_result (fseek (stream, count,
                          step == 's'   ? SEEK_SET
                          : step == 'e' ? SEEK_END
                                        : SEEK_CUR));
    }
}

/* STEPS is like "w10,t0,s3,r5".  */
static int
use_stream (FILE *stream, const char *steps)
{
  if (!stream)
    return -1;
  while (*steps && !is_directory (fileno (stream)))
    {
      char *end;
      take_step (stream, *steps, strtol (steps + 1, &end, 10));
      steps = end + (*end == ',');
    }
  /* glibc's fseek may read, which changes the time of access.  So always do.
   */
  fflush (stream);
  show_result (pread (fileno (stream), buffer, 1, 0));
  return fclose (stream);
}

static FILE *
adopt (int file, const char *mode)
{
  FILE *stream = file < 0 ? NULL : fdopen (file, mode);
  if (file >= 0 && !stream)
    close (file);
  return stream;
}

static FILE *
reopen (const char *mode)
{
  FILE *old = fopen (".", "r");
  return old ? freopen (first->text, mode, old) : NULL;
}

/* Times.  */

static const struct timespec *
given_times (void)
{
  static struct timespec times[2];
  for (int i = 0; i < 2; i++)
    {
      long long part = numbers[2 + 2 * i];
      times[i].tv_sec = numbers[1 + 2 * i];
      times[i].tv_nsec = part == -1   ? UTIME_NOW
                         : part == -2 ? UTIME_OMIT
                                      : (long) part;
    }
  return *words[0] ? NULL : times;
}

static int
set_times (void)
{
  const struct timespec *times = given_times ();
  if (!first->is_plain)
    return utimensat (first->base, first->text, times,
                      first->follows ? 0 : AT_SYMLINK_NOFOLLOW);
  struct timeval coarse[] = { { numbers[1], numbers[2] / 1000 },
                              { numbers[3], numbers[4] / 1000 } };
  struct utimbuf whole = { numbers[1], numbers[3] };
  if (first->follows && numbers[0])
    return utime (first->text, times ? &whole : NULL);
  return (first->follows ? utimes : lutimes) (first->text,
                                              times ? coarse : NULL);
}

/* Directories.  */

static int
compare_texts (const void *one, const void *other)
{
  return strcmp (*(char *const *) one, *(char *const *) other);
}

static char *
describe_entry (const struct dirent *entry)
{
  char *text;
  if (asprintf (&text, "%s%s", entry->d_name,
                entry->d_type == DT_DIR   ? "/"
                : entry->d_type == DT_LNK ? "@"
                                          : "")
      < 0)
    abort ();
  return text;
}

static void
change_entry (int folder, const char *name, char action)
{
  char other[PATH_MAX];
  snprintf (other, sizeof other, NEW "%s", name);
  if (action == 'u')
    unlinkat (folder, name, 0);
  else if (action == 'r')
    renameat (folder, name, folder, other);
  else if (action == 'l')
    linkat (folder, name, folder, other, 0);
}

/* List a directory, and unlink, rename or link each entry as it comes.  */
static int
sweep (void)
{
  int file = first->is_plain ? -1 : open_first ("rd", 0);
  DIR *folder = first->is_plain ? opendir (first->text)
                : file < 0      ? NULL
                                : fdopendir (file);
  if (!folder)
    return -1;
  if (numbers[0] && readdir (folder))
    rewinddir (folder);

  static char *seen[MOST_ENTRIES];
  int count = 0;
  for (struct dirent *entry;
       errno = 0, count < MOST_ENTRIES && (entry = readdir (folder));)
    if (strncmp (entry->d_name, NEW, strlen (NEW)) != 0)
      {
        seen[count++] = describe_entry (entry);
        change_entry (dirfd (folder), entry->d_name, *words[0]);
      }
  show_result (errno ? -1 : count);
  qsort (seen, count, sizeof *seen, compare_texts);
  for (int i = 0; i < count; i++)
    {
      printf ("%.8s ", seen[i]);
      free (seen[i]);
    }
  return closedir (folder);
}

static int
scan (void)
{
  struct dirent **entries;
  int count = scandir (first->text, &entries, NULL, alphasort);
  for (int i = 0; i < count; i++)
    {
      printf ("%.8s ", entries[i]->d_name);
      free (entries[i]);
    }
  if (count >= 0)
    free (entries);
  return count;
}

/* Make more entries than one read of a directory gives.  */
static int
crowd (void)
{
  int folder = open_first ("rd", 0), result = folder;
  for (int i = 0; result >= 0 && i < numbers[0]; i++)
    {
      char name[NAME_MAX + 1];
      snprintf (name, sizeof name, "%d-%0*d", i, 60 + 3 * i, 0);
      result = symlinkat ("f", folder, name);
    }
  if (folder >= 0)
    close (folder);
  return result;
}

/* The operations.  */

static char text[PATH_MAX];
static struct stat found;

static const char *
link_text (ssize_t length)
{
  if (length >= 0)
    text[length] = '\0';
  return length < 0 ? NULL : text;
}

/* If both paths are wrong, POSIX allows the error of either.  */
static int
settle_error (int result)
{
  if (result != 0 && second->base != AT_FDCWD && !is_directory (second->base))
    errno = ENOTDIR;
  return result;
}

/* Call NAME, or NAME##at with more arguments at the end.  */
#define EITHER(name, arguments, ...)                                          \
  (first->is_plain                                                            \
       ? name (first->text UNWRAP arguments)                                  \
       : name##at (first->base, first->text UNWRAP arguments, ##__VA_ARGS__))
#define UNWRAP(...) , ##__VA_ARGS__
#define BOTH first->base, first->text, second->base, second->text

/* clang-format off */
#define OPERATIONS(X) \
  X (open, keep (open_first (words[0], numbers[1]))) \
  X (dup, keep (dup (slots[numbers[1]]))) \
  X (close, forget ()) \
  X (append, append_or_not ()) \
  X (seek, seek ()) \
  X (read, show_bytes (buffer, read (SLOT, buffer, numbers[1]))) \
  X (pread, show_bytes (buffer, pread (SLOT, buffer, numbers[1], numbers[2]))) \
  X (write, write (SLOT, new_bytes (numbers[1]), numbers[1])) \
  X (pwrite, pwrite (SLOT, new_bytes (numbers[1]), numbers[1], numbers[2])) \
  X (map, map ()) \
  X (sync, numbers[1] ? fdatasync (SLOT) : fsync (SLOT)) \
  X (ftruncate, ftruncate (SLOT, numbers[1])) \
  X (truncate, truncate (first->text, numbers[0])) \
  X (fopen, use_stream (fopen (first->text, words[0]), words[1])) \
  X (freopen, use_stream (reopen (words[0]), words[1])) \
  X (fdopen, use_stream (adopt (open_first (words[2], 0644), words[0]), words[1])) \
  X (fstat, show_status (fstat (SLOT, &found), &found)) \
  X (stat, show_status ( \
     first->is_plain ? (first->follows ? stat : lstat) (first->text, &found) \
     : fstatat (first->base, first->text, &found, \
                first->follows ? 0 : AT_SYMLINK_NOFOLLOW), &found)) \
  X (access, first->is_plain ? access (first->text, numbers[0]) \
     : faccessat (first->base, first->text, numbers[0], 0)) \
  X (umask, umask (numbers[0])) \
  X (chmod, first->is_plain ? chmod (first->text, numbers[0]) \
     : fchmodat (first->base, first->text, numbers[0], 0)) \
  X (fchmod, fchmod (SLOT, numbers[1])) \
  X (times, set_times ()) \
  X (ftimes, futimens (SLOT, given_times ())) \
  X (mkdir, EITHER (mkdir, (numbers[0]))) \
  X (unlink, EITHER (unlink, (), 0)) \
  X (rmdir, first->is_plain ? rmdir (first->text) \
     : unlinkat (first->base, first->text, AT_REMOVEDIR)) \
  X (remove, remove (first->text)) \
  X (rename, first->is_plain ? rename (first->text, second->text) \
     : settle_error (renameat (BOTH))) \
  X (link, first->is_plain ? link (first->text, second->text) \
     : settle_error (linkat (BOTH, first->follows ? AT_SYMLINK_FOLLOW : 0))) \
  X (symlink, first->is_plain ? symlink (words[0], first->text) \
     : symlinkat (words[0], first->base, first->text)) \
  X (readlink, show_text (link_text (EITHER (readlink, (text, numbers[0]))))) \
  X (realpath, show_text (realpath (first->text, text))) \
  X (getcwd, show_text (getcwd (text, sizeof text))) \
  X (chdir, chdir (first->text)) \
  X (fchdir, fchdir (SLOT)) \
  X (sweep, sweep ()) \
  X (scan, scan ()) \
  X (crowd, crowd ())
/* clang-format on */

#define DEFINE(name, call)                                                    \
  static long long do_##name (void)                                           \
  {                                                                           \
    return call;                                                              \
  }
OPERATIONS (DEFINE)

static long long
perform (const char *name)
{
#define ROW(name, call) { #name, do_##name },
  static const struct
  {
    const char *name;
    long long (*function) (void);
  } table[] = { OPERATIONS (ROW) };
  for (size_t i = 0; i < COUNT (table); i++)
    if (strcmp (name, table[i].name) == 0)
      return table[i].function ();
  fprintf (stderr, "error: no operation is called %s\n", name);
  exit (EXIT_FAILURE);
}

/* Return how many paths there are.  */
static int
read_words (char *line)
{
  int path_count = 0, number_count = 0, word_count = 0;
  words[0] = "";
  for (const char *word; (word = strsep (&line, " "));)
    if (*word == 'F' || *word == 'N')
      {
        struct path *path = &paths[path_count++];
        path->follows = *word == 'F';
        path->is_plain = word[1] == '-';
        path->base = word[1] >= '0' && word[1] <= '3' ? slots[word[1] - '0']
                                                      : AT_FDCWD;
        bool is_absolute = word[2] == '@';
        stpcpy (stpcpy (path->text, is_absolute ? home : ""),
                word + 2 + is_absolute);
      }
    else if (*word && strchr ("-0123456789", *word))
      numbers[number_count++] = strtoll (word, NULL, 0);
    else
      words[word_count++] = word;
  return path_count;
}

#ifndef __wasi__

#define MOST_LINKS 40

/* FOLDER may be AT_FDCWD, or not be open.  */
static bool
is_home (int folder)
{
  struct stat one, other;
  if (stat (home, &one) != 0)
    abort ();
  if (fstatat (folder, "", &other, AT_EMPTY_PATH) != 0 && errno != EBADF)
    abort ();
  return folder != -1 && one.st_ino == other.st_ino;
}

static int
count_parents (const char *names)
{
  int count = 0;
  for (; (names = strstr (names, "..")); names += 2)
    count++;
  return count;
}

/* At most how many levels NAMES climb above home, from FOLDER.  */
static int
climb (int folder, const char *names, bool follows, int links)
{
  bool is_absolute = *names == '/';
  names += is_absolute ? strlen (home) : 0;
  names += strspn (names, "/");
  size_t length = is_absolute ? 0 : strcspn (names, "/");
  const char *name = is_absolute ? home : strndupa (names, length);
  const char *rest = names + length;
  if (strcmp (name, "..") == 0 && is_home (folder))
    return count_parents (names);

  char target[PATH_MAX];
  ssize_t size = readlinkat (folder, name, target, sizeof target);
  if (size > 0 && (follows || *rest) && links < MOST_LINKS)
    {
      snprintf (target + size, sizeof target - size, "%s", rest);
      return climb (folder, target, follows, links + 1);
    }
  int next = openat (folder, name, O_PATH | O_DIRECTORY | O_NOFOLLOW);
  if (next < 0)
    return 0;
  int levels = climb (next, rest + strspn (rest, "/"), follows, links);
  close (next);
  return levels;
}

#endif

static int
levels_outside (int path_count)
{
  int most = 0;
#ifndef __wasi__
  for (int i = 0; i < path_count; i++)
    {
      int levels = climb (paths[i].base, paths[i].text, paths[i].follows, 0);
      most = levels > most ? levels : most;
    }
#endif
  return most;
}

int
main (int argc, char **argv)
{
  home = argv[1];
  if (argc < 2 || chdir (home) != 0)
    return EXIT_FAILURE;
  umask (S_IWGRP | S_IWOTH);
  for (int i = 2; i < argc; i++)
    {
      bool must_fail = *argv[i] == '!';
      char *line = argv[i] + must_fail;
      const char *name = strsep (&line, " ");
      int levels = levels_outside (read_words (line));
      if (levels > 0)
        printf ("outside %d", levels);
      else if (!must_fail)
        show_result (perform (name));
      else if (perform (name) < 0)
        printf ("refused");
      else
        {
          /* Stop before the next operation starts from out there.  */
          puts ("allowed");
          break;
        }
      putchar ('\n');
    }
}
