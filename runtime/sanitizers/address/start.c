/* Starting up, and following main.  */

#include "runtime/sanitizers/address/address.h"

/* How much of each end of the shadow is poisoned itself, against pointers that
   stray from the data or the heap.  All of it would take too much memory.  */
#define SHADOW_EDGE (1024 * 1024)

const char *__asan_default_options (void) __attribute__ ((weak));
const char *__lsan_default_options (void) __attribute__ ((weak));

/* What libc allocates as it starts is not the program's to free.  It loses its
   list of the environment, for one, at a setenv.  */
static struct thread first_thread = { .excuses = 1,
                                      .stack_low = (uintptr_t) __stack_low,
                                      .stack_high = (uintptr_t) __stack_high };

_Thread_local struct thread *this_thread = &first_thread;
struct thread *all_threads = &first_thread;

static void
poison_nowhere (void)
{
  uintptr_t stack = (uintptr_t) __stack_low, data = (uintptr_t) __global_base;
  paint (0, stack < data ? stack : data, WO_POISON_NOWHERE);
  uintptr_t first = (uintptr_t) __asan_shadow;
  uintptr_t end = (uintptr_t) __asan_shadow_end;
  size_t edge = end - first < SHADOW_EDGE ? end - first : SHADOW_EDGE;
  paint (first, first + edge, WO_POISON_NOWHERE);
  paint (end - edge, end, WO_POISON_NOWHERE);
}

#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif

/* The linker asks for this by name.  It follows libc's own start, which may
   already allocate, and precedes libstdc++'s.  */

__attribute__ ((constructor (60))) void
__asan_init (void)
{
  poison_nowhere ();
  read_options (ADDRESS, __asan_default_options, "ASAN_OPTIONS");
  read_options (LEAK, __lsan_default_options, "LSAN_OPTIONS");
  __asan_option_detect_stack_use_after_return = options.checks_returns;
  prepare_for_leaks ();
  first_thread.excuses--;
}

/* Which of these the start-up code calls depends on wasi-libc's version.  */
int __original_main (void) __attribute__ ((weak));
int __main_void (void) __attribute__ ((weak));
int __main_argc_argv (int count, char **arguments) __attribute__ ((weak));

static int
after_main (int status)
{
  main_has_returned = true;
  return status;
}

int
HOOKED (__original_main) (void)
{
  return after_main (__original_main ());
}

int
HOOKED (__main_void) (void)
{
  return after_main (__main_void ());
}

/* libc allocates the arguments, and forgets them.  */

int
HOOKED (__main_argc_argv) (int count, char **arguments)
{
  __lsan_ignore_object (arguments);
  __lsan_ignore_object (arguments[0]);
  return __main_argc_argv (count, arguments);
}
