/* -fsanitize=address: what its files share.  */

#ifndef WASMOPT_RUNTIME_SANITIZERS_ADDRESS_H
#define WASMOPT_RUNTIME_SANITIZERS_ADDRESS_H

#include "runtime/sanitizers/common.h"

/* The linker's.  */
extern signed char __asan_shadow[];
extern char __asan_shadow_end[], __stack_low[], __stack_high[];

/* The linker sends the program's calls of the system's function NAME to
   CHECKED (NAME), and everyone's calls of any NAME to HOOKED (NAME).  */
#define CHECKED(name) __wasmopt_checked_##name
#define HOOKED(name) __wasmopt_hooked_##name

/* In a CHECKED function, its name for traces.  */
#define OWN_NAME (&__func__[sizeof "__wasmopt_checked_" - 1])

typedef uint64_t any_word __attribute__ ((may_alias, aligned (1)));

static inline signed char *
shadow_of (uintptr_t address)
{
  return __asan_shadow + address / WO_GRANULE;
}

static inline enum wo_poison
poison_at (uintptr_t address)
{
  return (unsigned char) *shadow_of (address);
}

static inline bool
is_poisoned (uintptr_t address)
{
  signed char usable = *shadow_of (address);
  return usable && (int) (address % WO_GRANULE) >= usable;
}

/* Whether all SIZE bytes at START may be used.  */

static inline bool
is_usable (uintptr_t start, size_t size)
{
  uintptr_t last = start + size - 1;
  if (!size)
    return true;
  if (last < start || is_poisoned (last))
    return false;
  const signed char *next = shadow_of (start), *end = shadow_of (last);
  for (; end - next >= (int) sizeof (any_word); next += sizeof (any_word))
    if (*(const any_word *) next)
      return false;
  for (; next < end; next++)
    if (*next)
      return false;
  return true;
}

static inline size_t
least (size_t a, size_t b)
{
  return a < b ? a : b;
}

static inline uintptr_t
round_up (uintptr_t number, size_t power)
{
  return (number + power - 1) & -power;
}

static inline uintptr_t
stack_pointer (void)
{
  return (uintptr_t) __builtin_stack_save ();
}

/* shadow.c */

/* Give the granules from START up to END the VALUE, which may be 0.  */
void paint (uintptr_t start, uintptr_t end, enum wo_poison value)
    SHARED (paint);
/* Let the SIZE bytes at START, where a granule starts, be used.  Return where
   their last granule ends.  */
uintptr_t allow (uintptr_t start, size_t size) SHARED (allow);
/* The first address from START that is poisoned, or START + SIZE.  */
uintptr_t first_poisoned (uintptr_t start, size_t size)
    SHARED (first_poisoned);

/* start.c and threads.c */

struct thread
{
  unsigned number;
  const struct record *creation; /* Null for the first.  */
  uintptr_t stack_low, stack_high;
  struct fake_stack *fake_stack;
  bool has_ended, is_described;
  /* While this is above 0, nothing that it allocates counts as a leak.  */
  unsigned excuses;
  void *(*function) (void *), *argument;
  struct thread *next;
};

extern _Thread_local struct thread *this_thread SHARED (this_thread);
extern struct thread *all_threads SHARED (all_threads);

/* records.c */

/* A trace that lasts.  Equal ones have one address.  */
struct record
{
  struct trace trace;
  struct thread *thread;
  uint32_t hash;
  struct record *next;
};

/* Record the calls that have led to the runtime's function ENTRY.  */
const struct record *record_calls (const char *entry) SHARED (record_calls);

/* heap.c */

enum family
{
  FAMILY_MALLOC,
  FAMILY_NEW,
  FAMILY_NEW_ARRAY
};

/* What comes just before the memory that the program is given.  */
struct chunk
{
  const struct record *allocation, *release;
  size_t size;
  unsigned seal : 27;
  enum family family : 2;
  bool is_excused : 1; /* It is no leak, and nor is what it points to.  */
  unsigned reach : 2;  /* For leaks.c.  */
};

static inline uintptr_t
start_of (const struct chunk *chunk)
{
  return (uintptr_t) chunk + sizeof *chunk;
}

/* Poisoned memory for the runtime's own use.  */
void *take_own (size_t size) SHARED (take_own);
void release_own (void *memory) SHARED (release_own);

/* ENTRY is the function that the program called.  ALIGNMENT is a power of two.
   Null on failure, if the options allow that.  */
void *allocate (const char *entry, enum family family, size_t size,
                size_t alignment) SHARED (allocate);
/* SIZE is what the program takes it to be, or SIZE_MAX.  */
void release (const char *entry, enum family family, void *memory, size_t size)
    SHARED (release);

/* The chunk, in use or in the quarantine, whose memory starts at ADDRESS.  */
struct chunk *chunk_at (uintptr_t address) SHARED (chunk_at);
/* The last that starts at or before ADDRESS; and the first after that.  */
struct chunk *chunk_before (uintptr_t address) SHARED (chunk_before);
struct chunk *chunk_after (uintptr_t address) SHARED (chunk_after);

/* frames.c */

extern int __asan_option_detect_stack_use_after_return;

void __asan_handle_no_return (void);
bool is_on_stack (const struct thread *thread, uintptr_t address)
    SHARED (is_on_stack);
/* Call VISIT for the bytes of each frame that is in use on the fake stack.  */
void visit_fake_frames (void (*visit) (uintptr_t start, size_t size))
    SHARED (visit_fake_frames);
void drop_fake_stack (void) SHARED (drop_fake_stack);

/* globals.c */

/* The variable that holds ADDRESS, or else has it in or near its red zone.  */
const struct wo_global *global_near (uintptr_t address) SHARED (global_near);

/* describe.c */

/* Say what is known of the SIZE bytes at ADDRESS.  */
void describe (uintptr_t address, size_t size) SHARED (describe);
/* Say where THREAD came from, once in each report.  */
void describe_thread (struct thread *thread) SHARED (describe_thread);
void say_shadow (uintptr_t address) SHARED (say_shadow);

/* errors.c */

struct fault
{
  const char *kind;
  const char *entry; /* As in a trace.  */
  /* What is to be described.  Either may be 0.  */
  uintptr_t address, other;
  bool is_fatal; /* Whatever halt_on_error says.  */
};

/* FORMAT gives the first line.  If it starts with a space or a colon, the kind
   goes before it.  */
void report_fault (struct fault fault, const char *format, ...)
    SHARED (report_fault) __attribute__ ((cold, format (printf, 2, 3)));
/* Report that ENTRY, or else the caller, would use the SIZE bytes at START. */
void report_range (const char *entry, uintptr_t start, size_t size,
                   bool writes) SHARED (report_range) __attribute__ ((cold));

/* In a CHECKED function: it reads or writes SIZE bytes at POINTER.  */
#define READS(pointer, size) check_range (OWN_NAME, pointer, size, false)
#define WRITES(pointer, size) check_range (OWN_NAME, pointer, size, true)
/* The same for the object that POINTER points to.  */
#define GETS(pointer) READS (pointer, sizeof *(pointer))
#define SETS(pointer) WRITES (pointer, sizeof *(pointer))

static inline void
check_range (const char *entry, const volatile void *pointer, size_t size,
             bool writes)
{
  if (!is_usable ((uintptr_t) pointer, size))
    report_range (entry, (uintptr_t) pointer, size, writes);
}

/* Define the check of NAME as STEPS, which come before its call.  */
#define CHECK(type, name, parameters, arguments, steps)                       \
  type CHECKED (name) parameters                                              \
  {                                                                           \
    steps;                                                                    \
    return name arguments;                                                    \
  }

/* The bytes of COUNT items, or too many if that overflows.  */

static inline size_t
total_size (size_t count, size_t each)
{
  size_t total;
  return __builtin_mul_overflow (count, each, &total) ? SIZE_MAX : total;
}

/* landings.c */

/* Where a result of up to SIZE bytes for BUFFER is to go.  */
void *landing_for (void *buffer, size_t size) SHARED (landing_for);
/* ENTRY has put SIZE bytes at LANDING.  */
void deliver (const char *entry, void *buffer, void *landing, size_t size)
    SHARED (deliver);

/* CALL puts at most ROOM bytes for BUFFER into LANDING, and gives a RESULT
   from which SIZE follows.  */
#define INPUT(type, name, parameters, room, call, size)                       \
  type CHECKED (name) parameters                                              \
  {                                                                           \
    void *landing = landing_for (buffer, room);                               \
    type result = call;                                                       \
    deliver (OWN_NAME, buffer, landing, size);                                \
    return result;                                                            \
  }

/* checked-strings.c */

/* ENTRY reads TEXT up to its end, or MOST bytes.  Return its length.  */
size_t check_text (const char *entry, const char *text, size_t most)
    SHARED (check_text);
size_t check_wide_text (const char *entry, const wchar_t *text, size_t most)
    SHARED (check_wide_text);

#define READS_TEXT(text) check_text (OWN_NAME, text, SIZE_MAX)

/* leaks.c */

extern bool main_has_returned SHARED (main_has_returned);
void __lsan_ignore_object (const void *memory);
void __lsan_disable (void), __lsan_enable (void);
void prepare_for_leaks (void) SHARED (prepare_for_leaks);

#endif
