/* Paths such as /dev/stdout and /dev/fd/3, for a guest that has all files.

   They lead, perhaps by links of the user's own, through /proc/self/fd.  The
   guest's descriptors have other numbers there, so we follow the links
   ourselves to find out whether a path does that.  */

#include <ctype.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "host/wasi/wasi.h"

bool
wo_lists_descriptors (int host)
{
  char real[sizeof "/proc/2147483647/task/2147483647/fd"], own[sizeof real];
  ssize_t length
      = readlink (wo_descriptor_path (host).text, real, sizeof real - 1);
  if (length < 0)
    return false;
  real[length] = '\0';
  if (fnmatch ("/proc/*/fd", real, 0) != 0)
    return false;

  /* /proc may know us by another id than getpid gives.  */
  length = readlink ("/proc/self", own, sizeof own - 1);
  if (length < 0)
    return false;
  own[length] = '\0';
  return wo_path_beneath (real + strlen ("/proc/"), own) != NULL;
}

bool
wo_may_name_descriptor (const char *text)
{
  return isdigit ((unsigned char) text[strspn (text, "./")])
         || strstr (text, "fd/");
}

/* The number that the LENGTH bytes of NAME stand for, if WAY leads from
   DIRECTORY to /proc/self/fd; or else -1.  */
static long
descriptor_named (int directory, const char *way, const char *name,
                  size_t length)
{
  if (strspn (name, "0123456789") != length)
    return -1;
  int holder = openat (directory, *way ? way : ".", O_PATH | O_CLOEXEC);
  if (holder < 0)
    return -1;
  bool is_own = wo_lists_descriptors (holder);
  close (holder);
  long number = strtol (name, NULL, 10);
  return !is_own ? -1 : number < MOST_ENTRIES ? number : MOST_ENTRIES;
}

/* Follow the links in TEXT from DIRECTORY.  If they come to a descriptor,
   return its number, and leave in TEXT what comes after it.  Or else return
   -1, and the kernel will find whatever is wrong with the path.  */
static long
follow_to_descriptor (int directory, bool follows, char text[PATH_MAX])
{
  /* The way so far has no link, and is empty or ends in a slash.  */
  char way[PATH_MAX], target[PATH_MAX];
  size_t known = stpcpy (way, *text == '/' ? "/" : "") - way;
  const char *next = text;
  for (int links = 0; *(next += strspn (next, "/"));)
    {
      size_t length = strcspn (next, "/");
      long number = descriptor_named (directory, way, next, length);
      if (number >= 0)
        {
          memmove (text, next + length, strlen (next + length) + 1);
          return number;
        }
      if (known + length + sizeof "/" > sizeof way
          || (!follows && !next[length]))
        break;
      *(char *) mempcpy (way + known, next, length) = '\0';
      next += length;
      ssize_t size = readlinkat (directory, way, target, sizeof target);
      if (size <= 0)
        known = stpcpy (way + known + length, "/") - way;
      else if (++links > MOST_LINKS || size + strlen (next) >= PATH_MAX)
        break;
      else
        {
          memmove (text + size, next, strlen (next) + 1);
          next = memcpy (text, target, size);
          if (*target == '/')
            known = stpcpy (way, "/") - way;
          way[known] = '\0';
        }
    }
  return -1;
}

uint32_t
wo_translate_descriptor (struct wo_path *path, bool follows,
                         struct wo_descriptor **named)
{
  char rest[PATH_MAX];
  memcpy (rest, path->text, strlen (path->text) + 1);
  long number = follow_to_descriptor (path->directory->host, follows, rest);

  /* Before the greeting, the guest has only the streams of those that the
     process started with.  The others are where they were.  */
  if (number < 0 || (number > STDERR_FILENO && !path->wasi->has_greeted))
    return WASI_SUCCESS;
  if (wo_wasi_find (path->wasi, number, 0, named) != WASI_SUCCESS)
    return WASI_ENOENT;
  return snprintf (path->text, PATH_MAX, "%s%s",
                   wo_descriptor_path ((*named)->host).text, rest)
                 < PATH_MAX
             ? WASI_SUCCESS
             : WASI_ENAMETOOLONG;
}
