/* Reporting bad accesses and other faults, in the form that tools look for. */

#include <stdarg.h>
#include <stdio.h>

#include "runtime/sanitizers/address/address.h"

/* How many sites are remembered, of a program that goes on after reports.  */
#define MOST_REPORTED 256

void __asan_on_error (void) __attribute__ ((weak));

static const struct
{
  enum wo_poison poison;
  const char *kind;
} kinds[] = {
  { WO_POISON_ALLOCA_LEFT, "dynamic-stack-buffer-overflow" },
  { WO_POISON_ALLOCA_RIGHT, "dynamic-stack-buffer-overflow" },
  { WO_POISON_FRAME_LEFT, "stack-buffer-underflow" },
  { WO_POISON_FRAME_MIDDLE, "stack-buffer-overflow" },
  { WO_POISON_FRAME_RIGHT, "stack-buffer-overflow" },
  { WO_POISON_RETURNED, "stack-use-after-return" },
  { WO_POISON_UNINITIALISED, "initialization-order-fiasco" },
  { WO_POISON_BY_PROGRAM, "use-after-poison" },
  { WO_POISON_OUT_OF_SCOPE, "stack-use-after-scope" },
  { WO_POISON_GLOBAL, "global-buffer-overflow" },
  { WO_POISON_HEAP, "heap-buffer-overflow" },
  { WO_POISON_CONTAINER, "container-overflow" },
  { WO_POISON_FREED, "heap-use-after-free" },
};

/* What it is to touch ADDRESS, which is poisoned; or null if nothing is there.
 */

static const char *
kind_at (uintptr_t address)
{
  if (!is_in_memory (address) || poison_at (address) == WO_POISON_NOWHERE)
    return NULL;
  if (*shadow_of (address) > 0)
    address += WO_GRANULE;
  for (size_t i = 0; i < COUNT_OF (kinds); i++)
    if (kinds[i].poison == poison_at (address))
      return kinds[i].kind;
  return "use-after-poison";
}

static void
begin_fault (void)
{
  begin_report ();
  if (__asan_on_error)
    __asan_on_error ();
  for (struct thread *thread = all_threads; thread; thread = thread->next)
    thread->is_described = false;
  say ("=================================================================\n");
  announce ("ERROR: AddressSanitizer: ");
}

static void
summarise (const char *kind, const struct trace *trace)
{
  describe_thread (this_thread);
  if (!options.address_summarises)
    return;
  const struct wo_site *site = site_at (trace, 0);
  say ("SUMMARY: AddressSanitizer: %s", kind);
  if (site)
    {
      say (" ");
      say_place (site->file, site->line, site->column);
      say (" in %s", site->function);
    }
  say ("\n");
}

static void
end_fault (bool is_fatal)
{
  if (is_fatal || options.address_halts)
    {
      announce ("ABORTING\n");
      die ();
    }
  end_report ();
}

void
report_fault (struct fault fault, const char *format, ...)
{
  CURRENT_TRACE (trace, fault.entry, NULL);
  char text[256];
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (text, sizeof text, format, arguments);
  va_end (arguments);

  begin_fault ();
  say ("%s%s\n", *text == ' ' || *text == ':' ? fault.kind : "", text);
  say_trace (&trace);
  if (fault.address)
    describe (fault.address, 1);
  if (fault.other)
    describe (fault.other, 1);
  summarise (fault.kind, &trace);
  end_fault (fault.is_fatal);
}

static bool
is_first_report_at (const struct wo_site *site)
{
  static const struct wo_site *reported[MOST_REPORTED];
  for (size_t i = 0; site && i < COUNT_OF (reported); i++)
    {
      const struct wo_site *known = NULL;
      if (__atomic_compare_exchange_n (&reported[i], &known, site, false,
                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        break;
      if (known == site)
        return false;
    }
  return true;
}

/* Natively, the access would have been stopped by a signal.  */

_Noreturn static void
report_nowhere (const struct trace *trace, uintptr_t address, bool writes)
{
  uintptr_t stack = stack_pointer ();
  bool overflows = stack < (uintptr_t) __stack_low;
  begin_fault ();
  say ("%s address 0x%08lx (pc 0x%08lx bp 0x%08lx sp 0x%08lx T%u)\n",
       overflows ? "stack-overflow on" : "SEGV on unknown", address,
       (uintptr_t) site_at (trace, 0), (uintptr_t) __wasmopt_innermost_call,
       stack, this_thread->number);
  announce ("The fault is a %s memory access.\n", writes ? "WRITE" : "READ");
  if (!overflows && address < PAGESIZE)
    announce ("Hint: address points to the zero page.\n");
  say_trace (trace);
  summarise (overflows ? "stack-overflow" : "SEGV", trace);
  announce ("ABORTING\n");
  die ();
}

/* The report names ADDRESS, which is at or before the first bad byte.  */

static void
report_access (const struct trace *trace, uintptr_t address, size_t size,
               bool writes, bool is_fatal)
{
  uintptr_t bad = first_poisoned (address, size);
  const char *kind = kind_at (bad);
  if (!kind)
    report_nowhere (trace, bad, writes);
  if (!is_fatal && !is_first_report_at (site_at (trace, 0)))
    return;
  begin_fault ();
  say ("%s on address 0x%08lx at pc 0x%08lx bp 0x%08lx sp 0x%08lx\n", kind,
       address, (uintptr_t) site_at (trace, 0),
       (uintptr_t) __wasmopt_innermost_call, stack_pointer ());
  say ("%s of size %zu at 0x%08lx thread T%u\n", writes ? "WRITE" : "READ",
       size, address, this_thread->number);
  say_trace (trace);
  describe (address, size);
  summarise (kind, trace);
  say_shadow (bad);
  end_fault (is_fatal);
}

void
report_range (const char *entry, uintptr_t start, size_t size, bool writes)
{
  if (start + size < start && start + size)
    return report_fault (
        (struct fault){ "negative-size-param", entry, start, 0, true },
        ": (size=%zd)", size);
  CURRENT_TRACE (trace, entry, NULL);
  report_access (&trace, first_poisoned (start, size), size, writes, false);
}

/* What the checks in instrumented code call.  */

void
__asan_report (uintptr_t address, unsigned access, const struct wo_site *site)
{
  CURRENT_TRACE (trace, NULL, site);
  report_access (&trace, address, access / WO_ACCESS_SIZE,
                 access & WO_ACCESS_WRITES, !(access & WO_ACCESS_RECOVERS));
}

/* GCC's own names for the same.  */

__attribute__ ((cold, noinline)) static void
report_caller (uintptr_t address, size_t size, bool writes, bool is_fatal)
{
  CURRENT_TRACE (trace, NULL, NULL);
  report_access (&trace, address, size, writes, is_fatal);
}

#define ENTRIES(check, report, size, writes, is_fatal, ...)                   \
  void __asan_##check (uintptr_t address, ##__VA_ARGS__)                      \
  {                                                                           \
    if (!is_usable (address, size))                                           \
      report_caller (address, size, writes, is_fatal);                        \
  }                                                                           \
  void __asan_report_##report (uintptr_t address, ##__VA_ARGS__)              \
  {                                                                           \
    report_caller (address, size, writes, is_fatal);                          \
  }

#define ACCESSES(check, report, size, ...)                                    \
  ENTRIES (load##check, load##report, size, false, true, ##__VA_ARGS__)       \
  ENTRIES (store##check, store##report, size, true, true, ##__VA_ARGS__)      \
  ENTRIES (load##check##_noabort, load##report##_noabort, size, false, false, \
           ##__VA_ARGS__)                                                     \
  ENTRIES (store##check##_noabort, store##report##_noabort, size, true,       \
           false, ##__VA_ARGS__)

ACCESSES (1, 1, 1)
ACCESSES (2, 2, 2)
ACCESSES (4, 4, 4)
ACCESSES (8, 8, 8)
ACCESSES (16, 16, 16)
ACCESSES (N, _n, size, size_t size)

/* -fsanitize=pointer-compare and pointer-subtract.  Two objects have a red
   zone between them.  */

void
__sanitizer_ptr_cmp (uintptr_t a, uintptr_t b)
{
  uintptr_t low = a < b ? a : b, high = a < b ? b : a;
  if (options.checks_pairs > !low && !is_usable (low, high - low))
    report_fault ((struct fault){ "invalid-pointer-pair", NULL, a, b, false },
                  ": 0x%08lx 0x%08lx", a, b);
}

void __sanitizer_ptr_sub (uintptr_t a, uintptr_t b)
    __attribute__ ((alias ("__sanitizer_ptr_cmp")));
