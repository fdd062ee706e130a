/* Local time, by TZ or /etc/localtime.  This replaces the file in libc that
   its localtime, mktime and strftime ask, and that always answers UTC.  */

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/posix/layer.h"
#include "runtime/posix/zone-rule.h"

#define DEFAULT_ZONE "/etc/localtime"
#define ZONE_FOLDER "/usr/share/zoneinfo"
#define LARGEST_FILE (1 << 20)

const char __utc[] = "UTC";
OFFERED char *tzname[2] = { (char *) __utc, (char *) __utc };
OFFERED long timezone;
OFFERED int daylight;

/* The format of a zone's file is RFC 8536's.  These are the counts in its
   header, and the sizes of its parts.  */
enum
{
  UTC_FLAGS,
  STANDARD_FLAGS,
  LEAP_SECONDS,
  CHANGES,
  KINDS,
  NAME_BYTES,
  COUNTS,

  COUNTS_OFFSET = 20,
  HEADER_SIZE = 44,
  TIME_SIZE = 8,
  KIND_SIZE = 6
};

static struct zone
{
  bool is_loaded;
  char *setting; /* Of TZ, or null if it was not set.  */

  /* The file, and in it the changes of offset up to some year.  */
  char *file;
  size_t change_count;
  const unsigned char *times, *kind_indexes, *kinds;
  const char *names;

  /* For the times after those, and for all if there is no file.  */
  bool has_rule;
  struct zone_rule rule;
} zone;

static uint64_t
big_endian (const unsigned char *bytes, int size)
{
  uint64_t value = 0;
  while (size--)
    value = value << 8 | *bytes++;
  return value;
}

/* Read the header at START into COUNTS, and return the size of its block, in
   which a time has TIME_SIZE bytes; or 0 if that passes END.  */
static size_t
measure_block (const unsigned char *start, const unsigned char *end,
               int time_size, uint64_t counts[COUNTS])
{
  if (end - start < HEADER_SIZE || memcmp (start, "TZif", 4) != 0)
    return 0;
  for (int i = 0; i < COUNTS; i++)
    counts[i] = big_endian (start + COUNTS_OFFSET + 4 * i, 4);
  uint64_t size = HEADER_SIZE + counts[UTC_FLAGS] + counts[STANDARD_FLAGS]
                  + counts[LEAP_SECONDS] * (time_size + 4)
                  + counts[CHANGES] * (time_size + 1)
                  + counts[KINDS] * KIND_SIZE + counts[NAME_BYTES];
  return size <= (uint64_t) (end - start) ? size : 0;
}

/* A zero follows the SIZE bytes of FILE.  Its first block is for old readers,
   with short times.  */
static bool
parse_file (const unsigned char *file, size_t size)
{
  uint64_t counts[COUNTS];
  size_t old_size = measure_block (file, file + size, 4, counts);
  const unsigned char *block = file + old_size;
  size_t block_size = measure_block (block, file + size, TIME_SIZE, counts);
  if (!old_size || !block_size || counts[KINDS] == 0)
    return false;

  zone.times = block + HEADER_SIZE;
  zone.kind_indexes = zone.times + counts[CHANGES] * TIME_SIZE;
  zone.kinds = zone.kind_indexes + counts[CHANGES];
  zone.names = (const char *) zone.kinds + counts[KINDS] * KIND_SIZE;
  for (size_t i = 0; i < counts[CHANGES]; i++)
    if (zone.kind_indexes[i] >= counts[KINDS])
      return false;
  for (size_t i = 0; i < counts[KINDS]; i++)
    if (zone.kinds[i * KIND_SIZE + 5] >= counts[NAME_BYTES])
      return false;

  zone.change_count = counts[CHANGES];
  const char *footer = (const char *) block + block_size;
  zone.has_rule
      = *footer == '\n' && __wasmopt_parse_zone_rule (footer + 1, &zone.rule);
  return true;
}

static bool
load_file (const char *name)
{
  const char *folder = *name == '/' ? "" : getenv ("TZDIR") ?: ZONE_FOLDER;
  char path[PATH_MAX];
  if (strlen (folder) + strlen (name) + 2 > sizeof path)
    return false;
  strcpy (stpcpy (stpcpy (path, folder), "/"), name);

  int file = open (path, O_RDONLY);
  if (file < 0)
    return false;
  struct stat status;
  bool is_read = fstat (file, &status) == 0 && status.st_size < LARGEST_FILE
                 && (zone.file = calloc (status.st_size + 1, 1))
                 && read (file, zone.file, status.st_size) == status.st_size;
  close (file);
  return is_read && parse_file ((unsigned char *) zone.file, status.st_size);
}

static time_t
change_time (size_t index)
{
  return big_endian (zone.times + index * TIME_SIZE, TIME_SIZE);
}

static struct zone_offset
offset_at (time_t time)
{
  size_t past = 0; /* The number of changes up to TIME.  */
  for (size_t end = zone.change_count; past < end;)
    {
      size_t middle = (past + end) / 2;
      if (change_time (middle) <= time)
        past = middle + 1;
      else
        end = middle;
    }
  if (past == zone.change_count && zone.has_rule)
    return __wasmopt_apply_zone_rule (&zone.rule, time);

  const unsigned char *kind
      = zone.kinds + (past ? zone.kind_indexes[past - 1] : 0) * KIND_SIZE;
  const char *name = zone.names + kind[5];
  return (
      struct zone_offset){ (int32_t) big_endian (kind, 4), kind[4] != 0,
                           __wasmopt_keep_zone_name (name, strlen (name)) };
}

static void
load_zone (void)
{
  const char *setting = getenv ("TZ");
  if (zone.is_loaded
      && (setting && zone.setting ? strcmp (setting, zone.setting) == 0
                                  : setting == zone.setting))
    return;
  free (zone.setting);
  free (zone.file);
  zone = (struct zone){ true, .setting = setting ? strdup (setting) : NULL };

  const char *name = setting ? setting + (*setting == ':') : DEFAULT_ZONE;
  if (!*name || !load_file (name))
    zone.has_rule = __wasmopt_parse_zone_rule (name, &zone.rule)
                    || __wasmopt_parse_zone_rule ("UTC0", &zone.rule);

  struct zone_offset standard
      = zone.has_rule ? zone.rule.standard : offset_at (INT64_MAX);
  daylight = zone.has_rule && zone.rule.summer.name;
  timezone = -standard.seconds_east;
  tzname[0] = (char *) standard.name;
  tzname[1] = (char *) (daylight ? zone.rule.summer.name : standard.name);
}

OFFERED void
tzset (void)
{
  HOLD_RUNTIME_LOCK;
  int saved_errno = errno;
  load_zone ();
  errno = saved_errno;
}

/* A time that the clocks show twice, or skip, is read by the earlier offset.
 */
static struct zone_offset
offset_for_local (time_t local)
{
  struct zone_offset before = offset_at (local - DAY);
  struct zone_offset found = offset_at (local - before.seconds_east);
  if (found.seconds_east == before.seconds_east
      || offset_at (local - found.seconds_east).seconds_east
             == found.seconds_east)
    return found;
  return before;
}

/* The nearest offset to TIME that is summer's if FOUND is not, or the reverse.
   mktime uses it when its caller insists on tm_isdst.  Where there is none,
   summer is an hour ahead.  */
static int
opposite_offset (time_t time, struct zone_offset found)
{
  for (int days = 1; days < 366; days += 7)
    for (int sign = -1; sign <= 1; sign += 2)
      {
        struct zone_offset other = offset_at (time + sign * days * DAY);
        if (other.is_summer != found.is_summer)
          return other.seconds_east;
      }
  return found.seconds_east + (found.is_summer ? -HOUR : HOUR);
}

void __secs_to_zone (time_t time, int is_local, int *is_summer,
                     int *seconds_east, long *opposite, const char **name);
const char *__tm_to_tzname (const struct tm *time);

void
__secs_to_zone (time_t time, int is_local, int *is_summer, int *seconds_east,
                long *opposite, const char **name)
{
  HOLD_RUNTIME_LOCK;
  int saved_errno = errno;
  load_zone ();
  struct zone_offset found
      = is_local ? offset_for_local (time) : offset_at (time);
  *is_summer = found.is_summer;
  *seconds_east = found.seconds_east;
  *name = found.name;
  if (opposite && is_local)
    *opposite = opposite_offset (time - found.seconds_east, found);
  errno = saved_errno;
}

/* A program that fills a struct tm itself may leave tm_zone undefined.  */
const char *
__tm_to_tzname (const struct tm *time)
{
  HOLD_RUNTIME_LOCK;
  if (time->tm_zone == __utc || __wasmopt_is_zone_name (time->tm_zone))
    return time->tm_zone;
  return tzname[time->tm_isdst > 0];
}
