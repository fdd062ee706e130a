/* Reading and printing the chain of calls that instrumented code keeps.  */

#include "runtime/sanitizers/common.h"

/* An overflow may have damaged the chain, and a handler that was not
   instrumented may have left it pointing to dead frames.  So each link must
   lead up the stack, and sites are checked before they are read.  */

void
capture (struct trace *trace, size_t most, const struct wo_site *own)
{
  const struct wo_call *call = __wasmopt_innermost_call;
  const struct wo_site **next = trace->sites, **end = next + most;
  if (own)
    {
      *next++ = own;
      if (own->mark & WO_SITE_IS_CHAINED)
        call = call->outer;
    }
  uintptr_t floor = (uintptr_t) __builtin_frame_address (0);
  uintptr_t ceiling
      = __builtin_wasm_memory_size (0) * PAGESIZE - sizeof (struct wo_call);
  for (; next < end && (uintptr_t) call > floor && (uintptr_t) call <= ceiling;
       call = call->outer)
    {
      *next++ = call->site;
      floor = (uintptr_t) call;
    }
  trace->count = next - trace->sites;
}

const struct wo_site *
site_at (const struct trace *trace, size_t depth)
{
  const struct wo_site *site
      = depth < trace->count ? trace->sites[depth] : NULL;
  return is_in_data ((uintptr_t) site)
                 && (site->mark & ~(WO_SITE_IS_CHAINED | WO_SITE_ENDS_MAIN))
                        == WO_SITE
             ? site
             : NULL;
}

void
say_trace (const struct trace *trace)
{
  unsigned number = 0;
  if (trace->entry)
    say ("    #%u %p in %s (runtime)\n", number++, trace->entry, trace->entry);
  for (size_t depth = 0; site_at (trace, depth); depth++)
    for (const struct wo_site *site = trace->sites[depth]; site;
         site = site->inlined_at)
      {
        say ("    #%u %p in %s ", number++, trace->sites[depth],
             site->function);
        say_place (site->file, site->line, site->column);
        say ("\n");
      }
  if (!site_at (trace, 0))
    say ("    (no caller was compiled with -fsanitize=)\n");
  say ("\n");
}

void
__sanitizer_print_stack_trace (void)
{
  CURRENT_TRACE (trace, __func__, NULL);
  begin_report ();
  say_trace (&trace);
  end_report ();
}
