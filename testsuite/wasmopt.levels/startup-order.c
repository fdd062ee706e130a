/* Constructors and destructors of any type run by priority, and within one in
   the order of the source; destructors in reverse, after atexit's handlers.  */

#include "check.h"

static void late (void) __attribute__ ((constructor));
static void handler (void) { puts ("handler"); }

__attribute__ ((destructor (200))) static void d200 (void) { puts ("~200"); }
__attribute__ ((constructor (200))) static int c200 (void) { return puts ("200"); }
__attribute__ ((constructor)) static void early (void) { puts ("early"); }
__attribute__ ((destructor)) static int first (void) { return puts ("~first"); }
__attribute__ ((constructor (101), destructor (101))) void both (void) { puts ("101"); }
__attribute__ ((destructor)) static void second (void) { puts ("~second"); }

static void
late (void)
{
  puts ("late");
  atexit (handler);
}

static void listed (void) { puts ("150"); }
__attribute__ ((section (".init_array.00150"), used))
static void (*entry) (void) = listed;

int
main (void)
{
  puts ("main");
}
