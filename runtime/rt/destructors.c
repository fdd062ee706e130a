/* Running `destructor' functions in ELF's order: after every static object and
   function of atexit's, by falling priority, and within one the last first.

   passes/entry-points.c adds each to the list before any constructor runs.  */

#include <stddef.h>

/* The caller gives the space, since a program's own malloc may not be ready.
 */
static struct destructor
{
  void (*function) (void);
  unsigned priority;
  struct destructor *next;
} * first;

int __cxa_atexit (void (*function) (void *), void *argument, void *library);
void __wasmopt_add_destructor (struct destructor *space,
                               void (*function) (void), unsigned priority);

static void
run_destructors (void *)
{
  while (first)
    {
      struct destructor *destructor = first;
      first = destructor->next;
      destructor->function ();
    }
}

void
__wasmopt_add_destructor (struct destructor *space, void (*function) (void),
                          unsigned priority)
{
  if (!first)
    __cxa_atexit (run_destructors, NULL, NULL);
  struct destructor **place = &first;
  while (*place && (*place)->priority > priority)
    place = &(*place)->next;
  *space = (struct destructor){ function, priority, *place };
  *place = space;
}
