/* The red zones of static variables, and the order of their constructors.  */

#include <string.h>

#include "runtime/sanitizers/address/address.h"

/* How far before a variable an address may lie, and be put down to it.  */
#define NEAR 32

static struct wo_globals *all_files;

#define FOR_GLOBALS(global, file)                                             \
  for (const struct wo_global *global = (file)->all;                          \
       global < (file)->all + (file)->count; global++)

static void
guard (const struct wo_global *global)
{
  paint (allow (global->start, global->size),
         global->start + global->padded_size, WO_POISON_GLOBAL);
}

/* The shadow of its own bytes is clean, or else as the program has made it. */

void
__asan_guard_globals (struct wo_globals *file)
{
  FOR_GLOBALS (global, file)
  {
    size_t whole = global->size & -WO_GRANULE;
    paint (allow (global->start + whole, global->size - whole),
           global->start + global->padded_size, WO_POISON_GLOBAL);
  }
  file->next = all_files;
  all_files = file;
}

const struct wo_global *
global_near (uintptr_t address)
{
  const struct wo_global *best = NULL;
  size_t shortest = SIZE_MAX;
  for (const struct wo_globals *file = all_files; file; file = file->next)
    FOR_GLOBALS (global, file)
    {
      size_t offset = address - global->start;
      size_t distance = offset < global->size ? 0
                        : offset < global->padded_size
                            ? offset - global->size + 1
                        : -offset <= NEAR ? -offset
                                          : SIZE_MAX;
      if (distance < shortest)
        best = global, shortest = distance;
    }
  return best;
}

static bool
checks_order (void)
{
  return options.checks_order || options.checks_strict_order;
}

/* While the constructors of SOURCE run, they may not use what those of other
   files are yet to make.  */

void
__asan_before_dynamic_init (const char *source)
{
  for (struct wo_globals *file = all_files; file && checks_order ();
       file = file->next)
    if (strcmp (file->source, source) == 0)
      file->is_initialised = true;
    else if (!file->is_initialised || options.checks_strict_order)
      FOR_GLOBALS (global, file)
      {
        if (global->is_dynamic)
          paint (global->start, global->start + global->padded_size,
                 WO_POISON_UNINITIALISED);
      }
}

void
__asan_after_dynamic_init (void)
{
  for (const struct wo_globals *file = all_files; file && checks_order ();
       file = file->next)
    FOR_GLOBALS (global, file)
    {
      if (poison_at (global->start) == WO_POISON_UNINITIALISED)
        guard (global);
    }
}
