/* Each call of WASI does its job, and refuses addresses outside the memory.
   3 is an empty folder, and standard input is a socket that has "ping" waiting.  */
#include "calls.h"
#include <unistd.h>

enum { HERE = 3, MILLISECOND = 1000000 };
static __wasi_filestat_t status;
static uint8_t buffer[200];
static size_t size;

static void
try_files (void)
{
  __wasi_filesize_t place;
  OK (open_at (HERE, "file", __WASI_OFLAGS_CREAT, READ_WRITE));
  int file = opened;
  EXPECT (EXIST, open_at (HERE, "file", __WASI_OFLAGS_CREAT | __WASI_OFLAGS_EXCL, READ_WRITE));
  EXPECT (NOTDIR, open_at (HERE, "file/", 0, READ_ONLY));
  EXPECT (NOTDIR, open_at (file, "name", 0, READ_ONLY));
  EXPECT (NOENT, open_at (HERE, "", 0, READ_ONLY));
  OK (put (file, "abcdef"));
  OK (__wasi_fd_pwrite (file, &(__wasi_ciovec_t){ (void *) "XY", 2 }, 1, 1, &size));
  OK (__wasi_fd_pread (file, (__wasi_iovec_t[]){ { buffer, 1 }, { buffer + 4, 2 } }, 2, 2, &size));
  HOLDS (size == 3 && memcmp (buffer, "Y\0\0\0de", 6) == 0);
  EXPECT (INVAL, __wasi_fd_pread (file, &(__wasi_iovec_t){ buffer, 1 }, 1, -1, &size));
  OK (__wasi_fd_tell (file, &place));
  HOLDS (place == 6);
  OK (__wasi_fd_seek (file, -5, __WASI_WHENCE_END, &place));
  OK (__wasi_fd_fdstat_set_flags (file, __WASI_FDFLAGS_APPEND));
  OK (put (file, "!"));
  OK (__wasi_fd_seek (file, 0, __WASI_WHENCE_SET, &place));
  HOLDS (holds_next (file, "aXYdef!"));
  OK (__wasi_fd_advise (file, 0, 4, __WASI_ADVICE_RANDOM));
  OK (__wasi_fd_sync (file));
  OK (__wasi_fd_datasync (file));
  OK (__wasi_fd_allocate (file, 0, 100));
  OK (__wasi_fd_filestat_get (file, &status));
  HOLDS (status.size == 100);
  OK (__wasi_fd_filestat_set_size (file, 2));
  OK (__wasi_fd_filestat_set_times (file, 5000000000, 7000000000,
                                    __WASI_FSTFLAGS_ATIM | __WASI_FSTFLAGS_MTIM));
  OK (__wasi_path_filestat_set_times (HERE, 0, "file", 0, 9000000000, __WASI_FSTFLAGS_MTIM));
  OK (__wasi_path_filestat_get (HERE, 0, "file", &status));
  HOLDS (status.size == 2 && status.atim == 5000000000 && status.mtim == 9000000000);

  /* Rights can only be given up.  */
  __wasi_fdstat_t state;
  OK (__wasi_fd_fdstat_get (file, &state));
  HOLDS (state.fs_filetype == __WASI_FILETYPE_REGULAR_FILE
         && state.fs_flags == __WASI_FDFLAGS_APPEND);
  OK (__wasi_fd_fdstat_set_rights (file, state.fs_rights_base & READ_ONLY, 0));
  EXPECT (NOTCAPABLE, put (file, "more"));
  EXPECT (NOTCAPABLE, __wasi_fd_fdstat_set_rights (file, state.fs_rights_base, 0));

  OK (open_at (HERE, "file", 0, READ_ONLY));
  OK (__wasi_fd_renumber (opened, file));
  EXPECT (BADF, __wasi_fd_close (opened));
  HOLDS (holds_next (file, "aX"));
  OK (__wasi_fd_close (file));
  EXPECT (BADF, __wasi_fd_close (-1));
}

static void
try_links (void)
{
  OK (__wasi_path_symlink ("file", HERE, "soft"));
  OK (__wasi_path_readlink (HERE, "soft", buffer, 3, &size));
  HOLDS (size == 3 && memcmp (buffer, "fil", 3) == 0);
  EXPECT (INVAL, __wasi_path_readlink (HERE, "file", buffer, 3, &size));
  EXPECT (LOOP, __wasi_path_open (HERE, 0, "soft", 0, READ_ONLY, 0, 0, &opened));
  OK (__wasi_path_link (HERE, FOLLOW, "soft", HERE, "hard"));
  OK (__wasi_path_rename (HERE, "hard", HERE, "moved"));
  OK (__wasi_path_filestat_get (HERE, 0, "moved", &status));
  HOLDS (status.nlink == 2 && status.filetype == __WASI_FILETYPE_REGULAR_FILE);
}

/* Entries are removed while they are read, in pieces that cut them short.  */
static void
try_directories (void)
{
  OK (__wasi_path_create_directory (HERE, "folder/"));
  OK (open_at (HERE, "folder", __WASI_OFLAGS_DIRECTORY, READ_WRITE));
  int folder = opened, removed = 0;
  EXPECT (ISDIR, open_at (HERE, "folder", __WASI_OFLAGS_DIRECTORY, __WASI_RIGHTS_FD_WRITE));
  for (int i = 0; i < 26 * 26; i++)
    {
      OK (open_at (folder, (char[]){ 'a' + i / 26, 'a' + i % 26, 0 }, __WASI_OFLAGS_CREAT, 0));
      OK (__wasi_fd_close (opened));
    }
  EXPECT (NOTEMPTY, __wasi_path_remove_directory (HERE, "folder"));
  __wasi_dirent_t entry = { 0 };
  while (OK (__wasi_fd_readdir (folder, buffer, 40, entry.d_next, &size)) && size)
    {
      memcpy (&entry, buffer, sizeof entry);
      buffer[sizeof entry + entry.d_namlen] = 0;
      if (entry.d_type == __WASI_FILETYPE_REGULAR_FILE)
        removed += OK (__wasi_path_unlink_file (folder, (char *) buffer + sizeof entry));
    }
  HOLDS (removed == 26 * 26);
  OK (__wasi_fd_readdir (folder, buffer, 40, -1, &size));
  HOLDS (size == 0);
  OK (__wasi_path_remove_directory (HERE, "folder"));
}

static void
try_waiting (void)
{
  __wasi_timestamp_t start, end;
  __wasi_event_t events[3];
  __wasi_subscription_t soon = { 1, { 0, { .clock = { 1, 20 * MILLISECOND } } } };
  __wasi_subscription_t never = { 2, { 0, { .clock = { 0, -1 } } } };
  __wasi_subscription_t input = { 3, { __WASI_EVENTTYPE_FD_READ, { .fd_read = { 0 } } } };
  __wasi_subscription_t closed = { 4, { __WASI_EVENTTYPE_FD_WRITE, { .fd_write = { 99 } } } };
  OK (__wasi_poll_oneoff ((__wasi_subscription_t[]){ never, input, closed }, events, 3, &size));
  HOLDS (size == 2 && events[0].userdata == 3 && events[0].fd_readwrite.nbytes == 4
         && events[1].userdata == 4 && events[1].error == __WASI_ERRNO_BADF);

  __wasi_roflags_t flags;
  OK (__wasi_sock_recv (0, &(__wasi_iovec_t){ buffer, 9 }, 1, __WASI_RIFLAGS_RECV_PEEK, &size, &flags));
  HOLDS (size == 4 && holds_next (0, "ping"));
  OK (__wasi_sock_send (0, &(__wasi_ciovec_t){ (void *) "pong", 4 }, 1, 0, &size));
  OK (__wasi_sock_shutdown (0, __WASI_SDFLAGS_WR));
  EXPECT (INVAL, __wasi_sock_accept (0, 0, &opened));
  EXPECT (NOTSOCK, __wasi_sock_shutdown (HERE, __WASI_SDFLAGS_WR));

  OK (__wasi_clock_time_get (1, 0, &start));
  OK (__wasi_poll_oneoff ((__wasi_subscription_t[]){ never, input, soon }, events, 3, &size));
  OK (__wasi_clock_time_get (1, 0, &end));
  HOLDS (size == 1 && events[0].userdata == 1 && end - start >= 20 * MILLISECOND);
  OK (__wasi_clock_time_get (0, 0, &start));
  never.u.u.clock.timeout = start + 20 * MILLISECOND;
  never.u.u.clock.flags = __WASI_SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME;
  OK (__wasi_poll_oneoff (&never, events, 1, &size));
  OK (__wasi_clock_time_get (0, 0, &end));
  HOLDS (end >= never.u.u.clock.timeout);
  EXPECT (INVAL, __wasi_poll_oneoff (&never, events, 0, &size));
  EXPECT (INVAL, __wasi_clock_res_get (4, &end));
  OK (__wasi_clock_res_get (2, &end));
  OK (__wasi_sched_yield ());

  uint64_t first = 0, second = 0;
  OK (__wasi_random_get ((void *) &first, 8));
  OK (__wasi_random_get ((void *) &second, 8));
  HOLDS (first != second);
}

__attribute__ ((import_module ("wasi_snapshot_preview1"), import_name ("path_unlink_file")))
int unlink_counted (int folder, const void *path, size_t length);

/* BAD has fewer than two bytes of the memory after it.  */
static void
try_address (void *bad)
{
  __wasi_iovec_t list = { buffer, 1 };
  __wasi_subscription_t now = { 0 };
#define FAULTS(call) EXPECT (FAULT, call)
  OK (open_at (HERE, "file", 0, READ_WRITE));
  FAULTS (__wasi_args_sizes_get (bad, &size));
  FAULTS (__wasi_environ_sizes_get (&size, bad));
  FAULTS (__wasi_args_get (bad, buffer));
  FAULTS (__wasi_args_get ((void *) buffer, bad));
  FAULTS (__wasi_clock_time_get (0, 0, bad));
  FAULTS (__wasi_random_get (bad, 2));
  FAULTS (__wasi_random_get (buffer, -1));
  FAULTS (__wasi_fd_read (opened, bad, 1, &size));
  FAULTS (__wasi_fd_read (opened, &list, 1 << 29, &size));
  FAULTS (__wasi_fd_read (opened, &(__wasi_iovec_t){ bad, 2 }, 1, &size));
  FAULTS (__wasi_fd_write (opened, (void *) &list, 1, bad));
  FAULTS (__wasi_fd_seek (opened, 1, 0, bad));
  FAULTS (__wasi_fd_fdstat_get (opened, bad));
  FAULTS (__wasi_fd_filestat_get (opened, bad));
  FAULTS (__wasi_fd_prestat_get (HERE, bad));
  FAULTS (__wasi_fd_prestat_dir_name (HERE, bad, 9));
  FAULTS (__wasi_fd_readdir (HERE, bad, 9, 0, &size));
  FAULTS (__wasi_fd_readdir (HERE, buffer, 9, 0, bad));
  FAULTS (__wasi_path_open (HERE, 0, "file", __WASI_OFLAGS_TRUNC, -1, 0, 0, bad));
  FAULTS (__wasi_path_filestat_get (HERE, 0, "file", bad));
  FAULTS (__wasi_path_readlink (HERE, "soft", bad, 9, &size));
  FAULTS (unlink_counted (HERE, bad, 2));
  FAULTS (__wasi_poll_oneoff (bad, (void *) buffer, 1, &size));
  FAULTS (__wasi_poll_oneoff (&now, bad, 1, &size));
  FAULTS (__wasi_sock_recv (0, &list, 1, 0, &size, bad));
  HOLDS (holds_next (opened, "aX"));
}

int
main (void)
{
  try_files ();
  try_links ();
  try_directories ();
  try_waiting ();
  char *end = sbrk (0);
  try_address (end - 1);
  try_address ((void *) -1);
  OK (__wasi_random_get ((void *) (end - 1), 1));
  EXPECT (INVAL, unlink_counted (HERE, "file\0more", 9));
  EXPECT (NAMETOOLONG, unlink_counted (HERE, buffer - 5000, 5000));
  return put (1, "held\n");
}
