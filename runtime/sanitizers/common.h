/* What the sanitizers share: their options, their output, and traces.  */

#ifndef WASMOPT_RUNTIME_SANITIZERS_COMMON_H
#define WASMOPT_RUNTIME_SANITIZERS_COMMON_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#include "runtime/rt/runtime-lock.h"
#include "runtime/sanitizers/abi.h"

/* Keeps NAME, which several of our files use, out of the program's way.  */
#define SHARED(name) __asm__("__wasmopt_sanitizer_" #name)

#define COUNT_OF(array) (sizeof (array) / sizeof *(array))

/* The linker's.  */
extern char __global_base[], __data_end[];

static inline bool
is_in_memory (uintptr_t address)
{
  return address / PAGESIZE < __builtin_wasm_memory_size (0);
}

static inline bool
is_in_data (uintptr_t address)
{
  return address >= (uintptr_t) __global_base
         && address < (uintptr_t) __data_end;
}

/* options.c */

enum tool
{
  UNDEFINED = 1,
  ADDRESS = 2,
  LEAK = 4,
  ANY_TOOL = UNDEFINED | ADDRESS | LEAK
};

extern struct options
{
#define NUMBER(member, ...) int member;
#define TEXT(member, ...) char member[PATH_MAX];
#include "runtime/sanitizers/options.def"
#undef NUMBER
#undef TEXT
} options SHARED (options);

/* Take TOOL's options from what DEFAULTS returns, unless that is null, and
   then from the environment's VARIABLE.  */
void read_options (enum tool tool, const char *(*defaults) (void),
                   const char *variable) SHARED (read_options);

/* output.c */

/* One thread at a time reports, between these two.  They keep errno.  */
void begin_report (void) SHARED (begin_report);
void end_report (void) SHARED (end_report);

void say (const char *format, ...) SHARED (say)
    __attribute__ ((format (printf, 1, 2)));
/* The same after the process's number.  */
void announce (const char *format, ...) SHARED (announce)
    __attribute__ ((format (printf, 1, 2)));
/* COLUMN, or that and LINE, may be 0.  */
void say_place (const char *file, unsigned line, unsigned column)
    SHARED (say_place);
_Noreturn void die (void) SHARED (die);

/* traces.c */

#define DEEPEST_TRACE 255

struct trace
{
  /* The function of the runtime that the program called, or null.  */
  const char *entry;
  const struct wo_site **sites; /* Innermost first.  */
  size_t count;
};

/* Fill in the calls in progress, up to MOST.  OWN is null, or else where the
   instrumented function that called the runtime is.  */
void capture (struct trace *trace, size_t most, const struct wo_site *own)
    SHARED (capture);

/* Declare NAME as the whole trace of this thread.  */
#define CURRENT_TRACE(name, entry, own)                                       \
  struct trace name                                                           \
      = { entry, (const struct wo_site *[DEEPEST_TRACE]){ NULL }, 0 };        \
  capture (&name, DEEPEST_TRACE, own)

/* The site at DEPTH, or null if there is none or the chain was damaged.  */
const struct wo_site *site_at (const struct trace *trace, size_t depth)
    SHARED (site_at);
void say_trace (const struct trace *trace) SHARED (say_trace);

/* suppressions.c */

/* Whether a line of RULES is KIND, a colon and a pattern that matches TEXT. */
bool is_suppressed (const char *rules, const char *kind, const char *text)
    SHARED (is_suppressed);
/* The same for any function or file in the first DEPTH calls of TRACE.  */
bool is_trace_suppressed (const char *rules, const char *kind,
                          const struct trace *trace, size_t depth)
    SHARED (is_trace_suppressed);
/* The contents of the file at PATH, which may be empty for none.  */
const char *read_suppressions (const char *path) SHARED (read_suppressions);

#endif
