/* Finding the allocations that nothing points to.

   No code can see the pointers in WebAssembly's locals.  So there is a search
   only where no such pointer can count: when main has returned, when a main
   with all its variables in memory calls exit, and when the program asks, for
   which the linker has callers store their locals.  For the same reason, no
   other thread may be running.  */

#include <stdio.h>
#include <stdlib.h>

#include "runtime/sanitizers/address/address.h"

#define MOST_ROOTS 256

enum reach
{
  LOST,
  LOST_INDIRECTLY, /* Only what is lost points to it.  */
  REACHED
};

typedef uintptr_t any_pointer __attribute__ ((may_alias, aligned (1)));

int __lsan_is_turned_off (void) __attribute__ ((weak));
const char *__lsan_default_suppressions (void) __attribute__ ((weak));

bool main_has_returned;
/* Where main's frame starts, if it has called exit with all its variables
   there.  Below that, the stack holds only stale pointers.  */
static uintptr_t last_frame;
static const char *suppressions = "";

static struct root
{
  const void *start;
  size_t size;
} roots[MOST_ROOTS];

static struct
{
  /* Those in use, by address; and those reached but not yet scanned.  */
  struct chunk **chunks, **waiting;
  size_t count, waiting_count;
  enum reach mark;
  const struct chunk *scanned;
  /* The step between pointers.  If they are not aligned, they count only if
     they lead to an allocation's start.  */
  size_t step;
} search;

static struct chunk *
chunk_holding (uintptr_t address)
{
  struct chunk **low = search.chunks;
  if (address < start_of (*low))
    return NULL;
  for (size_t count = search.count; count > 1; count -= count / 2)
    if (start_of (low[count / 2]) <= address)
      low += count / 2;
  /* A pointer may have come to the end, and still lead back.  */
  return address - start_of (*low) <= (search.step > 1 ? (*low)->size : 0)
             ? *low
             : NULL;
}

static void
reach (struct chunk *chunk)
{
  if (!chunk || chunk->reach >= search.mark || chunk == search.scanned)
    return;
  chunk->reach = search.mark;
  if (search.mark == REACHED)
    search.waiting[search.waiting_count++] = chunk;
}

static void
scan (uintptr_t start, size_t size)
{
  uintptr_t end = start + size;
  for (start = round_up (start, search.step); start + sizeof start <= end;
       start += search.step)
    reach (chunk_holding (*(const any_pointer *) start));
}

static bool
is_excused (const struct chunk *chunk)
{
  const struct trace *trace = &chunk->allocation->trace;
  return chunk->is_excused
         || is_trace_suppressed (suppressions, "leak", trace, SIZE_MAX)
         || (__lsan_default_suppressions
             && is_trace_suppressed (__lsan_default_suppressions (), "leak",
                                     trace, SIZE_MAX));
}

static void
scan_waiting (void)
{
  while (search.waiting_count)
    {
      const struct chunk *chunk = search.waiting[--search.waiting_count];
      scan (start_of (chunk), chunk->size);
    }
}

/* Mark what the roots lead to, by pointers that lie STEP apart.  */

static void
mark_reached (size_t step)
{
  search.step = step;
  scan ((uintptr_t) __global_base, __data_end - __global_base);
  for (size_t i = 0; i < MOST_ROOTS; i++)
    scan ((uintptr_t) roots[i].start, roots[i].size);
  if (!main_has_returned)
    {
      uintptr_t low = last_frame ?: stack_pointer ();
      scan (low, this_thread->stack_high - low);
      visit_fake_frames (scan);
    }
  scan_waiting ();
}

/* Put the lost chunks in place of the waiting ones, and return their count. */

static size_t
list_lost (void)
{
  size_t count = 0;
  for (size_t i = 0; i < search.count; i++)
    if (search.chunks[i]->reach != REACHED)
      search.waiting[count++] = search.chunks[i];
  return count;
}

static size_t
find_lost (void)
{
  search.mark = REACHED;
  mark_reached (sizeof (void *));
  for (size_t i = 0; i < search.count; i++)
    if (search.chunks[i]->reach != REACHED && is_excused (search.chunks[i]))
      {
        reach (search.chunks[i]);
        scan_waiting ();
      }
  if (!list_lost ())
    return 0;

  /* Packed structures hold pointers anywhere.  */
  for (size_t before = SIZE_MAX, lost; (lost = list_lost ()) && lost < before;
       before = lost)
    for (size_t step = 1; step <= sizeof (void *); step *= sizeof (void *))
      {
        for (size_t i = 0; i < search.count; i++)
          if (search.chunks[i]->reach == REACHED)
            search.waiting[search.waiting_count++] = search.chunks[i];
        mark_reached (step);
      }

  size_t count = list_lost ();
  search.mark = LOST_INDIRECTLY;
  for (size_t i = 0; i < count; i++)
    {
      search.scanned = search.waiting[i];
      scan (start_of (search.scanned), search.scanned->size);
    }
  search.scanned = NULL;
  return count;
}

/* Lost chunks that were allocated at one place.  */
struct leak
{
  const struct record *allocation;
  enum reach reach;
  size_t size, count;
};

static int
compare_origins (const void *first, const void *second)
{
  const struct leak *a = first, *b = second;
  if (a->reach != b->reach)
    return a->reach < b->reach ? -1 : 1;
  return (a->allocation < b->allocation) - (a->allocation > b->allocation);
}

static int
compare_sizes (const void *first, const void *second)
{
  const struct leak *a = first, *b = second;
  if (a->reach == b->reach && a->size != b->size)
    return a->size > b->size ? -1 : 1;
  return compare_origins (first, second);
}

/* Report the COUNT LEAKS, each of one chunk.  */

static void
report (struct leak *leaks, size_t count)
{
  size_t groups = 0, total = 0;
  qsort (leaks, count, sizeof *leaks, compare_origins);
  for (size_t i = 0; i < count; i++)
    {
      total += leaks[i].size;
      if (groups && compare_origins (&leaks[groups - 1], &leaks[i]) == 0)
        {
          leaks[groups - 1].size += leaks[i].size;
          leaks[groups - 1].count++;
        }
      else
        leaks[groups++] = leaks[i];
    }
  qsort (leaks, groups, sizeof *leaks, compare_sizes);

  begin_report ();
  say ("\n================================================================="
       "\n");
  announce ("ERROR: LeakSanitizer: detected memory leaks\n\n");
  for (const struct leak *leak = leaks; leak < leaks + groups; leak++)
    {
      say ("%s leak of %zu byte(s) in %zu object(s) allocated from:\n",
           leak->reach == LOST ? "Direct" : "Indirect", leak->size,
           leak->count);
      say_trace (&leak->allocation->trace);
    }
  if (options.address_summarises)
    say ("SUMMARY: AddressSanitizer: %zu byte(s) leaked in %zu "
         "allocation(s).\n",
         total, count);
  end_report ();
}

/* Count the chunks in use, and put them in LIST unless that is null.  */

static size_t
list_chunks (struct chunk **list)
{
  size_t count = 0;
  for (struct chunk *chunk = chunk_after ((uintptr_t) __asan_shadow_end);
       chunk; chunk = chunk_after (start_of (chunk) + chunk->size))
    if (!chunk->release)
      {
        chunk->reach = LOST;
        if (list)
          list[count] = chunk;
        count++;
      }
  return count;
}

static bool
is_alone (void)
{
  for (const struct thread *other = all_threads; other; other = other->next)
    if (other != this_thread && !other->has_ended)
      return false;
  return true;
}

/* Return whether there are any.  */

static bool
report_leaks (void)
{
  if (!options.finds_leaks
      || (__lsan_is_turned_off && __lsan_is_turned_off ()))
    return false;
  HOLD_RUNTIME_LOCK;
  size_t lost = 0;
  struct leak *leaks = NULL;
  if (is_alone () && (search.count = list_chunks (NULL)))
    {
      search.chunks = take_own (2 * search.count * sizeof (void *));
      search.waiting = search.chunks + search.count;
      list_chunks (search.chunks);
      lost = find_lost ();
      leaks = take_own (lost * sizeof *leaks);
      for (size_t i = 0; i < lost; i++)
        leaks[i] = (struct leak){ search.waiting[i]->allocation,
                                  search.waiting[i]->reach,
                                  search.waiting[i]->size, 1 };
      release_own (search.chunks);
    }
  if (lost)
    report (leaks, lost);
  if (leaks)
    release_own (leaks);
  return lost;
}

static void
check_last_time (void)
{
  options.finds_leaks_at_exit = false;
  if (report_leaks () && options.exit_status)
    {
      fflush (NULL);
      die ();
    }
}

__attribute__ ((noinline)) static bool
is_ending_main (void)
{
  struct trace trace = { NULL, (const struct wo_site *[1]){ NULL }, 0 };
  capture (&trace, 1, NULL);
  const struct wo_site *caller = site_at (&trace, 0);
  return caller && caller->mark & WO_SITE_ENDS_MAIN;
}

_Noreturn void
HOOKED (exit) (int status)
{
  if (is_ending_main ())
    last_frame = stack_pointer ();
  exit (status);
}

/* libc allocates room for more than 32 functions, and loses it as it calls
   them.  */

#define EXCUSED(name, parameters, arguments)                                  \
  int HOOKED (name) parameters                                                \
  {                                                                           \
    __lsan_disable ();                                                        \
    int error = name arguments;                                               \
    __lsan_enable ();                                                         \
    return error;                                                             \
  }

int __cxa_atexit (void (*function) (void *), void *argument, void *library);

EXCUSED (atexit, (void (*function) (void)), (function))
EXCUSED (__cxa_atexit,
         (void (*function) (void *), void *argument, void *library),
         (function, argument, library))

static void
check_at_exit (void)
{
  if (options.finds_leaks_at_exit && (main_has_returned || last_frame))
    check_last_time ();
}

/* This is the first call of atexit, so the check comes after all others.  */

void
prepare_for_leaks (void)
{
  suppressions = read_suppressions (options.leak_suppressions);
  atexit (check_at_exit);
}

void
__lsan_do_leak_check (void)
{
  __builtin_unwind_init ();
  check_last_time ();
}

int
__lsan_do_recoverable_leak_check (void)
{
  __builtin_unwind_init ();
  return report_leaks ();
}

void
__lsan_ignore_object (const void *memory)
{
  HOLD_RUNTIME_LOCK;
  struct chunk *chunk = chunk_before ((uintptr_t) memory);
  if (chunk && (uintptr_t) memory - start_of (chunk) < chunk->size)
    chunk->is_excused = true;
}

void
__lsan_disable (void)
{
  this_thread->excuses++;
}

void
__lsan_enable (void)
{
  this_thread->excuses -= this_thread->excuses != 0;
}

/* Put NEW in the place of OLD among the roots, and return whether that was
   there.  */

static bool
replace_root (struct root old, struct root new)
{
  struct root *root = roots;
  HOLD_RUNTIME_LOCK;
  while (root < roots + MOST_ROOTS
         && (root->start != old.start || root->size != old.size))
    root++;
  if (root < roots + MOST_ROOTS)
    *root = new;
  return root < roots + MOST_ROOTS;
}

/* With a root unknown, a search could be wrong.  */

void
__lsan_register_root_region (const void *start, size_t size)
{
  if (!replace_root ((struct root){ NULL, 0 }, (struct root){ start, size }))
    options.finds_leaks = false;
}

void
__lsan_unregister_root_region (const void *start, size_t size)
{
  replace_root ((struct root){ start, size }, (struct root){ NULL, 0 });
}
