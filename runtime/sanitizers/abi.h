/* What instrumented code and the sanitizers' runtime agree on.  The plugin
   writes these structures word by word, and objects keep them, so nothing here
   may change.  docs/internals/sanitizers.md gives the reasons.  */

#ifndef WASMOPT_RUNTIME_SANITIZERS_ABI_H
#define WASMOPT_RUNTIME_SANITIZERS_ABI_H

#include <stdint.h>

/* Each byte of the shadow tells of a granule of memory.  It is 0 if all of
   that may be used, a count if only its first bytes may, or else a poison.  */
#define WO_GRANULE 8

enum wo_poison
{
  WO_POISON_ALLOCA_LEFT = 0xca,
  WO_POISON_ALLOCA_RIGHT = 0xcb,
  WO_POISON_FRAME_LEFT = 0xf1,
  WO_POISON_FRAME_MIDDLE = 0xf2,
  WO_POISON_FRAME_RIGHT = 0xf3,
  WO_POISON_RETURNED = 0xf5,
  WO_POISON_UNINITIALISED = 0xf6,
  WO_POISON_BY_PROGRAM = 0xf7,
  WO_POISON_OUT_OF_SCOPE = 0xf8,
  WO_POISON_GLOBAL = 0xf9,
  WO_POISON_HEAP = 0xfa,
  WO_POISON_CONTAINER = 0xfc,
  WO_POISON_FREED = 0xfd,
  WO_POISON_NOWHERE = 0xfe
};

/* An access, for __asan_report: these bits, and its size in units of the
   last.  */
enum
{
  WO_ACCESS_WRITES = 1,
  WO_ACCESS_RECOVERS = 2,
  WO_ACCESS_SIZE = 4
};

/* The mark of a site: the last of these, and any of the others.  */
enum
{
  /* Its function has a struct wo_call in the chain.  */
  WO_SITE_IS_CHAINED = 1,
  /* It is a call of exit by a main that has all its variables in memory.  */
  WO_SITE_ENDS_MAIN = 2,
  WO_SITE = 0x517c
};

/* A guarded frame starts with a red zone of the first size, and is a multiple
   of the second.  Up to the third, it may lie on the fake stack, where it is
   aligned to the second.  */
#define WO_FRAME_HEADER 32
#define WO_FRAME_UNIT 64
#define WO_LARGEST_FAKE_FRAME 65536

#ifdef __wasm__

/* A place in the source.  */
struct wo_site
{
  const char *function, *file;
  const struct wo_site *inlined_at;
  uint32_t line;
  uint16_t mark, column;
};

/* A call in progress, which lies in its caller's frame.  */
struct wo_call
{
  const struct wo_call *outer;
  const struct wo_site *site;
};

extern _Thread_local const struct wo_call *__wasmopt_innermost_call;

struct wo_variable
{
  uint32_t offset, size;
  const char *name; /* Null for a temporary.  */
  uint32_t line;
};

struct wo_frame_layout
{
  const struct wo_site *function;
  uint32_t size, count;
  struct wo_variable variables[]; /* By rising offset.  */
};

struct wo_frame_header
{
  uintptr_t seal; /* The complement of its own address.  */
  const struct wo_frame_layout *layout;
};

struct wo_global
{
  uintptr_t start;
  uint32_t size, padded_size;
  const char *name; /* Null for a literal.  */
  const char *file;
  uint32_t line, column;
  uint32_t is_dynamic; /* A constructor gives it its value.  */
};

/* The variables of one object file.  The first two members start as zero, and
   are the runtime's.  */
struct wo_globals
{
  struct wo_globals *next;
  uint32_t is_initialised;
  const char *source;
  uint32_t count;
  struct wo_global all[];
};

#endif

#endif
