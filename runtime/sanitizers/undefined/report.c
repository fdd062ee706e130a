/* The parts that all reports of undefined behaviour have.  */

#include "runtime/sanitizers/undefined/undefined.h"

/* In place of the column of a location that has been reported.  */
#define REPORTED UINT32_MAX

enum
{
  BYTES_SHOWN = 32,
  BYTES_BEFORE = 4,
  BYTES_IN_GROUP = 8
};

const char *__ubsan_default_options (void) __attribute__ ((weak));

static const char *suppressions;

/* Of the report that is being made.  */
static struct location place;
static const char *failed_check;

/* Before the program's constructors, while its paths mean what the user meant.
 */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif

__attribute__ ((constructor (100))) static void
start (void)
{
  read_options (UNDEFINED, __ubsan_default_options, "UBSAN_OPTIONS");
  suppressions = read_suppressions (options.undefined_suppressions);
}

static bool
is_excused (const struct location *where, const char *check)
{
  struct trace trace = { NULL, (const struct wo_site *[1]){ NULL }, 0 };
  capture (&trace, 1, NULL);
  return suppressions
         && (is_suppressed (suppressions, check, where->file)
             || is_trace_suppressed (suppressions, check, &trace, 1));
}

bool
begin_error (struct location *where, const char *check)
{
  uint32_t column
      = __atomic_exchange_n (&where->column, REPORTED, __ATOMIC_RELAXED);
  if (column == REPORTED || is_excused (where, check))
    return false;
  begin_report ();
  place = (struct location){ where->file, where->line, column };
  failed_check = check;
  say_place (place.file, place.line, place.column);
  say (": runtime error: ");
  return true;
}

void
end_error (void)
{
  if (options.undefined_traces)
    {
      CURRENT_TRACE (trace, NULL, NULL);
      say_trace (&trace);
    }
  if (options.undefined_summarises)
    {
      say ("SUMMARY: UndefinedBehaviorSanitizer: %s ",
           options.names_check ? failed_check : "undefined-behavior");
      say_place (place.file, place.line, place.column);
      say ("\n");
    }
  if (options.undefined_halts)
    die ();
  end_report ();
}

/* The column of the byte at ADDRESS, in a row that starts at FIRST.  */

static int
column_of (uintptr_t address, uintptr_t first)
{
  return (int) (1 + 3 * (address - first) + address / BYTES_IN_GROUP
                - (first - 1) / BYTES_IN_GROUP);
}

bool
say_memory (uintptr_t address, uintptr_t marked)
{
  uintptr_t first = address - BYTES_BEFORE;
  if (marked && marked + sizeof marked - first > BYTES_SHOWN)
    address = marked, first = marked - BYTES_BEFORE;
  /* The host may have made the first page fault.  */
  if (address < PAGESIZE + BYTES_BEFORE || !is_in_memory (first)
      || !is_in_memory (first + BYTES_SHOWN))
    {
      say ("<memory cannot be printed>\n");
      return false;
    }
  for (uintptr_t at = first; at < first + BYTES_SHOWN; at++)
    say (at % BYTES_IN_GROUP ? " %02x" : "  %02x", *(unsigned char *) at);
  say (" \n");

  int caret = column_of (address, first);
  int from = marked ? column_of (marked, first) : caret;
  int last = marked ? column_of (marked + sizeof marked - 1, first) + 1 : from;
  char line[4 * BYTES_SHOWN] = "";
  for (int i = 0; i <= last; i++)
    line[i] = (char) (i == caret ? '^' : i >= from ? '~' : ' ');
  say ("%s\n%*s", line, marked ? from : 0, "");
  return true;
}

const char *
name_of_use (unsigned use)
{
  static const char *const uses[] = { "load of",
                                      "store to",
                                      "reference binding to",
                                      "member access within",
                                      "member call on",
                                      "constructor call on",
                                      "downcast of",
                                      "downcast of",
                                      "upcast of",
                                      "cast to virtual base of" };
  return use < COUNT_OF (uses) ? uses[use] : "use of";
}
