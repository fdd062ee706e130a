/* Checking the functions on clocks and dates.  */

#include <sys/time.h>
#include <time.h>

#include "runtime/sanitizers/address/address.h"

/* What asctime makes.  */
#define DATE_SIZE sizeof "Thu Jan  1 00:00:00 1970\n"

CHECK (time_t, time, (time_t * now), (now), if (now) SETS (now))
CHECK (int, gettimeofday, (struct timeval * now, void *zone), (now, zone),
       if (now) SETS (now))
CHECK (int, clock_gettime, (clockid_t clock, struct timespec *now),
       (clock, now), SETS (now))
CHECK (struct tm *, gmtime, (const time_t *moment), (moment), GETS (moment))
CHECK (struct tm *, localtime, (const time_t *moment), (moment), GETS (moment))
CHECK (struct tm *, gmtime_r, (const time_t *moment, struct tm *date),
       (moment, date), (GETS (moment), SETS (date)))
CHECK (struct tm *, localtime_r, (const time_t *moment, struct tm *date),
       (moment, date), (GETS (moment), SETS (date)))
CHECK (time_t, mktime, (struct tm * date), (date), SETS (date))
CHECK (char *, ctime_r, (const time_t *moment, char *text), (moment, text),
       (GETS (moment), WRITES (text, DATE_SIZE)))
CHECK (char *, asctime_r, (const struct tm *date, char *text), (date, text),
       (GETS (date), WRITES (text, DATE_SIZE)))

INPUT (size_t, strftime,
       (char *buffer, size_t size, const char *format, const struct tm *date),
       size,
       (READS_TEXT (format), GETS (date),
        strftime (landing, size, format, date)),
       size && (result || !*(char *) landing) ? result + 1 : 0)
