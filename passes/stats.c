/* Measuring the time and the heap that each stage takes.  */

#include "passes/stats.h"

#include <inttypes.h>
#include <malloc.h>
#include <time.h>

static struct wo_tally *
active_tally (const struct wo_options *options)
{
  return options->stats ? options->tally : NULL;
}

/* Processor time, which other programs disturb less than the clock.  */

static double
now (void)
{
  struct timespec time;
  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static int64_t
heap_in_use (void)
{
  struct mallinfo2 heap = mallinfo2 ();
  return heap.uordblks + heap.hblkhd;
}

static void
pause_clock (struct wo_tally *tally)
{
  if (tally->open_stages.count)
    tally->stages.items[WO_LAST (tally->open_stages)].seconds
        += now () - tally->resumed_at;
}

static unsigned
stage_number (struct wo_tally *tally, const char *name)
{
  for (unsigned i = 0; i < tally->stages.count; i++)
    if (strcmp (tally->stages.items[i].name, name) == 0)
      return i;
  WO_PUSH (tally->stages, ((struct wo_stage_tally){ .name = name }));
  return tally->stages.count - 1;
}

void
wo_enter_stage (const struct wo_options *options, const char *name)
{
  if (options->enter_stage)
    options->enter_stage (name);
  struct wo_tally *tally = active_tally (options);
  if (!tally)
    return;
  pause_clock (tally);
  /* What the heap has gained since our last stage is GCC's.  */
  if (!tally->open_stages.count)
    tally->baseline = heap_in_use () - tally->held;
  unsigned number = stage_number (tally, name);
  tally->stages.items[number].runs++;
  WO_PUSH (tally->open_stages, number);
  tally->resumed_at = now ();
}

void
wo_sample_heap (const struct wo_options *options)
{
  struct wo_tally *tally = active_tally (options);
  if (!tally || !tally->open_stages.count)
    return;
  pause_clock (tally);
  int64_t held = heap_in_use () - tally->baseline;
  tally->held = held > 0 ? held : 0;
  if (held > tally->peak)
    tally->peak = held;
  tally->resumed_at = now ();
}

void
wo_leave_stage (const struct wo_options *options, const char *name)
{
  struct wo_tally *tally = active_tally (options);
  if (tally)
    {
      wo_sample_heap (options);
      tally->open_stages.count--;
    }
  if (options->leave_stage)
    options->leave_stage (name);
}

void
wo_count_change (const struct wo_options *options)
{
  struct wo_tally *tally = active_tally (options);
  if (tally)
    tally->stages.items[WO_LAST (tally->open_stages)].changes++;
}

void
wo_print_stats (FILE *out, const struct wo_options *options)
{
  const struct wo_tally *tally = active_tally (options);
  if (!tally)
    return;
  double total = 0;
  fprintf (out, "wasmopt: %-20s %8s %8s %10s\n", "stage", "runs", "changed",
           "seconds");
  for (unsigned i = 0; i < tally->stages.count; i++)
    {
      const struct wo_stage_tally *stage = &tally->stages.items[i];
      fprintf (out, "wasmopt: %-20s %8lu %8lu %10.6f\n", stage->name,
               stage->runs, stage->changes, stage->seconds);
      total += stage->seconds;
    }
  fprintf (out, "wasmopt: total %.6f s, peak %" PRId64 " bytes\n", total,
           tally->peak);
}
