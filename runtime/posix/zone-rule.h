/* A time zone as POSIX spells one, such as CET-1CEST,M3.5.0,M10.5.0/3.  */

#ifndef WASMOPT_RUNTIME_POSIX_ZONE_RULE_H
#define WASMOPT_RUNTIME_POSIX_ZONE_RULE_H

#include <stdbool.h>
#include <time.h>

#define HOUR 3600
#define DAY ((time_t) 24 * HOUR)

struct zone_offset
{
  int seconds_east;
  bool is_summer;
  const char *name;
};

/* When the clocks change each year.  */
struct zone_change
{
  /* 'M' for a weekday of a month, 'J' for a day counted from 1 without leap
     days, or 0 for a day counted from 0.  */
  char form;
  int month, week, day;
  int seconds; /* Into that day, by the clock before the change.  */
};

struct zone_rule
{
  struct zone_offset standard;
  struct zone_offset summer; /* Its name is null if there is none.  */
  struct zone_change start, end;
};

/* TEXT ends at a zero or a newline.  */
bool __wasmopt_parse_zone_rule (const char *text, struct zone_rule *rule);
struct zone_offset __wasmopt_apply_zone_rule (const struct zone_rule *rule,
                                              time_t time);

/* A copy of NAME that lasts for ever, as tm_zone must; and whether NAME is
   such a copy.  */
const char *__wasmopt_keep_zone_name (const char *name, size_t length);
bool __wasmopt_is_zone_name (const char *name);

#endif
