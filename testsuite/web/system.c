/* A program that uses WASI, and has exports too.  */

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define EXPORT(name) __attribute__ ((export_name (name)))
#define CHECK(test) ((test) ? (void) 0 : (printf ("line %d: errno %d\n", __LINE__, errno), exit (1)))
#define FAILS(call, error) CHECK ((call) < 0 && errno == (error))

static int starts;
__attribute__ ((constructor)) static void start (void) { starts++; }
__attribute__ ((destructor)) static void finish (void) { fputs ("finished", stderr); }

EXPORT ("starts") static int start_count (void) { return starts; }

EXPORT ("shout") int
shout (const char *from, const char *to)
{
  FILE *in = fopen (from, "r"), *out = in ? fopen (to, "a") : NULL;
  if (!out)
    return errno;
  for (int byte; (byte = getc (in)) != EOF;)
    putc (toupper (byte), out);
  return fclose (in) | fclose (out);
}

EXPORT ("link") int make_link (const char *target, const char *path) { return symlink (target, path); }

/* The same must hold in memory and in a real FOLDER.  */
EXPORT ("exercise") void
exercise (const char *folder)
{
  char text[16] = "";
  struct stat status;
  CHECK (chdir (folder) == 0 && mkdir ("d", 0777) == 0);
  FAILS (mkdir ("d", 0777), EEXIST);
  int file = open ("d/é", O_RDWR | O_CREAT | O_EXCL, 0666);
  CHECK (write (file, "abcdef", 6) == 6 && ftruncate (file, 2) == 0 && write (file, "z", 1) == 1);
  CHECK (pread (file, text, sizeof text, 0) == 7 && memcmp (text, "ab\0\0\0\0z", 7) == 0);
  CHECK (lseek (file, -1, SEEK_END) == 6 && read (file, text, 9) == 1 && read (file, text, 9) == 0);
  FAILS (lseek (file, -9, SEEK_CUR), EINVAL);
  FAILS (open ("d/é", O_WRONLY | O_CREAT | O_EXCL, 0666), EEXIST);
  FAILS (open ("d/é/x", O_RDONLY), ENOTDIR);
  FAILS (open ("d", O_WRONLY), EISDIR);
  FAILS (open ("none/x", O_WRONLY | O_CREAT, 0666), ENOENT);
  FAILS (creat ("Latin-1 \xe9", 0666), EILSEQ);
  FAILS (rmdir ("d"), ENOTEMPTY);
  FAILS (rename ("d", "d/e"), EINVAL);
  CHECK (link ("d/é", "hard") == 0 && symlink ("d", "soft") == 0 && symlink ("loop", "loop") == 0);
  CHECK (stat ("soft/../soft/é", &status) == 0 && status.st_size == 7 && status.st_nlink == 2);
  CHECK (lstat ("soft", &status) == 0 && S_ISLNK (status.st_mode) && readlink ("soft", text, 9) == 1);
  FAILS (stat ("loop", &status), ELOOP);
  CHECK (futimens (file, (struct timespec[]){ { 5, 0 }, { 7, 500000000 } }) == 0);
  CHECK (rename ("hard", "d/moved") == 0 && stat ("d/moved", &status) == 0);
  CHECK (status.st_mtim.tv_sec == 7 && status.st_mtim.tv_nsec == 500000000);
  int reader = open ("d/moved", O_RDONLY);
  FAILS (write (reader, "a", 1), EBADF);
  for (int i = 0; i < 300; i++)
    CHECK (sprintf (text, "d/file-%d", i) && close (creat (text, 0666)) == 0);
  DIR *listing = opendir ("d");
  int count = 0;
  for (struct dirent *entry; (entry = readdir (listing));)
    count += entry->d_type == DT_REG && unlinkat (dirfd (listing), entry->d_name, 0) == 0;
  CHECK (count == 302 && closedir (listing) == 0 && read (reader, text, 2) == 2);
  CHECK (close (file) == 0 && close (reader) == 0);
  FAILS (close (file), EBADF);
  CHECK (rmdir ("d") == 0 && unlink ("soft") == 0 && unlink ("loop") == 0 && chdir ("/") == 0);
  CHECK (fclose (tmpfile ()) == 0);
  FAILS (pipe ((int[2]){ 0 }), ENOSYS);
}

EXPORT ("sleeps") double
sleeps (void)
{
  struct timespec before, after;
  clock_gettime (CLOCK_MONOTONIC, &before);
  usleep (20000);
  clock_gettime (CLOCK_MONOTONIC, &after);
  return after.tv_sec - before.tv_sec + (after.tv_nsec - before.tv_nsec) / 1e9;
}

EXPORT ("now") long long now (void) { return time (NULL); }
EXPORT ("random") int fill (int count, unsigned char bytes[count]) { return getentropy (bytes, count); }

int
main (int argc, char **argv)
{
  for (int i = 0; i < argc; i++)
    printf ("[%s]", argv[i]);
  printf ("%s\n", getenv ("GREETING") ?: "");
  for (int byte; (byte = getchar ()) != EOF;)
    putchar (byte), fflush (stdout);
  if (argc > 1 && strcmp (argv[1], "progress") == 0)
    printf ("half way\r"), fflush (stdout), usleep (100000), printf ("99%%\r100%%\r\n");
  if (argc > 1)
    shout (argv[1], "shouted.txt");
  return argc - 1;
}
