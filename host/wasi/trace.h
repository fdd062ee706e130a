/* Saying where a guest is: the functions on its stack, and their lines.  */

#ifndef WASMOPT_HOST_WASI_TRACE_H
#define WASMOPT_HOST_WASI_TRACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A call on the stack.  */
struct wo_frame
{
  const char *name;
  uint64_t address; /* Within the instruction that it has reached.  */
};

/* A call in the source.  An inlined one has no frame of its own.  */
struct wo_place
{
  char *function;
  char *file; /* Null if it is not known.  */
  unsigned line, column;
  uint64_t address;
  bool is_inlined;
};

/* Have the program at SYMBOLIZER find lines in the DWARF of the file at PATH,
   to whose addresses a frame's add BIAS.  Until then, places have no file.  */
void wo_use_dwarf (const char *symbolizer, const char *path, uint64_t bias);

/* Whether FUNCTION only starts the program, or passes a call on.  */
bool wo_is_scaffolding (const char *function);

/* The places of COUNT FRAMES, innermost first, up to one with no function.
   Scaffolding is left out.  Null if memory has run out.  */
struct wo_place *wo_find_places (const struct wo_frame *frames, size_t count);
void wo_free_places (struct wo_place *places);

/* Print them to stderr, a line for each.  */
void wo_print_trace (const struct wo_frame *frames, size_t count);

#endif
