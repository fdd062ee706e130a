/* A time zone as POSIX spells one.  */

#include "runtime/posix/zone-rule.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* For a zone that names a summer time and gives no dates.  */
#define DEFAULT_CHANGES ",M3.2.0,M11.1.0"

static struct kept_name
{
  struct kept_name *next;
  char text[];
} * kept_names;

const char *
__wasmopt_keep_zone_name (const char *name, size_t length)
{
  struct kept_name *kept;
  for (kept = kept_names; kept; kept = kept->next)
    if (strncmp (kept->text, name, length) == 0 && !kept->text[length])
      return kept->text;
  if (!(kept = calloc (1, sizeof *kept + length + 1)))
    return "";
  kept->next = kept_names;
  kept_names = kept;
  return memcpy (kept->text, name, length);
}

bool
__wasmopt_is_zone_name (const char *name)
{
  for (struct kept_name *kept = kept_names; kept; kept = kept->next)
    if (kept->text == name)
      return true;
  return false;
}

/* Each of these moves *TEXT past what it takes.  */

static bool
take (const char **text, char wanted)
{
  bool found = **text == wanted;
  *text += found;
  return found;
}

static bool
take_number (const char **text, int least, int most, int *number)
{
  if (!isdigit (**text))
    return false;
  for (*number = 0; isdigit (**text) && *number <= most; ++*text)
    *number = *number * 10 + **text - '0';
  return *number >= least && *number <= most;
}

static bool
take_time (const char **text, int *total)
{
  int sign = !take (text, '+') && take (text, '-') ? -1 : 1;
  int hours, minutes = 0, seconds = 0;
  if (!take_number (text, 0, 7 * 24 - 1, &hours)
      || (take (text, ':') && !take_number (text, 0, 59, &minutes))
      || (take (text, ':') && !take_number (text, 0, 59, &seconds)))
    return false;
  *total = sign * (hours * HOUR + minutes * 60 + seconds);
  return true;
}

static bool
take_name (const char **text, const char **name)
{
  bool is_quoted = take (text, '<');
  const char *start = *text;
  while (is_quoted ? **text && **text != '>' : isalpha (**text))
    ++*text;
  size_t length = *text - start;
  if (length < 3 || (is_quoted && !take (text, '>')))
    return false;
  *name = __wasmopt_keep_zone_name (start, length);
  return true;
}

static bool
take_change (const char **text, struct zone_change *change)
{
  if (!take (text, ','))
    return false;
  change->form = take (text, 'M') ? 'M' : take (text, 'J') ? 'J' : 0;
  change->seconds = 2 * HOUR;
  bool has_day
      = change->form == 'M'
            ? take_number (text, 1, 12, &change->month) && take (text, '.')
                  && take_number (text, 1, 5, &change->week)
                  && take (text, '.') && take_number (text, 0, 6, &change->day)
            : take_number (text, change->form == 'J', 365, &change->day);
  return has_day && (!take (text, '/') || take_time (text, &change->seconds));
}

static bool
is_end (const char *text)
{
  return *text == '\0' || *text == '\n';
}

bool
__wasmopt_parse_zone_rule (const char *text, struct zone_rule *rule)
{
  *rule = (struct zone_rule){ .summer.is_summer = true };
  int west;
  if (!take_name (&text, &rule->standard.name) || !take_time (&text, &west))
    return false;
  rule->standard.seconds_east = -west;
  if (is_end (text))
    return true;

  west -= HOUR;
  if (!take_name (&text, &rule->summer.name)
      || (*text != ',' && !is_end (text) && !take_time (&text, &west)))
    return false;
  rule->summer.seconds_east = -west;
  if (is_end (text))
    text = DEFAULT_CHANGES;
  return take_change (&text, &rule->start) && take_change (&text, &rule->end)
         && is_end (text);
}

/* What the clocks show at CHANGE in YEAR, which counts from 1900.  */
static time_t
change_in_year (const struct zone_change *change, int year)
{
  enum
  {
    DAYS_BEFORE_MARCH = 59,
    MARCH = 2
  };
  struct tm date = { .tm_year = year, .tm_mday = change->day };
  if (change->form == 'M')
    {
      /* The last week is the seven days before the next month.  */
      bool is_last = change->week == 5;
      date.tm_mon = change->month - !is_last;
      date.tm_mday = is_last ? -6 : 7 * change->week - 6;
      timegm (&date);
      date.tm_mday += (change->day - date.tm_wday + 7) % 7;
    }
  else if (change->form != 'J')
    date.tm_mday++;
  else if (change->day > DAYS_BEFORE_MARCH)
    {
      date.tm_mon = MARCH;
      date.tm_mday -= DAYS_BEFORE_MARCH;
    }
  return timegm (&date) + change->seconds;
}

struct zone_offset
__wasmopt_apply_zone_rule (const struct zone_rule *rule, time_t time)
{
  struct tm date;
  if (!rule->summer.name || !gmtime_r (&time, &date)
      || !gmtime_r (&(time_t){ time + rule->standard.seconds_east }, &date))
    return rule->standard;
  time_t start = change_in_year (&rule->start, date.tm_year)
                 - rule->standard.seconds_east;
  time_t end
      = change_in_year (&rule->end, date.tm_year) - rule->summer.seconds_east;

  /* South of the equator, summer spans the new year.  */
  bool is_summer = start < end ? time >= start && time < end
                               : time >= start || time < end;
  return is_summer ? rule->summer : rule->standard;
}
