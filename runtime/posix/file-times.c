/* Setting the times of files.  libc's utime, utimes and utimensat end here.

   Under other engines, WASI has flags for "now" and for "leave it", with which
   wasi-libc passes uninitialised times.  node:wasi ignores the flags and sets
   those times, so here each flag goes with the time that it means.  */

#include <fcntl.h>
#include <sys/stat.h>
#include <wasi/api.h>
#include <wasi/libc-nocwd.h>

#include "runtime/posix/host.h"

struct change
{
  __wasi_timestamp_t accessed, modified;
  __wasi_fstflags_t flags;
};

/* *STAMP has the file's present time.  GIVEN and NOW are the flags for it.  */
static bool
add_time (const struct timespec *time, __wasi_timestamp_t *stamp,
          __wasi_fstflags_t *flags, int given, int now)
{
  if (!time || time->tv_nsec == UTIME_NOW)
    {
      *stamp = read_clock (CLOCK_REALTIME);
      *flags |= now;
      return true;
    }
  if (time->tv_nsec == UTIME_OMIT)
    return true;
  *flags |= given;
  return is_valid_time (time) && time->tv_sec >= 0
         && (uint64_t) time->tv_sec <= UINT64_MAX / SECOND
         && !__builtin_add_overflow ((uint64_t) time->tv_sec * SECOND,
                                     (uint64_t) time->tv_nsec, stamp);
}

static bool
describe_change (const struct timespec *times, const __wasi_filestat_t *old,
                 struct change *change)
{
  *change = (struct change){ old->atim, old->mtim, 0 };
  return add_time (times, &change->accessed, &change->flags,
                   __WASI_FSTFLAGS_ATIM, __WASI_FSTFLAGS_ATIM_NOW)
         && add_time (times ? times + 1 : NULL, &change->modified,
                      &change->flags, __WASI_FSTFLAGS_MTIM,
                      __WASI_FSTFLAGS_MTIM_NOW);
}

static int
count_omitted (const struct timespec *times)
{
  return times ? (times[0].tv_nsec == UTIME_OMIT)
                     + (times[1].tv_nsec == UTIME_OMIT)
               : 0;
}

/* A null PATH stands for FOLDER's own file.  */
static int
ask_host (int folder, const char *path, bool follows,
          const struct timespec *times)
{
  _Static_assert(UTIME_NOW == WO_TIME_NOW && UTIME_OMIT == WO_TIME_OMIT,
                 "as the host takes them");
  struct wo_time wanted[2];
  for (int i = 0; i < 2; i++)
    wanted[i] = times ? to_host_time (&times[i])
                      : (struct wo_time){ 0, WO_TIME_NOW };
  return ask (change_times, folder, path, follows, wanted);
}

OFFERED int
futimens (int file, const struct timespec times[2])
{
  if (has_host ())
    return ask_host (file, NULL, true, times);
  __wasi_filestat_t old = { 0 };
  struct change change;
  int error = count_omitted (times) ? __wasi_fd_filestat_get (file, &old) : 0;
  if (!error && !describe_change (times, &old, &change))
    error = EINVAL;
  if (!error && change.flags)
    error = __wasi_fd_filestat_set_times (file, change.accessed,
                                          change.modified, change.flags);
  return error ? fail (error) : 0;
}

OFFERED int
__wasilibc_nocwd_utimensat (int folder, const char *path,
                            const struct timespec times[2], int flags)
{
  if (flags & ~AT_SYMLINK_NOFOLLOW)
    return fail (EINVAL);
  if (has_host ())
    return ask_host (folder, path, !flags, times);
  __wasi_lookupflags_t lookup = flags ? 0 : __WASI_LOOKUPFLAGS_SYMLINK_FOLLOW;
  __wasi_filestat_t old = { 0 };
  struct change change;
  int error = count_omitted (times)
                  ? __wasi_path_filestat_get (folder, lookup, path, &old)
                  : 0;
  if (!error && !describe_change (times, &old, &change))
    error = EINVAL;
  if (!error && change.flags)
    error = __wasi_path_filestat_set_times (
        folder, lookup, path, change.accessed, change.modified, change.flags);
  return error ? fail (error) : 0;
}
