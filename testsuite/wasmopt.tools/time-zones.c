/* Print local times, and what mktime makes of them, in each zone that an
   argument names.  posix.sh compares this with a native build.  */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void
show (time_t time)
{
  char text[80];
  struct tm local = *localtime (&time), guessed = local;
  strftime (text, sizeof text, "%F %T %Z %z", &local);
  guessed.tm_isdst = -1;
  guessed.tm_mday += 3;
  guessed.tm_hour = 12;
  printf ("%lld %s %d", (long long) time, text, local.tm_isdst);
  printf (" %lld", (long long) mktime (&local));
  printf (" %lld\n", (long long) mktime (&guessed));
}

int
main (int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    {
      setenv ("TZ", argv[i], 1);
      tzset ();
      printf ("%s: %s %ld\n", argv[i], tzname[0], timezone);
      struct tm summer = { .tm_year = 124, .tm_mday = 9, .tm_isdst = 1 };
      printf ("%lld\n", (long long) mktime (&summer));
      /* From 1971 to 2100, and then each hour of 2024.  */
      for (time_t time = 40000000; time < 4100000000; time += 7654321)
        show (time);
      for (time_t time = 1704067200; time < 1735689600; time += 3600)
        show (time);
    }
}
