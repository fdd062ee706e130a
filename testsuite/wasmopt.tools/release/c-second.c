#include <dirent.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const int second_entry __attribute__ ((used, section ("entries"))) = 20;

int
apply (int (*function) (int), int argument)
{
  return function (argument);
}

int
takes_two (int first, int second)
{
  return first * second;
}

void
print_numbers (void)
{
  volatile long double third = 1;
  volatile unsigned __int128 wide = -1;
  printf ("%.3Lf %.2f %u\n", third / 3, 2.5, (unsigned) (wide % 1000));
}

/* Today's libc must fill the structures as the release's headers had them.  */
void
use_libc (void)
{
  struct rusage usage;
  memset (&usage, -1, sizeof usage);
  getrusage (RUSAGE_SELF, &usage);
  printf ("usage %d\n", usage.ru_maxrss > 0 && usage.ru_nivcsw >= 0);

  DIR *folder = opendir (".");
  for (struct dirent *entry; (entry = readdir (folder));)
    if (strcmp (entry->d_name, "native") == 0)
      printf ("listed %d\n", entry->d_type == DT_REG);

  char *start = sbrk (24);
  printf ("break %d\n", (int) ((char *) sbrk (0) - start));
  puts (setlocale (LC_ALL, "C.UTF-8"));
}
