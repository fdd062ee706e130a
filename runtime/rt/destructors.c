/* Running `destructor' functions in ELF's order: after every static object and
   function of atexit's, by falling priority, and within one the last first.

   The program does all that before the shared libraries do, each in its turn.
   But a library's destructors of no priority come before its static objects.

   passes/entry-points.c adds each to the list before any constructor of the
   same library or program runs.  */

#include <stddef.h>

#define DEFAULT_PRIORITY 65535

/* The caller gives the space, since a program's own malloc may not be ready.
 */
static struct destructor
{
  void (*function) (void);
  unsigned priority;
  struct destructor *next;
} * first;

/* Where the list goes on with the libraries that have already started.  */
static struct destructor *earlier;

int __cxa_atexit (void (*function) (void *), void *argument, void *library);
void __wasmopt_add_destructor (struct destructor *space,
                               void (*function) (void), unsigned priority);
/* The linker calls this after each library's constructors.  */
void __wasmopt_end_library (void);

static void
run_until (const struct destructor *end, unsigned lowest_priority)
{
  while (first != end && first->priority >= lowest_priority)
    {
      struct destructor *destructor = first;
      first = destructor->next;
      destructor->function ();
    }
}

static void
run_destructors (void *end)
{
  run_until (end, 0);
}

static void
run_plain_destructors (void *end)
{
  run_until (end, DEFAULT_PRIORITY);
}

void
__wasmopt_add_destructor (struct destructor *space, void (*function) (void),
                          unsigned priority)
{
  if (first == earlier)
    __cxa_atexit (run_destructors, earlier, NULL);
  struct destructor **place = &first;
  while (*place != earlier && (*place)->priority > priority)
    place = &(*place)->next;
  *space = (struct destructor){ function, priority, *place };
  *place = space;
}

void
__wasmopt_end_library (void)
{
  if (first != earlier)
    __cxa_atexit (run_plain_destructors, earlier, NULL);
  earlier = first;
}
